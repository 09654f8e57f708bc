"""Phones and onlookers on the table's pushed line, all in one process of their own."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any
from urllib.request import ProxyHandler, build_opener

from websockets.asyncio.client import ClientConnection, connect

from spoof_table.words import phones as words

PHONES, ONLOOKERS = 12, 30


class _Page:
    def __init__(self, line: ClientConnection) -> None:
        self.keypad: dict[str, Any] = {"parts": []}
        self.table_at: list[float] = []  # each time that it was sent the table
        self._line, self._news = line, asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, address: str, *, plays: bool) -> "_Page":
        """At the address in the table's code."""
        with build_opener(ProxyHandler({})).open(address) as page:
            hello = {
                "guest_pass": re.findall('"guest-pass" content="(.*?)"', page.read().decode())[0]
            }
        line = await connect(re.sub("http(.*)join.*", r"ws\1line", address), proxy=None)
        await line.send(json.dumps(hello | {"secret": secrets.token_hex() if plays else None}))
        return cls(line)

    async def ask(self, **request: object) -> None:
        await self._line.send(json.dumps(request))

    async def until(self, seen: Callable[[], object]) -> None:
        while not seen():
            self._news.clear()
            await self._news.wait()

    def ticket(self, label: str) -> str | None:
        buttons = (button for part in self.keypad["parts"] for button in part["buttons"])
        return next((b["ticket"] for b in buttons if b["label"] == label), None)

    async def tap(self, label: str) -> float:
        await self.until(lambda: self.ticket(label))
        tapped_at = time.monotonic()
        await self.ask(tap={"ticket": self.ticket(label)})
        return tapped_at

    async def _listen(self) -> None:
        async for message in self._line:
            arrived, news = time.monotonic(), json.loads(message)
            self.table_at += [arrived] * ("table" in news)
            self.keypad = news.get("keypad", self.keypad)
            self._news.set()


def look_on(address: str) -> None:
    """Until it is killed."""

    async def look() -> None:
        pages = [await _Page.open(address, plays=n < PHONES) for n in range(PHONES + ONLOOKERS)]
        await pages[0].until(lambda: False)

    asyncio.run(look())


def play(address: str, calls: int, results: Connection) -> None:
    """Sends back when each tap was made, and when each page was sent the table."""
    results.send(asyncio.run(_play(address, calls)))


async def _play(address: str, calls: int) -> tuple[list[float], list[list[float]]]:
    onlookers = [await _Page.open(address, plays=False) for _ in range(ONLOOKERS)]
    phones = [await _join(address, seat) for seat in range(1, PHONES + 1)]
    await phones[0].tap(words.START)
    await asyncio.sleep(1)
    for phone in phones:  # those with no pad in view seal their hands
        if any(part["place"] == "hand" for part in phone.keypad["parts"]):
            await phone.tap("0")
    await asyncio.sleep(1)
    caller, taps = (
        next(phone for phone in phones if any(part["due"] for part in phone.keypad["parts"])),
        [],
    )
    for call in range(calls):
        for label in (str(call % 30), words.TAKE_BACK):
            taps.append(await caller.tap(label))
            await asyncio.sleep(0.3 + call % 7 / 200)
    return taps, [page.table_at for page in (*phones, *onlookers)]


async def _join(address: str, seat: int) -> _Page:
    phone = await _Page.open(address, plays=True)
    await phone.ask(join={"seat": seat, "name": f"Player {seat}"})
    await phone.until(lambda: phone.keypad.get("seat"))
    return phone
