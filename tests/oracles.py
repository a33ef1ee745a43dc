"""Brute-force answers, straight from the definitions. Nothing here imports purenb."""

import math
from fractions import Fraction
from itertools import product


def share(population, event, given=lambda _: True):
    """A probability, by counting equally likely members of a list."""
    kept = [member for member in population if given(member)]
    return Fraction(sum(1 for member in kept if event(member)), len(kept))


def tickets(weights):
    """Each outcome, repeated as often as its weight."""
    return [outcome for outcome, weight in weights.items() for _ in range(weight)]


def normalised(scores):
    total = sum(scores.values())
    return {label: score / total for label, score in scores.items()} if total else None


def best(scores):
    return [label for label in sorted(scores) if scores[label] == max(scores.values())]


def prior(labels, label, prior_alpha=0):
    return Fraction(labels.count(label) + prior_alpha) / (
        len(labels) + prior_alpha * len(set(labels))
    )


def likelihood(rows, labels, label, column, value, alpha=0, k=None):
    """Raises ZeroDivisionError where the counts give 0/0."""
    seen = [row[column] for row, c in zip(rows, labels) if c == label and row[column] is not None]
    k = k or len({row[column] for row in rows} - {None})
    return Fraction(seen.count(value) + alpha) / (len(seen) + alpha * k)


def categorical_scores(rows, labels, query, alpha=0, prior_alpha=0, k=None):
    scores = {}
    for label in sorted(set(labels)):
        scores[label] = prior(labels, label, prior_alpha)
        for column, value in enumerate(query):
            if value is not None:
                scores[label] *= likelihood(rows, labels, label, column, value, alpha, k)
    return scores


def joint_table(rows, labels, alpha=0, k=None, values=None):
    """P(x, class) for every possible row x."""
    domains = [values or {row[i] for row in rows} for i in range(len(rows[0]))]
    return {
        (x, label): score
        for x in product(*domains)
        for label, score in categorical_scores(rows, labels, x, alpha, k=k).items()
    }


def multinomial_scores(documents, labels, query, alpha=0):
    """Documents are lists of words."""
    vocabulary = {word for document in documents for word in document}
    scores = {}
    for label in sorted(set(labels)):
        text = [word for document, c in zip(documents, labels) if c == label for word in document]
        scores[label] = prior(labels, label)
        for word in query:
            if word in vocabulary:
                scores[label] *= Fraction(text.count(word) + alpha) / (
                    len(text) + alpha * len(vocabulary)
                )
    return scores


def presence_scores(documents, labels, query, alpha=0):
    vocabulary = sorted({word for document in documents for word in document})
    *rows, asked = [[word in document for word in vocabulary] for document in (*documents, query)]
    return categorical_scores(rows, labels, asked, alpha, k=2)


def mean_and_variance(xs, ddof=0):
    """The variance comes from the differences between pairs, not from the mean."""
    xs, n = [Fraction(str(x)) for x in xs], len(xs)
    return sum(xs) / n, sum((a - b) ** 2 for a in xs for b in xs) / (2 * n * (n - ddof))


def log_density(x, mean, variance):
    return (
        -math.log(2 * math.pi * variance) / 2 - float((Fraction(str(x)) - mean) ** 2 / variance) / 2
    )


def gaussian_posterior(rows, labels, query, measured, alpha=0, ddof=0, min_variance=0):
    """In floats. The columns not in `measured` are categorical."""
    rest = [None if i in measured else value for i, value in enumerate(query)]
    logs = {}
    for label, score in categorical_scores(rows, labels, rest, alpha).items():
        logs[label] = math.log(score)
        for i in measured:
            if query[i] is not None:
                xs = [row[i] for row, c in zip(rows, labels) if c == label and row[i] is not None]
                mean, variance = mean_and_variance(xs, ddof)
                logs[label] += log_density(query[i], mean, max(variance, min_variance))
    return normalised({c: math.exp(log - max(logs.values())) for c, log in logs.items()})
