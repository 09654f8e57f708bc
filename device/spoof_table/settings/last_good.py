"""Which settings file to read, and what a table does when it has a mistake in it."""

import logging
from contextlib import suppress
from pathlib import Path

from spoof_table.drivers.camera.weights import load_network
from spoof_table.settings.settings import Settings, read_settings
from spoof_table.text.errors import BadInputError
from spoof_table.text.files import write_whole

FILE_NAME = "last-good-settings.toml"
_USUAL = (Path("spoof.toml"), Path("/etc/spoof-table/spoof.toml"))
_BLANK = b" \t\r\n\0\xef\xbb\xbf\xff\xfe"  # with the bytes of byte-order marks
_MOST_BYTES = 10**7

log = logging.getLogger(__name__)


def settings_file(given: Path | None) -> Path | None:
    return given or next((file for file in _USUAL if file.exists()), None)


def checked(file: Path, paths_from: Path | None = None) -> Settings:
    # A power cut just after saving can leave a file with nothing in it, or only zeros.
    if file.is_file() and file.stat().st_size < _MOST_BYTES and not file.read_bytes().strip(_BLANK):
        raise BadInputError(f"{file} is empty; to start again, run: spoof example > {file}")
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
            write_whole(kept, file.read_bytes())
    return settings, ""
