"""Each game's summaries, against events that are added up by hand."""

from functools import cache

import hexfleet
from hexfleet.games.log import log_lines
from hexfleet.games.log_outline import outline_of_action
from hexfleet.games.record import Entry, LoggedEvent


@cache
def setting_of(scenario):
    return hexfleet.new_game(scenario, seed=1).setting


class Turn:
    """Events as the first seat's log shows them. One with `to_seats` is seen only by those seats."""

    def __init__(self, scenario, *events):
        setting = setting_of(scenario)
        logged = [LoggedEvent("any", event, event.pop("to_seats", None)) for event in events]
        self.lines = log_lines(setting.ruleset, setting.kit, Entry(number=1, events=logged), setting.scenario.seats[0])
        [turn] = outline_of_action(setting.ruleset, setting.kit, self.lines)
        self.headline, self.items = turn.headline.text, turn.items

    @property
    def rows(self):
        """The weight of each item, its number of lines, and its words."""
        return [
            (item.weight, len(item.lines), " | ".join(part.text for part in self._parts(item) if part))
            for item in self.items
        ]

    def _parts(self, item):
        return item.summary or self.lines[item.lines[0][1]], item.detail


def event(tag, /, **fields):
    return {"type": tag, **fields}


def named(words):
    return [(words.text[n.start : n.end], n.unit or n.hex or n.place or f"seat {n.seat}") for n in words.names]


def test_frontier_sums_the_economy_the_moves_and_each_sides_losses():
    def lost(attacking, **pieces):
        side = "goths" if attacking else "imperials"
        return event("lost", system="Vesper", attacking=attacking, pieces={f"{side}.{k}": n for k, n in pieces.items()})

    fleet, left = {"goths.destroyer": 5, "goths.frigate": 2}, {"goths.destroyer": 2, "goths.frigate": 2}
    defenders = {"imperials.flagship": 1, "imperials.frigate": 3, "imperials.fort": 1}
    turn = Turn(
        "frontier/two-player",
        event("turn-began", turn=2, factions=["goths"]),
        event("income", faction="goths", income=11, systems=5, cut_off=[]),
        event("built", system="Cinder", pieces={"goths.destroyer": 2, "goths.frigate": 1}, psi=[], cost=5),
        event("built", system="Nachtheim", pieces={"goths.destroyer": 2}, psi=[], cost=4),
        event("moved", path=["Cinder", "Gallow"], pieces={"goths.frigate": 1}, psi=[]),
        event("moved", path=["Cinder", "Wolfsbane", "Vesper"], pieces=fleet, psi=[]),
        event("battle-began", system="Vesper", attackers=fleet, defenders=defenders),
        *(lost(True, destroyer=1), lost(False, frigate=2), lost(True, destroyer=2), lost(False, flagship=1, fort=1)),
        event("retreated", path=["Vesper", "Pallium"], pieces={"imperials.frigate": 1}, attacking=False, forced=False),
        event("battle-ended", system="Vesper", attackers=left, defenders={}, capital_fell=False),
    )
    assert turn.rows == [
        ("quiet", 3, "The Goths collect 11, and spend 9 on 5 pieces."),
        ("quiet", 2, "8 pieces move to Vesper and Gallow."),
        (
            "major",
            7,
            "The Goths beat the Imperials at Vesper. | The Goths lose 3 Destroyers. "
            "The Imperials lose the Imperial Flagship and 3 other pieces, and retreat to Pallium.",
        ),
    ]
    assert turn.headline == "They win at Vesper. The Imperials lose 4 pieces and the Goths lose 3."
    assert turn.lines[4].text == "1 Goth Frigate moves from Cinder to Gallow."
    assert named(turn.lines[5]) == [("Cinder", "Cinder"), ("Vesper", "Vesper"), ("Wolfsbane", "Wolfsbane")]


