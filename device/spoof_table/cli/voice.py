"""`spoof voice`: fetches the voice, and records all that it can say without a name."""

from argparse import Namespace
from importlib.util import find_spec

from spoof_table.drivers.sound.phrasebook import VOICE, Phrasebook, fetch_voice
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
        if not args.source:
            print(f"Fetching {VOICE} from Hugging Face: 114 MB.")
        fetch_voice(book.folder, args.source)
    phrases = stock_phrases()
    print(f"Recording {len(phrases)} phrases. If this is interrupted, it carries on next time.")
    if (recorder := book.record(phrases, named=False)) and recorder.wait():
        raise OSError(f"Piper could not record with {book.model}; delete it, and try again")
    print(f"The voice is ready, in {book.folder}.")
