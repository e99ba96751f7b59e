"""Cards, TOML and PDF, as people post and save them."""

import io
import json
import re
import textwrap

import msgspec
import pypdf
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexfleet import InputError
from hexfleet.cli.main import run
from hexfleet.rulesets.starmada import shipyard
from hexfleet.rulesets.starmada.model.setup import stock_fleets
from hexfleet.rulesets.starmada.ships.design.catalogue import by_name
from hexfleet.rulesets.starmada.shipyard import Battery, Campaign, Defenses, Fleet, Item, Official, Ship, Squadron, Tech
from hexfleet.rulesets.starmada.tools.shipyard_page import TOOLS
from tests.release.test_examples import blocks
from tests.starmada.building import battery, ship

DRAKE = """Heron class Marsh League Light Cruiser (123)
Hull: 5 4 3 2 1
Engines [TL1]: 5 4 3 2 1
Shields [TL-1]: 2 1
Weapons [TL2]:
[a] Long Beak [5/10/15, 3+, 1/1/1]
AB, AB, AB, AB, AB
[b ] Talon [3/6/9, 4+, 1/1/1, Concentrated, Energy]
AB, AB, AB, AB, AB
Special Equipment [TL0]:
Hyperdrive [O], Armor Plating (4)
1[HQ], 2[Ea], 3[Ha], 4[Eb], 5[Hb], 6[S]
"""
SHEET = """Heron Class Light Cruiser of the Marsh League   ( 123 )
TL:  E:1  W:2  S:-1  Q:0
Hull: 5 4 3 2 1
Engines: 5 4 3 2 1
Shields:  2 1
[α] Long Beak [5/10/15, 3+ 1/1/1]
AB, AB, AB, AB, AB
[β] Talon [3/6/9, 4+ 1/1/1, Concentrated, Energy]
AB, AB, AB, AB, AB
Hyperdrive [O], Armor Plating (4)
1[HQ], 2[Eα], 3[Hα], 4[Eβ], 5[Hβ], 6[D]
"""
HERON = ship(
    battery("15, 3+", "AB " * 5, "Long Beak"),
    battery("9, 4+, Concentrated, Energy", "AB " * 5, "Talon"),
    **{"name": "Heron", "type": "Light Cruiser", "faction": "Marsh League", "hull": 5, "shields": 2},
    tech=Tech(engines=1, weapons=2, shields=-1),
    equipment="Hyperdrive,Armor Plating (4)",
)


def only(text):
    (squadron,) = shipyard.parse(text).ships
    return shipyard.review(squadron)


def wrapped(width):
    return lambda card: "\n".join(textwrap.fill(line, width) for line in card.split("\n"))


POSTED = {
    "clean": lambda card: card,
    "code tags and chat": lambda card: (
        f"Here's my cruiser, Hull: too small?\n[code]{card.strip()}[/code]\nThoughts? (1)"
    ),
    "chat on the same line": lambda card: f"Try this one: [CODE]{card}[/CODE] and say what you think",
    "bare chat": lambda card: f"A world class ship.\n{card}Cheers, Bob [O]\n-- \nAB, CD",
    "quoted": lambda card: "[quote=Bob]\n" + textwrap.indent(card, "> ") + "[/quote]",
    "bold title": lambda card: "[b]" + card.replace("\n", "[/b]\n", 1).replace("[b ]", "[b]"),
    "fenced": lambda card: f"```text\n{card}```",
    "remark after the rating": lambda card: card.replace(")\n", ") - my favourite, so far!\n", 1),
    "remark in brackets": lambda card: card.replace(")\n", ") (revised)\n", 1),
    "rating in points": lambda card: card.replace("123", "123 pts"),
    "rating named": lambda card: card.replace("123", "CR: 123"),
    "no colon after Hull": lambda card: card.replace("Hull:", "Hull"),
    "a tech level for the hull": lambda card: card.replace("Hull:", "Hull [TL9]:"),
    "mounts counted in brackets": lambda card: card.replace("AB, AB, AB, AB, AB", "AB (2), AB(x3)"),
    "forum colours": lambda card: "[color=#f00][size=150]" + card.replace("\n", "[/size][/color]\n", 1),
    "terminal colours": lambda card: "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in card.splitlines()),
    "windows": lambda card: "\ufeff" + card.replace("\n", " \r\n").replace(" 4 ", "\u00a04\t"),
    "double spaced": lambda card: card.replace("\n", "\n\n"),
    "wrapped at 24": wrapped(24),
    "wrapped at 31": wrapped(31),
    "wrapped at 46": wrapped(46),
    "box on the next line": lambda card: card.replace(
        "Hyperdrive [O], Armor Plating (4)\n", "Armor Plating (4), Hyperdrive\n[O]"
    ),
    "an item to a line": lambda card: card.replace("[O], ", "[O]\n"),
    "no 1/1/1": lambda card: re.sub(",? 1/1/1", "", card),
    "counted mounts": lambda card: card.replace("AB, AB, AB, AB, AB", "2xAB, BA x3"),
    "no Greek": lambda card: card.encode("cp1252", "replace").decode("cp1252"),
    "no track": lambda card: card[: card.index("1[HQ]")],
}


