"""What a table script needs of the referee, beyond what keys and commands can do."""

from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS
from spoof_table.rules.round import Player
from spoof_table.table.conversation import Pick, Topic
from spoof_table.table.dialogues import fix_numbers
from spoof_table.table.referee import Referee
from spoof_table.values.inputs import Button, Key, keys_for
from spoof_table.values.records import Remark


class ScriptControls:
    """Lets a script resize the table, clear the way for a line, and find the keys for a fix."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def voters(self) -> frozenset[int]:
        """The seats with a person and a working keypad."""
        return self._referee.flow.state.voters()

    @property
    def adding_up(self) -> bool:
        """Whether every hand is in, and the total is on its way."""
        showdown = self._referee.flow.showdown
        return showdown is not None and not showdown.awaited

    def shrink_table(self) -> None:
        self._referee.flow.state.seats = range(1, MIN_PLAYERS + 1)

    def find_seat(self) -> int | None:
        """An empty seat. The table grows by one if it must, and if it can."""
        state = self._referee.flow.state
        if not state.empty_seats:
            state.seats = range(1, min(state.seats.stop, MAX_PLAYERS) + 1)
        return min(state.empty_seats, default=None)

    def play_for_places(self) -> None:
        players = tuple(sorted(self._referee.evening.present))
        self._referee.flow.state.fixture = Fixture("", "A competition", players, 1)

    def remark(self, remark: Remark) -> None:
        self._referee.flow.state.remark(remark)

    def carry_on(self, *seats: int) -> None:
        """Closes any offer of a new table, and a menu that is open at one of these seats."""
        flow = self._referee.flow
        flow.wake()
        if (asking := flow.conversation) and (
            asking.topic is Topic.CARRY_ON or (not flow.held_up and asking.owner in seats)
        ):
            flow.close_question()

    def keys_to_fix(self, player: Player, coins: int) -> list[tuple[int, list[Key]]]:
        """Each seat and what it presses, in order. Empty if that count cannot be fixed."""
        flow, game = self._referee.flow, self._referee.evening.game
        # Back means something else to the last caller, and to anyone being asked for a number.
        question = flow.conversation.question if flow.conversation else None
        busy = (flow.turn.called_by[0], question.seat if isinstance(question, Pick) else None)
        voters = sorted(self.voters, key=lambda seat: (seat in busy, seat))
        if not game or player not in flow.fixable or not voters:
            return []
        fixer, *others = voters
        numbered = fix_numbers(flow.evening, flow.fixable)
        whose = keys_for(next(number for number in numbered if numbered[number] == player))
        presses: list[tuple[int, list[Key]]] = [
            (seat, [Button.BACK]) for seat in voters if seat in flow.turn.entries
        ]
        presses.append((fixer, [Button.BACK, *whose, *keys_for(min(coins, game.house.coins))]))
        if others:
            presses.append((others[0], [Button.OK]))
        return presses
