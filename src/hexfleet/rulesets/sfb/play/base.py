"""The base game, as a module like any other."""

from hexfleet.authoring import declared_in
from hexfleet.rulesets.sfb.model import state
from hexfleet.rulesets.sfb.model.kit import Battle, Kit
from hexfleet.rulesets.sfb.model.part_data import DamageChart
from hexfleet.rulesets.sfb.model.stages import Stages
from hexfleet.rulesets.sfb.model.terms import Victory
from hexfleet.rulesets.sfb.play import log, scenario_rules, sequence
from hexfleet.rulesets.sfb.play.damage import chart, internals, repair, shields, volleys
from hexfleet.rulesets.sfb.play.energy import allocation, power
from hexfleet.rulesets.sfb.play.kinds import craft, seekers, ship
from hexfleet.rulesets.sfb.play.module import Module
from hexfleet.rulesets.sfb.play.movement import engines, segment
from hexfleet.rulesets.sfb.play.order_warnings import base_checks
from hexfleet.rulesets.sfb.play.orders import activity, decision, step, watch
from hexfleet.rulesets.sfb.play.systems import bay, cloak, guidance, marines, mines, sensors, tractors
from hexfleet.rulesets.sfb.play.weapons import armament, defence, disruptor, esg, fire, printed
from hexfleet.rulesets.sfb.play.weapons.direct_fire import DirectFire
from hexfleet.rulesets.sfb.play.weapons.fusion import Fusion
from hexfleet.rulesets.sfb.play.weapons.hellbore import Hellbore
from hexfleet.rulesets.sfb.play.weapons.phasers import PHASERS, Phaser
from hexfleet.rulesets.sfb.play.weapons.plasma import PlasmaLauncher
from hexfleet.rulesets.sfb.play.weapons.racks import AntiDrone, Rack
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec

BOXES = {
    "Power": ("left-warp", "centre-warp", "right-warp", "impulse", "reactor", "battery"),
    "Control": ("bridge", "flag", "emergency", "auxiliary", "security"),
    "Hull": ("forward-hull", "centre-hull", "aft-hull", "cargo", "armour", "excess"),
    "Systems": ("lab", "transporter", "tractor", "shuttle", "probe", "cloak"),
}


def _turn() -> Stages[Battle]:
    return Stages(
        ("begin", sequence.begin_turn),
        ("allocation", allocation.allocate("allocation")),
        ("plots", watch.ask_plots),
        ("speeds", allocation.power_up("allocation")),
        ("self-destruction", power.self_destruct),
        ("self-destruction-damage", volleys.resolve),
        ("lock-on", sensors.roll_lock_ons),
        ("cloak-locks", cloak.track_cloaks),
        ("links", tractors.check_links),
        ("tractors", tractors.renew_links),
        ("weasels", bay.check_weasels),
        ("guidance", guidance.check_guidance),
        ("first-orders", watch.ask_first_orders),
        ("impulses", sequence.run_impulses),
        ("boarding", marines.fight_aboard),
        ("disengagement", lambda table: table.kit.scenario_rules.end_turn(table)),
        ("records", sequence.keep_records),
        ("records-damage", volleys.resolve),
        ("verdict", lambda table: table.kit.scenario_rules.judge_turn(table)),
    )


def _impulse() -> Stages[Battle]:
    return Stages(
        ("movement", segment.move_units),
        ("turns-in-place", segment.turn_in_place),
        ("spheres-strike", esg.sweep_spheres),
        ("spheres-damage", volleys.resolve),
        ("impacts", seekers.resolve_impacts),
        ("impact-damage", volleys.resolve),
        ("mines", mines.trip_mines),
        ("mine-damage", volleys.resolve),
        ("deceleration", engines.decelerate),
        ("departures", lambda table: table.kit.scenario_rules.judge(table)),
        ("fades", cloak.fade),
        ("activity-orders", watch.ask_actions),
        ("activities", activity.carry_out),
        ("cloaks", cloak.track_cloaks),
        ("spheres", esg.update_spheres),
        ("shields", shields.raise_shields),
        ("fire-orders", watch.ask_fire),
        ("defence", defence.defend),
        ("fire", fire.open_fire),
        ("burn-out", disruptor.burn_out),
        ("fire-damage", volleys.resolve),
        ("erratic", engines.settle_erratic),
        ("links", tractors.check_links),
        ("weasels", bay.check_weasels),
        ("guidance", guidance.check_guidance),
    )


