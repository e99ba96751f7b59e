"""Step 13: the form on which a seat declares its fire, and the one for answering a vessel that is then spotted."""

from collections.abc import Container

from hexfleet.authoring import Hex, hexes
from hexfleet.rulesets.starblazers.model.battle import Battle
from hexfleet.rulesets.starblazers.model.kit import Kit
from hexfleet.rulesets.starblazers.model.world import Ship, Shot, Squadron
from hexfleet.rulesets.starblazers.play.aiming import (
    Sight,
    craft_shot,
    defender_of,
    radar_percent,
    speed_modifier,
    turret_ready,
)
from hexfleet.rulesets.starblazers.play.boarding import can_board
from hexfleet.rulesets.starblazers.play.chances import mean_damage, mean_kills, shot_damage
from hexfleet.rulesets.starblazers.play.defence import covered_by, defence_chance
from hexfleet.rulesets.starblazers.play.flights import spare_troops
from hexfleet.rulesets.starblazers.play.forms import Form, FormOption, Limit
from hexfleet.rulesets.starblazers.play.missions import GUARDS
from hexfleet.rulesets.starblazers.play.raking import manoeuvre_in_words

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


def _option(kit: Kit, do: str, words: str, shot: Shot, uses: dict[str, int], meaning: str = "") -> FormOption:
    scaled = f" ({shot.percent}% damage)" if shot.manoeuvre != 100 else ""
    label = words + kit.name(shot.target) + (scaled if shot.percent else " (no effect)")
    meaning = "The mean is before defensive fire." if shot.ordnance else meaning
    return FormOption(do, label, shot.target, shot.chance, round(mean_damage(shot), 2), uses=uses, help=meaning)


def _dogfight_option(table: Battle, do: str, words: str, shot: Shot) -> FormOption:
    kit, victim = table.kit, defender_of(table.world, table.world.squadrons[shot.target])
    escorted = f" Its escort {kit.name(victim.id)} takes the attack." * (victim.id != shot.target)
    meaning = f"The mean is of craft shot down.{escorted}{' The enemy fires back.' * (do == 'lasers')}"
    kills = round(mean_kills(shot, victim.size), 2)
    return FormOption(do, words + kit.name(shot.target), shot.target, shot.chance, kills, help=meaning)


def fire_form(
    table: Battle, seat: str, *, partial: bool = False, aimed: Container[tuple[str, str]] | None = None
) -> Form:
    """A `partial` form stops at the first ship with a choice, which is enough to tell whether the seat has any.

    With `aimed`, which holds pairs of a ship and a target, it leaves out ships' fire at any other target."""
    kit, world = table.kit, table.world
    form, enemy = Form.blank(kit, "fire"), kit.terms.enemy(seat)
    mines = dict.fromkeys(hexes.label(field.at) for field in world.mines if field.seat == enemy and field.known)
    targets = [*(ship.id for ship in world.in_view(enemy)), *mines]
    threatened = _threatened(table, seat)
    for ship in world.afloat(seat):
        sights = [Sight(table, ship, target) for target in targets if aimed is None or (ship.id, target) in aimed]
        _offer_guns(table, form, ship, sights, ship.id in threatened)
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
    spotted = [ship.id for ship in world.afloat(kit.terms.enemy(seat)) if ship.contact == "spotted"]
    busy = {(order.unit, order.slot) for order in world.orders}
    for ship in world.in_view(seat) if spotted else ():
        if not any(unit == ship.id and slot.startswith("special") for unit, slot in busy):
            _offer_guns(table, form, ship, [Sight(table, ship, target) for target in spotted], False, ("fire",))
    form.lines = [line for line in form.lines if (line.unit, line.slot) not in busy]
    return form


def _threatened(table: Battle, seat: str) -> set[str]:
    """The ships that craft or ordnance could come at this turn, judged by what the seat can see, and their groups."""
    kit, world = table.kit, table.world
    own, enemy = world.afloat(seat), kit.terms.enemy(seat)
    reach = max(kit.rules["flight.weapon_range"], kit.rules["defence.craft_range"])
    # Each with its hex, its reach, and the speed of a ship.
    threats: list[tuple[Hex, int, int | None]] = [(world.where(each.id), reach, None) for each in world.aloft(enemy)]
    for foe in world.afloat(enemy):
        if loaded := [name for name, loads in zip(kit.records[foe.id].launchers, foe.loads, strict=True) if loads]:
            if foe.hidden:
                return {ship.id for ship in own}
            threats.append((foe.at, max(kit.charts["ordnance"][name]["range"] for name in loaded), foe.speed))
    found: set[str] = set()
    for ship in own:
        if ship.id not in found and any(
            hexes.distance(ship.at, source) <= reach
            and (speed is None or speed_modifier(kit.charts, "ship_fire", speed, ship.speed)[0] is not None)
            for source, reach, speed in threats
        ):
            found.update(each.id for each in covered_by(kit, world, ship))
    return found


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
    form.limits[cartridges] = Limit(ship.cartridges, f"{name} has cartridges for only {ship.cartridges} more.")
    uses = {"fire": {guns: 1}, "precision": {guns: 1, precision: 1}, "cartridge": {guns: 1, cartridges: 1}}
    reach = kit.records[ship.id].gun_range
    in_play = [sight for sight in sights if sight.open and sight.modifier is not None and sight.distance <= reach]
    defending = defence_chance(kit, ship, turrets=True) if threatened and radar_percent(kit, ship) else 0
    said: dict[tuple[str, bool], str] = {}

    def explain(target_id: str, precision: bool) -> str:
        if (target_id, precision) not in said:
            said[target_id, precision] = manoeuvre_in_words(kit, ship, table.world.ships.get(target_id), precision)
        return said[target_id, precision]

    shots_of_turret: list[FormOption] = []
    for number, turret in enumerate(turrets):
        # The turrets of one battery have the same shots, unless one is damaged.
        if not number or turret is not turrets[number - 1] or any("turret" in fault.system for fault in ship.faults):
            shots_of_turret = [
                _option(kit, do, TURRET_ORDERS[do], shot, uses[do], explain(sight.target_id, do == "precision"))
                for do in kinds
                if do != "cartridge" or ship.cartridges
                for sight in in_play
                if (shot := sight.turret(number, do))
            ]
        options = list(shots_of_turret)
        if defending and turret_ready(ship, number):
            meaning = "Each barrel fires at ordnance, or at craft that are close."
            options.append(FormOption("defend", "Fire in defence", chance=defending, uses={guns: 1}, help=meaning))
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
            _special_option(table, spread, f"Spread {spread} at " if len(spreads) > 1 else f"{name} at ", shot, uses)
            for sight in sights
            if (shot := sight.special(number))
            for spread in spreads
        ]
        slot = f"special:{number}"
        form.offer(ship.id, slot, weapon_name(kit, ship.id, slot), "special-weapons", options)


def _special_option(table: Battle, spread: int, words: str, shot: Shot, uses: dict[str, int]) -> FormOption:
    option = _option(table.kit, f"spread:{spread}", words, shot, uses)
    option.help = "It takes the place of the turrets' fire."
    if squadron := table.world.squadrons.get(shot.target):
        hull = table.kit.rules["flight.hull"]
        kills = sum(min(squadron.size, damage // hull) * p for damage, p in shot_damage(shot, shot.rolls).items())
        option.mean, option.help = round(kills, 2), f"{option.help} The mean is of craft shot down."
    return option


def _boardings(table: Battle, unit: Ship | Squadron) -> list[FormOption]:
    ships = table.world.in_view(table.kit.terms.enemy(unit.seat))
    slow = (ship for ship in ships if ship.speed <= table.kit.rules["boarding.target_speed"])
    return [FormOption("board", f"Board {table.kit.name(s.id)}", s.id) for s in slow if can_board(table, unit.id, s)]


def _craft_options(table: Battle, squadron: Squadron, threatened: set[str]) -> list[FormOption]:
    kit, world = table.kit, table.world
    enemy, weapon = kit.terms.enemy(squadron.seat), kit.craft(squadron.id)["weapon"]
    at, reach = world.where(squadron.id), kit.rules["flight.weapon_range"]
    units: list[Ship | Squadron] = [*world.in_view(enemy), *world.aloft(enemy)]
    near = [unit.id for unit in units if unit.at and hexes.distance(at, unit.at) <= reach]
    options = [
        _dogfight_option(table, do, words, shot) if target in world.squadrons else _option(kit, do, words, shot, {})
        for do, words in (("weapon", f"{weapon} at "), ("lasers", "Lasers at "))
        for target in near
        if (shot := craft_shot(table, squadron, do, target))
    ]
    if squadron.disrupted_until >= table.state.turn:
        return options
    guarding = squadron.mission in GUARDS and weapon == "AM" and squadron.shots
    if guarding and any(world.apart(squadron.id, ship_id) <= reach for ship_id in threatened):
        options.append(FormOption("intercept", "AM at incoming ordnance"))
    return options + _boardings(table, squadron) if squadron.troops else options
