"""An invention's exact figures beside a plain weapon's, or a plain ship's. They come from the odds of a battle."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from hexfleet.authoring import Curve, Graph, InputError, Rules, join, mean, percent
from hexfleet.rulesets.starmada.play.helm import helm_for, open_reach
from hexfleet.rulesets.starmada.ships.design.model import Battery, Item, Ship
from hexfleet.rulesets.starmada.ships.design.track import damage_track
from hexfleet.rulesets.starmada.ships.effects import equipment_effects as fitted
from hexfleet.rulesets.starmada.ships.effects import weapon_effects as does
from hexfleet.rulesets.starmada.ships.effects.analysis import asks
from hexfleet.rulesets.starmada.ships.effects.conditions import (
    FIRED,
    NO_FACTS,
    SAME_TARGET,
    TARGET_SHIELDED,
    Facts,
    stating,
)
from hexfleet.rulesets.starmada.ships.effects.definitions import Ability, Equipment
from hexfleet.rulesets.starmada.ships.effects.wording import condition
from hexfleet.rulesets.starmada.ships.gunnery.gun import arm, effects_of
from hexfleet.rulesets.starmada.ships.gunnery.hull_odds import SYSTEMS, harm, victim_as_built
from hexfleet.rulesets.starmada.ships.gunnery.odds import setback, trigger_chance, volley
from hexfleet.rulesets.starmada.ships.gunnery.outfit import outfit_as_built
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot, SmallCraft, Target, aim
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded

_TURNS = 6

Measure = Callable[[Shot, Ship], float]


def plain_ship(rules: Rules) -> Ship:
    """Within the design limits in force."""
    gun = Battery(
        name="Plain gun",
        range=min(12, max(3, rules["limits.range"] // 3 * 3)),
        to_hit=min(rules["limits.to_hit"], key=lambda need: abs(need - 4)),
        rof=min(2, rules["limits.dice"]),
        dmg=min(2, rules["limits.dice"]),
        mounts=("AB", "ABC", "ABD"),
    )
    hull, shields = min(10, rules["limits.hull"]), min(2, rules["limits.shields"])
    return Ship(name="Plain", hull=hull, engines=4, shields=shields, batteries=(gun,), waive_space=True)


class _Case(NamedTuple):
    """One curve: who fires at whom, and what is true meanwhile."""

    label: str
    firer: Ship
    target: Ship
    facts: Facts = NO_FACTS
    plain: bool = False

    def shot(self, rules: Rules, distance: int, shields: int | None = None, *, on_craft: bool = False) -> Shot | None:
        ratings = self.target.shield_ratings if shields is None else (shields,)
        unit = SmallCraft() if on_craft else Target.of(ratings, outfit_as_built(self.target, rules))
        sensors = outfit_as_built(self.firer, rules).sensors
        return aim(arm(self.firer.batteries[0], rules), distance, sensors, unit, self.facts)


def _dice(shot: Shot, _: Ship | None = None) -> float:
    return mean(volley(shot, [shot.gun.rof])) * shot.damages


def _cases(name: str, effects: Sequence[does.Effect], firer: Ship, plain: Ship) -> list[_Case]:
    """A curve with none of the facts true, one for each condition that needs some, and the plain weapon's."""
    cases = {NO_FACTS: _Case(name, firer, plain)}
    for when in map(does.when_of, effects):
        # A condition that needs only false facts holds on the first curve, so its own shows them true.
        needed = frozenset(fact for fact, wanted in when.wants if wanted)
        if facts := needed - {TARGET_SHIELDED} or when.asks - {TARGET_SHIELDED}:
            stated = stating(facts)
            facts |= {FIRED} if SAME_TARGET in facts else NO_FACTS
            cases.setdefault(facts, _Case(f"{name}, {condition(stated)}", firer, plain, facts))
    return [*list(cases.values())[:4], _Case("Plain", plain, plain, plain=True)]


