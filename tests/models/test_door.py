"""Rows as people bring them, without any library. tests/peers has the real frames and arrays."""

from collections import namedtuple
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purenb import (
    BernoulliNB,
    CategoricalNB,
    GaussianNB,
    MixedNB,
    MultinomialNB,
    PurenbError,
    check,
    words,
)

from ..data import example
from ..strategies import tables

AB = ["A", "B"]


@pytest.mark.parametrize("kind", [CategoricalNB, BernoulliNB, MultinomialNB, GaussianNB])
@given(tables(values=(0, 1), missing=True), st.lists(st.integers(0, 3), min_size=9, max_size=9))
def test_a_weight_is_so_many_copies(kind, table, weights):
    rows, labels, _ = table
    weights = [1, *weights][: len(rows)]
    copies = [pair for pair, n in zip(zip(rows, labels), weights) for _ in range(n)]
    assert kind().fit(rows, labels, sample_weight=weights) == kind().fit(*zip(*copies))


def test_a_vast_weight_takes_no_time():
    model = MultinomialNB().fit(["a a b", "b"], AB, sample_weight=[10**30, 1])
    assert model.joint("a", "A") == F(10**30, 10**30 + 1) * F(2, 3)


@pytest.mark.parametrize(
    "weights, message", [([1, 0.5], "whole"), ([1, -1], "0 or more"), ([1], "differ in length")]
)
def test_a_bad_weight_is_refused_and_changes_nothing(weights, message):
    model = CategoricalNB().fit([[1], [2]], AB)
    with pytest.raises(PurenbError, match=message):
        model.partial_fit([[1], [1]], AB, sample_weight=weights)
    assert model == CategoricalNB().fit([[1], [2]], AB)


def test_check_counts_the_weights():
    data = {"rows": [{"sky": "sun"}] * 2, "labels": ["yes", "no"], "sample_weight": [9, 1]}
    assert check("P(yes | sun) = P_data(yes | sun) = 9/10", **data)[0].verdict == "right"


def test_tokens_that_are_already_split():
    model = MultinomialNB(alpha=1).fit([["win", "cash"], ["lunch"]], ["spam", "ham"])
    assert model.posterior(["win"])["spam"] == F(8, 13)


def test_a_namedtuple_goes_by_name():
    model = CategoricalNB().fit([{"a": 0, "b": 1}, {"a": 1, "b": 0}], AB)
    assert model.predict_one(namedtuple("Row", "b a")(0, 1)) == "B"


def test_an_unspaced_script_is_split_by_character():
    model = MultinomialNB(alpha=1).fit(["很好看", "很难看"], ["pos", "neg"])
    assert model.posterior("好看")["pos"] == F(2, 3)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("ok ❤️", ["ok"]),
        ("İyi", ["iyi"]),
        ("iPhone很好 です", ["iphone", "很", "好", "で", "す"]),
        ("ดีมาก", ["ดี", "ม", "า", "ก"]),
        ("नमस्ते 안녕 Cafe\u0301", ["नमस्ते", "안녕", "café"]),
    ],
)
def test_words_in_any_language(text, expected):
    assert words(text) == expected


def test_a_working_says_when_the_answer_is_the_prior_alone():
    model = MultinomialNB(alpha=1).fit(["win", "lunch"], AB)
    assert "prior alone" in str(model.explain("zebra"))
    assert "prior alone" not in str(model.explain("zebra win"))


def test_a_working_leads_with_the_words_that_moved_the_odds_most():
    model = MultinomialNB(alpha=1).fit(["the a win win win", "the a a lunch lunch"], AB)
    assert str(model.explain("the a win")).splitlines()[3].startswith("P(win ")


def test_the_table_of_likelihoods():
    table = CategoricalNB().fit(*example("mitchell_playtennis")).likelihoods()
    (line,) = (line for line in str(table).splitlines() if "overcast" in line)
    assert line.split()[-6:] == ["0/5", "=", "0", "4/9", "≈", "0.4444"]
    assert r"\frac{4}{9}" in table.to_latex() and "| 4/9" in table.to_markdown()
    assert "<td>4/9" in table._repr_html_() and "4/9" in str(table.to_dict())


def test_a_first_batch_may_lack_a_gaussian_column():
    rows, labels = [{"c": 1}, {"c": 1, "x": 1}, {"c": 0, "x": 3}], ["A"] * 3
    model = MixedNB(gaussian=["x"]).partial_fit(rows[:1], labels[:1])
    assert model.partial_fit(rows[1:], labels[1:]) == MixedNB(gaussian=["x"]).fit(rows, labels)


def test_what_scikit_learn_asks_for():
    model = CategoricalNB(alpha="1/2")
    assert not hasattr(model, "classes_") and model.get_params()["alpha"] == "1/2"
    model.fit([[0], [1]], AB).set_params(alpha=1)
    assert model.posterior([0])["A"] == F(2, 3) and model.score([[0], [0]], AB) == 0.5
