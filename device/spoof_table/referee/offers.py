"""What a seat is being asked, as buttons. Each stands for the keys that would say the same.

This follows `keys.py`: open questions have the first claim on a key, and play has the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.conversation import (
    YES,
    Agreement,
    Conversation,
    Pick,
    ServiceView,
    Vote,
)
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.flow import Flow
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.state import Phase
from spoof_table.rules.round import Player, Round
from spoof_table.values.inputs import Button, Key, keys_for
from spoof_table.values.phones import ButtonStyle
from spoof_table.words import phones as words
from spoof_table.words import prompts
from spoof_table.words import screen as screen_words


@dataclass(frozen=True)
class Choice:
    """One button."""

    label: str
    look: ButtonStyle
    keys: tuple[Key, ...]
    about: object = field(compare=False)  # the very question or turn that it answers
    whose: Player | None = None  # call or hand it gives

    def is_still(self, other: "Choice") -> bool:
        return self == other and self.about is other.about


@dataclass(frozen=True)
class Choices:
    """All that one seat can do now."""

    title: str = ""
    lines: tuple[str, ...] = ()
    buttons: tuple[Choice, ...] = ()
    due: bool = False

    def and_then(self, later: "Choices") -> "Choices":
        """With those of the later buttons whose keys these leave alone."""
        claimed = {button.keys[:1] for button in self.buttons}
        spare = tuple(button for button in later.buttons if button.keys[:1] not in claimed)
        lines = (*self.lines, later.title) if self.title and later.due and spare else self.lines
        return Choices(
            self.title or later.title,
            lines if self.title else (*lines, *later.lines),
            self.buttons + spare,
            self.due or later.due,
        )


def choices_at(flow: Flow, seat: int) -> Choices:
    questions, choices = flow.questions, Choices()
    if (shown := questions.shown) and isinstance(service := shown.question, ServiceView):
        tries = _ok(words.OK, service), _minor(words.FINISH, Button.MENU, service)
        return Choices(service.title, buttons=tries)
    for conversation in dict.fromkeys((questions.at(seat), shown, questions.ceremony)):
        if conversation and (asked := _question(conversation, seat)):
            choices = choices.and_then(asked)
            if _takes_every_key(conversation):
                return choices
    return choices if flow.held_up else choices.and_then(_play(flow, seat))


def _takes_every_key(conversation: Conversation) -> bool:
    question = conversation.question
    return isinstance(question, Pick) or (isinstance(question, Agreement) and question.keyed)


def _question(conversation: Conversation, seat: int) -> Choices | None:
    """None if it is no business of this seat's."""
    question, own, buttons = conversation.question, seat == conversation.owner, []
    if isinstance(question, Pick) and seat in (question.seat, *question.others):
        return _pick(question, due=conversation.topic.holds_up_play)
    if not isinstance(question, Vote):
        return None
    agreement = isinstance(question, Agreement)
    keyed = isinstance(question, Agreement) and question.keyed
    if votes := seat in question.seats - conversation.votes:
        keys = keys_for(YES) if keyed else [Button.OK]
        buttons.append(
            Choice(words.AGREE if agreement else words.OK, ButtonStyle.OK, (*keys,), question)
        )
    if own or (keyed and votes):
        label = words.DISAGREE if agreement and votes else words.BACK
        buttons.append(_minor(label, Button.BACK, question))
    lines = question.lines if votes else (*question.lines, words.ASKING_THE_OTHERS)
    due = votes and (agreement or not own)
    return Choices(question.title, lines, tuple(buttons), due) if buttons or keyed else None


def _pick(pick: Pick, *, due: bool) -> Choices:
    buttons = [
        Choice(
            label or str(n),
            ButtonStyle.OPTION if label else ButtonStyle.NUMBER,
            (*keys_for(n),),
            pick,
        )
        for n, label in pick.options.items()
    ]
    if pick.fallback is None:
        buttons.append(_minor(words.CLOSE, Button.BACK, pick))
    return Choices(pick.title, pick.lines, tuple(buttons), due)