@pytest.mark.parametrize("card", [DRAKE, SHEET], ids=["drake", "spreadsheet"])
@pytest.mark.parametrize("way", POSTED)
def test_a_card_reads_the_same_however_it_is_posted(card, way):
    found = only(POSTED[way](card))
    in_order = tuple(sorted(found.design.equipment, key=lambda item: item.level))
    assert (msgspec.structs.replace(found.design, equipment=in_order), found.warnings) == (HERON, ())


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("card", [DRAKE, SHEET], ids=["drake", "spreadsheet"])
def test_letter_case_changes_only_the_names(card, case):
    found = only(case(card))
    assert (found.name, found.combat_rating, found.warnings) == (case("Heron"), 123, ())
    assert (found.design.tech, found.design.batteries[1].abilities) == (HERON.tech, ("Concentrated", "Energy"))


def test_misspelt_names_are_read_and_unknown_ones_kept():
    abilities = "Volitile, Rapid-Target Aquisition, peircing, Variable DMG"
    found = only(
        DRAKE.replace("Concentrated, Energy", abilities).replace("Hyperdrive [O]", "Hyperdirve [O], Mines [OO]")
    )
    assert found.design.batteries[1].abilities == ("Volatile", "Rapid Target Acquisition", "Piercing", "Variable DMG")
    assert found.design.equipment[:2] == (Item(name="Hyperdrive"), Item(name="Mines", count=2, box=True))
    said = " ".join(found.warnings)
    for words in (
        "Read 'peircing' as Piercing",
        "Unknown ability 'Variable DMG'",
        "Unknown equipment 'Mines'",
        "Mines and Variable DMG could not be priced",
    ):
        assert words in said
    assert "Mines [OO]" in shipyard.write(found.design, "drake")


def test_a_card_with_an_odd_hull_line_is_never_lost_among_others():
    fleet = shipyard.parse(SHEET + DRAKE.replace("Hull:", "Hull") + DRAKE.replace("Hull:", "Hul:") + SHEET)
    assert [each.ship for each in fleet.ships] == [HERON] * 3
    (refused,) = fleet.refused
    assert "line 26" in refused and "no Hull line" in refused


@pytest.mark.parametrize("line", ["Hull: 5 4 3 2 1", "Engines: 5 4 3 2 1", "Shields:  2 1"])
def test_a_number_in_a_remark_is_not_the_rating(line):
    found = only(SHEET.replace(line, f"{line} (was 8)"))
    assert (found.design, found.warnings) == (HERON, ("The remark (was 8) after a rating was not read.",))


@pytest.mark.parametrize("line", ["Special Equipment: Mines [O]", "ECM [O], Mines", "[c] Gun [1/2/3, 4+]"])
def test_what_lies_below_the_track_is_warned_of(line):
    (warning,) = only(DRAKE + line).warnings
    assert f"'{line}' and what follows it were not read" in warning


@pytest.mark.parametrize(
    ("written", "count"),
    [("Security Team [5]", 5), ("Cargo Bay (3)", 3), ("Cargo Bay (100) [O]", 1), ("Cargo Bay (250) [O]", 3)],
)
def test_a_number_after_an_item(written, count):
    assert only(DRAKE.replace("Hyperdrive [O]", written)).design.equipment[0].count == count


def test_printed_figures_are_checked():
    rating, track = only(DRAKE.replace("(123)", "(99)").replace("6[S]", "6[Q]")).warnings
    assert "prints a combat rating of 99, and Hexfleet makes it 123" in rating and "misprinted" in rating
    assert "makes it HQ Ea Ha Eb Hb S" in track and "E 2, S 1, Q 1, a 2, b 2" in track
    (stand_in,) = only(DRAKE.replace("Concentrated", "Repeating")).warnings
    assert "[b] Talon is a stand-in" in stand_in


def test_a_card_that_overruns_the_space_budget_is_only_warned_of():
    found = only(DRAKE.replace("TL2", "TL-2").replace("TL1", "TL-2"))
    assert not found.faults and "space tables are stand-ins" in found.warnings[0]
    assert not only(shipyard.write(found.design)).faults


