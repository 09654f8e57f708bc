"""What the mock camera sees for each HAND of a script's `open` line."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from spoof_table.script import syntax
from spoof_table.text.spelling import unknown
from spoof_vision.reading import Reading, Sighting, State

if TYPE_CHECKING:
    from spoof_vision.counting.network import Network

_WORDS = {
    "?": Reading(State.COINS, sure=False),
    "fist": Reading(State.FIST),
    "bare": Reading(State.BARE),
}


class Hands:
    """OpenCV is loaded only for a script that has photographs in it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def sighting(self, seat: int, hand: str) -> Sighting:
        if hand.casefold() in _WORDS:
            return Sighting(seat, _WORDS[hand.casefold()])
        if syntax.is_number(number := hand.removesuffix("?")):
            coins, sure = syntax.number(number), number == hand
            state = State.COINS if coins else State.PALM
            return Sighting(seat, Reading(state, coins, sure, squared=sure and coins > 0))
        path = self._folder / hand
        if not path.exists():
            path = self._folder / hand.replace("\\", "/")  # written on Windows
        if not hand or not (path.exists() or path.suffix[1:].isalpha()):
            raise ValueError(unknown("hand", hand, ["a number", *_WORDS, "a photograph's path"]))
        return self._photograph(seat, path)

    @cached_property
    def _network(self) -> "Network":
        from spoof_vision.counting.network import Network

        return Network()

    def _photograph(self, seat: int, path: Path) -> Sighting:
        from spoof_vision.photo import ENOUGH_TO_COUNT_PX, read_photo
        from spoof_vision.survey import still_of, survey

        picture = read_photo(path, ENOUGH_TO_COUNT_PX)
        readings = survey(self._network, picture).readings
        # A picture of one pad is that player's hand, whichever seat the pad was printed for.
        reading = next(iter(readings.values())) if len(readings) == 1 else readings.get(seat)
        if not reading:
            raise ValueError(f"{path} shows several pads, but not seat {seat}'s")
        plain = replace(reading, rings=())  # rings on a doubtful hand would give the guess away
        return Sighting(
            seat, plain, still=still_of(picture, reading if reading.complete() else plain)
        )
