import html
import io
import re

from spoof_table.store import championships

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "<b>Hal</b>"]
DESK = "/landlord/championship"
DRAW = {"format": "tasmanian", "preset": "classic", "games": 5, "seed": 1}


def night(table):
    return championships.amend(table.session.writer.file, lambda night: night)


def ticked(page):
    return [*map(html.unescape, re.findall(r'name="name" value="(.*?)" checked', page))]


def begin(landlord):
    upload = io.BytesIO("\r\n".join(NAMES).encode("utf-16"))
    names = ticked(landlord.post(f"{DESK}/names", file=(upload, "x.csv")).text)
    assert "Heat B" in landlord.post(f"{DESK}/draw", **DRAW, name=names).text
    landlord.post(f"{DESK}/begin")


def agreed(landlord, action, **fields):
    """Goes ahead, if there is a preview."""
    reply = landlord.post(f"{DESK}/{action}", **fields)
    if "If you go ahead" in reply.text:
        return landlord.post(f"{DESK}/{action}", **hidden_fields(reply.text))
    return reply


def type_card(landlord, school):
    """In the order of the list, every time."""
    cells = {
        f"{game}-{player}": place
        for game in range(1, len(school.fixtures) + 1)
        for place, player in enumerate(sorted(school.players), 1)
        if game <= 5 or not school.terms.best_of
    }
    return agreed(landlord, "card", school=school.label, **cells)


def test_doubtful_rows_are_unticked_and_a_refused_draw_keeps_the_ticks(table, landlord):
    typed = "\n".join([*NAMES, "bob", "~Sam~"])
    page = landlord.post(f"{DESK}/names", entrants=typed).text
    assert (ticked(page), "also on line 2" in page) == ([*NAMES, "bob"], True)
    page = landlord.post(f"{DESK}/draw", **DRAW, entrants=typed, name=[*NAMES, "bob", "Sam"]).text
    assert "is entered twice; take one out" in page
    assert {*ticked(page)} == {*NAMES, "bob", "Sam"}
    landlord.post(f"{DESK}/draw", **DRAW, name=["Sam", *NAMES[1:]])
    assert [*night(table).names.values()] == ["Sam", *NAMES[1:]]


def test_a_whole_night_is_run_from_the_page(table, landlord):
    begin(landlord)
    while schools := night(table).to_play:
        if night(table).at_auction:
            assert (
                "Sam</bdi>, 40"
                in landlord.post(f"{DESK}/bid", who="Ann", owner="Sam", chips=40).text
            )
            landlord.post(f"{DESK}/sold")
        if night(table).finalists:
            assert (
                "Kim</bdi> calls for" in landlord.post(f"{DESK}/second", who="Ann", name="Kim").text
            )
        for path in (DESK, f"{DESK}/cards", "/championship", "/championship/screen"):
            reply = landlord.get(path)
            assert (reply.status_code, "<b>Hal" in reply.text) == (200, False)
        assert type_card(landlord, schools[0]).status_code == 200
    page = landlord.get("/championship/results").text
    assert "Champion: <bdi>Ann</bdi>" in page
    assert "Sam</bdi> takes" in page
    assert landlord.get("/championship/results.csv").text.splitlines()[1] == "1,Ann,Final,5"


def test_the_typed_card_lists_a_heat_as_the_paper_does_and_names_its_play_off(table, landlord):
    landlord.post(f"{DESK}/draw", **DRAW | {"format": "kenilworth", "games": 2}, name=[*"ABCDEF"])
    absent, *stayed = night(table).school("Heat").players
    paper = [re.findall("<bdi>(.*?)</bdi>", landlord.get(f"{DESK}/cards").text)]
    agreed(landlord, "withdraw", who=night(table).names[absent], sure=1)
    agreed(landlord, "add", name="Zed", school="Heat")
    paper.append(re.findall("<bdi>(.*?)</bdi>", landlord.get(f"{DESK}/cards").text))
    typed = re.findall("<bdi>(.*?)</bdi>", landlord.get(f"{DESK}/card?school=Heat").text)
    assert typed == paper[1] == [*paper[0], "Zed"]
    places = {1: (1, 2, 3, 4, 5, 6), 2: (1, 2, 4, 3, 5, 6)}
    cells = {f"{n}-{p}": at for n in places for p, at in zip((*stayed, 7), places[n], strict=True)}
    page = agreed(landlord, "card", school="Heat", **cells).text
    assert f"Heat: {typed[3]} and {typed[4]} are tied, and must play off." in page


def test_a_wrong_card_is_refused_whole_and_what_was_typed_is_kept(table, landlord):
    begin(landlord)
    players = night(table).school("Heat A").players
    cells = {f"1-{p}": n for n, p in enumerate(players, 1)} | {f"2-{p}": 3 for p in players}
    page = landlord.post(f"{DESK}/card", school="Heat A", **cells).text
    assert "game 2: nobody is in place 1" in page
    assert page.count('value="3"') == 5
    assert not night(table).results


