"""A phone as a keypad, with no server between it and a stored table."""

from spoof_table.values.phones import ButtonStyle, InTouch, Join, Tap


class KeypadPhone:
    def __init__(self, table, secret):
        self.table, self.secret = table, secret
        self.wake()

    @property
    def _in_touch(self):
        return frozenset(self.table.session.phones.turn())

    @property
    def view(self):
        return self.table.session.phones.turn()[self.secret]

    @property
    def labels(self):
        return [
            button.label for button in self.view.buttons if button.look is not ButtonStyle.TAKEN
        ]

    @property
    def open_seats(self):
        return {seat.number: seat.label for seat in self.view.open_seats}

    def wake(self):
        return self._say(InTouch(self._in_touch | {self.secret}))

    def lock(self):
        return self._say(InTouch(self._in_touch - {self.secret}))

    def ask(self, request):
        return self._say((self.secret, request))

    def join(self, seat, name=""):
        return self.ask(Join(seat, name))

    def aim_at(self, label):
        """The tap, to be sent whenever the test likes."""
        assert str(label) in self.labels, (label, self.view.title, self.labels)
        return next(Tap(b.ticket) for b in self.view.buttons if b.label == str(label))

    def tap(self, *labels):
        for label in labels:
            assert not self.ask(self.aim_at(label)).view.refusal
        return self

    def _say(self, news):
        self.table.session.phones.hear(news)
        self.table.wait(0.1)
        return self


def seated(table, *names):
    return [KeypadPhone(table, name).join(seat, name) for seat, name in enumerate(names, 1)]
