"""The page, in a real Chromium."""

import os
import random
import re
import subprocess
import time

import pytest
from playwright.sync_api import expect

from browser import Person, Server

NAMES = subprocess.check_output([os.environ["MOTLEY"], "variants", "--names"], text=True).split()
# Between them these have every mechanic and every secret.
FURTHER = """looking-glass far-flung spliced big-fish gnats-and-camels staggering pawnderable switches elevated chapter
exchange double-turns dice-two chess36 toggles diced or set-in spell purchases disc ricochet perimeters accentuated
command-and-capture kamikaze-maharajah after-hours bojangles infectious foeasis darts sid-stacked stack turning focus
rabbit-hole alice-esque afterton mine team-tuitive thief-and-police blind bizarro chesstego""".split()  # noqa: SIM905
# A set-up is made without the mouse after so many actions, to get to the moves.
CLICKS = 3


def shown(person, selector):
    return set(person.page.locator(selector).evaluate_all("all => all.map(it => it.dataset.at)"))


def finish_the_set_up(person):
    state = start = person.turn()
    while "setup" in dict(state["picture"]["notes"]):
        command = {"act": state["legal"][0]["text"]} if state["legal"] else "go-on"
        state = person.server.order(state["id"], command)
    if state is not start:
        person.page.reload()


@pytest.mark.parametrize("name", NAMES)
def test_every_variant_takes_turns_by_clicks(person, name):
    person.begin(name, "Play Black" if "kamikaze" in name else "Play White")
    rng = random.Random(1)
    assert person.play(CLICKS, rng) > 0
    if name in FURTHER:
        finish_the_set_up(person)
        person.play(3 * CLICKS, rng)
    state = person.turn()
    assert shown(person, ".board .figure") == {figure["at"] for figure in state["picture"]["figures"]}
    expect(person.page.locator(".prompt")).to_have_text(state["prompt"])
    expect(person.page.locator("#notice")).to_be_hidden()


def test_the_gallery_is_searched_and_filtered(person):
    person.visit("")
    titles = person.page.locator(".tile:visible h2")
    expect(titles).to_have_count(len(NAMES))
    person.press("Secrets")
    person.page.get_by_label("Search").fill("STRATEGO")
    expect(titles).to_have_text(["Chesstego"])
    person.press("Several boards")
    expect(titles).to_have_count(0)


def test_pointing_shows_how_a_unit_moves_now(person, server):
    person.open(server.start("chess"))
    for place, targets in [("g1", {"f3", "h3"}), ("b8", {"a6", "c6"}), ("a1", set())]:
        person.page.mouse.move(*person.centre(place))
        assert shown(person, ".mark.reach") == targets
    assert len(shown(person, ".mark.range")) == 14
    expect(person.page.locator(".caption")).to_contain_text("white rook")


