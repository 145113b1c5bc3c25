"""Looking Glass: pig pawns, rabbit rooks, Bill bishops and quicken queens."""

from __future__ import annotations

from collections.abc import Iterable

from core import BLACK, ORTHOGONAL, WHITE, Chess, Square, game
from games._relations import Related

PROMOTIONS = ("NB", "R", "Q")


@game("looking-glass")
class LookingGlass(Related):
    castle_to_rook = True

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.stage = {WHITE: 0, BLACK: 0}  # promotions made, modulo three

    def seen_by_own(self, kind: str, square: Square) -> bool:
        colour = self.board[square].colour
        return any(square in self.kind_sees(kind, s, colour) for s in self.units(colour, kind))

    def frozen(self, square: Square) -> bool:
        return self.board[square].kind == "R" and self.seen_by_own("Q", square)

    def sees(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        if kind == "B" and self.seen_by_own("N", square):
            return super().sees(square) | self.kind_sees("N", square, colour)
        return super().sees(square)

    def steps(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        extra: set[Square] = set()
        if kind == "P" and self.rank_of(square, colour) >= 5:
            extra = self.ride(square, ((0, 1),), colour, 3)
        elif kind == "R":
            extra = {s for vector in ORTHOGONAL for s in self.line(square, vector, colour)}
        elif kind == "B":
            extra = self.sees(square)
        elif kind in ("K", "N") and self.seen_by_own("Q", square):
            extra = self.steps_like("Q", square)
        return super().steps(square) | set(filter(self.empty, extra))

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return PROMOTIONS[self.stage[colour]]

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if kind:
            after.stage[self.side] = (self.stage[self.side] + 1) % 3
        return after
