"""Command and Capture: only units in the chain of the king or of a delegate can capture."""

from __future__ import annotations

from collections.abc import Iterator

from core import Chess, Game, Square, Unit, game, name, other
from games._relations import Related

DELEGATES = {kind: "D" + kind for kind in "QRBN"}


@game("command-and-capture")
class CommandAndCapture(Related):
    patterns = {**Chess.patterns, **{delegate: Chess.patterns[kind] for kind, delegate in DELEGATES.items()}}

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.owed: str | None = None  # the kind of delegate that is placed before the next move

    def delegates(self, colour: str) -> list[Square]:
        return [s for s in self.units(colour) if self.board[s].kind in DELEGATES.values()]

    def may_capture(self, square: Square, target: Square) -> bool:
        colour, kind = self.board[square]
        if kind in DELEGATES.values() or not super().may_capture(square, target):
            return False
        return square in self.chain(self.units(colour, "K") + self.delegates(colour))

    def capture(self, square: Square) -> None:
        colour, kind = self.lift(square)
        if kind in DELEGATES and not self.delegates(colour):
            self.owed = kind

    def placements(self) -> Iterator[tuple[str, Game]]:
        for square in self.squares():
            if self.rank_of(square, self.side) == 1 and self.empty(square):
                after = self.copy()
                after.board[square], after.owed = Unit(self.side, DELEGATES[self.owed]), None
                if not after.in_check(other(self.side)):
                    yield f"{self.owed}@{name(square)}", after

    def end_turn(self) -> None:
        super().end_turn()
        if self.owed and not list(self.placements()):
            self.owed = None

    def moves(self) -> Iterator[tuple[str, Game]]:
        return self.placements() if self.owed else super().moves()
