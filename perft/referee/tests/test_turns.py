"""Games with several actions in a turn, reserves, drops or counters."""

from __future__ import annotations

import random
import unittest

from core import BLACK, DRAW, WHITE, Chess, Unit, at, perft
from games.chapter import Chapter
from games.crossing import Crossing
from games.double_turns import DoubleTurns
from games.east_west import EastWest
from games.elevated import Elevated
from games.exchange import Exchange
from games.gnats_and_camels import GnatsAndCamels
from games.pawnderable import Pawnderable
from games.purchases import Purchases
from games.saurusi import Saurusi
from games.see_marseilles import SeeMarseilles
from games.set_in import SetIn
from games.spell import Spell
from games.staggering import Staggering
from games.switches import Switches
from games.toggles import Toggles
from playout import playout


def position(rules: type, white: str, black: str, side: str = WHITE, rights: str = "", **fields: object) -> Chess:
    """Units are written kind first, as in "Ke1 Pe2 sNf3"; `rights` names the rooks that may castle."""
    state = rules("8/8/8/8/8/8/8/8 w -")
    for colour, units in ((WHITE, white), (BLACK, black)):
        state.board.update({at(text[-2:]): Unit(colour, text[:-2]) for text in units.split()})
    state.side, state.rights = side, squares(rights)
    vars(state).update(fields)
    return state


def squares(names: str) -> set:
    return set(map(at, names.split()))


class Case(unittest.TestCase):
    def offers(self, state: Chess, prefix: str, endings: str) -> None:
        """The actions that start with `prefix` are exactly these."""
        found = [text[len(prefix) :] for text in state.actions() if text.startswith(prefix)]
        self.assertEqual(sorted(found), sorted(endings.split()))

    def allows(self, state: Chess, legal: str, illegal: str = "") -> None:
        self.assertEqual([text for text in (legal + " " + illegal).split() if text in state.actions()], legal.split())

    def origins(self, state: Chess, names: str) -> None:
        self.assertEqual({text[:2] for text in state.actions()}, set(names.split()))

    def count(self, state: Chess, prefix: str, expected: int) -> None:
        self.assertEqual(sum(text.startswith(prefix) for text in state.actions()), expected)


class DoubleTurnsRules(Case):
    def test_two_different_units(self):
        state = DoubleTurns().play("e2e4")
        self.assertEqual(state.actor(), WHITE)
        self.allows(state, "g1f3 d1h5", "e4e5 0000")
        self.assertEqual(state.play("g1f3").actor(), BLACK)

    def test_castled_and_promoted_units_rest(self):
        state = position(DoubleTurns, "Ke1 Rh1 Pa7", "Kh6 Ph5", rights="h1")
        self.origins(state.play("e1g1"), "a7")
        self.origins(state.play("a7a8q"), "e1 h1")
        self.allows(state.play("a7a8q"), "e1g1")

    def test_only_the_second_move_checks(self):
        state = position(DoubleTurns, "Ke1 Ra1", "Kh8")
        self.allows(state, "a1a7", "a1a8")
        self.allows(state.play("e1e2"), "a1a8 a1h1")
        self.offers(position(DoubleTurns, "Ka1 Rh1 Nh4", "Kh8"), "h4", "")

    def test_first_move_answers_check(self):
        self.offers(position(DoubleTurns, "Ka1 Ph2", "Kh8 Ra8"), "", "a1b1 a1b2")

    def test_mate_when_the_only_escape_checks(self):
        self.offers(position(DoubleTurns, "Kh1 Pg2 Ph2 Bb5 Rd3", "Kh8 Ra1"), "", "d3d1")
        self.assertEqual(position(DoubleTurns, "Kh1 Pg2 Ph2 Bb5 Rd3", "Ke2 Ra1").result(), "0-1")

    def test_bare_king_moves_once(self):
        self.assertEqual(position(DoubleTurns, "Ka1", "Kh8").play("a1a2").actor(), BLACK)

    def test_en_passant(self):
        start = position(DoubleTurns, "Ka1 Pc2 Pe2 Nb1", "Kh8 Pd4")
        state = start.play("c2c4 e2e4")
        self.offers(state, "d4", "c3 d3 e3")
        self.assertNotIn(at("c4"), state.play("d4c3").board)
        self.offers(state.play("h8h7"), "d4", "d3")
        self.assertIn(at("c4"), start.play("c2c4 b1c3 d4c3").board)
        self.offers(state.play("h8h7 d4d3"), "c4", "c5")


