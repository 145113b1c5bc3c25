"""Games on several boards. Each board is a chess position of its own, replaced whole when it changes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Self

from core import DRAW, Chess, Game, Square, Unit, at, between, name, other, win

LETTERS = "ABC"
FULL, EMPTY = Chess.start, "8/8/8/8/8/8/8/8 w -"
KING_FILE = 4


def spell(text: str, source: int, target: int) -> str:
    """Put the boards' letters into a one-board action."""
    start, shot, rest = re.fullmatch(r"([a-h][1-8])(x?)(.*)", text).groups()
    return LETTERS[source] + start + shot + LETTERS[target] + rest


def played_by(board: Chess, colour: str) -> Chess:
    view = board.copy()
    view.side = colour
    return view


class Board(Chess):
    """An orthodox board that may hold any number of kings. Only a king that started on it can castle."""

    def lift(self, square: Square) -> Unit:
        self.rights = {rook for rook in self.rights if square not in (rook, (KING_FILE, rook[1]))}
        return self.board.pop(square)

    def castlings(self) -> Iterator[tuple[str, Chess]]:
        for rook in sorted(s for s in self.rights if self.rank_of(s, self.side) == 1):
            king, rank = (KING_FILE, rook[1]), rook[1]
            king_file, rook_file = self.castling_files(rook)
            if not all(self.empty(s) for s in between(KING_FILE, rook[0], rank) - {king, rook}):
                continue
            if any(self.king_on(king, s).attackers(s) for s in between(KING_FILE, king_file, rank)):
                continue
            after = self.successor()
            after.board[king_file, rank], after.board[rook_file, rank] = after.lift(king), after.lift(rook)
            yield name(king) + name((king_file, rank)), after


class Boards(Game):
    layout: tuple[tuple[type[Chess], str], ...]  # for each board, its rules and its start

    def __init__(self, *positions: str) -> None:
        """A position for each board, if not the start. The first one says whose turn it is."""
        positions = positions or tuple(start for _, start in self.layout)
        self.boards = [rules(position) for (rules, _), position in zip(self.layout, positions)]
        self.side = self.boards[0].side

    def actor(self) -> str:
        return self.side

    def edit(self, index: int) -> Chess:
        """One board of a copied state, made safe to change."""
        self.boards[index] = self.boards[index].copy()
        return self.boards[index]

    def favoured(self) -> list[str]:
        """Castling and en passant, which random games on several boards would hardly ever play."""
        found = []
        for move in filter(None, (re.fullmatch(r"([A-C])(..)[A-C](..)", text) for text in self.actions())):
            board, start, target = self.boards[LETTERS.index(move[1])], at(move[2]), at(move[3])
            castles = board.board[start].kind == "K" and start[1] == target[1] and abs(start[0] - target[0]) == 2
            if castles or board.takes_en_passant(start, target):
                found.append(move[0])
        return found

    def show(self) -> str:
        lines = ["   ".join(LETTERS[index].ljust(23) for index in range(len(self.boards))).rstrip()]
        for rank in reversed(range(8)):
            lines.append("   ".join(" ".join(b.label((f, rank)).ljust(2) for f in range(8)) for b in self.boards))
        for letter, board in zip(LETTERS, self.boards):
            lines.append(f"{letter}: castling {sorted(map(name, board.rights))}, en passant {board.en_passant}")
        return "\n".join(lines + [str({k: v for k, v in vars(self).items() if k not in ("boards", "_actions")})])


class Alice(Boards):
    """A unit moves on its board and then passes to the same square of another."""

    captors_stay = True

    def in_check(self, colour: str) -> bool:
        return any(board.in_check(colour) for board in self.boards)

    def exits(self, squares: Iterable[Square], source: int) -> list[int]:
        """The other boards on which all of these squares are empty."""
        return [i for i, board in enumerate(self.boards) if i != source and all(map(board.empty, squares))]

    def transferred(self, squares: Iterable[Square], source: int, target: int) -> Self:
        after = self.copy()
        left, entered = after.edit(source), after.edit(target)
        for square in squares:
            entered.board[square] = left.lift(square)
        return after

    def landings(self, source: int, moved: Chess, movers: set[Square], stay: bool) -> Iterator[tuple[int, Self]]:
        """Each board that a move can end on, with the state there."""
        midway = self.copy()
        midway.boards = [board.successor() for board in self.boards]
        midway.boards[source] = moved.successor()
        if stay:
            yield source, midway
            return
        for target in self.exits(movers, source):
            after = midway.transferred(movers, source, target)
            after.boards[target].en_passant = moved.en_passant
            yield target, after

    def moves(self) -> Iterator[tuple[str, Game]]:
        for source, board in enumerate(self.boards):
            for text, moved in played_by(board, self.side).candidates():
                if moved.in_check(self.side):
                    continue
                movers = set(moved.units(self.side)) - set(board.units(self.side))
                lost = set(board.units(other(self.side))) - set(moved.units(other(self.side)))
                for target, after in self.landings(source, moved, movers, bool(lost) and self.captors_stay):
                    if not after.in_check(self.side):
                        after.follow_move({(target, s) for s in movers}, [board.board[s] for s in lost])
                        yield spell(text, source, target), after

    def follow_move(self, movers: set[tuple[int, Square]], victims: list[Unit]) -> None:
        """Lead a new state on to whatever comes after the move."""
        self.side = other(self.side)

    def result(self) -> str | None:
        if self.actions():
            return None
        return win(other(self.side)) if self.in_check(self.side) else DRAW
