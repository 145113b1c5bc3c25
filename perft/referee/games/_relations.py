"""Shared by the games in which a unit's powers hang on other units, or captures are made without displacement."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from core import AROUND, WHITE, Chess, Square, name, other


class Related(Chess):
    # Who sees whom

    def seers(self, square: Square, colour: str) -> list[Square]:
        return [s for s in self.units(colour) if square in self.sees(s)]

    def attackers(self, square: Square) -> list[Square]:
        return [s for s in self.seers(square, other(self.board[square].colour)) if self.may_capture(s, square)]

    def chain(self, leaders: Iterable[Square]) -> set[Square]:
        """The leaders, the units they protect, the units those protect, and so on."""
        found = set(leaders)
        waiting = list(found)
        while waiting:
            link = waiting.pop()
            for square in self.sees(link) - found:
                if square in self.board and self.board[square].colour == self.board[link].colour:
                    found.add(square)
                    waiting.append(square)
        return found

    # Borrowed steps

    def kinds(self, squares: Iterable[Square]) -> set[str]:
        return {self.board[s].kind for s in squares}

    def steps_like(self, kinds: Iterable[str], square: Square) -> set[Square]:
        return {s for kind in kinds for s in self.kind_steps(kind, square, self.board[square].colour)}

    # Units that can do nothing

    def frozen(self, square: Square) -> bool:
        """Whether the unit is barred from stepping, capturing and castling."""
        return False

    def may_capture(self, square: Square, target: Square) -> bool:
        return super().may_capture(square, target) and not self.frozen(square)

    def destinations(self, square: Square) -> set[Square]:
        return set() if self.frozen(square) else super().destinations(square)

    def castlings(self) -> Iterator[tuple[str, Chess]]:
        for text, after in super().castlings():
            king_and_rook = [s for s in self.board if s not in after.board]
            if not any(self.frozen(s) for s in king_and_rook):
                yield text, after

    # Shooting and butting

    def shots(self, square: Square, victims: Iterable[Square]) -> Iterator[tuple[str, Chess]]:
        for victim in sorted(victims):
            after = self.successor()
            after.capture(victim)
            yield f"{name(square)}x{name(victim)}", after

    def beside(self, squares: Iterable[Square]) -> set[Square]:
        return {s for square in squares for s in self.ride(square, AROUND, WHITE, 1)}

    def butt(self, square: Square) -> None:
        """Capture every enemy next to the unit that has just arrived."""
        for target in self.beside([square]):
            if target in self.board and self.board[target].colour != self.board[square].colour:
                self.capture(target)


class Restoring(Related):
    """Pawns promote only to a kind that is off the board."""

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return self.off_the_board(colour)
