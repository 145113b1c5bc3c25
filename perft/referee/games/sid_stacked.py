"""Sid-Stacked: the pieces start as stacks of discs that wear down as they move."""

from __future__ import annotations

from typing import NamedTuple

from core import ORTHOGONAL, Chess, Square, game


class Stacked(NamedTuple):
    colour: str
    kind: str
    height: int  # 0 for an ordinary unit


@game("sid-stacked")
class SidStacked(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.board = {s: Stacked(*unit, 8 if unit.kind in "QRBN" else 0) for s, unit in self.board.items()}

    def sees(self, square: Square) -> set[Square]:
        unit = self.board[square]
        return self.ride(square, ORTHOGONAL, unit.colour, 1) if unit.height % 2 else super().sees(square)

    def steps(self, square: Square) -> set[Square]:
        height = self.board[square].height
        if height == 0:
            return super().steps(square)
        jumps = {(square[0] + across * height, square[1] + up * height) for across, up in ORTHOGONAL}
        return {s for s in self.sees(square) | jumps if self.on_board(s) and self.empty(s)}

    def lift(self, square: Square) -> Stacked:
        """Every move lifts the unit once, castling too, and that costs a stack its top disc."""
        unit = super().lift(square)
        return unit._replace(height=max(unit.height - 1, 0))

    def label(self, square: Square) -> str:
        return super().label(square) + (str(self.board[square].height or "") if square in self.board else "")
