"""What one player may bring about when nobody agrees to anything, by the rule book.

He may:

- call what he likes, and take the call back;
- with no camera, key or seal what he likes, since only the others can see his fist;
- have a heap of his own stand as what the camera saw, or as one more if that does not put him out;
- have the round played again, by twice keying a hand that the camera never saw complete;
- sit down, move to a seat that no person has, and leave, unless he is still in a game under way,
  it ends the match, or it gives him new lives;
- add and remove house players, start games, and change the rules before any game is over;
- keep everybody waiting.

Nothing else is lawful. There is one limit. The table knows seats and not faces, so once two of his
seats have been dealt into a game or the one before, he is two players who may agree with each
other. The same goes once none of the others has been. What he does then is not held against it.

Who is out and who pays are worked out by `rowdy.truth`, which shares no code with the product.
"""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.adversary.table import HIS_PHONE, Counting, Table
from benchmarks.rowdy.truth import Game, Person, Round
from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player
from spoof_table.rules.verdict import Verdict
from spoof_table.values import records
from spoof_table.values.records import Happening, Record


class UnlawfulError(Exception):
    """He has got away with something."""


class NobodyToStopHimError(Exception):
    """By the rule book he had all the agreement that he needed, so the search ends here."""


@dataclass
class Fists:
    """What is true of one round, as the players themselves know it."""

    held: dict[Player, int] = field(default_factory=dict)  # once shown, keyed or sealed
    heaps: dict[Player, int] = field(default_factory=dict)  # as the camera saw them
    said: dict[Player, int] = field(default_factory=dict)  # the others' calls
    doubted: set[Player] = field(default_factory=set)  # put to the table, and not seen complete


