"""Examples from books, and the default answers of other tools."""

from fractions import Fraction as F

import pytest

from purenb import BernoulliNB, CategoricalNB, GaussianNB, MixedNB, MultinomialNB

from .data import example

CHINA = "Chinese Chinese Chinese Tokyo Japan"


@pytest.mark.parametrize(
    "table, model, query, scores",
    [
        ("iir_china", MultinomialNB(alpha=1), CHINA, {"yes": F(81, 268912), "no": F(8, 59049)}),
        ("iir_china", BernoulliNB(alpha=1), CHINA, {"yes": F(81, 15625), "no": F(16, 729)}),
        (
            "mitchell_playtennis",
            CategoricalNB(),
            ["sunny", "cool", "high", "strong"],
            {"yes": F(1, 189), "no": F(18, 875)},
        ),
        (
            "meisner_stolen_car",
            CategoricalNB(alpha="3/2"),
            ["Red", "SUV", "Domestic"],
            {"Yes": F(315, 8192), "No": F(567, 8192)},
        ),
    ],
)
def test_published_scores(table, model, query, scores):
    assert model.fit(*example(table)).explain(query).scores == scores


def test_playtennis_posteriors():
    model = CategoricalNB().fit(*example("mitchell_playtennis"))
    assert model.posterior(["sunny", "cool", "high", "strong"])["no"] == F(486, 611)
    assert model.posterior([None, "cool", "high", "strong"])["yes"] == F(25, 61)


def test_weather_with_measurements():
    model = MixedNB(gaussian=["temperature", "humidity"], ddof=1)
    posterior = model.fit(*example("witten_weather_numeric")).posterior(["sunny", 66, 90, "TRUE"])
    assert f"{posterior['yes']:.4f}" == "0.2079"


def test_person_classification():
    scores = GaussianNB(ddof=1).fit(*example("wikipedia_person")).explain([6, 130, 8]).scores
    assert (f"{scores['male']:.5e}", f"{scores['female']:.5e}") == ("6.19707e-9", "5.37791e-4")


@pytest.mark.parametrize(
    "settings, answer",
    [
        ({}, F(2, 3)),
        ({"alpha": 1}, F(378, 773)),
        ({"alpha": "1/2", "prior_alpha": "1/2"}, F(13750, 23893)),
        ({"alpha": 1, "prior_alpha": 1}, F(567, 1087)),
    ],
)
def test_settings_that_reproduce_other_tools(settings, answer):
    model = CategoricalNB(**settings).fit(*example("beverages"))
    assert model.posterior(["1", "Black"])["BlackTea"] == answer


def test_replacing_a_zero_factor_gives_the_answer_of_r():
    working = CategoricalNB().fit(*example("beverages")).explain(["1", "Black"])
    scores = dict(working.prior)
    for factor in working.factors:
        for label, term in factor.terms.items():
            scores[label] *= term.value or F(1, 1000)
    assert f"{float(scores['BlackTea'] / sum(scores.values())):.7f}" == "0.6666664"
