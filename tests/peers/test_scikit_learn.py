"""scikit-learn as an oracle: pytest tests/peers"""

from functools import partial

import numpy
import pytest
from sklearn import naive_bayes as sk
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

import purenb

from .. import data

words = partial(CountVectorizer, token_pattern=r"\w+")


@pytest.mark.parametrize(
    "dataset, ours, steps",
    [
        (data.sms, purenb.MultinomialNB(alpha=1), [words(), sk.MultinomialNB()]),
        (data.sms, purenb.BernoulliNB(alpha=1), [words(), sk.BernoulliNB()]),
        (data.mushroom, purenb.CategoricalNB(alpha=1), [OrdinalEncoder(), sk.CategoricalNB()]),
        (data.iris, purenb.GaussianNB(), [sk.GaussianNB(var_smoothing=0)]),
    ],
    ids=["sms multinomial", "sms bernoulli", "mushroom", "iris"],
)
def test_labels_and_probabilities_agree_on_every_row(dataset, ours, steps):
    rows, labels = dataset()
    kept = [i for i in range(len(rows)) if i % 5]  # So that a fifth of the rows are new.
    training = [rows[i] for i in kept], [labels[i] for i in kept]
    theirs = make_pipeline(*steps).fit(*training)
    ours.fit(*training)
    assert ours.classes_ == list(theirs.classes_)
    assert ours.predict(rows) == list(theirs.predict(rows))
    assert numpy.abs(ours.predict_proba(rows) - theirs.predict_proba(rows)).max() < 1e-9