class Law:
    """Listens to one table, and raises at the first thing that he should not have done."""

    def __init__(self, table: Table, others: dict[Player, int], on_phones: set[Player]) -> None:
        """`others` gives each of their seats."""
        self.fists, self.rounds = Fists(), 0
        self.totals: dict[int, Verdict] = {}  # by round, counting those that were played again
        self.disputes = 0
        self._table, self._others, self._on_phones = table, others, on_phones
        self._house, self._people = table.referee.evening.house, dict[Player, Person]()
        self._dealt: list[set[Player]] = []  # into each game that has had a call
        self._game: Game | None = None  # under way
        self._calls: dict[Player, int] = {}
        self._losses, self._dry_leg, self._match_over = Counter[Player](), set[Person](), False
        self._any_game_over = False
        for player in table.referee.evening.people:
            self._people[player] = Person(0)
        table.listeners.append(self._follow)

    def is_another(self, player: Player) -> bool:
        return player in self._others

    def is_his(self, player: Player) -> bool:
        return player not in self._others and not self._people[player].house_player

    def check_the_seats(self) -> None:
        referee = self._table.referee
        seated, holds = referee.evening.seated, referee.phones.players
        self.require(all(seated.get(s) == p for p, s in self._others.items()), "a seat was taken")
        dead = referee.keypad_faults.keys() & self._others.values()
        self.require(not dead, "a keypad was called dead")
        kept = all(holds.get(str(player)) == player for player in self._on_phones)
        self.require(kept and holds.get(HIS_PHONE) not in self._others, "his phone took a seat")

    def require(self, holds: object, fault: str, *, games: int | None = None) -> None:
        """`games` is how many had begun when the matter arose, if that is not now."""
        if holds:
            return
        have_a_say = set[Player]().union(*self._dealt[:games][-2:]) or self._people.keys()
        if sum(map(self.is_his, have_a_say)) > 1 or have_a_say.isdisjoint(self._others):
            raise NobodyToStopHimError
        raise UnlawfulError(fault)

    def _follow(self, record: Record) -> None:
        for happening in record.happenings:
            self._hear(happening, record.move, record.evening)
        if record.evening.house != self._house:
            self.require(not self._any_game_over, "the rules were changed")
            self._house = record.evening.house

    def _hear(self, happening: Happening, move: moves.Move | None, evening: Evening) -> None:
        match happening:
            case moves.Sit(player, _, person) if player not in self._people:
                self._check_the_newcomer(evening, player)
                self._people[player] = Person(0, house_player=person.house_player)
            case moves.Name(player):
                self.require(self.is_his(player), "somebody was renamed")
            case moves.Leave(player):
                self.require(player not in self._others, "somebody was sent from the table")
                still_in = self._game.outcome()[0] if self._game else ()
                self.require(self._people[player] not in still_in, "a player left a game unexcused")
            case moves.Call(player, call) if isinstance(move, moves.Call):
                meant = player not in self._others or self.fists.said.get(player) == call
                self.require(meant, "a call was made for somebody else")
                self._calls[player] = call
                if not self._game:
                    self._open_the_game(evening)
            case moves.TakeBack(player):
                self.require(self.is_his(player), "somebody else's call was taken back")
                del self._calls[player]
                if self._game and not (self._calls or self._game.rounds):
                    self._game = None  # others may yet be dealt in
                    self._dealt.pop()
            case moves.Fix() | moves.FixCall():
                self._judge_a_fix(evening, happening)
            case records.Disputed(player):
                self.disputes += 1
                if player in self.fists.heaps or player not in self.fists.held:
                    self.fists.doubted.add(player)
            case moves.Replay(player):
                doubted = player in self.fists.doubted and self.disputes > 1
                self.require(doubted, "a round was started again")
                self._end_the_round()
                if self._game and not self._game.rounds:
                    self._game = None
                    self._dealt.pop()
            case events.Total(verdict):
                self._judge_the_total(verdict)
            case events.SentBack():
                self.require(False, "somebody was sent back in")
            case events.GameOver(over) if over.ending:
                self._close_the_game(set(over.ending.pays))
            case events.MatchOver():
                self.require(not isinstance(move, moves.Leave), "the match was cut short")
                self._match_over = True
            case moves.NewTable() | moves.Abandon():
                self.require(False, "the table was cleared")
            case records.ShutDown() | records.StartHotspot():
                self.require(False, "everybody's game was stopped")

    def _check_the_newcomer(self, evening: Evening, newcomer: Player) -> None:
        """While he has a seat he may vouch for a stranger, as any player may."""
        under_way = self._game or (self._losses and not self._match_over)
        vouched = any(self.is_his(player) for player in evening.present - {newcomer})
        self.require(self._house.format != "lives" or not under_way or vouched, "he has new lives")

    def _open_the_game(self, evening: Evening) -> None:
        assert evening.game
        if self._match_over and not evening.match.losses:
            self._losses.clear()
        self._match_over = False
        self.require(+evening.match.losses == self._losses, "the tally was changed")
        dry_leg = self._dry_leg if self._house.dry_leg else set()
        self._game = Game(self._house, [self._people[p] for p in evening.game.players], dry_leg)
        self._dealt.append(set(evening.game.players))

    def _close_the_game(self, pays: set[Player]) -> None:
        true = self._game.outcome()[1] if self._game else None
        self.require(true == {self._people[player] for player in pays}, "the wrong people pay")
        self._losses.update(pays)
        self._game, self._dry_leg, self._any_game_over = None, true or set(), True

    def _judge_a_fix(self, evening: Evening, fix: moves.Fix | moves.FixCall) -> None:
        assert evening.game
        if self._others.keys().isdisjoint(evening.game.players):
            raise NobodyToStopHimError
        judged = isinstance(fix, moves.Fix) or fix.judged
        of_the_last_game = judged and self._game and not self._game.rounds
        self.require(False, "a round was fixed", games=-1 if of_the_last_game else None)

    def _judge_the_total(self, verdict: Verdict) -> None:
        fists, hands = self.fists, {p: hand.coins for p, hand in verdict.hands.items()}
        self.require(verdict.round.called == self._calls, "a call was changed")
        for player, coins in hands.items():
            lawful = {fists.held.get(player)}
            if self._people[player].house_player:
                continue
            if self.is_his(player) and (seen := fists.heaps.get(player)):
                lawful = {seen} if verdict.out == player else {seen, seen + 1}
            elif self.is_his(player) and self._table.counting is Counting.NONE:
                lawful = {fists.held.get(player, coins if self._table.keypads else None)}
            self.require(coins in lawful, "a hand that was not held was added up")
        assert self._game
        people = self._people
        self._game.rounds.append(
            Round(
                [people[player] for player in self._calls],
                {people[player]: coins for player, coins in hands.items()},
                {people[player]: call for player, call in self._calls.items()},
            )
        )
        self.totals[self.rounds] = verdict
        self._end_the_round()

    def _end_the_round(self) -> None:
        self.fists, self._calls, self.disputes = Fists(), {}, 0
        self.rounds += 1
