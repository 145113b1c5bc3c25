"""Chesstego: chess and Stratego on one board."""

from __future__ import annotations

import re
from collections.abc import Iterator

from core import (
    AROUND,
    BLACK,
    DRAW,
    FAR,
    ORTHOGONAL,
    PASS,
    WHITE,
    Chess,
    Game,
    Square,
    Unit,
    at,
    between,
    game,
    name,
    other,
    win,
)
from games._secrets import SecretArmies

CHESS, STRATEGO = "chess", "stratego"
STRENGTH = "S9754321"  # weakest first


def part(unit: Unit) -> str:
    return CHESS if unit.kind in "PNBRQK" else STRATEGO


@game("chesstego")
class Chesstego(SecretArmies):
    files = ranks = 10
    start = "10/prnbqkbnrp/10/10/10/10/10/10/PRNBQKBNRP/10 w -"
    army = "FS123344555777999999"
    home_ranks = (1, 3)
    patterns = {
        **Chess.patterns,
        **{kind: [(ORTHOGONAL, FAR if kind == "9" else 1)] for kind in STRENGTH},
        "F": [(AROUND, 1)],
    }

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.open: set[Square] = set()  # the Stratego pieces, flags apart, that lie face up
        self.results: dict[str, str] = {}  # of the games that are over
        self.promoting: Square | None = None
        self.shuttles: dict[str, tuple[Square, Square, int]] = {}  # the last step, and the turns spent on its squares

    def begin(self) -> None:
        self.rights = set(self.units(WHITE, "R") + self.units(BLACK, "R"))

    def may_capture(self, square: Square, target: Square) -> bool:
        captor, victim = self.board[square], self.board[target]
        return captor.colour != victim.colour and part(captor) == part(victim) and captor.kind != "F"

    def attackers(self, square: Square) -> list[Square]:
        enemies = self.units(other(self.board[square].colour))
        return [s for s in enemies if part(self.board[s]) == CHESS and square in self.sees(s)]

    def lift(self, square: Square) -> Unit:
        unit = self.board.pop(square)
        self.open.discard(square)
        self.rights.discard(square)
        if unit.kind == "K":
            self.rights -= set(self.units(unit.colour, "R"))
        return unit

    def successor(self) -> Chesstego:
        after = super().successor()
        after.shuttles.pop(self.side, None)
        return after

    def castlings(self) -> Iterator[tuple[str, Chess]]:
        for rook in sorted(self.rights.intersection(self.units(self.side))):
            (king,), rank = self.units(self.side, "K"), rook[1]
            way = 1 if rook[0] > king[0] else -1
            target = (king[0] + 2 * way, rank)
            if not all(self.empty(s) for s in between(king[0] + way, rook[0] - way, rank)):
                continue
            if any(self.king_on(king, s).in_check(self.side) for s in between(king[0], target[0], rank)):
                continue
            after = self.successor()
            after.board[target], after.board[king[0] + way, rank] = after.lift(king), after.lift(rook)
            yield name(king) + name(target), after

    # Stratego moves

    def struck(self, square: Square, target: Square) -> Chesstego:
        after = self.successor()
        striker, defender = after.lift(square), after.lift(target)
        if defender.kind == "F":
            after.finish(STRATEGO, win(self.side))
        elif striker.kind != defender.kind:
            spied = (striker.kind, defender.kind) == ("S", "1")
            wins = spied or STRENGTH.index(striker.kind) > STRENGTH.index(defender.kind)
            after.board[target] = striker if wins else defender
            after.open.add(target)
        return after

    def stratego_moves(self, square: Square) -> Iterator[tuple[Square, Chesstego]]:
        came_from, went_to, turns = self.shuttles.get(self.side, (None, None, 0))
        for target in sorted(self.steps(square)):
            run = turns + 1 if (went_to, came_from) == (square, target) else 1
            if run <= 3:
                after = self.moved(square, target)
                after.shuttles[self.side] = (square, target, run)
                if square in self.open:
                    after.open.add(target)
                yield target, after
        for target in sorted(self.captures(square)):
            if target not in self.open and self.board[target].kind != "F":
                worst = self.copy()
                del worst.board[square], worst.board[target]
                if worst.in_check(self.side):
                    continue
            yield target, self.struck(square, target)

    # Promotion

    def new_kinds(self, unit: Unit) -> list[str]:
        kinds = []
        if unit.kind in "P" + STRENGTH and CHESS not in self.results:
            kinds += self.off_the_board(unit.colour)
        if unit.kind in "PNBRQ" and STRATEGO not in self.results:
            kinds += [kind for kind in self.missing(unit.colour) if kind in STRENGTH]
        return kinds

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        unit = self.board[square]
        if part(unit) == STRATEGO:
            options = self.stratego_moves(square)
        else:
            options = ((target, self.moved(square, target)) for target in sorted(self.destinations(square)))
        for target, after in options:
            arrives = self.rank_of(square, self.side) < self.rank_of(target, self.side) == self.ranks
            if arrives and after.board.get(target) == unit:
                if after.new_kinds(unit):
                    after.promoting = target
                elif unit.kind == "P":
                    continue
            yield name(square) + name(target), after

    def promotion_choices(self, square: Square) -> Iterator[tuple[str, Chesstego]]:
        unit = self.board[square]
        for kind in self.new_kinds(unit):
            after = self.copy()
            after.board[square] = after.lift(square)._replace(kind=kind)
            if kind in STRENGTH:
                after.open.add(square)
            after.promoting = None
            yield f"{name(square)}={kind.lower()}", after
        if unit.kind != "P":
            after = self.copy()
            after.promoting = None
            yield PASS, after

    # Turns and endings

    def safe_moves(self) -> Iterator[tuple[str, Chesstego]]:
        return ((text, after) for text, after in self.candidates() if not after.in_check(self.side))

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.to_fill:
            yield from self.placements()
        elif not self.decided():
            for text, after in self.promotion_choices(self.promoting) if self.promoting else self.safe_moves():
                if not after.promoting:
                    after.end_turn()
                yield text, after

    def finish(self, which: str, result: str) -> None:
        self.results[which] = result
        if not self.decided():
            for square in [s for s, unit in self.board.items() if part(unit) == which]:
                self.lift(square)

    def end_turn(self) -> None:
        super().end_turn()
        while not self.decided() and not any(self.safe_moves()):
            if CHESS in self.results:
                self.finish(STRATEGO, win(other(self.side)))
            else:
                self.finish(CHESS, win(other(self.side)) if self.in_check(self.side) else DRAW)

    def decided(self) -> str | None:
        if len(self.results) < 2:
            return None
        results = list(self.results.values())
        lead = results.count(win(WHITE)) - results.count(win(BLACK))
        return DRAW if lead == 0 else win(WHITE if lead > 0 else BLACK)

    def favoured(self) -> list[str]:
        """Captures and strikes, arrivals that offer a promotion, and whatever ends one of the two games."""
        return [
            text
            for text, after in self.actions().items()
            if len(after.board) < len(self.board) or after.promoting or after.results != self.results
        ]

    def observed(self, action: str, viewer: str) -> str:
        after = self.actions()[action]
        shown: list[str] = []
        if self.to_fill:
            action = self.observed_placement(action, viewer)
            if not after.to_fill:
                shown = [name(flag) for flag in after.units(WHITE, "F") + after.units(BLACK, "F")]
        elif action != PASS:
            units = [self.board.get(at(text)) for text in re.findall(r"[a-j]\d+", action)]
            if all(unit and part(unit) == STRATEGO for unit in units):
                shown = [unit.kind.lower() for unit in units]
        if shown:
            action += ":shows-" + "-".join(shown)
        ended = after.results.keys() - self.results.keys()
        if CHESS in ended:
            action += ":stalemate" if after.results[CHESS] == DRAW else ":mate"
        if STRATEGO in ended and "f" not in shown:
            action += ":stuck"
        return action

    def label(self, square: Square) -> str:
        unit = self.board.get(square)
        if unit is None or part(unit) == CHESS:
            return super().label(square)
        return unit.colour[0] + unit.kind + ("*" if square in self.open else "")
