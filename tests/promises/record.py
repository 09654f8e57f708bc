"""Writes down what a release stored, said and offered, by running that release's code:

    git worktree add /tmp/released e633a61
    python -m tests.promises.record /tmp/released

The release's folder here must have its `every_word.spoof` and `spoof.toml`, which are written by
hand. The names that this imports are the latest release's, so bring them up to date for the next.
"""

import argparse
import gzip
import hashlib
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from werkzeug.datastructures import FileStorage

from tests.promises.outside import PHONES_SECRET, PIN, VOIDED, Browser, running_table, tour
from tests.promises.unpacking import unpack


def duel(winner, loser):
    return f"call {winner} 0\ncall {loser} 1\nopen {winner}=0 {loser}=0\n"


EVENINGS = (
    f"players Ann Bob\nstart Ann\n{duel('Ann', 'Bob')}again\ncall Ann 2\nleave Bob\n",
    f"players O'Neil Zoë\nstart Zoë\n{duel('Zoë', 'O’Neil')}again\ncall Zoë 2\nwalk_out Zoë\n",
    "players Ann Bob D’Arcy Eve\nset format teams\nstart Ann\n"
    "call Ann 0\ncall Bob 1\ncall D’Arcy 2\ncall Eve 3\nopen Ann=0 Bob=0 D’Arcy=0 Eve=?\n"
    "hand Eve 0\ncall Bob 1\nconcede D’Arcy\n",
    f"players Annie Zed\nset preset friendly\nstart Annie\n{duel('Annie', 'Zed')}"
    f"again\n{duel('Annie', 'Zed')}",
)
BEFORE_THE_BACKUP = "players Ann Cat\nset format losses\nstart Ann\ncall Ann 2\nconcede Ann\n"
LOST_BY_THE_RESTORE = f"players Ann Wyn\nstart Ann\n{duel('Ann', 'Wyn')}"
AFTER_THE_RESTORE = (
    "players Ann Bob Cat\nset format lives\nset lives 2\nstart Ann\n"
    "call Ann 0\ncall Bob 1\ncall Cat 3\nfix_call Cat 2\nopen Ann=1 Bob=0 Cat=0\nfix Ann 0\n"
    f"{duel('Bob', 'Cat')}again\ncall Ann 0\ncall Bob 1\n"
)
FILES = {
    "entrants.txt": "Ada\nBen\nCy\nDi\nEd\nFlo\nGus\nHal\nIvy\nJo\nKit",
    "two columns.csv": "First,Last\n" + "".join(f"Pat,{name * 3}\n" for name in "ABCDEF"),
    "finish.spoof": f"call Cat 2\nopen Ann=0 Bob=0 Cat=0\n{duel('Bob', 'Cat')}",
    "rematch.spoof": "join Ann\nagain\ncall Cat 1\nconcede Cat\n",
    "school.spoof": "".join(f"concede 'Pat {name * 3}'\n" for name in "ACDEF"),
    "bare.toml": 'camera.kind = "none"',
}


class ReleasedPage(Browser):
    """Where the release's page differs from today's."""

    def restore(self, backup):
        shown = self.post("/landlord/look-over", backup=FileStorage(io.BytesIO(backup), "b"))
        self.post("/landlord/restore", shown, sure=1)

    def undo_restore(self):
        self.post("/landlord/undo-restore", self.text("/landlord/undo-restore"))


def spoof(line, stdin="", check=True):
    command = [sys.executable, "-m", "spoof_table", *shlex.split(line)]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=check)
    return done.stdout.splitlines()


def said(*lines):
    return [[line, spoof(line)] for line in lines]


def job(words):
    spoof(line := f"championship {words} --data data")
    return [line, []]


def night(data="data"):
    from spoof_table.store import championships, schema

    with closing(schema.open_to_read(Path(data, "journal.sqlite"))) as db:
        return championships.read(db)


def names(school):
    return [night().names[player] for player in school.playing]


