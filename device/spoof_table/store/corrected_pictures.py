"""Keeps labelled crops for tuning: those that players corrected, and those of Test my table."""

import json
import logging
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path

import cv2

from spoof_table.rules import moves
from spoof_table.rules.round import Player
from spoof_table.values.self_test import SelfTest, Showing
from spoof_vision.arrays import Picture
from spoof_vision.reading import UNLIT, Sighting, State

FOLDER_NAME = "corrections"
MOST_KEPT = 2000  # about 250 MB

log = logging.getLogger(__name__)


def made_by(
    move: moves.Move | None, stills: Mapping[Player, Sighting]
) -> Iterator[tuple[Sighting, int]]:
    """Each still that this move keyed a count for, unless the camera was already sure of it."""
    keyed = {}
    match move:
        case moves.Open(hands):
            keyed = {player: hand.coins for player, hand in hands.items() if hand.keyed}
        case moves.Fix(player, coins):
            keyed = {player: coins}
    for player, coins in keyed.items():
        seen = stills.get(player)
        if seen and not (seen.reading.sure and seen.reading.answer[1] == coins):
            yield seen, coins


def keep(folder: Path, sighting: Sighting, coins: int) -> None:
    if sighting.still is None or not sighting.reading.shows_a_hand or sighting.reading.hindrance:
        return  # the coins that were keyed are not in a picture of a fist, or of a glass
    state = State.COINS if coins else State.PALM
    _write(folder, sighting.still, state, coins, in_hand=sighting.reading.palm is not None)


def keep_self_test(folder: Path, test: SelfTest) -> None:
    """Labelled with what was asked for, whatever the counter made of them."""
    for hand in test.shown:
        wanted, seen = hand.wanted, hand.sighting
        if not seen or seen.still is None or seen.reading.hindrance in UNLIT:
            continue
        if seen.reading.state is not State.BARE:
            open_hand = State.COINS if wanted.coins else State.PALM
            state = State.FIST if wanted.pose is Showing.FIST else open_hand
            in_hand = wanted.pose is not Showing.ON_THE_PAD
            _write(folder, seen.still, state, wanted.coins, in_hand=in_hand)


def _write(folder: Path, still: Picture, state: State, coins: int, *, in_hand: bool) -> None:
    """One picture, and a line of `labels.jsonl`. Never raises: play matters more."""
    name = f"{uuid.uuid4().hex}.png"  # nothing about who or when
    label = {"file": name, "state": state, "coins": coins, "source": "table"}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if sum(1 for _ in folder.glob("*.png")) >= MOST_KEPT:
            log.warning("%s holds %d pictures, so no more are kept", folder, MOST_KEPT)
            return
        (folder / name).write_bytes(cv2.imencode(".png", still)[1].tobytes())
        with (folder / "labels.jsonl").open("a", encoding="utf-8") as labels:
            labels.write(json.dumps(label | {"in_hand": in_hand}) + "\n")
    except OSError as error:
        log.warning("a corrected hand could not be kept in %s: %s", folder, error.strerror)
