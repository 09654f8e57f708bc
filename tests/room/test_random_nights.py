"""Random nights in both formats, at three real referees, with messages passed by hand.

`SPOOF_NIGHTS=1000` runs that many.
"""

import os
from dataclasses import replace
from itertools import permutations
from random import Random

import msgspec
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from spoof_table.cli.championship.printout import as_events
from spoof_table.referee.referee import Referee
from spoof_table.referee.rehearsal import rehearse
from spoof_table.room.messages import Card, Orders, read, written
from spoof_table.rules import moves
from spoof_table.rules.competition import actions, organiser
from spoof_table.rules.competition.championship import BY_HAND, Championship, Trophy
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import handouts, take_in
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.verdict import Hand
from spoof_table.sheets.figures import placing_rows
from spoof_table.words import organiser as organiser_words
from spoof_table.words import schools as words
from tests.room import mishaps

SEATS = {1: 8, 2: 6, 3: 5}
luck = st.integers(0, 2**32).map(Random)


class Table:
    def __init__(self, seats):
        self.referee, self.in_touch = Referee(seats, House(), Random(0)), True

    def restart(self):
        old, evening = self.referee, self.referee.evening
        resumed = evening if evening.present else None
        self.referee = Referee(len(old.seats), House(), Random(0), resumed=resumed)
        self.referee.resume_school(old.handout, old.card)

    def play_a_round(self, dice):
        """Every hand is empty, and one player calls SPOOF."""
        referee = self.referee
        if not (round_ := referee.evening.round):
            rehearse(referee, 0)
        else:
            lucky = dice.choice(round_.players)
            for call, player in enumerate(round_.players, 1):
                referee.submit(moves.Call(player, 0 if player == lucky else call))
            referee.submit(moves.Open(dict.fromkeys(round_.players, Hand(0, keyed=True))))
        referee.take_records()

    def play_a_game(self, dice):
        self.play_a_round(dice)
        while self.referee.evening.round:
            self.play_a_round(dice)


def as_seen(night):
    """All of it, but for the list of actions and who has the last word on each game."""
    orders = {label: school.orders for label, school in night.schools.items()}
    rest = replace(night.pinned(), actions=(), results=())
    return [*as_events(night)], orders, rest


def here(night, school):
    """Who is still here to go on from each end of a school, and who has yet to play off."""
    now = night.schools[school.label]
    return [{*players} - night.withdrawn.keys() for players in (now.top, now.bottom, now.undecided)]


