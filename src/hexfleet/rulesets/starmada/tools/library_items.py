"""The ships, weapons and fleets that Starmada's library may keep."""

from typing import Any

from msgspec.structs import replace

from hexfleet.authoring import (
    InputError,
    check_version,
    convert,
    to_json_data,
    unknown,
)
from hexfleet.rulesets.starmada.ships.design.fleet import Fleet
from hexfleet.rulesets.starmada.ships.design.model import Battery, Ship
from hexfleet.rulesets.starmada.ships.design.spelling import limit_unknown_names, one_line, tidy, tidy_battery

LIBRARY_VERSION = 1


def library_item(kind: str, body: Any) -> tuple[str, Any]:
    """A body holds its item under the kind's singular, as in `{"ship": ...}`. An illegal design may be kept."""
    if kind not in ("ships", "weapons", "fleets"):
        raise InputError(unknown("kind of library item", kind, ["ships", "weapons", "fleets"]))
    key = kind.removesuffix("s")
    format = f"hexfleet-starmada-{key}"
    shaped = isinstance(body, dict) and body.keys() - {"format", "version"} == {key}
    if not shaped or body.get("format", format) != format:
        raise InputError(f"A saved {key} is an object with '{key}'. Its format is '{format}'.")
    check_version(format, body.get("version", 1), LIBRARY_VERSION)
    item: Ship | Battery | Fleet
    if kind == "ships":
        item = tidy(convert(body[key], Ship, key))
    elif kind == "weapons":
        item = tidy_battery(convert(body[key], Battery, key), [])
    else:
        given = convert(body[key], Fleet, key)
        limit_unknown_names((each.ship for each in given.ships), "The fleet")
        item = Fleet(
            name=one_line(given.name) or "Fleet",
            ships=tuple(replace(each, ship=tidy(each.ship)) for each in given.ships),
        )
    return item.name, {"format": format, "version": LIBRARY_VERSION, key: to_json_data(item)}
