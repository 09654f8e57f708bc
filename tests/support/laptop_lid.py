"""The shared pad, as a laptop's own camera sees it when the lid is tipped forward.

The table is drawn from above. It is then put into perspective, and so is each thing on it, at its
own height. Coins get a rim, but a hand is flat.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.overhead import FRAME_PX, Lens, Overhead, Spot
from spoof_vision.draw.punter import Punter
from spoof_vision.pads.design import PAD_MM
from spoof_vision.reading import SHARED_PAD

_PX_PER_MM = 2.5
_FROM_AFAR = Lens(height_mm=1e5, focal_px=1e5 * _PX_PER_MM, tilt=(0.0, 0.0, 0.0), barrel=0)
_HINGE_MM, _BEYOND_THE_LENS_MM = 15, 10
_SENSOR_PX = (1280, 720)


@dataclass(frozen=True)
class Lid:
    """Shut is 0°, and upright is 90°. The pad lies on the table, in front of the laptop."""

    degrees: float = 45
    length_mm: float = 210  # from the hinge to the lens: 200 for 13 inches, and 240 for 16
    raised_mm: float = 0  # on books
    view_degrees: float = 74  # from corner to corner

    @property
    def gap_mm(self) -> float:
        """Between the laptop and the pad."""
        return max(10, self.raised_mm / 2)

    def homography(self, above_mm: float = 0) -> Floats:
        """To the camera's pixels, from those of a drawing with the pad in its middle."""
        cos, sin = math.cos(math.radians(self.degrees)), math.sin(math.radians(self.degrees))
        high = self.raised_mm + _HINGE_MM + self.length_mm * sin - above_mm
        ahead = self.length_mm * (1 - cos) + _BEYOND_THE_LENS_MM + self.gap_mm + PAD_MM / 2
        left, top = np.divide(FRAME_PX, 2 * _PX_PER_MM)
        to_mm = [[1 / _PX_PER_MM, 0, -left], [0, 1 / _PX_PER_MM, -top - ahead], [0, 0, high]]
        tipped = [[1, 0, 0], [0, cos, sin], [0, -sin, cos]]
        focal = math.hypot(*_SENSOR_PX) / 2 / math.tan(math.radians(self.view_degrees / 2))
        lens = [[focal, 0, _SENSOR_PX[0] / 2], [0, focal, _SENSOR_PX[1] / 2], [0, 0, 1]]
        return np.asarray(np.array(lens) @ tipped @ to_mm)


class _Sheet(Overhead):
    """A plain table. A thing drawn on a black one and a white one shows what it hides."""

    def __init__(self, like: Overhead, shade: int) -> None:
        self.lens, self.spots = like.lens, like.spots
        self._plain = np.full((*FRAME_PX[::-1], 3), shade, np.uint8)

    def _table(self) -> Picture:
        return self._plain


class LidCamera:
    """It gives soft, grainy pictures of 720p. `lid` may be changed between them."""

    def __init__(self, lid: Lid, seed: int = 0) -> None:
        self.lid, self._dice = lid, np.random.default_rng(seed)
        above = Overhead(self._dice, 2)
        turn = self._dice.integers(4) * math.pi / 2 + self._dice.normal(0, 0.04)
        above.lens = _FROM_AFAR
        above.spots = {SHARED_PAD: Spot(self._dice.normal(0, 5), 0, turn)}
        self._turn, self._bare = turn, above.frame()
        self._sheets = [_Sheet(above, shade) for shade in (0, 255)]
        self._punter = Punter(self._dice, SHARED_PAD, seed)

    def bare(self) -> Picture:
        return self._filmed(self._seen(self._bare))

    def showing(self, coins: int | None) -> Picture:
        """Coins on the squares. Nought is a palm and None is a fist, from a side or the front."""
        held = self._punter.showing(self._dice, coins or 0)
        turn = math.pi + self._dice.uniform(-1, 1) * math.pi / 2 - self._turn
        things = self._punter.on_the_squares(self._dice, held.coins) or [
            *self._punter.things(replace(held, at=(0, 0), turn=turn), 1, coins is not None)
        ]
        black, white = (sheet.frame(things) for sheet in self._sheets)
        frame = self._seen(self._bare)
        for above_mm in (0, 2) if coins else (held.above_mm,):
            through = self._seen(cv2.subtract(white, black), above_mm)
            frame = cv2.add(
                cv2.multiply(frame, through, scale=1 / 255), self._seen(black, above_mm)
            )
        return self._filmed(frame)

    def _seen(self, drawn: Picture, above_mm: float = 0) -> Picture:
        to_frame = self.lid.homography(above_mm)
        return cv2.warpPerspective(drawn, to_frame, _SENSOR_PX, borderMode=cv2.BORDER_REPLICATE)

    def _filmed(self, frame: Picture) -> Picture:
        # The laptop's own front edge hides some of the table.
        edge = FRAME_PX[1] / 2 + (PAD_MM / 2 + self.lid.gap_mm) * _PX_PER_MM
        _, row, scale = self.lid.homography(self.lid.raised_mm + _HINGE_MM) @ (0, edge, 1)
        frame[max(0, round(row / scale)) :] = 90
        grain = 4 * self._dice.standard_normal((*frame.shape[:2], 1), np.float32)
        soft = (cv2.GaussianBlur(frame, (0, 0), 1.5) + grain).clip(0, 255).astype(np.uint8)
        jpeg = cv2.imencode(".jpg", soft, (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
