import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import KeypadReport
from spoof_table.words import faults
from tests.support.pub import seat


@pytest.mark.parametrize("kind", FaultKind)
def test_every_kind_of_fault_has_words_and_a_remedy(kind):
    assert faults.describe(Fault(kind, "UP", "a cause"))
    assert faults.remedy(Fault(kind))


def test_the_remedy_does_not_depend_on_the_words():
    usb = Fault(FaultKind.USB_CAMERA_MISSING, "/dev/video0")
    assert "reseat its cable" in faults.remedy(usb)


def test_a_press_clears_only_a_players_word_that_a_keypad_is_dead():
    pub = seat("Ann", "Bob", "Cat")
    pub.hear(KeypadReport(2, Fault(FaultKind.KEYPAD_SILENT)))
    pub.hear(KeypadReport(3, Fault(FaultKind.SAID_DEAD)))
    assert pub.view.troubles == ("Keypad 2, 3: not answering.",)
    assert pub.play("press Bob up\npress Cat up").view.troubles == ("Keypad 2: not answering.",)
