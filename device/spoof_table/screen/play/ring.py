"""The table as it usually looks: a ring of seats round the middle, or a panel over them."""

from dataclasses import replace

from pygame import Rect

from spoof_table.screen.drawing import theme
from spoof_table.screen.drawing.backdrop import draw_backdrop
from spoof_table.screen.drawing.painter import Piece
from spoof_table.screen.pages import agreement, small_panel
from spoof_table.screen.pages.panel import draw_panel, option_places
from spoof_table.screen.play import codes, middle, seat_cards
from spoof_table.screen.play.codes import draw_among_the_seats
from spoof_table.screen.play.lesson import draw_how_to_play, draw_reminder
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.view import JoinCode, Page, Panel
from spoof_table.words import screen as words
from spoof_vision.set_up.view import SetUp


def compose(scene: Scene, set_up: SetUp | None) -> Targets:
    view, layout = scene.view, scene.layout
    if view.panel and view.panel.page is Page.PHONE and not view.address:
        why = view.why_no_code or words.NO_PAGE
        view = replace(view, panel=replace(view.panel, page=Page.WORDS, lines=(why,)))
    scene.pieces["backdrop"] = Piece(draw_backdrop, scene.screen, (len(view.seats), scene.flat))
    if view.panel and not view.panel.small:
        if scene.flat:
            _seats(scene)
        scene.strip()
        return Targets(numbers=_panel(scene, view.panel, set_up))
    if view.game_over:
        scene.banner(view.headline, view.detail, plate=theme.CLARET)
    else:
        ink = theme.seat_colour(view.speaker) if view.speaker else theme.CREAM
        scene.banner(view.headline, view.detail, ink)
    _seats(scene)
    tiles = scene.strip()
    if view.panel and view.panel.seconds_left:
        return Targets(layout.seats, tiles, agreement.compose(scene, view.panel, layout.inset))
    if view.address and view.join_code is JoinCode.LARGE and view.hotspot:
        hint = view.panel.hint if view.panel else ""
        scene.add("join", draw_among_the_seats, layout.inset, view.hotspot, view.address, hint)
        return Targets(layout.seats, tiles)
    if view.address and view.join_code is JoinCode.LARGE:
        about = (view.story, middle.Middle.of(view).stake)
        said = (
            (view.panel.hint,)
            if view.panel
            else (*map(words.sentence, filter(None, about)), *view.lines)
        )
        scene.add("join", codes.draw_invitation, layout.inset, view.address, said)
        return Targets(layout.seats, tiles)
    if view.panel:
        return Targets(layout.seats, _small_panel(scene, view.panel) or tiles)
    if unsure := tuple(seat.name for seat in view.seats if seat.unsure):
        scene.add("unsure", draw_reminder, layout.inset, unsure, view.coins, layout.unit)
    elif view.how_to_play and any(seat.fist_out for seat in view.seats):
        stake = middle.Middle.of(view).stake
        scene.add("middle", draw_how_to_play, layout.inset, stake, view.how_to_play, kept=True)
    else:
        scene.add("middle", middle.draw_middle, layout.middle, middle.Middle.of(view))
    return Targets(layout.seats, tiles)


def _seats(scene: Scene) -> None:
    layout = scene.layout
    overhang = round(seat_cards.OVERHANG * layout.unit)
    for seat in scene.view.seats:
        box, turn = layout.seats[seat.number], layout.turns[seat.number]
        showing = (seat, layout.unit, seat.number == scene.keyboard)
        scene.pieces[seat.number] = Piece(seat_cards.draw_card, box, showing, turn, overhang)


def _small_panel(scene: Scene, panel: Panel) -> dict[int, Rect]:
    layout = scene.layout
    scene.add("panel", small_panel.draw, layout.inset, panel, layout.unit)
    places = small_panel.option_places(layout.inset, panel, layout.unit)
    return {number: scene.facing(place) for number, place in places.items()}


def _panel(scene: Scene, panel: Panel, set_up: SetUp | None) -> dict[int, Rect]:
    view, layout = scene.view, scene.layout
    box = layout.room
    if not scene.flat:
        box = layout.banner.union(layout.strip).inflate(0, -2 * layout.captions.h)
    seen = set_up if panel.page is Page.CAMERA else None
    showing = (panel, view.notice, view.address, seen, layout.unit, view.hotspot)
    scene.add("panel", draw_panel, box, *showing)
    places = option_places(box, panel, layout.unit)
    return {number: scene.facing(place) for number, place in places.items()}
