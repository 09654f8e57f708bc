"""Plays cues on a thread of its own. The newest always cuts the last one short."""

import logging
import threading
import time
from collections.abc import Sequence
from functools import cache
from queue import Empty, SimpleQueue

import pygame

from spoof_table.drivers.sound import tunes
from spoof_table.drivers.sound.outputs import Output, open_mixer, outputs
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.screen.quiet_sdl import hushed
from spoof_table.values.health import Finding, Health
from spoof_table.words import hardware as words
from spoof_table.words import voice
from spoof_table.words.voice import Cue, Tune

RETRY_S = 5.0
BETTER_RETRY_S = 60.0  # for an output that is there, but would not open
_CLOSING_S = 5.0
_BUFFER = 512  # samples, which is 23 ms
_TALK, _KEYS = 0, 1
_Order = tuple[Sequence[Cue], float]  # what to play, and how loud

log = logging.getLogger(__name__)
_the_mixer = threading.Lock()  # there is only one, and SDL crashes if two threads share it
_samples = cache(tunes.samples)


class Speaker:
    """Plays tunes and phrases through pygame's mixer."""

    def __init__(self, phrasebook: Phrasebook) -> None:
        self.phrasebook = phrasebook
        self.names: list[str] = []  # of those at the table, for the voice to learn
        self.trouble: str | None = None
        self.outputs: list[Output] = []
        self.output: Output | None = None  # the one that is open
        self.tried = threading.Event()
        self._chosen, self._stale, self._look_at = "", False, 0.0
        self._passed_over: list[Output] = []
        self._retry_better_at = 0.0
        self._queue: SimpleQueue[_Order | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speaker", daemon=True)
        self._thread.start()

    def play(self, cues: Sequence[Cue], volume: float) -> None:
        """`volume` is from 0 to 1."""
        if cues and volume and not self.trouble:
            self._queue.put((cues, volume))

    def choose(self, name: str) -> None:
        """With no name, or while that output is missing, the likeliest is used."""
        if name != self._chosen:
            self._chosen = name
            self.reopen()

    def reopen(self) -> None:
        """After a failed write SDL plays on into nothing, and says so only by an event."""
        self._stale = True
        self._queue.put(((), 0))

    def findings(self) -> list[Finding]:
        if self.trouble or not (output := self.output):
            return [Finding("Sound", Health.NOTE, self.trouble or "starting", words.NO_SOUND)]
        if self._chosen not in ("", output.name):
            detail = words.standing_in(self._chosen, output.name)
            return [Finding("Sound", Health.NOTE, detail, words.PLUG_IT_IN)]
        has_voice = bool(self.phrasebook.look_up(voice.OPEN))
        advice = words.IF_SILENT if has_voice else f"{words.IF_SILENT} {words.NO_VOICE}"
        return [Finding("Sound", Health.GOOD, words.playing(output.name, voice=has_voice), advice)]

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_CLOSING_S)
        self.phrasebook.close()

    def _run(self) -> None:
        with _the_mixer:
            self._serve()

    def _serve(self) -> None:
        waiting: list[_Order | None] = []
        while None not in waiting:
            try:
                self._keep_the_best_open()
                self._sound([due for due in waiting if due and due[0]])
                self.phrasebook.record(voice.phrases_for(self.names), named=True)
            except (pygame.error, OSError) as error:
                if not self.trouble:
                    log.warning("there is no sound (%s); playing on, and still trying", error)
                self.trouble = f"none ({error})"
                _close_the_mixer()
            self.tried.set()
            waiting = self._wait()
        _close_the_mixer()

    def _wait(self) -> list[_Order | None]:
        try:
            first = self._queue.get(timeout=RETRY_S)
        except Empty:
            return []
        return [first, *(self._queue.get() for _ in range(self._queue.qsize()))]

    def _keep_the_best_open(self) -> None:
        now, stale, self._stale = time.monotonic(), self._stale, False
        is_open = bool(pygame.mixer.get_init()) and not stale
        if is_open and now < self._look_at:
            return
        self._look_at, self.outputs = now + RETRY_S, outputs()
        ranked = sorted(self.outputs, key=lambda output: output.name != self._chosen)
        if is_open and self.output in ranked:
            better = ranked[: ranked.index(self.output)]
            worth_a_try = better != self._passed_over or now >= self._retry_better_at
            if not (better and worth_a_try) or pygame.mixer.get_busy():
                return
        _close_the_mixer()
        self._passed_over, self._retry_better_at = [], now + BETTER_RETRY_S
        for output in ranked:
            try:
                with hushed():
                    open_mixer(output, tunes.RATE, _BUFFER)
            except pygame.error:
                if output is ranked[-1]:
                    raise
                self._passed_over.append(output)
            else:
                self.outputs, self.output, self.trouble = outputs(), output, None
                return

    def _sound(self, waiting: list[_Order]) -> None:
        # A stray key's click or refusal must not cut off whose call it is.
        for_keys = ([Tune.CLICK], [Tune.REFUSAL], [Tune.ADDED])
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


def _close_the_mixer() -> None:
    with hushed():
        pygame.mixer.quit()