class EastWestRules(Case):
    def test_one_move_from_each_half(self):
        self.origins(EastWest().play("d2d4"), "e1 e2 f2 g1 g2 h2")
        self.origins(EastWest().play("h2h4"), "a2 b1 b2 c2 d2")
        self.assertEqual(EastWest().play("d2d4 g1f3").actor(), BLACK)

    def test_crossing_unit_moves_again_and_takes_the_king(self):
        state = EastWest().play("e2e3 d1g4 a7a6 h7h6 g4d7 d7e8")
        self.assertEqual((state.result(), state.actions()), ("1-0", {}))

    def test_first_move_may_take_the_king(self):
        self.assertEqual(position(EastWest, "Ke1 Ra1", "Ka8").play("a1a8").result(), "1-0")

    def test_empty_or_blocked_half_forfeits(self):
        self.assertEqual(position(EastWest, "Ke1", "Kh8").play("e1e2").actor(), BLACK)
        self.assertEqual(position(EastWest, "Ke1 Pa4", "Kh8 Pa5").play("e1e2").actor(), BLACK)
        self.assertEqual(position(EastWest, "Ke1", "Kh8").play("e1d1").actor(), WHITE)

    def test_castling_ignores_attacks_and_is_eastern(self):
        state = position(EastWest, "Ke1 Ra1 Ph2", "Kh8 Re8 Rd8", rights="a1")
        self.origins(state.play("e1c1"), "c1 d1")
        self.allows(state.play("h2h3"), "a1b1", "e1c1")

    def test_en_passant_after_either_move(self):
        self.offers(position(EastWest, "Kh1 Pc2 Pe2", "Kh8 Pd4").play("c2c4 e2e4"), "d4", "c3 d3 e3")


class SeeMarseillesRules(Case):
    def test_examples(self):
        self.offers(SeeMarseilles().play("b1c3"), "", "b2b3 b2b4 d2d3 d2d4")
        self.origins(SeeMarseilles().play("f2f3"), "e2 g2 g1")
        for text in ("c2c4", "e2e4", "f2f4"):
            self.assertEqual(SeeMarseilles().play(text).actor(), BLACK)

    def test_no_third_move(self):
        self.assertEqual(SeeMarseilles().play("b1c3 d2d3").actor(), BLACK)

    def test_castling_is_a_king_move(self):
        state = position(SeeMarseilles, "Ke1 Rh1 Pd2 Ba6", "Kb8", rights="h1")
        self.origins(state.play("e1g1"), "f1")
        self.allows(state.play("a6e2"), "e1g1")
        self.allows(position(SeeMarseilles, "Ke1 Rh1 Ph2", "Kb8", rights="h1").play("h2h3"), "h1g1", "e1g1")

    def test_pinned_protector_is_skipped(self):
        self.assertEqual(position(SeeMarseilles, "Ke1 Ne2 Pc2", "Kh8 Re8").play("c2c3").actor(), BLACK)

    def test_check_does_not_end_the_turn(self):
        state = position(SeeMarseilles, "Ka1 Re1 Ne2", "Ke8").play("e2g1")
        self.allows(state, "e1e7 e1f1", "e1e8")

    def test_first_move_answers_check(self):
        self.offers(position(SeeMarseilles, "Ka1 Ph2", "Kh8 Ra8"), "", "a1b1 a1b2")

    def test_en_passant_survives_the_second_move(self):
        self.offers(position(SeeMarseilles, "Ka1 Pe2 Re1", "Kh8 Pd4").play("e2e4 e1f1"), "d4", "d3 e3")


