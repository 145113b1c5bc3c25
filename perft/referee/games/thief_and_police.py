"""Thief and Police."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, Square, game, name, win

THIEF, POLICE = BLACK, WHITE
EMPTY = Chess("8/8/8/8/8/8/8/8 w -")
# "P" is a white pawn and "p" a black one.
CHESSMEN = {"K": 1, "Q": 1, "R": 2, "B": 2, "N": 2, "P": 8, "p": 8}


def reach(man: str, square: Square) -> set[Square]:
    if man in "Pp":
        return EMPTY.ride(square, ((-1, 1), (0, 1), (1, 1)), WHITE if man == "P" else BLACK, 1)
    return EMPTY.kind_steps(man, square, WHITE)


@game("thief-and-police")
class ThiefAndPolice(Game):
    def __init__(self) -> None:
        self.discs: dict[str, Square] = {}
        self.stock = dict(CHESSMEN)
        self.side = THIEF

    def actor(self) -> str:
        return self.side

    def placing(self) -> bool:
        return len(self.discs) < 2

    def guesses(self) -> list[tuple[str, Square]]:
        return [(man, s) for man, left in self.stock.items() if left for s in sorted(reach(man, self.discs[POLICE]))]

    def moved(self, target: Square) -> ThiefAndPolice:
        after = self.copy()
        after.discs[self.side] = target
        after.side = POLICE if self.side == THIEF else THIEF
        return after

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.result():
            return
        if self.placing():
            for square in EMPTY.squares():
                if square not in self.discs.values():
                    yield f"@{name(square)}", self.moved(square)
        elif self.side == THIEF:
            for target in sorted(reach("K", self.discs[THIEF]) - {self.discs[POLICE]}):
                yield name(self.discs[THIEF]) + name(target), self.moved(target)
        else:
            for man, target in self.guesses():
                after = self.moved(target)
                after.stock[man] -= 1
                yield f"{name(self.discs[POLICE])}{name(target)}:{man.lower()}", after

    def result(self) -> str | None:
        if self.placing():
            return None
        if self.discs[THIEF] == self.discs[POLICE]:
            return win(POLICE)
        return None if self.guesses() else win(THIEF)

    def observed(self, action: str, viewer: str) -> str:
        if self.placing():
            return action
        if self.side == THIEF:
            return action if viewer == THIEF else action[:2] + "_"
        return f"{action}:shows-{name(self.discs[THIEF])}"

    def show(self) -> str:
        labels = {square: "t" if colour == THIEF else "P" for colour, square in self.discs.items()}
        rows = (" ".join(labels.get((file, rank), ".") for file in range(8)) for rank in reversed(range(8)))
        return "\n".join(rows) + f"\n{self.stock}"
