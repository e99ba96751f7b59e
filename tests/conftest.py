"""A real server on loopback, and Chromium to play on it."""

import os
import random
import shutil
from functools import partialmethod
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.running_server import RunningServer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SCREENSHOTS = os.environ.get("HEXFLEET_SCREENSHOTS")
LAG = int(os.environ.get("HEXFLEET_LAG", "0"))
# Holds each request and each reply for up to so many milliseconds, so that they overtake one another.
LAGGING = """(most => {
    const [send, later] = [fetch.bind(window), setTimeout.bind(window)];
    const pause = () => new Promise(go => later(go, most * Math.random() ** 2));
    window.fetch = (...call) => pause().then(() => send(...call)).finally(pause);
})"""
# A hand holds a button down for a while, and the page may be drawn again meanwhile.
PRESS_MILLISECONDS = 30 + LAG // 3
# Most tests are not about the engine's warnings, so their player sends each order in spite of any.
SENDING_ANYWAY = """new MutationObserver(() => document.querySelector(".order-warnings[open] .danger")?.click())
    .observe(document, {childList: true, subtree: true})"""
# Browser tests that only `scripts/test --all` runs, so that the usual run takes about ten minutes. That run still plays
# each game in the browser, and tests every rule outside it.
LONG = {
    "test_fire_is_heard_as_it_happens_but_not_if_replayed_skipped_or_muted[still]",
    "test_fire_is_heard_as_it_happens_but_not_if_replayed_skipped_or_muted[animated]",
    "test_the_chime_ends_only_a_real_wait",
    "test_the_legend_and_the_prompt_follow_what_is_on_the_board",
    "test_no_hex_is_asked_for_when_every_course_leaves_the_map",
    "test_a_special_weapon_marks_the_hexes_hit_and_flashes_are_rationed",
    "test_each_thing_in_a_stack_is_picked_by_mouse_touch_and_keyboard",
    "test_a_duel_fills_the_board_and_is_followed_until_the_player_pans",
    "test_the_legend_lists_what_is_drawn_and_stays_folded",
    "test_each_decision_has_a_short_true_prompt_and_a_legend_for_every_mark",
    "test_all_of_a_big_ships_mounts_are_in_sight",
    "test_web_is_drawn_cut_given_a_strength_and_follows_its_side",
    "test_seekers_are_counted_tracked_and_explained",
    "test_no_instruction_names_what_cannot_be_done",
    "test_a_battle_names_its_players_and_keeps_the_empires_colours",
    "test_four_empires_under_fog_are_legible_and_explained",
    "test_a_fleet_shows_all_that_is_in_it",
    "test_a_prompt_folds_its_detail",
    "test_long_orders_have_the_room_and_the_button_and_the_log_stay_in_sight",
    "test_every_page_has_the_navigation_a_title_and_no_fault",
    "test_a_phone_with_many_games_finds_a_scenario_for_a_friend",
    "test_a_guest_is_offered_what_needs_no_key_and_sees_a_third_partys_game",
    "test_the_whole_log_is_there_through_paging_replay_and_unfolding",
    "test_the_log_does_not_give_away_what_the_board_has_yet_to_play",
    "test_the_loser_is_told_only_once_the_last_battle_has_been_played",
    "test_a_precision_may_have_a_decimal_comma",
    "test_the_shared_library_is_turned_by_page_and_searched",
    "test_a_lasting_effect_is_forecast_logged_and_shown_on_the_sheet[phone]",
    "test_the_shipyard_marks_a_ships_inventions",
    "test_invented_weapons_are_armed_fired_and_launched_by_hand[phone]",
    "test_a_printed_weapon_is_copied_in_the_workshop_and_tried",
    "test_an_invented_weapon_is_mounted_in_the_shipyard_and_lost_on_the_damage_page",
    "test_a_run_is_its_owners_and_outlasts_the_server",
    "test_a_ship_comes_from_a_file_or_the_library",
    "test_the_known_answers_come_out_of_play[nothing-1-True]",
    "test_a_ship_is_priced_in_the_shipyard_through_a_reload",
    "test_two_players_play_share_and_are_looked_after_by_the_host[wide]",
    "test_a_player_on_another_page_is_told_of_a_challenge_and_of_a_start",
    "test_a_long_name_leaves_the_points_in_sight_and_a_removed_player_is_told[shared]",
    "test_the_home_page_says_who_won_a_league_until_it_is_dismissed",
    "test_the_host_takes_a_name_and_pages_through_the_games",
    "test_two_players_play_share_and_are_looked_after_by_the_host[phone]",
    "test_a_table_is_posted_joined_and_fought_with_fleets_that_were_brought",
    "test_a_challenge_is_declined_and_then_accepted_from_the_home_page",
    "test_two_processes_seat_one_player_and_count_each_result_once[sqlite]",
    "test_a_weapon_is_copied_renamed_posted_and_removed_on_a_phone",
    "test_a_ship_with_an_invention_joins_a_battle_a_campaign_and_a_tour",
    "test_a_fighter_that_came_with_its_carrier_joins_the_library_on_a_phone",
    "test_a_sweep_is_set_up_stopped_resumed_after_a_restart_and_read",
    "test_runs_share_a_title_only_if_they_play_the_same_thing",
    "test_two_servers_on_one_folder_share_a_run_and_play_it_once",
    "test_the_speed_that_the_gauge_asks_for_gets_the_ship_home",
    "test_a_table_that_the_game_has_run_ahead_of_stops_at_the_knockout",
    "test_a_player_who_comes_back_after_the_end_sees_their_own_first",
    "test_from_the_draft_to_the_first_turn",
    "test_a_phone_that_loses_its_replies",
    "test_a_stand_in_is_found_replaced_saved_exported_and_played",
    "test_a_seat_is_relinked_lent_to_a_bot_and_conceded",
    "test_a_link_made_at_the_loopback_address_names_the_network_one",
    "test_a_sleeping_tab_says_when_it_is_my_turn_and_catches_up",
    "test_guests_fight_on_from_their_seats_and_a_watching_guest_is_not_offered_it",
    "test_each_half_made_order_is_the_same_after_a_reload[sfb/siege-duel-3]",
    "test_every_special_weapon_is_fitted_in_the_editor_and_taken_to_battle",
    "test_a_web_is_cast_on_the_board[wide]",
    "test_a_web_is_cast_on_the_board[phone]",
    "test_web_is_laid_from_an_asteroid",
    "test_a_ship_is_frozen_and_shot",
    "test_a_mauler_takes_its_batteries_in_the_same_orders",
    "test_a_pulsar_goes_on_pulsing_and_a_rack_launches",
    "test_a_scatter_pack_is_launched_and_opens",
    "test_a_quick_stroke_leaves_no_gaps_and_every_builder_explains_its_map",
    "test_a_fighter_starts_a_dogfight",
    "test_the_tables_replay_plays_on_from_a_frame_of_the_seats_own_log",
    "test_a_lost_battle_is_reviewed_tried_again_and_played_on[phone]",
    "test_a_generated_battle_keeps_its_choices_and_starts_as_shown[starmada]",
    "test_a_generated_battle_keeps_its_choices_and_starts_as_shown[sfb]",
    "test_a_generated_battle_keeps_its_choices_and_starts_as_shown[starblazers]",
    "test_a_whole_tour_ends_with_its_service_record_and_the_home_page_marks_it",
    "test_every_stock_ship_opens_and_saves_unchanged[sfb]",
    "test_every_stock_ship_opens_and_saves_unchanged[starblazers]",
    "test_a_fighter_is_designed_carried_and_tested_in_the_lab",
    "test_a_star_blazers_station_on_a_phone_and_a_fleet_in_a_saved_scenario",
    "test_a_turn_is_ordered_on_the_map_and_outlives_a_reload[wide]",
    "test_a_moderator_sees_all_and_corrects_a_treasury",
    "test_the_panel_says_what_a_yard_and_a_landing_force_will_do",
    "test_two_people_at_one_screen_see_both_their_clocks",
    "test_an_encounter_shows_its_chances_and_its_end_is_reported",
    "test_an_empire_is_given_a_design_from_the_library",
    "test_a_map_is_generated_edited_and_played",
    "test_a_clock_is_chosen_counted_down_and_explained_when_it_runs_out",
    "test_attacks_that_were_skipped_are_listed_and_can_be_watched",
    "test_one_of_two_at_a_screen_sees_their_end_before_the_other_plays_on",
    "test_a_whole_duel[wide]",
    "test_a_server_that_is_killed_in_mid_battle_goes_on_in_a_worker",
    "test_each_half_made_order_is_the_same_after_a_reload[sfb/cruel-voltage-9]",
    "test_each_half_made_order_is_the_same_after_a_reload[starblazers/carriers-4]",
    "test_a_raid_under_cloak_with_animation",
    "test_split_fire_flash_and_boarding_by_hand",
    "test_flights_and_the_end_phase",
    "test_a_whole_battle[wide]",
    "test_a_rake_is_steered_for_priced_and_logged[wide]",
    "test_a_rake_is_steered_for_priced_and_logged[phone]",
    "test_a_whole_game_from_the_home_page[phone]",
    "test_white_casualties_retreat_and_alliances",
    "test_the_teaching_game_from_the_form_to_the_first_shots[wide]",
    "test_a_whole_animated_game_by_suggestion_and_its_replay",
    "test_a_named_stop_outlasts_an_earlier_one_and_a_course_outlasts_its_quarry",
    "test_stepping_launching_and_plotting_by_keyboard",
    "test_an_andromedan_sends_out_a_wave_and_commands_its_pods[phone]",
    "test_a_federation_captain_fires_pulses_and_reads_both_sheets",
    "test_the_monster_on_a_phone",
    "test_the_shop_charges_its_cards_price_and_forgets_a_mended_fault",
    "test_a_users_own_pool_and_a_concession",
    "test_the_page_shows_a_solution_and_the_games_that_crashed",
    "test_an_andromedan_sends_out_a_wave_and_commands_its_pods[wide]",
    "test_it_is_chosen_on_the_new_game_page_and_plays_its_turn",
    "test_a_whole_battle[phone]",
    "test_a_fleet_changes_with_its_ship_only_when_asked_and_outlasts_it",
    "test_seven_games_in_sight_all_follow_their_games",
    "test_each_half_made_order_is_the_same_after_a_reload[frontier/two-player-5]",
    "test_a_game_is_taken_off_the_list_or_deleted_for_everyone",
    "test_a_star_map_is_drawn_and_then_generated",
    "test_the_new_game_page_prices_a_fleet_as_the_game_fields_it",
    "test_a_stake_is_marked_and_self_destruction_is_named_on_the_button",
    "test_a_star_map_with_placed_ships_goes_from_a_file_to_the_lab",
    "test_a_finished_battle_lists_its_ships_and_they_fight_on[starblazers/skirmish-False]",
    "test_a_finished_battle_lists_its_ships_and_they_fight_on[sfb/squadron-True]",
    "test_the_game_that_starts_has_the_values_prices_and_terms_that_were_shown[sfb/siege-fleet]",
    "test_the_game_that_starts_has_the_values_prices_and_terms_that_were_shown[sfb/cruel-voltage-short]",
    "test_the_odds_follow_the_reserve_power_that_is_ordered_and_cancelled",
    "test_a_phaser_fires_at_low_power_on_passive_fire_control[wide]",
    "test_the_siege_is_changed_by_keyboard_and_sent_to_the_lab",
    "test_reserve_power_launches_a_torpedo_from_a_rolling_delay",
    "test_the_board_shows_the_terrain_and_offers_no_way_into_it",
    "test_the_lab_plays_the_values_that_it_shows_and_says_which_its_question_replaces",
    "test_star_blazers_on_a_phone_is_exported_with_house_rules_and_imported",
    "test_two_people_share_a_screen_and_can_undo_replay_export_and_import",
    "test_a_cruiser_is_entered_from_its_sheet_and_fought",
    "test_a_visitor_is_not_asked_for_the_key_just_to_look",
    "test_the_stakes_the_missions_the_odds_and_a_forfeited_shot_are_shown",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.name in LONG:
            item.add_marker("long")


@pytest.fixture(autouse=True)
def repeatable_dice(request, monkeypatch):
    """Live games draw their dice keys from the test's name, so that a test plays the same game each time."""
    keys = random.Random(request.node.name)
    monkeypatch.setattr("hexfleet.engine.dice.urandom", keys.randbytes)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests. `server.api` is an httpx client under /api/v1."""
    running = RunningServer(tmp_path_factory.mktemp("server") / "hexfleet.db")
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """For a test that needs a database of its own, or to stop its server and start it again."""
    started = []

    def start(port=0):
        started.append(RunningServer(tmp_path / "hexfleet.db", port))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Locator, Mouse, expect, sync_playwright

    expect.set_options(timeout=20_000)

    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = (os.environ.get("CHROMIUM"), *map(shutil.which, names))
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright, pytest.MonkeyPatch.context() as patch:
        for presser, press in product((Locator, Mouse), ("click", "dblclick")):
            patch.setattr(presser, press, partialmethod(getattr(presser, press), delay=PRESS_MILLISECONDS))
        chromium = playwright.chromium.launch(executable_path=next(filter(None, found), None), args=quiet)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, server):
    """Opens pages, each in a browser profile of its own. A script error in any of them fails the test.

    An order that draws warnings is sent anyway, unless `warnings=True` leaves their dialog to the test.
    """
    contexts, errors = [], []

    def on_console(message):
        # The browser logs every refused request, and tests make those on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_page(*, phone=False, motion=False, url=None, warnings=False):
        context = browser.new_context(
            base_url=url or server.url,
            viewport={"width": 390, "height": 780} if phone else {"width": 1440, "height": 900},
            has_touch=phone,
            reduced_motion="no-preference" if motion else "reduce",
        )
        context.set_default_timeout(30_000)
        if LAG:
            context.add_init_script(f"{LAGGING}({LAG})")
        if not warnings:
            context.add_init_script(SENDING_ANYWAY)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", on_console)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def page_faults():
    """Gives axe-core's findings, and any sideways scroll. With HEXFLEET_SCREENSHOTS set, saves a picture."""
    axe = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")

    def find(page, name):
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS) / f"{name}.png")
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found = page.evaluate("axe.run({resultTypes: ['violations']}).then(results => results.violations)")
        faults = [(v["impact"], v["id"], [node["html"][:160] for node in v["nodes"][:3]]) for v in found]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(("serious", "sideways-scroll", []))
        return faults

    return find


