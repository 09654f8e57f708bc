"""Start-up, a move, memory and the page, with one night's history, a year's and ten years'."""

import resource
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing
from itertools import cycle, islice, pairwise, product
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.evenings import evening
from spoof_table.app.page.requests import PageRequests
from spoof_table.app.session import Session
from spoof_table.rules.evening import Evening
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import Step
from spoof_table.store.journal.transactions import Journal
from spoof_table.web.app import create_app

HISTORIES = {"one night": 1, "a year": 365, "ten years": 3650}
GAMES_A_NIGHT = 8
REGULARS = [f"Regular{number}" for number in range(60)]
RUNS, PAGE_RUNS = 7, 15
PAGES = ("/league", "/league?season=0", "/games", "/games?name=Regular17")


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


def time_the_page(folders: dict[str, Path]) -> None:
    """Processor time, for a phone that asks once the page's templates are compiled."""
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with ExitStack() as tables:
        phones = {}
        for name, folder in folders.items():
            session = Session(read_settings(EXAMPLE), folder, Random(), lambda _: None)
            api = PageRequests(tables.enter_context(closing(session)))
            phones[name] = create_app(api, folder).test_client()
            phones[name].get(f"/join/{session.page.codes.shown}")
        for _ in range(1 + PAGE_RUNS):
            for (name, phone), path in product(phones.items(), PAGES):
                started = time.process_time()
                assert phone.get(path).status_code == 200
                times[name, path].append(time.process_time() - started)
    median = {which: statistics.median(each[1:]) for which, each in times.items()}
    print("\n| Page | After a year | After ten years |\n|---|---|---|")
    for path in PAGES:
        year, decade = median["a year", path], median["ten years", path]
        print(f"| `{path}` | {year * 1000:.1f} ms | {decade / year:.2f}× |")


def main() -> None:
    nights = [night(seed) for seed in range(20)]
    with TemporaryDirectory() as scratch:
        folders = {name: Path(scratch, name) for name in HISTORIES}
        for name, folder in folders.items():
            folder.mkdir()
            with closing(schema.open_to_write(folder / schema.FILE_NAME)) as db:
                journal = Journal(db)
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
        time_the_page(folders)


if __name__ == "__main__":
    main()
