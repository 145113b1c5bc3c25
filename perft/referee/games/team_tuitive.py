"""Team-Tuitive Chess."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Chess, Game, game, other

SUIT = tuple(range(1, 14))
SEATS = (WHITE, WHITE, BLACK, BLACK)  # hearts, diamonds, spades, clubs


@game("team-tuitive")
class TeamTuitive(Chess):
    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.hands = [SUIT] * 4
        self.table: tuple[int, ...] = ()  # the cards chosen so far in this battle
        self.due: tuple[str, ...] = ()  # the teams that move before the next battle

    # Between moves, `side` is the team that did not make the last one.

    def actor(self) -> str:
        return self.side if self.due else SEATS[len(self.table)]

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.due:
            yield from super().moves()
            return
        seat = len(self.table)
        for card in self.hands[seat]:
            after = self.copy()
            after.hands[seat] = tuple(kept for kept in self.hands[seat] if kept != card)
            after.table += (card,)
            if len(after.table) == 4:
                after.settle_battle()
            yield f"card:{card}", after

    def settle_battle(self) -> None:
        lead = sum(self.table[:2]) - sum(self.table[2:])
        self.due = (self.side, other(self.side)) if lead == 0 else (WHITE if lead > 0 else BLACK,)
        self.side, self.table = self.due[0], ()
        self.hands = [hand or SUIT for hand in self.hands]

    def end_turn(self) -> None:
        super().end_turn()
        self.due = (self.side,) if self.in_check(self.side) else self.due[1:]

    def observed(self, action: str, viewer: str) -> str:
        if self.due:
            return action
        told = action if viewer == self.actor() else "card:_"
        if len(self.table) < 3:
            return told
        return "{}:shows-{}-{}-{}-{}".format(told, *self.table, action.split(":")[1])
