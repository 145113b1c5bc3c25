"""Games whose units have fixed or square-dependent powers."""

from __future__ import annotations

import importlib
import unittest

from core import BLACK, CHANCE, DRAW, GAMES, WHITE, Chess, Game, Unit, at, perft

MODULES = """chess36 cohens_array cohens_error cwda fast_track hard_shoulder jockey_pawn kamikaze_maharajah maharajah
ninerider pep piece_pawns piece_plus proponies quadrunners quickchess sea_turtles steeds_and_kings tabiya varsity zest"""
for module in MODULES.split():
    importlib.import_module(f"games.{module}")


def start(variant: str, actions: str = "") -> Game:
    return GAMES[variant]().play(actions)


def position(variant: str, white: str, black: str, side: str = WHITE, rights: str = "") -> Chess:
    """Units are written kind then square, such as "Ke1 Pe2 sNb2"; rights are the rooks' squares."""
    state = GAMES[variant]()
    state.board = {
        at(text[-2:]): Unit(colour, text[:-2])
        for colour, units in ((WHITE, white), (BLACK, black))
        for text in units.split()
    }
    state.side, state.rights = side, set(map(at, rights.split()))
    return state


class Case(unittest.TestCase):
    def goes(self, state: Game, square: str, expected: str) -> None:
        """The unit on a square has exactly these actions, each written without that square."""
        found = [text[2:] for text in state.actions() if text.startswith(square)]
        self.assertEqual(sorted(found), sorted(expected.split()))

    def offers(self, state: Game, legal: str = "", illegal: str = "") -> None:
        self.assertEqual(set(legal.split()) - set(state.actions()), set())
        self.assertEqual(set(illegal.split()) & set(state.actions()), set())

    def holds(self, state: Chess, **kinds: str) -> None:
        """These kinds stand on these squares; "" is an empty square."""
        found = {square: state.board[at(square)].kind if at(square) in state.board else "" for square in kinds}
        self.assertEqual(found, kinds)

    def rank(self, state: Chess, number: int) -> str:
        return "".join(state.label((file, number - 1)) for file in range(state.files))


class DifferentArmies(Case):
    def test_arrays(self):
        rows = {"fide": "RNBQKBNR", "clobberers": "LEXAKXEL", "rookies": "SWHCKHWS", "nutters": "GIUOKUIG"}
        for white, first in rows.items():
            for black, last in rows.items():
                state = start(f"cwda-{white}-{black}")
                self.assertEqual((self.rank(state, 1), self.rank(state, 8)), (first, last.lower()))

    def test_pieces(self):
        bishop, knight = "a1 b2 c3 e5 f6 g7 h8 a7 b6 c5 e3 f2 g1", "b3 b5 c2 c6 e2 e6 f3 f5"
        charge = "a4 b4 c4 e4 f4 g4 h4 d5 d6 d7 d8"
        for kind, expected in {
            "L": f"{bishop} b4 f4 d2 d6",
            "E": "c4 e4 d3 d5 b2 b6 f2 f6",
            "X": "c3 c5 e3 e5 b2 b6 f2 f6 b4 f4 d2 d6",
            "A": f"{bishop} {knight}",
            "W": "c4 e4 d3 d5 b4 f4 d2 d6",
            "H": "c3 c5 e3 e5 b4 f4 d2 d6 a4 g4 d1 d7",
            "C": f"{charge} d3 d2 d1 {knight}",
            "G": f"{charge} c3 d3 e3",
            "I": "c3 c5 e3 e5 c2 e2 c6 e6",
            "U": "b5 c6 e6 f5 c4 e4 c3 d3 e3",
            "O": f"{charge} b5 c6 e6 f5 c5 e5 c3 d3 e3",
        }.items():
            with self.subTest(kind):
                self.goes(position("cwda-fide-fide", f"Kh1 {kind}d4", "Ka8"), "d4", expected)

    def test_short_rook_slides_four_squares_and_half_duck_jumps(self):
        self.goes(position("cwda-rookies-fide", "Kh2 Sa1", "Kh8 Pc1"), "a1", "a2 a3 a4 a5 b1 c1")
        self.goes(start("cwda-rookies-fide"), "c1", "c3 c4")

    def test_black_charges_down_the_board(self):
        self.goes(position("cwda-fide-nutters", "Kh1", "Ka8 Ud5", BLACK), "d5", "b4 c3 e3 f4 c5 e5 c6 d6 e6")

    def test_promotion(self):
        for variant, letters in (("rookies-nutters", "swhcgiuo"), ("clobberers-clobberers", "lexa")):
            state = position(f"cwda-{variant}", "Ka1 Pe7", "Kh5")
            self.goes(state, "e7", " ".join("e8" + letter for letter in letters))

    def test_castling(self):
        state = position("cwda-clobberers-nutters", "Ke1 La1 Lh1 Pd5", "Ke8 Ga8 Gh8 Pa7 Ph7", rights="a1 h1 a8 h8")
        self.offers(state, "e1b1 e1g1", "e1c1")
        self.holds(state.play("e1b1"), a1="", b1="K", c1="L")
        self.holds(state.play("e1g1"), f1="L", g1="K")
        self.offers(state.play("e1b1"), "e8c8 e8g8", "e8b8")

    def test_the_long_way_must_be_safe(self):
        for file in "bcd":
            self.offers(position("cwda-clobberers-fide", "Ke1 La1", f"Ke8 R{file}8", rights="a1"), illegal="e1b1")


