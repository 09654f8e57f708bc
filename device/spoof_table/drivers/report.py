"""A report that an owner can send to the project. It has no player's name, and no picture."""

import platform
import re
import sqlite3
import subprocess
from collections.abc import Iterable
from contextlib import closing, suppress
from importlib.metadata import distributions
from pathlib import Path

from spoof_table.drivers.system_health import BOARD_MODEL
from spoof_table.store import self_test_report
from spoof_table.store.journal import schema
from spoof_table.store.league import names
from spoof_table.values.health import Finding
from spoof_table.words import screen as words

FILE_NAME = "spoof-report.txt"
MOST_LOG_LINES = 100
_LIBRARIES = re.compile(
    "spoof|numpy|opencv|pygame|picamera|gpio|evdev|pyserial|piper", re.IGNORECASE
)
# The rest of the service's log is the commentary, which is all names.
_WARNINGS_AND_TRACEBACKS = r'^(spoof( page)?: |  File "|\w+Error\b)'
_COMMANDS = {
    "Cameras": ("rpicam-hello", "--list-cameras"),
    "USB": ("lsusb",),
    "GPIO": ("gpiodetect",),
    "Sound": ("aplay", "--list-devices"),
    "Throttling": ("vcgencmd", "get_throttled"),
}


def report(findings: Iterable[Finding], folder: Path) -> str:
    log = _output("journalctl", "--unit=spoof-table", "--output=cat", "--lines=5000")
    warnings = [line for line in log.splitlines() if re.match(_WARNINGS_AND_TRACEBACKS, line)]
    libraries = {f"{it.name} {it.version}" for it in distributions() if _LIBRARIES.search(it.name)}
    sections = {
        "Computer": "\n".join(filter(None, _computer())),
        "Libraries": "\n".join(sorted(libraries)),
        "Health": "\n".join(f"{words.HEALTH[f.health]:6}{f.part}: {f.detail}" for f in findings),
        **{title: _output(*command) for title, command in _COMMANDS.items()},
        "Test my table": _text(folder / self_test_report.FILE_NAME),
        "Warnings": _without_names("\n".join(warnings[-MOST_LOG_LINES:]), folder),
    }
    whole = "\n".join(f"# {title}\n{text.strip()}\n" for title, text in sections.items() if text)
    return whole.replace(f"{Path.home()}/", "~/").replace(f"{Path.home()}\\", "~\\")


def _computer() -> tuple[str, ...]:
    system = ""
    with suppress(OSError):
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
    board = _text(BOARD_MODEL).rstrip("\0")
    return board, system, platform.platform(), f"Python {platform.python_version()}"


def _without_names(text: str, folder: Path) -> str:
    """With a journal that cannot be read there is no telling, so that nothing is kept."""
    try:
        with closing(schema.open_to_read(folder / schema.FILE_NAME)) as db:
            known = sorted(names.people(db).values(), key=len, reverse=True)
    except sqlite3.Error:
        return text if not (folder / schema.FILE_NAME).exists() else ""
    for name in known:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "(a player)", text)
    return text


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace")
    return ""


def _output(*command: str) -> str:
    """Nothing, if this computer has no such program."""
    with suppress(OSError, subprocess.TimeoutExpired):
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=10, check=False
        ).stdout
    return ""