def test_an_attack_that_prescience_undoes_costs_nothing():
    forces = {"attackers": {"goths.frigate": 1}, "defenders": {"imperials.fort": 1}}
    turn = Turn(
        "frontier/two-player",
        event("battle-began", system="Vesper", **forces),
        event("lost", system="Vesper", attacking=True, pieces={"goths.frigate": 1}),
        event("battle-ended", system="Vesper", **forces | {"attackers": {}}, capital_fell=False),
        event("attack-undone", weapon="goths.white", system="Vesper"),
    )
    assert turn.rows == [("normal", 4, "The attack on Vesper is undone by Prescience, and nothing is lost.")]
    assert "holds" not in turn.headline and "lose" not in turn.headline


def test_frontier_says_once_who_placed_their_ships_and_whose_quiet_turn_it_was():
    placings = [event("fleet-placed", factions=[faction], by_default=True) for faction in ("imperials", "goths")]
    assert Turn("frontier/two-player", *placings).headline == "The Imperials and Goths place their ships."
    income = event("income", faction="goths", income=11, systems=5, cut_off=[])
    assert Turn("frontier/two-player", event("turn-began", turn=2, factions=["goths"]), income).headline == (
        "They collect 11."
    )


def test_starmada_gathers_the_fire_at_a_ship_with_its_damage():
    def volley(ship, target, hits, effect):
        shot = {"battery": 0, "mounts": 1, "start": [1, 1], "end": [2, 2], "distance": 4, "modifiers": [], "rolls": []}
        return event("volley", ship=ship, target=target, hits=hits, effect=effect, **shot)

    turn = Turn(
        "starmada/carriers",
        event("moved", ship="A2", plot="3", path=[[9, 11, 0], [9, 8, 0]]),
        event("moved", ship="B2", plot="1", path=[[9, 2, 3], [9, 3, 3]]),
        *(volley("A2", "B2", 3, 2), volley("B2", "A5", 4, 6), volley("A3", "B2", 0, 0), volley("A4", "B2", 1, 3)),
        *(volley("A1", "B1-fighter-1", 3, 2), volley("A3", "B1-fighter-2", 1, 1), volley("B3", "A1", 0, 0)),
        volley("B4", "A4", 0, 0),
        event("damaged", ship="A5", lost={"hull": 4}, hull=0),
        event("ship-out", ship="A5", at=[3, 3], fate="destroyed", scorer="Dominion", points=104),
        event("damaged", ship="B2", lost={"hull": 3, "engines": 2, "a": 2, "b": 1}, hull=8),
    )
    assert [(weight, lines) for weight, lines, _ in turn.rows] == [
        *(("quiet", 2), ("normal", 4), ("major", 3), ("normal", 2), ("quiet", 2))
    ]
    assert [text for _, _, text in turn.rows] == [
        "Steadfast and Iron Oath move.",
        "Iron Oath loses 3 hull to Steadfast and Far Reach. | "
        "It also loses 2 engines and 3 weapon boxes, and has 8 hull left.",
        "Swift is destroyed by Iron Oath. | That gives 104 points to Dominion.",
        "Fire from High Nest and Beacon strikes 3 craft in 2 of Dominion's flights.",
        "Fire from Last Word and Red Hook misses High Nest and Far Reach.",
    ]
    assert turn.headline == "Swift is destroyed. Iron Oath loses 3 hull."
    assert named(turn.lines[0]) == [("Steadfast", "A2"), ("0913", (9, 8))]


def test_starmadas_headline_says_whose_flights_were_wiped_out():
    flights = ("A1-fighter-1", "B1-fighter-1", "B1-fighter-2")
    turn = Turn("starmada/carriers", *(event("flight-gone", flight=id, at=[1, 1], fate="destroyed") for id in flights))
    assert turn.headline == "Dominion loses 2 flights and Concord loses 1 flight."


