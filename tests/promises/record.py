"""Writes down what release 0.1.0 stored, said and offered. It runs on that release's code:

git worktree add /tmp/released 1968cff
PYTHONPATH=/tmp/released/device:/tmp/released/vision:tests python -m promises.record
"""

import argparse
import gzip
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.datastructures import FileStorage

from tests.promises.outside import PIN, running_table

RECORD = Path(__file__).with_name("0.1.0").resolve()
ENTRANTS = "Ada Ben Cy Di Ed Flo Gus Hal Ivy Jo Kit Len"


def duel(winner, loser):
    return f"call {winner} 0\ncall {loser} 1\nopen {winner}=0 {loser}=0\n"


# Games 3, 8 and 13 end in an excusal, for which 0.1.0 made the others pay.
EVENINGS = (
    f"players Ann Bob\nstart Ann\n{duel('Ann', 'Bob')}again\ncall Ann 2\nleave Bob\n",
    f"players O'Neil O’Neil\nstart O'Neil\n{duel('''O'Neil''', 'O’Neil')}",
    "players Ann Bob D’Arcy Eve\nset format teams\nstart Ann\n"
    "call Ann 0\ncall Bob 1\ncall D’Arcy 2\ncall Eve 3\nopen Ann=0 Bob=0 D’Arcy=0 Eve=0\n"
    "call Bob 1\nconcede D’Arcy\njoin D’Arcy\nagain\ncall Ann 1\nleave Bob\nleave Eve\n",
    f"players Annie Zed\nset preset friendly\nstart Annie\n{duel('Annie', 'Zed')}"
    f"again\n{duel('Annie', 'Zed')}",
)
BEFORE_THE_BACKUP = (
    "players Ann Cat\nset format losses\nset losses 2\nstart Ann\ncall Ann 2\nleave Ann"
)
AFTER_THE_BACKUP = (
    "players Ann Bob Cat\nset format lives\nset lives 2\nstart Ann\n"
    "call Ann 0\ncall Bob 1\ncall Cat 2\nopen Ann=1 Bob=0 Cat=0\nfix Ann 0\n"
    f"{duel('Bob', 'Cat')}again\ncall Ann 0\ncall Bob 1\n"
)
FILES = {
    "entrants.txt": ENTRANTS.replace(" ", "\n"),
    "finish.spoof": f"call Cat 2\nopen Ann=0 Bob=0 Cat=0\n{duel('Bob', 'Cat')}",
    "rematch.spoof": "join Ann\nagain\ncall Cat 1\nconcede Cat\n",
}


