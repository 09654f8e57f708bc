"""What a pub does to a reveal."""

import numpy as np
from numpy.random import Generator

from benchmarks.films import props
from benchmarks.films.acts import Act, until
from benchmarks.films.drawn_player import HAND_MM, DrawnPlayer
from benchmarks.films.parts import Mishap
from benchmarks.films.props import Shape
from benchmarks.films.room import Room
from benchmarks.films.studio import Pad, Studio
from benchmarks.films.things import Thing, Where
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.hands import HAND_PX_PER_MM
from spoof_vision.pads.design import PAD_MM

_MIDDLE = PAD_MM / 2
_OUT_OF_SIGHT_MM = 400


def reflection(dice: Generator) -> Thing:
    """Of a lamp, in a glossy pad. It is about the size of a coin, and may be in a square."""
    spot = props.blot(255, dice.uniform(0.45, 0.95), dice.uniform(0.15, 0.7))
    return Thing(spot, dice.uniform(16, 38) / COIN_PX, Where(*dice.uniform(40, 130, 2)))


def at_the_table(mishap: Mishap, room: Room, studio: Studio, dice: Generator) -> Act:
    """One that befalls every pad."""
    if mishap is Mishap.FLICKER:
        studio.flicker = dice.uniform(0.05, 0.3)
        room.note(0, f"flicker takes {studio.flicker:.0%} of the light")
        yield from until(lambda: room.reveal.closed)
        studio.flicker = 0
    elif mishap is Mishap.DARK:
        yield from _into_the_reveal(room, dice, 4)
        light, studio.light = studio.light, (dice.uniform(0.01, 0.06),) * 3
        room.note(0, "the lights go out")
        yield dice.uniform(1, 4)
        studio.light = light
        room.note(0, "the lights come on")
        room.cleared()
    elif mishap is Mishap.NEW_LIGHT:
        yield from _into_the_reveal(room, dice, 3)
        blue, green, red = dice.uniform(0.45, 1.1) * dice.uniform(0.75, 1.1, 3)
        studio.light = (blue, green, red)
        room.note(0, f"the light changes to {blue:.2f} {green:.2f} {red:.2f}")
    elif mishap is Mishap.KNOCK:
        yield dice.uniform(0, 7)
        x, y = dice.uniform(-14, 14, 2)
        studio.knocked_px = (x, y)
        room.note(0, f"the camera is knocked to {x:.0f}, {y:.0f} px")


def at_a_pad(mishap: Mishap, player: DrawnPlayer, pad: Pad, dice: Generator) -> Act:
    room, seat = player.room, player.part.seat
    if mishap is Mishap.SLID:
        yield dice.uniform(0, 4)
        pad.slid = Where(*dice.uniform(-1, 1, 3) * (18, 10, 0.15))
        room.note(seat, "the pad slides to {:.0f}, {:.0f} mm and {:.2f} radians".format(*pad.slid))
        return
    if not (thing := _intruder(mishap, dice)):
        return
    stays_s = dice.uniform(1, 8 if mishap is Mishap.PINT else 4)
    if mishap is Mishap.NEIGHBOUR and dice.random() < 0.6:
        # The player is slow to show, so the neighbour's is the only hand on the pad.
        player.opens_after_s += stays_s + 1
        yield from until(lambda: room.reveal.last_call_heard)
        yield from player.make_way()
    else:
        yield from _into_the_reveal(room, dice, 1.5 + player.part.pace_s * (player.part.held > 1))
    over, thing.where = thing.where, thing.where.moved(0, _OUT_OF_SIGHT_MM)
    aside = thing.where
    pad.things.append(thing)
    room.note(seat, f"a {mishap} comes")
    yield thing.glide(over, room.now, dice.uniform(0.4, 0.8))
    leaves_at = room.now + stays_s
    yield from until(lambda: player.asked, stays_s)
    yield min(leaves_at - room.now, dice.uniform(0.8, 2.0))
    yield thing.glide(aside, room.now, 0.6)
    pad.things.remove(thing)
    room.note(seat, f"the {mishap} has gone")
    if mishap is not Mishap.SHADOW:
        room.cleared()


def _intruder(mishap: Mishap, dice: Generator) -> Thing | None:
    """Where it comes to rest. It comes from the left or the right."""
    side = dice.choice([-1, 1])
    turn, (x, y) = side * dice.normal(np.pi / 2, 0.2), dice.uniform(40, 130, 2)
    person = int(dice.integers(props.PEOPLE))
    match mishap:
        case Mishap.PINT:
            return Thing(props.pint(dice), 72 / (2 * COIN_PX), Where(x, y, turn, 90), HAND_MM)
        case Mishap.SHADOW:
            shadow = props.blot(0, dice.uniform(0.25, 0.55), dice.uniform(0.05, 0.5))
            return Thing(shadow, dice.uniform(90, 200) / COIN_PX, Where(x, y, turn, 120))
        case Mishap.FOREARM:
            sprite, where = props.hand(person, Shape.RESTING), Where(_MIDDLE + side * 115, y, turn)
        case Mishap.NEIGHBOUR:
            x, y = dice.normal((_MIDDLE - side * 10, _MIDDLE), 12)
            sprite, where = props.hand(person, Shape.PALM), Where(x, y, turn)
        case _:
            return None
    return Thing(sprite, 1 / HAND_PX_PER_MM, where._replace(above_mm=65), HAND_MM, alive=True)


def _into_the_reveal(room: Room, dice: Generator, at_most_s: float) -> Act:
    yield from until(lambda: room.reveal.last_call_heard)
    yield dice.uniform(0, at_most_s)
