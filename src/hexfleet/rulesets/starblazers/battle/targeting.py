"""Step 13: the form on which a seat declares its fire, and the one for answering a vessel that is then spotted."""

from hexfleet.core import hexes
from hexfleet.rulesets.starblazers.battle.aiming import Sight, craft_shot, radar_percent, turret_ready
from hexfleet.rulesets.starblazers.battle.boarding import can_board
from hexfleet.rulesets.starblazers.battle.flights import spare_troops
from hexfleet.rulesets.starblazers.battle.forms import Form, Limit, Option
from hexfleet.rulesets.starblazers.battle.kit import Kit
from hexfleet.rulesets.starblazers.battle.world import Battle, Ship, Shot, Squadron

TURRET_ORDERS = {"fire": "Fire at ", "precision": "Precision salvo at ", "cartridge": "Cartridges at "}


def weapon_name(kit: Kit, ship_id: str, slot: str) -> str:
    kind, _, number = slot.partition(":")
    record, n = kit.records[ship_id], int(number)
    if kind.endswith("turret"):
        turret = record.turrets[n]
        return f"Turret {n + 1} ({turret.barrels} × {turret.type}, {turret.arc})"
    if kind.endswith("launcher"):
        return f"Launcher {n + 1} ({record.launchers[n]})"
    return f"Special weapon {n + 1} ({record.design.special[n]})"


def _option(kit: Kit, do: str, words: str, shot: Shot, uses: dict[str, int]) -> Option:
    mean = shot.rolls * shot.chance * (shot.damage + 5.5 * shot.dice) * shot.percent / 10_000
    label = words + kit.name(shot.target) + ("" if shot.percent else " (no effect)")
    return Option(do, label, shot.target, shot.chance, round(mean, 2), uses=uses)


def fire_form(table: Battle, seat: str, *, partial: bool = False) -> Form:
    """A `partial` form stops at the first ship with a choice, which is enough to tell whether the seat has any."""
    kit, world = table.kit, table.world
    form, enemy = Form.blank(kit, "fire"), kit.enemy(seat)
    mines = dict.fromkeys(hexes.label(field.at) for field in world.mines if field.seat == enemy and field.known)
    targets = [*(ship.id for ship in world.in_view(enemy)), *mines]
    threatened = _threatened(table, seat)
    for ship in world.afloat(seat):
        sights = [Sight(table, ship, target) for target in targets]
        _offer_guns(table, form, ship, sights, threatened)
        for number in range(len(ship.loads)):
            shots = filter(None, (sight.launcher(number) for sight in sights))
            label = f"{weapon_name(kit, ship.id, f'launcher:{number}')}, {ship.loads[number]} left"
            form.offer(
                ship.id,
                f"launcher:{number}",
                label,
                "ordnance",
                [_option(kit, "fire", "Launch at ", s, {}) for s in shots],
            )
        if ship.charged:
            _offer_special(table, form, ship, sights + [Sight(table, ship, each.id) for each in world.aloft(enemy)])
        if spare_troops(kit, ship) and not (ship.mode or ship.warped):
            form.offer(ship.id, "marines", "Marines", "boarding", _boardings(table, ship))
        if partial and form.lines:
            return form
    for squadron in world.aloft(seat):
        form.offer(squadron.id, "attack", "Attack", "craft-attacks", _craft_options(table, squadron, threatened))
    return form


def reply_form(table: Battle, seat: str) -> Form:
    """Guns that have no orders may take on a vessel that was spotted as it fired."""
    kit, world = table.kit, table.world
    form = Form.blank(kit, "reply")
    spotted = [ship.id for ship in world.afloat(kit.enemy(seat)) if ship.contact == "spotted"]
    busy = {(order.unit, order.slot) for order in world.orders}
    for ship in world.in_view(seat) if spotted else ():
        if not any(unit == ship.id and slot.startswith("special") for unit, slot in busy):
            _offer_guns(table, form, ship, [Sight(table, ship, target) for target in spotted], False, ("fire",))
    form.lines = [line for line in form.lines if (line.unit, line.slot) not in busy]
    return form


def _threatened(table: Battle, seat: str) -> bool:
    """Whether craft or ordnance could come this turn, judged by what the seat can see."""
    kit, world = table.kit, table.world
    own, enemy = [ship.at for ship in world.afloat(seat)], kit.enemy(seat)
    threats = [(world.where(each.id), kit.rules["flight.weapon_range"]) for each in world.aloft(enemy)]
    for ship in world.afloat(enemy):
        loaded = [name for name, loads in zip(kit.records[ship.id].launchers, ship.loads, strict=True) if loads]
        if loaded and ship.hidden:
            return True
        threats += [(ship.at, kit.charts["ordnance"][name]["range"]) for name in loaded]
    return any(hexes.distance(at, source) <= reach for source, reach in threats for at in own)


