"""Kamikaze one against everyone, as a playable game and to the letter."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, Square, game, other, win
from games.maharajah import Maharajah

# The only actions while White's army is unmoved, by the player to move and the placement.
OPENING = (
    (Chess("4m3/8/8/8/8/8/PPPPPPPP/RNBQKBNR b -"), ("e8e3",)),
    (Chess("8/8/8/8/8/4m3/PPPPPPPP/RNBQKBNR w -"), ("d2d3", "d2d4", "f2f3", "f2f4")),
)


@game("kamikaze-maharajah-strict")
class StrictKamikaze(Maharajah):
    start = "4m3/8/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ"

    def allows(self, text: str, after: Chess) -> bool:
        if self.side == BLACK:
            return bool(after.units(WHITE, "K")) and after.in_check(BLACK)
        return bool(after.units(BLACK)) and not after.in_check(BLACK) and not after.in_check(WHITE)

    def moves(self) -> Iterator[tuple[str, Game]]:
        for text, after in self.candidates():
            if self.allows(text, after):
                after.end_turn()
                yield text, after

    def result(self) -> str | None:
        return None if self.actions() else win(other(self.side))


@game("kamikaze-maharajah")
class Kamikaze(StrictKamikaze):
    def may_capture(self, square: Square, target: Square) -> bool:
        return self.board[square].kind != "M" and super().may_capture(square, target)

    def allows(self, text: str, after: Chess) -> bool:
        for state, actions in OPENING:
            if (self.side, self.board) == (state.side, state.board):
                return text in actions
        if self.side == BLACK:
            return len(after.attackers(*after.units(BLACK))) == 1
        return super().allows(text, after)
