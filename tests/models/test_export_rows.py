"""An exported file takes and refuses the rows that the library does, in floats of either size."""

import ast
import math
import random
import struct
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction
from itertools import product
from types import MappingProxyType

import pytest

from purenb import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB, export

from .. import data
from ..data import seeds

TEXTS, CLASSES = ["cheap pills", "team lunch", "lunch today"], ["spam", "ham", "ham"]
NAMED = [{"cheap": 1, "lunch": 0}, {"cheap": 0, "lunch": 1}, {"cheap": 1, "lunch": 1}]
MODELS = {
    "multinomial text": MultinomialNB(alpha=1).fit(TEXTS, CLASSES),
    "unsmoothed text": MultinomialNB().fit(TEXTS, CLASSES),
    "Bernoulli text": BernoulliNB(alpha=1).fit(TEXTS, CLASSES),
    "phrases": MultinomialNB(alpha=1).fit([{"cheap pills"}, {"lunch"}, {"team"}], CLASSES),
    "named counts": MultinomialNB(alpha=1).fit(NAMED, CLASSES),
    "numbered counts": MultinomialNB(alpha=1).fit([[2, 0], [0, 1], [1, 3]], CLASSES),
    "yes or no": BernoulliNB(alpha=1).fit(NAMED, CLASSES),
    "categories": CategoricalNB().fit([[1, "cheap"], [2, "lunch"], [1, "1"]], CLASSES),
    "skipping": CategoricalNB(alpha=1, unseen="skip").fit(NAMED, CLASSES),
    "measurements": GaussianNB(min_variance=1).fit(NAMED, CLASSES),
    "mixed": MixedNB(gaussian=[0], alpha=1, min_variance=1).fit([[0, 1], [2, 0], [3, 1]], CLASSES),
}
NAMES = ["cheap", "lunch", "team", "Cheap", "cheap pills", "new words", "", "\ud800", 0, 1, None]
CELLS = [
    *NAMES, 2, -1, 2.0, 0.5, True, False, math.nan, math.inf, "1", "2.0", " 1 ", "4/2",
    "200%", "1/0",
    "−1", "1e0", "1_0", "nan", "inf", "٣", "Yes", "n", b"1", [1], (1,), ([],), {}, Fraction(2),
    Fraction(1, 2), Decimal("1.0"), 1j,
]  # fmt: skip


class Counts(Counter):
    __repr__ = dict.__repr__  # A Counter's own sorts its values, which these do not allow.


SEQUENCES = [list, list, tuple, deque, iter]
MAPPINGS = [dict, dict, Counts, MappingProxyType, dict.keys, set, frozenset]


def random_row(seed):
    """The same seed gives the same row again, even if it is an iterator."""
    rng = random.Random(seed)
    size = rng.choice([0, 1, 2, 2, 2, 3])
    cells = [rng.choice(rng.choice([CELLS, NAMES, [0, 1]])) for _ in range(size)]
    names = [rng.choice(rng.choice([NAMES, ["cheap", "lunch"]])) for _ in range(size)]
    rows = [
        rng.choice(SEQUENCES)(cells),
        rng.choice(MAPPINGS)(dict(zip(names, cells))),
        rng.choice([*CELLS, "Cheap, cheap lunch!", range(size)]),
    ]
    return rng.choices(rows, [3, 3, 1])[0]


def outcome(probabilities, row):
    try:
        return pytest.approx(probabilities(row))
    except ValueError:
        return "refused"


@pytest.mark.parametrize("name", MODELS)
def test_rows_of_every_shape_are_taken_or_refused_alike(name):
    model, device, taken = MODELS[name], {}, 0
    exec(export(model), device)
    for seed in range(1_500):
        try:
            expected = dict(zip(model.classes_, model.predict_proba([random_row(seed)])[0]))
        except ValueError:
            expected = "refused"
        assert outcome(device["probabilities"], random_row(seed)) == expected, random_row(seed)
        taken += expected != "refused"
    assert 50 < taken < 1_450


