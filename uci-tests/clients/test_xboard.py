"""The real XBoard, without a screen, referees Motley against Sjaak II and against itself."""

import os
import pathlib
import re
import subprocess

import pytest

PEERS = pathlib.Path(__file__).resolve().parents[2] / "benches" / "peers"
# XBoard exits with 0 after any of these.
FAULTS = "Forfeit|False win|False draw|False illegal|but bare king|on time|aborts game|rejected by|Illegal move"
FLAGS = """-noGUI -mg 2 -matchPause 10 -tc 1 -inc 1 -depth 3 -xponder -autoCallFlag true -adjudicateDrawMoves 150
    -popupExitMessage false -popupMoveErrors false -saveSettingsOnExit false -debug"""


def play(folder, variant, first, second, *flags):
    log, games = folder / "xboard.log", folder / "games.pgn"
    command = ["timeout", "300", "xvfb-run", "-a", "xboard", "-fcp", first, "-scp", second, "-sd", PEERS]
    command += [*FLAGS.split(), *flags, "-soundProgram", "", "-variant", variant]
    command += ["-sgf", games, "-nameOfDebugFile", log]
    environment = {**os.environ, "HOME": str(folder), "PATH": os.environ["PATH"] + ":/usr/games"}
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=True)
    said = log.read_text(errors="replace") + run.stderr.decode(errors="replace")
    assert [line for line in said.splitlines() if re.search(FAULTS, line)] == []
    assert len(re.findall(r'\[Result "(1-0|0-1|1/2-1/2)"\]', games.read_text())) == 2


@pytest.mark.parametrize(
    "variant",
    ["normal", "cwda-fide-nutters", "cwda-clobberers-rookies", "cwda-nutters-clobberers", "cohens-error"],
)
def test_against_sjaak(tmp_path, motley, variant):
    # XBoard reads O-O and O-O-O with one stride, and the Clobberers' king has two.
    play(tmp_path, variant, motley, "sjaakii sjaak.txt", "-secondOptions", "Send O-O/O-O-O for castling=0")


@pytest.mark.parametrize(
    "variant", ["fischerandom", "chess36", "cohens-array", "maharajah", "ninerider", "tabiya", "zest"]
)
def test_xboard_referees(tmp_path, motley, variant):
    play(tmp_path, variant, motley, motley)


@pytest.mark.parametrize("variant", ["fast-track", "quickchess", "commando", "juiced", "varsity"])
def test_motley_referees(tmp_path, motley, variant):
    play(tmp_path, variant, motley, motley, "-xlegal", "-testClaims", "false")


@pytest.mark.parametrize(
    ("file", "variant", "flags"),
    [
        ("army", "cwda-frogs-nutters", ""),
        ("berolina", "berolina", "-xlegal -testClaims false"),
        ("knightmate", "knightmate", ""),
        ("los-alamos", "los-alamos", ""),
    ],
)
def test_a_users_game(tmp_path, motley, file, variant, flags):
    command = f"{motley} --variants {PEERS.parents[1] / 'examples' / file}.toml"
    play(tmp_path, variant, command, command, *flags.split())
