"""Prints what happens: in words, or as one JSON object a line."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict

from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.round import Player
from spoof_table.rules.starter import Toss
from spoof_table.values import records
from spoof_table.values.records import Happening, Record
from spoof_table.words import commentary
from spoof_table.words import screen as words


def listener(*, as_json: bool) -> Callable[[Record], None]:
    return _in_json if as_json else _in_words


def _in_words(record: Record) -> None:
    for happening in record.happenings:
        for line in commentary.say(happening, record.evening):
            print(line, flush=True)


def _in_json(record: Record) -> None:
    for event in as_events(record):
        print(json.dumps(event), flush=True)


def as_events(record: Record) -> Iterator[dict[str, object]]:
    for happening in record.happenings:
        name, fields = _event(happening, record.evening)
        if hasattr(happening, "player"):
            fields = {"player": words.name(record.evening, happening.player)} | fields
        if name:
            yield {"event": name} | fields
        if isinstance(happening, moves.FixCall):
            yield {"event": "fixed", "player": fields["player"]}


def _event(happening: Happening, evening: Evening) -> tuple[str, dict[str, object]]:
    def names(players: Iterable[Player]) -> list[str]:
        return [words.name(evening, player) for player in players]

    match happening:
        case events.GameOpens(game):
            settings = {name: game.house.value(name) for name in asdict(game.house)}
            return "rules", {"preset": game.house.preset, **settings, "dare": game.dare or None}
        case events.RoundOpens(round_):
            players = names(round_.players)
            return "round", {"first": players[0], "players": players, "max": round_.full_house}
        case moves.Call(_, call) | moves.FixCall(_, call):
            return "call", {"call": call}
        case records.Refused(_, why):
            return "refused", {"why": why}
        case records.Asked(_, why):
            return "ask", {"why": why}
        case events.Total(verdict):
            counts = (hand.coins for hand in verdict.hands.values())
            hands = dict(zip(names(verdict.hands), counts, strict=True))
            sealed = names(player for player, hand in verdict.hands.items() if hand.sealed)
            keyed = names(p for p, hand in verdict.hands.items() if hand.keyed and not hand.sealed)
            total = {"total": verdict.total, "hands": hands, "keyed": keyed}
            return "total", total | ({"sealed": sealed} if sealed else {})
        case moves.Replay():
            return "void", {"why": "again"}
        case records.Announcement(news):
            return "announcement", {"text": news}
        case events.BumShoutVoids():
            return "void", {"why": "bum_shout"}
        case events.LeaverVoids():
            return "void", {"why": "left", "game": not evening.game or _left(evening.game)}
        case records.Disputed(_, claimed, counted, _, why):
            return "disputed", {"keyed": claimed, "counted": counted, "why": why}
        case records.Prompt(question):
            return "question", {"text": question}
        case events.GameOver(game) if game.ending and game.ending.pays:
            pays, how = names(game.ending.pays), game.ending.how
            places = {"order": names(game.places)} if game.fixture else {}
            return "loser", {"pays": pays, "how": how, "forfeits": game.forfeits, **places}
        case events.GameOver(game) if game.ending and not _left(game):
            return "void", {"player": words.name(evening, game.ending.loser), "why": "dry_leg"}
        case events.MatchOver(losers):
            return "match_over", {"losers": names(losers)}
        case moves.Sit(_, seat) | moves.Swap(_, seat):
            return "seat", {"seat": seat}
        case records.Objection(reason):
            return "objection", {"reason": reason}
        case records.Resumed():
            called = evening.round.called if evening.round else {}
            calls = dict(zip(names(called), called.values(), strict=True))
            still_in = names(evening.round.players if evening.round else ())
            return "resumed", {
                "players": names(evening.seated.values()),
                "calls": calls,
                "still_in": still_in,
            }
        case Toss(heads):
            return "toss", {"heads": dict(zip(names(heads), heads.values(), strict=True))}
    return _SIMPLE.get(type(happening), ""), {}


def _left(game: Game) -> bool:
    return game.ending is not None and game.ending.how is How.LEFT


_SIMPLE: dict[type, str] = {
    events.Out: "out",
    events.Sealed: "sealed",
    events.SentBack: "sent_back",
    moves.TakeBack: "taken_back",
    moves.Fix: "fixed",
    moves.Leave: "left",
    moves.Name: "named",
    moves.Abandon: "abandoned",
    moves.Agree: "agreed",
    records.Idle: "idle",
    records.ShowNext: "show",
    records.FistMoved: "fist_moved",
}
