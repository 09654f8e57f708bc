"""What the open questions add to the view."""

import math
from dataclasses import replace

from spoof_table.referee.dialogues.conversation import (
    Agreement,
    CameraView,
    Conversation,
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

_PAGES: dict[type, Page] = {
    CameraView: Page.CAMERA,
    PageAddress: Page.PHONE,
    ServiceView: Page.SERVICE,
}


def with_the_questions(view: View, flow: Flow) -> View:
    if ceremony := flow.questions.ceremony:
        view = _with_the_ceremony(view, ceremony, flow)
    if not (aside := flow.questions.shown):
        return view
    assert aside.question
    if aside.topic is Topic.SEAT and not isinstance(aside.question, Pick | Agreement):
        return replace(view, notice=view.notice or aside.question.title)  # which the page shows
    # Only a menu between games has the whole screen.
    small = aside.topic is not Topic.MENU or not flow.evening.between_games
    panel = replace(_panel(aside, flow), small=small)
    if isinstance(aside.question, ShowHand) and aside.question.counting:
        view = replace(view, counting=frozenset({aside.question.counting}))
        panel = replace(panel, hint="")
    return replace(view, panel=panel, numbers=view.numbers if small else ())


def _with_the_ceremony(view: View, ceremony: Conversation, flow: Flow) -> View:
    question = ceremony.question
    assert question
    if ceremony.topic is Topic.CARRY_ON:
        return replace(view, panel=_panel(ceremony, flow), numbers=())
    if ceremony.topic is Topic.LINE_UP and not isinstance(question, Pause):
        return replace(view, panel=replace(_panel(ceremony, flow), small=True))
    view = replace(view, headline=question.title, speaker=None, game_over=False)
    if isinstance(question, Pause):
        story = question.lines[0]
        return replace(view, detail="", story=story, lines=(), numbers=(), just_out=None)
    said = " ".join(question.lines)
    if isinstance(question, Pick):
        chosen, said = ceremony.entry.number if ceremony.entry else None, _hint(ceremony, flow)
        numbers = (Number(n, name, pointed_at=n == chosen) for n, name in question.options.items())
        view = replace(view, numbers=tuple(numbers))
    seconds = math.ceil(ceremony.seconds_left(flow.state.now))
    return replace(view, detail=f"{said} ({seconds})" if said else f"{seconds}…")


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
    elif conversation.topic is Topic.FIX or isinstance(question, Agreement):
        hint = f"{hint} ({math.ceil(conversation.seconds_left(flow.state.now))})"
    page = _PAGES.get(type(question), Page.WORDS)
    return Panel(question.title, question.lines, options, chosen, hint, page)


def _hint(conversation: Conversation, flow: Flow) -> str:
    match conversation.question:
        case Agreement(keyed=True, needed=needed):
            return prompts.keyed_agreement(needed - len(conversation.votes))
        case Agreement():
            return prompts.AGREE_HINT
        case ShowHand():
            return prompts.SELF_TEST_HINT
        case Pick() if conversation.missed is not None:
            return prompts.not_on_offer(conversation.missed)
        case Pick(bare_ok=int(usual), options=options):
            return prompts.ok_means(options[usual])
        case Pick(seat=seat, fallback=fallback):
            hint = prompts.PICK_HINT if fallback is None else prompts.ANSWER_HINT
            player = flow.evening.seated.get(seat)
            named = player and conversation.topic is not Topic.CARRY_ON
            return prompts.on_keypad(flow.state.name(player), hint) if player and named else hint
    return prompts.CLOSE_HINT
