"""What a weapon ability can do. A class's docstring is its label and its hint in the workshop's menu."""

from typing import Annotated, Literal

from msgspec import Struct

from hexfleet.authoring import menu
from hexfleet.rulesets.starmada.ships.effects.conditions import ALWAYS, When

DICE = {"rof": "ROF", "pen": "PEN", "dmg": "DMG"}
ROLLS = {"to_hit": "To-hit", "pen": "PEN"}
LETTERS = {
    "hull": "H (hull)",
    "engines": "E (engines)",
    "shields": "S or D (shields)",
    "weapons": "a, b or c (weapons)",
    "equipment": "Q (equipment)",
}

WhichDice = Annotated[Literal["rof", "pen", "dmg"], menu("Dice", labels=DICE)]
WhichRoll = Annotated[Literal["to_hit", "pen"], menu("Roll", labels=ROLLS)]
WhichLetter = Annotated[Literal["hull", "engines", "shields", "weapons", "equipment"], menu("Result", labels=LETTERS)]
LogLabel = Annotated[str, menu("Name in the log", "Left empty, it is the rule's own name.", rare=True, max_length=30)]
ChartDice = Annotated[int, menu("Dice", ge=0, le=6)]
ChartPoints = Annotated[int, menu("Points", ge=0, le=12)]
DiceChart = Annotated[tuple[ChartDice, ...], menu("Dice on rolls of 1 to 6", min_length=6, max_length=6)]
PointsChart = Annotated[tuple[ChartPoints, ...], menu("Points on rolls of 1 to 6", min_length=6, max_length=6)]


