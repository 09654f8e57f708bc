"""Checks of the computer itself. Each reads a file or two, and is quick enough to repeat."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from spoof_table.values.health import Finding, Health

GROUPS = ("video", "render", "input", "audio", "dialout", "gpio")
LEAST_FREE_MB = 100
BOARD_MODEL = Path("/proc/device-tree/model")


def is_a_pi() -> bool:
    with suppress(OSError):
        return BOARD_MODEL.read_bytes().startswith(b"Raspberry Pi")
    return False


def findings(folder: Path) -> tuple[Finding, ...]:
    """A desktop hands its devices to whoever is logged in, so only a Pi's user needs the groups."""
    return (disk(folder), groups(), power()) if is_a_pi() else (disk(folder),)


def disk(folder: Path) -> Finding:
    there = next(path for path in (folder, *folder.absolute().parents) if os.access(path, os.F_OK))
    free_mb = shutil.disk_usage(there).free // 10**6
    if not there.is_dir() or not os.access(there, os.W_OK):
        remedy = (
            "Give the folder to the table's user. A card that has turned read-only is worn out."
        )
        return Finding("Disk", Health.BAD, f"{folder} cannot be written to", remedy)
    if free_mb < LEAST_FREE_MB:
        return Finding(
            "Disk", Health.BAD, f"only {free_mb} MB free", "Make room, or fit a bigger card."
        )
    return Finding("Disk", Health.GOOD, f"{free_mb:,} MB free")


def groups() -> Finding:
    if sys.platform != "linux":
        return Finding("Groups", Health.GOOD, "none are needed")
    import grp

    mine = {*os.getgroups(), os.getegid()}
    missing = [g.gr_name for g in grp.getgrall() if g.gr_name in GROUPS and g.gr_gid not in mine]
    if not missing or os.geteuid() == 0:
        return Finding("Groups", Health.GOOD, "this user may use every device")
    remedy = f"Run: sudo usermod -aG {','.join(missing)} $USER, then log in again."
    return Finding("Groups", Health.BAD, f"this user is not in {', '.join(missing)}", remedy)


def power(sensors: Path = Path("/sys/class/hwmon")) -> Finding:
    """The Pi's firmware raises this alarm if the supply has dipped in the last 2 s."""
    for name in sensors.glob("*/name"):
        with suppress(OSError):
            if name.read_text().strip() != "rpi_volt":
                continue
            if name.with_name("in0_lcrit_alarm").read_text().strip() == "0":
                return Finding("Power", Health.GOOD, "no under-voltage")
            remedy = "Use the official power supply, and a powered hub for the keypads."
            return Finding("Power", Health.BAD, "under-voltage", remedy)
    return Finding("Power", Health.NOTE, "no under-voltage sensor")
