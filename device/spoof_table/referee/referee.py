"""The one way into the game: inputs, time and a few commands go in, and records come out."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from spoof_table.referee.clicks import click, take_name
from spoof_table.referee.dialogues.fixing import put_hands_to_the_table
from spoof_table.referee.flow import Flow
from spoof_table.referee.keys.routing import press
from spoof_table.referee.phones.seats import PhoneSeats
from spoof_table.rules import moves
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.evening import Evening
from spoof_table.rules.fixture import Fixture, Result
from spoof_table.rules.house import House
from spoof_table.rules.round import Player
from spoof_table.values.health import Fault
from spoof_table.values.inputs import Click, Input, Press, TypedName
from spoof_table.values.machine import Machine
from spoof_table.values.past import Past
from spoof_table.values.records import Record
from spoof_table.values.view import Phase
from spoof_table.words import screen as words
from spoof_vision.reading import Sighting
from spoof_vision.set_up.view import PadCheck


class Referee:
    """Runs one table's games."""

    def __init__(
        self,
        seats: int,
        house: House,
        dice: Random,
        *,
        dares: Sequence[str] = words.DARES,
        hands_are_drawn: bool = False,
        resumed: Evening | None = None,
    ) -> None:
        self._flow = Flow(seats, house, dice, dares, hands_are_drawn, resumed)
        self.phones = PhoneSeats(self._flow)

    def handle(self, news: Input) -> None:
        if isinstance(news, Press):
            press(self._flow, news)
        elif isinstance(news, Click):
            click(self._flow, news)
        elif isinstance(news, TypedName):
            take_name(self._flow, news)
        else:
            self._flow.hear(news)

    def tick(self, now: float) -> None:
        """Moves the table on to this time, in seconds."""
        self._flow.tick(now)
        put_hands_to_the_table(self._flow)

    def take_records(self) -> list[Record]:
        """All that has happened since they were last taken."""
        return self._flow.take_records()

    # Commands. One that is not allowed raises `RuleError`.

    def submit(self, move: moves.Move) -> None:
        """Makes a move that does not come from a keypad, and closes any open question."""
        self._flow.submit(move)

    def agree(self, house: House) -> None:
        """Changes the rules between games, without waking an idle table. Menus are closed."""
        self._flow.agree(house)

    def reload(self, evening: Evening) -> None:
        """Takes what the journal now says, with no move. Play is disturbed only if it must be."""
        self._flow.reload(evening)

    def restart(
        self, evening: Evening | None, card: tuple[Result, ...], handout: Handout | None
    ) -> None:
        """Becomes what a table that had just started with this journal would be."""
        with self.phones.keeping_their_seats():
            self._flow.restart(evening)
        self.resume_school(handout, card)

    def seat_house_player(self, seat: int) -> None:
        self._flow.state.seat_house_player(seat)
        self._flow.catch_up()

    def start_game(self, proposer: Player) -> None:
        """Does what that player's OK would do between games."""
        self._flow.wake()
        self._flow.propose(proposer)

    def skip_ahead(self) -> None:
        """Plays out a game that has only house players left in it."""
        while self.may_skip_ahead:
            self._flow.house_players.move_at_once()
            self._flow.catch_up()

    def hand_school(self, handout: Handout | None) -> None:
        """Gives the table the school that the organiser wants played here, once it is free."""
        self._flow.hand_school(handout)

    def resume_school(self, handout: Handout | None, card: tuple[Result, ...]) -> None:
        """Takes up a championship where the table left it."""
        self._flow.school_play.card = card
        self._flow.hand_school(handout)
        self._flow.school_play.mark_card()

    def configure(
        self,
        *,
        usual_house: House | None = None,
        dares: Sequence[str] | None = None,
        regulars: Sequence[str] | None = None,
        seats_with_keys: Collection[int] | None = None,
        seats_with_buttons: Collection[int] | None = None,
        can_reseat: bool | None = None,
        past: Past | None = None,
        machine: Machine | None = None,
        pad_checks: tuple[PadCheck, ...] | None = None,
    ) -> None:
        """Changes whatever is given. The usual rules are those of a new table."""
        flow = self._flow
        if usual_house is not None:
            flow.usual_house = usual_house
        if dares is not None:
            flow.state.dares = dares
        if regulars is not None:
            flow.state.regulars = regulars
        if can_reseat is not None:
            flow.state.can_reseat = can_reseat
        if past is not None:
            flow.state.past = past
        if machine is not None:
            flow.state.machine = machine
        if pad_checks is not None:
            flow.state.pad_checks = pad_checks
        if seats_with_keys is not None:
            flow.state.phones.seats_with_keys = seats_with_keys
        if seats_with_buttons is not None:
            flow.state.seats_with_buttons = seats_with_buttons

    # What may be read. `view.build.view_of` gives all that the screen shows.

    @property
    def evening(self) -> Evening:
        return self._flow.evening

    @property
    def past(self) -> Past:
        """The games before the one on the table, as far as they are known."""
        return self._flow.state.past

    @property
    def phase(self) -> Phase:
        return self._flow.phase

    @property
    def now(self) -> float:
        return self._flow.state.now

    @property
    def seats(self) -> range:
        return self._flow.state.seats

    @property
    def usual_house(self) -> House:
        return self._flow.usual_house

    @property
    def dares(self) -> Sequence[str]:
        return self._flow.state.dares

    @property
    def needs_a_player(self) -> bool:
        """Whether nothing more will happen, short of a time-out, until somebody acts."""
        return self._flow.needs_a_player

    @property
    def free_for_s(self) -> float | None:
        """How long ago the last game ended, or None while a game or a question is under way."""
        return self.now - self._flow.turn.began if self._flow.free else None

    @property
    def in_championship(self) -> bool:
        return self._flow.school_play.engaged

    @property
    def handout(self) -> Handout | None:
        return self._flow.school_play.handout

    @property
    def card(self) -> tuple[Result, ...]:
        """The results of the championship's games that were played here."""
        return self._flow.school_play.card

    @property
    def fixture_under_way(self) -> Fixture | None:
        return self._flow.school_play.under_way

    @property
    def stills(self) -> Mapping[Player, Sighting]:
        """The pictures that the last reveal was counted from."""
        return self._flow.stills

    @property
    def drawn_fists(self) -> dict[Player, int]:
        """What the demo's camera draws. The calls wait until each person's has been put here."""
        return self._flow.house_players.fists

    @property
    def may_skip_ahead(self) -> bool:
        return self._flow.house_players.alone and not self._flow.questions

    @property
    def hands_due(self) -> tuple[Player, ...]:
        """Who should have a hand open by now."""
        return self._flow.showdown.due if self._flow.showdown else ()

    @property
    def camera_fault(self) -> Fault | None:
        return self._flow.pads.fault

    @property
    def keypad_faults(self) -> Mapping[int, Fault]:
        return self._flow.state.dead_keypads
