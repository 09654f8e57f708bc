"""Reads text as people save it: UTF-8 or UTF-16, any line ending, with or without a BOM."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

from spoof_table.text.errors import BadInputError

MAX_LINE_LETTERS = 4000


def open_text(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error


def numbered_lines(source: io.BufferedReader, name: str) -> Iterator[tuple[int, str]]:
    """Each line as soon as it arrives, numbered from 1."""
    wide = source.peek(2)[:1] in (codecs.BOM_UTF16_LE[:1], codecs.BOM_UTF16_BE[:1])
    text = io.TextIOWrapper(source, "utf-16" if wide else "utf-8", errors="replace")
    number = 0
    try:
        while line := text.readline(MAX_LINE_LETTERS + 1):
            number += 1
            if "\ufffd" in line or "\0" in line:
                raise UnicodeError
            if len(line.rstrip("\n")) > MAX_LINE_LETTERS:
                raise BadInputError(f"{name}, line {number}: over {MAX_LINE_LETTERS} letters long")
            yield number, line.rstrip("\n").lstrip("\ufeff").replace("\xa0", " ")
    except UnicodeError:
        cause = "not UTF-8 text, or UTF-16 with a BOM; save it again as UTF-8"
        raise BadInputError(f"{name}, line {max(number, 1)}: {cause}") from None
    finally:
        if not source.closed:
            text.detach()  # the stream is the caller's to close
