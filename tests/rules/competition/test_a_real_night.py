"""Latecomers, people who go home, wrong cards, the Calcutta and undo."""

from dataclasses import replace
from functools import partial, reduce
from itertools import permutations
from pathlib import Path

import msgspec
import pytest

from spoof_table.cli.championship.printout import as_events
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.actions import undo
from spoof_table.rules.competition.championship import Bid, Championship, Trophy
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import handouts, move_school, take_in
from spoof_table.rules.fixture import Result
from spoof_table.rules.house import House, RuleError
from spoof_table.words.organiser import what_goes
from spoof_table.words.schools import the_pot

KENILWORTH, TASMANIAN = Competition
STORED = Path(__file__).parents[2] / "store" / "championships"


def drawn(competition, size, games=1):
    names = [f"P{number}" for number in range(1, size + 1)]
    return organiser.begin(organiser.make_the_draw("n", competition, names, 1, House(), games))


def game(night, label, number, *seats):
    """In the order of those seats."""
    players = night.school(label).players
    return organiser.enter_result(night, label, number, [players[seat - 1] for seat in seats])


def play(night, *labels):
    """To the end, in the order of the seats."""
    for label in labels:
        while (school := night.school(label)).next_game:
            number = school.fixtures.index(school.next_game) + 1
            night = organiser.enter_result(night, label, number, school.line_up(school.next_game))
    return night


def stages(night, count):
    for _ in range(count):
        night = play(night, *(school.label for school in night.to_play))
    return night


def under_way(night, label):
    night = move_school(take_in(night, {}, {1: 8}), label, 1)
    return take_in(night, {}, {1: 8}, {1: night.school(label).next_game})


def test_a_latecomer_joins_the_smallest_heat_with_no_points_for_games_missed():
    before = game(drawn(KENILWORTH, 17, games=2), "Heat C", 1, 1, 2, 3, 4, 5)
    night = organiser.add(before, "Zed")
    assert [heat.players for heat in night.stages[0]] == [
        (*heat.players, *[18] * (heat.label == "Heat C")) for heat in before.stages[0]
    ]
    night = game(night, "Heat C", 2, 6, 1, 2, 3, 4, 5)
    assert [*night.school("Heat C").points.values()] == [19, 17, 15, 13, 0, 10]
    with pytest.raises(RuleError, match="no seat for Yan: every heat with a game to play has 6"):
        organiser.add(night, "Yan")


def test_a_paper_card_may_leave_a_latecomer_out_only_until_they_have_played():
    night = game(organiser.add(drawn(KENILWORTH, 17, 3), "Zed"), "Heat C", 1, 1, 2, 3, 4, 5)
    night = game(night, "Heat C", 2, 1, 2, 3, 4, 5, 6)
    with pytest.raises(RuleError, match="Zed has no place"):
        game(night, "Heat C", 3, 1, 2, 3, 4, 5)


def test_a_latecomer_can_have_the_seat_of_somebody_who_never_came():
    night = drawn(TASMANIAN, 8)
    absent = night.school("Heat B").players[1]
    night = organiser.add(organiser.withdraw(night, absent), "Zed")
    assert (night.school("Heat B").seat_of[9], night.school("Heat B").seats) == (2, 4)
    with pytest.raises(RuleError, match="Zed now has that seat"):
        undo(night, 2)


def test_a_finished_heat_takes_no_latecomer():
    with pytest.raises(RuleError, match="no seat for Zed"):
        organiser.add(play(drawn(KENILWORTH, 17), "Heat C"), "Zed")


@pytest.mark.parametrize("label", ["Final", "Losers' final"])
def test_a_trophy_stands_whoever_goes_home(label):
    won = play(stages(drawn(KENILWORTH, 18), 1), label)
    night = won
    for player in won.school(label).players:
        with pytest.raises(RuleError, match="no more games for a substitute"):
            organiser.substitute(night, player, "Zed")
        night = organiser.withdraw(night, player)
    assert (night.trophies, night.places) == (won.trophies, won.places)


