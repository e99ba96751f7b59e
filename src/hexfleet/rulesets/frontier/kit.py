"""All that is fixed for one game: the map, the pieces and the rule values, in the form that the steps want."""

from functools import cached_property

from hexfleet.core.errors import InputError
from hexfleet.core.rules import Rules
from hexfleet.core.text import counted_list
from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.factions import FACTIONS
from hexfleet.rulesets.frontier.pieces import Force, Piece, add, homeless, lent, unit_names
from hexfleet.rulesets.frontier.setup import Setup
from hexfleet.rulesets.frontier.starmap import distances

MAX_STARTING_SHIPS = 200


class Kit:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.rules = rules
        self.combat = CombatRules(rules)
        self.pieces = self.combat.pieces
        # Colour -> its row of the table. Empty unless the option is on.
        self.psi: dict[str, dict[str, int]] = rules.table("psi") if rules["options.psi_weapons"] else {}
        if self.psi:
            guests = [lent(p, host) for p in self.pieces.values() for host in FACTIONS if host != p.faction]
            self.pieces |= {piece.key: piece for piece in guests if piece.unit not in ("capital", "fort")}

        systems = setup.map.systems
        self.links = setup.map.links()
        self.income: dict[str, int] = {system.name: rules[f"income.{system.size}"] for system in systems}
        self.capitals: dict[str, str] = {s.faction: s.name for s in systems if s.capital and s.faction}
        self.factions: list[str] = [faction for faction in FACTIONS if faction in self.capitals]
        self.homes = {faction: [s.name for s in systems if s.faction == faction] for faction in self.factions}
        self.fort_keys = {f"{faction}.fort": faction for faction in self.factions}
        self.starting_ships = {faction: self._starting_ships(faction) for faction in self.factions}
        self._movers: dict[tuple[str, ...], dict[str, Piece]] = {}

    @cached_property
    def distance(self) -> dict[str, dict[str, int]]:
        return {system: distances(self.links, system) for system in self.links}

    @cached_property
    def price_lists(self) -> dict[str, dict[str, int]]:
        """Faction -> what it can ever buy -> the price of one purchase."""
        psi = {colour: row["cost"] for colour, row in self.psi.items()}
        lists: dict[str, dict[str, int]] = {faction: {} for faction in self.factions}
        for piece in self.pieces.values():
            if piece.buildable and piece.flag == piece.faction and piece.faction in lists:
                price = self.rules["units.fighter.cost"] if piece.unit == "fighter" else int(piece.cost)
                lists[piece.faction][piece.unit] = price
        return {faction: prices | psi for faction, prices in lists.items()}

    def movers(self, factions: tuple[str, ...]) -> dict[str, Piece]:
        """The kinds of piece that a command of these factions can give orders to."""
        if factions not in self._movers:
            self._movers[factions] = {key: piece for key, piece in self.pieces.items() if piece.flag in factions}
        return self._movers[factions]

    def _starting_ships(self, faction: str) -> Force:
        names = unit_names(self.pieces) | {"Flagship": "flagship"}
        ships: Force = {}
        for key in ("start.everyone", f"start.{faction}"):
            if self.rules[key]:
                try:
                    listed = counted_list(self.rules[key], "unit", names, MAX_STARTING_SHIPS)
                except InputError as error:
                    raise InputError(f"{key}: {error}") from None
                add(ships, {f"{faction}.{unit}": count for unit, count in listed.items()})
        # Every system needs a ship, so a large map brings Frigates to make up the number.
        short = len(self.homes[faction]) - sum(count for key, count in ships.items() if self.pieces[key].ship)
        if short > 0:
            add(ships, {f"{faction}.frigate": short})
        if not self.combat.fighters_garrison:
            add(ships, {key: -count for key, count in homeless(self.pieces, ships).items()})
        return {key: count for key, count in ships.items() if count}
