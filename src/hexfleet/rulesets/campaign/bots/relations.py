"""Whom the captain fights, and how it answers offers. It wants one war at a time, and never attacks by stealth."""

from collections.abc import Mapping

from hexfleet.rulesets.campaign.bots.survey import Survey
from hexfleet.rulesets.campaign.model.setup import Relation
from hexfleet.rulesets.campaign.play.diplomacy import rank

# It spends this share of the game, but no more than so many turns, settling before it starts a war.
PEACEFUL_SHARE, PEACEFUL_TURNS = 0.15, 8
# A rival with this much of the winning share of output must be stopped.
ALARM = 0.85


def choose_prey(survey: Survey, standings: Mapping[str, int]) -> str:
    """A rival that is about to win, or else one that it is fighting already, and otherwise the nearest and weakest."""
    realm, share = survey.realm, survey.kit.victory.share
    lanes: dict[str, int] = {}
    for name, distance in survey.outward(survey.home):
        lanes.setdefault(survey.seen[name].owner, distance)
    alarming = ALARM * share / 100 * sum(standings.values())

    def appeal(seat: str) -> tuple[bool, bool, int, float]:
        output = standings.get(seat, 0)
        effort = (1 + lanes.get(seat, len(survey.seen))) * output
        return bool(share) and output >= alarming, seat in survey.enemies, -rank(realm.relations[seat]), -effort

    return max(realm.relations, key=appeal, default="")


def wishes(survey: Survey, prey: str, relations: Mapping[str, Mapping[str, Relation]]) -> dict[str, Relation]:
    """The relations that the captain wants, but only those that have changed."""
    realm, wanted = survey.realm, {}
    ready = realm.turn > min(PEACEFUL_TURNS, PEACEFUL_SHARE * survey.kit.victory.turn_limit)
    for seat, now in realm.relations.items():
        wish: Relation
        if seat == prey:
            wish = "war" if ready else now
        else:
            best: Relation = "alliance" if relations[seat].get(prey) == "war" else "non-aggression"
            wish = max("neutral", now, min(realm.empire.offers.get(seat, now), best, key=rank), key=rank)
            if max(realm.shunned.get(seat, 0), realm.shunned.get(realm.seat, 0)) >= realm.turn:
                wish = now
        if wish != realm.empire.wishes.get(seat, now):
            wanted[seat] = wish
    return wanted
