"""What a championship adds to the view: points, seconds, and what is next."""

from dataclasses import replace

from spoof_table.referee.flow import Flow
from spoof_table.values.moments import Loser
from spoof_table.values.view import Seat, SeatStatus, View
from spoof_table.words import schools as words
from spoof_table.words.screen import told


def with_the_school(view: View, flow: Flow) -> View:
    school_play, evening = flow.school_play, flow.evening
    if not school_play.engaged:
        if not (due := school_play.handout if view.game_over else None):
            return view
        return replace(view, detail=words.up_next(due.school) + _if_keyed(words.GO_ON, flow))
    game, school = evening.game, school_play.school
    seats = [s if s.name else replace(s, standing=SeatStatus.WAITING) for s in view.seats]
    for player, points in school.points.items() if school else ():
        if player in evening.present:
            at = evening.seat_of[player] - 1
            seats[at] = replace(seats[at], tally=words.points(points))
    for number, (finalist, name) in school_play.seconds.items():
        tags = (words.second_to(school_play.names[finalist]),)
        lit = evening.seat_of.get(finalist) in view.lamps
        seats[number - 1] = Seat(number, SeatStatus.WAITING, name, lit=lit, tags=tags)
    fixture = game.fixture if game else school.next_game if school else None
    billing = words.billing(fixture, school) if fixture else ""
    view = replace(view, seats=tuple(seats), billing=billing)
    if not game and school:
        hint = _if_keyed(words.SEATS_HINT, flow) or words.SCAN_HINT
        return replace(view, headline=words.take_seats(school), detail=hint, numbers=())
    if not (game and game.ending):
        return view
    said = words.what_next(school, school_play.names)
    if school and words.trophy_won(school):
        view = replace(view, headline=said, story="")
    return replace(view, detail=said + _if_keyed(words.GO_ON, flow))


def _if_keyed(instruction: str, flow: Flow) -> str:
    """Nothing where nobody has keys, since a phone has a button that says what is next."""
    state = flow.state
    return told(instruction, state.controls()) if any(map(state.has_keys, state.people)) else ""


def with_the_trophy(last: Loser, flow: Flow) -> Loser:
    """A final ends on whoever has its trophy, and not on the loser of its last game."""
    school = flow.school_play.school
    if not (school and (won := words.trophy_won(school))):
        return last
    holder, has = won
    return replace(
        last,
        headline=school.label,
        who=flow.school_play.names[holder],
        owes=has,
        for_whom=f"with {words.points(school.points[holder])}",
        others=(),
        fact="",
        champion=holder in school.top,
    )
