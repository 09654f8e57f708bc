"""What holding OK offers: the rules, how to play, and comings and goings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import TypeAlias

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.absences import clear_the_table, play_on_without
from spoof_table.referee.dialogues.agreeing import agreed
from spoof_table.referee.dialogues.conversation import (
    Asking,
    CameraView,
    Dialogue,
    OkPrompt,
    PageAddress,
    Pick,
    ServiceView,
    Topic,
)
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.dialogues.self_test import test_my_table
from spoof_table.referee.dialogues.starting import by_seat
from spoof_table.referee.flow import Flow
from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.house import MIN_PLAYERS, PRESETS, RULES, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.machine import LOUDEST
from spoof_table.values.records import Reseat, SetVolume, ShutDown, StartHotspot
from spoof_table.words import prompts
from spoof_table.words import rules as rule_words
from spoof_table.words.prompts import Item

READING_S = 40.0
RULES_S = 20.0  # to read a change of rules, and agree to it
SET_UP_S = 600.0
NAMES_A_PAGE = 20
NAMES_A_PAGE_IN_A_GAME = 8  # when the menu has only the middle of the table
_OnOffer: TypeAlias = tuple[
    object, Callable[[], Dialogue | None]
]  # whether it is, and what it does


class Menu:
    """One seat's menu."""

    def __init__(self, flow: Flow, seat: int, *, on_phone: bool) -> None:
        self._flow, self._state, self._seat, self._on_phone = flow, flow.state, seat, on_phone

    def dialogue(self) -> Dialogue:
        if self._seat not in self._state.evening.seated:
            yield from self._how_to_play()
            return
        labels = {item.number: item.value for item in self._items()}
        if self._only_phones_may_be_dead():
            labels[Item.DEAD_KEYPAD.number] = prompts.DEAD_PHONE
        choice = [*Item][(yield Pick(prompts.MENU, self._seat, labels)) - 1]
        if not (action := self._items().get(choice)):
            raise RuleError(prompts.no_longer(choice))
        yield from action() or ()

    def change(self, setting: str, value: str = "") -> Dialogue:
        """With no value, it asks for one."""
        if value:
            return self._agree(setting, value)
        return self._one_rule(setting) if setting in RULES else self._presets()

    def _presets(self) -> Dialogue:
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
        machine, seat, flow = state.machine, self._seat, self._flow
        in_a_round = evening.round and (evening.round.calls or flow.sealed)
        has_a_say = player in state.dealt_in - state.phones.missed_this_round
        leave = partial(seating.leave, state, self._seat)
        go_home = partial(leave, moves.Leave(player, voids=True), prompts.GO_HOME)
        concession = moves.Leave(player, concedes=True, keeps_seat=casual)
        items: dict[Item, _OnOffer] = {
            Item.MY_NAME: (casual and self._names(), self._my_name),
            Item.STEP_AWAY: (casual, partial(leave, seating.stepping_away(player))),
            Item.RULES: (True, self._presets if free else self._rules_in_force),
            Item.HOW_TO_PLAY: (True, self._how_to_play),
            Item.HOUSE_PLAYER: (free and state.empty_seats, self._add_house_player),
            Item.GONE: (self._may_have_gone(), self._gone),
            Item.SWAP: (free, self._swap),
            Item.PHONE: (True, partial(self._show, PageAddress, Item.PHONE, READING_S)),
            Item.DEAD_KEYPAD: (self._may_be_dead(), self._dead_keypad),
            Item.GO_HOME: (casual, go_home),
            Item.CONCEDE: (
                playing and not between and has_a_say,
                partial(leave, concession, prompts.CONCEDE),
            ),
            Item.NEW_TABLE: (free or flow.left_alone(seat), self._new_table),
            Item.VOLUME: (machine.volume is not None, partial(_volume, state, seat)),
            Item.AGAIN: (in_a_round and has_a_say, self._start_again),
        }
        looking_after: dict[Item, _OnOffer] = {
            Item.RESEAT: (between and state.can_reseat, self._reseat),
            Item.CAMERA: (between, partial(self._show, CameraView, Item.CAMERA, SET_UP_S)),
            Item.SERVICE: (between, partial(self._show, ServiceView, Item.SERVICE, READING_S)),
            Item.HOTSPOT: (free and machine.can_start_hotspot, partial(_hotspot, state, seat)),
            Item.SHUT_DOWN: (machine.can_shut_down, partial(_shut_down, state, seat)),
            Item.SELF_TEST: (free and not flow.pads.fault, partial(test_my_table, flow, seat)),
        }
        items |= {} if self._on_phone else looking_after  # which is not for guests
        return {item: items[item][1] for item in Item if item in items and items[item][0]}

    def _start_again(self) -> None:
        """It is a fix, so the hands wait for it."""
        dialogue = Fixing(self._flow, self._seat).start_again()
        self._flow.ask(Topic.FIX, dialogue, self._seat, on_phone=self._on_phone)

    def _add_house_player(self) -> Dialogue:
        state = self._state
        if (yield from seating.welcome(state, self._seat, prompts.HOUSE_JOINS)):
            for seat in state.empty_seats[:1]:
                state.seat_house_player(seat)

    def _agree(self, setting: str, value: object) -> Dialogue:
        state, evening = self._state, self._state.evening
        house, match = evening.house.set(setting, value), evening.coming_match
        if house.format != evening.house.format and len(evening.present) >= MIN_PLAYERS:
            house.check(len(evening.present))
        if (evening.game or state.have_played or match.losses) and house != evening.house:
            in_brief = () if setting in RULES else rule_words.in_brief(house)
            was, to = (
                rule_words.value(setting, each.value(setting))
                if setting in RULES
                else rule_words.title(each)
                for each in (evening.house, house)
            )
            what = RULES[setting].title if setting in RULES else Item.RULES.value
            title, afresh = prompts.change_rules(what, was, to), not match.carries_on_under(house)
            lines = (*in_brief, prompts.NEW_MATCH * afresh)
            if not (yield from agreed(state, self._seat, title, *lines, patience_s=RULES_S)):
                return
        state.play(moves.Agree(state.evening.house.set(setting, value)))

    def _every_rule(self) -> Dialogue:
        settings = dict(enumerate(RULES, 1))
        while True:
            house = self._state.evening.house
            labels = {n: rule_words.setting_and_value(house, s) for n, s in settings.items()}
            yield from self._one_rule(settings[(yield Pick(Item.RULES.value, self._seat, labels))])

    def _one_rule(self, setting: str) -> Dialogue:
        rule, house = RULES[setting], self._state.evening.house
        # A number of coins, losses or lives is picked as itself.
        values = {v if type(v) is int else n: v for n, v in enumerate(rule.values, 1)}
        labels = {n: rule_words.choice(house, setting, value) for n, value in values.items()}
        pick = Pick(rule.title, self._seat, labels, lines=(rule.meaning,))
        if setting == "forfeit":
            pick = replace(pick, own_words=setting, patience_s=READING_S)
        yield from self._agree(setting, values[(yield pick)])

    def _how_to_play(self) -> Dialogue:
        yield self._page(Item.HOW_TO_PLAY.value, rule_words.how_to_play(self._state.evening.house))

    def _rules_in_force(self) -> Dialogue:
        house = self._state.evening.house
        yield self._page(rule_words.title(house), rule_words.in_force(house))

    def _page(self, title: str, lines: tuple[str, ...]) -> OkPrompt:
        return OkPrompt(title, frozenset({self._seat}), lines=lines, patience_s=READING_S)

    def _show(self, view: type[OkPrompt], item: Item, patience_s: float) -> Dialogue:
        yield view(item.value, frozenset({self._seat}), patience_s=patience_s)

    def _reseat(self) -> Dialogue:
        if (yield Pick(prompts.RESEAT, self._seat, prompts.SURE)) != 1:
            self._state.remark(Reseat())

    def _new_table(self) -> Dialogue:
        if (yield Pick(prompts.NEW_TABLE, self._seat, prompts.SURE)) != 1:
            yield from clear_the_table(self._flow, self._seat)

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
        if player == self._flow.walked_off:
            yield from play_on_without(self._flow, self._seat, player)
            return
        if self._may_have_gone().get(seat) != player:
            raise RuleError(prompts.is_back(state.name(player)))
        move = moves.Leave(player, voids=True, keeps_seat=player in state.people.values())
        needless = state.is_house(player) and not seating.cost_of(state.evening, move)
        if needless or (yield from seating.excuse(state, self._seat, move)):
            state.play(move)

    def _swap(self) -> Dialogue:
        """A seat that is being kept has nobody there to ask."""
        state, player, evening = self._state, self._player, self._state.evening
        seats = {seat: prompts.empty(seat) for seat in state.seats} | by_seat(
            state, evening.present
        )
        barred = (self._seat, *evening.kept_seats)
        options = {seat: label for seat, label in seats.items() if seat not in barred}
        seat = yield Pick(prompts.WHICH_SEAT, self._seat, options)
        if seat in state.evening.kept_seats:
            raise RuleError(prompts.not_your_seat(seat))
        if other := state.people.get(seat):
            title = prompts.swap(state.name(player), state.name(other))
            if not (yield from agreed(state, self._seat, title, jury=frozenset({seat}))):
                return
        state.play(moves.Swap(player, seat))

    def _may_be_dead(self) -> frozenset[int]:
        """Not a seat whose phone is in touch, for which nobody else may call."""
        state = self._state
        return state.keypads.difference({self._seat}, state.phones.connected(state.evening))

    def _only_phones_may_be_dead(self) -> bool:
        state, seats = self._state, self._may_be_dead()
        phones = seats & state.phones.working(state.evening)
        return bool(phones) and not any(map(state.has_keys, seats - phones))

    def _dead_keypad(self) -> Dialogue:
        state = self._state
        others = by_seat(state, [state.people[seat] for seat in self._may_be_dead()])
        whose = prompts.WHOSE_PHONE if self._only_phones_may_be_dead() else prompts.WHOSE_KEYPAD
        dead = yield Pick(whose, self._seat, others)

        def silent() -> bool:
            return dead in self._may_be_dead()

        title = prompts.is_dead(others[dead], phone=dead in state.phones.working(state.evening))
        if (
            yield from agreed(state, self._seat, title, prompts.DEAD_MEANS, matters=silent)
        ) and silent():
            state.dead_keypads.setdefault(dead, Fault(FaultKind.SAID_DEAD))
            state.phones.said_dead.add(state.people[dead])


def _volume(state: TableState, seat: int) -> Dialogue:
    now = state.machine.volume or 0
    levels = {level: prompts.volume(level, now=level == now) for level in range(LOUDEST + 1)}
    state.remark(SetVolume((yield Pick(Item.VOLUME.value, seat, levels, steps_from=now))))


def _hotspot(state: TableState, seat: int) -> Dialogue:
    if (yield from _sure_and_agreed(state, seat, prompts.START_HOTSPOT, prompts.HOTSPOT_MEANS)):
        state.remark(StartHotspot())


def _shut_down(state: TableState, seat: int) -> Dialogue:
    if (yield from _sure_and_agreed(state, seat, prompts.SHUT_DOWN, prompts.SHUT_DOWN_MEANS)):
        state.remark(ShutDown())


def _sure_and_agreed(state: TableState, seat: int, question: str, meaning: str) -> Asking[bool]:
    """It stops everybody's game, so one of any others at the table must agree."""
    sure = (yield Pick(question, seat, prompts.SURE, lines=(meaning,))) != 1
    return sure and (yield from agreed(state, seat, question, meaning))
