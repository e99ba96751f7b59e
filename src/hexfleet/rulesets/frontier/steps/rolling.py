"""Rolling a round's dice."""

from operator import attrgetter

from msgspec import Struct

from hexfleet.core.contract import Event, Step
from hexfleet.rulesets.frontier.battlefield import current_battle, engaged, holders
from hexfleet.rulesets.frontier.pieces import add
from hexfleet.rulesets.frontier.steps.casualties import Casualties
from hexfleet.rulesets.frontier.world import Battle, FrontierTable

_total = attrgetter("total")


class Roll(Struct, omit_defaults=True):
    piece: str
    sides: int
    # More than one for best of three.
    faces: list[int]
    bonus: int
    total: int


class RoundFought(Event, tag="round"):
    rule = "dice"
    system: str
    round: int
    # Each highest first.
    attack: list[Roll]
    defence: list[Roll]
    # For each pair compared, whether the attacker won it.
    wins: list[bool]


class RollDice(Step, tag="roll-dice"):
    def run(self, table: FrontierTable) -> None:
        kit, world = table.kit, table.world
        battle = current_battle(world)
        attack, defence = _roll(table, battle, True), _roll(table, battle, False)
        wins = kit.combat.attacker_wins([roll.total for roll in attack], [roll.total for roll in defence])
        table.emit(RoundFought(battle.system, battle.round, attack, defence, wins))
        battle.striker = kit.pieces[attack[0].piece].flag
        for key in battle.attacker.line_up:
            if kit.pieces[key].one_shot:
                add(world.spent.setdefault(battle.system, {}), {key: 1})
        won = wins.count(True)
        table.then()
        if won:
            table.call(Casualties(False, won))
        if won < len(wins):
            table.call(Casualties(True, len(wins) - won))


def _roll(table: FrontierTable, battle: Battle, attacking: bool) -> list[Roll]:
    kit, world, combat = table.kit, table.world, table.kit.combat
    side, enemy = (battle.attacker, battle.defender) if attacking else (battle.defender, battle.attacker)
    # The rest of the side matters only for its flagships and its Yellow weapon.
    alone = not world.psi and combat.leaders.isdisjoint(world.forces[battle.system])
    force = {} if alone else engaged(kit, world, attacking)
    dice = combat.dice(
        side.line_up,
        side.helped,
        force,
        attacking=attacking,
        yellow=bool(world.psi and holders(kit, world, battle.system, force, "yellow")),
        against_starred=combat.starred(enemy.line_up),
    )
    rolls: list[Roll] = []
    for die in dice:
        best = table.roll(die.sides)
        faces = [best]
        while len(faces) < die.rolls:
            faces.append(table.roll(die.sides))
            best = max(faces)
        rolls.append(Roll(side.line_up[len(rolls)], die.sides, faces, die.bonus, best + die.bonus))
    if len(rolls) > 1:
        rolls.sort(key=_total, reverse=True)
    return rolls
