"""The models as they are, held equal to scikit-learn's own in each of its tools."""

import numpy
import pytest
from sklearn import naive_bayes as sk
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import purenb

from .. import data

RNG = numpy.random.default_rng(0)
# With few rows, different rows tie exactly, and the scorers that rank see only rounding there.
Y = RNG.binomial(1, 0.4, 600)
COUNTS = RNG.binomial(3, numpy.array([[0.3, 0.5, 0.6], [0.5, 0.4, 0.4]])[Y])
SCORERS = ["f1", "precision", "recall", "jaccard", "roc_auc", "average_precision"]
SCORERS += ["neg_log_loss", "neg_brier_score"]


def scorers(model, X):
    scores = cross_validate(model, X, Y, scoring=SCORERS, error_score="raise")
    return [scores["test_" + name] for name in SCORERS]


def stacking(model, X):
    return StackingClassifier([("nb", model)]).fit(X, Y).predict_proba(X)


def calibration(model, X):
    return CalibratedClassifierCV(model).fit(X, Y).predict_proba(X)


def held_out(model, X):
    return cross_val_predict(model, X, Y, method="predict_proba")


def in_parts(model, X):
    return (
        model.partial_fit(X[:50], Y[:50], classes=[0, 1])
        .partial_fit(X[50:], Y[50:])
        .predict_proba(X)
    )


@pytest.mark.parametrize("use", [scorers, stacking, calibration, held_out, in_parts])
@pytest.mark.parametrize(
    "name, ours, theirs, X",
    [
        ("MultinomialNB", {"alpha": 1}, {}, COUNTS),
        ("CategoricalNB", {"alpha": 1}, {}, COUNTS),
        ("BernoulliNB", {"alpha": 1}, {}, COUNTS // 2),
        ("GaussianNB", {}, {"var_smoothing": 0}, COUNTS + RNG.normal(size=COUNTS.shape)),
    ],
    ids=["multinomial", "categorical", "bernoulli", "gaussian"],
)
def test_each_use_gives_scikit_learns_own_numbers(use, name, ours, theirs, X):
    model = getattr(purenb, name)(**ours)
    numpy.testing.assert_allclose(use(model, X), use(getattr(sk, name)(**theirs), X), atol=1e-6)


@pytest.mark.parametrize("scoring", ["f1", "neg_log_loss"])
def test_a_grid_search_finds_the_same_setting(scoring):
    alphas = [10_000, 1]
    ours = GridSearchCV(purenb.MultinomialNB(), {"alpha": alphas}, scoring=scoring)
    theirs = GridSearchCV(sk.MultinomialNB(), {"alpha": alphas}, scoring=scoring)
    scores = [each.fit(COUNTS, Y).cv_results_["mean_test_score"] for each in (ours, theirs)]
    numpy.testing.assert_allclose(*scores)
    assert ours.best_params_ == {"alpha": 1}


def test_plain_calls_still_give_lists():
    model = purenb.MultinomialNB(alpha=1).fit(COUNTS, Y)
    answers = model.classes_, model.predict(COUNTS), model.predict_proba(COUNTS)
    assert set(map(type, answers)) == {list}


@pytest.mark.parametrize("name", ["MultinomialNB", "BernoulliNB"])
def test_after_a_count_vectorizer(name):
    texts, labels = data.sms()
    dense = FunctionTransformer(lambda X: X.toarray())
    answers = [
        make_pipeline(CountVectorizer(binary=name == "BernoulliNB"), dense, model)
        .fit(texts[:300], labels[:300])
        .predict_proba(texts[300:400])
        for model in (getattr(purenb, name)(alpha=1), getattr(sk, name)())
    ]
    numpy.testing.assert_allclose(*answers, atol=1e-9)
