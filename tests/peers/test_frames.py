"""Frames and arrays of pandas, polars and numpy, and the models inside scikit-learn."""

from fractions import Fraction as F

import numpy
import pandas
import polars
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import purenb as nb

from .. import data

frames = pytest.mark.parametrize("Frame", [pandas.DataFrame, polars.DataFrame])
MEASURED = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


@frames
def test_a_frame_is_read_by_its_rows(Frame):
    model = nb.MultinomialNB(alpha=1).fit(Frame({"win": [3, 0], "lunch": [0, 2]}), ["spam", "ham"])
    assert model.posterior({"win": 1, "lunch": 0})["spam"] == F(16, 21)
    assert model.explain(Frame({"lunch": [0], "win": [1]})).posterior["spam"] == F(16, 21)


@frames
def test_a_frame_of_texts_gets_one_answer_for_each_row(Frame):
    frame = Frame({"text": ["win cash", "see you", "cash"], "y": ["spam", "ham", "spam"]})
    for texts in (frame["text"], frame[["text"]]):
        assert nb.MultinomialNB().fit(texts, frame["y"]).predict(texts) == list(frame["y"])


@frames
def test_frames_in_check_spaces_and_draws(Frame):
    frame = Frame({"sky": ["sun", "sun", "rain"], "play": ["yes", "no", "no"]})
    marks = nb.check("P(play=no | sun) = 1/2", rows=frame[["sky"]], labels=frame["play"])
    assert marks[0].verdict == "right"
    assert nb.Space.from_data(frame).P(lambda row: row.sky == "sun") == F(2, 3)
    assert nb.draws(frame["sky"], 2, replace=False)["sun", "sun"] == F(1, 3)


def test_the_order_of_columns_does_not_matter():
    path = data.real("penguins.csv")
    features = ["island", "sex", *MEASURED]
    answers = []
    for frame in (pandas.read_csv(path), polars.read_csv(path, null_values="NA")):
        model = nb.MixedNB(gaussian=MEASURED, alpha=1).fit(frame[features], frame["species"])
        answers += [model.predict(frame[features]), model.predict(frame[features[::-1]])]
    reversed_rows = pandas.read_csv(path)[features[::-1]].iterrows()
    answers.append([model.predict_one(series) for _, series in reversed_rows])
    assert len(answers[0]) == 344 and all(each == answers[0] for each in answers)


def test_values_of_numpy_and_pandas_save_and_load():
    cells = [[numpy.int64(1)], [pandas.NA], [pandas.NaT], [numpy.float32("nan")]]
    model = nb.CategoricalNB().fit(cells, numpy.array([0, 1, 1, 0]))
    assert nb.from_json(model.to_json()) == nb.CategoricalNB().fit(
        [[1], *[[None]] * 3], [0, 1, 1, 0]
    )


def test_an_array_goes_by_position_and_a_sparse_matrix_is_refused():
    counts = numpy.array([[3, 0], [0, 2]])
    model = nb.MultinomialNB(alpha=1).fit(counts, ["spam", "ham"], numpy.array([1, 1]))
    assert model.posterior(numpy.array([1, 0]))["spam"] == F(16, 21)
    with pytest.raises(nb.PurenbError, match="toarray"):
        model.predict(sparse.csr_matrix(counts))


@pytest.mark.parametrize(
    "model",
    [
        nb.CategoricalNB(alpha="1/2", categories={0: [1, 2]}, prior={"a": 1}),
        nb.MixedNB(gaussian=["x"]),
        nb.BernoulliNB(),
        nb.MultinomialNB(),
        nb.GaussianNB(ddof=1),
    ],
)
def test_clone(model):
    assert clone(model) == model and clone(model).get_params() == model.get_params()


