"""Flying squadrons by their missions, and laying mines."""

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.bots.form_filler import FormFiller, option
from hexfleet.rulesets.starblazers.bots.raids import STRIKING, RaidPlan
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.model.world import Cause, Squadron
from hexfleet.rulesets.starblazers.play.damage import pierces
from hexfleet.rulesets.starblazers.play.forms import Form, Orders

STRIKES = ("anti-ship", "bombing", "shuttle")


def fly(situation: Situation, form: Form) -> Orders:
    filler, world, kit = FormFiller(form), situation.world, situation.kit
    raids = RaidPlan(situation)
    # Escorts go last, so that they can follow what they escort.
    for line in sorted(
        form.lines, key=lambda line: line.slot == "flight" and world.squadrons[line.unit].mission == "escort"
    ):
        at = world.where(line.unit)
        if line.slot == "mines":
            target = situation.nearest(at, situation.seen)
            if target and hexes.distance(at, target.at) <= 12:
                filler.give(line, option(line, "stealth") or line.options[0], hexes.step(target.at, target.facing, 2))
            continue
        squadron = world.squadrons[line.unit]
        home = world.ships[kit.units[line.unit].home]
        spent = squadron.mission in (*STRIKES, "minelaying") and not (squadron.shots or squadron.troops)
        low = (squadron.fuel - 2) * kit.flight(line.unit)["most"] <= hexes.distance(at, home.at)
        if (spent or low) and not home.fate:
            if not filler.give(line, option(line, "land")):
                filler.give(line, option(line, "fly"), home.at)
            continue
        goal = _station(situation, squadron, at, filler, raids)
        if not (hexes.distance(at, goal) > 13 and filler.give(line, option(line, "warp"), goal)):
            filler.give(line, option(line, "fly"), goal)
    return filler.done()


def _short_of(at: Hex, goal: Hex, distance: int) -> Hex:
    """The hex at `distance` from the goal that is nearest."""
    return min(hexes.ring(goal, distance), key=lambda each: hexes.distance(at, each))


def _station(situation: Situation, squadron: Squadron, at: Hex, filler: FormFiller, raids: RaidPlan) -> Hex:
    kit, world, mission = situation.kit, situation.world, squadron.mission
    craft, home = kit.craft(squadron.id), world.ships[kit.units[squadron.id].home]
    if mission == "escort":
        for order in filler.orders:
            if order.to and order.slot == "flight" and world.squadrons[order.unit].mission in STRIKES:
                return order.to
    if mission in ("attack", "patrol", "escort"):
        bandit = situation.nearest(home.at if mission == "patrol" else at, world.aloft(situation.enemy))
        if bandit and (mission != "patrol" or world.apart(bandit.id, home.id) <= 12):
            return world.where(bandit.id)
        small = [ship for ship in situation.seen if kit.design(ship.id).size_class <= 2 and mission != "patrol"]
        prey = situation.nearest(at, small)
        return prey.at if prey else _short_of(at, home.at, 1)
    targets = situation.seen
    if mission == "recon" and not targets:
        charge = situation.nearest(at, [ship for ship in situation.own if kit.records[ship.id].placed.deliver]) or home
        return hexes.step(charge.at, charge.facing, 4)
    if mission == "shuttle":
        prize = max(targets, key=lambda ship: (situation.prize(ship), -ship.speed), default=None)
        return _short_of(at, prize.at, kit.rules["boarding.range"]) if prize else home.at
    if mission == "bombing":
        targets = [ship for ship in targets if kit.design(ship.id).kind not in ("ship", "satellite")]
    if mission in STRIKES:
        targets = [ship for ship in targets if pierces(kit, ship.id, Cause(craft["weapon"], craft["fleet"]))]
    target = raids.target(squadron, targets)
    if target is None:
        return home.at
    if mission == "anti-ship" and not squadron.shots:
        # It has no carrier to go back to, so it rams.
        return target.at
    if mission == "minelaying":
        return hexes.step(target.at, target.facing, target.speed + 2)
    goal = _short_of(at, target.at, STRIKING if mission in STRIKES else 3)
    # Faster than this it could not attack a moving ship, so it takes two turns over the approach.
    if mission in STRIKES and craft["trait"] != "scorpion" and target.speed and hexes.distance(at, goal) > 12:
        return _short_of(at, target.at, 6)
    return goal
