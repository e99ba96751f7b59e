"""Choosing targets, rams, boardings and the battery that a critical takes."""

from collections import defaultdict

from hexfleet.authoring import hexes
from hexfleet.rulesets.starblazers.bots.course_hazards import ram_gain
from hexfleet.rulesets.starblazers.bots.form_filler import FormFiller
from hexfleet.rulesets.starblazers.bots.situation import Situation
from hexfleet.rulesets.starblazers.bots.terms import needs_protecting
from hexfleet.rulesets.starblazers.model.world import Ship
from hexfleet.rulesets.starblazers.play.blast import AIMED_FLEETS
from hexfleet.rulesets.starblazers.play.boarding import crossing
from hexfleet.rulesets.starblazers.play.defence import covered_by, defence_chance, defence_shots
from hexfleet.rulesets.starblazers.play.forms import Form, FormLine, FormOption, Orders
from hexfleet.rulesets.starblazers.play.raking import is_glancing
from hexfleet.rulesets.starblazers.ships.designs import salvo

# In points: one craft, a turret's or a squadron's fire in defence, and a boarding that should carry the ship.
CRAFT, DEFENDING, INTERCEPTING, BOARDING = 6, 0.8, 5, 50
# The mean damage, as a multiple of what a ship has left, past which more fire at it is mostly wasted.
OVERKILL = 1.25


class Gunner:
    def __init__(self, situation: Situation, form: Form) -> None:
        self.situation, self.form, self.filler = situation, form, FormFiller(form)
        self.kit, self.world = situation.kit, situation.world
        self.dealt: dict[str, float] = defaultdict(float)
        self.through = self._through_defences()
        self.rates = self._rates()

    def _through_defences(self) -> dict[str, float]:
        """For each target of ordnance, the part that would get through if all were launched at its group."""
        kit, world = self.kit, self.world
        aimed: dict[str, dict[int, int]] = defaultdict(dict)
        for number, line in enumerate(self.form.lines):
            if line.slot.startswith("launcher"):
                items = salvo(kit.charts, kit.records[line.unit].launchers[int(line.slot.partition(":")[2])])
            else:
                items = world.squadrons[line.unit].size if line.slot == "attack" else 0
            for option in line.options if items else ():
                if option.target in world.ships:
                    aimed[option.target][number] = items
        through: dict[str, float] = {}
        for target in aimed:
            if target not in through:
                group = covered_by(kit, world, world.ships[target])
                kills = sum(sum(defence_shots(kit, world, each)) * defence_chance(kit, each) / 100 for each in group)
                items = sum({n: count for each in group for n, count in aimed.get(each.id, {}).items()}.values())
                through |= {each.id: max(0.1, 1 - kills / items) for each in group}
        return through

    def _rates(self) -> dict[str, float]:
        """The points for each box of damage to each ship, if all that can reach it were fired at it."""
        situation, most = self.situation, defaultdict[str, float](float)
        for line in self.form.lines:
            for target, mean in {option.target: option.mean for option in line.options}.items():
                most[target] += mean * (self.through.get(target, 1) if line.slot.startswith("launcher") else 1)
        ships = [(ship, max(1.0, min(most[ship.id], situation.left(ship)))) for ship in situation.foes]
        if not situation.habits.concentrates:
            return {ship.id: 1 + situation.left(ship) / self.kit.design(ship.id).hull for ship, _ in ships}
        return {ship.id: situation.loss(ship, boxes) / boxes for ship, boxes in ships}

    def _points(self, ship: Ship, boxes: float) -> float:
        room = max(0.0, OVERKILL * self.situation.left(ship) - self.dealt[ship.id])
        return self.rates[ship.id] * (min(boxes, room) + 0.15 * max(0.0, boxes - room))

    def value(self, line: FormLine, option: FormOption) -> float:
        situation, world = self.situation, self.world
        if option.do in ("defend", "intercept"):
            return DEFENDING if option.do == "defend" else INTERCEPTING
        if option.do == "board":
            return BOARDING * self._can_carry(line, world.ships[option.target])
        if option.target in world.squadrons:
            left = world.squadrons[option.target].size - self.dealt[option.target]
            return 0 if line.slot.startswith("special") else CRAFT * min(option.mean, left + 0.1)
        if option.target not in world.ships:
            return option.mean / 6
        target, chance = world.ships[option.target], (option.chance or 0) / 100
        if not option.mean or (option.do == "cartridge" and not self._worth_a_cartridge(option)):
            return 0
        if line.slot.startswith("special"):
            return self._special(line, option, target)
        if line.slot.startswith("launcher"):
            loads = world.ships[line.unit].loads[int(line.slot.partition(":")[2])]
            spare = loads >= situation.turns_left or 2 * world.ships[line.unit].damage > self.kit.design(line.unit).hull
            if self.through[target.id] < situation.weights.volley and not spare and self._can_wait(line):
                return 0
            return self._points(target, option.mean * self.through[target.id])
        if option.do == "precision" and is_glancing(self.kit, world.ships[line.unit], target):
            return 0
        criticals = {"precision": 1, "cartridge": 2}.get(option.do, 0) * chance
        return self._points(target, option.mean + criticals * situation.critical(target))

    def _can_wait(self, line: FormLine) -> bool:
        """Whether a better volley may come. It will not if every launcher of the fleet has a shot now."""
        loaded = sum(bool(loads) for ship in self.situation.own for loads in ship.loads)
        offered = sum(each.slot.startswith("launcher") for each in self.form.lines)
        return self.situation.habits.concentrates and offered < loaded

    def _special(self, line: FormLine, option: FormOption, target: Ship) -> float:
        """The worth of a special weapon's shot, with what its blast does to friend and foe nearby."""
        situation, rules, chance = self.situation, self.kit.rules, (option.chance or 100) / 100
        damage, spread = option.mean / chance, int(option.do.partition(":")[2])
        points = self._points(target, damage + rules["special.criticals"] * situation.critical(target))
        whole_hex = self.kit.design(line.unit).fleet not in AIMED_FLEETS
        for ship in (*situation.own, *situation.seen):
            gap = hexes.distance(ship.at, target.at)
            if gap <= 1 and ship.id not in (target.id, line.unit) and not self.kit.design(ship.id).armour:
                share = spread / 6 * rules["special.spread_percent"] / 100 if gap else whole_hex
                points += situation.loss(ship, damage * share) * (-1.5 if ship.seat == situation.seat else 1)
        return chance * points

    def _can_carry(self, line: FormLine, target: Ship) -> bool:
        """Whether all who can board it this turn, with those aboard, should beat its marines."""
        if line.unit in self.world.squadrons:
            return True
        able = [
            each.unit
            for each in self.form.lines
            if any(o.do == "board" and o.target == target.id for o in each.options)
        ]
        troops = sum(crossing(self.kit, self.world.ships.get(unit) or self.world.squadrons[unit]) for unit in able)
        return bool(self.kit.design(line.unit).transport) or troops + target.boarders >= 1.5 * target.troops

    def _worth_a_cartridge(self, option: FormOption) -> bool:
        """Cartridges are few, so they are kept for the most heavily armoured enemy, and for a fair chance."""
        armour = max(self.kit.design(ship.id).armour for ship in self.situation.foes)
        fair = (option.chance or 0) >= 20 or self.situation.turns_left <= 2
        return self.kit.design(option.target).armour == armour and fair

    def _best(self, line: FormLine) -> tuple[float, FormOption | None]:
        best, chosen = 0.0, None
        for option in line.options:
            if (value := self.value(line, option)) > best and self.form.affords(self.filler.used, option):
                best, chosen = value, option
        return best, chosen

    def orders(self) -> Orders:
        # Special weapons choose first, since one takes the place of its ship's turrets.
        for line in sorted(self.form.lines, key=lambda line: not line.slot.startswith("special")):
            value, option = self._best(line)
            if (
                option
                and line.slot.startswith("special")
                and value < self._turrets_worth(line.unit) + self._reserve(line.unit)
            ):
                continue
            if option and self.filler.give(line, option):
                ordnance = line.slot.startswith("launcher")
                self.dealt[option.target] += option.mean * (self.through[option.target] if ordnance else 1)
        return self.filler.done()

    def _reserve(self, ship_id: str) -> float:
        """What it is worth to keep a special weapon's charge for a later shot."""
        situation, ship, rules = self.situation, self.world.ships[ship_id], self.kit.rules
        lasts = situation.turns_left > 2 and 2 * ship.damage < self.kit.design(ship_id).hull
        return situation.weights.reserve * (lasts and ship.power + rules["power.regained"] < rules["special.power"])

    def _turrets_worth(self, ship_id: str) -> float:
        """Precision salvoes are left out, since only one turret could fire one."""
        turrets = (line for line in self.form.lines if line.unit == ship_id and line.slot.startswith("turret"))
        return sum(max((self.value(t, o) for o in t.options if o.do != "precision"), default=0) for t in turrets)


