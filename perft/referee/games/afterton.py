"""Afterton: Rabbit Hole on two boards, where a captured big unit comes back small."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core import WHITE, Game, Square, Unit, game, name, other
from games._boards import FULL, Alice, Board

HOME_FILES = {"P": range(8), "R": (0, 7), "N": (1, 6), "B": (2, 5), "Q": (3,)}


class Small(NamedTuple):
    colour: str
    kind: str
    small: bool = True  # so that it never equals a big unit


class TwoSizes(Board):
    def is_small(self, square: Square) -> bool:
        return isinstance(self.board.get(square), Small)

    def may_capture(self, square: Square, target: Square) -> bool:
        return super().may_capture(square, target) and self.is_small(square) == self.is_small(target)

    def label(self, square: Square) -> str:
        return super().label(square) + ("'" if self.is_small(square) else "")


@game("afterton")
class Afterton(Alice):
    layout = ((TwoSizes, FULL), (TwoSizes, "4k3/8/8/8/8/8/8/4K3 w -"))

    def __init__(self, *positions: str, small: str = "Be1 Be8") -> None:
        """`small` lists the squares whose units are small."""
        super().__init__(*positions)
        for letter, board in zip("AB", self.boards):
            for square, unit in list(board.board.items()):
                if letter + name(square) in small.split():
                    board.board[square] = Small(*unit)
        self.returning: str | None = None  # the kind that `side` must place before moving

    def follow_move(self, movers: set[tuple[int, Square]], victims: list[Unit]) -> None:
        super().follow_move(movers, victims)
        if victims and not isinstance(victims[0], Small) and any(self.placements(victims[0].kind)):
            self.returning = victims[0].kind

    def placements(self, kind: str) -> Iterator[tuple[str, Game]]:
        rank = 1 if kind == "P" else 0
        for file in HOME_FILES[kind]:
            square = (file, rank if self.side == WHITE else 7 - rank)
            if self.boards[1].empty(square):
                after = self.copy()
                after.edit(1).board[square] = Small(self.side, kind)
                after.returning = None
                if not after.in_check(other(self.side)):
                    yield f"{kind}@B{name(square)}", after

    def moves(self) -> Iterator[tuple[str, Game]]:
        return self.placements(self.returning) if self.returning else super().moves()
