"""Games with two units on a square, stacks, markers or safe places."""

from __future__ import annotations

import unittest

from core import BLACK, DRAW, WHITE, Chess, Game, Unit, at, name
from games.after_hours import AfterHours
from games.bojangles import Bojangles
from games.darts import Darts, DartsRoyal
from games.focus import Focus
from games.foeasis import Foeasis, FoeasisTruce
from games.infectious import Infectious
from games.perimeters import Perimeters
from games.ricochet import Ricochet
from games.sid_stacked import SidStacked
from games.stack import Stack
from games.turning import Turning


def position(units: str, side: str = "w", castling: str = "-", size: int = 8) -> str:
    """From a list such as "Ke1 Pe2 ke8", with Black in lower case."""
    letters = {at(text[1:]): text[0] for text in units.split()}
    rows = []
    for rank in reversed(range(size)):
        row = "".join(letters.get((file, rank), ".") for file in range(size))
        for gap in range(size, 0, -1):
            row = row.replace("." * gap, str(gap))
        rows.append(row)
    return f"{'/'.join(rows)} {side} {castling}"


def edit(state: Chess, field: str, **values: object) -> Chess:
    for square, value in values.items():
        state.board[at(square)] = state.board[at(square)]._replace(**{field: value})
    return state


class Case(unittest.TestCase):
    def starting(self, state: Game, prefix: str, endings: str) -> None:
        """The actions that begin with the prefix are exactly those with these endings."""
        found = [text[len(prefix) :] for text in state.actions() if text.startswith(prefix)]
        self.assertEqual(sorted(found), sorted(endings.split()))

    def legal(self, state: Game, allowed: str, forbidden: str = "") -> None:
        self.assertEqual([text for text in allowed.split() if text not in state.actions()], [])
        self.assertEqual([text for text in forbidden.split() if text in state.actions()], [])

    def holds(self, state: Chess, **labels: str) -> None:
        self.assertEqual({square: state.label(at(square)) for square in labels}, labels)


class AfterHoursRules(Case):
    def test_all_but_the_king_have_four_rests(self):
        self.assertEqual(len(AfterHours().actions()), 20 + 15 * 4)
        self.starting(AfterHours(), "e2", "e3 e4 Ve2 Vf2 Ve3 Vf3")
        self.starting(AfterHours().play("e2e4"), "h8", "Vh8 Vi8 Vh9 Vi9")

    def test_one_unit_to_a_vertex_and_returns_need_empty_squares(self):
        state = AfterHours().play("e2Vf3 a7a6")
        self.starting(state, "Vf3", "e2 e3 f3")
        self.starting(state, "f2", "f3 f4 Vf2 Vg2 Vg3")
        self.legal(state, "f1a6 d1h5")

    def test_edge_vertex_and_lost_castling(self):
        state = AfterHours(position("Ke1 Rh1 Ra1 ke8", "w", "KQ")).play("h1Vi1 e8e7")
        self.starting(state, "V", "i1h1")
        self.legal(state.play("Vi1h1 e7e8"), "e1c1", "e1g1")

    def test_pawns(self):
        state = AfterHours(position("Kh1 Pb7 Pe3 kh5 ra8"))
        self.starting(state.play("b7Vb8 h5h6"), "Vb8", "a7 b7 b8q b8r b8b b8n")
        self.legal(state.play("e3Ve3 h5h6 Ve3d2 h6h5"), "d2d4")

    def test_check(self):
        self.starting(AfterHours(position("Ke1 Ne2 re8 kh8")), "e2", "")
        state = AfterHours(position("Kh1 Pg2 Ph2 ra8 kh8", "b"))
        state.resting[at("d2")] = Unit(WHITE, "N")
        self.starting(state.play("a8a1"), "", "Vd2c1 Vd2d1")


