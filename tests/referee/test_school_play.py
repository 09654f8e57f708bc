"""Schools take turns at one table."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from benchmarks.mashing import Mashed
from spoof_table.referee.parts import parts_of
from spoof_table.room.messages import Card
from spoof_table.rules import moves
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.competition.tables import Handout, handouts, move_school, take_in
from spoof_table.rules.fixture import PLAY_OFF, Fixture, Result
from spoof_table.rules.house import PRESETS, House, RuleError
from spoof_table.store import championships
from spoof_table.values.inputs import Button

NAMES = {11: "Ann", 12: "Bob", 13: "Cat"}


def handout(label="Heat A", players=(13, 11, 12), games=2, seconds=None):
    school = School("n", label, Terms(Stage.HEAT, games, (4, 2)), players)
    return Handout(school, {p: NAMES[p] for p in players}, House(), seconds or {})


@pytest.fixture
def table(stored_table):
    table = stored_table()
    table.session.sync.close()  # the test is the organiser
    table.referee.hand_school(handout())
    table.wait(0.1)
    return table


def test_it_tells_each_player_which_seat_to_take(table):
    assert table.view.headline == "Heat A: take your seats"
    assert [seat.name for seat in table.view.seats] == ["Cat", "Ann", "Bob", "", "", ""]


def test_games_are_scored_and_only_the_tied_play_off(table):
    table.game(loser=3)
    assert [seat.tally for seat in table.view.seats[:3]] == ["4 pts", "2 pts", "0 pts"]
    assert table.view.detail == "Next is game 2 of 2. Press OK"
    table.press(1, Button.OK)
    table.play_out(loser=3, first_out=2)
    assert table.view.detail == "Cat and Ann are tied. Next is the play-off. Press OK"
    table.press(1, Button.OK)
    assert [seat.name for seat in table.view.seats[:3]] == ["Cat", "Ann", ""]
    table.play_out(loser=1)
    assert table.view.detail == "Ann goes through. Press OK"


def test_a_play_off_in_an_earlier_school_settles_no_tie_between_the_same_players(table):
    tied = [(13, 11, 12), (11, 13, 12)]
    results = [Result(Fixture("n", "Final", (11, 12, 13), n), o) for n, o in enumerate(tied, 1)]
    earlier = Result(Fixture("n", "Heat A", (11, 13), PLAY_OFF), (11, 13))
    table.referee.resume_school(changed(label="Final", results=tuple(results)), (earlier,))
    table.wait(0.1)
    assert table.view.billing == "Final, the play-off"


def test_a_fixed_count_takes_a_result_back(table):
    table.game(loser=3)
    table.press(1, Button.BACK, 2, 1, Button.OK)
    table.agree(2)
    assert [(result.order, result.revision) for result in table.referee.card] == [((), 2)]


def test_somebody_who_concedes_is_last_and_is_dealt_into_the_next_game(table):
    table.press(1, Button.OK, Button.MENU, 1, 1, Button.OK, 2, Button.OK)
    table.agree(2)
    table.play_out(loser=3)
    assert table.referee.card[0].order == (11, 12, 13)
    table.press(1, Button.OK)
    assert len(table.referee.evening.round.players) == 3


def test_the_next_school_waits_for_the_last_result_to_be_read(table):
    table.referee.hand_school(handout(games=1))
    table.game(loser=3)
    table.referee.hand_school(handout("Heat B", (12, 11)))
    table.wait(10)
    assert table.view.detail == "Cat goes through. Press OK"
    table.wait(20)
    assert table.view.headline == "Heat B: take your seats"


def test_a_friendly_game_is_finished_first_and_the_table_is_given_back(stored_table):
    table = stored_table().sit("Dot", "Eve")
    table.session.sync.close()
    table.press(1, Button.OK)
    table.referee.hand_school(handout(games=1))
    table.play_out(loser=2)
    assert table.view.headline == "Eve buys the round"
    table.press(1, Button.OK)
    table.game(loser=3).wait(30)
    assert (table.referee.in_championship, table.referee.evening.present) == (
        False,
        frozenset(),
    )


def test_nobody_else_can_sit_down_and_the_rules_cannot_be_changed(table):
    table.press(1, 4, Button.OK)
    table.press(5, Button.OK)
    assert (len(table.referee.evening.present), table.referee.evening.house) == (3, House())


def test_a_second_calls_for_a_finalist_from_another_seat(stored_table):
    table = stored_table()
    table.session.sync.close()
    table.referee.hand_school(handout("Final", (11, 12), seconds={11: "Sam"}))
    table.press(1, Button.OK)
    assert (table.view.seats[2].name, table.view.lamps) == ("Sam", {1, 3})
    table.press(3, 4, Button.OK)
    assert table.all("call") == ["Ann"]


def test_one_table_runs_a_championship_through_a_power_cut(stored_table):
    def until(headline):
        for _ in range(2000):
            table.session.sync._stopping.wait(0.005)
            table.wait(0.1)
            if table.view.headline == headline:
                return
        raise AssertionError(table.view.headline)

    table = stored_table()
    night = organiser.make_the_draw("n", Competition.KENILWORTH, "ABCDEFGH", 1, House(), games=1)
    championships.add(table.session.writer.file, organiser.begin(night))
    for label in ("Heat A", "Heat B", "Final", "Losers' final"):
        until(f"{label}: take your seats")
        table.press(1, Button.OK)
        table.call(5)
        table = stored_table()
        assert (table.view.billing, table.view.seats[0].call) == (f"{label}, game 1 of 1", 5)
        for call in (0, 1, 2):
            table.call(call)
        for seat in range(1, 5):
            table.show(seat, 0)
        table.wait(5.5)
        table.play_out(loser=1)
    until("Anyone for Spoof?")
    assert len(championships.amend(table.session.writer.file, lambda night: night).trophies) == 2


def test_a_result_that_the_organiser_takes_back_is_played_again_and_counts(table):
    table.game(loser=3)
    (played,), before = table.referee.card, handout()
    table.referee.hand_school(
        replace(before, school=replace(before.school, results=(played.ruled(()),)))
    )
    table.wait(2)
    assert table.view.detail == "Next is game 1 of 2. Press OK"
    assert table.game(loser=1).view.detail == "Next is game 2 of 2. Press OK"


@pytest.mark.parametrize("voided", [False, True])
def test_a_school_that_is_moved_leaves_an_ordinary_table(table, voided):
    table.press(1, Button.OK)
    table.call(3)
    if voided:
        table.referee.submit(moves.Abandon())
    table.referee.hand_school(None)
    table.wait(3)
    assert table.sit("Dot", "Eve").game(loser=2).view.headline == "Eve buys the round"
    assert not table.referee.card


def test_a_finished_game_is_the_organisers_to_correct(table):
    table.game(loser=3)
    last = "SELECT max(game) FROM results"
    (game,) = table.session.writer.do(lambda journal: journal.db.execute(last).fetchone())
    with pytest.raises(ValueError, match="organiser"):
        table.api.void(game)


def test_a_substitute_is_seated_as_somebody_new(table):
    table.game(loser=3)
    table.referee.hand_school(replace(handout(), names=NAMES | {12: "Sub"}))
    table.press(1, Button.OK)
    assert (table.view.headline, table.view.seats[2].name) == ("Heat A: take your seats", "Sub")
    assert not table.all("named")


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_players_and_the_organiser_do_the_championship_can_be_finished(seed):
    def keep_in_touch(night):
        night = take_in(night, {1: Card(referee.card).results}, {1: 6})
        if (due := handouts(night).get(1)) != referee.handout:
            referee.hand_school(due)
        return night

    dice, table = Random(seed), Mashed(House(), 6, seed)
    house, referee = dice.choice([*PRESETS.values()]), table.referee
    night = organiser.begin(
        organiser.make_the_draw("n", Competition.KENILWORTH, "ABCDEFGH", seed, house, 2)
    )
    for step in range(40):
        night = keep_in_touch(night)
        table.mash(25 * step)
        label, luck = dice.choice([*night.schools]), dice.random()
        with suppress(RuleError):
            if luck < 0.1:
                night = organiser.enter_result(night, label, 1, ())
            elif luck < 0.2:
                night = move_school(night, label, dice.randrange(2))
            elif luck < 0.24:
                night = organiser.withdraw(night, dice.randint(1, 8))
            elif luck < 0.28 and not referee.evening.between_games:
                referee.submit(moves.Abandon())
    night = replace(night, placed=dict.fromkeys(night.placed, 1))
    for _ in range(200):
        if not (night := keep_in_touch(night)).to_play:
            break
        assert table.finish_the_game()
        referee.tick(referee.now)
        if not parts_of(referee).held_up:
            parts_of(referee).propose(min(referee.evening.people, default=1))
        table.mash(table.inputs + 3)
    assert not night.to_play


def changed(**changes):
    return replace(handout(), school=replace(handout().school, **changes))


def test_the_table_does_not_wait_for_the_call_of_somebody_who_has_withdrawn(table):
    table.press(1, Button.OK)
    assert table.view.headline == "Fists out, then Cat calls"
    table.referee.hand_school(changed(withdrawn=frozenset({13})))
    table.wait(0.1)
    assert table.view.headline == "Fists out, then Ann calls"
    table.play_out(loser=3)
    assert table.referee.card[0].order == (11, 12, 13)


def test_a_latecomer_waits_for_the_game_under_way_and_plays_the_next(table):
    table.press(1, Button.OK)
    table.call(3)
    late = changed(players=(13, 11, 12, 14), late={14: 4})
    table.referee.hand_school(replace(late, names=NAMES | {14: "Zed"}))
    table.wait(0.1)
    assert table.view.seats[0].call == 3
    table.call(0)
    table.call(1)
    for seat in (1, 2, 3):
        table.show(seat, 0)
    table.wait(3.5)
    table.play_out(loser=3)
    table.press(1, Button.OK)
    assert table.view.billing == "Heat A, game 2 of 2"
    assert [seat.tally for seat in table.view.seats[:4]] == ["2 pts", "4 pts", "0 pts", "0 pts"]
    assert len(table.referee.evening.round.players) == 4


def test_a_game_that_the_organiser_has_entered_is_not_played_on(table):
    table.press(1, Button.OK)
    ruling = Result(table.referee.fixture_under_way, ()).ruled((11, 12, 13))
    table.referee.hand_school(changed(results=(ruling,)))
    table.wait(0.1)
    assert (table.view.headline, table.view.billing) == (
        "Heat A: take your seats",
        "Heat A, game 2 of 2",
    )
