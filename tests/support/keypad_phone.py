"""A phone as a keypad, with no server between it and a stored table."""

from dataclasses import replace

from spoof_table.values.phones import InTouch, Join, Place, Role, Tap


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
        return [button.label for button in self.buttons() if button.role is not Role.TAKEN]

    @property
    def title(self):
        return next((part.title for part in self.view.parts if part.title), "")

    @property
    def lines(self):
        return [line for part in self.view.parts for line in part.lines]

    @property
    def due(self):
        return any(part.due for part in self.view.parts)

    @property
    def told(self):
        """All that it is sent, but for the tickets, which are random."""
        parts = [replace(part, buttons=[b.label for b in part.buttons]) for part in self.view.parts]
        return replace(self.view, parts=parts)

    def buttons(self, *places):
        parts = (part for part in self.view.parts if part.place in (places or Place))
        return [button for part in parts for button in part.buttons]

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

    def aim_at(self, label, *places):
        """The tap, to be sent whenever the test likes."""
        assert str(label) in self.labels, (label, self.title, self.labels)
        return next(Tap(b.ticket) for b in self.buttons(*places) if b.label == str(label))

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
