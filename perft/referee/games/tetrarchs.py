"""Tetrarchs: capture all four of the enemy's harmless rulers."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, PASS, WHITE, Chess, Game, Square, game, other, win
from games._relations import Related


@game("tetrarchs")
class Tetrarchs(Related):
    start = "rnbqkbnr/2tttt2/pppppppp/8/8/PPPPPPPP/2TTTT2/RNBQKBNR w KQkq"
    patterns = {**Chess.patterns, "T": []}
    double_step = False

    def steps(self, square: Square) -> set[Square]:
        colour, kind = self.board[square]
        return self.steps_like(self.kinds(self.units(colour)), square) if kind == "T" else super().steps(square)

    def in_check(self, colour: str) -> bool:
        return False

    def decided(self) -> str | None:
        for colour in (WHITE, BLACK):
            if not self.units(colour, "T"):
                return win(other(colour))
        return None

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.decided() or any(self.candidates()):
            yield from super().moves()
            return
        after = self.successor()
        after.end_turn()
        if any(after.candidates()):
            yield PASS, after