class BojanglesRules(Case):
    def test_entry_retraces_the_attack(self):
        state = Bojangles().play("e2e4 g8f6")
        self.starting(state, "e4", "e5 f6:enter")
        self.holds(state.play("e4f6:enter"), e4=".", f6="n+P")

    def test_host_carries_and_either_side_captures(self):
        state = Bojangles().play("e2e4 g8f6 e4f6:enter")
        self.holds(state.play("g7f6"), f6="p")
        self.holds(state.play("f6g4"), f6=".", g4="n+P")
        self.holds(state.play("f6g4 d1g4"), g4="Q")

    def test_exit_is_a_step_and_guests_give_no_check(self):
        state = edit(Bojangles(position("Kh1 ra8 pb6 kh8")), "guest", a8="N")
        self.starting(state, "a8", "c7")
        self.holds(state.play("a8c7"), a8="r", c7="N")
        self.assertFalse(edit(Bojangles(position("Kh1 ra8 kh8", "b")), "guest", a8="Q").in_check(BLACK))

    def test_no_three_and_no_king_guest(self):
        units = position("Kh1 Na4 ra8 kh8")
        self.legal(Bojangles(units), "a4a8:enter")
        self.legal(edit(Bojangles(units), "guest", a8="P"), "", "a4a8:enter")
        self.legal(edit(Bojangles(units), "guest", a4="P"), "", "a4a8:enter")
        self.starting(Bojangles(position("Ka1 Na4 ra8 rh1 kh8")), "", "a1a2 a1b2")

    def test_king_as_host(self):
        state = Bojangles(position("Ka1 Nd7 Rd1 ke8 rh8", "w", "k")).play("d7e8:enter")
        self.legal(state, "", "h8e8")
        self.holds(state.play("e8g8"), g8="k+N", f8="r")

    def test_guest_pawns(self):
        state = Bojangles(position("Ka1 Pg7 rg8 kc6")).play("g7g8:enter")
        self.starting(state.play("c6c5"), "g8", "")
        self.starting(state.play("g8g7"), "g7", "g8q g8r g8b g8n")
        state = edit(Bojangles(position("Ka1 ne2 pd4 kh8")), "guest", e2="P")
        self.holds(state.play("e2e4 d4e3"), e2="n", e3="p", e4=".")

    def test_host_taken_en_passant(self):
        state = edit(Bojangles(position("Ka1 Pe2 pd4 kh8")), "guest", e2="N")
        self.holds(state.play("e2e4 d4e3"), e3="p", e4=".")


class FoeasisRules(Case):
    def test_sharing(self):
        state = Foeasis().play("e2e4 d7d5")
        self.starting(state, "e4", "e5 d5 d5:enter")
        state = state.play("e4d5:enter")
        self.starting(state, "d8", "d7 d6")
        self.starting(state, "d5", "d4")
        self.legal(state.play("d5d4 a2a3"), "d8d5 d8d5:enter")
        self.holds(state.play("c7c6 d5c6"), d5="p", c6="P")
        self.holds(state.play("c7c6 d5c6:enter"), d5="p", c6="p+P")

    def test_king_shelters_until_the_foe_leaves(self):
        state = Foeasis(position("Kh1 qg2 rg8 ka8"))
        self.starting(state, "", "h1g2:enter")
        self.assertFalse(state.play("h1g2:enter").in_check(WHITE))
        self.assertTrue(state.play("h1g2:enter g2b7").in_check(WHITE))

    def test_a_sheltered_king_checks_the_other_king(self):
        state = Foeasis(position("Ke4 Nd7 ne5 ke6")).play("e4e5:enter")
        self.starting(state, "", "e6d7 e6d7:enter e6e7 e6f7")
        self.legal(Foeasis(position("Ke4 Nd6 ne5 ke6")).play("e4e5:enter"), "e6d6:enter", "e6d6")

    def test_entering_a_checker_is_no_defence(self):
        self.starting(Foeasis(position("Kh1 Bd4 ra1 ka8")), "d4", "a1 g1")

    def test_promotion_and_en_passant(self):
        state = Foeasis(position("Kh1 Pb7 nb8 ra8 kh6"))
        self.starting(state, "b7", "a8q a8r a8b a8n a8q:enter a8r:enter a8b:enter a8n:enter")
        self.starting(Foeasis().play("e2e4 a7a6 e4e5 d7d5"), "e5", "e6 d6")

    def test_castling_from_a_shared_corner(self):
        state = Foeasis(position("Ke1 Rh1 Pa2 bd5 ke8", "b", "K")).play("d5h1:enter")
        self.holds(state.play("e1g1"), f1="R", g1="K", h1="b")
        self.legal(state.play("a2a3 h1d5"), "e1g1")
        self.legal(state.play("h1h2 e8d8 h2h1:enter d8e8"), "", "e1g1")
        self.legal(Foeasis(position("Ke1 Rh1 rh8 ke8", "b", "K")).play("h8h1:enter"), "", "e1g1")

    def test_a_truce_disarms_both_units(self):
        self.starting(FoeasisTruce().play("e2e4 d7d5 e4d5:enter c7c6"), "d5", "d6")
        entered = FoeasisTruce(position("Kh1 Qe2 pe7 ke8")).play("e2e7:enter")
        self.assertFalse(entered.in_check(BLACK))
        self.assertTrue(entered.play("e8d8 e7e8").in_check(BLACK))


