"""Games with hidden information, and Spliced."""

from __future__ import annotations

import pathlib
import random
import re
import unittest

from core import BLACK, CHANCE, DRAW, GAMES, PASS, WHITE, Chess, Game, Unit, at, name, other, perft
from games import blind, chesstego, mine, spliced, team_tuitive, thief_and_police  # noqa: F401
from playout import pick

RULES = pathlib.Path(__file__).resolve().parents[3] / "crates" / "catalogue" / "pages"


def position(units: str, rest: str = "w -") -> str:
    """A position from a list such as "Ke1 pd7"."""
    letters = {unit[1:]: unit[0] for unit in units.split()}
    rows = "/".join("".join(letters.get(file + rank, ".") for file in "abcdefgh") for rank in "87654321")
    return re.sub(r"\.+", lambda gap: str(len(gap.group())), rows) + " " + rest


class Case(unittest.TestCase):
    def expect(self, state: Game, prefix: str, endings: str) -> None:
        """The actions that begin with a prefix are exactly those with these endings."""
        found = {text[len(prefix) :] for text in state.actions() if text.startswith(prefix)}
        self.assertEqual(found, set(endings.split()))

    def offers(self, state: Game, legal: str = "", illegal: str = "") -> None:
        self.assertEqual(set(legal.split()) - set(state.actions()), set())
        self.assertEqual(set(illegal.split()) & set(state.actions()), set())

    def holds(self, state: Game, units: str) -> None:
        """Squares and their labels, such as "e4=P e2=."."""
        for item in units.split():
            square, label = item.split("=")
            self.assertEqual(state.label(at(square)), label, square)

    def seen(self, state: Game, action: str, white: str, black: str = "") -> None:
        self.assertEqual((state.observed(action, WHITE), state.observed(action, BLACK)), (white, black or white))


def arranged(white: str, black: str, files: str, ranks: tuple) -> list:
    squares = [file + str(rank) for rank in ranks for file in files]
    return [f"{kind}@{square}" for kind, square in zip(white + black, squares)]


def stratego_setup(white: str = "F123344555777S999999", black: str = "1F23344555777S999999") -> list:
    return arranged(white, black, "abcdefghij", (1, 3, 10, 8))


def mixed(units: str, side: str = "w", over: str = "") -> Game:
    """Chess units such as "Ka1", and Stratego pieces such as "w5c3", or "b9c4*" when face up."""
    state = GAMES["chesstego"](f"10/10/10/10/10/10/10/10/10/10 {side} -")
    for item in units.split():
        owner, kind, square, face_up = re.fullmatch(r"([wb]?)(.)([a-j]\d+)(\*?)", item).groups()
        white = owner == "w" if owner else kind.isupper()
        state.board[at(square)] = Unit(WHITE if white else BLACK, kind.upper())
        if face_up:
            state.open.add(at(square))
    state.results = dict(item.split("=") for item in over.split())
    return state


ROYALS = "Ka1 kj9 wFj1 bFa9 "


