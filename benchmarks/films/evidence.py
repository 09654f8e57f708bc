"""Saves what a round looked like, to find out why it went wrong."""

from pathlib import Path

import cv2
import numpy as np

from benchmarks.films.game import Played, Shot
from benchmarks.films.parts import Part
from spoof_vision.arrays import Picture
from spoof_vision.reading import Sighting

_ACROSS, _SIDE_PX, _CAPTION_PX = 8, 240, 36
_MOST_SHOTS = 8 * _ACROSS


def describe(played: Played, part: Part) -> str:
    how = [part.way, *([f"{part.pace_s:.1f} s a coin", part.between] if part.held > 1 else [])]
    what = [word for word in ("wrong", "late", "keyed", "agreed", "asked") if getattr(part, word)]
    what += [] if part.counts else ["stuck" if played.stuck else "no total"]
    return (
        f"{played.seed} seat {part.seat}, {played.frames_a_second} frames a second: "
        f"{', '.join(what) or 'right'}; held {part.held}, counted {part.counts}; "
        f"{', '.join([*how, *sorted(part.mishaps)])}"
    )


def save(played: Played, part: Part, folder: Path) -> None:
    """A trace of all that was done, seen and said at this seat, and a picture of each sighting."""
    shots, notes = played.shots[part.seat], played.reveal.notes
    seen = [(shot.at, f"camera: {_said(shot.why)}") for shot in shots if shot.why != "TOTAL"]
    lines = sorted([*seen, *notes[0], *notes[part.seat]], key=lambda line: line[0])
    trace = [describe(played, part), *(f"{at:7.2f}  {words}" for at, words in lines)]
    folder.mkdir(parents=True, exist_ok=True)
    name = f"{played.seed}-seat-{part.seat}"
    (folder / f"{name}.txt").write_text("\n".join(trace) + "\n", encoding="utf-8")
    cv2.imwrite(str(folder / f"{name}.png"), _sheet(shots[-_MOST_SHOTS:]))


def _said(why: Sighting | str) -> str:
    if isinstance(why, str):
        return why
    reading = why.reading
    words = (
        f"{reading.state} {reading.coins or ''}".strip() + "?" * (not reading.sure),
        reading.squared and "squared",
        reading.palm and "hand",
        reading.hindrance,
        reading.flaw and reading.flaw.name,
        why.steady and ("rested" if why.rested else "steady"),
    )
    return " ".join(word for word in words if isinstance(word, str))


def _sheet(shots: list[Shot]) -> Picture:
    tall, rows = _SIDE_PX + _CAPTION_PX, max(1, -(-len(shots) // _ACROSS))
    sheet = np.zeros((rows * tall, _ACROSS * _SIDE_PX, 3), np.uint8)
    for place, shot in enumerate(shots):
        top, left = place // _ACROSS * tall, place % _ACROSS * _SIDE_PX
        small = cv2.resize(shot.picture, (_SIDE_PX,) * 2, interpolation=cv2.INTER_AREA)
        sheet[top : top + _SIDE_PX, left : left + _SIDE_PX] = small
        for line, words in enumerate((f"{shot.at:.2f}", _said(shot.why)), 1):
            corner = (left + 4, top + _SIDE_PX + 15 * line)
            cv2.putText(sheet, words, corner, 0, 0.42, (255, 255, 255), 1, cv2.LINE_AA)
    return sheet