class TogglesRules(Case):
    def test_same_type_and_size(self):
        self.offers(Toggles().play("g1f3"), "", "b1=c f3=c")
        self.offers(Toggles().play("g1f3 b1=c a7a6 a6=v b1c4"), "", "c4=n")
        self.assertEqual(perft(Toggles(), 2), 16 * 8 + 4 * 2)

    def test_royals(self):
        self.offers(position(Toggles, "Ke1 Qd1 Aa2", "Kh7").play("e1e2"), "", "e2=y d1=a")
        self.offers(position(Toggles, "Ye1 Qd1 Aa2", "Kh7").play("a2a3"), "", "e1=k a3=q")

    def test_agile_pieces_hop_only_to_step(self):
        state = position(Toggles, "Kh1 Ta1 Ec1", "Kh8 Pa2 Pa3 Pe3 Pf4")
        self.offers(state, "a1", "a2 a4 b1 d1")
        self.offers(state, "c1", "b2 a3 d2 e3")
        self.offers(position(Toggles, "Kh1 Aa1", "Kh7"), "a1", "a2 a3 a4 b1 c1 d1 b2 c3 d4")

    def test_camel_king(self):
        self.offers(position(Toggles, "Ya1", "Kh8 Pa2"), "a1", "b2 b3 c2 b4 d2")
        self.allows(position(Toggles, "Ka1", "Yc3"), "a1b2")

    def test_mate_by_a_toggle(self):
        self.assertEqual(Toggles().play("b1c3 g1=c a7a6 a6=v c3d5 d5=c").result(), "1-0")

    def test_promotion(self):
        self.offers(position(Toggles, "Ka1 Ve7 Vb2 Pc2", "Kh1").play("e7d8q"), "", "b2=p")
        self.assertEqual(position(Toggles, "Ka1 Pe7 Vb2", "Kh1").play("e7e8r").actor(), BLACK)

    def test_toggle_costs_castling(self):
        state = position(Toggles, "Ke1 Ra1 Rh1", "Ke8", rights="a1 h1")
        self.offers(state.play("e1g1"), "", "g1=y")
        self.assertEqual(state.play("a1a2 h1=t").rights, set())

    def test_berolina_and_en_passant(self):
        start = position(Toggles, "Ka1 Vc2", "Kh8 Vd4 Pc4 Pc3")
        self.offers(start, "c2", "b3 a4 d3 e4 c3")
        state = start.play("c2e4 e4=p")
        for text in ("d4d3", "c4d3"):
            self.assertNotIn(at("e4"), state.play(text).board)
        self.assertIn(at("e4"), position(Toggles, "Ka1 Pe2", "Kh8 Vd4").play("e2e4 e4=v d4e3").board)


class SwitchesRules(Case):
    def test_any_two_three_times(self):
        self.count(Switches(), "", 20 + 120)
        self.allows(Switches(), "e1~a2 a2~b2", "a2~e1")
        self.count(Switches().play("a2~b2 a7~b7 " * 3), "", 20)

    def test_escapes_check(self):
        state = position(Switches, "Kh1 Pg2 Ph2", "Kh8 Ra1")
        self.offers(state, "", "h1~g2 h1~h2")
        self.assertEqual(position(Switches, "Kh1 Pg2 Ph2", "Kh8 Ra1", switches={WHITE: 0}).result(), "0-1")

    def test_end_ranks(self):
        state = position(Switches, "Ke1 Pa2 Nc8", "Kh6")
        self.offers(state, "a2~", "c8q c8r c8b c8n")
        self.assertEqual([state.play("a2~c8q").board[at(s)].kind for s in ("a2", "c8")], ["N", "Q"])
        self.offers(state.play("e1~a2 h6h7"), "e1", "e2 ~a2 ~c8q ~c8r ~c8b ~c8n")
        self.allows(position(Switches, "Kh3", "Ke8 Pa7 Nc1", BLACK), "c1~a7n", "c1~a7")

    def test_castling_rights(self):
        self.assertEqual(Switches().play("a1~h1 e8~f8").rights, set())


class ElevatedRules(Case):
    def test_demotion(self):
        state = position(Elevated, "Kh1 Qd1 Ra1 Bc4 Nc6", "Kh6 Pd7 Pa7 Pf7 Nd8 Nf1")
        self.allows(state, "d1d7r a1a7b a1a7n c4f7p c4f1p d1d2", "d1d7 a1a7 c4f7 c4f1q")
        self.offers(state, "c6d8", "q r b n")
        self.assertEqual(state.play("c4f7p").board[at("f7")].kind, "P")

    def test_pawns_and_kings_capture_as_usual(self):
        self.allows(position(Elevated, "Ka1 Pb7", "Kh6 Na8 Pa2"), "a1a2 b7a8q b7b8q")

    def test_chips(self):
        self.allows(Elevated(), "e2=n e2=b", "b1=r a1=q")
        state = Elevated().play("a2=n a7a6")
        self.allows(state, "b2=n a2=r c1=r", "a1=q")
        state = state.play("a2=r a6a5")
        self.allows(state, "b2=n a2=q", "b1=r")
        self.allows(state.play("h1=q a5a4"), "b2=n", "b1=r a1=q")
        self.assertNotIn(at("h1"), state.play("h1=q").rights)
        self.allows(Elevated().play("a2=n a7a6 b2=n a6a5 c2=n a5a4"), "b1=r", "d2=n")

    def test_chip_does_not_answer_check(self):
        self.assertEqual(position(Elevated, "Kh1 Pg2 Ph2", "Kh8 Ra1").result(), "0-1")


