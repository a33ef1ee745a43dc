"""What to add to a sheet whose givens do not settle a question."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice

from ..core.support.errors import PurenbError
from .expressions import Name, Node, P, key_of, names_in
from .facts import setting_of
from .notation.statements import Given, Relation, Said, events_named_in
from .terms import ANYTHING, Question, both
from .worlds.givens import GivensWorld
from .worlds.world import World

MOST_NAMES = 12
MOST_TRIALS = 40


def lines_to_add(facts: Sequence[Said], question: Said, ask: Callable[[World], object]) -> str:
    """The partitions that would let `ask` succeed, if one or two would."""
    groups = list(dict.fromkeys(_candidates(facts, question))) if len(facts) < 50 else []
    apart = (pair for pair in combinations(groups, 2) if set(pair[0]).isdisjoint(pair[1]))
    for trial in [*([group] for group in groups[:MOST_TRIALS]), *islice(apart, MOST_TRIALS)]:
        partitions = [Said(Relation("partition", group), 0, "") for group in trial]
        with suppress(PurenbError):
            ask(setting_of([*facts, *partitions], None).world)
            lines = " and ".join(map(_line, trial))
            return (
                f"If exactly one of {'these' if len(trial) == 1 else 'each'} happens, add {lines}."
            )
    return ""


def givens_to_add(question: Question, world: GivensWorld) -> str:
    """What the usual formula for a question of this shape needs, and lacks."""
    lacking = [str(world.spelt(q)) for q in _inputs_of(question, world) if not world.has_value(q)]
    return f"To settle {question}, give {' and '.join(lacking)}." if lacking else ""


def _candidates(facts: Sequence[Said], question: Said) -> Iterator[tuple[Name, ...]]:
    """The likely groups and then any two names, unless a given has them together."""
    givens = [fact.statement.probability for fact in facts if isinstance(fact.statement, Given)]
    named = (name for said in (*facts, question) for name in events_named_in(said.statement))
    names = {key_of(name.text): name for name in named if not name.text.startswith("not ")}
    together = list(map(_keys_in, givens))
    effects = {key_of(given.event_text) for given in givens if given.given}
    for keys in [*_groups(givens, names), *combinations(islice(names, MOST_NAMES), 2)]:
        are_apart = all(len(some.intersection(keys)) < 2 for some in together)
        are_alike = effects.issuperset(keys) or effects.isdisjoint(keys) or len(effects) < 2
        if len(keys) > 1 and are_apart and are_alike and names.keys() >= set(keys):
            yield tuple(names[key] for key in names if key in keys)


def _groups(givens: Sequence[P], names: dict[str, Name]) -> Iterable[set[str]]:
    """The conditions of one event, the priors, and the values of one variable."""
    groups: dict[object, set[str]] = defaultdict(set)
    for given in givens:
        subject = key_of(given.event_text) if given.given else "priors"
        groups[subject] |= _keys_in(given.given or given.event)
    for key, name in names.items():
        if name.parts:
            groups[name.parts[:1]].add(key)
    return groups.values()


def _keys_in(node: Node) -> set[str]:
    return {key_of(name.text) for name in names_in(node)}


def _line(group: Sequence[Name]) -> str:
    *others, last = (name.text for name in group)
    line = f"the line “{', '.join(others)} and {last} form a partition”"
    is_a_pair_of_words = len(group) == 2 and last.isidentifier()
    return f"{line} (or “{last} = not {others[0]}”)" if is_a_pair_of_words else line


def _inputs_of(question: Question, world: GivensWorld) -> list[Question]:
    event, given = question[:2]
    if given != ANYTHING:
        by_bayes = _inputs_of_total(question.reversed(), world)
        is_begun = any(map(world.has_value, by_bayes))
        return by_bayes if is_begun else [question.joint(), question.condition()]
    if len(event) == 2:
        return [Question(each) for each in (event[:1], event[1:], both(event[:1], event[1:]))]
    if len(event) == 1 and len(event[0]) > 1:
        last = Question((event[0][-1:],), (event[0][:-1],))
        return [last.condition(), last]
    stated = (each for each, _ in world.stated.values() if each.given != ANYTHING)
    likelihood = next((q for q in stated if world.are_the_same(q.prior(), question)), None)
    return _inputs_of_total(likelihood, world) if likelihood else []


def _inputs_of_total(likelihood: Question, world: GivensWorld) -> list[Question]:
    """For P(B | A), what total probability needs to give P(B)."""
    posterior = likelihood.reversed()
    cases = [posterior, *(world.rivals(posterior) or [posterior.denied()])]
    return [case.prior() for case in cases[:-1]] + [case.reversed() for case in cases]
