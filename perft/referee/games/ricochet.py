"""Ricochet: units bounce off a marker, which follows every king move."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, Square, game, name


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


@game("ricochet")
class Ricochet(Chess):
    castle_to_rook = True

    def __init__(self, position: str | None = None, marker: Square | None = None) -> None:
        """Without a marker, Black is about to place it."""
        super().__init__(position)
        self.marker = marker
        self.placing = marker is None
        if self.placing:
            self.side = BLACK

    def empty(self, square: Square) -> bool:
        return square not in self.board and square != self.marker

    def hits_marker(self, square: Square) -> bool:
        unit = self.board[square]
        if unit.kind == "P":
            limit = 2 if self.rank_of(square, unit.colour) == 2 else 1
            return self.marker in self.ride(square, ((0, 1),), unit.colour, limit)
        return self.marker in super().sees(square)

    def sees(self, square: Square) -> set[Square]:
        unit, seen = self.board[square], super().sees(square)
        if self.hits_marker(square):
            onward = self.kind_sees(unit.kind, self.marker, unit.colour)
            if unit.kind in "QRB":
                straight_on = sign(self.marker[0] - square[0]), sign(self.marker[1] - square[1])
                onward -= set(self.line(self.marker, straight_on, WHITE))
            seen |= onward
        return seen - {square, self.marker}

    def steps(self, square: Square) -> set[Square]:
        unit = self.board[square]
        found = super().steps(square) if unit.kind == "P" else self.sees(square)
        if unit.kind == "P" and self.hits_marker(square):
            found |= self.ride(self.marker, ((-1, 0), (0, 1), (1, 0)), unit.colour, 1)
        return set(filter(self.empty, found))

    def placements(self) -> Iterator[tuple[str, Ricochet]]:
        for square in self.squares():
            if square not in self.board:
                after = self.successor()
                after.marker = square
                yield f"@{name(square)}", after

    def moves(self) -> Iterator[tuple[str, Game]]:
        for text, after in self.placements() if self.placing else self.candidates():
            if not after.in_check(self.side):
                after.placing = after.units(self.side, "K") != self.units(self.side, "K")
                if not after.placing:
                    after.end_turn()
                yield text, after

    def label(self, square: Square) -> str:
        return "*" if square == self.marker else super().label(square)