def test_star_blazers_adds_up_ordnance_and_gunfire_on_each_ship():
    def shot(kind, unit, target, hits, damage):
        return event(kind, unit=unit, target=target, weapon="M3", hits=hits, damage=damage)

    fault = "Main engine damaged (PRF -9) (1d6: 5); the next repair needs a roll of 1"
    turn = Turn(
        "starblazers/carriers",
        event("dogfight", unit="A1-1", target="B1-1", how="dogfights with", kills=2),
        event("craft-lost", unit="B1-1", count=1, why="among the asteroids"),
        shot("struck", "B3", "A2", 1, 5),
        event("damaged", unit="A2", damage=5, left=126),
        *(shot("fired", "B2", "A2", 2, 3), shot("fired", "B2", "A2", 3, 9), shot("fired", "B4", "A2", 0, 0)),
        shot("fired", "B1", "A3", 4, 42),
        event("damaged", unit="A2", damage=12, left=114),
        event("damaged", unit="A3", damage=42, left=0),
        event("gone", unit="A3", fate="destroyed", how="breaks up", note="Gamilon scores 110."),
        event("critical", unit="A2", kind="Critical hit", row="engine", outcome=fault),
    )
    assert turn.rows[0][1:] == (2, "Dominion Dirk 1 loses 3 craft.")
    assert turn.rows[1:] == [
        (
            "normal",
            7,
            "Guardian takes 17 damage from Claw and Barb. | It has 114 hull left. Critical: Main engine damaged.",
        ),
        ("major", 3, "Dart is destroyed by Dominion. | It takes 42 damage, and breaks up. Gamilon scores 110."),
    ]
    assert turn.headline == "Dart is destroyed. Guardian takes 17 damage. 3 craft are lost."


def test_star_blazers_names_the_weapons_that_the_cards_give_as_codes():
    blast = {"target": "B2", "weapon": "SW4", "outcome": "a hit, rolling 30 damage", "hexes": [[3, 3]]}
    turn = Turn(
        "starblazers/carriers",
        event("released", unit="B3", target="A2", weapon="M4", count=4),
        event("released", unit="B3", target="A2", weapon="UCT-AM", count=1),
        event("defended", unit="A2", weapon="SDS", kills="3 × M4 and 2 × AT1"),
        event("special-fired", unit="A2", **blast),
        event("damaged", unit="B2", damage=30, left=5),
    )
    assert [line.text for line in turn.lines[:4]] == [
        "Barb launches 4 M4 missiles at Guardian.",
        "Barb launches 1 UCT-AM torpedo at Guardian.",
        "Guardian fires its close-range guns (SDS) in defence, and destroys 3 M4 missiles and 2 AT1 torpedoes.",
        "Guardian fires its wave motion gun (SW4) at Claw: a hit, rolling 30 damage.",
    ]
    assert turn.rows[-1][2] == "Claw takes 30 damage from the wave motion gun of Guardian. | It has 5 hull left."
    assert turn.headline == "Guardian fires its wave motion gun. Claw takes 30 damage."


def fired(unit, target, *damages, seat="A"):
    shots = [{"weapon": "phaser-1", "mode": "standard", "dice": [1], "mean": 1, "variance": 1} for _ in damages]
    shots = [shot | {"damage": damage} for shot, damage in zip(shots, damages, strict=True)]
    return event("fired", unit=unit, target=target, range=2, effective=2, shift=0, shots=shots, seat=seat)


def struck(unit, side, shield, inside):
    return event("struck", unit=unit, side=side, amount=shield + inside, stopped={"the shield": shield}, inside=inside)


def impulses(first, last, *units):
    return event("moved", first=first, last=last, paths={unit: [[9, 8, 1, last]] for unit in units})


