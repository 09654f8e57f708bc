"""The page for aiming: what the camera has found, and which way to move it."""

import math
from dataclasses import replace

from spoof_table.values.first_run import Caption, FirstRunPage, Way
from spoof_table.words import first_run as words
from spoof_table.words import pads as pad_words
from spoof_vision.pads.design import PAD_MM
from spoof_vision.set_up.view import LEAST_PX_PER_MM, PadCheck, SetUp

_A_TABLE_MM = 700  # from side to side, with a row of pads along each


def aim_page(
    page: FirstRunPage, way: Way, seen: SetUp | None, no_picture: str, *, shared: bool
) -> FirstRunPage:
    """A pad that is nowhere in view may be an empty seat's, so it holds nothing up."""
    shared |= way is Way.LID or bool(seen and seen.shared)
    pads = seen.pads if seen else ()
    found = [pad for pad in pads if pad.outline]
    aimed = len(found) >= (1 if shared else 2) and not any(pad.advice for pad in found)
    lines = [_verdict(pad, way, shared=shared, aimed=aimed) for pad in pads]
    if seen and seen.mirrored:
        lines.append(Caption(pad_words.MIRRORED))
    lines = lines or [Caption(no_picture or words.NO_PICTURE_YET)]
    page = replace(page, picture=seen or way, lines=tuple(lines))
    if way is Way.LID:  # they cannot read it while it is aimed, so it always says what to do
        page = replace(page, picture=seen if found else way)
        return replace(page, title=words.TIP_THE_LID, detail=words.TIP_THE_LID_HINT)
    title, detail = words.AIMED if aimed else words.AIM_SHARED if shared else words.AIM
    if seen and found and not shared and any(pad.cut_off or not pad.outline for pad in pads):
        detail = _how_high(found[0], seen) or detail
    return replace(page, title=title, detail=detail, onward=words.NEXT if aimed else words.SKIP)


def _verdict(pad: PadCheck, way: Way, *, shared: bool, aimed: bool) -> Caption:
    text = pad.advice or words.GOOD
    if way is Way.LID and (pad.cut_off or not pad.outline):
        too_far = any(y < 0 for _, y in pad.outline)
        text = words.TIP_LESS if too_far else words.TIP_FURTHER
    elif aimed and not (pad.outline or pad.flaw):
        text = words.NOT_IN_VIEW
    return Caption(text, None if shared else pad.seat, not pad.advice)


def _how_high(ruler: PadCheck, seen: SetUp) -> str:
    """A pad's size in the picture gives how much of the table is in view, whatever the lens."""
    mm_per_px = PAD_MM / math.dist(*ruler.outline[:2])
    deep_mm, across_mm = sorted(side * mm_per_px for side in seen.picture.shape[:2])
    if (higher := _A_TABLE_MM / deep_mm) < 1.1:
        return ""
    if ruler.px_per_mm / higher < LEAST_PX_PER_MM:
        return words.TOO_COARSE
    return words.raise_it(across_mm, deep_mm, higher)
