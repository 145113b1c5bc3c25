"""Piece Pawns."""

from __future__ import annotations

from core import Chess, Square, game
from games._armies import BOTH_SIZES, is_small, small_array

PROMOTED_KING = "pK"  # a king in every way, but castling does not concern it
KINGS = ("K", PROMOTED_KING)


@game("piece-pawns")
class PiecePawns(Chess):
    start = "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w KQkq"
    patterns = {**BOTH_SIZES, PROMOTED_KING: Chess.patterns["K"]}

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        if position is None:
            self.board.update(small_array())

    def may_capture(self, square: Square, target: Square) -> bool:
        allowed = not is_small(self.board[square].kind) or self.board[target].kind in KINGS
        return allowed and super().may_capture(square, target)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        if is_small(unit.kind) and self.rank_of(target, unit.colour) == 8:
            return [PROMOTED_KING if unit.kind[-1] == "K" else unit.kind[-1]]
        return [None]

    def in_check(self, colour: str) -> bool:
        kings = [s for s in self.units(colour) if self.board[s].kind in KINGS]
        return len(kings) == 1 and bool(self.attackers(kings[0]))
