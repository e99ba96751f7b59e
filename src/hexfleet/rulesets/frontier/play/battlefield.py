"""Who stands on each side of a battle, and their chances."""

from collections.abc import Sequence

from hexfleet.rulesets.frontier.model.kit import Kit
from hexfleet.rulesets.frontier.model.world import Battle, BattleSide, World, colour, owner, weapons_with
from hexfleet.rulesets.frontier.play.navigation import retreat_routes
from hexfleet.rulesets.frontier.ships.odds.attrition import Fleet, Stage, after_round
from hexfleet.rulesets.frontier.ships.odds.battle import BattleEnding, Odds, estimate, with_search
from hexfleet.rulesets.frontier.ships.odds.capital import Throw, capital_defence
from hexfleet.rulesets.frontier.ships.odds.garrison import choose_search
from hexfleet.rulesets.frontier.ships.odds.rounds import round_chances
from hexfleet.rulesets.frontier.ships.odds.win_chances import chance_to_win
from hexfleet.rulesets.frontier.ships.pieces import Force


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
    kinds = kit.kinds_of(factions)
    keys = kinds.attackers if attacking else kinds.keys
    force, side = world.forces[battle.system], {}
    for key in force:
        if key in keys:
            side[key] = force[key]
    return side


def both_sides(kit: Kit, world: World) -> tuple[Force, Force]:
    """The attacker's pieces in the battle being fought, and the defender's."""
    battle = current_battle(world)
    attacking, defending = kit.kinds_of(battle.attacker.factions).attackers, kit.kinds_of(battle.defender.factions).keys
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
    kinds = kit.kinds_of(factions)
    keys = kinds.attackers if attacking else kinds.keys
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


def enemy_fleet(kit: Kit, world: World, system: str) -> Fleet:
    """All that the side whose turn it is would have to fight there."""
    friends = world.friends(world.active)
    force = {key: count for key, count in world.forces[system].items() if kit.pieces[key].flag not in friends}
    return fleet(kit, world, system, force)


def battle_fleets(kit: Kit, world: World) -> tuple[Fleet, Fleet]:
    """The attacker and the defender in the battle being fought."""
    battle = current_battle(world)
    attack, defence = (fleet(kit, world, battle.system, force) for force in both_sides(kit, world))
    return attack, defence._replace(search=choose_search(kit.combat, *battle.opening)) if battle.opening else defence


def attacker_chance(kit: Kit, world: World) -> float:
    """The attacker's chance to win the present battle, if it is fought to the end."""
    return chance_to_win(kit.combat, *battle_fleets(kit, world))


def holds_capital(kit: Kit, force: Force) -> bool:
    return any(map(force.get, kit.combat.capitals))


def endings_at(kit: Kit, world: World, system: str, odds: Odds) -> list[BattleEnding]:
    """How a battle there can end, with only the pieces that each side would keep."""
    endings = list(odds.endings())
    if enemy_fleet(kit, world, system).has_capital(kit.combat):
        # What outlives a Capital changes sides.
        endings = [(attacker, left if holds_capital(kit, left) else {}, p) for attacker, left, p in endings]
    if not retreat_routes(kit, world, system, tuple(world.factions(world.active))):
        # One-shot units that have fired, and cannot retreat, are lost.
        endings = [(Stage({}, {}) if any(left.values()) else attacker, left, p) for attacker, left, p in endings]
    return endings


def default_line_up(kit: Kit, world: World, attacking: bool, against: BattleSide | None = None) -> list[str]:
    """What Fight to the end deploys now. A Capital's garrison answers the attacker's line-up, or `against`."""
    combat, battle, force = kit.combat, current_battle(world), engaged(kit, world, attacking)
    if attacking or not holds_capital(kit, force) or sum(force.values()) <= combat.slots[0]:
        return combat.default_line_up(unspent(world, battle.system, force) if attacking else force, attacking)
    attack, defence = battle_fleets(kit, world)
    defence = with_search(combat, attack, defence)
    if defence.search == "none":
        return combat.line_up_from(combat.in_guard_order(force), force, False)
    plan, state = capital_defence(combat, defence)
    return plan.line_up(attack, state, *_attack_this_round(kit, world, attack, against or battle.attacker))


def _attack_this_round(kit: Kit, world: World, attack: Fleet, side: BattleSide) -> tuple[list[str], Throw]:
    """Under the White weapon the attacker has yet to deploy, and is taken to do so in the default way."""
    combat, force = kit.combat, dict(attack.pieces)
    line_up = side.line_up or default_line_up(kit, world, True)
    helped = side.helped if side.line_up else combat.default_helped(line_up, force, True)
    dice = combat.dice_either_way(line_up, helped, force, attacking=True, yellow=bool(attack.yellow))
    return line_up, (dice, combat.starred(line_up))


def falls_with(kit: Kit, world: World, line_up: Sequence[str], helped: Sequence[str]) -> float:
    """The chance that a Capital falls, if its garrison deploys so in this round and then fights to the end."""
    combat, (attack, defence) = kit.combat, battle_fleets(kit, world)
    defence, force = with_search(combat, attack, defence), dict(defence.pieces)
    theirs, (their_dice, starred) = _attack_this_round(kit, world, attack, current_battle(world).attacker)
    dice = combat.dice_either_way(line_up, helped, force, attacking=False, yellow=bool(defence.yellow))
    chances = round_chances(their_dice[combat.starred(line_up)], dice[starred], combat.pairs, combat.margin)
    attacks, defences = after_round(combat, attack, theirs, True), after_round(combat, defence, line_up, False)
    return sum(
        chance * (estimate(combat, left, held).attacker_wins if held.has_capital(combat) else 1)
        for chance, left, held in zip(chances, attacks[len(chances) - 1 :: -1], defences, strict=False)
    )
