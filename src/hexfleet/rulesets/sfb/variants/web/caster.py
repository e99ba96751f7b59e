"""The web caster, which throws a short web or strikes with a web fist."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from hexfleet.authoring import Hex, Rules, bearing, distance, from_label, in_sight, join, label, on_map, step, within
from hexfleet.rulesets.sfb.model.kit import Battle, Gun, Kit, Weapon
from hexfleet.rulesets.sfb.model.part_data import Aim, Arming, Offer
from hexfleet.rulesets.sfb.model.range_tables import banded, out_of_reach, range_heads
from hexfleet.rulesets.sfb.model.state import HEADINGS, POINT, Act, Load, Mount, Unit, World
from hexfleet.rulesets.sfb.play.log import NarratedEvent, announce, emit_public
from hexfleet.rulesets.sfb.play.units import restricted
from hexfleet.rulesets.sfb.play.weapons.heavy import OFF
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.variants.web.strands import CASTER, Webs, dissolve, new_strand, strands_of, webbed

FIST = "fist"


class WebCast(NarratedEvent, tag="web-cast"):
    rule = "cast-web"
    unit: str
    number: int
    hexes: list[str]
    strength: int
    delay: int

    def words(self) -> str:
        web = f"web {self.number} of strength {self.strength} across {join(self.hexes)}"
        return f"{self.unit} casts {web}. It will be solid in {self.delay} impulses."


class WebSolid(NarratedEvent, tag="web-solid"):
    rule = "cast-web"
    says = "Web {number} is solid, at strength {strength}."
    number: int
    strength: int


@lru_cache(maxsize=64)
def _covered(arc: frozenset[int], facing: int, reach: int) -> tuple[Hex, ...]:
    """The hexes of an arc, as offsets from the ship."""
    return tuple(at for at in within((0, 0), reach) if at != (0, 0) and bearing((0, 0), at, facing) in arc)


@lru_cache(maxsize=64)
def _places(at: Hex, offsets: tuple[Hex, ...], columns: int, rows: int) -> dict[Hex, str]:
    hexes = ((at[0] + q, at[1] + r) for q, r in offsets)
    return {each: label(each) for each in hexes if on_map(each, columns, rows)}


def shape(length: int, row: int) -> str:
    """The option for a line of hexes along a row, which is a heading or its opposite."""
    return f"{length}{HEADINGS[row % 3 * (length > 1)]}"


def line_of(centre: Hex, option: str) -> list[Hex]:
    length, row = int(option[:-1]), HEADINGS.index(option[-1])
    first = step(centre, row + 3, (length - 1) // 2)
    return [step(first, row, n) for n in range(length)]


class WebCaster(Weapon):
    name = CASTER
    rule = "cast-web"
    hit_as = "drone"

    def __init__(self, rules: Rules) -> None:
        self.table = rules.table(CASTER)
        self.repair, self.gap = self.table["repair"], rules["fire.gap"]
        self.most: int = self.table["most_energy"]
        self.reach: int = max(self.table["bands"], default=0)

    def _load(self, points: int) -> Load:
        return Load(FIST, 1, points * POINT, True)

    def _arming(self, points: int, cost: int) -> Arming:
        key = "standard" if points == self.most else f"energy-{points}"
        return Arming(key, f"{points} energy", cost, self._load(points))

    def initial(self, design: Design, spec: WeaponSpec, status: int) -> Load:
        return Load()

    def armings(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return [OFF, *(self._arming(n, n * POINT) for n in range(1, self.most + 1))]

    def boosts(self, world: World, mount: Mount, load: Load) -> list[Arming]:
        return [self._arming(n, n * POINT - load.energy) for n in range(load.energy // POINT + 1, self.most + 1)]

    def end_turn(self, mount: Mount, load: Load) -> Load:
        return Load()

    def describe(self, load: Load) -> str:
        return f"{load.energy // POINT} energy" if load.ready else ""

    def modes(self, load: Load) -> tuple[str, ...]:
        return (FIST,) if load.ready else ()

    def arriving(self, load: Load, reach: int) -> int:
        """The energy that is left at a true range."""
        return max(0, load.energy // POINT - int(banded(self.table["bands"], self.table["loss"], reach, self.most)))

    def refusal(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim) -> str:
        return out_of_reach(aim, self.reach) or "has too little energy for that range" * (
            not self.arriving(load, aim.range)
        )

    def damage(self, spec: WeaponSpec, load: Load, mode: str, aim: Aim, roll: int) -> int:
        hits = roll + aim.shift <= banded(self.table["bands"], self.table["hit"], aim.effective, -9)
        return self.arriving(load, aim.range) * int(self.table["fist_damage"]) if hits else 0

    def samples(self) -> dict[str, tuple[Load, str]]:
        lesser = {f"{CASTER}-{n}": (self._load(n), FIST) for n in range(1, self.most)}
        return {CASTER: (self._load(self.most), FIST)} | lesser

    def chart(self) -> Sequence[Sequence[object]]:
        table = self.table

        def cell(points: int, reach: int) -> str:
            left = self.arriving(self._load(points), reach)
            return f"{left * table['strength']} / {left * table['fist_damage']}" if left else "–"

        return [
            ["Range", *range_heads(table["bands"])],
            ["The fist hits on", *(f"1–{n}" for n in table["hit"])],
            *([f"Web / fist for {n}", *(cell(n, reach) for reach in table["bands"])] for n in range(1, self.most + 1)),
        ]

    def offers(self, kit: Kit, world: World, unit: Unit, gun: Gun) -> Iterable[Offer]:
        load = unit.secret.loads[gun.index]
        if not load.ready or self.unready(world, unit.mounts[gun.index]):
            return
        if unit.bars and any(restricted(unit, needed, world.clock) for needed in ("fire", "lock", "tractor")):
            return
        reach = max((end for end in self.table["bands"] if self.arriving(load, end)), default=0)
        places = _places(unit.at, _covered(gun.arc, unit.facing, reach), kit.columns, kit.rows)
        taken, webs = webbed(world) | kit.terrain.solid, Webs.of(world)
        walls = kit.terrain.solid.union(webs.strong() if webs else ())
        hexes = [name for at, name in places.items() if at not in taken and in_sight(unit.at, at, walls)]
        if hexes:
            label = f"Cast a web from {gun.label}"
            yield Offer(f"cast:{gun.index}", label, self.rule, 96, self._shapes(kit, unit, load), hexes, True)

    def _shapes(self, kit: Kit, unit: Unit, load: Load) -> dict[str, str]:
        """The first is of middle length, and lies across the bow."""
        longest, near, shapes = self.table["longest"], self.table["bands"][0], {}
        for length in sorted(range(1, longest + 1), key=lambda n: n != (longest + 1) // 2):
            strength = min(kit.values["web.strongest"], self.arriving(load, near) * self.table["strength"] // length)
            for row in (unit.facing + 1, unit.facing + 2, unit.facing):
                ends = f"{HEADINGS[row % 3]}–{HEADINGS[row % 3 + 3]}"
                line = f"{length} hexes along {ends}" if length > 1 else "1 hex"
                shapes[shape(length, row)] = f"{line}, strength {strength} within range {near}"
        return shapes

    def perform(self, table: Battle, unit: Unit, gun: Gun, act: Act) -> None:
        kit, world, mount = table.kit, table.world, unit.mounts[gun.index]
        centre, taken = from_label(act.target), webbed(world) | kit.terrain.solid
        line, load = line_of(centre, act.option), unit.secret.loads[gun.index]
        hexes = [at for at in line if on_map(at, kit.columns, kit.rows) and at not in taken]
        each = self.arriving(load, distance(unit.at, centre)) * self.table["strength"] // len(line)
        each = min(each, kit.values["web.strongest"])
        mount.fired, mount.shots, unit.secret.loads[gun.index] = world.clock, mount.shots + 1, Load()
        unit.marks["attacked"] = world.clock
        strand = new_strand(world, unit.seat, hexes)
        strand.energy, strand.solid = each * len(hexes), world.clock + self.table["delay"]
        strand.ends = strand.solid + self.table["lasts"]
        announce(table, unit.seat, WebCast(unit.id, strand.number, [*map(label, hexes)], each, self.table["delay"]))


def age_cast_webs(table: Battle) -> None:
    """This runs after an impulse's movement."""
    for strand in [strand for strand in strands_of(table.world) if strand.ends]:
        if table.world.clock >= strand.ends:
            dissolve(table, strand, "a cast web does not last")
        elif table.world.clock == strand.solid:
            strand.settle(table.kit)
            emit_public(table, WebSolid(strand.number, strand.strength))
