"""The battles that price an ability or a piece of equipment: two squadrons of one class, of which one has it.

The other has plain mounts, in a number that varies. A combat rating is the root of ORat × DRat, and each mount adds to
ORat in step with its factor. So the ratings are equal just when each mount with an ability meets `factor` plain ones.
"""

import math
import random
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from hexfleet.authoring import (
    TRIAL_SEATS,
    AnyFleetRuleset,
    EncounterSetup,
    Event,
    InputError,
    PriceSubject,
    Rules,
    Strengths,
    TrialBattle,
    Trials,
    TrialScore,
    round_by_lot,
    shares_left,
)
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.kit import Kit, make_kit
from hexfleet.rulesets.starmada.model.setup import Map, Placed, Setup, Side
from hexfleet.rulesets.starmada.model.world import World
from hexfleet.rulesets.starmada.play.usage import counting
from hexfleet.rulesets.starmada.ships.design.catalogue import Kind, catalogue, spelt
from hexfleet.rulesets.starmada.ships.design.model import Item, Ship
from hexfleet.rulesets.starmada.ships.design.prices import factor_of
from hexfleet.rulesets.starmada.ships.design.ratings import defensive_rating, offensive_rating
from hexfleet.rulesets.starmada.ships.design.tables import book_rules
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.tools import outcome
from hexfleet.rulesets.starmada.tools.trial_luck import luck_of_lots, trial_luck
from hexfleet.rulesets.starmada.tools.trial_ships import SHIPS, TYPICAL, DrawnClass, draw_class, share, tracks_by_lot

# The share of the battles that are of combined arms, by setting.
_MIXED = {"open": 0, "mixed": 1, "": 1 / 3}
COLUMNS, ROWS, ASTEROIDS = 28, 22, 36
_HYPERDRIVE = Item(name="Hyperdrive")
# What each of a side's ships carries in combined arms.
MIXED_EQUIPMENT = (
    (_HYPERDRIVE, Item(name="Fighter Bay", count=2)),
    (_HYPERDRIVE,),
    (_HYPERDRIVE, Item(name="Cloaking Device")),
)
# What the bots take every ship to be worth, so that no listed price has a part in the result.
RATING = 100
# Equipment that a ship carries by the handful.
_HANDFULS = dict.fromkeys(("security_team", "marines", "sunbursts", "drones"), 5)

Extras = Sequence[Sequence[Item]]


class Squadrons(NamedTuple):
    own: list[Ship]
    plain: list[Ship]
    strengths: Strengths


