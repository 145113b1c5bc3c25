"""Foeasis: share a foe's square instead of capturing it.

On a shared square the unit of the player to move is stored as the host, and the other as its guest.
"""

from __future__ import annotations

from collections.abc import Iterator

from core import Chess, Square, game, name, other
from games._hosts import Host, Hosting


@game("foeasis")
class Foeasis(Hosting):
    def bring_to_front(self, colour: str) -> None:
        for square, unit in list(self.board.items()):
            if unit.guest and unit.colour != colour:
                self.board[square] = Host(colour, unit.guest, unit.kind)

    def end_turn(self) -> None:
        super().end_turn()
        self.bring_to_front(self.side)

    def may_capture(self, square: Square, target: Square) -> bool:
        return super().may_capture(square, target) and not self.board[target].guest

    def in_check(self, colour: str) -> bool:
        view = self.copy()
        view.bring_to_front(other(colour))  # a king that shares its square drops out of sight
        return Chess.in_check(view, colour)

    def lift(self, square: Square) -> Host:
        unit = self.board[square]
        enemy_rights = {s for s in self.rights if self.rank_of(s, unit.colour) != 1}
        super().lift(square)
        self.rights |= enemy_rights
        if unit.guest:
            self.board[square] = Host(other(unit.colour), unit.guest)
        return unit._replace(guest=None)

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        yield from super().unit_moves(square)
        for target in sorted(self.captures(square)):
            for kind in self.promotions(square, target):
                after = self.successor()
                unit = after.lift(square)
                after.board[target] = Host(self.side, kind or unit.kind, self.board[target].kind)
                yield f"{name(square)}{name(target)}{(kind or '').lower()}:enter", after


@game("foeasis-truce")
class FoeasisTruce(Foeasis):
    def sees(self, square: Square) -> set[Square]:
        return set() if self.board[square].guest else super().sees(square)
