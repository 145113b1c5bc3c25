"""Big Fish: a piece that can take a unit of the next size down must do so."""

from __future__ import annotations

from collections.abc import Iterator

from core import Game, at, game
from games._relations import Related

MEALS = {("Q", "R"), ("R", "B"), ("R", "N"), ("B", "P"), ("N", "P")}  # captor, victim


@game("big-fish")
class BigFish(Related):
    def is_meal(self, text: str) -> bool:
        square, target = at(text[:2]), at(text[2:4])
        return target in self.board and (self.board[square].kind, self.board[target].kind) in MEALS

    def moves(self) -> Iterator[tuple[str, Game]]:
        legal = list(super().moves())
        yield from [(text, after) for text, after in legal if self.is_meal(text)] or legal
