"""Cruel Voltage outside play: in scenario files, the builder, the new-game page, the lab and the manual."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from hexfleet.authoring import (
    Document,
    Draft,
    Event,
    Fate,
    Findings,
    Force,
    InputError,
    Remark,
    Rules,
    ShipState,
    Stake,
    convert,
    to_json_data,
)
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.setup import Setup
from hexfleet.rulesets.sfb.model.state import Unit, World
from hexfleet.rulesets.sfb.play.damage.lasting import ship_state
from hexfleet.rulesets.sfb.play.kinds.ship import Exploded
from hexfleet.rulesets.sfb.play.module import ManualTables, Module, ReadsShips
from hexfleet.rulesets.sfb.ships.design import Design, Name
from hexfleet.rulesets.sfb.variants.voltage.draft import has_ready_pool, ready_pool, ready_pool_ship
from hexfleet.rulesets.sfb.variants.voltage.endings import ShipLost
from hexfleet.rulesets.sfb.variants.voltage.figures import game_figures, idle_options
from hexfleet.rulesets.sfb.variants.voltage.market import market_of
from hexfleet.rulesets.sfb.variants.voltage.monster import PfLaunched
from hexfleet.rulesets.sfb.variants.voltage.roster import Roster, extended, own_roster, roster_of
from hexfleet.rulesets.sfb.variants.voltage.rounds import Entered
from hexfleet.rulesets.sfb.variants.voltage.state import MONSTER, monster_seat, voltage_state
from hexfleet.rulesets.sfb.variants.voltage.victory import charged_by

# The designs of a ready pool, in place of ours.
Pool = Annotated[list[Name], Meta(max_length=40)]


class FileLists(Struct):
    ship_files: Annotated[list[str], Meta(max_length=50)] = []
    pool: Pool = []


class Additions(Struct, forbid_unknown_fields=True):
    # The texts of ship files.
    files: Annotated[list[str], Meta(max_length=20)] = []
    pool: Pool = []


class VoltageModule(Module):
    def read_setup(self, document: Document, ships: ReadsShips) -> Roster:
        """The ships of a scenario file join the roster, since its sides have none."""
        given = {key: value for key in FileLists.__struct_fields__ if (value := document.take(key)) is not None}
        lists = document.read(FileLists, given)
        files = ships.of_scenario(document, lists.ship_files, document.take("ship"))
        try:
            return extended(own_roster(), files, lists.pool)
        except InputError as error:
            near = "pool" if "pool" in str(error) else [*str(error).split("'"), ""][1]
            raise document.error(str(error), near) from None

    def needs(self, extra: object) -> Iterable[str]:
        return [module for design in roster_of(extra).designs.values() for module in design.modules]

    def write_setup(self, extra: object) -> Draft:
        roster = roster_of(extra)
        added = [design for name, design in roster.designs.items() if name not in own_roster().designs]
        return {"ship": added, "pool": next(iter(roster.pools.values())) if roster.named_pool else []}

    def customise(self, setup: Setup, given: object, ships: ReadsShips) -> bool:
        additions = convert(given, Additions, "choice of ships")
        roster = extended(roster_of(setup.extra[self.id]), ships.of_uploads(additions.files), additions.pool)
        setup.extra[self.id] = to_json_data(roster)
        # This module is installed last, so that the scenario's rules hold for every ship.
        needed = (module for design in roster.designs.values() for module in design.modules)
        setup.modules = list(dict.fromkeys([*(module for module in needed if module != self.id), *setup.modules]))
        return True

    def settled_options(self, extra: object) -> Collection[str]:
        return ("voltage.pool",) if roster_of(extra).named_pool else ()

    def features(self, draft: Draft, rules: Rules) -> Iterable[tuple[str, str, bool]]:
        return [("The Monster", f"{rules['voltage.monster.column']:02}{rules['voltage.monster.row']:02}", False)]

    def review(self, draft: Draft, rules: Rules, found: Findings, kit_of: Callable[[Draft], Kit]) -> None:
        try:
            # What each ship would count for in a ready pool, whatever the pool is now.
            market = market_of(kit_of(draft | {"pool": []}))
        except InputError:
            prices = {}
        else:
            prices = {name: ready_pool_ship(market, name).price for name in market.listings}
        monster = [rules[f"voltage.monster.{key}"] for key in ("column", "row")]
        found.advice += map(Remark, idle_options(rules))
        found.figures |= {"pool": 2 * game_figures(rules).ships, "monster": monster, "prices": prices}

    def designs(self) -> Mapping[str, Design]:
        return own_roster().designs

    def forces(self, kit: Kit) -> list[Force]:
        market = market_of(kit)
        pool = ready_pool(market) if has_ready_pool(market) else []
        return [Force.of("The pool", ((ship.design, ship.price) for ship in pool))] if pool else []

    def ships(self, kit: Kit, world: World, events: Sequence[Event]) -> Iterator[ShipState]:
        """The ships that were flown, each under its last pilot, and the Monster."""
        game = voltage_state(world)
        lost = [event.unit for event in events if isinstance(event, ShipLost)]

        def stake(name: str, seat: str, design: str) -> Stake:
            return Stake(name=name, seat=seat, design=design, price=0, worth=0, vital=False, damage={})

        for name, ship in game.pool.items():
            left: list[tuple[Unit, Fate]] = [(world.units[key], "active") for key in ship.flying if key in world.units]
            left = left or [(unit, "escaped") for unit in ship.survivors if unit.id not in lost]
            for unit, fate in left:
                yield ship_state(kit, world, unit, stake(unit.id, ship.pilot, ship.design), fate)
            for key in (key for key in lost if name in (key, key.rpartition(" #")[0])):
                yield ShipState(key, stake(key, ship.pilot, ship.design), "destroyed", [], {})
        fate = "destroyed" if charged_by(game) else "active"
        yield ShipState(MONSTER, stake(MONSTER, monster_seat(kit), MONSTER), fate, [], {})

    def losses(self, kit: Kit, events: Sequence[Event]) -> Iterator[tuple[str, str, int]]:
        """The map is cleared after each round, so the log is read. A ship counts against its last pilot."""
        pilots: dict[str, str] = {}
        pfs: set[str] = set()
        for event in events:
            if isinstance(event, Entered):
                pilots[event.ship] = event.seat
            elif isinstance(event, ShipLost):
                design = event.unit if event.unit in pilots else event.unit.rpartition(" #")[0]
                yield pilots[design], design, 1
            elif isinstance(event, PfLaunched):
                pfs.add(event.launched)
            elif isinstance(event, Exploded) and event.unit in pfs:
                yield monster_seat(kit), event.unit.rpartition(" ")[0], 1

    def manual_tables(self, rules: Rules) -> ManualTables:
        designs = own_roster().designs.values()
        return {
            "voltage-roster": [
                ["Class", "Race", "Role", "Year", "BPV", "Weapons"],
                *([d.name, d.faction, d.role, d.year, d.bpv, d.armament()] for d in designs),
            ],
            "gunboat-chart": [
                ["Die", *"ABCDEF"],
                *(
                    [die, *(cell.removeprefix("pf-").replace("-", " ") for cell in row)]
                    for die, row in rules.table("gunboats.chart").items()
                ),
            ],
        }
