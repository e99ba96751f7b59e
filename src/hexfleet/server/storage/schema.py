"""The tables as they are now. A change here needs a migration in migrations/versions."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    TypeDecorator,
    false,
)

# Unicode sets this character aside for a program's own use.
_NUL_STAND_IN = "\ufdd0"


class UserText(TypeDecorator[str]):
    """Text that a user wrote. SQLite keeps a NUL in it and PostgreSQL cannot, and a game must move between the two."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value.replace("\0", _NUL_STAND_IN) if value and dialect.name == "postgresql" else value

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value.replace(_NUL_STAND_IN, "\0") if value and dialect.name == "postgresql" else value


all_tables = MetaData()

games = Table(
    "games",
    all_tables,
    Column("id", String, primary_key=True),
    Column("header", LargeBinary, nullable=False),
    # As JSON: see metadata.py.
    Column("papers", LargeBinary, nullable=False),
    # Random, and changed by every write, which names the one that it read. Of two racing writes, one finds it gone.
    Column("version", String, nullable=False),
    # Set while a bot is waiting: the time until which the process that last wrote is left to play it.
    Column("bots_due", BigInteger),
    Index("games_by_bots_due", "bots_due"),
    # Set while a clock is running: when the next reminder or deadline falls. See deadlines.py.
    Column("clock_due", Double),
    Index("games_by_clock_due", "clock_due"),
)

entries = Table(
    "entries",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", UserText),
    Column("decision", UserText, nullable=False),
    Column("body", LargeBinary, nullable=False),
    # The state after the entry, as compressed msgpack.
    Column("state", LargeBinary),
    Index("entries_by_decision", "game", "seat", "decision"),
)

