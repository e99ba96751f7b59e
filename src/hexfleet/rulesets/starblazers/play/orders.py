"""Steps 2 to 6: special power, written orders, command groups, stealth, warp and SMITE."""

from hexfleet.authoring import Hex, Row, counted, hexes
from hexfleet.rulesets.starblazers.model import events
from hexfleet.rulesets.starblazers.model.battle import Battle, special_weapons, total, works
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Order, Ship, Squadron, World
from hexfleet.rulesets.starblazers.play.damage import hurt, remove
from hexfleet.rulesets.starblazers.play.flights import offer_launches
from hexfleet.rulesets.starblazers.play.forms import Form, FormOption, HexRange
from hexfleet.rulesets.starblazers.play.hazards import lay, scatter
from hexfleet.rulesets.starblazers.play.helm import LONG_RUN, can_steer
from hexfleet.rulesets.starblazers.play.visibility import audience


def regain_power(table: Battle) -> None:
    for ship in table.world.afloat():
        if ship.mode != "subspace":
            ship.power = min(table.kit.records[ship.id].power, ship.power + table.kit.rules["power.regained"])


def warp_row(kit: Kit, ship_id: str) -> Row:
    design, chart = kit.design(ship_id), kit.charts["warp"]
    if design.kind == "ship":
        return chart.at(design.size_class)
    return chart["large" if design.kind == "planetoid" else design.size]


def command_radius(kit: Kit, ship_id: str) -> int:
    design, chart = kit.design(ship_id), kit.charts["command_radius"]
    rows = [chart[trait] for trait in design.traits if trait in chart] or [chart.at(design.size_class)]
    return max(int(row["radius"]) for row in rows)


def smite_row(kit: Kit, ship: Ship) -> Row | None:
    return next((kit.charts["smite"][name] for name in ("smite-2", "smite-1") if works(kit, ship, name)), None)


def orders_form(table: Battle, seat: str) -> Form:
    kit, world = table.kit, table.world
    form = Form.blank(kit, "orders")
    for ship in world.afloat(seat):
        if ship.broken("command-bridge"):
            continue
        offer_launches(table, form, ship)
        form.offer(ship.id, "power", f"Special power ({ship.power})", "power", _power_options(kit, world, ship))
        form.offer(ship.id, "depth", "Stealth", "stealth", _depth_options(kit, ship))
        if works(kit, ship, "acacbi") and len(world.afloat(seat)) > 1:
            meaning = "The ships of a group defend one another, and test morale on their combined damage."
            do, label = ("link", "Form it again") if ship.unlinked else ("unlink", "Disband it")
            change = FormOption(do, label, help=meaning)
            form.offer(ship.id, "group", "Command group", "command-groups", [change])
    return form


def _depth_options(kit: Kit, ship: Ship) -> list[FormOption]:
    options = []
    if ship.mode:
        options.append(FormOption("surface", "Surface"))
    if ship.mode != "stealth" and (works(kit, ship, "sss") or works(kit, ship, "dss")):
        options.append(FormOption("stealth", "Stealth mode"))
    if ship.mode != "subspace" and works(kit, ship, "dss") and ship.power >= (cost := _subspace_cost(kit, ship)):
        meaning = "Only anti-submarine missiles can hit it there. It regains no power until it comes up."
        options.append(FormOption("subspace", f"True subspace ({cost} power)", help=meaning))
    return options


def _subspace_cost(kit: Kit, ship: Ship) -> int:
    return int(kit.charts["subspace_cost"].at(kit.design(ship.id).size_class)["power"])


