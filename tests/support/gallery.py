"""Every state of the screen, for a table of any size."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from spoof_table.rules.competition.school import School, Stage, Terms
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.house import House
from spoof_table.values.health import Fault, FaultKind, Finding, Health
from spoof_table.values.inputs import CameraReport
from spoof_table.values.machine import Hotspot
from spoof_table.words import screen as words
from spoof_table.words import wifi
from spoof_vision.reading import MOVING, Coin, Hindrance, Reading, Sighting, State
from tests.support.pub import Pub

PLAIN = ["Ann", "Bob", "Cat", "Dai", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
AWKWARD = [
    *("Bartholomew Featherstonehaugh-Cholmondel", "Фёдор", "李小龍", "محمد علي", "Zoë 🍺", "Σοφία"),
    *("प्रिया", "שרה", "김민준", "WWWWWWWWWWWW", "สมชาย", "Siân"),
]
ADDRESS = "http://192.168.0.20:8080/"
FINDINGS = (
    Finding("Keys 3", Health.BAD, "OK is stuck", "Clean it with warm water and let it dry."),
    Finding("Camera", Health.GOOD, "sending pictures"),
    Finding("Power", Health.NOTE, "no under-voltage sensor, so this is not a Pi"),
)
HEAP = (Coin(120, 124, 19), Coin(131, 130, 17))
SPREAD = (Coin(96, 110, 20), Coin(150, 140, 18), Coin(104, 168, 17))
METALS = ((60, 100, 150), (170, 170, 170), (70, 160, 200))


def heap(coins=HEAP):
    """A still of those coins, or of two that overlap."""
    y, x = np.mgrid[:256, :256]
    still = np.full((256, 256, 3), (150, 170, 215), np.uint8)
    for coin, metal in zip(coins, METALS, strict=False):
        still[np.hypot(x - coin.x, y - coin.y) < coin.radius] = metal
    return still


def shown(seat, coins):
    reading = Reading(
        State.COINS if coins else State.PALM, coins, True, SPREAD[:coins], squared=coins > 0
    )
    return Sighting(seat, reading, still=heap(SPREAD[:coins]))


def states(names):
    """Each state's name and view."""
    who = [f'"{name}"' for name in names]
    first, second, last = who[0], who[1], who[-1]
    pub = Pub().play(f"players {' '.join(who)}")
    yield "seated", pub.view
    yield "menu", pub.play(f"press {second} menu 3").view
    pub.play(f"press {second} back")
    for state, label in (
        ("how_to_play", "How"),
        ("rules", "House r"),
        ("phone", "Use"),
        ("service", "Check"),
    ):
        (number,) = (n for n, text in pub.view.panel.options if text.startswith(label))
        view = pub.play(f"press {second} {number} ok").view
        yield state, replace(view, address=ADDRESS, panel=replace(view.panel, findings=FINDINGS))
        pub.play(f"wait 45\npress {second} menu")
    pub.play(f"press {second} back\nset first_starter odd_one_out\nset bum_shouts replay")
    yield "toss", pub.play(f"press {first} ok").view
    pub = Pub().play(f"players {' '.join(who)}\nset bum_shouts replay\nstart {first}")
    yield "fists_out", pub.view
    calls = [len(who), len(who) + 2, *range(len(who) - 1, 1, -1)]
    pub.play(f"call {first} {calls[0]}")
    yield "refused", pub.play(f"call {second} {calls[0]}").view
    for name, call in zip(who[1:-1], calls[1:], strict=False):
        pub.play(f"call {name} {call}")
    yield "calling", pub.play(f"press {last} {calls[-1]}").view
    yield "open_hands", pub.play(f"press {last} ok").view
    yield (
        "last_hand",
        pub.play(f"open {' '.join(f'{n}=1' for n in who[:-1])} {last}=?\nwait 2").view,
    )
    unsure = Sighting(len(who), Reading(State.COINS, 2, False, HEAP), still=heap())
    pub.hear(unsure)
    yield "spread", pub.view
    yield "disputed", pub.play(f"press {last} 0 ok").view
    pub.play(f"press {last} back")
    yield "out", pub.play(f"hand {last} 1").view
    yield "next_round", pub.play("wait 4").view
    yield "fix", pub.play(f"press {first} back").view
    yield "fix_call", pub.play(f"press {first} 0 ok 2 ok").view
    yield "agree", pub.play(f"press {first} 0 ok").view
    pub.play("wait 11")
    yield "menu_in_a_game", pub.play(f"press {first} menu").view
    yield "how_to_play_in_a_game", pub.play(f"press {first} 4 ok").view
    pub.play(f"press {first} ok")
    for left in range(len(who) - 1, 1, -1):
        round_ = pub.referee.evening.round
        callers = [who[player - 1] for player in round_.players]
        for call, name in enumerate(callers):
            pub.play(f"call {name} {call}")
        pub.play(f"open {' '.join(f'{name}=0' for name in callers)}")
        if left == 3:
            yield "two_left", pub.play("wait 4").view
    yield "loser", pub.view
    yield "game_over", pub.play(f"press {first} back\nwait 11").view
    yield "is_that_you", pub.play(f"leave {last}\npress {last} ok").view
    pub.play(f"press {last} ok\nagain")
    callers = [who[player - 1] for player in pub.referee.evening.round.players]
    for call, name in enumerate(callers):
        pub.play(f"call {name} {call}")
    pub.play(f"open {' '.join(f'{name}=2' for name in callers)}")
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    yield "bum_shout", pub.view
    league = (words.BOARD, *((name, "24", "3", "4.0") for name in names[:8]))
    idle = replace(pub.play("wait 300").view, address=ADDRESS, league=league, troubles=())
    yield "idle", replace(idle, idle=replace(idle.idle, beat=0, recapping=False))
    yield "league", replace(idle, idle=replace(idle.idle, beat=5, recapping=False))
    yield from moments(who)
    yield from requests(who)
    yield from sealed(who)
    yield from with_no_network(who)
    pub = Pub().play(f"players {' '.join(who)}")
    entrants = dict(enumerate(names, 1))
    school = School("n", "Heat A", Terms(Stage.HEAT, 5, (10, 9, 8, 7, 6)), (*entrants,))
    pub.referee.hand_school(Handout(school, entrants, House()))
    yield "take_seats", pub.play("wait 1").view


