"""What Test my table asks for, and what it advises."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spoof_table.values.self_test import Outcome, SelfTest, Showing, Shown, Wanted
from spoof_table.words import pads as pad_words
from spoof_vision.reading import Hindrance, State
from spoof_vision.set_up.view import FLICKER, PadCheck

CLEAR_THE_PADS = "Find three coins, clear the pads, then press OK"
CLEAR_THE_PADS_AT_A_TERMINAL = "Find three coins, and clear the pads."
HOLD_STILL = "Keep still"
THEN_OK = "Then press OK at any seat."
_NO_PADS = "the camera sees no pad, so there is nothing to test; see Camera set-up"
KEEP_NOTHING = "Done"
KEEP_REPORT = "Save a report, with no pictures"
KEEP_BOTH = "Save the pictures too, for tuning"
SAVED = "The report is saved. The landlord's page has it, and so has: spoof doctor --report"

_COINS = ("no coins", "one coin", "two coins", "three coins")
_POSES = {
    Showing.ON_THE_PAD: "{coins}, on the squares",
    Showing.PALM: "no coins, so show your palm",
    Showing.FIST: "a fist",
}
_HOW = {
    Showing.ON_THE_PAD: "Lay one coin to a square, and take your hand away.",
    Showing.PALM: "Open your hand flat, palm up, just over the pad.",
    Showing.FIST: "Keep it shut, just over the pad.",
}
_POOR, _GOOD = 0.3, 0.9  # shares of hands that were counted right


class _Snag(NamedTuple):
    """Why a hand would have been asked about, and what to do if that keeps happening."""

    what: str
    remedy: str


_RESTLESS = _Snag("it was never still", "steady the camera, and keep shadows off the pad")
_BARE = _Snag("the pad looked bare", "check the pad's number, and try brighter coins")
_CLOSED = _Snag("the hand looked closed", "turn your palm up, and spread your fingers")
_IN_THE_WAY = _Snag("a hand was over the squares", "take your hand right off the pad")
_OFF_THE_SQUARES = _Snag(
    "the coins were not each in a square", "centre them, and reprint any pad with no squares"
)
_UNSURE = _Snag("the counter was unsure", "add soft light from above, or bring the camera closer")
_HINDERED = {
    Hindrance.COVERED: _Snag("something covered the pad", "keep glasses and arms off it"),
    Hindrance.NEIGHBOUR: _Snag(
        "the hand came from another side", "turn each pad so that its words face its player"
    ),
    Hindrance.DARK: _Snag("it was too dark", "add light"),
    Hindrance.FLICKER: _Snag("the light flickered", FLICKER[1]),
    Hindrance.GLARE: _Snag("there was glare on the pad", "move the pad or the lamp"),
}


def show(wanted: Wanted) -> str:
    hand = _POSES[wanted.pose].format(coins=_COINS[wanted.coins])
    return f"{pad_words.named([wanted.pad])}: {hand}"


def how(wanted: Wanted) -> str:
    return _HOW[wanted.pose]


def progress(done: int, of: int) -> str:
    return f"This is hand {done + 1} of {of}."


def verdict(hand: Shown) -> str:
    if hand.outcome is Outcome.RIGHT:
        return "The last one was right."
    if hand.reading and hand.outcome is Outcome.WRONG:
        return f"The last one was wrong: it counted {hand.reading.coins}."
    return f"The last one would have been asked about: {_snag(hand).what}."


def score(test: SelfTest) -> str:
    right, asked, wrong = (test.outcomes[outcome] for outcome in Outcome)
    return f"{right} right, {asked} asked about and {wrong} wrong, of {len(test.shown)}"


def advice(test: SelfTest) -> list[str]:
    """What to change, with the likeliest cause first."""
    said = [*_about_the_pads(test), *_about_the_hands(test)]
    return said or ["Nothing needs changing. When the table is unsure in a game, it asks."]


def no_pads(checks: Sequence[PadCheck]) -> str:
    if any(pad.flickers for pad in checks):
        return f"{pad_words.TOO_MUCH_FLICKER}; {FLICKER[1]}"
    return _NO_PADS


def not_saved(why: str | None) -> str:
    return f"The test could not be saved: {why}."


def _about_the_pads(test: SelfTest) -> Iterator[str]:
    for problem in dict.fromkeys(pad.problem for pad in test.pads):
        if problem:
            pads = pad_words.named(pad.seat for pad in test.pads if pad.problem == problem)
            yield f"{pads}: {problem[0].lower()}; {problem[1]}."
    for pad in (pad.seat for pad in test.pads if not pad.problem):
        here = [hand for hand in test.shown if hand.wanted.pad == pad]
        others = [hand for hand in test.shown if hand.wanted.pad != pad]
        poor = len(here) > 2 and _share_right(here) < _POOR
        if poor and others and _share_right(others) >= _GOOD:
            yield f"{pad_words.named([pad])} did far worse: move it in, or out of a shadow."


def _about_the_hands(test: SelfTest) -> Iterator[str]:
    if test.outcomes[Outcome.WRONG]:
        yield "Check each total until the counter has been tuned on your pictures."
    snags = Counter(_snag(hand) for hand in test.shown if hand.outcome is Outcome.ASKED)
    for snag, times in snags.most_common():
        if times > 1 or _share_right(test.shown) < _GOOD:
            yield f"For {times} of them {snag.what}: {snag.remedy}."


def _snag(hand: Shown) -> _Snag:
    if not (reading := hand.reading):
        return _RESTLESS
    if reading.hindrance:
        return _HINDERED[reading.hindrance]
    if reading.state is State.BARE:
        return _BARE
    if hand.wanted.pose is not Showing.ON_THE_PAD:
        return _CLOSED if reading.state is State.FIST else _UNSURE
    if reading.palm or reading.state is State.FIST:
        return _IN_THE_WAY
    return _OFF_THE_SQUARES if reading.sure else _UNSURE


def _share_right(hands: Sequence[Shown]) -> float:
    return sum(hand.outcome is Outcome.RIGHT for hand in hands) / len(hands) if hands else 1