def test_a_card_left_open_does_not_undo_what_came_in_since(table, landlord):
    begin(landlord)
    page = landlord.get(f"{DESK}/card?school=Heat A").text
    type_card(landlord, night(table).school("Heat A"))
    landlord.post(
        f"{DESK}/card",
        school="Heat A",
        **dict(re.findall(r'name="(\d-shown)" value="(.*?)"', page)),
    )
    assert len(night(table).school("Heat A").orders) == 7


def test_withdrawals_and_substitutes_show_in_who_plays_where(landlord):
    begin(landlord)
    agreed(landlord, "withdraw", who="Bob", sure=1)
    landlord.post(f"{DESK}/substitute", who="Cat", name="Zed")
    for heat in "AB":
        agreed(landlord, "move", school=f"Heat {heat}", table=0)
    page = landlord.get("/championship").text
    assert re.search("Bob</bdi> <.*?>withdrawn", page)
    assert re.search(r"Zed</bdi> <.*?>Heat ., by hand, seat \d", page)


def test_an_erased_name_goes_from_the_championship_too(table, landlord):
    table.sit("Gus", "Zed").game(loser=1)
    begin(landlord)
    landlord.post("/landlord/erase", person=1, sure=1)
    assert night(table).names[7] == "Entrant 7"


def test_a_correction_that_undoes_later_games_says_so(table, landlord):
    begin(landlord)
    for _ in range(4):
        type_card(landlord, night(table).to_play[0])
    places = dict(enumerate(sorted(night(table).school("Heat A").players, reverse=True), 1))
    cells = {f"{game}-{player}": place for game in range(1, 8) for place, player in places.items()}
    before, page = night(table), landlord.post(f"{DESK}/card", school="Heat A", **cells).text
    assert "must now be played again" in page
    assert night(table).results == before.results


def hidden_fields(page):
    found = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', page)
    return {name: html.unescape(value) for name, value in reversed(found)}


def test_a_card_that_overwrites_another_waits_until_its_sender_has_seen_what_goes(table, landlord):
    begin(landlord)
    type_card(landlord, heat := night(table).school("Heat A"))
    before = night(table)
    cells = {f"1-{player}": at for at, player in enumerate(sorted(heat.players)[::-1], 1)}
    page = landlord.post(f"{DESK}/card", school="Heat A", **cells).text
    assert re.search("Heat A, game 1 was 1 .* It becomes 1 ", page)
    assert night(table).results == before.results

    landlord.post(f"{DESK}/substitute", who=before.names[heat.players[0]], name="Zed")
    page = landlord.post(f"{DESK}/card", **hidden_fields(page)).text
    assert "If you go ahead" in page, "what would go is no longer what was shown"
    assert "Heat A: corrected game 1" in landlord.post(f"{DESK}/card", **hidden_fields(page)).text
    assert night(table).results != before.results
    assert landlord.post(f"{DESK}/undo").status_code == 400
    page = landlord.post(f"{DESK}/undo", action=4).text
    assert "Heat A: corrected game 1" in landlord.post(f"{DESK}/undo", **hidden_fields(page)).text
    assert night(table).school("Heat A").played == before.school("Heat A").played


def test_a_column_is_picked_on_the_page_and_cards_print_before_the_night_begins(table, landlord):
    typed = "\n".join(["Drinker,Local", *(f"{name},Crown" for name in NAMES)])
    assert "Which column holds the names?" in landlord.post(f"{DESK}/names", entrants=typed).text
    page = landlord.post(f"{DESK}/names", entrants=typed, column=1).text
    assert ("column 1, “<bdi>Drinker" in page, ticked(page)) == (True, ["Drinker", *NAMES])
    page = landlord.post(f"{DESK}/draw", **DRAW, name=NAMES).text
    assert [*night(table).names.values()] == NAMES
    assert f"{DESK}/cards" in page
    assert landlord.get(f"{DESK}/cards").text.count("4, 2, 1 and 0") == 2


def test_after_the_end_no_game_is_shown_in_play_and_the_night_can_still_be_read(table, landlord):
    begin(landlord)
    heat = night(table).school("Heat A")
    cells = {f"1-{player}": place for place, player in enumerate(heat.players, 1)}
    landlord.post(f"{DESK}/card", school=heat.label, **cells)
    assert "game 2 of 7" in landlord.get("/championship/screen").text
    assert "Undo the end" in agreed(landlord, "end", sure=1).text
    assert " of 7" not in landlord.get("/championship/screen").text
    landlord.post(f"{DESK}/draw", **DRAW, name=[*"STUVWXYZ"])
    assert "number=1" in landlord.get("/championship/nights").text
    for path in ("", "/results", "/results.csv", "/screen"):
        assert "Gus" in landlord.get(f"/championship{path}?number=1").text
        assert "Gus" not in landlord.get(f"/championship{path}").text
