"""The folder where a table keeps what it stores."""

import os
from pathlib import Path

from platformdirs import user_state_path

from spoof_table.store.journal import schema
from spoof_table.text.errors import BadInputError

INSTALLED = Path("/var/lib/spoof-table")


def data_folder(given: Path | None) -> Path:
    if given:
        return given
    if of_the_service := os.environ.get("STATE_DIRECTORY"):
        return Path(of_the_service)
    if os.access(INSTALLED, os.W_OK):
        return INSTALLED
    # Release 0.1.0 kept it here on every system, macOS included.
    earlier = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "spoof-table")
    return (
        earlier if os.access(earlier, os.F_OK) else user_state_path("spoof-table", appauthor=False)
    )


def existing_journal(given: Path | None) -> Path:
    if not (file := data_folder(given) / schema.FILE_NAME).is_file():
        raise BadInputError(f"there is no journal in {file.parent}; name its folder with --data")
    return file


def voice_folder(given: Path | None) -> Path:
    return data_folder(given) / "voice"
