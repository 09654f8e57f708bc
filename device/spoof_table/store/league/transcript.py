"""Writes a stored game as a table script that plays it again."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import takewhile

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import BOW_S, Game
from spoof_table.rules.round import Player
from spoof_table.store.journal.chapters import Chapter, Step
from spoof_table.text.spelling import MAX_NAME_LETTERS, folded
from spoof_table.words import screen as words

_NO_QUOTES = str.maketrans('"“”', "″″″")  # a script has no way to put one inside another


def transcript(chapter: Chapter) -> str:
    """A sealed hand is written only once it has opened, as a keyed one.

    Raises `LookupError` for a chapter that is not a game.
    """
    if not isinstance(chapter.records[0].move, moves.Start):
        raise LookupError(f"there is no game {chapter.id}")
    return "".join(f"{line}\n" for line in _Transcript(chapter).lines())


class _Transcript:
    def __init__(self, chapter: Chapter) -> None:
        self._chapter, self._names = chapter, _names(chapter.closing)
        self._seated: set[Player] = set()

    def lines(self) -> Iterator[str]:
        # Until the first call the players may change, so the script starts from the last deal.
        steps = self._chapter.steps
        # A later start is of a game that was put away again, for this one to be fixed.
        own = takewhile(lambda step: not isinstance(step.move, moves.Start), steps[1:])
        dealt = max(
            n for n, s in enumerate((steps[0], *own)) if s.after.game and not s.after.game.begun
        )
        evening = steps[dealt].after
        assert evening.game
        yield f"# Game {self._chapter.id}"
        yield from self._opening(evening, evening.game)
        calls: list[str] = []  # held back, since a fix of the round before must be written first
        for step in steps[dealt + 1 :]:
            if _is_of_the_calls(step.move):
                calls += self._lines_for(step)
            elif isinstance(step.move, moves.Replay):
                calls = []
            elif isinstance(step.move, moves.Fix | moves.FixCall):
                yield from self._lines_for(step)
                standing = step.after.round.called if step.after.round else {}
                calls = [f"call {self._names[player]} {call}" for player, call in standing.items()]
            elif lines := [*self._lines_for(step)]:
                if not _keeps_calls(step):
                    yield from calls
                    calls = []
                yield from lines
        yield from calls

    def _opening(self, evening: Evening, game: Game) -> Iterator[str]:
        names, house, self._seated = self._names, game.house, set(game.players)
        yield f"players {' '.join(names[player] for player in game.players)}"
        for setting in fields(house):
            value = getattr(house, setting.name)
            if setting.name == "forfeit" and (game.dare or value != setting.default):
                yield f"set forfeit {_quoted(game.dare or value)}"
            elif value != setting.default and setting.name != "first_starter":
                yield f"set {setting.name} {str(value).lower()}"
        for player in game.players:
            if losses := evening.match_before.losses[player]:
                yield f"lost {names[player]} {losses}"
            if player in game.dry_leg:
                yield f"dry_leg {names[player]}"
        if game.fixture:
            yield "for_places"
        yield f"start {names[game.starter]}"

    def _lines_for(self, step: Step) -> Iterator[str]:
        names = self._names
        match step.move:
            case moves.Call(player, call):
                yield f"call {names[player]} {call}"
            case moves.TakeBack(player):
                yield f"press {names[player]} back"
            case moves.Open(hands):
                seen = (
                    f"{names[p]}={'?' if hand.keyed else hand.coins}" for p, hand in hands.items()
                )
                yield f"open {' '.join(seen)}"
                yield from (
                    f"hand {names[p]} {hand.coins}" for p, hand in hands.items() if hand.keyed
                )
            case moves.Fix(player, coins):
                yield f"fix {names[player]} {coins}"
            case moves.FixCall(player, call):
                yield f"fix_call {names[player]} {call}"
            case moves.BowOut(sent_back):
                yield from self._exit(step.before, sent_back=sent_back)
            case moves.Leave(player, concedes) if player in self._seated:
                self._seated.remove(player)
                leave = "walk_out" if self._made_another_pay(step) else "leave"
                yield f"{'concede' if concedes else leave} {names[player]}"
            case moves.Abandon():
                yield "# The landlord voided it."

    def _made_another_pay(self, step: Step) -> bool:
        """Or paid with their team: it could, before an excused player was left out of a game."""
        leave, before, game = step.move, step.before.game, self._chapter.closing.game
        assert isinstance(leave, moves.Leave)
        if leave.voids or not (before and game and game.ending) or before.ending or game.fixture:
            return False
        decided_it = leave.player in before.still_in and len(before.verdicts) == len(game.verdicts)
        return decided_it or leave.player in game.ending.pays

    def _exit(self, evening: Evening, *, sent_back: bool) -> Iterator[str]:
        assert evening.game
        leaver = evening.game.bowing_out
        assert leaver
        if not sent_back:
            yield f"press {self._names[leaver]} ok"
            return
        # Onlookers have a vote, too.
        yield from (
            f"join {self._names[player]}" for player in sorted(evening.present - self._seated)
        )
        self._seated |= evening.present
        yield f"wait {BOW_S:g}"
        yield f"vote {' '.join(self._names[player] for player in sorted(self._seated - {leaver}))}"


def _is_of_the_calls(move: moves.Move) -> bool:
    under_way = isinstance(move, moves.FixCall) and not move.judged
    return under_way or isinstance(move, moves.Call | moves.TakeBack)


def _keeps_calls(step: Step) -> bool:
    return bool(step.after.game and step.after.game.calls)


def _names(evening: Evening) -> dict[Player, str]:
    """Quoted, and all different."""
    names: dict[Player, str] = {}
    for player in evening.people:
        name = words.name(evening, player)
        if folded(_quoted(name)) in map(folded, names.values()):
            name = f"{name[: MAX_NAME_LETTERS - 8]} ({player})"
        names[player] = _quoted(name)
    return names


def _quoted(text: str) -> str:
    return text if text.isalnum() else f'"{text.translate(_NO_QUOTES)}"'
