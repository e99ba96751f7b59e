"""The rounds: choosing ships from the pool, entering the map, and clearing it."""

from typing import Annotated

from msgspec import Meta

from hexfleet.authoring import (
    Action,
    Decision,
    IllegalActionError,
    Narration,
    OrderWarning,
    Pick,
    SecretOrders,
    Step,
    counted,
    from_offset,
    label,
    unknown,
)
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.state import HEADINGS
from hexfleet.rulesets.sfb.play.log import NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.sequence import Turns, break_off
from hexfleet.rulesets.sfb.play.units import with_role
from hexfleet.rulesets.sfb.variants.voltage.endings import (
    Concede,
    concede,
    concession_warning,
    judge_concession,
    lose_remaining_ships,
    monster_survives,
)
from hexfleet.rulesets.sfb.variants.voltage.figures import turns_in
from hexfleet.rulesets.sfb.variants.voltage.fitting import enter
from hexfleet.rulesets.sfb.variants.voltage.market import market_of
from hexfleet.rulesets.sfb.variants.voltage.monster import launch_pf, place_monster
from hexfleet.rulesets.sfb.variants.voltage.state import (
    EntryPoint,
    Heading,
    PfSlot,
    VoltageState,
    monster_seat,
    rival_of,
    signed,
    voltage_state,
)

# A player who chooses at random concedes once in this many chances.
RARE_PICK = 100
ENTRY_HEADINGS = ("BC", "EF")


class RoundBegan(NarratedEvent, tag="voltage-round"):
    rule = "voltage-rounds"
    round: int
    rounds: int
    first: int
    last: int
    survivors: bool = False

    def tell(self) -> Narration:
        title = f"Round {self.round} of {self.rounds}" + ", for the survivors" * self.survivors
        turns = f"turn {self.first}" if self.first == self.last else f"turns {self.first} to {self.last}"
        return Narration(f"{title}: {turns}", heading=True)


class ShipChosen(NarratedEvent, tag="voltage-chosen"):
    rule = "voltage-rounds"
    seat: str
    pilot: str
    ship: str

    def words(self) -> str:
        if self.seat == self.pilot:
            return f"{self.seat} takes {self.ship} from the pool."
        return f"{self.seat} assigns {self.ship} to {self.pilot}."


class Entered(NarratedEvent, tag="voltage-entered"):
    rule = "voltage-entry"
    says = "{seat} brings on {ship} in {hex}, heading {heading}."
    seat: str
    ship: str
    hex: str
    heading: str

    def handover(self) -> tuple[str, str]:
        return self.ship, self.seat


class RoundEnded(NarratedEvent, tag="voltage-round-ended"):
    rule = "voltage-exit"
    round: int
    voltage: int

    def words(self) -> str:
        return (
            f"Round {self.round} is over. The Monster's PFs are gone, and its voltage stays at {signed(self.voltage)}."
        )


def _may_concede(game: VoltageState, seat: str) -> bool:
    return seat in game.players and seat not in game.conceded


def _check_concession(table: Battle, seat: str) -> None:
    if not _may_concede(voltage_state(table.world), seat):
        raise IllegalActionError("Only a player can concede, and only once.", "voltage-victory")


def _conceding(may: bool, pick: Pick) -> bool:
    return may and not pick("Concede? (dial 0 to do so)", range(RARE_PICK))


def ships_left(game: VoltageState) -> list[str]:
    wanted = "escaped" if game.round > game.terms.ships else "ready"
    return [name for name, pool_ship in game.pool.items() if pool_ship.state == wanted]


def order_of_picks(kit: Kit, game: VoltageState) -> list[tuple[str, str]]:
    """Who chooses, and for whom."""
    if favoured := {"first": kit.seats[0], "second": kit.seats[1]}.get(kit.values["voltage.first_choice"]):
        return [(seat, seat) for seat in (favoured, rival_of(kit, favoured))]
    if game.round == game.terms.ships:
        return [(monster_seat(kit), seat) for seat in game.players]
    return [(seat, seat) for seat in game.players[:: 1 if game.round % 2 else -1]]


