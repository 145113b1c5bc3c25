"""Set-in chess: the board starts empty, and each turn places a unit and then moves another."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Square, Unit, at, game
from games._turns import Action, placements, vacant

RESERVE = "KQRRLDNNPPPPPPPP"  # "L" and "D" are the bishops for light and for dark squares


@game("set-in")
class SetIn(Chess):
    start = "8/8/8/8/8/8/8/8 w -"
    double_step = False

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.reserve = {colour: "" if position else RESERVE for colour in (WHITE, BLACK)}
        self.placed: Square | None = None  # set between the placement and the move

    def fits(self, item: str, square: Square) -> bool:
        if item in "LD":
            return item == "DL"[sum(square) % 2]
        return item != "P" or 2 <= self.rank_of(square, self.side) <= 4

    def entries(self) -> Iterator[Action]:
        """Each placement, before asking whether the turn can be finished."""
        for item in sorted(set(self.reserve[self.side])):
            unit, before = Unit(self.side, "B" if item in "LD" else item), self.copy()
            before.reserve[self.side] = self.reserve[self.side].replace(item, "", 1)
            for text, after in placements(before, unit, (s for s in vacant(self) if self.fits(item, s))):
                if item != "K" or not after.in_check(self.side):
                    after.placed = at(text[2:])
                    yield text, after

    def candidates(self) -> Iterator[Action]:
        for square in sorted(self.units(self.side)):
            if square != self.placed:
                yield from self.unit_moves(square)

    def end_turn(self) -> None:
        self.placed = None
        super().end_turn()

    def moves(self) -> Iterator[Action]:
        if self.placed or not any(self.entries()):
            yield from super().moves()
            return
        for text, after in self.entries():
            if any(after.moves()):
                yield text, after
            elif not after.in_check(self.side):
                after.end_turn()
                yield text, after
