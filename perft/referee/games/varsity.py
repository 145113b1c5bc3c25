"""Varsity."""

from __future__ import annotations

from core import Chess, Square, game
from games._armies import BOTH_SIZES, FILE_KINDS, is_small, small, small_array


@game("varsity")
class Varsity(Chess):
    start = "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w KQkq"
    patterns = BOTH_SIZES
    double_step = False

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        if position is None:
            self.board.update(small_array())

    def may_capture(self, square: Square, target: Square) -> bool:
        captor, victim = self.board[square].kind, self.board[target].kind
        if victim == "P":
            victim = FILE_KINDS[target[0]]
        allowed = not is_small(captor) or is_small(victim) or captor == small(victim)
        return allowed and super().may_capture(square, target)
