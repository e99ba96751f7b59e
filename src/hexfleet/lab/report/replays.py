"""What a report needs to replay a game with no server: the game's own client, and a spectator's view of each moment."""

import base64
import posixpath
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from hexfleet.editing.manual import manual
from hexfleet.engine import endings
from hexfleet.engine.ruleset import AnyRuleset
from hexfleet.games.game import Game
from hexfleet.games.log import LogLine, log_lines
from hexfleet.games.log_outline import outline
from hexfleet.lab.plan.matchups import Outcome
from hexfleet.support.errors import HexfleetError
from hexfleet.support.json_data import to_json_data

WEB = Path(__file__).parents[2] / "web"
VIEWER = "/static/lab/viewer.js"
# A longer game shows several actions in each frame.
MOST_FRAMES = 500

_IMPORT = re.compile(r"""(\bfrom\s*|\bimport\s*\(?\s*)(["'`])(\.{0,2}/[^"'`\n]*)\2""")
_COMMENT = re.compile(r"(?ms)^[ \t]*/\*\*.*?\*/")


def client_files(ruleset: AnyRuleset) -> dict[str, str]:
    """The text of each client file, by address.

    Each import is rewritten as `@` and an address, which the report's import map resolves to that text.
    """
    own, folder = f"/rulesets/{ruleset.id}/", ruleset.folder / "client"
    files = {own + path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    files |= {f"/static/{path.relative_to(WEB).as_posix()}": path for path in sorted(WEB.rglob("*"))}
    icon = f"data:image/svg+xml;base64,{base64.b64encode((WEB / 'icon.svg').read_bytes()).decode()}"
    as_they_are = [address for address in files if address.endswith(".css") or address == "/static/index.html"]
    texts = {address: files[address].read_text("utf-8") for address in as_they_are}
    wanted = [VIEWER, f"{own}main.js"]

    def linked(match: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(address), match[3]))
        start, chosen_later, _ = target.partition("${")
        if not chosen_later:
            wanted.append(target)
        elif start.startswith(own):
            wanted.extend(name for name in files if name.startswith(start) and name.endswith(".js"))
        return f"{match[1]}{match[2]}@{target}{match[2]}"

    while wanted:
        address = wanted.pop()
        if address in files and address not in texts:
            text = _IMPORT.sub(linked, _COMMENT.sub("", files[address].read_text("utf-8")))
            texts[address] = text.replace("import.meta.url", f'"file://{address}"').replace("/static/icon.svg", icon)
    return texts


def delta(old: Any, new: Any) -> Any:
    """`[value]` replaces a value. An object changes the keys that it has, and `[]` under a key removes it."""
    if (
        isinstance(old, dict)
        and isinstance(new, dict)
        and [k for k in old if k in new] == list(new)[: len(old.keys() & new)]
    ):
        changed = {key: delta(old.get(key), value) for key, value in new.items() if key not in old or old[key] != value}
        return changed | {key: [] for key in old if key not in new}
    return [new]


def replay_data(game: Game, outcome: Outcome) -> dict[str, Any]:
    setting, last = game.setting, len(game.entries) - 1
    ruleset, kit = setting.ruleset, setting.kit
    logged = [(entry.number, log_lines(ruleset, kit, entry, None)) for entry in game.entries]
    logged = [(number, lines) for number, lines in logged if lines or number in (0, last)]
    every = -(-len(logged) // MOST_FRAMES)
    frames: list[dict[str, Any]] = []
    seen = None
    lines: list[LogLine] = []
    for place, (number, more) in enumerate(logged):
        lines += more
        if (place % every == 0 or number == last) and (packed := game.states[number]):
            view = to_json_data(setting.engine_at(packed).view(None))
            frames.append({"lines": lines, "change": delta(seen, view)})
            lines, seen = [], view
    # What a client asks as it starts, such as a catalogue. Other questions need the server.
    answers, opening = {}, setting.engine_at(game.states[0] or b"").view(None)
    for name, query in ruleset.queries().items():
        with suppress(HexfleetError):
            answers[name] = to_json_data(query(kit, opening, {}))
    return {
        "ruleset": ruleset.id,
        "title": setting.scenario.title,
        "seats": [{"seat": seat, "bot": bot} for seat, bot in outcome.bots.items()],
        "board": ruleset.board(kit),
        "manual": manual(ruleset, setting.rules),
        "answers": answers,
        "frames": frames,
        "turns": outline(ruleset, kit, enumerate(frame["lines"] for frame in frames)),
        "outcome": endings.result_words(ruleset, game.result, game.turn) if game.result else "",
        "crash": outcome.crash,
    }
