"""Applying hits: gathering them into volleys, passing each through the defences, and clearing away the dead."""

from collections import Counter

from hexfleet.authoring import Action, Decision, IllegalActionError, OrderWarning, Pick, Step, join
from hexfleet.rulesets.sfb.model.kit import Battle
from hexfleet.rulesets.sfb.model.state import POINT, Hit, Volley
from hexfleet.rulesets.sfb.play.damage.internals import Internals
from hexfleet.rulesets.sfb.play.geometry import protection
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public, stop_play
from hexfleet.rulesets.sfb.play.order_warnings.damage import useless_reserve
from hexfleet.rulesets.sfb.play.units import remove, void_cloak

# G13.48, G13.52 and G13.57.
VOID_CLOAKS = ("asteroids", "explosion", "mine", "ESG")

# How the log names a hit that no line of fire before it explains, by `Hit.weapon`.
CAUSES = {
    "feedback": "the feedback of its own weapons",
    "explosion": "an explosion",
    "breakdown": "its breakdown",
    "its own fusion beam": "its own fusion beam",
    "its own weapon": "its own weapon",
}


class Struck(NarratedEvent, tag="struck"):
    rule = "shields"
    unit: str
    # 0 when it is not on one side.
    side: int
    amount: int
    stopped: dict[str, int]
    inside: int
    # The points that came from no weapon's fire, by cause.
    causes: dict[str, int] = {}

    def words(self) -> str:
        where = f" on side #{self.side}" if self.side else " all round" if self.stopped else ""
        if list(self.causes.values()) == [self.amount]:
            where += f" from {CAUSES[next(iter(self.causes))]}"
        elif self.causes:
            where += f" ({join(f'{amount} from {CAUSES[cause]}' for cause, amount in self.causes.items())})"
        shares = [(amount, f"on {what}") for what, amount in self.stopped.items()]
        shares += [(self.inside, "inside")] * bool(self.inside)
        if len(shares) == 1:
            return f"{self.unit} takes {self.amount}{where}, all {shares[0][1]}."
        return f"{self.unit} takes {self.amount}{where}: {join(f'{amount} {place}' for amount, place in shares)}."


class Reinforce(Action, tag="reinforce"):
    energy: int = 0


class Reserve(Decision, tag="reserve"):
    unit: str
    amount: int
    # The sides struck, from 1, and the most reserve energy that can be offered.
    sides: list[int]
    most: int

    def build(self, pick: Pick) -> Action:
        return Reinforce(pick("Reserve power for reinforcement", range(self.most + 1)))


def evenly(amount: int, sides: list[int]) -> list[int]:
    """`amount` over the six sides, with the odd points on the first of `sides`."""
    each, odd = divmod(amount, len(sides))
    return [each + (sides.index(side) < odd) if side in sides else 0 for side in range(6)]


def resolve(table: Battle) -> None:
    if table.world.hits or any(unit.fate for unit in table.world.units.values()):
        table.call(ResolveHits())


class ResolveHits(Step[Battle], tag="resolve"):
    def run(self, table: Battle) -> None:
        world = table.world
        for hit_filter in table.kit.hit_filters:
            hit_filter(table)
        if world.hits:
            wave = min(hit.wave for hit in world.hits)
            volleys: dict[tuple[str, str, int], list[Hit]] = {}
            for number, hit in enumerate(world.hits):
                if hit.wave == wave:
                    # Enveloping torpedoes strike as one (FP5.32). Each hellbore is divided by itself.
                    place = 0 if hit.spread == "even" else number if hit.spread else hit.side
                    volleys.setdefault((hit.target, hit.spread, place), []).append(hit)
            world.hits = [hit for hit in world.hits if hit.wave != wave]
            # The larger volley goes first (D4.34).
            ordered = sorted(volleys.values(), key=lambda hits: -sum(hit.amount for hit in hits))
            table.call(*(step for hits in ordered for step in _strike(table, hits)))
            return
        for unit in [unit for unit in world.units.values() if unit.fate]:
            table.kit.of(unit).kind.perish(table, unit)
            remove(table, unit, "destroyed")
        if not world.hits:
            table.then()
            table.kit.scenario_rules.judge(table)