def test_star_fleet_battles_has_an_item_for_each_ship_that_is_hit_in_an_impulse():
    boxes = [[[1, 2], box] for box in ("aft hull", "phaser-1 #2 (FH)", "aft hull", "left warp", "cargo")]
    turn = Turn(
        "sfb/squadron",
        impulses(1, 4, "Drone 1", "Resolute"),
        *(fired("Skyhook", "Snapjaw", 2, 3), fired("Resolute", "Snapjaw", 8, 8), fired("Resolute", "Drone 1", 6)),
        *(struck("Snapjaw", 1, 11, 5), event("boxes-lost", unit="Snapjaw", results=boxes), struck("Snapjaw", 2, 5, 0)),
        event("damaged", unit="Drone 1", amount=6, result="is destroyed"),
        event("shield-switched", unit="Skyhook", shield=3, up=False),
        impulses(5, 9, "Snapjaw"),
        *(fired("Skyhook", "Drone 2", 4), event("damaged", unit="Drone 2", amount=4, result="is destroyed")),
        *(fired("Resolute", "Snapjaw", 30, 34), struck("Snapjaw", 1, 4, 60)),
        event("exploded", unit="Snapjaw", strength=10, at=[9, 8]),
        *(fired("Ironfang", "Lantern", 7, seat="B"), struck("Lantern", 6, 7, 0)),
    )
    assert turn.rows == [
        (
            "normal",
            5,
            "Snapjaw takes 21 damage from Resolute and Skyhook, 5 of it inside. | "
            "It loses phaser-1 #2 and 4 other boxes.",
        ),
        ("quiet", 3, "Impulses 1–9: Resolute, Snapjaw and Drone 1 move, with 1 routine report."),
        (
            "normal",
            4,
            "Drone 1 and Drone 2 are destroyed by Resolute and Skyhook. | "
            "In impulse 9: Drone 2 is destroyed by Skyhook.",
        ),
        ("major", 3, "Snapjaw is destroyed by Resolute. | It takes 64 damage, 60 of it inside."),
        ("normal", 2, "Lantern takes 7 damage from Ironfang, all stopped by shield #6."),
    ]
    assert [item.when for item in turn.items] == ["Impulse 4", "", "Impulses 4–9", "Impulse 9", "Impulse 9"]
    assert turn.headline == "Snapjaw is destroyed. Lantern takes 7 damage. 2 seekers or craft are shot down."
    assert turn.lines[0].text == "Impulses 1–4: Drone 1 and Resolute move to 0913, heading B."


def test_the_siege_counts_a_turn_of_pods_in_one_item():
    def pods(group):
        names = [f"POD {group} {n}" for n in (1, 2, 3)]
        return event("pods-launched", unit="Cataclysm", pods=names, facings=[0, 1, 2], speed=11)

    assert Turn("sfb/siege-fleet", pods("A")).rows == [("normal", 1, "Cataclysm launches 3 × POD.")]
    turn = Turn("sfb/siege-fleet", impulses(1, 2), pods("A"), impulses(3, 4), pods("B"))
    assert turn.rows[-1] == ("normal", 2, "Cataclysm launches 6 × POD. | In impulse 4: Cataclysm launches 3 × POD.")

    names = ["POD A 1", "POD A 2", "POD B 1", "Drone 7"]
    shots = [fired("Inchon", name, 9) for name in names]
    turn = Turn("sfb/siege-fleet", *shots, *(event("damaged", unit=n, amount=9, result="is destroyed") for n in names))
    assert turn.rows == [("normal", 8, "3 × POD and Drone 7 are destroyed by Inchon.")]


def test_the_end_of_a_battle_folds_what_each_side_scored_for():
    turn = Turn("sfb/duel", event("scored", scores={"Blue": 9}, awards={"Blue": [["Snapjaw damaged", 9]]}))
    assert turn.rows == [("major", 1, "Victory points: Blue 9.")]
    assert turn.lines[0].text.endswith("To Blue, 9 for Snapjaw damaged.")


def test_cruel_voltage_ends_each_summary_with_the_voltage():
    def charged(seat, amount, voltage):
        return event("voltage-charged", unit="Magneto", seat=seat, amount=amount, voltage=voltage)

    turn = Turn(
        "sfb/cruel-voltage-short",
        *(impulses(1, 2), fired("Bulwark", "Magneto", 6, 7), fired("Locust", "Magneto", 4)),
        *(charged("Blue", 13, 13), charged("Red", -4, 9)),
    )
    assert turn.rows[1][2] == "Magneto takes 17 damage from Bulwark and Locust. | The voltage stands at +9."
    assert turn.headline == "The voltage stands at +9."


