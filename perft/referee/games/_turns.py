"""Bases for games with two moves in a turn, follow-up steps, small pieces or unusual pawns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from core import Chess, Square, Unit, at, name, other

Action = tuple[str, Chess]

# A small piece is the kind "sN", "sB", "sR" or "sQ".
WITH_SMALL = {**Chess.patterns, **{"s" + kind: Chess.patterns[kind] for kind in "NBRQ"}}
SMALL_SET = {"N": 2, "B": 2, "R": 2, "Q": 1}


def vacant(state: Chess) -> list[Square]:
    return list(filter(state.empty, state.squares()))


def would_see(state: Chess, unit: Unit, square: Square) -> list[Unit]:
    """The enemy units that a unit would see from a square."""
    seen = [state.board[s] for s in state.kind_sees(unit.kind, square, unit.colour) if s in state.board]
    return [found for found in seen if found.colour != unit.colour]


def quiet_squares(state: Chess, unit: Unit) -> list[Square]:
    """The empty squares from which a unit would not see the enemy king."""
    return [s for s in vacant(state) if all(seen.kind != "K" for seen in would_see(state, unit, s))]


def placements(state: Chess, unit: Unit, squares: Iterable[Square]) -> Iterator[Action]:
    for square in squares:
        after = state.copy()
        after.board[square] = unit
        yield f"{unit.kind[-1]}@{name(square)}", after


def changed(state: Chess, square: Square, kind: str) -> Action:
    after = state.copy()
    after.board[square] = after.lift(square)._replace(kind=kind)
    return f"{name(square)}={kind.lower()}", after


def unit_actions(state: Chess) -> Iterator[tuple[str, Square, Square, Chess]]:
    """Each legal action that moves a unit, with its origin, its target and the state after it."""
    for text, after in state.actions().items():
        if re.fullmatch(r"([a-h][1-8]){2}.?", text):
            yield text, at(text[:2]), at(text[2:4]), after


def en_passant_play(state: Chess, pawns: Iterable[str]) -> list[str]:
    """The captures en passant, and the double steps that invite one."""
    enemies = [s for kind in pawns for s in state.units(other(state.side), kind)]
    found = []
    for text, origin, target, after in unit_actions(state):
        if state.board[origin].kind in pawns and target not in state.board:
            skipped = (origin[0] + target[0]) // 2, (origin[1] + target[1]) // 2
            invites = abs(origin[1] - target[1]) == 2 and any(skipped in state.sees(s) for s in enemies)
            if invites or len(after.board) < len(state.board):
                found.append(text)
    return found


class FollowUp(Chess):
    """A move may set `owed`, and the turn then goes on with one of `follow_ups`, if there is any."""

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.owed: Any = None

    def follow_ups(self) -> Iterator[Action]:
        raise NotImplementedError

    def settle(self) -> None:
        """Note that a follow-up has been played."""
        self.owed = None

    def end_turn(self) -> None:
        if not (self.owed and any(self.follow_ups())):
            self.owed = None
            super().end_turn()

    def moves(self) -> Iterator[Action]:
        if not self.owed:
            yield from super().moves()
        elif not self.decided():
            for text, after in self.follow_ups():
                after.settle()
                after.end_turn()
                yield text, after


class TwoMoves(Chess):
    """A first move, then a second by one of `second_movers`, skipped if none of them has a legal move."""

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.movers: list[Square] | None = None  # who may make the second move; None before the first
        self.exposed: list[tuple[Square, Square]] = []  # the enemy double steps that may be answered en passant
        self.double_steps: list[tuple[Square, Square]] = []  # those made in this turn

    def second_movers(self, origin: Square, target: Square, after: Chess) -> list[Square]:
        """The units that may follow the first move that leads from this state to `after`."""
        raise NotImplementedError

    def permits(self, target: Square, after: Chess) -> bool:
        return not after.in_check(self.side)

    def candidates(self) -> Iterator[Action]:
        movers = self.units(self.side) if self.movers is None else self.movers
        for square in sorted(movers):
            yield from self.unit_moves(square)
        if any(self.board[s].kind == "K" for s in movers):
            yield from self.castlings()
        for skipped, victim in self.exposed:
            trial = self.copy()
            trial.en_passant = skipped, victim
            for square in sorted(movers):
                if trial.takes_en_passant(square, skipped):
                    yield name(square) + name(skipped), trial.moved(square, skipped)

    def legal(self) -> Iterator[Action]:
        if not self.decided():
            yield from ((text, after) for text, after in self.candidates() if self.permits(at(text[2:4]), after))

    def moves(self) -> Iterator[Action]:
        for text, after in self.legal():
            if after.en_passant:
                after.double_steps.append(after.en_passant)
            after.en_passant, after.exposed = None, []
            after.movers = self.second_movers(at(text[:2]), at(text[2:4]), after) if self.movers is None else []
            if not any(after.legal()):
                after.movers, after.exposed, after.double_steps = None, after.double_steps, []
                after.end_turn()
            yield text, after

    def favoured(self) -> list[str]:
        return en_passant_play(self, ("P",))


class TwoSizes(Chess):
    """Units capture only their own size. Kings capture, and are checked by, both sizes."""

    patterns = WITH_SMALL

    def may_capture(self, square: Square, target: Square) -> bool:
        first, second = self.board[square].kind, self.board[target].kind
        same_size = first.startswith("s") == second.startswith("s")
        return super().may_capture(square, target) and (same_size or "K" in (first, second))


class OddPawns(Chess):
    """Every kind in `pawns` promotes and takes en passant. "V" is the Berolina pawn."""

    pawns = ("P", "V")

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "V":
            return self.ride(square, ((0, 1),), colour, 1)
        return super().kind_sees(kind, square, colour)

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "V":
            limit = 2 if self.rank_of(square, colour) == 2 else 1
            return set(filter(self.empty, self.ride(square, ((-1, 1), (1, 1)), colour, limit)))
        return super().kind_steps(kind, square, colour)

    def takes_en_passant(self, square: Square, target: Square) -> bool:
        if not self.en_passant or self.board[square].kind not in self.pawns:
            return False
        return target == self.en_passant[0] and target in self.sees(square)

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        unit = self.board[square]
        return list("QRBN") if unit.kind in self.pawns and self.rank_of(target, unit.colour) == 8 else [None]

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if self.board[square].kind == "V" and abs(target[1] - square[1]) == 2:
            after.en_passant = ((square[0] + target[0]) // 2, (square[1] + target[1]) // 2), target
        return after

    def favoured(self) -> list[str]:
        return en_passant_play(self, self.pawns)