def _strike(table: Battle, hits: list[Hit]) -> list[Step]:
    first = hits[0]
    unit = table.world.units.get(first.target)
    amount = sum(hit.amount for hit in hits)
    if unit is None or unit.fate or not amount or (first.shields_only and not table.kit.of(unit).defences):
        return []
    sides = sorted(range(6), key=lambda side: -protection(table.kit, unit, side)) if first.spread else [first.side]
    return list(table.kit.of(unit).kind.strike(table, unit, Volley(unit.id, hits, evenly(amount, sides), first.spread)))


def _causes(volley: Volley) -> dict[str, int]:
    causes: dict[str, int] = {}
    for hit in volley.hits:
        if hit.weapon in CAUSES and hit.amount:
            causes[hit.weapon] = causes.get(hit.weapon, 0) + hit.amount
    return causes


def _internals(volley: Volley) -> Internals:
    """The points that are left of a volley, with where they came from (D4.321, D4.34)."""
    step = Internals(volley.target, sum(volley.points))
    if volley.spread:
        step.bearings = [60 * side for side, left in enumerate(volley.points) if left and volley.spread != "inside"]
        return step
    scored: Counter[int] = Counter()
    for hit in volley.hits:
        if hit.bearing is not None:
            scored[hit.bearing] += hit.amount
    step.origins = scored.most_common()
    return step


class MeetDefences(Step[Battle, Reinforce], tag="defend"):
    """A volley meets a ship's defences, and what is left goes inside."""

    accepts = (Reinforce,)
    rule = "reserve"
    volley: Volley

    def run(self, table: Battle) -> tuple[str, ...] | None:
        kit, volley = table.kit, self.volley
        unit = table.world.units[volley.target]
        bridge = table.world.bridges[unit.seat]
        if unit.fate:
            table.then()
            return None
        amount = sum(volley.points)
        if any(hit.weapon in VOID_CLOAKS for hit in volley.hits):
            void_cloak(unit)
        if volley.spread != "inside":
            # Asked on what everyone can see, so that the question says nothing of reinforcement or batteries.
            if volley.reserve is None and bridge.standing.reserve == "ask" and unit.boxes.get("battery"):
                return (unit.seat,)
            for defence in kit.of(unit).defences:
                defence.absorb(table, unit, volley)
        if (first := volley.hits[0]).shields_only:
            stop(volley, first.side, amount, "nothing, as it cannot go inside")
        inside = sum(volley.points)
        side = 0 if volley.spread else first.side + 1
        emit_public(table, Struck(unit.id, side, amount, dict(volley.stopped), inside, _causes(volley)))
        if bridge.watch.hit:
            stop_play(table.world, unit.seat, f"{unit.id} has been hit.")
        table.then(*([_internals(volley)] if inside else []))
        return None

    def decision(self, table: Battle, seat: str) -> Decision:
        volley = self.volley
        sides = [side + 1 for side, amount in enumerate(volley.points) if amount]
        return Reserve(
            volley.target, sum(volley.points), sides, table.world.units[volley.target].secret.battery // POINT
        )

    def check(self, table: Battle, seat: str, action: Reinforce) -> None:
        most = table.world.units[self.volley.target].secret.battery // POINT
        if not 0 <= action.energy <= most:
            raise IllegalActionError(f"The batteries can give from 0 to {most}.", "reserve")

    def warnings(self, table: Battle, seat: str, action: Reinforce) -> list[OrderWarning]:
        return list(useless_reserve(table, self.volley, action.energy))

    def apply(self, table: Battle, seat: str, action: Reinforce) -> None:
        self.volley.reserve = action.energy
        table.reveal()


def stop(volley: Volley, side: int, most: int, by: str) -> int:
    """Take up to `most` points off one side of a volley. Gives how many."""
    taken = max(0, min(most, volley.points[side]))
    if taken:
        volley.points[side] -= taken
        volley.stopped[by] = volley.stopped.get(by, 0) + taken
    return taken
