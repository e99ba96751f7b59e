"""Opening the database, and bringing its tables up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum
from pathlib import Path

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import SQLAlchemyError

from hexfleet.support.errors import InputError, unknown

# What SQLite adds to a database's name for the files that go with it.
COMPANIONS = ("-wal", "-shm", "-journal")
DAMAGE_CURE = (
    "Put your latest backup in its place with 'hexfleet restore FILE --replace', which keeps the damaged file."
)


class Lock(Enum):
    """What has one writer at a time. Any numbers will do, so long as every process uses the same."""

    MIGRATION = 0x68657866
    LIBRARY = 0x6865786C
    NAMES = 0x6865786E
    # For tables, leagues and ratings. Its holder may add games, but never changes one that exists. A game's own save
    # never takes it: it only adds a result, which is counted afterwards. So neither can wait for the other.
    CONTESTS = 0x68657863


def default_database() -> Path:
    return platformdirs.user_data_path("hexfleet", appauthor=False) / "hexfleet.db"


def database_url(where: str | None) -> URL:
    """`where` is a URL or the path of a SQLite file."""
    where = (where or "").strip() or str(default_database())
    if "://" not in where:
        return URL.create("sqlite", database=str(Path(where).expanduser()))
    try:
        url = make_url(where)
    except (SQLAlchemyError, ValueError):
        raise InputError("--db is not a valid URL. One looks like postgresql://USER@HOST/DATABASE.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError(unknown("kind of database", url.get_backend_name(), ["sqlite", "postgresql"]))
    return url


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def shown(url: URL) -> str:
    """The URL without its password."""
    return url.difference_update_query(["password", "sslpassword", "client_encoding"]).render_as_string()


def data_folder_for(url: URL, given: str | None = None) -> Path:
    """Where a server keeps the files that are not in its database. It may not exist yet."""
    if given:
        return Path(given).expanduser().resolve()
    name = Path(url.database or "hexfleet")
    parent = name.resolve().parent if url.get_backend_name() == "sqlite" else default_database().parent / "postgresql"
    return parent / f"{name.stem}-data"


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn a database's or a disk's error into one that is fit to show."""
    try:
        yield
    except CommandError as error:
        raise InputError(f"{failure}: a later Hexfleet wrote it. Upgrade Hexfleet.") from error
    except ImportError as error:
        raise InputError(f"{failure}: {error}. For PostgreSQL, install Hexfleet's 'postgres' extra.") from error
    except (SQLAlchemyError, sqlite3.Error, OSError, ValueError) as error:
        raise InputError(f"{failure}: {str(getattr(error, 'orig', error)).strip()}.") from error


def open_database(where: str | None = None) -> Engine:
    url = database_url(where)
    with explained(f"Cannot open the database {shown(url)}"):
        require_sound(url)
        engine = connect(url)
        migrate(engine)
    return engine


def is_damage(error: object) -> bool:
    return str(getattr(error, "sqlite_errorname", "")).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def damage_in(connection: sqlite3.Connection) -> str:
    """The first thing that is wrong with a SQLite database. Empty if it is sound."""
    try:
        found = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return "" if found == "ok" else str(found).splitlines()[-1]


def damage(url: URL) -> str:
    if (path := sqlite_file(url)) is None or not path.is_file():
        return ""
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        return damage_in(connection)


def require_sound(url: URL) -> None:
    if found := damage(url):
        raise InputError(f"{url.database} is damaged, or is not a database ({found}). {DAMAGE_CURE}")


@contextmanager
def connected(url: URL) -> Iterator[Engine]:
    engine = connect(url)
    try:
        yield engine
    finally:
        engine.dispose()


def connect(url: URL) -> Engine:
    """An engine whose every read sees one moment of the database. It leaves the tables as they are."""
    if url.get_backend_name() == "sqlite":
        return _sqlite(url)
    return create_engine(
        # Without this the driver gives bytes for the text of an SQL_ASCII database.
        url.update_query_dict({"client_encoding": "utf8"}),
        isolation_level="REPEATABLE READ",
        pool_pre_ping=True,
        hide_parameters=True,
        connect_args={} if "connect_timeout" in url.query else {"connect_timeout": 10},
    )


def migrate(engine: Engine, revision: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
    with writing(engine).begin() as connection:
        take_lock(connection, Lock.MIGRATION)
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def is_postgresql(engine: Engine) -> bool:
    return engine.dialect.name == "postgresql"


def take_lock(db: Connection, lock: Lock) -> None:
    """Across all processes, until the transaction ends. In SQLite a transaction that writes is alone already."""
    if is_postgresql(db.engine):
        db.execute(select(func.pg_advisory_xact_lock(lock.value)))


def writing(engine: Engine) -> Engine:
    """The engine, for a transaction that will write."""
    if is_postgresql(engine):
        # So that the loser of a race finds that its row has changed, and does not fail.
        return engine.execution_options(isolation_level="READ COMMITTED")
    return engine.execution_options(writing=True)


def _sqlite(url: URL) -> Engine:
    if url.database in (None, "", ":memory:"):
        raise ValueError("a database in memory would lose every game; give it a file")
    path = Path(str(url.database))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # It will hold dice keys and secret orders.
        path.touch(0o600)
    engine = create_engine(url, connect_args={"timeout": 30}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, record: object) -> None:
        # The driver's own transactions leave out reads and table changes, so `begin` below takes over.
        connection.isolation_level = None
        # On macOS only `fullfsync` makes the drive itself write what it has been given.
        for pragma in ("fullfsync = ON", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that began by reading could not wait for the lock, and would fail at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine
