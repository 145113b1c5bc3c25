"""Perimeters: chess inside a ring of safe squares."""

from __future__ import annotations

from core import Chess, Square, at, game

RING = (
    [(file, 0) for file in range(9)]
    + [(9, rank) for rank in range(9)]
    + [(file, 9) for file in range(9, 0, -1)]
    + [(0, rank) for rank in range(9, 0, -1)]
)
ROOKS = {"K": "i2", "Q": "b2", "k": "i9", "q": "b9"}


def inside(square: Square) -> bool:
    return 1 <= square[0] <= 8 and 1 <= square[1] <= 8


@game("perimeters")
class Perimeters(Chess):
    files = ranks = 10
    start = "10/1rnbqkbnr1/1pppppppp1/10/10/10/10/1PPPPPPPP1/1RNBQKBNR1/10 w KQkq"

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.rights = {at(ROOKS[letter]) for letter in (position or self.start).split()[2] if letter in ROOKS}

    def rank_of(self, square: Square, colour: str) -> int:
        """Counted within the field, from 1 to 8."""
        return super().rank_of(square, colour) - 1

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        return list("QRBN") if unit.kind == "P" and self.rank_of(target, unit.colour) == 8 else [None]

    def castling_files(self, rook: Square) -> tuple[int, int]:
        return (3, 4) if rook[0] == 1 else (7, 6)

    def sees(self, square: Square) -> set[Square]:
        return set(filter(inside, super().sees(square))) if inside(square) else set()

    def run(self, square: Square) -> set[Square]:
        """The empty squares that a piece on the ring can reach along it."""
        found = set()
        for direction in (1, -1):
            for distance in range(1, len(RING)):
                target = RING[(RING.index(square) + direction * distance) % len(RING)]
                if self.empty(target):
                    found.add(target)
                elif self.board[target].colour != self.board[square].colour:
                    break
        return found

    def steps(self, square: Square) -> set[Square]:
        unit = self.board[square]
        if inside(square):
            return {s for s in super().steps(square) if inside(s) or unit.kind != "K"}
        run = self.run(square)
        return run | {s for gate in run | {square} for s in self.kind_steps(unit.kind, gate, unit.colour) if inside(s)}
