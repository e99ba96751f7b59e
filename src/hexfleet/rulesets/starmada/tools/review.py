"""Tracks, and orders in words, for the report and the review."""

from collections import Counter
from collections.abc import Iterable, Iterator

from hexfleet.authoring import (
    FACINGS,
    Action,
    Decision,
    Event,
    Journey,
    OrderPart,
    Place,
    Reviewing,
    counted,
    join,
    label,
    read_label,
)
from hexfleet.rulesets.starmada.model import actions
from hexfleet.rulesets.starmada.model.events import Moved
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import World, in_play
from hexfleet.rulesets.starmada.play.helm import follow, letters_of, notation
from hexfleet.rulesets.starmada.play.movement import MovingShip, OrdersDecision
from hexfleet.rulesets.starmada.play.view import BattleView


class StarmadaReviewing(Reviewing[Kit, World, BattleView]):
    def journeys(self, kit: Kit, start: World, events: Iterable[tuple[int, Event]]) -> Iterator[Journey]:
        for entry, event in events:
            if isinstance(event, Moved):
                yield Journey(entry, kit.records[event.ship].seat, event.ship, [pose[:2] for pose in event.path])

    def order_parts(self, kit: Kit, view: BattleView, decision: Decision, action: Action) -> Iterator[OrderPart]:
        match action:
            case actions.Orders() if isinstance(decision, OrdersDecision):
                plots = {plot.ship: plot for plot in action.plots}
                yield from (_plot(kit, each, plots.get(each.ship, actions.Plot(each.ship))) for each in decision.ships)
            case actions.Fire():
                yield from (_fire(kit, view, ship.id, action) for ship in in_play(view, view.seat or ""))
            case actions.Pivots():
                for pivot in action.pivots:
                    ship = view.ships[pivot.ship]
                    facing = (ship.facing + pivot.sixths) % 6
                    yield OrderPart(kit.name(ship.id), f"turns to face {FACINGS[facing]}", [ship.at], facing)
                yield OrderPart("Free turns", f"takes {len(action.pivots) or 'none'}")
            case actions.Fly():
                yield _flight(kit, view, action)
            case actions.Hold():
                yield OrderPart("The other flights", "stay where they are")
            case actions.Tasks():
                tasks = {task.ship: task for task in action.tasks}
                for ship in in_play(view, view.seat or ""):
                    yield OrderPart(kit.name(ship.id), _task(kit, tasks.get(ship.id, actions.Task(ship.id))))
            case actions.Losses():
                for loss in action.losses:
                    boxes = [*(f"weapon {n + 1}" for n in loss.mounts), *(e.replace("_", " ") for e in loss.equipment)]
                    yield OrderPart(kit.name(loss.ship), f"crosses off {join(sorted(boxes)) or 'nothing'}")


def _where(view: BattleView, unit: str) -> Place | None:
    found = view.ships.get(unit) or view.flights.get(unit)
    return found.at if found else read_label(unit)


def _plot(kit: Kit, mover: MovingShip, plot: actions.Plot) -> OrderPart:
    poses = [stage.pose for stage in follow(mover.helm, kit.terrain, mover.pose, plot.move, "")]
    (q, r, facing), written = poses[-1], notation(letters_of(plot.move))
    text = f"moves {written} to {label((q, r))}, facing {FACINGS[facing]}" if written else "holds still"
    text += ", cloaked" * plot.cloak + ", with its hyperdrive charging" * plot.jump
    return OrderPart(kit.name(mover.ship), text, [pose[:2] for pose in poses], facing)


def _fire(kit: Kit, view: BattleView, ship: str, fire: actions.Fire) -> OrderPart:
    targets = Counter(sorted(target for aim in fire.shots if aim.ship == ship for target in set(aim.at)))
    volleys = [f"{counted(count, 'weapon')} at {kit.name(target)}" for target, count in targets.items()]
    shots: list[tuple[Place, Place]] = [(view.ships[ship].at, at) for each in targets if (at := _where(view, each))]
    return OrderPart(kit.name(ship), f"fires {join(volleys)}" if volleys else "holds its fire", shots=shots)


def _flight(kit: Kit, view: BattleView, fly: actions.Fly) -> OrderPart:
    start = view.flights[fly.flight].at
    end = read_label(fly.to) or start
    deeds = [f"{'jumps' if fly.jump else 'flies'} to {label(end)}" if end != start else "stays where it is"]
    shots: list[tuple[Place, Place]] = []
    if fly.target and (at := _where(view, fly.target)):
        deeds.append(f"attacks {kit.name(fly.target)}" + ", and the other flights follow" * fly.others_follow)
        shots.append((end, at))
    return OrderPart(kit.name(fly.flight), join(deeds), [start, end], shots=shots)


def _task(kit: Kit, task: actions.Task) -> str:
    launched = Counter(kit.craft[kind].name for kind in sorted(task.launch))
    deeds = [f"launches {counted(count, 'flight')} of {name}" for name, count in launched.items()]
    deeds += [f"locks on to {kit.name(task.lock)}"] if task.lock else []
    deeds += [f"fires a Sunburst into hex {task.sunburst}"] if task.sunburst else []
    deeds += [f"sends {counted(task.squads, 'squad')} to board {kit.name(task.board)}"] if task.board else []
    return join(deeds) or "does nothing"
