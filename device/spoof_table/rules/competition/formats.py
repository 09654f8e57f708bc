"""The formats of a championship. Each is described once, in `FORMATS` at the foot."""

import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count

from spoof_table.rules.competition.draw import Draw
from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.round import Player


class Competition(StrEnum):
    """The stored name of a format."""

    KENILWORTH = auto()
    TASMANIAN = auto()


@dataclass(frozen=True)
class CompetitionFormat:
    """All that the draw, the pages and the command line know of a format."""

    # One stage after another, from the field and the number of games that the organiser chose.
    stages: Callable[[Draw, Sequence[Player], int], Iterator[list[School]]]
    field: range
    heat_size: int
    after_the_heats: str  # a sentence, in which {top} is how many go through from each
    made_for: tuple[int, ...] = ()  # the sizes of field that need no stretching, if any do
    second_chances: bool = False  # for the beaten in the heats, and then for runners-up
    calcutta: bool = False
    seconds: bool = False


KENILWORTH_GAMES = 5

_A_SCHOOL = 6
_BIGGEST_FINAL = 8  # the seats of a standard table
_KENILWORTH_POINTS = (10, 9, 8, 7, 6, 5, 4)

_A_TABLE = 4
_SEMI_FINALISTS = 8
_TASMANIAN = Terms(Stage.HEAT, games=7, points=(4, 2, 1))
_BEST_OF_NINE = Terms(Stage.FINAL, games=9, points=(1,), best_of=True)


def _kenilworth(draw: Draw, field: Sequence[Player], games: int) -> Iterator[list[School]]:
    """Any other field than 18 or 36 gets schools of six at most, as alike as can be."""
    tables, through = _schools_for(field)
    terms = Terms(Stage.HEAT, games, _KENILWORTH_POINTS, through, through)
    yield (winning := draw.deal(field, tables, "Heat", terms))
    losing = winning
    for number in count(1):
        best, worst = draw.top(winning), draw.bottom(losing)
        if max(len(best), len(worst)) <= _BIGGEST_FINAL:
            break
        tables, through = _schools_for(best if len(best) * 2 > len(worst) else worst)
        title = _numbered("Semi-final", number)
        up = Terms(Stage.SEMI_FINAL, games, terms.points, through)
        down = replace(up, top=0, bottom=through)
        winning = draw.deal(best, tables, title, up)
        losing = draw.deal(worst, tables, f"Losers' {title.lower()}", down)
        yield winning + losing
    yield [
        *draw.deal(best, 1, "Final", Terms(Stage.FINAL, games, terms.points)),
        *draw.deal(worst, 1, "Losers' final", Terms(Stage.LOSERS_FINAL, games, terms.points, 0, 1)),
    ]


def _tasmanian(draw: Draw, field: Sequence[Player], _games: int) -> Iterator[list[School]]:
    tables = math.ceil(len(field) / _A_TABLE)
    yield (heats := draw.deal(field, tables, "Heat", _TASMANIAN))
    winners = draw.top(heats)
    beaten = draw.still_here(p for heat in heats for p in heat.ranked if p not in winners)
    places = max(1, min(tables, _SEMI_FINALISTS - tables))
    rescued = yield from _cut(draw, beaten, places, Stage.REPECHAGE, "Repechage")
    left = draw.still_here(winners + rescued)
    left = yield from _cut(draw, left, _SEMI_FINALISTS, Stage.QUARTER_FINAL, "Quarter-final")
    yield (semis := draw.deal(left, 2, "Semi-final", replace(_TASMANIAN, stage=Stage.SEMI_FINAL)))
    yield draw.deal(draw.top(semis), 1, "Final", _BEST_OF_NINE)


def _cut(
    draw: Draw, field: list[Player], places: int, stage: Stage, title: str
) -> Generator[list[School], None, list[Player]]:
    """Stage after stage, until only so many are left."""
    numbers = count(1)
    while len(field) > places:
        # Smaller tables are better than places filled by runners-up.
        tables = max(math.ceil(len(field) / _A_TABLE), min(places, len(field) // 2))
        terms = replace(_TASMANIAN, stage=stage)
        yield (schools := draw.deal(field, tables, _numbered(title, next(numbers)), terms))
        second = {p: school.points[p] for school in schools for p in draw.ranking(school)[1:2]}
        runners_up = sorted(draw.by_lot([*second]), key=lambda player: -second[player])
        field = draw.still_here(draw.top(schools))
        field += draw.still_here(runners_up)[: max(0, places - len(field))]
    return field


def _schools_for(field: Sequence[Player]) -> tuple[int, int]:
    """How many, and how many players go on from each end of each."""
    tables = math.ceil(len(field) / _A_SCHOOL)
    return tables, max(1, min(_A_SCHOOL // tables, len(field) // tables // 2))


def _numbered(title: str, number: int) -> str:
    return title if number == 1 else f"{title} {number}"


FORMATS = {
    Competition.KENILWORTH: CompetitionFormat(
        _kenilworth,
        range(6, 361),
        _A_SCHOOL,
        "The top {top} and the bottom {top} of each go on.",
        made_for=(18, 36),
    ),
    Competition.TASMANIAN: CompetitionFormat(
        _tasmanian,
        range(8, 65),
        _A_TABLE,
        "Winners go through, and the rest play a repechage.",
        second_chances=True,
        calcutta=True,
        seconds=True,
    ),
}
