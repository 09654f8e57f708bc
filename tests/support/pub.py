"""A table to tell stories about. Everything goes through the real script runner and referee."""

from pathlib import Path

from spoof_table.cli.commentary import as_events
from spoof_table.script.runner import Script
from spoof_table.view.build import view_of
from spoof_table.words import commentary
from spoof_vision.reading import MOVING, REST_S, Hindrance, Reading, Sighting, State


def reading_of(hand):
    """Such as "2" on the squares, a guess of "2?", "2h" in a heap, "2p" in a palm, or "fist".

    A hindrance follows a slash, as in "1/covered".
    """
    hand, _, why = hand.partition("/")
    hindrance, sure = Hindrance(why) if why else None, not (why or hand.endswith("?"))
    if (hand := hand.rstrip("?")).isalpha():
        return Reading(State(hand), sure=sure, hindrance=hindrance)
    coins = int(hand[:1] or 0)
    return Reading(
        State.PALM if hand.startswith("0") else State.COINS,
        coins,
        sure,
        palm=(128, 128) if hand.endswith("p") else None,
        squared=sure and hand.isdigit() and coins > 0,
        hindrance=hindrance,
    )


class Pub:
    def __init__(self, seed=0, folder=Path()):
        self.events, self.said, self.moves = [], [], []
        self.script = Script([self._listen], folder, seed)
        self.referee = self.script.referee

    def _listen(self, record):
        self.events += as_events(record)
        self.moves += [record.move] if record.move else []
        for happening in record.happenings:
            self.said += commentary.say(happening, record.evening)

    def play(self, lines):
        for line in lines.splitlines():
            self.script.play(line)
        return self

    def calls(self, **calls):
        return self.play("\n".join(f"call {name} {call}" for name, call in calls.items()))

    def open(self, **hands):
        return self.play("open " + " ".join(f"{name}={hand}" for name, hand in hands.items()))

    def hear(self, news):
        self.script.loop.post(news)
        self.script.clock.advance(0.05)

    def film(self, where, stages, each_s=0.6):
        """As the camera reports a reveal: movement, a steady sighting, and the same once rested.

        A stage lasts as long as follows its colon. One that ends in "~" is only a glimpse.
        """
        for stage in stages.split():
            hand, _, seconds = stage.partition(":")
            seconds, reading = float(seconds or each_s), reading_of(hand.rstrip("~"))
            self.hear(Sighting(where, MOVING, steady=False, rested=False))
            steady = hand != "moving" and not hand.endswith("~")
            if hand != "moving":
                self.hear(Sighting(where, reading, steady, rested=False))
            self.script.clock.advance(min(seconds, REST_S))
            if steady and seconds >= REST_S:
                self.hear(Sighting(where, reading))
            self.script.clock.advance(max(0, seconds - REST_S))
        return self

    def all(self, kind, field="player"):
        return [event[field] for event in self.events if event["event"] == kind]

    @property
    def view(self):
        return view_of(self.referee)

    def seat(self, name):
        return next(seat for seat in self.view.seats if seat.name == name)

    def step_to(self, name, number):
        """Answer on three buttons: Up until the screen shows the number, then OK."""
        for _ in range(40):
            self.play(f"press {name} up")
            view = self.view
            pointed = [n.value for n in view.numbers if n.pointed_at]
            shown = [view.panel.chosen] if view.panel else pointed or [self.seat(name).entry]
            if shown == [number]:
                return self.play(f"press {name} ok")
        raise AssertionError(f"{number} cannot be stepped to")

    def choose(self, name, label):
        view = self.view
        options = view.panel.options if view.panel else [(n.value, n.name) for n in view.numbers]
        (number,) = (n for n, text in options if text.startswith(label))
        return self.step_to(name, number)


def seat(*names, seed=0, start=True, **rules):
    pub = Pub(seed).play("players " + " ".join(names))
    for rule, value in rules.items():
        pub.play(f"set {rule} {value}")
    return pub.play(f"start {names[0]}") if start else pub
