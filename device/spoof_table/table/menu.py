"""What holding OK offers: the rules, how to play, and comings and goings."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

from spoof_table.rules import moves
from spoof_table.rules.house import MIN_PLAYERS, PRESETS, RULES, RuleError
from spoof_table.rules.round import Player
from spoof_table.table.conversation import CameraView, Dialogue, PhoneView, Pick, ServiceView, Vote
from spoof_table.table.dialogues import by_seat
from spoof_table.table.state import TableState
from spoof_table.text.spelling import folded
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.records import Reseat
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words
from spoof_table.words.screen import Item

READING_S = 40.0
SET_UP_S = 600.0
NAMES_A_PAGE = 20


class Menu:
    def __init__(self, state: TableState, seat: int, *, in_competition: bool = False) -> None:
        self._state, self._seat, self._in_competition = state, seat, in_competition

    def dialogue(self) -> Dialogue:
        if self._seat not in self._state.evening.seated:
            yield from self._how_to_play()
            return
        labels, actions = zip(*self._items(), strict=True)
        choice = yield Pick(words.MENU, self._seat, dict(enumerate(labels, 1)))
        yield from actions[choice - 1]() or ()

    def presets(self) -> Dialogue:
        """All that a bare number offers, so that a stray one can do no harm."""
        presets = dict(enumerate(PRESETS, 1))
        labels = {number: self._preset(preset) for number, preset in presets.items()}
        self._agree("preset", presets[(yield Pick(words.PICK_RULES, self._seat, labels))])

    @property
    def _player(self) -> Player:
        return self._state.evening.seated[self._seat]

    def _items(self) -> Iterator[tuple[str, Callable[[], Dialogue | None]]]:
        state, evening = self._state, self._state.evening
        company = len(evening.present) > 1
        free = evening.between_games and not self._in_competition
        if free:
            for preset in PRESETS:
                yield self._preset(preset), partial(self._agree, "preset", preset)
        if self._regulars() and not self._in_competition:
            yield Item.MY_NAME, self._my_name
        yield Item.HOW_TO_PLAY, self._how_to_play
        yield Item.RULES, self._every_rule if free else self._rules_in_force
        if not self._in_competition:
            yield Item.LEAVE, self._leave
        if free:
            yield Item.SWAP, self._swap
            if state.empty_seats:
                yield Item.HOUSE_PLAYER, self._add_house_player
            if company:
                yield Item.GONE_HOME, self._gone_home
        if evening.between_games:
            yield Item.PHONE, partial(self._show, PhoneView, Item.PHONE, READING_S)
            yield Item.CAMERA, partial(self._show, CameraView, Item.CAMERA, SET_UP_S)
            yield Item.SERVICE, partial(self._show, ServiceView, Item.SERVICE, READING_S)
            if state.can_reseat:
                yield Item.RESEAT, self._reseat
        elif evening.game and self._player in evening.game.still_in:
            yield Item.CONCEDE, self._concede
        if state.voters(self._seat):
            yield Item.DEAD_KEYPAD, self._dead_keypad

    def _add_house_player(self) -> None:
        if not self._state.empty_seats:  # somebody has sat down since the menu opened
            raise RuleError(words.FULL)
        self._state.seat_house_player(self._state.empty_seats[0])

    def _preset(self, preset: str) -> str:
        return words.preset(
            rule_words.PRESETS[preset], now=preset == self._state.evening.house.preset
        )

    def _agree(self, setting: str, value: object) -> None:
        evening = self._state.evening
        house = evening.house.set(setting, value)
        if house.format != evening.house.format and len(evening.present) >= MIN_PLAYERS:
            house.check(len(evening.present))
        self._state.play(moves.Agree(house))

    def _every_rule(self) -> Dialogue:
        settings = dict(enumerate(RULES, 1))
        while True:
            house = self._state.evening.house
            labels = {n: rule_words.setting_and_value(house, s) for n, s in settings.items()}
            setting = settings[(yield Pick(Item.RULES, self._seat, labels))]
            rule = RULES[setting]
            # A number of coins, losses or lives is picked as itself.
            values = {v if type(v) is int else n: v for n, v in enumerate(rule.values, 1)}
            labels = {n: rule_words.value(setting, value) for n, value in values.items()}
            picked = yield Pick(rule.title, self._seat, labels, lines=(rule.meaning,))
            self._agree(setting, values[picked])

    def _how_to_play(self) -> Dialogue:
        yield self._page(Item.HOW_TO_PLAY, rule_words.how_to_play(self._state.evening.house))

    def _rules_in_force(self) -> Dialogue:
        house = self._state.evening.house
        yield self._page(rule_words.title(house), rule_words.in_force(house))

    def _page(self, title: str, lines: tuple[str, ...]) -> Vote:
        return Vote(title, frozenset({self._seat}), lines=lines, patience_s=READING_S)

    def _show(self, view: type[Vote], title: str, patience_s: float) -> Dialogue:
        yield view(title, frozenset({self._seat}), patience_s=patience_s)

    def _reseat(self) -> Dialogue:
        if (yield Vote(words.RESEAT, frozenset({self._seat}))):
            self._state.remark(Reseat())

    def _regulars(self) -> list[str]:
        state = self._state
        here = {folded(state.name(player)) for player in state.evening.present}
        return [name for name in state.regulars if folded(name) not in here]

    def _my_name(self) -> Dialogue:
        """The latest visitors come first, a page at a time."""
        names, more = self._regulars(), NAMES_A_PAGE + 1
        for start in cycle(range(0, len(names), NAMES_A_PAGE)):
            page = dict(enumerate(sorted(names[start : start + NAMES_A_PAGE], key=folded), 1))
            turn_over = {more: words.MORE} if len(names) > NAMES_A_PAGE else {}
            if (choice := (yield Pick(Item.MY_NAME, self._seat, page | turn_over))) != more:
                self._state.put_name(self._seat, page[choice])
                return

    def _leave(self) -> Dialogue:
        player, evening = self._player, self._state.evening
        game = evening.game
        in_play = game and game.begun and not game.ending and player in game.still_in
        if not in_play or (yield self._excuse(player)):
            self._state.play(moves.Leave(player))

    def _concede(self) -> Dialogue:
        player = self._player
        if (yield Vote(words.CONCEDE, frozenset({self._seat}))):
            self._state.play(moves.Leave(player, concedes=True))

    def _gone_home(self) -> Dialogue:
        state = self._state
        others = by_seat(state, state.evening.present - {self._player})
        player = state.evening.seated[(yield Pick(words.WHO_HAS_GONE, self._seat, others))]
        if state.is_house(player) or (yield self._excuse(player)):
            state.play(moves.Leave(player))

    def _excuse(self, player: Player) -> Vote:
        state = self._state
        others = state.voters(self._seat, state.evening.seat_of[player])
        return Vote(
            words.excuse(state.name(player)),
            others,
            lines=words.leaving_loses(player, state.evening),
        )

    def _swap(self) -> Dialogue:
        state = self._state
        seats = dict.fromkeys(state.seats, words.EMPTY) | by_seat(state, state.evening.present)
        del seats[self._seat]
        state.play(moves.Swap(self._player, (yield Pick(words.WHICH_SEAT, self._seat, seats))))

    def _dead_keypad(self) -> Dialogue:
        state = self._state
        others = by_seat(state, [state.evening.seated[seat] for seat in state.voters(self._seat)])
        dead = yield Pick(words.WHOSE_KEYPAD, self._seat, others)
        state.dead_keypads[dead] = Fault(FaultKind.SAID_DEAD)
