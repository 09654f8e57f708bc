"""Reads text however people saved it, and saves files so that a power cut cannot spoil them."""

import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from spoof_table.text.errors import BadInputError

MAX_LINE_LETTERS = 4000


def open_text(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error


def as_text(source: io.BufferedReader, otherwise: str = "utf-8") -> io.TextIOWrapper:
    """UTF-8, UTF-16 with a BOM, or the other encoding, going by what is in the buffer."""
    import chardet  # most commands never read a text file

    found = chardet.detect(
        source.peek() + b"\n",  # or a last "é" could pass for the start of a UTF-8 letter
        include_encodings=("utf-8", "utf-8-sig", "utf-16", otherwise),
        no_match_encoding=otherwise,
        compat_names=False,
    )
    return io.TextIOWrapper(source, found["encoding"] or otherwise, errors="replace")


def numbered_lines(source: io.BufferedReader, name: str) -> Iterator[tuple[int, str]]:
    """Each line as soon as it arrives, numbered from 1."""
    text, number = as_text(source), 0
    try:
        while line := text.readline(MAX_LINE_LETTERS + 1):
            number += 1
            if "\ufffd" in line or "\0" in line:
                cause = "not UTF-8 text, or UTF-16 with a BOM; save it again as UTF-8"
                raise BadInputError(f"{name}, line {number}: {cause}")
            if len(line.rstrip("\n")) > MAX_LINE_LETTERS:
                raise BadInputError(f"{name}, line {number}: over {MAX_LINE_LETTERS} letters long")
            yield number, line.rstrip("\n").lstrip("\ufeff").replace("\xa0", " ")
    finally:
        if not source.closed:
            text.detach()  # the stream is the caller's to close


def write_whole(file: Path, content: bytes, *, secret: bool = False) -> None:
    """A power cut leaves either the old file or the new."""
    file.parent.mkdir(parents=True, exist_ok=True)
    (part := file.with_suffix(".part")).unlink(missing_ok=True)
    part.touch(0o600 if secret else 0o666)
    part.write_bytes(content)
    if secret and sys.platform != "win32" and os.geteuid() == 0:
        os.chown(part, file.parent.stat().st_uid, -1)  # under sudo, the table must still read it
    sync(part)
    part.replace(file)
    sync(file.parent)


def sync(path: Path) -> None:
    windows = sys.platform == "win32"  # it syncs only what is open to write, and no folder
    if windows and path.is_dir():
        return
    handle = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
