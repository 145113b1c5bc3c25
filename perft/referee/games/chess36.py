"""Chess 36."""

from __future__ import annotations

from collections.abc import Iterator

from core import CHANCE, Chess, Game, game

# Files b to g. One row for each face of the white die, one column for each face of the red die.
ARRAYS = (
    "BBNKNQ BBNKQN NBBKNQ NBNKBQ BNQKNB NNQKBB",
    "BBQKNN QBBKNN QBNKBN NNBKQB QNNKBB BNKBNQ",
    "NBBKQN BNNKQB QNBKNB BBKNQN BQKBNN BQKNNB",
    "NBQKBN NQBKNB BBKQNN BNKQNB NBKQBN NNKBBQ",
    "BQNKNB BBKNNQ BNKNQB QBKNBN QNKBBN NNKQBB",
    "NQNKBB BNKBQN NBKNBQ NQKBBN NQKNBB QNKNBB",
)


class Chess36(Chess):
    castle_to_rook = True


@game("chess36")
class BeforeTheRoll(Game):
    def actor(self) -> str:
        return CHANCE

    def moves(self) -> Iterator[tuple[str, Game]]:
        for white, row in enumerate(ARRAYS, 1):
            for red, array in enumerate(row.split(), 1):
                yield f"roll:{white}{red}", Chess36(f"r{array.lower()}r/pppppppp/8/8/8/8/PPPPPPPP/R{array}R w KQkq")

    def result(self) -> str | None:
        return None

    def show(self) -> str:
        return Chess("r6r/pppppppp/8/8/8/8/PPPPPPPP/R6R w -").show()