class Chesstego(Case):
    def test_array(self):
        state = GAMES["chesstego"]()
        for rank, row in ((2, "PRNBQKBNRP"), (9, "prnbqkbnrp")):
            self.assertEqual("".join(state.label((file, rank - 1)) for file in range(10)), row)

    def test_set_up(self):
        state, actors = GAMES["chesstego"](), []
        self.expect(state, "", " ".join(f"{kind}@a1" for kind in "FS1234579"))
        self.offers(state.play("F@a1 3@b1 3@c1"), "4@d1", "F@d1 3@d1")
        for action in stratego_setup():
            actors.append(state.actor())
            state = state.play(action)
        self.assertEqual(actors, [WHITE] * 20 + [BLACK] * 20)
        self.assertEqual((state.actor(), state.open), (WHITE, set()))
        self.assertEqual(state.rights, {at(s) for s in ("b2", "i2", "b9", "i9")})
        self.assertEqual(len(state.actions()), 4 + 4 + 6 * 5)

    def test_how_pieces_move(self):
        state = mixed(ROYALS + "w5c3 wSh3 w9e5 Pe7 ne3 b4g5 b4i2 Nb5")
        self.expect(state, "c3", "c2 c4 b3 d3")
        self.expect(state, "h3", "h2 h4 g3 i3")
        self.expect(state, "e5", "e6 e4 d5 c5 f5 g5")
        self.expect(state, "j1", "i1 j2")

    def test_chess_units_do_not_take_stratego_pieces(self):
        self.expect(mixed(ROYALS + "Rc3 b9c4 w9d3 nb3 b9c2"), "c3", "b3")

    def test_strikes(self):
        for striker, defender, left in [
            ("2", "3", "w2*"),
            ("9", "7", "b7*"),
            ("5", "5", "."),
            ("S", "1", "wS*"),
            ("1", "S", "w1*"),
            ("S", "9", "b9*"),
            ("9", "S", "w9*"),
            ("S", "S", "."),
            ("1", "2", "w1*"),
        ]:
            state = mixed(ROYALS + f"w{striker}e5 b{defender}e6")
            self.holds(state.play("e5e6"), f"e5=. e6={left}")
            self.seen(state, "e5e6", f"e5e6:shows-{striker}-{defender}".lower())

    def test_face_up_goes_with_the_piece_and_a_slide_stays_face_down(self):
        self.holds(mixed(ROYALS + "w5e5*").play("e5e6"), "e6=w5*")
        self.holds(mixed(ROYALS + "w9e5").play("e5e8"), "e8=w9")

    def test_shuttling(self):
        state = mixed(ROYALS + "w5c3 b7e3 b5h8").play("c3c4 j9j8 c4c3 j8j7 c3c4")
        self.expect(state.play("j7j6"), "c4", "b4 d4 c5")
        self.offers(state.play("j7j6 a1b1 j6j5"), "c4c3")
        self.offers(mixed(ROYALS + "w5c3 b9h3").play("c3c4 j9j8 c4c3 j8j7 c3c4 h3c3"), "c4c3")
        self.offers(mixed(ROYALS).play("j1i2 j9j8 i2j1 j8j7 j1i2 j7j6"), "i2i3", "i2j1")

    def test_stratego_pieces_and_check(self):
        self.offers(mixed(ROYALS + "b1a2"), "j1j2")
        self.expect(mixed(ROYALS + "w5a3 ra7"), "a3", "a2 a4")
        self.expect(mixed(ROYALS + "w5b3 ra7"), "b3", "a3")
        self.assertTrue(mixed(ROYALS + "Rj3 w5j5").play("j5i5").in_check(BLACK))
        self.offers(mixed(ROYALS + "b1j3"), "j1j2")

    def test_a_blind_strike_must_be_safe_whatever_it_meets(self):
        for defender in "S59":
            self.offers(mixed(ROYALS + f"w5a3 b{defender}a4 ra7"), "", "a3a4")
        self.offers(mixed(ROYALS + "w5a3 b9a4* ra7"), "a3a4")
        self.offers(mixed(ROYALS + "w5a3 b1a4* ra7"), "a3a4")
        self.offers(mixed(ROYALS + "w5a3 b5a4* ra7"), "", "a3a4")

    def test_double_step_and_en_passant(self):
        self.expect(mixed(ROYALS + "Pe2 w5e3"), "e2", "")
        self.holds(mixed(ROYALS + "Pe2 pd4").play("e2e4 d4e3"), "e3=p e4=.")
        self.expect(mixed(ROYALS + "pe9", "b"), "e9", "e8 e7")

    def test_castling(self):
        def ready(extra=""):
            state = mixed("Kf2 Rb2 Ri2 kf9 wFj1 bFa9 " + extra)
            state.begin()
            return state

        self.holds(ready().play("f2h2"), "h2=K g2=R i2=. f2=.")
        self.holds(ready().play("f2d2"), "d2=K e2=R b2=.")
        self.offers(ready("w5c2"), "f2h2", "f2d2")
        self.offers(ready("rg7"), "f2d2", "f2h2")
        self.offers(ready().play("i2i3 a9a8 i3i2 a8a7"), "f2d2", "f2h2")
        self.offers(ready().play("f2f3 a9a8 f3f2 a8a7"), "", "f2d2 f2h2")

    def test_a_pawn_must_promote_to_something_lost(self):
        state = mixed(ROYALS + "Pe9 Qb1 Rc1 Rd1 w1e1 w3f1 w3g1 w4h1").play("e9e10")
        self.assertEqual(state.actor(), WHITE)
        self.expect(state, "", "e10=b e10=n e10=s e10=2 e10=4 e10=5 e10=7 e10=9")
        self.holds(state.play("e10=9"), "e10=w9*")
        self.seen(state, "e10=9", "e10=9")
        self.assertEqual(state.play("e10=b").actor(), BLACK)

    def test_a_pawn_with_nothing_to_become(self):
        army = "Ka1 Pe9 Qb1 Rc1 Rd1 Bb2 Bc2 Ng1 Nh1 "
        self.expect(mixed(army + "kj9", over="stratego=1-0"), "e9", "")
        self.assertTrue(mixed(army + "kf10", "b", "stratego=1-0").in_check(BLACK))

    def test_pieces_may_change_games(self):
        state = mixed(ROYALS + "Re5").play("e5e10")
        self.expect(state, "", "0000 " + " ".join(f"e10={kind}" for kind in "s1234579"))
        self.assertEqual(state.play("0000 a9a8 e10f10").actor(), BLACK)
        state = mixed(ROYALS + "w5e9").play("e9e10")
        self.expect(state, "", "0000 e10=q e10=r e10=b e10=n")
        self.seen(state, "e10=q", "e10=q:shows-5")
        self.seen(state, PASS, PASS)
        self.expect(mixed(ROYALS + "b5e2", "b").play("e2e1"), "e1=", "q r b n")

    def test_arrivals_without_a_choice(self):
        for state, move in [
            (mixed("Ke9 kj5 wFj1 bFa9"), "e9e10"),
            (mixed("Ka1 kj5 wFe9 bFa9"), "e9e10"),
            (mixed(ROYALS + "w5e9 b4e10"), "e9e10"),
            (mixed("wFj1 bFa9 w5e9", over="chess=1-0"), "e9e10"),
            (mixed("Ka1 kj5 Re9", over="stratego=1-0"), "e9e10"),
        ]:
            self.assertEqual(state.play(move).actor(), BLACK)
        self.assertEqual(mixed(ROYALS + "w5e9 b7e10").play("e9e10").actor(), WHITE)

    def test_taking_the_flag(self):
        state = mixed(ROYALS + "wSb9 b1e5")
        self.seen(state, "b9a9", "b9a9:shows-s-f")
        state = state.play("b9a9")
        self.assertEqual(sorted(map(name, state.board)), ["a1", "j9"])
        self.assertEqual((state.actor(), state.result(), state.results), (BLACK, None, {"stratego": "1-0"}))
        self.offers(mixed(ROYALS + "wSb9 b1a3 ra7"), "", "b9a9")

    def test_taking_the_flag_can_uncover_mate(self):
        state = mixed("Ka1 kj10 Ri1 Rj2 wFc1 b5j5 bFa9 wSb9")
        self.seen(state, "b9a9", "b9a9:shows-s-f:mate")
        self.assertEqual(state.play("b9a9").result(), "1-0")

    def test_mate_leaves_the_stratego_game(self):
        units = "Ka1 kj10 Ri1 Rc2 wFc1 bFa9 "
        self.seen(mixed(units + "b5b5"), "c2j2", "c2j2:mate")
        state = mixed(units + "b5b5").play("c2j2")
        self.assertEqual((state.actor(), state.result(), len(state.board)), (BLACK, None, 3))
        self.seen(mixed(units + "b9b5"), "c2j2", "c2j2")

    def test_stalemate_needs_both_armies_stuck(self):
        units = "Ka1 kj10 Ri1 Rb8 wFc1 bFa10 "
        self.seen(mixed(units), "b8b9", "b8b9")
        state = mixed(units + "Na9 Nb10")
        self.seen(state, "b8b9", "b8b9:stalemate")
        self.expect(state.play("b8b9"), "a10", "a9 b9 b10")

    def test_no_stratego_move_loses(self):
        state = mixed("wFc1 bFa10 w5a9 w5b10 w5b8", over="chess=1/2-1/2")
        self.seen(state, "b8b9", "b8b9:stuck")
        self.assertEqual(state.play("b8b9").result(), "1-0")

    def test_one_win_each_is_a_draw(self):
        for chess, result in (("0-1", DRAW), ("1-0", "1-0"), (DRAW, "1-0")):
            state = mixed("wFj1 bFa9 w5b9", over=f"chess={chess}").play("b9a9")
            self.assertEqual((state.result(), state.actions()), (result, {}))

    def test_what_the_set_up_shows(self):
        self.seen(GAMES["chesstego"](), "F@a1", "F@a1", "_@a1")
        state = GAMES["chesstego"]().play(" ".join(stratego_setup()[:-1]))
        self.seen(state, "9@j8", "_@j8:shows-a1-b10", "9@j8:shows-a1-b10")
        self.seen(state.play("9@j8"), "a3a4", "a3a4")


