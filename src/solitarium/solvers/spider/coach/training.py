"""A course of training: what to practise next, what to learn from it, and where it has got to."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from solitarium.core.errors import UnreadableError
from solitarium.core.words import phrase
from solitarium.solvers.spider.coach.learning import AVERAGE, BATCH, STATE, Learner
from solitarium.solvers.spider.coach.network import (
    FIRST_NETWORK,
    NETWORK,
    READING_ERRORS,
    Record,
    copy_first_layers,
    save_weights,
    widened,
)
from solitarium.solvers.spider.coach.selfplay import LESSON, Experience, Practice

CHECKPOINT, WEIGHTS = "checkpoint.npz", "weights.npz"

_GAMES_AT_ONCE = 100
_REMEMBERED = 200_000  # lessons, the latest: older ones hold the opinions of an older network
_REPEATS = 2  # how often a lesson is drawn, on average
_LAST_RATE = 2e-5
#: The weights that play are the average of the last steps, one more for each practice so far.
_MOST_AVERAGED = 1000


class Plan(NamedTuple):
    suits: int
    games: int  #: in the whole course. The rate of learning falls steadily over them.
    effort: int  #: of each search
    rate: float = 8e-4  #: of learning, at the start
    revisits: float = 0  #: games played on from doubtful stops, for each one from the deal
    hindsight: float = 0


class Course:
    """The same plan, with the same experience in the same order, gives the same weights."""

    def __init__(self, plan: Plan, learner: Learner, wins: list[int]) -> None:
        self.plan = plan
        self.learner = learner
        self.wins = wins  #: in each practice so far
        self._issued = len(wins)
        self._lessons = np.empty(_REMEMBERED, LESSON)
        self._stored = 0

    @classmethod
    def open(cls, folder: Path, plan: Plan, start: Record) -> "Course":
        """The course in that folder, or else a new one from the ``start`` weights."""
        path = folder / CHECKPOINT
        if not path.exists():
            return cls(plan, Learner.of(start), [])
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
                suits, state, wins = int(saved["suits"]), saved["state"], saved["wins"].tolist()
            if state.shape == (STATE.shape[0], FIRST_NETWORK.itemsize // 4):
                first = state.view(FIRST_NETWORK)
                state = Learner.of(widened(first[AVERAGE])).state
                copy_first_layers(first, state.view(NETWORK))
            if state.shape != STATE.shape or not np.isfinite(state).all():
                raise ValueError(path)
        except READING_ERRORS as error:
            raise UnreadableError(
                "bad_checkpoint",
                phrase(
                    "{file} is damaged, or is not a checkpoint. Name another folder.",
                    file=str(path),
                ),
            ) from error
        if suits != plan.suits:
            raise UnreadableError(
                "other_settings",
                phrase(
                    "{file} was trained with --suits {suits}. Use the same, or another folder.",
                    file=str(path),
                    suits=suits,
                ),
            )
        return cls(plan, Learner(state), wins)

    @property
    def games(self) -> int:
        """How many have been learned from."""
        return len(self.wins) * _GAMES_AT_ONCE

    def next_task(self) -> tuple[Record, Practice] | None:
        """The latest weights, and games for them to play. None once all are handed out."""
        if self._issued * _GAMES_AT_ONCE >= self.plan.games:
            return None
        self._issued += 1
        seed = int(np.random.default_rng([self.plan.games, self._issued]).integers(2**63))
        suits, _, effort, _, revisits, hindsight = self.plan
        again = round(revisits * _GAMES_AT_ONCE)
        practice = Practice(suits, _GAMES_AT_ONCE, effort, seed, again, hindsight, rivals=True)
        return self.learner.network.copy(), practice

    def learn(self, experience: Experience) -> None:
        new = len(experience.lessons)
        self._lessons[np.arange(self._stored, self._stored + new) % _REMEMBERED] = (
            experience.lessons
        )
        self._stored += new
        left = max(1 - self.games / self.plan.games, 0)
        rate = _LAST_RATE + (self.plan.rate - _LAST_RATE) * left
        random, known = np.random.default_rng(len(self.wins)), min(self._stored, _REMEMBERED)
        averaged = min(1 + len(self.wins), _MOST_AVERAGED)
        for _ in range(_REPEATS * new // BATCH):
            self.learner.learn(self._lessons[random.integers(known, size=BATCH)], rate, averaged)
        self.wins.append(experience.wins)

    def curve(self, points: int) -> list[tuple[int, float]]:
        """At about so many points, the games so far and the percentage won since the last."""
        step = max(len(self.wins) // points, 1)
        return [
            (end * _GAMES_AT_ONCE, 100 * sum(self.wins[end - step : end]) / step / _GAMES_AT_ONCE)
            for end in range(len(self.wins), step - 1, -step)
        ][::-1]

    def save(self, folder: Path) -> None:
        """Write the checkpoint and the weights, each whole or not at all."""
        draft = folder / "draft.npz"
        fields: dict[str, Any] = {"suits": self.plan.suits, "wins": np.array(self.wins, np.int16)}
        with draft.open("wb") as file:
            np.savez(file, state=self.learner.state, **fields)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / CHECKPOINT)
        save_weights(self.learner.network, draft)
        draft.replace(folder / WEIGHTS)