# The entries that each viewer can see, numbered for that viewer alone, so that no gap tells of a secret.
frames = Table(
    "frames",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("viewer", UserText, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("entry", Integer, nullable=False),
    # Random. After an undo the same number has another stamp, which tells a client that its log is out of date.
    Column("stamp", String, nullable=False),
)

# Each seat has its own copy of the chat, numbered for it alone, so that no gap tells of a private message.
messages = Table(
    "messages",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("reader", UserText, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

# For each seat with a webhook: see outbox.py. Times are in seconds since 1970.
notices = Table(
    "notices",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("seat", UserText, primary_key=True),
    # Null if no notice is waiting.
    Column("due", Double),
    Column("quiet_until", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    # Random, and changed by every write, as a game's version is.
    Column("version", String, nullable=False),
    Index("notices_by_due", "due"),
)

# How far each finished game's review has got, as compressed JSON: see reviews.py.
reviews = Table(
    "reviews",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("body", LargeBinary, nullable=False),
)

library = Table(
    "library",
    all_tables,
    Column("id", String, primary_key=True),
    Column("ruleset", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("name", UserText, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("body", JSON, nullable=False),
    Index("library_by_kind", "ruleset", "kind"),
    # A player's id. The host's is "host", with or without a player of that id.
    Column("owner", String, nullable=False, server_default="host"),
    # Whether the rest of the club may read it.
    Column("shared", Boolean, nullable=False, server_default=false()),
    Index("library_by_owner", "owner", "ruleset", "kind"),
    Index("library_by_sharing", "shared"),
)

# What each request that made something made, so that it is not made again: see receipts.py.
receipts = Table(
    "receipts",
    all_tables,
    Column("id", String, primary_key=True),
    Column("outcome", LargeBinary, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("receipts_by_age", "at"),
)

# The games in which each browser has sat, by the hash of its cookie: see browsers.py.
browser_games = Table(
    "browser_games",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("browser", String, primary_key=True),
    Index("games_by_browser", "browser"),
)

# One document for each tour: see tours.py. Its battles are games like any other.
tours = Table(
    "tours",
    all_tables,
    Column("id", String, primary_key=True),
    # Both as JSON: the tour, and the hashes of its tokens.
    Column("body", LargeBinary, nullable=False),
    Column("access", LargeBinary, nullable=False),
    # How often the tour has changed, by which a backup is known to be older or newer.
    Column("revision", Integer, nullable=False),
    # Random, and changed by every write, as a game's version is.
    Column("version", String, nullable=False),
    # Null unless a player of the club holds it.
    Column("player", String),
    Index("tours_by_player", "player"),
)

browser_tours = Table(
    "browser_tours",
    all_tables,
    Column("tour", String, ForeignKey("tours.id"), primary_key=True),
    Column("browser", String, primary_key=True),
    Index("tours_by_browser", "browser"),
)

# See club/players.py. Times are in seconds since 1970.
players = Table(
    "players",
    all_tables,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    # The two forms in which no other name may match it: see club/names.py.
    Column("spelling", String, nullable=False),
    Column("look", String, nullable=False),
    Column("joined", BigInteger, nullable=False),
    # Null while they are in the club.
    Column("removed", BigInteger),
    Column("epoch", Integer, nullable=False),
    # As JSON.
    Column("settings", LargeBinary, nullable=False),
    Index("players_by_spelling", "spelling", unique=True),
    Index("players_by_look", "look", unique=True),
)

devices = Table(
    "devices",
    all_tables,
    Column("id", String, primary_key=True),
    Column("player", String, ForeignKey("players.id"), nullable=False),
    Column("label", String, nullable=False),
    Column("added", BigInteger, nullable=False),
    Column("seen", BigInteger, nullable=False),
    Column("token_hash", String, nullable=False),
    # For a browser: the hashes of its cookie, and of the second token that this gives.
    Column("browser", String),
    Column("browser_token_hash", String),
    *(Index(f"devices_by_{name}", name) for name in ("player", "token_hash", "browser", "browser_token_hash")),
)

# The links that add a device, each of which works once.
device_links = Table(
    "device_links",
    all_tables,
    Column("hash", String, primary_key=True),
    Column("player", String, ForeignKey("players.id"), nullable=False),
    Column("restores", Boolean, nullable=False),
    Column("expires", BigInteger, nullable=False),
)

# One row: see club/invitation.py.
club = Table("club", all_tables, Column("invitation_salt", String, primary_key=True))

# The seats of each player, as the games' metadata has them: see club/listings.py.
player_seats = Table(
    "player_seats",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("seat", UserText, primary_key=True),
    Column("player", String, nullable=False),
    # Null until the game is over.
    Column("ended", BigInteger),
    Index("seats_by_player", "player", "ended", "game"),
    # A tour's missions are listed with their tour, and not among the player's games.
    Column("in_tour", Boolean, nullable=False, server_default=false()),
)

# One row for each game: see club/listings.py.
listings = Table(
    "listings",
    all_tables,
    Column("game", String, ForeignKey("games.id"), primary_key=True),
    Column("owner", String, nullable=False),
    # For a battle of a campaign.
    Column("parent", String),
    Column("finished", Boolean, nullable=False),
    # When a spectator last saw it move. 0 if that was before the server kept such times.
    Column("moved", BigInteger, nullable=False),
    # As JSON. Null for a game that has not been saved since this table was made.
    Column("card", LargeBinary),
    Index("listings_by_age", "parent", "finished", "moved", "game"),
    Index("listings_by_owner", "owner"),
    # In bytes, to within listings.SIZE_STEP. It counts towards its owner's limit.
    Column("size", BigInteger, nullable=False, server_default="0"),
)

# The links and dice keys of each game that was deleted, or that a restore took away. A backup may yet bring it back.
former_games = Table(
    "former_games",
    all_tables,
    Column("id", String, primary_key=True),
    Column("papers", LargeBinary, nullable=False),
)

# One random row, new after each restore. By it a backup is known to be this database's own.
identity = Table("identity", all_tables, Column("id", String, primary_key=True))

# One document for each table that has been posted: see contests/tables.py. `header` is that of its game to be.
open_tables = Table(
    "open_tables",
    all_tables,
    Column("id", String, primary_key=True),
    Column("state", String, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("changed", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("briefing", LargeBinary, nullable=False),
    Column("header", LargeBinary, nullable=False),
    Index("tables_by_state", "state", "changed"),
)

table_players = Table(
    "table_players",
    all_tables,
    Column("table_id", String, ForeignKey("open_tables.id"), primary_key=True),
    Column("player", String, ForeignKey("players.id"), primary_key=True),
    # When the table started or closed. Null while it waits.
    Column("ended", Double),
    Index("tables_by_player", "player", "ended"),
)

# One document for each league, with all its pairings: see contests/leagues.py.
leagues = Table(
    "leagues",
    all_tables,
    Column("id", String, primary_key=True),
    Column("organiser", String, ForeignKey("players.id"), nullable=False),
    Column("state", String, nullable=False),
    Column("posted", Double, nullable=False),
    # When a server must next look at it, so that a process which dies leaves nothing undone.
    Column("due", Double),
    Column("revision", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("briefing", LargeBinary, nullable=False),
    Column("header", LargeBinary, nullable=False),
    Index("leagues_by_state", "state", "posted"),
    Index("leagues_by_due", "due"),
)

league_players = Table(
    "league_players",
    all_tables,
    Column("league", String, ForeignKey("leagues.id"), primary_key=True),
    Column("player", String, ForeignKey("players.id"), primary_key=True),
    # False once the player has left, or the league is over.
    Column("active", Boolean, nullable=False),
    Index("leagues_by_player", "player", "active"),
)

# Under its game's id, which it outlasts: see contests/results.py.
results = Table(
    "results",
    all_tables,
    Column("id", String, primary_key=True),
    # Null once it has been counted.
    Column("waiting_since", Double),
    Column("body", LargeBinary, nullable=False),
    Index("results_to_count", "waiting_since"),
)

player_results = Table(
    "player_results",
    all_tables,
    Column("result", String, ForeignKey("results.id"), primary_key=True),
    Column("player", String, ForeignKey("players.id"), primary_key=True),
    Column("at", Double, nullable=False),
    Index("results_by_player", "player", "at"),
)

ratings = Table(
    "ratings",
    all_tables,
    Column("player", String, ForeignKey("players.id"), primary_key=True),
    Column("ruleset", String, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("won", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Index("ratings_by_skill", "ruleset", "mu", "player"),
)
