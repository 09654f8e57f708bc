"""Whatever is played is stored, comes back the same, and can be written out as a script."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mashing import Mashed
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import read_chapter
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.store.league.transcript import transcript
from spoof_table.words import screen as words
from tests.support.pub import Pub
from tests.support.strategies import houses


def gist(evening):
    """A game, with names for its players' numbers."""
    game = evening.game

    def names(players):
        return [words.name(evening, player) for player in players]

    rounds = [(v.round.calls, [*v.hands.values()], v.total) for v in game.verdicts]
    return rounds, game.calls, names(game.exits), game.ending and names(game.ending.pays)


@settings(max_examples=25)
@given(houses, st.integers(2, 8), st.integers(0, 2**32))
def test_any_evening_comes_back_as_it_was_and_its_games_replay_as_scripts(house, seats, seed):
    table = Mashed(house, seats, seed)
    table.mash(600)
    with TemporaryDirectory() as folder:
        with closing(JournalWriter(Path(folder))) as writer:
            writer.store(table.records).result()
        with (
            closing(JournalWriter(Path(folder))) as writer,
            closing(schema.open_to_read(writer.file)) as db,
        ):
            resumed = writer.resume()
            games = [
                read_chapter(db, n) for (n,) in db.execute("SELECT id FROM chapters WHERE is_game")
            ]
    live = table.referee.evening
    if live.present:
        assert (resumed.game, resumed.seated, resumed.house) == (live.game, live.seated, live.house)
        assert resumed.coming_match == live.coming_match
    for chapter in games:
        if chapter.closing.game and chapter.closing.game.begun:
            replayed = Pub().play(transcript(chapter)).referee.evening
            assert gist(replayed)[:2] == gist(chapter.closing)[:2]
            assert [len(each or ()) for each in gist(replayed)[2:]] == [
                len(each or ()) for each in gist(chapter.closing)[2:]
            ]
