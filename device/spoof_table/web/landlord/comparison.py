"""Words for how the table's records differ from a copy that may replace them."""

from collections.abc import Callable, Iterator, Sequence

from spoof_table.store.backups.summary import JournalSummary
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words

_MOST_LISTED = 8


def _some(things: Sequence[str]) -> str:
    shown, more = things[:_MOST_LISTED], len(things) - _MOST_LISTED
    return words.listed([*shown, *[f"{more} more"] * (more > 0)]) if things else "None"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _rules(of: JournalSummary) -> str:
    return rule_words.title(of.choices.house) if of.choices.house else "From the settings file"


def _sound(of: JournalSummary) -> str:
    quiet = of.choices.quiet_hours
    silence = f", silent {quiet[0]:%H:%M} to {quiet[1]:%H:%M}" if quiet else ""
    return f"Volume {of.choices.volume}{silence}"


def _championship(of: JournalSummary) -> str:
    if not (night := of.championship):
        return "None"
    state = "Drawn" if not night.begun else "Under way" if night.to_play else "Finished"
    return f"{state}: {_count(len(night.names), 'player')}, {_count(len(night.results), 'result')}"


def _table(of: JournalSummary) -> str:
    evening = of.evening
    if not evening.present:
        return "Nobody"
    playing = "between games" if evening.between_games else "in a game"
    return f"{words.names(evening, evening.seated.values())}, {playing}"


_ROWS: dict[str, Callable[[JournalSummary], str]] = {
    "Games": lambda of: f"{len(of.games):,}",
    "Last played": lambda of: f"{of.last_played:%a %d %b %Y, %H:%M}" if of.last_played else "Never",
    "People": lambda of: _some(of.people),
    "Seasons": lambda of: _some(of.seasons),
    "Rules": _rules,
    "Dares": lambda of: f"{len(of.choices.dares)} of your own" if of.choices.dares else "The usual",
    "Sound": _sound,
    "Championship": _championship,
    "At the table": _table,
}


def compared(now: JournalSummary | None, then: JournalSummary) -> list[tuple[str, str, str]]:
    return [(title, say(now) if now else "?", say(then)) for title, say in _ROWS.items()]


def what_would_go(now: JournalSummary, then: JournalSummary) -> list[str]:
    return [words.sentence(loss) for loss in _losses(now, then)]


def _losses(now: JournalSummary, then: JournalSummary) -> Iterator[str]:
    if games := now.games - then.games:
        yield _count(len(games), "game")
    if voids := now.void_games & then.games:
        yield f"the voiding of {_count(len(voids), 'game')}"
    if people := sorted({*now.people} - {*then.people}):
        yield f"the name{'s' * (len(people) > 1)} {_some(people)}"
    if seasons := [season for season in now.seasons if season not in then.seasons]:
        yield f"the season{'s' * (len(seasons) > 1)} {_some(seasons)}"
    if now.choices.house != then.choices.house:
        yield f"today's usual rules ({_rules(now)})"
    if now.choices.dares != then.choices.dares:
        yield "today's dares"
    if _sound(now) != _sound(then):
        yield "today's volume and quiet hours"
    if now.championship and now.championship != then.championship:
        yield f"the championship as it now stands ({_championship(now).lower()})"
    if now.evening.present and now.evening != then.evening:
        yield "the seats and the tally, as they now stand"
        if not now.evening.between_games:
            yield "the game under way"