WHITE_WINS = " card:13 card:13 card:1 card:1 "
BLACK_WINS = " card:1 card:1 card:13 card:13 "
TIE = " card:7 card:7 card:7 card:7 "


class TeamTuitive(Case):
    def test_battle(self):
        state, actors = GAMES["team-tuitive"](), []
        for card in (13, 2, 7, 9):
            self.expect(state, "", " ".join(f"card:{value}" for value in range(1, 14)))
            actors.append(state.actor())
            state = state.play(f"card:{card}")
        self.assertEqual(actors + [state.actor()], [WHITE, WHITE, BLACK, BLACK, BLACK])
        self.assertEqual(len(state.actions()), 20)
        self.offers(state.play("e7e5"), "card:2", "card:13")
        self.offers(state.play("e7e5 card:2"), "card:13", "card:2")

    def test_a_team_may_move_twice_running(self):
        self.offers(GAMES["team-tuitive"]().play(WHITE_WINS + "e2e4 card:9 card:9 card:2 card:2"), "e4e5", PASS)

    def test_ties(self):
        start = GAMES["team-tuitive"]()
        self.offers(start.play(TIE + "e2e4 e7e5"), "card:1")
        self.offers(start.play(WHITE_WINS + "e2e4" + TIE + "e7e5 g1f3"), "card:1")
        self.offers(start.play(BLACK_WINS + "e7e5" + TIE + "e2e4 g8f6"), "card:2")

    def test_check_is_answered_without_a_battle(self):
        state = GAMES["team-tuitive"](position("Ke1 Ra1 kd8 rh5"))
        self.offers(state.play(WHITE_WINS + "a1d1 d8c7"), "card:1")
        self.offers(state.play(TIE + "a1d1 d8c7"), "card:1")
        self.offers(state.play(TIE + "a1a2 h5h1 e1e2"), "card:1")

    def test_a_reply_that_checks_is_answered_too(self):
        state = GAMES["team-tuitive"](position("Kf1 Ra1 kh8 ne6 bc5 qd6")).play(WHITE_WINS + "a1a8 d6f8")
        self.offers(state, "a8f8 f1e2", "card:1")

    def test_hands_refill(self):
        state = GAMES["team-tuitive"]()
        for card in range(1, 14):
            self.assertEqual(len(state.actions()), 14 - card)
            state = state.play(f"card:{card} " * 4 + ("g1f3 g8f6" if card % 2 else "f3g1 f6g8"))
        self.assertEqual(perft(state, 2), 13 * 13)

    def test_mate_and_stalemate(self):
        self.assertEqual(GAMES["team-tuitive"](position("Kb6 Rh1 ka8")).play(WHITE_WINS + "h1h8").result(), "1-0")
        stuck = GAMES["team-tuitive"](position("Kb6 Qc7 ka8"))
        self.assertIsNone(stuck.result())
        self.assertEqual(stuck.play(BLACK_WINS).result(), DRAW)
        self.assertEqual(stuck.play(WHITE_WINS + "c7b7").result(), "1-0")

    def test_en_passant(self):
        state = GAMES["team-tuitive"](position("Ka1 Pe2 kh8 pd4")).play(WHITE_WINS + "e2e4")
        self.offers(state.play(BLACK_WINS), "d4e3")
        self.offers(state.play("card:9 card:9 card:2 card:2 a1a2" + BLACK_WINS), "", "d4e3")

    def test_what_is_seen(self):
        state = GAMES["team-tuitive"]()
        for action, white, black in [
            ("card:13", "card:13", "card:_"),
            ("card:2", "card:2", "card:_"),
            ("card:7", "card:_", "card:7"),
            ("card:9", "card:_:shows-13-2-7-9", "card:9:shows-13-2-7-9"),
            ("e7e5", "e7e5", "e7e5"),
        ]:
            self.seen(state, action, white, black)
            state = state.play(action)


