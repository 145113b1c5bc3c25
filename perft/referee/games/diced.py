"""Diced: after each move a die offers an extra slide along a rank or file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from core import AROUND, CHANCE, ORTHOGONAL, PASS, Chess, Game, Square, game, name
from games._dice import FACES


@game("diced")
class Diced(Chess):
    patterns = {**Chess.patterns, "M": [(AROUND, 1)]}
    has_moved = False
    roll: int | None = None

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return "RNBQMBNR"[target[0]]

    def end_turn(self) -> None:
        super().end_turn()
        self.has_moved, self.roll = False, None

    def ordinary_moves(self) -> Iterator[tuple[str, Game]]:
        for text, after in self.candidates():
            if not after.in_check(self.side):
                after.has_moved = True
                yield text, after

    def slides(self, distance: int) -> Iterator[tuple[str, Game]]:
        for square in sorted(self.units(self.side)):
            for vector in ORTHOGONAL:
                path = list(self.line(square, vector, self.side, distance))
                if len(path) < distance or not all(map(self.empty, path)):
                    continue
                target = path[-1]
                (kind,) = self.promotions(square, target)
                after = self.copy()
                unit = after.lift(square)
                after.board[target] = unit._replace(kind=kind or unit.kind)
                if self.en_passant and (target == self.en_passant[0] or square == self.en_passant[1]):
                    after.en_passant = None
                if not after.in_check(self.side):
                    after.end_turn()
                    yield name(square) + name(target) + (kind or "").lower(), after

    def must_roll(self) -> bool:
        if self.roll or self.has_moved:
            return not self.roll
        mated = self.in_check(self.side) and not any(self.ordinary_moves())
        return mated and any(any(self.slides(face)) for face in FACES)

    def actor(self) -> str:
        return CHANCE if self.must_roll() else self.side

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.must_roll():
            for face in FACES:
                after = self.copy() if self.has_moved else self.successor()
                after.roll = face
                yield f"roll:{face}", after
        elif self.roll:
            yield from self.slides(self.roll)
            if not self.in_check(self.side):
                after = self.copy()
                after.end_turn()
                yield PASS, after
        else:
            yield from self.ordinary_moves()
