"""Rolling a round's dice."""

from msgspec import Struct

from hexfleet.core.contract import Event, Step
from hexfleet.rulesets.frontier.battlefield import current_battle, engaged, holders
from hexfleet.rulesets.frontier.pieces import add
from hexfleet.rulesets.frontier.steps.casualties import Casualties
from hexfleet.rulesets.frontier.world import FrontierTable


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
        attack, defence = _roll(table, True), _roll(table, False)
        wins = kit.combat.attacker_wins([roll.total for roll in attack], [roll.total for roll in defence])
        table.emit(RoundFought(battle.system, battle.round, attack, defence, wins))
        battle.striker = kit.pieces[attack[0].piece].flag
        for key in battle.attacker.line_up:
            if kit.pieces[key].one_shot:
                add(world.spent.setdefault(battle.system, {}), {key: 1})
        losses = ((True, wins.count(False)), (False, wins.count(True)))
        table.then(*[Casualties(attacking, count) for attacking, count in losses if count])


def _roll(table: FrontierTable, attacking: bool) -> list[Roll]:
    kit, world = table.kit, table.world
    battle = current_battle(world)
    side, force = battle.side(attacking), engaged(kit, world, attacking)
    dice = kit.combat.dice(
        side.line_up,
        side.helped,
        force,
        attacking=attacking,
        yellow=bool(world.psi and holders(kit, world, battle.system, force, "yellow")),
        against_starred=kit.combat.starred(battle.side(not attacking).line_up),
    )
    rolls = []
    for key, (sides, times, bonus) in zip(side.line_up, dice, strict=True):
        faces = [table.roll(sides)] if times == 1 else [table.roll(sides) for _ in range(times)]
        rolls.append(Roll(key, sides, faces, bonus, max(faces) + bonus))
    rolls.sort(key=lambda roll: -roll.total)
    return rolls
