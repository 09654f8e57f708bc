"""Does what the table's own menu asks of the machine: the volume, the hotspot and shutting down."""

from collections.abc import Callable
from concurrent.futures import Executor, wait

from spoof_table.app.hardware import computer
from spoof_table.app.hardware.sound import Sound
from spoof_table.app.hardware.wifi import Wifi
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.store.league import amend
from spoof_table.values.records import Record, SetVolume, ShutDown, StartHotspot
from spoof_table.words import prompts
from spoof_table.words.screen import sentence

SAVING_S = 5.0


class MachineControls:
    """Each job waits for the disk or the system, so it is done in the background."""

    def __init__(
        self,
        writer: JournalWriter,
        sound: Sound,
        wifi: Wifi,
        background: Executor,
        tell: Callable[[str], None],
        stop: Callable[[], None],
    ) -> None:
        self._writer, self._sound, self._wifi = writer, sound, wifi
        self._background, self._tell, self._stop = background, tell, stop

    def follow(self, record: Record) -> None:
        for happening in record.happenings:
            if isinstance(happening, SetVolume | StartHotspot | ShutDown):
                self._background.submit(self._obey, happening)

    def has_unsaved_moves(self) -> bool:
        """After one more try at saving them."""
        hung = not wait([self._writer.try_again()], SAVING_S).done
        return hung or bool((held := self._writer.held) and held.moves)

    def shut_down(self) -> None:
        if computer.is_a_service():
            self._tell(prompts.GOOD_NIGHT)
            computer.power_off()
        else:  # nobody's own computer is switched off from a phone or a keypad
            self._stop()

    def _obey(self, wish: SetVolume | StartHotspot | ShutDown) -> None:
        try:
            match wish:
                case SetVolume(level):
                    self._writer.amend(lambda journal: amend.choose(journal, {"volume": level}))
                    self._sound.test(level)
                case StartHotspot():
                    self._wifi.start_hotspot()
                    self._tell(prompts.HOTSPOT_STARTING)
                case ShutDown():
                    if self.has_unsaved_moves():
                        raise ValueError(prompts.NOT_SAVED_YET)
                    self.shut_down()
        except ValueError as refusal:
            self._tell(sentence(str(refusal)))
