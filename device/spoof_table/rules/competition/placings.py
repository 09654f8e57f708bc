"""Ranks a whole field: by how far each got, towards either final, and then by how they did."""

from collections.abc import Sequence

from spoof_table.rules.competition.school import School, Stage
from spoof_table.rules.round import Player


def places(stages: Sequence[Sequence[School]]) -> dict[Player, int]:
    """From the first. Those whom nothing separates after their games share a place."""
    standings: dict[Player, tuple[float, float, int]] = {}
    still_playing = set()
    for depth, stage in enumerate(stages):
        for school in stage:
            still_playing |= set() if school.scored else {*school.players}
            for player, points in school.points.items():
                reach = _reach(stages, depth, school, player)
                standings[player] = (-reach, _position(school, player), -points)
    first_at: dict[object, int] = {}
    ranked = sorted(standings, key=lambda player: (standings[player], player))
    return {
        player: place if player in still_playing else first_at.setdefault(standings[player], place)
        for place, player in enumerate(ranked, 1)
    }


def _reach(stages: Sequence[Sequence[School]], depth: int, school: School, player: Player) -> float:
    """Somebody who won a place in a stage, and has not played there, is just behind it."""
    if not school.terms.top:
        return -depth
    if player not in school.top or school.terms.stage.has_a_trophy:
        return depth
    depth += 1
    if school.terms.stage is Stage.HEAT:
        depth += sum(stage[0].terms.stage is Stage.REPECHAGE for stage in stages)
    return depth - 0.5


def _position(school: School, player: Player) -> float:
    """Those who withdrew come last, but not below whoever goes on from the bottom."""
    if not school.scored:
        return school.ranking.index(player)
    tier = next((tier for tier in school.tiers if player in tier), None)
    if tier:
        return school.ranking.index(tier[0])
    return len(school.ranked) - len(school.bottom) - 0.5
