"""Disks that go wrong, as the operating system shows it and with nothing mocked."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    """No file can be written to by this process."""
    resource = pytest.importorskip("resource")  # which Windows lacks
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def set_writable(folder, writable):
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755 if writable else 0o555)


def run_unprivileged(*arguments):
    """Python, bound by the modes of files even if this is root."""
    bound = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*bound, sys.executable, *map(str, arguments)]
    found = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(command, capture_output=True, text=True, check=False, env=found)


def change_a_byte(file, near, to=None):
    """The last byte of the last place where the file has `near`."""
    stored = bytearray(file.read_bytes())
    at = stored.rindex(near) + len(near) - 1
    stored[at] = stored[at] ^ 1 if to is None else to
    file.write_bytes(stored)