class InfectiousRules(Case):
    def test_sneeze(self):
        state = Infectious().play("e2e4 d7d5")
        self.assertEqual({text for text in state.actions() if "@" in text}, {f"{kind}@d5" for kind in "KQRBN"})
        state = state.play("Q@d5")
        self.holds(state, e4="P", d5="p+Q")
        self.legal(state, "Q@e4")
        self.legal(state.play("f7f5"), "N@f5", "N@d5 Q@f5")
        self.holds(state.play("d5e4"), d5=".", e4="p+Q")
        self.holds(state.play("a7a6 e4d5"), d5="P")

    def test_exit_never_captures_but_may_check(self):
        state = Infectious().play("e2e4 d7d5 N@d5 a7a6")
        self.starting(state, "d5", "b4 b6 c3 e3 f4 f6")
        self.assertTrue(state.play("d5f6").in_check(BLACK))
        self.holds(state.play("d5f6 g8f6"), d5="p", f6="n")

    def test_free_viruses(self):
        state = edit(Infectious(position("Kh1 Ra4 na7 pd4 kh8")), "kind", a4="VR", a7="VN")
        self.holds(state.play("a4a7"), a7="VR")
        self.holds(state.play("a4d4"), a4=".", d4=".")
        self.legal(state, "", "N@d4 N@a7")
        self.legal(edit(Infectious(position("Kh1 Ra4 na7 kh8")), "kind", a7="VN"), "a4a7", "N@a7")

    def test_a_dying_virus_opens_the_line(self):
        state = edit(Infectious(position("Ke1 Re2 ne5 re8 kh8")), "kind", e2="VR")
        self.legal(state, "e2e4 e2a2", "e2e5")

    def test_virus_king_is_not_royal(self):
        state = edit(Infectious(position("Kh1 Na1 rb8 kh8")), "kind", a1="VK")
        self.starting(state, "a1", "a2 b1 b2")

    def test_no_sneeze_en_passant(self):
        self.legal(Infectious().play("e2e4 a7a6 e4e5 d7d5"), "e5d6", "N@d5 N@d6")