def test_a_place_stands_and_nobody_is_promoted_to_it():
    night = play(drawn(KENILWORTH, 18), "Heat A")
    first, second, third, *_ = ranking = night.school("Heat A").ranking
    night = stages(organiser.withdraw(night, first), 2)
    assert night.school("Heat A").ranking == ranking
    assert {first, second, third} & {*night.finalists} == {second}
    assert night.places[first] == 6


def test_a_place_won_on_paper_stands_though_its_card_comes_in_later():
    night = stages(drawn(KENILWORTH, 18), 1)
    winner = night.finalists[0]
    night = game(organiser.withdraw(night, winner), "Final", 1, 1, 2, 3, 4, 5, 6)
    assert night.trophies[Trophy.CHAMPION] == winner


def in_every_order(night, *entries):
    """Each way that the night can stand, once they have all been entered."""
    return [
        reduce(lambda night, entry: entry(night), order, night) for order in permutations(entries)
    ]


def card_of(night, label, *games):
    """Each game has the seats in order of exit."""
    players = night.school(label).players
    card = {
        number: {players[seat - 1]: place for place, seat in enumerate(seats, 1)}
        for number, seats in enumerate(games, 1)
    }
    return partial(organiser.enter_card, label=label, card=card)


def home(player):
    return partial(organiser.withdraw, player=player)


def test_a_trophy_stands_for_somebody_who_lost_the_last_game_and_went_home():
    night = stages(drawn(KENILWORTH, 18, games=5), 1)
    final, losers = (school.players for school in night.to_play)
    games = [map(int, seats) for seats in ("126543", "123456", "132456", "145326", "456321")]
    cards = (card_of(night, "Final", *games), card_of(night, "Losers' final", *[range(1, 7)] * 5))
    for end in in_every_order(night, *cards, home(final[0]), home(losers[5])):
        assert end.school("Final").points[final[0]] == 40
        assert end.trophies == {Trophy.CHAMPION: final[0], Trophy.WOODEN_SPOON: losers[5]}


def test_a_final_on_paper_counts_though_its_winner_was_withdrawn_before_the_heats_were_typed():
    start = drawn(KENILWORTH, 18)
    winner, *others = stages(start, 1).finalists
    night = organiser.withdraw(start, winner)
    for heat in start.to_play:
        night = game(night, heat.label, 1, 1, 2, 3, 4, 5, 6)
    night = organiser.enter_result(night, "Final", 1, [winner, *others])
    assert night.trophies == {Trophy.CHAMPION: winner}


def test_a_card_that_is_corrected_to_leave_out_a_leaver_is_as_if_it_had_been_right():
    start = drawn(KENILWORTH, 18)
    leaver = start.school("Heat A").players[5]
    ends = [
        game(organiser.withdraw(night, leaver), "Heat A", 1, 1, 2, 3, 4, 5)
        for night in (stages(start, 1), play(start, "Heat B", "Heat C"))
    ]
    assert {*ends[0].school("Losers' final").players} == {*ends[1].school("Losers' final").players}


def test_a_best_of_nine_that_was_won_stands_and_one_that_was_not_is_lost():
    night = stages(drawn(TASMANIAN, 8), 3)
    leaver, other = night.finalists
    for wins, champion in ((5, leaver), (4, other)):
        for end in in_every_order(night, card_of(night, "Final", *[(1, 2)] * wins), home(leaver)):
            assert end.trophies == {Trophy.CHAMPION: champion}


def test_a_play_off_on_paper_stands_though_its_winner_has_gone_home():
    night = stages(drawn(KENILWORTH, 18, games=2), 1)
    card = card_of(night, "Final", (1, 2, 3, 4, 5, 6), (2, 1, 3, 4, 5, 6), (1, 2))
    for end in in_every_order(night, card, home(night.finalists[0])):
        assert end.trophies == {Trophy.CHAMPION: night.finalists[0]}


def test_the_last_game_settles_a_tie_between_two_who_have_both_gone_home():
    night = stages(drawn(KENILWORTH, 18, games=2), 1)
    card = card_of(night, "Final", (1, 2, 3, 4, 5, 6), (2, 1, 3, 4, 5, 6))
    for end in in_every_order(night, card, *map(home, night.finalists[:2])):
        assert end.trophies == {Trophy.CHAMPION: night.finalists[1]}


