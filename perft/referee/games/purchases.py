"""Purchases: units pick up the tokens that cover the board, and three tokens buy a pawn."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, PASS, WHITE, Chess, Square, Unit, game
from games._turns import Action, FollowUp, placements, vacant


@game("purchases")
class Purchases(FollowUp):
    """`owed` is true while a pawn just bought, already counted in the pool, may be placed for free."""

    start = "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w KQkq"

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.tokens = set() if position else {s for s in self.squares() if 0 < s[1] < 7}
        self.purse = {WHITE: 0, BLACK: 0}
        self.pool = {WHITE: 0, BLACK: 0}

    def empty(self, square: Square) -> bool:
        return square not in self.board and square not in self.tokens

    def steps(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        if kind == "P":
            reached = self.ride(square, ((0, 1),), colour, 2 if self.rank_of(square, colour) == 2 else 1)
        else:
            reached = self.sees(square)
        return {s for s in reached if s not in self.board}

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if target in self.tokens:
            after.tokens.remove(target)
            after.purse[self.side] = (self.purse[self.side] + 1) % 3
            if not after.purse[self.side]:
                after.pool[self.side] += 1
                after.owed = True
        return after

    def drops(self) -> Iterator[Action]:
        before = self.copy()
        before.pool[self.side] -= 1
        squares = [s for s in vacant(self) if 2 <= self.rank_of(s, self.side) <= 6]
        return placements(before, Unit(self.side, "P"), squares)

    def candidates(self) -> Iterator[Action]:
        yield from super().candidates()
        if self.pool[self.side]:
            yield from self.successor().drops()

    def follow_ups(self) -> Iterator[Action]:
        yield PASS, self.copy()
        yield from self.drops()

    def label(self, square: Square) -> str:
        return "*" if square in self.tokens else super().label(square)