LATER = {
    "Admiralty": [
        "(277) Egret-class Escort [Marsh]\nHull: 4 3 2 1\nEngines: 4 3 2 1\nShields: 2 1",
        "Egret class Escort (277)\nHull: 4 3 2 1\nEngines: 4 3 2 1\n[X] Laser, 3/6/9, 1/4+/1/1\n[AB] [AB]",
        DRAKE.replace("AB, AB, AB, AB, AB", "AB, GH"),
        "Egret class Tug (40 CR).\nHull (1, 3, 5): 3* 2 1.\nEngines (1, 2): 2(4) 1 1.\nShields (3, 4): 1 1 1.",
        "  Egret class Barge (0 CR).\n  Hull (1, 3, 5): 3* 2 1.\n  Engines (1, 2): ---.",
        DRAKE.replace("Concentrated", "Range-Based IMP"),
        DRAKE.replace("[TL-1]: 2 1", "[TL-1]: 2 2 1 1 1"),
    ],
    "Nova": ["EGRET-class Escort (200)\nARMOR: 3-2-1\nHULL: 6-5-4-3-2-1\nTHRUST: 4-3-2-1-1"],
    "Unity": ["EGRET-class Escort (200)\nHull: 4-3-2-1\nEngines: 4-3-2-2-1\nWeapons: 6-4-3-2-2"],
}


@pytest.mark.parametrize(("edition", "card"), [(edition, card) for edition, cards in LATER.items() for card in cards])
def test_a_later_edition_is_refused_by_name(edition, card):
    with pytest.raises(InputError, match=f"{edition} Edition"):
        shipyard.parse(card)


