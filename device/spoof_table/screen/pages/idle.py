"""What a table with nobody playing shows. It keeps moving, so that nothing burns in."""

import math
from dataclasses import replace

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.drawing.qr import draw_qr
from spoof_table.screen.moments.recap import draw_recap
from spoof_table.screen.play.codes import draw_both_codes
from spoof_table.screen.scene import Scene, Targets, draw_troubles
from spoof_table.values.machine import Hotspot
from spoof_table.values.moments import Recap
from spoof_table.values.view import IdleScreen, League
from spoof_table.words import screen as words

_DRIFTS_TO_A_SWAP = 4
_LEAGUE_COLUMNS = (46, 17, 14, 23)


def compose(scene: Scene, idle: IdleScreen) -> Targets:
    view, screen, unit = scene.view, scene.screen, scene.layout.unit
    recap = view.recap if idle.recapping else None
    idle = replace(idle, invitation=view.notice or idle.invitation)
    showing = (idle, view.address, view.why_no_code, view.league, recap, view.hotspot, unit)
    scene.add("idle", draw_idle, screen, *showing)
    if view.troubles:
        foot = Rect(0, 0, screen.w * 0.9, 28 * unit)
        foot.midbottom = (screen.centerx + (idle.beat % 7 - 3) * 12, screen.h - 4)
        scene.add("troubles", draw_troubles, foot, view.troubles)
    return scene.anywhere


def draw_idle(
    on: Surface,
    box: Rect,
    idle: IdleScreen,
    address: str,
    why_no_code: str,
    league: League,
    recap: Recap | None,
    hotspot: Hotspot | None,
    unit: float,
) -> None:
    on.fill(theme.NIGHT)
    # The two periods share no factor, so the path takes hours to repeat.
    drift = 30 * unit * math.sin(idle.beat * 0.83), 20 * unit * math.sin(idle.beat * 1.31)
    page = box.inflate(-90 * unit, -84 * unit).move(drift[0], drift[1] - 12 * unit)
    if recap:
        above, invitation = shapes.rows(page, 88, 12)
        draw_recap(on, above, recap, address, unit)
        invitation = invitation.inflate(0, -invitation.h * 0.3)
        shapes.fill(on, invitation, idle.invitation, theme.CREAM, Face.SIGN)
        return
    title, middle, invitation = shapes.rows(page, 19, 67, 14)
    if idle.beat // (2 * _DRIFTS_TO_A_SWAP) % 2:
        middle, title, invitation = shapes.rows(page, 67, 19, 14)
    shapes.fill(on, title, words.WELCOME, theme.BRASS, Face.SIGN)
    if idle.were_playing:
        names, invitation = shapes.rows(invitation, 40, 60)
        shapes.fill(on, names, idle.were_playing, theme.BRASS)
    shapes.fill(
        on, invitation.inflate(0, -invitation.h * 0.2), idle.invitation, theme.CREAM, Face.SIGN
    )
    board, side = middle.inflate(0, -16 * unit), None
    swapped = idle.beat // _DRIFTS_TO_A_SWAP % 2
    if address or why_no_code:
        split, share = (shapes.rows, 38) if box.h > box.w else (shapes.columns, 27)
        if hotspot:
            share = 54
        side, board = (
            split(board, share, 100 - share) if swapped else split(board, 100 - share, share)[::-1]
        )
        side = side.inflate(-36 * unit, 0)
        if not address:
            shapes.fill(on, side, why_no_code, theme.MIST, tallest=36 * unit)
        elif hotspot:
            draw_both_codes(on, side, hotspot, address)
        else:
            _phone(on, side, address)
    shapes.plate(on, board, theme.DEEP_BAIZE, 28 * unit, theme.OAK, 8 * unit)
    inside = board.inflate(-64 * unit, -44 * unit)
    if league and idle.beat % 2:
        _league(on, inside, league)
    else:
        _steps(on, inside, idle.how_to_play)


def _phone(on: Surface, box: Rect, address: str) -> None:
    code, caption, spelled = shapes.rows(box.inflate(0, -box.h * 0.08), 78, 13, 9)
    draw_qr(on, code, address)
    shapes.write(on, caption, words.SCAN, theme.CREAM)
    shapes.write(on, spelled, address, theme.MIST)


def _steps(on: Surface, box: Rect, steps: tuple[str, ...]) -> None:
    for number, (step, row) in enumerate(
        zip(steps, shapes.rows(box, *[1] * len(steps)), strict=True), 1
    ):
        mark, said = shapes.columns(row, row.h, row.w - row.h)
        coin = shapes.square((mark.x + mark.h * 0.36, mark.centery), mark.h * 0.72)
        shapes.shape(on, coin, theme.DISC, theme.BRASS)
        shapes.write(on, coin.inflate(0, -coin.h * 0.2), str(number), theme.NIGHT, Face.SIGN)
        shapes.fill(on, said, step, theme.CREAM, tallest=said.h * 0.46, align="midleft")


def _league(on: Surface, box: Rect, league: League) -> None:
    rows = shapes.rows(box, *[1] * max(6, len(league), box.h * 14 // box.w))
    for place, (cells, row) in enumerate(zip(league, rows, strict=False)):
        colour = theme.CREAM if place else theme.BRASS
        name, *figures = shapes.columns(row, *_LEAGUE_COLUMNS)
        shapes.write(
            on, name, f"{place}. {cells[0]}" if place else cells[0], colour, align="midleft"
        )
        for cell, column in zip(cells[1:], figures, strict=True):
            shapes.write(
                on, column.inflate(0, -column.h * 0.2 * (not place)), cell, colour, align="midright"
            )
