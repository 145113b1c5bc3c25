"""Boards on which a square can hold one unit of each colour."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core import WHITE, Chess, Square, other


class Host(NamedTuple):
    colour: str
    kind: str
    guest: str | None = None  # the kind of the enemy that shares its square


class Hosting(Chess):
    """A guest is part of its host, so it travels and is captured with it unless a subclass parts them."""

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.board = {square: Host(*unit) for square, unit in self.board.items()}

    def exits(self) -> Iterator[tuple[Square, Square, str]]:
        """For the mover's guests: the host's square, an empty square that the guest can step to, and its kind."""
        for square in sorted(self.units(other(self.side))):
            guest = self.board[square].guest
            if guest:
                for target in sorted(self.kind_steps(guest, square, self.side)):
                    yield square, target, guest

    def exited(self, square: Square, target: Square, kind: str) -> Hosting:
        after = self.successor()
        after.board[square] = self.board[square]._replace(guest=None)
        after.board[target] = Host(self.side, kind)
        return after

    def label(self, square: Square) -> str:
        host = self.board.get(square)
        if host is None or host.guest is None:
            return super().label(square)
        return f"{super().label(square)}+{host.guest.lower() if host.colour == WHITE else host.guest}"
