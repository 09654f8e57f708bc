"""What holding OK offers: the rules, how to play, and comings and goings."""

from collections.abc import Callable
from functools import partial
from itertools import cycle

from spoof_table.referee.dialogues import seating, self_test
from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Asking,
    CameraView,
    Dialogue,
    PageAddress,
    Pick,
    ServiceView,
    Vote,
)
from spoof_table.referee.dialogues.starting import agree_to_clear, by_seat
from spoof_table.referee.flow import Flow
from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.house import MIN_PLAYERS, PRESETS, RULES, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.machine import LOUDEST
from spoof_table.values.records import Prompt, Reseat, SetVolume, ShutDown, StartHotspot
from spoof_table.words import prompts
from spoof_table.words import rules as rule_words
from spoof_table.words.prompts import Item

READING_S = 40.0
RULES_S = 20.0  # to read a change of rules, and agree to it
SET_UP_S = 600.0
NAMES_A_PAGE = 20
NAMES_A_PAGE_IN_A_GAME = 8  # when the menu has only the middle of the table


class Menu:
    """One seat's menu."""

    def __init__(self, flow: Flow, seat: int) -> None:
        self._flow, self._state, self._seat = flow, flow.state, seat

    def dialogue(self) -> Dialogue:
        if self._seat not in self._state.evening.seated:
            yield from self._how_to_play()
            return
        labels = {item.number: item.value for item in self._items()}
        choice = [*Item][(yield Pick(prompts.MENU, self._seat, labels)) - 1]
        if not (action := self._items().get(choice)):
            raise RuleError(prompts.no_longer(choice))
        yield from action() or ()

    def presets(self) -> Dialogue:
        """All that a bare number offers."""
        house, presets = self._state.evening.house, dict(enumerate(PRESETS, 1))
        labels = {
            number: prompts.preset(rule_words.PRESETS[preset], now=preset == house.preset)
            for number, preset in presets.items()
        }
        options = labels | {0: prompts.EACH_RULE}
        choice = yield Pick(prompts.PICK_RULES, self._seat, options, steps_from=0)
        yield from (
            self._agree("preset", presets[choice]) if choice in presets else self._every_rule()
        )

    @property
    def _player(self) -> Player:
        return self._state.evening.seated[self._seat]

    def _items(self) -> dict[Item, Callable[[], Dialogue | None]]:
        """Those that are on offer."""
        state, evening, player = self._state, self._state.evening, self._player
        between, casual = evening.between_games, not self._flow.school_play.engaged
        free, playing = between and casual, evening.game and player in evening.game.still_in
        machine, seat = state.machine, self._seat
        leave = partial(seating.leave, state, self._seat)
        go_home = partial(leave, moves.Leave(player, voids=True), prompts.GO_HOME)
        concession = moves.Leave(player, concedes=True, keeps_seat=casual)
        items: dict[Item, tuple[object, Callable[[], Dialogue | None]]] = {
            Item.MY_NAME: (casual and self._names(), self._my_name),
            Item.STEP_AWAY: (casual, partial(leave, seating.stepping_away(player))),
            Item.RULES: (True, self.presets if free else self._rules_in_force),
            Item.HOW_TO_PLAY: (True, self._how_to_play),
            Item.HOUSE_PLAYER: (free and state.empty_seats, self._add_house_player),
            Item.GONE: (self._may_have_gone(), self._gone),
            Item.SWAP: (free, self._swap),
            Item.PHONE: (True, partial(self._show, PageAddress, Item.PHONE, READING_S)),
            Item.DEAD_KEYPAD: (self._may_be_dead(), self._dead_keypad),
            Item.GO_HOME: (casual, go_home),
            Item.CONCEDE: (playing and not between, partial(leave, concession, prompts.CONCEDE)),
            Item.NEW_TABLE: (free, self._new_table),
            Item.RESEAT: (between and state.can_reseat, self._reseat),
            Item.CAMERA: (between, partial(self._show, CameraView, Item.CAMERA, SET_UP_S)),
            Item.SERVICE: (between, partial(self._show, ServiceView, Item.SERVICE, READING_S)),
            Item.VOLUME: (machine.volume is not None, partial(volume, state, seat)),
            Item.HOTSPOT: (
                free and machine.can_start_hotspot,
                partial(start_hotspot, state, seat),
            ),
            Item.SHUT_DOWN: (machine.can_shut_down, partial(shut_down, state, seat)),
            Item.SELF_TEST: (
                free and not self._flow.pads.fault,
                partial(self_test.test_my_table, self._flow, seat),
            ),
        }
        return {item: action for item, (on_offer, action) in items.items() if on_offer}

    def _add_house_player(self) -> None:
        self._state.seat_house_player(self._state.empty_seats[0])

    def _agree(self, setting: str, value: object) -> Dialogue:
        state, evening = self._state, self._state.evening
        house, match = evening.house.set(setting, value), evening.coming_match
        if house.format != evening.house.format and len(evening.present) >= MIN_PLAYERS:
            house.check(len(evening.present))
        under_way = match.number == evening.match.number and (evening.game or match.losses)
        if under_way and house != evening.house:
            change = rule_words.setting_and_value(house, setting) if setting in RULES else ""
            title = prompts.change_rules(change or rule_words.title(house))
            lines = () if setting in RULES else rule_words.in_brief(house)
            lines += () if match.carries_on_under(house) else (prompts.NEW_MATCH,)
            others = state.voters(self._seat) or frozenset({self._seat})
            state.remark(Prompt(title))
            if not (yield Agreement(title, others, keyed=True, lines=lines, patience_s=RULES_S)):
                return
        state.play(moves.Agree(state.evening.house.set(setting, value)))

    def _every_rule(self) -> Dialogue:
        settings = dict(enumerate(RULES, 1))
        while True:
            house = self._state.evening.house
            labels = {n: rule_words.setting_and_value(house, s) for n, s in settings.items()}
            setting = settings[(yield Pick(Item.RULES.value, self._seat, labels))]
            rule = RULES[setting]
            # A number of coins, losses or lives is picked as itself.
            values = {v if type(v) is int else n: v for n, v in enumerate(rule.values, 1)}
            labels = {n: rule_words.value(setting, value) for n, value in values.items()}
            picked = yield Pick(rule.title, self._seat, labels, lines=(rule.meaning,))
            yield from self._agree(setting, values[picked])

    def _how_to_play(self) -> Dialogue:
        yield self._page(Item.HOW_TO_PLAY.value, rule_words.how_to_play(self._state.evening.house))

    def _rules_in_force(self) -> Dialogue:
        house = self._state.evening.house
        yield self._page(rule_words.title(house), rule_words.in_force(house))

    def _page(self, title: str, lines: tuple[str, ...]) -> Vote:
        return Vote(title, frozenset({self._seat}), lines=lines, patience_s=READING_S)

    def _show(self, view: type[Vote], item: Item, patience_s: float) -> Dialogue:
        yield view(item.value, frozenset({self._seat}), patience_s=patience_s)

    def _reseat(self) -> Dialogue:
        if (yield Pick(prompts.RESEAT, self._seat, prompts.SURE)) != 1:
            self._state.remark(Reseat())

    def _new_table(self) -> Dialogue:
        sure = (yield Pick(prompts.NEW_TABLE, self._seat, prompts.SURE)) != 1
        if sure and (yield from agree_to_clear(self._state, self._seat)):
            self._state.play(moves.NewTable(self._flow.usual_house))

    def _names(self) -> list[str]:
        """Those who have stepped away, and then the latest visitors."""
        state, evening = self._state, self._state.evening
        names = {folded(state.name(player)): "" for player in evening.present}
        for name in (*(evening.people[player].name for player in evening.away), *state.regulars):
            names.setdefault(folded(name), name)
        return [name for name in names.values() if name]

    def _my_name(self) -> Dialogue:
        names = self._names()
        a_page = NAMES_A_PAGE if self._state.evening.between_games else NAMES_A_PAGE_IN_A_GAME
        for start in cycle(range(0, len(names), a_page)):
            page = dict(enumerate(sorted(names[start : start + a_page], key=folded), 1))
            turn_over = {a_page + 1: prompts.MORE} if len(names) > a_page else {}
            if (choice := (yield Pick(Item.MY_NAME.value, self._seat, page | turn_over))) in page:
                yield from seating.put_name(self._state, self._seat, page[choice])
                return

    def _may_have_gone(self) -> dict[int, Player]:
        """By seat. Somebody who is still in a game must first have kept the table waiting."""
        flow, evening = self._flow, self._state.evening
        players = {} if flow.school_play.engaged else evening.kept_seats | evening.seated
        idle = {seat: p for seat, p in players.items() if not seating.in_play(evening, p)}
        walker = {evening.seat_of[flow.walked_off]: flow.walked_off} if flow.walked_off else {}
        return {seat: player for seat, player in (idle | walker).items() if seat != self._seat}

    def _gone(self) -> Dialogue:
        state, players = self._state, self._may_have_gone()
        seat = yield Pick(prompts.WHO_HAS_GONE, self._seat, by_seat(state, players.values()))
        player = players[seat]
        keeps_seat = player in state.evening.present and not state.is_house(player)
        move = moves.Leave(
            player, voids=True, keeps_seat=keeps_seat and not self._flow.school_play.engaged
        )
        needless = state.is_house(player) and not seating.cost_of(state.evening, move)
        if needless or (yield from seating.excuse(state, self._seat, move)):
            if self._may_have_gone().get(seat) != player:
                raise RuleError(prompts.is_back(state.name(player)))
            state.play(move)

    def _swap(self) -> Dialogue:
        state = self._state
        seats = dict.fromkeys(state.seats, prompts.EMPTY)
        seats |= by_seat(state, state.evening.kept_seats.values())
        seats |= by_seat(state, state.evening.present)
        del seats[self._seat]
        state.play(moves.Swap(self._player, (yield Pick(prompts.WHICH_SEAT, self._seat, seats))))

    def _may_be_dead(self) -> frozenset[int]:
        """Not a seat whose phone is in touch, for which nobody else may call."""
        return self._state.voters(self._seat, *self._state.phones.connected(self._state.evening))

    def _dead_keypad(self) -> Dialogue:
        state = self._state
        others = by_seat(state, [state.evening.seated[seat] for seat in self._may_be_dead()])
        dead = yield Pick(prompts.WHOSE_KEYPAD, self._seat, others)
        if dead in self._may_be_dead():
            state.dead_keypads.setdefault(dead, Fault(FaultKind.SAID_DEAD))
            state.phones.said_dead.add(state.evening.seated[dead])


def volume(state: TableState, seat: int) -> Dialogue:
    now = state.machine.volume or 0
    levels = {level: prompts.volume(level, now=level == now) for level in range(LOUDEST + 1)}
    state.remark(SetVolume((yield Pick(Item.VOLUME.value, seat, levels, steps_from=now))))


def start_hotspot(state: TableState, seat: int) -> Dialogue:
    if (yield from _agreed(state, seat, prompts.START_HOTSPOT, prompts.HOTSPOT_MEANS)):
        state.remark(StartHotspot())


def shut_down(state: TableState, seat: int) -> Dialogue:
    if (yield from _agreed(state, seat, prompts.SHUT_DOWN, prompts.SHUT_DOWN_MEANS)):
        state.remark(ShutDown())


def _agreed(state: TableState, seat: int, question: str, meaning: str) -> Asking[bool]:
    """It stops everybody's game, so one of any others at the table must agree."""
    if (yield Pick(question, seat, prompts.SURE, lines=(meaning,))) == 1:
        return False
    if not (others := state.voters(seat)):
        return True
    state.remark(Prompt(question))
    return bool((yield Agreement(question, others, keyed=True, lines=(meaning,))))
