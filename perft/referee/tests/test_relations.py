"""Games in which a unit's powers hang on other units, or captures are unusual."""

from __future__ import annotations

import unittest

from core import BLACK, DRAW, WHITE, Chess, Unit, at, name
from games.accentuated import Accentuated
from games.big_fish import BigFish
from games.command_and_capture import CommandAndCapture
from games.commando import Commando
from games.disc import Disc
from games.discord import Discord
from games.far_flung import FarFlung
from games.high_bread import HighBread, HighBreadB, HighBreadBStrict, HighBreadC
from games.juiced import Juiced
from games.looking_glass import LookingGlass
from games.peace_pawns import PeacePawns
from games.rank_and_file import RankAndFile
from games.refractions import Refractions
from games.strat_captures import StratCaptures
from games.tetrarchs import Tetrarchs


class Case(unittest.TestCase):
    variant: type = Chess

    def position(self, white: str, black: str, side: str = "w", castling: str = "-") -> Chess:
        """Units are written like `Ke1 Pe2`."""
        state = self.variant(f"8/8/8/8/8/8/8/8 {side} {castling}")
        for colour, army in ((WHITE, white), (BLACK, black)):
            state.board.update({at(unit[-2:]): Unit(colour, unit[:-2]) for unit in army.split()})
        return state

    def exactly(self, state: Chess, actions: str) -> None:
        self.assertEqual(sorted(state.actions()), sorted(actions.split()))

    def goes(self, state: Chess, origin: str, rest: str) -> None:
        """The actions that begin with a square, less that square."""
        self.assertEqual(sorted(a[2:] for a in state.actions() if a.startswith(origin)), sorted(rest.split()))

    def allows(self, state: Chess, legal: str, illegal: str = "") -> None:
        self.assertEqual([a for a in (legal + " " + illegal).split() if a in state.actions()], legal.split())

    def no_step_for_an_illegal_en_passant(self, white: str, black: str) -> None:
        """With these units added, the pawn on b5 can step to c6, but not when that would be a capture."""
        white, black = f"Ka5 Pb5 {white}", f"Kh8 Rh5 {black}"
        self.allows(self.position(white, black + " Pc5"), "b5c6")
        self.allows(self.position(white, black + " Pc7", "b").play("c7c5"), "b5b6", "b5c6")

    def army(self, state: Chess, colour: str, units: str) -> None:
        self.assertEqual(sorted(state.board[s].kind + name(s) for s in state.units(colour)), sorted(units.split()))


class AccentuatedTest(Case):
    variant = Accentuated

    def test_opening(self):
        self.goes(Accentuated(), "b1", "a3 c3 d5 e7")
        self.goes(Accentuated(), "d1", "c3 e3")
        self.assertEqual(len(Accentuated().actions()), 16 + 4 + 4 + 2)

    def test_amazon_leaps_once(self):
        self.allows(self.position("Kh1 Qa1", "Kh7 Pb3"), "a1b3 a1c2 a1a8", "a1e3 a1c5")

    def test_nightrider_checks_until_blocked(self):
        self.assertTrue(self.position("Kh1 Nb2", "Ke8").in_check(BLACK))
        self.assertFalse(self.position("Kh1 Nb2 Pd6", "Ke8").in_check(BLACK))

    def test_bishop_shoots(self):
        state = self.position("Kh2 Ba1", "Kh7 Pd4 Pe5")
        self.goes(state, "a1", "b2 c3 xd4")
        self.army(state.play("a1xd4"), WHITE, "Kh2 Ba1")
        self.army(state.play("a1xd4"), BLACK, "Kh7 Pe5")

    def test_rook_butts_every_enemy_neighbour(self):
        state = self.position("Kh1 Ra1 Pb3", "Kh8 Pa5 Pb5 Bb4 Pb2")
        self.goes(state, "a1", "a2 a3 a4 b1 c1 d1 e1 f1 g1")
        self.army(state.play("a1a4"), BLACK, "Kh8 Pb2")
        self.army(state.play("a1a4"), WHITE, "Kh1 Ra4 Pb3")

    def test_rook_checks_by_reaching_a_neighbouring_square(self):
        self.assertTrue(self.position("Kh1 Rd1", "Ke8").in_check(BLACK))
        self.assertFalse(self.position("Kh1 Re7", "Ke8 Pd7 Pf7").in_check(BLACK))

    def test_castling_and_promotion_butt_nothing(self):
        self.army(self.position("Ke1 Rh1", "Ka8 Nf2", castling="K").play("e1g1"), BLACK, "Ka8 Nf2")
        self.army(self.position("Kh1 Pa7", "Kh5 Pb7").play("a7a8r"), BLACK, "Kh5 Pb7")

    def test_sideways_pawn(self):
        self.goes(self.position("Kh1 Pd2", "Kh8 Pc2"), "d2", "d3 d4 e2")
        self.allows(self.position("Kh1 Pd2", "Kh8").play("d2e2 h8h7"), "e2e4")
        self.army(self.position("Kh1 Pe5", "Kh8 Pd7", "b").play("d7d5 e5d6"), BLACK, "Kh8")

    def test_king_flees_only_from_check_and_takes_nothing(self):
        self.goes(self.position("Ka1", "Kh7 Bf6 Pb3"), "a1", "b1")  # the pawn covers a2 and c2
        self.goes(self.position("Ka1", "Kh7 Bf6"), "a1", "a2 b1 b3 c2")
        self.goes(self.position("Ka1", "Kh7"), "a1", "a2 b1 b2")

    def test_fleeing_king_attacks_nothing_by_its_leap_but_may_uncover_a_check(self):
        self.assertFalse(self.position("Ka1", "Kc2 Bf6").in_check(BLACK))
        self.assertTrue(self.position("Ka2 Qa1", "Ka8 Bg8").play("a2c3").in_check(BLACK))


