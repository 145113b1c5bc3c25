"""Staggering: the pieces start as runners on the far rank and take their kinds as they get home."""

from __future__ import annotations

from core import BLACK, WHITE, Chess, Square, Unit, game, other, win
from games._turns import unit_actions

BY_FILE = "RNBQKBNR"
ARRIVALS = "KNNBBRRQ"


@game("staggering")
class Staggering(Chess):
    """ "F" is the runner."""

    start = "FFFFFFFF/pppppppp/8/8/8/8/PPPPPPPP/ffffffff w -"

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.unmoved = {s for s, unit in self.board.items() if unit.kind == "F" and self.rank_of(s, unit.colour) == 8}
        self.arrived = {colour: len(self.units(colour, "K")) for colour in (WHITE, BLACK)}

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        return super().kind_sees(BY_FILE[square[0]] if kind == "F" else kind, square, colour)

    def may_capture(self, square: Square, target: Square) -> bool:
        return super().may_capture(square, target) and (self.board[square].kind != "F" or target in self.unmoved)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        colour, kind = self.board[square]
        if kind == "F" and self.rank_of(target, colour) == 1:
            return [ARRIVALS[self.arrived[colour]]]
        return super().promotions(square, target)

    def lift(self, square: Square) -> Unit:
        self.unmoved.discard(square)
        return super().lift(square)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if kind and self.board[square].kind == "F":
            after.arrived[self.side] += 1
        return after

    def decided(self) -> str | None:
        for colour in (WHITE, BLACK):
            if not self.units(colour, "K") and not self.units(colour, "F"):
                return win(other(colour))
        return None

    def favoured(self) -> list[str]:
        """Clear the pawns and bring all eight runners home. A kingless side that loses one is to lose them all."""
        doomed = [c for c in (WHITE, BLACK) if not self.arrived[c] and len(self.units(c, "F")) < 8]
        hunts, offers, arrivals, clearances, aims, advances = [], [], [], [], [], []
        for text, origin, target, after in unit_actions(self):
            raid = origin[0] == 1 and not self.arrived[self.side]  # from one file only, or few games see a queen
            if after.arrived != self.arrived and (self.empty(target) or raid):
                arrivals.append(text)
            elif target in self.board:
                (hunts if self.board[target].kind == "F" else clearances).append(text)
            elif self.board[origin].kind == "F" and after.attackers(target):
                offers.append(text)
            elif self.board[origin].kind == "F" and any(self.rank_of(s, self.side) == 1 for s in after.steps(target)):
                aims.append(text)
            elif self.board[origin].kind in "FP":
                advances.append(text)
        if doomed:
            return offers if self.side in doomed else hunts
        return arrivals or clearances or aims or advances
