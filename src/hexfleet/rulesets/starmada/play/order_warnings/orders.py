"""Warnings on plots, free turns, losses and the End phase: what would be forfeited, and what would do nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from hexfleet.authoring import OrderWarning, counted, hexes, join, percent
from hexfleet.rulesets.starmada.model.actions import Loss, Pivot, Plot, Task
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Starship, flights_held, in_play
from hexfleet.rulesets.starmada.play.damage import boxes_left
from hexfleet.rulesets.starmada.play.helm import follow, helm_of
from hexfleet.rulesets.starmada.play.order_odds import escape_chance, lock_chance
from hexfleet.rulesets.starmada.play.targeting import Unit, targets_by_mount, visible_enemies

# A courier may put off its charge in silence, until that costs this much of its chance to get away.
_COSTLY_DELAY = 0.01


def plot_warnings(table: Battle, seat: str, given: Sequence[Plot]) -> Iterator[OrderWarning]:
    kit, plots = table.kit, {plot.ship: plot for plot in given}
    ships = [(ship, plots.get(ship.id) or Plot(ship.id)) for ship in in_play(table.world, seat)]
    for ship, plot in ships:
        name = kit.name(ship.id)
        stages = follow(helm_of(ship, kit.rules), kit.terrain, (*ship.at, ship.facing), plot.move, name)
        # Hexes moved help a cloaked ship to shake off Flash, wherever they lead.
        if stages[1:] and stages[-1].pose == stages[0].pose and not plot.cloak:
            yield OrderWarning(f"This plot leaves {name} where it is, facing the same way.", "movement")
        if plot.cloak and ship.lock and not table.world.ships[ship.lock].fate:
            text = f"{name} cannot fire while it is cloaked, so its lock on {kit.name(ship.lock)} will go unused."
            yield OrderWarning(text, "sensor-lock")
        if "hyperdrive" in ship.working:
            yield from _charge_warnings(table, ship, plot.jump)
    yield from _defeat_warnings(table, seat, [ship for ship, plot in ships if plot.jump])


def _turns_left(table: Battle) -> int:
    """This one among them."""
    return table.kit.terms.turns - table.state.turn + 1


def _charge_warnings(table: Battle, ship: Starship, charges: bool) -> Iterator[OrderWarning]:
    kit, name, turns = table.kit, table.kit.name(ship.id), _turns_left(table)
    (scorer, points), needed = kit.terms.award(ship.id, "escaped"), kit.rules["hyperspace.total"]
    in_time, later = escape_chance(kit, ship.hyperspace or 0, turns), escape_chance(kit, 0, turns - 1)
    if charges and ship.hyperspace is None:
        if not in_time:
            text = f"{name} cannot charge its hyperdrive to {needed} in the {counted(turns, 'turn')} left."
            yield OrderWarning(text, "hyperspace")
        elif points and scorer != ship.seat and not kit.terms.encounter:
            yield OrderWarning(f"If {name} escapes, that gives {counted(points, 'point')} to {scorer}.", "victory")
    elif not charges and ship.hyperspace and in_time:
        text = f"{name} will stop charging its hyperdrive, and lose its total of {ship.hyperspace} of {needed}."
        yield OrderWarning(text, "hyperspace")
    elif not charges and points and scorer == ship.seat and in_time - later >= _COSTLY_DELAY:
        yield OrderWarning(
            f"{name} is a courier, and is not charging its hyperdrive. Its chance of escaping in time, for "
            f"{counted(points, 'point')}, falls from {percent(in_time)} to {percent(later)}.",
            "hyperspace",
        )


def _defeat_warnings(table: Battle, seat: str, charging: Sequence[Starship]) -> Iterator[OrderWarning]:
    """Warn of escapes that would end the battle in defeat.

    A side that is behind is told once, as it starts to charge.
    """
    kit, world, terms = table.kit, table.world, table.kit.terms
    leaving = [ship for ship in charging if escape_chance(kit, ship.hyperspace or 0, _turns_left(table))]
    behind = terms.verdict(world.ships, world.points).winner == kit.terms.enemy(seat)
    if not leaving or (behind and all(ship.hyperspace is not None for ship in leaving)):
        return
    ships, points = world.ships | {ship.id: replace(ship, fate="escaped") for ship in leaving}, dict(world.points)
    for scorer, award in (terms.award(ship.id, "escaped") for ship in leaving):
        points[scorer] += award
    ends = terms.sudden_ending(ships) or terms.reaches_goal(max(points.values()))
    if ends and terms.verdict(ships, points).winner == kit.terms.enemy(seat):
        escape = f"escape of {join(kit.name(ship.id) for ship in leaving)} ends the battle"
        score = f"{points[seat]} to {points[kit.terms.enemy(seat)]}"
        if terms.encounter:
            yield OrderWarning(f"The {escape}, and leaves the field to the enemy.", "victory")
        else:
            yield OrderWarning(f"As the score stands, the {escape}, and you lose it by {score}.", "victory")


def pivot_warnings(table: Battle, seat: str, pivots: Sequence[Pivot]) -> Iterator[OrderWarning]:
    kit, world = table.kit, table.world
    # Flights have yet to move, and starships do not.
    foes: list[Unit] = [unit for unit in visible_enemies(world, seat) if isinstance(unit, Starship)]
    marks = {mark for foe in foes for mark in (foe.id, hexes.label(foe.at))}

    def bearing(ship: Starship) -> int:
        return sum(not marks.isdisjoint(each) for each in targets_by_mount(kit, world, ship, foes, table.state.turn))

    for pivot in pivots:
        ship = world.ships[pivot.ship]
        if (now := bearing(ship)) and not bearing(replace(ship, facing=(ship.facing + pivot.sixths) % 6)):
            yield OrderWarning(
                f"{kit.name(ship.id)} has {counted(now, 'mount')} bearing on an enemy ship, and after this turn "
                "to the side it will have none.",
                "overthrusters",
            )


def loss_warnings(kit: Kit, ship: Starship, chosen: Loss, usual: Loss) -> Iterator[OrderWarning]:
    """Warn only of losses that the usual choice of boxes would have spared."""
    name = kit.name(ship.id)
    left, spared = (Counter(ship.working) - Counter(loss.equipment) for loss in (chosen, usual))
    if spared["hyperdrive"] and not left["hyperdrive"]:
        scorer, points = kit.terms.award(ship.id, "escaped")
        if ship.hyperspace is not None:
            text = f"Without its Hyperdrive, {name} stops charging at {ship.hyperspace} and cannot escape."
            yield OrderWarning(text, "hyperspace")
        elif points and scorer == ship.seat:
            text = f"Without its Hyperdrive, the courier {name} cannot escape for its {counted(points, 'point')}."
            yield OrderWarning(text, "hyperspace")
    if ship.cloaked and spared["cloaking_device"] and not left["cloaking_device"]:
        yield OrderWarning(f"Without its Cloaking Device, {name} comes out of cloak at once.", "cloak")
    aboard, kept, could = (sum(flights_held(kit, ship.aboard, each).values()) for each in (ship.working, left, spared))
    if kept < could:
        yield OrderWarning(f"{name} will lose {counted(aboard - kept, 'flight')} still aboard.", "losses")


def boarding_warnings(kit: Kit, target: Starship) -> Iterator[OrderWarning]:
    if target.crew is None and not boxes_left(kit.records[target.id], target, "Q"):
        text = f"{kit.name(target.id)} has no crew and no equipment to lose, so the Marines will be spent for nothing."
        yield OrderWarning(text, "boarding")


def task_warnings(table: Battle, given: Sequence[Task], locks: Mapping[str, Sequence[str]]) -> Iterator[OrderWarning]:
    """`locks` has each ship with anything to do, and the enemies that it could try to lock on to."""
    kit, world, tasks, lit = table.kit, table.world, {task.ship: task for task in given}, set[str]()
    for ship in map(world.ships.__getitem__, locks):
        name, task = kit.name(ship.id), tasks.get(ship.id) or Task(ship.id)
        if task.board:
            yield from boarding_warnings(kit, world.ships[task.board])
        if _turns_left(table) == 1:
            idle = {"launch": task.launch, "sensor lock": task.lock, "Sunburst": task.sunburst}
            if things := join(thing for thing, ordered in idle.items() if ordered):
                yield OrderWarning(f"This is the last turn, so the {things} of {name} will do nothing.", "end-phase")
            continue
        if locks[ship.id] and not task.lock and any(ship.mounts):
            odds, foe = max((lock_chance(kit, ship, world.ships[foe]), foe) for foe in locks[ship.id])
            yield OrderWarning(
                f"{name} is trying for no sensor lock, so it can aim at no starship next turn. It has a chance of "
                f"{percent(odds)} to lock on to {kit.name(foe)}.",
                "sensor-lock",
            )
        squads = ship.working.get("marines", 0) - task.squads
        if "shuttle" in task.launch and squads <= (task.launch.count("shuttle") - 1) * kit.craft["shuttle"].size:
            points = 0 if kit.terms.encounter else kit.craft["shuttle"].points
            prize = f", and give the enemy {counted(points, 'point')} if they are wiped out" * bool(points)
            text = f"Shuttles of {name} will launch with no Marines. They can attack nothing{prize}."
            yield OrderWarning(text, "shuttles")
        if task.sunburst and task.sunburst in lit:
            yield OrderWarning(f"A second Sunburst in {task.sunburst} adds nothing to the first.", "sunbursts")
        lit.add(task.sunburst)
