"""Play, the landlord's every action, restarts, a failing disk and a stepping clock, in any order.

After each step the league, the tally, the page and a fresh restart must agree with `Records`.
`SPOOF_MODEL_RUNS=500` runs it long, on new sequences each time.
"""

import os
import re
import shutil
import time
from contextlib import ExitStack, closing
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import Phase, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from spoof_table.rules import moves
from spoof_table.rules.house import Format, House
from spoof_table.store.backups.upkeep import RETRY_S
from spoof_table.web.app import create_app
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server import security
from tests.support.disks import full_disk
from tests.support.phone import PIN, Phone, said
from tests.support.plain_records import Records, Rules
from tests.support.stored_table import StoredTable

LONG_RUNS = int(os.environ.get("SPOOF_MODEL_RUNS", "0"))
companies = st.lists(
    st.sampled_from(["Ann", "Bob", "Cat", "Dan", "Eve"]), min_size=2, max_size=3, unique=True
)
any_rules = st.builds(
    Rules, st.sampled_from(["lives", "losses", "casual"]), st.integers(1, 2), st.booleans()
)
picks = st.integers(0, 5)


def house_of(rules):
    limit = rules.limit
    return House(format=Format(rules.format), lives=limit, losses=limit, dry_leg=rules.dry_leg)


def pick(things, number):
    """Counting back from the latest."""
    return things[-1 - number % len(things)]


