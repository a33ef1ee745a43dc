"""The core works alone, and is what the rings really run."""

import inspect
import shutil
import subprocess
import sys
from collections import Counter
from decimal import Context, Decimal, localcontext
from fractions import Fraction as F
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purenb
from purenb import core
from purenb.core import naive_bayes

from .. import oracles
from ..data import ROOT, TABLES, example
from ..strategies import alphas, corpora, mixed_tables, tables


def test_a_copy_under_another_name_is_a_library(tmp_path):
    shutil.copytree(ROOT / "purenb" / "core", tmp_path / "tiny")
    code = f"""
import sys; sys.path.insert(0, {str(tmp_path)!r})
from tiny import *
print(CategoricalNB(alpha=1).fit([["a"], ["b"]], "A B".split()).posterior(["a"])["A"])
print(bayes_rule(die(), lambda n: exact(1) / n)[1], words("A b"), Beta(2, 2).mode)
print({{"typing", "random", "json", "purenb"}} & sys.modules.keys())
"""
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", code], text=True)
    assert printed.splitlines() == ["2/3", "20/49 ['a', 'b'] 1/2", "set()"]


def test_apart_from_the_models_the_top_level_has_the_cores_own_objects():
    for name in core.__all__:
        ours, theirs = getattr(purenb, name), getattr(core, name)
        assert issubclass(ours, theirs) if name.endswith("NB") else ours is theirs


def test_breaking_smoothed_changes_every_way_of_asking(monkeypatch, purenb):
    def answers():
        from purenb import CategoricalNB, check

        model = CategoricalNB(alpha=1).fit(*example("mitchell_playtennis"))
        query = {"outlook": "sunny"}
        return [
            model.posterior(query),
            model.predict_proba([query]),
            model.explain(query).to_dict(),
            check("P(yes | sunny) = 1/2", model)[0].expected,
            purenb("explain", TABLES / "mitchell_playtennis.csv", "outlook=sunny").out,
        ]

    before = answers()
    monkeypatch.setattr(naive_bayes, "smoothed", lambda n, total, alpha, K: F(1, K))
    assert all(a != b for a, b in zip(before, answers()))


def test_min_variance_lifts_every_variance_below_it():
    rows = [[0], [1], [10], [14]]  # The variances are 1/4 and 4.
    curves = core.GaussianNB(min_variance=1).fit(rows, list("AABB")).columns[0]
    assert (curves.curve("A").variance, curves.curve("B").variance) == (1, 4)


@pytest.mark.parametrize("name", [name for name in core.__all__ if name.endswith("NB")])
def test_help_shows_the_settings(name):
    shown = inspect.signature(getattr(core, name))
    assert list(shown.parameters) == list(getattr(purenb, name)().settings)
    assert shown == inspect.signature(getattr(purenb, name))


def test_the_core_refuses_an_unknown_key_as_the_top_level_does():
    rows, query = [{"win": 2}, {"see": 1}], {"win": 1, "new": 1}
    for library in (core, purenb):
        with pytest.raises(purenb.PurenbError, match="no column 'new'"):
            library.MultinomialNB(alpha=1).fit(rows, AB).posterior(query)
        with pytest.raises(purenb.PurenbError, match="no rows"):
            library.MultinomialNB().fit([], [])


def outcome(model, query):
    try:
        joints = [model.joint(query, c) for c in model.classes_]
        return joints, model.posterior(query), model.predict([query]), model.prior_
    except purenb.PurenbError as error:
        return type(error)


def both(name, rows, labels, query, **settings):
    """The core's answers, which the top-level model must share, fitted whole or in two parts."""
    inner, outer = (getattr(home, name)(**settings).fit(rows, labels) for home in (core, purenb))
    parts = getattr(core, name)(**settings).fit(rows[:1], labels[:1])
    parts.partial_fit(rows[1:], labels[1:])
    assert outcome(inner, query) == outcome(outer, query) == outcome(parts, query)
    return inner


def agrees(model, query, scores):
    assert {c: model.joint(query, c) for c in model.classes_} == scores
    if any(scores.values()):
        assert model.posterior(query) == oracles.normalised(scores)
        assert model.predict_one(query) == oracles.best(scores)[0]
    else:
        assert outcome(model, query) is purenb.ImpossibleEvidence


@pytest.mark.parametrize("name, k", [("CategoricalNB", None), ("BernoulliNB", 2)])
@given(tables(values=(0, 1), missing=True), alphas, alphas)
def test_tables(name, k, table, alpha, prior_alpha):
    model = both(name, *table, alpha=alpha, prior_alpha=prior_alpha)
    try:
        scores = oracles.categorical_scores(*table, alpha, prior_alpha, k)
    except ZeroDivisionError:
        assert issubclass(outcome(model, table[2]), purenb.PurenbError)
    else:
        agrees(model, table[2], scores)


