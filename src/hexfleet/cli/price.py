"""`hexfleet price`."""

from pathlib import Path

import msgspec

from hexfleet.fleets.pricing.trials import SHIP, PriceSubject
from hexfleet.fleets.ruleset import AnyFleetRuleset
from hexfleet.fleets.saved_fleets import DesignTable, as_one
from hexfleet.fleets.ship_type import SHIPS
from hexfleet.lab.pricing.answer import Price
from hexfleet.lab.pricing.question import make_question, priced_game
from hexfleet.lab.pricing.run import find_price
from hexfleet.lab.running.progress import progress_bar
from hexfleet.rules.house_rule_files import with_house_rules
from hexfleet.rules.values import Rules
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import read_text
from hexfleet.support.report import Report
from hexfleet.support.text import find, join


def price(
    ruleset: str,
    /,
    *,
    ability: str | None = None,
    equipment: str | None = None,
    weapon: str | None = None,
    ship: str | None = None,
    file: str | None = None,
    library: bool = False,
    db: str | None = None,
    rules: str | None = None,
    seed: int = 1,
    precision: str | None = None,
    battles: int | None = None,
    setting: str = "",
    bot: str = "captain",
    workers: int | None = None,
) -> Report:
    """Find the fair price of a rule or a ship, by having bots fight trial battles. It takes up to about a minute.

    Args:
        ruleset: A hex game: starmada, sfb or starblazers.
        ability: A Starmada weapon ability, printed or in --rules.
        equipment: A piece of Starmada equipment, printed or in --rules.
        weapon: A Star Fleet Battles weapon, printed or in --rules.
        ship: A stock ship, a file of one ship, or a ship in --file or in the --library.
        file: A ship file. If it has several ships, --ship names one.
        library: Look for --ship among the host's saved ships.
        db: The database that has that library, as given to `serve`.
        rules: A house-rules file, which may hold inventions.
        seed: The same seed gives the same price, with any number of workers.
        precision: Stop when the 95% interval is within this share of the price. It is 5% in Starmada, and else 10%.
        battles: Stop after this many battles in any case.
        setting: For an ability or equipment, open or mixed. Left out, the battles are of both kinds.
        bot: The bot that plays both sides.
        workers: How many processes; one for each core by default.
    """
    game = priced_game(ruleset)
    values = with_house_rules(game.rules, game.id, rules)
    library = library or db is not None
    given = {"ability": ability, "equipment": equipment, "weapon": weapon, SHIP: ship if file is None else ship or ""}
    named = {kind: name for kind, name in given.items() if name is not None}
    if len(named) != 1:
        flags = join((f"--{kind}" for kind in (*game.priced_kinds, SHIP)), "or")
        raise InputError(f"Name one thing to price, with {flags}.")
    ((kind, name),) = named.items()
    if library and (kind != SHIP or file is not None):
        raise InputError("--library goes with --ship NAME, and with no --file.")
    if kind == SHIP and file is None and not library and _is_path(name):
        file, name = name, ""
    design = _in_library(game, name, db) if library else None if file is None else _in_file(game, name, file, values)
    subject = PriceSubject(kind=kind, name=name, ship=design, setting=setting)
    question = make_question(game, subject, values, bot=bot, seed=seed, precision=precision, battles=battles)
    early: list[Price] = []

    def so_far() -> str:
        return f"so far {early[-1].figure} {early[-1].range}" if early else ""

    try:
        with progress_bar(question.trials.name, so_far) as bar:
            found = find_price(question, workers=workers, progress=bar, estimate=early.append)
    except KeyboardInterrupt:
        if not early:
            raise
        found = early[-1]
    assert found is not None
    lines = [f"{found.name}: {found.figure} {found.range}", found.verdict, *found.warnings, *found.evidence]
    code = 130 if found.stopped_by == "interrupted" else 0
    return Report(msgspec.structs.asdict(found), [*lines, "", *found.method], exit_code=code)


def _is_path(name: str) -> bool:
    return "/" in name or "\\" in name or Path(name).suffix.lower() in (".toml", ".txt", ".json")


def _in_file(game: AnyFleetRuleset, name: str, file: str, rules: Rules) -> DesignTable:
    if not (text := read_text(file)).strip():
        raise InputError(f"{file} is empty.")
    ships = {each.name: each for each, _ in game.builder().ship_type.read_fleet(text, file, rules)}
    if not name and len(ships) != 1:
        raise InputError(f"{file} has {len(ships)} ships. Name one with --ship: {shorten(join(ships, 'or'), 300)}.")
    return as_one(ships[find("ship", name, ships) if name else next(iter(ships))].designs)


def _in_library(game: AnyFleetRuleset, name: str, db: str | None) -> DesignTable:
    from hexfleet.server.storage import database
    from hexfleet.server.storage.library import LibraryItems
    from hexfleet.server.storage.metadata import HOST

    url = database.database_url(db)
    if (path := database.sqlite_file(url)) and not path.is_file():
        raise InputError(f"There is no library in {path}. Give the server's database with --db.")
    with database.explained(f"Cannot read the library in {database.shown(url)}"), database.connected(url) as engine:
        saved = {item.name: item.body for item in LibraryItems(engine, game, SHIPS, HOST).items()}
    if not saved:
        raise InputError(f"The library has no ships of {game.title}.")
    return game.builder().ship_type.saved_ship(saved[find("saved ship", name, saved)])
