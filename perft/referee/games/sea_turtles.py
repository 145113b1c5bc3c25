"""Sea Turtles and Sea Turtles Pawnder."""

from __future__ import annotations

from core import Chess, Square, game
from games._armies import BOTH_SIZES, FILE_PROMOTIONS, is_small, small

BACK, FORWARD = -1, 1


@game("sea-turtles")
class SeaTurtles(Chess):
    start = "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w KQkq"
    patterns = BOTH_SIZES

    def headings(self, rank: int) -> tuple[int, ...]:
        """The ways a pawn may go from a rank, as its owner counts ranks."""
        return (BACK,)

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind != "P":
            return super().kind_sees(kind, square, colour)
        vectors = [(side, heading) for heading in self.headings(self.rank_of(square, colour)) for side in (-1, 1)]
        return self.ride(square, vectors, colour, 1)

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind != "P":
            return super().kind_steps(kind, square, colour)
        rank, found = self.rank_of(square, colour), set()
        for heading in self.headings(rank):
            found |= self.ride(square, ((0, heading),), colour, 2 if (rank, heading) == (3, FORWARD) else 1)
        return set(filter(self.empty, found))

    def is_double_step(self, square: Square, target: Square) -> bool:
        return self.board[square].kind == "P" and abs(square[1] - target[1]) == 2

    def may_capture(self, square: Square, target: Square) -> bool:
        captor, victim = self.board[square].kind, self.board[target].kind
        allowed = "K" in (captor, victim) or is_small(captor) == is_small(victim)
        return allowed and super().may_capture(square, target)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit, kind = self.board[square], FILE_PROMOTIONS[target[0]]
        if unit.kind != "P":
            return [None]
        return [{1: small(kind), 8: kind}.get(self.rank_of(target, unit.colour))]


@game("sea-turtles-pawnder")
class Pawnder(SeaTurtles):
    def headings(self, rank: int) -> tuple[int, ...]:
        if rank == 3:
            return BACK, FORWARD
        return (BACK,) if rank < 3 else (FORWARD,)
