"""All that a ruleset may import, whether it is bundled or in a package of its own. docs/rulesets.md describes it."""

from hexfleet.bots.even_dice import with_even_dice
from hexfleet.bots.search import DEFAULT_BUDGET, Admiral, Candidate, Policy
from hexfleet.bots.weights import load_weights
from hexfleet.bots.win_chance import win_chances
from hexfleet.editing.chart_book import MARKS, ChartBook
from hexfleet.editing.drafts import document_of, read_draft
from hexfleet.editing.manual import with_values
from hexfleet.editing.roller import roller_tools
from hexfleet.engine import concession
from hexfleet.engine.bot import Bot, BotFactory
from hexfleet.engine.choices import random_pick, up_to
from hexfleet.engine.contract import (
    Action,
    Decision,
    Event,
    OrderWarning,
    Pick,
    Result,
    State,
    Step,
    Table,
    View,
    declared_in,
    dry_table,
    of_kind,
)
from hexfleet.engine.dice import Dice, DiceStream, ScriptedDice, SeededDice
from hexfleet.engine.digest import Summary, Topic, TurnDigest, Weight, join_some, ranked_amounts, said_of, sentences
from hexfleet.engine.engine import Engine, pack
from hexfleet.engine.game_data import GameData
from hexfleet.engine.game_rules import GameRules
from hexfleet.engine.mentions import capitalised, mention, with_mentions, without_marks
from hexfleet.engine.narration import DiceGroup, Narration, ShownDie
from hexfleet.engine.parts.builder import MAX_REMARKS, Builder, Draft, Findings, Remark, Saved, Upload
from hexfleet.engine.parts.commands import GameCommands
from hexfleet.engine.parts.history import Gamble, Incident
from hexfleet.engine.parts.pages import Download, Page
from hexfleet.engine.parts.reviewing import Journey, OrderPart, Place, Reviewing
from hexfleet.engine.parts.set_up import Force
from hexfleet.engine.parts.standing import Features
from hexfleet.engine.parts.workshop import Curve, Graph, Workshop
from hexfleet.engine.registry import get_ruleset, rulesets
from hexfleet.engine.ruleset import AnyRuleset, Ruleset
from hexfleet.engine.secret_orders import SecretOrders
from hexfleet.engine.sub_games import SubGame, SubGameResult, SubGames
from hexfleet.fleets import hexes
from hexfleet.fleets.builder import HexBuilder, ShipList
from hexfleet.fleets.campaign_figures import (
    CampaignFigures,
    FlightBox,
    FlightKind,
    Flights,
    estimated_figures,
    flight_room,
    flights_aboard,
    with_flights,
)
from hexfleet.fleets.crews import RANKS, Experience
from hexfleet.fleets.damage import (
    Box,
    Damage,
    Roll,
    boxes_to_lose,
    checked_damage,
    damaged_at_random,
    repaired,
    share_lost,
)
from hexfleet.fleets.deployment import FleetShip, take_name
from hexfleet.fleets.design_faults import not_following_from, read_by_field
from hexfleet.fleets.duties import Duties
from hexfleet.fleets.encounter import ENCOUNTER_ENDING, Berth, Encounter, EncounterSetup, lay_out
from hexfleet.fleets.hexes import (
    DIRECTIONS,
    FACINGS,
    Hex,
    bearing,
    crossed,
    distance,
    from_label,
    from_offset,
    in_arc,
    in_sight,
    label,
    mention_hex,
    on_map,
    read_label,
    sides_toward,
    step,
    to_offset,
    within,
)
from hexfleet.fleets.hulls import BattleSystem, Hull, battle_system
from hexfleet.fleets.outcome import SURVIVING, Blow, Fate, ShipOutcome, ShipState
from hexfleet.fleets.paths import line_to, reach, straightest_path
from hexfleet.fleets.pricing.ship_trials import trial_kit
from hexfleet.fleets.pricing.trials import (
    TRIAL_SEATS,
    PriceSubject,
    Strengths,
    TrialBattle,
    Trials,
    TrialScore,
    round_by_lot,
    shares_left,
)
from hexfleet.fleets.ruleset import AnyFleetRuleset, FleetRuleset
from hexfleet.fleets.saved_fleets import DesignTable
from hexfleet.fleets.set_up_checks import no_ships
from hexfleet.fleets.ship_names import ship_name
from hexfleet.fleets.ship_type import SHIPS, Examination, ShipClass, ShipType
from hexfleet.fleets.sides import DraftShip, DraftSide, FileKeys, Ground, labelled
from hexfleet.fleets.terms import Stake, Terms, in_points, ship_id
from hexfleet.formats import toml_writer
from hexfleet.formats.conversion import convert
from hexfleet.formats.documents import Document
from hexfleet.formats.forms import FieldFault, menu
from hexfleet.rules.charts import Row, Rows, check_chart, declared_charts, in_band, parse_dice, throw
from hexfleet.rules.house_rule_files import HouseRules, read_house_rules, with_house_rules
from hexfleet.rules.inventions import Invention, definition_of, invention_id, is_invented, read_invention
from hexfleet.rules.scenario import Scenario, seat_faults, setup_of, with_setup
from hexfleet.rules.values import HOUSE_RULE, Rule, Rules
from hexfleet.support.arguments import check_flags, require, whole_number
from hexfleet.support.distributions import Distribution, add, branch, mean, moments, repeat, summary, uniform
from hexfleet.support.errors import IllegalActionError, InputError, shorten, unknown
from hexfleet.support.files import MAX_FILE_BYTES, read_text, write_bytes
from hexfleet.support.json_data import to_json_data
from hexfleet.support.output_files import check_outputs, stamped, unless_our_csv, unless_stamped
from hexfleet.support.pdf import render_pdf
from hexfleet.support.report import Grid, Report, chances, percent
from hexfleet.support.text import MAX_LIST_CHARACTERS, clean, counted, counted_list, file_stem, find, fold, join, plural
from hexfleet.support.versions import check_version
from hexfleet.testing.conformance import check_definitions, check_events_occur, check_playout
from hexfleet.testing.fleet_conformance import check_boxes, check_survivors
from hexfleet.testing.staging import StagedGame

