"""The README's and the docs' examples: each file is read, each command is run, and each link leads somewhere.

A command that serves, needs a server or plays many games is not run. Its options and its scenario are checked.
"""

import doctest
import functools
import re
import shlex
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from hexfleet.cli import main
from hexfleet.editing import house_rules
from hexfleet.engine.registry import get_ruleset, get_scenario
from hexfleet.formats.documents import Document
from hexfleet.rulesets.frontier.model.starmap import read_map
from tests.release.installing import ROOT

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
# Their Python sessions are run beside the code that they describe.
RUN_ELSEWHERE = ("README.md", "python.md", "bots.md")
QUICK = ("odds", "roll", "damage", "ship", "rules", "scenarios", "verify")


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", PAGES[page].read_text("utf-8"))
    return [text for language, text in found if language in languages]


def commands(page):
    lines = "".join(blocks(page, "", "sh", "console")).replace("\\\n", " ").split("\n")
    typed = (re.match(r"(?:\$ |\.venv/bin/)?hexfleet ([^|>]*)", line) for line in lines)
    # One with [brackets] is a synopsis.
    return [shlex.split(match[1], comments=True) for match in typed if match and " [" not in match[1]]


def read_example(text, path, cli):
    """Reads a file of one of our formats, and gives its kind."""
    data = tomllib.loads(text)
    path.write_text(text, "utf-8")
    name = data.get("format", "")
    if name.endswith(("-ship", "-ships")):
        # A ship with an invention needs the house rules that come before it on its page.
        rules = ["--rules", "latest-rules.toml"] if "invented" in data else []
        assert (done := cli("ship", path, *rules)).code == 0, done.err
        return "ship"
    if name == "hexfleet-frontier-map":
        read_map(Document.open(path))
        return "map"
    if "ruleset" in data and "title" not in data:
        house_rules.read_set(get_ruleset(data["ruleset"]), Document.open(path))
        Path("latest-rules.toml").write_text(text, "utf-8")
        return "rules"
    if "ruleset" in data and not any(isinstance(v, list) and str(v).count(".toml") for v in data.values()):
        get_scenario(path)
        return "scenario"
    return ""


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {read_example(text, Path(f"{n}.toml"), cli): text for n, text in enumerate(blocks(page, "toml"))}
    resolve = main._resolve

    def only_parsed(words):
        name, function, rest = resolve(words)
        return name, functools.wraps(function)(lambda *_, **__: None), rest

    for words in commands(page):
        # A file that a command names is the page's own example of that kind.
        for before, word in pairwise(words):
            kind = {"--rules": "rules", "ship": "ship", "damage": "ship", "play": "scenario"}.get(before)
            if kind in files and word.endswith(".toml"):
                Path(word).write_text(files[kind], "utf-8")
        read = [b for a, b in pairwise(words) if re.search(r"\.(toml|txt|json)$", b) and a != "--out"]
        runs = words[:1] and (words[0] in QUICK or (words[0] == "play" and "--out" in words))
        with monkeypatch.context() as patch:
            if not runs or not all(map(Path.exists, map(Path, read))):
                patch.setattr(main, "_resolve", only_parsed)
            done = cli(*words)
        assert done.code == 0, (words, done.err)
        for word in words[1:2]:
            if re.fullmatch(r"(frontier|starmada|sfb|starblazers|campaign)/[\w-]+", word):
                get_scenario(word)

    if page not in RUN_ELSEWHERE:
        session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
        assert doctest.DocTestRunner().run(session).failed == 0


def prose(path):
    return re.sub(r"(?ms)^```.*?^```", "", path.read_text("utf-8"))


def anchors(path):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(path))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_a_file_and_a_heading():
    pages = [*PAGES.values(), ROOT / "CHANGELOG.md", *ROOT.glob("examples/*/README.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page))]
    assert [(page.name, link) for page, link in links if not leads_somewhere(link, page)] == []
    assert not leads_somewhere("#no-such-heading", PAGES["README.md"])


def test_the_readme_leads_to_every_page():
    readme = prose(PAGES["README.md"])
    assert [page for page in PAGES if page != "README.md" and f"(docs/{page}" not in readme] == []


def test_the_code_names_only_pages_that_exist():
    files = [path for kind in ("py", "js", "toml") for path in (ROOT / "src").rglob(f"*.{kind}")]
    named = {page for path in files for page in re.findall(r"docs/([\w-]+\.md)", path.read_text("utf-8"))}
    assert named and named <= PAGES.keys()


def test_the_readme_has_commands_to_run():
    assert {"odds", "play"} <= {words[0] for words in commands("README.md") if words}
