"""Focus Chess: chess and Sid Sackson's Focus on one board."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, ORTHOGONAL, WHITE, Chess, Square, game, name

TALLEST = 5
DISC = {WHITE: "W", BLACK: "B"}


@game("focus")
class Focus(Chess):
    def __init__(self, position: str | None = None) -> None:
        """A given position starts without discs."""
        super().__init__(position)
        self.stacks: dict[Square, str] = {}  # discs from the top down
        self.reserve = {WHITE: 0, BLACK: 0}
        if position is None:
            for rank, row in zip(range(2, 6), ("WWBBWWBB", "BBWWBBWW") * 2):
                self.stacks.update({(file, rank): disc for file, disc in enumerate(row)})

    def empty(self, square: Square) -> bool:
        return square not in self.board and square not in self.stacks

    def land(self, discs: str, target: Square) -> None:
        stack = discs + self.stacks.get(target, "")
        self.stacks[target] = stack[:TALLEST]
        self.reserve[self.side] += stack[TALLEST:].count(DISC[self.side])

    def stack_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        stack = self.stacks[square]
        for vector in ORTHOGONAL:
            for count, target in enumerate(self.line(square, vector, WHITE, len(stack)), 1):
                if target not in self.board:
                    after = self.successor()
                    del after.stacks[square]
                    if stack[count:]:
                        after.stacks[square] = stack[count:]
                    after.land(stack[:count], target)
                    yield name(square) + name(target), after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        yield from super().candidates()
        for square in sorted(self.stacks):
            if self.stacks[square][0] == DISC[self.side]:
                yield from self.stack_moves(square)
        for target in self.squares():
            if self.reserve[self.side] and target not in self.board:
                after = self.successor()
                after.reserve[self.side] -= 1
                after.land(DISC[self.side], target)
                yield f"@{name(target)}", after

    def label(self, square: Square) -> str:
        return f"[{self.stacks[square]}]" if square in self.stacks else super().label(square)