def test_cross_validation_grid_search_and_pipelines():
    rows, labels = map(numpy.array, data.iris())
    pipeline = make_pipeline(StandardScaler(), nb.GaussianNB())
    assert cross_val_score(pipeline, rows, labels, cv=5).mean() == pytest.approx(143 / 150)
    texts, labels = data.sms()
    pipeline = make_pipeline(FunctionTransformer(), nb.MultinomialNB())
    search = GridSearchCV(pipeline, {"multinomialnb__alpha": [1, 1000]}, cv=2).fit(texts, labels)
    assert search.best_params_ == {"multinomialnb__alpha": 1} and search.best_score_ > 0.97
    assert search.predict(["win a free prize, call now"]) == ["spam"]


@pytest.mark.parametrize(
    "bag, pair, chance",
    [
        (pandas.Series({"red": 2, "blue": 1}), ("red", "red"), F(1, 3)),
        (pandas.Series([7, 7, 9]).value_counts(), (7, 7), F(1, 3)),
        (pandas.Series([7, 7, 9]), (7, 7), F(1, 3)),
        (pandas.Series(["x", "x", "y"], index=list("abc")), ("x", "x"), F(1, 3)),
        (numpy.array([[1, 2], [3, 4]]), ((1, 2), (3, 4)), F(1, 2)),
    ],
)
def test_a_bag_holds_counts_by_name_or_else_items(bag, pair, chance):
    assert nb.draws(bag, 2, replace=False)[pair] == chance


def test_a_frame_with_gaps_and_any_column_names_is_data():
    frame = pandas.DataFrame({"bill length": [1.0, None, None], 2: ["a", "b", "b"]})
    assert nb.Space.from_data(frame) == {(1, "a"): F(1, 3), (None, "b"): F(2, 3)}


@pytest.mark.parametrize("home", [nb, nb.core])
@pytest.mark.parametrize("kind", ["CategoricalNB", "MultinomialNB", "BernoulliNB", "GaussianNB"])
def test_an_array_with_one_of_the_four_columns_is_refused(home, kind):
    X = numpy.array([[0, 1, 0, 1], [1, 0, 1, 0]] * 2)
    with pytest.raises(nb.PurenbError, match="1 values, but there are 4 columns"):
        getattr(home, kind)().fit(X, list("AABB")).predict(X[:, 2:3])


def test_an_array_of_one_column_holds_texts_or_labels():
    texts, labels = numpy.array([["win cash"], ["see you"]]), numpy.array([["spam"], ["ham"]])
    for kind in (nb.MultinomialNB, nb.BernoulliNB):
        assert kind(alpha=1).fit(texts, labels).predict(texts) == ["spam", "ham"]


def test_measurements_are_one_column():
    assert nb.Normal.fit(pandas.DataFrame([[5], [7]])) == nb.Normal(6, 1)
    for data_of_two in (pandas.DataFrame([[5, 6], [7, 9]]), {5: 6, 7: 9}):
        with pytest.raises(nb.PurenbError, match="2 columns|keys"):
            nb.Normal.fit(data_of_two)


def test_a_record_is_read_by_name():
    model = nb.CategoricalNB().fit([{"sky": 0, "wind": 1}, {"sky": 1, "wind": 0}], ["A", "B"])
    records = numpy.array([(0, 1)], dtype=[("wind", int), ("sky", int)])
    assert [model.predict_one(records[0])] == model.predict(records) == ["B"]


def test_counts_in_a_series_are_never_taken_for_outcomes():
    frame = pandas.DataFrame({"k": [5, 5, 7]})
    for counts in (frame["k"].value_counts(), frame.groupby("k").size()):
        with pytest.raises(nb.PurenbError, match=r"\.to_dict\(\).*\.to_list\(\)"):
            nb.Space.from_data(counts)
    with pytest.raises(nb.PurenbError, match="to_dict"):
        nb.draws(frame.groupby("k").size(), 1, replace=False)
    assert nb.Space.from_data(frame["k"][1:])[5] == nb.exact("1/2")
