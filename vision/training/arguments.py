"""The arguments that every command which renders or trains has."""

import argparse
from pathlib import Path

from training.collage.textures import FOLDER


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("work", type=Path, help="the folder for scenes and checkpoints")
    parser.add_argument("--textures", type=Path, default=FOLDER, help="the folder of .sh3f files")
    parser.add_argument("--seed", type=int, default=1)
    return parser
