"""What a championship adds to the view: points, seconds, and what is next."""

from dataclasses import replace

from spoof_table.referee.school_play import SchoolPlay
from spoof_table.rules.evening import Evening
from spoof_table.values.view import Seat, SeatStatus, View
from spoof_table.words import schools as words


def with_the_school(view: View, school_play: SchoolPlay, evening: Evening) -> View:
    if not school_play.engaged:
        due = school_play.handout if view.game_over else None
        return replace(view, detail=words.up_next(due.school)) if due else view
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
        headline = words.take_seats(school)
        return replace(view, headline=headline, detail=words.SEATS_HINT, numbers=())
    if game and game.ending:
        return replace(view, detail=words.what_next(school, school_play.names))
    return view
