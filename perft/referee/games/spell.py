"""Spell: the files that a player moves from spell words, and words earn small pieces."""

from __future__ import annotations

from collections.abc import Iterator

from core import BLACK, WHITE, Unit, game
from games._turns import Action, FollowUp, TwoSizes, placements, quiet_squares, unit_actions

SHORT_WORDS = ("abcde", "adage", "badge", "beach", "caged", "faded", "hedge")
LONG_WORD = "headache"


@game("spell")
class Spell(FollowUp, TwoSizes):
    """`owed` holds the kinds that the word just spelled may earn."""

    def __init__(self, position: str | None = None) -> None:
        super().__init__(position)
        self.letters = {WHITE: "", BLACK: ""}  # the word in progress
        self.spelled: dict[str, frozenset[str]] = {WHITE: frozenset(), BLACK: frozenset()}
        self.earned = {WHITE: "", BLACK: ""}

    def short_prizes(self) -> str:
        earned = self.earned[self.side]
        kinds = "NBR" if "N" in earned and "B" in earned else "NB"
        return "".join(kind for kind in kinds if earned.count(kind) < 2)

    def write(self, letter: str) -> None:
        words = {LONG_WORD, *(SHORT_WORDS if self.short_prizes() else ())} - self.spelled[self.side]
        letters = self.letters[self.side] + letter
        for word in words:
            if letters.endswith(word):
                self.spelled[self.side] |= {word}
                self.owed = "Q" if word == LONG_WORD else self.short_prizes()
                letters = ""
        while letters and not any(word.startswith(letters) for word in words):
            letters = letters[1:]
        self.letters[self.side] = letters

    def candidates(self) -> Iterator[Action]:
        for text, after in super().candidates():
            after.write(text[0])
            yield text, after

    def follow_ups(self) -> Iterator[Action]:
        for kind in self.owed:
            unit, before = Unit(self.side, "s" + kind), self.copy()
            before.earned[self.side] = "".join(sorted(self.earned[self.side] + kind))
            yield from placements(before, unit, quiet_squares(self, unit))

    def favoured(self) -> list[str]:
        """Spell the long word first, while there are units on every file; then whatever the letters lead to."""
        side, letters = self.side, self.letters[self.side]
        long, short = [], []
        for text, _, _, after in unit_actions(self):
            if LONG_WORD not in self.spelled[side] and LONG_WORD.startswith(letters + text[0]):
                long.append(text)
            # Three letters also keep a slip from one word into another, as from "bad" into "ada".
            elif len(after.letters[side]) >= min(len(letters) + 1, 3) or after.spelled[side] != self.spelled[side]:
                short.append(text)
        return long or short
