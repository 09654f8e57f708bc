"""Test my table, from the menu. The truth is what the player says that they are showing."""

from spoof_table.referee.dialogues.conversation import Asking, CameraView, Dialogue, Pick, ShowHand
from spoof_table.referee.flow import Flow
from spoof_table.rules.house import RuleError
from spoof_table.values.records import KeepSelfTest
from spoof_table.values.self_test import HOLD_S, SelfTest, Shown, Wanted, hands_to_show
from spoof_table.words import self_test as words

PATIENCE_S = 90.0
_MOST_ADVICE = 3  # lines, which is all that fits above the choices
_NOTHING, _REPORT, _BOTH = 1, 2, 3


def test_my_table(flow: Flow, seat: int) -> Dialogue:
    everyone = frozenset(flow.state.seats)
    if not (yield CameraView(words.CLEAR_THE_PADS, everyone, patience_s=PATIENCE_S)):
        return
    checks, shown = flow.state.pad_checks, list[Shown]()
    if not (hands := hands_to_show(checks)):
        raise RuleError(words.no_pads(checks))
    for wanted in hands:
        said = (words.progress(len(shown), len(hands)), *map(words.verdict, shown[-1:]))
        if not (hand := (yield from _one_hand(flow, wanted, " ".join(said)))):
            break
        shown.append(hand)
    if shown:
        yield from _result(flow, seat, SelfTest(checks, tuple(shown)))


def _one_hand(flow: Flow, wanted: Wanted, so_far: str) -> Asking[Shown | None]:
    everyone, title = frozenset(flow.state.seats), words.show(wanted)
    lines = (words.how(wanted), words.THEN_OK, so_far)
    if not (yield ShowHand(title, everyone, lines=lines, patience_s=PATIENCE_S)):
        return None
    before, hold = flow.pads.latest.get(wanted.pad), (words.HOLD_STILL,)
    yield ShowHand(title, frozenset(), lines=hold, patience_s=HOLD_S, counting=wanted.pad)
    seen = flow.pads.latest.get(wanted.pad)
    return Shown(wanted, seen if seen and seen.steady and seen is not before else None)


def _result(flow: Flow, seat: int, test: SelfTest) -> Dialogue:
    options = {_NOTHING: words.KEEP_NOTHING, _REPORT: words.KEEP_REPORT, _BOTH: words.KEEP_BOTH}
    choice = yield Pick(
        words.score(test),
        seat,
        options,
        fallback=_NOTHING,
        others=frozenset(flow.state.seats) - {seat},
        lines=tuple(words.advice(test)[:_MOST_ADVICE]),
        patience_s=PATIENCE_S,
    )
    if choice != _NOTHING:
        flow.state.remark(KeepSelfTest(test, with_pictures=choice == _BOTH))
