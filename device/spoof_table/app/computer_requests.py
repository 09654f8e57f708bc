"""Does what the page asks of the Wi-Fi and the speaker."""

from spoof_table.app.session import Session
from spoof_table.values.wifi import WifiState
from spoof_table.web.computer_api import Speakers


class ComputerRequests:
    """The table's side of `ComputerApi`."""

    _session: Session

    def note_visit(self) -> None:
        self._session.visits.note()
        self._session.wifi.note_visit()

    def wifi(self) -> WifiState | None:
        return self._session.wifi.state

    def join_wifi(self, name: str, password: str) -> None:
        self._session.wifi.join(name, password)

    def choose_hotspot(self, always: bool) -> None:
        self._session.wifi.choose(always=always)

    def change_hotspot_password(self) -> None:
        self._session.wifi.change_password()

    def speakers(self) -> Speakers:
        return self._session.sound.speakers

    def play_test_sound(self) -> None:
        self._session.sound.test(self._session.choices.volume)
