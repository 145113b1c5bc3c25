"""Random games that reach rare rules."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator

from core import CHANCE, Game


def pick(state: Game, rng: random.Random) -> str:
    """A third of the time, choose a form of action first, so that rare forms come up."""
    actions = sorted(state.actions())
    if state.actor() == CHANCE:
        return rng.choices(actions, [state.weight(text) for text in actions])[0]
    favoured = sorted(state.favoured())
    if favoured and rng.random() < 0.9:
        return rng.choice(favoured)
    if rng.random() < 2 / 3:
        return rng.choice(actions)
    forms: dict[str, list[str]] = {}
    for text in actions:
        castling = text in ("e1g1", "e1c1", "e1b1", "e1h1", "e1a1", "e8g8", "e8c8", "e8b8", "e8h8", "e8a8")
        forms.setdefault(text if castling else re.sub(r"[a-j]\d+", ".", text), []).append(text)
    return rng.choice(forms[rng.choice(sorted(forms))])


def playout(state: Game, rng: random.Random, length: int) -> Iterator[tuple[list[str], Game]]:
    """Each state of one game, with the actions that led to it."""
    history: list[str] = []
    while True:
        yield history, state
        if not state.actions() or len(history) == length:
            return
        text = pick(state, rng)
        history, state = history + [text], state.actions()[text]
