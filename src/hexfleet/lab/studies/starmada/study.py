"""The study of the 28 ability factors of VBAM:SX."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct, to_builtins

from hexfleet.lab.intervals import Estimate
from hexfleet.lab.pricing.answer import STATISTICS, TOLERANCE, Use, use_of
from hexfleet.lab.report.findings import Section
from hexfleet.lab.studies.figures import draw_against_price, number_text
from hexfleet.lab.studies.starmada import cells
from hexfleet.lab.studies.study import Row, Study, StudyFindings, StudyPlot, Trial
from hexfleet.support.report import Grid
from hexfleet.support.text import join

# No price is called right on an interval whose half-width is over this share.
WIDEST = 0.15
# Fewer battles than this say nothing of how often an ability comes into play.
LEAST_FOR_USE = 40
VERDICTS = (
    f"A price is called wrong only if it is more than {TOLERANCE - 1:.0%} outside the interval in both settings, and "
    f"about right if it is that close in both, to intervals no wider than ±{WIDEST:.0%}. An ability that seldom came "
    "into play in either gets no verdict."
)


class PricedAbility(Struct):
    id: str
    name: str
    price: float
    # By setting.
    worth: dict[str, Estimate]
    use: dict[str, Use]
    verdict: str
    games: int


def verdict(price: float, worths: Sequence[Estimate]) -> str:
    """A price is wrong only if it is clearly wrong in every setting."""
    if price > TOLERANCE * max(each.high for each in worths):
        return "too dear"
    if price * TOLERANCE < min(each.low for each in worths):
        return "too cheap"
    if any(each.margin > WIDEST * max(price, each.value) for each in worths):
        return "unsure"
    return "about right" if all(e.low / TOLERANCE <= price <= e.high * TOLERANCE for e in worths) else "depends"


def _measure(ability: str, played: dict[tuple[str, str], list[Row]]) -> PricedAbility:
    battles = {setting: cells.battles_of(played.get((ability, setting), [])) for setting in cells.SIZES}
    found = {setting: cells.search_of(ability, setting).standing(each).worth for setting, each in battles.items()}
    worths = {key: Estimate(round(e.value, 4), round(e.low, 4), round(e.high, 4)) for key, e in found.items()}
    uses, trials = {setting: use_of(each) for setting, each in battles.items()}, cells.trials_of(ability, "open")
    games = sum(map(len, battles.values()))
    seldom = games >= LEAST_FOR_USE and all(use.too_seldom for use in uses.values())
    judged = "seldom in play" if seldom else verdict(trials.listed, list(worths.values()))
    return PricedAbility(ability, trials.name, trials.listed, worths, uses, judged, games)


def _summary(abilities: list[PricedAbility]) -> list[str]:
    def named(wanted: str) -> list[str]:
        return [ability.name for ability in abilities if ability.verdict == wanted]

    groups = {
        "Too dear": named("too dear"),
        "Too cheap": named("too cheap"),
        "Right in one setting at most": named("depends"),
        "Too seldom in play for these battles to price": named("seldom in play"),
        "Too few battles to tell": named("unsure"),
    }
    fair = f"{len(named('about right'))} of the {len(abilities)} prices are about right in both settings."
    return [fair, *(f"{words}: {join(names)}." for words, names in groups.items() if names)]


class AbilityStudy(Study):
    id = "starmada-abilities"
    title = "Starmada: what the weapon abilities are worth"
    question = "Is each of the 28 printed ability factors what the ability is worth in battle?"
    ruleset = "starmada"
    revision = 3
    games = 25_000
    # More than any cell needs.
    waves = 60
    bots = "The captain, on both sides."
    stand_ins = (
        "The ships and maps are the study's own, and ignore the limit on space. Their damage tracks round "
        "the weapons' entries by lot, and not up.",
        "The abilities' effects are published, but the base rules under them are reconstructed: movement, range "
        "modifiers, the damage track and fighters.",
        "Terrain is a stand-in, and a ship that escapes counts as half lost.",
    )
    keys = ("battle.", "movement.", "fire.", "track.entries", "cloak.", "hyperspace.", "flights.", "craft.fighter.")

    def trials(self, wave: int, earlier: Sequence[Row], rng: random.Random, scale: float) -> list[Trial]:
        return cells.next_wave(wave, earlier, rng, scale)

    def play(self, trial: Trial) -> dict[str, Any]:
        return cells.play(trial)

    def findings(self, rows: Sequence[Row]) -> StudyFindings:
        played, trials = cells.by_cell(rows), cells.trials_of("none", "")
        abilities, checks = ([_measure(each, played) for each in group] for group in (cells.prices(), cells.CHECKS))
        titles = list(trials.settings.values())
        table = [[a.name, f"{a.price:.2f}", *map(number_text, a.worth.values()), a.verdict] for a in abilities]
        uses = [[a.name, *(f"{use.share_of_chances or 0:.0%}" for use in a.use.values())] for a in abilities]
        by_price = sorted(abilities, key=lambda each: each.price)
        series = {title: [a.worth[setting] for a in by_price] for setting, title in trials.settings.items()}
        prices = {a.name: a.price for a in by_price}
        draw = partial(draw_against_price, prices=prices, series=series, scale="In plain mounts")
        meaning = [
            "Worth is the number of plain mounts that fight evenly against one mount with the ability, so a fair price "
            "equals it.",
            *(
                f"As a check, an ability with {check.name.lower()} should be worth about {check.price:g}. It comes to "
                + join(f"{number_text(check.worth[key])} in {title.lower()}" for key, title in trials.settings.items())
                + "."
                for check in checks
            ),
        ]
        use = ["The share of its mounts' volleys in which each ability made a difference."]
        mixed = cells.trials_of("none", "mixed").method[-1].replace("The battles are of", "One setting is", 1)
        sections = [
            Section("chart", "At a glance"),
            Section(
                "worth", "Price against worth", meaning, [Grid("", ["Ability", "Price", *titles, "Verdict"], table)]
            ),
            Section("captain", "How often they came into play", use, [Grid("", ["Ability", *titles], uses)]),
            Section(
                "method", "Method", [trials.method[0], f"{mixed} The other has ships alone.", STATISTICS, VERDICTS]
            ),
        ]
        picture = StudyPlot("chart", "Each ability's printed price, and its worth in the two settings", draw, 8.5)
        data = {"abilities": to_builtins(abilities), "checks": to_builtins(checks)}
        return StudyFindings(data, _summary(abilities), sections, [picture])


ABILITIES = AbilityStudy()