class Cohen(Case):
    def test_array(self):
        state = start("cohens-array")
        self.assertEqual((self.rank(state, 2), self.rank(state, 3), self.rank(state, 6)), ("." * 8, "P" * 8, "p" * 8))
        self.goes(state, "e3", "e4")
        self.assertEqual({text[:2] for text in state.actions() if text[1] == "1"}, {f + "1" for f in "abcdefgh"})

    def test_fast_track_steps(self):
        state = position("fast-track", "Kh1 Pa2 Pb4 Pc5 Pd6 Pe7", "Kh5")
        self.goes(state, "a2", "a3 a4")
        self.goes(state, "b4", "b5 b5n")
        self.goes(state, "c5", "c6 c6n c6b")
        self.goes(state, "d6", "d7 d7n d7b d7r")
        self.goes(state, "e7", "e8q e8r e8b e8n")
        self.goes(position("fast-track", "Kh1", "Kh5 Pb5", BLACK), "b5", "b4 b4n")

    def test_fast_track_captures(self):
        self.goes(start("fast-track", "e2e4 d7d5"), "e4", "d5 e5 e5n")
        self.goes(start("fast-track", "e2e4 a7a6 e4e5 d7d5"), "e5", "d6 e6 e6n e6b")
        self.goes(position("fast-track", "Kh1 Pa7", "Kh5 Na8 Nb8"), "a7", "b8q b8r b8b b8n")

    def test_error_start(self):
        state = start("cohens-error")
        for square, expected in (("a1", "a7"), ("b1", "b3"), ("c1", ""), ("d1", "d7"), ("h1", "h7")):
            self.goes(state, square, expected)

    def test_error_pieces(self):
        state = position("cohens-error", "Kh2 Ra1 Pa3 Nd4", "Kh7 Pa5 Pa6 Nc1 Pd5 Pd6")
        self.goes(state, "a1", "a2 a5 b1")
        self.goes(state, "d4", "b4 c4 e4 f4 d2 d3 d5 d6")
        self.goes(position("cohens-error", "Kc3 Ba1", "Kh7 Pf6"), "a1", "b2 f6")

    def test_error_screens_and_check(self):
        self.goes(position("cohens-error", "Ke1 Nd4", "Kh8 Re8"), "d4", "b4 c4 f4 d2 d3 d5 d6")
        state = position("cohens-error", "Ke1 Ne3 Ra5", "Kh8 Re8")
        self.goes(state, "e3", "c3 d3 f3 g3")
        self.goes(state, "a5", "e5")

    def test_error_castling_rook_becomes_a_screen(self):
        self.offers(position("cohens-error", "Ke1 Rh1", "Ke8 Ra1", rights="h1"), illegal="e1g1")
        self.offers(position("cohens-error", "Ke1 Rh1", "Ke8 Rf8", rights="h1"), "e1g1")

    def test_ninerider_start(self):
        first, second = start("ninerider"), start("ninerider-2")
        self.goes(first, "a1", "a3 a5 a7")
        self.goes(first, "b1", "a3 c3 d5 e7")
        self.goes(first, "c1", "a3 e3 g5")
        self.goes(first, "d1", "d4 d7 c4 b7 e4 f7 b4 f4 h7 a3 g3 a4 g4")
        self.goes(second, "a1", "a3 a5 a7 a4")
        self.goes(second, "b1", "a3 c3 d5 e7")
        self.goes(second, "c1", "a3 e3 g5 f4")
        self.goes(second, "d1", "c4 b7 e4 f7 b4 f4 h7 a3 g3")

    def test_ninerider_blocks(self):
        self.goes(position("ninerider", "Ke1 Ra4", "Kh8 Re7"), "a4", "")
        self.goes(position("ninerider", "Ke1 Ra5", "Kh8 Re7"), "a5", "e5")
        self.goes(position("ninerider-2", "Ke1 Ra5", "Kh8 Re7"), "a5", "")