def mined(white: str, black: str, units: str = "", rest: str = "w -") -> Game:
    return GAMES["mine"](position(units, rest) if units else None).play(f"mine:{white} mine:{black}")


class Mine(Case):
    def test_laying(self):
        state = GAMES["mine"]()
        self.assertEqual((state.actor(), state.play("mine:e1").actor(), perft(state, 2)), (WHITE, BLACK, 64 * 64))
        self.seen(state, "mine:d4", "mine:d4", "mine:_")
        self.seen(state.play("mine:d4"), "mine:d4", "mine:_", "mine:d4")
        self.assertEqual(perft(mined("e4", "d5"), 2), 400)

    def test_goes_off_once(self):
        state = mined("a3", "d5").play("e2e4 d7d5 b1c3 a7a6")
        self.seen(state, "e4d5", "e4d5:mine")
        state = state.play("e4d5")
        self.holds(state, "e4=. d5=p")
        self.seen(state.play("a6a5"), "c3d5", "c3d5")
        self.holds(state.play("a6a5 c3d5"), "d5=N")

    def test_steps_and_the_owner_are_safe(self):
        state = mined("d5", "e4").play("e2e4 d7d5 e4d5")
        self.holds(state, "d5=P")
        self.holds(state.play("d8d5"), "d5=P d8=.")

    def test_two_mines_on_one_square(self):
        state = mined("d5", "d5").play("e2e4 d7d5 b1c3 a7a6 e4d5 a6a5 c3d5 d8d5")
        self.holds(state, "d5=N d8=. e4=.")

    def test_en_passant(self):
        moves = "e2e4 a7a6 e4e5 d7d5 e5d6"
        self.holds(mined("a3", "d5").play(moves), "e5=. d6=. d5=p")
        self.holds(mined("a3", "d6").play(moves), "d6=P d5=.")

    def test_promotion_and_castling_right(self):
        state = mined("a3", "a8", "Ke1 Pb7 ke8 ra8", "w q")
        self.expect(state, "b7a8", "q r b n")
        self.seen(state, "b7a8q", "b7a8q:mine")
        self.holds(state.play("b7a8q e8c8"), "b7=. d8=r")

    def test_losing_by_a_mine(self):
        for units, move in [("Kd4 ke8 pd5", "d4d5"), ("Kd1 Rd2 ke8 rd5", "d2d5"), ("Kd1 Nc3 ke8 rd5", "c3d5")]:
            state = mined("d1", "d5", units).play(move)
            self.assertEqual((state.result(), state.actions()), ("0-1", {}))
        self.assertEqual(mined("a3", "d5", "Kd1 Nc3 Ba1 kh8 rd5").play("c3d5").result(), "0-1")

    def test_a_lost_capturer_uncovers_mate(self):
        self.assertEqual(mined("a3", "b5", "Kf8 Nc3 Ba1 kh8 ph7 pb5").play("c3b5").result(), "1-0")

    def test_a_king_on_its_mine_is_mated(self):
        self.assertEqual(mined("e1", "a3").play("f2f3 e7e5 g2g4 d8h4").result(), "0-1")


ORTHODOX = "RNBQKBNRPPPPPPPP"


def blind_setup(white: str = ORTHODOX, black: str = ORTHODOX) -> list:
    return arranged(white, black, "abcdefgh", (1, 2, 8, 7))


def blind_game(white: str = ORTHODOX, black: str = ORTHODOX) -> Game:
    return GAMES["blind"]().play(" ".join(blind_setup(white, black)))


