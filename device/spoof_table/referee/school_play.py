"""Sees a championship's schools through their games at this table."""

from typing import TypeAlias

from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.competition.school import School
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.fixture import Fixture, Result, latest
from spoof_table.rules.house import House
from spoof_table.rules.round import Player

Entrant: TypeAlias = tuple[str, Player, str]  # by night, number and name: a substitute is another

CHANGE_OVER_S = 30.0  # for the last result to be read, and fixed if need be


class SchoolPlay:
    """Seats the school that the organiser has sent, and keeps its card."""

    def __init__(self, state: TableState) -> None:
        self.card: tuple[Result, ...] = ()  # of the games played here
        self.handout: Handout | None = None  # the organiser's last word
        self._state = state
        self._sitting: Handout | None = None
        self._known: tuple[object, School] | None = None

    @property
    def engaged(self) -> bool:
        game = self._state.evening.game
        return bool(self._sitting or (game and game.fixture))

    @property
    def school(self) -> School | None:
        """The one that is sitting here, with every result that is known."""
        if not (sitting := self._sitting):
            return None
        if not self._known or self._known[0] != (sitting, self.card):
            self._known = ((sitting, self.card), self._with_card(sitting.school))
        return self._known[1]

    @property
    def under_way(self) -> Fixture | None:
        game = self._state.evening.game
        return game.fixture if game and not game.ending else None

    @property
    def names(self) -> dict[Player, str]:
        return dict(self._sitting.names) if self._sitting else {}

    @property
    def entrants(self) -> dict[Entrant, Player]:
        """Those of the school who are sitting down."""
        if not (sitting := self._sitting):
            return {}
        night, here = sitting.school.night, self._state.evening.people
        present = self._state.evening.present
        return {(night, player, here[player].name): player for player in present}

    @property
    def seconds(self) -> dict[int, tuple[Player, str]]:
        """By seat: whose second sits there, and their name."""
        if not (sitting := self._sitting):
            return {}
        spare = self._state.seats[len(sitting.school.players) :]
        return dict(zip(spare, sorted(sitting.seconds.items()), strict=False))

    def hand(self, handout: Handout | None, usual: House) -> None:
        fits = handout and handout.school.seats <= len(self._state.seats)
        self.handout = handout = handout if fits else None
        if handout:
            night = handout.school.night
            self.card = tuple(result for result in self.card if result.fixture.night == night)
        if handout and self._is_here(handout.school):
            self._sitting = handout
            self._follow_the_organiser()
        elif not self._state.evening.between_games or (self.school and self.school.next_game):
            self._free_the_table(usual)  # it has been moved; one that has finished stays on show

    def mark_card(self) -> None:
        """After any move: a fix can change a result, or take it back."""
        game = self._state.evening.game
        if not game or not (fixture := game.fixture):
            return
        blank, order = Result(fixture, (), 0), game.places if game.ending else ()
        own = latest(self.card).get(fixture, blank)
        if order == own.order:
            return
        before = (self.school.result(fixture) if self.school else None) or own
        if not before.stands:
            marked = Result(fixture, order, before.revision + 1)
            self.card = (*(result for result in self.card if result.fixture != fixture), marked)

    def change_over(self, usual: House) -> bool:
        """Between games: seats the next school, or frees the table, if either is due."""
        state, school, handout = self._state, self.school, self.handout
        if school and school.next_game and not self._has_a_substitute():
            return False
        if handout and self._with_card(handout.school).next_game:
            state.play(moves.NewTable(handout.house))
            self._sitting = handout
            self.line_up()
            return True
        return self._free_the_table(usual)

    def line_up(self) -> Fixture | None:
        """Seats just those who are in the next game."""
        if (school := self.school) and (fixture := school.next_game):
            self._seat(school.line_up(fixture))
            return fixture
        return None

    def _follow_the_organiser(self) -> None:
        """Who has withdrawn or come late, and whether the game under way is still wanted."""
        self.mark_card()
        state, school, begun = self._state, self.school, self.under_way
        assert school
        if begun and not school.awaits(begun):
            state.play(moves.Abandon())
        for player in sorted(state.evening.present.difference(school.playing)):
            state.play(moves.Leave(player))
        if not state.evening.game:
            state.fixture = self.line_up()

    def _has_a_substitute(self) -> bool:
        """Who must be seated afresh, or the league would give them the other's games."""
        names, people = self.names, self._state.evening.people
        return any(names.get(player) != person.name for player, person in people.items())

    def _is_here(self, school: School) -> bool:
        evening, here = self._state.evening, None
        if self._sitting:
            here = (self._sitting.school.night, self._sitting.school.label)
        elif evening.game and (fixture := evening.game.fixture):  # as after a power cut
            here = (fixture.night, fixture.school)
        return (
            here == (school.night, school.label)
            and evening.seat_of.items() <= school.seat_of.items()
        )

    def _free_the_table(self, usual: House) -> bool:
        if engaged := self.engaged:
            self._sitting = None
            self._state.play(moves.NewTable(usual))
        return engaged

    def _seat(self, players: tuple[Player, ...]) -> None:
        state, sitting = self._state, self._sitting
        assert sitting
        for player in sorted(state.evening.present.difference(players)):
            state.play(moves.Leave(player))
        for player in players:
            if player not in state.evening.present:
                person = moves.Person(sitting.names[player])
                state.play(moves.Sit(player, sitting.school.seat_of[player], person))

    def _with_card(self, school: School) -> School:
        """The organiser's own results stand, whatever was played here."""
        own = (r for r in self.card if not ((known := school.result(r.fixture)) and known.stands))
        return school.with_results((*school.results, *own))
