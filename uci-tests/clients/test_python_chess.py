"""python-chess drives both protocols, and checks every move against its own rules."""

import random
import subprocess

import chess
import chess.engine
import chess.pgn
import pytest
from chess.engine import Limit, SimpleEngine


@pytest.fixture(params=[SimpleEngine.popen_uci, SimpleEngine.popen_xboard], ids=["uci", "xboard"])
def engine(request, motley):
    with request.param(motley, timeout=60) as running:
        yield running


@pytest.mark.parametrize("ponder", [False, True])
@pytest.mark.parametrize("array", [None, 0, 707])
def test_it_beats_random_moves(engine, array, ponder):
    board = chess.Board() if array is None else chess.Board.from_chess960_pos(array)
    rng = random.Random(1)
    while not (board.is_game_over() or board.is_repetition() or board.halfmove_clock >= 100):
        if board.turn == chess.WHITE:
            board.push(engine.play(board, Limit(depth=7), ponder=ponder).move)
        else:
            board.push(rng.choice(list(board.legal_moves)))
    assert board.result() == "1-0"


def test_a_clock(engine):
    board = chess.Board()
    clock = Limit(white_clock=1, black_clock=1, white_inc=0.01, black_inc=0.01)
    assert engine.play(board, clock).move in board.legal_moves


def test_analysis_finds_mate(engine):
    info = engine.analyse(chess.Board("7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"), Limit(depth=8))
    assert info["score"].white() == chess.engine.Mate(2)
    assert len(info["pv"]) == 3


def test_root_moves(engine):
    only = chess.Move.from_uci("h2h3")
    assert engine.analyse(chess.Board(), Limit(depth=4), root_moves=[only])["pv"][0] == only


def test_it_reads_the_arenas_records(tmp_path, motley):
    name = 'The "Turk" <b>'
    engines = ["--engine", f"name={name}", "--engine", "name=b", "proto=xboard"]
    command = [motley, "match", *engines, "--each", f"cmd={motley}", "depth=2", "--games", "8"]
    subprocess.run([*command, "--variant", "chess,zest", "--pgn", tmp_path / "games.pgn"], check=True)
    with open(tmp_path / "games.pgn") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert len(games) == 8
    for game in games:
        assert game.errors == []
        assert game.end().board().result(claim_draw=True) == game.headers["Result"]
    assert games[0].headers["White"].replace("\\", "") == name
