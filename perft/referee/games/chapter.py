"""Chapter Chess: a lost piece gives its owner a small one to drop."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Square, Unit, game
from games._turns import SMALL_SET, Action, TwoSizes, placements, quiet_squares


@game("chapter")
class Chapter(TwoSizes):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.hand = {WHITE: "", BLACK: ""}

    def capture(self, square: Square) -> None:
        colour, kind = self.lift(square)
        if self.hand[colour].count(kind) + len(self.units(colour, "s" + kind)) < SMALL_SET.get(kind, 0):
            self.hand[colour] = "".join(sorted(self.hand[colour] + kind))

    def candidates(self) -> Iterator[Action]:
        yield from super().candidates()
        for kind in sorted(set(self.hand[self.side])):
            unit, before = Unit(self.side, "s" + kind), self.successor()
            before.hand[self.side] = self.hand[self.side].replace(kind, "", 1)
            yield from placements(before, unit, quiet_squares(self, unit))
