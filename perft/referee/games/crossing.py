"""Crossing chess: a race of the kings, in which captured units are put back on the board."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Square, game, win
from games._turns import Action, FollowUp, placements, unit_actions, vacant


@game("crossing")
class Crossing(FollowUp):
    """`owed` is the captured unit."""

    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w -"

    def in_check(self, colour: str) -> bool:
        return False

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        return [None]

    def capture(self, square: Square) -> None:
        self.owed = self.lift(square)

    def follow_ups(self) -> Iterator[Action]:
        colour, kind = self.owed
        return placements(self, self.owed, (s for s in vacant(self) if kind != "P" or self.rank_of(s, colour) > 1))

    def decided(self) -> str | None:
        for colour in (WHITE, BLACK):
            if any(self.rank_of(king, colour) == 8 for king in self.units(colour, "K")):
                return win(colour)
        return None

    def favoured(self) -> list[str]:
        """A king that is past the middle heads for its goal."""
        return [
            text
            for text, origin, target, _ in unit_actions(self)
            if self.board[origin].kind == "K" and 5 <= self.rank_of(origin, self.side) < self.rank_of(target, self.side)
        ]
