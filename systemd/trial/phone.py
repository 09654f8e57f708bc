"""A phone in the trial: fetches a page, or signs in as the landlord and sends one form.

phone.py URL                                   prints the status, and the page
phone.py URL PIN [FORM_ACTION NAME=VALUE...]   the same for the landlord's page, or a form on it
"""

import re
import sys
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, build_opener

browser = build_opener(HTTPCookieProcessor())


def fetch(url: str, form: dict[str, str] | None = None) -> str:
    try:
        reply = browser.open(url, urlencode(form).encode() if form else None, timeout=120)
    except HTTPError as refusal:
        reply = refusal
    return f"{reply.status} {reply.url}\n{reply.read().decode()}"


def send(site: str, page: str, action: str, typed: dict[str, str]) -> str:
    (form,) = re.findall(rf'<form method="post" action="{action}".*?</form>', page, re.DOTALL)
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return fetch(urljoin(site, action), hidden | typed)


def main(url: str, pin: str = "", action: str = "", *fields: str) -> str:
    if not pin:
        return fetch(url)
    page = send(url, fetch(urljoin(url, "/landlord")), "/sign-in", {"pin": pin})
    return send(url, page, action, dict(f.split("=", 1) for f in fields)) if action else page


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
