#!/usr/bin/env bash
# Fetches what the guest's pip will choose from: wheels.sh ROOT CLONE FOLDER
set -euo pipefail
root=$1 clone=$2 folder=$3

python=$(chroot "$root" python3 -Bc 'import platform; print(platform.python_version())')
numpy=$(chroot "$root" python3 -Bc 'import numpy; print(numpy.__version__)')
mapfile -t needed < <(
    python3 -c '
import sys, tomllib
toml = tomllib.load(sys.stdin.buffer)
table = toml["project"]
needed = table["dependencies"] + table["optional-dependencies"]["voice"]
print(*needed, *toml["build-system"]["requires"], sep="\n")
' <"$clone/pyproject.toml"
)

download() {
    python3 -m pip download --dest "$folder" --only-binary :all: --python-version "$python" \
        --platform=manylinux{2014,_2_{17..36}}_x86_64 "$@" "${needed[@]}"
}

download --constraint <(python3 "$clone/systemd/installer/constraints.py" "$clone/uv.lock" "$numpy")
# The newest of everything as well, so that an installer which did not hold NumPy back would show it.
download
