#!/usr/bin/env bash
# Fetches the voice and records its phrases, which under emulation would take hours:
#   voice.sh CLONE FOLDER
set -euo pipefail
clone=$1 folder=$2

python3 -m venv "$folder/venv"
"$folder/venv/bin/pip" install --force-reinstall --no-deps "$clone"
"$folder/venv/bin/pip" install "${clone}[voice]"
"$folder/venv/bin/spoof" voice --data "$folder"
