"""Disc Chess: a neutral disc copies every move, and must come to rest on an empty square."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, Chess, Game, Square, at, game
from games._relations import Related


@game("disc")
class Disc(Related):
    def __init__(self, position: str | None = None, disc: str | None = None) -> None:
        super().__init__(position)
        self.disc: Square | None = at(disc) if disc else None

    def landing(self, square: Square, target: Square) -> Square:
        return self.disc[0] + target[0] - square[0], self.disc[1] + target[1] - square[1]

    def disc_fits(self) -> bool:
        return self.on_board(self.disc) and self.empty(self.disc)

    def attackers(self, square: Square) -> list[Square]:
        return [s for s in super().attackers(square) if self.moved(s, square).disc_fits()]

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        after.disc = self.landing(square, target)
        return after

    def king_on(self, king: Square, square: Square) -> Chess:
        trial = super().king_on(king, square)
        trial.disc = self.landing(king, square)
        return trial

    def castlings(self) -> Iterator[tuple[str, Chess]]:
        for text, after in super().castlings():
            after.disc = self.landing(at(text[:2]), at(text[2:]))
            yield text, after

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        return ((text, after) for text, after in super().candidates() if after.disc_fits())

    def actor(self) -> str:
        return BLACK if self.disc is None else self.side

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.disc is not None:
            yield from super().moves()
            return
        for centre in ("d4", "e4", "d5", "e5"):
            after = self.copy()
            after.disc = at(centre)
            yield f"@{centre}", after

    def label(self, square: Square) -> str:
        return "@" if square == self.disc else super().label(square)