class Night(RuleBasedStateMachine):
    watch = None

    @initialize(
        competition=st.sampled_from(Competition),
        size=st.integers(8, 19),
        games=st.integers(1, 3),
        dice=luck,
        played=st.sampled_from([0, 0, 0, *range(8)]),
    )
    def begin(self, competition, size, games, dice, played):
        names = [f"P{number}" for number in range(1, size + 1)]
        seed = dice.randrange(100)
        night = organiser.begin(
            organiser.make_the_draw("n", competition, names, seed, House(), games)
        )
        for _ in range(played * played // 3):
            night = mishaps.card(night, dice)
        self.watch, self.earlier = mishaps.Watch(night), []
        self.tables = {number: Table(seats) for number, seats in SEATS.items()}
        self.exchange_messages()
        # Left to chance, these seldom come while there are still games for them to upset.
        if played % 2:
            self.cards_and_withdrawals_are_entered_in_any_order(dice)
        elif not played:
            self.somebody_comes_as_the_heats_end(dice)

    @property
    def night(self):
        return self.watch.night

    def exchange_messages(self):
        """Until nobody has anything new to say."""
        near = {n: table.referee for n, table in self.tables.items() if table.in_touch}
        for _ in range(5):
            night = self.night
            if not night.put_away:
                sent = {n: written(Card(r.card, r.fixture_under_way)) for n, r in near.items()}
                cards = {n: read(payload, Card) for n, payload in sent.items()}
                results = {n: card.results for n, card in cards.items()}
                under_way = {n: card.under_way for n, card in cards.items()}
                night = take_in(night, results, {n: SEATS[n] for n in near}, under_way)
            changed = night != self.night
            self.watch.tables_played(night)
            due = handouts(night)
            for number, referee in near.items():
                if referee.handout != due.get(number):
                    referee.hand_school(read(written(Orders(due.get(number))), Orders).handout)
                    changed = True
            if not changed:
                return
            self.earlier = []
        raise AssertionError("the organiser and the tables never agree")

    def act(self, mishap, dice, *, tables_hear=True):
        before = self.night
        try:
            after = mishap(before, dice)
        except RuleError:
            return
        if before.put_away and after.put_away:
            return
        playing = {n: t.referee.fixture_under_way for n, t in self.tables.items() if t.in_touch}
        was_heard = {
            n for n, r in self.tables.items() if r.referee.handout == handouts(before).get(n)
        }
        preview = " ".join(self.watch.organiser_acted(after))
        assert organiser_words.change(before, after)
        if len(after.actions) > len(before.actions):
            self.earlier.append(before)
        elif after != before:
            self.earlier = []
        if tables_hear:
            self.exchange_messages()
            for number in was_heard & playing.keys():
                referee, game = self.tables[number].referee, playing[number]
                finished = any(r.fixture == game and r.order for r in referee.card)
                if game and referee.fixture_under_way != game and not finished:
                    assert f"under way at table {number} " in preview, (game, preview)

    @rule(mishap=st.sampled_from(mishaps.MISHAPS), dice=luck)
    def something_happens(self, mishap, dice):
        self.act(mishap, dice)

    @rule(dice=luck)
    def a_card_was_wrong(self, dice):
        self.act(mishaps.correction, dice)

    @rule(dice=luck)
    def somebody_goes_home(self, dice):
        """What they have won at the table stands. What another's leaving gave them may not."""
        night = self.night
        finished = [
            school
            for school in night.schools.values()
            if not (school.next_game or school.label in night.bracket.awaiting)
            and (
                school not in night.stages[-1]
                or (school.played and school.playing == school.players)
            )
        ]
        trophies = {t: p for t, p in night.trophies.items() if night.last_school[p] in finished}
        self.act(mishaps.withdrawal, dice, tables_hear=False)
        for was in finished:
            now = self.night.schools[was.label]
            assert ({*now.top}, {*now.bottom}, now.next_game) == ({*was.top}, {*was.bottom}, None)
        assert trophies.items() <= self.night.trophies.items()
        self.exchange_messages()

    @rule(dice=luck)
    def cards_and_withdrawals_are_entered_in_any_order(self, dice):
        if self.night.bracket.awaiting or any(
            s not in self.night.stages[-1] for s in self.night.to_play
        ):
            return
        for school in [school for school in self.night.to_play if not school.scored]:
            story = (self.night, school.label, *mishaps.paper_games(school, dice), dice)
            first, *others = (mishaps.entered_in_any_order(*story) for _ in range(4))
            for other in others:
                assert other.trophies == first.trophies
                assert here(other, school) == here(first, school)
            self.watch.night, self.earlier = first, []
        self.exchange_messages()

    @rule(dice=luck)
    def somebody_comes_as_the_heats_end(self, dice):
        """A table says when its last game has begun. On paper, only the card will tell."""
        for heat in self.night.open_heats:
            for game in [game for game in heat.games[:-1] if game not in heat.played]:
                entry = (heat.label, game.number, mishaps.shuffled(heat.playing, dice))
                self.act(lambda night, _, entry=entry: organiser.enter_result(night, *entry), dice)
        self.the_tables_play(2, dice)
        heats = self.night.open_heats
        self.somebody_comes_late(dice)
        for heat in heats:
            entry = (heat.label, heat.terms.games, mishaps.shuffled(heat.playing, dice))
            self.act(lambda night, _, entry=entry: organiser.enter_result(night, *entry), dice)

    @rule(dice=luck)
    def somebody_comes_late(self, dice):
        before = self.night
        begun = [t.referee.fixture_under_way for t in self.tables.values() if t.in_touch]
        self.act(mishaps.latecomer, dice, tables_hear=False)
        assert not mishaps.winnings(before) - mishaps.winnings(self.night)
        for old, new in zip(before.stages[0], self.night.stages[0], strict=True):
            assert old.seat_of.items() <= new.seat_of.items()
            if [game for game in old.games if game not in old.played and game not in begun] == []:
                assert new.players == old.players, "its last game had begun"
        self.exchange_messages()

    @rule(some=st.lists(st.sampled_from(mishaps.MISHAPS), min_size=1, max_size=4), dice=luck)
    def undo_gives_back_exactly_what_was_there(self, some, dice):
        for mishap in some:
            self.act(mishap, dice, tables_hear=False)
        if dice.random() < 0.2:
            self.act(lambda night, _: organiser.put_away(night), dice, tables_hear=False)
        while self.earlier:
            self.watch.organiser_acted(actions.undo(self.night))
            assert as_seen(self.night) == as_seen(self.earlier.pop())
        self.exchange_messages()

    @rule(dice=luck)
    def an_earlier_action_is_undone(self, dice):
        self.act(mishaps.undo_any, dice)

    @precondition(lambda self: len(self.night.actions) % 4 == 0)
    @rule(dice=luck)
    def it_is_ended_by_mistake(self, dice):
        self.act(lambda night, _: organiser.put_away(night), dice)
        self.act(lambda night, _: actions.undo(night), dice)

    @rule(rounds=st.integers(1, 25), dice=luck)
    def the_tables_play(self, rounds, dice):
        for _ in range(rounds):
            for table in self.tables.values():
                table.play_a_round(dice)
            self.exchange_messages()

    @rule(number=st.sampled_from([2, 3]))
    def a_table_drops_out_or_returns(self, number):
        self.tables[number].in_touch ^= True
        self.exchange_messages()

    @rule(number=st.sampled_from([*SEATS]))
    def the_power_is_cut(self, number):
        stored = msgspec.json.decode(msgspec.json.encode(self.night), type=Championship)
        assert as_seen(stored) == as_seen(self.night)
        self.watch.night, referee = stored, self.tables[number].referee
        self.tables[number].restart()
        assert self.tables[number].referee.fixture_under_way == referee.fixture_under_way
        self.exchange_messages()

    @invariant()
    def nobody_is_wanted_in_two_places_or_after_going_home(self):
        night = self.night
        schools = [handout.school for handout in handouts(night).values()]
        wanted = [player for school in schools for player in school.line_up(school.next_game)]
        assert not night.withdrawn.keys() & wanted
        assert len(wanted) == len({*wanted})
        for table in self.tables.values():
            if table.in_touch and (round_ := table.referee.evening.round):
                assert not night.withdrawn.keys() & round_.players

    @invariant()
    def everyone_has_a_place_and_it_can_all_be_said(self):
        night = self.night
        assert len(placing_rows(night)) - 1 == len(words.next_for_each(night)) == len(night.names)
        assert all(organiser_words.action(night, action) for action in night.actions)

    @invariant()
    def places_and_trophies_go_by_the_results(self):
        night = self.night
        for school in night.schools.values():
            orders = {game.number: order for game, order in school.played.items() if game.number}
            if school.next_game or len(orders) < school.terms.games:
                continue
            stayed, points = orders[school.terms.games], school.points
            for player in stayed:
                others = [points[p] for p in school.players if p != player]
                if school.terms.top and points[player] > max(others):
                    assert player in school.top
                # The places at the top are filled first, however few have stayed.
                if (
                    school.terms.bottom
                    and stayed[school.terms.top :]
                    and points[player] < min(others)
                ):
                    assert player in school.bottom
            assert {*school.top, *school.bottom} <= {p for order in orders.values() for p in order}

    @invariant()
    def nobody_is_placed_by_the_draw_or_above_somebody_who_played_on(self):
        night, places = self.night, self.night.places
        for school in night.schools.values():
            played_off = {p for game in school.played if not game.number for p in game.players}
            last = school.orders.get(school.games[-1], ()) if school.games else school.players
            for one, other in permutations({*school.players} - played_off, 2):
                if night.last_school[one] is not school or other in night.withdrawn:
                    continue
                level = school.points[one] == school.points[other]
                if one in night.withdrawn and other in last and (level or one not in last):
                    assert places[one] > places[other]
                elif not school.played and night.last_school[other] is school:
                    assert one in night.withdrawn or places[one] == places[other]

    def teardown(self):
        """The tables can always finish the night."""
        if not self.watch:
            return
        dice = Random(0)
        for table in self.tables.values():
            table.in_touch = True
        self.watch.night = organiser.begin(self.night)
        for _ in range(400):
            self.exchange_messages()
            if not (night := self.night).to_play:
                break
            if night.at_auction:
                self.act(mishaps.sale, dice)
            if BY_HAND in night.placed.values():
                placed = {label: at or 1 for label, at in self.night.placed.items()}
                self.watch.night = replace(self.night, placed=placed)
            for table in self.tables.values():
                table.play_a_game(dice)
        assert not night.to_play
        assert Trophy.CHAMPION in night.trophies or night.withdrawn


TestNight = Night.TestCase
# Shrinking a night takes many minutes, and the steps of one that fails are printed anyway.
TestNight.settings = settings(
    max_examples=int(os.environ.get("SPOOF_NIGHTS", 25)),
    stateful_step_count=30,
    phases=[Phase.generate],
    report_multiple_bugs=False,
)
