"""What the open questions add to the view."""

import math
from dataclasses import replace

from spoof_table.referee.dialogues.conversation import (
    Agreement,
    CameraView,
    Conversation,
    OkPrompt,
    PageAddress,
    Pause,
    Pick,
    ServiceView,
    ShowHand,
    Topic,
)
from spoof_table.referee.flow import Flow
from spoof_table.values.view import Number, Page, Panel, View
from spoof_table.words import prompts
from spoof_table.words import screen as words
from spoof_table.words.controls import KEYPAD

_MOST_NAMED = 3
_PAGES: dict[type, Page] = {
    CameraView: Page.CAMERA,
    PageAddress: Page.PHONE,
    ServiceView: Page.SERVICE,
}


def with_the_questions(view: View, flow: Flow) -> View:
    held, shown = flow.questions.table_question, flow.questions.shown
    if held and not isinstance(held.question, Agreement):
        view = _with_the_table_question(view, held, flow)
    if agreeing := flow.questions.agreeing:
        return replace(view, panel=_agreement(agreeing, flow))
    if not shown:
        return view
    # Only a menu between games has the whole screen, and never a phone's.
    small = shown.topic is not Topic.MENU or not flow.evening.between_games or shown.on_phone
    panel = replace(_panel(shown, flow), small=small)
    if isinstance(shown.question, ShowHand) and shown.question.counting:
        view = replace(view, counting=frozenset({shown.question.counting}))
        panel = replace(panel, hint="")
    return replace(view, panel=panel, numbers=view.numbers if small else ())


def _agreement(conversation: Conversation, flow: Flow) -> Panel:
    question, state = conversation.question, flow.state
    assert isinstance(question, Agreement)
    jury = tuple(sorted(question.jury.intersection(state.seats) - conversation.voted))
    named = [state.name_at(seat) for seat in jury] if len(jury) <= _MOST_NAMED else []
    hint = prompts.to_agree(named, question.needed - len(conversation.ayes))
    seconds = math.ceil(conversation.seconds_left(state.now)), math.ceil(question.patience_s)
    lines = (" ".join(question.lines),) if question.lines else ()
    yes, no = (words.told(answer, state.controls(jury)) for answer in words.ANSWERS)
    return Panel(
        question.title,
        lines,
        hint=hint,
        jury=jury,
        answers=(yes, no),
        seconds_left=seconds,
        small=True,
    )


def _with_the_table_question(view: View, held: Conversation, flow: Flow) -> View:
    question = held.question
    assert question
    if held.topic is Topic.CARRY_ON:
        return replace(view, panel=_panel(held, flow), numbers=())
    if held.topic is Topic.LINE_UP and not isinstance(question, Pause):
        return replace(view, panel=replace(_panel(held, flow), small=True))
    view = replace(view, headline=question.title, speaker=None, game_over=False)
    if isinstance(question, Pause):
        story = question.lines[0]
        return replace(view, detail="", story=story, lines=(), numbers=(), just_out=None)
    said = " ".join((*question.lines, _hint(held, flow)))
    if isinstance(question, Pick):
        chosen, said = held.entry.number if held.entry else None, _hint(held, flow)
        numbers = (Number(n, name, pointed_at=n == chosen) for n, name in question.options.items())
        view = replace(view, numbers=tuple(numbers))
    seconds = math.ceil(held.seconds_left(flow.state.now))
    return replace(view, detail=f"{said} ({seconds})")


def _panel(conversation: Conversation, flow: Flow) -> Panel:
    question = conversation.question
    assert question
    options = tuple(question.options.items()) if isinstance(question, Pick) else ()
    chosen, hint = (
        conversation.entry.number if conversation.entry else None,
        _hint(conversation, flow),
    )
    if isinstance(question, ServiceView):
        tried = conversation.tried
        options = tuple((s, words.keys_tried(tried.get(s, ()))) for s in flow.state.seats)
        chosen, hint = conversation.last_tried, prompts.SERVICE_HINT
    elif conversation.topic is Topic.FIX:
        hint = f"{hint} ({math.ceil(conversation.seconds_left(flow.state.now))})"
    page = _PAGES.get(type(question), Page.WORDS)
    return Panel(question.title, question.lines, options, chosen, hint, page)


def _hint(conversation: Conversation, flow: Flow) -> str:
    question = conversation.question
    seats = (
        [question.seat]
        if isinstance(question, Pick)
        else question.seats
        if isinstance(question, OkPrompt)
        else ()
    )
    controls = flow.state.controls(seat for seat in seats if seat in flow.state.seats)
    match question:
        case ShowHand():
            return prompts.SELF_TEST_HINT
        case Pick() if conversation.missed is not None:
            return prompts.not_on_offer(conversation.missed)
        case Pick(bare_ok=int(usual), options=options) if controls == KEYPAD:
            return prompts.ok_means(options[usual])
        case Pick(seat=seat, fallback=fallback):
            hint = words.told(prompts.ANSWER_HINT if fallback else prompts.PICK_HINT, controls)
            player = flow.evening.seated.get(seat)
            named = player and conversation.topic is not Topic.CARRY_ON
            return prompts.on_keypad(flow.state.name(player), hint) if player and named else hint
    return words.told(prompts.CLOSE_HINT, controls)
