"""Shared by the games in which the players do not see everything."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, Square, Unit, name


class SecretArmies(Chess):
    """A game that opens with each player filling fixed squares, one by one, with units of hidden kinds."""

    army = ""  # one letter for each unit to place
    home_ranks: tuple[int, ...] = ()  # as the owner counts them, in the order of filling

    def __init__(self, position: str | None = None) -> None:
        """A given position is one in which the set-up is over."""
        super().__init__(position)
        self.to_fill: tuple[tuple[str, Square], ...] = tuple(
            (colour, (file, rank - 1 if colour == WHITE else self.ranks - rank))
            for colour in (() if position else (WHITE, BLACK))
            for rank in self.home_ranks
            for file in range(self.files)
        )

    def actor(self) -> str:
        return self.to_fill[0][0] if self.to_fill else self.side

    def missing(self, colour: str) -> list[str]:
        """The kinds of which the player has fewer on the board than the secret army holds."""
        return [kind for kind in sorted(set(self.army)) if len(self.units(colour, kind)) < self.army.count(kind)]

    def placements(self) -> Iterator[tuple[str, Game]]:
        colour, square = self.to_fill[0]
        for kind in self.missing(colour):
            after = self.copy()
            after.board[square] = Unit(colour, kind)
            after.to_fill = self.to_fill[1:]
            if not after.to_fill:
                after.begin()
            yield f"{kind}@{name(square)}", after

    def begin(self) -> None:
        """Called once the last unit has been placed."""

    def observed_placement(self, action: str, viewer: str) -> str:
        return action if viewer == self.actor() else "_" + action[1:]
