"""Who has a say, by "Agreeing" in the rule book, and the one way to ask them."""

from collections.abc import Callable, Collection

from spoof_table.referee.dialogues.conversation import PATIENCE_S, Agreement, Asking
from spoof_table.referee.state import TableState
from spoof_table.rules.round import Player
from spoof_table.values.records import Objection
from spoof_table.words import prompts


def others_here(state: TableState, asker: int | None) -> set[Player]:
    """Whether or not their keypads work: a dead one is no reason to go unheard."""
    return {player for seat, player in state.people.items() if seat != asker}


def jury_for(state: TableState, asker: int | None) -> frozenset[int]:
    """Those of this game or the last. If none of them is here, anybody seated."""
    here = others_here(state, asker)
    return seats_of(state, (here & state.dealt_in or here) - state.phones.missed_this_round)


def needed_for(state: TableState, asker: int) -> int:
    """Any player can sit down again at a free keypad and ask. So a stranger's request takes two."""
    stranger = asker in state.people and state.people[asker] not in state.dealt_in
    witnesses = (others_here(state, asker) & state.dealt_in) - state.phones.missed_this_round
    return 2 if stranger and len(witnesses) > 1 else 1


def seats_of(state: TableState, players: Collection[Player]) -> frozenset[int]:
    return frozenset(state.evening.seat_of[player] for player in players)


def agreed(
    state: TableState,
    asker: int,
    title: str,
    *lines: str,
    jury: frozenset[int] | None = None,
    patience_s: float = PATIENCE_S,
    matters: Callable[[], object] = lambda: True,
) -> Asking[bool]:
    """A person who is alone needs nobody, unless the matter has a jury of its own."""
    if jury is None and not others_here(state, asker):
        return True
    needed = needed_for(state, asker) if jury is None else 1
    if not (jury := jury_for(state, asker) if jury is None else jury):
        state.remark(Objection(prompts.NOBODY_TO_AGREE))
        return False
    said = (prompts.asked_by(state.name_at(asker)), *filter(None, lines))
    asked = Agreement(
        title, jury, asker, needed, lines=said, patience_s=patience_s, matters=matters
    )
    return bool((yield asked))
