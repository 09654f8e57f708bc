"""NetworkManager, through nmcli. A call may take most of a minute, so none is for the game loop."""

import os
import re
import secrets
import subprocess
from dataclasses import dataclass

from spoof_table.values.machine import Hotspot
from spoof_table.words import wifi as words

HOTSPOT_ADDRESS = "10.42.0.1"

_HOTSPOT, _TRIAL, _KEPT = "spoof-table-hotspot", "spoof-table-trial", "spoof-table-network"
_PASSWORD_LETTERS, _PASSWORD_LENGTH = "abcdefghjkmnpqrstuvwxyz", 10
_CONNECT_S = 60
# Left to itself, NetworkManager may pick 13, on which many radios cannot start a hotspot.
_CHANNELS = ("1", "6", "11")
_PLAINLY = {
    "Secrets were required": words.WRONG_PASSWORD,
    "could not be found": words.NOT_FOUND,
    "IP configuration": words.NO_ADDRESS,
}


class NetworkError(Exception):
    """NetworkManager is not there, or would not do what was asked."""


@dataclass(frozen=True)
class Radio:
    """A Wi-Fi device, and what it is doing."""

    device: str
    switched_on: bool
    is_hotspot: bool
    network: str  # that it has joined


class NetworkManager:
    """The table's three connections: its hotspot, a network on trial, and one that is kept."""

    def radio(self) -> Radio | None:
        for device, kind, state, profile in _rows("DEVICE,TYPE,STATE,CON-UUID", "device", "status"):
            if kind == "wifi" and state != "unmanaged":
                name = network = ""
                if state == "connected":
                    name, network = _values("connection.id,802-11-wireless.ssid", profile)
                is_hotspot = name == _HOTSPOT
                return Radio(
                    device, state != "unavailable", is_hotspot, "" if is_hotspot else network
                )
        return None

    def has_a_cable(self) -> bool:
        return ["ethernet", "connected"] in _rows("TYPE,STATE", "device", "status")

    def scan(self, radio: Radio) -> dict[str, str]:
        """The security of each network in range, by name, with the strongest first."""
        found = _rows(
            "SSID,SECURITY", "device", "wifi", "list", "ifname", radio.device, "--rescan", "yes"
        )
        return {name: security for name, security in found if name}

    def hotspot(self) -> tuple[Hotspot, bool]:
        """Makes it if need be, and says too whether it starts with the computer."""
        if _HOTSPOT not in self._profiles().values():
            _nmcli("connection", "add", "type", "wifi", "con-name", _HOTSPOT, *_new_hotspot())
        name, password, always = _values(
            "802-11-wireless.ssid,802-11-wireless-security.psk,connection.autoconnect", _HOTSPOT
        )
        return Hotspot(name, password), always == "yes"

    def start_hotspot(self, radio: Radio) -> None:
        _nmcli("connection", "modify", _HOTSPOT, "wifi.channel", secrets.choice(_CHANNELS))
        _nmcli("connection", "up", _HOTSPOT, "ifname", radio.device)

    def stop_hotspot(self) -> None:
        _nmcli("connection", "down", _HOTSPOT)

    def start_with_the_computer(self, *, always: bool) -> None:
        _nmcli("connection", "modify", _HOTSPOT, "autoconnect", "yes" if always else "no")

    def change_password(self) -> None:
        _nmcli("connection", "modify", _HOTSPOT, "wifi-sec.psk", _new_password())

    def phones_on_hotspot(self, radio: Radio) -> int:
        return _run("iw", "dev", radio.device, "station", "dump").count("Station ")

    def knows_a_network(self) -> bool:
        return bool(set(self._profiles().values()) - {_HOTSPOT})

    def join_known_network(self, radio: Radio) -> bool:
        """Tries each that the last scan found, and says whether one worked."""
        in_range = _nmcli("--get-values", "CONNECTIONS", "device", "show", radio.device)
        for profile, name in self._profiles().items():
            if name != _HOTSPOT and profile in in_range:
                try:
                    _nmcli("connection", "up", profile, "ifname", radio.device)
                except NetworkError:
                    continue
                return True
        return False

    def try_network(self, radio: Radio, name: str, password: str, security: str | None) -> None:
        """It is not joined again after a restart, unless kept. With no `security` it is hidden."""
        if security and "802.1X" in security:
            raise NetworkError(words.NEEDS_A_LOGIN)
        if security and not password:
            raise NetworkError(words.WRONG_PASSWORD)
        settings = ["ssid", name, "autoconnect", "no"]
        settings += ["wifi.hidden", "yes" if security is None else "no"]
        settings += ["wifi.powersave", "disable"]  # which would hold up phones' key presses
        if password and security != "":
            settings += ["wifi-sec.key-mgmt", "sae" if security == "WPA3" else "wpa-psk"]
            settings += ["wifi-sec.psk", password]
        _nmcli("connection", "add", "type", "wifi", "con-name", _TRIAL, *settings)
        _nmcli("connection", "up", _TRIAL, "ifname", radio.device)

    def keep_trial(self) -> None:
        self._forget(_KEPT)
        always = ("autoconnect", "yes", "connection.autoconnect-priority", "50")
        _nmcli("connection", "modify", _TRIAL, "con-name", _KEPT, *always)

    def forget_trial(self) -> None:
        self._forget(_TRIAL)

    def _forget(self, name: str) -> None:
        if name in self._profiles().values():
            _nmcli("connection", "delete", name)

    def _profiles(self) -> dict[str, str]:
        """The name of each saved Wi-Fi connection, by its UUID."""
        saved = _rows("UUID,NAME,TYPE", "connection", "show")
        return {profile: name for profile, name, kind in saved if kind == "802-11-wireless"}