class ChapterRules(Case):
    def test_lost_piece_is_dropped_without_check(self):
        state = position(Chapter, "Ka1 Pb2", "Kh8 Nc3").play("b2c3")
        self.count(state, "N@", 61 - 2)
        self.allows(state, "N@b2", "N@b3 N@c2")
        self.assertEqual(state.play("N@d4").actor(), WHITE)
        self.count(state.play("N@d4 a1a2"), "N@", 0)

    def test_pawns_and_small_pieces_give_nothing(self):
        state = position(Chapter, "Ka1", "Kh8 Pa2 sNb2")
        for text in ("a1a2", "a1b2"):
            self.assertEqual(state.play(text).hand[BLACK], "")

    def test_limit_of_the_set(self):
        self.count(position(Chapter, "Ka1 Pb2", "Kh8 Qc3 sQh7").play("b2c3"), "Q@", 0)

    def test_sizes(self):
        state = position(Chapter, "Kh1 Ra1 sRc3", "Kh8 sNa2 Nb1 Pc4 sNd3")
        self.offers(state, "a1", "b1")
        self.offers(state, "c3", "a3 b3 c2 c1 d3")
        self.assertEqual(position(Chapter, "Kh1 Pg2 Ph2", "Kh8 sRa1").result(), "0-1")

    def test_drop_blocks(self):
        self.offers(position(Chapter, "Kh1 Pg2 Ph2", "Kh8 Re1", hand={WHITE: "N", BLACK: ""}), "", "N@f1 N@g1")


class SaurusiRules(Case):
    def test_example(self):
        state = Saurusi().play("e2e4 g8f6 e4e5 a7a6 e5f6")
        self.assertEqual(state.actor(), BLACK)
        self.allows(state, "N@h6 N@e5", "N@g4 N@f3 N@h5 g7f6")
        self.offers(state.play("N@h6"), "h6", "")
        self.assertEqual(state.play("N@h6 g7f6").actor(), WHITE)

    def test_captures_and_checks(self):
        self.offers(position(Saurusi, "Kh1 sRa1", "Kh8 Pa5 sNc1"), "a1", "a5 c1")
        self.assertEqual(position(Saurusi, "Kh1 Pg2 Ph2", "Kh8 sRa1").result(), "0-1")

    def test_saurus_does_not_return(self):
        self.origins(position(Saurusi, "Kh1 Ra1", "Kh8 sNc1").play("a1c1"), "h8")

    def test_placement_may_block_mate(self):
        state = position(Saurusi, "Kh1 Ra1", "Kh8 Pg7 Ph7 Na8").play("a1a8")
        self.assertEqual([state.play(text).result() for text in ("N@f8", "N@d4")], [None, "1-0"])

    def test_no_square(self):
        state = position(Saurusi, "Ka1 Rb2 Nb1 Nc1 Nd1 Ne1 Nf1 Ng1 Nh1", "Ka8 Qa2").play("b2a2")
        self.origins(state, "a8")