class DartsRules(Case):
    def test_three_darts_then_capture(self):
        state = Darts().play("e2e4 d7d5")
        self.starting(state, "e4", "e5 d4 f4")
        self.starting(state.play("@d5"), "d5", "d4 c5 e5")
        self.starting(state.play("@d5 a7a6 @d5"), "d5", "d4")
        state = state.play("@d5 a7a6 @d5 a6a5 @d5")
        self.legal(state, "", "d5d4 @e4")
        self.legal(state.play("a5a4"), "e4d5", "@d5")

    def test_yellow_stops_backward_moves_and_shots(self):
        state = edit(Darts(position("Rb2 Kh8 pb1 pb4 pd2 kh1")), "darts", b2=2)
        self.starting(state, "b2", "a2 c2 b3")
        self.starting(state, "@", "b4 d2")
        self.legal(edit(Darts(position("Rb2 nb1 kh1")), "darts", b2=2, b1=3), "", "b2b1")

    def test_supply_and_recycling(self):
        state = edit(Darts(position("Qd4 pd5 pc4 pe4 pc5 pe5 kh8")), "darts", d5=3, c4=1, e4=2)
        self.starting(state, "@", "c4 e4")
        self.legal(state.play("d4d5 h8h7"), "@c5 @e5")

    def test_en_passant_is_a_shot(self):
        state = Darts().play("e2e4 a7a6 e4e5 d7d5")
        self.legal(state, "@d5", "e5d6")
        self.legal(state.play("a2a3 a6a5"), "", "@d5")

    def test_castling(self):
        for variant in (Darts, DartsRoyal):
            state = edit(variant(position("Ke1 Ra1 Rh1 re8 rh8 kb8", "b", "KQ")), "darts", e1=2, h1=2)
            self.holds(state.play("b8b7 e1g1"), g1="K''", f1="R''")
            self.legal(state.play("@h1"), "e1c1", "e1g1")
            self.legal(state.play("@e1"), "", "e1c1 e1g1")

    def test_collecting(self):
        for taken, result in (("NBRPPPP", "1-0"), ("NBRPPP", None), ("NNRQPPPP", None)):
            state = edit(Darts(position("Ra1 ka8 ph7")), "darts", a8=3)
            state.taken[WHITE] = taken
            self.assertEqual(state.play("a1a8").result(), result)

    def test_immobilising_every_unit_wins_but_other_stalemates_draw(self):
        self.assertEqual(edit(Darts(position("Ra1 ka8")), "darts", a8=2).play("@a8").result(), "1-0")
        self.assertEqual(edit(Darts(position("Ra1 ka8 nh8")), "darts", a8=2, h8=3).play("@a8").result(), "1-0")
        self.assertIsNone(edit(Darts(position("Ra1 ka8 nh8")), "darts", a8=2, h8=2).play("@a8").result())
        self.assertEqual(edit(Darts(position("Ra1 Ph4 ka8 ph5")), "darts", a8=2, h5=2).play("@a8").result(), DRAW)

    def test_royal(self):
        self.assertEqual(edit(DartsRoyal(position("Ra1 Kh1 ka8")), "darts", a8=2).play("@a8").result(), "1-0")
        self.legal(edit(DartsRoyal(position("Ra1 Kb6 ka8", "b")), "darts", a8=1), "a8a7 a8b7")
        state = edit(DartsRoyal(position("Ra1 Kh8 ka8 bd4", "b")), "darts", a8=3, a1=2)
        self.starting(state, "", "d4a7 @a1")
        state = edit(DartsRoyal(position("Ra8 Kh8 ka6 nc7", "b")), "darts", a6=3, a8=1)
        self.starting(state, "", "@a8")

    def test_royal_red_attacker_gives_no_check(self):
        self.assertFalse(edit(DartsRoyal(position("Ra1 Kh1 ka8", "b")), "darts", a8=3, a1=3).in_check(BLACK))


