"""What Test my table asks for, and what it advises."""

from collections.abc import Iterator, Sequence

from spoof_table.values.self_test import Outcome, Pose, SelfTest, Shown, Wanted
from spoof_table.words import pads as pad_words
from spoof_vision.reading import State

CLEAR_THE_PADS = "Find three coins, clear the pads, then press OK"
CLEAR_THE_PADS_AT_A_TERMINAL = "Find three coins, and clear the pads."
HOLD_STILL = "Hold it still"
THEN_OK = "Hold it there, and press OK at any seat."
NO_PADS = "the camera sees no pad, so there is nothing to test; see Camera set-up"
KEEP_NOTHING = "Done"
KEEP_REPORT = "Save a report, with no pictures"
KEEP_BOTH = "Save the pictures too, for tuning"
SAVED = "The report is saved. The landlord's page has it, and so has: spoof doctor --report"

_COINS = ("no coins", "one coin", "two coins", "three coins")
_POSES = {
    Pose.SPREAD: "{coins}, in your palm",
    Pose.FROM_A_FIST: "{coins}, out of a fist",
    Pose.ON_THE_PAD: "{coins}, on the pad",
    Pose.FIST: "a fist",
}
_HOW = {
    Pose.SPREAD: "Open your hand flat, just over the pad, with any coins apart.",
    Pose.FROM_A_FIST: "Squeeze, then open over the pad as you would in a game.",
    Pose.ON_THE_PAD: "Lay them on the pad, and take your hand away.",
    Pose.FIST: "Keep it shut, just over the pad.",
}
_POOR, _GOOD = 0.6, 0.8  # shares of hands that were counted right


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
    if not hand.sighting:
        return "The last one was never still."
    reading = hand.sighting.reading
    if hand.outcome is Outcome.WRONG:
        return f"The last one was wrong: it counted {reading.coins}."
    seen = {State.FIST: "saw a fist", State.BARE: "saw a bare pad"}.get(reading.state, "was unsure")
    return f"The last one would have been asked about: it {seen}."


def score(test: SelfTest) -> str:
    right, asked, wrong = (test.outcomes[outcome] for outcome in Outcome)
    return f"{right} right, {asked} asked about and {wrong} wrong, of {len(test.shown)}"


def advice(test: SelfTest) -> list[str]:
    """What to change, with the likeliest cause first."""
    if said := [*_about_the_pads(test), *_about_the_hands(test)]:
        return said
    if _share_right(test.shown) >= _GOOD:
        return ["Nothing needs changing. When the table is unsure in a game, it asks."]
    return ["Add soft light from above, or bring the camera closer, and test again."]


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
        if len(here) > 2 and _share_right(here) < _POOR / 2 and _share_right(others) >= _GOOD:
            yield f"{pad_words.named([pad])} did far worse: move it in, or out of a shadow."


def _about_the_hands(test: SelfTest) -> Iterator[str]:
    def share(pose: Pose) -> float:
        return _share_right([hand for hand in test.shown if hand.wanted.pose is pose])

    if sum(not hand.sighting for hand in test.shown) > 1:
        yield "Some hands were never still: rest them on the pad, and steady the camera."
    if share(Pose.SPREAD) < _POOR and share(Pose.ON_THE_PAD) >= _GOOD:
        yield "Coins are counted better on the pad than in a hand, so tip them out."
    elif share(Pose.FROM_A_FIST) < _POOR and share(Pose.SPREAD) >= _POOR:
        yield "Heaps are the trouble, so spread the coins with a thumb as you open."
    if test.outcomes[Outcome.WRONG]:
        yield "Check each total until the counter has been tuned on your pictures."


def _share_right(hands: Sequence[Shown]) -> float:
    return sum(hand.outcome is Outcome.RIGHT for hand in hands) / len(hands) if hands else 1
