"""A real Dask scheduler and two workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hexfleet import HexfleetError, lab
from tests.lab.lab_fixtures import toss  # noqa: F401

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    started = []

    def start(program, *words):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *words]
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        started.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.long
def test_a_run_outlives_a_killed_worker_and_reports_a_lost_scheduler(dask, cli, monkeypatch):
    from distributed import Client

    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
    file = Path("scheduler.json")
    while not (file.exists() and file.read_text().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.05)
    address = json.loads(file.read_text())["address"]
    with monkeypatch.context() as patch:
        patch.setattr("hexfleet.lab.running.cluster.FIRST_WORKER_SECONDS", 0.2)
        assert "has no workers" in cli("lab", "toss/toss", "--cluster", address).err

    monkeypatch.setenv("TOSS_STALL_SECONDS", "0.5")
    workers = [dask("worker", address, "--nthreads", "1", nanny) for nanny in ("--no-nanny", "--nanny")]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
    games, killed_at = [], []

    def watch(values, game):
        games.append(game)
        if len(list(Path().glob("*.parent"))) == 2 and not killed_at:
            workers[0].kill()
            killed_at.append(len(games))

    run = {"games": 120, "seed": 1, "bots": "cheat,signer", "sweep": {"draws": [0, 40]}}
    slow = {"rules": {"delay": 0.01}, "cluster": address}
    results = lab.run("toss/toss", **run, **slow, each=watch)
    assert Path(f"{workers[0].pid}.parent").exists() and killed_at[0] < len(games) == 240
    assert results.results == lab.run("toss/toss", **run, workers=1).results

    for fault, ending in (("hang", "cut-off"), ("exit", "crashed")):
        [point] = lab.run("toss/toss", games=6, seed=2, rules={"fault": fault}, cluster=address).results
        assert point.endings == {"toss": 5, ending: 1}

    with pytest.raises(HexfleetError, match="was lost"):
        lab.run("toss/toss", games=10_000, **slow, each=lambda *_: scheduler.kill(), journal="kept.jsonl")
    assert Path("kept.jsonl").read_text().count("\n") > 1


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_cluster_is_refused_before_any_game(cli, monkeypatch, listening):
    monkeypatch.setattr("hexfleet.lab.running.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if listening:
            deaf.listen()
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        reply = cli("lab", "toss/toss", "--cluster", address, "--journal", "run.jsonl")
    assert (reply.code, f"The cluster at {address} cannot be reached" in reply.err) == (2, True)
    assert not Path("run.jsonl").exists()