class BigFishTest(Case):
    variant = BigFish

    def test_choice_among_compulsory_captures(self):
        self.exactly(self.position("Kh1 Qa1 Rc1 Nf3", "Kg8 Ra5 Bc5 Pe5"), "a1a5 c1c5 f3e5")
        self.exactly(self.position("Kh1 Rc1 Bf1", "Kg8 Nc5 Pa6"), "c1c5 f1a6")

    def test_other_captures_are_free(self):
        state = self.position("Kh1 Qa1 Rc1 Pf4", "Kg8 Na5 Pc5 Pg5 Ph2")
        self.allows(state, "a1a5 c1c5 f4g5 h1h2 a1a2")

    def test_check(self):
        self.exactly(self.position("Ke1 Qa8", "Kh7 Re8"), "a8e8")
        self.exactly(self.position("Ka1 Nf3", "Kh7 Ra8 Pe5"), "a1b1 a1b2")

    def test_pinned_captor_has_no_duty(self):
        self.exactly(self.position("Ka1 Na3", "Kh7 Ra8 Pc4"), "a1a2 a1b1 a1b2")

    def test_duty_elsewhere_does_not_lift_a_check(self):
        self.allows(self.position("Ka1 Ph5", "Kh8 Rb8 Nf6"), "a1a2", "a1b1 a1b2")


class CommandoTest(Case):
    variant = Commando

    def test_opening(self):
        self.exactly(Commando(), " ".join(f"{file}2{file}{rank}" for file in "bcdefg" for rank in "34"))

    def test_pawns_pass_orders_diagonally(self):
        self.allows(self.position("Ka1 Pb2 Nc3 Pd5", "Kh8"), "c3e4 d5d6")
        self.exactly(self.position("Ka1 Pb2 Nb3", "Kh8"), "a1a2 a1b1")

    def test_only_the_chain_gives_check(self):
        self.assertFalse(self.position("Ke1", "Kh8 Re5").in_check(WHITE))
        self.assertTrue(self.position("Ke1", "Kh8 Bg7 Re5").in_check(WHITE))

    def test_cutting_and_mending_the_enemy_chain(self):
        self.goes(self.position("Ke1 Rf1", "Kh8 Bg7 Re5"), "f1", "f6")
        self.goes(self.position("Ke1 Rf1 Pf6", "Kh8 Bg7 Re5"), "f6", "g7")

    def test_castling_needs_the_rook(self):
        self.allows(self.position("Ke1 Rh1", "Ka8", castling="K"), "", "e1g1")
        self.allows(self.position("Ke1 Rh1 Nf2", "Ka8", castling="K"), "e1g1")

    def test_stalemate_with_units_cut_off(self):
        self.assertEqual(self.position("Ka1 Qh4", "Kc1 Qc2").result(), DRAW)