__all__ = [
    "DEFAULT_BUDGET", "DIRECTIONS", "ENCOUNTER_ENDING", "FACINGS", "HOUSE_RULE", "MARKS", "MAX_FILE_BYTES",
    "MAX_LIST_CHARACTERS", "MAX_REMARKS", "RANKS", "SHIPS", "SURVIVING", "TRIAL_SEATS", "Action", "Admiral",
    "AnyFleetRuleset", "AnyRuleset", "BattleSystem", "Berth", "Blow", "Bot", "BotFactory", "Box", "Builder",
    "CampaignFigures", "Candidate", "ChartBook", "Curve", "Damage", "Decision", "DesignTable", "Dice", "DiceGroup",
    "DiceStream", "Distribution", "Document", "Download", "Draft", "DraftShip", "DraftSide", "Duties", "Encounter",
    "EncounterSetup", "Engine", "Event", "Examination", "Experience", "Fate", "Features", "FieldFault", "FileKeys",
    "Findings", "FleetRuleset", "FleetShip", "FlightBox", "FlightKind", "Flights", "Force", "Gamble", "GameCommands",
    "GameData", "GameRules", "Graph", "Grid", "Ground", "Hex", "HexBuilder", "HouseRules", "Hull", "IllegalActionError",
    "Incident", "InputError", "Invention", "Journey", "Narration", "OrderPart", "OrderWarning", "Page", "Pick", "Place",
    "Policy", "PriceSubject", "Remark", "Report", "Result", "Reviewing", "Roll", "Row", "Rows", "Rule", "Rules",
    "Ruleset", "Saved", "Scenario", "ScriptedDice", "SecretOrders", "SeededDice", "ShipClass", "ShipList",
    "ShipOutcome", "ShipState", "ShipType", "ShownDie", "StagedGame", "Stake", "State", "Step", "Strengths", "SubGame",
    "SubGameResult", "SubGames", "Summary", "Table", "Terms", "Topic", "TrialBattle", "TrialScore", "Trials",
    "TurnDigest", "Upload", "View", "Weight", "Workshop", "add", "battle_system", "bearing", "boxes_to_lose", "branch",
    "capitalised", "chances", "check_boxes", "check_chart", "check_definitions", "check_events_occur", "check_flags",
    "check_outputs", "check_playout", "check_survivors", "check_version", "checked_damage", "clean", "concession",
    "convert", "counted", "counted_list", "crossed", "damaged_at_random", "declared_charts", "declared_in",
    "definition_of", "distance", "document_of", "dry_table", "estimated_figures", "file_stem", "find", "flight_room",
    "flights_aboard", "fold", "from_label", "from_offset", "get_ruleset", "hexes", "in_arc", "in_band", "in_points",
    "in_sight", "invention_id", "is_invented", "join", "join_some", "label", "labelled", "lay_out", "line_to",
    "load_weights", "mean", "mention", "mention_hex", "menu", "moments", "no_ships", "not_following_from", "of_kind",
    "on_map", "pack", "parse_dice", "percent", "plural", "random_pick", "ranked_amounts", "reach", "read_by_field",
    "read_draft", "read_house_rules", "read_invention", "read_label", "read_text", "render_pdf", "repaired", "repeat",
    "require", "roller_tools", "round_by_lot", "rulesets", "said_of", "seat_faults", "sentences", "setup_of",
    "share_lost", "shares_left", "ship_id", "ship_name", "shorten", "sides_toward", "stamped", "step",
    "straightest_path", "summary", "take_name", "throw", "to_json_data", "to_offset", "toml_writer", "trial_kit",
    "uniform", "unknown", "unless_our_csv", "unless_stamped", "up_to", "whole_number", "win_chances", "with_even_dice",
    "with_flights", "with_house_rules", "with_mentions", "with_setup", "with_values", "within", "without_marks",
    "write_bytes",
]  # fmt: skip
