"""Blind Chess."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Game, Square, Unit, at, game, other, win
from games._secrets import SecretArmies


@game("blind")
class Blind(SecretArmies):
    start = "8/8/8/8/8/8/8/8 w -"
    army = "KQRRBBNNPPPPPPPP"
    home_ranks = (1, 2)

    def begin(self) -> None:
        for colour, rank in ((WHITE, 0), (BLACK, 7)):
            if self.board[4, rank] == Unit(colour, "K"):
                self.rights |= {(0, rank), (7, rank)} & set(self.units(colour, "R"))

    def in_check(self, colour: str) -> bool:
        return False

    def is_double_step(self, square: Square, target: Square) -> bool:
        """Never, as far as en passant is concerned."""
        return False

    def decided(self) -> str | None:
        return None if self.to_fill or self.units(self.side, "K") else win(other(self.side))

    def moves(self) -> Iterator[tuple[str, Game]]:
        return self.placements() if self.to_fill else super().moves()

    def favoured(self) -> list[str]:
        """The placements that make castling possible."""
        return [text for text in self.actions() if text in ("K@e1", "R@a1", "R@h1", "K@e8", "R@a8", "R@h8")]

    def observed(self, action: str, viewer: str) -> str:
        if self.to_fill:
            return self.observed_placement(action, viewer)
        square, target = at(action[:2]), at(action[2:4])
        told = action if viewer == self.side else action[:4]
        if target in self.board:
            return f"{told}:shows-{self.board[target].kind.lower()}"
        if self.board[square].kind == "K" and abs(square[0] - target[0]) == 2:
            return told + ":castles"
        return told
