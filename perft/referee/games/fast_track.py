"""Fast-Track Chess."""

from __future__ import annotations

from core import Chess, Square, game

EARLY = {5: "N", 6: "NB", 7: "NBR"}


@game("fast-track")
class FastTrack(Chess):
    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit, kinds = self.board[square], super().promotions(square, target)
        if unit.kind == "P" and square[0] == target[0]:
            kinds += EARLY.get(self.rank_of(target, unit.colour), "")
        return kinds
