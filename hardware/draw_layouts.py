"""Draws each layout to scale: python -m hardware.draw_layouts FOLDER."""

import sys
from math import atan2, degrees
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hardware.layouts import LAYOUTS, LIGHT_RADIUS_MM, Layout, disc, oblong
from spoof_vision.arrays import Floats
from spoof_vision.pads.design import artwork

_SHEET_MM = (1600, 920)
_DRAWN_PX_PER_MM = 2
_SHRINK = 3  # Pillow does not smooth its edges


def plan(layout: Layout) -> Image.Image:
    sheet = Image.new("RGB", tuple(side * _DRAWN_PX_PER_MM for side in _SHEET_MM), "white")
    pen = ImageDraw.Draw(sheet)

    def on_sheet(points: Floats) -> list[tuple[float, ...]]:
        spots = (np.multiply(points, (1, -1)) + np.divide(_SHEET_MM, 2)) * _DRAWN_PX_PER_MM
        return [tuple(spot) for spot in spots]

    def write(words: str, at: Floats, colour: str = "black") -> None:
        font = ImageFont.load_default(24 * _DRAWN_PX_PER_MM)
        pen.text(on_sheet([at])[0], words, colour, font, anchor="mm", align="center")

    pen.polygon(on_sheet(oblong(*layout.table)), "#ead9b8")
    view = on_sheet(oblong(*layout.view()))
    shade = Image.new("L", sheet.size)
    for patch in layout.hidden:
        ImageDraw.Draw(shade).polygon(on_sheet(patch), 70)
    box = tuple(round(edge) for edge in (*view[0], *view[2]))
    sheet.paste("black", box, shade.crop(box))
    pen.polygon(view, outline="crimson", width=6)
    for number, seat in enumerate(layout.seats, 1):
        pad = Image.fromarray(artwork(number, _DRAWN_PX_PER_MM)[..., ::-1])
        left, top = np.min(on_sheet(seat.pad), 0).round().astype(int)
        sheet.paste(pad.rotate(-degrees(atan2(*seat.facing))), (left, top))
        beyond = seat.place(np.array([0, 105 if seat.facing[1] else 135]))
        write("{}, {}".format(*seat.pad_at), beyond)
        pen.polygon(on_sheet(layout.pod(seat)), "#d9a441")
        write("pod", layout.pod(seat).mean(0))
    if layout.screen:
        stand, picture = layout.screen
        pen.polygon(on_sheet(stand), "#9a9a9a")
        pen.polygon(on_sheet(picture), "#222222")
        write("screen", (stand.min(0) + picture.min(0)) * (0.5, 0))
    pen.line(on_sheet([(0, 0), layout.foot_at]), "grey", 20 * _DRAWN_PX_PER_MM)
    pen.polygon(on_sheet(layout.foot), "#444444")
    write("foot", layout.foot_at, "white")
    pen.polygon(on_sheet(disc(2 * LIGHT_RADIUS_MM)), "white", "grey", 4)
    write("Lens\n0, 0", (0, 0))
    write("In view: {:.0f} x {:.0f} mm".format(*layout.view()), (0, 425), "crimson")
    write("Table: {} x {} mm. Grey is hidden from the camera.".format(*layout.table), (0, -425))
    return sheet.reduce(_SHRINK).quantize(64, Image.Quantize.MAXCOVERAGE)


if __name__ == "__main__":
    for name, layout in LAYOUTS.items():
        plan(layout).save(Path(sys.argv[1], f"{name}.png"))
