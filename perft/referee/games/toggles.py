"""Toggles: after each move a friendly unit of the mover's type and size changes size."""

from __future__ import annotations

from collections.abc import Iterator

from core import AROUND, CAMEL, DIAGONAL, KNIGHT, ORTHOGONAL, Chess, Square, at, game
from games._turns import Action, FollowUp, OddPawns, changed

TOGGLED = dict(zip("PNBRQKVCETAY", "VCETAYPNBRQK"))
ROYALS = {"K": "KQ", "Q": "KQ", "Y": "YA", "A": "YA"}
AGILE = {"E": DIAGONAL, "T": ORTHOGONAL, "A": AROUND}


@game("toggles")
class Toggles(FollowUp, OddPawns):
    """`owed` holds the kinds that may be toggled."""

    patterns = {**Chess.patterns, "C": [(CAMEL, 1)], "Y": [], **{kind: [(AGILE[kind], 3)] for kind in AGILE}}

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "Y":
            return set(filter(self.empty, self.ride(square, AROUND + KNIGHT + CAMEL, colour, 1)))
        if kind in AGILE:
            return {s for vector in AGILE[kind] for s in self.line(square, vector, colour, 3) if self.empty(s)}
        return super().kind_steps(kind, square, colour)

    def in_check(self, colour: str) -> bool:
        return any(self.attackers(king) for king in self.units(colour, "K") + self.units(colour, "Y"))

    def candidates(self) -> Iterator[Action]:
        for text, after in super().candidates():
            kind = self.board[at(text[:2])].kind
            after.owed = ROYALS.get(kind, kind)
            yield text, after

    def follow_ups(self) -> Iterator[Action]:
        for kind in self.owed:
            for square in sorted(self.units(self.side, kind)):
                yield changed(self, square, TOGGLED[kind])
