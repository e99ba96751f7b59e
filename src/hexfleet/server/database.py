"""Opening the database, and bringing its tables up to date."""

from pathlib import Path
from typing import Any

import platformdirs
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError

from hexfleet.core.errors import InputError


def default_database() -> Path:
    return platformdirs.user_data_path("hexfleet", appauthor=False) / "hexfleet.db"


def folder_beside(url: URL) -> Path:
    """Where a server keeps the files that are not in its database. It may not exist yet."""
    name = Path(url.database or "hexfleet")
    parent = name.resolve().parent if url.get_backend_name() == "sqlite" else default_database().parent / "postgresql"
    return parent / f"{name.stem}-data"


def open_database(where: str | None = None) -> Engine:
    """`where` is a SQLAlchemy URL or the path of a SQLite file."""
    where = where or str(default_database())
    shown = "the database"
    try:
        url = make_url(where) if "://" in where else URL.create("sqlite", database=str(Path(where).expanduser()))
        shown = f"the database {url.render_as_string()}"
        engine = _sqlite(url) if url.get_backend_name() == "sqlite" else create_engine(url)
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        with writing(engine).begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except CommandError as error:
        raise InputError(f"Cannot open {shown}: a later Hexfleet wrote it. Upgrade Hexfleet.") from error
    except (SQLAlchemyError, OSError, ImportError, ValueError) as error:
        raise InputError(f"Cannot open {shown}: {getattr(error, 'orig', error)}.") from error
    return engine


def writing(engine: Engine) -> Engine:
    """The engine, for a transaction that will write."""
    return engine.execution_options(writing=True)


def _sqlite(url: URL) -> Engine:
    if url.database in (None, "", ":memory:"):
        raise ValueError("a database in memory would lose every game; give it a file")
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(url, connect_args={"timeout": 30})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: object) -> None:
        # The driver's own transactions leave out reads and table changes, so `begin` below takes over.
        connection.isolation_level = None
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that began by reading could not wait for the lock, and would fail at once.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine
