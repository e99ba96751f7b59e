"""Step 12, and spotting: finding stealth vessels and stealth mines. A search that fails is told to nobody."""

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle, percentiles, works
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship


def mark_of(kit: Kit, ship: Ship, system: str) -> int:
    """The best working mark of "achs" or "asms", or 0."""
    return next((mark for mark in (2, 1) if works(kit, ship, f"{system}-{mark}")), 0)


def hunting_chance(kit: Kit, mark: int, distance: int, quarry: str = "") -> int:
    """The chance to detect or to hit a stealth vessel or, with no `quarry`, a stealth mine."""
    row = kit.charts[f"mark_{mark}"].find(distance)
    return row["dss" if quarry and "dss" in kit.design(quarry).systems else "sss"] if row else 0


def _search_chance(kit: Kit, mark: int, distance: int, quarry: Ship) -> int:
    if quarry.mode != "subspace":
        return hunting_chance(kit, mark, distance, quarry.id)
    row = kit.charts["subspace_search"].find(distance) if mark == 2 else None
    return row["chance"] if row else 0


def _finds(table: Battle, searcher: str, how: str, target: str, at: Hex, chance: int) -> bool:
    found, rolls = percentiles(table, int(chance > 0), chance)
    if found:
        table.emit(events.Detected(unit=searcher, target=target, how=how, at=at, rolls=rolls, chance=chance))
    return bool(found)


def detect(table: Battle) -> None:
    kit, world = table.kit, table.world
    hidden = [ship for ship in world.afloat() if ship.hidden]
    fields = [field for field in world.mines if not field.known]
    if not hidden and not fields:
        return
    searchers = [(s.id, s.seat, mark) for s in world.afloat() if not s.mode and (mark := mark_of(kit, s, "achs"))]
    searchers += [(each.id, each.seat, 1) for each in world.aloft() if each.mission == "recon"]
    for searcher, seat, mark in searchers:
        at = world.where(searcher)
        for ship in hidden:
            if ship.seat != seat and ship.hidden:
                chance = _search_chance(kit, mark, hexes.distance(at, ship.at), ship)
                if _finds(table, searcher, "detects", ship.id, ship.at, chance):
                    ship.contact = "detected"
        for field in fields:
            if field.seat != seat and not field.known:
                chance = hunting_chance(kit, mark, hexes.distance(at, field.at))
                field.known = _finds(table, searcher, "detects", "", field.at, chance)


def spot(table: Battle, firer: Ship) -> None:
    for ship in table.world.in_view(table.kit.terms.enemy(firer.seat)):
        row = table.kit.charts["spotting"].find(hexes.distance(ship.at, firer.at))
        if row and _finds(table, ship.id, "spots", firer.id, firer.at, row["chance"]):
            firer.contact = "spotted"
            return
