from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import BY_HAND, Trophy
from spoof_table.rules.competition.formats import FORMATS, Competition
from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.competition.tables import fill_tables, handouts, move_school, report, take_in
from spoof_table.rules.fixture import PLAY_OFF, Fixture, Result
from spoof_table.rules.house import PRESETS, House, RuleError

KENILWORTH, TASMANIAN = Competition
EVERY_FIELD = [(TASMANIAN, size) for size in FORMATS[TASMANIAN].field] + [
    (KENILWORTH, size) for size in (*range(6, 65), 100, 289, 360)
]


def drawn(competition, size, seed=1, games=5):
    names = [f"P{number}" for number in range(1, size + 1)]
    return organiser.begin(organiser.make_the_draw("n", competition, names, seed, House(), games))


def play(night, dice, until=lambda night: False, sort=False):
    """Every school that is due plays its next game, until the end."""
    while night.to_play and not until(night):
        results = []
        for school in night.to_play:
            order = list(school.line_up(school.next_game))
            order.sort() if sort else dice.shuffle(order)
            results.append(Result(school.next_game, tuple(order)))
        night = replace(night, results=(*night.results, *results))
    return night


def sizes(night, stage):
    return [len(s.players) for s in night.schools.values() if s.terms.stage is stage]


@pytest.mark.parametrize(("competition", "size"), EVERY_FIELD)
def test_everyone_is_placed_nobody_is_in_two_places_and_there_is_one_champion(competition, size):
    night = play(drawn(competition, size, seed=size), Random(size))
    assert sorted(p for heat in night.stages[0] for p in heat.players) == [*range(1, size + 1)]
    assert sorted(night.places) == [*range(1, size + 1)]
    assert night.places[night.trophies[Trophy.CHAMPION]] == 1
    for stage in night.stages:
        assert max(Counter(p for school in stage for p in school.players).values()) == 1
    for school in night.schools.values():
        players = len(school.players)
        assert 2 <= players <= (4 if competition is TASMANIAN else 8)
        a_game = sum(((4, 2, 1) if competition is TASMANIAN else range(10, 0, -1))[: players - 1])
        if school.terms.best_of:
            assert max(school.points.values()) == 5
        else:
            assert sum(school.points.values()) == a_game * (7 if competition is TASMANIAN else 5)
        points = [school.points[player] for player in school.ranking]
        assert points == sorted(points, reverse=True)
    if competition is KENILWORTH:
        assert [*night.places][-1] == night.trophies[Trophy.WOODEN_SPOON]
    else:
        heats = -(-size // 4)
        assert len(night.lots) == min(8, 2 * heats)
        assert min(sizes(night, Stage.HEAT)) >= 3
        assert bool(sizes(night, Stage.QUARTER_FINAL)) == (heats >= 8)


@pytest.mark.parametrize(
    ("size", "heats", "final"),
    [(18, [6] * 3, 6), (36, [6] * 6, 6), (17, [6, 6, 5], 6), (20, [5] * 4, 4)],
)
def test_kenilworth_offers_the_nearest_fair_draw(size, heats, final):
    night = play(drawn(KENILWORTH, size), Random(1))
    assert sizes(night, Stage.HEAT) == heats
    assert sizes(night, Stage.FINAL) == sizes(night, Stage.LOSERS_FINAL) == [final]


def test_a_format_with_no_description_is_never_played_as_another():
    assert [*FORMATS] == [*Competition]
    with pytest.raises(KeyError, match="swiss"):
        _ = replace(drawn(TASMANIAN, 8), competition="swiss").stages


def test_the_same_seed_gives_the_same_draw_in_every_release():
    assert drawn(KENILWORTH, 18, seed=7).stages[0][0].players == (4, 10, 3, 15, 1, 9)
    assert drawn(KENILWORTH, 18, seed=8).stages[0][0].players != (4, 10, 3, 15, 1, 9)


@pytest.mark.parametrize(
    ("orders", "top", "play_offs"),
    [
        ([(1, 2, 3, 4), (2, 1, 3, 4)], 1, [(1, 2)]),
        ([(1, 2, 3, 4), (2, 1, 3, 4)], 2, []),
        ([(1, 2, 3, 4), (1, 3, 2, 4)], 1, []),
        ([(1, 2, 3, 4), (2, 1, 4, 3)], 1, [(1, 2), (3, 4)]),
    ],
)
def test_only_a_tie_that_matters_is_played_off(orders, top, play_offs):
    everyone = (1, 2, 3, 4)
    results = [Result(Fixture("n", "A", everyone, n), order) for n, order in enumerate(orders, 1)]
    school = School("n", "A", Terms(Stage.HEAT, 2, (10, 9, 8), top, 1), everyone, results=results)
    assert [f.players for f in school.fixtures if f.number == PLAY_OFF] == play_offs
    if play_offs:
        settled = [Result(fixture, fixture.players[::-1]) for fixture in school.fixtures[2:]]
        assert replace(school, results=results + settled).top == (2,)


def test_a_corrected_heat_flows_through_and_can_be_put_back():
    night = play(drawn(KENILWORTH, 36, games=1), None, sort=True)
    heat = night.school("heat a")
    first, second, *rest = heat.ranking
    corrected = organiser.enter_result(night, "Heat A", 1, [second, first, *rest])
    assert second in corrected.finalists
    assert first not in corrected.finalists
    assert [*corrected.trophies] == [Trophy.WOODEN_SPOON]
    assert organiser.enter_result(corrected, "Heat A", 1, heat.ranking).trophies == night.trophies


@settings(max_examples=40)
@given(st.sampled_from(Competition), st.integers(8, 40), st.integers(0, 2**32))
def test_withdrawals_never_undo_a_draw_or_leave_no_champion(competition, size, seed):
    dice, night = Random(seed), drawn(competition, size, games=2)
    while night.to_play:
        drawn_so_far = {label: school.players for label, school in night.schools.items()}
        with suppress(RuleError):
            night = organiser.withdraw(night, dice.randint(1, size))
        assert drawn_so_far.items() <= {s.label: s.players for s in night.schools.values()}.items()
        played = len(night.results)
        night = play(night, dice, lambda night, played=played: len(night.results) > played + 3)
    assert night.trophies[Trophy.CHAMPION] not in night.school("Final").withdrawn


def test_a_substitute_takes_the_place_and_its_points():
    night = play(drawn(KENILWORTH, 18), None, lambda night: night.results, sort=True)
    night = organiser.substitute(organiser.withdraw(night, 1), 1, " Zoë ")
    assert (night.names[1], night.last_school[1].points[1], night.withdrawn) == ("Zoë", 10, {})
    with pytest.raises(RuleError, match="already entered"):
        organiser.substitute(night, 2, "ZOË")


@pytest.mark.parametrize(
    ("places", "why"),
    [
        ([1, 2, 3, 4, 5, 5], "nobody is in place 6"),
        ([1, 2, 3, 4, 5], "has no place"),
        ([10, 9, 8, 7, 6, 0], "nobody is in place 1"),
    ],
)
def test_a_card_is_checked(places, why):
    night = drawn(KENILWORTH, 18)
    game = dict(zip(night.school("Heat A").players, places, strict=False))
    with pytest.raises(RuleError, match=why):
        organiser.enter_card(night, "Heat A", {1: game})


def test_the_semi_finals_wait_for_the_calcutta_and_the_champions_owner_takes_the_pot():
    night = play(drawn(TASMANIAN, 8), None, lambda night: night.at_auction, sort=True)
    assert not handouts(fill_tables(night, {1: 4}))
    other = max(night.lots)
    night = organiser.bid(organiser.bid(night, 1, "Sam", 20), other, "Kim", 5)
    with pytest.raises(RuleError, match="21 to"):
        organiser.bid(night, 1, "Kim", 20)
    night = organiser.close_auction(organiser.bid(night, 1, "Lee", 30))
    assert handouts(fill_tables(night, {1: 4}))
    night = play(night, None, sort=True)
    assert (night.pot_goes_to, night.pot) == ("Lee", 35)


def test_a_competition_has_no_dry_leg_and_no_gentlemans_exit():
    for house in PRESETS.values():
        rules = organiser.make_the_draw("n", TASMANIAN, "ABCDEFGH", 1, house).house
        assert (rules.dry_leg, rules.gentlemans_exit) == (False, False)


def test_schools_go_to_free_tables_that_are_big_enough():
    night = move_school(drawn(KENILWORTH, 36), "Heat A", BY_HAND)
    handed = handouts(fill_tables(night, {1: 8, 2: 4, 3: 6}))
    assert {table: h.school.label for table, h in handed.items()} == {1: "Heat B", 3: "Heat C"}


def test_a_result_counts_once_only_from_its_own_table_and_never_over_the_organisers():
    night = fill_tables(drawn(KENILWORTH, 18), {1: 6, 2: 6})
    heat = night.school("Heat B")
    first, fixed = (
        Result(heat.next_game, heat.players),
        Result(heat.next_game, heat.players[::-1], 2),
    )
    assert report(night, {1: [first]}) is night
    night = report(night, {2: [fixed, first, first]})
    assert report(night, {2: [first]}) is night
    assert night.school("Heat B").points[heat.players[-1]] == 10
    night = organiser.enter_result(night, "Heat B", 1, heat.players)
    assert report(night, {2: [replace(fixed, revision=3)]}) is night


def test_a_play_off_stays_settled_when_one_of_its_players_withdraws():
    three = (1, 2, 3)
    orders = {1: (1, 2, 3), 2: (2, 3, 1), 3: (3, 1, 2), PLAY_OFF: (2, 1, 3)}
    results = [Result(Fixture("n", "A", three, number), orders[number]) for number in orders]
    assert School("n", "A", Terms(Stage.HEAT, 3, (4, 2)), three, frozenset({3}), results).top == (
        2,
    )


def test_a_restored_backup_gets_back_what_the_tables_have_played_since():
    backup = fill_tables(drawn(TASMANIAN, 16), {1: 4, 2: 4})
    played = play(backup, None, lambda night: len(night.stages) > 1, sort=True).results
    cards = {
        table: [result for result in played if result.fixture.school[-1] in heats]
        for table, heats in ((1, "AD"), (2, "BC"))
    }
    assert {*take_in(backup, cards, {1: 4, 2: 4}).results} == {*played}
