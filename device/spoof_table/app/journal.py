"""Opens a table's journal for writing."""

import os
from pathlib import Path

from spoof_table.rules.evening import Evening
from spoof_table.store.journal.file import InUseError
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.text.errors import BadInputError


def open_journal(folder: Path) -> tuple[JournalWriter, Evening | None]:
    """With the evening to resume, if there is one."""
    if any(os.path.isfile(path) for path in (folder, *folder.parents)):  # noqa: PTH113 (never raises)
        raise BadInputError(f"{folder}: the data goes in a folder, and there is a file in the way")
    writer = JournalWriter(folder)
    try:
        return writer, writer.resume()
    except InUseError as error:
        writer.close()
        raise BadInputError(str(error)) from error
