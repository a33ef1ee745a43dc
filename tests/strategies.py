"""Small random inputs. They are small so that ties and zeros come up often."""

from fractions import Fraction

from hypothesis import strategies as st

alphas = st.sampled_from([Fraction(0), Fraction(1), Fraction(1, 2), Fraction(7, 3)])
classes = st.sampled_from("ABC")
weights = st.dictionaries(st.integers(1, 8), st.integers(1, 5), min_size=1)
sets = st.frozensets(st.integers(0, 9))
bags = st.dictionaries(st.sampled_from(["red", "blue", "yellow"]), st.integers(1, 3), min_size=1)
word_lists = st.lists(st.sampled_from(["ant", "bee", "cat", "dog"]), max_size=5)


@st.composite
def tables(draw, values=(0, 1, 2), missing=False):
    """(rows, labels, query). The query holds only values that its columns have."""
    cell = st.sampled_from([*values, None] if missing else values)
    row = st.tuples(*[cell] * draw(st.integers(1, 3)))
    rows, labels = map(list, zip(*draw(st.lists(st.tuples(row, classes), min_size=2, max_size=9))))
    return rows, labels, tuple(draw(st.sampled_from(column)) for column in zip(*rows))


@st.composite
def corpora(draw):
    """(documents, labels, query), as lists of words."""
    pairs = draw(st.lists(st.tuples(word_lists, classes), min_size=2, max_size=7))
    documents, labels = map(list, zip(*pairs))
    return documents, labels, draw(word_lists) + draw(st.sampled_from([[], ["zebra"]]))


@st.composite
def mixed_tables(draw):
    """(rows, labels, query): two measurements and a category, with three full rows a class."""
    number = st.integers(-300, 300).map(lambda n: n / 10)
    full = st.tuples(number, number, st.sampled_from("xy"))
    gappy = st.tuples(st.none() | number, number, st.sampled_from(["x", "y", None]))
    rows = draw(st.lists(full, min_size=6, max_size=6)) + draw(st.lists(gappy, max_size=2))
    return rows, list("ABABABAB")[: len(rows)], (*draw(gappy)[:2], rows[-1][2])
