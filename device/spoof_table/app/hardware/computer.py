"""The computer's clock and power, which the table may touch only when it is the whole machine."""

import os
import subprocess
import sys
import time


def uptime_s() -> float:
    """With any time asleep, which `time.monotonic` counts only on Windows. Nothing can set it."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC_RAW)
    return time.monotonic()


def is_a_service() -> bool:
    return "STATE_DIRECTORY" in os.environ and "NOTIFY_SOCKET" in os.environ


def has_a_time_source() -> bool:
    try:
        return _clock_property("NTPSynchronized")
    except ValueError:
        return False


def set_clock(unix_time: int) -> None:
    """systemd refuses while it is looking for a time server, though it has never found one."""
    looking = _clock_property("NTP")
    try:
        if looking:
            _run("timedatectl", "set-ntp", "false")
        _run("timedatectl", "set-time", f"@{unix_time}")
    finally:
        if looking:
            _run("timedatectl", "set-ntp", "true")


def power_off() -> None:
    _run("systemctl", "poweroff")


def _clock_property(name: str) -> bool:
    return _run("timedatectl", "show", "--value", f"--property={name}") == "yes"


def _run(*command: str) -> str:
    try:
        ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ValueError(f"the computer would not do that: {error}") from error
    if ran.returncode:
        raise ValueError(f"the computer would not do that: {ran.stderr.strip()}")
    return ran.stdout.strip()