def moments(who):
    """Two games, in which the last to be seated loses the duel."""
    pub = Pub().play(f"players {' '.join(who)}\nstart {who[0]}")
    hands = [(place + 1) % 4 for place in range(len(who))]
    total = sum(hands)
    calls = sorted(range(3 * len(who) + 1), key=lambda call: abs(call - total))[1:]
    for name, call in zip(who, calls, strict=False):
        pub.play(f"call {name} {call}")
    for seat, coins in enumerate(hands, 1):
        pub.hear(shown(seat, coins))
    while pub.view.moment.added < len(who) - 1:
        pub.script.clock.advance(0.05)
    yield "climbing", pub.view
    yield "near_miss", pub.play("wait 2").view
    for game in (1, 2):
        while len(pub.referee.evening.game.still_in) > 2:
            put_out(pub, who, pub.referee.evening.game.still_in[0])
        if game == 2:
            caller = who[pub.referee.evening.round.caller - 1]
            yield "duel", pub.play(f"wait 4\ncall {caller} 6").view
            pub.play(f"press {caller} back")
        put_out(pub, who, len(who) - 1)
        if game == 1:
            pub.play("again")
    yield "lost_again", pub.view
    yield "recap", replace(pub.play("wait 30").view, address=ADDRESS)
    idle = replace(pub.play("wait 300").view, address=ADDRESS)
    yield "idle_recap", replace(idle, idle=replace(idle.idle, beat=0))


def sealed(who):
    """With no camera. The last to call is on a keypad."""
    pub = Pub().play(f"players {' '.join(who)}\ncamera off\nstart {who[0]}")
    for place, name in enumerate(who[:-1]):
        pub.play(f"seal {name} {place % 4}")
    for call, name in enumerate(who, len(who)):
        pub.play(f"call {name} {call}")
    yield "sealed_fists", pub.play(f"wait 3\npress {who[-1]} 2").view
    yield "sealed_opening", pub.play(f"press {who[-1]} ok").view


def requests(who):
    """The longest request for one trouble, and then every trouble at once."""
    pub = Pub().play(f"players {' '.join(who)}\nstart {who[0]}")
    for call, name in enumerate(who):
        pub.play(f"call {name} {call}")
    covered, *others = (Reading(State.FIST, sure=False, hindrance=why) for why in Hindrance)
    troubles = [covered, Reading(State.COINS, 1, False), MOVING, *others, Reading(State.FIST)]
    for state, readings in (("all_covered", [covered]), ("every_trouble", troubles)):
        for seat, reading in zip(range(1, len(who) + 1), cycle(readings)):
            pub.hear(Sighting(seat, reading))
        yield state, pub.play("wait 6").view


def with_no_network(who):
    hotspot = {
        "hotspot": Hotspot("Spoof Table 1234", "kjhgfedcba"),
        "address": "http://10.42.0.1:8080/join/KPSXCN",
    }
    radio_off = f"{words.sentence(wifi.RADIO_OFF)} {wifi.SET_THE_COUNTRY}"
    idle = Pub().play("wait 300").view
    yield "hotspot", replace(idle, notice="The landlord's first PIN is 780730", **hotspot)
    yield "radio_off", replace(idle, why_no_code=radio_off)
    pub = Pub().play(f"players {' '.join(who)}\nstart {who[0]}\ncall {who[0]} 1")
    phone = pub.play(f"press {who[0]} menu 8 ok").view
    yield "hotspot_in_a_game", replace(phone, **hotspot)
    yield "radio_off_in_a_game", replace(phone, why_no_code=radio_off)


def put_out(pub, who, player):
    """Everybody holds one coin, and that player calls the total."""
    callers = pub.referee.evening.round.players
    wrong = (call for call in range(37) if call != len(callers))
    for caller in callers:
        pub.play(f"call {who[caller - 1]} {len(callers) if caller == player else next(wrong)}")
    pub.play(f"open {' '.join(f'{who[caller - 1]}=1' for caller in callers)}")
