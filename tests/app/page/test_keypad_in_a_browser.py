"""The keypad's page in Chromium, on the real server."""

from playwright.sync_api import expect

BOB = "<img src=x onerror=alert(1)>"


def test_two_phones_play_a_game(no_camera, served_table, new_phone):
    table = served_table
    ann, bob = new_phone(), new_phone()
    ann.join(table.view.address, 1, "Ann")

    bob.page.goto(f"{table.session.page.address}play")
    bob.sees("Scan the code").look("code")
    for code, said in (("AAAAAA", "not the code"), (table.view.address[-6:].lower(), "Pick your")):
        bob.page.get_by_label("Or type").fill(code)
        bob.tap("Join")
        bob.sees(said)
    bob.page.get_by_label("Your name").fill("ann")
    bob.page.get_by_role("button", name="Seat 2").tap()
    bob.sees("is already called ann").look("seats")
    bob.join(table.view.address, 2, BOB).look("seated")

    bob.tap("Menu")
    bob.is_asked("Menu").look("menu")
    bob.tap("Close")
    ann.page.get_by_role("button", name="Playing for").tap()
    ann.page.get_by_placeholder("Our own words").fill("<b>crisps")
    ann.look("forfeit")
    ann.tap("Use")
    bob.sees("Playing for: <b>crisps")
    ann.tap("Start the game")
    ann.is_asked("Pick the coins").look("pick")
    ann.tap(1)
    ann.is_asked("Waiting for").look("sealed")
    bob.is_asked("Pick the coins").tap(1)
    ann.is_asked("Your call").tap(3)
    bob.is_asked("Your call")
    assert bob.page.evaluate("buzzes") == 2
    bob.page.reload()
    expect(bob.button(2)).to_be_enabled()
    expect(bob.button(3)).to_be_disabled()
    bob.look("call")
    ann.look("waiting")
    table.session.page.server.server.kill()
    expect(bob.page.get_by_text("Finding the table")).to_be_visible()
    bob.look("adrift")
    bob.tap(2)
    bob.sees("Ann loses")
    expect(bob.button("Play again")).to_be_enabled()
    bob.look("over")
    assert table.all("call", "call") == [3, 2]

    places = {"again": bob.button("Play again").bounding_box()}
    ann.tap("Fix a mistake")
    ann.tap("Fix a call")
    ann.tap("Ann called 3")
    ann.is_asked("What did Ann call?").look("fix")
    places["fix"] = ann.button(6).bounding_box()
    ann.tap(6)
    bob.is_asked("Ann called 6, not 3?").sees("Ann asks").look("agree")
    places["yes"] = bob.button("Yes").bounding_box()
    bob.tap("No")
    ann.sees("said no").tap("Play again")
    places["hand"] = ann.is_asked("Pick the coins").button(2).bounding_box()
    for upper, lower in (("yes", "fix"), ("yes", "again"), ("fix", "hand"), ("again", "hand")):
        assert places[upper]["y"] + places[upper]["height"] <= places[lower]["y"]


def test_old_buttons_stay_dead_until_the_table_has_sent_new_ones(served_table, new_phone):
    ann = new_phone().join(served_table.view.address, 1, "Ann")
    ann.drop_out()

    ann.page.evaluate("line.open = () => {}; line.onchange(true); line.onnews({table: 'Ann'})")

    expect(ann.page.get_by_text("Finding the table")).to_be_visible()
