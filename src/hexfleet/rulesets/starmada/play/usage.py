"""Counting how often each ability and piece of equipment comes into play, for pricing. It changes no game."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.model.events import Volley
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Starship, World
from hexfleet.rulesets.starmada.play.targeting import Salvo, Unit, can_be_set_back
from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import only_on_starships
from hexfleet.rulesets.starmada.ships.effects.definitions import Clause
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import SYSTEMS, letters_hit
from hexfleet.rulesets.starmada.ships.gunnery.outfit import LASTING_RULE, Outfit
from hexfleet.rulesets.starmada.ships.gunnery.shot import Harm, Shot, shields_met

# Under this name, which no rule can have, are all of a seat's volleys.
VOLLEYS = "(volleys)"

_PLOTTED = {"forward": "F", "turn": "PS", "first_turn": "PS", "sideslip": "LR", "reverse": "B"}


class Usage(Counter[tuple[str, str]]):
    """By seat and by a rule's name: the volleys, moves and damage dice in which the rule had a part."""

    def __bool__(self) -> bool:
        return True

    def _note(self, seat: str, names: Iterable[str]) -> None:
        self.update({(seat, name) for name in names})

    def volley(self, kit: Kit, salvo: Salvo, unit: Unit, shot: Shot, volley: Volley, caught: int) -> None:
        def counts(effect: does.Effect) -> bool:
            if shot.small_craft and only_on_starships(effect):
                return False
            match effect:
                case does.IndirectFire():
                    return not hexes.in_sight(salvo.ship.at, salvo.at, kit.terrain.solid) or salvo.distance > straight
                case does.AreaFire():
                    return caught > 1 or unit.at != salvo.at or (isinstance(unit, Starship) and unit.cloaked)
                case does.SplitFire():
                    return min(salvo.points) < shot.gun.rof
                case does.MountBoxes():
                    left = zip(kit.records[volley.ship].mounts, salvo.ship.mounts, strict=True)
                    return any(mount.battery == salvo.battery and 0 < n < mount.boxes for mount, n in left)
                case does.WeakenShields() | does.MeetsDefense() if isinstance(unit, Starship):
                    others = [clause for clause in shot.applied if clause.effect != effect]
                    return shields_met(shot.applied, unit.shields) != shields_met(others, unit.shields)
                case does.SetBack():
                    return volley.effect > 0 and can_be_set_back(kit, unit)
                case does.NoDamage():
                    # It is how a weapon pays for some other effect, so it is that one which counts.
                    return False
            return _bears_on_the_dice(effect, shot, volley)

        straight = hexes.distance(salvo.ship.at, salvo.at)
        # A limit on firing shapes every shot that the weapon does take.
        limits = [clause.name for clause in shot.gun.clauses if isinstance(clause.effect, does.CannotFire)]
        self._note(salvo.ship.seat, [VOLLEYS, *limits, *_names(shot.applied, counts)])
        if isinstance(unit, Starship):
            self.resistance(unit, shot, volley.hits)
            self._note(unit.seat, filter(None, [unit.outfit(kit.rules).guard.farther]))

    def resistance(self, target: Starship, shot: Shot, hits: int) -> None:
        def counts(effect: does.Effect) -> bool:
            to_hit = isinstance(effect, fitted.IncomingModifier) and effect.roll == "to_hit"
            return hits > 0 or to_hit or isinstance(effect, fitted.HitSave)

        self._note(target.seat, _names(shot.resisted, counts))

    def move(self, ship: Starship, outfit: Outfit, letters: str, spent: int) -> None:
        def counts(effect: does.Effect) -> bool:
            if isinstance(effect, fitted.MoveCost):
                return any(letter in letters for letter in _PLOTTED[effect.manoeuvre])
            return isinstance(effect, fitted.ExtraMovement) and (effect.amount < 0 or spent > ship.engines)

        self._note(ship.seat, _names(outfit.clauses, counts))

    def boarding(self, ship: Starship, outfit: Outfit) -> None:
        self._note(ship.seat, _names(outfit.clauses, lambda effect: isinstance(effect, fitted.NoCrew)))

    def damage_die(self, ship: Starship, outfit: Outfit, slot: str, harm: Harm) -> None:
        results = {SYSTEMS[letter][1] for letter in letters_hit(harm, slot)} | ({"hull"} if "H" in slot else set())

        def counts(effect: does.Effect) -> bool:
            match effect:
                case fitted.SystemSave(result):
                    return result in results and not harm.no_saves
                case fitted.EngineHits():
                    return "engines" in results
                case fitted.NoCrew():
                    return harm.extra("crew") > 0
            return isinstance(effect, fitted.HullSlots)

        self._note(ship.seat, _names(outfit.clauses, counts))


def _names(clauses: Iterable[Clause], counts: Callable[[does.Effect], bool]) -> list[str]:
    """A lasting effect was counted once, for the ship that caused it."""
    return [clause.name for clause in clauses if clause.rule != LASTING_RULE and counts(clause.effect)]


def _bears_on_the_dice(effect: does.Effect, shot: Shot, volley: Volley) -> bool:
    """An effect on a later roll has no part in a volley that never gets that far."""
    match effect:
        case does.MultiplyDice(_, 1):
            return False
        case does.RangeModifiers():
            return shot.gun.range_modifiers[shot.band] != 0
        case does.Lasting(trigger="hit"):
            return volley.hits > 0
        case does.Lasting(trigger="penetration") | does.TrackResult() | does.ExtraLoss() | does.NoSaves():
            return volley.effect > 0
        case does.OneSlot():
            return volley.effect > 1
        case does.MultiplyDice("dmg") | does.AddDice("dmg") | does.RollForDice("dmg"):
            return volley.effect > 0
    return volley.hits > 0 or not only_on_starships(effect) or isinstance(effect, does.IgnorePenalty)


_counted: ContextVar[tuple[World, Usage] | None] = ContextVar("the world that is counted", default=None)


@contextmanager
def counting(world: World) -> Iterator[Usage]:
    """Count what happens in this world meanwhile. The futures that a bot tries out are other worlds."""
    usage = Usage()
    token = _counted.set((world, usage))
    try:
        yield usage
    finally:
        _counted.reset(token)


def counter_of(world: World) -> Usage | None:
    counted = _counted.get()
    return counted[1] if counted and counted[0] is world else None