class Arrays(Case):
    def test_zest(self):
        state = start("zest")
        rows = "rnBQKBnr .PPPPPP. P......P ........ ........ p......p .pppppp. RNbqkbNR"
        self.assertEqual([self.rank(state, number) for number in range(1, 9)], rows.split())
        self.assertEqual(state.rights, set())
        for square, expected in (("a3", "a4"), ("b2", "b3 b4"), ("a8", "a7 a6"), ("b8", "a6 c6 d7")):
            self.goes(state, square, expected)

    def test_chess36_table(self):
        numbered = [
            "11BBNKNQ",
            "12BBNKQN",
            "21BBQKNN",
            "13NBBKNQ",
            "31NBBKQN",
            "22QBBKNN",
            "14NBNKBQ",
            "41NBQKBN",
            "23QBNKBN",
            "32BNNKQB",
            "15BNQKNB",
            "51BQNKNB",
            "24NNBKQB",
            "42NQBKNB",
            "33QNBKNB",
            "16NNQKBB",
            "61NQNKBB",
            "25QNNKBB",
            "52BBKNNQ",
            "34BBKNQN",
            "43BBKQNN",
            "26BNKBNQ",
            "62BNKBQN",
            "35BQKBNN",
            "53BNKNQB",
            "44BNKQNB",
            "36BQKNNB",
            "63NBKNBQ",
            "45NBKQBN",
            "54QBKNBN",
            "46NNKBBQ",
            "64NQKBBN",
            "55QNKBBN",
            "56NNKQBB",
            "65NQKNBB",
            "66QNKNBB",
        ]
        first = start("chess36")
        self.assertEqual((first.actor(), first.result(), len(first.actions())), (CHANCE, None, 36))
        for entry in numbered:
            state, row = first.play("roll:" + entry[:2]), f"R{entry[2:]}R"
            self.assertEqual((self.rank(state, 1), self.rank(state, 8), state.actor()), (row, row.lower(), WHITE))

    def test_chess36_castling(self):
        state = start("chess36", "roll:41 g1f3 g8f6 e2e3 e7e6 f1e2 f8e7")
        self.offers(state, "e1h1", "e1g1")
        state = start("chess36", "roll:56 b1a3 b8a6 c1b3 c8b6")
        self.goes(state, "d1", "a1 c1")
        self.holds(state.play("d1a1"), a1="", c1="K", d1="R")
        self.holds(state.play("d1c1"), a1="R", c1="K", d1="")

    def test_chess36_king_crosses_three_squares(self):
        make = type(start("chess36", "roll:56"))
        self.holds(make("3k4/8/8/8/8/8/8/3K3R w K").play("d1h1"), f1="R", g1="K")
        self.offers(make("3kr3/8/8/8/8/8/8/3K3R w K"), illegal="d1h1")

    def test_tabiya_default(self):
        line = "e2e4 e7e6 d2d3 d7d5 b1d2 g8f6 g1f3 c7c5 g2g3 b8c6 f1g2 f8e7 e1g1 e8g8"
        self.assertEqual(start("tabiya").board, start("chess", line).board)
        self.assertEqual(set(start("tabiya").actions()), set(start("chess", line).actions()))

    def test_quickchess(self):
        state = start("quickchess")
        self.assertEqual((self.rank(state, 1), self.rank(state, 6)), ("RBQKN", "rbqkn"))
        self.assertEqual(sorted(state.actions()), ["a2a3", "b2b3", "c2c3", "d2d3", "e1d3", "e2e3"])

    def test_quickchess_promotion(self):
        self.goes(position("quickchess", "Kd1 Qc1 Ra1 Pa5", "Ke6"), "a5", "a6b a6n")
        full = "Kd1 Qa2 Ra1 Bb1 Ne1 Pb5"
        self.goes(position("quickchess", full, "Kd6 Na6"), "b5", "")
        self.offers(position("quickchess", full, "Kd6", BLACK), "d6c5", "d6c6")


