"""The line's script in Chromium, on the real server, which is listened to."""

import time

from playwright.sync_api import expect

from spoof_table.values.phones import InTouch
from tests.support.crowded_table import free_port

NEVER_OPENS = "WebSocket = class { send() {} close() {} }"  # as on some iPhones
OPEN = """
line = new Line({ secret: "s".repeat(32) }); lost = 0; line.onlost = () => ++lost;
hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}; 0"""
SEND = "(seats) => seats.map((seat) => line.send({ join: { seat, name: '' } }))"


def until(page, is_so):
    give_up = time.monotonic() + 60
    while not (page.evaluate(is_so) if isinstance(is_so, str) else is_so()):
        assert time.monotonic() < give_up
        page.wait_for_timeout(20)


def test_with_a_socket_or_without_it_keeps_order_owns_up_to_a_loss_and_closes_when_hidden(
    stored_table, new_phone
):
    table, heard = stored_table(page_port=free_port()), []
    table.session.page._hear = heard.append
    table.session.page.open(table.api, loopback_only=True)
    table.wait(0.1)
    for script in ("", NEVER_OPENS):
        page, seats = new_phone().page, [*range(1, 13)]
        heard.clear()
        page.add_init_script(script)
        page.goto(f"{table.session.page.address}league?code={table.session.page.codes.shown}")
        page.evaluate(OPEN)
        until(page, "line.up")
        assert page.evaluate("line.socket instanceof PolledSocket") or not script

        assert all(page.evaluate(SEND, seats))
        until(page, "line.heard == 12")
        until(page, lambda: sum(isinstance(each, tuple) for each in heard) == 12)
        assert [each[1].seat for each in heard if isinstance(each, tuple)] == seats

        page.evaluate("hide(true)")
        until(page, lambda: heard[-1] == InTouch(frozenset()))
        assert [page.evaluate(it) for it in ("lost", "line.send({})", "lost")] == [0, False, 1]
        page.evaluate("hide(false)")
        until(page, "line.up")
        page.evaluate("line.send({ nonsense: 1 })")  # over which the server hangs up
        until(page, "lost == 2 && line.up")
        page.evaluate("hide(true)")

    expect(page.get_by_text("too old")).to_be_hidden()
    page = page.context.browser.new_page()  # whose errors are not complaints
    page.route(
        "**/line.js",
        lambda route: route.fulfill(body="class Line { #new@ }", content_type="text/javascript"),
    )
    page.goto(table.session.page.join_address)
    expect(page.get_by_text("too old")).to_be_visible()
