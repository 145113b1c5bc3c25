"""Chess with Different Armies."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import product

from core import AROUND, DIAGONAL, FAR, KNIGHT, ORTHOGONAL, Chess, Square, game, leaps
from games._armies import FORWARD_KNIGHT

ARMIES = {"fide": "RNBQ", "clobberers": "LEXA", "rookies": "SWHC", "nutters": "GIUO"}  # files a to d

DABBABA, ALFIL = leaps(0, 2), leaps(2, 2)
AHEAD_AND_SIDEWAYS = ((0, 1), (-1, 0), (1, 0))
BACK_AND_SIDEWAYS = tuple(vector for vector in AROUND if vector[1] <= 0)
NARROW_KNIGHT = tuple(vector for vector in KNIGHT if abs(vector[0]) == 1)


class DifferentArmies(Chess):
    patterns = {
        **Chess.patterns,
        "L": [(DIAGONAL, FAR), (DABBABA, 1)],
        "E": [(ORTHOGONAL + ALFIL, 1)],
        "X": [(DIAGONAL + ALFIL + DABBABA, 1)],
        "A": [(DIAGONAL, FAR), (KNIGHT, 1)],
        "S": [(ORTHOGONAL, 4)],
        "W": [(ORTHOGONAL + DABBABA, 1)],
        "H": [(DIAGONAL + DABBABA + leaps(0, 3), 1)],
        "C": [(ORTHOGONAL, FAR), (KNIGHT, 1)],
        "G": [(AHEAD_AND_SIDEWAYS, FAR), (BACK_AND_SIDEWAYS, 1)],
        "I": [(DIAGONAL + NARROW_KNIGHT, 1)],
        "U": [(FORWARD_KNIGHT + BACK_AND_SIDEWAYS, 1)],
        "O": [(AHEAD_AND_SIDEWAYS, FAR), (FORWARD_KNIGHT + AROUND, 1)],
    }

    def __init__(self, white: str, black: str, position: str | None = None) -> None:
        bottom, top = (ARMIES[army] + "K" + ARMIES[army][2::-1] for army in (white, black))
        super().__init__(position or f"{top.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{bottom} w KQkq")
        self.kinds = "".join(sorted(set(ARMIES[white] + ARMIES[black])))

    def promotion_kinds(self, colour: str, target: Square) -> Iterable[str]:
        return self.kinds

    def castling_files(self, rook: Square) -> tuple[int, int]:
        if rook[0] == 0 and self.board[rook].kind == "L":
            return 1, 2
        return super().castling_files(rook)


for pair in product(ARMIES, repeat=2):
    game("cwda-{}-{}".format(*pair))(partial(DifferentArmies, *pair))