class SpellRules(Case):
    ABCDE = "a2a3 g8f6 b2b3 f6g8 c2c3 g8f6 d2d3 f6g8 e2e3"

    def last_letter(self, letters: str, earned: str = "", spelled: str = "") -> Chess:
        """White writes an "e" after these letters."""
        state = position(Spell, "Ka1 Pe2", "Kh8 Pd4", earned={WHITE: earned, BLACK: ""})
        state.letters[WHITE], state.spelled[WHITE] = letters, frozenset(spelled.split())
        return state.play("e2e4")

    def test_example(self):
        state = Spell().play(self.ABCDE)
        self.origins(state, "N@ B@")
        self.allows(state, "N@e4", "N@d6 N@f6")
        state = state.play("N@e4")
        self.assertEqual((state.actor(), state.letters[WHITE], state.board[at("e4")].kind), (BLACK, "", "sN"))

    def test_every_word(self):
        for word in ["abcde", "adage", "badge", "beach", "caged", "faded", "hedge", "headache", "headage"]:
            state = position(Spell, "Ka1 Pa2 Pb2 Pc2 Pd2 Pe2 Pf2 Pg2 Ph2", "Kh8")
            for turn, letter in enumerate(word):
                if turn:
                    state = state.play("h8g8" if turn % 2 else "g8h8")
                state = state.play(min(text for text in state.actions() if text[0] == letter == text[2]))
            self.origins(state, "Q@" if word == "headache" else "N@ B@")

    def test_prizes(self):
        for earned, kinds in (("NN", "B@"), ("BN", "N@ B@ R@"), ("BBNNR", "R@"), ("BBNNRR", "d4 h8")):
            self.origins(self.last_letter("hedg", earned), kinds)

    def test_no_repeats_and_no_gaps(self):
        self.assertEqual(self.last_letter("hedg", spelled="hedge").actor(), BLACK)
        self.assertEqual(self.last_letter("hed").actor(), BLACK)

    def test_en_passant(self):
        self.offers(self.last_letter("hedg").play("N@a5"), "d4", "d3 e3")
        self.offers(self.last_letter("hedg").play("N@e3"), "d4", "d3")

    def test_castling_writes_e(self):
        state = position(Spell, "Ke1 Rh1", "Kb8", rights="h1", letters={WHITE: "badg", BLACK: ""})
        self.origins(state.play("e1g1"), "N@ B@")


class GnatsAndCamelsRules(Case):
    def test_set_up(self):
        self.assertEqual(perft(GnatsAndCamels(), 4), 56 * 56)
        self.assertEqual(GnatsAndCamels().play("a2=m h2=m").actor(), BLACK)
        self.offers(GnatsAndCamels().play("a2=m h2=m a7=m h7=m"), "a2", "b5 d3")

    def test_gnats(self):
        self.offers(position(GnatsAndCamels, "Kh2 Ra1", "Kh8 Pa2 Nc1"), "a1", "b1 c1")
        state = position(GnatsAndCamels, "Ka1 Ph2", "Kh8 Qb2")
        self.allows(state, "h2h3 a1a2 a1b1 a1b2")

    def test_camel_pawn(self):
        state = position(GnatsAndCamels, "Ka1 Mh5", "Ka8 Pg6 Pe6")
        self.offers(state, "h5", "g6 e4 g2 g8q g8r g8b g8n")
        self.allows(position(GnatsAndCamels, "Ka1 Mh5", "Ka8 Pg7", BLACK).play("g7g5"), "h5g6")

    def test_captor_places_a_camel(self):
        state = position(GnatsAndCamels, "Ka1 Pb2", "Kh8 Mc3 Ca3").play("b2c3")
        self.count(state, "C@", 60)
        self.assertEqual(state.play("C@g5").board[at("g5")], Unit(WHITE, "C"))
        self.assertTrue(state.play("C@g5").in_check(BLACK))
        self.assertEqual(position(GnatsAndCamels, "Ka1 Pb2", "Kh8 Ca3").play("b2a3").actor(), BLACK)

    def test_swallowing(self):
        state = position(GnatsAndCamels, "Ka1 Ph2 Cb1", "Kh7 Ca2 Cb2 Rb8")
        self.offers(state, "", "a1a2 a1b2")
        self.assertEqual([state.play(text).result() for text in ("a1a2", "a1b2")], [None, "0-1"])

    def test_camel_may_save_the_king(self):
        state = position(GnatsAndCamels, "Ka1", "Kh8 Mb1 Rb8").play("a1b1")
        self.assertEqual([state.play(text).result() for text in ("C@b4", "C@g5")], [None, "0-1"])

    def test_no_duty_in_check(self):
        self.offers(position(GnatsAndCamels, "Ka1", "Kh8 Mb2 Rb8"), "", "a1a2 a1b1")