class Blind(Case):
    def test_set_up(self):
        state = GAMES["blind"]()
        self.expect(state, "", "K@a1 Q@a1 R@a1 B@a1 N@a1 P@a1")
        self.seen(state, "K@a1", "K@a1", "_@a1")
        self.offers(state.play("B@a1 K@b1"), "B@c1", "K@c1")
        self.expect(state.play(" ".join(blind_setup()[:15])), "", "P@h2")
        self.seen(state.play(" ".join(blind_setup()[:16])), "Q@a8", "_@a8", "Q@a8")
        self.assertEqual((blind_game().actor(), len(blind_game().actions())), (WHITE, 20))

    def test_two_squares_ahead_and_then_one_diagonally_is_the_queen(self):
        states = {kind: GAMES["blind"](position(f"kh8 {kind}a2" + " Kh1" * (kind != "K"))) for kind in "KQRBNP"}
        states = {kind: state.play("a2a4 h8h7") for kind, state in states.items() if "a2a4" in state.actions()}
        self.assertEqual(set(states), set("PQR"))
        self.assertEqual([kind for kind, state in states.items() if "a4b5" in state.actions()], ["Q"])

    def test_no_check_and_taking_the_king(self):
        state = blind_game().play("f2f3 e7e5 g2g4 d8h4")
        self.offers(state, "a2a3 e1f2")
        self.seen(state.play("a2a3"), "h4e1", "h4e1:shows-k")
        state = state.play("a2a3 h4e1")
        self.assertEqual((state.result(), state.actions()), ("0-1", {}))

    def test_pawns(self):
        state = GAMES["blind"](position("Kh1 Pa1 Pe2 kh8 pd4"))
        self.expect(state, "a1", "a2")
        self.expect(state.play("a1a2 h8h7"), "a2", "a3 a4")
        self.expect(state.play("e2e4"), "d4", "d3")

    def test_promotion_is_secret(self):
        state = GAMES["blind"](position("Kh1 Pe7 kd8"))
        self.expect(state, "e7", "e8q e8r e8b e8n d8q d8r d8b d8n")
        self.seen(state, "e7e8q", "e7e8q", "e7e8")
        self.seen(state, "e7d8q", "e7d8q:shows-k", "e7d8:shows-k")
        self.seen(state.play("e7e8n"), "d8e8", "d8e8:shows-n")

    def test_castling(self):
        moves = "g1f3 e7e6 g2g3 d8h4 f1h3 h4g3 f2g3 f8c5"
        state = blind_game().play(moves)
        self.seen(state, "e1g1", "e1g1:castles")
        self.holds(state.play("e1g1"), "g1=K f1=R")
        self.offers(blind_game("RRBQKBNNPPPPPPPP").play("g1f3 a7a6 h1g3 a6a5 e2e3 a5a4 f1e2 h7h6"), "", "e1g1")
        self.assertEqual(blind_game("RNBKQBNRPPPPPPPP").rights, {at("a8"), at("h8")})
        self.seen(blind_game("RNBKQBNRPPPPPPPP").play(moves), "e1g1", "e1g1")

    def test_stalemate(self):
        state = GAMES["blind"](position("Ka8 Pa7 Pb7 Bb8 Pc7 Bc8 Pd7 Bd8 Pe7 Be8 Pf7 Bf8 Pg7 Bg8 Ph7 Bh8 kh1"))
        self.assertEqual(state.result(), DRAW)


def chase(thief: str, police: str, **stock: int) -> Game:
    state = GAMES["thief-and-police"]().play(f"@{thief} @{police}").copy()
    state.stock = stock or state.stock
    return state


class ThiefAndPolice(Case):
    def test_placing(self):
        state = GAMES["thief-and-police"]()
        self.assertEqual((state.actor(), state.play("@e5").actor(), perft(state, 2)), (BLACK, WHITE, 64 * 63))
        self.seen(state, "@e5", "@e5")
        self.assertEqual((chase("e5", "g7").actor(), sum(state.stock.values())), (BLACK, 24))

    def test_the_thief(self):
        self.expect(chase("e5", "g7"), "e5", "d4 d5 d6 e4 e6 f4 f5 f6")
        self.expect(chase("a1", "b2"), "", "a1a2 a1b1")

    def test_the_police(self):
        state = chase("d5", "d4").play("d5d6")
        self.assertEqual(len(state.actions()), 8 + 27 + 14 + 13 + 8 + 3 + 3)
        self.expect(state, "d4d5:", "k q r p")
        self.expect(state, "d4c3:", "k q b p")
        self.expect(state, "d4e4:", "k q r")
        self.assertIsNone(state.play("d4d8:r").result())
        self.expect(chase("h8", "d2").play("h8h7"), "d2d4:", "q r")

    def test_each_colour_of_pawn_goes_one_way(self):
        self.expect(chase("h8", "d1", P=1).play("h8h7"), "", "d1c2:p d1d2:p d1e2:p")
        self.expect(chase("h8", "d4", P=1, p=2).play("h8h7 d4d5:p h7h8"), "", "d5c4:p d5d4:p d5e4:p")

    def test_two_knight_guesses(self):
        state = chase("e5", "g7").play("e5f5")
        self.expect(state, "g7f5:", "n")
        state = state.play("g7e6:n f5f4")
        self.expect(state, "e6f4:", "n")
        self.assertEqual(state.play("e6f4:n").result(), "1-0")
        self.assertFalse([text for text in state.play("e6g5:n f4f3").actions() if text.endswith(":n")])

    def test_the_last_chessman(self):
        state = chase("e5", "g7", N=1).play("e5f5")
        self.assertEqual((state.play("g7f5:n").result(), state.play("g7e6:n").result()), ("1-0", "0-1"))

    def test_useless_pawns(self):
        self.assertEqual(chase("a3", "g7", P=3).play("a3a4 g7g8:p").result(), "0-1")
        self.assertEqual(chase("a3", "g2", p=3).play("a3a4 g2g1:p").result(), "0-1")

    def test_what_is_seen(self):
        self.seen(chase("e5", "g7"), "e5f5", "e5_", "e5f5")
        self.seen(chase("e5", "g7").play("e5f5"), "g7e6:n", "g7e6:n:shows-f5")


