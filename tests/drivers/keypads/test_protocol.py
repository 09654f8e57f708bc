"""The table's line parser."""

import tracemalloc
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from spoof_table.drivers.keypads.link import Link
from spoof_table.drivers.keypads.protocol import Kind, LineParser, Message, encode
from tests.drivers.keypads.noise import spoil

fields = st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 13), max_size=7).map(tuple)
lines = st.builds(Message, st.sampled_from(Kind), fields)


@given(st.lists(st.tuples(st.binary(max_size=300), lines), max_size=8), st.integers(1, 64))
def test_lines_come_through_any_noise_between_them_however_they_are_cut_up(pairs, size):
    wire = b"".join(noise + encode(line.kind, *line.fields) for noise, line in pairs)
    parser = LineParser()
    heard = [line for at in range(0, len(wire), size) for line in parser.feed(wire[at : at + size])]
    assert heard == [line for _, line in pairs]


def test_a_spoilt_line_is_never_taken_for_another_and_never_spoils_the_next():
    dice, parser = Random(1), LineParser()
    for number in range(20_000):
        line = Message(Kind.KEY, (dice.getrandbits(32), number, dice.randrange(13)))
        sound = encode(line.kind, *line.fields)
        heard = parser.feed(spoil(sound, dice) + encode(Kind.OPEN, 1))
        assert heard in ([Message(Kind.OPEN, (1,))], [line, Message(Kind.OPEN, (1,))])


@given(st.lists(lines, max_size=20))
def test_sound_lines_that_make_no_sense_press_nothing(nonsense):
    link = Link(0)
    for line in nonsense:
        assert link.hear(encode(line.kind, *line.fields), 0) == []
        assert {reply.kind for reply in LineParser().feed(link.to_say())} <= {Kind.OPEN}


def test_a_line_with_no_end_takes_no_memory():
    parser = LineParser()
    parser.feed(b"$K")
    tracemalloc.start()
    try:
        for _ in range(2000):
            parser.feed(b",1" * 2048)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 500_000  # of 8 MB
