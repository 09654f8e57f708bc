"""Start-up, time a move and memory, with one night's history, a year's and ten years'."""

import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice, pairwise
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.evenings import evening
from spoof_table.app.session import Session
from spoof_table.rules.evening import Evening
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.settings import read_settings
from spoof_table.store import schema
from spoof_table.store.chapters import Step
from spoof_table.store.journal import Journal

HISTORIES = {"one night": 1, "a year": 365, "ten years": 3650}
GAMES_A_NIGHT = 8
REGULARS = [f"Regular{number}" for number in range(60)]
RUNS = 7


def night(seed: int) -> list[Step]:
    lines = evening(Random(seed).sample(REGULARS, 6), GAMES_A_NIGHT, seed)
    records = [record for _, made in lines for record in made if record.move]
    evenings = pairwise([Evening(), *(record.evening for record in records)])
    return [Step(b, r.move, a) for r, (b, a) in zip(records, evenings, strict=True) if r.move]


def measure(folder: Path) -> tuple[float, float, float]:
    """In a fresh process: seconds to open up, seconds a move, and peak kB resident."""
    settings, started = read_settings(EXAMPLE), time.perf_counter()
    with closing(Session(settings, folder, Random(), lambda _: None)) as session:
        session.turn(0)
        opening, moves = time.perf_counter() - started, []
        session.loop.waits_for_the_disk = True
        for step in night(0):
            started = time.perf_counter()
            session.referee.submit(step.move)
            session.turn(0)
            moves.append(time.perf_counter() - started)
    return opening, statistics.median(moves), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    nights = [night(seed) for seed in range(20)]
    with TemporaryDirectory() as scratch:
        folders = {name: Path(scratch, name) for name in HISTORIES}
        for name, folder in folders.items():
            folder.mkdir()
            with closing(Journal(folder / schema.FILE_NAME)) as journal:
                for steps in (*islice(cycle(nights), HISTORIES[name] - 1), nights[0]):
                    journal.write(steps)
        runs: dict[str, list[tuple[float, float, float]]] = {name: [] for name in folders}
        with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as fresh:
            for _ in range(RUNS):  # in turn, so that a busy moment falls on all alike
                for name, folder in folders.items():
                    runs[name].append(fresh.submit(measure, folder).result())
        medians = {name: [*map(statistics.median, zip(*runs[name], strict=True))] for name in runs}
        print("| History | Journal | Start-up | A move | Memory |\n|---|---|---|---|---|")
        for name, figures in medians.items():
            ratios = (now / then for now, then in zip(figures, medians["one night"], strict=True))
            megabytes = (folders[name] / schema.FILE_NAME).stat().st_size / 1e6
            print(f"| {name} | {megabytes:.0f} MB |", *(f"{ratio:.2f}× |" for ratio in ratios))


if __name__ == "__main__":
    main()
