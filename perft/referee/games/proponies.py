"""Proponies."""

from __future__ import annotations

from collections.abc import Iterable

from core import Square, game
from games._armies import BOTH_SIZES, FORWARD_KNIGHT, ExtraSteps, small


@game("proponies")
class Proponies(ExtraSteps):
    patterns = BOTH_SIZES
    extra_steps = {"P": (FORWARD_KNIGHT, 1)}

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return map(small, "RBN")

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        if unit.kind in ("R", "B", "N") and self.rank_of(target, unit.colour) == 8:
            return ["Q"]
        return super().promotions(square, target)