def test_many_cards_in_one_post_and_one_bad_one():
    fleet = shipyard.parse(f"{DRAKE}{SHEET}\nUnlike Admiralty, there is no IMP.\n\n{LATER['Nova'][0]}\n\n{DRAKE}")
    assert [each.ship for each in fleet.ships] == [HERON] * 3
    assert len(fleet.refused) == 1 and "line 27: EGRET-class Escort" in fleet.refused[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", "No ship was found"),
        (DRAKE.replace("5/10/15, 3+, 1/1/1", "5/10/15"), "line 6: .*Cannot read the weapon"),
        (DRAKE.replace("5/10/15", "5/9/15"), "line 6: .*three equal bands"),
        (DRAKE.replace("3+, 1/1/1", "3+, 2/1"), "line 6: .*Cannot read the weapon"),
        (DRAKE.replace("[a] ", ""), "line 6: .*A battery is written"),
        (DRAKE.replace("AB, AB, AB, AB, AB", "AB, AX", 1), "line 7: .*'AX'"),
        (DRAKE.replace("Engines [TL1]: 5 4 3 2 1\n", ""), "no Engines line"),
        (DRAKE.replace("Hull: 5", "Hull: 500"), "line 2: .*Hull cannot be 500. A card may give from 1 to 99"),
        (DRAKE.replace("[TL1]: 5", "[TL1]: 31"), "line 3: .*Engines cannot be 31. A card may give from 0 to 30"),
        (DRAKE.replace("TL1", "TL7"), "The tech level of the engines cannot be 7. A card may give from -2 to 4"),
        (DRAKE.replace("4+, 1/1/1", "4+, 1/0/1"), "line 8: .*Talon: PEN cannot be 0. A card may give from 1 to 20"),
        (DRAKE.replace("4+, 1", "40+, 1"), "line 8: .*Talon: The to-hit number cannot be 40"),
        (DRAKE.replace("AB, AB", "99xAB, AB", 1), "line 6: .*Long Beak: There are 103 mounts"),
        (DRAKE.replace("Armor Plating (4)", "Marines (500)"), "line 11: .*Marines: The number carried cannot be 500"),
        (DRAKE.replace("Heron", "H" * 121), "A name has up to 120 characters"),
        (DRAKE + "VBAM traits: Scout (100)", "line 13: .*Scout cannot be 100"),
        (DRAKE + "VBAM official: Maint 7", "line 13: .*Maintenance is written as in 7/2, not '7'"),
        (DRAKE.replace("Engines [TL1]:", "Engines -"), "line 3: .*Cannot read 'Engines - 5 4 3 2 1'"),
        (DRAKE.replace("Shields [TL-1]:", "Shields (tech 1):"), "line 4: .*Write it as in Shields: 3 2 1"),
        ("(3) Hyperdrive", "No ship was found"),
        ("HI\nI like IMP 1/2 of the time", "No ship was found"),
        (" \ufeff\r\n", "The text is empty"),
        ('# To do\nformat = "hexfleet-starmada-ships"', "No ship was found"),
        (SHEET.replace("1\nShields", "1 Shields"), "line 4: .*Cannot read a rating"),
        (SHEET.replace("Shields:  2 1", "Defenses: 2/3/1"), "line 5: .*Cannot read a rating"),
        (SHEET.replace("Shields:  2 1", "Defenses: K 2 1 | E 3 2 1 | B 1"), "line 5: .*Cannot read a rating"),
        ("x" * 2_000_001, "over the limit"),
        ('[[ships]]\nname = "A"\nhul = 3', "line 3: Unknown key 'hul'. Did you mean 'hull'"),
        ('name = "A"\nhull = 3\n[[batteries]]\nrange = 9\nto_hit = 4\nmounts = ["AG"]', "line 6: A: 'AG'"),
        ('format = "hexfleet-starmada-ships"\nversion = 2', "Version 2"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_names_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        shipyard.parse(text)


def test_toml_as_a_person_types_it():
    text = """
        Name = “Heron”
        HULL = 5
        Engines = "5"
        shields = "2"
        equipment = ["hyperdrive", "2x security teams"]
        [[Batteries]]
        range = 15
        to-hit = "3+"
        mounts = "ab, ba"
    """
    expected = ship(battery("15, 3+", "AB AB", "Weapon"), name="Heron", hull=5, shields=2, equipment="Hyperdrive")
    teams = Item(name="Security Team", count=2)
    assert only(text).design == msgspec.structs.replace(expected, equipment=(*expected.equipment, teams))


AWKWARD = (
    "class",
    "of the",
    "Hull: 3",
    "[O]",
    "[code]",
    "AB",
    "x3",
    "(4)",
    '"',
    "\\",
    ",",
    "&amp;",
    "none",
    "3/6/9",
    "Crew",
)
names = st.text(max_size=12) | st.lists(st.sampled_from([*AWKWARD, "Star", "Heavy", "Cruiser"]), max_size=3).map(
    " ".join
)
small, dice, level, figure = st.integers(0, 6), st.integers(1, 4), st.integers(-2, 4), st.none() | st.integers(0, 40)


def several(values, most):
    return st.lists(values, max_size=most).map(tuple)


ships = st.builds(
    Ship,
    **dict.fromkeys(("name", "type", "faction", "mass", "crew"), names),
    hull=st.integers(1, 22),
    engines=st.integers(0, 12),
    shields=small | st.builds(Defenses, kinetic=small, energy=small, ballistic=small),
    tech=st.builds(Tech, engines=level, weapons=level, shields=level, equipment=level),
    batteries=several(
        st.builds(
            Battery,
            name=names,
            range=st.integers(1, 21),
            to_hit=st.integers(2, 6),
            **dict.fromkeys(("rof", "pen", "dmg"), dice),
            abilities=several(st.sampled_from(list(by_name("ability"))) | names, 3),
            mounts=several(st.text("ABCDEF", min_size=1, max_size=6), 4),
        ),
        4,
    ),
    equipment=several(
        st.builds(
            Item,
            name=st.sampled_from(list(by_name("equipment"))) | names,
            count=dice,
            level=st.integers(0, 2),
            box=st.booleans(),
        )
        | st.builds(
            Item,
            name=st.sampled_from(["Fighter Bay", "Heavy Fighter Bay", "Striker Bay"]),
            count=dice,
            traits=several(st.sampled_from(list(by_name("trait"))) | names, 3),
        ),
        5,
    ),
    vbam=st.builds(
        Campaign,
        **dict.fromkeys(("biological", "blockade_runner", "direct_assault", "fast", "q_ship"), st.booleans()),
        **dict.fromkeys(("jammer", "jammer_advances", "passengers", "scout", "scout_tech", "tender"), small),
        official=st.builds(
            Official,
            maintenance=st.sampled_from([None, "7/2", "1/12"]),
            **dict.fromkeys(("cost", "dv", "anti_ship", "anti_fighter", "command_rating", "command_cost"), figure),
        ),
    ),
    waive_space=st.booleans(),
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.tuples(ships, st.integers(1, 3)), min_size=1, max_size=2),
    st.permutations(["toml", "drake", "spreadsheet"]),
)
def test_a_design_survives_any_round_trip(listed, forms):
    designs = [(shipyard.review(design).design, count) for design, count in listed]
    fleet = Fleet(ships=tuple(Squadron(ship=design, count=count) for design, count in designs))
    for form in forms:
        fleet = shipyard.parse(shipyard.write(fleet, form))
        assert [(each.ship, each.count) for each in fleet.ships] == designs, form


@pytest.mark.parametrize("form", ["drake", "spreadsheet"])
def test_stock_cards_are_written_plainly_and_raise_no_warning(form):
    for fleet in stock_fleets():
        text = shipyard.write(fleet, form)
        assert '"' not in text
        assert shipyard.parse(text).ships == fleet.ships


def test_record_sheets_hold_the_ships_and_keep_names_as_text():
    name = "#panic() *Æ* $x$ <b>"
    fleet = Fleet(
        name="Home Fleet", ships=(Squadron(ship=ship("9, 4+, Large", name=name), count=2), *stock_fleets()[1].ships)
    )
    text = " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(shipyard.pdf(fleet))).pages)
    assert text.count(name) == 3
    for words in ("Home Fleet", "2 of 2", "3/6/9, 4+, 1/1/1, Large", "Bomber slow strikers 2", "Planetkiller (1)"):
        assert words in text


@pytest.mark.parametrize(
    ("tool", "ships", "words"),
    [
        ("pdf", [{"ship": {"name": "A", "hull": 1}, "count": 121}], "121 record sheets, over this page's limit of 120"),
        (
            "pdf",
            [{"ship": {"name": "A", "hull": 1, "equipment": [{"name": "Fighter Bay", "count": 200}]}, "count": 9}],
            "boxes to print",
        ),
        ("drake", [{"ship": {"name": "A", "hull": 1}}] * 2001, "2001 designs"),
        (
            "fleet",
            [{"ship": {"name": "A", "hull": 1, "equipment": [{"name": f"Gizmo {n}"}]}} for n in range(2001)],
            "over 2000 different unknown",
        ),
    ],
    ids=range(4),
)
def test_the_pages_tools_refuse_too_much_work(tool, ships, words):
    with pytest.raises(InputError, match=words):
        TOOLS.get(tool, TOOLS["write"])({"fleet": {"ships": ships}} | ({} if tool in TOOLS else {"form": tool}))


def test_the_ship_command(tmp_path, capsys):
    source = tmp_path / "post.txt"
    source.write_text(SHEET, "utf-16")
    out, pdf = tmp_path / "out.toml", tmp_path / "out.pdf"
    assert run(["ship", str(source), "--json", "--out", str(out), "--pdf", str(pdf)]) == 0
    (found,) = json.loads(capsys.readouterr().out)["ships"]
    assert [found[key] for key in ("name", "warnings", "combat_rating", "orat", "drat")] == ["Heron", [], 123, 335, 45]
    assert found["damage_track"] == ["HQ", "Ea", "Ha", "Eb", "Hb", "S"]
    assert [found["vbam"][key] for key in ("cost", "maintenance", "dv", "as", "af")] == [2, "1/8", 5, 6, 3]
    assert shipyard.load(out).ships[0].ship == HERON and pdf.read_bytes().startswith(b"%PDF")

    assert run(["ship", str(source), "--out", str(source)]) == 2
    source.write_text(DRAKE.replace("Energy", "Flash, Anti-Ship, Anti-Fighter"))
    assert run(["ship", str(source)]) == 2
    assert capsys.readouterr().out.count("Fault: ") == 2


@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["text", "json"])
def test_the_ship_command_puts_one_message_on_standard_error(tmp_path, cli, flags):
    source, illegal = tmp_path / "post.txt", DRAKE.replace("Energy", "Anti-Ship, Anti-Fighter")
    for text, words in (
        (illegal, "Heron is not a legal design. [b] Talon: Anti-Fighter cannot be combined with Anti-Ship."),
        (SHEET + LATER["Nova"][0], "line 12: EGRET-class Escort: This is a card from the Nova Edition"),
        (illegal * 3, "The report lists 2 more."),
    ):
        source.write_text(text, "utf-8")
        done = cli("ship", source, *flags)
        assert done.code == 2 and "Heron" in done.out
        assert words in " ".join(done.err.split()) and done.err.count("post.txt") == 1


@pytest.mark.parametrize("fences", [("```toml", "```"), ("[CODE] ", "[/code]")])
def test_toml_in_a_code_block(fences):
    text = f"{fences[0]}\n{shipyard.write(HERON)}{fences[1]}\n"
    assert only(text).design == only(text.replace("\n", "\r\n")).design == HERON


def test_the_python_example_in_the_docs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "heron.toml").write_text(blocks("ship-files.md", "toml")[0], "utf-8")
    code = next(block for block in blocks("python.md", "python") if "shipyard" in block)
    exec(code, {})
    assert capsys.readouterr().out.split("\n")[:-1] == re.findall(r"  # (.*)", code)