class Rounds(Step[Battle], tag="voltage-rounds"):
    def run(self, table: Battle) -> None:
        game, turn = voltage_state(table.world), table.world.turn
        terms = game.terms
        survivors = sum(pool_ship.state == "escaped" for pool_ship in game.pool.values())
        if game.round == terms.rounds or (game.round == terms.ships and survivors < 2):
            monster_survives(table)
            return
        game.round += 1
        game.first_turn, game.last_turn = turn + 1, turn + turns_in(table.kit.values, game.round)
        table.emit(RoundBegan(game.round, terms.rounds, turn + 1, game.last_turn, game.round > terms.ships))
        picks = [Choosing(seat, pilot) for seat, pilot in order_of_picks(table.kit, game)]
        table.call(*picks, Entering(list(table.kit.seats)), Turns())


class TakeShip(Action, tag="voltage-ship"):
    ship: str


class ShipChoice(Decision, tag="voltage-ship"):
    pilot: str
    ships: list[str]
    may_concede: bool

    def build(self, pick: Pick) -> Action:
        return Concede() if _conceding(self.may_concede, pick) else TakeShip(pick("Ship", self.ships))


class Choosing(Step[Battle, TakeShip | Concede], tag="voltage-choosing"):
    accepts = (TakeShip, Concede)
    rule = "voltage-rounds"
    seat: str
    pilot: str

    def run(self, table: Battle) -> tuple[str, ...] | None:
        ships = ships_left(voltage_state(table.world))
        if len(ships) > 1:
            return (self.seat,)
        self.apply(table, self.seat, TakeShip(ships[0]))
        return None

    def decision(self, table: Battle, seat: str) -> Decision:
        game = voltage_state(table.world)
        return ShipChoice(self.pilot, ships_left(game), _may_concede(game, seat))

    def check(self, table: Battle, seat: str, action: TakeShip | Concede) -> None:
        if isinstance(action, Concede):
            _check_concession(table, seat)
        elif action.ship not in (ships := ships_left(voltage_state(table.world))):
            raise IllegalActionError(unknown("ship left in the pool", action.ship, ships), self.rule)

    def warnings(self, table: Battle, seat: str, action: TakeShip | Concede) -> list[OrderWarning]:
        return [concession_warning(table.kit, table.world, seat, table.conceded)] if isinstance(action, Concede) else []

    def apply(self, table: Battle, seat: str, action: TakeShip | Concede) -> None:
        if isinstance(action, Concede):
            concede(table, seat)
            judge_concession(table)
            return
        pool_ship = voltage_state(table.world).pool[action.ship]
        pool_ship.state, pool_ship.pilot = "chosen", self.pilot
        table.emit(ShipChosen(seat, self.pilot, action.ship))
        table.then()


class Enter(Action, tag="voltage-entry"):
    heading: Heading
    row: int = 0
    # The Monster's: each PF's design and heading.
    pfs: Annotated[list[tuple[str, Heading]], Meta(max_length=20)] = []


class EntryChoice(Decision, tag="voltage-entry"):
    column: int
    rows: list[int]
    headings: str
    # How many PFs are to be chosen, and from which designs.
    pfs: int
    designs: list[str]
    may_concede: bool

    def build(self, pick: Pick) -> Action:
        if _conceding(self.may_concede, pick):
            return Concede()
        pfs = [(pick("PF", self.designs), pick("Its heading", HEADINGS)) for _ in range(self.pfs)]
        return Enter(pick("Heading", self.headings), pick("Row", self.rows), pfs)  # type: ignore[arg-type]


