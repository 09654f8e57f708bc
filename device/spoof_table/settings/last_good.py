"""Which settings file to read, and what a table does when it has a mistake in it."""

import logging
from contextlib import suppress
from pathlib import Path

from spoof_table.drivers.camera.weights import load_network
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.settings import Settings, read_settings
from spoof_table.text.errors import BadInputError

FILE_NAME = "last-good-settings.toml"
_USUAL = (Path("spoof.toml"), Path("/etc/spoof-table/spoof.toml"), EXAMPLE)

log = logging.getLogger(__name__)


def settings_file(given: Path | None) -> Path:
    return given or next(file for file in _USUAL if file.exists())


def checked(file: Path, paths_from: Path | None = None) -> Settings:
    settings = read_settings(file, paths_from)
    if settings.camera.weights:
        load_network(settings.camera.weights)
    return settings


def settings_or_last_good(file: Path, folder: Path) -> tuple[Settings, str]:
    """With the mistake, if there was one. Raises `BadInputError` if none was ever good."""
    kept = folder / FILE_NAME
    try:
        settings = checked(file)
    except BadInputError as mistake:
        try:
            settings = checked(kept, file.parent)
        except BadInputError:
            raise mistake from None
        log.warning("%s; playing with the last good settings", mistake)
        return settings, str(mistake)
    with suppress(OSError):  # the journal will say so if the disk is in trouble
        if not kept.exists() or kept.read_bytes() != file.read_bytes():
            folder.mkdir(parents=True, exist_ok=True)
            kept.with_suffix(".part").write_bytes(file.read_bytes())
            kept.with_suffix(".part").replace(kept)
    return settings, ""
