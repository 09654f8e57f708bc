"""Ranks a whole field: by how far each got, towards either final, and then by how they did."""

import math
from collections.abc import Sequence

from spoof_table.rules.competition.school import School, Stage
from spoof_table.rules.round import Player


def places(stages: Sequence[Sequence[School]]) -> dict[Player, int]:
    """From the first. Those whom no game has separated share a place."""
    standings: dict[Player, tuple[float, float, int]] = {}
    for depth, stage in enumerate(stages):
        for school in stage:
            for player, points in school.points.items():
                standings[player] = (*_standing(stages, depth, school, player), -points)
    first_at: dict[object, int] = {}
    ranked = sorted(standings, key=lambda player: (standings[player], player))
    return {p: first_at.setdefault(standings[p], place) for place, p in enumerate(ranked, 1)}


def _standing(
    stages: Sequence[Sequence[School]], depth: int, school: School, player: Player
) -> tuple[float, float]:
    """The lower the better. Going home is no way to finish above those who stay for the spoon."""
    terms, dropped_out = school.terms, player in school.withdrawn
    if terms.bottom and (dropped_out or (player in school.gone and player in school.bottom)):
        return math.inf, -depth - (not dropped_out) / 2
    if dropped_out:
        return -depth, math.inf
    tier = next(tier for tier in school.tiers if player in tier)
    level = [other for other in tier if (other in school.gone) == (player in school.gone)]
    # Those whom games have yet to separate could end anywhere among themselves.
    position = school.ranking.index(level[0]) + (0 if school.scored else (len(level) - 1) / 2)
    if not terms.top:
        return depth, position
    if player not in school.top or terms.stage.has_a_trophy:
        return -depth, position
    # Somebody who won a place in a stage, and has not played there, is just behind it.
    if terms.stage is Stage.HEAT:
        depth += sum(stage[0].terms.stage is Stage.REPECHAGE for stage in stages)
    return -depth - 0.5, position
