"""The HTML report: one file that needs no server and no network."""

import base64
import gzip
import re
from collections.abc import Sequence
from html import escape
from importlib.metadata import version

import msgspec

from hexfleet.engine.registry import get_ruleset
from hexfleet.games.archive import open_record
from hexfleet.games.record import read_record
from hexfleet.lab.report.findings import NOT_REPEATED, Section, count, describe, headline
from hexfleet.lab.report.replays import WEB, client_files, replay_data
from hexfleet.lab.stats.results import Example, Results
from hexfleet.support.report import Grid

MOST_CRASHES_SHOWN = 3
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data: blob:; "
    "base-uri 'none'"
)


def _grid(grid: Grid, name: str, folded: bool) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in grid.columns)
    rows = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>\n" for row in grid.rows)
    label = escape(grid.title or name)
    table = (
        f'<div class="scrolls" tabindex="0" role="group" aria-label="{label}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
    )
    if folded:
        return f"<details><summary>{label}: {count(len(grid.rows), 'row')}</summary>{table}</details>"
    return f"<h3>{label}</h3>{table}" if grid.title else table


def _section(section: Section) -> str:
    texts = "".join(f"<p>{escape(text)}</p>" for text in section.texts)
    plots = "".join(f"<figure>{plot}</figure>" for plot in section.plots)
    grids = "".join(_grid(grid, section.title, section.folded) for grid in section.grids)
    return (
        f'<section class="card finding" id="{escape(section.id)}"><h2>{escape(section.title)}</h2>{texts}'
        f'<div class="exhibits">{plots}{grids and f"<div>{grids}</div>"}</div></section>\n'
    )


def document(title: str, subtitle: str, summary: Sequence[str], sections: Sequence[Section], tail: str = "") -> str:
    """A whole page. Every string but `tail` and the sections' plots is plain text."""
    sheets = ("lib/base.css", "lib/controls.css", "pages/pages.css", "lab/findings.css")
    style = "\n".join((WEB / sheet).read_text("utf-8") for sheet in sheets)
    lines = "".join(f"<p>{escape(line)}</p>" for line in summary)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>{escape(title)} · Hexfleet lab</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<header class="masthead"><span class="brand">Hexfleet</span> &ensp;<span class="muted">Lab report</span></header>
<main class="page">
<h1>{escape(title)}</h1>
<p class="lead">{escape(subtitle)}</p>
{lines and f'<div class="headline">{lines}</div>'}
{"".join(map(_section, sections))}{tail}
</main>
<footer class="credits">Made by Hexfleet {version("hexfleet")}, which is unofficial. No author or publisher of these
games has endorsed it.</footer>
</body>
</html>
"""


def subtitle(results: Results) -> str:
    games = count(sum(point.games for point in results.results), "game")
    game = get_ruleset(results.ruleset).title + " · set-up changed" * results.altered
    return f"{game} · {games} · {' against '.join(results.bots)} · seed {results.seed}"


def record_name(results: Results, example: Example) -> str:
    values = [point.values for point in results.results]
    point = f"-point-{values.index(example.values) + 1}" if example.values else ""
    stem = re.sub(r"[^\w-]+", "-", results.scenario, flags=re.ASCII)[:80]
    return f"{stem}-seed-{results.seed}{point}-game-{example.outcome.game}.json"


def _packed(name: str, data: bytes) -> str:
    text = base64.b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script type="application/octet-stream" id="{name}">{text}</script>\n'


def _games(results: Results, kind: str, games: Sequence[tuple[Example, bytes | None]]) -> str:
    items = []
    for number, (example, record) in enumerate(games):
        name, words, tools = f"{kind}-{number}", escape(describe(results, example)), ""
        if record:
            game = open_record(read_record(record, "A sample game"), "A sample game")
            tools = (
                f'<button class="button primary" data-replay="{name}-replay">Replay</button> '
                f'<button class="button" data-record="{name}-record" data-name="{record_name(results, example)}">'
                "Save the record</button>"
                + _packed(f"{name}-record", record)
                + _packed(f"{name}-replay", msgspec.json.encode(replay_data(game, example.outcome)))
            )
        elif kind == "sample":
            words += f" {NOT_REPEATED}"
        items.append(f"<li><span>{words}</span>{tools}</li>")
    return f'<ul class="examples">{"".join(items)}</ul>'


def report_html(results: Results, samples: Sequence[bytes | None], crashes: Sequence[bytes | None]) -> str:
    """`samples` and `crashes` are the records of the results' examples."""
    from hexfleet.lab.report.plots import sections_with_plots

    tail = ""
    if results.samples:
        tail += (
            '<section class="card finding" id="samples"><h2>Sample games</h2><p>Each replays here. For the full table, '
            "with the luck chart, save its record and import it on Hexfleet's home page.</p>"
            f"{_games(results, 'sample', list(zip(results.samples, samples, strict=True)))}</section>"
        )
    if results.crashed:
        shown = [(game, crashes[n] if n < MOST_CRASHES_SHOWN else None) for n, game in enumerate(results.crashed)]
        tail += (
            '<section class="card finding" id="crashes"><h2>Games that crashed</h2><p>A record stops just before its '
            f"fault.</p>{_games(results, 'crash', shown)}</section>"
        )
    if any([*samples, *crashes]):
        tail += _packed("client", msgspec.json.encode(client_files(get_ruleset(results.ruleset))))
        tail += f'<script type="module">{(WEB / "lab" / "report.js").read_text("utf-8")}</script>'
    return document(results.title, subtitle(results), headline(results), sections_with_plots(results), tail)
