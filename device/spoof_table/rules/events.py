"""What a move brings about, beyond itself."""

from dataclasses import dataclass
from typing import TypeAlias

from spoof_table.rules import moves
from spoof_table.rules.game import Game
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Verdict


@dataclass(frozen=True)
class GameOpens:
    """A game is dealt."""

    game: Game


@dataclass(frozen=True)
class RoundOpens:
    """Fists out. After a fix, the round may already have calls."""

    round: Round


@dataclass(frozen=True)
class Sealed:
    """This player has picked a hand. It does not say which."""

    player: Player


@dataclass(frozen=True)
class Total:
    """The hands are added up."""

    verdict: Verdict


@dataclass(frozen=True)
class Out:
    """A player has called the total."""

    player: Player
    verdict: Verdict


@dataclass(frozen=True)
class SentBack:
    """A player who left without a word is back in."""

    player: Player


@dataclass(frozen=True)
class BumShoutVoids:
    """The round is played again because of this player's call."""

    player: Player
    verdict: Verdict


@dataclass(frozen=True)
class LeaverVoids:
    """The round is void because this player has left it."""

    player: Player


@dataclass(frozen=True)
class GameOver:
    """The game has its loser, or is void."""

    game: Game


@dataclass(frozen=True)
class MatchOver:
    """The format says that the run of games is finished."""

    losers: tuple[Player, ...]


# These moves say all there is to say about themselves.
_OfPeople: TypeAlias = moves.Sit | moves.Name | moves.Leave | moves.Swap
_OfPlay: TypeAlias = moves.Call | moves.TakeBack | moves.Fix | moves.FixCall | moves.Abandon
_Plain: TypeAlias = _OfPeople | _OfPlay | moves.Replay | moves.Agree | moves.NewTable
_OfARound: TypeAlias = RoundOpens | Sealed | Total | Out | SentBack | BumShoutVoids | LeaverVoids
Event: TypeAlias = _Plain | _OfARound | GameOpens | GameOver | MatchOver
