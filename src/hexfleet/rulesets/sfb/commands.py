"""This game's part of `hexfleet odds`, `ship` and `damage`, and the same work for its page."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hexfleet.core.dice import DiceStream
from hexfleet.core.distributions import Distribution, add, mean, repeat, summary
from hexfleet.core.documents import Document
from hexfleet.core.errors import InputError
from hexfleet.core.report import Grid, Report, percent
from hexfleet.core.rules import Rules, with_house_rules
from hexfleet.core.ruleset import AnyRuleset, Download, convert
from hexfleet.core.text import counted_list, find, write_bytes
from hexfleet.rulesets.sfb.damage.volley_tool import MOST_HITS, allocate_volley
from hexfleet.rulesets.sfb.design import Design, title
from hexfleet.rulesets.sfb.energy.power import output
from hexfleet.rulesets.sfb.kit import Kit
from hexfleet.rulesets.sfb.odds import TARGETS, aim_at, rows_for
from hexfleet.rulesets.sfb.setup import Setup
from hexfleet.rulesets.sfb.sheets import layout, print_sheets
from hexfleet.rulesets.sfb.shipfile import ALIASES, kit_for, read_ship_file, shipped, warnings_for, with_craft
from hexfleet.rulesets.sfb.state import POINT
from hexfleet.rulesets.sfb.units import make_unit

LONGEST_LISTING = 60


def odds_command(ruleset: AnyRuleset) -> Callable[..., Report]:
    def odds(
        *,
        weapons: str,
        range: int,
        ecm: int = 0,
        eccm: int = 0,
        target: str = "ship",
        shield: int | None = None,
        scanner: int = 0,
        no_lock: bool = False,
        cloaked: bool = False,
        bonus: int = 0,
        rules: str | None = None,
    ) -> Report:
        """Work out the exact damage of a volley in Star Fleet Battles.

        Args:
            weapons: As in "4 phaser-1, 2 photon", "overloaded disruptor", "photon-12" or "plasma-S". Each is one shot.
            range: The true range. For a plasma torpedo, the hexes that it flies.
            ecm: The target's ECM.
            eccm: The firer's ECCM.
            target: ship, nimble, shuttle, fighter or drone.
            shield: The strength of the facing shield, to get the chance of internal damage.
            scanner: The firer's scanner number.
            no_lock: The firer has no lock-on, which doubles the range.
            cloaked: The target is fully cloaked. Add --no-lock if the lock is lost too.
            bonus: What surplus ECCM takes off the die of direct fire. It is 1 for an X-ship.
            rules: A house-rules file.
        """
        for name, value in {
            "range": range,
            "ecm": ecm,
            "eccm": eccm,
            "scanner": scanner,
            "bonus": bonus,
            "shield": shield or 0,
        }.items():
            if not 0 <= value <= 999:
                raise InputError(f"--{name} must be from 0 to 999.")
        kit = kit_for(with_house_rules(ruleset.rules, ruleset.id, rules), Setup())
        aim = aim_at(kit, range, ecm, eccm, find("target", target, TARGETS), not no_lock, scanner, cloaked)
        aim = msgspec.structs.replace(aim, shift=-bonus) if aim.net < 0 else aim
        rows = rows_for(kit, weapons, aim)
        total: Distribution = {0: 1.0}
        for row in rows:
            total = add(total, repeat(row.one, row.count))
        listed = [{"weapon": r.weapon, "count": r.count, "mean": r.count * mean(r.one), "note": r.note} for r in rows]
        data = {
            "range": range,
            "effective_range": aim.effective,
            "shift": aim.shift,
            "weapons": listed,
            "damage": summary(total),
        }
        parts: list[str | Grid] = [
            f"Range {range}, effective range {aim.effective}, shift {aim.shift:+}: mean damage {mean(total):.2f}.",
            Grid(
                "",
                ["Weapon", "Shots", "Mean", ""],
                [[r.weapon, str(r.count), f"{r.count * mean(r.one):.2f}", r.note] for r in rows],
            ),
            _listing(total),
        ]
        if shield is not None:
            data["internals"] = through = sum(chance for amount, chance in total.items() if amount > shield)
            parts.append(f"Chance of getting through a shield of {shield}: {percent(through)}.")
        return Report(data, parts)

    return odds


def _listing(total: Distribution) -> Grid:
    rows, left = [], 1.0
    for amount, chance in sorted(total.items()):
        if chance and (len(total) <= LONGEST_LISTING or chance >= 0.001):
            rows.append([str(amount), percent(chance), percent(min(1, max(left, chance)))])
        left -= chance
    return Grid(
        "" if len(total) <= LONGEST_LISTING else "Results of 0.1% or more", ["Damage", "Chance", "At least"], rows
    )


def _kit(rules: Rules, name: str, designs: dict[str, Design]) -> Kit:
    return kit_for(rules, Setup(modules=designs[name].modules, designs=with_craft([name], shipped() | designs)))


def ship(text: str, filename: str, rules: Rules, *, pdf: str | None = None, out: str | None = None) -> Report:
    if out is not None:
        raise InputError("--out converts Starmada ships. A Star Fleet Battles ship has one format, and takes --pdf.")
    designs = read_ship_file(Document(text, filename), rules)
    kits = [(_kit(rules, name, designs), name) for name in designs]
    ships, rows, warnings = [], [], []
    for kit, name in kits:
        design = designs[name]
        power = output(make_unit(kit, name, name, "", (1, 0), 0)) // POINT
        boxes = sum(design.boxes.values()) + sum(spec.count for spec in design.weapons)
        found = warnings_for(kit, design)
        ships.append(
            {"name": name, "warnings": found, "power": power, "boxes": boxes, "design": msgspec.to_builtins(design)}
        )
        rows.append(
            [name, str(design.bpv), str(power), "/".join(map(str, design.shields)), str(boxes), design.armament()]
        )
        warnings += [f"Warning, {name}: {warning}" for warning in found]
    parts: list[str | Grid] = [Grid("", ["Ship", "BPV", "Power", "Shields", "Boxes", "Weapons"], rows), *warnings]
    if pdf is not None:
        write_bytes(pdf, print_sheets(kits))
        parts.append(f"Wrote {pdf}.")
    return Report({"ships": ships}, parts)


def _chosen(rules: Rules, document: Document | None, name: str) -> tuple[Kit, str]:
    designs = shipped() if document is None else read_ship_file(document, rules)
    ships = [design.name for design in designs.values() if design.size_class < 6] or list(designs)
    if not name and len(ships) > 1:
        raise InputError(f"Say which ship, with --name: {', '.join(ships[:24])}.")
    name = find("ship", name, designs) if name else ships[0]
    return _kit(rules, name, designs), name


def damage(
    ship: str, rules: Rules, *, name: str, hits: int | None, rolls: str, shield: int, lost: str, seed: int | None
) -> Report:
    is_file = ship.lower().endswith(".toml") or (len(ship) < 250 and Path(ship).is_file())
    kit, name = _chosen(rules, Document.open(ship) if is_file else None, name if is_file else ship or "?")
    blueprint = kit.blueprint(name)
    names = {title(box): box for box in blueprint.boxes} | {gun.label: str(gun.index) for gun in blueprint.guns}
    names |= {alias: box for alias, box in ALIASES.items() if box in blueprint.boxes}
    before = counted_list(lost, "lost box", names, MOST_HITS) if lost.strip() else {}
    seed = secrets.randbelow(10**6) if seed is None else seed
    result = allocate_volley(kit, name, hits, rolls, shield, before, DiceStream(seed=seed).open(0))
    guns = {str(gun.index): gun.label for gun in blueprint.guns}
    result["lost"] = ", ".join(guns.get(box) or f"{count} {title(box)}" for box, count in result["lost"].items())
    del result["names"]
    parts: list[str | Grid] = [
        Grid(
            name,
            ["Hit", "Roll", "Box"],
            [[str(n), str(hit["roll"]), hit["box"]] for n, hit in enumerate(result["hits"], 1)],
        ),
        "Mark off: " + ", ".join(f"{count} {box}" for box, count in result["totals"].items()) + ".",
    ]
    if result["destroyed"]:
        parts.append(f"{name} is destroyed, and explodes with strength {blueprint.design.explosion}.")
    else:
        parts += [f"{name} is crippled: {result['crippled']}."] * bool(result["crippled"])
        parts.append(f'For its next volley: --lost "{result["lost"]}"')
    return Report(result | ({} if rolls.strip() else {"seed": seed}), parts)


class Request(Struct, forbid_unknown_fields=True):
    # The text of a ship file. Without one, `ship` names a design that ships with the game.
    file: str | None = None
    filename: Annotated[str, Meta(max_length=200)] = "The ship file"
    ship: str = ""
    scenario: str = ""
    hits: int | None = None
    rolls: str = ""
    shield: int = 0
    lost: dict[str, int] = {}

    def document(self) -> Document | None:
        return None if self.file is None else Document(self.file, self.filename)


def tools(ruleset: AnyRuleset) -> dict[str, Callable[[Any], Any]]:
    rules = ruleset.rules

    def places(body: Any) -> Any:
        scenario = ruleset.scenarios[find("scenario", convert(body, Request, "request").scenario, ruleset.scenarios)]
        sides = convert(scenario.setup, Setup, "set-up").sides
        return {
            "places": [{"seat": s.seat, "name": ship.name, "design": ship.design} for s in sides for ship in s.ships]
        }

    def ships(body: Any) -> Any:
        document = convert(body, Request, "request").document()
        designs = shipped() if document is None else read_ship_file(document, rules)
        found = [(_kit(rules, name, designs), name, d) for name, d in designs.items() if d.size_class < 6]
        return {"ships": [layout(kit, name) | {"bpv": d.bpv, "armament": d.armament()} for kit, name, d in found]}

    def volley(body: Any) -> Any:
        asked = convert(body, Request, "request")
        kit, name = _chosen(rules, asked.document(), asked.ship)
        return allocate_volley(kit, name, asked.hits, asked.rolls, asked.shield, asked.lost, DiceStream.fresh().open(0))

    def sheet(body: Any) -> Download:
        asked = convert(body, Request, "request")
        return Download(
            "ship-sheet.pdf", "application/pdf", print_sheets([_chosen(rules, asked.document(), asked.ship)])
        )

    return {"ships": ships, "places": places, "damage": volley, "sheet": sheet}