class _SquadronTrials(Trials[Kit]):
    kind: ClassVar[Kind]
    unit = "factor"
    # Not the listed factor, so that the result owes nothing to it.
    first_guess = 1.0
    small = 0.5
    battles_a_minute = 2400
    settings = {"open": "Open space", "mixed": "Combined arms"}

    def __init__(self, ruleset: AnyFleetRuleset, subject: PriceSubject, rules: Rules) -> None:
        self.ruleset = ruleset
        # The trial ships are legal by the printed limits, whatever a house rule says.
        book = book_rules()
        self.rules = rules.override({key: book[key] for key in book if key.startswith("limits.")})
        listed, printed = catalogue(rules), spelt(self.kind, subject.name)
        entry = listed.find(self.kind, subject.name) or (printed and listed.of(self.kind)[printed.id])
        if not entry:
            raise InputError(f"{listed.not_known(self.kind, subject.name)} An invented one needs its house rules.")
        self.entry, self.name = entry, entry.name

    def _where(self) -> str:
        mixed = "asteroids and hyperdrives, and each side has two flights of fighters and one ship with a cloak"
        return {
            "open": "The battles are in open space, with ships alone.",
            "mixed": f"The battles are of combined arms: they have {mixed}.",
            "": f"Two battles in three are in open space. The third is of combined arms: it has {mixed}.",
        }[self.setting]

    def suits(self, drawn: DrawnClass) -> bool:
        """Whether a designer would put the subject on such a ship."""
        return True

    def goes_with(self, item: Item) -> bool:
        return True

    @abstractmethod
    def squadrons(self, drawn: DrawnClass, extras: Extras, rng: random.Random, guess: float, tilt: float) -> Squadrons:
        """`extras` is the other equipment of each ship, on both sides."""

    def battle(self, rng: random.Random, guess: float, tilt: float, seat: str) -> TrialBattle[Kit]:
        mixed = rng.random() < _MIXED[self.setting]
        # Squadrons that began in the same columns would close along the very rows that a fixed gun fires down.
        offset = rng.choice((-7, -5, -3, 3, 5, 7))
        spots = [f"{column:02}{row:02}" for column in range(5, COLUMNS - 3) for row in range(6, ROWS - 4)]
        space = Map(columns=COLUMNS, rows=ROWS, asteroids=tuple(rng.sample(spots, ASTEROIDS * mixed)))
        extras = [[item for item in items if mixed and self.goes_with(item)] for items in MIXED_EQUIPMENT]
        own, plain, strengths = self.squadrons(draw_class(rng, self.suits), extras, rng, guess, tilt)
        squadrons = [(ships, tracks_by_lot(ships, self.rules, rng)) for ships in (own, plain)]
        designs, sides, tracks = {}, [], []
        for number, side in enumerate(TRIAL_SEATS):
            ships, their_tracks = squadrons[side != seat]
            placed, row = [], 3 if number else ROWS - 2
            for ship, column in zip(ships, (14, 12, 16), strict=True):
                name, at = f"{side} {column}", f"{column + offset * number:02}{row:02}"
                designs[name] = ship
                placed.append(Placed(design=name, name=name, at=at, facing=3 * number, points=RATING))
            sides.append(Side(seat=side, ships=tuple(placed)))
            tracks += their_tracks
        kit = make_kit(Setup(map=space, sides=tuple(sides), designs=designs, encounter=EncounterSetup()), self.rules)
        records = {
            key: replace(record, rating=RATING, track=track)
            for (key, record), track in zip(kit.records.items(), tracks, strict=True)
        }
        return TrialBattle(replace(kit, records=records), seat, strengths)

    def uses_in(self, battle: TrialBattle[Kit], happened: Sequence[Event]) -> int:
        """The uses that `counting` does not see."""
        return 0

    def score(self, battle: TrialBattle[Kit], world: World, actions: Iterable[Sequence[Event]]) -> TrialScore:
        with counting(world) as used:
            happened = [event for action in actions for event in action]
        own, rival = shares_left(battle, outcome.ships(battle.kit, world, happened))
        return TrialScore(
            own=own,
            rival=rival,
            luck=trial_luck(battle.kit, battle.seat, happened) | {"track: lots": luck_of_lots(battle.kit, battle.seat)},
            uses=used[battle.seat, self.name] or self.uses_in(battle, happened),
            chances=self.chances_in(battle, happened),
        )

    def chances_in(self, battle: TrialBattle[Kit], happened: Sequence[Event]) -> int:
        return 0


class AbilityTrials(_SquadronTrials):
    kind = "ability"
    least, most = -0.3, 20.0
    chance = "volleys"

    def __init__(self, ruleset: AnyFleetRuleset, subject: PriceSubject, rules: Rules) -> None:
        super().__init__(ruleset, subject, rules)
        self.listed = factor_of(self.entry, rules).value

    @property
    def method(self) -> Sequence[str]:
        return (
            "Three ships meet three, of a class that is drawn anew each time. One side's main battery has the ability, "
            "and the other side has the same weapon without it. The factor is the number of plain mounts that fight "
            "evenly against one with the ability, since that is what gives the two sides equal ratings.",
            self._where(),
        )

    def suits(self, drawn: DrawnClass) -> bool:
        kinds, gun = set(map(type, self.entry.effects)), drawn.weapon
        return not (
            (does.SplitFire in kinds and gun.rof == 1)
            or (does.OneSlot in kinds and gun.dmg == 1)
            or (does.FixedRow in kinds and len(drawn.arcs) > 2)
        )

    def squadrons(self, drawn: DrawnClass, extras: Extras, rng: random.Random, guess: float, tilt: float) -> Squadrons:
        total = SHIPS * drawn.mounts
        # A weak ability needs more plain guns beside it, or the battle would never be decided.
        secondary = round(total * min(0.8, max(0.25, 0.7 - 0.5 * guess)))
        special = max(SHIPS, round_by_lot(0.75 * total / math.sqrt(max(guess, 0.6)), rng))
        rival = max(SHIPS, round_by_lot((secondary + guess * special) * math.exp(tilt), rng))

        def squadron(second: int, main: int, *abilities: str) -> list[Ship]:
            return [
                drawn.ship(
                    [drawn.battery(share(second, SHIPS - 1 - n)), drawn.battery(share(main, n), *abilities)], items
                )
                for n, items in enumerate(extras)
            ]

        plain = squadron(min(secondary, rival), max(0, rival - secondary))
        return Squadrons(squadron(secondary, special, self.name), plain, Strengths(secondary, special, rival))

    def chances_in(self, battle: TrialBattle[Kit], happened: Sequence[Event]) -> int:
        designs = {key: record.design for key, record in battle.kit.records.items()}
        volleys = (event for event in happened if isinstance(event, events.Volley))
        return sum(bool(designs[volley.ship].batteries[volley.battery].abilities) for volley in volleys)


