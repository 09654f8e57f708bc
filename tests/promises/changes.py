"""Each place where today's code rightly differs from a release's record, and why."""

# A hand that is keyed when the camera has no guess now waits for another player.
_ASKED = '{"event": "ask", "player": "Mary Jo", "why": "unsure"}'
_DISPUTED = '{"event": "disputed", "player": "Mary Jo", "keyed": 1, "counted": null}'
_EVERY_WORD = {"play every_word.spoof --seed 3 --json": {_ASKED: [_ASKED, _DISPUTED]}}

# Since 0.2.0 the placings have a column for any notes, and level players share a place.
_FINAL_PLACINGS = """\N{BYTE ORDER MARK}Place,Name,Last played in,Points there,Note
1,Ed,Final,5,
2,Jo,Final,0,
3,Cy,Semi-final B,14,
3,Di,Semi-final A,14,
5,Flo,Semi-final B,0,
5,Max,Semi-final A,0,in place of Len
7,Ben,Repechage C,14,
7,Hal,Repechage A,14,
7,Ivy,Repechage B,14,
10,Ada,Repechage B,0,
10,Gus,Repechage A,0,
10,Kit,Repechage C,0,"""

# Since 0.2.0 the bids go back if nobody bought the champion.
_TROPHY = '{"event": "trophy", "title": "champion", "player": "Ed"}'
_RETURNED = '{"event": "returned", "player": "Jo", "owner": "Landlord", "chips": 30}'


def _placed(*places):
    """The draw no longer ranks those who have yet to play, and a leaver comes after a stayer."""
    place_of = {name: place for place, names in places for name in names.split()}

    def again(rows):
        rest = {row.split(",")[1]: row.partition(",")[2] for row in rows[1:]}
        return [rows[0], *(f"{place},{rest[name]}" for name, place in place_of.items())]

    return again


_HEAT_A_BEGUN = _placed(
    (1, "Di"), (2, "Hal"), (3, "Ada Ben Cy Ed Flo Gus Jo Len"), (11, "Kit"), (12, "Ivy")
)
_GUS_HAS_GONE = _placed(
    (1, "Di"),
    (2, "Hal"),
    (3, "Ada Cy Ed"),
    (6, "Ben Flo Jo Len"),
    (10, "Kit"),
    (11, "Ivy"),
    (12, "Gus"),
)
_BELOW_FLO = {
    "5,Gus,Semi-final A,0,withdrew": ["5,Flo,Semi-final B,0,"],
    "6,Flo,Semi-final B,0,": ["6,Gus,Semi-final A,0,withdrew"],
}


def _rounds_tonight(then):
    """A game that is played days later is no longer part of the same night."""
    rounds = f'"tonight": {then}', '"tonight": {"Cat": 1}'
    return {"stats --data backup --json": lambda rows: [row.replace(*rounds) for row in rows]}


# By release, and then by command or page: the rows that take a row's place, or a function of all.
CHANGES = {
    "0.1.0": {
        **_EVERY_WORD,
        **_rounds_tonight('{"Cat": 2}'),
        "championship show --data data --json": {_TROPHY: [_RETURNED, _TROPHY]},
        "championship show --data data --csv": lambda _: _FINAL_PLACINGS.splitlines(),
        "placings": _HEAT_A_BEGUN,
    },
    "0.2.0": {
        **_EVERY_WORD,
        **_rounds_tonight('{"Ann": 1, "Cat": 1}'),
        "placings": _GUS_HAS_GONE,
        "championship show --data data --csv": _BELOW_FLO,
    },
}


def as_it_should_be(release, what, rows):
    change = CHANGES[release].get(what, {})
    if callable(change):
        return change(rows)
    assert change.keys() <= {*rows}, f"{what} never gave that row"
    return [new for row in rows for new in change.get(row, [row])]
