"""Keeps a driver of keys running: one that fails is closed, reported, and started afresh."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Generic, Protocol, TypeVar

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import KeypadReport
from spoof_table.words.faults import describe

RETRY_S = 3.0

log = logging.getLogger(__name__)


class DeviceError(Exception):
    """Carries a fault up to whatever keeps the driver going, which reports it to the table."""

    def __init__(self, kind: FaultKind, part: object = "", detail: object = "") -> None:
        self.fault = Fault(kind, str(part), str(detail))
        super().__init__(describe(self.fault))


class Seats(Protocol):
    """What a driver of keys and lamps must offer."""

    def poll(self, now: float) -> None: ...

    def light(self, seats: Collection[int]) -> None: ...

    def close(self) -> None: ...


Driver = TypeVar("Driver", bound=Seats)


class Supervisor(Generic[Driver]):
    """Starts one driver, polls it, and starts it again if it raises."""

    def __init__(
        self,
        start: Callable[[], Driver],
        seats: Collection[int],
        post: Callable[[KeypadReport], None],
    ) -> None:
        self.driver: Driver | None = None
        self._start, self._seats, self._post = start, seats, post
        self._fault: Fault | None = None
        self._retry_at = 0.0

    def turn(self, now: float, lamps: Collection[int]) -> None:
        if not self._seats or (not self.driver and now < self._retry_at):
            return
        try:
            if not self.driver:
                self.driver = self._start()
                self._report(None)
            self.driver.poll(now)
            self.driver.light(lamps)
        except Exception as error:
            fault = _fault_of(error)
            if fault != self._fault:
                log.warning("%s", error, exc_info=self.driver is not None)
            self.close()
            self._report(fault)
            self._retry_at = now + RETRY_S

    def close(self) -> None:
        driver, self.driver = self.driver, None
        if driver:
            with suppress(Exception):  # what has failed once can fail again on the way out
                driver.close()

    def _report(self, fault: Fault | None) -> None:
        if fault != self._fault:
            self._fault = fault
            for seat in self._seats:
                self._post(KeypadReport(seat, fault))


def _fault_of(error: Exception) -> Fault:
    if isinstance(error, DeviceError):
        return error.fault
    return Fault(FaultKind.DRIVER_FAILED, detail=str(error) or type(error).__name__)
