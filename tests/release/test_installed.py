"""The wheel and the example game, each built and really installed. Only the dependencies are borrowed from here."""

import ast
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from hexfleet import authoring
from tests.release.installing import ROOT, Installation, check_server, fetch, play_a_campaign_turn, play_on

EXAMPLE = ROOT / "examples" / "salvage"
GUIDE = (ROOT / "docs" / "rulesets.md").read_text("utf-8")
WEB = ROOT / "src/hexfleet/web"
RUN_TESTS = """
import runpy, sys, hexfleet
assert [test() for name, test in runpy.run_path(sys.argv[1]).items() if name.startswith("test_")]
from hexfleet.cli.main import run
assert run("lab salvage/two-crews --games 2 --seed 1 --workers 1".split()) == 0
print(hexfleet.__file__)
"""


def wheel_of(project, folder):
    return next(WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"]))


def install(folder):
    wheels = [wheel_of(project, folder) for project in (ROOT, EXAMPLE)]
    source = ROOT / "src"
    files = {path.relative_to(source).as_posix() for path in (source / "hexfleet").rglob("*") if path.is_file()}
    with zipfile.ZipFile(wheels[0]) as wheel:
        packed = set(wheel.namelist())
    assert {name for name in files if "__pycache__" not in name} == {
        name for name in packed if ".dist-info" not in name
    }
    assert any(name.endswith("/LICENSE") for name in packed)

    installed = Installation(folder)
    pip = [sys.executable, "-m", "pip", "--python", installed.python, "install", "--quiet"]
    subprocess.run([*pip, "--no-deps", "--no-index", "--no-compile", *wheels], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays out of reach.
    packages = next(installed.folder.rglob("site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return installed


def test_the_wheel_runs_outside_the_checkout_and_plays_a_game_from_another_package(
    tmp_path, new_page, check_page, settle
):
    installed = install(tmp_path)
    where = installed.run("python", "-X", "utf8", "-c", RUN_TESTS, EXAMPLE / "tests" / "test_salvage.py")
    assert Path(where.splitlines()[-1]).is_relative_to(installed.folder)

    with installed.serving() as url:
        assert check_server(url) == ["frontier", "starmada", "sfb", "starblazers", "campaign", "salvage"]
        play_a_campaign_turn(url)
        page = new_page(url=url)
        page.goto("/new/salvage/two-crews")
        page.get_by_label("Turns").fill("3")
        page.get_by_role("button", name="Start the game").click()
        settle(page)
        page.get_by_role("button", name="Magpies 3").click()
        page.get_by_role("img", name="Freighter at 0704").click(force=True)
        expect(page.locator(".orders .row").last).to_have_text("Magpies 3to 0704freighter 67%")
        check_page(page, "salvage")
        page.get_by_role("button", name="Launch").click()
        expect(page.locator(".log")).to_contain_text(re.compile("The Magpies go to .*, 0704"))
        for turn in (2, 3):
            expect(page.locator(".log")).to_contain_text(f"Turn {turn} of 3")
            settle(page)
            page.get_by_role("button", name="Suggest").click()
            expect(page.locator(".prompt")).to_contain_text("Launch when ready")
            page.get_by_role("button", name="Launch").click()
        expect(page.locator(".prompt")).to_contain_text(re.compile("Victory|draw"))
        luck = fetch(f"{url}/api/v1{urlsplit(page.url).path}/luck")
        assert "Grapples" in [measure["name"] for measure in luck["measures"]]
        page.close()

        draft = fetch(f"{url}/api/v1/builder/open", {"scenario": "salvage/three-crews"})["draft"]
        draft["house_rules"] = {"name": "Sprint", "rules": {"turns": 1}}
        saved = fetch(f"{url}/api/v1/library/salvage/scenario", {"body": draft})
        last = play_on(url, f"salvage/saved/{saved['id']}", 3)
        assert (last["turn"], last["result"]["ending"]) == (1, "turn-limit")


def exports_of(module):
    source = module.read_text("utf-8")
    own = set(re.findall(r"export (?:async )?(?:function|const|class) (\w+)", source))
    own.update(name.split()[-1] for names in re.findall(r"export \{(.+)\}", source) for name in names.split(","))
    return own.union(*(exports_of(module.parent / other) for other in re.findall(r'export \* from "(.+)"', source)))


def test_the_builder_of_the_first_release_still_finds_what_it_imports():
    assert "hexBuilder" in exports_of(WEB / "builder/hex-editor.js")
    assert {"COMPASS", "disc", "discBrush", "fillBrush", "hexOf"} <= exports_of(WEB / "builder/hex-model.js")
    assert "terrain" in exports_of(WEB / "lib/terrain.js")


def test_the_example_and_the_bundled_games_use_only_what_the_guide_promises():
    for path in EXAMPLE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            modules = [node.module] if isinstance(node, ast.ImportFrom) else []
            modules += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            assert all(module == "hexfleet.authoring" for module in modules if module.split(".")[0] == "hexfleet")
    assert [name for name in authoring.__all__ if f"`{name}`" not in GUIDE] == []

    promised = {
        module: set(re.findall(r"`(\w+)`", names)) for module, names in re.findall(r"\| `(/static/\S+)` \|(.*)", GUIDE)
    }
    for module, names in promised.items():
        assert names <= exports_of(WEB / module.removeprefix("/static/")), module
    scripts = "".join(
        path.read_text("utf-8") for games in (EXAMPLE, WEB.parent / "rulesets") for path in games.rglob("*.js")
    )
    imports = re.findall(r'import \{([^}]+)\} from "(/[^"]+)"', scripts)
    assert imports
    for names, module in imports:
        assert set(re.findall(r"(?:^|,)\s*(\w+)", names)) <= promised[module], module
