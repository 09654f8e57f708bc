"""The command line of `spoof championship`."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from spoof_table.cli.arguments import AS_JSON, SETTINGS, THE_TABLES_DATA, between


def add_jobs(championship: ArgumentParser) -> None:
    jobs = championship.add_subparsers(dest="job", required=True, metavar="JOB")

    def job(name: str, about: str, *words: str, stored: bool = True) -> Callable[..., object]:
        add: Callable[..., object] = jobs.add_parser(
            name, help=about, description=about
        ).add_argument
        for word in words:
            add(word, metavar=word.upper())
        if stored:
            add("--data", **THE_TABLES_DATA)
        if name != "broker":
            add("--json", **AS_JSON)
        return add

    formats = {"type": str.lower, "choices": ("kenilworth", "tasmanian"), "default": "kenilworth"}
    seed = {"type": between(0, 2**63), "metavar": "S"}

    add = job("demo", "Have house players play a whole championship.", stored=False)
    add("--format", **formats)
    add("--players", type=between(1, 360), default=18, metavar="N", help="default 18")
    add("--seed", **seed, default=0, help="the same seed gives the same championship")

    add = job(
        "new", "Make a draw from a list of names or a CSV file (- for standard input).", "file"
    )
    add("--format", **formats)
    add("--seed", **seed, help="to make an earlier draw again")
    add("--games", type=between(1, 15), default=5, metavar="N", help="in a Kenilworth school")
    add("--preset", default="classic", help="the house rules (default classic)")

    job("begin", "Accept the draw, and send the schools to the tables.")

    add = job("show", "Show the draw, the standings and who plays where.")
    add("--number", type=between(1, 10**9), metavar="N", help="an earlier one; the first is 1")
    add("--csv", action="store_true", help="print the placings for a spreadsheet")
    add("--cards", action="store_true", help="print blank score cards, as HTML")

    add = job("result", "Enter or correct one game. Play-offs follow the last game.", "school")
    add("game", type=between(1, 99), metavar="GAME")
    add("names", nargs="*", metavar="NAME", help="in order of exit; none takes the result back")

    job(
        "card",
        "Enter a score card: a row a player, with their place in each game.",
        "school",
        "file",
    )
    job("withdraw", "Withdraw a player.", "name")
    job("substitute", "Give a player's place and points to somebody new.", "name", "new")

    add = job("move", "Send a school to a table, or have it play by hand.", "school")
    add("table", nargs="?", type=between(0, 60), metavar="TABLE", help="leave out for by hand")

    add = job("bid", "Take a bid for a semi-finalist in the Calcutta.", "name", "owner")
    add("chips", type=between(0, 10_000), metavar="CHIPS", help="0 clears the lot")
    job("sold", "Close the Calcutta, and start the semi-finals.")
    job("second", "Name a second, who calls for a finalist.", "name", "second")
    job("end", "Send the tables back to ordinary play.")

    add = job("broker", "Write Mosquitto's settings, and a login for each table.", stored=False)
    add("folder", type=Path, metavar="DIR")
    add("--tables", type=between(2, 60), default=6, metavar="N", help="default 6")
    add("--host", default="spoof.local", help="the name by which the tables reach the broker")
    add("--port", type=between(1, 65535), default=1883, metavar="N")
    add("--listen", default="", metavar="ADDRESS", help="default: every address")

    add = job("rehearse", "Be one table of a room, with the house playing for the entrants.")
    add("--settings", **SETTINGS)
    add("--seed", **seed, default=0)
    add("--pace", type=between(0, 10_000), default=100, metavar="MS", help="between moves")
