"""One table's line to the broker, which mends itself."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from spoof_table.room import messages
from spoof_table.room.messages import HERE, Here
from spoof_table.text.spelling import quoted

KEEP_ALIVE_S = 10
LONGEST_RETRY_S = 4

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Login:
    """Which table this is, and how it signs in to the broker."""

    table: int
    broker: str
    port: int
    password: str = field(repr=False)


class MqttClient:
    """Nothing is queued. The latest word on each topic is said again on every connection.

    That needs no memory of the broker's, and no old message can overtake a new one.
    """

    def __init__(
        self, login: Login, topics: Sequence[str], hear: Callable[[str, bytes], None]
    ) -> None:
        """`hear` runs on the line's thread, and raises `ValueError` for a message to be dropped."""
        self.trouble: str | None = f"no answer from the broker at {login.broker}"
        self._silent, self._topics, self._hear = self.trouble, topics, hear
        self._said: dict[str, bytes] = {}
        self._dropped: dict[str, str] = {}
        self._speaking = threading.Lock()
        self._will = messages.topic(login.table, HERE), messages.written(Here(0))
        self._client = client = Client(CallbackAPIVersion.VERSION2, messages.login(login.table))
        client.username_pw_set(messages.login(login.table), login.password)
        client.will_set(*self._will, retain=True)
        client.reconnect_delay_set(1, LONGEST_RETRY_S)
        client.on_connect = lambda _client, _data, _flags, reason, _more: self._connected(reason)
        client.on_disconnect = lambda *_: self._complain(self.trouble or self._silent)
        client.on_message = lambda _client, _data, message: self._heard(message)
        client.connect_async(login.broker, login.port, KEEP_ALIVE_S)
        client.loop_start()

    def say(self, topic: str, payload: bytes) -> None:
        with self._speaking:
            if self._said.get(topic) != payload:
                self._said[topic] = payload
                self._client.publish(topic, payload, retain=True)

    def repeat(self) -> None:
        with self._speaking:
            for topic, payload in self._said.items():
                self._client.publish(topic, payload, retain=True)

    def close(self) -> None:
        self.say(*self._will)
        self._client.on_disconnect = None
        self._client.disconnect()
        self._client.loop_stop()

    def _connected(self, reason: ReasonCode) -> None:
        if reason.is_failure:
            self._complain("the broker refuses this table's number or password")
            return
        self.trouble = None
        self._client.subscribe([(topic, 0) for topic in self._topics])
        self.repeat()

    def _complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.warning(trouble)
        self.trouble = trouble

    def _heard(self, message: MQTTMessage) -> None:
        try:
            self._hear(message.topic, bytes(message.payload))
        except ValueError as fault:
            if self._dropped.get(message.topic) != (why := quoted(fault, 120)):
                log.warning("dropped a message on %s: %s", quoted(message.topic), why)
            self._dropped[message.topic] = why