class _Plotter:
    def __init__(self, rules: Rules, cases: Sequence[_Case]) -> None:
        self.rules, self.cases, self.graphs = rules, cases, list[Graph]()
        self.gun = cases[-1].firer.batteries[0]
        self.medium = self.gun.range // 2 + 1
        self.subject = f"One mount of {self.gun.figures}"
        ship = cases[-1].target
        self.victim = f"a ship with hull {ship.hull} and shields {ship.shield_ratings[0]}"

    def add(
        self,
        titles: tuple[str, str, str],
        xs: Sequence[int],
        value: Callable[[_Case, int], float],
        note: str,
        *,
        always: bool = False,
        bars: bool = False,
    ) -> None:
        """Add a graph, unless it shows nothing that the plain curve does not, or is too big to work out."""
        with suppress(InputError), bounded():
            curves = [Curve(case.label, [round(value(case, x), 9) for x in xs], case.plain) for case in self.cases]
            if always or any(curve.values != curves[-1].values for curve in curves):
                title, x_title, y_title = titles
                self.graphs.append(
                    Graph(
                        title=title,
                        x_title=x_title,
                        y_title=y_title,
                        xs=list(map(str, xs)),
                        curves=curves,
                        note=note,
                        bars=bars,
                    )
                )

    def by_range(
        self, title: str, y_title: str, measure: Measure, note: str, *, always: bool = False, on_craft: bool = False
    ) -> None:
        measured = cache(measure)

        def value(case: _Case, distance: int) -> float:
            return measured(shot, case.target) if (shot := case.shot(self.rules, distance, on_craft=on_craft)) else 0.0

        self.add((title, "Range", y_title), range(1, self.gun.range + 1), value, note, always=always)

    def hull_lost(self, shot: Shot, target: Ship) -> float:
        victim = victim_as_built(target, target.hull, max(target.shield_ratings), self.rules)
        return mean(harm([(shot, [shot.gun.rof])], victim)[0])

    def fire(self, left_out: str = "") -> None:
        def at_medium(case: _Case, shields: int) -> float:
            return _dice(shot) if (shot := case.shot(self.rules, self.medium, shields)) else 0.0

        def chance_of(case: _Case, dice: int) -> float:
            shot = case.shot(self.rules, self.medium)
            found = volley(shot, [shot.gun.rof]) if shot and shot.damages else {0: 1.0}
            return 100 * sum(p for count, p in found.items() if count >= dice)

        on_ship = f"{self.subject}, at {self.victim}."
        self.by_range("Damage by range", "Mean damage dice", _dice, f"{on_ship} {left_out}".strip(), always=True)
        self.by_range("Hull lost by range", "Mean hull lost", self.hull_lost, on_ship)
        shields, note = range(self.rules["limits.shields"] + 1), f"{self.subject}, at medium range."
        self.add(("Damage by shields", "Shields", "Mean damage dice"), shields, at_medium, note)
        titles = ("The spread of the damage", "Damage dice, at least", "Chance (%)")
        self.add(titles, range(1, 13), chance_of, f"{self.subject}, at medium range, at {self.victim}.", bars=True)
        self.by_range("Against small craft", "Mean craft struck", _dice, f"{self.subject}.", on_craft=True)

    def over_turns(self) -> None:
        def total(case: _Case, turns: int) -> float:
            gun, dice, fired, last = arm(case.firer.batteries[0], self.rules), 0.0, 0, 0
            for turn in range(1, turns + 1):
                facts = case.facts - {FIRED, SAME_TARGET} | ({FIRED, SAME_TARGET} if 0 < last == turn - 1 else NO_FACTS)
                ready = fired < (gun.shots or turns) and not (last and turn <= last + (gun.rest or 0))
                if ready and (shot := case._replace(facts=facts).shot(self.rules, self.medium)):
                    dice, fired, last = dice + _dice(shot), fired + 1, turn
            return dice

        self.cases, every = [case for case in self.cases if FIRED not in case.facts], self.cases
        note = f"{self.subject} fires whenever it can, at medium range, at {self.victim}."
        self.add(("Damage over a battle", "Turn", "Mean damage dice so far"), range(1, _TURNS + 1), total, note)
        self.cases = every


