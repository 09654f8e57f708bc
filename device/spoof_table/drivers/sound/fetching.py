"""Gets the voice's model into a table's folder."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from spoof_table.drivers.sound.phrasebook import VOICE


def fetch_voice(folder: Path, source: Path | None) -> None:
    """Copies it from `source`, or downloads it. The model goes in last, so it is never partial."""
    with TemporaryDirectory(dir=folder) as arriving:
        if not source:
            from piper.download_voices import download_voice

            download_voice(VOICE, Path(arriving))
        for name in (f"{VOICE}.onnx.json", f"{VOICE}.onnx"):
            if source:
                shutil.copyfile(source / name, Path(arriving, name))
            Path(arriving, name).replace(folder / name)
