"""Who lost what, kept the plainest way and with nothing from the product.

Seats stay as they are through an evening, and a player is known by their seat.
"""

import time
from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Rules:
    format: str = "casual"
    limit: int = 3  # of lives or of losses
    dry_leg: bool = False

    @property
    def terms(self):
        return self.format, self.limit


@dataclass(eq=False)
class Person:
    name: str
    other_names: set = field(default_factory=set)
    born: tuple = ()  # their first number and name, by which they are known in older copies


@dataclass
class Game:
    rules: Rules
    season: int
    players: list
    begun: bool
    began: float
    finished: bool = False
    payer: int | None = None  # nobody, on a dry leg
    void: bool = False


@dataclass
class Evening:
    who: dict  # by seat, a person or None
    rules: Rules
    games: list = field(default_factory=list)


@dataclass
class Records:
    evenings: list = field(default_factory=list)
    people: list = field(default_factory=list)
    merges: list = field(default_factory=list)
    seasons: int = 1
    usual: Rules = Rules()
    waiting: Rules | None = None
    may_wipe: bool = False
    dare: str | None = None

    @property
    def tonight(self):
        return self.evenings[-1]

    @property
    def games(self):
        return [(evening, game) for evening in self.evenings for game in evening.games]

    @property
    def under_way(self):
        last = self.tonight.games[-1:]
        return next((game for game in last if not game.finished and not game.void), None)

    def named(self, name):
        return next((person for person in self.people if person.name == name), None)

    def slate(self):
        """The losses and the dry leg that the game under way, or else the next, is played on."""
        losses, dry_leg, rules = Counter(), None, None
        for game in self.tonight.games:
            if not rules or rules.terms != game.rules.terms or self._is_over(losses, rules):
                losses = Counter()
            rules = game.rules
            if game.finished and not game.void:
                losses.update([game.payer] if game.payer else [])
                dry_leg = game.payer
        ended = not rules or rules.terms != self.tonight.rules.terms or self._is_over(losses, rules)
        return Counter() if ended else losses, dry_leg

    def _is_over(self, losses, rules):
        spent = [seat for seat in losses if losses[seat] >= rules.limit]
        if rules.format == "lives":
            return len(self.tonight.who) - len(spent) <= 1
        return rules.format == "losses" and bool(spent)

    def dealt_in(self):
        rules, losses = self.tonight.rules, self.slate()[0]
        return [s for s in self.tonight.who if rules.format != "lives" or losses[s] < rules.limit]

    def league(self, season=None):
        """Each name's losses and games."""
        lost, played = Counter(), Counter()
        for evening, game in self.games:
            if game.payer and not game.void and season in (None, game.season):
                for seat in game.players:
                    if person := evening.who[seat]:
                        played[person.name] += 1
                        lost[person.name] += seat == game.payer
        return {name: (lost[name], played[name]) for name in played}

    def rounds_tonight(self):
        """Back from now at the last table that had a game, until there is a gap of six hours."""
        evening, rounds, since = self.games[-1][0], 0, time.time()
        for game in reversed(evening.games):
            if since - game.began >= 6 * 3600:
                break
            rounds, since = rounds + bool(game.payer and not game.void), game.began
        return rounds

    @property
    def counted(self):
        return sum(bool(game.payer and not game.void) for _, game in self.games)

    def settle(self):
        """What follows by itself from any change."""
        game, evening = self.under_way, self.tonight
        if game and not game.begun:
            game.players = self.dealt_in()
        if self.waiting and not game:
            in_a_match = evening.rules.format != "casual" and self.slate()[0]
            if self.may_wipe or not in_a_match or self.waiting.terms == evening.rules.terms:
                evening.rules = self.waiting
        if self.waiting == evening.rules:
            self.waiting = None

    def sit(self, names):
        self.people += [Person(name) for name in names if not self.named(name)]
        self.evenings.append(Evening(dict(enumerate(map(self.named, names), 1)), self.usual))

    def deal(self, *, begun):
        game = Game(self.tonight.rules, self.seasons, self.dealt_in(), begun, time.time())
        self.tonight.games.append(game)

    def change_seats(self, old, new):
        """As though they had always been in the new one."""
        self.tonight.who[new] = self.tonight.who.pop(old)
        for game in self.tonight.games:
            game.players = [new if seat == old else seat for seat in game.players]
            game.payer = new if game.payer == old else game.payer

    def lose(self, seat):
        game = self.under_way
        let_off = game.rules.dry_leg and self.slate()[1] == seat
        game.finished, game.payer = True, None if let_off else seat

    def were_together(self, one, other):
        for evening in self.evenings:
            everyone = [[*evening.who]] * (evening is self.tonight)
            for seats in [*everyone, *(game.players for game in evening.games)]:
                if {one, other} <= {evening.who[seat] for seat in seats}:
                    return True
        return False

    def merge(self, person, into):
        places = [(e, s) for e in self.evenings for s in e.who if e.who[s] is person]
        self.merges.append((person, into, places))
        self.people.remove(person)
        for evening, seat in places:
            evening.who[seat] = into

    def undo_merge(self, merge):
        self.merges.remove(merge)
        person, _, places = merge
        self.people += [] if self.named(person.name) else [person]
        for evening, seat in places:
            evening.who[seat] = self.named(person.name)

    def with_those_merged_in(self, person):
        merged = (other for other, into, _ in self.merges if into is person)
        return [person, *(each for other in merged for each in self.with_those_merged_in(other))]

    @property
    def everyone(self):
        return [*self.people, *(merge[0] for merge in self.merges)]

    def erase(self, person, copies):
        """In a copy, a stranger who has one of their names is taken to be them."""
        same, taken = self.with_those_merged_in(person), {each.name for each in self.people}
        names = {name for each in same for name in (each.name, *each.other_names)} - taken
        names, known = {person.name, *names}, {each.born for each in self.everyone}
        theirs = {each.born for each in same}
        for records in (*copies, self):
            strangers = [p for p in records.everyone if p.born not in known and p.name in names]
            records.forget([*strangers, *(p for p in records.everyone if p.born in theirs)])

    def forget(self, gone):
        for merge in [*self.merges]:
            if merge[1] in gone and merge[0] not in gone:
                self.undo_merge(merge)
        self.merges = [merge for merge in self.merges if merge[0] not in gone]
        self.people = [person for person in self.people if person not in gone]
        for evening in self.evenings:
            evening.who = {s: None if p in gone else p for s, p in evening.who.items()}
