"""Darts: a unit must be hit three times before it can be captured."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core import BLACK, WHITE, Chess, Square, game, name, other, win

GREEN, YELLOW, RED = 1, 2, 3
OF_EACH_COLOUR = 3


class Darted(NamedTuple):
    colour: str
    kind: str
    darts: int = 0


@game("darts-royal")
class DartsRoyal(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.board = {square: Darted(*unit) for square, unit in self.board.items()}

    def unimpaired(self, square: Square, targets: set[Square]) -> set[Square]:
        unit = self.board[square]
        if unit.darts == RED:
            return set()
        if unit.darts == YELLOW:
            return {s for s in targets if self.rank_of(s, unit.colour) >= self.rank_of(square, unit.colour)}
        return targets

    def sees(self, square: Square) -> set[Square]:
        return self.unimpaired(square, super().sees(square))

    def steps(self, square: Square) -> set[Square]:
        unit, found = self.board[square], super().steps(square)
        if unit.kind == "P" and unit.darts < YELLOW:
            found |= set(filter(self.empty, self.ride(square, ((-1, 0), (1, 0)), unit.colour, 1)))
        return self.unimpaired(square, found)

    def may_capture(self, square: Square, target: Square) -> bool:
        return super().may_capture(square, target) and self.board[target].darts == RED

    def in_range(self) -> set[Square]:
        seen = {target for square in self.units(self.side) for target in self.sees(square)}
        if self.en_passant and any(self.en_passant[0] in self.sees(pawn) for pawn in self.units(self.side, "P")):
            seen.add(self.en_passant[1])
        return seen

    def shots(self) -> Iterator[tuple[str, Chess]]:
        enemies = self.units(other(self.side))
        for target in sorted(self.in_range().intersection(enemies)):
            dart = self.board[target].darts + 1
            if dart <= RED and sum(self.board[s].darts >= dart for s in enemies) < OF_EACH_COLOUR:
                after = self.successor()
                if dart == RED:
                    after.lift(target)  # it will never move again, so it will never castle
                after.board[target] = self.board[target]._replace(darts=dart)
                yield f"@{name(target)}", after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        yield from super().candidates()
        yield from self.shots()

    def label(self, square: Square) -> str:
        return super().label(square) + ("'" * self.board[square].darts if square in self.board else "")


@game("darts")
class Darts(DartsRoyal):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.taken = {WHITE: "", BLACK: ""}  # the kinds that each player has captured

    def in_check(self, colour: str) -> bool:
        return False

    def capture(self, square: Square) -> None:
        self.taken[self.side] += self.lift(square).kind

    def favoured(self) -> list[str]:
        """Shots and captures, or a random game would never complete a set."""
        return [text for text, after in self.actions().items() if text[0] == "@" or after.taken != self.taken]

    def decided(self) -> str | None:
        for colour, taken in self.taken.items():
            full_set = set("NBR") <= set(taken) and ("K" in taken or "Q" in taken) and taken.count("P") >= 4
            if full_set or all(self.board[s].darts == RED for s in self.units(other(colour))):
                return win(colour)
        return None
