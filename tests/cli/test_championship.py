import json
import shlex

import pytest

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "=Hal"]


@pytest.mark.parametrize(("rules", "size"), [("kenilworth", 18), ("tasmanian", 9)])
def test_the_demo_is_the_same_for_the_same_seed(spoof, rules, size):
    def demo(seed):
        line = f"championship demo --format {rules} --players {size} --seed {seed} --json"
        return spoof(*line.split())[1]

    out = demo(1)
    assert demo(1) == out != demo(2)
    events = [json.loads(line) for line in out]
    finals = [e["order"] for e in events if e["event"] == "game" and e["stage"] == "final"]
    trophies = {e["title"]: e["player"] for e in events if e["event"] == "trophy"}
    assert trophies["champion"] in finals[0]
    assert ("wooden_spoon" in trophies) == (rules == "kenilworth")


def test_a_whole_championship_is_run_by_hand(spoof, tmp_path):
    def run(*words):
        status, out, err = spoof("championship", *words, "--json")
        assert (status, err) == (0, [])
        return [json.loads(line) for line in out]

    (tmp_path / "names.csv").write_text("\r\n".join(["Name", *NAMES]), encoding="utf-8-sig")
    events = run("new", "names.csv", "--games", "1", "--seed", "3")
    assert "<bdi>=Hal</bdi>" in "".join(spoof("championship", "show", "--cards")[1])
    while due := [e for e in events if e["event"] == "standing" and not e["finished"]]:
        order = sorted(due[0]["points"])
        (tmp_path / "card").write_text("\n".join(f"{p};{n}" for n, p in enumerate(order, 1)))
        events = run("card", due[0]["school"], "card")
    assert events[-2:] == [
        {"event": "trophy", "title": "champion", "player": "=Hal"},
        {"event": "trophy", "title": "wooden_spoon", "player": "Gus"},
    ]
    assert spoof("championship", "show", "--csv")[1][1] == "1,'=Hal,Final,10"
    run("new", "names.csv")
    assert run("show", "--number", "1") == events


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("demo --format tasmanian --players 7", "8 to 64"),
        ("new names", "end it first"),
        ("new names --dry-run", "end it first"),
        ("new twice", "'Ann' is entered twice; take one out, or add an initial; line 9, 'ANN'"),
        ("new long", "a name is 1 to 40"),
        ("new nowhere", "No such file"),
        ("withdraw Anne", "did you mean 'Ann'"),
        ("result heat-z 1 Ann", "unknown school"),
        ("result heat-a 9 Ann", "games 1 to 5"),
        ("card heat-a names", "not on|nobody|unknown"),
        ("bid Ann Sam 5", "Calcutta"),
        ("move heat-a 3", "no table 3"),
    ],
)
def test_a_mistake_is_one_line(spoof, tmp_path, line, why):
    (tmp_path / "names").write_text("\n".join(NAMES))
    (tmp_path / "twice").write_text("\n".join([*NAMES, "ANN"]))
    (tmp_path / "long").write_text("\n".join([*NAMES, "x" * 41]))
    spoof("championship", "new", "names", "--seed", "1")
    spoof("championship", "begin")
    status, out, err = spoof("championship", *line.split())
    assert (status, out, len(err)) == (2, [], 1)
    assert any(sign in err[0] for sign in why.split("|"))


@pytest.fixture
def desk(spoof, tmp_path):
    """Seven players and a latecomer, with both heats played and the Final finished."""

    def run(line):
        status, out, err = spoof("championship", *shlex.split(line))
        assert status == 0, err
        return "\n".join(out + err)

    (tmp_path / "names").write_text("\n".join(NAMES[:7]))
    run("new names --games 1 --seed 1 --date 2026-03-14")
    assert "Added Zed to Heat B, in seat 4." in run("add Zed")
    for label in ("Heat A", "Heat B", "Final"):
        run(f"result '{label}' 1 {' '.join(players(run, label))}")
    return run


def players(desk, label):
    events = map(json.loads, desk("show --json").splitlines())
    return next(event["players"] for event in events if event["school"] == label)


def test_a_dry_run_says_what_would_go_and_changes_nothing(desk):
    before, backwards = desk("show"), " ".join(reversed(players(desk, "Heat A")))
    preview = desk(f"result heat-a 1 {backwards} --dry-run")
    assert "Final must now be played again" in preview
    assert "is no longer the champion" in preview
    loses = json.loads(desk(f"result heat-a 1 {backwards} --dry-run --json"))["loses"]
    assert desk("show") == before
    done = desk(f"result heat-a 1 {backwards}")
    assert all(line in preview and line in done for line in loses)
    desk("undo")
    assert desk("show") == before


def test_the_end_is_listed_and_can_be_undone(desk):
    before = desk("show")
    assert "Losers' final: not finished" in desk("end")
    desk("undo")
    assert desk("show") == before
    assert desk("history").splitlines()[-2:] == [
        "  4  Final: entered game 1.",
        "  5  Ended the championship, and sent the tables back to ordinary play. (Undone.)",
    ]


def test_last_weeks_night_can_be_read_and_printed(desk):
    champion = players(desk, "Final")[0]
    assert desk(f"show --player {champion}") == f"{champion}: Champion"
    desk("end")
    desk("new names")
    assert f"1  Kenilworth rules, 14 March 2026: 8 players, won by {champion}" in desk("list")
    page = desk("show --number 1 --results")
    assert page.index("Champion: ") < page.index("Placings") < page.index("<h2>Final")


def test_it_lists_the_columns_when_it_cannot_tell_and_says_what_it_left_out(spoof, tmp_path):
    rows = ["Club night", "Member,Pub", *(f"{name},Crown" for name in NAMES)]
    (tmp_path / "list.csv").write_text("\n".join(rows))
    status, _, (why,) = spoof("championship", "new", "list.csv")
    assert status == 2
    assert "1 'Member' ('Ann'); 2 'Pub' ('Crown'). Pick with --column" in why
    status, out, err = spoof("championship", "new", "list.csv", "--column", "member")
    assert (status, err) == (
        0,
        ["spoof: left out line 1, 'Club night', which looks like a heading"],
    )
    assert "8 players" in out[0]