def single(x):
    """The nearest single-precision float."""
    if not isinstance(x, float):
        return x
    return struct.unpack("f", struct.pack("f", x))[0] if not abs(x) > 3.4e38 else x * math.inf


class InSinglePrecision(ast.NodeTransformer):
    """Rounds every constant, and the result of every operation and call."""

    def rounded(self, node):
        return ast.Call(ast.Name("single", ast.Load()), [self.generic_visit(node)], [])

    visit_BinOp = visit_Call = visit_Constant = rounded

    def visit_AugAssign(self, node):
        (old,) = ast.parse(ast.unparse(node.target)).body
        return ast.Assign([node.target], self.visit(ast.BinOp(old.value, node.op, node.value)))


def board(model, is_single):
    tree = ast.parse(export(model))
    tree = InSinglePrecision().visit(tree) if is_single else tree
    names = {"single": single}
    exec(compile(ast.fix_missing_locations(tree), "board", "exec"), names)
    return lambda row: names["probabilities"](list(map(single, row)) if is_single else row)


def test_the_board_really_has_seven_digits():
    model = GaussianNB().fit([[0], [1], [2], [4]], list("aabb"))
    assert board(model, True)([1.3])["a"] != board(model, False)([1.3])["a"]


@pytest.mark.parametrize("is_single", [False, True])
@pytest.mark.parametrize("far", [1, 100_000, 1e12, 1e30])
def test_a_column_that_is_far_from_every_class_drowns_no_other(far, is_single):
    model = GaussianNB(min_variance="1e-9").fit([[0, 4], [0, 6], [0, 7], [0, 9]], list("aabb"))
    assert board(model, is_single)([far, 8])["b"] == pytest.approx(1 / (1 + math.exp(-4.5)))


@pytest.mark.parametrize("is_single", [False, True])
@pytest.mark.parametrize("seed", seeds(20))
def test_the_label_is_the_librarys_but_for_a_measurements_last_digit(seed, is_single):
    """Columns are often constant, so that classes share a mean, a variance or both."""
    rng = random.Random(seed)
    labels = list("aabbcc")
    columns = [[rng.choice(values) for _ in labels] for values in ([0], [0, 0, 1], range(9))]
    model = GaussianNB(min_variance="1e-9").fit(list(zip(*columns)), labels)
    probabilities, last_digit = board(model, is_single), 1e-6 if is_single else 1e-15
    for _ in range(20):
        row = [rng.choice([0, 1, 3, -7, 2**10, 2**30, -(2**60)]) for _ in columns]
        label = max(probabilities(row).items(), key=lambda pair: pair[1])[0]
        near = product(*([x, x * (1 + last_digit), x * (1 - last_digit)] for x in row))
        assert any(model.posterior(each)[label] > 0.3 for each in near), row


@pytest.mark.parametrize("name", ["iris", "penguins"])
def test_real_measurements_get_the_librarys_labels_in_single_precision(name):
    rows, labels = getattr(data, name)()
    model = MixedNB(gaussian=range(4), alpha=1).fit(rows, labels)
    probabilities = board(model, is_single=True)
    for row, expected in zip(rows, model.predict_proba(rows)):
        assert list(probabilities(row).values()) == pytest.approx(expected, abs=1e-4)


def test_a_board_whose_floats_would_blur_a_column_refuses_it():
    times = [1_700_000_000 + n for n in (0, 10, 40, 50)]
    model = GaussianNB().fit([[t] for t in times], list("aabb"))
    assert board(model, is_single=False)([times[3]])["b"] > 0.99
    with pytest.raises(ValueError, match="column 0; subtract an offset"):
        board(model, is_single=True)([times[3]])
    shifted = GaussianNB().fit([[t - times[0]] for t in times], list("aabb"))
    assert board(shifted, is_single=True)([50])["b"] > 0.99
