"""Pawnderable: each side arranges ordinary and Berolina pawns and gives four of them a sideways power."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Square, Unit, game, name
from games._turns import Action, OddPawns, placements

SIDEWAYS = ((-1, 0), (1, 0))
# Each step of the set-up: who acts, and the file to fill or the chip to hand out.
SET_UP = [(colour, file) for colour in (WHITE, BLACK) for file in range(8)] + [
    (colour, chip) for colour in (BLACK, WHITE) for chip in ("green", "green", "red", "red")
]


@game("pawnderable")
class Pawnderable(OddPawns):
    start = "rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w KQkq"

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.stage = len(SET_UP) if position else 0
        self.chips: dict[Square, str] = {}
        self.shifted: set[Square] = set()  # pawns that have moved along their second rank

    def sideways(self, square: Square, chip: str) -> set[Square]:
        return self.ride(square, SIDEWAYS, WHITE, 1) if self.chips.get(square) == chip else set()

    def sees(self, square: Square) -> set[Square]:
        return super().sees(square) | self.sideways(square, "red")

    def steps(self, square: Square) -> set[Square]:
        found = super().steps(square) | set(filter(self.empty, self.sideways(square, "green")))
        return {s for s in found if square not in self.shifted or abs(s[1] - square[1]) < 2}

    def lift(self, square: Square) -> Unit:
        self.chips.pop(square, None)
        self.shifted.discard(square)
        return super().lift(square)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if square in self.chips and not kind:
            after.chips[target] = self.chips[square]
            if self.rank_of(target, self.side) == 2:
                after.shifted.add(target)
        return after

    def set_up(self) -> Iterator[Action]:
        colour, task = SET_UP[self.stage]
        for kind in self.pawns:
            if isinstance(task, str):
                for square in sorted(set(self.units(colour, kind)) - set(self.chips)):
                    after = self.copy()
                    after.chips[square] = task
                    yield f"{task}:{name(square)}", after
            elif len(self.units(colour, kind)) < 4:
                squares = [s for s in self.squares() if s[0] == task and self.rank_of(s, colour) in (2, 3)]
                yield from placements(self, Unit(colour, kind), squares)

    def moves(self) -> Iterator[Action]:
        if self.stage == len(SET_UP):
            yield from super().moves()
            return
        for text, after in self.set_up():
            after.stage += 1
            after.side = SET_UP[after.stage][0] if after.stage < len(SET_UP) else WHITE
            yield text, after
