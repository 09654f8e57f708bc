"""Plays cues on a thread of its own. The newest always cuts the last one short."""

import logging
import threading
from collections.abc import Sequence
from functools import cache
from queue import Empty, SimpleQueue

import pygame

from spoof_table.drivers.sound import tunes
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.screen.quiet_sdl import hushed
from spoof_table.values.health import Finding, Health
from spoof_table.words import remedies, voice
from spoof_table.words.voice import Cue, Tune

RETRY_S = 5.0
_CLOSING_S = 5.0
_BUFFER = 512  # samples, which is 23 ms
_TALK, _KEYS = 0, 1

log = logging.getLogger(__name__)
_the_mixer = threading.Lock()  # there is only one, and SDL crashes if two threads share it
_samples = cache(tunes.samples)


class Speaker:
    """Plays tunes and phrases through pygame's mixer."""

    def __init__(self, phrasebook: Phrasebook) -> None:
        self.phrasebook = phrasebook
        self.names: list[str] = []  # of those at the table, for the voice to learn
        self.trouble: str | None = None
        self.tried = threading.Event()
        self._queue: SimpleQueue[tuple[Sequence[Cue], float] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, cues: Sequence[Cue], volume: float) -> None:
        """`volume` is from 0 to 1."""
        if cues and volume and not self.trouble:
            self._queue.put((cues, volume))

    def findings(self) -> list[Finding]:
        if self.trouble:
            return [Finding("Sound", Health.NOTE, self.trouble, remedies.NO_SOUND)]
        if self.phrasebook.look_up(voice.OPEN):
            return [Finding("Sound", Health.GOOD, "tones and a voice")]
        return [Finding("Sound", Health.GOOD, "tones, but no voice", remedies.NO_VOICE)]

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_CLOSING_S)
        self.phrasebook.close()

    def _run(self) -> None:
        with _the_mixer:
            self._serve()

    def _serve(self) -> None:
        waiting: list[tuple[Sequence[Cue], float] | None] = []
        while None not in waiting:
            try:
                self._sound([due for due in waiting if due])
                self.phrasebook.record(voice.phrases_for(self.names), named=True)
            except (pygame.error, OSError) as error:
                if not self.trouble:
                    log.warning("there is no sound (%s); playing on, and still trying", error)
                self.trouble = f"none ({error})"
                pygame.mixer.quit()
            self.tried.set()
            waiting = self._wait()
        pygame.mixer.quit()

    def _wait(self) -> list[tuple[Sequence[Cue], float] | None]:
        try:
            first = self._queue.get(timeout=RETRY_S)
        except Empty:
            return []
        return [first, *(self._queue.get() for _ in range(self._queue.qsize()))]

    def _sound(self, waiting: list[tuple[Sequence[Cue], float]]) -> None:
        if not pygame.mixer.get_init():
            with hushed():
                pygame.mixer.init(tunes.RATE, -16, 1, _BUFFER, allowedchanges=0)
            self.trouble = None
        # A stray key's click or refusal must not cut off whose call it is.
        for_keys = ([Tune.CLICK], [Tune.REFUSAL])
        newest = {_KEYS if due[0] in for_keys else _TALK: due for due in waiting}
        for number, (cues, volume) in newest.items():
            channel = pygame.mixer.Channel(number)
            if samples := b"".join(map(self._samples, cues)):
                channel.play(pygame.mixer.Sound(buffer=samples))
                channel.set_volume(volume**2)  # as the ear hears it

    def _samples(self, cue: Cue) -> bytes:
        if isinstance(cue, Tune):
            return _samples(cue)
        spoken = next(filter(None, map(self.phrasebook.look_up, cue.wordings)), b"")
        return spoken or (_samples(cue.tune) if cue.tune else b"")