class CommandAndCaptureTest(Case):
    variant = CommandAndCapture

    def test_opening_chain(self):
        start = CommandAndCapture()
        self.assertEqual(
            sorted(map(name, start.chain([at("e1")]))), ["b2", "c1", "c2", "d1", "d2", "e1", "e2", "f1", "f2", "g2"]
        )
        self.assertEqual(len(start.actions()), 20)

    def test_capture_needs_the_chain(self):
        self.allows(CommandAndCapture().play("e2e4 d7d5"), "e4e5", "e4d5")
        self.allows(CommandAndCapture().play("e2e4 d7d5 f2f3 a7a6"), "e4d5")

    def test_en_passant_needs_the_chain(self):
        self.goes(self.position("Ka1 Pe5", "Kh8 Pd7", "b").play("d7d5"), "e5", "e6")
        self.goes(self.position("Kf4 Pe5", "Kh8 Pd7", "b").play("d7d5"), "e5", "e6 d6")

    def test_delegate_commands_but_does_not_capture(self):
        state = self.position("Ka1 DRe1 Ne4", "Kh8 Pd6 Pf1")
        self.allows(state, "e4d6 e1e3", "e1f1")
        self.assertFalse(self.position("Ka1 DRb1", "Kb8").in_check(BLACK))

    def test_placement_then_move(self):
        state = self.position("Ka1 Rb1", "Kh8 Nb5 Ra8 Pa7").play("b1b5")
        self.assertEqual(state.actor(), BLACK)
        self.exactly(state, "N@b8 N@c8 N@d8 N@e8 N@f8 N@g8")
        self.assertEqual(state.play("N@g8").actor(), BLACK)
        self.goes(state.play("N@g8"), "g8", "e7 f6 h6")

    def test_captures_that_bring_no_delegate(self):
        for black in ("Kh8 Pb5", "Kh8 DNb5", "Kh8 Nb5 DBh7"):
            self.allows(self.position("Ka1 Rb1", black).play("b1b5"), "h8g8", "N@c8")

    def test_new_delegate_after_a_further_capture(self):
        state = self.position("Ka1 Rb1 Ra2", "Kh8 DNb5 Qa5").play("b1b5 h8h7 a2a5")
        self.allows(state, "Q@c8")

    def test_placement_may_not_give_check(self):
        state = self.position("Ke1 Rd1", "Kh8 Rd3 Re5").play("d1d3")
        self.exactly(state, "R@a8 R@b8 R@c8 R@d8 R@f8 R@g8")

    def test_no_room_no_delegate(self):
        state = self.position("Ka1 Rb1", "Ra8 Nb8 Bc8 Qd8 Ke8 Bf8 Ng8 Rh8 Nb5 Pa7").play("b1b5")
        self.assertEqual([a for a in state.play("g8f6 a1a2").actions() if "@" in a], [])

    def test_mate_is_judged_after_the_placement(self):
        state = self.position("Kb1 Ra1 Ra2", "Kh8 Pg7 Ph7 Na8").play("a2a8")
        self.assertIsNone(state.result())
        self.assertFalse(state.play("N@g8").in_check(BLACK))
        state = self.position("Kc1 Rd1 Rd2", "Kh8 Pg7 Ph7 Nd8").play("d2d8")
        self.assertEqual(state.play("N@a8").result(), "1-0")
        self.assertIsNone(state.play("N@g8").result())
        self.exactly(state.play("N@b8"), "b8d7")  # cuts the checking rook off


class DiscordTest(Case):
    variant = Discord

    def test_opening_guards(self):
        self.assertEqual([Discord().guards((file, 0)) for file in range(8)], [0, 1, 1, 1, 1, 1, 1, 0])

    def test_by_number_of_guards(self):
        leaps = "b3 b5 c2 c6 e2 f3 f5"
        self.goes(self.position("Kh1 Nd4 Pc3", "Kh7 Pe6"), "d4", leaps + " e6")
        self.goes(self.position("Kh1 Nd4 Rd1", "Kh7 Pe6"), "d4", leaps)
        self.goes(self.position("Kh1 Nd4 Rd1 Ra4", "Kh7 Pe6"), "d4", "")
        self.goes(self.position("Kh1 Nd4 Rd1 Ra4 Ba1", "Kh7 Pe6"), "d4", leaps + " e6")
        self.goes(self.position("Kh1 Nd4 Rd1 Ra4 Ba1 Ba7", "Kh7 Pe6"), "d4", leaps + " e6")

    def test_no_guarding_through_a_unit(self):
        self.allows(self.position("Kh3 Nd4 Rd1 Rd2", "Kh7"), "d4b5")

    def test_immunity(self):
        self.goes(self.position("Kh1 Nd4 Rd1 Ra4 Ba1", "Kh7 Pe5", "b"), "e5", "e4")
        self.goes(self.position("Kh1 Nd4 Rd1 Ra4", "Kh7 Pe5", "b"), "e5", "e4 d4")
        self.goes(self.position("Kh1 Pd4 Rd1 Ra4 Ba1", "Kh7 Pe5", "b"), "e5", "e4 d4")

    def test_pawns_do_not_quarrel(self):
        self.goes(self.position("Kh1 Pd4 Rd1 Ra4", "Kh7 Pe5"), "d4", "d5 e5")

    def test_check(self):
        self.assertFalse(self.position("Ke1", "Kf8 Re8").in_check(WHITE))
        self.assertFalse(self.position("Ke1 Ra1 Rh1 Nf3", "Ka8 Re5").in_check(WHITE))
        self.allows(self.position("Ke1 Ra1 Rh1 Nh4", "Kb8 Re5"), "h4g2 h4f3", "h4f5 e1d2")

    def test_kings_side_by_side(self):
        self.allows(self.position("Ke4", "Ke6 Ra6"), "e4e5")
        self.allows(self.position("Ke4", "Ke6"), "", "e4e5")
        self.assertTrue(self.position("Ke4", "Ke6 Ra6").play("e4e5").in_check(BLACK))

    def test_castling(self):
        self.allows(self.position("Ke1 Rh1 Ng3", "Kb8", castling="K"), "e1g1")
        self.allows(self.position("Ke1 Rh1 Ng3 Bg2", "Kb8", castling="K"), "", "e1g1")
        self.allows(self.position("Ke1 Rh1 Ra1", "Kb8", castling="KQ"), "", "e1g1 e1c1")

    def test_castling_path_is_tested_with_the_rook_at_home(self):
        white, black = "Ke1 Rh1 Nd3 Ng2 Nd2 Ne3", "Kb8 Ra1"  # the king has three guards on e1 and on f1
        self.allows(self.position(white, black, castling="K"), "", "e1g1")
        self.allows(self.position(white + " Ne2 Nh3", black, castling="K"), "e1g1")


