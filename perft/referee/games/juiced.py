"""Juiced: every unit but the king steps like any other of its army."""

from __future__ import annotations

from core import Square, game
from games._relations import Related


@game("juiced")
class Juiced(Related):
    def steps(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        return self.steps_like("K" if kind == "K" else self.kinds(self.units(colour)) - {"K"}, square)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        return [None]