def test_a_ship_may_be_called_anything():
    """Its name is marked where it stands, and the same letters elsewhere in the line are not."""
    turn = Turn("sfb/squadron", fired("on", "🚀 <b>{0}</b> 0913", 2), fired("2", "fires", 2))
    assert turn.lines[0].text == "on fires on 🚀 <b>{0}</b> 0913 at range 2: 2 damage."
    assert [(name.start, name.end, name.unit) for name in turn.lines[0].names] == [
        (0, 2, "on"),
        (12, 29, "🚀 <b>{0}</b> 0913"),
    ]
    assert [(name.start, name.end) for name in turn.lines[1].names] == [(0, 1), (11, 16)]


def test_the_campaign_sums_only_what_the_seat_was_told():
    def moved(seat, units, system, **more):
        return event("moved", seat=seat, ids=units, units=units, start="Meridian", path=[system], system=system, **more)

    sides = {"attackers": ["Concord"], "defenders": ["Dominion"], "kind": "defensive", "method": "quick"}
    siege = {"seat": "Concord", "owner": "Dominion", "system": "Skarn"}
    destroyed = {"Dominion": ["p", "q"], "Concord": ["a"]}
    forces = ["9 Pike of Dominion", "2 Maul of Dominion", "1 Pike of Dominion"]
    turn = Turn(
        "campaign/border-war",
        event("collected", seat="Concord", output=99, trade=7, upkeep=57, treasury=59),
        event("spent", seat="Concord", costs={"builds": 36, "troops": 2, "research": 21}),
        event("spent", seat="Dominion", costs={"builds": 80}, to_seats=["Dominion"]),
        *(moved("Concord", ["a", "b"], "Skarn"), moved("Concord", ["c"], "Grist")),
        moved("Dominion", ["x"], "Tarn", to_seats=["Dominion"]),
        event("sighted", seat="Concord", system="Skarn", forces=forces),
        event("fought", system="Skarn", holder="Concord", destroyed=destroyed, **sides),
        event("abandoned", seat="Dominion", units=["r"], designs=["Pike"], system="Skarn"),
        event("bombarded", points=36, fortification=2, troops=1, **siege),
        event("landed", seat="Concord", system="Skarn", troops=6),
        event("ground-fought", lost=[1, 2], left=[5, 0], **siege),
        event("captured", **siege),
    )
    assert turn.rows == [
        ("quiet", 2, "Concord collected 106, paid 57 of upkeep and spent 59."),
        ("quiet", 2, "Concord moved 3 units to Skarn and Grist."),
        ("normal", 1, "Concord sighted 12 Dominion units at Skarn."),
        ("major", 2, "Concord won at Skarn, against Dominion. | Concord lost a. Dominion lost 3 units."),
        (
            "major",
            4,
            "Concord took Skarn from Dominion. | "
            "It landed 6 troops and lost 1. The defenders lost 3 troops and 2 Fortification.",
        ),
    ]
    assert turn.headline == "Concord took Skarn. Fighting at Skarn cost Dominion 3 units and Concord 1 unit."
    assert turn.lines[4].text == "Concord sighted 10 Pike and 2 Maul of Dominion at Skarn."
    assert named(turn.items[4].summary) == [
        *(("Concord", "seat Concord"), ("Skarn", "Skarn"), ("Dominion", "seat Dominion"))
    ]


def test_a_pursuit_that_the_pursued_escape_names_no_winner():
    sides = {"attackers": ["Concord"], "defenders": ["Dominion"], "kind": "pursuit", "method": "board"}
    fates = {"destroyed": {"Concord": ["a"]}, "escaped": {"Dominion": ["p"]}}
    turn = Turn("campaign/border-war", event("fought", system="Skarn", holder="Concord", **fates, **sides))
    assert turn.rows == [("major", 1, "Dominion withdrew from Skarn, pursued by Concord. | Concord lost a.")]
