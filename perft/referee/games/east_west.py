"""East West: one move from each half of the board, and the king is captured."""

from __future__ import annotations

from core import BLACK, WHITE, Chess, Square, game, other, win
from games._turns import TwoMoves


@game("east-west")
class EastWest(TwoMoves):
    def second_movers(self, origin: Square, target: Square, after: Chess) -> list[Square]:
        return [s for s in after.units(self.side) if (s[0] < 4) != (origin[0] < 4)]

    def in_check(self, colour: str) -> bool:
        return False

    def decided(self) -> str | None:
        return next((win(other(colour)) for colour in (WHITE, BLACK) if not self.units(colour, "K")), None)
