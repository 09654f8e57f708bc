"""The list of what the organiser has done. Each action keeps the entries that it changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from spoof_table.rules.competition.championship import Action, ActionKind, Championship, Entries
from spoof_table.rules.fixture import PLAY_OFF, Result, latest
from spoof_table.rules.house import RuleError
from spoof_table.rules.round import Player

_BY_PLAYER = ("names", "late", "withdrawn", "kept_place", "bids", "seconds")
_MAPPINGS = (*_BY_PLAYER, "placed", "drawn")
_VALUES = ("begun", "put_away", "auction_over", "auctioned")


def record(
    night: Championship,
    kind: ActionKind,
    *,
    school: str = "",
    player: Player | None = None,
    **changes: Any,
) -> Championship:
    """Changes those fields, and lists the action unless it has changed nothing."""
    before = night.pinned()
    after = replace(before, **changes).pinned()
    was, now = _differences(before, after), _differences(after, before)
    if was == now:
        return replace(night, **changes)
    return replace(after, actions=(*night.actions, Action(kind, was, now, school, player)))


def undo(night: Championship, number: int | None = None) -> Championship:
    """That action, from 1, or else the last that stands. Games played at the tables are kept."""
    standing = {n: action for n, action in enumerate(night.actions, 1) if not action.undone}
    if number is None and not standing:
        raise RuleError("there is nothing to undo")
    number = max(standing) if number is None else number
    if not (action := standing.get(number)):
        known = 0 < number <= len(night.actions)
        raise RuleError(f"action {number} is undone already" if known else f"no action {number}")
    for later in reversed(standing):
        if later > number and _depends_on(standing[later], action):
            raise RuleError(f"action {later} came after it, and must be undone first")
    played = any(school.played for school in night.schools.values())
    if action.kind is ActionKind.BEGIN and played:
        raise RuleError("games have been played, so end the championship instead")
    actions = [*night.actions]
    actions[number - 1] = replace(action, undone=True)
    undone = replace(_reverted(night, action), actions=tuple(actions))
    check_seats(undone)
    # Entering a result begins the night, and other games may have followed it.
    begun = undone.begun or any(school.played for school in undone.schools.values())
    return replace(undone, begun=begun).pinned()


def check_seats(night: Championship) -> None:
    """Nobody can come back to a seat that a latecomer has been given."""
    for heat in night.stages[0]:
        sitter: dict[int, Player] = {}
        for player in heat.playing:
            if sitter.setdefault(heat.seat_of[player], player) != player:
                raise RuleError(f"{night.names[player]} now has that seat in {heat.label}")


def _differences(night: Championship, other: Championship) -> Entries:
    """What the one has that the other has not."""
    entries: dict[str, Any] = {}
    for name in _MAPPINGS:
        ours, theirs = getattr(night, name), getattr(other, name)
        entries[name] = {key: value for key, value in ours.items() if theirs.get(key) != value}
    for name in _VALUES:
        if getattr(night, name) != getattr(other, name):
            entries[name] = getattr(night, name)
    theirs = {*other.results}
    return Entries(**entries, results=tuple(r for r in night.results if r not in theirs))


def _reverted(night: Championship, action: Action) -> Championship:
    entries: dict[str, Any] = {}
    for name in _MAPPINGS:
        was, added = getattr(action.before, name), getattr(action.after, name)
        now: Mapping[object, object] = getattr(night, name)
        entries[name] = {key: now[key] for key in now if key in was or key not in added} | was
    for name in _VALUES:
        if (was := getattr(action.before, name)) is not None:
            entries[name] = was
    return replace(night, **entries, results=_results_without(night, action))


def _results_without(night: Championship, action: Action) -> tuple[Result, ...]:
    results, before = latest(night.results), latest(action.before.results)
    for entered in action.after.results:
        now, was = results.pop(entered.fixture, entered), before.get(entered.fixture)
        if not entered.order:  # a table may be playing it again, and must be overruled
            was = now.ruled(was.order) if was and was.order else now
        if was:
            results[was.fixture] = was
    return tuple(latest(results.values()).values())


def _depends_on(later: Action, action: Action) -> bool:
    if later.kind is ActionKind.END:
        return True
    if action.kind is ActionKind.ADD and later.player == action.player:
        return True
    return bool(_touched(later) & _touched(action))


def _touched(action: Action) -> set[object]:
    touched: set[object] = set()
    for entries in (action.before, action.after):
        for name in (*_BY_PLAYER, "placed"):
            touched |= {(name, key) for key in getattr(entries, name)}
        for game in (result.fixture for result in entries.results):
            touched.add(game if game.number == PLAY_OFF else (game.school, game.number))
    return touched
