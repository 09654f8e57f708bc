"""The two codes that a phone needs while the table is its own hotspot."""

from pygame import Rect, Surface
from segno.helpers import make_wifi_data

from spoof_table.screen import shapes, theme
from spoof_table.screen.qr import draw_qr
from spoof_table.values.wifi import Hotspot
from spoof_table.words import wifi as words


def draw_both_codes(on: Surface, box: Rect, hotspot: Hotspot, address: str) -> None:
    """They are kept apart, so that a phone's camera sees one at a time."""
    first, _, second = (shapes.columns if box.w > box.h else shapes.rows)(box, 47, 6, 47)
    joining = make_wifi_data(hotspot.name, hotspot.password, "WPA")
    _step(on, first, words.JOIN_FIRST, joining, words.name_and_password(hotspot))
    _step(on, second, words.THEN_SCAN, address, address)


def _step(on: Surface, box: Rect, title: str, code: str, spelled: str) -> None:
    tall = min(box.h, box.w * 1.25)
    above, middle, below = shapes.rows(box.inflate(0, tall - box.h), 12, 79, 9)
    shapes.write(on, above, title, theme.CREAM)
    draw_qr(on, middle, code)
    shapes.write(on, below, spelled, theme.MIST)