def _left_out(effects: Sequence[does.Effect]) -> Iterator[str]:
    """What one mount's mean damage cannot show."""
    for effect in effects:
        match effect:
            case does.Backfire():
                yield f"the backfire (a chance of {percent((7 - effect.need) / 6)} for each mount)"
            case does.Lasting() | does.SetBack():
                yield "what lasts beyond the turn"
            case does.AreaFire() | does.SplitFire() | does.IndirectFire() | does.FixedRow():
                yield "where it can be aimed"
            case does.SharedDie():
                yield "that a battery's mounts hit or miss together"
            case does.MountBoxes():
                yield "the hits that the mount can take"
            case does.TrackResult() | does.ExtraLoss() | does.OneSlot() | does.NoSaves():
                yield "what each die then does"
            case does.MeetsDefense():
                yield "split defenses"


def ability_graphs(ability: Ability, rules: Rules) -> list[Graph]:
    plain = plain_ship(rules)
    firer = replace(plain, batteries=(replace(plain.batteries[0], abilities=(ability.name,)),))
    plot = _Plotter(rules, _cases(ability.name, ability.effects, firer, plain))
    left_out = join(dict.fromkeys(_left_out(ability.effects)))
    plot.fire(f"It leaves out {left_out}." * bool(left_out))
    gun, note = arm(firer.batteries[0], rules), f"{plot.subject}, at {plot.victim}."
    if gun.rest or gun.shots or asks(ability.effects) & {FIRED, SAME_TARGET}:
        plot.over_turns()

    def set_off(shot: Shot, _: Ship) -> float:
        return 100 * max((trigger_chance(shot, [gun.rof], effect.trigger) for _, effect in shot.lasting), default=0.0)

    plot.by_range("A lasting effect on the target", "Chance (%)", set_off, note)
    if effects_of(gun.clauses, does.SetBack):
        plot.by_range("Hyperspace set back", "Mean points", lambda shot, _: mean(setback(shot, [gun.rof])), note)
    return plot.graphs


def _boxes_lost(design: Ship, rules: Rules) -> list[float]:
    """By result of the track, the mean for one damage die on each face, while the ship has boxes to lose."""
    outfit, hits = outfit_as_built(design, rules), Counter[str]()
    hits.update("hull" if letter == "H" else SYSTEMS[letter][1] for letter in "".join(damage_track(design, rules)))
    hits["engines"] *= outfit.engine_boxes
    unsaved = {result: (save.need - 1) / 6 for result, save in outfit.saves.items()}
    return [hits[result] * unsaved.get(result, 1.0) for result in does.LETTERS]


def _track_graph(name: str, own: Ship, plain: Ship, rules: Rules) -> Graph:
    own, plain = (replace(each, equipment=(*each.equipment, Item(name="Hyperdrive"))) for each in (own, plain))
    return Graph(
        title="The damage track",
        x_title="System",
        y_title="Mean boxes lost",
        xs=[result.capitalize() for result in does.LETTERS],
        curves=[Curve(f"With {name}", _boxes_lost(own, rules)), Curve("Plain", _boxes_lost(plain, rules), True)],
        note=f"To six damage dice, on a ship with hull {plain.hull}, while it has boxes to lose.",
        bars=True,
    )


def equipment_graphs(equipment: Equipment, rules: Rules) -> list[Graph]:
    plain, name = plain_ship(rules), equipment.name
    own = replace(plain, equipment=(Item(name=name),))
    plot = _Plotter(rules, [_Case(f"With {name}", plain, own), _Case("Plain", plain, plain, plain=True)])

    def endings(case: _Case, engines: int) -> float:
        return len(open_reach(helm_for(engines, outfit_as_built(case.target, rules), rules), 0))

    titles = ("Freedom to move", "Engines", "Hexes and facings in reach")
    plot.add(titles, range(1, 7), endings, "Where a ship can end one move, in open space.")
    if any(isinstance(each, fitted.SystemSave | fitted.EngineHits | fitted.HullSlots) for each in equipment.effects):
        plot.graphs.append(_track_graph(name, own, plain, rules))
    aids = [effect for effect in equipment.effects if isinstance(effect, fitted.FiringAid)]
    note = f"{plot.subject}, at {plot.victim}. It leaves out hits on other systems."
    plot.by_range("Hull lost under fire", "Mean hull lost", plot.hull_lost, note, always=not aids and not plot.graphs)
    if not aids:
        return plot.graphs
    firing = _Plotter(rules, _cases(f"With {name}", aids, own, plain))
    firing.fire()
    return firing.graphs + plot.graphs
