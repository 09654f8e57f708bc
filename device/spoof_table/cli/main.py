"""The `spoof` command. Each subcommand is imported only when it is run, so help is instant."""

import argparse
import logging
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from spoof_table.cli.arguments import AS_JSON, FILE, FOLDER, SETTINGS, TABLES_DATA, number, read_by
from spoof_table.cli.championship.arguments import add_jobs
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS
from spoof_table.text.errors import BAD_INPUT, BadInputError, complain
from spoof_table.text.spelling import screen_size

FAILED, INTERRUPTED = 1, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="spoof: %(message)s")
    if hasattr(sys.stdout, "reconfigure"):
        encoding = None if sys.stdout.isatty() else "utf-8"  # Windows would save its code page
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)
    try:
        args = _parser().parse_args(arguments)
        status: int | None = import_module(f"spoof_table.cli.{args.command}").main(args)
    except BadInputError as error:
        complain(error)
        return BAD_INPUT
    except BrokenPipeError:  # the reader has closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        return BAD_INPUT if error.filename else FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return status or 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="spoof", description="A pub table that referees Spoof.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str) -> Callable[..., object]:
        return commands.add_parser(name, help=job, description=job).add_argument

    flat = {"action": "store_true", "help": "lay the screen out to lie flat in the table"}
    size = {"type": read_by(screen_size), "metavar": "WxH"}
    seats = number(MIN_PLAYERS, MAX_PLAYERS)

    add = command("demo", "Play on a desktop, against house players, under a drawn camera.")
    add("--seats", **seats, default=6, help=f"{MIN_PLAYERS} to {MAX_PLAYERS} (default 6)")
    add("--settings", **FILE, help="take the house rules from this file")
    add("--seed", **number(0, 2**63), help="for the same luck every time")
    add("--size", **size, help="of the window, or of the pictures")
    add(
        "--screens",
        **FOLDER,
        default=Path("spoof-screens"),
        help="where the pictures go when there is no display (default ./spoof-screens)",
    )
    add("--flat", **flat)
    add("--calm", action="store_true", help="keep everything on the screen still")
    add("--data", **FOLDER, help="keep the journal here, and resume from it")
    add(
        "--stay",
        action="store_true",
        help="with no display, play on in real time and serve the page",
    )
    add("--json", **AS_JSON)

    add = command("run", "Run the table, on the hardware that the settings name or that it finds.")
    add("--settings", **SETTINGS)
    add("--data", **TABLES_DATA)
    add("--seats", **seats, help=f"{MIN_PLAYERS} to {MAX_PLAYERS}, in place of the settings'")
    add("--camera", metavar="WHICH", help="a webcam's number, a video file, or none")
    add(
        "--size",
        type=read_by(lambda size: () if size.lower() == "full" else screen_size(size)),
        metavar="WxH",
        help="of a window, or full for the whole screen",
    )
    add(
        "--set-up",
        action=argparse.BooleanOptionalAction,
        help="choose how to play, print the pads and aim, on the screen (default: the first time)",
    )
    add("--check", action="store_true", help="only read the settings, and report any mistake")
    add("--json", **AS_JSON)

    add = command("play", "Play a table script.")
    add("script", metavar="SCRIPT", help="a file, or - for standard input")
    add("--screens", **FOLDER, help="save the screen here after each line")
    add("--size", **size, help="of those pictures (default 1280x720)")
    add("--flat", **flat)
    add("--seed", **number(0, 2**63), default=0, help="for the dice (default 0)")
    add("--data", **FOLDER, help="keep the journal here, and resume from it")
    add("--json", **AS_JSON)

    add = command("count", "Count the coins in pictures.")
    add("images", nargs="+", metavar="IMAGE")
    add("--draw", **FOLDER, help="write copies here, with the coins ringed")
    add("--weights", **FILE, help="a fine-tuned network to use")
    add("--json", **AS_JSON)

    add = command("pads", "Write the seat pads as a PDF, to print at true size.")
    add("pdf", nargs="?", **FILE, help="default pads.pdf, or shared-pad.pdf with --shared")
    add("--seats", **number(1, MAX_PLAYERS), default=8, help=f"1 to {MAX_PLAYERS} (default 8)")
    add("--shared", action="store_true", help="one pad for the middle, in place of one a seat")
    add("--paper", type=str.lower, choices=("a4", "letter"), default="a4")

    add = command("doctor", "Check each part, and say how to mend what is wrong.")
    add("--settings", **SETTINGS)
    add("--data", **TABLES_DATA)
    add("--keys", action="store_true", help="ask for every key to be pressed, seat by seat")
    add("--hands", action="store_true", help="Test my table: score the counter on your own hands")
    add(
        "--report",
        nargs="?",
        **FILE,
        const=Path("spoof-report.txt"),
        help="write a report to send to the project (default spoof-report.txt)",
    )
    add("--json", **AS_JSON)

    add = command("flash", "Program a USB keypad.")
    add("--port", metavar="PORT", help="default: the only USB serial port")
    add("--seat", **number(1, MAX_PLAYERS), help="give it this seat now")
    add("--hex", **FILE, help="firmware of your own")

    add = command("stats", "Show the league, or write out a past game as a table script.")
    add("--data", **TABLES_DATA)
    add("--season", **number(0, 10**9), help="0 for all time (default: the latest)")
    add("--game", **number(1, 10**12), help="print this game's script instead")
    add("--csv", action="store_true", help="print the league for a spreadsheet")
    add("--json", **AS_JSON)

    add = command("pin", "Give the landlord's page a new PIN, and print it.")
    add("--data", **TABLES_DATA)
    add("--if-none", action="store_true", help="do nothing if there is one already")

    about = "Run a championship, under Kenilworth or Tasmanian rules."
    add_jobs(commands.add_parser("championship", help=about, description=about))

    add = command("voice", "Fetch the voice, and record its phrases.")
    add("--data", **TABLES_DATA)
    add("--from", dest="source", **FOLDER, help="a folder that already has it")

    command("example", "Print a commented settings file to start from.")
    return parser
