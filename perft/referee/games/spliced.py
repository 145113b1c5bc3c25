"""Spliced: chance gives each kind of unit a trait."""

from __future__ import annotations

from collections.abc import Iterator

from core import AROUND, CAMEL, CHANCE, DIAGONAL, KNIGHT, ORTHOGONAL, Chess, Game, Square, Unit, game, name, other

# In the order of drawing: the kind, its word in an action, and the traits on offer besides "none".
SLOTS = (
    ("P", "pawn", "rifler berolina shogi dragonfly sideways steedly"),
    ("N", "knight", "rifler gnat-cap wazir fers camel relay double-move medusa chimera"),
    ("B", "bishop", "rifler bat-cap wazir camel agility vao double-move skip medusa chimera"),
    ("R", "rook", "rifler rat-cap fers camel agility pao double-move skip medusa chimera"),
    ("Q", "queen", "rifler qat-cap camel agility leo double-move skip medusa chimera"),
    ("K", "king", "rifler knight-flight rettah elephant mirroring"),
)
LINES = {"B": DIAGONAL, "R": ORTHOGONAL, "Q": AROUND}
AHEAD, ASLANT = ((0, 1),), ((-1, 1), (1, 1))
EXTRA_STEPS = {
    "wazir": ORTHOGONAL,
    "fers": DIAGONAL,
    "camel": CAMEL,
    "elephant": tuple((2 * x, 2 * y) for x, y in AROUND),
    "sideways": ((-1, 0), (1, 0)),
    "steedly": tuple(vector for vector in KNIGHT if vector[1] > 0),
}
# For a pawn: how it steps, how far from its second rank, how it captures.
PAWNS = {"berolina": (ASLANT, 2, AHEAD), "shogi": (AHEAD, 1, AHEAD), "dragonfly": (ASLANT, 1, ASLANT)}
PLAIN_PAWN = (AHEAD, 2, ASLANT)
HURDLERS = ("vao", "pao", "leo")
HARMLESS = ("relay", "medusa", "chimera")


