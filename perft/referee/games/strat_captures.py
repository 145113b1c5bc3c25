"""Strat-Captures: the number of units a player has taken decides how that player captures next."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Square, game, other
from games._relations import Related

DISPLACE, SHOOT, BUTT = "displace", "shoot", "butt"
MODES = {2: SHOOT, 5: SHOOT, 8: BUTT, 11: SHOOT, 14: SHOOT}  # by tally


@game("strat-captures")
class StratCaptures(Related):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.tally = {colour: 16 - len(self.units(other(colour))) for colour in (WHITE, BLACK)}

    def mode(self, square: Square) -> str:
        return MODES.get(self.tally[self.board[square].colour], DISPLACE)

    def capture(self, square: Square) -> None:
        self.tally[other(self.lift(square).colour)] += 1

    def sees(self, square: Square) -> set[Square]:
        return self.beside(self.steps(square)) if self.mode(square) == BUTT else super().sees(square)

    def takes_en_passant(self, square: Square, target: Square) -> bool:
        return self.mode(square) != BUTT and super().takes_en_passant(square, target)

    def destinations(self, square: Square) -> set[Square]:
        return super().destinations(square) if self.mode(square) == DISPLACE else self.steps(square)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if self.mode(square) == BUTT:
            after.butt(target)
        return after

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        yield from super().unit_moves(square)
        if self.mode(square) == SHOOT:
            victims = self.captures(square)
            if self.en_passant and self.takes_en_passant(square, self.en_passant[0]):
                victims.add(self.en_passant[1])
            yield from self.shots(square, victims)
