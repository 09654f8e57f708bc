"""Phrases that the voice has recorded, and the process that records more."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

VOICE = "en_GB-cori-high"  # British, and trained on public-domain readings
MOST_NAMED = 1500  # phrases: those of 300 regulars, in about 70 MB


class Phrasebook:
    """A folder of recorded phrases."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.model = folder, folder / f"{VOICE}.onnx"
        self._recorder: subprocess.Popen[bytes] | None = None
        self._tried: set[str] = set()

    @property
    def can_record(self) -> bool:
        return self.model.exists() and find_spec("piper") is not None

    def file(self, phrase: str, *, named: bool) -> Path:
        subfolder = "names" if named else "stock"
        return (
            self.folder / subfolder / f"{blake2b(phrase.encode(), digest_size=10).hexdigest()}.raw"
        )

    def look_up(self, phrase: str) -> bytes:
        """Mono, 16 bits; nothing if it has not been recorded."""
        for named in (True, False):
            try:
                return self.file(phrase, named=named).read_bytes()
            except OSError:
                continue
        return b""

    def record(self, phrases: Iterable[str], *, named: bool) -> "subprocess.Popen[bytes] | None":
        """Any that are missing, unless it is busy. The process ends, and frees Piper's memory."""
        if self._recorder and self._recorder.poll() is None:
            return None
        wanted = [phrase for phrase in phrases if phrase not in self._tried]
        self._tried.update(wanted)
        files = {p: str(file) for p in wanted if not (file := self.file(p, named=named)).exists()}
        if not files or not self.can_record:
            return None
        self._make_room()
        recorder = [sys.executable, "-P", "-m", "spoof_table.drivers.sound.recorder"]
        self._recorder = subprocess.Popen(
            [*recorder, self.model], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        assert self._recorder.stdin
        with self._recorder.stdin as pipe:
            pipe.write(json.dumps(files).encode())
        return self._recorder

    def forget_names(self) -> None:
        self.close()
        self._tried.clear()
        shutil.rmtree(self.folder / "names", ignore_errors=True)

    def close(self) -> None:
        if self._recorder:
            self._recorder.kill()
            self._recorder.wait()

    def _make_room(self) -> None:
        named = sorted(self.folder.glob("names/*"), key=lambda file: file.stat().st_mtime)
        for oldest in named[:-MOST_NAMED]:
            oldest.unlink()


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
