"""Who stands on each side of a battle, and their chances."""

from hexfleet.rulesets.frontier.kit import Kit
from hexfleet.rulesets.frontier.odds.attrition import Fleet
from hexfleet.rulesets.frontier.odds.outlook import chance_to_win
from hexfleet.rulesets.frontier.pieces import Force
from hexfleet.rulesets.frontier.world import Battle, BattleSide, World, colour, owner, weapons_with


def current_battle(world: World) -> Battle:
    assert world.battle is not None
    return world.battle


def current_side(world: World, attacking: bool) -> BattleSide:
    assert world.battle is not None
    return world.battle.attacker if attacking else world.battle.defender


def attackers(kit: Kit, world: World, system: str, command: int) -> Force:
    """Pieces with no attack die take no part in an attack, even where they share the system."""
    pieces, commands = kit.pieces, world.command
    force = world.forces[system]
    return {key: n for key, n in force.items() if commands[(piece := pieces[key]).flag] == command and piece.attack}


def engaged(kit: Kit, world: World, attacking: bool) -> Force:
    """One side's pieces in the battle being fought."""
    battle = world.battle
    assert battle is not None
    factions = battle.attacker.factions if attacking else battle.defender.factions
    muster = kit.flying(factions)
    keys = muster.attackers if attacking else muster.keys
    force, side = world.forces[battle.system], {}
    for key in force:
        if key in keys:
            side[key] = force[key]
    return side


def both_sides(kit: Kit, world: World) -> tuple[Force, Force]:
    """The attacker's pieces in the battle being fought, and the defender's."""
    battle = current_battle(world)
    attacking, defending = kit.flying(battle.attacker.factions).attackers, kit.flying(battle.defender.factions).keys
    force, attack, defence = world.forces[battle.system], {}, {}
    for key in force:
        if key in defending:
            defence[key] = force[key]
        elif key in attacking:
            attack[key] = force[key]
    return attack, defence


def in_the_fight(kit: Kit, world: World, attacking: bool) -> bool:
    """Whether one side has any piece left in the battle."""
    battle = world.battle
    assert battle is not None
    factions = battle.attacker.factions if attacking else battle.defender.factions
    muster = kit.flying(factions)
    keys = muster.attackers if attacking else muster.keys
    return not keys.isdisjoint(world.forces[battle.system])


def unspent(world: World, system: str, force: Force) -> Force:
    return _less(force, world.spent[system]) if system in world.spent else force


def _less(force: Force, spent: Force) -> Force:
    return {key: count - spent.get(key, 0) for key, count in force.items() if count > spent.get(key, 0)}


def holders(kit: Kit, world: World, system: str, force: Force, wanted: str) -> list[str]:
    """The factions of this force that have a Psi weapon of that colour with them."""
    return [owner(weapon) for weapon in weapons_with(kit, world, system, force) if colour(weapon) == wanted]


def fleet(kit: Kit, world: World, system: str, force: Force) -> Fleet:
    """A force on the board, as the odds take it."""
    spent = {key: count for key, count in world.spent.get(system, {}).items() if key in force}
    return Fleet.of(force, yellow=holders(kit, world, system, force, "yellow"), spent=spent)


def attacker_chance(kit: Kit, world: World) -> float:
    """In the battle being fought, if it goes to the end."""
    system = current_battle(world).system
    attack, defence = (fleet(kit, world, system, engaged(kit, world, attacking)) for attacking in (True, False))
    return chance_to_win(kit.combat, attack, defence)
