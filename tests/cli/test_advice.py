"""Files as people bring them, and the advice that ends a message."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from ..data import ROOT, TABLES

FREQUENCIES = "sky,play,Freq\nsun,yes,9\nsun,no,1\nrain,yes,2\nrain,no,8\n"
ARFF = """% note
@relation r
@attribute sky {sun, rain, 'light snow'}
@attribute play {yes, no}
@data
sun,yes
sun,yes
rain,no
?,no
"""
COMMAND = [sys.executable, "-m", "purenb"]


def posterior(purenb, table, *arguments):
    return purenb("explain", "-", *arguments, "--format", "json", stdin=table).json["posterior"]


def test_a_frequency_table(purenb):
    options = ["--label", "play", "sky=sun"]
    assert posterior(purenb, FREQUENCIES, "--weight", "Freq", *options)["yes"] == "9/10"
    assert "--weight Freq" in purenb("explain", "-", *options, stdin=FREQUENCIES).err
    result = purenb("evaluate", "-", "--weight", "Freq", "--format", "json", stdin=FREQUENCIES)
    assert (result.json["rows"], result.json["correct"]) == (20, 17)


def test_arff_declares_its_categories_and_measurements(purenb):
    assert posterior(purenb, ARFF, "--alpha", "1", "sky=sun")["yes"] == "12/17"
    numeric = "@RELATION r\n@ATTRIBUTE x REAL\n@ATTRIBUTE c {a,b}\n@DATA\n0,a\n2,a\n4,b\n6,b\n"
    assert posterior(purenb, numeric, "x=2")["a"].startswith("0.98201379")


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("?,no", "{0 sun}", "line 9: sparse"),
        ("?,no", "fog,no", "line 9: .*fog"),
        ("?,no", "'sun,no", "line 9: a quoted value is not closed"),
        ("@data\n", "", "line 5: expected @attribute"),
    ],
)
def test_a_faulty_arff_file_is_refused_with_its_line(purenb, old, new, message):
    result = purenb("explain", "-", "sky=sun", stdin=ARFF.replace(old, new))
    assert result.status == 2 and all(part in result.err for part in message.split(".*"))


def test_the_row_names_of_r_are_left_out(purenb):
    table = '"sky" "play"\n"1" "sun" "yes"\n"2" "rain" "no"\n'
    assert posterior(purenb, table, "sky=sun") == {"no": "0", "yes": "1"}


def test_nan_in_a_file_and_na_in_a_query_are_missing(purenb):
    table = "a,b,y\nx,p,A\nnan,p,A\nz,q,B\n"
    assert posterior(purenb, table, "a=x", "b=NA", "--alpha", "1")["A"] == "4/5"


def test_a_test_label_that_training_never_saw(purenb, tmp_path):
    (tmp_path / "test.csv").write_text("x,y\na,yes.\n")
    error = purenb("evaluate", "-", "--test", tmp_path / "test.csv", stdin="x,y\na,yes\nb,no\n").err
    assert "'yes.' (did you mean 'yes'?)" in error


def test_a_total_row_gets_a_note(purenb):
    table = FREQUENCIES + "Total,,20\n"
    result = purenb("explain", "-", "--weight", "Freq", "sky=sun", stdin=table)
    assert "'Total' row" in result.err and "9/10" in result.out


def test_predict_writes_one_line_for_each_row_and_keeps_columns(purenb, tmp_path):
    model = tmp_path / "model.json"
    purenb("fit", "-", "-o", model, stdin="a,b,y\nx,y,A\nx,z,B\nx,z,B\nx,z,B\n")
    answers = purenb("predict", model, "-", stdin="a,b\nx,y\n?,?\n,\nx,z\n").out.split()
    assert answers[1:] == ["A,1", "B,0.75", "B,0.75", "B,1"]
    kept = purenb("predict", model, "-", "--keep", "id", stdin="a,id,b\nx,=7,y\nx,08,z\n").out
    assert kept.split() == ["id,prediction,probability", "'=7,A,1", "08,B,1"]


def test_a_folder_is_refused_as_output(purenb, tmp_path):
    result = purenb("fit", TABLES / "spam.csv", "-o", f"{tmp_path}/folder/")
    assert result.status == 2 and not list(tmp_path.iterdir())


def test_likelihoods_and_densities(purenb):
    assert "4/9" in purenb("explain", TABLES / "mitchell_playtennis.csv", "--likelihoods").out
    arguments = "bayes --prior m=.5 f=.5 --likelihood m=1.5 f=.5 --format json".split()
    assert purenb(*arguments, "--densities").json["posterior"]["m"] == "3/4"
    assert purenb(*arguments).status == 2


@pytest.mark.parametrize("form", ["markdown", "latex"])
def test_redirected_output_is_utf_8_in_any_locale(form):
    printed = subprocess.check_output(
        [*COMMAND, "explain", "-", "x=é", "--format", form],
        input="x,y\né,好\nz,B\n".encode(),
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "好" in printed.decode("utf-8") and "é" in printed.decode("utf-8")


def followed(purenb, table, *arguments):
    """The result of the command, once the options that end its messages have been pasted on."""
    error = purenb(*arguments, stdin=table).err
    advice = re.findall(r"(?m)(?:add|with|use|variance:) (--[^;\n]*)$", error)
    assert advice, error
    return purenb(*arguments, *shlex.split(" ".join(advice)), "--format", "json", stdin=table)


@pytest.mark.parametrize(
    "table, query",
    [
        ("0.010,0,ok 0.011,0,ok 0.009,0,ok 0.020,0.001,bad 0.021,0,bad", "0.020 0.001"),
        ("1,0,ok 9,0,ok 5,0,ok 2,0.001,bad 8,0.001,bad", "5 0.001"),
        ("0.1,0,ok 0.1,0,ok 0.1,0,ok 0.2,0,bad", "0.2 0"),
    ],
)
def test_the_advised_floor_blurs_no_column(purenb, table, query):
    table = "gap,dent,part\n" + table.replace(" ", "\n")
    query = map("{}={}".format, ["gap", "dent"], query.split())
    result = followed(purenb, table, "explain", "-", *query, "--model", "gaussian")
    assert result.json["prediction"] == "bad"


def test_following_the_advice_on_zeros_and_unseen_values(purenb):
    table = "a,b,y\nx,p,A\nx,p,A\nz,q,B\n"
    assert followed(purenb, table, "explain", "-", "a=x", "b=q").json["posterior"]["A"] == "27/43"
    assert followed(purenb, table, "explain", "-", "a=z", "b=new").json["prediction"] == "B"


def test_a_value_that_looks_like_a_setting_is_shown_as_typed(purenb):
    error = purenb("explain", "-", "a=my alpha=3", stdin="a,y\nx,A\nz,B\n").err
    assert "'my alpha=3'" in error and error.endswith("--unseen skip\n")


@pytest.mark.parametrize("encoding, word", [("gbk", "很好"), ("cp1251", "да")])
def test_no_encoding_is_suggested_that_could_garble_the_text(purenb, encoding, word):
    table = f"x,y\n{word},A\nz,B\n".encode(encoding)
    error = purenb("explain", "-", f"x={word}", stdin=table).err
    assert "UTF-8" in error and "latin" not in error and "1252" not in error
    assert posterior(purenb, table, f"x={word}", "--encoding", encoding)["A"] == "1"


@pytest.mark.parametrize("model", [["--model", "gaussian"], ["--gaussian", "a,b,c"]])
def test_evaluate_names_every_column_that_a_class_lacks(purenb, model):
    table = "a,b,c,y\n" + "".join(f"1.{i},{i},{i},A\n9.{i},,,B\n" for i in range(6))
    assert purenb("evaluate", "-", *model, stdin=table).err.endswith(" --ignore b,c\n")


@pytest.mark.parametrize("text", ['[{"a": 1, "y": "A"}]', '[\n {"a": 1}\n]', '{"a": 1}\n{"a": 2}'])
def test_json_is_no_table(purenb, tmp_path, text):
    (tmp_path / "rows.json").write_text(text)
    for file in ("-", tmp_path / "rows.json"):
        for command in (["evaluate", file], ["fit", file, "-o", "-"]):
            assert "not a table format" in purenb(*command, stdin=text).err


def arff(*rows, a="{x, y, total, a}", c="{p, n, 1, c}"):
    return f"@relation r\n@attribute a {a}\n@attribute c {c}\n@data\n" + "\n".join(rows)


def test_an_arff_row_with_no_class_is_left_out(purenb, tmp_path):
    result = purenb("explain", "-", "a=x", "--format", "json", stdin=arff("x,p", "x,?", "y,n"))
    assert result.json["prior"] == {"n": "1/2", "p": "1/2"} and "class is ? (1)" in result.err
    (tmp_path / "test.arff").write_text(arff("x,p", "y,?"))
    tested = ["evaluate", "-", "--test", tmp_path / "test.arff", "--format", "json"]
    assert purenb(*tested, stdin=arff("x,p", "y,n")).json["rows"] == 1


def test_arff_gets_none_of_the_clean_ups_for_csv(purenb):
    table = arff("x,p", "a,c", "total,1")
    assert list(posterior(purenb, table, "a=total").items()) == [("1", "1"), ("c", "0"), ("p", "0")]
    assert posterior(purenb, arff("NA,p", "na,n", a="string"), "a=NA")["p"] == "1"
    assert posterior(purenb, arff("'?',p", "?,n", "x,n", a="{'?', x}"), "a=x")["n"] == "1"


def test_weka_is_named_from_arff(purenb, tmp_path):
    (tmp_path / "t.arff").write_text(arff("x,p", "x,p", "y,p", "y,n", "x,n", a="{x,y}", c="{p,n}"))
    claim = "P(c=p | a=x) = 8/13"
    assert "Weka" in purenb("check", "-", "--data", tmp_path / "t.arff", stdin=claim).out


def shell(script):
    command = ["bash", "-o", "pipefail", "-c", script.replace("purenb", shlex.join(COMMAND), 1)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs bash and /dev/full")
def test_a_failed_stream_never_turns_failure_into_success(tmp_path):
    (tmp_path / "wrong.txt").write_text(f"1/2 = 0.7{'0' * 900}\n" * 200)  # It fills a pipe.
    (tmp_path / "right.txt").write_text(f"1/2 = 0.5{'0' * 900}\n" * 200)
    for page, status in (("wrong", 1), ("right", 0)):
        result = shell(f"purenb check {tmp_path}/{page}.txt | head -1")
        assert (result.returncode, result.stderr) == (status, "")
    for lost in (">/dev/full", ">&-"):
        result = shell(f"purenb bayes --prior a=1 --likelihood a=1 {lost}")
        assert result.returncode == 2 and len(result.stderr.splitlines()) == 1
    for lost in ("2>/dev/full", "2>&-"):
        model = tmp_path / f"{len(lost)}.json"
        assert (
            shell(f"purenb fit {TABLES}/mitchell_playtennis.csv -o {model} {lost}").returncode == 0
        )
        assert '"rows": 14' in model.read_text()