@pytest.fixture
def check_page(page_faults):
    """Fails on a serious axe-core finding or a sideways scroll."""

    def check(page, name):
        assert not [fault for fault in page_faults(page, name) if fault[0] in ("serious", "critical")]

    return check


@pytest.fixture
def settle():
    """Waits until a game's table has drawn all that the server has sent."""
    return lambda page: page.locator("body[data-busy='0']").wait_for()


@pytest.fixture
def install_ruleset(monkeypatch):
    """Installs a ruleset for one test, as a package of its own would."""
    from hexfleet.engine import registry

    def install(ruleset):
        registry.rulesets()
        monkeypatch.setitem(registry.RULESETS.points, ruleset.id, SimpleNamespace(value=ruleset, load=lambda: ruleset))
        return ruleset

    return install


@pytest.fixture
def sealed_bids(install_ruleset):
    """The tiny game of tests/core/sealed_bids.py, as the ruleset `bids`."""
    from tests.core.sealed_bids import SealedBids

    return install_ruleset(SealedBids())


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process. Gives its exit code, output and errors, and `json`."""
    import json
    from types import SimpleNamespace

    from hexfleet.cli.main import run

    def call(*words):
        code = run([str(word) for word in words])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err, json=json.loads(out) if "--json" in words else None)

    return call


@pytest.fixture
def raids(install_ruleset):
    """Installs the tiny campaign of tests/core/raids.py as the ruleset `raids`."""
    from tests.core.raids import RAIDS

    return install_ruleset(RAIDS)