class FarFlungTest(Case):
    variant = FarFlung

    def test_opening(self):
        self.exactly(FarFlung(), " ".join(Chess().actions()) + " a1h3 a1h4 h1a3 h1a4")

    def test_like_pairs_are_passed_over(self):
        state = self.position("Na1 Nh8 Kc3", "Ke6")
        self.goes(state, "a1", "b3 c2")
        self.goes(state, "h8", "f7 g6 b2 b3 b4 c2 c4 d2 d3 d4")
        self.allows(state, "c3g6", "c3f7")

    def test_several_antipodes(self):
        self.goes(self.position("Ka1 Pb5 Pe2", "Kh8"), "a1", "a2 b1 b2 b6 e3 e4")

    def test_fling_never_captures_and_ignores_the_antipodes_safety(self):
        state = self.position("Ka1 Ph5", "Kh8 Rb8 Pa2")
        self.goes(state, "h5", "h6 b1 b2")

    def test_promotion(self):
        self.allows(self.position("Ka8 Ph2", "Kd4"), "h2b8q h2b8n h2a7", "h2b8")

    def test_castling_and_king_fling_differ(self):
        state = self.position("Ke1 Rh1 Rg8", "Ka6", castling="K")
        self.army(state.play("e1g1"), WHITE, "Kg1 Rh1 Rg8")
        self.army(state.play("e1h1"), WHITE, "Kg1 Rf1 Rg8")

    def test_flight_over_a_unit_is_no_double_step(self):
        self.assertIsNone(self.position("Kc2 Pa2 Rh4", "Kf7 Pa3").play("a2a4").en_passant)

    def test_fling_to_the_en_passant_square_is_the_capture(self):
        self.army(self.position("Ke3 Ph5 Bb1", "Ka8 Pg7", "b").play("g7g5 h5g6"), BLACK, "Ka8")
        self.allows(self.position("Kc5 Pf5 Ba2", "Kh8 Rh5 Pe5"), "f5e6")
        self.allows(self.position("Kc5 Pf5 Ba2", "Kh8 Rh5 Pe7", "b").play("e7e5"), "f5f6", "f5e6")


class HighBreadTest(Case):
    variant = HighBread

    def test_opening(self):
        start = HighBread()
        for origin, rest in {
            "a2": "a3 a4 a5 a6",
            "b2": "a4 c4 d3",
            "c2": "b3 a4 d3 e4 f5 g6",
            "e2": "d3 e3 f3",
            "d2": "d3 d4 d5 d6 c3 b4 a5 e3 f4 g5 h6",
            "a1": "b3",
            "b1": "",
            "c1": "b3 d3",
            "d1": "c3 e3",
            "e1": "d3 f3",
        }.items():
            self.goes(start, origin, rest)
        for variant in (HighBreadB, HighBreadBStrict, HighBreadC):
            self.assertEqual(set(variant().actions()), set(start.actions()))

    def test_pieces_step_as_others_and_capture_as_themselves(self):
        self.goes(self.position("Kh2 Ra1", "Kh7 Pa5 Pc3 Pb3"), "a1", "a5 b2 c2")
        self.goes(self.position("Kh2 Ba1", "Kh7 Pa3 Pc3 Nc1"), "a1", "a2 b1 b3 c2 c3")
        self.goes(self.position("Kh2 Na1", "Kh7 Pa3 Pc3 Nc1 Pb3"), "a1", "a2 b1 b2 b3")
        self.goes(self.position("Kh2 Qa1", "Kh7 Pa3 Pc3 Pb3"), "a1", "a3 c3 c2")

    def test_pawn_goes_sideways_but_not_back(self):
        self.goes(self.position("Kh1 Pe4", "Kh8 Pd5 Pe5"), "e4", "d4 f4 f5 d5")
        self.goes(self.position("Kh1", "Kh8 Pb5", "b"), "b5", "a3 c3 d4")

    def test_no_en_passant(self):
        self.army(self.position("Kh1 Pd2", "Kh8 Pe4").play("d2d4 e4d3"), WHITE, "Kh1 Pd4")

    def test_promotion_only_to_what_is_lost(self):
        full = "Kh1 Ra1 Rb1 Nc1 Nd1 Be1 Bf1 Pa4"
        self.allows(self.position(full, "Kh6"), "a4a8q", "a4a8r a4a8b a4a8n a4a8")
        self.allows(self.position(full + " Qg1", "Kh6"), "a4a7", "a4a8q a4a8")

    def test_castling(self):
        self.allows(self.position("Ke1 Rh1", "Ka8", castling="K"), "e1g1")

    def test_fluid_versions(self):
        for self.variant, alone, with_foe in (
            (HighBreadB, "d3 d4 e3", "d3 d4"),
            (HighBreadBStrict, "e3", ""),
            (HighBreadC, "d3 d4 e3", "b3 c4 e4 f3"),
        ):
            self.goes(self.position("Kh1 Pd2 Pd6", "Kh8 Pe3"), "d2", alone)
            self.goes(self.position("Kh1 Pd2", "Kh8 Nd8"), "d2", with_foe)
            self.goes(self.position("Kh1 Pd2 Nd7", "Kh8 Pd5"), "d2", "b3 c4 e4 f3")
            self.goes(self.position("Kd1 Pd2 Nd7", "Kh8"), "d2", "b3 c4 e4 f3 c2 e2 c3 d3 e3")