@pytest.mark.parametrize(
    "name, oracle",
    [("MultinomialNB", oracles.multinomial_scores), ("BernoulliNB", oracles.presence_scores)],
)
@given(corpora(), alphas, st.sampled_from([" ".join, Counter, list]))
def test_documents(name, oracle, corpus, alpha, form):
    documents, labels, query = corpus
    form = set if (name, form) == ("BernoulliNB", list) else form
    model = both(name, list(map(form, documents)), labels, form(query), alpha=alpha)
    try:
        scores = oracle(documents, labels, query, alpha)
    except ZeroDivisionError:
        assert issubclass(outcome(model, form(query)), purenb.PurenbError)
    else:
        agrees(model, form(query), scores)


@given(tables(values=(0, 1, 3)))
def test_rows_of_counts(table):
    rows, labels, query = table
    *documents, asked = ([i for i, n in enumerate(row) for _ in range(n)] for row in (*rows, query))
    model = both("MultinomialNB", *table, alpha=1)
    if all(map(any, zip(*rows))):  # Else the oracle's vocabulary lacks a column.
        agrees(model, query, oracles.multinomial_scores(documents, labels, asked, 1))


@given(mixed_tables(), st.sampled_from([0, 1]))
def test_measurements(table, ddof):
    settings = {"alpha": 1, "ddof": ddof, "min_variance": 2}
    model = both("MixedNB", *table, gaussian=[0, 1], **settings)
    posterior = {c: float(p) for c, p in model.posterior(table[2]).items()}
    assert posterior == pytest.approx(oracles.gaussian_posterior(*table, [0, 1], **settings))


ROWS, AB = [{"x": "a"}, {"x": "b"}], ["A", "B"]


@pytest.mark.parametrize(
    "mistake, message",
    [
        (lambda: core.CategoricalNB().posterior(["a"]), "not fitted"),
        (lambda: core.CategoricalNB(alpha=-1), "0 or more"),
        (lambda: core.CategoricalNB(unseen="drop"), '"error" or "skip"'),
        (lambda: core.CategoricalNB(categories=["a"]), "maps a column"),
        (lambda: core.CategoricalNB(categories={"x": [None]}), "mean missing"),
        (lambda: core.CategoricalNB(prior={"A": 1}, prior_alpha=1), "give one"),
        (lambda: core.MixedNB(gaussian=["x"], categories={"x": [1]}), "choose one"),
        (lambda: core.MixedNB(gaussian=["y"]).fit(ROWS, AB), "no column 'y'"),
        (lambda: core.CategoricalNB(categories={"y": [1]}).fit(ROWS, AB), "no column 'y'"),
        (lambda: core.CategoricalNB(categories={"x": ["a"]}).fit(ROWS, AB), "add it to categ"),
        (lambda: core.CategoricalNB(prior={"A": 1}).fit(ROWS, AB), "no prior for the class 'B'"),
        (lambda: core.CategoricalNB(prior=purenb.coin()).fit([[1]], ["Heads"]).prior_, "'Tails'"),
        (lambda: core.CategoricalNB().fit(ROWS, ["A"]), "the labels end after 1"),
        (lambda: core.CategoricalNB().fit(ROWS, ["A", ["B"]]), "row 2: .*unhashable"),
        (lambda: core.CategoricalNB().fit(ROWS, [*AB, "C"]), "the rows end after 2"),
        (lambda: core.CategoricalNB().fit(ROWS, "AB"), "the labels must be a list"),
        (lambda: core.CategoricalNB().fit({"x": ["a"]}, ["A"]), "list of rows"),
        (lambda: core.CategoricalNB().fit(["a"], ["A"]), "reads table rows"),
        (lambda: core.CategoricalNB().fit([1], ["A"]), "not a row"),
        (lambda: core.CategoricalNB().fit([[[]]], ["A"]), "row 1: unhashable"),
        (lambda: core.CategoricalNB().fit([[1, 2], [1]], AB), "1 values, but there are 2"),
        (lambda: core.CategoricalNB().fit([[1], [1, 2]], AB), "2 values, but there are 1"),
        (lambda: core.CategoricalNB().fit(ROWS, AB).posterior({"y": "a"}), "no column 'y'"),
        (lambda: core.CategoricalNB().fit(ROWS, AB).posterior(["c"]), "no value 'c'.*'a', 'b'"),
        (lambda: core.CategoricalNB().fit(ROWS, AB).joint(["a"], "C"), "no class 'C'"),
        (lambda: core.BernoulliNB().fit(ROWS, AB), "not yes/no"),
        (lambda: core.BernoulliNB().fit(["a"], ["A"]).posterior([1]), "reads documents"),
        (lambda: core.MultinomialNB().fit([[0.5]], ["A"]), "whole number"),
        (lambda: core.GaussianNB().fit(ROWS, AB), "column 'x' is Gaussian"),
        (lambda: core.GaussianNB().fit([[1], [2]], AB).posterior([1]), "variance 0"),
        (lambda: core.GaussianNB(ddof=1).fit([[1], [2]], AB).posterior([1]), "too few"),
    ],
)
def test_the_core_refuses_bad_input(mistake, message):
    with pytest.raises(purenb.PurenbError, match=message):
        mistake()