class Maharajah(Case):
    def test_moves(self):
        expected = "a8 b8 c8 d8 f8 g8 h8 e7 e6 e5 e4 d7 c6 b5 a4 f7 g6 h5 c7 d6 f6 g7"
        self.goes(start("maharajah", "h2h3"), "e8", expected)

    def test_crosses_attacked_squares(self):
        self.offers(position("maharajah", "Kh1 Ra5", "Me8", BLACK), "e8e3", "e8e5")

    def test_either_side_mates(self):
        self.assertEqual(position("maharajah", "Ka1", "Mb8", BLACK).play("b8b3").result(), "0-1")
        self.assertEqual(position("maharajah", "Kh2 Ra1 Rb1 Rc1 Rh8 Rh7 Be4 Pd3", "Ma8", BLACK).result(), "1-0")

    def test_pawns_promote(self):
        self.goes(position("maharajah", "Ka1 Pa7", "Mh5"), "a7", "a8q a8r a8b a8n")


class Kamikaze(Case):
    plain, strict = "kamikaze-maharajah", "kamikaze-maharajah-strict"

    def test_black_seeks_check(self):
        for variant in (self.plain, self.strict):
            self.goes(position(variant, "Ka1 Pd4", "Me8", BLACK), "e8", "e5")
            self.assertEqual(position(variant, "Ka1", "Me8", BLACK).result(), "1-0")

    def test_white_lifts_it(self):
        for variant in (self.plain, self.strict):
            self.assertEqual(list(position(variant, "Kb1 Pd4", "Me5").actions()), ["d4d5"])
            self.assertEqual(position(variant, "Kb1 Pd4 Pd5", "Me5").result(), "0-1")
            state = position(variant, "Kh1 Ra2 Nc3", "Ma7")
            self.goes(state, "c3", "a4")
            self.goes(state, "a2", "b2 c2 d2 e2 f2 g2 h2")

    def test_opening(self):
        self.assertEqual(list(start(self.plain).actions()), ["e8e3"])
        self.assertEqual(sorted(start(self.plain, "e8e3").actions()), ["d2d3", "d2d4", "f2f3", "f2f4"])
        self.assertEqual([perft(start(self.plain), depth) for depth in range(1, 9)], [1, 4, 15, 26, 69, 110, 424, 726])

    def test_longest_defence_to_the_forced_win(self):
        line = """e8e3 d2d4 e3e5 d4d5 e5c6 d5d6 c6c7 d6d7 c7c8 d7d8n c8c6 d8e6
            c6c5 e6f4 c5e6 f4h3 e6d4 e1d2 d4f4 h3g5 f4e4 g5f3 e4d4 f3e1"""
        self.assertEqual(start(self.plain, line).result(), "1-0")

    def test_double_check_and_capture_are_only_in_the_strict_game(self):
        units = "Ka1 Pd4 Pf4 Pa4 Pb5", "Me8", BLACK
        self.goes(position(self.plain, *units), "e8", "c6")
        self.goes(position(self.strict, *units), "e8", "c6 e5 b5")

    def test_white_king_is_royal_only_in_the_strict_game(self):
        self.assertEqual(list(position(self.plain, "Ke1 Pd4", "Me5").actions()), ["d4d5"])
        self.assertEqual(position(self.strict, "Ke1 Pd4", "Me5").result(), "0-1")
        self.offers(position(self.plain, "Ke1 Rh1", "Mh4", rights="h1"), "e1g1")
        self.offers(position(self.strict, "Ke1 Rh1", "Mh4", rights="h1"), illegal="e1g1")
        self.offers(position(self.strict, "Ke1 Ra1", "Me8", BLACK), "e8e2", "e8e1")

    def test_the_strict_game_is_won_at_once(self):
        actions = start(self.strict).actions()
        self.assertEqual({text: after.result() for text, after in actions.items()}, {"e8e2": "0-1", "e8e3": "0-1"})


