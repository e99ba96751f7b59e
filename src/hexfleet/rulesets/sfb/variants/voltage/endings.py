"""Lost ships, concession, and the ways in which the scenario ends."""

from collections.abc import Iterable, Sequence

from hexfleet.authoring import Action, Narration, OrderWarning, dry_table, plural
from hexfleet.rulesets.sfb.model.energy_form import FormLine, switch
from hexfleet.rulesets.sfb.model.kit import Battle, Kit, System
from hexfleet.rulesets.sfb.model.state import Plan, Unit, World
from hexfleet.rulesets.sfb.play.log import Mishap, NarratedEvent, emit_public
from hexfleet.rulesets.sfb.play.units import remove
from hexfleet.rulesets.sfb.play.view import copy_of
from hexfleet.rulesets.sfb.variants.voltage.market import market_of
from hexfleet.rulesets.sfb.variants.voltage.state import rival_of, signed, voltage_state
from hexfleet.rulesets.sfb.variants.voltage.victory import charged_by


class ShipLost(Mishap, tag="voltage-lost"):
    rule = "voltage-exit"
    log_as = "major"
    says = "{unit} {how}. The Monster is credited with {price:g} BPV, and has {total:g} of the {goal} that it needs."
    how: str
    price: float
    total: float
    goal: int


class Conceded(NarratedEvent, tag="voltage-conceded"):
    rule = "voltage-victory"
    log_as = "major"
    seat: str
    both: bool

    def words(self) -> str:
        return f"{self.seat} concedes" + (" too." if self.both else ". Play goes on unless its rival does too.")


class Decided(NarratedEvent, tag="voltage-decided"):
    rule = "voltage-victory"
    # Empty for a draw.
    winner: str
    destroyed: bool
    voltage: int
    lost: float
    # The seat that would have won, had it not conceded.
    conceded: str = ""

    def tell(self) -> Narration:
        volts = f"{signed(self.voltage)} {plural('volt', abs(self.voltage))}"
        if self.conceded:
            end = f"The Monster {'bursts' if self.destroyed else 'survives'} at {volts}"
            return Narration(f"{end}, but {self.conceded} has conceded, so nobody wins.", heading=True)
        if self.destroyed:
            return Narration(f"The Monster bursts at {volts}, and {self.winner} wins.", heading=True)
        result = "it wins" if self.winner else "the game is a draw"
        text = f"The Monster survives at {volts}, with {self.lost:g} BPV of ships lost: {result}."
        return Narration(text, heading=True)


class Concede(Action, tag="voltage-concede"):
    pass


def price_of(kit: Kit, world: World, unit: Unit) -> float:
    """What the Monster is credited with for it. A PF is worth its share of the flotilla."""
    if (pool_ship := voltage_state(world).pool_ship_of(unit)) is None:
        return 0.0
    flotilla = market_of(kit).listings[pool_ship.purchase.design].flotilla
    return float(pool_ship.price / (kit.values["gunboats.flotilla"] if flotilla else 1))


def credit_loss(table: Battle, unit: Unit, how: str) -> None:
    """Credit the Monster with a ship of the pool that is gone for good."""
    game = voltage_state(table.world)
    if pool_ship := game.pool_ship_of(unit):
        price = price_of(table.kit, table.world, unit)
        pool_ship.flying.remove(unit.id)
        if not pool_ship.flying:
            pool_ship.state = "escaped" if pool_ship.survivors else "lost"
        game.lost = round(game.lost + price, 6)
        emit_public(table, ShipLost(unit.id, how, round(price, 1), round(game.lost, 1), game.terms.goal))


def lose_remaining_ships(table: Battle, how: str) -> None:
    """Every ship of the pool that is still on the map is lost."""
    for unit in list(table.world.units.values()):
        if voltage_state(table.world).pool_ship_of(unit):
            credit_loss(table, unit, how)
            remove(table, unit, "destroyed")


def concede(table: Battle, seat: str) -> None:
    conceded = voltage_state(table.world).conceded
    conceded.append(seat)
    emit_public(table, Conceded(seat, len(conceded) == 2))
    table.reveal()


def concession_warning(kit: Kit, world: World, seat: str, conceded: Sequence[str]) -> OrderWarning:
    """`conceded` are the seats that have given the whole game up, and so cannot win."""
    rival = rival_of(kit, seat)
    if rival not in voltage_state(world).conceded:
        text = f"Conceding cannot be taken back. You play on, and the game ends as soon as {rival} concedes too."
        return OrderWarning(text, "voltage-victory")
    table = dry_table(kit, copy_of(world), world.turn)
    lose_remaining_ships(table, "is abandoned")
    outcome = "a win for the Monster" if kit.victory.winners(table.world, conceded) else "a draw"
    text = f"{rival} has conceded, so this ends the game as {outcome}. {kit.victory.consequence(world, table.world)}"
    return OrderWarning(text.strip(), "voltage-victory")


def judge_concession(table: Battle) -> None:
    if len(voltage_state(table.world).conceded) == 2:
        lose_remaining_ships(table, "is abandoned")
        monster_survives(table, "concession")


def judge_voltage(table: Battle) -> None:
    game = voltage_state(table.world)
    if not table.state.result and (winner := charged_by(game)):
        winners = table.kit.victory.winners(table.world, table.conceded)
        emit_public(table, Decided("".join(winners), True, game.voltage, game.lost, "" if winners else winner))
        table.finish(winners, "negative-voltage" if game.voltage < 0 else "positive-voltage")


def monster_survives(table: Battle, ending: str = "") -> None:
    game = voltage_state(table.world)
    earned, winners = (table.kit.victory.winners(table.world, conceded) for conceded in ((), table.conceded))
    passed_over = "" if winners else "".join(earned)
    emit_public(table, Decided("".join(winners), False, game.voltage, round(game.lost, 1), passed_over))
    table.finish(winners, ending or ("ships-destroyed" if earned else "stalemate"))


class ConcessionLine(System):
    """Lets a player concede on the energy form."""

    name = "colours"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[FormLine]:
        game = voltage_state(world)
        if unit.seat in game.players and unit.seat not in game.conceded:
            line = switch("concede", "Concede the game", "Last resorts", "voltage-victory", {})
            line.once = line.drastic = True
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("concede") == "on":
            concede(table, unit.seat)
