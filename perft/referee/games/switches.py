"""Switches: three times a game, two friendly units may trade squares instead of a move."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from core import BLACK, WHITE, Chess, game, name
from games._turns import Action, unit_actions


@game("switches")
class Switches(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.switches = {WHITE: 3, BLACK: 3}

    def candidates(self) -> Iterator[Action]:
        yield from super().candidates()
        if not self.switches[self.side]:
            return
        for first, second in combinations(sorted(self.units(self.side), key=lambda s: (s[1], s[0])), 2):
            # No pawn stands on its last rank, so at most one of the two promotes.
            for one in self.promotions(first, second):
                for two in self.promotions(second, first):
                    after = self.successor()
                    after.switches[self.side] -= 1
                    for origin, kind, target in ((first, one, second), (second, two, first)):
                        unit = self.board[origin]
                        after.lift(target)
                        after.board[target] = unit._replace(kind=kind or unit.kind)
                    yield f"{name(first)}~{name(second)}{(one or two or '').lower()}", after

    def favoured(self) -> list[str]:
        """Save the switches for a promotion or a check; or they are all spent in the first few turns."""
        switches = [text for text in self.actions() if "~" in text]
        if not switches or self.in_check(self.side):
            return switches
        moves = [(text, target) for text, _, target, _ in unit_actions(self)]
        return (
            [text for text in switches if text[-1].isalpha()]
            or [text for text, target in moves if self.rank_of(target, self.side) == 8]
            or [text for text, _ in moves]
        )
