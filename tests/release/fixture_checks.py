"""Finding each release's fixtures, and telling whether anything in one has been lost."""

import gzip

import pytest

from tests.release.make_fixtures import FIXTURES


def each(pattern):
    paths = sorted(FIXTURES.glob(pattern))
    assert paths, pattern
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(FIXTURES).as_posix())


def lost(old, new, at=""):
    """The parts of `old` that `new` lacks or has changed. A later release may add to anything."""
    if isinstance(old, dict) and hasattr(new, "__struct_fields__"):
        new = dict(zip(new.__struct_encode_fields__, map(new.__getattribute__, new.__struct_fields__), strict=True))
    if isinstance(old, dict) and isinstance(new, dict):
        return [part for key in old for part in lost(old[key], new.get(key, "missing"), f"{at}.{key}")]
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [part for n, item in enumerate(old) for part in lost(item, new[n], f"{at}[{n}]")]
    return [] if old == new else [f"{at}: {old!r:.60} became {new!r:.60}"]


def unpacked(path, folder):
    (folder / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    return folder / path.stem
