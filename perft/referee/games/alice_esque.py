"""Alice-esque: three boards, and two units change board in each turn."""

from __future__ import annotations

from collections.abc import Iterator

from core import Game, Square, Unit, game, name, other
from games._boards import EMPTY, FULL, Alice, Board, spell


@game("alice-esque")
class AliceEsque(Alice):
    layout = ((Board, FULL), (Board, EMPTY), (Board, EMPTY))
    captors_stay = False

    def __init__(self, *positions: str) -> None:
        super().__init__(*positions)
        self.movers: set[tuple[int, Square]] = set()  # who moved, while the second transfer is due

    def follow_move(self, movers: set[tuple[int, Square]], victims: list[Unit]) -> None:
        self.movers = movers
        if not any(self.second_transfers()):
            self.end_turn()

    def end_turn(self) -> None:
        self.side, self.movers = other(self.side), set()

    def second_transfers(self) -> Iterator[tuple[str, Game]]:
        for source, board in enumerate(self.boards):
            for square in sorted(s for s in board.units(self.side) if (source, s) not in self.movers):
                for target in self.exits([square], source):
                    after = self.transferred([square], source, target)
                    if not after.in_check(self.side):
                        after.end_turn()
                        yield spell(name(square) * 2, source, target), after

    def moves(self) -> Iterator[tuple[str, Game]]:
        return self.second_transfers() if self.movers else super().moves()
