"""How the organiser's cost grows with the room: a Kenilworth with a school at every table."""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from spoof_table.room import messages
from spoof_table.room.messages import Card, Orders
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import handouts, take_in
from spoof_table.rules.fixture import Result
from spoof_table.rules.house import House
from spoof_table.store import championships
from spoof_table.store.journal import schema

ROOMS = (6, 12, 30, 60)


def organise(tables: int, journal: Path) -> tuple[int, float, int]:
    """How many results there were, and the processor's seconds and bytes sent for each."""
    names = [f"Player {number}" for number in range(6 * tables)]
    drawn = organiser.make_the_draw("night", Competition.KENILWORTH, names, 1, House())
    championships.add(journal, organiser.begin(drawn))
    seats, dice = dict.fromkeys(range(1, tables + 1), 8), Random(1)
    cards: dict[int, tuple[Result, ...]] = dict.fromkeys(seats, ())
    said: dict[int, bytes] = {}
    table, heard, results, seconds, sent = 1, messages.written(Card(())), 0, 0.0, 0
    while True:
        started = time.process_time()
        cards[table] = messages.read(heard, Card).results
        due = handouts(championships.amend(journal, lambda night: take_in(night, cards, seats)))
        orders = {each: messages.written(Orders(due.get(each))) for each in seats}
        seconds += time.process_time() - started
        sent += sum(len(order) for each, order in orders.items() if said.get(each) != order)
        if not due:
            return results, seconds / results, sent // results
        table, said, results = dice.choice([*due]), orders, results + 1
        fixture = due[table].school.next_game
        assert fixture
        order = tuple(dice.sample(fixture.players, len(fixture.players)))
        heard = messages.written(Card((*cards[table], Result(fixture, order))))


def main() -> None:
    print("| Tables | Results | Time a result | Bytes sent a result |\n|---|---|---|---|")
    baseline = 0.0
    for tables in ROOMS:
        with TemporaryDirectory() as folder:
            with closing(schema.open_to_write(journal := Path(folder, schema.FILE_NAME))):
                results, seconds, sent = organise(tables, journal)
            baseline = baseline or seconds
        cost = f"{seconds / baseline:.1f}× ({seconds * 1000:.1f} ms)"
        print(f"| {tables} | {results} | {cost} | {sent:,} |")


if __name__ == "__main__":
    main()