class NothingLeaks(Case):
    def follow(self, variant, viewer, first, second, length):
        """Play on from two openings that differ in the opponent's secrets, for as long as they look alike.

        Until an action shows something, they must look alike and offer the viewer the same actions.
        """
        longest = 0
        for number in range(3):
            rng, one, two = random.Random(number), GAMES[variant](), GAMES[variant]()
            for step in range(len(first) + length):
                self.assertEqual((one.actor(), one.result()), (two.actor(), two.result()))
                if one.actor() == viewer:
                    self.assertEqual(set(one.actions()), set(two.actions()))
                if one.result():
                    break
                a, b = (first[step], second[step]) if step < len(first) else [pick(one, rng)] * 2
                if b not in two.actions():
                    break
                told = one.observed(a, viewer), two.observed(b, viewer)
                if told[0] != told[1]:
                    self.assertRegex(" ".join(told), ":shows-|:castles|:mine|:mate")
                    self.assertGreaterEqual(step, len(first))
                    break
                one, two, longest = one.play(a), two.play(b), max(longest, step - len(first))
        self.assertGreater(longest, 5)

    def test_chesstego(self):
        self.follow("chesstego", WHITE, stratego_setup(), stratego_setup(black="5F777S34455123999999"), 20)
        self.follow("chesstego", BLACK, stratego_setup(), stratego_setup(white="F5777S34455123999999"), 20)

    def test_blind(self):
        self.follow("blind", WHITE, blind_setup(), blind_setup(black="KNBQRBNRPPPPPPPP"), 40)
        self.follow("blind", BLACK, blind_setup(), blind_setup(white="RNBKQBNRPPPPPPPP"), 40)

    def test_mine(self):
        self.follow("mine", WHITE, ["mine:h3", "mine:a6"], ["mine:h3", "mine:f7"], 40)
        self.follow("mine", BLACK, ["mine:e4", "mine:d5"], ["mine:b2", "mine:d5"], 40)

    def test_secret_choices_look_alike_and_leave_the_same_replies(self):
        for variant, opening in [
            ("chesstego", ""),
            ("chesstego", " ".join(stratego_setup()[:20])),
            ("blind", ""),
            ("blind", " ".join(blind_setup()[:16])),
            ("mine", ""),
            ("mine", "mine:a1"),
            ("team-tuitive", ""),
            ("team-tuitive", "card:5"),
            ("team-tuitive", "card:5 card:5"),
            ("thief-and-police", "@e5 @e7"),
        ]:
            state = GAMES[variant]().play(opening)
            viewer = other(state.actor())
            self.assertEqual(len({state.observed(text, viewer) for text in state.actions()}), 1)
            self.assertEqual([state.observed(text, state.actor()) for text in state.actions()], list(state.actions()))
            replies = {tuple(after.actions()) for after in state.actions().values() if after.actor() == viewer}
            self.assertLessEqual(len(replies), 1)

    def test_a_blind_step_does_not_tell_the_kind(self):
        told = {
            GAMES["blind"](position(f"Kh1 kh8 {kind}a7")).observed("a7a8" + letter, BLACK)
            for kind, letter in (("P", "q"), ("P", "n"), ("R", ""), ("Q", ""))
        }
        self.assertEqual(told, {"a7a8"})


KINDS = ("pawn", "knight", "bishop", "rook", "queen", "king")


def splice(units: str = "", rest: str = "w -", **traits: str) -> Game:
    state = GAMES["spliced"](position(units, rest) if units else None)
    return state.play(" ".join(f"{kind}:{traits.get(kind, 'none')}" for kind in KINDS))


