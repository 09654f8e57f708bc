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
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import Phase, currently_in_test_context, event, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from spoof_table.rules import moves
from spoof_table.rules.house import Format, House
from spoof_table.store.backups.upkeep import RETRY_S
from spoof_table.web.app import create_app
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server import security
from tests.support.disks import full_disk
from tests.support.phone import PIN, Phone, previewed, said
from tests.support.plain_records import Person, Records, Rules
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


def listed_names(records):
    *most, last = sorted(person.name for person in records.people) or ["None"]
    if len(most) >= 8:
        most, last = most[:8], f"{len(most) - 7} more"
    return f"{', '.join(most)} and {last}" if most else last


class Pub(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack, self.disk_fault = ExitStack(), ExitStack()
        self.scratch = Path(self.stack.enter_context(TemporaryDirectory()))
        self.model, self.backups = Records(), []
        self.points = {}  # the records at each point to go back to, by its link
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
        replies = [self.phone.post(f"/landlord/{action}", **form) for _ in range(1 + twice)]
        done = allowed and not self.failing
        assert replies[0].status_code == (200 if done else 400), said(replies[0])
        assert len({*map(said, replies)}) == 1
        if currently_in_test_context():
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
        for days_ago in range(5, 0, -1):
            self.clock_error = -86_400 * days_ago
            self.play([0], None)
            self.table.session.upkeep.soon().result()
            self.note_the_points()
        self.clock_error = 0
        self.back_up()

    @rule(names=companies)
    def new_table(self, names):
        self.table.seat(*names)
        self.model.sit(names)
        for person in self.model.people:
            person.born = person.born or (self.phone.person(person.name), person.name)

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

    @precondition(lambda self: not self.failing)
    @rule(names=companies, rules=any_rules, losers=st.lists(picks, min_size=4), void=picks)
    def come_back_under_another_name(self, names, rules, losers, void):
        """They step away and sit down again, and the landlord merges the two."""
        self.new_table(names)
        self.players_choose(rules)
        self.play(losers[:1], None)
        model, old, new = self.model, pick(range(1, len(names) + 1), losers[1]), len(names) + 1
        alias = Person(f"Alias{next(self.numbers)}")
        self.table.move(moves.Leave(old, keeps_seat=True))
        self.table.move(moves.Sit(new, new, moves.Person(alias.name)))
        alias.born = (self.phone.person(alias.name), alias.name)
        model.change_seats(old, new)
        model.merges.append((alias, model.tonight.who[new], ()))
        self.act("merge", person=alias.born[0], into=self.phone.person(names[old - 1]))
        for loser in losers[2:6]:
            self.all_agree()
            self.play([loser], None)
        self.void_or_undo_tonight(void)
        self.all_agree()
        self.new_table(names)

    @precondition(lambda self: not self.failing)
    @rule()
    def pick_a_forfeit_in_place_of_older_words(self):
        usual = self.model.usual
        form = {"format": usual.format, "lives": usual.limit, "losses": usual.limit}
        self.act("rules", dry_leg=usual.dry_leg, own_forfeit="Crisps", **form)
        box = re.search('<input name="own_forfeit".*?>', self.phone.get("/landlord").text)[0]
        form["own_forfeit"] = "".join(re.findall('value="(.*?)"', box))
        self.act("rules", dry_leg=usual.dry_leg, forfeit="round", **form)
        self.model.waiting, self.model.may_wipe = usual, False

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

    @precondition(lambda self: self.model.merges and self.model.merges[-1][2])
    @precondition(lambda s: s.model.merges and not s.model.named(s.model.merges[-1][0].name))
    @rule()
    def undo_merge(self):
        if self.act("undo-merge", person=self.model.merges[-1][0].number):
            self.model.undo_merge(self.model.merges[-1])

    @precondition(lambda self: self.model.people)
    @rule(which=picks, twice=st.booleans())
    def erase(self, which, twice):
        person, before = pick(self.model.people, which), self.phone.points()
        if self.act("erase", twice=twice, person=self.phone.person(person.name)):
            pairs = zip(before, self.phone.points(), strict=True)
            self.points = {new: deepcopy(self.points[old]) for (old, _), (new, _) in pairs}
            self.model.erase(person, self.points.values())
            for link, records in self.points.items():
                assert previewed(self.phone.get(link))[1]["People"] == listed_names(records)

    @precondition(lambda self: not self.failing)
    @rule(names=companies)
    def pass_a_name_on_and_erase_it(self, names):
        self.new_table(names)
        self.stop_and_start()
        self.all_agree()
        self.rename(self.model.people[::-1].index(self.model.named(names[0])))
        self.new_table(names)
        self.erase(0, False)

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
        self.become(then, self.phone.look_over(backup), twice)

    @precondition(lambda self: not self.failing)
    @rule(tries=st.lists(picks, min_size=1, max_size=3), twice=st.booleans())
    def go_back(self, tries, twice):
        for which in tries:
            link = pick(self.phone.points(), which)[0]
            self.become(self.points[link], self.phone.get(link), twice)

    def become(self, then, page, twice):
        """The preview owns up to every difference, and no point to go back to is lost."""
        now, (changes, holds) = self.model, previewed(page)
        assert (holds["Games"], holds["People"]) == (str(then.counted), listed_names(then))
        names_now, names_then = ({person.name for person in it.people} for it in (now, then))
        assert len(names_now ^ names_then) > 8 or all(n in changes for n in names_now ^ names_then)
        assert changes or (now.league(), now.usual) == (then.league(), then.usual)
        before = self.phone.points()
        put_back = re.search('href="(.*?)">Put things back', self.restored(page, twice).text)
        if put_back:
            self.points[put_back[1]] = deepcopy(now)
        self.model = deepcopy(then)
        self.table.session.upkeep.soon().result()
        self.all_agree()
        links = {link for link, _ in self.phone.points()}
        assert links >= {link for link, _ in before}
        assert now.league() in [self.points[link].league() for link in links]

    def restored(self, page, twice):
        replies = [self.phone.submit(page, "/landlord/restore", sure=1) for _ in range(1 + twice)]
        assert {*map(said, replies)} == {"Restored."}
        return replies[0]

    @precondition(lambda self: not self.failing)
    @rule()
    def restore_on_a_table_of_two(self):
        with TemporaryDirectory() as folder, closing(StoredTable(Path(folder), seats=2)) as small:
            phone = Phone(create_app(small.api, small.folder), small).sign_in()
            page = phone.look_over(self.phone.backup())
            phone.submit(page, "/landlord/restore", sure=1)
            seated = [seat.name for seat in small.view.seats if seat.name]
            assert previewed(page)[1]["At the table"].replace(",", " and") == (
                " and ".join(seated) or "Nobody"
            )

    @precondition(lambda self: not self.failing)
    @rule(emptied=st.booleans())
    def lose_the_journal(self, emptied):
        self.stop_and_start()
        self.table.close()
        (file := self.table.session.writer.file).unlink()
        if emptied:
            file.touch()
        self.stop_and_start()
        assert "gone back to its last automatic backup" in self.phone.get("/landlord").text
        self.act("damage-seen")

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
        self.table = self.phone.table = StoredTable(self.table.folder)
        self.failing = False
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
        listed = re.findall("<b>(.*?)</b>", games := phone.get("/games").text)
        for shown, (evening, game) in zip(listed, model.games[::-1], strict=False):
            payer = game.payer and evening.who[game.payer]
            assert (shown == "Void") == game.void
            assert game.void or not payer or shown == f"{payer.name} buys the round"
        assert len(listed) == min(20, len(model.games))
        numbers = [*map(int, re.findall(r"Game (\d+)", games))]
        assert numbers == [*range(len(model.games), 0, -1)][:20]
        latest = phone.get(re.search('"card" href="(.*?)"', games)[1]).text
        assert f"Game {numbers[0]}<" in latest
        assert time.strftime("%d %b %Y", time.localtime(model.games[-1][1].began)) in latest
        rounds = "".join(re.findall("(?s)bought tonight.*?</ul>", phone.get("/league").text))
        assert sum(map(int, re.findall(r"<b>(\d+)", rounds))) == model.rounds_tonight()
        self.note_the_points()
        if not self.failing:
            self.check_a_power_cut()

    def note_the_points(self):
        """One that is new is of the records as they are now."""
        for link, words in self.phone.points():
            if link not in self.points:
                self.points[link] = deepcopy(self.model)
            assert f" {self.points[link].counted} game" in words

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
        assert not evening.kept_seats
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


def test_one_of_each_mishap_in_turn():
    """Since a short run at random may leave any of them out."""
    pub, lives, three = Pub(), Rules("lives", 2, dry_leg=True), ["Ann", "Bob", "Cat"]
    with ExitStack() as running:
        running.callback(pub.teardown)
        for step, *arguments in (
            (pub.open_up, three, Rules()),
            (pub.go_back, [0, 1, 2], False),
            (pub.restore_on_a_table_of_two,),
            (pub.pass_a_name_on_and_erase_it, three),
            (pub.restore, 0, True),
            (pub.come_back_under_another_name, three, lives, [0, 0, 1, 0, 0, 1], 0),
            (pub.pick_a_forfeit_in_place_of_older_words,),
            (pub.lose_the_journal, False),
            (pub.step_the_clock, 86_400 * 3),
            (pub.play, [0], None),
        ):
            step(*arguments)
            pub.all_agree()


TestPub = Pub.TestCase
TestPub.settings = settings(
    max_examples=LONG_RUNS or 2,
    stateful_step_count=40 if LONG_RUNS else 20,
    derandomize=not LONG_RUNS,
    phases=[Phase.generate],  # shrinking a failure takes many minutes
)
