"""Steps 7, 9 and 22: launching, flying and recovering craft, and laying mines."""

from hexfleet.authoring import counted, hexes, line_to
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Order, Ship, Squadron
from hexfleet.rulesets.starblazers.play.damage import lose_craft
from hexfleet.rulesets.starblazers.play.forms import Form, FormOption, HexRange, Limit
from hexfleet.rulesets.starblazers.play.hazards import lay, scatter
from hexfleet.rulesets.starblazers.play.missions import mission_in_words, missions_for


def spare_troops(kit: Kit, ship: Ship) -> int:
    """A ship keeps half of its own marines aboard."""
    return max(0, ship.troops - int(kit.charts["marines"].at(kit.design(ship.id).size_class)["troops"]) // 2)


def _deck(kit: Kit, form: Form, ship: Ship) -> dict[str, int] | None:
    """What a launch or a landing uses up, or None if the deck is shut."""
    if ship.fate or ship.broken("hangar") or ship.speed > kit.rules["flight.carrier_speed"]:
        return None
    most = kit.rules["flight.per_turn"]
    refusal = f"{kit.name(ship.id)} can handle only {counted(most, 'squadron')} a turn."
    form.limits[f"{ship.id} deck"] = Limit(most, refusal)
    return {f"{ship.id} deck": 1}


def offer_launches(table: Battle, form: Form, ship: Ship) -> None:
    kit = table.kit
    ready = [squadron for squadron in table.world.aboard(ship.id) if squadron.ready <= table.state.turn]
    if ready and (uses := _deck(kit, form, ship)):
        for squadron in ready:
            options = [
                FormOption(
                    name,
                    f"Launch: {name} ({kit.charts['missions'][name]['code']})",
                    uses=uses,
                    help=mission_in_words(kit, squadron.id, name),
                )
                for name in missions_for(kit, squadron.id)
            ]
            form.offer(squadron.id, "launch", "Mission", "missions", options)


def launch(table: Battle) -> None:
    kit, world = table.kit, table.world
    for order in world.orders:
        if order.slot != "launch" or not (squadron := world.squadrons[order.unit]).size:
            continue
        home, craft, specials = (
            world.ships[kit.units[order.unit].home],
            kit.craft(order.unit),
            kit.charts["craft_specials"],
        )
        squadron.at, squadron.mission, squadron.fuel = home.at, order.do, kit.flight(order.unit)["turns"]
        squadron.shots = (
            specials[craft["weapon"]]["shots"] if craft["weapon"] in specials else int(bool(craft["weapon"]))
        )
        if order.do == "shuttle":
            seats = squadron.size * kit.charts["shuttles"][craft["shuttle"]]["troops"]
            squadron.troops = min(seats, spare_troops(kit, home))
            home.troops -= squadron.troops
        note = mission_in_words(kit, order.unit, order.do)
        table.emit(events.Launched(unit=order.unit, mission=order.do, note=note))
    world.orders = []


def craft_form(table: Battle, seat: str) -> Form:
    kit, world = table.kit, table.world
    form = Form.blank(kit, "craft")
    laying = kit.rules["minefield.laying_range"]
    for squadron in world.aloft(seat):
        at, home = world.where(squadron.id), world.ships[kit.units[squadron.id].home]
        most = max(0, kit.flight(squadron.id)["most"] - squadron.slowed)
        reach, away = [HexRange(at, 0, most)], hexes.distance(at, home.at)
        if (leash := kit.charts["missions"][squadron.mission]["leash"]) and not home.fate:
            reach.append(HexRange(home.at, 0, max(leash, away - most)))
        options = [FormOption("fly", "Fly to a hex", reach=reach)]
        if away <= most and (uses := _deck(kit, form, home)):
            options.append(FormOption("land", f"Land on {kit.name(home.id)}", uses=uses))
        if kit.craft(squadron.id)["trait"] == "warp":
            row = kit.charts["warp"]["bomber"]
            if kit.has_room(at, row["least"], row["most"]) and not leash:
                options.append(FormOption("warp", "Tactical warp", reach=[HexRange(at, row["least"], row["most"])]))
        form.offer(squadron.id, "flight", "Flight", "craft", options)
        if squadron.mission == "minelaying" and squadron.shots:
            kinds = [kind for kind in kit.charts["craft_secondary"]["M"]["uses"] if kind in ("orbital", "stealth")]
            options = [FormOption(kind, f"Lay {kind} mines", reach=[HexRange(at, 0, laying)]) for kind in kinds]
            form.offer(squadron.id, "mines", "Mines, before it flies", "mines", options)
    for ship in world.afloat(seat):
        kinds = [kind for kind, count in ship.mines.items() if count and not ship.warped]
        options = [FormOption(kind, f"Lay {kind} mines", reach=[HexRange(ship.at, 0, laying)]) for kind in kinds]
        form.offer(ship.id, "mines", "Mines", "mines", options)
    return form


def _recalls(table: Battle) -> list[Order]:
    """A squadron that is past its leash and has no order flies back toward its carrier."""
    kit, world = table.kit, table.world
    ordered = {order.unit for order in world.orders if order.slot == "flight"}
    recalls = []
    for squadron in world.aloft():
        leash, home = kit.charts["missions"][squadron.mission]["leash"], world.ships[kit.units[squadron.id].home]
        if leash and not home.fate and squadron.id not in ordered:
            way = line_to(world.where(squadron.id), home.at)
            if (hexes_back := min(len(way) - leash, kit.flight(squadron.id)["most"] - squadron.slowed)) > 0:
                recalls.append(Order(squadron.id, "flight", "fly", to=way[hexes_back - 1]))
    return recalls


def mines_in(table: Battle, order: Order) -> int:
    """The factors that an order to lay mines puts down."""
    if ship := table.world.ships.get(order.unit):
        return min(ship.mines[order.do], int(table.kit.rules["minefield.laid_at_once"]))
    return table.world.squadrons[order.unit].size


def fly(table: Battle) -> None:
    kit, world = table.kit, table.world
    for order in world.orders + _recalls(table):
        if order.slot == "mines" and order.to:
            count = mines_in(table, order)
            if ship := world.ships.get(order.unit):
                ship.mines[order.do] -= count
            else:
                world.squadrons[order.unit].shots = 0
            lay(table, ship or world.squadrons[order.unit], order.do, order.to, count, armed=False)
            continue
        squadron = world.squadrons[order.unit]
        start = world.where(squadron.id)
        if order.do == "warp" and order.to:
            squadron.at, rolls = scatter(table, order.to)
            table.emit(
                events.Warped(unit=order.unit, at=squadron.at, off=hexes.distance(squadron.at, order.to), rolls=rolls)
            )
            continue
        end = order.to or world.ships[kit.units[squadron.id].home].at
        squadron.at, squadron.landing = end, order.do == "land"
        squadron.speed = max(squadron.speed, hexes.distance(start, end))
        if start != end:
            if kit.asteroids:
                world.trails[squadron.id] = line_to(start, end)
            table.emit(events.Flew(unit=order.unit, at=end, speed=squadron.speed))
    world.orders = []


def circle(table: Battle) -> None:
    """A squadron that is given no move circles in its hex at its least speed."""
    for squadron in table.world.aloft():
        squadron.speed = table.kit.flight(squadron.id)["least"]


def recover(table: Battle) -> None:
    kit, world = table.kit, table.world
    for squadron in world.aloft():
        home = world.ships[kit.units[squadron.id].home]
        squadron.fuel -= 1
        if squadron.landing and not home.fate:
            home.troops += squadron.troops
            ready = table.state.turn + 1 + kit.rules["flight.rearm_turns"]
            world.squadrons[squadron.id] = Squadron(squadron.id, squadron.seat, squadron.size, ready=ready)
            table.emit(events.Landed(unit=squadron.id))
        elif squadron.fuel <= 0:
            lose_craft(table, squadron, squadron.size, "for want of fuel")
        squadron.landing = False
