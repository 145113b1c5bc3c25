"""Dice chess: a roll says which kind of unit has to move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from core import BLACK, CHANCE, PASS, WHITE, Chess, Game, at, game, other, win
from games._dice import FACES, NUMBER


@game("dice")
class Dice(Chess):
    roll: tuple[int, ...] = ()  # empty until the dice have been thrown

    def actor(self) -> str:
        return self.side if self.roll else CHANCE

    def end_turn(self) -> None:
        super().end_turn()
        self.roll = ()

    def legal(self) -> dict[str, Game]:
        """The moves that there would be without dice."""
        return dict(super().moves())

    def number(self, text: str) -> int:
        """The number that calls for a move. Castling belongs to the rook."""
        start, target = at(text[:2]), at(text[2:4])
        kind = self.board[start].kind
        return NUMBER["R" if kind == "K" and abs(start[0] - target[0]) == 2 else kind]

    def suits(self, roll: tuple[int, ...], text: str) -> bool:
        return roll[0] in (6, self.number(text))

    def rolls(self, legal: Iterable[str]) -> Iterable[tuple[int, ...]]:
        return [(face,) for face in FACES if any(self.suits((face,), text) for text in legal)]

    def without_a_suited_move(self, legal: dict[str, Game]) -> dict[str, Game]:
        return legal

    def moves(self) -> Iterator[tuple[str, Game]]:
        legal = self.legal()
        if self.roll:
            suited = {text: after for text, after in legal.items() if self.suits(self.roll, text)}
            yield from (suited or self.without_a_suited_move(legal)).items()
        elif legal:
            for roll in self.rolls(legal):
                after = self.copy()
                after.roll = roll
                yield "roll:" + "".join(map(str, roll)), after


@game("dice-single")
class DiceSingle(Dice):
    def rolls(self, legal: Iterable[str]) -> Iterable[tuple[int, ...]]:
        return [(face,) for face in FACES]


@game("dice-two")
class DiceTwo(Dice):
    def rolls(self, legal: Iterable[str]) -> Iterable[tuple[int, ...]]:
        return combinations_with_replacement(FACES, 2)

    def weight(self, action: str) -> int:
        low, high = action[-2:]
        return 1 if low == high else 2

    def suits(self, roll: tuple[int, ...], text: str) -> bool:
        return roll[0] == roll[1] or self.number(text) in (*roll, sum(roll))

    def without_a_suited_move(self, legal: dict[str, Game]) -> dict[str, Game]:
        after = self.successor()
        after.end_turn()
        return {PASS: after}

    def decided(self) -> str | None:
        return next((win(other(colour)) for colour in (WHITE, BLACK) if not self.units(colour, "K")), None)

    def in_check(self, colour: str) -> bool:
        """Check stops mattering once a king has been taken."""
        return not self.decided() and super().in_check(colour)