class JuicedTest(Case):
    variant = Juiced

    def test_opening(self):
        self.goes(Juiced(), "a2", "a3 a4 a5 a6 b3 c4 d5 e6 b4 c3")
        self.goes(Juiced(), "a1", "b3")
        self.goes(Juiced(), "e1", "")

    def test_steps_last_while_a_lender_does(self):
        self.goes(self.position("Kh1 Pa4", "Kh7 Qg6"), "a4", "a5")
        self.goes(self.position("Kh1 Pa4 Ng1", "Kh7 Pb5 Pb6"), "a4", "a5 b5 b2 c3 c5")
        self.allows(self.position("Kh1 Pa4 Qg1", "Kh7"), "a4a1 a4h4 a4d1", "a4b6")
        self.allows(self.position("Kh1 Pa4 Bg1", "Kh7"), "a4d1", "a4a1")

    def test_pawns_lend_and_pieces_are_not_taken_en_passant(self):
        state = self.position("Kh1 Na2 Ph4", "Kh7 Pb4")
        self.goes(state, "a2", "a3 a4 b4 c3 c1")
        self.goes(state.play("a2a4"), "b4", "b3")

    def test_no_promotion(self):
        state = self.position("Kh1 Pa7 Ng1", "Kh6").play("a7a8 h6h5")
        self.goes(state, "a8", "b6 c7")

    def test_en_passant(self):
        state = self.position("Kh1 Pa2 Rg1", "Kh7 Pb4 Pb5 Rh6 Ph5")
        self.allows(state.play("a2a5"), "", "b4a3 b5a4")
        self.army(self.position("Kh1 Pa2", "Kh7 Pb4 Bh6").play("a2a4 b4a3"), WHITE, "Kh1")
        self.no_step_for_an_illegal_en_passant("Bf1", "")


class LookingGlassTest(Case):
    variant = LookingGlass

    def test_opening(self):
        self.goes(LookingGlass(), "a1", "a3 a4 a5 a6")
        self.assertEqual(len(LookingGlass().actions()), 28)

    def test_pig_pawn(self):
        self.goes(self.position("Kh1 Pa4", "Kh6"), "a4", "a5")
        self.goes(self.position("Kh1 Pa5", "Kh6"), "a5", "a6 a7 a8n a8b")
        self.goes(self.position("Kh1 Pa6", "Kh6"), "a6", "a7 a8n a8b")
        self.goes(self.position("Kh1 Pa5", "Kh6 Pa7"), "a5", "a6")

    def test_promotion_cycle(self):
        state = self.position("Kh1 Pa7 Pb7 Pc7 Pd7", "Kh5 Pa2 Pg4").play("a7a8n")
        self.goes(state, "a2", "a1n a1b")
        state = state.play("h5h4")
        self.goes(state, "b7", "b8r")
        state = state.play("b7b8r h4h5")
        self.goes(state, "c7", "c8q")
        self.goes(state.play("c7c8q h5h4"), "d7", "d8n d8b")

    def test_rook_hops_but_captures_by_sliding(self):
        self.goes(self.position("Kb1 Ra1", "Kh7 Pa3 Pa5"), "a1", "a2 a3 a4 a6 a7 a8 c1 d1 e1 f1 g1 h1")

    def test_frozen_rook(self):
        self.goes(self.position("Kh2 Ra1 Qd4", "Kh7 Pa3"), "a1", "")
        self.assertFalse(self.position("Kh2 Ra1 Qd1", "Ka8").in_check(BLACK))
        self.allows(self.position("Kh2 Ra1 Qd1", "Ka8 Nd3", "b"), "d3e5", "d3c1")
        self.allows(self.position("Kh2 Ra1 Qd1", "Ka8 Nc1", "b"), "c1d3")

    def test_bill_bishop(self):
        self.goes(self.position("Kh1 Ba1 Nc2 Pb2", "Kh8 Pb3"), "a1", "b3")
        self.goes(self.position("Kh1 Ba1 Nc2 Pb2", "Kh8"), "a1", "b3")
        self.goes(self.position("Kh1 Ba1 Pb2", "Kh8"), "a1", "")
        self.assertTrue(self.position("Kh1 Bf7 Nd6", "Kh8").in_check(BLACK))

    def test_quickened_knight_steps_only_and_passes_nothing_on(self):
        state = self.position("Kh2 Na1 Qb1 Bc3", "Kh8 Pa4 Pg7")
        self.goes(state, "a1", "b3 c2 a2 a3 b2")
        self.allows(state, "", "c3d5")

    def test_quickened_king_and_castling(self):
        self.allows(self.position("Ke1 Qd1 Rh1", "Ka8 Rf8 Pe5", castling="K"), "e1g1 e1e4", "e1h1 e1e5 e1f1")
        self.allows(self.position("Ke1 Qd1 Rh1", "Ka8", castling="K"), "e1g1 e1h1")
        self.allows(self.position("Ke1 Qh5 Rh1", "Ka8", castling="K"), "", "e1g1 e1h1")


