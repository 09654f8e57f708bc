"""The people at one table, who play as the screen tells them, and come and go."""

from itertools import count
from random import Random

from benchmarks.rowdy.audit import Audit, Figures, WrongResultError
from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench
from benchmarks.rowdy.calling import Calling, is_calling
from benchmarks.rowdy.camera import Camera
from benchmarks.rowdy.keying import Keying, card, question
from benchmarks.rowdy.mending import Mending
from benchmarks.rowdy.shared_pad import SharedPad
from benchmarks.rowdy.strays import Strays
from benchmarks.rowdy.truth import Person
from spoof_table.rules.house import CHOICES, House
from spoof_table.values.inputs import Button
from spoof_table.values.view import Page, SeatStatus, View

STUCK_S = 600.0  # with no total
_NIGHT_S = 7 * 3600


class Company:
    """One table, with random rules, seats and keypads."""

    def __init__(
        self, seed: int, rowdiness: float, figures: Figures, *, shared: bool = False
    ) -> None:
        dice = self._dice = Random(seed)
        house = self._house = House(
            **{name: dice.choice(values) for name, values in CHOICES.items()}
        )
        self._players = dice.randint(4 if house.format == "teams" else 2, dice.choice((6, 8, 12)))
        self._twelve_keys, self._rowdiness, self._figures = seed % 2 == 0, rowdiness, figures
        bench = self.bench = Bench(min(12, self._players + dice.randint(0, 2)), house, seed)
        audit = self._audit = Audit(bench, house, figures)
        self._keying = Keying(bench, audit, dice, figures)
        table = (bench, (SharedPad if shared else Camera)(bench, dice), self._keying)
        self._mending = Mending(bench, audit, self._keying, dice)
        self._calling = Calling(table, audit, self._mending, dice, rowdiness)
        self._strays = Strays(table, audit, dice, figures)
        self._names = (f"Guest {number}" for number in count(1))
        self._last_game: object = None

    def play(self, rounds: int) -> None:
        """At least so many, and to the end of a game. Raises `WrongResultError`."""
        self.bench.run(self._the_night(self._figures.counts["rounds"] + rounds))

    def _the_night(self, until: int) -> Activity:
        bench, audit, counts = self.bench, self._audit, self._figures.counts
        yield from self._arrive()
        self._strays.start(self._rowdiness)
        played, played_at = counts["rounds"], bench.now
        while True:
            view = bench.look(GLANCE_S)
            over = view.game_over and not audit.round and not audit.wrong
            if over and audit.game and audit.game is not self._last_game:
                if counts["rounds"] >= until:
                    audit.close_the_game()
                    return
                self._last_game = audit.game
                yield from self._after_a_game()
                played_at = bench.now
                continue
            if counts["rounds"] > played:
                played, played_at = counts["rounds"], bench.now
            if bench.now - played_at > STUCK_S:
                raise WrongResultError(f"the table is stuck at “{view.headline}”")
            yield from self._next_step(view)

    def _next_step(self, view: View) -> Activity:
        audit, keying, title = self._audit, self._keying, view.panel.title if view.panel else ""
        for person in audit.people.values():
            person.here = person.here or self.bench.now >= person.back_at
        unseated = (SeatStatus.AWAY, SeatStatus.EMPTY)
        back = [p for p in audit.people.values() if p.here and card(view, p).standing in unseated]
        anybody = keying.somebody()
        if view.idle or "quiet" in title or "switched off" in title or "Clear the table" in title:
            person = anybody or next(iter(audit.people.values()))
            yield from keying.using(person, self._carry_on(person))
        elif view.panel and view.panel.page is Page.SERVICE:
            yield from self._press(anybody, Button.MENU)
        elif audit.wrong:
            yield from self._mending.the_last_round()
        elif back and not view.counting:
            yield from keying.using(back[0], self._come_back(back[0]))
        elif "Has " in view.notice and (gone := self._awaited_absentee(view)):
            yield from self._excuse(gone, deliberately="and pick" in view.notice)
        elif title.startswith("Send "):
            yield from self._send_back()
        elif "Finish the match" in title:
            yield from self._finish_the_match()
        elif view.counting or is_calling(view):
            yield from self._calling.step(view)
        elif "take your leave" in view.headline:
            yield from self._bow(view)
        elif view.headline in ("Odd one out", "Match that!") or "who calls first" in view.headline:
            yield 2
        else:
            yield self._dice.uniform(1, 4)
            if not audit.wrong and self.bench.look().headline == view.headline:
                yield from self._press(anybody, Button.OK)

    def _press(self, person: Person | None, key: Button) -> Activity:
        if person:
            yield from self._keying.using(person, self._keying.clear(person))
            yield from self._keying.using(person, self._keying.press(person, key))
        yield 0.3

    def _carry_on(self, person: Person) -> Activity:
        yield from self._keying.press(person, Button.BACK)
        yield 1
        yield from self._keying.pick(person, "It has been quiet", 1)
        yield from self._keying.pick(person, "switched off", 1)

    def _swap(self, person: Person, seat: int) -> Activity:
        if (yield from self._keying.from_the_menu(person, "Swap seats")):
            yield from self._keying.pick(person, "which seat", seat)

    def _arrive(self) -> Activity:
        """They press OK until they have a seat, whatever the table was doing before."""
        for seat in range(1, self._players + 1):
            self._audit.people[seat] = Person(seat, twelve_keys=self._twelve_keys)
        for person in [*self._audit.people.values()]:
            while (
                self.bench.look().idle
                or self.bench.look().panel
                or card(self.bench.look(), person).standing is SeatStatus.EMPTY
            ):
                yield from self._keying.press(person, Button.OK)
                yield 0.5
            if self._dice.random() < 0.6:
                yield from self._give_a_name(person)

    def _give_a_name(self, person: Person) -> Activity:
        name = next(self._names)
        self.bench.referee.configure(regulars=[name])
        if (yield from self._keying.from_the_menu(person, "Pick my name")):
            panel = self.bench.look().panel
            number = next((n for n, each in (panel.options if panel else ()) if each == name), 0)
            yield from self._keying.pick(person, "Pick my name", number)
            yield from self._keying.pick(person, "games yours", 1)
        self.bench.referee.configure(regulars=[])
        if card(self.bench.look(), person).name == name:
            person.name = name

    def _after_a_game(self) -> Activity:
        dice, audit, keying = self._dice, self._audit, self._keying
        assert audit.game
        people = [p for p in audit.people.values() if p.here and not p.house_player]
        losers = [person for person in audit.game.outcome()[1] or () if person in people]
        luck = dice.random() / max(self._rowdiness, 1e-9)
        if luck < 0.3 and losers and len(people) > (4 if self._house.format == "teams" else 2):
            loser = min(losers, key=lambda person: person.seat)
            if dice.random() < 0.5:
                yield from keying.using(loser, keying.from_the_menu(loser, "Step away"))
            loser.here, loser.back_at = False, self.bench.now + dice.uniform(20, 200)
        elif luck < 0.36:
            yield from self._a_stranger()
        elif luck < 0.4 and (nameless := [person for person in people if not person.name]):
            yield from keying.using(nameless[0], self._give_a_name(nameless[0]))
        elif luck > 0.95 and luck < 1 and len(people) > 1:
            mover, other = dice.sample(people, 2)
            yield from keying.using(mover, self._swap(mover, other.seat))
            yield from keying.agree("swap seats", mover)
        elif 0.4 <= luck < 0.43:
            self._strays.stop()
            yield from self._a_long_silence(new_night=luck < 0.415)
            self._strays.start(self._rowdiness)

    def _a_long_silence(self, *, new_night: bool) -> Activity:
        yield 20
        if self.bench.look().game_over and not self._audit.wrong:
            yield _NIGHT_S if new_night else 320
            if new_night:
                self._audit.new_night()
                yield from self._arrive()

    def _a_stranger(self) -> Activity:
        """Takes an empty seat, or one that is being kept, whose player then stays at the bar."""
        free = [
            s for s in self.bench.look().seats if s.standing in (SeatStatus.EMPTY, SeatStatus.AWAY)
        ]
        people = self._audit.people
        if free := [
            seat for seat in free if seat.number not in people or not people[seat.number].here
        ]:
            seat = self._dice.choice(free).number
            people[seat] = Person(seat, twelve_keys=self._twelve_keys, is_new=True)
        yield 1

    def _come_back(self, person: Person) -> Activity:
        keying = self._keying
        yield from keying.press(person, Button.OK)
        yield 0.6
        panel = self.bench.look().panel
        if panel and "Is that you" in panel.title:
            yield from (
                keying.pick(person, "Is that you", 2)
                if person.is_new
                else keying.press(person, Button.OK)
            )
        if (asking := question(self.bench.look())).startswith(("May ", "Give ")):
            yield from keying.agree(asking, person)
        if card(self.bench.look(), person).standing in (SeatStatus.AWAY, SeatStatus.EMPTY):
            yield from keying.press(person, Button.BACK, Button.BACK)
            yield 2
        else:
            person.is_new = False

    def _awaited_absentee(self, view: View) -> Person | None:
        named = (
            p
            for p in self._audit.people.values()
            if f"Has {card(view, p).name} gone" in view.notice
        )
        return next((person for person in named if not person.here), None)

    def _excuse(self, gone: Person, *, deliberately: bool) -> Activity:
        keying = self._keying
        if not (friend := keying.somebody()):
            yield 5
            return
        ask = self._say_who_has_gone(friend, gone) if deliberately else keying.hold_ok(friend)
        yield from keying.using(friend, ask)
        yield from keying.agree("Excuse", friend)

    def _say_who_has_gone(self, friend: Person, gone: Person) -> Activity:
        if (yield from self._keying.from_the_menu(friend, "Someone has gone")):
            yield from self._keying.pick(friend, "Who has gone", gone.seat)

    def _bow(self, view: View) -> Activity:
        leaver, true = self._audit.people[min(view.lamps)], self._audit.last_round
        assert true
        if self._dice.random() < 0.15 * self._rowdiness or not leaver.here:
            true.voted_back = true.voted_back or self._dice.random() < 0.6
            while self.bench.look().headline == view.headline and not self._audit.wrong:
                yield 1
        else:
            yield 1.5
            if self.bench.look().headline == view.headline:
                yield from self._press(leaver, Button.OK)

    def _send_back(self) -> Activity:
        true, panel = self._audit.last_round, self.bench.look().panel
        jury = panel.jury if panel and panel.title.startswith("Send ") else ()
        jurors = [p for p in self._audit.people.values() if p.here and p.seat in jury]
        for juror in jurors if true and true.voted_back else ():  # each has a keypad of their own
            self.bench.start(self._keying.using(juror, self._keying.hold_ok(juror)))
        yield 2

    def _finish_the_match(self) -> Activity:
        self._audit.match_given_up = True
        yield from self._keying.agree("Finish the match")
