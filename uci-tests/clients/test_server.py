"""`motley serve`, without a browser."""

import json
import os
import random
import re
import socket
import subprocess
import time

import pytest

from browser import Server
from desktop import wait_for

SECRETS = ["mine", "blind", "chesstego", "team-tuitive", "thief-and-police", "bizarro"]


@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.org"}, {"Host": "127.0.0.1:1"}, {"Origin": "http://example.org"}, {"Origin": "null"}],
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    for path in ["", "api/games"]:
        assert server.raw(path, headers={"Origin": server.url})[0] == 200
        assert server.raw(path, headers=headers)[0] == 403


def test_a_busy_port_is_named(motley, server, tmp_path):
    command = [motley, "serve", "--no-open", "--folder", tmp_path, "--port", server.port]
    failure = subprocess.run(command, check=False, capture_output=True, text=True, timeout=60)
    assert failure.returncode == 1 and f"port {server.port} is in use" in failure.stderr


def test_a_restart_loses_no_game(motley, tmp_path):
    with Server(motley, tmp_path) as server:
        games = [server.start(name, [None, 2], clock=[600, 5]) for name in ["stack", "mine", "spliced", "or"]]
        for game in games:
            for _ in range(12):
                state = server.ask(f"games/{game}")
                # Dice and the engine's mistakes differ from run to run, and may end a game early.
                if not state["time"]["ending"]:
                    server.order(game, {"act": state["legal"][-1]["text"]} if state["legal"] else "go-on")
        games.append(server.start("chess", [None, 2], clock=[600, 5]))
        server.order(games[-1], {"act": "e2e4"})
        server.order(games[-1], "go-on")
        server.order(games[-1], "resign")
        before = [server.ask(f"games/{game}") for game in games]
    with Server(motley, tmp_path) as server:
        assert {game["id"] for game in server.ask("games")} == set(games)
        for old in before:
            new = server.ask(f"games/{old['id']}")
            assert new["time"].pop("clocks") == pytest.approx(old["time"].pop("clocks"), abs=10_000)
            assert new == old


@pytest.mark.parametrize("viewer", ["white", "black"])
@pytest.mark.parametrize("name", SECRETS)
def test_no_reply_depends_on_a_secret(server, name, viewer):
    """Two games differ in the opponent's secret choices. While they look alike by the rules, all replies are alike."""

    def replies(game, ply=None):
        reply = server.ask(f"games/{game}?viewer={viewer}" + ("" if ply is None else f"&ply={ply}"))
        return {**reply, "id": None}

    def played(actions):
        return server.ask(f"records?variant={name}", f"{' '.join(actions)} *".encode())[0]

    def last_seen(game):
        return replies(game)["played"][-1]["text"]

    rng, lines, twins, compared = random.Random(1), [[], []], [played([]), played([])], 0
    for _ in range(130 if os.environ.get("MOTLEY_ALL") else 45):
        states = [server.ask(f"games/{game}") for game in twins]
        texts = [[it["text"] for it in state["legal"]] for state in states]
        if not all(texts):
            break
        first = rng.choice([text for text in texts[0] if text in texts[1]] or texts[0])
        one = played([*lines[0], first])
        seen = last_seen(one)
        others = [text for text in texts[1] if text != first and "_" in seen]
        # Any other choice that the viewer is told of in the same words, or else the same one.
        for text in [*rng.sample(others, min(3, len(others))), *([first] if first in texts[1] else [])]:
            if last_seen(two := played([*lines[1], text])) == seen:
                break
            server.raw(f"api/games/{two}", method="DELETE")
        else:
            lines[1], twins[1] = lines[0], twins[0]
            continue
        for game in set(twins):
            server.raw(f"api/games/{game}", method="DELETE")
        lines, twins = [[*lines[0], first], [*lines[1], text]], [one, two]
        if any(server.ask(f"games/{game}/time")["ending"] for game in twins):
            break
        other = "black" if viewer == "white" else "white"
        truths = [json.dumps(server.ask(f"games/{game}?viewer={other}")["played"]) for game in twins]
        compared += truths[0] != truths[1]
        assert replies(twins[0]) == replies(twins[1])
        earlier = rng.randrange(states[0]["ply"] + 1)
        assert replies(twins[0], earlier) == replies(twins[1], earlier)
    # There the second player's choice is shown as soon as it is made.
    assert compared or (name, viewer) in [("thief-and-police", "black"), ("bizarro", "white")]


