"""How a request names a scenario and its rules. Games and the lab share this, and neither can name a file."""

from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfleet.editing.drafts import read_draft
from hexfleet.editing.house_rules import HOUSE_RULES_KIND
from hexfleet.engine.registry import get_ruleset, shipped_scenario
from hexfleet.formats.documents import Document
from hexfleet.lab.api import with_fleet
from hexfleet.rules.house_rule_files import read_house_rules
from hexfleet.rules.inventions import inventions_among
from hexfleet.rules.scenario import HouseRuleSet, Scenario, carrying
from hexfleet.rules.values import Rules
from hexfleet.server.storage.library import SCENARIO, LibraryItem, OpenLibrary

SAVED = "saved"


class GameChoice(Struct, kw_only=True, forbid_unknown_fields=True):
    # A shipped id such as "sfb/duel", a saved one such as "sfb/saved/ITEM", or a scenario file's data.
    scenario: str | dict[str, Any]
    # What the ruleset lets a player supply, such as a map or fleets.
    extras: dict[str, Any] = {}
    # Each of these four is laid over the one before, and the first over the scenario's own values.
    # A set of house rules in the library.
    house_rules_id: str = ""
    # A set that is given whole, so that the game has the values that a page has shown.
    rule_set: HouseRuleSet | None = None
    # Rule key -> value: options and house rules alike.
    rules: dict[str, Any] = {}
    # The text of a house-rules file.
    house_rules: str = ""


class FleetChoice(GameChoice, kw_only=True, forbid_unknown_fields=True):
    # Seat -> a list of designs, as in "2 Lancer, Picket".
    fleets: Annotated[dict[str, str], Meta(max_length=20)] = {}


class ResolvedChoice(NamedTuple):
    # As it is shipped or saved, and with all that the player has supplied.
    base: Scenario
    scenario: Scenario
    # The sets of house rules that were chosen, in the order in which they are laid.
    sets: list[HouseRuleSet]
    rules: Rules


def saved_item(library: OpenLibrary, scenario_id: str) -> LibraryItem | None:
    """The library item that a scenario's id names, or None if the id is not that of a saved scenario."""
    match scenario_id.strip().split("/"):
        case [ruleset, folder, item_id] if folder == SAVED:
            return library(get_ruleset(ruleset), SCENARIO).get(item_id)
    return None


def saved_scenario(item: LibraryItem) -> Scenario:
    """A library item as a scenario, titled with the item's name, which has a number if another has the same title."""
    return replace(read_draft(item.body, f"{SAVED}/{item.id}"), title=item.name)


def scenario_named(library: OpenLibrary, scenario_id: str) -> Scenario:
    item = saved_item(library, scenario_id)
    return saved_scenario(item) if item else shipped_scenario(scenario_id)


def resolve(library: OpenLibrary, choice: GameChoice) -> ResolvedChoice:
    """The scenario, whole in itself, and the rule values in force."""
    named = choice.scenario
    base = scenario_named(library, named) if isinstance(named, str) else read_draft(named)
    ruleset = get_ruleset(base.ruleset)
    sets = [choice.rule_set] if choice.rule_set else []
    if choice.house_rules_id:
        item = library(ruleset, HOUSE_RULES_KIND).get(choice.house_rules_id)
        sets.insert(0, HouseRuleSet(item.name, item.body["rules"]))

    def in_force(scenario: Scenario) -> Rules:
        rules = ruleset.rules_for(scenario)
        for values in (*(each.rules for each in sets), choice.rules):
            rules = rules.override(values)
        return rules.override(read_house_rules(Document(choice.house_rules, "The house-rules file"), ruleset.id, rules))

    # The ships that a player brings may have what the chosen rules invent.
    lent = inventions_among(in_force(base)) if choice.extras and ruleset.rules.invention_types else {}
    scenario = replace(ruleset.customise(carrying(base, lent), choice.extras), house_rules=base.house_rules)
    rules = in_force(scenario)
    for seat, text in choice.fleets.items() if isinstance(choice, FleetChoice) else ():
        # In some games a fleet is a rule value of the scenario's.
        changed = rules.house_rules()
        scenario = with_fleet(scenario, changed, seat, text)
        rules = ruleset.rules_for(scenario).override(changed)
    return ResolvedChoice(base, scenario, [each for each in sets if each.rules], rules)
