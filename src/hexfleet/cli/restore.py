"""`hexfleet restore`."""

from pathlib import Path

import msgspec

from hexfleet.core.report import Report
from hexfleet.server import backup
from hexfleet.server.database import data_folder_for, database_url, shown


def restore(file: str, /, *, db: str | None = None, data: str | None = None, replace: bool = False) -> Report:
    """Put a backup into a server's database, of either kind. The server may be running.

    Args:
        file: A file that `hexfleet backup` wrote.
        db: The server's database, as given to `serve`.
        data: The server's data folder, if one was given to `serve`.
        replace: Replace the games and the library that are there. They are first backed up into the data folder.
    """
    url = database_url(db)
    manifest, kept = backup.restore(Path(file).expanduser(), url, data_folder_for(url, data), replace=replace)
    lines = [f"Restored {manifest.contents} to {shown(url)}, as they were at {manifest.made}."]
    if kept:
        lines.append(f"What was there before is in {kept}.")
    return Report({**msgspec.structs.asdict(manifest), "replaced": kept and str(kept)}, [*lines])
