"""The host key, foreign pages, and the limits."""

import asyncio
import os
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from hexfleet.server import local_callers
from hexfleet.server.access import Access, host_key, network_addresses
from hexfleet.server.http import limits
from hexfleet.server.http.guard import address_of, guarded
from tests.server.playing import PLACE, Seats, eventually

# The writes that need no host key. Each checks a seat's token, or changes nothing.
OPEN = re.compile(
    r"/games/\{game_id\}/.+|/rulesets/\{name\}/(tools|house-rules|workshop)/.+|/builder/.+|/lab/keys|/preview|/text"
    r"|/browser/.+"
    r"|/rulesets/\{name\}/generate|/tours/\{tour_id\}/.+|/players(/invitation)?|/me/.+|/devices(/check)?"
)


def test_on_a_shared_server_every_write_but_a_seats_own_needs_the_host_key(shared):
    guarded = set()
    for path, methods in shared.api.get("/openapi.json").json()["paths"].items():
        path = path.removeprefix("/api/v1")
        for method in set(methods) - {"get"}:
            reply = shared.api.request(method, re.sub(r"\{\w+\}", "1", path), json={})
            if reply.content and reply.json().get("needs") == "host-key":
                guarded.add(path)
            else:
                assert OPEN.fullmatch(path), f"Anyone may {method} {path}"
    assert {
        "/games",
        "/games/{game_id}",
        "/imports",
        "/library/{name}/{kind}",
        "/library/{name}/{kind}/{item_id}",
    } <= guarded


def test_every_write_to_a_game_needs_a_seat_or_the_host_key(shared):
    game, bodies = Seats(shared), {"chat": {"text": "Hi"}, "bot": {"bot": "random"}}
    order = {"decision": "0-0", "action": PLACE}
    bodies |= {"webhook": {"service": "ntfy", "url": "x"}, "actions": order, "check": order}
    for path, methods in shared.api.get("/openapi.json").json()["paths"].items():
        # Questions about a position, live or finished, change nothing.
        if path.startswith("/api/v1/games/") and not re.search("/(queries|positions|review)/", path):
            path = path.removeprefix("/api/v1").format(game_id=game.id, seat="Imperials", number=0)
            for method in set(methods) - {"get"}:
                reply = shared.api.request(method, path, json=bodies.get(path.rpartition("/")[2], {}))
                assert reply.status_code == 401, f"Anyone may {method} {path}"


def test_a_body_that_would_take_much_memory_is_refused_before_it_is_read(server, sealed_bids, monkeypatch):
    nested = b'{"decision":"1","action":[' + b"[[]]," * 700_000 + b"0]}"
    assert "1,400,002 lists and objects" in server.api.post("/games/none/actions", content=nested).text

    done, started = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(sealed_bids, "tools", lambda: {"slow": lambda arguments: started.release() or done.wait(60)})

    def send():
        return server.api.post("/rulesets/bids/tools/slow", json={"text": "x" * 3_000_000}).status_code

    with ThreadPoolExecutor(2) as pool:
        first = [pool.submit(send) for _ in range(2)]
        assert all(started.acquire(timeout=60) for _ in first)
        third = send()
        done.set()
    assert ([each.result() for each in first], third, eventually(lambda: send() == 200)) == ([200, 200], 429, True)


def test_the_host_starts_a_game_and_a_friend_plays_it_without_the_key(shared):
    game = Seats(shared)
    assert game.act("Imperials", PLACE).status_code == 200
    for wrong in ({"X-Host-Key": shared.key[:-1]}, {"X-Host-Key": "é".encode()}, game.headers("Goths")):
        assert shared.api.post("/games", json={"scenario": "sfb/duel"}, headers=wrong).status_code == 401
    assert shared.api.get("/server").json()["public_url"] == "https://games.example"


