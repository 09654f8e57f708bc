"""How long a tap takes to reach the screen, and a change to reach every phone, on loopback."""

import argparse
import time
from bisect import bisect
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.real_table import bare_loop, need_a_display, on_each_update, run_beside
from spoof_table.app.running_table import RunningTable
from spoof_table.values.phones import Broadcast
from spoof_table.values.view import View
from tests.support import crowd
from tests.support.crowded_table import StillCamera


class _Changes:
    """When the number of calls on the table changed, as seen from one place."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self._calls = 0

    def note(self, view: View, *, stored: bool) -> None:
        calls = sum(seat.call is not None and not (stored and seat.pending) for seat in view.seats)
        if calls != self._calls:
            self._calls = calls
            self.times.append(time.monotonic())


def trial(table: RunningTable, calls: int, bare: float) -> None:
    session, shown, pushed, push = table.session, _Changes(), _Changes(), table.session.page.push

    def noting(broadcast: Broadcast) -> None:
        pushed.note(broadcast.view, stored=True)  # a phone is not shown a call until then
        push(broadcast)

    session.page.push = noting  # type: ignore[method-assign]
    on_each_update(lambda: shown.note(session.public_view, stored=False))
    ours, theirs = (spawn := get_context("spawn")).Pipe()
    handed = (session.page.join_address, calls, theirs)
    spawn.Process(target=crowd.play, args=handed).start()
    taps, arrivals = ours.recv()
    to_the_screen = [at - tap for tap, at in zip(taps, shown.times, strict=True)]
    to_all = [max(page[bisect(page, at)] for page in arrivals) - at for at in pushed.times]
    print(f"{crowd.PHONES} phones, {crowd.ONLOOKERS} onlookers and {len(taps)} taps.\n")
    print("| | Median | To the bare loop | 95th percentile |\n|---|---|---|---|")
    for title, times in (("Tap to screen", to_the_screen), ("Table to the last phone", to_all)):
        middle, slow = median(times), quantiles(times, n=20)[-1]
        print(f"| {title} | {middle * 1000:.1f} ms | {middle / bare:.1f}× | {slow * 1000:.1f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=100, help="each is also taken back")
    calls = parser.parse_args().calls
    need_a_display()
    with TemporaryDirectory() as folder:
        timed = partial(trial, calls=calls, bare=bare_loop())
        run_beside(timed, Path(folder), StillCamera(), crowd.PHONES)


if __name__ == "__main__":
    main()