def test_a_setting_of_another_model_is_refused():
    with pytest.raises(TypeError, match="'ddof'"):
        core.CategoricalNB(ddof=1)


def test_a_bad_row_spoils_nothing_and_fit_forgets():
    model = core.CategoricalNB(alpha=1).fit(ROWS, AB)
    with pytest.raises(purenb.PurenbError):
        model.partial_fit([{"x": "a"}, "bad"], AB)
    assert model.posterior(["a"])["A"] == F(2, 3)
    assert model.fit(ROWS, ["D", 3]).classes_ == ["D", 3]


def test_declared_values_count_and_unseen_ones_may_be_skipped():
    model = core.CategoricalNB(alpha=1, categories={"x": list("abc")}, unseen="skip").fit(ROWS, AB)
    assert [model.joint([x], "A") for x in "acz"] == [F(1, 4), F(1, 8), F(1, 2)]
    assert core.CategoricalNB(prior={"A": 0.1, "B": 0.9}).fit(ROWS, AB).joint({}, "A") == F(1, 10)


def test_every_form_of_a_document_gives_the_same_answer():
    model = core.MultinomialNB(alpha=1).fit(
        [{"win": 2, "see": 0}, {"win": 0, "see": 1}], ["A", "B"]
    )
    forms = ["win", ["win"], ("win",), {"win"}, Counter(win=1), [1, 0], ["1", "0"]]
    assert [model.posterior(form)["A"] for form in forms] == [F(9, 13)] * len(forms)
    # A Counter's zero is a word that was never seen, and so is no part of the vocabulary.
    counted = core.BernoulliNB(alpha=1).fit([Counter(win=1, see=0), set()], ["A", "B"])
    assert counted.joint(set(), "A") == F(1, 2) * F(1, 3)


def test_a_list_follows_the_order_of_the_named_columns():
    rows, labels = [{"x": 1, "y": 1}, [1, 0], [0, 0]], ["A", "A", "B"]
    assert core.BernoulliNB().fit(rows, labels).joint([1, 0], "A") == F(1, 3)
    assert core.naive_assumption(rows, labels, [1, 0], "A") == (F(1, 2), F(1, 2))
    assert type(core.naive_assumption(rows, labels, {}, "A").assumed) is F


def test_a_gaussian_score_is_the_prior_times_the_density():
    model = core.GaussianNB().fit([[0], [2], [4], [6]], list("AABB"))
    assert float(model.joint([1], "A")) == pytest.approx(0.5 * NormalDist().pdf(0))


def test_a_zero_factor_beside_a_density_gives_a_posterior_of_zero():
    rows = [[0, "x"], [2, "x"], [4, "y"], [6, "y"]]
    model = core.MixedNB(gaussian=[0]).fit(rows, list("AABB"))
    assert model.posterior([5, "x"]) == {"A": 1, "B": 0}
    with pytest.raises(core.PurenbError, match="column 1 has no value 'z'"):
        model.posterior([5, "z"])


def test_errors_name_their_place():
    with pytest.raises(core.PurenbError, match="column 'x' holds 'perhaps'"):
        core.BernoulliNB().fit([{"x": "perhaps"}], ["A"])
    with pytest.raises(core.ImpossibleEvidence, match=r"\[0, 1\].*alpha=1"):
        core.CategoricalNB().fit([[0, 0], [1, 1]], ["A", "B"]).posterior([0, 1])
    with pytest.raises(core.PurenbError, match="reads table rows"):
        core.CategoricalNB().fit([Counter("ab")], ["A"])


@pytest.mark.parametrize(
    "text, expected",
    [
        ("£5 — it’s FREE", ["5", "it", "s", "free"]),
        ("नमस्ते X", ["नमस्ते", "x"]),
        ("น้ำดีX", ["น้", "ำ", "ดี", "x"]),
        ("A\u0300b E\u0301", ["àb", "é"]),
    ],
)
def test_words_beside_symbols_and_marks(text, expected):
    assert core.words(text) == expected


@pytest.mark.parametrize("values, shown", [([10, 9], "9, 10"), ([10, "a", 9], "'a', 10, 9")])
def test_known_values_are_listed_in_order(values, shown):
    model = core.CategoricalNB().fit([[x] for x in values], ["A"] * len(values))
    with pytest.raises(core.PurenbError, match=rf"no value 'z{{56}}\.\.\.; .* are {shown};"):
        model.posterior(["z" * 1000])


def test_a_gaussian_posterior_has_28_true_digits():
    model = core.GaussianNB().fit([[0], [2], [4], [6]], list("AABB"))
    for x in range(-20, 20):  # The log-odds of B are 4 (x − 3).
        with localcontext(Context(prec=60)):
            expected = 1 / (1 + Decimal(4 * (x - 3)).exp())
        assert model.posterior([x])["A"] == Context(prec=28).plus(expected)
