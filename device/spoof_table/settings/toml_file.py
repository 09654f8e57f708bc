"""A TOML file whose every complaint names the line."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from spoof_table.text.errors import BadInputError
from spoof_table.text.files import numbered_lines, open_text
from spoof_table.text.spelling import plain, quoted, unknown

MAX_LINES = 500
Value = TypeVar("Value")


@dataclass(frozen=True)
class Section:
    """One table of a TOML file, whose errors name the line."""

    file: Path
    lines: tuple[str, ...]
    values: dict[str, Any]
    keys: tuple[str, ...] = ()

    @classmethod
    def read(cls, file: Path) -> "Section":
        lines = []
        with open_text(file) as source:
            for number, line in numbered_lines(source, str(file)):
                if number > MAX_LINES:
                    raise BadInputError(f"{file}: settings are {MAX_LINES} lines at most")
                lines.append(line)
        try:
            return cls(file, tuple(lines), tomllib.loads("\n".join(lines) + "\n"))
        except (ValueError, RecursionError) as error:
            raise BadInputError(f"{file}, {_syntax(str(error), lines)}") from error

    def only(self, known: Collection[str]) -> None:
        seen = set()
        for key in self.values:
            with self.blame(key):
                if plain(key) not in known:
                    raise ValueError(unknown("setting", key, known))
                if plain(key) in seen:
                    raise ValueError(f"{plain(key)} is set twice")
            seen.add(plain(key))

    def get(self, name: str, read: Callable[[Any], Value], default: Value) -> Value:
        for key, value in self.values.items():
            if plain(key) == name:
                with self.blame(key, f"{name}: "):
                    return read(value)
        return default

    def section(self, name: str, known: Collection[str]) -> "Section":
        key = next((key for key in self.values if plain(key) == name), name)
        values = self.values.get(key, {})
        with self.blame(key):
            if not isinstance(values, dict):
                raise ValueError(f"{name} is a group of settings, not {quoted(values)}")
        section = Section(self.file, self.lines, values, (*self.keys, key))
        section.only(known)
        return section

    @contextmanager
    def blame(self, key: str | None = None, prefix: str = "") -> Iterator[None]:
        """Pins a `ValueError` on the line that sets this key, or opens this section."""
        try:
            yield
        except ValueError as error:
            line = self._line((*self.keys, key) if key is not None else self.keys)
            raise BadInputError(f"{self.file}, line {line}: {prefix}{error}") from error

    def _line(self, keys: tuple[str, ...]) -> int:
        # tomllib keeps no positions, so read more and more of the file until the key turns up.
        whole = 0
        for end in range(1, len(self.lines) + 1):
            with suppress(tomllib.TOMLDecodeError, KeyError):
                found = tomllib.loads("\n".join(self.lines[:end]))
                first, whole = whole + 1, end
                for key in keys:
                    found = found[key]
                return first
        return 1


def _syntax(message: str, lines: list[str]) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", message)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    cause, line = message.split(" (at ")[0], lines[number - 1].split("#")[0].strip()
    if cause == "Invalid value":
        cause = 'words go in straight "quotes", and true and false in small letters'
    return f"line {number}: cannot read {quoted(line)}: {cause}"