def test_every_variant_is_shown_all_through_a_random_game(server):
    rng = random.Random(int(os.environ.get("SEED", "1")))
    for card in server.ask("variants")["games"]:
        state = server.ask(f"games/{server.start(card['name'])}")
        while state["ply"] < int(os.environ.get("PLIES", "12")) and not state["time"]["ending"]:
            command = {"act": rng.choice(state["legal"])["text"]} if state["legal"] else "go-on"
            server.ask(f"games/{state['id']}", {"command": command, "ply": state["ply"]})
            state = server.ask(f"games/{state['id']}")
            assert state["legal"] or state["is_automatic"] or state["time"]["ending"]
        assert card["themes"], card["name"]


def test_the_engines_secrets_cannot_be_asked_for(server):
    game = server.start("mine", [0, None])
    assert server.order(game, "go-on")["played"][0]["text"] == "mine:_"
    question = {"ply": 0, "milliseconds": 1, "lines": 1}
    for path, body in [
        ("?viewer=white", None),
        ("/record", None),
        ("/analysis", question),
        ("/analysis", {**question, "viewer": "white"}),
        ("", {"command": "branch", "ply": 1, "viewer": "white"}),
    ]:
        status, cause = server.raw(f"api/games/{game}{path}", body)
        assert status in (400, 403) and "secrets" in cause
    assert server.order(game, "resign")["played"][0]["text"] != "mine:_"


def refusal(server, game, command, ply):
    status, cause = server.raw(f"api/games/{game}", {"command": command, "ply": ply})
    assert status == 400
    return cause


@pytest.mark.parametrize("levels", [[0, None], [None, None]])
def test_a_game_does_not_go_on_with_secrets_that_were_shown(server, levels):
    game = server.start("mine", levels)
    server.order(game, "go-on" if levels[0] == 0 else {"act": "mine:c5"})
    assert "secrets" in refusal(server, game, "branch", 1)
    server.order(game, "resign")
    assert "secrets" in refusal(server, game, "take-back", 1)
    assert "secrets" in refusal(server, game, "branch", 1)
    assert server.ask(f"games/{game}", {"command": "branch", "ply": 0})["ply"] == 0


def test_an_action_that_revealed_something_is_not_taken_back(server):
    game = server.start("mine")
    for text in ["mine:c5", "mine:e4", "d2d4"]:
        server.order(game, {"act": text})
    assert server.order(game, "take-back")["ply"] == 2
    # Even a capture that sets off no mine shows where the mine is not.
    for text in ["e2e4", "d7d5", "e4d5"]:
        server.order(game, {"act": text})
    assert "secrets" in refusal(server, game, "take-back", 5)


def test_a_flag_falls_to_a_draw_if_the_opponent_cannot_win(server):
    game = server.start("chess", clock=[1, 0], position="4k3/8/8/8/8/8/8/R3K3 b - -")
    server.order(game, {"act": "Ke7"})
    assert wait_for(lambda: server.ask(f"games/{game}/time")["ending"], "flag").startswith("Draw")


def test_a_faulty_game_does_not_keep_the_others_from_loading(server):
    report = server.ask("records?report=true", b"1. e5 *\n\n1. e4 *")
    assert len(report["ids"]) == 1 and "game 1 is left out: line 1: 'e5'" in report["warnings"][0]


def test_a_file_error_names_its_file(motley, tmp_path):
    with Server(motley, tmp_path / "games") as server:
        (tmp_path / "games").rmdir()
        status, cause = server.raw("api/games", {"variant": "chess", "levels": [None, None]})
        assert status >= 400 and str(tmp_path / "games") in cause


