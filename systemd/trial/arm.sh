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
# Emulation makes the networks some 200 times slower, so the tests that read many scenes are left
# for whoever names them. So are the window's, which start other Pythons.
(($#)) || set -- tests/vision/counting/test_{judge,tally}.py tests/screen/test_screen.py \
    tests/vision/counting/test_counter.py::test_{a_spoiled_picture_is_still_counted,a_plain_hand_takes_few_passes} \
    tests/vision/counting/test_counter.py::test_{every_view_puts_a_coin_in_the_same_place,a_coin_cut_by_the_edge_is_unsure} \
    tests/vision/watching/test_watching.py::test_{every_pad_is_found_through_a_tilted_wide_lens,the_set_up_view_says_what_to_change} \
    tests/vision/watching/test_watching.py::test_a_change_of_count_is_read_again \
    tests/screen/test_gallery.py::test_{each_state_looks_like_its_reference,a_key_repaints_little}
PYTHONHOME=$root/usr PYTHONPATH=$wheels:device:vision exec qemu-aarch64 -cpu cortex-a72 -L "$root" \
    "$root/usr/bin/python3.11" -m pytest -p no:cacheprovider "$@"
