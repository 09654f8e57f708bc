"""Kills `spoof play --data` at random moments, and checks what it comes back with."""

import argparse
import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.evenings import evening
from spoof_table.cli.commentary import as_events
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import written_move
from spoof_table.values.records import Record
from spoof_table.words import screen as words

LINES_A_LIFE = 40  # more than it can play before it is killed
_LONGEST_LIFE_S = 0.03


def kill_and_resume(folder: Path, kills: int, seed: int = 1) -> tuple[int, int]:
    """Gives the moves played, and the kills that fell between storing one and announcing it."""
    (seating, seated), *rest = evening(["Ann", "Bob", "Cat", "Dan"], kills + 3, seed)
    lines = [line for line, _ in rest]
    records = [record for _, made in rest for record in made]
    wanted = [written_move(record.move) for record in (*seated, *records) if record.move]
    command = [sys.executable, "-m", "spoof_table", "play", "-", "--json", "--data", str(folder)]
    subprocess.run(command, input=seating, text=True, check=True, stdout=subprocess.DEVNULL)

    dice, done, close_shaves = Random(seed), 0, 0
    for _ in range(kills):
        script = "".join(f"{line}\n" for line in lines[done : done + LINES_A_LIFE])
        resumed, *announced = _live(command, script, dice.uniform(0, _LONGEST_LIFE_S))
        assert resumed["calls"] == _calls(records[done - 1] if done else seated[-1])
        with closing(schema.open_to_read(folder / schema.FILE_NAME)) as db:
            stored = db.execute(
                "SELECT kind, fields FROM moves ORDER BY chapter, number"
            ).fetchall()
        assert stored == wanted[: len(stored)], "a move is doubled, or out of place"
        before, done = done, len(stored) - (len(wanted) - len(records))
        events = [event for record in records[before:done] for event in as_events(record)]
        assert announced == events[: len(announced)], "an announced move is lost"
        close_shaves += len(announced) < len(events)
    return done, close_shaves


def _live(command: list[str], script: str, seconds: float) -> list[dict[str, object]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as table:
        assert table.stdin
        assert table.stdout
        resumed = table.stdout.readline()
        table.stdin.write(script)
        table.stdin.flush()
        first = table.stdout.readline()  # or it could be killed before it has read any of it
        time.sleep(seconds)
        table.kill()
        return [json.loads(line) for line in (resumed, first, *table.stdout) if line.endswith("\n")]


def _calls(record: Record) -> dict[str, int]:
    called = record.evening.round.called if record.evening.round else {}
    return {words.name(record.evening, player): call for player, call in called.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    kills = parser.parse_args().kills
    with TemporaryDirectory() as folder:
        moves, close_shaves = kill_and_resume(Path(folder), kills)
    print(f"{kills} kills in {moves:,} moves: none lost or doubled.")
    print(f"{close_shaves} fell between storing a move and announcing it.")


if __name__ == "__main__":
    main()
