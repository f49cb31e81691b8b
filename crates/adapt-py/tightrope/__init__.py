"""Adaptive difficulty for any game: it picks the level that the player should win 7 times in 10."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._native import AdaptiveError, Handle, to_json

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Adaptive", "AdaptiveError", "Decision", "Guess", "Options", "Piece", "Walker"]

Director = Literal[
    "flow", "staircase", "elo", "metrics", "engagement", "chosen", "ramp", "fixed", "yoked"
]
GraphDirector = Literal["mdp-adaptive", "mdp", "greedy", "random"]
Level = int | str
"""A level's number from 0, or its id."""


class Guess(TypedDict):
    """A level of a pool. Its difficulty runs from 0 (a first-timer wins) to 1."""

    id: str
    difficulty: float


class Options(TypedDict, total=False):
    """Give `levels`, a `pool` or a `profile`. The rest may be left out."""

    levels: int
    pool: Sequence[str] | Sequence[Guess]
    """Ids from easiest to hardest, or guesses in any order."""
    profile: Mapping[str, Any]
    """What `tightrope calibrate` wrote, parsed."""
    director: Director
    target: float
    """The share of rounds to win, from 0.05 to 0.95. It is 0.7 by default."""
    repeat: Literal["always", "until-won"]
    start: Level
    min: Level
    max: Level
    max_step: int
    """The most levels by which a round may differ from the one before."""
    settings: Mapping[str, Any]


class _Decided(TypedDict):
    level: int
    difficulty: float
    reason: str


class Decision(_Decided, total=False):
    """What comes next, and why. Its difficulties run from 0 to 1."""

    id: str
    estimate: float
    interval: list[float]
    predicted: float
    evidence: dict[str, Any]
    sentences: list[dict[str, Any]]


class Piece(TypedDict):
    """A segment of a level, or a link, which has no node."""

    node: int | None
    length: int


class Adaptive:
    """Picks one player's next level from how their rounds went. Use it on one thread at a time."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._handle = Handle("", "new", to_json({**options}))

    @classmethod
    def load(cls, saved: str) -> Adaptive:
        """Carries on exactly where a save left off."""
        return cls._of(Handle("", "load", saved))

    @classmethod
    def resume(cls, saved: str, **options: Unpack[Options]) -> Adaptive:
        """Carries on under today's options, whose levels, target and limits may have changed."""
        return cls._of(Handle("", "resume", saved, to_json({**options})))

    @property
    def level(self) -> int:
        """The level to play next, from 0."""
        return self._handle.call("level")

    @property
    def id(self) -> str | None:
        """That level's id, if the levels have any."""
        return self._handle.call("id")

    @property
    def done(self) -> bool:
        """Whether every level from `min` to `max` has been won, with `repeat="until-won"`."""
        return bool(self._handle.call("is_done"))

    @property
    def decision(self) -> Decision:
        return json.loads(self._handle.call("decision"))

    def report(
        self,
        won: bool,
        margin: float | None = None,
        *,
        challenges: Sequence[bool] | None = None,
        level: Level | None = None,
        measures: Mapping[str, float] | None = None,
        readings: Mapping[str, float] | None = None,
    ) -> None:
        """Learns how the round went, and picks the next level.

        The margin runs from -1 (lost at once) to 1 (won with ease). `level` is the one that was
        really played, where that is not the one served.
        """
        outcome = {"won": won, "margin": margin, "challenges": challenges, "level": level}
        self._handle.call(
            "report_json", to_json({**outcome, "measures": measures, "readings": readings})
        )

    def decide_again(
        self, *, target: float | None = None, min: Level | None = None, max: Level | None = None
    ) -> None:
        """Decides the coming round again, on terms for that round only, as for a rest or a boss."""
        self._handle.call("decide_again", to_json({"target": target, "min": min, "max": max}))

    def force(self, level: Level) -> None:
        """Serves this level in the coming round, as when the player picks it."""
        self._handle.call("force", self._number(level))

    def choose(self, level: Level) -> None:
        """Passes on the player's standing pick, to the director `chosen`."""
        self._handle.call("choose", self._number(level))

    def freeze(self, is_frozen: bool = True) -> None:
        """While it is frozen, reports teach it nothing. A won level is still not repeated."""
        self._handle.call("freeze", int(is_frozen))

    def chance(self, level: Level) -> float:
        """The player's chance of winning a level now."""
        return self._handle.call("chance", self._number(level))

    def save(self) -> str:
        """The options and all that has been learnt, as one line of JSON."""
        return self._handle.call("save")

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return type(self).load, (self.save(),)

    @classmethod
    def _of(cls, handle: Handle) -> Adaptive:
        adaptive = cls.__new__(cls)
        adaptive._handle = handle
        return adaptive

    def _number(self, level: Level) -> int:
        return self._handle.call("find", level) if isinstance(level, str) else level


class Walker:
    """Builds one player's levels from the text of a graph that `tightrope forge` wrote."""

    def __init__(
        self,
        graph: str,
        *,
        director: GraphDirector = "mdp-adaptive",
        segments: int = 5,
        seed: int = 1,
    ) -> None:
        options = to_json({"director": director, "segments": segments, "seed": seed})
        self._handle = Handle("walker_", "new", graph, options)

    @classmethod
    def load(cls, graph: str, saved: str) -> Walker:
        """Carries on exactly where a save left off, on the same graph."""
        walker = cls.__new__(cls)
        walker._handle = Handle("walker_", "load", graph, saved)
        return walker

    @property
    def rows(self) -> list[str]:
        """The next level's tiles, top row first."""
        return json.loads(self._handle.call("level"))["rows"]

    @property
    def pieces(self) -> list[Piece]:
        """What that level is made of, in the order of play."""
        return json.loads(self._handle.call("level"))["pieces"]

    def report(
        self, won: bool, progress: float | None = None, *, liked: bool | None = None
    ) -> None:
        """Learns how the level went. After a loss, `progress` is the share that was crossed."""
        self._handle.call("report", to_json({"won": won, "progress": progress, "liked": liked}))

    def save(self) -> str:
        """The levels played, as one line of JSON. It does not hold the graph."""
        return self._handle.call("save")
