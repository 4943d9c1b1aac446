"""Holding outcomes back, so that any policy learns each one some rounds after it chose the pair.

What ``choose`` changes, such as the chances behind an importance weight, is put back as it was
while that outcome is learnt. The library's classes list such fields in ``remembers``. A user's
fields are all watched, to see which method changes them, unless they are named in ``live``.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from duelab.engine.catalogue import CheckedPolicy
from duelab.engine.state import Part, contents, copied, fingerprint, inside, parts
from duelab.protocol import Policy
from duelab.staleness import is_ours
from duelab.validation import require_memory

CHOOSE, LEARN = 1, 2  # Flags for who has changed a field.


def unwrapped(policy: Any) -> Any:
    """The policy as its algorithm built it."""
    is_wrapper = isinstance(policy, Late | PlainLate | CheckedPolicy)
    return unwrapped(policy.learner) if is_wrapper else policy


def _owners(policy: Any) -> list[Part]:
    """The policy and those of its parts that have fields, or that hold parts with fields."""

    def has_fields(value: Any) -> bool:
        if isinstance(value, dict | list | deque):
            return any(map(has_fields, (contents(value) or {}).values()))
        return contents(value) is not None

    found, seen = parts(policy)[:1], {id(policy)}
    for owner in found:
        for part in inside(owner):
            is_live = part.key in getattr(owner.value, "live", ())
            if has_fields(part.value) and not is_live and id(part.value) not in seen:
                found.append(part)
                seen.add(id(part.value))
    return found


def _fields(owners: list[Part]) -> Iterator[Part]:
    """The fields to watch."""
    nested = {id(owner.value) for owner in owners}
    for owner in owners:
        for field in inside(owner):
            if is_ours(type(owner.value)):
                watched = field.key in getattr(owner.value, "remembers", ())
            else:
                watched = field.key not in getattr(owner.value, "live", ())
            if watched and id(field.value) not in nested and not isinstance(field.value, Generator):
                yield field


def _ambiguity(field: Part) -> ValueError:
    return ValueError(
        f"choose and learn both change {field.path}, so it is unclear what a late outcome should "
        "see. Keep what learn needs from the moment of choosing in a field that only choose "
        f"changes. If learn should see today's value, give the class live = ({field.key!r},)"
    )


class Late(NamedTuple):
    """The duels under way lie in a ring, with one slot more than the delay."""

    learner: Policy
    memories: tuple[np.ndarray, ...]  # Views of the watched fields, byte by byte.
    writers: np.ndarray  # For each of those, the flags CHOOSE and LEARN.
    seen: np.ndarray  # The memories as they were last seen, end to end.
    kept: np.ndarray  # [slot]: the same, when that pair was chosen.
    duels: np.ndarray  # [slot]: both arms and the outcome.
    offers: np.ndarray  # [slot]: the arms' features. Only one slot if they never change.
    told: np.ndarray

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        return self.learner.choose(rng, t, arms)

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        newest, oldest = self.told[0] % len(self.duels), (self.told[0] + 1) % len(self.duels)
        self.told[0] += 1
        self.duels[newest, 0], self.duels[newest, 1], self.duels[newest, 2] = a, b, outcome
        for arm in range(len(arms) if len(self.offers) > 1 else 0):
            for k in range(arms.shape[1]):
                self.offers[newest, arm, k] = arms[arm, k]
        self.note(CHOOSE)
        self.move(newest, False)
        if self.told[0] >= len(self.duels):
            self.move(oldest, True)
            first, second = int(self.duels[oldest, 0]), int(self.duels[oldest, 1])
            offer = self.offers[oldest % len(self.offers)]
            self.learner.learn(first, second, self.duels[oldest, 2], offer)
            self.note(LEARN)
            self.move(newest, True)

    def note(self, writer: int) -> None:
        """Flag the memories that have changed since they were last seen."""
        start = 0
        for m in range(len(self.memories)):
            memory, seen, changes = self.memories[m], self.seen[start:], 0
            for k in range(len(memory)):
                changes |= memory[k] ^ seen[k]
                seen[k] = memory[k]
            self.writers[m] |= writer if changes else 0
            start += len(memory)

    def move(self, slot: int, recall: bool) -> None:
        """Copy what ``learn`` never changes into a slot, or with ``recall`` out of it."""
        start = 0
        for m in range(len(self.memories)):
            memory, seen, kept = self.memories[m], self.seen[start:], self.kept[slot, start:]
            target, source = (memory, kept) if recall else (kept, memory)
            for k in range(0 if self.writers[m] & LEARN else len(memory)):
                target[k] = seen[k] = source[k]
            start += len(memory)


class PlainLate:
    """The same for a policy of plain Python, which may give its attributes new values."""

    def __init__(self, learner: Policy, delay: int) -> None:
        self.learner, self.delay, self.told = learner, delay, 0
        self.owners = _owners(unwrapped(learner))
        self.at_first = {field.path: copied(field.value) for field in _fields(self.owners)}
        self.writers: dict[str, int] = defaultdict(int)
        self.under_way: deque[tuple[Any, ...]] = deque()

    def choose(self, rng: Generator, t: int, arms: np.ndarray) -> tuple[int, int]:
        return self._watching(CHOOSE, self.learner.choose, rng, t, arms)

    def learn(self, a: int, b: int, outcome: float, arms: np.ndarray) -> None:
        chosen = [field for field in _fields(self.owners) if self.writers[field.path] == CHOOSE]
        now = {field.path: copied(field.value) for field in chosen}
        self.under_way.append((now, a, b, outcome, arms.copy()))
        if len(self.under_way) > self.delay:
            then, *duel = self.under_way.popleft()
            for field in chosen:
                _put(field, then.get(field.path, self.at_first.get(field.path)))
            self._watching(LEARN, self.learner.learn, *duel)
            for field in chosen:
                _put(field, now[field.path] if isinstance(field.owner, tuple) else field.value)
        self.told += 1

    def _watching(self, writer: int, method: Callable[..., Any], *arguments: Any) -> Any:
        """A list that ``learn`` changes may grow without end, so only thorough rounds check it."""
        thorough = self.told < self.delay + 100 or self.told.bit_count() <= 2  # Ever rarer.

        def prints() -> Iterator[tuple[Part, Any]]:
            for field in _fields(self.owners):
                grows = self.writers[field.path] == LEARN and not isinstance(
                    field.value, np.ndarray
                )
                yield from [(field, fingerprint(field.value))] if thorough or not grows else []

        before = {field.path: was for field, was in prints()}
        result = method(*arguments)
        for field, now in list(prints()):
            self.writers[field.path] |= writer if now != before.get(field.path) else 0
            if self.writers[field.path] == CHOOSE | LEARN:
                raise _ambiguity(field)
        return result


def _put(field: Part, value: Any) -> None:
    if isinstance(field.owner, dict | list | deque):
        field.owner[field.key] = value
    elif not isinstance(field.owner, tuple):
        object.__setattr__(field.owner, field.key, value)  # Also in a frozen dataclass.
    elif isinstance(field.value, dict | set | deque | list):  # A tuple's fields change in place.
        field.value.clear()
        getattr(field.value, "update" if isinstance(value, dict | set) else "extend")(value)
    else:
        field.value[...] = value


def _watched_arrays(policy: Any) -> list[Part]:
    arrays = [field for field in _fields(_owners(policy)) if isinstance(field.value, np.ndarray)]
    return [field for field in arrays if field.value.flags.writeable]


def late(policy: Policy, delay: int, arms: np.ndarray, fixed_arms: bool, compiled: bool) -> Policy:
    if not compiled or not isinstance(policy, tuple):
        return PlainLate(policy, delay)
    memories = []
    for field in _watched_arrays(policy):
        if not field.value.flags.forc:
            raise ValueError(f"under a delay, {field.path} should be a contiguous array")
        memories.append(field.value.reshape(-1, order="A").view(np.uint8))
    seen, slots = np.concatenate(memories := memories or [np.zeros(0, np.uint8)]), delay + 1
    size = len(seen) + 24 + (0 if fixed_arms else arms.nbytes)
    require_memory(float(slots) * size, f"a delay of {delay:,} rounds")
    return Late(
        learner=policy,
        memories=tuple(memories),
        writers=np.zeros(len(memories), dtype=np.int64),
        seen=seen,
        kept=np.zeros((slots, len(seen)), dtype=np.uint8),
        duels=np.zeros((slots, 3)),
        offers=arms[None].repeat(1 if fixed_arms else slots, axis=0),
        told=np.zeros(1, dtype=np.int64),
    )


def require_one_writer(policy: Any) -> None:
    """Compiled code only notes who wrote what."""
    for place in np.flatnonzero(policy.writers == CHOOSE | LEARN) if type(policy) is Late else ():
        raise _ambiguity(_watched_arrays(policy.learner)[place])


def without_delay(policy: Any, arms: np.ndarray) -> Any:
    """A policy of the same type, around the same learner, that hands on each outcome at once."""
    if not isinstance(policy, Late):
        return policy
    nothing = tuple(memory[:0] for memory in policy.memories)
    ring = {name: getattr(policy, name)[:1].copy() for name in ("kept", "duels")}
    return policy._replace(memories=nothing, offers=arms[None].copy(), **ring)
