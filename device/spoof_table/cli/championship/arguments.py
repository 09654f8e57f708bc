"""The command line of `spoof championship`."""

from argparse import ArgumentParser
from collections.abc import Callable

from spoof_table.cli.arguments import AS_JSON, FOLDER, SETTINGS, TABLES_DATA, number
from spoof_table.room.messages import MOST_TABLES
from spoof_table.rules.competition.championship import BY_HAND
from spoof_table.rules.competition.formats import FORMATS, KENILWORTH_GAMES, Competition
from spoof_table.rules.competition.organiser import MOST_CHIPS, MOST_GAMES, MOST_SEED

_ANY = 1, 10**9  # the rules say which numbers there are, and name them if it is not one


def add_jobs(championship: ArgumentParser) -> None:
    championship.set_defaults(command="championship.jobs")
    jobs = championship.add_subparsers(dest="job", required=True, metavar="JOB")

    def job(name: str, about: str, *words: str, stored: bool = True) -> Callable[..., object]:
        add: Callable[..., object] = jobs.add_parser(
            name, help=about, description=about
        ).add_argument
        for word in words:
            add(word, metavar=word.upper())
        if stored:
            add("--data", **TABLES_DATA)
        if name != "broker":
            add("--json", **AS_JSON)
        return add

    def change(name: str, about: str, *words: str) -> Callable[..., object]:
        add = job(name, about, *words)
        add("--dry-run", action="store_true", help="only say what it would do, and what would go")
        return add

    formats = {
        "type": str.lower,
        "choices": [competition.value for competition in FORMATS],
        "default": Competition.KENILWORTH.value,
    }
    seed = number(0, MOST_SEED, "S")
    earlier = number(*_ANY) | {"help": "an earlier one, as in the list"}
    biggest = max(described.field[-1] for described in FORMATS.values())

    add = job("demo", "Have house players play a whole championship.", stored=False)
    add("--format", **formats)
    add("--players", **number(1, biggest), default=18, help="default 18")
    add("--seed", **seed, default=0, help="the same seed gives the same championship")

    add = change(
        "new", "Make a draw from a list in text, CSV or .xlsx (- for standard input).", "file"
    )
    add("--format", **formats)
    add(
        "--column",
        action="append",
        default=[],
        metavar="NAME_OR_NUMBER",
        help="the column of the names; give two for a first name and a surname",
    )
    add("--seed", **seed, help="to make an earlier draw again")
    add("--games", **number(1, MOST_GAMES), default=KENILWORTH_GAMES, help="in a Kenilworth school")
    add("--preset", default="classic", help="the house rules (default classic)")
    add("--date", default="", metavar="YYYY-MM-DD", help="of the night (default today)")

    change("begin", "Accept the draw, and send the schools to the tables.")

    add = job("show", "Show the draw, the standings and who plays where.")
    add("--number", **earlier)
    add("--player", nargs="?", const="", metavar="NAME", help="where one, or each, plays next")
    add("--csv", action="store_true", help="print the placings for a spreadsheet")
    add("--results", action="store_true", help="print the results, as HTML")
    add("--cards", action="store_true", help="print the score cards, as HTML")
    add("--school", metavar="SCHOOL", help="print just this one's score card")

    add = change("result", "Enter or correct one game. Play-offs follow the last game.", "school")
    add("game", **number(*_ANY, "GAME"))
    add("names", nargs="*", metavar="NAME", help="in order of exit; none takes the result back")

    change(
        "card",
        "Enter a score card: a row a player, with their place in each game.",
        "school",
        "file",
    )
    add = change("add", "Add a latecomer to a heat with a free seat.", "name")
    add("--heat", default="", metavar="SCHOOL", help="default: the smallest")
    change("withdraw", "Withdraw a player. What they have won stands.", "name")
    change("substitute", "Give a player's place and points to somebody new.", "name", "new")

    add = change("move", "Send a school to a table, or have it play by hand.", "school")
    add("table", nargs="?", **number(BY_HAND, MOST_TABLES, "TABLE"), help="leave out for by hand")

    add = change("bid", "Take a bid for a semi-finalist in the Calcutta.", "name", "owner")
    add("chips", **number(0, MOST_CHIPS, "CHIPS"), help="0 clears the lot")
    add("--correct", action="store_true", help="replace the bid, even if lower or after the sale")
    change("sold", "Close the Calcutta, and start the semi-finals.")
    change("second", "Name a second, who calls for a finalist.", "name", "second")
    change("end", "Send the tables back to ordinary play.")

    add = job("history", "List what the organiser has done.")
    add("--number", **earlier)
    add = change("undo", "Undo one of the organiser's actions.")
    add("action", nargs="?", **number(*_ANY), help="as in the history; or the last")
    job("list", "List the championships in the journal.")

    add = job("broker", "Write Mosquitto's settings, and a login for each table.", stored=False)
    add("folder", **FOLDER)
    add("--tables", **number(2, MOST_TABLES), default=6, help="default 6")
    add("--host", default="spoof.local", help="the name by which the tables reach the broker")
    add("--port", **number(1, 65535), default=1883)
    add("--listen", default="", metavar="ADDRESS", help="default: every address")

    add = job("rehearse", "Be one table of a room, with the house playing for the entrants.")
    add("--settings", **SETTINGS)
    add("--seed", **seed, default=0)
    add("--pace", **number(0, 10_000, "MS"), default=100, help="between moves")
