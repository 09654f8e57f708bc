"""Each row's last column is a checksum of the others, since SQLite has none of its own."""

import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

_JSON_COLUMNS = ("opening", "fields", "state", "value", "places")


@dataclass(frozen=True)
class Table:
    """One table of the journal, with the SQL that tells its sound rows from its damaged ones."""

    name: str
    types: Mapping[str, str]  # by column, leaving out the checksum
    key: tuple[str, ...]

    @property
    def columns(self) -> str:
        return ", ".join(self.types)

    def checksum(self, row: str = "") -> str:
        # Damaged text cannot be passed to Python as it is.
        cells = (f"{row or self.name}.{column}" for column in self.types)
        values = (f"iif(typeof({cell}) = 'text', hex({cell}), {cell})" for cell in cells)
        return f"checksum('{self.name}', {', '.join(values)})"

    def is_sound(self, row: str = "") -> str:
        return f"{row or self.name}.checksum IS {self.checksum(row)}"

    @property
    def is_readable(self) -> str:
        """All that can be asked of a row from format 1, which had no checksums."""
        tests = []
        for column, kind in self.types.items():
            tests.append(f"typeof({column}) IN ('{kind.lower()}', 'null')")
            if kind == "TEXT":
                tests.append(f"is_utf8(CAST({column} AS BLOB))")
            if column in _JSON_COLUMNS:
                tests.append(f"json_valid(CAST({column} AS TEXT))")
        return " AND ".join(tests)


def tables_of(db: sqlite3.Connection) -> dict[str, Table]:
    names = db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    )
    found = {}
    for (name,) in names.fetchall():
        columns = db.execute("SELECT name, type, pk FROM pragma_table_info(?)", (name,)).fetchall()
        types = {column: kind for column, kind, _ in columns if column != "checksum"}
        found[name] = Table(name, types, tuple(column for column, _, key in columns if key))
    return found


def define_functions(db: sqlite3.Connection) -> None:
    db.create_function("checksum", -1, _checksum, deterministic=True)
    db.create_function("is_utf8", 1, _is_utf8, deterministic=True)


def keep_up(db: sqlite3.Connection, tables: Iterable[Table]) -> None:
    """Whatever this connection writes from now on gets its checksum. A damaged row stays so."""
    for table in tables:
        same_row = " AND ".join(f"{column} = NEW.{column}" for column in table.key)
        stamp = f"BEGIN UPDATE {table.name} SET checksum = {table.checksum()} WHERE {same_row}; END"
        db.execute(
            f"CREATE TEMP TRIGGER IF NOT EXISTS {table.name}_added"
            f" AFTER INSERT ON main.{table.name} {stamp}"
        )
        db.execute(
            f"CREATE TEMP TRIGGER IF NOT EXISTS {table.name}_changed"
            f" AFTER UPDATE OF {table.columns} ON main.{table.name}"
            f" WHEN {table.is_sound('OLD')} {stamp}"
        )


def _checksum(*values: object) -> int:
    return zlib.crc32(repr(values).encode()) - 2**31  # signed, so that it fits in four bytes


def _is_utf8(text: bytes | None) -> bool:
    return not text or text.decode(errors="ignore").encode() == text