def test_the_host_key_is_kept_private_or_taken_from_the_environment(tmp_path, monkeypatch, cli):
    assert host_key(tmp_path) == host_key(tmp_path) != host_key(tmp_path / "other")
    assert (tmp_path / "host-key").stat().st_mode & 0o077 == 0
    (tmp_path / "host-key").write_bytes("my own long host key\r\n".encode("utf-16"))
    assert host_key(tmp_path) == "my own long host key"
    monkeypatch.setenv("HEXFLEET_HOST_KEY", "short")
    assert "at least 16" in cli("serve", "--port", 0, "--db", tmp_path / "x.db").err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--public-url", "games.example"], "a scheme and a host"),
        (["--public-url", "https://games.example/hexfleet"], "a scheme and a host"),
        (["--rate-limit=-1"], "0 or more"),
        (["--db", "postgress://me:s3cret@/games"], "Did you mean 'postgresql'"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(cli, flags, words):
    ran = cli("serve", "--port", 0, *flags)
    assert (ran.code, words in ran.err, "s3cret" in ran.err) == (2, True, False)


def test_links_use_the_address_of_the_home_network_first(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vpn": "10.8.0.2", "wifi": "192.168.1.7", "down": "10.0.0.9"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in found.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in found})
    assert network_addresses() == ["192.168.1.7", "10.8.0.2", "172.17.0.1"]


def test_other_web_pages_are_refused(server, shared):
    for each in (server, shared):
        for headers in (
            {"Origin": "http://elsewhere.example"},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1:1"},
            {"Host": "elsewhere.example"},
            {"Sec-Fetch-Site": "cross-site"},
        ):
            assert each.api.post("/games", json={"scenario": "sfb/duel"}, headers=headers).status_code == 403
    headers = server.api.get("/server", headers={"Origin": server.url}).headers
    assert "default-src 'self'" in headers["content-security-policy"] and "unsafe" not in str(headers)
    assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
    assert server.api.get(f"{server.url}/games/x", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_proxy_is_served_only_once_its_address_is_given(server, shared):
    proxied = {"X-Forwarded-For": "192.0.2.7", "Origin": "https://games.example"}
    assert "--public-url" in server.api.get("/server", headers=proxied).text
    for host in ({}, {"Host": "games.example"}):
        assert shared.api.get("/server", headers=proxied | host).status_code == 200


def test_a_proxy_that_adds_no_header_is_not_taken_for_the_host(server, monkeypatch):
    port = int(server.url.rpartition(":")[2])
    # What nginx sends for a bare proxy_pass.
    with socket.create_connection(("127.0.0.1", port)) as proxy:
        proxy.sendall(b"GET /api/v1/scenarios HTTP/1.0\r\nHost: 127.0.0.1:%d\r\nConnection: close\r\n\r\n" % port)
        reply = proxy.makefile("rb").read()
    assert b" 403 " in reply and b"--public-url" in reply

    # Another may speak HTTP/1.1, but runs as a user of its own.
    game, body = Seats(server), {"scenario": "sfb/duel"}
    monkeypatch.setattr(local_callers, "socket_owner", lambda *ports: os.geteuid() + 33)
    assert server.api.post("/games", json=body).json()["needs"] == "host-key"
    assert server.api.get("/library/sfb/scenario").json()["needs"] == "host-key"
    assert game.act("Imperials", PLACE).status_code == 200


def test_the_owner_of_a_callers_socket_is_found():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as caller:
        table = Path("/proc/net/tcp").read_text("ascii").splitlines()
        ports = caller.getsockname()[1], listener.getsockname()[1]
    assert local_callers.socket_owner(table, *ports) == os.geteuid()
    row = "3: 0100007F:C350 0100007F:21C2 01 00000000:00000000 00:00000000 00000000 33 0 4711"
    assert [local_callers.socket_owner([row], *each) for each in ((50000, 8642), (8642, 50000))] == [33, None]


def test_a_proxy_is_believed_on_a_socket_that_takes_both_kinds_of_address():
    seen = []

    async def app(scope, receive, send):
        seen.append(address_of(scope))

    guard = guarded(app, Access("key", loopback=False))
    for peer in ("::ffff:127.0.0.1", "::ffff:192.0.2.9"):
        headers = [(b"host", b"games.example"), (b"x-forwarded-for", b"192.0.2.1")]
        scope = {"type": "http", "http_version": "1.1", "path": "/", "headers": headers, "client": (peer, 1)}
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, guard(scope, None, None)).result()
    assert seen == ["192.0.2.1", "192.0.2.9"]


def test_one_address_that_asks_too_often_is_refused_and_others_are_not(launch, monkeypatch):
    monkeypatch.setattr(limits, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    api = launch(public_url="https://games.example", rate_limit=2).api

    def ask(address):
        return api.get("/server", headers={"X-Forwarded-For": address})

    assert [ask("192.0.2.1").status_code for _ in range(21)] == [200] * 20 + [429]
    refusal = ask("192.0.2.1")
    assert (refusal.headers["retry-after"], "2 requests a second" in refusal.text) == ("1", True)
    assert ask("192.0.2.2").status_code == 200
    clock.monotonic = lambda: 1
    assert [ask("192.0.2.1").status_code for _ in range(3)] == [200, 200, 429]
    assert address_of({"client": ("2001:db8::1", 0)}) == address_of({"client": ("2001:db8::2", 0)})


@pytest.mark.parametrize(("limit", "seat"), [("MAX_SEAT_STREAMS", "Goths"), ("MAX_SPECTATOR_STREAMS", None)])
def test_streams_past_the_limit_are_refused_until_one_closes(server, monkeypatch, limit, seat):
    def status():
        with server.api.stream("GET", f"{game.path}/events", headers=game.headers(seat)) as reply:
            return reply.status_code

    monkeypatch.setattr(limits, limit, 1)
    game = Seats(server)
    with game.stream(seat), game.stream("Imperials"):
        assert "The limit is 1 " in game.get(seat, "/events").json()["detail"]
    eventually(lambda: status() == 200)


def test_queries_past_the_limit_are_refused_and_moves_go_on(server, sealed_bids, monkeypatch):
    def slow(kit, view, arguments):
        asked.set()
        return answer.wait(60)

    asked, answer = threading.Event(), threading.Event()
    monkeypatch.setattr(sealed_bids, "queries", lambda: {"odds": slow})
    monkeypatch.setattr(limits, "MAX_ADDRESS_COSTLY", 1)
    game = Seats(server, "bids/three")
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(game.post, None, "/queries/odds", {})
        assert asked.wait(60)
        codes = [game.post(None, "/queries/odds", {}).status_code, game.get(None, "/export").status_code]
        codes.append(game.act("North", {"type": "bid", "amount": 1000}).status_code)
        answer.set()
        assert (codes, first.result().json()) == ([429, 429, 200], True)
    reply = eventually(lambda: (r := game.post(None, "/queries/odds", {"x": "x" * 200_000})).status_code != 429 and r)
    assert (reply.status_code, "200 kB" in reply.text) == (413, True)


def test_tools_that_take_long_leave_threads_for_the_games(server, sealed_bids, monkeypatch):
    def taken(wanted):
        arrived.append(wanted)
        return take(wanted)

    done, arrived, take, callers = threading.Event(), [], limits.ConcurrencyLimiter().reserve, 40
    monkeypatch.setattr(sealed_bids, "tools", lambda: {"slow": lambda arguments: done.wait(60)})
    monkeypatch.setattr(limits, "MAX_ADDRESS_COSTLY", callers)
    monkeypatch.setattr(limits.ConcurrencyLimiter, "reserve", staticmethod(taken))
    game = Seats(server)
    with ThreadPoolExecutor(callers) as pool:
        replies = [pool.submit(server.api.post, "/rulesets/bids/tools/slow", json={}) for _ in range(callers)]
        eventually(lambda: len(arrived) == callers)
        assert game.get("Goths").status_code == game.post("Goths", "/chat", {"text": "Still here"}).status_code == 200
        done.set()
    # A tool that had been left to time out would give False.
    assert [reply.result().json() for reply in replies] == [True] * callers


@pytest.mark.parametrize(
    "body",
    [
        b"[" * 100_000,
        b'{"decision":"0-0","action":' + b"[" * 5000 + b"]" * 5000 + b"}",
        b'{"decision":"\\ud800"}',
        b"\xff",
    ],
    ids=["unclosed", "deep", "surrogate", "binary"],
)
def test_a_body_that_cannot_be_read_is_refused(server, body):
    game = Seats(server)
    assert server.api.post(f"{game.path}/actions", content=body, headers=game.headers("Imperials")).status_code == 400