def test_a_walkover_stands_once_the_next_stage_is_drawn():
    night = drawn(TASMANIAN, 8)
    left, *others = night.school("Heat A").players
    night = stages(reduce(organiser.withdraw, others, night), 2)
    assert left in night.last_school[left].playing
    assert organiser.withdraw(night, left).school("Heat A").top == (left,)


def test_a_heat_whose_last_game_has_begun_takes_no_latecomer_and_another_can_be_chosen():
    night = under_way(drawn(KENILWORTH, 16), "Heat B")
    assert organiser.add(night, "Zed").late[17].heat == "Heat C"
    assert organiser.add(drawn(KENILWORTH, 16), "Zed", "heat c").late[17].heat == "Heat C"
    for label, why in (("Heat A", "is full"), ("Heat B", "takes no more players")):
        with pytest.raises(RuleError, match=f"{label} {why}; there is a seat for Zed in Heat C"):
            organiser.add(night, "Zed", label)


@pytest.mark.parametrize(("competition", "size"), [(KENILWORTH, 17), (TASMANIAN, 11)])
def test_a_latecomer_whom_the_card_shows_to_have_missed_every_game_goes_no_further(
    competition, size
):
    start = drawn(competition, size)
    heat = start.school("Heat C")
    card = card_of(start, "Heat C", *[range(1, heat.seats + 1)] * heat.terms.games)
    night, without = stages(card(organiser.add(start, "Zed")), 9), stages(card(start), 9)
    assert night.places == without.places | {size + 1: size + 1}


def test_those_who_go_home_are_placed_below_those_who_stay_for_the_spoon():
    night = organiser.withdraw(drawn(KENILWORTH, 18), early := 4)
    night = play(night, "Heat B")
    night = stages(organiser.withdraw(night, bottom := night.school("Heat B").bottom[-1]), 2)
    assert [*night.places][-3:] == [night.trophies[Trophy.WOODEN_SPOON], bottom, early]


def test_players_in_a_final_that_never_began_share_a_place():
    night = organiser.put_away(stages(drawn(KENILWORTH, 18), 1))
    assert [*night.places.values()] == [*[1] * 6, 7, 7, 7, 10, 10, 10, *[13] * 6]


def test_a_night_that_release_two_finished_keeps_the_trophies_that_it_gave():
    """Its withdrawal has no entry in `kept_place`, so the runner-up was given the title."""
    night = stages(drawn(KENILWORTH, 18, games=5), 2)
    then = replace(night, withdrawn={night.finalists[0]: 1}, must_play=False)
    assert then.trophies[Trophy.CHAMPION] == night.finalists[1]


def test_somebody_who_goes_home_loses_a_tie_for_either_trophy():
    night = stages(drawn(KENILWORTH, 18, games=2), 1)
    for label in ("Final", "Losers' final"):
        night = game(game(night, label, 1, 1, 2, 3, 4, 5, 6), label, 2, 2, 1, 3, 4, 6, 5)
    final, losers = (school.players for school in night.to_play)
    night = organiser.withdraw(organiser.withdraw(night, final[0]), losers[4])
    assert not night.to_play
    assert night.trophies == {Trophy.CHAMPION: final[1], Trophy.WOODEN_SPOON: losers[4]}


def test_swapping_two_qualifiers_keeps_the_finals_seats_and_its_game_under_way():
    before = under_way(stages(drawn(KENILWORTH, 18), 1), "Final")
    night = game(before, "Heat A", 1, 2, 1, 3, 4, 5, 6)
    assert handouts(night)[1] == handouts(before)[1]
    (line,) = what_goes(before, night)
    assert line.startswith("Heat A, game 1 was 1 P")


def test_a_new_qualifier_takes_the_old_ones_seat_and_disturbs_no_other_school():
    before = stages(drawn(TASMANIAN, 16), 2)
    old, *_, new = before.school("Heat A").players
    card = {
        n: dict(zip(before.school("Heat A").players, (4, 2, 3, 1), strict=True))
        for n in range(1, 8)
    }
    night = organiser.enter_card(before, "Heat A", card)
    for was in before.stages[1]:
        now = night.school(was.label)
        assert now.players == tuple(old if player == new else player for player in was.players)
        assert bool(now.played) == (new not in was.players)


