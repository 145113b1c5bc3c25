"""Turning chess: a captured piece is turned into a pawn and waits under its captor."""

from __future__ import annotations

from typing import NamedTuple

from core import WHITE, Chess, Square, game


class Disc(NamedTuple):
    colour: str
    kind: str  # the face that is up
    piece: str  # the face that is not a pawn
    under: Disc | None = None


@game("turning")
class Turning(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.board = {s: Disc(*unit, "Q" if unit.kind == "P" else unit.kind) for s, unit in self.board.items()}

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        disc = self.board[square]
        return [disc.piece if disc.kind == "P" and self.rank_of(target, disc.colour) == self.ranks else None]

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after, victim, covered = super().moved(square, target, kind), self.board.get(target), None
        if victim:
            covered = victim.under if victim.kind == "P" else victim._replace(kind="P")
        after.board[target] = after.board[target]._replace(under=covered)
        if self.board[square].under:
            after.board[square] = self.board[square].under
        return after

    def label(self, square: Square) -> str:
        """From the top down; a pawn is followed by its other face."""
        disc, faces = self.board.get(square), []
        while disc:
            text = disc.kind + disc.piece if disc.kind == "P" else disc.kind
            faces.append(text if disc.colour == WHITE else text.lower())
            disc = disc.under
        return "/".join(faces) or "."
