"""Star Fleet Battles' part of the rule workshop."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from hexfleet.authoring import Curve, Draft, Graph, Invention, Rules, Workshop, mean
from hexfleet.rulesets.sfb.play.weapons import printed
from hexfleet.rulesets.sfb.play.weapons.defined import DefinedWeapon
from hexfleet.rulesets.sfb.play.weapons.weapon_tables import main_table
from hexfleet.rulesets.sfb.ships.design import Design, WeaponSpec
from hexfleet.rulesets.sfb.ships.design_files import shipped
from hexfleet.rulesets.sfb.ships.weapon_definition import STANDARD, Chart, WeaponDefinition
from hexfleet.rulesets.sfb.tools.editor import tables_of
from hexfleet.rulesets.sfb.tools.manual_tables import every_weapon
from hexfleet.rulesets.sfb.tools.weapon_faults import weapon_faults
from hexfleet.rulesets.sfb.tools.weapon_figures import points_of, shots_a_turn, shots_of
from hexfleet.rulesets.sfb.tools.weapon_words import weapon_in_words

# The plain cruiser that carries a weapon into its trial, in place of its photons.
TRIAL_SHIP = "Warden"
MOST_TRIAL_MOUNTS = 4
# A graph ends here, and the chance of each amount is shown at about this range.
LONGEST_GRAPH = 40
USUAL_RANGE = 4


def _weapon(invention: Invention) -> WeaponDefinition:
    assert isinstance(invention, WeaponDefinition)
    return invention


def plain_weapon(weapon: WeaponDefinition, rules: Rules) -> WeaponDefinition:
    """The printed weapon that it is most like."""
    if weapon.seeker:
        return printed.drone_rack(rules) if weapon.seeker.body == "drone" else printed.plasma(rules, "G")
    if weapon.power.source != "turns":
        return printed.phaser(rules, "phaser-1")
    return printed.disruptor(rules) if len(weapon.power.energy) == 1 else printed.photon(rules)


def armed_with(rules: Rules, weapon: WeaponDefinition) -> Design:
    """The trial ship with about as many of an invented weapon as its photons were worth."""
    hull = shipped()[TRIAL_SHIP]
    replaced = points_of(printed.photon(rules)) * sum(spec.count for spec in hull.weapons if spec.type == "photon")
    count = max(1, min(MOST_TRIAL_MOUNTS, round(replaced / points_of(weapon))))
    mounts = WeaponSpec(weapon.name, count, "FA" if weapon.guards == "never" else "FH", invented=True)
    return replace(
        hull,
        name=f"{TRIAL_SHIP} (trial)",
        role="trial cruiser",
        notes=f"A {TRIAL_SHIP} with the {weapon.name} in place of its photons.",
        provenance="house-rule",
        year=max(hull.year, weapon.year),
        size_class=min(hull.size_class, weapon.smallest),
        bpv=min(9999, max(1, round(hull.bpv - replaced + count * points_of(weapon)))),
        weapons=[mounts, *(spec for spec in hull.weapons if spec.type != "photon")],
    )


def _starting_points(rules: Rules) -> Iterator[WeaponDefinition]:
    for weapon in every_weapon(rules).values():
        invented = weapon.name in (each.name for each in rules.all_inventions)
        if isinstance(weapon, DefinedWeapon) and weapon.designed and not invented:
            yield weapon.starting_point()
    yield from (printed.plasma(rules, size) for size in "RSGF")
    yield printed.drone_rack(rules)


class SfbWorkshop(Workshop):
    def printed(self, rules: Rules) -> Sequence[Invention]:
        # A house rule may have given a printed weapon a table that the vocabulary refuses.
        return [weapon for weapon in _starting_points(rules) if not any(weapon_faults(weapon))]

    def blank(self, kind: str) -> Invention:
        return WeaponDefinition(name="New weapon", chart=Chart(hit=(5, 4, 3, 2), damage=(6,)))

    def in_words(self, invention: Invention, rules: Rules) -> Sequence[str]:
        return weapon_in_words(_weapon(invention))

    def chart(self, invention: Invention, rules: Rules) -> Sequence[Sequence[object]]:
        return main_table(_weapon(invention))

    def trial(self, invention: Invention, rules: Rules) -> Draft:
        design = armed_with(rules, _weapon(invention))
        ours = {"name": "Venture", "design": design.name, "hex": "1320", "heading": "B", "speed": 12}
        theirs = {"name": "Sparrer", "design": TRIAL_SHIP, "hex": "3011", "heading": "E", "speed": 12}
        return {
            "title": f"Trial of the {invention.name}",
            "summary": f"A {TRIAL_SHIP} with {design.weapons[0].count} × {invention.name} meets one with photons.",
            "rules": {"game.turn_limit": 10},
            "side": [{"seat": "Blue", "ships": [ours]}, {"seat": "Red", "ships": [theirs]}],
            "ship": tables_of([design]),
        }

    def graphs(self, invention: Invention, rules: Rules) -> Sequence[Graph]:
        weapon = _weapon(invention)
        plain = plain_weapon(weapon, rules)
        shots, plain_odds = shots_of(weapon), shots_of(plain)[STANDARD][0]
        reach = max(chart.bands[-1] for chart in (weapon.chart, *(mode.chart for mode in weapon.modes)) if chart)
        ranges = range(min(LONGEST_GRAPH, max(reach, 8)) + 1)

        def by_range(title: str, times: Callable[[WeaponDefinition], float], note: str) -> Graph:
            curves = [
                Curve(weapon.name if mode == STANDARD else mode, [times(weapon) * mean(odds(n)) for n in ranges])
                for mode, (odds, _) in shots.items()
            ]
            curves.append(Curve(plain.name, [times(plain) * mean(plain_odds(n)) for n in ranges], plain=True))
            x_title = "Hexes flown" if weapon.seeker else "Range"
            return Graph(
                title=title, x_title=x_title, y_title="Damage", xs=list(map(str, ranges)), curves=curves, note=note
            )

        target = "At a ship with no ECM" + (", if it arrives unharmed." if weapon.seeker else ", with a lock-on.")
        graphs = [
            by_range("Warhead" if weapon.seeker else "Mean damage of one shot", lambda _: 1, target),
            by_range(
                "Mean damage a turn",
                shots_a_turn,
                f"{target} It allows for arming, cooling and rate of fire, but not for energy or ammunition.",
            ),
        ]
        return graphs if weapon.seeker else [*graphs, _chances(weapon, plain)]


def _chances(weapon: WeaponDefinition, plain: WeaponDefinition) -> Graph:
    ours, theirs = (shots_of(each)[STANDARD][0] for each in (weapon, plain))
    reach = min(range(weapon.chart.bands[-1] + 1), key=lambda n: (not mean(ours(n)), abs(n - USUAL_RANGE)))
    amounts = sorted({*ours(reach), *theirs(reach)})
    return Graph(
        title=f"One standard shot at range {reach}",
        x_title="Damage",
        y_title="Chance, per cent",
        xs=list(map(str, amounts)),
        curves=[
            Curve(each.name, [100 * odds(reach).get(amount, 0) for amount in amounts], plain=each is plain)
            for each, odds in ((weapon, ours), (plain, theirs))
        ],
        bars=True,
    )
