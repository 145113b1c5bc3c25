"""Accentuated Chess: amazons, butting rooks, nightriders, shooting bishops, sideways pawns and fleeing kings."""

from __future__ import annotations

from collections.abc import Iterator

from core import AROUND, FAR, KNIGHT, Chess, Square, game
from games._relations import Related


@game("accentuated")
class Accentuated(Related):
    patterns = {**Chess.patterns, "Q": [(AROUND, FAR), (KNIGHT, 1)], "N": [(KNIGHT, FAR)]}

    def sees(self, square: Square) -> set[Square]:
        return self.beside(self.steps(square)) if self.board[square].kind == "R" else super().sees(square)

    def steps(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        extra: set[Square] = set()
        if kind == "P":
            extra = self.ride(square, ((-1, 0), (1, 0)), colour, 1)
        elif kind == "K" and self.in_check(colour):
            extra = self.ride(square, KNIGHT, colour, 1)
        return super().steps(square) | set(filter(self.empty, extra))

    def destinations(self, square: Square) -> set[Square]:
        return self.steps(square) if self.board[square].kind in ("R", "B") else super().destinations(square)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if self.board[square].kind == "R":
            after.butt(target)
        return after

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        yield from super().unit_moves(square)
        if self.board[square].kind == "B":
            yield from self.shots(square, self.captures(square))