def fill_the_data_folder(record):
    from spoof_table.web.pin import Pin

    from spoof_table.drivers.sound.phrasebook import Phrasebook
    from spoof_table.settings import last_good, remembered
    from spoof_table.settings.settings import CameraKind
    from spoof_table.store import corrected_pictures, phone_holds, self_test
    from spoof_table.values.self_test import Pose, SelfTest, Shown, Wanted

    for evening in EVENINGS:
        spoof("play - --data data", evening)
    Pin(data := Path("data")).set(PIN)
    with running_table(data, ReleasedPage) as page:
        listed = re.findall(r'value="(\d+)">(\D\w+)<', page.text("/landlord"))
        person = {name: int(number) for number, name in listed}
        page.post("/landlord/void", page.text(f"/games/{VOIDED}"), sure=1)
        for route, form in {
            "rename": {"person": person["Zed"], "name": "Zedekiah"},
            "merge": {"person": person["Annie"], "into": person["Ann"]},
            "erase": {"person": person["Eve"]},
            "season": {"name": "Winter"},
            "rules": {"preset": "old_fashioned"},
            "dares": {"dares": "Hum the news"},
            "sound": {"volume": 4, "quiet_from": "22:30", "quiet_until": "11:00"},
        }.items():
            page.post(f"/landlord/{route}", sure=1, **form)
    spoof("play - --data data", BEFORE_THE_BACKUP)
    with running_table(data, ReleasedPage) as page:
        (record / "backup.sqlite.gz").write_bytes(backup := page.get("/landlord/backup"))
    spoof("play - --data data", LOST_BY_THE_RESTORE)
    with running_table(data, ReleasedPage) as page:
        page.restore(backup)
    spoof("play - --data data", AFTER_THE_RESTORE)

    job("new entrants.txt --format tasmanian --seed 7 --date 2026-03-14")
    job("begin")
    job("add Len")
    first, second, _ = night().to_play
    for game in range(1, 4):
        job(f"result '{first.label}' {game} {' '.join(names(first))}")
    job("undo")
    job(f"withdraw {names(second)[-1]}")

    phone = hashlib.sha256(PHONES_SECRET.encode()).hexdigest()
    phone_holds.keep(data, {phone: phone_holds.Hold.of(phone, 2, "Bob")})
    remembered.set_up_choices(data).keep(remembered.SetUpChoices(7, CameraKind.USB, "/dev/video2"))
    remembered.number_pad_seats(data).keep({"usb-0000:01:00.0-1.3": 5})
    last_good.settings_or_last_good(record / "spoof.toml", data)
    self_test.keep_report(data, SelfTest((), (Shown(Wanted(1, Pose.FROM_A_FIST, 2), None),)))
    still = np.full((256, 256, 3), 90, np.uint8)
    corrected_pictures._write(data / "corrections", still, "coins", 2, in_hand=True)
    (phrase := Phrasebook(data / "voice").file("Bob", named=True)).parent.mkdir(parents=True)
    phrase.write_bytes(b"\0\1")

    pack("data", record / "journal.sqlite.gz")
    shutil.move("data/pin", record / "pin")
    for file in (*data.glob("journal.sqlite*"), data / "lock"):
        file.unlink()
    shutil.make_archive(record / "rest-of-data", "zip", data)


def stop_a_school_in_mid_round(record):
    from spoof_table.app.journal import open_journal

    from spoof_table.script.runner import Script

    spoof("championship new 'two columns.csv' --column First --column Last --seed 1 --data school")
    spoof("championship begin --data school")
    shutil.copy(record / "pin", "school")
    with running_table(data := Path("school"), ReleasedPage) as page:
        while "Pat" not in page.text("/screen"):  # until the school is seated
            pass
    writer, resumed = open_journal(data)  # since a table with no keys cannot start the game
    with closing(writer):
        script = Script([], Path(), 0, writer.store, resumed)
        script.loop.referee.flow.state.fixture = night(data).to_play[0].next_game
        for line in ("start 'Pat BBB'", "call 'Pat BBB' 1"):
            script.play(line)
        script.finish()
    pack("school", record / "school.sqlite.gz")


def pack(data, file):
    assert not (log := Path(data, "journal.sqlite-wal")).exists() or not log.stat().st_size
    file.write_bytes(gzip.compress(Path(data, "journal.sqlite").read_bytes(), mtime=0))


