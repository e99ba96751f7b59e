"""TOML as people type it: undoing what word processors and habit do, and saying plainly what is still wrong."""

import re
import tomllib

from hexfleet.support.errors import shorten

_FENCE = re.compile(r"(?im)^[ \t]*(```\w*|\[/?code\])[ \t]*$")
# Strings, comments and headers are matched too, so that what is inside them is passed over.
_TOKEN = re.compile(
    r"""
    (?P<kept> \"\"\"(?s:.*?)(?:\"\"\"|\Z) | '''(?s:.*?)(?:'''|\Z) | (?<!\\)"(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' | \#.*
        | ^[ \t]*+\[\[?[^\[\]\n=,]*+\]\]?[ \t]*+(?=\#|$) )
    | ["“”„] (?P<double>(?:[^"“”\\\n]|\\.)*+) (?P<closed>["“”])?
    | ['‘’] (?P<single>[^'‘’\n]*+) ['‘’]
    | (?P<before>(?<==)[ \t]*+|(?<=[\[,])\s*+) (?P<bare>[\w+−–-][\w+−–/.*'’ \t-]*+) (?=[,}\]\#]|$)
    """,
    re.MULTILINE | re.VERBOSE,
)
_NUMBER = re.compile(r"[+-]?(0|[1-9][\d_]*)(\.[\d_]+)?([eE][+-]?\d+)?", re.ASCII)
_FILE_NAME = re.compile(r'(?im)([=\[,][ \t]*"|^[ \t]*")([^"\n]{1,400}\.(?:toml|txt))"')
_HINTS = (
    (r"=\s*-?\d+,\d+\s*(#|$)", "Write a number with a decimal point and no comma, as in 1.5 or 1200."),
    (r"^[^=\"#]+:", "Write '=' between a key and its value."),
    (r"^[^\"#]*\"[^\"]*$", "A quotation mark is not closed."),
    (r"=\s*(#|$)", "The value is missing."),
    (r"=[^\[{\"]*,", "A list goes in square brackets, as in [1, 2, 3]."),
    (r"^\s*[^=#\[{\"]*\w +\w[^=#]*=", "A key has no spaces in it: write _ for them."),
)


def with_forward_slashes(text: str) -> str:
    r"""Turn the backslashes of a Windows path such as "maps\new.toml", which TOML would read as escapes."""

    def forward(match: re.Match[str]) -> str:
        lone = "\\" in re.sub(r"\\\\|\\u[0-9a-fA-F]{4}", "", match[2])
        return match[0].replace("\\", "/") if lone else match[0]

    return _FILE_NAME.sub(forward, text) if "\\" in text else text


def repair_toml(text: str) -> str:
    """Straighten quotes, drop forum fences, put `True` in lower case, and quote bare words, ranges and hex numbers."""
    return _TOKEN.sub(_repair, _FENCE.sub("", text))


def _repair(match: re.Match[str]) -> str:
    if match["closed"]:
        return f'"{match["double"]}"'
    if match["single"] is not None:
        return f"'{match['single']}'"
    if match["bare"] is None:
        return match[0]
    word = match["bare"].rstrip()
    number = re.sub("[−–]", "-", word)
    if word.lower() in ("true", "false") or _NUMBER.fullmatch(number):
        return match["before"] + number.lower()
    return f'{match["before"]}"{word}"'


def syntax_message(error: Exception, text: str, name: str) -> str:
    """The message for text that cannot be read even when repaired."""
    reason, _, where = str(error).partition(" (at ")
    if not isinstance(error, tomllib.TOMLDecodeError):
        return f"{name} is not valid TOML: it has a number that is too large."
    if re.match(r'\s*\{\s*"', text):
        return f"{name} is JSON, as a game's record is, where a TOML file is needed."
    lines = text.rstrip().split("\n")
    number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else len(lines)
    line = lines[number - 1].strip()[:300]
    if re.search("overwrite|twice|Duplicate", reason):
        reason = "This is given twice."
    else:
        reason = next((hint for pattern, hint in _HINTS if re.search(pattern, line)), f"{shorten(reason, 200)}.")
    return f"{name} is not valid TOML at line {number}: `{shorten(line)}`. {reason}"
