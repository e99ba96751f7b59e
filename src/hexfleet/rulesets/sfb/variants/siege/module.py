"""The Andromedan Siege as a module."""

from hexfleet.authoring import declared_in
from hexfleet.rulesets.sfb.model.kit import Kit
from hexfleet.rulesets.sfb.model.terms import Victory
from hexfleet.rulesets.sfb.play.damage import volleys
from hexfleet.rulesets.sfb.play.damage.chart import BoxEntry
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.variants.andromedan import module as andromedan
from hexfleet.rulesets.sfb.variants.siege import (
    armour,
    captain,
    cradles,
    federation,
    hulls,
    mothership,
    overrides,
    pods,
    point_defence,
    queries,
    regeneration,
    warnings,
    wave,
)
from hexfleet.rulesets.sfb.variants.siege.victory import SiegeVictory


def _install_federation(kit: Kit) -> None:
    rules = kit.rules
    kit.add(*federation.direct_fire(rules), federation.RapidRack(kit), federation.SalvoRail(kit))
    kit.add(regeneration.RegeneratingShields())
    box, track = regeneration.BOX, regeneration.TRACK
    kit.boxes[box], kit.tracks[track] = "Systems", "falling"
    kit.repair_costs |= {box: rules["regen.box_repair"], track: rules["regen.track_repair"]}
    kit.entries |= {name: BoxEntry(name) for name in (box, track)}
    for name, instead in regeneration.EVERY_SECOND.items():
        kit.entries[name] = regeneration.EverySecond(name, kit.entries[name], instead)


def _install_andromedans(kit: Kit) -> None:
    overrides.install(kit)
    kit.add(hulls.Invader(), hulls.InvaderBase(), hulls.ShuttleBay(), armour.TemporalArmour(), wave.TemporalWave())
    kit.add(pods.Pod(), point_defence.PointDefence(), mothership.Mothership())
    kit.add(cradles.Cradle(kit.rules, "POD"), pods.PodPhaser(kit.rules, "POD phaser"))
    kit.arcs |= cradles.ROWS
    kit.entries |= cradles.ENTRIES
    kit.designs[pods.DESIGN] = pods.pod_design(kit)
    kit.overlays.append(wave.wave_rings)


def install(kit: Kit) -> None:
    andromedan.install(kit)
    _install_federation(kit)
    _install_andromedans(kit)
    captain.install(kit)
    warnings.install(kit)
    # Another variant's rules of victory stand, when a Siege ship is brought into its scenario.
    if type(kit.victory) is Victory:
        kit.victory = SiegeVictory(kit)
    impulse, turn = kit.sequences["impulse"], kit.sequences["turn"]
    impulse.add("temporal-armour", armour.recharge, after="turns-in-place")
    impulse.add("waves", wave.spread, after="spheres-strike")
    impulse.add("leashes", pods.check_leashes, after="waves")
    impulse.add("pod-launches", mothership.keep_launching, after="activities")
    impulse.add("activity-damage", volleys.resolve, after="pod-launches")
    impulse.add("departed-pods", cradles.drop_departed_shots, after="fire-orders")
    impulse.add("point-defence", point_defence.fire_at_pods, after="defence")
    impulse.add("pod-fire", pods.fire_at_will, after="defence")
    impulse.add("regen-strain", regeneration.strain, after="aegis-damage")
    for stage in ("self-destruction-damage", "records-damage"):
        turn.add(f"{stage}-strain", regeneration.strain, after=stage)


SIEGE = Module(
    "siege",
    install,
    declared_in(armour, cradles, mothership, pods, regeneration, wave),
    "6-siege",
    terms={"siege.base_holds_percent": ("Per cent for a base that holds out", "Scored by its own side.")},
    queries={"pod-groups": queries.pod_groups},
    script="siege/main.js",
    title="The Andromedan Siege",
    tags={"X": "An X-ship", "refit": "Refitted, and not newly built", "police": "A police ship"},
)