def _power_options(kit: Kit, world: World, ship: Ship) -> list[FormOption]:
    rules, options = kit.rules, []
    if ship.mode:
        return []
    if not ship.charged and special_weapons(kit, ship) and ship.power >= rules["special.power"]:
        run = rules["special.steady_run"]
        meaning = (
            f"It can fire from next turn on, ahead, if the ship does not turn in the last {run} hexes of its move."
        )
        options.append(FormOption("charge", f"Charge the special weapon ({rules['special.power']})", help=meaning))
    if works(kit, ship, "magnetron") and ship.power >= rules["special.wave_power"]:
        meaning = "It lasts this turn. It hurts the enemies in its reach, and weakens all fire into it, yours too."
        options.append(FormOption("wave", f"Raise a magnetronic wave ({rules['special.wave_power']})", help=meaning))
    if works(kit, ship, "warp") and can_steer(ship) and ship.power >= (row := warp_row(kit, ship.id))["power"]:
        if ship.fleeing:
            options.append(FormOption("warp-out", "Warp out of the battle"))
        elif kit.has_room(ship.at, row["least"], row["most"]):
            reach = [HexRange(ship.at, row["least"], row["most"])]
            meaning = "It takes the place of its move. It may scatter, faces at random, and fires only in defence."
            options.append(FormOption("warp", f"Tactical warp ({row['power']})", reach=reach, help=meaning))
    smite = smite_row(kit, ship)
    if smite and ship.power >= smite["power"]:
        reach, cost = [HexRange(ship.at, 0, smite["range"])], smite["power"]
        loads = [("smite-mines", kind, f"{kind} mines") for kind, count in ship.mines.items() if count]
        if _smite_craft(kit, world, ship, smite):
            loads.append(("smite-craft", "", "nearby craft"))
        if _smite_ships(kit, world, ship, "satellite", 100):
            loads.append(("smite-satellites", "", "nearby satellites"))
        loads += [
            ("smite-ship", s.id, kit.name(s.id)) for s in _smite_ships(kit, world, ship, "ship", smite["ship_class"])
        ]
        options += [FormOption(do, f"SMITE {what} ({cost})", target, reach=reach) for do, target, what in loads]
    return options


def _smite_craft(kit: Kit, world: World, ship: Ship, smite: Row) -> list[Squadron]:
    room, load = smite["craft"], []
    for squadron in world.aloft(ship.seat):
        if squadron.size <= room and world.apart(ship.id, squadron.id) <= kit.rules["special.smite_reach"]:
            room -= squadron.size
            load.append(squadron)
    return load


def _smite_ships(kit: Kit, world: World, ship: Ship, kind: str, largest: int) -> list[Ship]:
    return [
        other
        for other in world.afloat(ship.seat)
        if other is not ship
        and not (other.mode or other.fleeing)
        and (design := kit.design(other.id)).kind == kind
        and design.size_class <= largest
        and hexes.distance(ship.at, other.at) <= kit.rules["special.smite_reach"]
    ]


def _given(table: Battle, *slots: str) -> list[tuple[Ship, Order]]:
    return [(table.world.ships[order.unit], order) for order in table.world.orders if order.slot in slots]


def charge(table: Battle) -> None:
    for ship, order in _given(table, "power"):
        if order.do == "charge":
            ship.power -= table.kit.rules["special.power"]
            ship.charged = table.state.turn + 1
            table.emit(events.Charged(unit=ship.id, turn=ship.charged))
        elif order.do == "wave":
            ship.power -= table.kit.rules["special.wave_power"]
            ship.wave = True


def form_groups(table: Battle) -> None:
    kit, world = table.kit, table.world
    for ship, order in _given(table, "group"):
        ship.unlinked = order.do == "unlink"
    before = {ship.id: ship.group for ship in world.afloat()}
    for ship in world.afloat():
        ship.group = ""
    for leader in world.afloat():
        if leader.group or leader.unlinked or leader.mode or leader.fleeing or not works(kit, leader, "acacbi"):
            continue
        radius = command_radius(kit, leader.id)
        free = [ship for ship in world.afloat(leader.seat) if not (ship.group or ship.mode or ship.fleeing)]
        members = [ship for ship in free if hexes.distance(ship.at, leader.at) <= radius]
        if len(members) > 1:
            for ship in members:
                ship.group = leader.id
            if [ship.id for ship in members] != [each for each, group in before.items() if group == leader.id]:
                table.emit(events.Grouped(unit=leader.id, ships=len(members)))


