"""The base game's weapons in the vocabulary of `WeaponDefinition`, from the rule values in force."""

from collections.abc import Mapping
from typing import Any

from hexfleet.rulesets.sfb.ships.weapon_definition import (
    OVERLOAD,
    ArmedMode,
    Chart,
    FiringMode,
    Overload,
    Power,
    Rate,
    Seeker,
    WeaponDefinition,
)

Values = Mapping[str, Any]

# The lesser phasers that each can be fired as, for their energy (E2.251, E2.252).
_LESSER = {"phaser-1": ("phaser-3",), "phaser-2": ("phaser-3",), "phaser-4": ("phaser-1", "phaser-2", "phaser-3")}


def grid_chart(values: Values, table: str) -> Chart:
    return Chart(roll="grid", bands=tuple(values[f"{table}.bands"]), grid=tuple(map(tuple, values[f"{table}.grid"])))


def _hit_chart(values: Values, table: str, hit: str, damage: list[int], dice: int = 1) -> Chart:
    bands, hits = tuple(values[f"{table}.bands"]), tuple(values[f"{table}.{hit}"])
    return Chart(roll="hit" if dice == 1 else "hit-2d6", bands=bands, hit=hits, damage=tuple(damage))


def as_phaser(values: Values, name: str, lesser: str) -> FiringMode:
    return FiringMode(name=name, chart=grid_chart(values, lesser), energy=values[f"{lesser}.cost"])


def phaser(values: Values, name: str) -> WeaponDefinition:
    shots = values[f"{name}.shots"]
    return WeaponDefinition(
        name=name,
        power=Power(source="capacitor", energy=(values[f"{name}.cost"],)),
        rate=Rate(shots=shots, together=shots > 1, gap=values["fire.gap"]),
        chart=grid_chart(values, "phaser-3" if name == "phaser-G" else name),
        firing_modes=tuple(as_phaser(values, f"as {lesser}", lesser) for lesser in _LESSER.get(name, ())),
        guards="light" if name in ("phaser-3", "phaser-G") else "drones",
        hit_as="phaser",
        repair=values[f"{name}.repair"],
    )


def photon(values: Values, name: str = "photon", warheads: str = "") -> WeaponDefinition:
    """A photon torpedo from the table `name`. `warheads` names another table, from which to take the damage."""

    def own(key: str) -> Any:
        return values[f"{name}.{key}"]

    standard, proximity, most = (
        values[f"{warheads or name}.{key}"] for key in ("warhead", "proximity_warhead", "most_warhead")
    )
    overload = Overload(
        # The table's own warhead is twice the energy.
        most_energy=own("most_warhead") / 2,
        most_damage=most,
        most_range=values["fire.overload_range"],
        free_energy=own("free_overload"),
        warheads=tuple(own("overload_bands")),
        hold=tuple(own("overload_hold")),
        feedback=tuple(own("feedback")),
        feedback_range=own("feedback_range"),
    )
    fused = _hit_chart(values, name, "proximity_hit", [proximity])
    return WeaponDefinition(
        name=name,
        power=Power(energy=(own("arming"),) * 2, warp=True, holding="held", hold=own("hold"), overload=overload),
        rate=Rate(gap=values["fire.gap"]),
        chart=_hit_chart(values, name, "hit", [standard]),
        least_range=own("minimum_range"),
        armed_modes=(ArmedMode(name="proximity", chart=fused, least_range=own("proximity_range"), hold=own("hold")),),
        repair=own("repair"),
    )


def disruptor(values: Values) -> WeaponDefinition:
    overload = ArmedMode(
        name=OVERLOAD,
        extra=values["disruptor.overload_cost"] - values["disruptor.cost"],
        chart=_hit_chart(values, "disruptor", "overload_hit", values["disruptor.overload_damage"]),
        most_range=values["fire.overload_range"],
        feedback=values["disruptor.feedback"],
    )
    return WeaponDefinition(
        name="disruptor",
        power=Power(energy=(values["disruptor.cost"],)),
        rate=Rate(gap=values["fire.gap"]),
        chart=_hit_chart(values, "disruptor", "hit", values["disruptor.damage"]),
        least_range=1,
        armed_modes=(overload,),
        repair=values["disruptor.repair"],
    )


