"""Stack chess: captured men are carried under their captor and set free from the bottom."""

from __future__ import annotations

from typing import NamedTuple

from core import Chess, Square, game


class Pile(NamedTuple):
    colour: str
    kind: str
    below: str = ""  # the kinds of the buried men, from the top down


@game("stack")
class Stack(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.board = {square: Pile(*unit) for square, unit in self.board.items()}

    def left_behind(self, square: Square) -> str | None:
        below = self.board[square].below
        return below[-1] if len(below) >= 2 else None

    def leaves_pawn_to_promote(self, square: Square) -> bool:
        return self.left_behind(square) == "P" and self.rank_of(square, self.board[square].colour) == self.ranks

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        return list("QRBN") if self.leaves_pawn_to_promote(square) else super().promotions(square, target)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        mover, left = self.board[square], self.left_behind(square)
        victim = self.board.get(self.en_passant[1] if self.takes_en_passant(square, target) else target)
        if self.leaves_pawn_to_promote(square):
            left, kind = kind, None
        after, below = super().moved(square, target, kind), mover.below
        if left:
            after.board[square], below = Pile(mover.colour, left), below[:-1]
        if victim:
            below += victim.kind + victim.below
        after.board[target] = after.board[target]._replace(below=below)
        return after

    def label(self, square: Square) -> str:
        below = self.board[square].below if square in self.board else ""
        return super().label(square) + (f"({below})" if below else "")
