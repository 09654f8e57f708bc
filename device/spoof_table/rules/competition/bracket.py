"""The stages that stand, and the schools that wait on one which a correction has reopened."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from spoof_table.rules.competition.draw import Draw, Drawn
from spoof_table.rules.competition.school import School
from spoof_table.rules.round import Player


@dataclass(frozen=True)
class Bracket:
    """Every school that has been drawn, stage by stage."""

    stages: tuple[list[School], ...]
    awaiting: Mapping[str, str]  # each school whose players may change, and the one that decides


def lay_out(draw: Draw, deals: Iterable[list[School]], drawn: Mapping[str, Drawn]) -> Bracket:
    """Nothing new is drawn beyond an unfinished school, but what was drawn before is kept."""
    stages, awaiting = [], {}
    tied: dict[Player, str] = {}
    wide_open = ""  # a school that could send anybody on
    for dealt in deals:
        standing = dealt
        if tied or wide_open:
            standing = [s for s in dealt if drawn.get(s.label, Drawn(())).players == s.players]
        if not standing:
            break
        stages.append(standing)
        causes = [wide_open or next(filter(None, map(tied.get, s.players)), "") for s in dealt]
        for school, cause in zip(dealt, causes, strict=True):
            if cause and school in standing:
                awaiting[school.label] = cause
            if cause or not school.scored:
                wide_open = wide_open or cause or school.label
            tied |= dict.fromkeys(school.undecided, school.label)
        draw.stage += 1
    return Bracket(tuple(stages), awaiting)
