from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purenb import check

from ..oracles import share, tickets


def verdicts(text):
    return " ".join(mark.verdict for mark in check(text))


def test_the_disease_test_is_marked_line_by_line():
    marks = check("""P(D) = 1%
        P(Pos | D) = 99%
        P(Pos | ~D) = 1%
        P(Pos) = P(Pos | D) P(D) + P(Pos | not D) P(not D)
               = 0.99 x 0.01 + 0.01 x 0.99 = 0.0198
        P(D | Pos) = 0.99
        P(D | Pos) = 0.0099
        P(D | Pos) = 0.0099 / 0.0198 = 1/2""")
    assert [mark.verdict for mark in marks] == ["given"] * 3 + ["right", "wrong", "wrong", "right"]
    assert [mark.causes for mark in marks[4:6]] == [["conditional-reversed"], ["unnormalised"]]
    assert [mark.expected for mark in marks[3:5]] == [F(99, 5000), F(1, 2)]


@pytest.mark.parametrize(
    "text, expected",
    [
        (
            "P(m=A) = 1/2, P(m=B) = 0.3, P(m=C) = 0.2, P(bad|m=A) = 1%, P(bad|m=B) = 2%, "
            "P(bad|C) = 3%, "
            "P(bad) = 0.017, P(A|bad) = 0.294",
            "given given right given given given right right",
        ),
        ("P(m=A) = 0.5, P(m=B) = 0.3, P(m=C) = 0.3", "given given wrong"),
        ("P(A) = 1.5", "wrong"),
        ("P(A) = -0.5, P(A) = 0.5", "wrong given"),
        ("P(A) = 0.3, P(A, B) = 0.5", "given wrong"),
        ("P(A) = 0, P(A, B) = 0, P(B | A) = 0.5", "given right wrong"),
        ("P(A | B) = 0.3, P(A, C | B) = 0.5", "given wrong"),
        ("P(A | B) = 0.3, P(B) = 0", "given wrong"),
        ("P(A | B) = 0.3, P(~A | B) = 0.7, P(A) = 0.3", "given right given"),
        ("P(A) = 0.5, P(B) = 0.4, P(A, B) = P(A) P(B), P(A ∪ B) = 0.7", "given given given given"),
        ("P(A | B) = P(B | A) P(A) / P(B)", "given"),
        ("P(A | B) = P(B | A)", "given"),
        ("P(A) P(B) = 0.1", "given"),
        ("P(A) = 1/100 = 0.1, P(~A) = 0.99", "wrong right"),
        ("P(A) = 1/3, P(B|A) = 1/7, P(A, B) = 0.33 × 0.14 = 0.0462", "given given right"),
        ("P(x=A) = 0.5, P(y=A) = 0.5, P(A) = 0.5", "given given unreadable"),
    ],
)
def test_what_the_givens_determine(text, expected):
    assert verdicts(text) == expected


CELLS = list(product([True, False], repeat=3))
literals = st.tuples(st.integers(0, 2), st.booleans())


def spelt(literals):
    return ", ".join(("" if value else "~") + "ABC"[i] for i, value in literals)


@given(
    st.lists(st.integers(1, 6), min_size=8, max_size=8),
    st.lists(
        st.tuples(literals, st.lists(literals, max_size=2, unique_by=lambda x: x[0])), max_size=9
    ),
)
def test_true_statements_are_never_wrong_and_the_chain_rule_determines_everything(weights, asked):
    population = tickets(dict(zip(CELLS, weights)))

    def claim(event, given, error=0):
        p = share(
            population,
            lambda c: c[event[0]] == event[1],
            lambda c: all(c[i] == v for i, v in given),
        )
        return f"P({' | '.join(filter(None, [spelt([event]), spelt(given)]))}) = {p + error}"

    chain = [
        ((len(past), True), list(enumerate(past)))
        for n in range(3)
        for past in product([1, 0], repeat=n)
    ]
    text = [claim(*each) for each in asked + chain + asked]
    text += [claim(*each, error=F(1, 97)) for each in asked]
    found = verdicts("\n".join(text)).split()
    assert found.count("given") == 7
    assert found[len(asked) + 7 :] == ["right"] * len(asked) + ["wrong"] * len(asked)
    assert set(found[: len(asked) + 7]) <= {"given", "right"}
