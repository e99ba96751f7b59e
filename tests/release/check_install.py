"""Before a release: `python -m tests.release.check_install`. It takes some minutes, and needs git and PyPI.

Installs a built wheel, and then this checkout's last commit by its git URL, each into a new environment and with
nothing to compile. Each must serve every game, finish one and play a turn of a campaign, from outside the checkout and
with a bare PATH.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.release.installing import ROOT, Installation, check_server, play_a_campaign_turn, play_on

OTHER_PLATFORMS = ("win_amd64", "macosx_14_0_arm64", "macosx_14_0_x86_64")
BINARY_ONLY = ["--quiet", "--only-binary", ":all:"]


def check(title, requirement, folder):
    installed = Installation(folder, with_pip=True)
    # pip alone keeps this shell's settings, for its index and for git.
    subprocess.run([installed.python, "-m", "pip", "install", *BINARY_ONLY, *requirement], check=True, cwd=folder)
    where = installed.run("python", "-X", "utf8", "-c", "import hexfleet; print(hexfleet.__file__)")
    assert Path(where.strip()).resolve().is_relative_to(installed.folder.resolve())

    installed.hexfleet("play", "starmada/duel", "--bots", "captain", "--seed", 1, "--out", "game.json")
    assert installed.hexfleet("verify", "game.json")["ok"]
    (installed.home / "ship.toml").write_text('name = "Ωmega"\nhull = 2\nengines = 2\n', "utf-8")
    installed.hexfleet("ship", "ship.toml", "--pdf", "sheet.pdf")
    assert (installed.home / "sheet.pdf").read_bytes().startswith(b"%PDF")
    lab = installed.hexfleet("lab", "starmada/duel", "--games", 4, "--seed", 1, "--workers", 2, "--report", "lab.pdf")
    assert lab["results"][0]["games"] == 4
    with installed.serving() as url:
        games = check_server(url)
        assert play_on(url, "starmada/duel", 500)["finished"]
        play_a_campaign_turn(url)
    print(f"{title}: serves {', '.join(games)}; played a battle and a campaign's turn; ran the lab.", flush=True)


def check_other_platforms(wheel, folder):
    """Shows only that every dependency has a wheel there, so that no compiler is needed."""
    for platform in OTHER_PLATFORMS:
        words = ["install", *BINARY_ONLY, "--dry-run", "--ignore-installed", "--target", folder, wheel]
        subprocess.run([sys.executable, "-m", "pip", *words, "--platform", platform], check=True)
        print(f"{platform}: every dependency has a wheel.", flush=True)


def main():
    os.environ["PIP_DISABLE_PIP_VERSION_CHECK"] = "1"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # By way of the source archive, so that a file which it leaves out is missed here.
        subprocess.run([sys.executable, "-m", "build", "-o", scratch, ROOT], check=True, stdout=subprocess.DEVNULL)
        wheel = next(scratch.glob("*.whl"))
        check("The wheel, at the pinned versions", [wheel, "--constraint", ROOT / "constraints.txt"], scratch / "wheel")
        check("The git URL, at the newest versions", [f"git+{ROOT.as_uri()}"], scratch / "git")
        check_other_platforms(wheel, scratch / "unused")


if __name__ == "__main__":
    main()