class PawnderableRules(Case):
    PAWNS = "P@a2 P@b2 P@c3 P@d2 V@e2 V@f3 V@g2 V@h2 V@a7 V@b7 V@c7 V@d7 P@e7 P@f7 P@g6 P@h6"

    def test_set_up(self):
        self.offers(Pawnderable(), "", "P@a2 P@a3 V@a2 V@a3")
        self.offers(Pawnderable().play("P@a2 P@b2 P@c3 P@d2"), "", "V@e2 V@e3")
        self.offers(Pawnderable().play(self.PAWNS[:39]), "", "P@a7 P@a6 V@a7 V@a6")
        state = Pawnderable().play(self.PAWNS + " green:a7 green:e7")
        self.offers(state, "", "red:b7 red:c7 red:d7 red:f7 red:g6 red:h6")
        state = state.play("red:b7 red:c7 green:c3 green:f3 red:a2 red:b2")
        self.offers(state, "c3", "c4 b3 d3")
        self.offers(state, "f3", "e4 g4 e3 g3")
        self.offers(state, "e2", "d3 c4")

    def test_chips_travel_until_promotion(self):
        state = position(Pawnderable, "Ka1 Pd2 Pg7", "Ka8 Pe2", chips={at("d2"): "green", at("g7"): "red"})
        self.offers(state, "d2", "d3 d4 c2")
        self.offers(state.play("d2c2 a8a7"), "c2", "c3 b2 d2")
        self.assertEqual(state.play("g7g8q").chips, {at("d2"): "green"})

    def test_double_step_is_a_first_move(self):
        state = position(Pawnderable, "Ka1 Vd2 Pg2", "Ka8 Nh2", chips={at("d2"): "green", at("g2"): "red"})
        self.offers(state.play("d2c2 a8a7 c2d2 a7a8"), "d2", "c3 e3 c2 e2")
        self.offers(state.play("d2c2 a8a7"), "g2", "g3 g4 h2")
        self.offers(state.play("g2h2 a8a7"), "h2", "h3")
        self.assertEqual(state.play("g2h2 a8a7 h2h3").shifted, set())

    def test_red_chip(self):
        self.offers(position(Pawnderable, "Ka1 Pd4", "Ka8 Pe4", chips={at("d4"): "red"}), "d4", "d5 e4")
        self.assertTrue(position(Pawnderable, "Ka1 Pd4", "Ke4", chips={at("d4"): "red"}).in_check(BLACK))

    def test_sideways_en_passant(self):
        state = position(Pawnderable, "Ka1 Pe2", "Ka8 Pd3 Pf3", chips={at("d3"): "red", at("f3"): "green"})
        self.assertEqual([at("e4") in state.play("e2e4 " + text).board for text in ("d3e3", "f3e3")], [False, True])


class PurchasesRules(Case):
    def test_start(self):
        self.offers(Purchases(), "a1", "a2")
        self.count(Purchases(), "", 2 * 1 + 2 * 3 + 2 * 2 + 3 + 3)

    def test_purchase(self):
        state = Purchases().play("a1a2 a8a7 a2a3 a7a6 a3a4")
        self.offers(state, "", "P@a2 P@a3 0000")
        self.offers(state.play("P@a2 a6a7"), "P@", "")
        state = state.play("0000 a6a8")
        self.offers(state, "P@", "a2 a3 a6")
        self.assertEqual(state.play("P@a6").actor(), BLACK)

    def test_no_vacant_square(self):
        self.offers(Purchases().play("a1a2 a8a7 h1h2 a7a8 d1d2"), "", "0000")

    def test_pawns_and_tokens(self):
        state = position(Purchases, "Ka1 Pc2 Pe2", "Kh8", tokens=squares("c3 d3 e4"))
        self.offers(state, "c2", "c3")
        self.offers(state, "e2", "e3 e4")
        self.assertEqual(state.play("e2e4").purse[WHITE], 1)

    def test_tokens_block_checks(self):
        self.allows(position(Purchases, "Ka1 Ph2", "Kh8 Ra8", tokens=squares("a2")), "h2h3", "a1a2")

    def test_pool_blocks_check(self):
        self.offers(position(Purchases, "Ka1", "Kh8 Ra4 Rb8", pool={WHITE: 1, BLACK: 0}), "", "P@a2 P@a3")

    def test_en_passant(self):
        state = position(Purchases, "Ka1 Pe2", "Kh8 Pd4", tokens=squares("e4"), purse={WHITE: 2, BLACK: 0})
        self.assertNotIn(at("e4"), state.play("e2e4 0000 d4e3").board)
        self.assertIn(at("e4"), state.play("e2e4 P@e3 d4e3").board)