def spoof(line, stdin=""):
    command = [sys.executable, "-m", "spoof_table", *shlex.split(line)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def said(*lines):
    return [[line, spoof(line).splitlines()] for line in lines]


def write(name, rows):
    """A row to a line, so that the file can be read and compared."""
    text = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    (RECORD / f"{name}.json").write_text(f"[\n{text}\n]\n", encoding="utf-8")


def the_championship(data):
    from spoof_table.store import championships
    from spoof_table.store.journal import schema

    with closing(schema.open_to_read(Path(data, schema.FILE_NAME))) as db:
        return championships.read(db)


def make_the_journal():
    from spoof_table.web.landlord.pin import Pin

    for evening in EVENINGS:
        spoof("play - --data data", evening)
    Pin(Path("data")).set(PIN)
    with running_table(Path("data")) as page:
        listed = re.findall(r'value="(\d+)">(\D\w+)<', page.get("/landlord")[1].decode())
        person = {name: number for number, name in listed}
        for route, form in {
            "void": {"game": 2},
            "merge": {"person": person["Annie"], "into": person["Ann"]},
            "erase": {"person": person["Eve"]},
            "season": {"name": "Winter"},
            "rules": {"preset": "old_fashioned"},
            "dares": {"dares": "Hum the news"},
            "sound": {"volume": 4, "quiet_from": "22:30", "quiet_until": "11:00"},
        }.items():
            assert page.post(f"/landlord/{route}", sure=1, **form)[0] == 200
    spoof("play - --data data", BEFORE_THE_BACKUP)
    with running_table(Path("data")) as page:
        (RECORD / "backup.sqlite.gz").write_bytes(page.get("/landlord/backup")[1])
    spoof("play - --data data", AFTER_THE_BACKUP)
    spoof("championship new entrants.txt --format tasmanian --seed 7 --data data")
    spoof("championship begin --data data")
    night = the_championship("data")
    heat = night.to_play[0]
    for game in (1, 2):
        order = " ".join(night.names[player] for player in heat.players)
        spoof(f"championship result '{heat.label}' {game} {order} --data data")
    (RECORD / "journal.sqlite.gz").write_bytes(
        gzip.compress(Path("data/journal.sqlite").read_bytes(), mtime=0)
    )
    shutil.copy("data/pin", RECORD)


def unpack(name, folder):
    Path(folder).mkdir()
    Path(folder, "journal.sqlite").write_bytes(gzip.decompress((RECORD / name).read_bytes()))
    shutil.copy(RECORD / "pin", folder)


def finish_the_championship(data):
    """By the command line, using each of the organiser's jobs on the way."""

    def job(words):
        spoof(line := f"championship {words} --data {data}")
        return [line, []]

    yield job("substitute Len Max")
    yield job(f"move '{the_championship(data).to_play[0].label}'")
    while (night := the_championship(data)).to_play:
        school = night.to_play[0]
        names = [night.names[player] for player in school.players]
        if night.at_auction:
            yield from map(job, (f"bid {names[0]} Landlord 30", "sold"))
        elif len(names) == 2 and school.players == night.finalists:
            yield job(f"second {names[0]} Pat")
            yield from (job(f"result '{school.label}' {n} {' '.join(names)}") for n in range(1, 6))
        else:
            rows = (f"{name}{f',{place}' * 7}" for place, name in enumerate(names, 1))
            FILES[card := f"{school.label}.csv"] = "\n".join(rows)
            Path(card).write_text(FILES[card])
            yield job(f"card '{school.label}' '{card}'")
    yield from said(*(f"championship show --data {data} {how}" for how in ("--json", "--csv")))
    yield job("end")


def commands():
    """Runs in a folder that has the journal in `data` and the backup in `backup`."""
    unpack("journal.sqlite.gz", "data")
    unpack("backup.sqlite.gz", "backup")
    for data, script in (("data", "finish.spoof"), ("backup", "rematch.spoof")):
        yield from said(
            *(f"stats --data {data} --season {season} --json" for season in (0, 1, 2)),
            f"stats --data {data} --csv",
            f"play {script} --data {data} --json",
            f"stats --data {data} --json",
        )
    yield from said("championship show --data data --number 1 --json")
    yield from finish_the_championship("data")
    shutil.copy(RECORD / "every_word.spoof", ".")
    yield from said(
        "play every_word.spoof --seed 3 --json",
        "championship new entrants.txt --games 2 --preset mexican --seed 1 --data other --json",
        "championship demo --format kenilworth --players 12 --seed 2 --json",
    )


def visits():
    """Each route, as a row of method, path, form, status and what the reply must contain."""
    from spoof_table.web.app import create_app

    unpack("journal.sqlite.gz", "visited")
    heat = the_championship("visited").to_play[0].label.replace(" ", "+")
    desk = "/landlord/championship"
    reading = (
        "/ /screen /live /league /league?season=1 /league.csv?season=0 /games /games?before=9"
        " /games/3 /games/3?step=2 /games/3.spoof /static/page.css /fonts/AlfaSlabOne-Regular.ttf"
        " /championship /championship/screen /championship/bracket /championship/results"
        f" /championship/results.csv /landlord /landlord/backup {desk} {desk}/cards"
        f" {desk}/card?school={heat}"
    )
    label = heat.replace("+", " ")
    forms = (
        ("/name", {"seat": 4, "name": "Dan"}),
        (f"{desk}/card", {"school": label}),
        (f"{desk}/move", {"school": label, "table": 0}),
        (f"{desk}/substitute", {"who": "Len", "name": "Max"}),
        (f"{desk}/withdraw", {"who": "Max", "sure": 1}),
        (f"{desk}/bid", {"who": "Ada", "owner": "Pat", "chips": 5}),
        (f"{desk}/sold", {}),
        (f"{desk}/second", {"who": "Ada", "name": "Pat"}),
        (f"{desk}/end", {"sure": 1}),
        (
            f"{desk}/draw",
            {
                "entrants": FILES["entrants.txt"],
                "format": "kenilworth",
                "preset": "classic",
                "games": 3,
                "seed": 1,
            },
        ),
        (f"{desk}/begin", {}),
        (f"{desk}/end", {"sure": 1}),
        ("/landlord/restore", {"backup": "backup.sqlite.gz", "sure": 1}),
        ("/landlord/rules", {"preset": "mexican"}),
        ("/landlord/rules", {"coins": 1, "format": "lives", "own_forfeit": "Crisps"}),
        ("/landlord/rules", {"from_file": "yes"}),
        ("/landlord/dares", {"dares": "Sing"}),
        ("/landlord/sound", {"volume": 2, "quiet_from": "23:00", "quiet_until": "10:00"}),
        ("/landlord/rename", {"person": 2, "name": "Robert"}),
        ("/landlord/merge", {"person": 3, "into": 2, "sure": 1}),
        ("/landlord/erase", {"person": 4, "sure": 1}),
        ("/landlord/void", {"game": 3, "sure": 1}),
        ("/landlord/season", {"name": "Spring"}),
        ("/landlord/pin", {"new_pin": "314159"}),
    )
    requests = [
        *(("GET", path, {}) for path in reading.split()),
        *(("POST", path, form) for path, form in forms),
        ("GET", "/league.csv?season=0", {}),
        ("POST", "/sign-out", {}),
        ("GET", "/landlord", {}),
        ("POST", "/first-pin", {}),
        ("POST", "/sign-in", {"pin": "314159"}),
        ("POST", "/landlord/shut-down", {"sure": 1}),
    ]
    routes = create_app(None, Path("visited")).url_map
    reached = {routes.bind("").match(path.split("?")[0], how)[0] for how, path, _ in requests}
    assert reached == {rule.endpoint for rule in routes.iter_rules()}
    with running_table(Path("visited")) as page:
        for method, path, form in requests:
            sent = dict(form)
            if "backup" in form:
                sent["backup"] = FileStorage(
                    io.BytesIO((RECORD / form["backup"]).read_bytes()), "b"
                )
            status, body = page.post(path, **sent) if method == "POST" else page.get(path)
            kept = []
            if ".csv" in path:
                kept = body.decode("utf-8-sig").splitlines()
            elif path == "/games":
                kept = re.findall(r"<b>(.*?)</b>", body.decode())
            elif path == "/landlord" and status == 200:
                kept = re.findall(r'Old-fashioned|Hum the news|value="22:30"', body.decode())
            yield [method, path, form, status, kept]


def messages():
    from spoof_table.room.messages import Card, Here, Orders, topic, written
    from spoof_table.rules.competition.tables import fill_tables, handouts
    from spoof_table.rules.fixture import Result

    unpack("journal.sqlite.gz", "room")
    handout = handouts(fill_tables(the_championship("room"), {2: 6}))[2]
    game = handout.school.next_game
    for kind, message in (
        ("here", Here(6)),
        ("school", Orders(handout)),
        ("card", Card((Result(game, game.players[::-1]),))),
        ("school", Orders(None)),
    ):
        yield [topic(2, kind), written(message).decode()]


def flags(parser, words=()):
    offered = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from flags(command, (*words, name))
        else:
            offered += [*action.option_strings, *(action.choices or ())]
    yield [" ".join(words), offered]


def main():
    from PIL import Image

    from spoof_table.cli.main import _parser

    for name, text in FILES.items():
        Path(name).write_text(text)
    make_the_journal()
    shutil.rmtree("data")
    write("commands", list(commands()))
    write("files", FILES.items())
    write("visits", list(visits()))
    write("messages", list(messages()))
    write("flags", flags(_parser()))
    Image.new("RGB", (256, 256), "green").save("pad.png")
    Path("bare.toml").write_text('camera.kind = "none"')
    command = [sys.executable, "-m", "spoof_table", "doctor", "--json", "--settings", "bare.toml"]
    doctor = subprocess.run([*command, "--data", "data"], capture_output=True, check=False).stdout
    lines = {"count": spoof("count pad.png --json"), "doctor": doctor.splitlines()[0]}
    write("fields", ([name, [*json.loads(line)]] for name, line in lines.items()))


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