@game("spliced")
class Spliced(Chess):
    castle_to_rook = True

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.traits: dict[str, str] = {}

    def trait(self, square: Square) -> str:
        return self.traits[self.board[square].kind]

    # What a kind does

    def kind_sees(self, kind: str, square: Square, colour: str) -> set[Square]:
        trait = self.traits[kind]
        if kind == "P":
            return self.ride(square, PAWNS.get(trait, PLAIN_PAWN)[2], colour, 1)
        if trait == "skip":
            return self.ride(square, [(2 * x, 2 * y) for x, y in LINES[kind]], colour)
        if trait == "rettah":
            return self.ride(square, AROUND, colour) | self.ride(square, KNIGHT, colour, 1)
        if trait in HURDLERS:
            found: set[Square] = set()
            for vector in LINES[kind]:
                for screen in self.ride(square, (vector,), colour).intersection(self.board):
                    found |= self.ride(screen, (vector,), colour)
            return found
        return super().kind_sees(kind, square, colour)

    def kind_steps(self, kind: str, square: Square, colour: str) -> set[Square]:
        trait = self.traits[kind]
        if kind == "P":
            vectors, limit, _ = PAWNS.get(trait, PLAIN_PAWN)
            found = self.ride(square, vectors, colour, limit if self.rank_of(square, colour) == 2 else 1)
        elif trait == "agility":
            found = {s for vector in LINES[kind] for s in self.line(square, vector, colour)}
        elif trait in HURDLERS:
            found = self.ride(square, LINES[kind], colour)
        elif trait == "double-move":
            first = set(filter(self.empty, self.kind_sees(kind, square, colour)))
            found = first.union(*(self.kind_sees(kind, stop, colour) for stop in first))
        else:
            found = self.kind_sees(kind, square, colour)
        return set(filter(self.empty, found | self.ride(square, EXTRA_STEPS.get(trait, ()), colour, 1)))

    # What a unit does

    def relayed(self, square: Square) -> set[Square]:
        """The knight leaps that a relay knight lends to the unit."""
        if self.traits["N"] != "relay":
            return set()
        colour = self.board[square].colour
        leaps = self.ride(square, KNIGHT, colour, 1)
        return leaps if any(self.board.get(s) == Unit(colour, "N") for s in leaps) else set()

    def sees(self, square: Square) -> set[Square]:
        return super().sees(square) | self.relayed(square)

    def steps(self, square: Square) -> set[Square]:
        colour, found = self.board[square].colour, super().steps(square) | self.relayed(square)
        if self.trait(square) == "knight-flight" and self.attackers(square):
            found |= self.ride(square, KNIGHT, colour, 1)
        if self.trait(square) == "mirroring":
            for attacker in self.attackers(square):
                found |= self.kind_steps(self.board[attacker].kind, square, colour)
        return set(filter(self.empty, found))

    def may_capture(self, square: Square, target: Square) -> bool:
        allowed = self.trait(square) not in HARMLESS and self.trait(target) != "relay"
        return allowed and super().may_capture(square, target)

    def takes_en_passant(self, square: Square, target: Square) -> bool:
        own_pattern = self.kind_sees("P", square, self.board[square].colour)
        return target in own_pattern and super().takes_en_passant(square, target)

    def frozen(self, colour: str) -> set[Square]:
        medusas = [s for s in self.units(other(colour)) if self.trait(s) == "medusa"]
        return {s for medusa in medusas for s in self.sees(medusa)}.intersection(self.units(colour))

    def blasts(self, square: Square) -> Iterator[tuple[Square, list[Square]]]:
        """Each square on which the unit can blow up, with its victims."""
        if self.trait(square).endswith("-cap"):
            for target in sorted(self.steps(square)):
                near = self.ride(target, AROUND, self.board[square].colour, 1)
                victims = [s for s in near if s in self.board and self.may_capture(square, s)]
                if victims:
                    yield target, victims

    def attackers(self, square: Square) -> list[Square]:
        enemy = other(self.board[square].colour)
        return [
            s
            for s in set(self.units(enemy)) - self.frozen(enemy)
            if square in self.captures(s) or any(square in victims for _, victims in self.blasts(s))
        ]

    # Actions

    def moved(self, square: Square, target: Square, kind: str | None = None) -> Chess:
        after = super().moved(square, target, kind)
        if self.board[square].kind == "P" and abs(target[1] - square[1]) == 2 and abs(target[0] - square[0]) == 2:
            after.en_passant = (((square[0] + target[0]) // 2, (square[1] + target[1]) // 2), target)
        return after

    def without(self, squares: list[Square]) -> Spliced:
        after = self.successor()
        for square in squares:
            after.capture(square)
        return after

    def destinations(self, square: Square) -> set[Square]:
        return self.steps(square) if self.trait(square) == "rifler" else super().destinations(square)

    def shots(self, square: Square) -> Iterator[tuple[str, Chess]]:
        victims = self.captures(square)
        if self.en_passant and self.takes_en_passant(square, self.en_passant[0]):
            victims.add(self.en_passant[1])
        for victim in sorted(victims):
            yield f"{name(square)}x{name(victim)}", self.without([victim])

    def swaps(self, square: Square) -> Iterator[tuple[str, Chess]]:
        enemy = other(self.side)
        for target in sorted(self.sees(square).intersection(self.units(enemy))):
            after = self.successor()
            after.board[target], after.board[square] = after.lift(square), after.lift(target)
            promotes = after.board[square].kind == "P" and self.rank_of(square, enemy) == 8
            if promotes:
                after.board[square] = Unit(enemy, "Q")
            yield f"{name(square)}~{name(target)}{'q' if promotes else ''}", after

    def unit_moves(self, square: Square) -> Iterator[tuple[str, Chess]]:
        yield from super().unit_moves(square)
        if self.trait(square) == "rifler":
            yield from self.shots(square)
        if self.trait(square) == "chimera":
            yield from self.swaps(square)
        for target, victims in self.blasts(square):
            yield f"{name(square)}{name(target)}:blast", self.without([square, *victims])

    def candidates(self) -> Iterator[tuple[str, Chess]]:
        frozen = self.frozen(self.side)
        for square in sorted(set(self.units(self.side)) - frozen):
            yield from self.unit_moves(square)
        for text, after in self.castlings():
            if not any(name(square) in text for square in frozen):
                yield text, after

    def offered(self) -> Iterator[tuple[str, Game]]:
        kind, word, traits = SLOTS[len(self.traits)]
        for trait in ["none", *traits.split()]:
            after = self.copy()
            after.traits[kind] = trait
            yield f"{word}:{trait}", after

    def actor(self) -> str:
        return self.side if len(self.traits) == len(SLOTS) else CHANCE

    def moves(self) -> Iterator[tuple[str, Game]]:
        if self.actor() == CHANCE:
            yield from self.offered()
            return
        enemy = other(self.side)
        must_take = self.attackers(self.units(self.side, "K")[0]) if self.traits["K"] == "rettah" else []
        for text, after in self.candidates():
            captures = len(after.units(enemy)) < len(self.units(enemy))
            if must_take and (not captures or set(must_take) <= set(after.units(enemy))):
                continue
            if not after.in_check(self.side):
                after.end_turn()
                yield text, after