class EquipmentTrials(_SquadronTrials):
    kind = "equipment"
    least, most = 0.1, 10.0

    def __init__(self, ruleset: AnyFleetRuleset, subject: PriceSubject, rules: Rules) -> None:
        super().__init__(ruleset, subject, rules)
        self.item = Item(name=self.name, count=_HANDFULS.get(self.entry.id, 1))
        guns = [TYPICAL.battery(round(TYPICAL.mounts))]
        bare, fitted = TYPICAL.ship(guns), TYPICAL.ship(guns, [self.item])
        offence = offensive_rating(fitted, rules).total / self._orat(fitted)
        self.listed = offence * defensive_rating(fitted, rules).total / (defensive_rating(bare, rules).total or 1)

    @property
    def method(self) -> Sequence[str]:
        carried = "it" if self.item.count == 1 else f"{self.item.count} of it"
        scope = (
            "Any factor that it has on the weapons' ORat is kept as it is."
            if self.entry.invented
            else "The listed figure is all that it now multiplies ORat × DRat by, on a ship of hull 9."
        )
        return (
            f"Three ships meet three, of a class that is drawn anew each time. Each of one side's carries {carried}, "
            "and the other side has more or fewer mounts. The figure is the factor on DRat that gives the two sides "
            f"equal ratings when the fight is even. {scope}",
            self._where(),
        )

    def goes_with(self, item: Item) -> bool:
        other = item.entry(self.rules)
        return bool(
            other and other.id != self.entry.id and not catalogue(self.rules).clash("equipment", self.entry, other)
        )

    def _orat(self, ship: Ship) -> float:
        """The offensive rating without a printed item's own price, which is what is being measured."""
        kept = tuple(item for item in ship.equipment if self.entry.invented or item != self.item)
        return offensive_rating(replace(ship, equipment=kept), self.rules).total or 1.0

    def squadrons(self, drawn: DrawnClass, extras: Extras, rng: random.Random, guess: float, tilt: float) -> Squadrons:
        def squadron(mounts: int, *more: Item) -> list[Ship]:
            return [drawn.ship([drawn.battery(share(mounts, n))], [*more, *items]) for n, items in enumerate(extras)]

        unarmed = sum(map(self._orat, squadron(0)))
        each = max((sum(map(self._orat, squadron(SHIPS))) - unarmed) / SHIPS, unarmed / 100)
        usual = SHIPS * drawn.mounts
        # Something harmful goes on ships with guns enough to leave the other side some.
        enough = ((unarmed + each * usual / 2) / guess - unarmed) / each
        own = squadron(round_by_lot(min(max(usual / math.sqrt(guess), enough), 5 * usual), rng), self.item)
        orat = sum(map(self._orat, own))
        rival = (guess * orat * math.exp(tilt) - unarmed) / each
        plain = squadron(min(max(SHIPS, round_by_lot(rival, rng)), 90 * SHIPS))
        return Squadrons(own, plain, Strengths(0, orat, sum(map(self._orat, plain))))

    def uses_in(self, battle: TrialBattle[Kit], happened: Sequence[Event]) -> int:
        def ours(unit: str) -> bool:
            record = battle.kit.records.get(unit.partition("-")[0])
            return bool(record and record.seat == battle.seat)

        def shows(event: Event) -> bool:
            """The printed equipment that is written in code has events of its own."""
            match self.entry.id, event:
                case (
                    ("hyperdrive", events.Charged(ship=unit))
                    | ("overthrusters", events.Pivoted(ship=unit))
                    | ("primitive_controls", events.Moved(ship=unit))
                    | ("primitive_sensors", events.LockTried(ship=unit))
                    | ("cloaking_device", events.CloakTried(ship=unit, worked=True))
                    | ("sunbursts", events.SunburstLit(ship=unit))
                    | ("marines", events.Boarded(unit=unit))
                    | ("armor_plating", events.Damaged(ship=unit))
                    | ("anti_fighter_batteries", events.Strafed(target=unit))
                    | ("security_team", events.Boarded(target=unit))
                ):
                    return ours(unit)
                case (("fighter_bay" | "heavy_fighter_bay" | "striker_bay" | "drones"), events.Strafed(flight=unit)):
                    return ours(unit)
            return False

        return sum(map(shows, happened))
