"""Writes the files that every later release must open: `python -m tests.release.make_fixtures [--release]`.

They go in fixtures/VERSION. Until `--release` has sealed that folder it can be made again; after that, never.
Hexfleet 0.1.0 also wrote fixtures/0.1.0-supplement, which has the placed forces and the pending notice that its own
folder lacks.
"""

import hashlib
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
SEAL = "SHA256SUMS"


def checksums(folder):
    files = sorted(path for path in folder.iterdir() if path.name != SEAL)
    return "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in files)


def make(target, *, release):
    # These use other tests' helpers, and some of those tests import this module.
    from tests.release.fixture_files import write, write_files
    from tests.release.fixture_server import write_database, write_pending_notice

    if (target / SEAL).exists():
        raise SystemExit(f"{target.name} is released, and its files must stay as they are. Raise the version first.")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "set").mkdir()
        for part in (write_files, write_database, write_pending_notice):
            part(folder, Path(scratch))
        if release:
            write(folder / SEAL, checksums(folder))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--release"]):
        raise SystemExit(__doc__)
    make(FIXTURES / version("hexfleet"), release=bool(sys.argv[1:]))
