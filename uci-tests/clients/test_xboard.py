"""The real XBoard, without a screen, referees Motley against Sjaak II and against itself.

With MOTLEY_ALL=1 in the environment, Motley plays itself in every variant and not just in one for each mechanic.
"""

import os
import pathlib
import re
import subprocess

import pytest

from desktop import screen, wait_for

PEERS = pathlib.Path(__file__).resolve().parents[2] / "benches" / "peers"
# XBoard exits with 0 after any of these.
FAULTS = "Game too long|Forfeit|False win|False draw|False illegal|but bare king|on time|aborts game|rejected by|Illegal move"
FLAGS = """-noGUI -mg 2 -matchPause 10 -tc 1 -inc 1 -depth 3 -xponder -autoCallFlag true -adjudicateDrawMoves 150
    -popupExitMessage false -popupMoveErrors false -saveSettingsOnExit false -debug"""


UNJUDGED = "-xlegal -testClaims false -ruleMoves 0 -repeatsToDraw 0 -adjudicateDrawMoves 0 -depth 2"
ONE_FOR_EACH_MECHANIC = """fast-track quickchess commando peace-pawns varsity accentuated double-turns toggles switches
    pawnderable chapter exchange bojangles after-hours stack focus disc perimeters rabbit-hole alice-esque bizarro
    dice-two or spliced mine blind thief-and-police team-tuitive"""
ONE_FOR_EACH_FAMILY = "atomic capablanca courier crazyhouse giveaway makruk seirawan shogi xiangqi"
XBOARDS_OWN = f"""{ONE_FOR_EACH_FAMILY} 3check asean berolina caparandom gothic grand janus knightmate losers
    shatranj spartan suicide twokings"""
ONE_FOR_EACH_SORT_OF_RECORD = "chess cwda-clobberers-nutters chess36 cohens-error quickchess maharajah big-fish"


def play(folder, variant, first, second, *flags):
    log, games = folder / "xboard.log", folder / "games.pgn"
    command = ["timeout", "120", "xvfb-run", "-a", "xboard", "-fcp", first, "-scp", second, "-sd", PEERS]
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
    play(
        tmp_path,
        variant,
        motley,
        "sjaakii sjaak.txt",
        "-secondOptions",
        "Send O-O/O-O-O for castling=0",
        "-adjudicateDrawMoves",
        "60",
    )


@pytest.mark.parametrize(
    "variant", ["fischerandom", "chess36", "cohens-array", "maharajah", "ninerider", "tabiya", "zest"]
)
def test_xboard_referees(tmp_path, motley, variant):
    play(tmp_path, variant, motley, motley)


@pytest.mark.parametrize("variant", (XBOARDS_OWN if os.environ.get("MOTLEY_ALL") else ONE_FOR_EACH_FAMILY).split())
def test_xboard_referees_its_own_games(tmp_path, motley, variant):
    # XBoard does not know the Berolina pawn's double step.
    legality = "-xlegal" if variant == "berolina" else "-legal"
    play(tmp_path, variant, motley, motley, "-adjudicateDrawMoves", "60", legality)


def variants(usual):
    if os.environ.get("MOTLEY_ALL"):
        return subprocess.check_output([os.environ["MOTLEY"], "variants", "--names"], text=True).split()
    return usual.split()


@pytest.mark.parametrize("variant", variants(ONE_FOR_EACH_MECHANIC))
def test_motley_referees(tmp_path, motley, variant):
    flags = UNJUDGED.split()
    play(tmp_path, variant, motley, motley, *flags, "-firstOptions", f"Save games to={tmp_path / 'own.pgn'}")
    # The replay fails where a result is not that of the rules.
    subprocess.run([motley, "replay", "--quiet", tmp_path / "own.pgn"], check=True)
    results = [re.findall(r'\[Result "(.*)"\]', (tmp_path / name).read_text()) for name in ("own.pgn", "games.pgn")]
    assert results[0] == results[1]


