"""The whole picture, as pieces."""

from pathlib import Path

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes
from spoof_table.screen.drawing.layout import RIGHT
from spoof_table.screen.drawing.painter import Painter, Stopwatch
from spoof_table.screen.moments import duel, loser, recap, reveal
from spoof_table.screen.pages import idle
from spoof_table.screen.play import ring
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.moments import Duel, Loser, Lull, RevealMoment
from spoof_table.values.view import View
from spoof_vision.set_up.view import SetUp

USUAL_SIZE = (1280, 720)


class Screen:
    """Draws views, repainting only what has changed."""

    def __init__(self, *, flat: bool = False, calm: bool = False) -> None:
        """A flat one lies in the table and faces whoever it speaks to. A calm one is still."""
        self.targets = Targets()
        self._flat, self._calm = flat, calm
        self._painter, self._stopwatch = Painter(), Stopwatch()
        self._sideways = Surface((0, 0))
        self._shown: object = None

    @property
    def moving(self) -> bool:
        return self._stopwatch.running

    def forget(self) -> None:
        self._shown = None
        self._painter.forget()

    def show(
        self,
        on: Surface,
        view: View,
        set_up: SetUp | None = None,
        now: float | None = None,
        keyboard: int | None = None,
    ) -> list[Rect]:
        """Returns what it repainted. With no time, nothing is caught moving."""
        if (picture := (view, set_up, keyboard, on.get_size())) == self._shown and not self.moving:
            return []
        self._shown = picture
        self._stopwatch.next_picture(None if self._calm else now)
        if not (self._flat and on.get_height() > on.get_width()):
            return self._paint(on, view, set_up, keyboard)
        # People sit along the long sides of a flat screen, whichever way up it thinks it is.
        if self._sideways.get_size() != on.get_size()[::-1]:
            self._sideways = Surface(on.get_size()[::-1])
        patches = self._paint(self._sideways, view, set_up, keyboard)

        def turned(box: Rect) -> Rect:
            return Rect(box.y, on.get_height() - box.right, box.h, box.w)

        kinds = vars(self.targets).values()
        self.targets = Targets(*({key: turned(box) for key, box in kind.items()} for kind in kinds))
        return [
            on.blit(pygame.transform.rotate(self._sideways.subsurface(patch), RIGHT), turned(patch))
            for patch in patches
        ]

    def _paint(
        self, on: Surface, view: View, set_up: SetUp | None, keyboard: int | None
    ) -> list[Rect]:
        scene = Scene(on.get_rect(), view, self._stopwatch, keyboard, flat=self._flat)
        self.targets = _compose(scene, set_up)
        with shapes.underlining_sixes(self._flat):
            return self._painter.paint(on, scene.pieces)


def draw(on: Surface, view: View, set_up: SetUp | None = None, *, flat: bool = False) -> None:
    Screen(flat=flat).show(on, view, set_up)


def save(view: View, path: Path, size: tuple[int, int] = USUAL_SIZE, *, flat: bool = False) -> None:
    surface = Surface(size)
    draw(surface, view, flat=flat)
    with path.open("wb") as file:  # pygame's own errors do not say what went wrong with a file
        pygame.image.save(surface, file, "png")


def _compose(scene: Scene, set_up: SetUp | None) -> Targets:
    if scene.view.idle:
        return idle.compose(scene, scene.view.idle)
    match moment := scene.view.moment:
        case RevealMoment():
            return reveal.compose(scene, moment)
        case Duel():
            return duel.compose(scene, moment)
        case Loser():
            return loser.compose(scene, moment)
        case Lull():
            return recap.compose(scene, moment)
    return ring.compose(scene, set_up)