def test_nobody_keeps_a_seat_in_two_schools_that_were_last_drawn_at_different_times():
    night = stages(drawn(TASMANIAN, 16), 1)
    both = dict.fromkeys(("Repechage A", "Repechage B"), night.drawn["Repechage A"])
    again = replace(night, drawn=night.drawn | both)
    assert sorted(p for s in again.to_play for p in s.players) == sorted(
        p for s in night.to_play for p in s.players
    )


def test_a_heat_that_becomes_a_tie_leaves_the_finals_in_place_until_it_is_settled():
    before = stages(drawn(KENILWORTH, 18, games=2), 2)
    night = game(before, "Heat A", 2, 1, 3, 2, 4, 5, 6)
    assert [school.label for school in night.to_play] == ["Heat A"]
    assert (night.trophies, night.bracket.awaiting) == (before.trophies, {"Final": "Heat A"})
    assert "Final must wait for Heat A" in what_goes(before, night)[1]
    assert game(night, "Heat A", 3, 2, 3).trophies == before.trophies
    assert [*game(night, "Heat A", 3, 3, 2).trophies] == [Trophy.WOODEN_SPOON]


def test_a_final_in_doubt_finishes_its_game_and_then_gives_way_to_the_play_off():
    night = under_way(stages(drawn(KENILWORTH, 18, games=2), 1), "Final")
    night = take_in(game(night, "Heat A", 2, 1, 3, 2, 4, 5, 6), {}, {1: 8})
    assert handouts(night)[1].school.label == "Final"
    night = move_school(take_in(night, {}, {1: 8}, {1: None}), "Losers' final", 0)
    assert handouts(take_in(night, {}, {1: 8}))[1].school.label == "Heat A"


def test_a_walkover_at_a_table_that_is_out_of_touch_is_warned_of_and_stands_once_built_on():
    night = take_in(under_way(play(drawn(TASMANIAN, 8), "Heat B"), "Heat A"), {}, {})
    heat = night.school("Heat A")
    before = reduce(organiser.withdraw, heat.players[:2], night)
    after = organiser.withdraw(before, heat.players[2])
    assert any("Table 1 is out of touch" in line for line in what_goes(before, after))
    card = [Result(game, heat.players) for game in heat.games]
    assert take_in(after, {1: card}, {1: 8}).school("Heat A").top == heat.players[3:]


def test_moving_a_school_says_what_goes_with_its_table():
    night = under_way(drawn(KENILWORTH, 18), "Heat B")
    abandoned = "The game under way at table 1 (Heat B, game 1) is abandoned."
    assert what_goes(night, move_school(night, "Heat B", 0)) == [abandoned]
    night = take_in(night, {}, {})
    assert "Table 1 is out of touch" in what_goes(night, move_school(night, "Heat B", 0))[1]


@pytest.mark.parametrize(
    "play_offs",
    [
        {3: {2: 2, 3: 1}, 4: {4: 2, 5: 1}},
        {3: {4: 2, 5: 1}, 4: {2: 2, 3: 1}},
        {3: {2: 3, 3: 2, 4: 5, 5: 4}},
    ],
)
def test_a_card_may_have_two_play_offs(play_offs):
    night = drawn(KENILWORTH, 18, games=2)
    players = night.school("Heat A").players
    games = {1: dict(enumerate((1, 2, 3, 4, 5, 6), 1)), 2: dict(enumerate((1, 3, 2, 5, 4, 6), 1))}
    card = {
        number: {players[seat - 1]: place for seat, place in places.items()}
        for number, places in (games | play_offs).items()
    }
    heat = organiser.enter_card(night, "Heat A", card).school("Heat A")
    assert [heat.seat_of[player] for player in heat.top + heat.bottom] == [1, 3, 4, 6]


@pytest.fixture
def auction():
    return stages(drawn(TASMANIAN, 16), 2)


