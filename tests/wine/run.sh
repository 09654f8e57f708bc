#!/usr/bin/env bash
# Runs tests, and whole games with phones, on a Windows Python and Windows wheels under Wine.
#   tests/wine/run.sh FOLDER [PYTEST_ARGUMENTS...]
# FOLDER keeps them for next time. It needs wine, wine64, micromamba and the checkout's .venv and uv.
set -euo pipefail
checkout=$(readlink -f "$(dirname "$0")/../..")
(($#)) || { echo "usage: $0 FOLDER [PYTEST_ARGUMENTS...]" >&2 && exit 2; }
mkdir -p "$1"
folder=$(readlink -f "$1")
shift
cd "$checkout"

# NumPy needs parts of the C library that Wine's own lacks. Nothing needs .NET or a browser.
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml='
export PYTHONDONTWRITEBYTECODE=1
trap 'wineserver --kill || true' EXIT
[[ -e $folder/python/python.exe ]] ||
    micromamba create --yes --quiet --platform win-64 -p "$folder/python" -c conda-forge python=3.11
[[ -e $WINEPREFIX ]] || wine winecfg -v win10
.tools/bin/uv pip install --quiet --target "$folder/python/Lib/site-packages" --compile-bytecode \
    --python .venv --python-platform x86_64-pc-windows-msvc --reinstall-package spoof-table \
    --constraint <(.tools/bin/uv export --frozen --no-hashes --no-emit-project) \
    . pytest hypothesis playwright pypdf

pytest=(tests/wine/python -m pytest -p no:cacheprovider --quiet)
if (($#)); then
    "${pytest[@]}" "$@"
    exit
fi
# Left out are a Pi's parts, the pure rules, and what rests on Unix's limits, modes and messages.
status=0
"${pytest[@]}" tests/{cli,demo,promises,settings,sheets,store,text,web} tests/app/page \
    tests/app/first_run/test_{first_run,aiming}.py tests/screen/test_screen.py \
    tests/vision/counting/test_squares.py \
    --ignore-glob='*/test_'{computer_faults,failing_card,against_a_model}.py \
    -k 'not (time_source or disk_before or is_private or is_deleted or gone.jpg)' || status=$?
SPOOF_COMMAND="tests/wine/python -m spoof_table" SPOOF_SKIP_NOTHING=1 \
    .venv/bin/python -m pytest --quiet tests/app/first_run/test_a_whole_game.py || status=$?
exit $status
