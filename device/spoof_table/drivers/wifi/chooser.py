"""Decides when the table is its own hotspot, and when it joins a network."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from spoof_table.drivers.wifi.network_manager import NetworkError, NetworkManager, Radio
from spoof_table.values.machine import WifiState
from spoof_table.words import wifi as words

PATIENCE_S = 40.0  # for a network to come, or come back, before the hotspot starts
TRIAL_MINUTES = 5  # for a phone to reach the page on a network that the landlord has chosen
TRIAL_S = TRIAL_MINUTES * 60.0
JUST_FAILED_S = 180.0  # for the landlord to look up from the phone
MOST_PHONES = 19  # on a Pi's hotspot, with the firmware that the installer chooses

log = logging.getLogger(__name__)


def unusable(radio: Radio | None) -> WifiState | None:
    """The state of a table whose radio is missing or off."""
    if not radio:
        return WifiState(trouble=words.NO_RADIO, remedy=words.USE_A_CABLE)
    if not radio.switched_on:
        return WifiState(trouble=words.RADIO_OFF, remedy=words.SET_THE_COUNTRY)
    return None


class WifiChooser:
    """Its methods block, and are for one thread. Any thread may read `state` or set `reached`."""

    def __init__(
        self,
        manager: NetworkManager,
        clock: Callable[[], float],
        has_a_network: Callable[[], bool],
        look_every_s: float,
    ) -> None:
        """A hotspot that no phone is on looks for a known network every `look_every_s`."""
        self.state = WifiState()
        self.reached = False  # by a phone, since the network was joined
        self._manager, self._clock, self._has_a_network = manager, clock, has_a_network
        self._look_every_s, self._look_at = look_every_s, clock() + PATIENCE_S
        self._ready = self._until_restart = False
        self._trial_name, self._trial_ends, self._failed_at = "", 0.0, 0.0

    @property
    def recent_failure(self) -> str:
        """Why a join was given up, while that is still news. Any thread may read it."""
        failure = self.state.failed_join
        return failure if self._clock() - self._failed_at < JUST_FAILED_S else ""

    def step(self, request: Callable[[Radio], None] | None = None) -> None:
        """Does what is due, or else one of the requests below."""
        try:
            radio = self._manager.radio()
            if state := unusable(radio):
                self.state = state
            elif radio:
                if not self._ready:
                    self._get_ready(radio)
                before = self.state
                (request or self._keep_a_network)(radio)
                self._note(radio if self.state is before else self._manager.radio() or radio)
        except NetworkError as error:
            if str(error) != self.state.trouble:
                log.warning("the Wi-Fi could not be set up: %s", error)
            self._change(hotspot=None, trouble=str(error), remedy=words.SEE_THE_LOG)
        self._change(joining="")

    def start_hotspot(self, radio: Radio) -> None:
        """Until the table is next started."""
        self._until_restart = True
        self._end_trial()
        self._keep_a_network(radio)

    def choose(self, radio: Radio, *, always: bool) -> None:
        self._manager.start_with_the_computer(always=always)
        self._until_restart = False
        self._change(always=always, failed_join="")
        self._end_trial()
        self._find_a_network(radio)

    def change_password(self, radio: Radio) -> None:
        self._manager.change_password()
        if radio.is_hotspot:
            self._start(radio)

    def join(self, radio: Radio, name: str, password: str) -> None:
        self._end_trial()
        self._change(hotspot=None, joining=name, failed_join="")
        try:
            if radio.is_hotspot:
                self._manager.stop_hotspot()
            self._manager.try_network(radio, name, password, self._scan(radio).get(name))
        except NetworkError as error:
            self._give_up(name, str(error))
        else:
            self.reached, self._trial_name, self._trial_ends = False, name, self._clock() + TRIAL_S
            self._change(on_trial=True)

    def _get_ready(self, radio: Radio) -> None:
        self._manager.forget_trial()  # which a restart in the middle of one leaves behind
        self._change(always=self._manager.hotspot()[1])
        self._ready = True
        if radio.network:
            self._scan(radio)

    def _keep_a_network(self, radio: Radio) -> None:
        now, manager = self._clock(), self._manager
        if self.state.on_trial:
            if self.reached:
                manager.keep_trial()
                manager.start_with_the_computer(always=False)
                self._until_restart = False
                self._change(on_trial=False, always=False)
            elif now >= self._trial_ends:
                self._give_up(self._trial_name, words.KEEPS_GUESTS_APART)
        elif self._hotspot_is_wanted:
            if not radio.is_hotspot:
                self._start(radio)
        elif radio.is_hotspot:
            if now >= self._look_at:
                self._look_at = now + self._look_every_s
                could_leave = manager.knows_a_network() or manager.has_a_cable()
                if could_leave and not manager.phones_on_hotspot(radio):
                    self._find_a_network(radio)
        elif self._has_a_network():
            self._look_at = now + PATIENCE_S
        elif now >= self._look_at:
            self._find_a_network(radio)

    @property
    def _hotspot_is_wanted(self) -> bool:
        return self.state.always or self._until_restart

    def _find_a_network(self, radio: Radio) -> None:
        """Ends on a known network, a cable or the hotspot."""
        manager, radio = self._manager, self._manager.radio() or radio
        if self._hotspot_is_wanted:
            if not radio.is_hotspot:
                self._start(radio)
        elif not (radio.network and self._has_a_network()):  # it can stay "connected" to nothing
            if radio.is_hotspot:
                manager.stop_hotspot()
            self._scan(radio)
            if not manager.join_known_network(radio) and not manager.has_a_cable():
                self._start(radio)

    def _give_up(self, network: str, why: str) -> None:
        self._manager.forget_trial()
        self._failed_at, failure = self._clock(), words.could_not_join(network, why)
        self._change(on_trial=False, joining="", failed_join=failure)
        if radio := self._manager.radio():
            self._find_a_network(radio)

    def _end_trial(self) -> None:
        if self.state.on_trial:
            self._manager.forget_trial()
            self._change(on_trial=False)

    def _start(self, radio: Radio) -> None:
        hotspot, _ = self._manager.hotspot()
        self._manager.start_hotspot(radio)
        self._look_at = self._clock() + self._look_every_s
        self._change(hotspot=hotspot)

    def _scan(self, radio: Radio) -> dict[str, str]:
        nearby = self._manager.scan(radio)
        self._change(nearby=tuple(nearby), locked=frozenset(filter(nearby.get, nearby)))
        return nearby

    def _note(self, radio: Radio) -> None:
        hotspot = (self.state.hotspot or self._manager.hotspot()[0]) if radio.is_hotspot else None
        full = radio.is_hotspot and self._manager.phones_on_hotspot(radio) >= MOST_PHONES
        self._change(hotspot=hotspot, full=full, network=radio.network, trouble="", remedy="")

    def _change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