class HardShoulder(Case):
    def test_parked_units(self):
        state = start("hard-shoulder", "d2d4 c7c5")
        self.goes(state, "d4", "d5")
        self.goes(state.play("a2a3"), "c5", "c4")
        self.goes(start("hard-shoulder", "f2f4 e7e5"), "f4", "f5")

    def test_other_pair(self):
        self.goes(start("hard-shoulder-e4", "d2d4 c7c5"), "d4", "c5 d5")
        self.goes(start("hard-shoulder-e4", "e2e4 f7f5"), "e4", "e5")
        self.goes(start("hard-shoulder-e4", "c2c4 d7d5"), "c4", "c5")

    def test_no_en_passant(self):
        self.goes(position("hard-shoulder", "Kh1 Pd2", "Kh8 Pc4").play("d2d4"), "c4", "c3")

    def test_no_check_until_it_leaves(self):
        state = position("hard-shoulder", "Kh1 Ra4", "Kd8 Pd4").play("a4d4")
        self.goes(state, "d8", "c8 e8 c7 d7 e7")
        self.assertTrue(state.play("d8d7 d4d3").in_check(BLACK))

    def test_ordinary_for_enemies_and_kings(self):
        self.offers(position("hard-shoulder", "Kh1 Pc3", "Kh8 Nd4"), "c3d4")
        self.offers(position("hard-shoulder", "Kh1 Pb3", "Kh8 Nd4", BLACK), "d4b3")
        self.goes(position("hard-shoulder", "Kd4", "Kh8 Rd8 Pc4"), "d4", "c3 c4 c5 e3 e4 e5")


class JockeyPawn(Case):
    def test_leaps_replace_the_step(self):
        self.goes(start("jockey-pawn"), "e2", "c3 d4 f4 g3")
        self.goes(start("jockey-pawn", "g1h3 a7b5"), "e2", "c3 d4 f4 g3 g1")
        self.goes(start("jockey-pawn-forward", "g1h3 a7b5"), "e2", "c3 d4 f4 g3")

    def test_by_rank(self):
        state = position("jockey-pawn", "Kh1 Pa1 Pd5 Pg6 Pa7", "Kh4 Nb2 Ne6 Nc7")
        self.goes(state, "a1", "b2 b3 c2")
        self.goes(state, "d5", "e6 b6 e7 f6 b4 c3 e3 f4")
        self.goes(state, "g6", "g7")
        self.goes(state, "a7", "a8q a8r a8b a8n")
        self.goes(state.play("d5e6 h4h5"), "e6", "e7")

    def test_no_en_passant(self):
        self.goes(position("jockey-pawn-forward", "Kh1 Pb2", "Kh8 Pb4").play("b2a4"), "b4", "a2 c2 d3")


