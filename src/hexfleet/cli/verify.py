"""`hexfleet verify`."""

import msgspec

from hexfleet.core import api
from hexfleet.core.report import Grid, Report


def verify(record: str, /) -> Report:
    """Check that no action, die or result in a record was altered. Exits 1 if one was.

    Args:
        record: A saved or exported game.
    """
    verdict = api.verify(record)
    data = msgspec.structs.asdict(verdict)
    if not verdict.ok:
        return Report(data, [f"{record} has been altered: {verdict.problem}."], exit_code=1)
    lines: list[str | Grid] = [
        f"{record} is intact: checked the hash chain of {verdict.actions} actions, and {verdict.dice_checked} dice."
    ]
    if verdict.dice_unchecked:
        lines.append(f"{verdict.dice_unchecked} dice could not be checked: their key was still secret at the export.")
    lines.append(
        "Replayed under the rules, with the same outcome." if verdict.replayed else f"Not replayed: {verdict.note}."
    )
    return Report(data, lines)
