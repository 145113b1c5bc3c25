"""Two people at one screen, in games with secrets: nothing of one player's view outlasts the curtain."""

import pytest
from playwright.sync_api import expect


def lift_the_curtain(person, side):
    person.press(f"I am {side}")
    person.page.wait_for_selector("[data-ply]")


def cursor(person):
    return person.page.locator(".board .cursor").get_attribute("data-at")


def test_two_people_keep_their_secrets(person):
    person.begin("mine", "Two people")
    lift_the_curtain(person, "White")
    person.click("d5")
    expect(person.page.locator(".board")).to_have_count(0)
    lift_the_curtain(person, "Black")
    expect(person.page.locator(".props")).to_contain_text("White's mine hidden")
    expect(person.page.locator(".noted, .mark.last")).to_have_count(0)


@pytest.mark.parametrize("keys", [["ArrowUp"] * 3 + ["ArrowLeft"] * 2, ["ArrowUp"] * 2])
def test_the_cursor_does_not_stay_on_a_secret(person, server, keys):
    person.open(server.start("mine"))
    lift_the_curtain(person, "White")
    person.page.locator(".board").focus()
    for key in [*keys, "Enter"]:
        person.page.keyboard.press(key)
    lift_the_curtain(person, "Black")
    # It starts in the middle of the second row from the bottom, whichever square White picked.
    assert cursor(person) == "d7"


def test_a_double_click_does_not_lift_the_curtain(person, server):
    person.open(server.start("mine"))
    place = person.page.locator(".curtain button").bounding_box()
    lift_the_curtain(person, "White")
    person.click("d5")
    person.page.wait_for_selector(".curtain")
    person.page.mouse.click(place["x"] + 5, place["y"] + 5, click_count=2)
    expect(person.page.get_by_role("button", name="I am Black")).to_be_enabled()
    expect(person.page.locator(".board")).to_have_count(0)


def test_a_held_key_does_not_lift_the_curtain(person, server):
    person.open(server.start("mine"))
    lift_the_curtain(person, "White")
    person.page.locator(".board").focus()
    person.page.keyboard.down("Enter")
    expect(person.page.get_by_role("button", name="I am Black")).to_be_enabled()
    for _ in range(5):
        person.page.keyboard.down("Enter")
    person.page.keyboard.up("Enter")
    expect(person.page.locator(".curtain")).to_be_visible()
    person.page.keyboard.press("Tab")
    person.page.keyboard.press("Enter")
    person.sees_ply(1)


def test_messages_and_typing_go_with_the_view(person, server):
    game = server.start("mine")
    for text in ["mine:c5", "mine:h3"]:
        server.order(game, {"act": text})
    person.open(game)
    lift_the_curtain(person, "White")
    typing = person.page.get_by_label("Type an action")
    typing.fill("e5")
    typing.press("Enter")
    expect(person.page.locator("#notice")).to_contain_text("not a legal action")
    assert "400" in person.errors.pop()
    typing.fill("my plan")
    person.click("e2")
    person.click("e4")
    person.page.wait_for_selector(".curtain")
    assert person.page.locator("#notice").text_content() == ""
    lift_the_curtain(person, "Black")
    expect(typing).to_have_value("")


def test_taking_back_a_resignation_draws_the_curtain(person, server):
    game = server.start("mine")
    server.order(game, "resign")
    person.open(game)
    person.press("Take back")
    expect(person.page.get_by_role("button", name="I am White")).to_be_visible()