def fire(situation: Situation, form: Form) -> Orders:
    return Gunner(situation, form).orders()


def ram(situation: Situation, form: Form) -> Orders:
    """Order rams: by any ship that gains from one, and by any squadron that has nothing left to fire."""
    kit, world = situation.kit, situation.world
    filler, rammed = FormFiller(form), set[str]()
    for line in form.lines:
        if not (ship := world.ships.get(line.unit)):
            best = max(line.options, key=lambda option: option.mean)
            filler.give(line, best if best.mean and not world.squadrons[line.unit].shots else None)
        elif not needs_protecting(kit, ship):
            gains = [
                (option.target not in rammed) * ram_gain(situation, ship, world.ships[option.target])
                for option in line.options
            ]
            best = line.options[gains.index(max(gains))]
            # After a ram that takes half of what is left, a second would be wasted. The guns can finish the ship.
            if max(gains) > 0 and filler.give(line, best) and 2 * best.mean >= situation.left(world.ships[best.target]):
                rammed.add(best.target)
    return filler.done()


def pick_battery(situation: Situation, form: Form) -> Orders:
    kit, line = situation.kit, form.lines[0]
    ship, record = situation.world.ships[line.unit], kit.records[line.unit]

    def strength(option: FormOption) -> float:
        kind, _, number = option.target.partition(":")
        if kind == "launcher":
            return 4.0 * ship.loads[int(number)]
        turret = record.turrets[int(number)]
        return float(turret.barrels * kit.charts["batteries"][turret.type]["damage"])

    return Orders([line.order((min if ship.seat == situation.seat else max)(line.options, key=strength))])