def test_bad_requests_are_refused_with_their_cause(server):
    game = f"api/games/{server.start('chess')}"
    new = {"variant": "chess", "levels": [None, None]}
    for path, body, cause in [
        ("api/games", {**new, "variant": "chesss"}, "nearest name is 'chess'"),
        ("api/games", {**new, "levels": [21, None]}, "from 0 to 20"),
        ("api/games", {**new, "clock": [1e30, -1]}, "24 hours"),
        ("api/games", b"{", "JSON"),
        ("api/games/..%2F..%2Fother", None, "16 hexadecimal digits"),
        ("api/games/0123456789abcdef", None, "no such game"),
        ("api/records", b"1. e4 e4 *", "line 1: 'e4' is not a legal action"),
        ("api/records", b"1. e4 *\n" * 101, "at most 100 games"),
        ("api/records", b"Nf3 Nf6 Ng1 Ng8 " * 1001, "at most 4000 actions"),
        (game, {"command": {"act": "e5"}, "ply": 0}, "not a legal action"),
        (game, {"command": {"act": "e4"}, "ply": 1}, "moved on"),
        (game, {"command": "go-on", "ply": 0}, "not the engine's"),
        (game, {"command": "take-back", "ply": 0}, "no action of yours"),
        (f"{game}?ply=1", None, "only 0 actions"),
        (f"{game}/analysis", {"ply": 0, "milliseconds": 10_001, "lines": 1}, "at most 10000"),
    ]:
        status, text = server.raw(path, body)
        assert 400 <= status < 500 and cause in text, (path, text)


def post(server, path, body, length):
    connection = socket.create_connection(("127.0.0.1", int(server.port)), timeout=60)
    headers = f"Host: 127.0.0.1:{server.port}\r\nContent-Type: application/json\r\nContent-Length: {length}"
    connection.sendall(f"POST /api/{path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
    return connection


def test_a_large_body_is_refused_unread(server):
    with post(server, "records", "", 2**20 + 1) as connection:
        assert b" 413 " in connection.recv(100)


def test_a_ninth_search_is_refused_while_play_goes_on(server):
    game, question = server.start("chess"), {"ply": 0, "milliseconds": 10_000, "lines": 1}
    body, deadline = json.dumps(question), time.monotonic() + 9
    connections = [post(server, f"games/{game}/analysis", body, len(body)) for _ in range(8)]
    while server.ask("searches") < 8:
        assert time.monotonic() < deadline
    assert server.raw(f"api/games/{game}/analysis", question) == (429, "at most 8 searches run at once; close a tab")
    assert server.order(game, {"act": "e4"})["ply"] == 1
    for connection in connections:
        connection.close()


def test_the_number_of_games_is_limited(motley, tmp_path):
    with Server(motley, tmp_path) as server:
        ids = [game for _ in range(10) for game in server.ask("records", b"1. e4 *\n" * 100)]
        assert server.raw("api/records", b"1. e4 *") == (429, "at most 1000 games are kept; delete some first")
        assert server.raw(f"api/games/{ids[0]}", method="DELETE")[0] == 200
        assert server.ask("records", b"1. e4 *")


def test_the_rules_of_every_game_link_to_something_and_name_no_internals(server):
    games = server.ask("variants")["games"]
    addresses = {f"#/new/{game['name']}" for game in games}
    for game in games:
        rules = "".join(markup for _, markup in server.ask(f"variants/{game['name']}")["sections"])
        links = re.findall(r'href="([^"]*)"', rules)
        assert [link for link in links if link not in addresses and not link.startswith("http")] == [], game["name"]
        names = [
            name for name in re.findall("<code>(.*?)</code>", rules) if "-" in name and f"#/new/{name}" in addresses
        ]
        assert names == [] and not re.search(r"[Pp]erft|UCI", rules), game["name"]
