"""What a seat sees. All that it knows of others is in its own empire's sightings, so the view reads none of theirs."""

import msgspec

from hexfleet.authoring import View, pack
from hexfleet.rulesets.campaign.model.kit import CampaignTable, Kit
from hexfleet.rulesets.campaign.model.navies import UnitClass
from hexfleet.rulesets.campaign.model.setup import Relation
from hexfleet.rulesets.campaign.model.world import Colony, Empire, Meeting, Phase, Unit, World
from hexfleet.rulesets.campaign.play.empire_state import EmpireState, in_unrest, jammer_limit, output_of
from hexfleet.rulesets.campaign.play.opening import starting_colonies, starting_empire
from hexfleet.rulesets.campaign.play.units import commission

_copy = msgspec.msgpack.Decoder(World).decode


class CampaignView(View, kw_only=True):
    phase: Phase
    # The seat's own. The moderator sees everyone's, and so does everyone once the game is over.
    sees_all: bool
    empires: dict[str, Empire]
    colonies: dict[str, Colony]
    units: dict[str, Unit]
    meetings: list[Meeting]
    # Of those colonies and empires.
    outputs: dict[str, int]
    unrest: list[str]
    jammer_limits: dict[str, int]
    # By seat, the designs that it knows: its own, the civilians, and those that it has met.
    designs: dict[str, dict[str, UnitClass]]
    # These are public, and are as the world has them.
    relations: dict[str, dict[str, Relation]]
    standings: dict[str, int]
    fallen: list[str]
    destroyed: list[str]
    shunned: dict[str, int]
    resting: int

    @property
    def empire(self) -> Empire:
        """The seat's own empire. Call this only for a seat that plays one."""
        return self.empires[self.seat or ""]


def view_of(table: CampaignTable, seat: str | None) -> CampaignView:
    kit, world = table.kit, table.world
    sees_all = table.state.result is not None or (bool(seat) and seat == kit.moderator)
    seen = msgspec.structs.replace(world, contested=[], fought=[])
    if not sees_all:
        seen.empires = {name: empire for name, empire in world.empires.items() if name == seat}
        seen.colonies = {name: colony for name, colony in world.colonies.items() if colony.owner == seat}
        seen.units = {unit.id: unit for unit in world.units.values() if unit.seat == seat}
        seen.meetings = [each for each in world.meetings if seat in (*each.attackers, *each.defenders)]
    seen = _copy(pack(seen))
    for name, empire in seen.empires.items():
        if name != seat:
            # Not even the moderator reads an answer before all are in.
            empire.orders, empire.choices = None, {}
    met = seen.empires[seat].met if seat in seen.empires else {}
    return CampaignView(
        phase=seen.phase,
        sees_all=sees_all,
        empires=seen.empires,
        colonies=seen.colonies,
        units=seen.units,
        meetings=seen.meetings,
        outputs={name: output_of(kit, name, c, seen.empires[c.owner].tech) for name, c in seen.colonies.items()},
        unrest=[name for name, colony in seen.colonies.items() if in_unrest(kit, name, colony)],
        jammer_limits={name: jammer_limit(kit, empire) for name, empire in seen.empires.items()},
        designs={
            owner: {n: k for n, k in navy.items() if owner in seen.empires or k.civilian or n in met.get(owner, ())}
            for owner, navy in kit.classes.items()
        },
        relations=seen.relations,
        standings=seen.standings,
        fallen=seen.fallen,
        destroyed=seen.destroyed,
        shunned=seen.shunned,
        resting=seen.resting,
    )


def known_world(view: CampaignView) -> World:
    """A world that holds only what the view holds. It shares its parts with the view."""
    return World(
        view.empires, view.colonies, view.units, view.relations, view.phase, view.standings, view.fallen,
        view.destroyed, view.shunned, list(view.waiting) * (view.phase != "review"), view.resting,
        contested=[meeting.system for meeting in view.meetings], meetings=view.meetings,
    )  # fmt: skip


def own_empire_state(kit: Kit, view: CampaignView) -> EmpireState:
    """The seat's own empire, for a bot or a query."""
    return EmpireState(kit, known_world(view), view.seat or "", view.turn)


def guess_world(kit: Kit, view: CampaignView) -> World:
    """A whole world that gives this view. Others are taken to be as they were last seen."""
    world = _copy(pack(known_world(view)))
    for meeting in world.meetings:
        pairs = [(a, b) for a in meeting.attackers for b in meeting.defenders]
        world.fought += [(meeting.system, *pair) for a, b in pairs for pair in ((a, b), (b, a))]
    if view.sees_all:
        return world
    others = [seat for seat in world.remaining if seat != view.seat]
    world.empires = {seat: world.empires.get(seat) or starting_empire(kit, seat) for seat in kit.empires}
    guesses = starting_colonies(kit)
    homes = {kit.empires[seat].home: guesses[kit.empires[seat].home] for seat in others}
    for name, seen in view.empire.sightings.items() if view.seat in view.empires else ():
        guesses.pop(name, None)
        if seen.owner:
            morale = kit.sites[name].morale
            guesses[name] = Colony(seen.owner, seen.population, seen.fortification, morale, seen.troops)
        for contact in seen.contacts:
            for _ in range(contact.count * (contact.seat in others)):
                commission(kit, world, contact.seat, contact.design, name).crippled = contact.crippled
    for name, colony in (homes | guesses).items():
        if colony.owner in others and name not in world.destroyed:
            world.colonies.setdefault(name, colony)
    return world
