"""Quadrunners."""

from __future__ import annotations

from collections.abc import Iterable

from core import Square, game, leaps
from games._armies import FILE_PROMOTIONS, WITH_MAN, ExtraSteps


@game("quadrunners")
class Quadrunners(ExtraSteps):
    patterns = WITH_MAN
    extra_steps = dict.fromkeys("PNBRQKM", (leaps(0, 4) + leaps(4, 4), 1))

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return [FILE_PROMOTIONS[target[0]]]