class Spliced(Case):
    def added(self, units: str, square: str, **traits: str) -> set:
        """Where the traits let a unit go, beyond its orthodox moves."""
        new, old = set(splice(units, **traits).actions()), set(splice(units).actions())
        self.assertLessEqual(old, new)
        return {text[2:] for text in new - old if text.startswith(square)}

    def test_the_draw_is_the_table_on_the_page(self):
        rows = re.findall(r"\| `(\w+)` \| `(none [^`]+)` \| (\d+) \|", (RULES / "spliced.md").read_text())
        self.assertEqual(tuple(row[0] for row in rows), KINDS)
        state = GAMES["spliced"]()
        for kind, entries, count in rows:
            self.assertEqual((state.actor(), len(state.actions())), (CHANCE, int(count)))
            self.expect(state, kind + ":", entries)
            self.assertEqual({state.weight(text) for text in state.actions()}, {1})
            state = state.play(kind + ":none")
        self.assertEqual(len({entry for row in rows for entry in row[1].split()} - {"none"}), 26)
        self.assertEqual((state.actor(), set(state.actions())), (WHITE, set(Chess().actions())))

    def test_the_opening_on_the_page(self):
        opening = "pawn:steedly knight:relay bishop:vao rook:none queen:medusa king:elephant e2f4"
        self.offers(GAMES["spliced"]().play(opening), "e7f5 e8e6")

    def test_wazir(self):
        self.assertEqual(self.added("Ka1 kh8 Bd4 pd5 pg7", "d4", bishop="wazir"), {"c4", "e4", "d3"})

    def test_fers(self):
        self.assertEqual(self.added("Ka1 kh8 Rd4 pe5", "d4", rook="fers"), {"c3", "e3", "c5"})

    def test_camel(self):
        self.assertEqual(self.added("Kh1 ke4 Nb1 pa4", "b1", knight="camel"), {"c4", "e2"})
        self.assertFalse(splice("Kh1 kc4 Nb1", knight="camel").in_check(BLACK))

    def test_agility(self):
        added = self.added("Kb1 kh8 Ra1 pa3 pa6 ng1", "a1", rook="agility")
        self.assertEqual(added, {"a4", "a5", "a7", "a8", "c1", "d1", "e1", "f1", "h1"})

    def test_double_move(self):
        state = splice(knight="double-move")
        self.expect(state, "b1", "a3 c3 b5 c4 a4 d5 e4")
        self.assertEqual(state.play("b1d5").actor(), BLACK)
        self.expect(splice("Kh1 kh8 Ra1 Pb1 pa3 pd2 Pb3 Pc3", rook="double-move"), "a1", "a2 a3 b2 c2")
        self.assertFalse(splice("Kh1 kd5 Nb1", knight="double-move").in_check(BLACK))

    def test_elephant(self):
        self.assertEqual(self.added("Ka1 kh8 Pa2 pc3", "a1", king="elephant"), {"a3", "c1"})

    def test_sideways(self):
        self.assertEqual(self.added("Ka1 kh8 Pe2 pd2", "e2", pawn="sideways"), {"f2"})
        self.offers(splice("Ka1 kh8 Pe2", pawn="sideways").play("e2f2 h8h7"), "f2f4")

    def test_steedly(self):
        self.assertEqual(self.added("Ka1 kh8 Pe4 pd6", "e4", pawn="steedly"), {"f6", "c5", "g5"})
        self.expect(splice("Ka1 kh1 Pe6", pawn="steedly"), "e6d8", "q r b n")
        self.expect(splice("Ka1 kh8 Pe2 pg4", pawn="steedly").play("e2f4"), "g4f", "2")
        self.holds(splice("Ka1 kh8 Pe2 pd5", pawn="steedly").play("e2e4 d5e3"), "e4=P")

    def test_knight_flight(self):
        self.assertEqual(self.added("Ka1 kh8", "a1", king="knight-flight"), set())
        self.assertEqual(self.added("Ka1 kh8 ra8 pb3", "a1", king="knight-flight"), set())
        self.assertEqual(self.added("Ka1 kh8 ra8 nb3", "a1", king="knight-flight"), {"c2"})

    def test_mirroring(self):
        self.assertEqual(self.added("Ka1 kh8 rb8", "a1", king="mirroring"), set())
        self.assertEqual(self.added("Ka1 kh8 ra8 bf1", "a1", king="mirroring"), {"c1", "d1", "e1"})
        self.assertEqual(self.added("Ke2 kh8 pd3", "e2", king="mirroring"), {"e4"})
        self.offers(splice("Ka1 kh8 nb3", king="mirroring", knight="camel"), "a1c2 a1b4")
        self.offers(splice("Ka1 kh8 rb3 nd4", king="mirroring", knight="relay"), "a1h1", "a1c2")

    def test_berolina(self):
        self.expect(splice("Ka1 kh8 Pe2 pe3 nd3", pawn="berolina"), "e2", "e3 f3 g4")
        state = splice("Ka1 kh8 Pc2 pd4 pe4", pawn="berolina").play("c2a4 h8h7")
        self.expect(state, "a4", "b5")
        state = splice("Ka1 kh8 Pc2 pd4 pc4", pawn="berolina").play("c2e4")
        self.holds(state.play("d4d3"), "e4=.")
        self.holds(state.play("c4d3"), "e4=P")

    def test_shogi(self):
        self.expect(splice("Ka1 kh8 Pe2 pd3", pawn="shogi"), "e2", "e3")
        self.holds(splice("Ka1 kh8 Pe2 pe3", pawn="shogi").play("e2e3"), "e3=P")

    def test_dragonfly(self):
        self.expect(splice("Ka1 kh8 Pe2 pd3", pawn="dragonfly"), "e2", "d3 f3")

    def test_vao(self):
        self.expect(splice("Kh1 kh7 Ba1 pc3 pe5 pg7", bishop="vao"), "a1", "b2 e5")

    def test_pao(self):
        self.expect(splice("Kb1 kh8 Ra1 Pa3 pa6 pa7 nf1", rook="pao"), "a1", "a2 a6 f1")
        self.offers(splice("Ka1 kh8 ra8 Nb1", rook="pao"), "b1c3", "b1a3")

    def test_leo(self):
        state = splice("Kb1 kh7 Qa1 Pa2 pb2 pa6 pe5", queen="leo")
        self.expect(state, "a1", "a6 e5")
        self.assertTrue(splice("Kb1 kh8 Qa1 pc3", queen="leo").in_check(BLACK))

    def test_skip(self):
        self.expect(splice("Kd1 kh8 Ra1 pa2 pa5 Ne1", rook="skip"), "a1", "a3 a5 c1")
        self.expect(splice("Kh1 kh8 Ba1 pb2", bishop="skip"), "a1", "c3 e5 g7")

    def test_rettah(self):
        self.offers(splice("Ka1 kh6 rb8 pa5", king="rettah"), "a1a5 a1c2 a1e5", "a1b3 a1h1 a1g7")
        self.expect(splice("Ka1 kh7 ra8 Rb2 Bf3", king="rettah"), "", "f3a8 a1a8")
        self.expect(splice("Ka1 kh7 ra8 bh1 nb3", king="rettah"), "", "a1b3")
        self.assertEqual(splice("Ka1 kg8 ra8 Rb2", king="rettah").result(), "0-1")
        for trait, bishop in (("medusa", "Bg4"), ("chimera", "Bf3")):
            self.assertEqual(splice(f"Ka1 kh8 ra8 Pb2 {bishop}", king="rettah", bishop=trait).result(), "0-1")
        self.expect(splice("Ka1 kg8 ra8 Bf3", king="rettah", bishop="rifler"), "", "f3xa8")

    def test_rifler(self):
        state = splice("Ke1 kh8 Ra1 pa3", "w Q", rook="rifler")
        self.expect(state, "a1", "a2 b1 c1 d1 xa3")
        self.holds(state.play("a1xa3 h8h7 e1a1"), "a3=. c1=K d1=R")
        self.holds(splice("Ka1 kh8 Pb7 na8", pawn="rifler").play("b7xa8"), "b7=P a8=.")
        self.offers(splice("Ka1 kh8 qb2 rb8", king="rifler"), "a1xb2", "a1b2")

    def test_rifler_en_passant(self):
        state = splice("Ka1 kh8 Pe5 pd7", "b -", pawn="rifler").play("d7d5")
        self.expect(state, "e5", "e6 xd5")
        self.holds(state.play("e5xd5"), "e5=P d5=.")

    def test_bat_cap(self):
        state = splice("Ka1 kh8 Bc4 pd7 pf7 nf6 Pe5", bishop="bat-cap")
        self.offers(state, "c4e6 c4e6:blast c4f7", "c4f7:blast c4b3:blast")
        self.holds(state.play("c4e6:blast"), "c4=. e6=. d7=. f7=. f6=. e5=P")

    def test_rat_cap(self):
        self.assertTrue(splice("Ka1 kh8 Rg1", rook="rat-cap").in_check(BLACK))
        self.assertFalse(splice("Ka1 kh8 Rg1 pg7", rook="rat-cap").in_check(BLACK))
        self.offers(splice("Ka1 kh8 Ra3 ra8 pb5 pg7", rook="rat-cap"), "a3a7:blast", "a3a4:blast")

    def test_gnat_cap(self):
        self.expect(splice("Kh1 kh8 Nb1 pd4", knight="gnat-cap"), "b1", "a3 c3 d2 c3:blast")

    def test_qat_cap(self):
        state = splice("Ka1 kh5 Qb1 pc7 na7 pg6", queen="qat-cap", knight="relay")
        self.holds(state.play("b1b7:blast"), "b1=. b7=. c7=. a7=n")

    def test_relay(self):
        state = splice("Ka1 kh8 Nd4 Pe2 pc6 Rf5 nf7 pg3", knight="relay")
        self.offers(state, "d4b5 e2g3 e2c1 f5e7", "d4c6 f5f7")
        self.expect(state.play("e2c1 h8h7"), "c1", "c2")
        self.assertFalse(splice("Ka1 kh8 Ng6", knight="relay").in_check(BLACK))
        self.assertTrue(splice("Ka1 kh8 Pg6 Nf4", knight="relay").in_check(BLACK))
        self.offers(splice("Ka1 kh8 Nb3", knight="relay"), "a1c2")
        self.expect(splice("Ka1 kh1 Pe6 Nd4", knight="relay"), "e6d8", "q r b n")

    def test_a_lent_leap_serves_every_trait(self):
        units = "Ka1 kh8 Nb3 Bd4 pe6 pg7"
        for trait, action in (("rifler", "d4xe6"), ("chimera", "d4~e6"), ("bat-cap", "d4f5:blast"), ("vao", "d4e6")):
            self.offers(splice(units, knight="relay", bishop=trait), action)
        self.expect(splice(units, "b -", knight="relay", bishop="medusa"), "e6", "")
        self.offers(splice("Ka1 kh8 Nb3 Bd4 pg7", knight="relay", bishop="double-move"), "d4e6", "d4d7")
        self.holds(splice("Ka1 kh8 Pe2 pd5 nb6", knight="relay").play("e2e4 d5e3"), "e4=P")

    def test_medusa(self):
        state = splice("Ka1 kh8 Qd4 rd7 nd8 bg4 pg7", queen="medusa")
        self.offers(state, "d4d6", "d4d7")
        frozen = state.play("a1b1")
        self.assertEqual({text[:2] for text in frozen.actions()}, {"h8", "d8"})
        self.assertEqual(splice("Ka1 kh8 Qh1", "b -", queen="medusa").result(), DRAW)

    def test_a_frozen_unit_gives_no_check(self):
        self.expect(splice("Ka1 kh7 ra8 Qc1", queen="medusa"), "c1", "c8 c6 h1 a3")
        self.expect(splice("Ka1 kh7 ra8 Qc8 Pb2", queen="medusa"), "c8", "b8 d8 e8 f8 g8 h8 b7 c6 a6")

    def test_frozen_medusas_and_relays_still_work(self):
        state = splice("Ka1 kh7 Qd4 qd6 Nf6 Pa2", queen="medusa")
        self.assertEqual({text[:2] for text in state.actions()}, {"a1", "a2"})
        self.offers(splice("Ka1 kh7 Nd4 qd6 Pe2", queen="medusa", knight="relay"), "e2g3", "d4b5")

    def test_chimera(self):
        state = splice("Ke1 ke8 Rh1 rh8 Re5", "w Kk", rook="chimera")
        self.offers(state, "h1~h8 e5~e8", "h1h8")
        self.holds(state.play("e5~e8"), "e5=k e8=R")
        self.assertEqual(state.play("h1~h8").rights, set())
        self.holds(splice("Kh3 kh8 Ra1 pa2", rook="chimera").play("a1~a2q"), "a1=q a2=R")
        self.offers(splice("Kh1 kh8 Ra1 pa2", rook="chimera"), "", "a1~a2q a1~a2")

    def test_castling(self):
        state = splice("Ke1 Rh1 Ra1 kb8", "w KQ", king="elephant")
        self.holds(state.play("e1h1"), "g1=K f1=R")
        self.holds(state.play("e1g1"), "g1=K h1=R")
        self.offers(splice("Ke1 Rh1 Ra1 kb8 qh7", "w KQ", queen="medusa"), "e1a1", "e1h1")
        self.offers(splice("Ke1 Rh1 Ra1 kb8 qf7", "w KQ", queen="medusa"), "e1a1 e1h1")
        self.offers(splice("Ke1 Rh1 Ra1 kb8 nh4", "w KQ", knight="gnat-cap"), "e1a1", "e1h1")

    def test_a_promoted_piece_has_its_trait(self):
        self.offers(splice("Ka1 kh1 Pb7", knight="wazir").play("b7b8n h1h2"), "b8b7")