class PeacePawnsTest(Case):
    variant = PeacePawns

    def test_opening(self):
        self.goes(PeacePawns(), "e2", "d3 e3 f3")
        self.assertEqual(len(PeacePawns().actions()), 22 + 4)

    def test_no_capture_no_check_no_attack(self):
        self.goes(self.position("Kh1 Pa2", "Kh8 Pb3"), "a2", "a1 a3 b1 b2")
        self.assertFalse(self.position("Kh1 Pg7", "Kh8").in_check(BLACK))

    def test_steps_like_an_attacker_even_a_pinned_one(self):
        self.goes(self.position("Kh1 Pa2 Rb1", "Kb8 Nb4"), "a2", "a1 a3 b2 b3 c1 c3")

    def test_slide_to_promotion_and_no_en_passant(self):
        state = self.position("Kh1 Pa2 Qg1 Rf1 Re1 Bd1 Bc1 Nb1", "Kh6 Rd2 Pb4")
        self.allows(state, "a2a8n a2a4 a2c2", "a2a8q a2a8r a2a8b a2a8 a2d2")
        self.assertIn(at("a4"), state.play("a2a4 b4a3").board)

    def test_last_rank_closed(self):
        state = self.position("Kh1 Pa7 Qg1 Rf1 Re1 Bd1 Bc1 Nb1 Na1", "Kh7")
        self.goes(state, "a7", "a6 b6 b7")


class RankAndFileTest(Case):
    variant = RankAndFile

    def test_opening(self):
        for origin, rest in {"a2": "a3 a4 a5 a6", "b2": "b3 b4 a4 c4 d3", "e2": "e3 e4 d3 f3", "e1": "d3 f3"}.items():
            self.goes(RankAndFile(), origin, rest)

    def test_no_line_of_sight_no_capture_no_chain(self):
        self.goes(self.position("Kh1 Pa4 Nf4 Rf1", "Kh7 Pc4 Pb6"), "a4", "a5 b2 c3 c5")

    def test_pawn_on_first_and_second_rank(self):
        self.goes(self.position("Kh3 Pa1", "Kh8"), "a1", "a2")
        self.allows(self.position("Kh3 Pa3", "Kh8").play("a3a2 h8h7"), "a2a4")
        self.goes(self.position("Kh1 Na2 Pd2", "Kh8"), "a2", "a3 a4 b4 c3 c1")

    def test_promotion(self):
        self.allows(self.position("Kh1 Pa2 Ra1 Rb1 Qc1", "Kg6"), "a2a8n a2a8b", "a2a8q a2a8r a2a8")
        self.allows(RankAndFile("8/8/7k/8/8/8/P7/RNBQKBNR w -"), "a2a7", "a2a8 a2a8q")

    def test_en_passant(self):
        state = self.position("Kh1 Pa2 Ra1", "Kh7 Pb4 Pb5")
        self.army(state.play("a2a4 b4a3"), WHITE, "Kh1 Ra1")
        self.allows(state.play("a2a5"), "", "b4a3 b5a4")
        self.no_step_for_an_illegal_en_passant("", "")

    def test_king_slide_and_castling(self):
        self.allows(self.position("Ke1 Rh1", "Ka8", castling="K"), "e1g1 e1h1")
        self.allows(self.position("Ke1 Rh1", "Ka8 Rf8", castling="K"), "e1g1", "e1h1")


class RefractionsTest(Case):
    variant = Refractions

    def test_opening(self):
        self.exactly(Refractions(), " ".join(Chess().actions()))

    def test_borrowed_steps_do_not_capture(self):
        self.goes(self.position("Kh2 Na1", "Kh7 Bc3"), "a1", "b3 c2 b2")

    def test_pawn_and_king_lend(self):
        self.goes(self.position("Kh1 Na2", "Kh7 Pb3"), "a2", "a3 a4 b4 c3 c1")
        self.goes(self.position("Kh2 Na1 Rh1", "Kb2"), "a1", "b3 c2 a2 b1")

    def test_king_in_check(self):
        self.allows(self.position("Ke1 Rh1", "Ka8 Re8 Rf8", castling="K"), "e1g1 e1a1", "e1h1 e1e4 e1f1")
        self.allows(self.position("Ke1 Rh1", "Ka8", castling="K"), "e1h1", "e1g1")

    def test_entering_the_last_rank(self):
        self.allows(self.position("Kh1 Pe6", "Kh8 Qe2"), "e6e7 e6d7 e6e3", "e6e8q e6c8q e6e8")
        self.allows(self.position("Kh1 Pe6", "Kh6 Nd4"), "e6d8q e6f8n")
        self.allows(self.position("Kh1 Pe7 Qa1", "Kh6 Ba3"), "e7d8r e7f8r e7e8r", "e7d8q")

    def test_en_passant(self):
        self.army(self.position("Kh1 Pa2", "Kh7 Ra8 Pb4").play("a2a4 b4a3"), WHITE, "Kh1")
        self.goes(self.position("Kh1 Pa2", "Kh7 Ra8 Pb4").play("a2a5"), "b4", "b3")
        self.no_step_for_an_illegal_en_passant("", "Bf1")

    def test_pawn_with_nothing_to_promote_to_still_lends(self):
        state = Refractions("rnbqkbnr/8/8/8/8/4K3/p7/1N6 w -")
        self.goes(state, "b1", "a3 c3 d2 b2")


