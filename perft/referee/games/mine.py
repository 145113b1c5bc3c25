"""Mine Chess."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, Square, at, game, name, other, win


@game("mine")
class Mine(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.mines: dict[str, Square | None] = {}  # no entry before it is laid, None once it is spent

    def laying(self) -> bool:
        return len(self.mines) < 2

    def actor(self) -> str:
        return (WHITE, BLACK)[len(self.mines)] if self.laying() else self.side

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.laying():
            for square in self.squares():
                after = self.copy()
                after.mines[self.actor()] = square
                yield f"mine:{name(square)}", after
            return
        enemy = other(self.side)
        mine = self.mines[enemy]
        for text, after in super().moves():
            if mine in self.units(enemy) and mine not in after.units(enemy):
                after = self.successor()
                after.capture(at(text[:2]))
                after.mines[enemy] = None
                after.end_turn()
            yield text, after

    def decided(self) -> str | None:
        mover = other(self.side)
        return win(self.side) if not self.units(mover, "K") or self.in_check(mover) else None

    def favoured(self) -> list[str]:
        live = [name(square) for square in self.mines.values() if square]
        return [] if self.laying() else [text for text in self.actions() if text[2:4] in live]

    def observed(self, action: str, viewer: str) -> str:
        if self.laying():
            return action if viewer == self.actor() else "mine:_"
        return action if self.actions()[action].mines == self.mines else action + ":mine"
