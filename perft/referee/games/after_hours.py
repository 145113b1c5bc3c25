"""After Hours: units rest on the corners of the squares."""

from __future__ import annotations

from collections.abc import Iterator

from core import Chess, Square, Unit, game, name

CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))  # a vertex has the coordinates of the square to its upper right


@game("after-hours")
class AfterHours(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.resting: dict[Square, Unit] = {}

    def rests(self) -> Iterator[tuple[str, Chess]]:
        for square in sorted(self.units(self.side)):
            for across, up in CORNERS:
                vertex = square[0] + across, square[1] + up
                if self.board[square].kind != "K" and vertex not in self.resting:
                    after = self.successor()
                    after.resting[vertex] = after.lift(square)
                    yield f"{name(square)}V{name(vertex)}", after

    def returns(self) -> Iterator[tuple[str, Chess]]:
        for vertex, unit in sorted(self.resting.items()):
            for across, up in CORNERS:
                target = vertex[0] - across, vertex[1] - up
                if unit.colour != self.side or not self.on_board(target) or not self.empty(target):
                    continue
                promotes = unit.kind == "P" and self.rank_of(target, self.side) == self.ranks
                for kind in "QRBN" if promotes else [unit.kind]:
                    after = self.successor()
                    after.board[target] = after.resting.pop(vertex)._replace(kind=kind)
                    yield f"V{name(vertex)}{name(target)}{kind.lower() if promotes else ''}", after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        yield from super().candidates()
        yield from self.rests()
        yield from self.returns()
