"""Relations improve when both empires wish it, and worsen a step a turn when either does."""

from itertools import combinations

from hexfleet.rulesets.campaign.model import events
from hexfleet.rulesets.campaign.model.kit import CampaignTable
from hexfleet.rulesets.campaign.model.setup import RELATIONS, Relation
from hexfleet.rulesets.campaign.model.world import World
from hexfleet.rulesets.campaign.play.reports import announce, tell

rank = RELATIONS.index


def set_relation(world: World, seat: str, other: str, relation: Relation) -> None:
    """A wish for something better lapses when the relation worsens, and one for worse when it improves."""
    keep = min if rank(relation) < rank(world.relations[seat][other]) else max
    for one, two in ((seat, other), (other, seat)):
        world.relations[one][two] = relation
        wishes = world.empires[one].wishes
        wishes[two] = keep(wishes.get(two, relation), relation, key=rank)
    _note_offers(world, seat, other)


def _note_offers(world: World, seat: str, other: str) -> None:
    for one, two in ((seat, other), (other, seat)):
        world.empires[two].offers.pop(one, None)
        if rank(wish := _wish(world, one, two)) > rank(world.relations[one][two]):
            world.empires[two].offers[one] = wish


def _wish(world: World, seat: str, other: str) -> Relation:
    return world.empires[seat].wishes.get(other, world.relations[seat][other])


def _change(table: CampaignTable, seat: str, other: str, relation: Relation, cause: str) -> None:
    set_relation(table.world, seat, other, relation)
    announce(table, events.RelationChanged(seat, other, relation, cause))


def negotiate(table: CampaignTable) -> None:
    """Resolve offers, agreements and sneak attacks. This comes before the battles."""
    world, turn = table.world, table.state.turn
    for seat in world.remaining:
        empire = world.empires[seat]
        for other, wish in empire.orders.relations.items() if empire.orders else ():
            if wish != _wish(world, seat, other) and rank(wish) > rank(world.relations[seat][other]):
                tell(table, events.Offered(seat, other, wish), seat, other)
            empire.wishes[other] = wish
    sneaks = [(s, other) for s in world.remaining if (o := world.empires[s].orders) for other in o.sneak_attacks]
    for seat, other in dict.fromkeys(sneaks):
        if not world.at_war(seat, other):
            _change(table, seat, other, "war", "sneak-attack")
        if (other, seat) not in sneaks:
            world.ambushes.append((seat, other))
        shun(table, seat, "attacked without declaring war")
    for seat, other in combinations(world.remaining, 2):
        agreed = min(_wish(world, seat, other), _wish(world, other, seat), key=rank)
        shunned = max(world.shunned.get(seat, 0), world.shunned.get(other, 0)) >= turn
        if rank(agreed) > rank(world.relations[seat][other]) and not shunned:
            _change(table, seat, other, agreed, "agreed")
        _note_offers(world, seat, other)


def denounce(table: CampaignTable) -> None:
    """This comes after the battles, so that a declaration gives a turn's notice."""
    world = table.world
    for pair in combinations(world.remaining, 2):
        now = rank(world.relations[pair[0]][pair[1]])
        for seat, other in (pair, pair[::-1]):
            if rank(_wish(world, seat, other)) < now:
                _change(table, seat, other, RELATIONS[now - 1], "declared")
                break


def shun(table: CampaignTable, seat: str, deed: str, *, breaks_treaties: bool = False) -> None:
    world, until = table.world, table.state.turn + table.kit.rules["terror.shunned_turns"]
    if world.shunned.get(seat) != until:
        world.shunned[seat] = until
        announce(table, events.Shunned(seat, deed, until))
    for other in world.remaining if breaks_treaties else ():
        if other != seat and (now := rank(world.relations[seat][other])) > rank("neutral"):
            _change(table, seat, other, RELATIONS[now - 1], "outrage")
