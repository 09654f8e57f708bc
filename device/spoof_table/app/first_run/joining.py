"""The last step of the first run, which is shown over a table that has already started."""

from pygame import Rect, Surface
from pygame.event import Event

from spoof_table.app.first_run.controls import PageControls
from spoof_table.screen.pages.first_run import FirstRunScreen
from spoof_table.values.first_run import Caption, FirstRunPage, FirstRunStep, Way
from spoof_table.values.inputs import Button
from spoof_table.values.view import View
from spoof_table.words import first_run as words


class Joining:
    """The code to scan, and what to do next. It gives way as soon as the table needs the screen."""

    def __init__(self, steps: tuple[FirstRunStep, ...], way: Way) -> None:
        self.screen, self._controls = FirstRunScreen(), PageControls()
        self._steps, self._way = steps, way
        self._page: FirstRunPage | None = None
        self._dismissed = False

    def is_over(self, view: View) -> bool:
        return self._dismissed or bool(view.panel or view.numbers)

    def handle(self, event: Event) -> None:
        if self._page:
            meaning = self._controls.meaning(event, self._page, self.screen.targets)
            self._dismissed |= meaning is Button.OK

    def show(self, on: Surface, view: View) -> list[Rect]:
        self._page = FirstRunPage(
            FirstRunStep.JOIN,
            self._steps,
            words.JOIN if view.address else words.NO_PHONES,
            view.notice or (words.JOIN_HINT if view.address else words.NO_PHONES_HINT),
            words.PLAY,
            address=view.address,
            lines=tuple(map(Caption, words.HOW_TO_JOIN[self._way])),
        )
        return self.screen.show(on, self._page)