class TetrarchsTest(Case):
    variant = Tetrarchs

    def test_opening(self):
        self.goes(Tetrarchs(), "c2", "b2 a2 b4 d4")
        self.goes(Tetrarchs(), "e3", "e4")
        self.army(
            Tetrarchs().play("c2d4 e6e5 a3a4 e5d4"),
            WHITE,
            "Ra1 Nb1 Bc1 Qd1 Ke1 Bf1 Ng1 Rh1 Td2 Te2 Tf2 Pa4 Pb3 Pc3 Pd3 Pe3 Pf3 Pg3 Ph3",
        )

    def test_steps_follow_the_army(self):
        self.goes(self.position("Ta2 Ph3", "Th8 Pb3"), "a2", "a3")
        self.goes(self.position("Ta2 Kh3", "Th8 Pb3"), "a2", "a1 a3 b1 b2")
        self.goes(self.position("Ta7 Ph3", "Th8"), "a7", "a8")

    def test_king_is_a_man(self):
        state = self.position("Ke1 Rh1 Ta1", "Th8 Re8 Rf8", castling="K")
        self.allows(state, "e1g1 e1e2 a1a2")
        self.assertIsNone(state.play("a1a2 e8e1").result())

    def test_last_tetrarch(self):
        self.assertIsNone(self.position("Ra1 Th1", "Ta8 Tb7 Kh8").play("a1a8").result())
        self.assertEqual(self.position("Ra1 Th1", "Ta8 Kh8").play("a1a8").result(), "1-0")
        self.exactly(self.position("Ra1 Th1", "Ta8 Kh8").play("a1a8"), "")

    def test_bare_tetrarchs_pass_and_are_hunted_down(self):
        state = self.position("Ra1 Th1", "Ka8 Tg7").play("a1a8")
        self.exactly(state, "0000")
        self.assertEqual((state.actor(), state.result()), (BLACK, None))
        self.allows(state.play("0000"), "a8a7", "0000")
        self.assertEqual(state.play("0000 a8a7 0000 a7g7").result(), "1-0")

    def test_draw_when_neither_can_move(self):
        state = self.position("Pa4 Th7", "Pa5 Tb1").play("h7h8")
        self.exactly(state, "")
        self.assertEqual(state.result(), DRAW)

    def test_promotion(self):
        self.goes(self.position("Pa7 Th1", "Th8 Kh6"), "a7", "a8q a8r a8b a8n")


class StratCapturesTest(Case):
    variant = StratCaptures

    def tallied(self, state: Chess, white: int, black: int = 0) -> Chess:
        state = state.copy()
        state.tally = {WHITE: white, BLACK: black}
        return state

    def test_example_of_shooting(self):
        state = self.tallied(StratCaptures().play("e2e4 e7e5 f1c4 g8f6"), 2, 2)
        self.allows(state, "c4xf7", "c4f7")
        state = state.play("c4xf7 f6xe4")
        self.assertEqual([state.label(at(s)) for s in ("c4", "f7", "f6", "e4")], ["B", ".", "n", "."])

    def test_example_of_butting(self):
        state = self.tallied(StratCaptures().play("e2e4 e7e5 f1c4 g8f6"), 8)
        self.allows(state, "c4e6", "c4f7 c4xf7")
        after = state.play("c4e6")
        self.assertEqual(sorted(name(s) for s in state.units(BLACK) if after.empty(s)), ["d7", "e5", "f6", "f7"])
        self.assertEqual(after.tally[WHITE], 12)

    def test_third_capture_is_a_shot(self):
        self.allows(StratCaptures().play("e2e4 d7d5 e4d5 c7c6 d5c6 a7a6"), "c6xb7", "c6b7")

    def test_every_tally(self):
        for tally in range(15):
            state = self.tallied(self.position("Kh1 Ra1", "Kh7 Pa5"), tally)
            self.assertEqual("a1xa5" in state.actions(), tally in (2, 5, 11, 14))
            self.assertEqual("a1a5" in state.actions(), tally not in (2, 5, 8, 11, 14))
            self.assertEqual(at("a5") not in state.play("a1a4").board, tally == 8)

    def test_tally_is_read_from_the_board(self):
        self.assertEqual(StratCaptures("k7/p7/8/8/8/8/PP6/K7 w -").tally, {WHITE: 14, BLACK: 13})

    def test_shooting_pawn_and_king(self):
        state = self.tallied(self.position("Kh1 Pe5", "Kh8 Pd7", "b"), 2).play("d7d5")
        self.goes(state, "e5", "e6 xd5")
        self.goes(self.tallied(self.position("Kh1 Pa7", "Kh8 Na8 Nb8"), 2), "a7", "xb8")
        state = self.tallied(self.position("Ke1 Rh1", "Kb8 Pd2 Pc3", castling="K"), 2)
        self.allows(state.play("e1xd2 b8b7"), "e1g1")

    def test_butting_pawn(self):
        state = self.tallied(self.position("Kh1 Pe5", "Kh8 Pd7", "b"), 8).play("d7d5")
        self.goes(state, "e5", "e6")
        self.army(state.play("e5e6"), BLACK, "Kh8")
        self.army(self.tallied(self.position("Kh1 Pa7", "Kh5 Nb8 Pb7"), 8).play("a7a8q"), BLACK, "Kh5")

    def test_castling_butts_nothing(self):
        state = self.tallied(self.position("Ke1 Rh1", "Kb8 Rh2", castling="K"), 8)
        self.army(state.play("e1g1"), BLACK, "Kb8 Rh2")

    def test_check_against_a_butting_player(self):
        for white, check in (("Kh1 Rd1", True), ("Kh1 Ng7", False), ("Ke6", True), ("Kh1 Pd6", True)):
            self.assertEqual(self.tallied(self.position(white, "Ke8"), 8).in_check(BLACK), check, white)

    def test_eighth_capture_checks_at_once(self):
        self.assertTrue(self.tallied(self.position("Kh1 Rd1 Pa4", "Ke8 Pb5"), 7).play("a4b5").in_check(BLACK))


