"""Tries each part of a table that is not running, and says how to mend what is wrong."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from spoof_table.app.hardware.discovery import Discovery
from spoof_table.app.hardware.parts import Hardware
from spoof_table.app.hardware.wifi import check_radio
from spoof_table.app.health import repaired
from spoof_table.app.loop import Loop, Posted
from spoof_table.drivers import system_health
from spoof_table.drivers.camera.worker import Attention
from spoof_table.drivers.debounce import STUCK_S
from spoof_table.drivers.number_pads.seats import SEARCH_EVERY_S
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.drivers.wifi.network_manager import NetworkManager
from spoof_table.referee.referee import Referee
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.folders import voice_folder
from spoof_table.settings.last_good import checked
from spoof_table.settings.settings import Settings
from spoof_table.store.journal import schema
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.store.repair import damage, set_aside
from spoof_table.values.health import Finding, Health
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.machine import LOUDEST
from spoof_table.words import hardware as hardware_words
from spoof_table.words import screen as words
from spoof_table.words.voice import Tune

WATCH_S = STUCK_S + 1
KEYS_PATIENCE_S = 20.0
_FLICKER_SHOWS_S = 1.5
_TURN_S = 0.02
_CHIME_S = 0.7
_BUTTONS: frozenset[Key] = frozenset({Button.UP, Button.DOWN, Button.OK})
_TWELVE: frozenset[Key] = frozenset({*range(10), Button.BACK, Button.OK})


def check_up(
    file: Path | None, folder: Path, ask_for_keys: Callable[[int], None] | None
) -> list[Finding]:
    """With `ask_for_keys`, each seat in turn is asked to press all of its keys."""
    discovery = Discovery(folder)
    settings = discovery.with_a_camera(checked(file) if file else discovery.without_a_file())
    logging.disable(logging.WARNING)  # each fault is about to be given, with its remedy
    try:
        with closing(_HardwareCheck(settings, folder)) as hardware:
            findings = [
                Finding("Settings", Health.GOOD, str(file or "none, so the hardware is found")),
                *(Finding("Chosen", Health.NOTE, sentence) for sentence in discovery.said),
                *hardware.findings(ask_for_keys),
            ]
        findings += [_display(settings), *_sound(folder)]
        if system_health.is_a_pi() and settings.looks_after_the_wifi:
            findings += check_radio(NetworkManager())
    finally:
        logging.disable(logging.NOTSET)
    return [*findings, _journal(folder), *system_health.findings(folder)]


class _Listening(Loop):
    """Keeps the presses from the referee, and notes them instead."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(Referee(settings.seats, settings.house, Random()), [])
        self.pressed: list[Press] = []

    def post(self, news: Posted) -> None:
        if isinstance(news, Press):
            self.pressed.append(news)
        else:
            super().post(news)


class _HardwareCheck:
    """Runs the buttons, keypads and camera for a few seconds."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        self._settings, self._started = settings, time.monotonic()
        self._loop = _Listening(settings)
        self._blind_at = 0.0  # the last moment before the first picture
        self._hardware = Hardware(settings, self._loop, self._now, folder)

    def findings(self, ask_for_keys: Callable[[int], None] | None) -> Iterator[Finding]:
        self._turn(None)
        while self._now() < WATCH_S and self._more_to_learn():
            self._turn(int(self._now() / WATCH_S * self._settings.seats) + 1)
        yield from self._hardware.findings()
        wanted = self._keys_to_try()
        if wanted and ask_for_keys:
            yield from self._try_keys(wanted, ask_for_keys)
        elif wanted and (self._settings.pins or self._settings.keypad_seats):
            remedy = "If one stayed dark, turn its LED round. To try the keys: spoof doctor --keys"
            yield Finding("Lamps", Health.NOTE, "each was lit in turn, from seat 1", remedy)

    def close(self) -> None:
        self._hardware.close()

    def _now(self) -> float:
        return time.monotonic() - self._started

    def _turn(self, lamp: int | None) -> None:
        every_pad = Attention(setting_up=frozenset(self._loop.referee.seats))
        self._hardware.turn(self._now(), [lamp] if lamp else [], every_pad)
        self._loop.turn(self._now())
        if not self._loop.set_up:
            self._blind_at = self._now()
        time.sleep(_TURN_S)

    def _more_to_learn(self) -> bool:
        hardware, loop = self._hardware, self._loop
        seen_enough = self._now() - self._blind_at > _FLICKER_SHOWS_S
        looking = hardware.camera_worker and not seen_enough and not loop.referee.camera_fault
        finding_pads = hardware.number_pads.driver and self._now() < SEARCH_EVERY_S
        return bool(looking or finding_pads or hardware.buttons.driver or hardware.keypads.driver)

    def _keys_to_try(self) -> dict[int, frozenset[Key]]:
        settings, hardware = self._settings, self._hardware
        answering = hardware.keypads.driver.seated if hardware.keypads.driver else ()
        wanted = dict.fromkeys(settings.pins if hardware.buttons.driver else (), _BUTTONS)
        pads = hardware.number_pads.driver.faults if hardware.number_pads.driver else {}
        wanted |= {seat: _TWELVE for seat, fault in pads.items() if not fault}
        return wanted | dict.fromkeys(answering, _TWELVE)

    def _try_keys(
        self, wanted: dict[int, frozenset[Key]], ask_for_keys: Callable[[int], None]
    ) -> Iterator[Finding]:
        for seat, keys in sorted(wanted.items()):
            ask_for_keys(seat)
            untried, until = set(keys), self._now() + KEYS_PATIENCE_S
            while untried and self._now() < until:
                self._loop.pressed.clear()
                self._turn(seat)
                if heard := untried & {
                    press.key for press in self._loop.pressed if press.seat == seat
                }:
                    untried, until = untried - heard, self._now() + KEYS_PATIENCE_S
            if untried:
                detail = f"nothing from {words.keys_tried(untried)}"
                yield Finding(
                    f"Seat {seat}", Health.BAD, detail, "Check their wires against the diagram."
                )
            else:
                yield Finding(f"Seat {seat}", Health.GOOD, f"all {len(keys)} keys work")


def _display(settings: Settings) -> Finding:
    try:
        with closing(Window(settings.window)) as window:
            return window.finding
    except NoDisplayError as error:
        return Finding("Display", Health.BAD, str(error), hardware_words.NO_DISPLAY)


def _sound(folder: Path) -> list[Finding]:
    with closing(Speaker(Phrasebook(voice_folder(folder)))) as speaker:
        speaker.tried.wait(WATCH_S)
        speaker.play([Tune.OUT], LandlordSettings().volume / LOUDEST)
        time.sleep(_CHIME_S * (not speaker.trouble))
        return speaker.findings()


def _journal(folder: Path) -> Finding:
    file = folder / schema.FILE_NAME
    try:
        if not (file.exists() or schema.is_lost(file)):
            return Finding("Journal", Health.NOTE, f"none yet in {folder}")
        if not damage.file_is_sound(file):
            return Finding("Journal", Health.BAD, f"{file} is damaged", hardware_words.DAMAGED)
    except (sqlite3.Error, OSError) as error:
        return Finding("Journal", Health.BAD, f"{file}: {error}", hardware_words.UNREADABLE)
    if report := set_aside.unread_reports(folder):
        return repaired(report)
    return Finding("Journal", Health.GOOD, f"{file} is sound")
