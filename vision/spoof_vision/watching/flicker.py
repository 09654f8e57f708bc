"""Takes the flicker of mains lamps out of a camera's frames.

A camera exposes its rows one after another, so a flickering lamp lays bands across the picture.
A band dims a whole row alike, which no arm or coin does. Light is reckoned here in logarithms.
"""

from collections import deque

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture
from spoof_vision.watching.bands import bands_in

_COLUMNS = 32  # of the sample that is measured
_TALL_PX, _ROWS_IF_TALL = 720, 432
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 0.5)
_FAINTEST = 0.04  # from a dark band to a bright one; any less disturbs nothing
_RAGGED, _UNDER_AN_ARM = 0.04, 0.16  # shares of the rows
_ALIKE = 0.05
_SCENE_FOLLOWS = 0.4  # of each change, in a frame
_AVERAGED = 32  # frames, over which rolling bands cancel
_RECENT = 6  # frames, in half of which bands must move; a lamp that is switched moves them once
_SEARCH_EVERY = 4  # frames, while no bands have been found
_HELD = 12  # frames; bands that are found only now and then must not blink
_PULSES_IN = 20  # frames
_FEWEST_SWINGS = 5
_LEAST_WHITE = 55  # in a dark band, out of 255; with less, its noise passes for movement
_SHALLOW = 0.35  # if so little flicker leaves too little light, the fault is the dark
_DEEPEST = 0.62  # in any light; past it, a webcam's compression passes for movement too
_MOST_GAIN = 8.0


class Flicker:
    """Follows one camera's flicker from frame to frame."""

    def __init__(self) -> None:
        self.depth = 0.0  # the share of the light that is lost in the dark bands
        self.too_deep = False  # they hold too little light to count under
        self._start((0, 0))

    def steadied(self, frame: Picture) -> Picture:
        """The frame as if every row had the brightest band's light. With no flicker, itself."""
        sample = _sample(frame)
        if frame.shape != self._shape:
            self._start(frame.shape)
        bands = self._bands(sample)
        trough, crest = _range(bands, _RAGGED)
        self._crests.append(self._level + crest)
        pulse = _swing(np.array(self._crests))
        self._judge(crest - trough + pulse, sample - bands[:, None] + crest)
        if not pulse and not bands.any():
            return frame
        # Little more is made up than a pulse takes away, so that lights that go out are seen to.
        lacking = min(max(self._crests) - self._crests[-1], 1.5 * pulse)
        return _brightened(frame, np.exp(crest + lacking - bands))

    def _start(self, shape: tuple[int, ...]) -> None:
        self._shape = shape
        self._scene: Floats | None = None  # the sample as it would be with no bands
        self._frames = 0
        self._found: deque[bool] = deque(maxlen=_HELD)
        self._level = 0.0  # of the whole frame's light, beside the first frame's
        self._last: Floats = np.zeros(1, np.float32)
        self._rolled: deque[bool] = deque(maxlen=_RECENT)
        self._crests: deque[float] = deque(maxlen=_PULSES_IN)
        self._measured: deque[tuple[float, float]] = deque(maxlen=_RECENT)

    def _bands(self, sample: Floats) -> Floats:
        """What flicker adds to each row, apart from what it adds to them all."""
        none = np.zeros(len(sample), np.float32)
        due = any(self._found) or not self._frames % _SEARCH_EVERY
        spaced = bands_in(sample) if due else None
        known = none if spaced is None else spaced
        if self._scene is None:
            self._scene = sample - known[:, None]
        gains, noise = _row_gains(sample - self._scene)
        level = float(gains.mean())
        bands = gains - level
        self._level += level
        self._frames += 1
        # Bands that are too wide to be known from one frame are averaged out of the scene.
        unknown = (bands - known) / min(self._frames, _AVERAGED)
        self._scene += _SCENE_FOLLOWS * (sample - gains[:, None] - self._scene)
        self._scene += (level + unknown)[:, None]
        # An arm may change a few rows. Bands differ from the scene in many, and keep moving.
        spreads = _spread(bands, _UNDER_AN_ARM), _spread(bands - self._last, _RAGGED / 4)
        self._rolled.append(min(spreads) > _FAINTEST + noise)
        self._found.append(spaced is not None or 2 * sum(self._rolled) >= _RECENT)
        self._last = bands = bands - unknown
        return bands if any(self._found) else none

    def _judge(self, swing: float, steadied: Floats) -> None:
        """By the middle of the last few frames, so that one odd frame names no fault."""
        self._measured.append((swing, float(steadied.max())))
        swings, whites = zip(*self._measured, strict=True)
        left = np.exp(-sorted(swings)[(len(swings) - 1) // 2])
        self.depth = float(1 - left)
        white = min(np.exp(max(whites)), 255)
        self.too_deep = bool(self.depth > (_SHALLOW if white * left < _LEAST_WHITE else _DEEPEST))


def _sample(frame: Picture) -> Floats:
    small = cv2.resize(frame, (_COLUMNS, _ROWS_IF_TALL if len(frame) > _TALL_PX else len(frame)))
    return cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOGARITHMS)


def _row_gains(change: Floats) -> tuple[Floats, float]:
    """The change that each row's columns share, and the noise among them."""
    low, middle, high = np.sort(change, axis=1)[:, np.array([1, 2, 3]) * _COLUMNS // 4].T
    scatter, rows = high - low, np.arange(len(change))
    noise, _ = _range(scatter, 0.25)
    # A row that an arm fills goes by its neighbours.
    shared = scatter <= _ALIKE + 3 * noise + 0.3 * np.abs(middle - middle.mean())
    gains = np.interp(rows, rows[shared], middle[shared]).astype(np.float32)
    return cv2.GaussianBlur(gains[:, None], (1, 3), 0.6).ravel(), noise


def _range(rows: Floats, left_out: float) -> tuple[float, float]:
    """The least and the most, but for that share at each end."""
    ranked, few = np.sort(rows), int(left_out * len(rows))
    return float(ranked[few]), float(ranked[-1 - few])


def _spread(rows: Floats, left_out: float) -> float:
    least, most = _range(rows, left_out)
    return most - least


def _swing(levels: Floats) -> float:
    """How far the whole frame's light keeps rising and falling, if it does."""
    turns = np.flatnonzero(np.diff(np.diff(levels) > 0)) + 1
    swings = np.sort(np.abs(np.diff(levels[turns])))
    if len(swings) < _FEWEST_SWINGS or swings[-_FEWEST_SWINGS] < _FAINTEST:
        return 0.0
    return float(swings[-_FEWEST_SWINGS + 1])


def _brightened(frame: Picture, gains: Floats) -> Picture:
    height, width = frame.shape[:2]
    gains = cv2.resize(np.minimum(gains, _MOST_GAIN)[:, None], (1, height))
    step = float(gains.max()) / 255
    steps = np.repeat(np.round(gains / step).astype(np.uint8), 3 * width, axis=1)
    return cv2.multiply(frame, steps.reshape(frame.shape), scale=step)