class Pep(Case):
    def test_start(self):
        state = start("pep")
        self.goes(state, "a1", "a3 a4 a5 a6")
        self.goes(state, "b1", "a3 c3 d5")
        self.goes(state, "c1", "a3 e3 f4 g5 h6")
        self.goes(state, "d1", "d3 d4 d5 d6 b3 a4 f3 g4 h5")
        self.goes(state, "e1", "c3 e3 g3")
        self.goes(start("pep", "c2c3 a7a6"), "b1", "a3")

    def test_pawns(self):
        state = position("pep", "Kh1 Pb2", "Kh8 Na2")
        self.goes(state, "b2", "b3 b4 c2")
        self.goes(state.play("b2c2 h8g8"), "c2", "b2 d2 c3 c4")
        state = position("pep", "Kh1 Pc6 Pe5", "Kh8 Pd7", BLACK).play("d7d5")
        self.holds(state.play("c6d6"), d5="P")
        self.holds(state.play("e5d6"), d5="")

    def test_castling_and_the_hop(self):
        state = position("pep", "Ke1 Rh1", "Ke8", rights="h1")
        self.holds(state.play("e1h1"), f1="R", g1="K")
        self.holds(state.play("e1g1"), h1="R", g1="K")
        for file in "ef":
            self.offers(position("pep", "Ke1 Rh1", f"Ka8 R{file}8", rights="h1"), "e1g1", "e1h1")

    def test_the_hop_does_not_capture(self):
        self.goes(position("pep", "Ka1", "Kh8 Pa3"), "a1", "a2 b1 c1 c3")


class SteedlyPawns(Case):
    def test_pawn(self):
        for variant in ("proponies", "steeds-and-kings"):
            self.goes(position(variant, "Kh1 Pe2", "Kh8 Pd4 Pd3"), "e2", "e3 e4 d3 c3 f4 g3")
            self.goes(position(variant, "Kh1 Pb2", "Kh8 Pb4").play("b2a4"), "b4", "b3 a2 c2 d3")
            state = position(variant, "Kh1 Pa2", "Kh8 Pb4 Pc4").play("a2a4")
            self.holds(state.play("b4a3"), a4="")
            self.holds(state.play("c4a3"), a4="P")

    def test_proponies_promote_small(self):
        state = position("proponies", "Kh1 Pa6", "Kh5")
        self.goes(state, "a6", "a7 c7 b8r b8b b8n")
        self.offers(state.play("a6b8r h5h4"), "b8c8", "b8c8q")
        self.offers(position("proponies", "Kh1 sRa1", "Kh5 Qa8"), "a1a8")

    def test_pieces_must_become_queens(self):
        state = position("proponies", "Ke7 Ra1 Bb7 Nc6 Qf2", "Kh5 Rb8")
        self.offers(state, "a1a8q b7c8q c6b8q f2f8 a1b1", "a1a8 b7c8 c6b8 f2f8q")
        self.holds(state.play("c6b8q"), b8="Q")

    def test_steeds_promote_as_usual(self):
        self.goes(position("steeds-and-kings", "Kh1 Pa6", "Kh5"), "a6", "a7 c7 b8q b8r b8b b8n")

    def test_king_steps_do_not_capture(self):
        self.goes(position("steeds-and-kings", "Kh1 Na1", "Kh8 Pa2"), "a1", "b1 b2 b3 c2")
        self.goes(position("steeds-and-kings", "Kh1 Ba1", "Kh8 Pa2 Pb2"), "a1", "b1 b2")
        self.goes(position("steeds-and-kings", "Kh1 Ra1", "Kh8 Pa2 Nb1"), "a1", "a2 b1 b2")


class PiecePlus(Case):
    def test_each_file(self):
        probes = {"R": (0, 3), "B": (2, 2), "K": (0, 1)}
        for file, powers in zip("abcdefgh", ("RK", "", "B", "RBK", "K", "B", "", "RK")):
            for power, (across, ahead) in probes.items():
                target = chr(ord(file) + (across if file < "e" else -across)) + str(2 + ahead)
                state = position("piece-plus", f"Ke8 N{file}2", f"Kb8 P{target}")
                self.assertEqual(f"{file}2{target}" in state.actions(), power in powers, (file, power))

    def test_knight_files(self):
        for kind in "RBQ":
            self.offers(position("piece-plus", f"Ke1 {kind}b2 {kind}g2", "Ke8 Pc4 Pf4"), "b2c4 g2f4")

    def test_pawns_gain_nothing(self):
        self.goes(start("piece-plus"), "d2", "d3 d4")

    def test_king_only_steps(self):
        self.goes(position("piece-plus", "Kg1", "Ke8 Ph3"), "g1", "f1 h1 f2 h2 e2 f3")
        self.offers(position("piece-plus", "Kd1", "Kd8 Ra3"), "d1d6", "d1d3 d1d7")

    def test_lent_power_gives_check(self):
        self.assertTrue(position("piece-plus", "Ke1 Nf3", "Ka4").play("f3d4").in_check(BLACK))


