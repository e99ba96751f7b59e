"""`hexfleet verify`."""

import re

import msgspec

from hexfleet.games import api
from hexfleet.games.archive import open_record
from hexfleet.games.record import MAX_RECORD_BYTES, AlteredRecordError, read_record
from hexfleet.games.verify import unpromised_dice
from hexfleet.support.errors import InputError, shorten
from hexfleet.support.files import read_bytes
from hexfleet.support.report import Grid, Report
from hexfleet.support.text import counted, fold, join


def verify(record: str, /, *, dice_hash: list[str] | None = None, battle: list[str] | None = None) -> Report:
    """Check that no action, die or result in a record was altered. Exits 1 if one was.

    Args:
        record: A saved or exported game.
        dice_hash: The hash that the table showed at the start. Every die must then come from its key. For a game
            that was restored from a backup, give it once for each hash.
        battle: The record of one of a campaign's battles. The campaign must hold its seal and its outcome. It may be
            given more than once.
    """
    hashes = [fold(given) for given in dice_hash or ()]
    for given in hashes:
        if not re.fullmatch("[0-9a-f]{64}", given):
            raise InputError(f"--dice-hash takes 64 hexadecimal digits, not '{shorten(given, 70)}'.")
    verdict = api.verify(record)
    data = msgspec.structs.asdict(verdict)
    if not verdict.ok:
        return Report(data, [f"{record} has been altered: {verdict.problem}."], exit_code=1)
    if hashes and (problem := _broken_promise(record, hashes)):
        return Report(data | {"ok": False, "problem": problem}, [f"{record} fails: {problem}."], exit_code=1)
    for path in battle or ():
        if problem := _other_battle(record, path):
            return Report(data | {"ok": False, "problem": problem}, [f"{record} fails: {problem}."], exit_code=1)
    lines: list[str | Grid] = [
        f"{record} is intact: checked the hash chain of {verdict.actions} actions, and {verdict.dice_checked} dice."
    ]
    if verdict.dice_unchecked:
        lines.append(f"{verdict.dice_unchecked} dice could not be checked: their key is not in the record.")
    if hashes:
        lines.append("Every die came from the key whose hash you gave.")
    elif verdict.dice_hashes:
        lines.append(f"Dice hash, to compare with the one shown at the start: {join(verdict.dice_hashes)}")
    for seat, count in verdict.timeouts.items():
        lines.append(f"{seat} ran out of time {'once' if count == 1 else f'{count} times'}.")
    if count := len(verdict.sub_games):
        lines.append(f"It holds the outcome and seal of {counted(count, 'battle')}, not fought again here.")
    lines += [f"{path} is intact, and is one of them." for path in battle or ()]
    if verdict.conceded:
        lines.append(f"{join(verdict.conceded)} conceded.")
    lines.append(
        "Replayed under the rules, with the same outcome." if verdict.replayed else f"Not replayed: {verdict.note}."
    )
    return Report(data, lines)


def _other_battle(path: str, battle_path: str) -> str:
    record = read_record(read_bytes(path, MAX_RECORD_BYTES), path)
    try:
        battle = read_record(read_bytes(battle_path, MAX_RECORD_BYTES), battle_path)
        game = open_record(battle, battle_path)
    except AlteredRecordError as error:
        return str(error).rstrip(".")
    held = {entry.sub_game.seal: entry.sub_game for entry in record.entries if entry.sub_game}.get(battle.seal)
    if held is None or not game.finished:
        return f"none of its battles has the seal of {battle_path}"
    found = msgspec.structs.replace(game.as_result(held.key), seal=battle.seal, in_person=held.in_person)
    return "" if found == held else f"it holds another outcome than {battle_path} reached"


def _broken_promise(path: str, hashes: list[str]) -> str:
    record = read_record(read_bytes(path, MAX_RECORD_BYTES), path)
    keys = {stream.commitment: stream.key for stream in record.dice}
    for given in hashes:
        if given not in keys:
            return f"none of its dice keys has the hash {given}"
        if not keys[given]:
            if record.result:
                return f"it lacks the key with the hash {given}, which stayed on the server where the game began"
            return "its dice key was still secret at the export. Export it again once the game is over"
    others = unpromised_dice(record, hashes)
    return (
        f"{others} of its dice were not rolled from that key, as when a game was imported or restored" if others else ""
    )
