"""A mission as a player is shown it before the battle."""

from msgspec import Struct

from hexfleet.fleets.crews import RANKS
from hexfleet.fleets.damage import share_lost
from hexfleet.fleets.missions.catalogue import MissionCatalogue
from hexfleet.fleets.missions.plan import HullOf, MissionPlan, marked_ships, story_of
from hexfleet.rules.scenario import Scenario
from hexfleet.support.json_data import to_json_data


class BriefedShip(Struct, kw_only=True):
    name: str
    design: str
    role: str
    summary: str
    points: int
    look: dict[str, object]
    # The share of its structure that is gone.
    damage: float
    crew: str
    # Whether the mission turns on it.
    marked: bool
    charge: bool
    at: str
    facing: int


class BriefedSide(Struct, kw_only=True):
    seat: str
    navy: str
    role: str
    aim: str
    points: int
    ships: list[BriefedShip]


class MissionBriefing(Struct, kw_only=True):
    mission: str
    label: str
    title: str
    story: str
    range: str
    terrain: str
    columns: int
    rows: int
    # What else is on the map, and its hex.
    features: list[tuple[str, str]]
    sides: list[BriefedSide]
    # How it is won, in the game's own sentences.
    victory: list[str]


def briefing(catalogue: MissionCatalogue, plan: MissionPlan, scenario: Scenario, hull_of: HullOf) -> MissionBriefing:
    builder, rules = catalogue.ruleset.builder(), catalogue.ruleset.rules_for(scenario)
    kind, draft = catalogue.settings.missions[plan.kind], builder.write(scenario)
    ground, marked, sides = builder.ground(draft, rules), marked_ships(kind, plan), []
    for side, placed in zip(plan.sides, builder.sides(draft), strict=True):
        ships = [
            BriefedShip(
                name=ship.name,
                design=ship.design,
                role=(hull := hull_of(ship.design)).ship_class.role,
                summary=hull.ship_class.summary,
                points=hull.points,
                look=to_json_data(hull.ship_class.look),
                damage=share_lost(ship.damage, hull.boxes) if ship.damage else 0.0,
                crew=RANKS[ship.experience],
                marked=place.vital or ship in marked,
                charge=ship.charge,
                at=place.at,
                facing=place.facing,
            )
            for ship, place in zip(side.ships, placed.ships, strict=True)
        ]
        navy, points = catalogue.settings.navies[side.navy].title, sum(ship.points for ship in ships)
        aim = kind.aims[side.role]
        sides.append(BriefedSide(seat=side.seat, navy=navy, role=side.role, aim=aim, points=points, ships=ships))
    return MissionBriefing(
        mission=plan.kind,
        label=kind.label,
        title=scenario.title,
        story=story_of(catalogue, plan),
        range=plan.range,
        terrain=plan.terrain,
        columns=ground.columns,
        rows=ground.rows,
        features=ground.features,
        sides=sides,
        victory=list(builder.victory(draft, rules)),
    )