def test_dragging_keys_and_typing(person, server):
    person.open(server.start("chess"))
    page = person.page
    page.mouse.move(*person.centre("g1"))
    page.mouse.down()
    page.mouse.move(*person.centre("f3"), steps=3)
    assert shown(person, ".mark.target") == {"f3", "h3"}
    page.mouse.up()
    person.sees_ply(1)
    page.locator(".board").focus()
    for key in ["ArrowUp"] * 5 + ["Enter", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    person.sees_ply(2)
    page.get_by_label("Type an action").fill("Nxe5")
    page.keyboard.press("Enter")
    expect(page.locator(".moves button")).to_have_text(["Nf3", "e5", "Nxe5"])


def test_stepping_back_branching_and_taking_back(person, server):
    game = server.start("chess")
    for text in ["e4", "e5", "Nf3"]:
        server.order(game, {"act": text})
    person.open(game)
    person.press("e4")
    person.sees_ply(1)
    person.page.keyboard.press("ArrowRight")
    person.sees_ply(2)
    person.press("Play on from here")
    expect(person.page.locator(".moves button")).to_have_text(["e4", "e5"])
    person.press("Take back")
    expect(person.page.locator(".moves button")).to_have_text(["e4"])
    assert server.ask(f"games/{game}")["ply"] == 3
    before = person.centre("a1")
    person.press("Flip")
    assert person.centre("h8") == before
    person.press("Resign")
    expect(person.page.locator(".prompt")).to_have_text("Black resigns")


def test_hint_and_analysis_find_a_mate(person, server):
    game = server.start("chess", position="6k1/5ppp/8/8/8/8/8/R3K3 w - -")
    person.open(game)
    person.press("Analysis")
    expect(person.page.locator(".lines li").first).to_have_text("#1Ra8#")
    expect(person.page.get_by_label("White can expect 100%")).to_be_visible()
    expect(person.page.locator(".board .arrow")).to_have_count(3)
    person.press("Hint")
    person.page.locator(".hint button").click()
    expect(person.page.locator(".prompt")).to_have_text("White wins by checkmate")
    expect(person.page.locator(".graph polygon")).to_have_attribute("points", re.compile("^0,0 300,0 "))


def test_a_clock_runs_out(person, server):
    game = server.start("chess", clock=[1, 0])
    server.order(game, {"act": "e4"})
    person.open(game)
    expect(person.page.locator(".prompt")).to_have_text("Black loses on time", timeout=30_000)


def test_the_engine_can_be_watched(person):
    person.begin("quickchess", "Watch Motley")
    expect(person.page.locator(".moves button").nth(2)).to_be_visible(timeout=30_000)
    person.press("Pause")
    expect(person.page.get_by_role("button", name="Go on")).to_be_visible()


def test_a_record_is_saved_and_loaded(person):
    person.begin("stack")
    person.play(2, random.Random(1))
    state = person.turn()
    person.page.get_by_text("Save and share").click()
    with person.page.expect_download() as download:
        person.press("Save PGN")
    person.visit("saved")
    expect(person.page.get_by_role("heading", name="Saved games")).to_be_visible()
    person.page.locator("input[type=file]").set_input_files(download.value.path())
    loaded = person.sees_ply(state["ply"]) or person.state()
    assert loaded["id"] != state["id"] and loaded["position"] == state["position"]


def test_a_refusal_is_told(person):
    person.visit("new/chess")
    person.page.get_by_text("From a position").click()
    person.page.get_by_label("Position as FEN").fill("8/8/8 w")
    person.press("Start")
    expect(person.page.locator("#notice")).to_contain_text("no position of chess")
    assert "400" in person.errors.pop()


def test_a_closed_tab_stops_its_search(person, server):
    def searches_become(count):
        deadline = time.monotonic() + 10
        while server.ask("searches") != count:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    # With this clock the engine would think for thirty seconds.
    game = server.start("chess", [20, None], clock=[80_000, 0])
    person.open(game)
    searches_become(1)
    person.page.close()
    searches_become(0)
    assert server.ask(f"games/{game}")["ply"] == 0


def test_what_users_write_stays_text(person, motley, tmp_path):
    attack = "<img src=x onerror=alert(1)><b>x</b>"
    keys = "".join(f"{key} = '{attack}'\n" for key in ["title", "summary", "inventor", "pieces.N.name"])
    (tmp_path / "own.toml").write_text(f"format = 1\n[games.own]\nextends = 'chess'\npieces.N.moves = 'NW'\n{keys}")
    with Server(motley, tmp_path, "--variants", tmp_path / "own.toml") as server:
        person = Person(person.page, server)
        person.visit("")
        person.press("Your own")
        expect(person.page.locator(".tile:visible h2")).to_have_text([attack])
        person.open(server.ask("records?variant=own", f'[White "{attack}"]\n1. e4 *'.encode())[0])
        expect(person.page.locator("h1")).to_have_text(attack)
        expect(person.page.locator(".name.white")).to_have_text(attack)
        expect(person.page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("address", ["", "new/bizarro", "saved"])
def test_nothing_is_wider_than_a_phone(person, address):
    person.page.set_viewport_size({"width": 360, "height": 740})
    person.visit(address)
    person.page.wait_for_selector("h1")
    assert person.page.evaluate("document.documentElement.scrollWidth") == 360