class Entering(SecretOrders[Battle, Enter | Concede], tag="voltage-entering"):
    accepts = (Enter, Concede)
    rule = "voltage-entry"
    waiting: list[str]

    def unanswered(self, table: Battle) -> tuple[str, ...]:
        return tuple(self.waiting)

    def ask_again(self, table: Battle, seat: str) -> None:
        self.waiting = list(table.kit.seats)

    def resolve(self, table: Battle) -> None:
        kit, world, game = table.kit, table.world, voltage_state(table.world)
        world.powered = False
        for pool_ship in game.pool.values():
            if pool_ship.state == "chosen":
                entry = self._entry(table, pool_ship.pilot)
                at = from_offset(self.decision(table, pool_ship.pilot).column, entry.row)
                enter(table, pool_ship, at, HEADINGS.index(entry.heading))
                table.emit(Entered(pool_ship.pilot, pool_ship.purchase.design, label(at), entry.heading))
        entry = self._entry(table, monster_seat(kit))
        place_monster(table, entry.heading)
        game.broods = [PfSlot(design) for design, _ in entry.pfs]
        for slot, (_, heading) in zip(game.broods, entry.pfs, strict=True):
            launch_pf(table, slot, heading)
        game.entries = {}

    def _entry(self, table: Battle, seat: str) -> EntryPoint:
        """A game that was sampled from another seat's view has lost this one's entry, and takes a plain one."""
        if entry := voltage_state(table.world).entries.get(seat):
            return entry
        choice = self.decision(table, seat)
        pfs = [(design, "A") for design in choice.designs[:1] * choice.pfs]
        return EntryPoint(choice.headings[0], choice.rows[len(choice.rows) // 2], pfs)  # type: ignore[arg-type]

    def decision(self, table: Battle, seat: str) -> EntryChoice:
        kit, game = table.kit, voltage_state(table.world)
        if seat not in game.players:
            column, row = kit.values["voltage.monster.column"], kit.values["voltage.monster.row"]
            return EntryChoice(column, [row], HEADINGS, game.terms.pfs, market_of(kit).pfs, False)
        column = (1, kit.columns)[side := game.players.index(seat)]
        rows = [row for row in range(1, kit.rows + 1) if from_offset(column, row) not in kit.terrain.solid]
        return EntryChoice(column, rows, ENTRY_HEADINGS[side], 0, [], _may_concede(game, seat))

    def check(self, table: Battle, seat: str, action: Enter | Concede) -> None:
        if isinstance(action, Concede):
            _check_concession(table, seat)
            return
        choice = self.decision(table, seat)
        if action.heading not in choice.headings:
            raise IllegalActionError(f"{seat} enters on heading {' or '.join(choice.headings)}.", self.rule)
        if seat != monster_seat(table.kit) and action.row not in choice.rows:
            if 1 <= action.row <= table.kit.rows:
                raise IllegalActionError(f"A planet or sun fills row {action.row} of that edge.", self.rule)
            raise IllegalActionError(f"The rows run from 1 to {table.kit.rows}.", self.rule)
        if len(action.pfs) != choice.pfs:
            wanted = counted(choice.pfs, "PF")
            raise IllegalActionError(f"{seat} has {wanted} to choose, not {len(action.pfs)}.", "monster-pfs")
        for design, _ in action.pfs:
            if design not in choice.designs:
                raise IllegalActionError(unknown("combat PF", design, choice.designs), "monster-pfs")

    def warnings(self, table: Battle, seat: str, action: Enter | Concede) -> list[OrderWarning]:
        return [concession_warning(table.kit, table.world, seat, table.conceded)] if isinstance(action, Concede) else []

    def apply(self, table: Battle, seat: str, action: Enter | Concede) -> None:
        if isinstance(action, Concede):
            concede(table, seat)
            judge_concession(table)
            return
        voltage_state(table.world).entries[seat] = EntryPoint(action.heading, action.row, list(action.pfs))
        self.waiting.remove(seat)


def close_round(table: Battle) -> None:
    """Close the round after its last turn, or sooner if the players have nothing left on the map that could score."""
    kit, world, game = table.kit, table.world, voltage_state(table.world)
    playing = any(unit.seat in game.players for unit in with_role(kit, world, "ship", "craft", "seeker"))
    if playing and world.turn < game.last_turn:
        return
    lose_remaining_ships(table, "is still on the map, and is destroyed")
    emit_public(table, RoundEnded(game.round, game.voltage))
    world.units, world.gone, world.links, game.broods = {}, [], [], []
    world.annexes = {tag: annex for tag, annex in world.annexes.items() if not annex.on_map}
    break_off(table)
