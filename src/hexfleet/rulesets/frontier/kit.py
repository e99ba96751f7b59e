"""All that is fixed for one game: the map, the pieces and the rule values, in the form that the steps want."""

from collections.abc import Iterable
from functools import cached_property

from hexfleet.core.errors import InputError
from hexfleet.core.rules import Rules
from hexfleet.core.text import counted_list
from hexfleet.rulesets.frontier.combat import CombatRules
from hexfleet.rulesets.frontier.factions import FACTIONS
from hexfleet.rulesets.frontier.pieces import Force, Piece, add, homeless, unit_names
from hexfleet.rulesets.frontier.setup import Setup
from hexfleet.rulesets.frontier.starmap import distances

MAX_STARTING_SHIPS = 200


class Muster:
    """Some kinds of piece, as sets of keys. Testing each force against a set is the fast way to scan the board."""

    def __init__(self, pieces: dict[str, Piece]) -> None:
        self.pieces = pieces
        self.keys = frozenset(pieces)
        self.attackers = frozenset(key for key, piece in pieces.items() if piece.attack)
        self.own_ships = frozenset(key for key, piece in pieces.items() if piece.ship and piece.flag == piece.faction)
        self.pickets = frozenset(key for key, piece in pieces.items() if piece.picket)
        self.settlers = frozenset(key for key, piece in pieces.items() if piece.places_forts)
        self.fixed = frozenset(key for key, piece in pieces.items() if piece.unit in ("fort", "capital"))
        self.mobile = frozenset(key for key, piece in pieces.items() if piece.move)
        self.fighters = frozenset(key for key, piece in pieces.items() if piece.unit == "fighter")
        self.air_wings = self.fighters | {key for key, piece in pieces.items() if piece.berths}
        self.movers = self.mobile | self.fighters
        self.can_retreat = frozenset(key for key in self.movers if not pieces[key].no_retreat)


class Kit:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self.setup = setup
        self.rules = rules
        self.combat = CombatRules(rules)
        self.pieces = self.combat.pieces
        # Colour -> its row of the table. Empty unless the option is on.
        self.psi: dict[str, dict[str, int]] = rules.table("psi") if rules["options.psi_weapons"] else {}

        systems = setup.map.systems
        self.fortress_limit: int = rules["production.fortress_limit"]
        self.links = setup.map.links()
        self.income: dict[str, int] = {system.name: rules[f"income.{system.size}"] for system in systems}
        self.capitals: dict[str, str] = {s.faction: s.name for s in systems if s.capital and s.faction}
        self.factions: list[str] = [faction for faction in FACTIONS if faction in self.capitals]
        self.homes = {faction: [s.name for s in systems if s.faction == faction] for faction in self.factions}
        self.fort_keys = {f"{faction}.fort": faction for faction in self.factions}
        self.starting_ships = {faction: self._starting_ships(faction) for faction in self.factions}
        self._musters: dict[tuple[str, ...], Muster] = {}
        self.every = self.flying(FACTIONS)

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

    def flying(self, flags: Iterable[str]) -> Muster:
        """The kinds of piece under these factions' flags."""
        key = tuple(flags)
        muster = self._musters.get(key)
        if muster is None:
            muster = self._musters[key] = Muster({k: piece for k, piece in self.pieces.items() if piece.flag in key})
        return muster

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
            if f"{faction}.fighter" in ships and not self.pieces[f"{faction}.fighter"].buildable:
                raise InputError(f"The {faction.title()} have no carriers, so they cannot start with Fighters.")
            add(ships, {key: -count for key, count in homeless(self.pieces, ships).items()})
        return {key: count for key, count in ships.items() if count}
