"""The captain's fire plan: the share-out of its mounts that is worth the most points, counting the chance of kills."""

import math
import random
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from hexfleet.authoring import hexes
from hexfleet.rulesets.starmada.bots.appraisal import HOLDING, Appraisal, Rated
from hexfleet.rulesets.starmada.bots.firepower import by_range
from hexfleet.rulesets.starmada.bots.prediction import Predictor
from hexfleet.rulesets.starmada.bots.worth import (
    ailment_worth,
    damage_weight,
    doses,
    patience_of,
    recoil_cost,
    shot_worth,
    target_bonus,
)
from hexfleet.rulesets.starmada.model.actions import Aim, Fire
from hexfleet.rulesets.starmada.model.world import Starship, shots_left
from hexfleet.rulesets.starmada.play.combat import FireDecision, ReadyMount
from hexfleet.rulesets.starmada.play.targeting import (
    Unit,
    can_be_set_back,
    defenses,
    mount_facts,
    obstacles,
    range_to,
    why_harmless,
    with_target,
    would_squander,
)
from hexfleet.rulesets.starmada.play.view import BattleView
from hexfleet.rulesets.starmada.ships.effects.conditions import FIRED, SAME_TARGET
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import Lasting
from hexfleet.rulesets.starmada.ships.gunnery.odds import quick_mean
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, SmallCraft, Target, aim

# How many ships are tried as the whole fleet's first target, and how many targets one mount weighs.
_MOST_FOCUSES, _MOST_OPTIONS = 3, 5
# The hexes in which a hidden ship is looked for, and the chance that it is in any one of them.
_GUESSES, _GUESSED_RIGHT = 12, 0.03
# The share of a shot's worth that a mount gains next turn, for each +1 that it earns by staying on its target.
_FOLLOW_UP = 0.12
# What the next turn's shot counts for beside this one's, since the target may not be there.
_NEXT_TURN = 0.8
# Marks the tally of dice that set back a ship's hyperdrive, and of the doses of a lasting effect, apart from damage.
_HELD, _DOSED = "~", "*"


class _Option(NamedTuple):
    # Empty to hold fire.
    target: str
    # The mean dice, or craft struck, that it adds to each tally.
    effects: tuple[tuple[str, float], ...] = ()
    # Points that it gains or costs besides.
    extra: float = 0.0


_HOLD = _Option("")


def kill_chance(dice: float, needed: float) -> float:
    """The chance of a kill from a mean number of damage dice. Both the dice and their hull hits are random."""
    if dice <= 0:
        return 0.0
    return min(1 / (1 + math.exp(min(30, 1.7 * (needed - 0.8 - dice) / math.sqrt(3.2 * dice)))), dice / needed)


