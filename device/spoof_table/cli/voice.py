"""`spoof voice`: fetches the voice, and records all that it can say without a name."""

import shutil
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from spoof_table.drivers.sound.phrasebook import VOICE, Phrasebook
from spoof_table.settings.folders import voice_folder
from spoof_table.text.errors import BadInputError
from spoof_table.words.voice import stock_phrases


def main(args: Namespace) -> None:
    if not find_spec("piper"):
        raise BadInputError(
            "the voice needs Piper: pip install 'spoof-table[voice]', or make voice"
        )
    book = Phrasebook(voice_folder(args.data))
    book.folder.mkdir(parents=True, exist_ok=True)
    if not book.model.exists():
        _fetch(book.folder, args.source)
    phrases = stock_phrases()
    print(f"Recording {len(phrases)} phrases. If this is interrupted, it carries on next time.")
    if (recorder := book.record(phrases, named=False)) and recorder.wait():
        raise OSError(f"Piper could not record with {book.model}; delete it, and try again")
    print(f"The voice is ready, in {book.folder}.")


def _fetch(folder: Path, source: Path | None) -> None:
    """The model goes in last, so that it is there only if all is."""
    with TemporaryDirectory(dir=folder) as arriving:
        if not source:
            from piper.download_voices import download_voice

            print(f"Fetching {VOICE} from Hugging Face: 114 MB.")
            download_voice(VOICE, Path(arriving))
        for name in (f"{VOICE}.onnx.json", f"{VOICE}.onnx"):
            if source:
                shutil.copyfile(source / name, Path(arriving, name))
            Path(arriving, name).replace(folder / name)
