"""Saurusi: a lost piece comes back at once as a saurus, which moves only to capture."""

from __future__ import annotations

from collections.abc import Iterator

from core import Square, game
from games._turns import SMALL_SET, WITH_SMALL, Action, FollowUp, placements, vacant, would_see


@game("saurusi")
class Saurusi(FollowUp):
    """`owed` is the saurus to place."""

    patterns = WITH_SMALL

    def steps(self, square: Square) -> set[Square]:
        return set() if self.board[square].kind.startswith("s") else super().steps(square)

    def capture(self, square: Square) -> None:
        unit = self.lift(square)
        if unit.kind in SMALL_SET:
            self.owed = unit._replace(kind="s" + unit.kind)

    def actor(self) -> str:
        return self.owed.colour if self.owed else self.side

    def follow_ups(self) -> Iterator[Action]:
        return placements(self, self.owed, (s for s in vacant(self) if not would_see(self, self.owed, s)))
