"""Gnats and Camels: sliders spare their neighbours, and kings must swallow camels."""

from __future__ import annotations

from collections.abc import Iterator

from core import CAMEL, Chess, Square, Unit, game, name, other, win
from games._turns import Action, FollowUp, OddPawns, changed, placements, unit_actions, vacant


@game("gnats-and-camels")
class GnatsAndCamels(FollowUp, OddPawns):
    """ "M" is the camel pawn and "C" the camel. `owed` is the camel to place."""

    patterns = {**Chess.patterns, "C": [(CAMEL, 1)]}
    pawns = ("P", "M")

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.undeclared = 0 if position else 4

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        return super().kind_sees("P" if kind == "M" else kind, square, colour)

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        return super().kind_steps("C" if kind == "M" else kind, square, colour)

    def may_capture(self, square: Square, target: Square) -> bool:
        adjacent = abs(square[0] - target[0]) <= 1 and abs(square[1] - target[1]) <= 1
        return super().may_capture(square, target) and not (adjacent and self.board[square].kind in "RBQ")

    def capture(self, square: Square) -> None:
        if self.lift(square).kind == "M":
            self.owed = Unit(self.side, "C")

    def follow_ups(self) -> Iterator[Action]:
        return placements(self, self.owed, vacant(self))

    def decided(self) -> str | None:
        """A king that swallowed its way into check has lost once the turn has passed."""
        return win(self.side) if not self.owed and self.in_check(other(self.side)) else None

    def declarations(self) -> Iterator[Action]:
        for square in sorted(self.units(self.side, "P")):
            text, after = changed(self, square, "M")
            after.undeclared -= 1
            if after.undeclared % 2 == 0:
                after.end_turn()
            yield text, after

    def swallows(self) -> Iterator[Action]:
        if self.owed or self.decided() or self.in_check(self.side):
            return
        (king,) = self.units(self.side, "K")
        for target in sorted(s for s in self.captures(king) if self.board[s].kind in "CM"):
            after = self.moved(king, target)
            after.end_turn()
            yield name(king) + name(target), after

    def moves(self) -> Iterator[Action]:
        if self.undeclared:
            yield from self.declarations()
        else:
            yield from list(self.swallows()) or super().moves()

    def favoured(self) -> list[str]:
        """En passant, and moves that force a swallow."""
        forcing = [text for text, _, _, after in unit_actions(self) if any(after.swallows())]
        return super().favoured() or forcing