class _Gunner:
    def __init__(self, of: Appraisal, view: BattleView, rng: random.Random) -> None:
        self.of, self.kit, self.view, self.rng, self.blocked = of, of.kit, view, rng, obstacles(of.kit, view)
        self.units: dict[str, Unit] = {key: each.ship for key, each in of.ships.items()}
        self.units |= view.flights
        self.craft_worth = {key: of.craft_worth(flight) for key, flight in view.flights.items()}
        # Damage that kills nothing is worth less as the turns in which to follow it up run out.
        self.lasting = (0.1, 0.5, 0.7)[min(of.turns_left, 3) - 1]
        self._options: dict[tuple[object, ...], list[_Option]] = {}
        # For each tally of doses: the ship, and the damage dice that the effect would be worth on it.
        self._doses: dict[str, tuple[Rated, float]] = {}
        self._blasts: dict[int, dict[str, list[tuple[Unit, float]]]] = {}

    @cached_property
    def by_hex(self) -> dict[str, list[tuple[Unit, float]]]:
        """For area fire: what is in each hex, or might be, and how likely that is."""
        found, hidden = defaultdict(list), []
        for unit in self.units.values():
            cloaked = isinstance(unit, Starship) and unit.cloaked and unit.seat != self.view.seat
            if cloaked and "area_fire" in self.of.skill.forgets:
                continue
            if cloaked and isinstance(unit, Starship) and unit.last_seen:
                hidden.append(self.of.ships[unit.id])
            else:
                found[hexes.label(unit.at)].append((unit, 1.0))
        if hidden:
            predictor = Predictor(self.of, hidden[0].ship.seat, self.rng, moved=True)
            for ship in hidden:
                for q, r, _ in predictor.poses(ship, [1.0] * _GUESSES):
                    found[hexes.label((q, r))].append((ship.ship, _GUESSED_RIGHT if ship.ship.engines else 1.0))
        return dict(found)

    def _defenses(self, unit: Unit) -> Target | SmallCraft:
        ship = self.of.ships.get(unit.id)
        return ship.defenses if ship and not ship.ship.cloaked else defenses(self.kit, unit)

    def caught(self, radius: int) -> dict[str, list[tuple[Unit, float]]]:
        """The same, for a blast that is aimed at each hex."""
        if radius and radius not in self._blasts:
            found = self._blasts[radius] = {}
            for label, units in self.by_hex.items():
                for at in filter(self.kit.terrain.is_open, hexes.within(hexes.from_label(label), radius)):
                    found.setdefault(hexes.label(at), []).extend(units)
        return self._blasts[radius] if radius else self.by_hex

    def worth(self, tally: str, amount: float) -> float:
        """The worth in points of so many dice on a ship, or of so many craft struck in a flight."""
        if ship := self.of.ships.get(tally):
            killed = kill_chance(amount, ship.needed)
            hurt = min(self.lasting * amount * ship.die_worth, self.lasting * ship.worth)
            worth, seat = killed * ship.worth + (1 - killed) * hurt, ship.ship.seat
        elif tally[0] == _HELD:
            ship = self.of.ships[tally[1:]]
            # There is no more to take off than its total, of which a die takes nearly 2.
            most = (ship.ship.hyperspace or 0) / 1.7
            worth, seat = HOLDING * ship.die_worth * most * math.tanh(amount / most), ship.ship.seat
        elif tally[0] == _DOSED:
            ship, dice = self._doses[tally]
            worth, seat = self.lasting * dice * ship.die_worth * (1 - math.exp(-amount)), ship.ship.seat
        else:
            flight = self.view.flights[tally]
            worth, seat = self.craft_worth[tally] * flight.size * math.tanh(amount / flight.size), flight.seat
        return -2 * worth if seat == self.view.seat else worth

    def _effects(self, shot: Shot, unit: Unit, share: float) -> list[tuple[str, float]]:
        mean, found = share * quick_mean(shot), []
        if shot.damages:
            found.append((unit.id, mean if shot.small_craft else mean * damage_weight(shot.harm)))
        if shot.setback and can_be_set_back(self.kit, unit):
            found.append((unit.id, 0.01 * mean) if shot.small_craft else (_HELD + unit.id, mean))
        for name, effect in shot.lasting:
            tally, ship = f"{_DOSED}{unit.id} {name} {effect.ailment}", self.of.ships[unit.id]
            self._doses[tally] = ship, ailment_worth(effect, self._turns_gained(ship.ship, name, effect))
            found.append((tally, share * doses(shot, effect)))
        return found

    def _turns_gained(self, ship: Starship, name: str, effect: Lasting) -> int:
        """The turns of a lasting effect that would tell, and that the ship does not have coming already."""
        if not {"slowed": ship.engines, "shields_down": any(ship.shields), "blinded": any(ship.mounts)}.get(
            effect.ailment, 1
        ):
            return 0
        had = [
            each.until - self.view.turn
            for each in ship.afflictions
            if (each.name, each.ailment) == (name, effect.ailment)
        ]
        return min(effect.turns, self.of.turns_left - 1) - max(had, default=0)

    def _option(self, ship: Rated, index: int, target: str, share: float) -> _Option:
        gun, of, sensors = ship.record.mounts[index].gun, self.of, ship.arms.sensors
        own_facts = gun.asks and mount_facts(self.kit, ship.ship, index, target, self.view.turn)
        effects, extra, recoil = list[tuple[str, float]](), 0.0, 0.0
        at = hexes.from_label(target) if gun.area else self.units[target].at
        # The rules have found the shot legal, so only indirect fire can be longer than the straight line.
        distance = (gun.indirect and range_to(gun, ship.at, at, self.blocked)) or hexes.distance(ship.at, at)
        for unit, likely in self.caught(gun.area.radius)[target] if gun.area else [(self.units[target], 1.0)]:
            guard, facts = self._defenses(unit), gun.asks and with_target(self.kit, gun, own_facts, unit)
            shot = aim(gun, distance, sensors, guard, facts)
            if (
                not shot
                or why_harmless(self.kit, shot, gun.rof, unit)
                or would_squander(self.kit, shot, self.view.turn)
            ):
                continue
            effects += self._effects(shot, unit, share * likely)
            if gun.recoils and of.minds_recoil:
                recoil = max(recoil, recoil_cost(shot, of.turns_left - 1))
            if not gun.asks or shot.small_craft or of.turns_left == 1 or unit.seat == ship.ship.seat:
                continue
            foe = of.ships[unit.id]
            if shot.damages and "following_up" not in of.skill.forgets:
                # It pays to be on a ship that will still be there next turn.
                gained = _FOLLOW_UP * target_bonus(gun) * share * likely * quick_mean(shot)
                extra += gained * foe.die_worth * min(1, foe.needed / 10)
            if FIRED in gun.asks and "waiting" not in of.skill.forgets:
                # What the next turn's shot gains, or loses, if this one is taken.
                after = [
                    aim(gun, distance, sensors, guard, each) for each in (facts | {FIRED}, facts - {FIRED, SAME_TARGET})
                ]
                fired, rested = (shot_worth(each) if each else 0.0 for each in after)
                extra += _NEXT_TURN * share * likely * (fired - rested) * foe.die_worth * self.lasting * ship.sound
        cost = recoil * ship.die_worth * self.lasting + (
            self._cost_of_haste(ship, index) if gun.rest or gun.shots else 0.0
        )
        return _Option(target, tuple(effects), extra - share * cost)

    def _cost_of_haste(self, ship: Rated, index: int) -> float:
        """The better shot that a mount which must rest, or has few shots, might have had later."""
        gun, of, cost = ship.record.mounts[index].gun, self.of, 0.0
        plenty = gun.shots and not gun.rest and (shots_left(ship.record, ship.ship, index) or 0) >= of.turns_left
        if not plenty and (patience := patience_of(gun, of.patience)):
            near = [
                foe
                for foe in of.nearest_foes(ship, 4)
                if gun.shots or hexes.distance(ship.at, foe.at) <= gun.range + ship.ship.engines + foe.ship.engines // 2
            ]
            shots = [float(by_range(gun, ship.arms.sensors, foe.defenses).max()) * foe.die_worth for foe in near]
            # A ship that is badly hurt may not have the mount next turn.
            cost += patience * max(shots, default=0.0) * self.lasting * ship.sound
        return cost

    def options(self, ready: ReadyMount) -> list[_Option]:
        """The options for one of the parts that a mount's fire can be split into. The best on its own comes first."""
        ship = self.of.ships[ready.ship]
        mount = ship.record.mounts[ready.mount]
        damaged = ship.ship.mounts[ready.mount] < mount.boxes
        tracked = ship.ship.tracked[ready.mount] if ship.ship.fired[ready.mount] == self.view.turn - 1 else ()
        key: tuple[object, ...] = (
            ready.ship,
            mount.battery,
            mount.bearings,
            damaged,
            tracked,
            len(ready.targets),
            ready.targets[0],
        )
        if mount.gun.other_bars or FIRED in mount.gun.asks or ship.ship.spent:
            key += (ready.mount,)
        if key not in self._options:
            known = (
                [at for at in ready.targets if at in self.caught(area.radius)]
                if (area := mount.gun.area)
                else ready.targets
            )
            found = [self._option(ship, ready.mount, at, 1 / ready.splits) for at in known]
            found = [option for option in found if option.effects]
            if not self.of.skill.masses_fire:
                found = [option for option in found if self._alone(option) > 0]
                found = sorted(found, key=lambda option: hexes.distance(ship.at, self._place(option)))[:1]
            elif len(found) > 1:
                found = sorted(found, key=self._alone, reverse=True)[:_MOST_OPTIONS]
            self._options[key] = found
        return self._options[key]

    def _place(self, option: _Option) -> tuple[int, int]:
        return self.units[option.target].at if option.target in self.units else hexes.from_label(option.target)

    def _alone(self, option: _Option) -> float:
        return option.extra + sum([self.worth(tally, amount) for tally, amount in option.effects])

    def improved(self, parts: list[list[_Option]], focus: str) -> tuple[float, list[_Option]]:
        """Start with all that can fire at `focus` doing so, and move each part to where it adds most."""
        plan = [next((each for each in options if each.target == focus), options[0]) for options in parts]
        tallies: defaultdict[str, float] = defaultdict(float)
        for option in plan:
            for tally, amount in option.effects:
                tallies[tally] += amount

        def gain(option: _Option) -> float:
            added = option.extra
            for tally, amount in option.effects:
                added += self.worth(tally, tallies[tally] + amount) - self.worth(tally, tallies[tally])
            return added

        # Like mounts come together. If one had no cause to move, the next has none.
        settled: tuple[list[_Option], _Option] | None = None
        for n, options in enumerate(parts):
            if settled and settled[0] is options and settled[1] is plan[n]:
                continue
            if len(options) == 1 and options[0].extra >= 0 and options[0].target in self.units:
                continue
            for tally, amount in plan[n].effects:
                tallies[tally] = max(0.0, tallies[tally] - amount)
            before, (added, best) = plan[n], max([(gain(option), option) for option in options])
            # A shot that costs nothing is taken even at a ship that is as good as dead.
            plan[n] = best if added > 0 or (best.extra >= 0 and best.target in self.units) else _HOLD
            settled = (options, before) if plan[n] is before else None
            for tally, amount in plan[n].effects:
                tallies[tally] += amount
        return sum([self.worth(*each) for each in tallies.items()]) + sum([each.extra for each in plan]), plan


def fire_plans(of: Appraisal, decision: FireDecision, view: BattleView, rng: random.Random) -> list[Fire]:
    """One for each of the likeliest ships to mass fire on, best first."""
    gunner = _Gunner(of, view, rng)
    mounts = [(ready, options) for ready in decision.mounts if (options := gunner.options(ready))]
    owners = [ready for ready, _ in mounts for _ in range(ready.splits)]
    parts = [options for ready, options in mounts for _ in range(ready.splits)]
    massed: defaultdict[str, float] = defaultdict(float)
    if any(len(options) > 1 for options in parts):
        for option in (option for options in parts for option in options if option.target in of.ships):
            massed[option.target] += option.effects[0][1]
    focuses = sorted(massed, key=lambda ship: -gunner.worth(ship, massed[ship]))[:_MOST_FOCUSES] or [""]
    plans = []
    for _, plan in sorted([gunner.improved(parts, focus) for focus in focuses], key=lambda each: -each[0]):
        aims: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
        for ready, option in zip(owners, plan, strict=True):
            if option.target:
                aims[ready.ship, ready.mount].append(option.target)
        plans.append(Fire(tuple([Aim(ship, mount, tuple(at)) for (ship, mount), at in aims.items()])))
    return plans