class StaggeringRules(Case):
    def test_start(self):
        self.count(Staggering(), "", 16 + 4)
        self.offers(Staggering().play("b8c6 h7h6"), "c6", "b5 a4 d5 e4 f3")

    def test_runner_takes_only_unmoved_runners(self):
        state = position(Staggering, "Fc2", "Fb1 Fd1 Pb3 Nd3", unmoved=squares("b1"))
        self.offers(state, "c2", "b1k")
        state = position(Staggering, "Fa8 Pg5", "Fe1", BLACK, unmoved=squares("e1")).play("e1e2 g5g6 e2e1")
        self.assertEqual(state.unmoved, set())

    def test_order_of_arrival(self):
        for arrived, letter in enumerate("knnbbrrq"):
            state = position(Staggering, "Fe2", "Fh5", arrived={WHITE: arrived, BLACK: 0})
            self.offers(state, "e2e1", letter)
            self.assertEqual(state.play("e2e1" + letter).arrived[WHITE], arrived + 1)

    def test_king_may_not_arrive_in_check(self):
        self.allows(position(Staggering, "Fe2", "Fd8 Pd2"), "e2d1k e2f1k", "e2e1k")

    def test_last_runner(self):
        self.assertEqual(position(Staggering, "Fa8 Pb2", "Fc3 Qh5").play("b2c3").result(), "1-0")
        self.assertEqual(position(Staggering, "Fa8 Pb2", "Fc3 Kh5").play("b2c3").result(), None)

    def test_stalemate_without_a_king(self):
        self.assertEqual(position(Staggering, "Fa8", "Kb8 Pa7").result(), DRAW)


class SetInRules(Case):
    def test_first_turns(self):
        self.count(SetIn(), "", 5 * 64 + 24)
        self.assertEqual([SetIn().play(text).actor() for text in ("R@a1", "R@a1 N@h8")], [BLACK, WHITE])
        self.origins(SetIn().play("R@a1 N@h8 P@e4"), "a1")
        self.assertEqual(SetIn().play("R@a1 N@h8 P@e4 a1a7").actor(), BLACK)

    def test_bishops(self):
        state = SetIn().play("B@a1 R@a8 P@h2 a1b2 P@h7 a8a2 P@g2 h2h3 P@g7 a2b2")
        self.allows(state, "B@b1", "B@a1")

    def test_king_is_not_placed_in_check(self):
        self.allows(SetIn().play("R@a1"), "K@b2", "K@a8")
        self.allows(SetIn().play("K@a1"), "R@a8", "K@b2")

    def test_either_step_answers_check(self):
        reserve = {WHITE: "N", BLACK: ""}
        self.offers(position(SetIn, "Kh1 Pg2 Ph2", "Kh8 Re1", reserve=reserve), "", "N@f1 N@g1")
        state = position(SetIn, "Kh1 Pg2 Ph2", "Kh8 Nf2", reserve=reserve)
        self.allows(state, "N@d1", "N@g1")
        self.offers(state.play("N@d1"), "", "h1g1")
        self.assertEqual(position(SetIn, "Kh1 Pg2 Ph2 Ng1", "Kh8 Nf2", reserve=reserve).result(), "0-1")

    def test_no_square_for_the_king(self):
        rooks = "Ra8 Rb8 Rc8 Rd8 Re8 Rf8 Rg8 Rh8"
        self.offers(position(SetIn, "Pa1", rooks, reserve={WHITE: "K", BLACK: ""}), "", "a1a2")

    def test_pawns(self):
        self.offers(position(SetIn, "Ka1 Pe2 Pb7", "Kh6"), "e2", "e3")
        self.offers(position(SetIn, "Ka1 Pe2 Pb7", "Kh6"), "b7", "b8q b8r b8b b8n")


class ExchangeRules(Case):
    def test_example(self):
        self.assertEqual(Exchange().play("e2e4 d7d5 e4d5").actor(), BLACK)
        state = Exchange().play("e2e4 d7d5 e4d5 d8d5")
        self.assertEqual(state.actor(), BLACK)
        self.allows(state, "P@a3 P@e2", "P@d8 P@d7")
        state = state.play("P@a3")
        self.assertEqual(state.actor(), WHITE)
        self.allows(state, "P@h6 P@e2 P@d7", "P@d8")
        state = state.play("P@h6")
        self.assertEqual([state.board[at(s)].colour for s in ("a3", "h6")], [WHITE, BLACK])
        self.assertEqual((state.actor(), state.prisoners), (WHITE, []))

    def test_kinds_must_match(self):
        self.origins(position(Exchange, "Ka1 Pb2", "Kh8 Nc3", prisoners=[Unit(WHITE, "B")]).play("b2c3"), "h8")

    def test_placements_and_check(self):
        state = position(Exchange, "Kh1 Ra1", "Kh8 Pg7 Ph7 Na8", prisoners=[Unit(WHITE, "N")]).play("a1a8")
        self.allows(state, "N@f8", "N@g3")
        state = state.play("N@a1")
        self.allows(state, "N@g3", "N@f7")
        self.assertEqual([state.play(text).result() for text in ("N@f8", "N@d4")], [None, "1-0"])


