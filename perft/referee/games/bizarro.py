"""Bizarro Chess: an army of opposites, on one board or on a second board beside the FIDE one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from core import (
    AROUND,
    BLACK,
    DIAGONAL,
    DRAW,
    FAR,
    KNIGHT,
    ORTHOGONAL,
    WHITE,
    Chess,
    Game,
    Square,
    game,
    leaps,
    name,
    other,
    win,
)
from games._boards import FULL, Board, Boards, played_by, spell

ROYAL = ("K", "C")  # C is the battler, A the spear
COUNTERPART = dict(zip("PRNBQK" + "AWGFMC", "AWGFMC" + "PRNBQK"))


@game("bizarro-solo")
class BizarroBoard(Board):
    start = "wgfmcfgw/aaaaaaaa/8/8/8/8/AAAAAAAA/WGFMCFGW w -"
    patterns = {
        **Chess.patterns,
        "W": [(ORTHOGONAL, 1)],
        "G": [(KNIGHT + leaps(2, 4) + leaps(3, 6), 1)],
        "F": [(DIAGONAL, 1)],
        "M": [(AROUND, 1)],
        "C": [(AROUND, FAR)],
    }

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "A":
            return self.ride(square, ((-1, 1), (1, 1)), colour)
        return super().kind_sees(kind, square, colour)

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "A":
            return set(filter(self.empty, self.ride(square, ((0, 1),), colour)))
        return super().kind_steps(kind, square, colour)

    def steps(self, square: Square) -> set[Square]:
        unit = self.board[square]
        if unit.kind == "C" and self.attackers(square):
            return self.kind_steps("K", square, unit.colour)
        return super().steps(square)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        return list("QRBNMWFG") if unit.kind in ("P", "A") and self.rank_of(target, unit.colour) == 8 else [None]

    def royals(self, colour: str) -> set[Square]:
        return {s for s in self.units(colour) if self.board[s].kind in ROYAL}

    def destinations(self, square: Square) -> set[Square]:
        return super().destinations(square) - self.royals(other(self.board[square].colour))

    def in_check(self, colour: str) -> bool:
        return any(self.attackers(royal) for royal in self.royals(colour))


@game("bizarro-vs-fide")
class BizarroVsFide(BizarroBoard):
    start = "wgfmcfgw/aaaaaaaa/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ"


class Order(NamedTuple):
    text: str
    board: Chess  # the player's board after the order, an exchange not yet made
    exchange: tuple[Square, Square] | None = None  # the square on the player's board, the one on the other

    def __repr__(self) -> str:
        return self.text


@game("bizarro")
class Bizarro(Boards):
    layout = ((BizarroBoard, FULL), (BizarroBoard, BizarroBoard.start))

    def __init__(self, *positions: str) -> None:
        """The first position says who plays on board A in this round."""
        super().__init__(*positions)
        self.sealed: Order | None = None  # White's order, while Black chooses

    def seat(self, colour: str) -> int:
        return 0 if colour == self.side else 1

    def actor(self) -> str:
        return BLACK if self.sealed else WHITE

    def orders(self, colour: str) -> Iterator[Order]:
        seat = self.seat(colour)
        near, far = self.boards[seat], self.boards[1 - seat]
        for text, after in played_by(near, colour).candidates():
            if not after.in_check(colour):
                yield Order(spell(text, seat, seat), after)
        if near.in_check(colour):
            return
        for here in near.units(colour):
            kind = near.board[here].kind
            for there in far.units(colour, COUNTERPART[kind]):
                same_shade = (sum(here) + sum(there)) % 2 == 1  # the boards are shaded in opposite ways
                if same_shade or kind not in ("B", "F"):
                    on_a, on_b = (here, there) if seat == 0 else (there, here)
                    yield Order(f"A{name(on_a)}~B{name(on_b)}", near.successor(), (here, there))

    def make_exchange(self, colour: str, here: Square, there: Square) -> None:
        near, far = self.edit(self.seat(colour)), self.edit(1 - self.seat(colour))
        if there in far.royals(other(colour)):
            return
        met = None if far.empty(there) else far.lift(there)
        far.board[there] = near.lift(here)
        if met and met.colour == colour:
            near.board[here] = met

    def after_round(self, given: dict[str, Order]) -> Bizarro:
        after = self.copy()
        for colour, order in given.items():
            after.boards[self.seat(colour)] = order.board
        for colour, order in given.items():
            if order.exchange:
                after.make_exchange(colour, *order.exchange)
        after.side, after.sealed = other(self.side), None
        return after

    def favoured(self) -> list[str]:
        """Also Black's orders that make an exchange collide with a capture."""

        def caught(colour: str, own: Order, enemy: Order) -> bool:
            return bool(own.exchange) and own.exchange[1] not in enemy.board.units(colour)

        replies = self.orders(BLACK) if self.sealed else ()
        collisions = [o.text for o in replies if caught(BLACK, o, self.sealed) or caught(WHITE, self.sealed, o)]
        return super().favoured() + collisions

    def mated(self) -> list[str]:
        """A player who is not in check can always exchange the royal units, so there is no stalemate."""
        return [colour for colour in (WHITE, BLACK) if not any(self.orders(colour))]

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.sealed:
            for order in self.orders(BLACK):
                yield order.text, self.after_round({WHITE: self.sealed, BLACK: order})
        elif not self.mated():
            for order in self.orders(WHITE):
                after = self.copy()
                after.sealed = order
                yield order.text, after

    def observed(self, action: str, viewer: str) -> str:
        if self.sealed:
            return f"{action}:shows-{self.sealed.text}"
        return action if viewer == WHITE else "_"

    def result(self) -> str | None:
        mated = self.mated()
        if not mated:
            return None
        return DRAW if len(mated) == 2 else win(other(mated[0]))
