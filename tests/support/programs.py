"""Some tests need a program that pip cannot supply. CI installs them all, and skips nothing."""

import os
import shutil

import pytest


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("SPOOF_SKIP_NOTHING") else pytest.skip
        give_up(f"needs {' and '.join(missing)}")
