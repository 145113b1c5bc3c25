"""Or: make an ordinary move, or roll three dice and play two of them."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, CHANCE, WHITE, Chess, Game, at, game, other
from games._dice import FACES, NUMBER

RED = "red"
DICE = (WHITE, BLACK, RED)


@game("or")
class Or(Chess):
    rolled: tuple[int, ...] | None = None  # the faces so far, once the player has chosen to roll
    spent: str | None = None  # the die that was played or forfeited first

    def rolling(self) -> bool:
        return self.rolled is not None and len(self.rolled) < len(DICE)

    def actor(self) -> str:
        return CHANCE if self.rolling() else self.side

    def end_turn(self) -> None:
        if self.en_passant and self.board[self.en_passant[1]].colour != self.side:
            self.en_passant = None
        super().end_turn()
        self.rolled = self.spent = None

    def spend(self, die: str) -> None:
        if self.spent:
            self.end_turn()
        else:
            self.spent = die

    def die_moves(self, die: str, face: int) -> Iterator[tuple[str, Or]]:
        view = self.copy()
        view.side = self.side if die == RED else die
        enemy = other(view.side)
        for text, after in view.candidates():
            victims = [self.board[s].kind for s in set(self.units(enemy)) - set(after.units(enemy))]
            if bool(victims) != (die == RED) or "K" in victims:
                continue
            if face not in [NUMBER[kind] for kind in victims + [self.board[at(text[:2])].kind]]:
                continue
            if not after.in_check(self.side) and not after.in_check(view.side):
                after.side = self.side
                yield text, after

    def may_roll(self) -> bool:
        return not self.in_check(self.side) or any(any(self.die_moves(die, face)) for die in DICE for face in FACES)

    def with_faces(self, faces: tuple[int, ...]) -> Or:
        after = self.copy()
        after.rolled = faces
        return after

    def plays(self, die: str, face: int) -> Iterator[tuple[str, Game]]:
        options = list(self.die_moves(die, face))
        if not options and not self.in_check(self.side):
            options = [(f"forfeit:{die}", self.copy())]
        for text, after in options:
            after.spend(die)
            yield text, after

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.rolled is None:
            yield from super().moves()
            if self.may_roll():
                yield "dice:roll", self.with_faces(())
        elif self.rolling():
            for face in FACES:
                yield f"roll:{face}", self.with_faces(self.rolled + (face,))
        else:
            for die, face in zip(DICE, self.rolled):
                if die != self.spent:
                    yield from self.plays(die, face)
