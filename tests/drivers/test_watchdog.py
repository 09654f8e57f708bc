import socket
from contextlib import suppress

from spoof_table.drivers.watchdog import Watchdog


def test_the_watchdog_is_fed_once_a_second_and_only_while_the_loop_turns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    heard = []
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        watchdog = Watchdog()
        for tenths in range(25):
            watchdog.feed(tenths / 10)
        with suppress(BlockingIOError):
            while True:
                heard.append(systemd.recv(99, socket.MSG_DONTWAIT))
    assert heard == [b"READY=1\nWATCHDOG=1"] * 3