class FocusRules(Case):
    def with_discs(self, units: str, castling: str = "-", **stacks: str) -> Focus:
        state = Focus(position(units, "w", castling))
        state.stacks = {at(square): discs for square, discs in stacks.items()}
        return state

    def test_start(self):
        self.holds(Focus(), a3="[W]", b3="[W]", c3="[B]", a4="[B]", h5="[B]", a6="[B]", h6="[W]")
        self.assertEqual(len(Focus().actions()), 11 + 15 + 15 + 11)
        self.starting(Focus().play("e3e4 a6a5"), "e2", "e3")

    def test_stack_moves(self):
        state = self.with_discs("Kh1 Pa2 kh8", a1="WBW", b1="B")
        self.starting(state, "a1", "a3 a4 b1 c1 d1")
        self.holds(state.play("a1b1"), a1="[BW]", b1="[WB]")
        self.holds(state.play("a1a3"), a1="[W]", a3="[WB]")
        self.holds(state.play("a1d1"), a1=".", d1="[WBW]")
        self.starting(state, "b1", "")

    def test_overflow_and_reserve(self):
        state = self.with_discs("Kh1 kh8", a1="WWB", d1="BBWBW").play("a1d1")
        self.holds(state, d1="[WWBBB]")
        self.assertEqual(state.reserve, {WHITE: 2, BLACK: 0})
        self.starting(state, "@", "")
        state = state.play("h8h7")
        self.assertEqual(sum(text[0] == "@" for text in state.actions()), 62)
        self.holds(state.play("@d1"), d1="[WWWBB]")
        self.assertEqual(state.play("@d1").reserve, {WHITE: 1, BLACK: 0})

    def test_discs_block_units(self):
        state = self.with_discs("Ke1 Rh1 Nb1 kh8", "K", g1="B", h3="B", c3="B", b2="B")
        self.starting(state, "h1", "h2")
        self.starting(state, "b1", "a3 d2")
        self.legal(state, "", "e1g1")

    def test_check(self):
        self.starting(self.with_discs("Ke1 re8 kh8", e4="W"), "e4", "e3 e5")
        self.starting(self.with_discs("Kh1 Pg2 Ph2 ra1 kh8", d2="W"), "", "d2d1")


class SidStackedRules(Case):
    def test_powers_alternate(self):
        self.assertEqual(set(SidStacked().actions()), set(Chess().actions()))
        state = SidStacked().play("g1f3 a7a6")
        self.starting(state, "f3", "e3 g3 f4")
        self.starting(state.play("f3g3 a6a5"), "g3", "e4 f5 h5 a3")

    def test_jump_passes_units_and_never_captures(self):
        state = edit(SidStacked(position("Kh1 Bb3 Pc3 pb8 pb4 kh8")), "height", b3=5)
        self.starting(state, "b3", "a3 b2 b4 g3")
        self.holds(state.play("b3b4"), b4="B4")

    def test_last_disc(self):
        state = edit(SidStacked(position("Kh1 Na1 kh8")), "height", a1=1).play("a1a2 h8h7")
        self.starting(state, "a2", "b4 c3 c1")

    def test_check_is_by_the_new_top(self):
        self.assertFalse(SidStacked(position("Kg1 Ra1 kh8")).play("a1a8").in_check(BLACK))
        self.assertTrue(edit(SidStacked(position("Kg1 Ra1 kh8")), "height", a1=7).play("a1a8").in_check(BLACK))

    def test_castling_and_promotion(self):
        state = SidStacked(position("Ke1 Rh1 Pa7 kc5", "w", "K"))
        self.holds(state.play("e1g1"), f1="R7", g1="K")
        self.holds(state.play("a7a8q"), a8="Q")


class StackRules(Case):
    def test_two_travel_and_three_shed(self):
        state = Stack().play("e2e4 d7d5 e4d5")
        self.holds(state.play("a7a6 d5d6"), d5=".", d6="P(P)")
        self.holds(state.play("d8d5"), d5="q(PP)")
        state = state.play("d8d5 a2a3 d5a5")
        self.holds(state, a5="q(P)", d5="p")
        self.legal(state.play("h2h3"), "d5d4")

    def test_the_bottom_disc_joins_the_mover(self):
        state = Stack(position("Kh1 Ra1 na4 bd4 kg8")).play("a1a4 g8g7 a4d4 g7g8")
        self.holds(state, d4="R(NB)")
        self.holds(state.play("d4d1"), d1="R(N)", d4="B")

    def test_tall_stacks_shed_one_before_they_capture(self):
        state = edit(Stack(position("Kh1 Ra1 na4 kg8")), "below", a1="PQB", a4="R")
        self.holds(state.play("a1a4"), a1="B", a4="R(PQNR)")

    def test_promotions(self):
        state = edit(Stack(position("Kh1 Na8 Pe7 kh6")), "below", a8="QP", e7="RP")
        self.starting(state, "a8", "b6q b6r b6b b6n c7q c7r c7b c7n")
        self.holds(state.play("a8b6r"), a8="R", b6="N(Q)")
        self.holds(state.play("e7e8n"), e7="P", e8="N(R)")

    def test_en_passant(self):
        state = edit(Stack(position("Kh1 Pe2 pd4 kh6")), "below", e2="NB", d4="R")
        self.holds(state.play("e2e4 d4e3"), e2="B", e4=".", e3="p(RPN)")

    def test_a_pinned_stack_of_three_may_move(self):
        self.legal(edit(Stack(position("Ke1 Ne2 re8 kh8")), "below", e2="PP"), "e2c3")
        self.starting(edit(Stack(position("Ke1 Ne2 re8 kh8")), "below", e2="P"), "e2", "")


