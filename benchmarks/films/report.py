"""The figures for a run of filmed games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.films.game import Played
from benchmarks.films.parts import SLOWEST_S, Between, Mishap, Part, Way
from training.measuring.rates import Rate


@dataclass(frozen=True)
class Finished:
    """One game. It has no loser if the table got stuck."""

    rounds: list[Played]
    loser: str | None

    @property
    def parts(self) -> list[Part]:
        return [part for played in self.rounds for part in played.parts]

    @property
    def right(self) -> bool:
        """Whether it reached a loser, and every total that stood was right."""
        return self.loser is not None and not any(part.wrong for part in self.parts)


def report(games: Sequence[Finished]) -> Iterator[str]:
    rounds = [played for game in games for played in game.rounds]
    parts = [part for game in games for part in game.parts]
    timely = (part for part in parts if part.way is Way.SQUARES and not part.late)
    yield f"Games with every total right: {Rate.among(game.right for game in games)}"
    yield f"Hands taken wrongly: {Rate.among(part.wrong for part in parts)}"
    yield f"Hands on the squares taken with no key: {Rate.among(p.by_camera for p in timely)}"
    yield f"Hands with a slow coin put to the table, apart: {sum(p.late for p in parts)}"
    again = sum(played.reveal.wait_s is None and not played.stuck for played in rounds)
    stuck = sum(played.stuck for played in rounds)
    yield f"Rounds: {len(rounds)}, of which {again} were played again and {stuck} got stuck"
    yield "From the last hand leaving its pad to the total:"
    yield f"  in every round: {_waits(rounds)}"
    unasked = [r for r in rounds if not any(part.asked or part.agreed for part in r.parts)]
    yield f"  where nobody was asked anything: {_waits(unasked)}"
    yield ""
    yield "| Hands | Number | Slow coin | The rest: no key | Asked | Keyed or agreed | Wrong |"
    yield "|---|---|---|---|---|---|---|"
    for title, group in _groups(rounds):
        if group:
            yield _row(title, group)


def _row(title: str, parts: Sequence[Part]) -> str:
    timely = [part for part in parts if not part.late]
    cells = (
        title,
        len(parts),
        len(parts) - len(timely),
        Rate.among(part.by_camera for part in timely),
        sum(part.asked for part in timely),
        sum(part.keyed or part.agreed for part in timely),
        sum(part.wrong for part in timely),
    )
    return f"| {' | '.join(map(str, cells))} |"


def _waits(rounds: Sequence[Played]) -> str:
    waits = [played.reveal.wait_s for played in rounds if played.reveal.wait_s is not None]
    if not waits:
        return "-"
    median, slow = np.percentile(waits, (50, 95))
    return f"median {median:.2f} s, 95th percentile {slow:.2f} s, of {len(waits)}"


def _groups(rounds: Sequence[Played]) -> Iterator[tuple[str, list[Part]]]:
    parts = [part for played in rounds for part in played.parts]
    for way in Way:
        yield f"**{way.capitalize()}**", [part for part in parts if part.way is way]
    squares = [part for part in parts if part.way is Way.SQUARES]
    for rate in sorted({played.frames_a_second for played in rounds}):
        filmed = (p for played in rounds if played.frames_a_second == rate for p in played.parts)
        yield f"Squares, {rate} frames a second", [p for p in filmed if p.way is Way.SQUARES]
    several = [part for part in squares if part.held > 1]
    for second in range(round(SLOWEST_S)):
        paced = [part for part in several if int(part.pace_s) == second]
        yield f"Squares, {second} to {second + 1} s a coin", paced
    for between in Between:
        yield f"Squares, {between} between coins", [p for p in several if p.between is between]
    for title, group in (("Squares", squares), ("Palms", [p for p in parts if p.way is Way.PALM])):
        yield f"{title}, no mishap", [part for part in group if not part.mishaps]
        for mishap in Mishap:
            yield f"{title}, {mishap}", [part for part in group if mishap in part.mishaps]
