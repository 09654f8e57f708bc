"""Has Piper record phrases, in a process of its own. Standard input names a file for each."""

import json
import sys
from pathlib import Path

import numpy as np
import psutil
from piper import PiperVoice

from spoof_table.drivers.sound.tunes import RATE
from spoof_table.text.files import write_whole

_SILENCE = 0.02  # of full loudness
_BREATH_S = 0.06


def main(model: str) -> None:
    files: dict[str, str] = json.load(sys.stdin)
    # The lowest priority, so that it never holds up the game.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(19)
    voice = PiperVoice.load(model)
    for phrase, file in files.items():
        said = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(phrase)])
        loud, breath = np.flatnonzero(np.abs(said) > _SILENCE), int(_BREATH_S * RATE)
        said = said[max(0, loud[0] - breath) : loud[-1] + breath]
        write_whole(Path(file), (said * (2**15 - 1)).astype("<i2").tobytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