def change_depth(table: Battle) -> None:
    kit = table.kit
    wanted = {ship.id: order.do for ship, order in _given(table, "depth")}
    for ship in table.world.afloat():
        if not kit.records[ship.id].stealthy:
            continue
        was, mode = ship.mode, wanted.get(ship.id, ship.mode)
        if mode == "surface" or not (works(kit, ship, "sss") or works(kit, ship, "dss")):
            mode = ""
        if mode == "subspace" and was != mode:
            ship.power -= _subspace_cost(kit, ship)
        if not ship.hidden:
            ship.last_seen = ship.at
        ship.mode, ship.contact = mode, ""
        if bool(was) != bool(mode):
            table.emit(events.Dived(unit=ship.id, change="fades from sight" if mode else "surfaces"))
        if was != mode and "subspace" in (was, mode) and mode:
            change = "enters true subspace" if mode == "subspace" else "comes up to stealth mode"
            table.emit(events.Dived(unit=ship.id, change=change), audience(ship))


def _emerge(table: Battle, ship: Ship, at: Hex) -> None:
    ship.at, ship.warped, ship.run = at, True, LONG_RUN
    there = [other for other in table.world.in_view() if other.at == at]
    if len(there) > 1:
        roll = table.roll(10)
        dice = table.kit.charts["warp_collision"].at(roll)["damage"]
        damages = [total(table, dice) for _ in there]
        table.emit(
            events.Collided(unit=ship.id, outcome="a collision" if any(damages) else "a near miss", rolls=[roll])
        )
        for other, damage in zip(there, damages, strict=True):
            hurt(table, other, damage)


def warp(table: Battle) -> None:
    kit = table.kit
    for ship, order in _given(table, "power"):
        if order.do == "warp-out":
            remove(table, ship, "fled", "warps out of the battle")
        elif order.do == "warp" and order.to:
            ship.power -= warp_row(kit, ship.id)["power"]
            at, rolls = scatter(table, order.to)
            ship.facing = (total(table, kit.charts["scatter"].at(rolls[0])["facing"]) - 1) % 6
            event = events.Warped(unit=ship.id, at=at, off=hexes.distance(at, order.to), rolls=rolls)
            event.note = "It fires only in defence this turn."
            table.emit(event)
            _emerge(table, ship, at)
        elif order.to and (smite := smite_row(kit, ship)):
            _smite(table, ship, order, smite, *scatter(table, order.to))


def ships_sent(kit: Kit, world: World, ship: Ship, order: Order) -> list[Ship]:
    """The ships that an order for special power sends to a hex."""
    if order.do == "smite-satellites" and (smite := smite_row(kit, ship)):
        return _smite_ships(kit, world, ship, "satellite", 100)[: smite["satellites"]]
    return [world.ships[order.target]] if order.do == "smite-ship" else [ship] * (order.do == "warp")


def _smite(table: Battle, ship: Ship, order: Order, smite: Row, at: Hex, rolls: list[int]) -> None:
    kit, world = table.kit, table.world
    ship.power -= smite["power"]
    if order.do == "smite-mines":
        table.emit(events.SentBySmite(unit=ship.id, load=f"{order.target} mines", rolls=rolls))
        ship.mines[order.target] -= lay(table, ship, order.target, at, min(smite["mines"], ship.mines[order.target]))
    elif order.do == "smite-craft":
        load = _smite_craft(kit, world, ship, smite)
        for squadron in load:
            squadron.at = at
        words = f"{counted(len(load), 'squadron')} to {hexes.label(at)}"
        table.emit(events.SentBySmite(unit=ship.id, load=words, rolls=rolls))
    else:
        for other in ships_sent(kit, world, ship, order):
            if not other.fate:
                table.emit(
                    events.SentBySmite(unit=ship.id, load=f"{kit.name(other.id)} to {hexes.label(at)}", rolls=rolls)
                )
                _emerge(table, other, at)
