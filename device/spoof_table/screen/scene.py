"""One picture, as it is put together from pieces, with the parts that every picture has."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.backdrop import Backcloth, draw_stage
from spoof_table.screen.drawing.layout import FAR, NEAR, Layout
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.painter import Piece, Stopwatch
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.screen.play import codes, number_strip
from spoof_table.values.moments import Lull
from spoof_table.values.view import JoinCode, View


@dataclass(frozen=True)
class Targets:
    """Where a mouse can click."""

    seats: dict[int, Rect] = field(default_factory=dict)
    numbers: dict[int, Rect] = field(default_factory=dict)
    answers: dict[bool, Rect] = field(default_factory=dict)  # yes and no
    hands: dict[tuple[int, int], Rect] = field(default_factory=dict)  # by seat and coins


class Scene:
    """Collects pieces from the back to the front, turned to face whoever is being spoken to."""

    def __init__(
        self, screen: Rect, view: View, stopwatch: Stopwatch, keyboard: int | None, *, flat: bool
    ) -> None:
        self.pieces: dict[Hashable, Piece] = {}
        self.screen, self.view, self.keyboard, self.flat = screen, view, keyboard, flat
        self.progress = stopwatch.progress
        layout = Layout.of(screen.size, len(view.seats), flat=flat)
        self.layout = layout.without_the_ring if view.moment else layout
        far = layout.turns.get(view.addressing or 0) == FAR
        self.turn = FAR if (flat and view.idle.beat // 2 % 2 if view.idle else far) else NEAR

    @property
    def anywhere(self) -> Targets:
        """A click on any part of the screen is the keyboard's OK."""
        return Targets({self.keyboard or 1: self.screen})

    @property
    def code_in_the_corner(self) -> bool:
        """A moment has no room for a large one, and the recap has its own."""
        code, moment = self.view.join_code, self.view.moment
        return (
            code is not JoinCode.NONE and not isinstance(moment, Lull)
            if moment
            else code is JoinCode.SMALL
        )

    def add(
        self,
        name: Hashable,
        paint: Callable[..., None],
        box: Rect,
        *showing: object,
        kept: bool = False,
        overhang: float = 0,
    ) -> Rect:
        """Returns where it lies on the screen."""
        piece = Piece(paint, self.facing(box), showing, self.turn, round(overhang), kept)
        self.pieces[name] = piece
        return piece.box

    def facing(self, box: Rect) -> Rect:
        if self.turn == NEAR:
            return box
        return Rect(self.screen.w - box.right, self.screen.h - box.bottom, *box.size)

    def stage(self, stage: Backcloth) -> None:
        self.pieces["backdrop"] = Piece(draw_stage, self.screen, (stage,))

    def banner(
        self,
        headline: str,
        detail: str,
        ink: theme.Colour = theme.CREAM,
        plate: theme.Colour | None = None,
        far: str = "",
    ) -> None:
        """`far` is for the other side of a flat screen, if that needs other words."""
        layout, box = self.layout, self.layout.banner
        if self.view.address and self.code_in_the_corner:
            box, corner = codes.beside(box)
            self.add("join", draw_qr, corner, self.view.address)
        above, below = shapes.rows(box, 64, 52 if layout.portrait else 36)
        self.add("headline", draw_headline, above, headline, ink, plate)
        self.add("detail", draw_detail, below, detail, self.view.notice, layout.unit)
        if layout.far_banner:
            box = self.facing(layout.far_banner.inflate(0, -6 * layout.unit))
            said = (far or headline, ink, plate)
            self.pieces["far"] = Piece(draw_headline, box, said, FAR - self.turn)

    def strip(self) -> dict[int, Rect]:
        view, layout, places = self.view, self.layout, {}
        tiles = layout.tiles(len(view.numbers)) if view.numbers else []
        for number, tile in zip(view.numbers, tiles, strict=True):
            places[number.value] = self.add(
                ("tile", number.value), number_strip.draw_tile, tile, number, layout.unit
            )
            if (caption := number_strip.caption(layout, number, tile)) and not view.troubles:
                self.add(("caption", number.value), number_strip.draw_caption, *caption)
        self.troubles()
        return places

    def troubles(self) -> None:
        if self.view.troubles:
            self.add("troubles", draw_troubles, self.layout.captions, self.view.troubles)


def draw_headline(
    on: Surface, box: Rect, headline: str, ink: theme.Colour, plate: theme.Colour | None
) -> None:
    if plate:
        edge = theme.BRASS if plate == theme.CLARET else theme.CREAM
        shapes.plate(on, box, plate, box.h * 0.19, edge, box.h * 0.03)
    shapes.fill(on, box.inflate(-box.h * 0.4, -box.h * 0.05), headline, ink, Face.SIGN)


def draw_detail(on: Surface, box: Rect, detail: str, notice: str, unit: float) -> None:
    box, tallest = box.inflate(0, -6 * unit), 38 * unit
    if notice:
        shapes.pill(on, box, notice, theme.BRASS, theme.NIGHT, tallest)
    else:
        shapes.fill(on, box.inflate(-tallest, 0), detail, theme.CREAM, tallest=tallest)


def draw_troubles(on: Surface, box: Rect, troubles: tuple[str, ...]) -> None:
    shapes.pill(on, box, "  ·  ".join(troubles), theme.CLARET, theme.CREAM)