class Quadrunners(Case):
    def test_counterparts(self):
        for group in (["a1", "a5", "e5", "e1"], ["c2", "c6", "g6", "g2"]):
            for square in group:
                state = position("quadrunners", f"Kh4 N{square}", "Kb8")
                self.offers(state, " ".join(square + target for target in group if target != square))

    def test_start(self):
        self.goes(start("quadrunners"), "c2", "c3 c4 c6 g6")
        self.goes(start("quadrunners"), "e1", "a5 e5")

    def test_pawn_goes_back_and_never_captures_by_jumping(self):
        self.goes(position("quadrunners", "Kh1 Pa5", "Kh8 Ne5"), "a5", "a6 a1 e1")
        self.goes(position("quadrunners", "Kh1 Pa1", "Kh8"), "a1", "a2 a5 e1 e5")

    def test_promotion(self):
        for file, letter in zip("abcdefgh", "rnbqmbnr"):
            state = position("quadrunners", f"Ka1 P{file}7", "Kh1")
            self.assertEqual([t for t in state.actions() if t[3] == "8"], [f"{file}7{file}8{letter}"])
        self.goes(position("quadrunners", "Ka1 Pa4", "Kh1"), "a4", "a5 e4 a8r e8m")
        self.goes(position("quadrunners", "Ka1 Pc7", "Kh1 Nd8"), "c7", "c8b d8q c3 g3 g7")

    def test_man_is_not_royal(self):
        self.goes(position("quadrunners", "Ka1 Me8", "Kh1 Rh7"), "e8", "d8 f8 d7 e7 f7 a8 a4 e4")


class PiecePawns(Case):
    def test_start(self):
        state = start("piece-pawns")
        self.holds(state, a2="sR", b2="sN", c2="sB", d2="sQ", e2="sK", d7="sQ", e7="sK", e1="K")
        self.goes(state, "a2", "a3 a4 a5 a6")
        self.goes(state, "e2", "d3 e3 f3")

    def test_captures(self):
        self.goes(position("piece-pawns", "Kh1 sRa1", "Kh8 sKa2 Nb1"), "a1", "")
        self.goes(position("piece-pawns", "Kh1 Ra1", "Kh8 sKa2 Nb1"), "a1", "a2 b1")
        self.goes(position("piece-pawns", "Ka1", "Kh8 sRb2 sRb7"), "a1", "")
        self.assertTrue(start("piece-pawns", "b2c4 a7a6 c4d6").in_check(BLACK))

    def test_promotion(self):
        state = position("piece-pawns", "Kh1 sRa2 sNb6 sBc7 sQd2 sKe7", "Kh5")
        self.offers(state, "a2a8r b6c8n c7b8b d2d8q e7e8k", "a2a8 a2a8q e7e8")
        self.holds(state.play("a2a8r"), a8="R")

    def test_a_second_king_ends_check(self):
        state = position("piece-pawns", "Ka1 sKe7", "Kh5 sRa8 sRb7")
        self.assertEqual(sorted(state.actions()), ["e7d8k", "e7e8k", "e7f8k"])
        state = state.play("e7e8k")
        self.offers(state, "a8a1r a8e8")
        self.goes(state.play("a8a1r"), "e8", "d8 f8")

    def test_two_kings_castle_freely(self):
        state = position("piece-pawns", "Ke1 Rh1 pKa8", "Kc4 Re5 Rf5 Rg5", rights="h1")
        self.offers(state.play("a8a7 c4c5"), "e1g1")

    def test_stalemate(self):
        self.assertEqual(position("piece-pawns", "Ka1", "Kh8 sRb2 sRb7").result(), DRAW)


