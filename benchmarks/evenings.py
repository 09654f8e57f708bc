"""Made-up evenings, as table scripts and as what they store."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from spoof_table.rules.good_play import choose_call, pick_coins
from spoof_table.script.runner import Script
from spoof_table.values.records import Record


def evening(names: Sequence[str], games: int, seed: int) -> Iterator[tuple[str, list[Record]]]:
    """Each line, with the records that it makes. After the first, a line is exactly one move."""
    records: list[Record] = []
    script, dice = Script([records.append], Path()), Random(seed)
    referee = script.referee

    def played(line: str) -> tuple[str, list[Record]]:
        records.clear()
        script.play(line)
        return line, list(records)

    yield played(f"players {' '.join(names)}")
    for game in range(games):
        yield played("again" if game else f"start {names[0]}")
        while round_ := referee.evening.round:
            held = {player: pick_coins(round_, dice) for player in round_.players}
            while (round_ := referee.evening.round) and (caller := round_.caller):
                call = choose_call(round_, held[caller], dice)
                yield played(f"call {names[caller - 1]} {call}")
            yield played(f"open {' '.join(f'{names[p - 1]}={held[p]}' for p in held)}")
