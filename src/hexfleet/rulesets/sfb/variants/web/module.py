"""Web as a module, with any that a scenario has already laid."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import (
    Document,
    Draft,
    Findings,
    InputError,
    Remark,
    Rules,
    convert,
    declared_in,
    distance,
    find,
    from_label,
    label,
    on_map,
)
from hexfleet.rulesets.sfb.bots.captain.bot import Habits
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.play.damage.chart import BoxEntry
from hexfleet.rulesets.sfb.play.module import Module, ReadsShips
from hexfleet.rulesets.sfb.play.order_warnings.checks import WarningChecks
from hexfleet.rulesets.sfb.variants.habits import add_tactic
from hexfleet.rulesets.sfb.variants.web import captain, caster, laying, snaring, strands
from hexfleet.rulesets.sfb.variants.web.strands import CASTER, GENERATOR, WEAVER, Strand, Webs


class LaidWeb(Struct, forbid_unknown_fields=True):
    seat: str
    hexes: Annotated[list[str], Meta(min_length=1, max_length=100)]
    strength: Annotated[int, Meta(ge=0, le=100)] = 0


LaidWebs = Annotated[list[LaidWeb], Meta(max_length=30)]


def _checked(kit: Kit, number: int, web: LaidWeb) -> Strand:
    hexes, name = [from_label(at) for at in web.hexes], f"Web {number}"
    strand = Strand(number, find("side for a web", web.seat, kit.seats), hexes, web.strength * len(hexes))
    if not all(on_map(at, kit.columns, kit.rows) for at in hexes):
        raise InputError(f"{name} runs off a map of {kit.columns} by {kit.rows}.")
    if len(set(hexes)) < len(hexes) or any(distance(*pair) != 1 for pair in pairwise(hexes)):
        raise InputError(f"{name} must list its hexes in order, each once and each beside the last.")
    if len(hexes) > kit.values["web.longest"] or web.strength > kit.values["web.strongest"]:
        limits = f"{kit.values['web.longest']} hexes, and a strength of {kit.values['web.strongest']}"
        raise InputError(f"{name} is too much: a web has at most {limits}.")
    strand.closed = len(hexes) >= laying.SMALLEST_RING and distance(hexes[0], hexes[-1]) == 1
    strand.settle(kit)
    return strand


def _laid_webs(kit: Kit) -> list[Strand]:
    webs = convert(kit.setup.extra.get("web", []), LaidWebs, "web")
    return [_checked(kit, number, web) for number, web in enumerate(webs, 1)]


def _set_out(table: Battle) -> None:
    if table.world.turn == 1:
        Webs(laid := _laid_webs(table.kit)).put_in(table.world)
        table.world.serials["web"] = len(laid)


def _after_movement(table: Battle) -> None:
    if not (webs := Webs.of(table.world)):
        return
    laying.tend_laid_webs(table)
    # A unit that enters a web as it becomes solid is held there, but has struck nothing.
    snaring.catch_units(table, webs)
    caster.age_cast_webs(table)
    snaring.catch_units(table, webs, moved=False)
    if not webs.strands:
        Webs.take_from(table.world)


def install(kit: Kit) -> None:
    kit.add(caster.WebCaster(kit.rules), laying.Generators(), snaring.Snared())
    kit.implied_systems |= {"web-generators": strands.makes_web, "snared": lambda design: design.size_class < 7}
    kit.boxes[GENERATOR], kit.repair_costs[GENERATOR] = "Systems", kit.values["web.repair"]
    kit.entries |= {GENERATOR: BoxEntry(GENERATOR), "flag": BoxEntry(*kit.entries["flag"].boxes, GENERATOR)}
    kit.move_filters.append(snaring.hold_fast)
    kit.obstacles.append(strands.web_between)
    kit.dangers.append(snaring.web_danger)
    turn, impulse = kit.sequences["turn"], kit.sequences["impulse"]
    if _laid_webs(kit):
        turn.add("laid-webs", _set_out, after="begin")
    turn.add("web-decay", laying.decay, after="records")
    impulse.add("webs", _after_movement, after="turns-in-place")
    impulse.foreseen.add("webs")
    kit.extension(WarningChecks).orders |= {"webs": snaring.warn_of_webs, "lost-webs": laying.warn_of_lost_webs}
    add_tactic(kit, "web-laying", captain.lay, before="gunnery")
    add_tactic(kit, "web-casting", captain.cast, before="gunnery")
    habits = kit.extension(Habits)
    habits.budgets["web"], habits.tactics["webs"] = captain.allocate, captain.keep_clear


def _loose_ends(kit: Kit, strand: Strand) -> Iterable[Remark]:
    """An end is held by an asteroid, or by a weaver of the web's side that starts there."""
    ships = (ship for side in kit.setup.sides if side.seat == strand.seat for ship in side.ships)
    weavers = (ship for ship in ships if strands.weaves(kit.designs[ship.design]))
    anchors = {*kit.terrain.asteroids, *(ship.at() for ship in weavers)}
    for at in () if strand.closed else dict.fromkeys((strand.hexes[0], strand.hexes[-1])):
        if at not in anchors:
            yield Remark(f"Web {strand.number} has no anchor in {label(at)}, and would be lost at once.", label(at))


class WebModule(Module):
    def read_setup(self, document: Document, ships: ReadsShips) -> list[LaidWeb] | None:
        webs: list[LaidWeb] = document.read(LaidWebs, document.take("web", []))
        return webs or None

    def write_setup(self, extra: object) -> Draft:
        return {"web": extra}

    def features(self, draft: Draft, rules: Rules) -> Iterable[tuple[str, str, bool]]:
        return [("A web", at, False) for web in convert(draft.get("web", []), LaidWebs, "web") for at in web.hexes]

    def review(self, draft: Draft, rules: Rules, found: Findings, kit_of: Callable[[Draft], Kit]) -> None:
        if not draft.get("web"):
            return
        try:
            kit = kit_of(draft)
        except InputError:
            # The same fault is reported when the draft is read as a scenario.
            return
        found.advice += (remark for strand in _laid_webs(kit) for remark in _loose_ends(kit, strand))


WEB = WebModule(
    "web",
    install,
    declared_in(strands, snaring, laying, caster),
    "9-web",
    script="web/main.js",
    design_title="Web",
    tags={WEAVER: "Passes through web"},
    weapons={CASTER: ("WC", "web fist")},
    parts=(GENERATOR, WEAVER),
    samples={f"web-{lost}": partial(snaring.impact_odds, lost) for lost in range(1, 33)},
    file_keys=[("web", list[LaidWeb], [])],
    implied_by="web",
)
