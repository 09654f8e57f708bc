"""Plays a table script against the real referee, a line at a time."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from random import Random

from spoof_table.app.loop import Loop
from spoof_table.drivers.mock import KEY_S, FakeClock, MockCamera, MockKeypads
from spoof_table.referee.referee import Referee
from spoof_table.referee.script_controls import ScriptControls
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS, House, RuleError
from spoof_table.rules.round import Player, Refusal
from spoof_table.script import syntax
from spoof_table.script.hands import Hands
from spoof_table.text.spelling import folded, plain, quoted, tidy_name, unknown
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, CameraReport, keys_for
from spoof_table.values.records import Objection, Record, Refused
from spoof_table.words import prompts
from spoof_table.words.screen import name as name_of

LINE_S = 1.0
USAGE = {
    "players": "NAME…",
    "set": "NAME VALUE",
    "start": "NAME",
    "again": "",
    "call": "NAME N",
    "open": "NAME=HAND…",
    "hand": "NAME N",
    "seal": "NAME N",
    "camera": "on|off",
    "fix": "NAME N",
    "fix_call": "NAME N",
    "press": "NAME KEY…",
    "wait": "SECONDS",
    "join": "NAME",
    "leave": "NAME",
    "walk_out": "NAME",
    "concede": "NAME",
    "swap": "NAME NAME",
    "vote": "NAME…",
    "lost": "NAME N",
    "dry_leg": "NAME",
    "for_places": "",
}


class Script:
    """A table with mock keypads, a mock camera and a fake clock, worked by lines of text."""

    def __init__(
        self,
        listeners: Sequence[Callable[[Record], None]],
        folder: Path,
        seed: int = 0,
        store: Callable[[list[Record]], Future[None]] | None = None,
        resumed: Evening | None = None,
    ) -> None:
        """Photographs are found relative to `folder`."""
        seats = max(MIN_PLAYERS, *resumed.seat_of.values()) if resumed else MIN_PLAYERS
        self.referee = Referee(seats, House(), Random(seed), resumed=resumed)
        self._controls = ScriptControls(self.referee)
        self.loop = Loop(self.referee, [*listeners, self._follow], store)
        self.loop.waits_for_the_disk = True
        self.clock = FakeClock(self._turn, lambda: not self.referee.needs_a_player)
        self._keypads = MockKeypads(self.loop.post, self.clock)
        self._lens = MockCamera(self.loop.post)
        self._hands = Hands(folder)
        self._camera_is_on, self._camera_has_been_off = True, False
        self.players_named = resumed is not None
        self._may_start_afresh = resumed is not None
        self._house = House()  # as this script has set it
        self._vouched_for: set[int] = set()  # the seats that keyed by `hand` this round
        self._seat_once_of: dict[str, int] = {}  # by folded name, of tables that have been cleared
        if resumed:
            self._controls.start_with_clear_pads()
            self._note_seats(resumed)
            self.loop.turn(self.clock())

    def play(self, line: str) -> bool:
        """False for a line with nothing on it. Raises `ValueError` for one that cannot be read."""
        if not (words := syntax.split(line)):
            return False
        verb, arguments = plain(words[0]), words[1:]
        if verb not in USAGE:
            raise ValueError(unknown("word", words[0], USAGE))
        if not self.players_named and verb not in ("players", "set", "wait", "camera"):
            raise ValueError("name the players first, as in: players Ann Bob")
        if verb == "set" and len(arguments) > 2:  # a forfeit keeps its commas
            arguments = [arguments[0], syntax.rest(line, 2)]
        act = getattr(self, f"_{verb}")
        try:
            inspect.signature(act).bind(*arguments)
        except TypeError:
            raise ValueError(f"write it as: {verb} {USAGE[verb]}".strip()) from None
        self.clock.advance(LINE_S)
        try:
            act(*arguments)
        except _EmptySeatError as empty:
            self._controls.remark(Objection(f"nobody is in the seat that was {empty}'s"))
        self._may_start_afresh &= verb in ("set", "wait", "camera")
        self.loop.turn(self.clock())
        return True

    def finish(self) -> None:
        """Let a total that is on its way be announced."""
        if self._controls.adding_up:
            self._run_clock()

    def _players(self, *names: str) -> None:
        if self.players_named and not self._may_start_afresh:
            raise ValueError("the players are already seated; a latecomer can `join`")
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise ValueError(
                f"Spoof takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}"
            )
        tidy = [tidy_name(name) for name in names]
        for place, name in enumerate(tidy):
            if folded(name) in map(folded, tidy[:place]):
                raise ValueError(f"{quoted(name)} is named twice")
        evening, resumed, self._may_start_afresh = (
            self.referee.evening,
            self._may_start_afresh,
            False,
        )
        if resumed and set(map(self._known, tidy)) == evening.present:
            return
        self._house.check(len(names))
        if resumed:
            self._controls.shrink_table()
            self.referee.submit(moves.NewTable(self._house))
        self.players_named = True
        for name in tidy:
            self._join(name)

    def _set(self, setting: str, value: str) -> None:
        evening = self.referee.evening
        house = evening.house.set(setting, value)
        self._house = self._house.set(setting, value)
        # Ahead of its `players`, a script may be setting up a new table and not the resumed one.
        if not evening.between_games and (house == evening.house or self._may_start_afresh):
            return
        if self.players_named and house.format != evening.house.format:
            house.check(len(evening.present))
        self.referee.submit(moves.Agree(house))

    def _start(self, name: str) -> None:
        self._propose(self._seat(name))

    def _again(self) -> None:
        evening = self.referee.evening
        people = (s for s, p in evening.seated.items() if not evening.people[p].house_player)
        self._propose(min(people, default=1))

    def _call(self, name: str, call: str) -> None:
        self._key_in(name, call, self._controls.call)

    def _open(self, hand: str, *hands: str) -> None:
        sightings = []
        for pair in (hand, *hands):
            # A name or a path may have an equals sign of its own.
            cuts = [at for at, letter in enumerate(pair) if letter == "="]
            if not cuts:
                raise ValueError(f"write each hand as NAME=HAND, not {quoted(pair)}")
            cut = next((at for at in cuts if self._known(pair[:at])), cuts[0])
            sightings.append(self._hands.sighting(self._seat(pair[:cut]), pair[cut + 1 :]))
        if len({sighting.seat for sighting in sightings}) < len(sightings):
            raise ValueError("the same player's hand is given twice")
        if self._camera_is_on:
            self._find_the_pads()
            for sighting in sightings:
                self._lens.show(sighting)
        self._run_clock()

    def _hand(self, name: str, coins: str) -> None:
        self._vouched_for.add(self._seat(name))
        self._key_in(name, coins, self._controls.hand)
        self._run_clock()

    def _seal(self, name: str, coins: str) -> None:
        with self._explaining():
            if not self._camera_has_been_off:
                raise RuleError(prompts.CANNOT_SEAL)
            self._key_in(name, coins, self._controls.seal)

    def _camera(self, switch: str) -> None:
        if plain(switch) not in ("on", "off"):
            raise ValueError(f"write it as: camera on, or camera off, not {quoted(switch)}")
        self._camera_is_on = plain(switch) == "on"
        self.referee.handle(
            CameraReport(None if self._camera_is_on else Fault(FaultKind.NO_CAMERA))
        )
        self._camera_has_been_off |= not self._camera_is_on
        round_ = self.referee.evening.round
        if self._camera_is_on:
            self._find_the_pads()
        elif round_ and not round_.coins_fixed:
            self._controls.judge_the_pads_again()

    def _fix(self, name: str, coins: str) -> None:
        self._mend(name, coins, self._controls.fix)

    def _fix_call(self, name: str, call: str) -> None:
        self._mend(name, call, self._controls.fix_call)

    def _mend(self, name: str, to: str, fix: Callable[[Player, int], Refusal | None]) -> None:
        player, number = self._player(name), syntax.number(to)
        if why := fix(player, number):
            self._controls.remark(Refused(player, why, number, fixing=True))
        else:
            self._run_clock()

    def _press(self, name: str, key: str, *keys: str) -> None:
        pressed = [each for word in (key, *keys) for each in syntax.keys(word)]
        if any(isinstance(each, int) or each in (Button.UP, Button.DOWN) for each in pressed):
            self._vouched_for.discard(self._seat(name))
        self._keypads.press(self._seat(name), *pressed)

    def _wait(self, seconds: str) -> None:
        self.clock.advance(syntax.seconds(seconds))

    def _join(self, name: str) -> None:
        evening = self.referee.evening
        player = self._known(name) or evening.newcomer
        if player in evening.present:
            raise ValueError(f"{quoted(name)} is already at the table")
        if not (seat := self._controls.find_seat(player)):
            raise ValueError(f"the table is full at {MAX_PLAYERS}")
        person = evening.people.get(player, moves.Person(tidy_name(name)))
        self._controls.make_room_for_even_teams(joining=1)
        self.referee.submit(moves.Sit(player, seat, person))

    def _leave(self, name: str) -> None:
        self._get_up(name)

    def _walk_out(self, name: str) -> None:
        self._try(moves.Leave(self._player(name)))

    def _concede(self, name: str) -> None:
        self._get_up(name, concedes=True)

    def _get_up(self, name: str, *, concedes: bool = False) -> None:
        player = self._player(name)
        with self._explaining():
            self.referee.submit(self._controls.leaving(player, concedes=concedes))

    def _swap(self, name: str, other: str) -> None:
        self._try(moves.Swap(self._player(name), self._seat(other)))

    def _vote(self, name: str, *names: str) -> None:
        for seat in [self._seat(voter) for voter in (name, *names)]:
            with self._explaining():
                self._controls.vote(seat)
            self.clock.advance(KEY_S)

    def _lost(self, name: str, games: str) -> None:
        slate = self.referee.evening.match_before
        losses = {**slate.losses, self._player(name): syntax.number(games)}
        self._chalk(moves.Chalk(losses, slate.dry_leg))

    def _dry_leg(self, name: str) -> None:
        slate = self.referee.evening.match_before
        self._chalk(moves.Chalk(dict(slate.losses), slate.dry_leg | {self._player(name)}))

    def _for_places(self) -> None:
        self._controls.play_for_places()

    def _chalk(self, move: moves.Chalk) -> None:
        if self.referee.evening.game:
            raise ValueError("the slate can only be chalked up before the first game")
        self.referee.submit(move)

    def _try(self, move: moves.Move) -> None:
        with self._explaining():
            self.referee.submit(move)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except RuleError as objection:
            self._controls.remark(Objection(str(objection)))

    def _propose(self, seat: int) -> None:
        if not self.referee.evening.between_games:
            self._controls.remark(Objection("a game is already under way"))
            return
        self._run_clock()
        self._controls.carry_on(seat)
        self._controls.make_room_for_even_teams()
        with self._explaining():
            self._controls.start(seat)
        self.clock.advance(KEY_S)
        self._run_clock()

    def _key_in(self, name: str, number: str, give: Callable[[int, Player, int], None]) -> None:
        """It takes as long as its keys would."""
        seat, player, keyed = self._seat(name), self._player(name), syntax.number(number)
        self._controls.carry_on(seat)
        self.clock.advance(KEY_S * (len(keys_for(keyed)) - 1))
        give(seat, player, keyed)
        self.clock.advance(KEY_S)

    def _turn(self, now: float) -> None:
        self.loop.turn(now)
        self._controls.agree_to_hands(self._vouched_for)

    def _run_clock(self) -> None:
        self.clock.run_while(lambda: not self.referee.needs_a_player)

    def _find_the_pads(self) -> None:
        """Until a script shows the camera something, its hands are keyed as if it had none."""
        for seat in {*range(1, MAX_PLAYERS + 1)} - self._controls.pads_found:
            self._lens.clear(seat)

    def _follow(self, record: Record) -> None:
        evening = record.evening
        if isinstance(record.move, moves.Open | moves.Replay):
            for seat in self._controls.pads_found:
                self._lens.clear(seat)
        elif isinstance(record.move, moves.Call) and evening.round:
            self._vouched_for.clear()
        elif isinstance(record.move, moves.Sit | moves.Swap | moves.Name | moves.Leave):
            self._note_seats(evening)

    def _note_seats(self, evening: Evening) -> None:
        self._seat_once_of |= {folded(n): evening.seat_of[p] for p, n in _names(evening).items()}

    def _known(self, name: str) -> Player | None:
        names = _names(self.referee.evening)
        called = (p for p, known in names.items() if folded(known) == folded(name))
        return max(called, key=self.referee.evening.how_current, default=None)

    def _player(self, name: str) -> Player:
        """At a new table, a name from the old one means whoever has that seat."""
        if player := self._known(name) or self.referee.evening.seated.get(self._seat(name)):
            return player
        raise _EmptySeatError(name)

    def _seat(self, name: str) -> int:
        evening = self.referee.evening
        if player := self._known(name):
            return evening.seat_of[player]
        if seat := self._seat_once_of.get(folded(name)):
            return seat
        raise ValueError(unknown("player", name, _names(evening).values()))


class _EmptySeatError(Exception):
    """A name means a seat at which nobody is sitting."""


def _names(evening: Evening) -> dict[Player, str]:
    return {player: name_of(evening, player) for player in evening.people}
