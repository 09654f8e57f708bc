"""Mosquitto's settings for a room: a login for each table, and what each may say and hear."""

import secrets
import subprocess
from pathlib import Path

from spoof_table.room.messages import CARD, HERE, MOST_BYTES, ORGANISER, ROOT, SCHOOL, login, topic

_ACCESS = f"""\
pattern write {ROOT}/%u/{CARD}
pattern write {ROOT}/%u/{HERE}
pattern read {ROOT}/%u/{SCHOOL}

user {login(ORGANISER)}
topic read {topic(None, CARD)}
topic read {topic(None, HERE)}
topic write {topic(None, SCHOOL)}
"""


def write_broker(folder: Path, tables: int, host: str, port: int, listen: str = "") -> None:
    """With a `[room]` section for each table. Run again, it keeps the passwords it gave before."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    logins = ""
    for table in range(1, tables + 1):
        file = folder / f"{login(table)}.toml"
        password = file.read_text().split('"')[-2] if file.exists() else secrets.token_hex(12)
        section = f'table = {table}\nbroker = "{host}"\nport = {port}\npassword = "{password}"\n'
        _write_secret(file, f"[room]\n{section}")
        logins += f"{login(table)}:{password}\n"
    _write_secret(folder / "passwords", logins)
    subprocess.run(
        ["mosquitto_passwd", "-U", folder / "passwords"], check=True, capture_output=True
    )
    _write_secret(folder / "access", _ACCESS)
    (folder / "mosquitto.conf").write_text(
        f"listener {port} {listen}\n"
        "allow_anonymous false\n"
        f"password_file {folder / 'passwords'}\n"
        f"acl_file {folder / 'access'}\n"
        f"max_packet_size {2 * MOST_BYTES}\n"
    )


def _write_secret(file: Path, text: str) -> None:
    file.touch(0o600)
    file.write_text(text)