class Effect(Struct, frozen=True, tag_field="does", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Conditional(Effect, frozen=True, kw_only=True):
    when: Annotated[When, menu("When", "Left as it is, the effect always applies.", rare=True)] = ALWAYS


class MultiplyDice(Conditional, frozen=True, tag="multiply_dice"):
    """Dice: multiply ROF, PEN or DMG."""

    dice: WhichDice = "dmg"
    times: Annotated[int, menu("Multiplied by", ge=1, le=6)] = 2


class AddDice(Conditional, frozen=True, tag="add_dice"):
    """Dice: add to ROF, PEN or DMG.

    It is added after any multiplying, and never leaves less than 1.
    """

    dice: WhichDice = "dmg"
    amount: Annotated[int, menu("Added", ge=-4, le=4)] = 1


class RollForDice(Conditional, frozen=True, tag="roll_for_dice"):
    """Dice: roll for each point of ROF, PEN or DMG.

    A chart says how many dice the point becomes.
    """

    dice: WhichDice = "dmg"
    chart: DiceChart = (0, 1, 1, 2, 2, 3)


class Modifier(Conditional, frozen=True, tag="modifier"):
    """Rolls: add a modifier."""

    roll: WhichRoll = "to_hit"
    amount: Annotated[int, menu("Added to the roll", ge=-6, le=6)] = 1
    label: LogLabel = ""


class RangeModifiers(Conditional, frozen=True, tag="range_modifiers"):
    """Rolls: change the range modifiers."""

    times: Annotated[int, menu("Multiplied by", "0 removes them, and -1 turns them round.", ge=-3, le=3)] = 0


class IgnorePenalty(Conditional, frozen=True, tag="ignore_penalty"):
    """Rolls: ignore a to-hit penalty."""

    penalty: Annotated[
        Literal["range", "small_craft", "defenses"],
        menu(
            "The penalty for",
            labels={"range": "Range", "small_craft": "Firing at small craft", "defenses": "The target's equipment"},
        ),
    ] = "range"


class NeedLimit(Conditional, frozen=True, tag="need_limit"):
    """Rolls: limit the number that is needed.

    The limit holds whatever the modifiers and the shields are.
    """

    roll: WhichRoll = "pen"
    limit: Annotated[
        Literal["at_least", "at_most"], menu("It needs", labels={"at_least": "At least", "at_most": "At most"})
    ] = "at_least"
    need: Annotated[int, menu("Number", ge=2, le=6)] = 2


class Reroll(Conditional, frozen=True, tag="reroll"):
    """Rolls: re-roll some dice.

    A die is re-rolled only once, and the second roll stands.
    """

    roll: WhichRoll = "to_hit"
    which: Annotated[
        Literal["failures", "ones", "successes"],
        menu("Which dice", labels={"failures": "Failures", "ones": "Failures that show 1", "successes": "Successes"}),
    ] = "failures"


class Critical(Conditional, frozen=True, tag="critical"):
    """Rolls: a high roll counts for more."""

    roll: WhichRoll = "to_hit"
    face: Annotated[int, menu("A success that shows at least", ge=2, le=6)] = 6
    extra: Annotated[int, menu("Extra successes", ge=1, le=3)] = 1


class RollAgain(Conditional, frozen=True, tag="roll_again"):
    """Rolls: a success earns another die."""

    roll: WhichRoll = "to_hit"
    face: Annotated[int, menu("A success that shows at least", "1 is any success.", ge=1, le=6)] = 6
    times: Annotated[int, menu("Most extra dice for one die", "0 is no limit.", ge=0, le=6)] = 0


class SharedDie(Conditional, frozen=True, tag="shared_die"):
    """Rolls: the mounts share one to-hit die.

    Those of a battery that fire at one target all hit, or all miss.
    """


class WeakenShields(Conditional, frozen=True, tag="weaken_shields"):
    """Shields: halve or ignore them."""

    shields: Annotated[
        Literal["halved", "ignored"], menu("Shields are", labels={"halved": "Halved", "ignored": "Ignored"})
    ] = "halved"


class MeetsDefense(Conditional, frozen=True, tag="meets_defense"):
    """Shields: meet one rating of split defenses."""

    defense: Annotated[
        Literal["kinetic", "energy", "ballistic", "weakest"],
        menu(
            "Rating",
            labels={"kinetic": "Kinetic", "energy": "Energy", "ballistic": "Ballistic", "weakest": "The weakest"},
        ),
    ] = "kinetic"


class TrackResult(Conditional, frozen=True, tag="track_result"):
    """Damage: change what a result on the track does."""

    result: WhichLetter = "hull"
    counts: Annotated[
        Literal["never", "half", "twice"],
        menu("It counts", labels={"twice": "Twice", "half": "Every second time (H only)", "never": "Not at all"}),
    ] = "twice"


class ExtraLoss(Conditional, frozen=True, tag="extra_loss"):
    """Damage: each die costs something more."""

    system: Annotated[
        Literal["hull", "crew", "engines", "shields"],
        menu("It also hits", labels={"hull": "Hull", "crew": "Crew", "engines": "Engines", "shields": "Shields"}),
    ] = "crew"
    amount: Annotated[int, menu("Hits", ge=1, le=3)] = 1


class OneSlot(Conditional, frozen=True, tag="one_slot"):
    """Damage: all of a mount's dice strike one slot."""


class NoSaves(Conditional, frozen=True, tag="no_saves"):
    """Damage: armor and other equipment cannot save it."""


class NoDamage(Conditional, frozen=True, tag="no_damage"):
    """Damage: the weapon does none.

    Its other effects still work.
    """


class SetBack(Conditional, frozen=True, tag="set_back"):
    """Lasting: set back the target's hyperdrive.

    Each DMG die is read on a chart, and taken off its hyperspace total.
    """

    chart: PointsChart = (1, 1, 1, 1, 1, 1)


Ailment = Literal["slowed", "shields_down", "blinded", "marked", "burning"]


class Lasting(Conditional, frozen=True, tag="lasting"):
    """Lasting: hamper a starship for some turns.

    It starts with the next turn. A second dose renews the first, and does not add to it.
    """

    ailment: Annotated[
        Ailment,
        menu(
            "The ship",
            labels={
                "slowed": "Has fewer movement points",
                "shields_down": "Has weaker shields against fire",
                "blinded": "Takes a to-hit penalty",
                "marked": "Is easier to hit",
                "burning": "Takes damage dice in each End phase",
            },
        ),
    ] = "slowed"
    amount: Annotated[int, menu("Amount", ge=1, le=3)] = 1
    turns: Annotated[int, menu("Turns", ge=1, le=5)] = 1
    trigger: Annotated[
        Literal["penetration", "hit", "firing"],
        menu(
            "It falls on",
            labels={
                "penetration": "A target that it earns a DMG die against",
                "hit": "A target that it hits",
                "firing": "Its own ship, when it fires",
            },
        ),
    ] = "penetration"


class Backfire(Conditional, frozen=True, tag="backfire"):
    """Risk: it may harm its own ship.

    Each mount that fires rolls a die.
    """

    need: Annotated[int, menu("On a roll of at least", ge=1, le=6)] = 6
    harm: Annotated[
        Literal["damage_dice", "hull", "crew", "engines", "shields"],
        menu(
            "Its ship takes",
            labels={
                "damage_dice": "Damage dice",
                "hull": "Hull hits",
                "crew": "Crew hits",
                "engines": "Engine hits",
                "shields": "Shield hits",
            },
        ),
    ] = "damage_dice"
    amount: Annotated[int, menu("How many", ge=1, le=3)] = 1


class CannotFire(Effect, frozen=True, tag="cannot_fire"):
    """Limit: it cannot fire at some times."""

    when: Annotated[When, menu("It cannot fire when")] = ALWAYS


class Rest(Effect, frozen=True, tag="rest"):
    """Limit: it must rest after firing."""

    turns: Annotated[int, menu("Turns of rest", ge=1, le=6)] = 1


class Ammunition(Effect, frozen=True, tag="ammunition"):
    """Limit: it has only so many shots."""

    shots: Annotated[int, menu("Shots in a battle", ge=1, le=9)] = 1


class FixedRow(Effect, frozen=True, tag="fixed_row"):
    """Limit: it fires only down one row of hexes.

    A mount is built with two adjacent arcs, and fires between them.
    """


class MountBoxes(Effect, frozen=True, tag="mount_boxes"):
    """Mount: it takes several hits to destroy."""

    boxes: Annotated[int, menu("Boxes", ge=2, le=4)] = 2


class SplitFire(Effect, frozen=True, tag="split_fire"):
    """Aim: each point of ROF may take its own target."""


class IndirectFire(Effect, frozen=True, tag="indirect_fire"):
    """Aim: it fires round obstacles."""


class AreaFire(Effect, frozen=True, tag="area_fire"):
    """Aim: it fires at a hex.

    It attacks every ship and flight in its blast, whether friendly, hostile or cloaked.
    """

    radius: Annotated[int, menu("Radius of the blast", "0 is the one hex.", ge=0, le=2)] = 0
    cloak_save: Annotated[
        int, menu("A cloaked ship saves on", "It adds the hexes that it moved to a die.", rare=True, ge=2, le=12)
    ] = 7


WeaponEffect = (
    MultiplyDice | AddDice | RollForDice
    | Modifier | RangeModifiers | IgnorePenalty | NeedLimit | Reroll | Critical | RollAgain | SharedDie
    | WeakenShields | MeetsDefense
    | TrackResult | ExtraLoss | OneSlot | NoSaves | NoDamage
    | Lasting | SetBack | Backfire
    | CannotFire | Rest | Ammunition | FixedRow
    | MountBoxes | SplitFire | IndirectFire | AreaFire
)  # fmt: skip


def when_of(effect: Effect) -> When:
    return effect.when if isinstance(effect, Conditional | CannotFire) else ALWAYS