def test_a_semi_finalist_who_arrives_by_a_correction_can_be_bid_for(auction):
    old, new, *_ = auction.school("Repechage A").players
    before = organiser.close_auction(organiser.bid(auction, old, "Sam", 30))
    night = before
    for number in range(1, 5):
        night = game(night, "Repechage A", number, 2, 1, 3)
    assert f"Sam's bid of 30 for P{old} is returned." in what_goes(before, night)
    assert (night.open_lots, night.returned_bids) == ([new], {old: Bid("Sam", 30)})
    assert organiser.bid(organiser.bid(night, new, "Kim", 5), new, "Lee", 6).pot == 6
    with pytest.raises(RuleError, match="has closed"):
        organiser.bid(night, next(lot for lot in night.lots if lot != new), "Kim", 5)


def test_a_mistyped_bid_can_be_lowered_even_after_the_sale(auction):
    lot = auction.lots[0]
    night = organiser.close_auction(organiser.bid(auction, lot, "Sam", 500))
    assert organiser.bid(night, lot, "sam", 50).pot == 50
    assert organiser.bid(night, lot, "Kim", 5, correcting=True).bids == {lot: Bid("Kim", 5)}


def test_the_bid_on_somebody_who_withdraws_is_returned_and_no_more_are_taken(auction):
    lot = auction.lots[0]
    night = organiser.withdraw(organiser.bid(auction, lot, "Sam", 9), lot)
    assert [*the_pot(night)] == [f"Sam's bid of 9 for P{lot} is returned."]
    with pytest.raises(RuleError, match="has withdrawn"):
        organiser.bid(night, lot, "Kim", 10)


def test_a_semi_final_result_says_that_it_closes_the_auction(auction):
    (line,) = what_goes(auction, game(auction, "Semi-final A", 1, 1, 2, 3, 4))
    assert line.startswith("This closes the Calcutta, with no bid for P")


def test_if_nobody_owns_the_champion_all_bids_are_returned(auction):
    night = stages(organiser.bid(auction, auction.lots[1], "Sam", 9), 2)
    assert [*the_pot(night)] == ["Nobody owns the champion, so all bids are returned."]


def test_any_action_can_be_undone_unless_a_later_one_rests_on_it():
    start = drawn(KENILWORTH, 17)
    night = play(organiser.withdraw(organiser.add(start, "Zed"), 18), "Heat A")
    with pytest.raises(RuleError, match="action 3 came after it"):
        undo(night, 2)
    with pytest.raises(RuleError, match="end the championship instead"):
        undo(night, 1)
    night = undo(undo(night, 3), 2)
    assert [*as_events(night)] == [*as_events(play(start, "Heat A"))]


def test_an_erased_name_cannot_be_brought_back_by_undo():
    night = organiser.substitute(drawn(KENILWORTH, 6), 4, "Zed")
    erased = organiser.rename_everywhere(night, "P4", "")
    assert b"P4" not in msgspec.json.encode(erased)
    assert undo(erased).names[4] == "Entrant 4"


def test_those_who_are_level_share_a_place():
    night = stages(drawn(KENILWORTH, 18), 2)
    assert [*night.places.values()] == [*range(1, 7), 7, 7, 7, 10, 10, 10, *range(13, 19)]


@pytest.mark.parametrize("name", ["kenilworth", "tasmanian"])
def test_a_night_stored_by_the_first_release_stands_as_it_did_and_can_be_finished(name):
    """In each, the winner of a finished heat had withdrawn."""
    night = msgspec.json.decode((STORED / f"{name}.json").read_bytes(), type=Championship)
    then = [*map(msgspec.json.decode, (STORED / f"{name}.jsonl").read_bytes().splitlines())]
    assert [e for e in as_events(night) if e["event"] not in ("game", "withdrawn")] == then
    finished = stages(night, 2)
    assert not what_goes(night, finished)
    assert Trophy.CHAMPION in finished.trophies


def test_a_heat_whose_last_game_stands_takes_no_latecomer_though_an_earlier_one_is_replayed():
    night = game(play(drawn(KENILWORTH, 11, games=3), "Heat B"), "Heat B", 2)
    assert night.school("Heat B").next_game.number == 2
    assert "Heat B" not in [heat.label for heat in night.open_heats]