def _offer_guns(
    table: Battle,
    form: Form,
    ship: Ship,
    sights: list[Sight],
    threatened: bool,
    kinds: tuple[str, ...] = tuple(TURRET_ORDERS),
) -> None:
    kit = table.kit
    name, turrets = kit.name(ship.id), kit.records[ship.id].turrets
    guns, precision, cartridges = (f"{ship.id} {pool}" for pool in ("guns", "precision", "cartridges"))
    most = kit.rules["gunnery.precision_turrets"]
    refusal = f"{name} fires either one special weapon or its batteries, not both."
    form.limits[guns] = Limit(max(1, len(turrets)), refusal)
    form.limits[precision] = Limit(most, f"Only {most} of the turrets of {name} may fire a precision salvo.")
    form.limits[cartridges] = Limit(ship.cartridges, f"{name} has only {ship.cartridges} salvoes of cartridges.")
    uses = {"fire": {guns: 1}, "precision": {guns: 1, precision: 1}, "cartridge": {guns: 1, cartridges: 1}}
    in_play = [sight for sight in sights if sight.open and sight.modifier is not None]
    for number in range(len(turrets)):
        options = [
            _option(kit, do, TURRET_ORDERS[do], shot, uses[do])
            for do in kinds
            if do != "cartridge" or ship.cartridges
            for sight in in_play
            if (shot := sight.turret(number, do))
        ]
        if threatened and turret_ready(ship, number) and radar_percent(kit, ship):
            options.append(
                Option("defend", "Fire in defence", chance=kit.rules["defence.battery_chance"], uses={guns: 1})
            )
        if options:
            form.offer(ship.id, f"turret:{number}", weapon_name(kit, ship.id, f"turret:{number}"), "batteries", options)
    shots = filter(None, (sight.hunter() for sight in sights))
    form.offer(
        ship.id,
        "asms",
        "Anti-submarine missiles",
        "detection",
        [_option(kit, "fire", "Launch at ", s, {}) for s in shots],
    )


def _offer_special(table: Battle, form: Form, ship: Ship, sights: list[Sight]) -> None:
    kit = table.kit
    uses = {f"{ship.id} guns": form.limits[f"{ship.id} guns"].most}
    for number, name in enumerate(kit.design(ship.id).special):
        spreads = dict.fromkeys(kit.charts["spread"][name]["hexes"])
        options = [
            _option(kit, f"spread:{spread}", f"Spread {spread} at " if len(spreads) > 1 else f"{name} at ", shot, uses)
            for sight in sights
            if (shot := sight.special(number))
            for spread in spreads
        ]
        slot = f"special:{number}"
        form.offer(ship.id, slot, weapon_name(kit, ship.id, slot), "special-weapons", options)


def _boardings(table: Battle, unit: Ship | Squadron) -> list[Option]:
    ships = table.world.in_view(table.kit.enemy(unit.seat))
    return [Option("board", f"Board {table.kit.name(s.id)}", s.id) for s in ships if can_board(table, unit.id, s)]


def _craft_options(table: Battle, squadron: Squadron, threatened: bool) -> list[Option]:
    kit, world = table.kit, table.world
    enemy, weapon = kit.enemy(squadron.seat), kit.craft(squadron.id)["weapon"]
    at, reach = world.where(squadron.id), kit.rules["flight.weapon_range"]
    units: list[Ship | Squadron] = [*world.in_view(enemy), *world.aloft(enemy)]
    near = [unit.id for unit in units if unit.at and hexes.distance(at, unit.at) <= reach]
    options = [
        _option(kit, do, words, shot, {})
        for do, words in (("weapon", f"{weapon} at "), ("lasers", "Lasers at "))
        for target in near
        if (shot := craft_shot(table, squadron, do, target))
    ]
    if squadron.disrupted_until >= table.state.turn:
        return options
    guarding = squadron.mission in ("patrol", "escort") and weapon == "AM" and squadron.shots
    if guarding and threatened and any(hexes.distance(at, ship.at) <= reach for ship in world.afloat(squadron.seat)):
        options.append(Option("intercept", "AM at incoming ordnance"))
    return options + _boardings(table, squadron) if squadron.troops else options
