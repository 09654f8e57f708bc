"""What goes wrong on a night, by chance, and a check that nothing won is lost unannounced."""

import re
from collections import Counter

from spoof_table.rules.competition import actions, organiser
from spoof_table.rules.competition.tables import move_school
from spoof_table.words.organiser import what_goes


def shuffled(players, dice):
    return dice.sample(players, len(players))


def latecomer(night, dice):
    heat = dice.choice(["", dice.choice(night.stages[0]).label])
    return organiser.add(night, f"Late {dice.randrange(10**6)}", heat)


def withdrawal(night, dice):
    likely = [player for school in night.to_play for player in school.playing]
    through = [player for school in night.schools.values() for player in school.top]
    return organiser.withdraw(night, dice.choice([*night.names, *likely, *through]))


def substitution(night, dice):
    player = dice.choice([*night.names, *night.withdrawn, *night.withdrawn])
    return organiser.substitute(night, player, f"Sub {dice.randrange(10**6)}")


def card(night, dice):
    """A school's remaining games, played by hand."""
    school = dice.choice(night.to_play or night.stages[0])
    places = {
        number: {p: place for place, p in enumerate(shuffled(school.line_up(game), dice), 1)}
        for number, game in enumerate(school.fixtures, 1)
        if game not in school.played and not (school.terms.best_of and game != school.next_game)
    }
    return organiser.enter_card(night, school.label, places)


def paper_games(school, dice):
    """The rest of a school's games, as they are played with nobody watching, and who goes home.

    Each game is its number and its order. A leaver is given the first game that they miss.
    """
    terms, games, wins = school.terms, {}, Counter()
    played = {game.number: order for game, order in school.played.items()}
    leavers = shuffled(school.playing, dice)[: dice.randint(1, 3)]
    misses = {player: dice.choice([terms.games, 99, 99]) for player in leavers}
    for number in range(1, terms.games + 1):
        there = [player for player in school.playing if number < misses.get(player, 99)]
        if number not in played and there[1:]:
            games[number] = shuffled(there, dice)
        wins.update((played.get(number) or games.get(number, ()))[:1])
        if terms.best_of and 5 in wins.values():
            break
    if games:  # whoever has just lost the last game is the likeliest to go
        misses.setdefault(games[max(games)][-1], 99)
    return games, misses


def entered_in_any_order(night, label, games, misses, dice):
    """But a game that somebody missed is refused until they have been withdrawn."""
    waiting = shuffled([*misses], dice)
    for number, order in games.items():
        for player in [p for p in waiting if misses[p] <= number or dice.random() < 0.3]:
            waiting.remove(player)
            night = organiser.withdraw(night, player)
        night = organiser.enter_result(night, label, number, order)
    for player in waiting:
        night = organiser.withdraw(night, player)
    return night


def correction(night, dice):
    school = dice.choice([s for s in night.schools.values() if s.played] or night.stages[0])
    game = dice.randrange(max(1, len(school.fixtures)))
    order = school.played.get(school.fixtures[game], ()) if school.fixtures else ()
    wrong = () if dice.random() < 0.25 else shuffled(order, dice)
    return organiser.enter_result(night, school.label, game + 1, wrong)


def move(night, dice):
    school = dice.choice(night.to_play or night.stages[0])
    return move_school(night, school.label, dice.choice([0, *night.tables]))


def bid(night, dice):
    lot, owner = dice.choice(night.lots or [1]), dice.choice(["Sam", "Kim"])
    return organiser.bid(night, lot, owner, dice.randrange(50), correcting=dice.random() < 0.3)


def sale(night, _dice):
    return organiser.close_auction(night)


def undo_any(night, dice):
    return actions.undo(night, dice.randint(1, len(night.actions) + 1))


MISHAPS = (latecomer, withdrawal, substitution, card, correction, correction, move, bid, sale)


def winnings(night):
    """Each with the words that a preview must have in it, if it is to go."""
    won = Counter()
    for school in night.schools.values():
        won.update((school.label, game.number, order) for game, order in school.played.items())
    for lot in night.bids.keys() & night.lots:
        won[f"for {night.names[lot]} ", lot] = night.bids[lot].chips
    for title, player in night.trophies.items():
        won[f"no longer the {title.replace('_', ' ')}", player] = 1
    return won


class Watch:
    """Looks at a night after each change, and fails if something has gone with no warning."""

    def __init__(self, night):
        self.night, self.warned = night, set()

    def tables_played(self, night):
        gone = winnings(self.night) - winnings(night)
        for sign, *what in gone:
            at_stake = {sign} if what[1:] else self._schools_of(sign, what[0])
            assert at_stake & self.warned, (sign, what)
        self.night = night

    def organiser_acted(self, after):
        preview = what_goes(self.night, after)
        renamed = {
            f"for {self.night.names[p]} ": f"for {after.names[p]} "
            for p in self.night.names.keys() & after.names.keys()
        }
        now = winnings(after)
        for (sign, *what), worth in winnings(self.night).items():
            if now[renamed.get(sign, sign), *what] < worth:
                assert any(sign in line for line in preview), (sign, what, preview)
        self.warned |= {re.split(" must wait| is no longer drawn", line)[0] for line in preview}
        self.night = after
        return preview

    def _schools_of(self, sign, player):
        schools = self.night.semi_finals if "for" in sign else self.night.stages[-1]
        return {school.label for school in schools if player in school.players}
