"""What the records have to say: about a duel, about a loser, and about the night."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.values.moments import Award, Recap
from spoof_table.values.past import Past, PlayedDuel, PlayedGame, named_people
from spoof_table.words import moments as words
from spoof_table.words.screen import name

_A_LONG_RUN = 4  # games without a loss
_A_HABIT = 3  # duels lost running to one person


class Records:
    """The past together with the game on the table, so that a correction corrects them too."""

    def __init__(self, past: Past, evening: Evening) -> None:
        self._past, self._evening = past, evening
        named = named_people(evening)
        self._same = {
            player: player if who.house_player else named.get(folded(who.name), player)
            for player, who in evening.people.items()
        }
        self._latest = PlayedGame.of(evening.game)
        self._tonight = [*(past.tonight or ()), *filter(None, [self._latest])]
        if any(player != same for player, same in self._same.items()):
            self._tonight = [game.renumbered(self._same) for game in self._tonight]

    def between(self, one: Player, other: Player) -> tuple[tuple[int, int] | None, str]:
        """The duels that each has won against the other, and a caption."""
        if self._past.tonight is None:
            return None, ""
        if duels := self._duels(one, other):
            wins = sum(duel.winner == self._same[one] for duel in duels)
            return (wins, len(duels) - wins), words.last_duels(len(duels))
        whole = self._has_all_of(one) and self._has_all_of(other)
        return None, words.FIRST_DUEL if whole else words.FIRST_DUEL_TONIGHT

    def about_the_loser(self) -> str:
        """The most telling line that is known to be true."""
        game = self._evening.game
        assert game
        assert self._latest
        if self._past.tonight is None:
            return words.lasted(len(game.verdicts))
        payers = sorted(self._same[player] for player in self._latest.payers)
        return min(line for player in payers for line in self._lines_about(player))[-1]

    def recap(self) -> Recap | None:
        known = self._past.tonight is not None
        if not known or not (games := self._tonight):
            return None
        players = {player for game in games for player in game.players}
        summary = words.the_night(len(games), len(players))
        return Recap(words.THE_NIGHT, summary, tuple(self._awards(games)))

    def _lines_about(self, player: Player) -> Iterator[tuple[int, int, str]]:
        """Each after its rank, and then its size reversed, so that the least is the best."""
        who = name(self._evening, player)
        tonight = [game for game in self._tonight if player in game.players]
        ever = [*(game for game in self._past.earlier if player in game.players), *tonight]

        def run(*, lost: bool, skip: int) -> tuple[int, bool]:
            """Its length, and whether only tonight's part of it can be vouched for."""
            games = ever[::-1][skip:]
            length = len([*takewhile(lambda game: (player in game.payers) == lost, games)])
            if length < len(games) or self._has_all_of(player):
                return length, False
            return len(tonight) - skip, True

        losses, only_tonight = run(lost=True, skip=0)
        if losses > 1:
            yield 0, -losses, words.lost_running(who, losses, tonight=only_tonight)
        spared, only_tonight = run(lost=False, skip=1)
        if spared >= _A_LONG_RUN:
            yield 1, -spared, words.run_ends(who, spared, tonight=only_tonight)
        if (duel := tonight[-1].duel) and duel.loser == player:
            duels = reversed(self._duels(player, duel.winner))
            beaten = len([*takewhile(lambda each: each.loser == player, duels)])
            if beaten >= _A_HABIT:
                yield 2, -beaten, words.lost_again_to(who, name(self._evening, duel.winner), beaten)
        lost = [game for game in tonight if player in game.payers]
        if len(lost) > 1 and (rounds := sum(game.rounds_each for game in lost)) > 1:
            yield 3, -rounds, words.bought_tonight(who, rounds)
        if len(ever) == 1 and self._has_all_of(player):
            yield 4, 0, words.first_game(who)
        if len(self._tonight) == len(tonight[-1].payers) == 1:
            yield 5, 0, words.first_loser(who)
        yield 6, -len(lost), words.lost_tonight(who, len(lost), len(tonight))

    def _awards(self, games: Sequence[PlayedGame]) -> Iterator[Award]:
        evening = self._evening
        bought = Counter(p for game in games for p in [*game.payers] * game.rounds_each)
        tally = bought or Counter(player for game in games for player in game.payers)
        most = max(tally.values())
        they = [name(evening, player) for player in sorted(tally) if tally[player] == most]
        title, thing = (words.BOUGHT_MOST, "round") if bought else (words.LOST_MOST, "game")
        yield Award(title, words.some_of(they), str(most), words.how_many(most, thing, len(they)))
        if calls := [game.best_call for game in games if game.best_call]:
            best = max(calls, key=lambda call: call.odds)
            odds = words.against_odds(best.call, best.hands, best.odds)
            yield Award(words.BEST_CALL, name(evening, best.player), str(best.call), odds)
        if duels := [game.duel for game in games if game.duel]:
            duel = max(duels, key=lambda duel: duel.rounds)
            pair = words.beat(name(evening, duel.winner), name(evening, duel.loser))
            rounds = words.counted(duel.rounds, "round")
            yield Award(words.LONGEST_DUEL, pair, str(duel.rounds), rounds)

    def _duels(self, one: Player, other: Player) -> list[PlayedDuel]:
        pair = {self._same[one], self._same[other]}
        duels = (game.duel for game in (*self._past.earlier, *self._tonight) if game.duel)
        return [duel for duel in duels if {duel.winner, duel.loser} == pair]

    def _has_all_of(self, player: Player) -> bool:
        return self._past.whole and self._same[player] in self._past.looked_up
