"""The menu's items for the machine itself, so that a table with no network can be looked after."""

from spoof_table.table.conversation import Agreement, Asking, Dialogue, Pick
from spoof_table.table.state import TableState
from spoof_table.values.machine import LOUDEST
from spoof_table.values.records import Prompt, SetVolume, ShutDown, StartHotspot
from spoof_table.words import prompts
from spoof_table.words.prompts import Item


def volume(state: TableState, seat: int) -> Dialogue:
    now = state.machine.volume or 0
    levels = {level: prompts.volume(level, now=level == now) for level in range(LOUDEST + 1)}
    state.remark(SetVolume((yield Pick(Item.VOLUME.value, seat, levels, steps_from=now))))


def start_hotspot(state: TableState, seat: int) -> Dialogue:
    if (yield from _agreed(state, seat, prompts.START_HOTSPOT, prompts.HOTSPOT_MEANS)):
        state.remark(StartHotspot())


def shut_down(state: TableState, seat: int) -> Dialogue:
    if (yield from _agreed(state, seat, prompts.SHUT_DOWN, prompts.SHUT_DOWN_MEANS)):
        state.remark(ShutDown())


def _agreed(state: TableState, seat: int, question: str, meaning: str) -> Asking[bool]:
    """It stops everybody's game, so one of any others at the table must agree."""
    if (yield Pick(question, seat, prompts.SURE, lines=(meaning,))) == 1:
        return False
    if not (others := state.voters(seat)):
        return True
    state.remark(Prompt(question))
    return bool((yield Agreement(question, others, keyed=True, lines=(meaning,))))
