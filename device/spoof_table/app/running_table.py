"""The table on its real hardware: takes each turn, and shows the result."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pygame

from spoof_table.app.first_run.joining import Joining
from spoof_table.app.hardware.display import Display
from spoof_table.app.hardware.parts import Hardware, corrections_folder
from spoof_table.app.session import Devices, Session
from spoof_table.drivers.camera.worker import attention_of
from spoof_table.drivers.keyboard import Keyboard
from spoof_table.drivers.keypads.protocol import Tone
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.drivers.watchdog import Watchdog
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.folders import voice_folder
from spoof_table.settings.settings import Settings
from spoof_table.store import corrected_pictures, self_test_report
from spoof_table.values.health import Audience, Finding, Health, Trouble
from spoof_table.values.records import KeepSelfTest, Record, Refused, Reseat
from spoof_table.values.view import View
from spoof_table.words import hardware
from spoof_table.words import screen as words
from spoof_table.words import self_test as self_test_words

DISPLAY_RETRY_S = 5.0
# How often to poll the keys, which is cheap, and to take a whole turn though there are none.
_PLAYING_S, _MOVING_S, _IDLE_S = (0.004, 1 / 20), (0.004, 1 / 60), (0.025, 1 / 3)
_SWITCH_S = 0.001  # the longest that another thread keeps the interpreter from the loop

log = logging.getLogger(__name__)


class RunningTable(Devices):
    """A session joined to the buttons, keypads, camera, speaker and display."""

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        listener: Callable[[Record], None],
        clock: Callable[[], float],
        mistake: str = "",
        joining: Joining | None = None,
    ) -> None:
        self._settings, self._folder, self._clock, self._mistake = settings, folder, clock, mistake
        self._listener, self._joining = listener, joining
        with ExitStack() as parts:
            speaker = parts.enter_context(closing(Speaker(Phrasebook(voice_folder(folder)))))
            self.session = Session(
                settings, folder, Random(), self._follow, devices=self, speaker=speaker
            )
            parts.callback(self.session.close)
            self.loop = self.session.loop
            self._hardware = Hardware(settings, self.loop, clock, folder)
            parts.callback(self._hardware.close)
            self._parts = parts.pop_all()
        self._display: Display | None = None
        self._display_tried_at: float | None = None
        self._watchdog = Watchdog()
        self._view = self.session.public_view
        self._wanted = (self._view.lamps, attention_of(self._view))

    def play(self) -> None:
        sys.setswitchinterval(_SWITCH_S)
        due_at = 0.0
        while not self.session.stopping:
            moving = self._display and self._display.screen.moving
            poll_s, turn_s = _IDLE_S if self._view.idle else _MOVING_S if moving else _PLAYING_S
            if self._poll() or self._clock() >= due_at:
                due_at = self._clock() + turn_s
                self._act()
            self.loop.sleep(poll_s)

    def turn(self) -> View:
        self._poll()
        return self._act()

    def _poll(self) -> bool:
        """Polls the keys and the window, and says whether there is anything to act on."""
        happened = False
        if self._display:
            happened = self._display.listen(self._mind_the_speaker)
            self.session.stopping |= self._display.closed
        self._hardware.turn(self._clock(), *self._wanted)
        return happened or self.loop.has_news

    def _mind_the_speaker(self, event: pygame.event.Event) -> None:
        if event.type == pygame.AUDIODEVICEREMOVED and not event.iscapture:
            self.session.sound.reopen()

    def _act(self) -> View:
        now = self._clock()
        self.session.referee.configure(
            can_reseat=self._hardware.can_reseat, seats_with_keys=self._hardware.seats_with_keys
        )
        self._view = view = self.session.turn(now, lambda view: self._show(view, now))
        self._wanted = (view.lamps, attention_of(view))
        self._watchdog.feed(now)
        return view

    def close(self) -> None:
        self._parts.close()

    def prompt(self) -> str | None:
        return self._hardware.prompt

    def troubles(self) -> Iterator[Trouble]:
        if self._mistake:
            yield Trouble(words.last_good_settings(self._mistake), Audience.THE_ROOM)
        if self._settings.camera.keep_corrections:
            yield Trouble(words.KEEPING_PICTURES, Audience.THE_ROOM)
        yield from map(Trouble, self._hardware.troubles())

    def findings(self) -> Iterator[Finding]:
        if self._mistake:
            yield Finding("Settings", Health.BAD, self._mistake, hardware.SETTINGS)
        yield from self._hardware.findings()
        if self._display:
            yield self._display.window.finding
        else:
            yield Finding("Display", Health.BAD, "none found", hardware.NO_DISPLAY)

    def _show(self, view: View, now: float) -> None:
        tried_at = self._display_tried_at
        if not self._display and (tried_at is None or now - tried_at >= DISPLAY_RETRY_S):
            self._display_tried_at = now
            keyboard = Keyboard(self.loop.post) if self._settings.keyboard else None
            try:
                window, flat = Window(self._settings.window), self._settings.flat
                self._display = Display(window, keyboard, flat=flat, calm=self._settings.calm)
                self._display.key_is_dealt_with = self._hardware.key_was_a_number_pads
                self._display.on_host_key = self.session.open_landlords_page
                self._display.joining = self._joining
            except NoDisplayError as error:
                if tried_at is None:
                    log.warning("%s; playing on, and still looking for one", error)
        if display := self._display:
            patches = display.show(display.window.surface, view, self.loop.set_up, now)
            if patches:
                pygame.display.update(patches)

    def _follow(self, record: Record) -> None:
        self._listener(record)
        keypads = self._hardware.keypads.driver
        for happening in record.happenings:
            if keypads and isinstance(happening, Refused) and self.session.volume:
                keypads.beep(record.evening.seat_of[happening.player], Tone.BAD)
            elif isinstance(happening, Reseat):
                self._hardware.reseat()
            elif isinstance(happening, KeepSelfTest):
                self.session.background.submit(self._keep_self_test, happening)
        if self._settings.camera.keep_corrections:
            folder = corrections_folder(self._settings, self._folder)
            for sighting, coins in corrected_pictures.made_by(
                record.move, self.session.referee.stills
            ):
                self.session.background.submit(corrected_pictures.keep, folder, sighting, coins)

    def _keep_self_test(self, wish: KeepSelfTest) -> None:
        if wish.with_pictures:
            folder = corrections_folder(self._settings, self._folder)
            corrected_pictures.keep_self_test(folder, wish.test)
        try:
            self_test_report.keep(self._folder, wish.test)
        except OSError as error:
            self.session.show_privately(self_test_words.not_saved(error.strerror))
        else:
            self.session.show_privately(self_test_words.SAVED)
