"""Bots that know a scenario's terms of victory, against the same bots given the scenario without them.

python -m benchmarks victory-terms case=sfb games=40
python -m benchmarks victory-terms case=starmada/vital bot=admiral:100
"""

from collections import Counter

from benchmarks.figures import Figure, benchmark


def _sides(draft):
    return draft.get("sides") or draft["side"]


def ships(place, **terms):
    """Gives the terms to one ship of each side, by its place in the list."""

    def edit(draft):
        for side in _sides(draft):
            side["ships"][place] |= terms

    return edit


def head_start(points):
    return lambda draft: _sides(draft)[0].update(head_start=points)


def rule(key, value):
    return lambda draft: draft["rules"].update({key: value})


def no_carriers(draft):
    for side in _sides(draft):
        del side["ships"][1]


def objectives(*names):
    def edit(draft):
        for system in draft["map"]["systems"]:
            system["objective"] = system["name"] in names

    return edit


# Each is a shipped scenario, the term that is added to it, and any changes that both bots know of.
CASES = {
    "starmada/vital-flagship": ("skirmish", ships(0, vital=True)),
    "starmada/vital-escort": ("skirmish", ships(1, vital=True)),
    "starmada/points": ("skirmish", ships(1, points=600)),
    "starmada/points-in-four-turns": ("skirmish", ships(1, points=600), rule("battle.turns", 4)),
    "starmada/courier": ("skirmish", ships(1, points=600, courier=True)),
    "starmada/head-start": ("skirmish", head_start(300)),
    "starmada/winning-score": ("skirmish", rule("battle.winning_points", 150)),
    "sfb/vital-flagship": ("squadron", ships(0, vital=True), no_carriers),
    "sfb/vital-escort": ("squadron", ships(1, vital=True), no_carriers),
    "sfb/points": ("squadron", ships(1, points=600), no_carriers),
    "sfb/head-start": ("duel", head_start(50)),
    "sfb/winning-score": ("squadron", rule("game.winning_points", 100), no_carriers),
    "starblazers/vital-flagship": ("skirmish", ships(0, vital=True)),
    "starblazers/vital-escort": ("skirmish", ships(3, vital=True)),
    "starblazers/prize": ("skirmish", ships(3, prize=600)),
    "starblazers/prize-in-four-turns": ("skirmish", ships(3, prize=600), rule("battle.turns", 4)),
    "starblazers/keep-in-four-turns": ("skirmish", ships(3, keep=600), rule("battle.turns", 4)),
    "starblazers/deliver": ("skirmish", ships(3, deliver=600)),
    "starblazers/head-start": ("skirmish", head_start(600)),
    "starblazers/winning-score": ("skirmish", rule("battle.winning_points", 200)),
    "frontier/objectives-between": ("first-contact", objectives("Beacon", "Shoal")),
    "frontier/objectives-at-home": ("first-contact", objectives("Halcyon", "Ravenmoor")),
    "frontier/winning-income": ("first-contact", rule("winning_income", 14)),
}


def _setting(draft):
    from hexfleet.editing import drafts
    from hexfleet.engine.registry import get_ruleset
    from hexfleet.games.setting import Setting

    scenario = drafts.read_draft(drafts.ready_to_save(draft))
    return Setting.of(scenario, get_ruleset(scenario.ruleset).rules_for(scenario))


def settings(case):
    """The scenario with its term, and without."""
    from hexfleet.editing import drafts

    name, edit, *both = CASES[case]
    draft = drafts.from_shipped(f"{case.partition('/')[0]}/{name}")
    for change in both:
        change(draft)
    plain = _setting(draft)
    edit(draft)
    return _setting(draft), plain


def play(setting, plain, bot, seed, seat):
    """1 if `seat`, which alone knows the term, wins; -1 if it loses; 0 for a draw."""
    from hexfleet.bots.lookup import make_bot
    from hexfleet.engine.dice import SeededDice
    from hexfleet.engine.engine import Engine

    ruleset, seats = setting.ruleset, setting.scenario.seats
    engine = Engine.start(ruleset, setting.kit, seats, SeededDice(seed))
    kits = {each: (setting if each == seat else plain).kit for each in seats}
    engine.play_out({each: make_bot(ruleset, kits[each], bot, (seed, each)) for each in seats})
    winners = engine.state.result.winners
    return 1 if seat in winners else -1 if winners else 0


@benchmark(long=True, trial={"case": "starmada/vital-escort", "games": 2})
def awareness(case="", games=60, seed=2000, bot="captain"):
    """The share of decided games won by the bot that knows the term. `case` is the start of a case's name."""
    for name in (name for name in CASES if name.startswith(case)):
        setting, plain = settings(name)
        pairs = [
            [play(setting, plain, bot, each, seat) for seat in setting.scenario.seats]
            for each in range(seed, seed + games // 2)
        ]
        count = Counter(outcome for pair in pairs for outcome in pair)
        # If knowing changed nothing, a seed's two games would be the same game, and would cancel.
        better, worse = sum(sum(pair) > 0 for pair in pairs), sum(sum(pair) < 0 for pair in pairs)
        note = f"won {count[1]}, lost {count[-1]}, drew {count[0]}; seeds better {better}, worse {worse}"
        yield Figure(name, 100 * count[1] / (count[1] + count[-1] or 1), "%", note=note)
