"""Holds what the table announces, and what it scores, to the truth."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.rowdy.bench import Bench
from benchmarks.rowdy.truth import Game, Person, Round, Slate, Untellable
from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House
from spoof_table.values import records
from spoof_table.values.records import Happening, Record
from spoof_table.values.view import SeatStatus, View
from spoof_table.words import commentary


class WrongResultError(Exception):
    """The table differs from the truth, with no excuse."""


@dataclass
class Figures:
    """What is counted, over any number of tables."""

    counts: Counter[str] = field(default_factory=Counter)
    questions: Counter[str] = field(default_factory=Counter)  # by their reasons
    mended: Counter[Untellable] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)


@dataclass
class Announced:
    """The last total as the table gave it."""

    calls: dict[Person, int]
    hands: dict[Person, int]
    sent_back: bool = False


class Audit:
    """Listens to one table. Raises `WrongResultError` at the first thing that is amiss."""

    def __init__(self, bench: Bench, house: House, figures: Figures) -> None:
        self.people: dict[int, Person] = {}  # by seat
        self.game: Game | None = None
        self.round: Round | None = None  # under way
        self.announced: Announced | None = None
        self.slate = Slate()
        self.called_by_accident: set[Person] = set()  # before the fists were out
        self.match_given_up = False
        self._bench, self.house, self._figures = bench, house, figures
        self._person: dict[int, Person] = {}  # by the table's number for them
        self._evening = bench.referee.evening
        self._match, self._dry_leg = 0, set[Person]()
        self._pays: set[Person] | None = None  # as announced
        self._was_wrong = False
        bench.listeners.append(self._follow)

    @property
    def last_round(self) -> Round | None:
        return self.game.rounds[-1] if self.game and self.game.rounds else None

    @property
    def wrong(self) -> bool:
        """Whether the players have something to mend."""
        said, true = self.announced, self.last_round
        if not said or not true:
            return False
        return (said.calls, said.hands, said.sent_back) != (true.calls, true.hands, true.sent_back)

    def chance_ok(self) -> None:
        """Somebody who leans on OK is about to answer a question."""
        for round_ in (self.round, self.last_round):
            if round_:
                round_.chance_ok = True

    def check_who_is_in(self, shown: list[Person]) -> None:
        if self.game and self.game.outcome()[1] is None:
            self._require(set(shown) == set(self.game.outcome()[0]), "the wrong players are in")

    def check_tallies(self, view: View) -> None:
        """Once a game has had a call."""
        for seat in view.seats:
            if (
                seat.name
                and seat.standing is not SeatStatus.AWAY
                and (person := self.people.get(seat.number))
            ):
                true = self.slate.tally(person, self.house)
                self._require(
                    seat.tally == true, f"seat {seat.number} has {seat.tally}, not {true}"
                )
                named = person.name in (seat.name, "") and (person.name or "Seat" in seat.name)
                self._require(bool(named) or person.house_player, f"{seat.name} is not there")

    def new_night(self) -> None:
        self.close_the_game()
        self.people, self._person, self.slate, self._dry_leg = {}, {}, Slate(), set()
        self._match = 0

    def close_the_game(self) -> None:
        """It can no longer be fixed."""
        if not (game := self.game):
            return
        left, pays = game.outcome()
        self._require(not self.wrong, "a wrong total stands")
        self._require(pays is not None and pays == self._pays, "the wrong people pay")
        assert pays is not None
        self.slate.losses.update(pays)
        if pays or (game.rounds and not _was_left(game, left)):
            self._dry_leg = pays
        self._figures.counts["games"] += 1
        self.game = self.announced = None

    def _follow(self, record: Record) -> None:
        before, self._evening = self._evening, record.evening
        if record.evening.house != self.house:
            unplayed = isinstance(record.move, moves.NewTable) or not before.game
            self._require(unplayed, "the rules have changed")
            self.house = record.evening.house
        for happening in record.happenings:
            if self._bench.log is not None:
                self._bench.note("  > " + " ".join(commentary.say(happening, record.evening)))
            self._hear(happening, record, before)
        if self.wrong and not self._was_wrong and (true := self.last_round):
            self._figures.mended[self._excuse_for(true)] += 1
        self._was_wrong = self.wrong

    def _excuse_for(self, true: Round) -> Untellable:
        """Each hand and each call that is wrong needs an excuse of its own."""
        said, found = self.announced, []
        assert said
        for person in true.players:
            excuses = true.excuses_of(person)
            if said.calls[person] != true.calls[person]:
                found.append(excuses & {Untellable.MISKEYED_CALL})
            if said.hands[person] != true.hands[person]:
                found.append(excuses - {Untellable.MISKEYED_CALL})
        if found and all(found):
            return min(found[0], key=lambda why: why.name)
        seats = [p.seat for p in true.players if said.hands[p] != true.hands[p]]
        self._require(true.chance_ok, f"a wrong total was announced, for seats {seats}")
        return Untellable.CHANCE_OK

    def _hear(self, happening: Happening, record: Record, before: Evening) -> None:
        counts, game = self._figures.counts, self.game
        match happening:
            case moves.Sit(player, seat, moves.Person(house_player=True)):
                self._person[player] = self.people[seat] = Person(seat, house_player=True)
            case moves.Sit(player, seat):
                person = self._person.setdefault(player, self.people[seat])
                once = [*self._person.values()].count(person) == 1
                self._require(person is self.people[seat] and once, f"seat {seat} is mistaken")
            case moves.Name(player, name):
                self._require(self._person[player].name in ("", name), "games have changed hands")
                self._person[player].name = name
            case moves.Swap(player, seat):
                mover, other = self._person[player], self.people.pop(seat, None)
                del self.people[mover.seat]
                if other:
                    other.seat, self.people[mover.seat] = mover.seat, other
                mover.seat, self.people[seat] = seat, mover
            case moves.Call(player) if isinstance(record.move, moves.Call):
                if self.round and self._person[player].seat in self._bench.referee.keypad_faults:
                    # On a neighbour's keypad, and so perhaps that neighbour's own call again.
                    self.round.excuse(self._person[player], Untellable.MISKEYED_CALL)
                if not game or self._pays is not None:
                    self._open_the_game(record.evening)
                if self.round and record.evening.round and not record.evening.round.caller:
                    self.round.last_call_at = self._bench.now
            case moves.Leave(player) if game and self._pays is None:
                person = self._person[player]
                self._require(person.concedes or not happening.concedes, "nobody conceded")
                if happening.concedes:
                    game.conceded = person
                else:
                    game.excused.setdefault(person, len(game.rounds))
            case moves.TakeBack() if record.evening.game and not record.evening.game.begun:
                self.game = None  # others may yet be dealt in
            case events.LeaverVoids() | events.RoundOpens() if self.round and not _has_calls(
                record
            ):
                self.round.over, self.round = True, None
            case events.Total(verdict):
                calls = {self._person[p]: call for p, call in verdict.round.called.items()}
                hands = {self._person[p]: hand.coins for p, hand in verdict.hands.items()}
                if isinstance(record.move, moves.Open):
                    self._add_the_round(calls, hands)
                self.announced, self._pays = Announced(calls, hands), None
                assert self.last_round
                self.last_round.sent_back = False
            case events.SentBack() if self.announced and self.last_round:
                self.last_round.sent_back = self.last_round.voted_back
                self.announced.sent_back = True
            case events.GameOver(over) if (
                over.ending and game and (over.begun or not before.last_game)
            ):
                self._pays = {self._person[player] for player in over.ending.pays}
            case records.Asked(player, records.Doubt.LEFT_OVER) if self.round:
                counts["questions"] += 1
                self._figures.questions[records.Doubt.LEFT_OVER] += 1
                self.round.told_to_clear_at[self._person[player]] = self._bench.now
                self.round.seen_surely.discard(self._person[player])
            case records.Disputed(player, coins, why=records.Claim.LATE_COIN):
                counts["late coins"] += 1
                person, round_ = self._person[player], self.round or self.last_round
                assert round_
                round_.late_coins.add(person)
                if coins <= round_.hands.get(person, 0):  # and it may be that nobody agrees
                    round_.excuse(person, Untellable.SLOW_COIN)
            case records.Asked(why=why) | records.Disputed(why=why):
                counts["questions"] += 1
                self._figures.questions[why] += 1
        if (
            isinstance(happening, moves.Leave)
            and (person := self._person[happening.player]).house_player
        ):
            self.slate.players.discard(person)
            del self.people[person.seat]

    def _open_the_game(self, evening: Evening) -> None:
        self.close_the_game()
        assert evening.game
        if evening.match.number != self._match:
            finished = self.match_given_up or self.slate.is_finished(self.house)
            self._require(finished or not self.slate.losses, "the match was cut short")
            self.slate, self._match, self.match_given_up = Slate(), evening.match.number, False
        self._require(
            not self.slate.is_finished(self.house) or self.house.format == "lives",
            "the match goes on",
        )
        players = [self._person[player] for player in evening.game.players]
        for person in players:
            self._require(self.people.get(person.seat) is person, "a game is scored to another")
            alive = self.slate.losses[person] < self.house.lives
            self._require(alive or self.house.format != "lives", "somebody plays with no lives")
        self.slate.players.update(players)
        self.game = Game(self.house, players, self._dry_leg if self.house.dry_leg else set())
        self._pays = None

    def _add_the_round(self, calls: dict[Person, int], hands: dict[Person, int]) -> None:
        true, game = self.round, self.game
        self._require(not self.wrong, "a wrong total stands")
        self._require(true is not None and [*calls] == true.players, "there was no such round")
        assert true
        assert game
        for person in true.players:
            if person.house_player:
                true.calls, true.hands[person] = dict(calls), hands[person]
        self.check_who_is_in(true.players)
        game.rounds.append(true)
        true.over, true.total_at, self.round = True, self._bench.now, None
        self._figures.counts.update(rounds=1, hands=len(hands))

    def _require(self, holds: bool, fault: str) -> None:
        if not holds:
            raise WrongResultError(f"{fault}, at {self._bench.now:.1f} s")


def _was_left(game: Game, left: list[Person]) -> bool:
    """Whether a void game was void for an excusal, and not for a dry leg."""
    played_on = Game(game.house, game.players, game.dry_leg, game.rounds)
    played_on.excused = {p: n for p, n in game.excused.items() if n < len(game.rounds)}
    return played_on.outcome()[1] is None or not left


def _has_calls(record: Record) -> bool:
    return bool(record.evening.round and record.evening.round.calls)