class TurningRules(Case):
    def test_a_piece_waits_as_a_pawn_and_promotes_back(self):
        state = Turning(position("Kh3 Ra8 na2 kh6")).play("a8a2 h6h7")
        self.holds(state, a2="R/pn")
        self.starting(state.play("a2b2"), "a2", "a1n")

    def test_pawns_leave_and_promote_to_queens(self):
        self.holds(Turning().play("e2e4 d7d5 e4d5"), d5="PQ")
        state = Turning(position("Kh1 Pa7 rb8 rd8 kh6"))
        self.starting(state, "a7", "a8q b8q")
        self.holds(state.play("a7b8q d8b8"), b8="r/PQ/pr")

    def test_piles(self):
        state = Turning(position("Kh1 Pe4 nd5 rd8 kh6")).play("e4d5 d8d5")
        self.holds(state, d5="r/pn")
        state = Turning(position("Kh1 Bb3 nd5 rd8 kh6")).play("b3d5 d8d5 h1h2 d5a5")
        self.holds(state, d5="PB/pn")
        self.holds(state.play("d5d6"), d5="pn", d6="PB")

    def test_no_promotion_on_coming_free(self):
        state = Turning(position("Kh3 Ra8 na1 kh6")).play("a8a1 h6h7 a1a8")
        self.holds(state, a1="pn")
        self.starting(state, "a1", "")

    def test_freed_pawns_check_and_block(self):
        self.starting(Turning(position("Kd4 nd5 kh8")).play("d4d5 h8h7"), "d5", "c5 c6 d4 d6 e5 e6")
        self.legal(Turning(position("Ke1 Nc3 be4 re8 kh8")).play("c3e4 h8h7"), "e4c3")


