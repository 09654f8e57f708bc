"""The loser, large enough for the next table to read."""

import math
from dataclasses import replace

from pygame import Rect, Surface

from spoof_table.screen.drawing import shapes, theme
from spoof_table.screen.drawing.backdrop import Backcloth
from spoof_table.screen.drawing.lettering import Face
from spoof_table.screen.moments import showers
from spoof_table.screen.scene import Scene, Targets
from spoof_table.values.moments import Loser

_LANDING_S = 0.5


def compose(scene: Scene, loser: Loser) -> Targets:
    layout, unit = scene.layout, scene.layout.unit
    green, red = (theme.BAIZE, theme.DARK_BAIZE), (theme.CLARET, theme.DARK_CLARET)
    cloth, rays = green if loser.champion else red
    scene.stage(Backcloth(cloth, rays=rays))
    # Behind the words, so that the way to fix a count is never covered.
    for coin, box in showers.falling(scene.screen, scene.progress("rain", showers.RAIN_S), unit):
        scene.add(("coin", coin), showers.draw_coin, box, kept=True)
    offers_rules = any(number.names_rules for number in scene.view.numbers)
    area = (layout.room if offers_rules else layout.stage).inflate(-24 * unit, 0)
    area = area.inflate(0, min(0, area.w * 1.25 - area.h))
    who, owes, whom, fact, footnote = shapes.rows(area, 47, 22, 13, 12, 6)
    share = scene.progress("landing", _LANDING_S)
    above = round(who.bottom * (1 - share) ** 2 * abs(math.cos(share * 1.5 * math.pi)))
    scene.add("who", _draw_big, who.move(0, -above), loser.who, theme.CREAM, kept=True)
    scene.add("owes", _draw_big, owes, loser.owes, theme.BRASS, kept=True)
    scene.add("whom", _draw_whom, whom, loser.for_whom, loser.others, kept=True)
    if loser.fact:
        fact = fact.inflate(0, -fact.h * 0.2)
        scene.add(
            "fact", shapes.pill, fact, loser.fact, theme.NIGHT, theme.CREAM, 54 * unit, kept=True
        )
    scene.add(
        "footnote",
        shapes.fill,
        footnote,
        loser.footnote,
        theme.CREAM,
        Face.PLAIN,
        30 * unit,
        kept=True,
    )
    scene.banner(loser.headline, loser.detail, far=f"{loser.who} {loser.owes}")
    scene.troubles()
    return replace(scene.anywhere, numbers=scene.strip() if offers_rules else {})


def _draw_big(on: Surface, box: Rect, text: str, ink: theme.Colour) -> None:
    shapes.fill(on, box.inflate(-box.h * 0.06, 0), text, ink, Face.SIGN, shadow=True)


def _draw_whom(on: Surface, box: Rect, text: str, seats: tuple[int, ...]) -> None:
    """The words, and then the badge of each of those seats."""
    if not text:
        return
    wide = shapes.width_of(text, 100, Face.SIGN) / 100 + 0.3  # to their height
    height = min(box.h * 0.9, box.w / (wide + 0.8 * len(seats)))
    line = box.inflate(height * (wide + 0.8 * len(seats)) - box.w, height - box.h)
    said, *badges = shapes.columns(line, wide, *[0.8] * len(seats))
    shapes.write(on, said, text, theme.CREAM, Face.SIGN, shadow=True)
    for seat, place in zip(seats, badges, strict=True):
        shapes.badge(on, shapes.square(place.center, height * 0.74), seat)
