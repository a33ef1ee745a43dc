"""The public data sets, byte for byte as people download them."""

import pytest

from ..data import real

SMS = "SMSSpamCollection --no-header --label 1 --text 2 --alpha 1"
MEASURED = "bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g"


@pytest.mark.parametrize(
    "arguments, rows, accuracy",
    [
        (SMS, 5574, 0.98),
        (f"{SMS} --model bernoulli", 5574, 0.975),
        ("spam.csv --text v2 --alpha 1 --encoding latin-1 --folds 3", 5572, 0.98),
        ("agaricus-lepiota.data --no-header --label 1 --alpha 1", 8124, 0.95),
        ("house-votes-84.data --no-header --label 1 --model bernoulli", 435, 0.89),
        ("iris.data --no-header --model gaussian", 150, 0.94),
        (f"penguins.csv --label species --gaussian {MEASURED}", 344, 0.97),
        ("banking77_train.csv --text text --alpha 1 --test banking77_test.csv", 3080, 0.78),
    ],
)
def test_evaluate(arguments, rows, accuracy, purenb, monkeypatch):
    monkeypatch.chdir(real(""))
    result = purenb("evaluate", *arguments.split(), "--format", "json").json
    assert (result["rows"], result["undecided"]) == (rows, 0)
    assert result["correct"] / rows > accuracy


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("spam.csv --text v2 hello", 2, "--encoding"),
        ("spam.csv --text v2 --encoding latin-1 hello", 0, "unnamed columns (50,"),
        ("iris.data", 2, "--no-header"),
        ("SMSSpamCollection", 2, "--no-header"),
        ("agaricus-lepiota.data", 2, "--no-header"),
        ("iris.data --no-header", 0, "--gaussian 1,2,3,4"),
    ],
)
def test_a_quirk_is_noticed(arguments, status, message, purenb, monkeypatch):
    monkeypatch.chdir(real(""))
    result = purenb("explain", *arguments.split())
    assert result.status == status and message in result.err
