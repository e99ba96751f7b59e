import os
from pathlib import Path

import pytest

from hexfleet.bots import user_bots
from hexfleet.server.storage.settings import shared_setting
from hexfleet.support.plugins import Plugins
from tests.running_server import RunningServer
from tests.server.playing import Mock, Spawned
from tests.server.postgres import Cluster
from tests.server.timing import Time


@pytest.fixture(scope="session")
def postgres():
    cluster = Cluster()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def either(request, tmp_path_factory):
    """A server on each kind of database, shared by many tests."""
    folder = tmp_path_factory.mktemp(request.param)
    where = folder / "hexfleet.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    hosted = RunningServer(where, data=str(folder / "data"))
    yield hosted
    hosted.stop()


@pytest.fixture(scope="session")
def mock():
    service = Mock()
    yield service
    service.stop()


@pytest.fixture(scope="session")
def shared(tmp_path_factory, mock):
    """A server as it is behind a proxy. The public address is only ever written into links."""
    database = tmp_path_factory.mktemp("shared") / "hexfleet.db"
    hosted = RunningServer(database, public_url="https://games.example/", webhook_hosts=[mock.url], rate_limit=0)
    yield hosted
    hosted.stop()


@pytest.fixture
def sealed_bids(sealed_bids):
    """A setting kept from an earlier test would hold that test's copy of the ruleset, without this one's patches."""
    shared_setting.cache_clear()
    return sealed_bids


@pytest.fixture
def clock(monkeypatch):
    return Time(monkeypatch)


@pytest.fixture
def stuck_bots(tmp_path, monkeypatch):
    """Installs them as a package would, for every process that starts from now on."""
    (package := tmp_path / "stuck-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: stuck\nVersion: 1\n")
    points = "".join(f"{name} = tests.server.stuck_bots:{name}\n" for name in ("sleeper", "crasher"))
    (package / "entry_points.txt").write_text(f"[hexfleet.bots]\n{points}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]))
    monkeypatch.setattr(user_bots, "BOTS", Plugins("hexfleet.bots", "bot"))


@pytest.fixture
def launch(tmp_path):
    """Starts servers, in threads or with `process` in processes, and stops them afterwards."""
    started = []

    def start(database=None, *, process=False, **options):
        database, data = database or tmp_path / "hexfleet.db", str(tmp_path / "data")
        started.append(Spawned(database, "--data", data) if process else RunningServer(database, data=data, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
