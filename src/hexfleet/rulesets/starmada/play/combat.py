"""The Combat phase: both sides declare every shot, and the damage is taken together."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from hexfleet.authoring import Decision, OrderWarning, Pick, hexes
from hexfleet.rulesets.starmada.model import events
from hexfleet.rulesets.starmada.model.actions import Aim, Fire
from hexfleet.rulesets.starmada.model.kit import Kit
from hexfleet.rulesets.starmada.model.world import Battle, Flight, Scene, Starship, in_play
from hexfleet.rulesets.starmada.play.afflictions import afflict
from hexfleet.rulesets.starmada.play.damage import Damage
from hexfleet.rulesets.starmada.play.order_warnings.attacks import fire_warnings
from hexfleet.rulesets.starmada.play.secret_step import SecretStep
from hexfleet.rulesets.starmada.play.targeting import (
    Salvo,
    Unit,
    can_be_set_back,
    check_shots,
    find_unit,
    recoils,
    salvos,
    targets_by_mount,
    units_in,
    visible_enemies,
)
from hexfleet.rulesets.starmada.play.usage import counter_of
from hexfleet.rulesets.starmada.ships.effects.conditions import SAME_TARGET
from hexfleet.rulesets.starmada.ships.effects.weapon_effects import (
    AreaFire,
    Backfire,
    Effect,
    Lasting,
    NoDamage,
    SetBack,
)
from hexfleet.rulesets.starmada.ships.gunnery.rolls import DiceCup, roll_craft_struck, roll_damage_dice, roll_hits
from hexfleet.rulesets.starmada.ships.gunnery.shot import Shot
from hexfleet.rulesets.starmada.ships.gunnery.work_limit import bounded


class ReadyMount(Struct, frozen=True):
    """A mount that can fire."""

    ship: str
    mount: int
    targets: list[str]
    # How many targets it can split its fire between.
    splits: int


class FireDecision(Decision, tag="fire"):
    mounts: list[ReadyMount]

    def build(self, pick: Pick) -> Fire:
        shots = []
        for mount in self.mounts:
            question = f"Target of mount {mount.mount} of {mount.ship}"
            first = pick(question, ["hold", *mount.targets])
            if first != "hold":
                others = [pick(f"{question}, next point of ROF", mount.targets) for _ in range(mount.splits - 1)]
                shots.append(Aim(mount.ship, mount.mount, (first, *others)))
        return Fire(tuple(shots))


def ready_mounts(kit: Kit, scene: Scene, ship: Starship, enemies: list[Unit], turn: int) -> list[ReadyMount]:
    mounts = kit.records[ship.id].mounts
    return [
        ReadyMount(ship.id, index, targets, mounts[index].gun.splits)
        for index, targets in enumerate(targets_by_mount(kit, scene, ship, enemies, turn))
        if targets
    ]


class FireStep(SecretStep[Fire], tag="fire"):
    accepts = (Fire,)
    rule = "fire"

    def has_choice(self, table: Battle, seat: str) -> bool:
        kit, world = table.kit, table.world
        enemies, foes = visible_enemies(world, seat), in_play(world, kit.terms.enemy(seat))
        hidden = any(ship.last_seen for ship in foes)
        places = [unit.at for unit in [*enemies, *foes]]

        def might_catch(mount: ReadyMount, area: AreaFire) -> bool:
            near = {hexes.label(at) for place in places for at in hexes.within(place, area.radius)}
            return hidden or not near.isdisjoint(mount.targets)

        # Area fire always has hexes to fire at, but it is worth asking only if an enemy might be caught.
        return any(
            not (area := kit.records[ship.id].mounts[mount.mount].gun.area) or might_catch(mount, area)
            for ship in in_play(world, seat)
            for mount in ready_mounts(kit, world, ship, enemies, table.state.turn)
        )

    def decision(self, table: Battle, seat: str) -> FireDecision:
        kit, world, enemies = table.kit, table.world, visible_enemies(table.world, seat)
        return FireDecision(
            [m for ship in in_play(world, seat) for m in ready_mounts(kit, world, ship, enemies, table.state.turn)]
        )

    def check(self, table: Battle, seat: str, action: Fire) -> None:
        check_shots(table.kit, table.world, seat, action.shots, table.state.turn)

    def warnings(self, table: Battle, seat: str, action: Fire) -> Iterable[OrderWarning]:
        with bounded():
            return list(fire_warnings(table, seat, action.shots))

    def resolve(self, table: Battle) -> None:
        shots = [shot for answer in self.answers(table) for shot in answer.shots]
        exchange = _Exchange(table)
        for salvo in salvos(table.kit, table.world, shots, table.state.turn):
            exchange.fire(salvo)
        exchange.recoil(shots)
        exchange.note_mounts(shots)
        exchange.end()
        table.world.sunbursts = ()


def _invented_name(shot: Shot, kind: type[Effect]) -> str:
    """The name of the ability that gives a shot such an effect.

    Empty for a printed one, which the log knows already.
    """
    clause = next(clause for clause in shot.applied if isinstance(clause.effect, kind))
    return clause.name if clause.invented else ""


class _Exchange:
    """One turn's fire. Ships stay as they were until `end`, so a ship that is destroyed still fires."""

    def __init__(self, table: Battle) -> None:
        self.table = table
        self.damage = Damage(table)
        # By unit, and by the name of any invented ability that does it.
        self.setbacks: Counter[tuple[str, str]] = Counter()
        self.afflictions: dict[tuple[str, str, Lasting], None] = {}

    def fire(self, salvo: Salvo) -> None:
        table, area = self.table, salvo.gun.area
        units = units_in(table.world, salvo.at, area.radius) if area else [find_unit(table.world, salvo.target)]
        shots = [(unit, shot) for unit in units if unit and (shot := salvo.shot(table.kit, unit))]
        if area:
            caught = tuple(unit.id for unit, _ in shots)
            table.emit(events.Flashed(salvo.ship.id, salvo.battery, salvo.ship.at, salvo.at, caught))
        for unit, shot in shots:
            cup = DiceCup(table.roll)
            hits = roll_hits(cup, shot, salvo.points)
            if isinstance(unit, Starship):
                unit.last_seen, unit.unseen = unit.last_seen and (*unit.at, unit.last_seen[2]), 0
                effect = sum([self._strike_ship(cup, shot, unit, each) for each in hits if each])
                for name, lasting in shot.lasting:
                    if any(hits) if lasting.trigger == "hit" else effect:
                        self.afflictions[unit.id, name, lasting] = None
            else:
                effect = self._strike_flight(cup, shot, unit, sum(hits))
            volley = events.Volley(
                ship=salvo.ship.id,
                battery=salvo.battery,
                mounts=len(salvo.points),
                target=unit.id,
                start=salvo.ship.at,
                end=salvo.at,
                distance=salvo.distance,
                modifiers=shot.modifiers,
                rolls=cup.rolls(),
                hits=sum(hits),
                effect=effect,
                harmless="" if shot.damages else _invented_name(shot, NoDamage),
            )
            table.emit(volley)
            if usage := counter_of(table.world):
                usage.volley(table.kit, salvo, unit, shot, volley, len(shots))

    def _strike_ship(self, cup: DiceCup, shot: Shot, ship: Starship, hits: int) -> int:
        dice = roll_damage_dice(cup, shot, hits)
        if shot.damages:
            self.damage.roll(cup, ship, dice, shot.harm)
        self._set_back(cup, shot, ship, dice)
        return dice

    def _strike_flight(self, cup: DiceCup, shot: Shot, flight: Flight, hits: int) -> int:
        struck = roll_craft_struck(cup, shot, hits)
        if shot.damages:
            self.damage.shoot_down(flight, struck)
        if shot.setback and can_be_set_back(self.table.kit, flight):
            self._set_back(cup, shot, flight, cup.vary("Variable DMG", struck * shot.dmg, shot.dmg_chart))
        return struck

    def _set_back(self, cup: DiceCup, shot: Shot, unit: Unit, dice: int) -> None:
        if dice and shot.setback:
            (name, chart), (rolled, times) = shot.setback, (1, dice) if shot.harm.one_slot else (dice, 1)
            self.setbacks[unit.id, _invented_name(shot, SetBack)] += times * cup.vary(name, rolled, chart)

    def recoil(self, shots: list[Aim]) -> None:
        table = self.table
        for ship, battery, clause, mounts in recoils(table.kit, table.world, shots, table.state.turn):
            if isinstance(effect := clause.effect, Lasting):
                self.afflictions[ship.id, clause.name, effect] = None
            elif isinstance(effect, Backfire):
                cup, system = DiceCup(table.roll), "" if effect.harm == "damage_dice" else effect.harm
                dice = effect.amount * sum(face >= effect.need for face in cup.throw(clause.name, mounts, effect.need))
                if not system:
                    self.damage.roll(cup, ship, dice)
                elif dice:
                    self.damage.on(ship)[system] += dice
                table.emit(events.Backfire(ship.id, battery, cup.rolls(), dice, system))

    def note_mounts(self, shots: list[Aim]) -> None:
        """Record what fired, for the effects that depend on it."""
        table = self.table
        for ship_id, index, targets in ((shot.ship, shot.mount, shot.at) for shot in shots):
            ship, gun = table.world.ships[ship_id], table.kit.records[ship_id].mounts[index].gun
            ship.fired = (*ship.fired[:index], table.state.turn, *ship.fired[index + 1 :])
            if SAME_TARGET in gun.asks:
                ship.tracked = (*ship.tracked[:index], targets, *ship.tracked[index + 1 :])
            if gun.shots and ship.spent:
                ship.spent = (*ship.spent[:index], ship.spent[index] + 1, *ship.spent[index + 1 :])

    def end(self) -> None:
        table = self.table
        for (unit_id, by), amount in self.setbacks.items():
            unit, total = find_unit(table.world, unit_id), None
            if isinstance(unit, Flight):
                unit.jammed_until = max(unit.jammed_until, table.state.turn) + amount
            elif unit and unit.hyperspace is not None:
                total = unit.hyperspace = max(0, unit.hyperspace - amount)
            table.emit(events.SetBack(unit_id, amount, total, by))
        self.damage.take()
        for ship_id, name, lasting in self.afflictions:
            afflict(table, table.world.ships[ship_id], name, lasting)