class DiscTest(Case):
    variant = Disc

    def disc(self, square: str, *position: str) -> Chess:
        state = self.position(*position)
        state.disc = at(square)
        return state

    def test_set_up(self):
        self.assertEqual(Disc().actor(), BLACK)
        self.exactly(Disc(), "@d4 @e4 @d5 @e5")
        self.assertEqual(Disc().play("@e5").actor(), WHITE)
        self.exactly(Disc().play("@e5"), " ".join(f"{file}2{file}3" for file in "abcdefgh"))
        self.assertEqual(len(Disc().play("@e4").actions()), 20)
        self.assertEqual(Disc().play("@e4 g1f3").disc, at("d6"))

    def test_ending_like_the_example(self):
        state = self.disc("c8", "Kb4 Qc2", "Kh7 Ba7")
        self.assertFalse(state.in_check(BLACK))
        self.allows(state, "b4b3 c2f2", "b4b5 c2c3")
        self.assertEqual(state.play("c2f2").disc, at("f8"))
        self.allows(state.play("c2f2"), "a7b6", "a7f2")

    def test_disc_jumps_and_blocks_nothing(self):
        self.goes(self.disc("a3", "Kh1 Ra1 Nb1", "Kh8"), "a1", "a2 a3 a4 a5 a6")
        self.goes(self.disc("c1", "Kh1 Ra1 Nb1 Pc2 Pc4", "Kh8"), "a1", "a3 a5 a6 a7 a8")

    def test_landing_on_a_square_just_left(self):
        self.allows(self.disc("e3", "Kh1 Pe4", "Kh8"), "e4e5")
        self.assertEqual(self.disc("e6", "Kh1 Pe5", "Kh8 Pd7", "b").play("d7d5 e5d6").disc, at("d5"))

    def test_check_hangs_on_the_disc(self):
        self.assertTrue(self.disc("a5", "Ke1 Nh4", "Kh8 Re5").in_check(WHITE))
        self.assertFalse(self.disc("a4", "Ke1 Nh4", "Kh8 Re5").in_check(WHITE))
        self.goes(self.disc("c5", "Ke1 Nh4", "Kh8 Re5"), "h4", "g2 f3")
        self.goes(self.disc("c4", "Ke1 Nh4", "Kh8 Re5"), "h4", "g2 f3")

    def test_castling(self):
        self.assertEqual(self.disc("a4", "Ke1 Rh1", "Kb8", "w", "K").play("e1g1").disc, at("c4"))
        self.allows(self.disc("f1", "Ke1 Rh1", "Kb8", "w", "K"), "e1g1")
        self.allows(self.disc("d1", "Ke1 Rh1", "Kb8", "w", "K"), "", "e1g1")
        self.allows(self.disc("g4", "Ke1 Rh1", "Kb8", "w", "K"), "", "e1g1")
        self.allows(self.disc("a4", "Ke1 Rh1", "Kb8 Rf4", "w", "K"), "", "e1g1")
        self.allows(self.disc("a4", "Ke1 Rh1 Nb1", "Kb8 Rf4", "w", "K"), "e1g1")

    def test_mate_and_stalemate(self):
        self.assertEqual(self.disc("h8", "Ka1", "Ke5").result(), DRAW)
        self.assertEqual(self.disc("h8", "Ka1", "Ke5 Ra4").result(), "0-1")

    def test_bare_king_can_mate(self):
        self.assertEqual(self.disc("g3", "Ka3", "Ka1").play("a3b2").result(), "1-0")
