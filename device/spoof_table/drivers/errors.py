"""The error that a driver raises when its device cannot be used."""

from spoof_table.values.health import Fault, FaultKind
from spoof_table.words.faults import describe


class DeviceError(Exception):
    """Carries a fault up to whatever keeps the driver going, which reports it to the table."""

    def __init__(self, kind: FaultKind, part: object = "", detail: object = "") -> None:
        self.fault = Fault(kind, str(part), str(detail))
        super().__init__(describe(self.fault))