def commands():
    for data, script in (("data", "finish.spoof"), ("backup", "rematch.spoof")):
        yield from said(
            *(f"stats --data {data} --season {season} --json" for season in (0, 1, 2)),
            f"stats --data {data} --csv",
            f"play {script} --data {data} --json",
            f"stats --data {data} --json",
        )
    yield from said(
        "play school.spoof --data school --json", "championship show --data school --json"
    )
    looks = ("show --number 1", "show --player Ada", "history", "list", "end --dry-run", "undo")
    yield from said(*(f"championship {look} --data data --json" for look in looks))
    yield from finish_the_championship()
    yield from said(
        "play every_word.spoof --seed 3 --json",
        "championship new entrants.txt --games 2 --preset mexican --seed 1 --data other --json",
        "championship demo --format kenilworth --players 12 --seed 2 --json",
    )


def finish_the_championship():
    """By the command line, using each of the organiser's jobs on the way."""
    yield job("substitute Len Max")
    yield job(f"move '{night().to_play[0].label}'")
    while (now := night()).to_play:
        school = now.to_play[0]
        order = names(school)
        if now.at_auction:
            bids = (f"bid {order[0]} Landlord 300", f"bid {order[0]} Landlord 30 --correct")
            yield from map(job, (*bids, f"bid {order[-1]} Pat 5", "sold", f"withdraw {order[-1]}"))
        elif school.players == now.finalists:
            yield job(f"second {order[0]} Pat")
            yield from (job(f"result '{school.label}' {n} {' '.join(order)}") for n in range(1, 6))
        else:
            rows = (f"{name}{f',{place}' * 7}" for place, name in enumerate(order, 1))
            FILES[card := f"{school.label}.csv"] = "\n".join(rows)
            Path(card).write_text(FILES[card])
            yield job(f"card '{school.label}' '{card}'")
    yield from said(*(f"championship show --data data {how}" for how in ("--json", "--csv")))
    yield from said("championship result 'Heat A' 1 --data data --json")  # which leaves doubts
    yield job("end")


def messages():
    from spoof_table.room.messages import Card, Here, Orders, topic, written
    from spoof_table.rules.competition.tables import fill_tables, handouts
    from spoof_table.rules.fixture import Result

    yield [topic(2, "here"), written(Here(6)).decode()]
    yield [topic(2, "school"), written(Orders(None)).decode()]
    for table, handout in handouts(fill_tables(night(), {2: 6, 3: 6, 4: 6})).items():
        game = handout.school.next_game
        card = Card((Result(game, game.players[::-1]),), game)
        yield [topic(table, "school"), written(Orders(handout)).decode()]
        yield [topic(table, "card"), written(card).decode()]


def flags(parser, words=()):
    offered = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from flags(command, (*words, name))
        else:
            offered += [*action.option_strings, *(action.choices or ())]
    yield [" ".join(words), offered]


def fields():
    Image.new("RGB", (256, 256), "green").save("pad.png")
    for line in ("count pad.png", "doctor --settings bare.toml --data data"):
        yield [line.split()[0], [*json.loads(spoof(f"{line} --json", check=False)[0])]]


def main(checkout):
    code = [str(checkout / "device"), str(checkout / "vision")]
    sys.path[:0] = code
    os.environ.update(
        PYTHONPATH=os.pathsep.join(code), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
    )
    from spoof_table.cli.main import _parser

    release = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]["version"]
    record = Path(__file__).resolve().with_name(release)

    def write(name, rows):
        """A row to a line, so that the file can be read and compared."""
        text = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
        (record / f"{name}.json").write_text(f"[\n{text}\n]\n", encoding="utf-8")

    def in_a_new_folder(work, unpacked=True):
        with TemporaryDirectory() as scratch, chdir(scratch):
            if unpacked:
                unpack(record, Path())
            for name, text in FILES.items():
                Path(name).write_text(text)
            work()

    def pages():
        with running_table(Path("data"), ReleasedPage) as page:
            yield from tour(page, Path())

    for fill in (fill_the_data_folder, stop_a_school_in_mid_round):
        in_a_new_folder(lambda fill=fill: fill(record), unpacked=False)
    for rows in (commands, pages, messages, fields):
        in_a_new_folder(lambda rows=rows: write(rows.__name__, rows()))
    write("flags", flags(_parser()))
    write("files", FILES.items())


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