class Varsity(Case):
    def test_start(self):
        state = start("varsity")
        self.holds(state, a1="R", a2="sR", d2="sQ", e2="sK", e3="P", e6="P", e7="sK", e8="K")
        expected = [f"{file}3{file}4" for file in "abcdefgh"] + ["b2a4", "b2c4", "g2f4", "g2h4"]
        self.assertEqual(sorted(state.actions()), sorted(expected))

    def test_small_bishop(self):
        for victim, legal in (("Bc5", True), ("Pc5", True), ("sRc5", True), ("sKc5", True), ("Nc5", False)):
            state = position("varsity", "Kh1 sBd4", f"Ka8 Pe5 Pf2 {victim}")
            self.assertEqual("d4c5" in state.actions(), legal, victim)
            self.offers(state, "d4f2", "d4e5 d4f6")

    def test_pawn_is_named_by_its_present_file(self):
        self.offers(position("varsity", "Kh1 sBd4 sQc5", "Ka8 Pd6", BLACK).play("d6c5"), "d4c5")

    def test_only_the_small_king_checks(self):
        self.goes(position("varsity", "Ka1", "Kh8 sQb2 sRb8"), "a1", "a2 b1 b2")
        self.goes(position("varsity", "Ka1", "Kh8 sKb3"), "a1", "b1")

    def test_small_king_is_not_royal(self):
        state = position("varsity", "Kh1 sKa1", "Kh8 Rb8")
        self.goes(state, "a1", "a2 b1 b2")
        self.assertIsNone(state.play("a1b2 b8b2").result())

    def test_promotion(self):
        state = position("varsity", "Kh1 Pa7 sRb2", "Kh5")
        self.goes(state, "a7", "a8q a8r a8b a8n")
        self.holds(state.play("a7a8r"), a8="R")
        self.holds(state.play("b2b8"), b8="sR")


class SeaTurtles(Case):
    def test_two_moves_hatch_a_piece(self):
        self.goes(start("sea-turtles"), "e3", "e2")
        state = start("sea-turtles", "b1d2 g8e7 b3b2 g6g7 b2b1n g7g8n")
        self.holds(state, b1="sN", g8="sN")

    def test_promotion_by_file(self):
        for file, letter in zip("abcdefgh", "rnbqmbnr"):
            self.goes(position("sea-turtles", f"Ka4 P{file}2", "Kh5"), f"{file}2", f"{file}1{letter}")
            self.goes(position("sea-turtles", "Ka4", f"Kh5 P{file}7", BLACK), f"{file}7", f"{file}8{letter}")

    def test_pawns_are_big_and_capture_backward(self):
        self.goes(position("sea-turtles", "Kh4 Pd2", "Kh8 Nc1 sNe1 Nc3"), "d2", "d1q c1b")
        self.goes(position("sea-turtles", "Kh4 Pd3", "Kd1", BLACK), "d1", "c1 e1 d2")

    def test_sizes(self):
        self.goes(position("sea-turtles", "Kh1 Ra1", "Kh8 sMa2 Nb1"), "a1", "b1")
        self.goes(position("sea-turtles", "Kh1 sRa1", "Kh8 sMa2 Pb1"), "a1", "a2")
        self.goes(position("sea-turtles", "Ka1", "Kh8 sRb2"), "a1", "b2")

    def test_pawnder_directions(self):
        state = position("sea-turtles-pawnder", "Kh2 Pd3", "Kh8 Bc2 Be2 Bc4 Be4")
        self.goes(state, "d3", "d2 d4 d5 c2 e2 c4 e4")
        self.goes(start("sea-turtles-pawnder", "e3e2 a6a5"), "e2", "")
        self.goes(start("sea-turtles-pawnder", "e3e4 a6a5"), "e4", "e5")
        self.goes(state.play("d3c4 h8g8"), "c4", "c5")

    def test_pawnder_en_passant(self):
        state = start("sea-turtles-pawnder", "a3a4 d6d5 e3e5")
        self.goes(state, "d5", "d4 e4")
        self.holds(state.play("d5e4"), e5="", e4="P")
        self.goes(state.play("h6h5 h3h4"), "d5", "d4")

    def test_pawnder_promotes_big(self):
        state = position("sea-turtles-pawnder", "Ka4 Pc7 Pe7", "Kh5 Pf2")
        self.holds(state.play("c7c8b f2f1b e7e8m"), c8="B", f1="B", e8="M")