class RicochetRules(Case):
    def test_set_up(self):
        self.assertEqual(Ricochet().actor(), BLACK)
        self.assertEqual(set(Ricochet().actions()), {f"@{file}{rank}" for file in "abcdefgh" for rank in "3456"})
        self.assertEqual(Ricochet().play("@f3").actor(), WHITE)

    def test_knight(self):
        self.starting(Ricochet().play("@f3"), "g1", "h3 d4 e5 g5 h4")

    def test_sliders(self):
        state = Ricochet(position("Kb1 Ra1 pc3 kh8"), at("a3"))
        self.starting(state, "a1", "a2 b3 c3")
        self.starting(Ricochet(position("Kh1 Ba1 kh8"), at("b2")), "a1", "a3 c1")
        state = Ricochet(position("Kb1 Qa1 Pb2 pc3 pb4 kh8"), at("a3"))
        self.starting(state, "a1", "a2 b3 c3 b4")

    def test_pawns(self):
        self.starting(Ricochet().play("@e3"), "e2", "d3 f3 e4")
        self.starting(Ricochet().play("@e4 a2a3 d7d5"), "e2", "e3 d4 f4 e5 d5")
        self.starting(Ricochet().play("@e3"), "d2", "d3 d4")
        self.starting(Ricochet(position("Kh1 Pa7 kh6"), at("a8")), "a7", "b8q b8r b8b b8n")

    def test_en_passant(self):
        self.legal(Ricochet(position("Kh1 Pe2 pd4 kh8"), at("e3")).play("e2e4"), "", "d4e3")
        for pawn, marker in (("e4", "e5"), ("e5", "e6")):
            state = Ricochet(position(f"Kh1 P{pawn} pd7 kh8", "b"), at(marker))
            self.holds(state.play(f"d7d5 {pawn}d6"), d5=".", d6="P")

    def test_king(self):
        state = Ricochet(position("Ka1 kh8"), at("b2"))
        self.starting(state, "a1", "a2 b1 a3 b3 c3 c2 c1")
        self.starting(Ricochet(position("Ka1 rb8 kh8"), at("b1")), "a1", "a2 c2")

    def test_marker_follows_a_king_move(self):
        state = Ricochet(position("Ke1 Ra2 rd8 kh8"), at("d4")).play("e1d1")
        self.assertEqual(state.actor(), WHITE)
        self.starting(state, "", "@d2 @d3 @d4 @d5 @d6 @d7")
        self.assertEqual(state.play("@d4").actor(), BLACK)
        state = Ricochet(position("Ke1 Ra2 rd8 kh8"), at("b5"))
        self.legal(state, "", "e1d1")
        self.assertTrue(state.play("e1f1 @h2").in_check(BLACK))

    def test_castling(self):
        state = Ricochet(position("Ke1 Ra1 Rh1 ke8", "w", "KQ"), at("f2"))
        self.holds(state.play("e1h1 @a5"), g1="K", f1="R")
        self.holds(state.play("e1g1 @a5"), g1="K", h1="R")
        self.legal(Ricochet(position("Ke1 Ra1 Rh1 ke8", "w", "KQ"), at("b1")), "e1h1", "e1a1")


class PerimetersRules(Case):
    def of(self, units: str, side: str = "w", castling: str = "-") -> Perimeters:
        return Perimeters(position(units, side, castling, 10))

    def test_start(self):
        self.assertEqual(len(Perimeters().actions()), 16 + 2 * 2 + 2 * 5 + 2 * 2 + 3)
        self.starting(Perimeters(), "c2", "a1 e1 a3 b4 d4")
        self.starting(Perimeters(), "f2", "")

    def test_the_whole_ring(self):
        ring = {name((f, r)) for f in range(10) for r in range(10) if f in (0, 9) or r in (0, 9)}
        state = Perimeters().play("c2a1 b8b7")
        self.legal(state, " ".join(f"a1{square}" for square in ring - {"a1"}) + " a1c6", "a1a1 a1d6 a1c8")

    def test_friends_are_passed_and_foes_are_not(self):
        state = self.of("Kf5 kf9 Na4 Ba5 na7 na3")
        self.starting(state, "a4", "a6 b2 c3 c5 b6 b4 c7 b8")

    def test_coming_back(self):
        state = self.of("Kh2 kf9 Ra5 na4 na6 pe5")
        self.starting(state, "a5", "b5 c5 d5")
        self.starting(self.of("Kh2 kf9 Ra5 na4 na6"), "a5", "b5 c5 d5 e5 f5 g5 h5 i5")
        self.starting(self.of("Kh2 kf9 Ba2 na1 na3"), "a2", "b3 c4 d5 e6 f7 g8 h9")

    def test_the_ring_is_safe_and_harmless(self):
        state = self.of("Kh2 kf9 Ra9 rb9", "b")
        self.legal(state, "b9b10 b9b1", "b9a9 f9f10")
        state = self.of("Kh2 kf9 Ra9")
        self.assertFalse(state.in_check(BLACK))
        self.assertTrue(state.play("a9b9").in_check(BLACK))

    def test_pawns_and_castling(self):
        state = self.of("Kf2 Rb2 Ri2 Pc8 Pe3 pd5 kh7", "w", "KQ")
        self.starting(state, "c8", "c9q c9r c9b c9n")
        self.holds(state.play("e3e5 d5e4"), e5=".", e4="p")
        self.holds(state.play("f2h2"), h2="K", g2="R")
        self.holds(state.play("f2d2"), d2="K", e2="R")
