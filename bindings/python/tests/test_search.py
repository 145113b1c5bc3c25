"""Searches from Python: their results, and how they end."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import motley
import pytest

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"


def test_a_mate_is_found_and_other_lines_follow():
    found = motley.Engine().analyse(motley.Game("chess", BACK_RANK), depth=4, multipv=3)
    assert (found.action, found.pv, found.mate, found.score, found.wdl) == ("a1a8", ["a1a8"], 1, None, (1000, 0, 0))
    assert len({line.pv[0] for line in found.lines}) == 3


def test_a_seed_repeats_a_secret_choice_and_chance_has_no_action():
    choices = [motley.Engine().analyse(motley.Game("mine"), nodes=50, seed=seed).action for seed in 2 * list(range(6))]
    assert choices[:6] == choices[6:] and len(set(choices)) > 1
    assert motley.Engine().analyse(motley.Game("dice"), nodes=200).action is None


def test_other_threads_run_during_a_search_and_can_stop_it():
    engine, game, stop, refusals = motley.Engine(), motley.Game(), threading.Event(), []

    def intrude():
        # The engine is taken only while the other search runs, so this thread is running beside it.
        while not refusals:
            try:
                engine.analyse(game, nodes=1)
            except motley.Error as error:
                refusals.append(str(error))
            stop.wait(0.01)
        stop.set()

    threading.Timer(0.05, intrude).start()
    assert engine.analyse(game, stop=stop).action in game.legal_actions()
    assert "searching already" in refusals[0]


@pytest.mark.parametrize("work", ["engine.analyse(game, time=3600)", "game.perft(12)"])
def test_ctrl_c_ends_long_work_and_all_goes_on(work):
    # A shell's background job inherits an ignored SIGINT, and Python then installs no handler for it.
    script = f"""import motley, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
engine, game = motley.Engine(), motley.Game()
threading.Timer(0.3, print, ["working"], {{"flush": True}}).start()
try:
    {work}
except KeyboardInterrupt:
    print(game.perft(1), engine.analyse(game, depth=1).depth)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as python:
        assert python.stdout.readline() == "working\n"
        python.send_signal(signal.SIGINT)
        assert python.communicate(timeout=60)[0] == "20 1\n"


def count(game):
    return game.perft(3), motley.Engine().analyse(game, depth=2).depth


def test_a_forked_process_counts_and_searches_too():
    game = motley.Game()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert count(game) == pool.apply_async(count, [game]).get(60) == (8902, 2)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({}, "needs a limit"), ({"nodes": -1}, "nodes"), ({"time": float("nan")}, "time"), ({"depth": 10**30}, "depth")],
)
def test_bad_limits_are_refused(settings, cause):
    with pytest.raises(motley.Error, match=cause):
        motley.Engine().analyse(motley.Game(), **settings)


def test_a_finished_game_and_an_impossible_engine_are_refused():
    with pytest.raises(motley.Error, match="over"):
        motley.Engine().analyse(motley.Game("chess", "R5k1/5ppp/8/8/8/8/8/4K3 b - -"), depth=1)
    with pytest.raises(motley.Error, match="threads"):
        motley.Engine(threads=0)
