"""Lost ships, concession, and the ways in which the scenario ends."""

from collections.abc import Iterable

from hexfleet.core.contract import Action
from hexfleet.core.ruleset import Narration
from hexfleet.rulesets.sfb.energy.form import Line, switch
from hexfleet.rulesets.sfb.kit import Battle, Kit
from hexfleet.rulesets.sfb.log import Told, note
from hexfleet.rulesets.sfb.parts import System
from hexfleet.rulesets.sfb.state import Plan, Unit, World
from hexfleet.rulesets.sfb.units import remove
from hexfleet.rulesets.sfb.voltage.campaign import campaign_of, monster_seat
from hexfleet.rulesets.sfb.voltage.market import market_of


class ShipLost(Told, tag="voltage-lost"):
    rule = "voltage-exit"
    says = "{unit} {how}. The Monster is credited with {price:g} BPV, and has {total:g} of the {goal} that it needs."
    unit: str
    how: str
    price: float
    total: float
    goal: int


class Conceded(Told, tag="voltage-conceded"):
    rule = "voltage-victory"
    seat: str
    both: bool

    def words(self) -> str:
        return f"{self.seat} concedes" + (" too." if self.both else ". Play goes on unless its rival does too.")


class Decided(Told, tag="voltage-decided"):
    rule = "voltage-victory"
    # Empty for a draw.
    winner: str
    destroyed: bool
    voltage: int
    lost: float

    def tell(self) -> Narration:
        if self.destroyed:
            return Narration(f"The Monster bursts at {self.voltage:+} volts, and {self.winner} wins.", heading=True)
        result = "it wins" if self.winner else "the game is a draw"
        text = f"The Monster survives at {self.voltage:+} volts, with {self.lost:g} BPV of ships lost: {result}."
        return Narration(text, heading=True)


class Concede(Action, tag="voltage-concede"):
    pass


def write_off(table: Battle, unit: Unit, how: str) -> None:
    """Credit the Monster with a ship of the pool that is gone for good. A PF is worth its share of the flotilla."""
    campaign = campaign_of(table.world)
    if berth := campaign.berth_of(unit):
        berth.flying.remove(unit.id)
        if not berth.flying:
            berth.state = "escaped" if berth.survivors else "lost"
        flotilla = market_of(table.kit).listings[berth.purchase.design].flotilla
        price = berth.price / (table.kit.values["gunboats.flotilla"] if flotilla else 1)
        campaign.lost = round(campaign.lost + price, 6)
        note(table, ShipLost(unit.id, how, round(price, 1), round(campaign.lost, 1), campaign.terms.goal))


def strand(table: Battle, how: str) -> None:
    """Every ship of the pool that is still on the map is lost."""
    for unit in list(table.world.units.values()):
        if campaign_of(table.world).berth_of(unit):
            write_off(table, unit, how)
            remove(table, unit, "destroyed")


def concede(table: Battle, seat: str) -> None:
    conceded = campaign_of(table.world).conceded
    conceded.append(seat)
    note(table, Conceded(seat, len(conceded) == 2))
    table.reveal()


def judge_concession(table: Battle) -> None:
    if len(campaign_of(table.world).conceded) == 2:
        strand(table, "is abandoned")
        monster_survives(table, "concession")


def judge_voltage(table: Battle) -> None:
    campaign = campaign_of(table.world)
    if not table.state.result and abs(campaign.voltage) >= campaign.terms.volts:
        winner = campaign.players[campaign.voltage < 0]
        note(table, Decided(winner, True, campaign.voltage, campaign.lost))
        table.finish([winner], "negative-voltage" if campaign.voltage < 0 else "positive-voltage")


def monster_survives(table: Battle, ending: str = "") -> None:
    campaign = campaign_of(table.world)
    lost = round(campaign.lost, 1)
    winner = monster_seat(table.kit) if lost >= campaign.terms.goal else ""
    note(table, Decided(winner, False, campaign.voltage, lost))
    table.finish([winner] if winner else [], ending or ("ships-destroyed" if winner else "stalemate"))


class Colours(System):
    """Lets a player concede on the energy form."""

    name = "colours"

    def lines(self, kit: Kit, world: World, unit: Unit) -> Iterable[Line]:
        campaign = campaign_of(world)
        if unit.seat in campaign.players and unit.seat not in campaign.conceded:
            line = switch("concede", "Concede the game", "Last resorts", "voltage-victory", {})
            line.once = line.drastic = True
            yield line

    def power(self, table: Battle, unit: Unit, plan: Plan) -> None:
        if plan.get("concede") == "on":
            concede(table, unit.seat)
