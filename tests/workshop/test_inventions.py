"""Inventions as rule values, shown with a toy vocabulary so that no game's is relied on."""

import tomllib
from typing import Annotated, Literal

import pytest
from msgspec import Struct

from hexfleet.authoring import Document, FieldFault, InputError, Invention, Rule, Rules, menu, read_house_rules
from hexfleet.editing.house_rules import write_invention
from hexfleet.formats.forms import form_of
from hexfleet.rules.inventions import MAX_INVENTIONS, InventionError


class Dice(Struct, frozen=True, tag_field="does", tag="dice"):
    """Roll more dice.

    They are rolled with the rest."""

    count: Annotated[int, menu("Extra dice", ge=1, le=5)] = 1


class Burn(Struct, frozen=True, tag_field="does", tag="burn"):
    """Start a fire."""

    lasts: Annotated[Literal["one_turn", "some_turns"], menu("It lasts")] = "one_turn"
    turns: Annotated[int, menu("Turns", when={"lasts": ["some_turns"]}, ge=2, le=9)] = 2


class Spell(Invention, frozen=True, kw_only=True):
    kind = "spell"
    kind_title = "Spell"

    effects: Annotated[tuple[Dice | Burn, ...], menu("Effects", max_length=3)] = ()
    loud: bool = False
    factor: Annotated[float, menu("Factor", ge=0.1, le=10)] | None = None


class SpellRules(Rules):
    invention_types = (Spell,)

    def invention_faults(self, invention):
        burns = [n for n, each in enumerate(invention.effects) if isinstance(each, Burn)]
        return [FieldFault(f"effects.{n}", "It can start only one fire.") for n in burns[1:]]


RULES = SpellRules({"turns": Rule("turns", 5, "published")})
FLARE = {"name": "Sun Flare", "effects": [{"does": "dice", "count": 2}, {"does": "burn"}], "factor": 1.5}


def faults(**changes):
    with pytest.raises(InventionError) as refused:
        RULES.override({"invented.spell.x": FLARE | changes})
    return dict(refused.value.faults)


def test_an_invention_is_one_rule_value_under_the_key_of_its_name():
    rules = RULES.override({"Invented": {"Spell": {"anything": FLARE}}})
    assert dict(rules) == {"turns": 5, "invented.spell.sun_flare": FLARE}
    assert rules.inventions(Spell) == {"sun_flare": Spell(name="Sun Flare", effects=(Dice(2), Burn()), factor=1.5)}
    assert dict(RULES.restore(dict(rules))) == dict(rules)
    assert dict(RULES) == {"turns": 5}


def test_a_later_set_replaces_a_definition_whole():
    rules = RULES.override({"invented.spell.x": FLARE}).override({"invented.spell.x": {"name": "sun  flare"}})
    assert rules.inventions(Spell) == {"sun_flare": Spell(name="sun flare")}


def test_a_file_is_read_as_people_type_it_and_written_back_the_same():
    text = """
        [Invented.Spell.sun-flare]
        Name = "Sun Flare"
        FACTOR = "1.5"
        loud = "no"
        effects = [{ Does = "Dice", count = "2" }, { does = "BURN", lasts = "One Turn" }]
    """
    values = read_house_rules(Document(text, "mine.toml"), "toy", RULES)
    assert values == {"invented.spell.sun_flare": FLARE}
    written = tomllib.loads(write_invention("invented.spell.sun_flare", FLARE))
    assert written == {"rules": {"invented": {"spell": {"sun_flare": FLARE}}}}


@pytest.mark.parametrize(
    ("changes", "field", "said"),
    [
        ({"name": " "}, "name", "is empty"),
        ({"name": "?!"}, "name", "a letter or a digit"),
        ({"name": "x" * 41}, "name", "limit of 40 characters"),
        ({"factor": "nan"}, "factor", "a number from 0.1 to 10"),
        ({"factr": 2}, "factr", "Did you mean 'factor'?"),
        ({"effects": [{"does": "dice"}] * 4}, "effects", "at most 3 entries, not 4"),
        ({"effects": [{"does": "dice", "count": 6}]}, "effects.0.count", "a whole number from 1 to 5, not '6'"),
        ({"effects": [{"does": "dise"}]}, "effects.0", "Did you mean 'dice'?"),
        ({"effects": [{}]}, "effects.0", "Give its 'does'"),
        ({"effects": ["dice"]}, "effects.0", "a table"),
        ({"effects": [{"does": "burn", "turns": 3}]}, "effects.0.turns", "no meaning with this “It lasts”"),
        ({"effects": [{"does": "burn"}] * 2}, "effects.1", "only one fire"),
    ],
)
def test_a_fault_is_placed_at_its_field(changes, field, said):
    [(where, text)] = faults(**changes).items()
    assert where == field
    assert said in text


@pytest.mark.parametrize(("last", "line"), [('does = "dice"\ncount = 9', 7), ('does = "burn"', 5)])
def test_a_fault_in_a_file_is_placed_at_its_line(last, line):
    heading = "[[rules.invented.spell.flare.effects]]"
    text = f'[rules.invented.spell.flare]\nloud = true\n{heading}\ndoes = "burn"\n{heading}\n{last}\n'
    with pytest.raises(InputError, match=f"mine.toml, line {line}: The invented spell 'Flare', at Effects 2"):
        read_house_rules(Document(text, "mine.toml"), "toy", RULES)


def test_names_and_counts_are_limited():
    with pytest.raises(InputError, match="Two inventions are called"):
        RULES.override({"invented.spell.a": FLARE, "invented.spell.b": FLARE})
    with pytest.raises(InputError, match="Another invention has this name"):
        RULES.override({"invented.spell.a": FLARE, "invented.spell.b": {"name": "Sunflare"}})
    full = RULES.override({f"invented.spell.s{n}": {} for n in range(MAX_INVENTIONS)})
    with pytest.raises(InputError, match="limit of 60 inventions"):
        full.override({"invented.spell.x": FLARE})
    with pytest.raises(InputError, match="takes no invented rules"):
        Rules({}).override({"invented.spell.x": FLARE})


def test_the_form_has_the_words_and_bounds_of_the_types():
    effects = next(field for field in form_of(Spell).fields if field.key == "effects")
    groups = {group.tag: group for group in effects.item.fields}
    assert (effects.title, effects.most, effects.item.tag_field) == ("Effects", 3, "does")
    assert (groups["dice"].title, groups["dice"].hint) == ("Roll more dice", "They are rolled with the rest.")
    assert groups["burn"].fields[1].when == {"lasts": ["some_turns"]}