class CrossingRules(Case):
    def test_example(self):
        state = Crossing().play("e2e4 d7d5 e4d5")
        self.assertEqual(state.actor(), WHITE)
        self.count(state, "P@", 33)
        self.assertEqual(state.play("P@a3").board[at("a3")], Unit(BLACK, "P"))

    def test_pawns(self):
        state = position(Crossing, "Kh1 Ra1 Pb7", "Kh8 Pa5")
        self.offers(state, "b7", "b8")
        self.allows(state.play("a1a5"), "P@a1 P@c7", "P@c8")
        self.offers(state.play("a1a5 P@c7"), "c7", "c6 c5")

    def test_en_passant(self):
        self.allows(position(Crossing, "Kh1 Pe2", "Kh8 Pd4").play("e2e4 d4e3"), "P@e4 P@d4 P@e8", "P@e1")

    def test_king_is_captured(self):
        state = position(Crossing, "Kh1 Ra1", "Ka5").play("a1a5")
        self.assertEqual([state.play(text).result() for text in ("K@a8", "K@a1")], [None, "0-1"])

    def test_arrival(self):
        state = position(Crossing, "Ka7", "Kh2 Ra8 Rb8").play("a7a8")
        self.assertEqual((state.result(), state.actions()), ("1-0", {}))

    def test_no_castling(self):
        self.allows(Crossing().play("g1f3 a7a6 g2g3 a6a5 f1g2 a5a4"), "e1f1", "e1g1")


class FavouredActions(Case):
    def favours(self, state: Chess, texts: str) -> None:
        self.assertEqual(sorted(state.favoured()), sorted(texts.split()))

    def test_en_passant(self):
        state = position(DoubleTurns, "Ka1 Pe2 Ph2", "Kh8 Pd4")
        self.favours(state, "e2e4")
        self.favours(state.play("e2e4 a1a2"), "d4e3")
        state = position(Toggles, "Ka1 Vc2", "Kh8 Vd4")
        self.favours(state, "c2e4")
        self.favours(state.play("c2e4"), "")
        self.favours(state.play("c2e4 e4=p"), "d4d3")

    def test_spell(self):
        self.favours(Spell(), "h2h3 h2h4")
        state = position(Spell, "Kb1 Pa2 Pg3 Ph3", "Kh8", letters={WHITE: "bad", BLACK: ""})
        self.favours(state, "a2a3 a2a4 g3g4")
        self.favours(Spell().play(SpellRules.ABCDE), "")

    def test_random_games_spell_both_lengths(self):
        *_, (_, state) = playout(Spell(), random.Random(1), 100)
        self.assertEqual({len(word) for words in state.spelled.values() for word in words}, {5, 8})

    def test_switches(self):
        self.favours(Switches(), " ".join(Chess().actions()))
        self.favours(position(Switches, "Ke1 Pa2 Nc8", "Kh6"), "a2~c8q a2~c8r a2~c8b a2~c8n")
        self.favours(position(Switches, "Kh1 Pg2", "Kh8 Ra1"), "h1~g2")

    def test_forcing_a_swallow(self):
        self.favours(position(GnatsAndCamels, "Ka1 Cf4", "Kh8"), "f4g7")

    def test_staggering(self):
        state = position(Staggering, "Fe2", "Kh8", arrived={WHITE: 7, BLACK: 1})
        self.favours(state, "e2d1q e2e1q e2f1q")
        self.favours(position(Staggering, "Ka1 Pb2", "Fc3", arrived={WHITE: 1, BLACK: 0}), "b2c3")

    def test_crossing(self):
        self.favours(position(Crossing, "Ka5", "Kh5"), "a5a6 a5b6")
        self.favours(position(Crossing, "Ka5", "Kh5", BLACK), "")