class Pub(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.disk_fault = ExitStack(), ExitStack()
        self.scratch = Path(self.stack.enter_context(TemporaryDirectory()))
        self.model, self.before_restore, self.backups = Records(), None, []
        self.failing, self.clock_error, self.numbers = False, 0, count(1)
        real_time = time.time
        self.stack.enter_context(patch("time.time", lambda: real_time() + self.clock_error))
        self.table = StoredTable(self.scratch / "data")
        self.phone = Phone(create_app(self.table.api, self.table.folder), self.table)
        self.stack.enter_context(patch.object(security.limiter, "enabled", False))
        Pin(self.table.folder).set(PIN)
        self.phone.post("/sign-in", pin=PIN)

    def teardown(self):
        self.disk_fault.close()
        self.table.close()
        self.stack.close()

    def act(self, action, *, twice=False, allowed=True, **form):
        """Whether it was done. Nothing can be while the disk is failing."""
        form |= {"sure": 1, "mark": next(self.numbers)}
        path, page = f"/landlord/{action}", form.pop("page", None)
        send = partial(self.phone.submit, page) if page else self.phone.post
        replies = [send(path, **form) for _ in range(1 + twice)]
        done = allowed and not self.failing
        assert replies[0].status_code == (200 if done else 400), said(replies[0])
        assert len({*map(said, replies)}) == 1
        event(f"{action} {'done' if done else 'refused'}")
        return done

    def game_number(self, game):
        latest_first = [each for _, each in self.model.games][::-1]
        listed = re.findall(r'href="/games/(\d+)"', self.phone.get("/games").text)
        return next(n for n, each in zip(listed, latest_first, strict=False) if each is game)

    @initialize(names=companies, rules=any_rules)
    def open_up(self, names, rules):
        self.new_table(names)
        self.players_choose(rules)
        self.play([0], None)
        self.back_up()

    @rule(names=companies)
    def new_table(self, names):
        self.table.seat(*names)
        self.model.sit(names)

    @precondition(lambda self: not self.model.under_way)
    @rule(rules=any_rules)
    def players_choose(self, rules):
        self.table.move(moves.Agree(house_of(rules)))
        self.model.tonight.rules = rules

    @precondition(lambda self: not self.model.under_way)
    @rule(begun=st.booleans())
    def deal(self, begun):
        self.table.deal(first_call=begun)
        self.model.deal(begun=begun)

    @rule(losers=st.lists(picks, min_size=1, max_size=4), then_deal=st.none() | st.booleans())
    def play(self, losers, then_deal):
        for loser in losers:
            if not self.model.under_way:
                self.deal(False)
            seat = pick(self.model.under_way.players, loser)
            self.table.lose(seat).move()
            self.model.lose(seat)
            self.model.settle()
        if then_deal is not None:
            self.deal(then_deal)

    @precondition(lambda self: self.model.games)
    @rule(which=picks, twice=st.booleans())
    def void_or_undo(self, which, twice):
        game = pick(self.model.games, which)[1]
        if game.finished or not game.void:
            action = "undo-void" if game.void else "void"
            game.void ^= self.act(action, twice=twice, game=self.game_number(game))

    @precondition(lambda self: self.model.tonight.games)
    @rule(which=picks)
    def void_or_undo_tonight(self, which):
        self.void_or_undo(which % len(self.model.tonight.games), False)

    @rule(rules=any_rules, wipe=st.booleans())
    def save_rules(self, rules, wipe):
        form = {"lives": rules.limit, "losses": rules.limit, "dry_leg": rules.dry_leg}
        if self.act("rules", format=rules.format, **form):
            model = self.model
            model.usual, model.waiting, model.may_wipe = rules, rules, False
            model.settle()
            model.may_wipe = wipe and self.act("end-match")

    @rule()
    def save_dares(self):
        if self.act("dares", dares=(dare := f"Dare {next(self.numbers)}")):
            self.model.dare = dare

    @precondition(lambda self: self.model.people)
    @rule(which=picks)
    def rename(self, which):
        person, name = pick(self.model.people, which), f"Name{next(self.numbers)}"
        if self.act("rename", person=self.phone.person(person.name), name=name):
            person.other_names.add(person.name)
            person.name = name

    @precondition(lambda self: len(self.model.people) > 1)
    @rule(which=picks, other=picks, twice=st.booleans())
    def merge(self, which, other, twice):
        person = pick(self.model.people, which)
        into = pick([each for each in self.model.people if each is not person], other)
        allowed, number = not self.model.were_together(person, into), self.phone.person
        form = {"person": number(person.name), "into": number(into.name)}
        if self.act("merge", twice=twice, allowed=allowed, **form):
            person.number = form["person"]
            self.model.merge(person, into)

    @precondition(lambda s: s.model.merges and not s.model.named(s.model.merges[-1][0].name))
    @rule()
    def undo_merge(self):
        if self.act("undo-merge", person=self.model.merges[-1][0].number):
            self.model.undo_merge()

    @precondition(lambda self: self.model.people)
    @rule(which=picks, twice=st.booleans())
    def erase(self, which, twice):
        person = pick(self.model.people, which)
        others = {each.name for each in self.model.people if each is not person}
        names = self.model.spellings(person) - others
        if self.act("erase", twice=twice, person=self.phone.person(person.name)):
            for records in filter(None, (self.model, self.before_restore)):
                records.erase(names)

    @rule(twice=st.booleans())
    def start_season(self, twice):
        self.model.seasons += self.act("season", twice=twice, name=f"Season {next(self.numbers)}")

    @precondition(lambda self: self.model.seasons > 1)
    @rule()
    def undo_season(self):
        if self.act("undo-season", season=self.model.seasons):
            self.model.seasons -= 1
            for _, game in self.model.games:
                game.season = min(game.season, self.model.seasons)

    @rule()
    def back_up(self):
        self.backups.append((self.phone.backup(), deepcopy(self.model)))

    @precondition(lambda self: not self.failing)
    @rule(which=picks, twice=st.booleans())
    def restore(self, which, twice):
        backup, then = pick(self.backups, which)
        self.act("restore", twice=twice, page=self.phone.look_over(backup))
        self.before_restore, self.model = self.model, deepcopy(then)

    @precondition(lambda self: self.before_restore and not self.failing)
    @rule(twice=st.booleans())
    def undo_restore(self, twice):
        self.act("undo-restore", twice=twice, page=self.phone.get("/landlord/undo-restore"))
        self.before_restore, self.model = self.model, self.before_restore

    @rule()
    def disk_fails_or_recovers(self):
        self.failing = not self.failing
        if self.failing:
            self.disk_fault.enter_context(full_disk())
            return
        self.disk_fault.close()
        self.table.now += RETRY_S
        while self.table.session.writer.trouble:
            self.table.wait(0.1)
            time.sleep(0.005)

    @rule()
    def stop_and_start(self):
        """A disk that was failing recovers just before."""
        self.disk_fault.close()
        self.table.close()
        self.failing, self.table = False, StoredTable(self.table.folder)
        extensions = self.phone.app.extensions
        extensions["site"] = replace(extensions["site"], api=self.table.api)

    @rule(seconds=st.sampled_from([-86_400 * 400, -7200, 0, 7200, 86_400 * 3]))
    def step_the_clock(self, seconds):
        self.clock_error = seconds

    @invariant()
    def all_agree(self):
        model, phone = self.model, self.phone
        self.table.wait(0.2)
        model.settle()
        self.check(self.table)
        assert phone.league("?season=0") == model.league()
        assert phone.league() == model.league(model.seasons)
        live = phone.get("/screen").text
        assert all(f"<bdi>{p.name}</bdi>" in live for p in model.tonight.who.values() if p)
        assert ("Waiting for" in phone.get("/landlord").text) == bool(model.waiting)
        listed = re.findall("<b>(.*?)</b>", phone.get("/games").text)
        for shown, (evening, game) in zip(listed, model.games[::-1], strict=False):
            payer = game.payer and evening.who[game.payer]
            assert (shown == "Void") == game.void
            assert game.void or not payer or shown == f"{payer.name} buys the round"
        assert len(listed) == min(20, len(model.games))
        if not self.failing:
            self.check_a_power_cut()

    def check_a_power_cut(self):
        with TemporaryDirectory() as copy:
            self.table.session.writer.do(lambda _: None)  # so that no file is copied half written
            for part in self.table.folder.glob("journal.sqlite*"):
                shutil.copy(part, copy)
            with closing(StoredTable(Path(copy))) as restarted:
                self.check(restarted)
                assert not restarted.view.troubles

    def check(self, table):
        model, evening = self.model, table.referee.evening
        names = {seat: evening.people[player].name for seat, player in evening.seated.items()}
        assert names == {seat: p.name if p else "" for seat, p in model.tonight.who.items()}
        assert evening.house == house_of(model.tonight.rules)
        assert table.referee.usual_house == house_of(model.usual)
        assert not model.dare or table.referee.dares == (model.dare,)
        (losses, dry_leg), game = model.slate(), model.under_way
        match = evening.match if game else evening.coming_match
        assert evening.between_games == (not game)
        assert (match.losses, match.dry_leg) == (losses, {dry_leg} - {None})
        assert not game or [*evening.game.players] == game.players
        if game and game.rules.format == "casual":
            shown = {seat.number: seat.tally for seat in table.view.seats if seat.tally}
            assert shown == {seat: f"lost {lost}" for seat, lost in losses.items()}


TestPub = Pub.TestCase
TestPub.settings = settings(
    max_examples=LONG_RUNS or 5,
    stateful_step_count=40 if LONG_RUNS else 20,
    derandomize=not LONG_RUNS,
    phases=[Phase.generate],  # shrinking a failure takes many minutes
)
