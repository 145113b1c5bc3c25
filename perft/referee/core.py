"""What every game offers, and orthodox chess as the base that most of them bend.

Written to be plainly right, not fast. A state is never changed once it has been handed out.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

WHITE, BLACK, CHANCE = "white", "black", "chance"
DRAW = "1/2-1/2"
PASS = "0000"

Square = tuple[int, int]  # file and rank, from 0
Vector = tuple[int, int]  # forward is +rank for either colour

GAMES: dict[str, Callable[[], Game]] = {}


def game(title: str) -> Callable:
    """Register a class, or any callable that returns a start state, under a variant name."""

    def register(start):
        assert title not in GAMES, title
        GAMES[title] = start
        return start

    return register


def other(colour: str) -> str:
    return BLACK if colour == WHITE else WHITE


def win(colour: str) -> str:
    return "1-0" if colour == WHITE else "0-1"


def name(square: Square) -> str:
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def at(text: str) -> Square:
    return ord(text[0]) - ord("a"), int(text[1:]) - 1


def leaps(a: int, b: int) -> tuple[Vector, ...]:
    """Every direction of the (a, b) leap."""
    return tuple(sorted({(x * i, y * j) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)}))


ORTHOGONAL, DIAGONAL, KNIGHT, CAMEL = leaps(0, 1), leaps(1, 1), leaps(1, 2), leaps(1, 3)
AROUND = ORTHOGONAL + DIAGONAL
FAR = 99


class Unit(NamedTuple):
    colour: str
    kind: str  # "P", "N", ... and whatever a game adds


class Game:
    """A state of some game. Subclasses give `actor`, `moves`, `result` and `show`."""

    _actions: dict | None = None

    def actor(self) -> str:
        raise NotImplementedError

    def moves(self) -> Iterator[tuple[str, Game]]:
        """Each legal action with the state after it."""
        raise NotImplementedError

    def result(self) -> str | None:
        """ "1-0", "0-1", DRAW, or None while play goes on. Claimed draws are not looked at."""
        raise NotImplementedError

    def show(self) -> str:
        raise NotImplementedError

    def weight(self, action: str) -> int:
        """The relative likelihood of a chance outcome."""
        return 1

    def observed(self, action: str, viewer: str) -> str:
        """A legal action as one player sees it."""
        return action

    def favoured(self) -> list[str]:
        """Legal actions that random games lean toward, where a rule would otherwise never be reached."""
        return []

    def actions(self) -> dict[str, Game]:
        if self._actions is None:
            found: dict[str, Game] = {}
            for text, state in self.moves():
                assert text not in found, f"two actions are spelled {text}"
                found[text] = state
            self._actions = found
        return self._actions

    def play(self, actions: str) -> Game:
        state = self
        for text in actions.split():
            if text not in state.actions():
                raise ValueError(f"illegal action {text}")
            state = state.actions()[text]
        return state

    def copy(self) -> Self:
        """A successor to edit: dicts, lists and sets are copied one level deep, so keep their items immutable."""
        twin = copy.copy(self)
        twin._actions = None
        for key, value in list(vars(twin).items()):
            if isinstance(value, (dict, list, set)):
                setattr(twin, key, value.copy())
        return twin


@game("chess")
class Chess(Game):
    files = ranks = 8
    start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"
    # For each kind but the pawn: (vectors, how many times each may repeat).
    patterns = {
        "N": [(KNIGHT, 1)],
        "B": [(DIAGONAL, FAR)],
        "R": [(ORTHOGONAL, FAR)],
        "Q": [(AROUND, FAR)],
        "K": [(AROUND, 1)],
    }
    double_step = True
    castle_to_rook = False  # spell castling e1h1

    def __init__(self, position: str | None = None) -> None:
        """`position` is the first three fields of a FEN."""
        rows, side, castling = (position or self.start).split()[:3]
        self.board: dict[Square, Unit] = parse_board(rows)
        self.side = WHITE if side == "w" else BLACK
        last, top = self.files - 1, self.ranks - 1
        corners = {"K": (last, 0), "Q": (0, 0), "k": (last, top), "q": (0, top)}
        self.rights = {corners[letter] for letter in castling if letter in corners}
        self.en_passant: tuple[Square, Square] | None = None  # the skipped square, the pawn's square

    # Geometry

    def squares(self) -> Iterator[Square]:
        return ((file, rank) for rank in range(self.ranks) for file in range(self.files))

    def on_board(self, square: Square) -> bool:
        return 0 <= square[0] < self.files and 0 <= square[1] < self.ranks

    def empty(self, square: Square) -> bool:
        return square not in self.board

    def rank_of(self, square: Square, colour: str) -> int:
        """The rank as that colour counts it, from 1."""
        return square[1] + 1 if colour == WHITE else self.ranks - square[1]

    def line(self, square: Square, vector: Vector, colour: str, limit: int = FAR) -> Iterator[Square]:
        """The squares along a vector, whatever stands on them."""
        across, ahead = vector[0], vector[1] if colour == WHITE else -vector[1]
        for _ in range(limit):
            square = (square[0] + across, square[1] + ahead)
            if not self.on_board(square):
                return
            yield square

    def ride(self, square: Square, vectors: Iterable[Vector], colour: str, limit: int = FAR) -> set[Square]:
        """The squares along each vector, up to and including the first occupied one."""
        found = set()
        for vector in vectors:
            for target in self.line(square, vector, colour, limit):
                found.add(target)
                if not self.empty(target):
                    break
        return found

    def units(self, colour: str, kind: str | None = None) -> list[Square]:
        return [s for s, unit in self.board.items() if unit.colour == colour and kind in (None, unit.kind)]

    # What a kind does, wherever it is put

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "P":
            return self.ride(square, ((-1, 1), (1, 1)), colour, 1)
        return {s for vectors, limit in self.patterns[kind] for s in self.ride(square, vectors, colour, limit)}

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        if kind == "P":
            limit = 2 if self.double_step and self.rank_of(square, colour) == 2 else 1
            return set(filter(self.empty, self.ride(square, ((0, 1),), colour, limit)))
        return set(filter(self.empty, self.kind_sees(kind, square, colour)))

    # What the unit on a square does now

    def sees(self, square: Square) -> set[Square]:
        unit = self.board[square]
        return self.kind_sees(unit.kind, square, unit.colour)

    def steps(self, square: Square) -> set[Square]:
        unit = self.board[square]
        return self.kind_steps(unit.kind, square, unit.colour)

    def may_capture(self, square: Square, target: Square) -> bool:
        """Whether one unit may take another that it sees."""
        return self.board[square].colour != self.board[target].colour

    def captures(self, square: Square) -> set[Square]:
        return {s for s in self.sees(square) if s in self.board and self.may_capture(square, s)}

    def takes_en_passant(self, square: Square, target: Square) -> bool:
        if not self.en_passant or self.board[square].kind != "P":
            return False
        skipped, victim = self.en_passant
        if target != skipped or victim not in self.board or not self.empty(target):
            return False
        return target in self.sees(square) and self.may_capture(square, victim)

    def destinations(self, square: Square) -> set[Square]:
        found = self.steps(square) | self.captures(square)
        if self.en_passant and self.takes_en_passant(square, self.en_passant[0]):
            found.add(self.en_passant[0])
        return found

    def promotions(self, square: Square, target: Square) -> list[str | None]:
        """The kinds the mover may become: None to stay as it is, an empty list to forbid the move."""
        unit = self.board[square]
        if unit.kind == "P" and self.rank_of(target, unit.colour) == self.ranks:
            return list(self.promotion_kinds(unit.colour, target))
        return [None]

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return "QRBN"

    def off_the_board(self, colour: str) -> list[str]:
        return [kind for kind, full in zip("QRBN", (1, 2, 2, 2)) if len(self.units(colour, kind)) < full]

    # Check

    def attackers(self, square: Square) -> list[Square]:
        return [s for s in self.units(other(self.board[square].colour)) if square in self.captures(s)]

    def in_check(self, colour: str) -> bool:
        return any(self.attackers(king) for king in self.units(colour, "K"))

    # Changing a copy

    def lift(self, square: Square) -> Unit:
        """Take a unit off its square, with the castling rights that hang on it."""
        unit = self.board.pop(square)
        self.rights.discard(square)
        if unit.kind == "K":
            self.rights = {s for s in self.rights if self.rank_of(s, unit.colour) != 1}
        return unit

    def capture(self, square: Square) -> None:
        self.lift(square)

    def end_turn(self) -> None:
        self.side = other(self.side)

    def successor(self) -> Self:
        """A copy in which the chance to take en passant has gone."""
        after = self.copy()
        after.en_passant = None
        return after

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        """The state after a move, before the turn passes."""
        after = self.successor()
        if self.takes_en_passant(square, target):
            after.capture(self.en_passant[1])
        elif target in self.board:
            after.capture(target)
        elif self.is_double_step(square, target):
            after.en_passant = ((square[0], (square[1] + target[1]) // 2), target)
        unit = after.lift(square)
        after.board[target] = unit._replace(kind=kind) if kind else unit
        return after

    def is_double_step(self, square: Square, target: Square) -> bool:
        unit = self.board[square]
        ranks = self.rank_of(square, unit.colour), self.rank_of(target, unit.colour)
        straight = square[0] == target[0] and self.empty((square[0], (square[1] + target[1]) // 2))
        return self.double_step and unit.kind == "P" and ranks == (2, 4) and straight

    # Generating actions

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        for target in sorted(self.destinations(square)):
            for kind in self.promotions(square, target):
                letter = kind[-1].lower() if kind else ""
                yield name(square) + name(target) + letter, self.moved(square, target, kind)

    def castling_files(self, rook: Square) -> tuple[int, int]:
        """Where the king and the rook end up."""
        return (2, 3) if rook[0] == 0 else (6, 5)

    def castlings(self) -> Iterator[tuple[str, Chess]]:
        for rook in sorted(s for s in self.rights if self.rank_of(s, self.side) == 1):
            (king,), rank = self.units(self.side, "K"), rook[1]
            king_file, rook_file = self.castling_files(rook)
            path = between(king[0], king_file, rank)
            crossed = path | between(rook[0], rook_file, rank)
            if not all(self.empty(s) or s in (king, rook) for s in crossed):
                continue
            if any(self.king_on(king, s).in_check(self.side) for s in path):
                continue
            after = self.successor()
            units = after.lift(king), after.lift(rook)
            after.board[king_file, rank], after.board[rook_file, rank] = units
            yield name(king) + name(rook if self.castle_to_rook else (king_file, rank)), after

    def king_on(self, king: Square, square: Square) -> Chess:
        trial = self.copy()
        trial.board[square] = trial.board.pop(king)
        return trial

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        """Actions before the test for check and before the turn passes."""
        for square in sorted(self.units(self.side)):
            yield from self.unit_moves(square)
        yield from self.castlings()

    def decided(self) -> str | None:
        """A result that holds whatever actions remain: a goal other than mate."""
        return None

    def actor(self) -> str:
        return self.side

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.decided():
            return
        for text, after in self.candidates():
            if not after.in_check(self.side):
                after.end_turn()
                yield text, after

    def result(self) -> str | None:
        if self.decided() or self.actions():
            return self.decided()
        return win(other(self.side)) if self.in_check(self.side) else DRAW

    def label(self, square: Square) -> str:
        unit = self.board.get(square)
        if unit is None:
            return "."
        return unit.kind.upper() if unit.colour == WHITE else unit.kind.lower()

    def show(self) -> str:
        rows = [[self.label((f, r)) for f in range(self.files)] for r in reversed(range(self.ranks))]
        width = max(len(cell) for row in rows for cell in row)
        grid = "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)
        rest = {k: v for k, v in vars(self).items() if k not in ("board", "_actions")}
        return f"{grid}\n{rest}"


def between(first: int, second: int, rank: int) -> set[Square]:
    """The squares of a rank from one file to another, both included."""
    return {(file, rank) for file in range(min(first, second), max(first, second) + 1)}


def parse_board(rows: str) -> dict[Square, Unit]:
    board = {}
    for rank, row in enumerate(reversed(rows.split("/"))):
        file, digits = 0, ""
        for letter in row:
            if letter.isdigit():
                digits += letter
                continue
            file, digits = file + int(digits or 0), ""
            board[file, rank] = Unit(WHITE if letter.isupper() else BLACK, letter.upper())
            file += 1
    return board


def seen_by(state: Game, actions: Iterable[str], viewer: str) -> list[str]:
    seen = []
    for text in actions:
        after = state.play(text)
        seen.append(state.observed(text, viewer))
        state = after
    return seen


def perft(state: Game, depth: int) -> int:
    if depth == 0:
        return 1
    total = sum(perft(after, depth - 1) for after in state.actions().values())
    state._actions = None  # or the whole tree stays in memory
    return total
