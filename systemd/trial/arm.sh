#!/usr/bin/env bash
# Runs the counter's and the screen's tests with a Pi's processor, Python and wheels, under qemu.
#   systemd/trial/arm.sh FOLDER [PYTEST_ARGUMENTS...]
# FOLDER keeps a 64-bit Bookworm for next time. It needs mmdebstrap, qemu-user and the checkout's uv.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$0")/../..")
(($#)) || { echo "usage: $0 FOLDER [PYTEST_ARGUMENTS...]" >&2 && exit 2; }
mkdir -p "$1"
root=$(readlink -f "$1")/root wheels=$(readlink -f "$1")/wheels
shift

if [[ ! -e $root.done ]]; then
    # shellcheck disable=SC2016 # apt fills this in, not the shell
    mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    rm -rf "$root"
    mmdebstrap --quiet --variant=extract --arch=arm64 --include=python3,libstdc++6 \
        bookworm "$root" "$mirror"
    touch "$root.done"
fi
"$checkout/.tools/bin/uv" pip install --quiet --target "$wheels" --python-version 3.11 \
    --python-platform aarch64-manylinux_2_36 --only-binary :all: \
    --constraint <(python3 "$checkout/systemd/installer/constraints.py" "$checkout/uv.lock" 1.24.2) \
    --requirement "$checkout/pyproject.toml" pytest hypothesis

cd "$checkout"
# The window's tests start other Pythons, which qemu-user cannot do unaided.
(($#)) || set -- tests/vision tests/screen --ignore tests/screen/test_window.py
PYTHONHOME=$root/usr PYTHONPATH=$wheels:device exec qemu-aarch64 -cpu cortex-a72 -L "$root" \
    "$root/usr/bin/python3.11" -m pytest -p no:cacheprovider "$@"
