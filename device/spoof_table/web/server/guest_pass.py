"""What a phone is given for scanning the table's code, so that it need do so only once."""

import logging
import re
import secrets
from contextlib import suppress
from pathlib import Path

from spoof_table.text.files import write_whole

FILE_NAME = "guest-pass"

log = logging.getLogger(__name__)


class GuestPass:
    """One word for all guests. It is kept beside the journal, so that it outlasts a restart."""

    def __init__(self, folder: Path) -> None:
        self._file, self.word = folder / FILE_NAME, ""
        with suppress(OSError):
            self.word = self._file.read_text("ascii", "replace")
        if not re.fullmatch("[0-9a-f]{24}", self.word):
            try:
                self.renew()
            except OSError as error:
                log.warning("phones must scan again after a restart: %s", error.strerror)

    @property
    def cookie(self) -> str:
        """Every table's hotspot has the same address, so each needs a name of its own."""
        return f"guest-{self.word[:4]}"

    def matches(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.word.encode())

    def renew(self) -> None:
        """Every phone must then scan again."""
        self.word = secrets.token_hex(12)
        write_whole(self._file, self.word.encode(), secret=True)
