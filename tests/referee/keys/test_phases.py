from spoof_table.values.view import Phase
from tests.support.pub import seat


def test_a_game_goes_through_each_phase():
    pub = seat("Ann", "Bob", start=False, gentlemans_exit=True)
    for lines, phase in [
        ("", Phase.BETWEEN_GAMES),
        ("start Ann", Phase.CALLING),
        ("call Ann 3\ncall Bob 2", Phase.REVEALING),
        ("open Ann=2 Bob=1", Phase.ASKING),
        ("wait 20", Phase.BETWEEN_GAMES),
        ("wait 300", Phase.ASLEEP),
    ]:
        assert pub.play(lines).referee.phase is phase, lines


def test_a_late_ok_leaves_the_loser_on_the_screen():
    pub = seat("Ann", "Bob").play("call Ann 3\ncall Bob 2")
    pub.play("hand Ann 2\npress Bob 1 ok")
    pub.script.clock.run_while(lambda: pub.referee.phase is Phase.REVEALING)
    assert pub.referee.phase is Phase.LAST_WORD
    assert pub.play("press Ann ok").view.headline == "Bob buys the round"
