"""The pads as a PDF, one to a page, at true size."""

import io
from collections.abc import Iterable

from PIL import Image, ImageDraw, ImageFont

from spoof_vision.pads.design import PAD_MM, artwork
from spoof_vision.reading import SHARED_PAD

PAPER_MM = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_PX_PER_MM = 10
_TOP_MM = 25
_RULER_MM = 100
_NOTES = (
    f"Print at 100%, not 'fit to page'. The line above must measure {_RULER_MM} mm.",
    "Cut along the grey line. The camera needs the white border round each marker.",
    "Use matt paper or a matt pouch: gloss throws glare at the camera.",
    "To play, give each coin a square of its own. With no coins, show your open palm.",
)
_FOR_A_SEAT = "Give each seat its own number. Two copies of one pad cannot be told apart."
_FOR_SHARING = "Lay this pad in the middle. Players show in turn, and leave it bare in between."


def pads_pdf(seats: Iterable[int], paper: str = "a4") -> bytes:
    first, *rest = (_page(seat, PAPER_MM[paper]) for seat in seats)
    pdf = io.BytesIO()
    first.save(
        pdf,
        "PDF",
        save_all=True,
        append_images=rest,
        resolution=_PX_PER_MM * 25.4,
        quality=92,
        title="Spoof Table seat pads",
    )
    return pdf.getvalue()


def _page(seat: int, paper_mm: tuple[float, float]) -> Image.Image:
    width, height = (round(side * _PX_PER_MM) for side in paper_mm)
    page = Image.new("RGB", (width, height), "white")
    side, top = PAD_MM * _PX_PER_MM, _TOP_MM * _PX_PER_MM
    left = (width - side) // 2
    page.paste(Image.fromarray(artwork(seat, _PX_PER_MM)[..., ::-1]), (left, top))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(4 * _PX_PER_MM)
    pen.rectangle((left - 2, top - 2, left + side + 1, top + side + 1), outline="silver", width=2)
    y = top + side + 20 * _PX_PER_MM
    pen.line((left, y, left + _RULER_MM * _PX_PER_MM, y), "black", 4)
    for mm in range(0, _RULER_MM + 1, 10):
        pen.line((left + mm * _PX_PER_MM, y - 20, left + mm * _PX_PER_MM, y), "black", 3)
    notes = (*_NOTES, _FOR_SHARING if seat == SHARED_PAD else _FOR_A_SEAT)
    pen.multiline_text((left, y + 50), "\n".join(notes), "black", font, spacing=20)
    return page
