"""Infectious: sneeze viruses into enemy units and let them out later."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Square, game, name
from games._hosts import Hosting

FREE = "V"  # a free virus has this before its kind, so a virus king is never taken for the king


@game("infectious")
class Infectious(Hosting):
    patterns = {**Chess.patterns, **{FREE + kind: pattern for kind, pattern in Chess.patterns.items()}}

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.hands = {WHITE: "KQRRBBNN", BLACK: "KQRRBBNN"}

    def regular(self, square: Square) -> bool:
        return square in self.board and not self.board[square].kind.startswith(FREE)

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if not self.regular(square) and self.regular(target):
            after.lift(target)
        return after

    def sneezes(self) -> Iterator[tuple[str, Chess]]:
        attacked = {target for s in self.units(self.side) if self.regular(s) for target in self.captures(s)}
        for target in sorted(attacked):
            if self.regular(target) and not self.board[target].guest:
                for kind in sorted(set(self.hands[self.side])):
                    after = self.successor()
                    after.hands[self.side] = self.hands[self.side].replace(kind, "", 1)
                    after.board[target] = self.board[target]._replace(guest=kind)
                    yield f"{kind}@{name(target)}", after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        yield from super().candidates()
        yield from self.sneezes()
        for square, target, kind in self.exits():
            yield name(square) + name(target), self.exited(square, target, FREE + kind)
