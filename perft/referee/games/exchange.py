"""Exchange chess: prisoners of the same kind return to the board, each placed by its captor."""

from __future__ import annotations

from collections.abc import Iterator

from core import Square, Unit, game, other
from games._turns import Action, FollowUp, placements, quiet_squares


@game("exchange")
class Exchange(FollowUp):
    """`owed` holds the units still to be placed, in order."""

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.prisoners: list[Unit] = []

    def capture(self, square: Square) -> None:
        unit = self.lift(square)
        match = Unit(other(unit.colour), unit.kind)
        if match in self.prisoners:
            self.prisoners.remove(match)
            self.owed = (unit, match)
        else:
            self.prisoners = sorted(self.prisoners + [unit])

    def actor(self) -> str:
        return other(self.owed[0].colour) if self.owed else self.side

    def follow_ups(self) -> Iterator[Action]:
        unit = self.owed[0]
        return placements(self, unit, (s for s in quiet_squares(self, unit) if unit.kind != "P" or 0 < s[1] < 7))

    def settle(self) -> None:
        self.owed = self.owed[1:]