def fusion(values: Values) -> WeaponDefinition:
    def overload(name: str, burns_out: bool) -> ArmedMode:
        return ArmedMode(
            name=name,
            extra=values[f"fusion.{name}_cost"] - values["fusion.cost"],
            percent=values[f"fusion.{name}_percent"],
            most_range=values["fire.overload_range"],
            burns_out=burns_out,
            internals=values["fusion.suicide_internals"] * burns_out,
        )

    return WeaponDefinition(
        name="fusion",
        power=Power(energy=(values["fusion.cost"],), holding="held", hold=values["fusion.hold"], cooling=1),
        rate=Rate(gap=values["fire.gap"]),
        chart=grid_chart(values, "fusion"),
        armed_modes=(overload(OVERLOAD, False), overload("suicide", True)),
        repair=values["fusion.repair"],
    )


def hellbore(values: Values) -> WeaponDefinition:
    overload = ArmedMode(
        name=OVERLOAD,
        extra=values["hellbore.overload_cost"] - values["hellbore.cost"],
        chart=_hit_chart(values, "hellbore", "hit", values["hellbore.overload_damage"], 2),
        most_range=values["fire.overload_range"],
    )
    return WeaponDefinition(
        name="hellbore",
        power=Power(energy=(values["hellbore.cost"],) * 2, holding="rolling"),
        rate=Rate(gap=values["fire.gap"]),
        chart=_hit_chart(values, "hellbore", "hit", values["hellbore.damage"], 2),
        least_range=1,
        strikes="weakest",
        armed_modes=(overload,),
        firing_modes=(
            FiringMode(name="early", strikes="weakest-early"),
            FiringMode(name="direct", percent=50, strikes="facing"),
        ),
        hit_as="drone",
        repair=values["hellbore.repair"],
    )


def plasma(values: Values, size: str) -> WeaponDefinition:
    """Only a starting point for the workshop. `PlasmaLauncher` plays the printed one."""

    def own(key: str) -> Any:
        return values[f"plasma.types.{size}.{key}"]

    columns = [(end, warhead) for end, warhead in zip(values["plasma.bands"], own("warhead"), strict=False) if warhead]
    # Neighbouring columns with the same warhead are one.
    merged = [column for column, after in zip(columns, [*columns[1:], (0, 0)], strict=False) if column[1] != after[1]]
    bands, warheads = zip(*merged or [(1, 0)], strict=True)
    enveloping = ArmedMode(name="enveloping", extra=own("arming")[-1], percent=200, strikes="even")
    return WeaponDefinition(
        name=f"plasma-{size}",
        notes="This copy leaves out its bolts, decoys, shotguns, lesser loads, rolling delay and feedback.",
        seeker=Seeker(
            speed=values["plasma.speed"], toughness=values["plasma.phaser_points"], eccm=values["plasma.eccm"]
        ),
        power=Power(
            energy=tuple(own("arming")), holding="held" if own("holds") else "lost", hold=own("hold") * own("holds")
        ),
        chart=Chart(roll="none", bands=bands, damage=warheads),
        armed_modes=(enveloping,) * bool(own("shotgun")),
        repair=own("repair"),
    )


def drone_rack(values: Values) -> WeaponDefinition:
    """Only a starting point for the workshop: a rack A of medium type I drones. `Rack` plays the printed one."""
    speed, turns = values["drone.medium_speed"], values["drone.types.I.turns"]
    return WeaponDefinition(
        name="drone rack",
        notes="This copy leaves out reloading, mixed loads and the secrecy of a drone's type.",
        seeker=Seeker(body="drone", speed=speed, turns=turns, toughness=values["drone.types.I.kill"], guided=True),
        power=Power(source="none"),
        rate=Rate(gap=values["rack.types.A.gap"], ammunition=values["rack.types.A.spaces"]),
        chart=Chart(roll="none", bands=(min(100, speed * turns),), damage=(values["drone.types.I.warhead"],)),
        hit_as="drone",
        repair=values["rack.repair"],
    )