@pytest.mark.parametrize("pairing", ["FIDE-Nutters", "Clobberers-Nutters"])
def test_fairy_maxs_names_and_letters(tmp_path, motley, pairing):
    choice = f"Variant fairy selects={pairing}"
    script = f"xboard\nprotover 2\noption {choice}\nnew\nvariant fairy\nquit\n"
    setups = [
        subprocess.check_output(it, input=script, text=True, timeout=60) for it in (motley, "/usr/games/fairymax")
    ]
    ours, theirs = (re.search(r"setup .* (\S+/\S+ w \S+)", said)[1] for said in setups)
    assert ours == theirs
    play(tmp_path, "fairy", motley, motley, "-firstOptions", choice, "-secondOptions", choice)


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


def squares_read(folder, view):
    """XBoard logs the text and the squares of each move of a record that it reads."""
    log = folder / "xboard.log"
    with screen(folder) as (start, environment):
        debug = ["-debug", "-nameOfDebugFile", log]
        start([*view, "--", "-timeDelay", "0", "-soundProgram", "", *debug], env=environment)
        wait_for(lambda: log.exists() and re.search("Parsed (game end|[A-Z]\\w+Move)", log.read_text()), "end of game")
    return re.findall(r"Parsed (\S+) into ([a-p]\d+)([a-p]\d+)", log.read_text())


@pytest.mark.parametrize("variant", variants(ONE_FOR_EACH_SORT_OF_RECORD))
def test_xboard_loads_our_records(tmp_path, motley, variant):
    record, dialogue = tmp_path / "games.pgn", tmp_path / "match.log"
    engines = ["--engine", "name=a", "--engine", "name=b", "--each", f"cmd={motley}", "nodes=300"]
    flags = ["--games", "1", "--maxmoves", "70", "--openings", "plies=0", "--pgn", record, "--log", dialogue]
    subprocess.run([motley, "match", variant, *engines, *flags], check=True, capture_output=True)
    view = [motley, "gui", "--load", record]
    if "cannot follow" in subprocess.run([*view, "--dry-run"], capture_output=True, text=True, check=False).stderr:
        assert variant not in ONE_FOR_EACH_SORT_OF_RECORD.split()
        pytest.skip("XBoard does not play it plainly")
    last_game = dialogue.read_text().rpartition("ucinewgame")[2]
    sent, read = re.findall(r"bestmove ([a-p]\d+)([a-p]\d+)", last_game), squares_read(tmp_path, view)
    assert len(read) == len(sent) > 0
    for (text, origin, target), move in zip(read, sent, strict=True):
        # Castling has two spellings of its target.
        assert origin == move[0] and (target == move[1] or text.startswith("O-O")), text


@pytest.mark.parametrize(
    ("variant", "moves"),
    [
        # A king's long capture along a rank is no castling.
        ("maharajah", "g2g4 e8e6 g4g5 e6e7 g5g6 e7d7 g6g7 d7g7 g1f3 g7d7 h1g1"),
        # Black's charging rook has the picture of a rook, which White's has not. It steps back diagonally.
        ("cwda-clobberers-nutters", "a2a3 a7a5 b2b3 a8a7 c2c3 b8c6 d2d3 a7b8 e2e3"),
    ],
)
def test_xboard_reads_moves_that_its_pictures_would_not_make(tmp_path, motley, variant, moves):
    opening, record = tmp_path / "opening.pgn", tmp_path / "games.pgn"
    opening.write_text(f'[Variant "{variant}"]\n\n{moves} *\n')
    engines = ["--engine", "name=a", "--engine", "name=b", "--each", f"cmd={motley}", "nodes=300"]
    flags = ["--games", "1", "--maxmoves", "8", "--openings", f"file={opening}", "--pgn", record]
    subprocess.run([motley, "match", variant, *engines, *flags], check=True, capture_output=True)
    read = [origin + target for _, origin, target in squares_read(tmp_path, [motley, "gui", "--load", record])]
    assert read[: len(moves.split())] == moves.split()