def _install_weapons(kit: Kit) -> None:
    rules = kit.rules
    kit.drones |= rules.table("drone.types")
    kit.add(
        *(Phaser(rules, name) for name in PHASERS),
        DirectFire(printed.photon(rules), "photons"),
        disruptor.Disruptor(rules),
        Fusion(rules),
        Hellbore(rules),
        esg.Esg(rules),
        AntiDrone(rules),
        Rack(kit, "drone-rail", rules.table("rail"), reloads=False, ahead=True),
        *(Rack(kit, f"rack-{name}", figures, mixes=name == "G") for name, figures in rules.table("rack.types").items()),
        *(PlasmaLauncher(rules, size) for size in rules.table("plasma.types")),
    )


def _ordnance(kit: Kit) -> list[Design]:
    values = kit.values
    designs = [
        Design(name="Drone", kind="drone", size_class=7, turn_category="Seeker"),
        Design(name="T-bomb", kind="mine", size_class=7, explosion=values["mines.bomb"]),
        Design(name="Mine", kind="mine", size_class=7, explosion=values["mines.large"]),
        Design(
            name="Shuttle",
            kind="shuttle",
            size_class=6,
            turn_category="Shuttle",
            speed=values["shuttle.speed"],
            toughness=values["shuttle.toughness"],
            weapons=[WeaponSpec("phaser-3")],
        ),
    ]
    kit.seeker_sections |= {"Drone": "drones", "Shuttle": "weasels"}
    for size in kit.rules.table("plasma.types"):
        for name, tags in ((f"Plasma-{size}", [size]), (f"Enveloping plasma-{size}", [size, "enveloping"])):
            designs.append(Design(name=name, kind="plasma", size_class=7, turn_category="Seeker", tags=tags))
            kit.seeker_sections[name] = "plasma"
    return designs


def install(kit: Kit) -> None:
    kit.sensors, kit.scenario_rules = sensors.StandardSensors(), scenario_rules.StandardScenarioRules()
    kit.victory = Victory(kit)
    kit.sequences |= {"turn": _turn(), "impulse": _impulse()}
    kit.boxes |= {box: heading for heading, boxes in BOXES.items() for box in boxes}
    kit.tracks |= {"sensor": "falling", "scanner": "rising", "damage-control": "falling"}
    kit.repair_costs |= kit.rules.table("repair.cost")
    kit.charts["ship"] = DamageChart(2, kit.rules.table("chart"))
    kit.entries |= chart.standard_entries(kit)
    kit.overlays.append(esg.sphere_rings)
    _install_weapons(kit)
    kit.add(power.Power(), engines.Engines(), sensors.FireControl(), armament.Armament(), armament.Capacitor())
    kit.add(shields.Shields(), shields.Armour(), repair.DamageControl(), cloak.Cloak(), tractors.Tractors())
    kit.add(marines.Marines(), mines.Minelaying(), bay.Bay(), guidance.Guidance())
    kit.add(craft.Thrusters(), craft.FighterElectronics())
    kit.add(ship.Ship(), ship.Base(), craft.Shuttle(), craft.Fighter(), seekers.Drone(), seekers.Plasma(), mines.Mine())
    kit.designs |= {design.name: design for design in _ordnance(kit)}
    base_checks.install(kit)


BASE = Module(
    "base",
    install,
    declared_in(
        *(state, log, scenario_rules, sequence, internals, repair, shields, volleys, allocation, power, craft, seekers),
        *(ship, engines, segment, step, decision, bay, cloak, guidance, marines, mines, sensors, tractors),
        *(armament, disruptor, esg, fire),
    ),
    endings={
        "destruction": "a side's last ship was destroyed, and the points were counted",
        "capture": "a capture left one side on the map, and the points were counted",
        "disengagement": "a side left the battle, and the points were counted",
        "objective": "a vital ship was lost",
        "points": "the winning score was reached",
        "turn-limit": "the turn limit was reached, and the points were counted",
    },
)
