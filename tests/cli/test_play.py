import json
import subprocess
import sys

import cv2
import pytest

from spoof_vision.pads.design import COIN_PLACES_MM, PAD_MM
from tests.support.pictures import pad_with, with_coins

GAME = """# Three friends, friendly rules
players Ann "Bob Ó'Neil" Cat
set bum_shouts replay
start Ann
call Ann 4
call "Bob Ó'Neil" 4        # refused: taken
call "Bob Ó'Neil" spoof
call Cat 5
open Ann=2 "Bob Ó'Neil"=0 Cat=3
"""


@pytest.fixture
def play(spoof, tmp_path):
    def run(script, *options):
        (tmp_path / "game.spoof").write_bytes(
            script if isinstance(script, bytes) else script.encode()
        )
        return spoof("play", "game.spoof", *options)

    return run


def test_events_come_one_json_object_a_line_in_order(play):
    status, out, err = play(GAME, "--json")
    events = [json.loads(line) for line in out]
    assert (status, err) == (0, [])
    kinds = [
        event["event"] for event in events if event["event"] not in ("seat", "agreed", "rules")
    ]
    assert kinds == ["round", "call", "refused", "call", "call", "total", "out", "round"]
    assert events[-3]["hands"] == {"Ann": 2, "Bob Ó'Neil": 0, "Cat": 3}


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        ("\ufeff" + GAME).encode("utf-16-be"),
        GAME.replace("\n", "\r\n").encode(),
        GAME.replace("\n", "\r").encode(),
        GAME.replace("\n", "  \n\n\t").rstrip().encode(),
        GAME.replace("call Ann", "CALL\tann")
        .replace("bum_shouts replay", "Bum-Shouts REPLAY")
        .encode(),
        GAME.replace('"Bob', "“Bob").replace('Neil"', "Neil”").encode(),
        GAME.replace("players Ann", "players Ann,").replace("Ann=2", "Ann = 2;").encode(),
        GAME.replace("Ó", "O\u0301").encode(),
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(play, saved):
    assert play(saved, "--json") == play(GAME, "--json")


@pytest.mark.parametrize(
    ("script", "line", "said"),
    [
        ("players Ann", 1, "2 to 12 players, not 1"),
        ("players " + " ".join("ABCDEFGHIJKLM"), 1, "not 13"),
        ("players Ann Bob ANN", 1, "'ANN' is named twice"),
        ("players Ann " + "B" * 41, 1, "1 to 40 letters"),
        ('players Ann "Bob', 1, "never closed"),
        ("\ncall Ann 3", 2, "name the players first"),
        ("players Ann Bob\ncal Ann 3", 2, "did you mean 'call'?"),
        ("players Ann Bob\nstart Anne", 2, "did you mean 'Ann'?"),
        ("players Ann Bob\nset bum_shout replay", 2, "did you mean 'bum_shouts'?"),
        ("players Ann Bob\nset bum_shouts reply", 2, "did you mean 'replay'?"),
        ("players Ann Bob\nset coins 2", 2, "coins must be 1 or 3"),
        ("players Ann Bob\nset lives 6", 2, "lives must be 1 to 5"),
        ("players A B C D E\nset format teams", 2, "even number"),
        ("set format teams\nplayers A B", 2, "even number"),
        ("players Ann Bob\nstart Ann\nset coins 1", 3, "between games"),
        ("players Ann Bob\ncall Ann", 2, "write it as: call NAME N"),
        ("players Ann Bob\ncall Ann -1", 2, "not a number"),
        ("players Ann Bob\ncall Ann ²", 2, "not a number"),
        ("players Ann Bob\nopen Ann", 2, "NAME=HAND"),
        ("players Ann Bob\nopen Ann=fst", 2, "did you mean 'fist'?"),
        ("players Ann Bob\nopen Ann=1 ann=2", 2, "given twice"),
        ("players Ann Bob\nopen Ann=gone.jpg", 2, "gone.jpg: No such file"),
        ("players Ann Bob\npress Ann okay", 2, "did you mean 'ok'?"),
        ("players Ann Bob\nwait nan", 2, "wait takes"),
        ("players Ann Bob\n" + "x" * 5000, 2, "over 4000 letters"),
        (b"players Ann Bob\njoin Ren\xe9e", 2, "UTF-8"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_line_stops_the_run_with_its_number_and_cause(play, script, line, said):
    status, _, (error,) = play(script)
    assert status == 2
    assert f"line {line}: " in error
    assert said in error


def test_a_missing_or_empty_script_is_one_clear_line(spoof, play):
    assert spoof("play", "nowhere") == (2, [], ["spoof: nowhere: No such file or directory"])
    assert "no players" in play("")[2][0]


def test_photographs_go_through_the_real_counter_and_screens_are_saved(spoof, tmp_path):
    folder = tmp_path / "last night"
    folder.mkdir()
    square = tuple(round(256 * mm / PAD_MM) for mm in COIN_PLACES_MM[0])
    cv2.imwrite(str(folder / "hand 1.png"), with_coins(pad_with(0), [square], 38))
    cv2.imwrite(str(folder / "hand 3.png"), pad_with(3))
    calls = "players Ann Bob\nstart Ann\n\ncall Ann 4\ncall Bob 3\n"
    (folder / "game").write_text(calls + 'open Ann="hand 1.png" Bob="hand 3.png"')
    status, out, _ = spoof("play", folder / "game", "--screens", "shots", "--size", "800x480")
    assert (status, out[-1]) == (0, "Bob buys the round.")
    shots = sorted((tmp_path / "shots").iterdir())
    assert [shot.stem for shot in shots] == ["0001", "0002", "0004", "0005", "0006"]
    assert cv2.imread(str(shots[-1])).shape == (480, 800, 3)


def test_standard_input_is_answered_as_it_arrives():
    command = [sys.executable, "-m", "spoof_table", "play", "-", "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as spoof:
        print("players Ann Bob\nstart Bob", file=spoof.stdin, flush=True)
        events = map(json.loads, spoof.stdout)
        assert next(event for event in events if event["event"] == "round")["first"] == "Bob"
    assert spoof.returncode == 0
