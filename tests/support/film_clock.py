"""A clock that goes by a video's frames, so a busy computer slows a test and does not fail it."""

import time

from spoof_table.drivers.camera import sources

_SLOWEST = 1 / 30  # of real time, so that a test whose video has stopped still ends


class FilmClock:
    """Stands in for the module `time`. No frame is dropped."""

    def __init__(self, monkeypatch):
        self._frames, self._started, read = 0, time.monotonic(), sources.VideoFile.frame

        def frame(video):
            self._frames += 1
            return read(video)

        monkeypatch.setattr(sources, "_MOST_LATE_S", 0)
        monkeypatch.setattr(sources.VideoFile, "frame", frame)

    def monotonic(self):
        real_s = time.monotonic() - self._started
        return max(self._frames / sources.FRAMES_A_SECOND, real_s * _SLOWEST)

    def sleep(self, seconds):
        until = self.monotonic() + seconds
        while self.monotonic() < until:
            time.sleep(0.01)
