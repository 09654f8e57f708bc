"""The table's own tunes, made from their notes."""

import numpy as np
from numpy.typing import NDArray

from spoof_table.words.voice import Tune

RATE = 22_050  # that of Piper's voices, so that tunes and speech can be joined end to end

_PIANO, _BELL, _REED = (1, 0.45, 0.25, 0.12), (1, 0, 0.2), (1, 0.7, 0.55, 0.4, 0.3, 0.2)
# Seconds a beat, overtones, and each note's semitones above middle C with its beats.
_SCORES: dict[Tune, tuple[float, tuple[float, ...], tuple[tuple[int, float], ...]]] = {
    Tune.CLICK: (0.025, _BELL, ((26, 1),)),
    Tune.REFUSAL: (0.11, _REED, ((-5, 1), (-11, 2))),
    Tune.YOUR_TURN: (0.2, _BELL, ((19, 1),)),
    Tune.OPEN_UP: (0.1, _BELL, ((12, 1), (16, 1), (24, 3))),
    Tune.ADDED: (0.07, _BELL, ((31, 1),)),
    Tune.NEAR_MISS: (0.1, _PIANO, ((12, 1), (14, 1), (13, 3))),
    Tune.DUEL: (0.12, _REED, ((-3, 1), (-3, 1), (4, 3))),
    Tune.OUT: (0.09, _PIANO, ((7, 1), (12, 1), (16, 1), (19, 4))),
    Tune.COME_AND_JOIN_US: (
        0.085,
        _PIANO,
        ((9, 2), (12, 1), (17, 2), (14, 1), (10, 2), (14, 1), (19, 2), (16, 1), (21, 2), (17, 5)),
    ),
    Tune.LOSER: (0.16, _REED, ((5, 1), (1, 1), (3, 1), (-2, 1), (-7, 3))),
}
_MIDDLE_C_HZ = 261.63
_LOUDNESS = 0.45 * 2**15
_EDGE_S = 0.004  # of fading in and out, without which a note pops


def samples(tune: Tune) -> bytes:
    """Mono, 16 bits."""
    beat_s, overtones, notes = _SCORES[tune]
    played = np.concatenate([_note(pitch, beats * beat_s, overtones) for pitch, beats in notes])
    return np.asarray(played / np.abs(played).max() * _LOUDNESS, "<i2").tobytes()


def _note(pitch: int, seconds: float, overtones: tuple[float, ...]) -> NDArray[np.float64]:
    time = np.arange(int(seconds * RATE)) / RATE
    phase = 2 * np.pi * _MIDDLE_C_HZ * 2 ** (pitch / 12) * time
    tone = sum(weight * np.sin(n * phase) for n, weight in enumerate(overtones, 1))
    edges = np.minimum(1, np.minimum(time, seconds - time) / _EDGE_S)
    return np.asarray(tone * edges * np.exp(-2.5 * time / seconds), np.float64)