def _play(flow: Flow, seat: int) -> Choices:
    evening, turn = flow.evening, flow.turn
    if flow.idle:
        return Choices(words.ASLEEP, buttons=(_ok(words.WAKE, turn),))
    if seat in evening.kept_seats:
        # The second OK answers "Is that you?", which a phone need not be asked.
        return Choices(buttons=(Choice(words.COME_BACK, ButtonStyle.OK, (Button.OK,) * 2, turn),))
    if seat not in evening.seated:
        return Choices()
    choices, player = Choices(), flow.speaks_for(seat)
    if showdown := flow.showdown:
        choices = _dispute(flow, seat, showdown).and_then(_hand(flow, seat, player, showdown))
    elif evening.round and player == evening.round.caller:
        choices = _call(flow, seat, player, evening.round)
    elif flow.phase is Phase.BETWEEN_GAMES:
        choices = Choices(buttons=(_ok(words.PLAY_AGAIN if evening.game else words.START, turn),))
    if not flow.showdown and evening.seated[seat] in flow.pad_watch.uncleared:
        choices = replace(choices, lines=(*choices.lines, words.CLEAR_YOUR_PAD))
    return choices.and_then(Choices(buttons=tuple(_at_any_time(flow, seat))))


def _call(flow: Flow, seat: int, player: Player, round_: Round) -> Choices:
    title = words.YOUR_CALL if round_.coins_fixed else words.FISTS_OUT
    title = words.CALL_BLIND if round_.blind else title
    if player != flow.evening.seated[seat]:
        title = words.call_for(flow.state.name(player))
    free = set(round_.open_calls)
    numbers = (
        _number(n, player, flow.turn)
        if n in free
        else Choice(str(n), ButtonStyle.TAKEN, (), flow.turn)
        for n in range(round_.full_house + 1)
    )
    return Choices(title, buttons=tuple(numbers), due=True)


def _hand(flow: Flow, seat: int, player: Player, showdown: Showdown) -> Choices:
    """It says whether a hand is in, and never what it is."""
    if player not in showdown.round.players:
        return Choices()
    if player not in showdown.due:
        return Choices(words.NOT_YOUR_TURN_TO_SHOW)
    numbers = tuple(_number(n, player, showdown) for n in range(showdown.round.house.coins + 1))
    who, doubt = flow.state.name(player), showdown.asked.get(player)
    if player != flow.evening.seated[seat]:
        return Choices(words.hand_for(who), buttons=numbers, due=doubt is not None)
    if doubt and not flow.pads.fault:
        advice = screen_words.ask({player: doubt}, flow.evening)
        return Choices(words.YOUR_HAND, (advice,), numbers, due=True)
    if doubt:
        return Choices(words.YOUR_HAND, buttons=numbers, due=True)
    if player in showdown.being_counted:
        return Choices(words.BEING_COUNTED, buttons=numbers)
    if player in showdown.awaited:
        return Choices(words.SHOW_OR_TAP, (screen_words.OPEN_HINT,), numbers)
    return Choices(words.HAND_IS_IN, buttons=numbers)


def _dispute(flow: Flow, seat: int, showdown: Showdown) -> Choices:
    own = next((dispute for dispute in showdown.disputes if dispute.seat == seat), None)
    if not (dispute := own or next(iter(showdown.disputes), None)):
        return Choices()
    title, _ = prompts.disputed(dispute, flow.evening)
    if own:
        withdraw = _minor(words.WITHDRAW, Button.BACK, showdown)
        return Choices(title, (words.ASKING_THE_OTHERS,), (withdraw,))
    if seat == flow.evening.seat_of[dispute.player]:
        return Choices(title)
    agree = _ok(words.held(flow.state.name(dispute.player), dispute.claimed), showdown)
    return Choices(title, buttons=(agree,), due=True)


def _at_any_time(flow: Flow, seat: int) -> Iterator[Choice]:
    turn, walker = flow.turn, flow.walked_off
    if walker and walker != flow.speaks_for(seat) and _may_excuse(flow, seat, walker):
        yield _ok(words.play_on_without(flow.state.name(walker)), turn)
    if turn.may_take_back(seat, flow.state.now):
        yield _minor(words.TAKE_BACK, Button.BACK, turn)
    elif Fixing(flow).callers:
        yield _minor(words.FIX, Button.BACK, None)
    yield _minor(words.MENU, Button.MENU, None)


def _may_excuse(flow: Flow, seat: int, walker: Player) -> bool:
    cost = seating.cost_of(flow.evening, seating.stepping_away(walker))
    return not cost and seat not in flow.turn.excusing


def _number(number: int, whose: Player, about: object) -> Choice:
    return Choice(str(number), ButtonStyle.NUMBER, (*keys_for(number),), about, whose)


def _ok(label: str, about: object) -> Choice:
    return Choice(label, ButtonStyle.OK, (Button.OK,), about)


def _minor(label: str, key: Button, about: object) -> Choice:
    return Choice(label, ButtonStyle.MINOR, (key,), about)
