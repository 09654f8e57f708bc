"""A championship's figures, as rows with the headings first."""

from collections import Counter
from collections.abc import Sequence

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.words import schools as words


def school_rows(night: Championship, school: School) -> list[Sequence[object]]:
    """Each player's place in each game, the leader first."""
    orders = [school.orders.get(fixture, ()) for fixture in school.fixtures]
    rows: list[Sequence[object]] = [
        ["Name", *(game.number or "Play-off" for game in school.fixtures), "Points"]
    ]
    for player in school.ranking:
        name = night.names[player] + f" ({words.absence(night, player)})" * (
            player in school.withdrawn
        )
        places = (order.index(player) + 1 if player in order else "" for order in orders)
        rows.append([name, *places, school.points[player]])
    return rows


def placing_rows(night: Championship, *, mark_ties: bool = False) -> list[Sequence[object]]:
    """Those who are level have the same place. There is a column of notes if anyone needs one."""
    sharing = Counter(night.places.values())
    notes = {player: words.note_on(night, player) for player in night.names}
    rows: list[list[object]] = [["Place", "Name", "Last played in", "Points there", "Note"]]
    for player, place in night.places.items():
        school = night.last_school[player]
        shown = f"{place}=" if mark_ties and sharing[place] > 1 else place
        rows.append(
            [shown, night.names[player], school.label, school.points[player], notes[player]]
        )
    return [row if any(notes.values()) else row[:-1] for row in rows]
