"""Elevated: pieces that capture are demoted, and nine chips a side promote units."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Square, game
from games._turns import Action, changed

DEMOTED = {"N": "P", "B": "P", "R": "BN", "Q": "R"}
ELEVATED = {"P": (0, "NB"), "N": (1, "R"), "B": (1, "R"), "R": (2, "Q")}  # the chip's depth in a stack, new kinds


@game("elevated")
class Elevated(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.stacks = {WHITE: (0, 0, 0), BLACK: (0, 0, 0)}  # how many chips have been played from each stack

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        if target not in self.board or unit.kind not in DEMOTED:
            return super().promotions(square, target)
        if unit.kind in "NB" and self.rank_of(target, unit.colour) == 8:
            return list("QRBN")
        return list(DEMOTED[unit.kind])

    def candidates(self) -> Iterator[Action]:
        yield from super().candidates()
        for square in sorted(self.units(self.side)):
            depth, kinds = ELEVATED.get(self.board[square].kind, (None, ""))
            stacks = list(self.stacks[self.side])
            if depth not in stacks:
                continue
            stacks[stacks.index(depth)] += 1
            for kind in kinds:
                text, after = changed(self.successor(), square, kind)
                after.stacks[self.side] = tuple(sorted(stacks))
                yield text, after