def _new_hotspot() -> list[str]:
    settings = {
        "ssid": f"Spoof Table {secrets.randbelow(9000) + 1000}",
        "autoconnect": "no",
        "connection.autoconnect-priority": "100",
        "wifi.mode": "ap",
        "wifi.band": "bg",
        # Plain WPA2, since a Pi's radio cannot protect management frames as an access point.
        "wifi-sec.key-mgmt": "wpa-psk",
        "wifi-sec.proto": "rsn",
        "wifi-sec.pairwise": "ccmp",
        "wifi-sec.group": "ccmp",
        "wifi-sec.pmf": "disable",
        "wifi-sec.psk": _new_password(),
        "ipv4.method": "shared",
        "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24",
        # The password is on the screen, so it must not open the pub's own network down a cable.
        "ipv4.routing-rules": "priority 100 from 10.42.0.0/24 to 10.42.0.0/24 table 254,"
        "priority 101 from 10.42.0.0/24 type prohibit",
        "ipv6.method": "disabled",
    }
    return [word for setting in settings.items() for word in setting]


def _new_password() -> str:
    return "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(_PASSWORD_LENGTH))


def _values(fields: str, profile: str) -> list[str]:
    """In the order asked for, which is not the one that nmcli answers in."""
    said = _nmcli("--terse", "--fields", fields, "--show-secrets", "connection", "show", profile)
    found = dict(re.findall("([^:\n]*):(.*)", said))  # a field to a line, with nothing escaped
    return [found.get(field, "") for field in fields.split(",")]


def _rows(fields: str, *arguments: str) -> list[list[str]]:
    said = _nmcli("--terse", "--fields", fields, *arguments).split("\n")[:-1]
    cells = (re.findall(r"((?:\\.|[^\\:])*):", f"{line}:") for line in said)
    return [[re.sub(r"\\(.)", r"\1", cell) for cell in row] for row in cells]


def _nmcli(*arguments: str) -> str:
    return _run("nmcli", "--wait", str(_CONNECT_S), *arguments)


def _run(*command: str) -> str:
    try:
        ran = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            timeout=2 * _CONNECT_S,
            check=False,
        )
    except OSError as error:
        raise NetworkError(f"{command[0]} cannot be run ({error.strerror})") from None
    except subprocess.TimeoutExpired:  # whose own message has the password in it
        raise NetworkError(f"{command[0]} did not answer") from None
    if ran.returncode:
        said = re.search(r"^Error: (.*?)\.?$", ran.stderr, re.MULTILINE)
        why = said[1] if said else ran.stderr.strip()
        raise NetworkError(next((plain for clue, plain in _PLAINLY.items() if clue in why), why))
    return ran.stdout
