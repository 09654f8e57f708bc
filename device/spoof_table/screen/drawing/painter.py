"""Keeps a surface up to date with a picture made of pieces, by repainting only what changes."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace

import pygame
from pygame import Rect, Surface


@dataclass(frozen=True)
class Piece:
    """`paint(surface, box, *showing)` draws it. Two equal pieces look the same."""

    paint: Callable[..., object]
    box: Rect
    showing: tuple[object, ...] = ()
    turn: int = 0  # degrees anticlockwise, in quarters; `box` is where it lies once turned
    overhang: int = 0
    kept: bool = False  # its image is, because it moves, or is slow and has things moving over it

    @property
    def reach(self) -> Rect:
        return self.box.inflate(2 * self.overhang, 2 * self.overhang) if self.overhang else self.box

    def image(self) -> Surface:
        upright = Surface(self.reach.size[:: -1 if self.turn % 180 else 1], pygame.SRCALPHA)
        box = upright.get_rect().inflate(-2 * self.overhang, -2 * self.overhang)
        self.paint(upright, box, *self.showing)
        return pygame.transform.rotate(upright, self.turn) if self.turn else upright

    def is_moved(self, other: "Piece") -> bool:
        """Whether it differs from that one in its place alone."""
        return self.box.size == other.box.size and replace(self, box=other.box) == other


class Painter:
    """Repaints the pieces that differ from those of the last picture."""

    def __init__(self) -> None:
        self._painted: Mapping[Hashable, Piece] = {}
        self._images: dict[Hashable, Surface] = {}

    def forget(self) -> None:
        self._painted, self._images = {}, {}

    def paint(self, on: Surface, pieces: Mapping[Hashable, Piece]) -> list[Rect]:
        """From the back, where the first must cover everything. Returns what it repainted."""
        before, self._painted = self._painted, pieces
        patches: list[Rect] = []
        for name in {**before, **pieces}:
            if (old := before.get(name)) != (new := pieces.get(name)):
                if name in self._images and not (old and new and new.is_moved(old)):
                    del self._images[name]
                for patch in _swept(old, new):
                    patch = patch.clip(on.get_rect())
                    if patch and not any(other.contains(patch) for other in patches):
                        patches.append(patch)
        layers = list(pieces.items())
        reaches = [piece.reach for _, piece in layers]
        for patch in patches:
            for touched in patch.collidelistall(reaches):
                on.set_clip(reaches[touched].clip(patch))
                self._draw(on, *layers[touched])
        on.set_clip(None)
        return patches

    def _draw(self, on: Surface, name: Hashable, piece: Piece) -> None:
        if not (piece.kept or piece.turn):
            piece.paint(on, piece.box, *piece.showing)
            return
        if name not in self._images:
            self._images[name] = piece.image()
        on.blit(self._images[name], piece.reach)


def _swept(old: Piece | None, new: Piece | None) -> list[Rect]:
    if old and new and old.reach.colliderect(new.reach):
        return [old.reach.union(new.reach)]
    return [piece.reach for piece in (old, new) if piece]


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

    def progress(self, movement: Hashable, seconds: float, steps: int | None = None) -> float:
        """From 0 to 1. Words that grow take few steps, so that few sizes of type are needed."""
        if self._now is None:
            return 1
        began = self._began[movement] = self._in_the_last.get(movement, self._now)
        share = min(1, (self._now - began) / seconds)
        share = int(share * steps) / steps if steps else share
        self.running |= share < 1
        return share
