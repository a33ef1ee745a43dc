"""Other tools, whose default smoothing may be where a number came from."""

from __future__ import annotations

from fractions import Fraction

from ...core.naive_bayes import Categorical
from ..expressions import Member, questions_in
from ..terms import DOCUMENT, UNSEEN, Literal
from ..worlds.model import ModelWorld

# The alpha and prior_alpha that each uses unless it is told otherwise.
DEFAULTS = {
    "scikit-learn": (Fraction(1), Fraction(0)),
    "river": (Fraction(1), Fraction(0)),
    "NLTK": (Fraction(1, 2), Fraction(1, 2)),
    "Weka": (Fraction(1), Fraction(1)),
}


def tools_like(table: ModelWorld, asked: Member) -> list[str]:
    """The tools whose model, apart from its smoothing, is the same as this one for this claim."""
    model = table.model
    literals = [x for q in questions_in(asked.node) for x in q.literals()]
    if model.options.prior or not model.exact or any(x.variable is UNSEEN for x in literals):
        return []
    return _for_words(table, literals) if table.words else _for_columns(table)


def _for_words(table: ModelWorld, literals: list[Literal]) -> list[str]:
    vocabulary = table.words.values
    if table.model._reader.of_documents and any(len(str(word)) == 1 for word in vocabulary):
        return []  # By default both drop the words of one letter.
    words = [word for x in literals if x.variable is DOCUMENT for word in x.value]
    return ["scikit-learn", "river"] if vocabulary.keys() >= set(words) else ["scikit-learn"]


def _for_columns(table: ModelWorld) -> list[str]:
    sizes = table.model.sizes
    columns = table.model._columns_of(Categorical).values()
    unseen = [each for each in columns if len({x for c in sizes for x in +each.counts[c]}) < each.K]
    has_gaps = any(each.totals[c] < sizes[c] for each in columns for c in sizes)
    if has_gaps or any(each.declared for each in unseen):
        return ["Weka"]  # The others count a missing cell, or a value that no row has, otherwise.
    return ["scikit-learn"] if unseen else list(DEFAULTS)
