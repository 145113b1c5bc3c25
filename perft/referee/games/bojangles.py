"""Bojangle's: an attacked unit may hide inside its attacker."""

from __future__ import annotations

from collections.abc import Iterator

from core import Chess, Square, game, name
from games._hosts import Hosting


@game("bojangles")
class Bojangles(Hosting):
    def may_capture(self, square: Square, target: Square) -> bool:
        victim = self.board[target]
        return super().may_capture(square, target) or (victim.guest is not None and victim.kind != "K")

    def entries(self) -> Iterator[tuple[str, Chess]]:
        for square in sorted(self.units(self.side)):
            if self.board[square].kind == "K" or self.board[square].guest:
                continue
            for target in sorted(self.attackers(square)):
                if not self.board[target].guest:
                    after = self.successor()
                    after.board[target] = self.board[target]._replace(guest=after.lift(square).kind)
                    yield f"{name(square)}{name(target)}:enter", after

    def departures(self) -> Iterator[tuple[str, Chess]]:
        for square, target, guest in self.exits():
            text = name(square) + name(target)
            if guest == "P" and self.rank_of(target, self.side) == self.ranks:
                for kind in "QRBN":
                    yield text + kind.lower(), self.exited(square, target, kind)
                continue
            after = self.exited(square, target, guest)
            if guest == "P" and abs(target[1] - square[1]) == 2:
                after.en_passant = ((square[0], (square[1] + target[1]) // 2), target)
            yield text, after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        yield from super().candidates()
        yield from self.entries()
        yield from self.departures()
