"""The whole picture, as pieces."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path

import pygame
from pygame import Rect, Surface

from spoof_table.screen import (
    banner,
    coin_rain,
    join_code,
    middle,
    number_strip,
    seat_cards,
    shapes,
    small_panel,
)
from spoof_table.screen.backdrop import draw_backdrop
from spoof_table.screen.idle import draw_idle
from spoof_table.screen.layout import FAR, NEAR, RIGHT, Layout
from spoof_table.screen.painter import Painter, Piece, Stopwatch
from spoof_table.screen.panel import draw_panel, option_places
from spoof_table.screen.qr import draw_qr
from spoof_table.screen.unsure import draw_unsure
from spoof_table.values.view import JoinCode, Page, View
from spoof_vision.setup_view import SetUp

USUAL_SIZE = (1280, 720)
_POP_S, _DROP_S = 0.2, 0.3


@dataclass(frozen=True)
class Targets:
    """Where a mouse can click."""

    seats: dict[int, Rect] = field(default_factory=dict)
    numbers: dict[int, Rect] = field(default_factory=dict)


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

        self.targets = Targets(
            {seat: turned(box) for seat, box in self.targets.seats.items()},
            {number: turned(box) for number, box in self.targets.numbers.items()},
        )
        return [
            on.blit(pygame.transform.rotate(self._sideways.subsurface(patch), RIGHT), turned(patch))
            for patch in patches
        ]

    def _paint(
        self, on: Surface, view: View, set_up: SetUp | None, keyboard: int | None
    ) -> list[Rect]:
        scene = _Scene(on.get_rect(), view, self._stopwatch, flat=self._flat)
        self.targets = scene.idle(keyboard) if view.idle else scene.table(set_up, keyboard)
        with shapes.underlining_sixes(self._flat):
            return self._painter.paint(on, scene.pieces)


def draw(on: Surface, view: View, set_up: SetUp | None = None, *, flat: bool = False) -> None:
    Screen(flat=flat).show(on, view, set_up)


def save(view: View, path: Path, size: tuple[int, int] = USUAL_SIZE, *, flat: bool = False) -> None:
    surface = Surface(size)
    draw(surface, view, flat=flat)
    with path.open("wb") as file:  # pygame's own errors do not say what went wrong with a file
        pygame.image.save(surface, file, "png")


class _Scene:
    def __init__(self, screen: Rect, view: View, stopwatch: Stopwatch, *, flat: bool) -> None:
        self.pieces: dict[Hashable, Piece] = {}
        self._screen, self._view, self._progress, self._flat = (
            screen,
            view,
            stopwatch.progress,
            flat,
        )
        self._layout = Layout.of(screen.size, len(view.seats), flat=flat)
        far = self._layout.turns.get(view.addressing or 0) == FAR
        self._turn = FAR if (flat and view.idle.beat // 2 % 2 if view.idle else far) else NEAR

    def idle(self, keyboard: int | None) -> Targets:
        view, unit = self._view, self._layout.unit
        assert view.idle
        self._add("idle", draw_idle, self._screen, view.idle, view.address, view.league, unit)
        if troubles := (view.notice,) if view.notice else view.troubles:
            foot = Rect(0, 0, self._screen.w * 0.9, 28 * unit)
            foot.midbottom = (
                self._screen.centerx + (view.idle.beat % 7 - 3) * 12,
                self._screen.h - 4,
            )
            self._add("troubles", banner.draw_troubles, foot, troubles)
        return Targets({keyboard or 1: self._screen})

    def table(self, set_up: SetUp | None, keyboard: int | None) -> Targets:
        view, layout = self._view, self._layout
        self.pieces["backdrop"] = Piece(draw_backdrop, self._screen, (len(view.seats), self._flat))
        if view.panel and not view.panel.small:
            if self._flat:
                self._seats(keyboard)
            self._strip()
            return Targets(numbers=self._panel(set_up))
        self._banner()
        self._seats(keyboard)
        tiles = self._strip()
        if view.address and view.join_code is JoinCode.LARGE:
            said = (view.panel.hint,) if view.panel else (f"{view.story}.", *view.lines)
            self._add("join", join_code.draw_invitation, layout.inset, view.address, said)
            return Targets(layout.seats, tiles)
        if view.panel:
            return Targets(layout.seats, self._small_panel() or tiles)
        if unsure := tuple(seat for seat in view.seats if seat.unsure and seat.still):
            self._add("unsure", draw_unsure, layout.inset, unsure, layout.unit)
        else:
            self._middle()
        if view.game_over:
            fallen = self._progress(("loser", view.headline), coin_rain.SHOWER_S, 150)
            for coin, box in coin_rain.falling(layout.room, fallen, layout.unit):
                self._add(("coin", coin), coin_rain.draw_coin, box)
        return Targets(layout.seats, tiles)

    def _add(self, name: Hashable, paint: Callable[..., None], box: Rect, *showing: object) -> Rect:
        self.pieces[name] = Piece(paint, self._facing(box), showing, self._turn)
        return self.pieces[name].box

    def _facing(self, box: Rect) -> Rect:
        if self._turn == NEAR:
            return box
        return Rect(self._screen.w - box.right, self._screen.h - box.bottom, *box.size)

    def _banner(self) -> None:
        view, layout = self._view, self._layout
        box = layout.banner
        if view.address and view.join_code is JoinCode.SMALL:
            box, corner = join_code.beside(box)
            self._add("join", draw_qr, corner, view.address)
        headline, detail = shapes.rows(box, 64, 52 if layout.portrait else 36)
        said = (view.headline, view.speaker, view.game_over)
        self._add("headline", banner.draw_headline, headline, *said)
        self._add("detail", banner.draw_detail, detail, view.detail, view.notice, layout.unit)
        if layout.far_banner:
            box = self._facing(layout.far_banner.inflate(0, -6 * layout.unit))
            self.pieces["far"] = Piece(banner.draw_headline, box, said, FAR - self._turn)

    def _middle(self) -> None:
        view = self._view
        counted = sum(coins is not None for _, coins in view.sum.hands) if view.sum else 0
        total = self._progress(("total", counted), _POP_S) if counted else 1
        exit_ = self._progress(("out", view.just_out), _DROP_S) if view.just_out else 1
        self._add(
            "middle", middle.draw_middle, self._layout.middle, middle.Middle.of(view, total, exit_)
        )

    def _seats(self, keyboard: int | None) -> None:
        layout = self._layout
        for seat in self._view.seats:
            box, turn = layout.seats[seat.number], layout.turns[seat.number]
            showing = (seat, layout.unit, seat.number == keyboard)
            overhang = round(seat_cards.OVERHANG * layout.unit)
            self.pieces[seat.number] = Piece(seat_cards.draw_card, box, showing, turn, overhang)

    def _strip(self) -> dict[int, Rect]:
        view, layout, places = self._view, self._layout, {}
        tiles = layout.tiles(len(view.numbers)) if view.numbers else []
        for number, tile in zip(view.numbers, tiles, strict=True):
            name = ("tile", number.value)
            dropped = self._progress(name, _DROP_S) if number.passed else 0
            places[number.value] = self._add(
                name, number_strip.draw_tile, tile, number, dropped, layout.unit
            )
            if (caption := number_strip.caption(layout, number, tile)) and not view.troubles:
                self._add(("caption", number.value), number_strip.draw_caption, *caption)
        if view.troubles:
            self._add("troubles", banner.draw_troubles, layout.captions, view.troubles)
        return places

    def _small_panel(self) -> dict[int, Rect]:
        layout, panel = self._layout, self._view.panel
        assert panel
        self._add("panel", small_panel.draw, layout.inset, panel, layout.unit)
        places = small_panel.option_places(layout.inset, panel, layout.unit)
        return {number: self._facing(place) for number, place in places.items()}

    def _panel(self, set_up: SetUp | None) -> dict[int, Rect]:
        view, layout, panel = self._view, self._layout, self._view.panel
        assert panel
        box = layout.room
        if not self._flat:
            box = layout.banner.union(layout.strip).inflate(0, -2 * layout.captions.h)
        seen = set_up if panel.page is Page.CAMERA else None
        self._add(
            "panel",
            draw_panel,
            box,
            panel,
            view.notice,
            view.address,
            seen,
            layout.unit,
        )
        places = option_places(box, panel, layout.unit)
        return {number: self._facing(place) for number, place in places.items()}
