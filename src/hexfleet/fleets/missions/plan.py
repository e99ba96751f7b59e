"""A mission as it was drawn, and the scenario that it becomes."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from hexfleet.editing.drafts import document_of
from hexfleet.fleets.deployment import FleetShip, deploy_with_inventions
from hexfleet.fleets.duties import Duties, Duty
from hexfleet.fleets.encounter import Encounter, Range, Terrain
from hexfleet.fleets.hulls import Hull
from hexfleet.fleets.missions.catalogue import MissionCatalogue, MissionKind, Role
from hexfleet.fleets.missions.draws import Draws
from hexfleet.fleets.missions.forces import Fleet
from hexfleet.rules.scenario import SCENARIO_FORMAT, SCENARIO_VERSION, Scenario
from hexfleet.support.json_data import JsonObject

TERRAIN_SEEDS = 1_000_000

# Finds a design by its name. A tour has its own copies of them.
HullOf = Callable[[str], Hull]


class PlannedShip(Struct, omit_defaults=True):
    name: str
    design: str
    damage: dict[str, int] = {}
    experience: int = 0
    # A freighter or a depot that its side has to guard.
    charge: bool = False


class PlannedSide(Struct):
    seat: str
    navy: str
    role: Role
    # The flagship first, and any charges last.
    ships: list[PlannedShip]


class MissionPlan(Struct, kw_only=True):
    """Tours store it, so a new field needs a default."""

    kind: str
    place: str
    range: Range
    terrain: Terrain
    terrain_seed: int
    # The first starts at the bottom of the map.
    sides: list[PlannedSide]

    def side(self, role: Role) -> PlannedSide:
        return next(side for side in self.sides if side.role == role)


def planned_ships(
    kind: MissionKind, role: Role, warships: Fleet, charges: Fleet, names: Iterator[str], draws: Draws
) -> list[PlannedShip]:
    ships = [PlannedShip(next(names), hull.name) for hull in warships]
    if role == "defender":
        if ships and kind.flagship_damage:
            ships[0].damage = warships[0].damaged_to({}, kind.flagship_damage, draws.roll)
        ships += [PlannedShip(next(names), hull.name, charge=True) for hull in charges]
    return ships


def draw_plan(catalogue: MissionCatalogue, kind: str, sides: Sequence[PlannedSide], draws: Draws) -> MissionPlan:
    """Choose where these two sides meet."""
    settings = catalogue.settings
    return MissionPlan(
        kind=kind,
        place=draws.pick(settings.places),
        range=draws.pick(settings.missions[kind].ranges),
        terrain=draws.pick(settings.terrains),
        terrain_seed=draws.below(TERRAIN_SEEDS),
        sides=list(sides),
    )


def title_of(catalogue: MissionCatalogue, plan: MissionPlan) -> str:
    return catalogue.settings.missions[plan.kind].title.format(place=plan.place)


def story_of(catalogue: MissionCatalogue, plan: MissionPlan) -> str:
    seats = {str(side.role): side.seat for side in plan.sides}
    return catalogue.settings.missions[plan.kind].story.format(place=plan.place, **seats)


def size_of(plan: MissionPlan, hull_of: HullOf) -> float:
    """The mean of the two sides' points."""
    return sum(hull_of(ship.design).points for side in plan.sides for ship in side.ships) / 2


def marked_ships(kind: MissionKind, plan: MissionPlan) -> list[PlannedShip]:
    """The ships that carry the mission's bounty: those that the defender protects, or else its flagship."""
    ships = plan.side("defender").ships
    return ([ship for ship in ships if ship.charge] or ships[:1]) if kind.bounty else []


def scenario_of(
    catalogue: MissionCatalogue,
    plan: MissionPlan,
    hull_of: HullOf,
    name: str,
    note: str = "",
    inventions: JsonObject | None = None,
) -> Scenario:
    """`name` is the end of its id, and `note` ends its summary. The ships may have the `inventions`."""
    ruleset, kind = catalogue.ruleset, catalogue.settings.missions[plan.kind]
    builder, defender, size = ruleset.builder(), plan.side("defender"), size_of(plan, hull_of)
    terms = Encounter(
        range=plan.range,
        terrain=plan.terrain,
        seed=plan.terrain_seed,
        surprised=defender.seat * kind.surprised,
        fleeing=defender.seat * kind.fleeing,
        rear={side.seat: sum(ship.charge for ship in side.ships) for side in plan.sides},
    )
    draft = builder.encounter(terms, {side.seat: len(side.ships) for side in plan.sides})
    fleets = {
        side.seat: [FleetShip(hull_of(s.design).ship_class.designs, s.name, s.damage, s.experience) for s in side.ships]
        for side in plan.sides
    }
    deploy_with_inventions(builder, draft, fleets, ruleset.rules, inventions or {})

    goal = {builder.goal_key: round(kind.goal * size)} if kind.goal else {}
    draft["rules"] = draft.get("rules", {}) | catalogue.settings.rules | kind.rules | goal
    for side in draft[builder.keys.sides]:
        if kind.vital_flagships:
            side["ships"][0]["vital"] = True
        if side["seat"] == defender.seat:
            side["head_start"] = round(kind.head_start * size)
    marked, story = marked_ships(kind, plan), story_of(catalogue, plan)
    bounty = round(kind.bounty * size / max(1, len(marked)))
    builder.assign(draft, Duties(story, {s.name: Duty(hull_of(s.design).points, bounty, kind.errand) for s in marked}))

    draft |= {"format": SCENARIO_FORMAT, "version": SCENARIO_VERSION}
    draft |= {"title": title_of(catalogue, plan), "summary": f"{story} {note}".strip()}
    with document_of(draft) as document:
        return ruleset.read_scenario(document, name)
