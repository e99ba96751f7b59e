"""What a rival is likely to have out of sight. It goes by the public outputs, old sightings and the seat's own size."""

import copy
import random
from collections import Counter

from hexfleet.authoring import Engine, SeededDice, dry_table
from hexfleet.rulesets.campaign.model.kit import Kit
from hexfleet.rulesets.campaign.model.navies import CONVOY, SHIPYARD, UnitClass
from hexfleet.rulesets.campaign.model.world import Colony, World
from hexfleet.rulesets.campaign.play import fog
from hexfleet.rulesets.campaign.play.colonising import settlers
from hexfleet.rulesets.campaign.play.empire_state import EmpireState
from hexfleet.rulesets.campaign.play.rules import CAMPAIGN_RULES
from hexfleet.rulesets.campaign.play.units import commission
from hexfleet.rulesets.campaign.play.view import CampaignView

# New ships that are on their way to the front, in turns of the rival's output.
REINFORCEMENTS = 1.2


def kit_as_known(kit: Kit, view: CampaignView) -> Kit:
    """The kit with only the designs that the seat has met.

    A rival whose warships it has not met is assumed to build the seat's own.
    """
    known, seat = copy.copy(kit), view.seat or ""
    known.rules = kit.rules.override({"battles.method": "quick"})
    known.classes, known.hulls = {}, {}
    for owner, designs in view.designs.items():
        stand_in = {} if _warships(designs) else view.designs[seat]
        known.classes[owner] = stand_in | designs
        hulls = [(seat, stand_in), (owner, designs)]
        known.hulls[owner] = {n: hull.rough for s, names in hulls for n, hull in kit.hulls[s].items() if n in names}
    return known


def _warships(designs: dict[str, UnitClass]) -> list[UnitClass]:
    return [kind for kind in designs.values() if kind.armed and kind.figures.jumps]


def likely_game(kit: Kit, known: Kit, view: CampaignView, rng: random.Random) -> Engine[Kit, World, CampaignView]:
    """A game that agrees with the view and has what is probably hidden from it. It goes on with the `known` kit."""
    sampled = Engine.sample(CAMPAIGN_RULES, kit, tuple(kit.setup.seats), view, rng)
    if view.seat in view.empires and not view.sees_all:
        _fill_in(known, sampled.state.world, view, rng)
    game = Engine(CAMPAIGN_RULES, known, sampled.state, SeededDice(rng.getrandbits(64)))
    game.ask_again(view.seat or "")
    return game


def _fill_in(kit: Kit, world: World, view: CampaignView, rng: random.Random) -> None:
    table = dry_table(kit, world, view.turn)
    hidden = [name for name in kit.systems if view.empire.sightings[name].turn < view.turn]
    rivals = [seat for seat in world.remaining if seat != view.seat]
    for seat in rivals:
        empire = world.empires[seat]
        # The sample's level was worked out from designs that the seat may not have met.
        empire.tech = max([view.empire.tech, *(kind.tech for kind in view.designs[seat].values())])
        _colonies(kit, world, view, seat, hidden, rng)
        _units(kit, world, view, seat, hidden, rng)
        empire.accounts = accounts = EmpireState(kit, world, seat, view.turn).accounts()
        empire.treasury, empire.wishes = max(0, accounts.output - accounts.upkeep // 2), dict(world.relations[seat])
    stacks, watched = world.by_system(), fog.watched(table)
    for seat in rivals:
        for name in kit.systems:
            # It has probably had word of forces that are next to its own.
            near = name in watched[seat] or (
                rng.random() < 0.5 and any(n in watched[seat] for n in kit.map.links[name])
            )
            if near or name in world.colonies:
                fog.sight(table, seat, name, stacks.get(name, ()) if near else ())


def _colonies(kit: Kit, world: World, view: CampaignView, seat: str, hidden: list[str], rng: random.Random) -> None:
    """Output that the known colonies do not explain comes from new ones beside them, and then from growth."""
    realm = EmpireState(kit, world, seat, view.turn)
    missing = view.standings.get(seat, 0) - sum(realm.outputs.values())
    beside = {near for name in realm.colonies for near in kit.map.links[name]}
    for name in sorted((n for n in hidden if n in beside), key=lambda name: -kit.sites[name].raw):
        output = settlers(kit, name) * kit.sites[name].raw
        if 0 < output <= missing and name not in world.colonies and name not in world.destroyed:
            world.colonies[name] = Colony(seat, settlers(kit, name), 0, kit.sites[name].morale)
            missing -= output
    own = [name for name in hidden if name in world.colonies and world.colonies[name].owner == seat]
    while room := [
        n for n in own if 0 < kit.sites[n].raw <= missing and world.colonies[n].population < kit.sites[n].capacity
    ]:
        world.colonies[name := rng.choice(room)].population += 1
        missing -= kit.sites[name].raw


def _units(kit: Kit, world: World, view: CampaignView, seat: str, hidden: list[str], rng: random.Random) -> None:
    sightings, home, unseen = view.empire.sightings, kit.empires[seat].home, set(hidden)
    # A fleet that was seen in one system and later in another is one fleet.
    units = sorted((u for u in world.units.values() if u.seat == seat), key=lambda unit: -sightings[unit.at].turn)
    counted, fresher, turn = Counter[str](), Counter[str](), view.turn
    for unit in units:
        if sightings[unit.at].turn < turn:
            turn, fresher = sightings[unit.at].turn, counted.copy()
        if fresher[unit.design] and kit.class_of(unit).figures.jumps:
            fresher[unit.design] -= 1
            del world.units[unit.id]
        else:
            counted[unit.design] += 1
    if home in unseen:
        for design, usual in ((SHIPYARD, 1), (CONVOY, 2)):
            for number in range(counted[design], usual):
                commission(kit, world, seat, design, home).task = "trade" if design == CONVOY and not number else "hold"
    places = [name for name in hidden if name in world.colonies and world.colonies[name].owner == seat]
    scanned = [name for name in hidden if sightings[name].scanned >= view.turn - 1 and sightings[name].counted > 2]
    if not places and not scanned:
        return
    output = view.standings.get(seat, 1)
    ours = sum(kind.full_price for unit in view.units.values() if (kind := kit.class_of(unit)).armed)
    seen = sum(kind.full_price * counted[name] for name, kind in kit.classes[seat].items() if kind.armed)
    # Once there has been fighting, the seat's own navy says less about what the rival has left.
    likeness = rng.uniform(0.3, 1.1) if view.empire.met.get(seat) else rng.uniform(0.8, 1.2)
    main = likeness * ours * output / max(1, view.standings.get(view.seat or "", 1)) - seen
    new = REINFORCEMENTS * output * rng.random() * 2 * (view.turn > 2)
    front = rng.choice(scanned or places) if view.turn > 1 or home not in unseen else home
    designs = _warships(view.designs[seat]) or _warships(kit.classes[seat])
    for points, place in ((main - new, front), (new, rng.choice(places or scanned))):
        while designs and (points := points - max(1, (kind := rng.choice(designs)).full_price)) > -kind.full_price / 2:
            commission(kit, world, seat, kind.name, place)
