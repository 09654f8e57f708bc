"""Keeps a surface up to date with a picture made of pieces, by repainting only what changes."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

import pygame
from pygame import Rect, Surface

_STEPS = 12  # to a movement, so that few sizes of type are ever needed


@dataclass(frozen=True)
class Piece:
    """`paint(surface, box, *showing)` draws it. Two equal pieces look the same."""

    paint: Callable[..., object]
    box: Rect
    showing: tuple[object, ...] = ()
    turn: int = 0  # degrees anticlockwise, in quarters; `box` is where it lies once turned
    overhang: int = 0

    @property
    def reach(self) -> Rect:
        return self.box.inflate(2 * self.overhang, 2 * self.overhang) if self.overhang else self.box

    def draw(self, on: Surface) -> None:
        if not self.turn:
            self.paint(on, self.box, *self.showing)
            return
        size = self.reach.size[:: -1 if self.turn % 180 else 1]
        upright = Surface(size, pygame.SRCALPHA)
        box = upright.get_rect().inflate(-2 * self.overhang, -2 * self.overhang)
        self.paint(upright, box, *self.showing)
        on.blit(pygame.transform.rotate(upright, self.turn), self.reach)


class Painter:
    """Repaints the pieces that differ from those of the last picture."""

    def __init__(self) -> None:
        self._painted: Mapping[Hashable, Piece] = {}

    def forget(self) -> None:
        self._painted = {}

    def paint(self, on: Surface, pieces: Mapping[Hashable, Piece]) -> list[Rect]:
        """From the back, where the first must cover everything. Returns what it repainted."""
        before, self._painted = self._painted, pieces
        patches: list[Rect] = []
        for name in {**before, **pieces}:
            if (old := before.get(name)) != (new := pieces.get(name)):
                for patch in (piece.reach.clip(on.get_rect()) for piece in (old, new) if piece):
                    if patch and not any(other.contains(patch) for other in patches):
                        patches.append(patch)
        layers = list(pieces.values())
        reaches = [piece.reach for piece in layers]
        for patch in patches:
            for touched in patch.collidelistall(reaches):
                on.set_clip(reaches[touched].clip(patch))
                layers[touched].draw(on)
        on.set_clip(None)
        return patches


class Stopwatch:
    """Times each movement from the first picture that has it. It never holds anything up."""

    def __init__(self) -> None:
        self.running = False
        self._now: float | None = None
        self._began: dict[Hashable, float] = {}
        self._in_the_last: dict[Hashable, float] = {}

    def next_picture(self, now: float | None) -> None:
        """With no time, every movement is over."""
        self._now, self.running = now, False
        self._in_the_last, self._began = self._began, {}

    def progress(self, movement: Hashable, seconds: float, steps: int = _STEPS) -> float:
        """From 0 to 1."""
        if self._now is None:
            return 1
        began = self._began[movement] = self._in_the_last.get(movement, self._now)
        share = min(1, int((self._now - began) / seconds * steps) / steps)
        self.running |= share < 1
        return share
