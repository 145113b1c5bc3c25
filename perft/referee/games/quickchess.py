"""QuickChess."""

from __future__ import annotations

from collections.abc import Iterable

from core import Chess, Square, game


@game("quickchess")
class QuickChess(Chess):
    files, ranks = 5, 6
    start = "rbqkn/ppppp/5/5/PPPPP/RBQKN w -"
    double_step = False

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return [kind for kind in "QRBN" if not self.units(colour, kind)]
