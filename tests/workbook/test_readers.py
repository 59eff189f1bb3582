"""The readers of numbers, hexes, months and orders."""

from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warledger.schema.campaign import FORCE_ORDER, TABLES
from warledger.schema.kinds import HexId, Known
from warledger.values import LARGEST, HexPlace, Month, Number, is_blank, read
from warledger_rules.dates import Date
from warledger_rules.orders import Order, Verb
from warledger_rules.rulebook import STANDARD

ANY_NUMBER = Number(-LARGEST)
KNOWN = Known(STANDARD)
KNOWN.learn("hex", (f"{column:02}{row:02}" for column in range(1, 21) for row in range(1, 21)))
KNOWN.learn("unit", ["Outriders", "Smith, Jones", "Road to Ruin"])
KNOWN.learn("force", ["Van", "To the Last"])
halves = st.integers(1, 20)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,200 gp", 1200),
        ("1\u202f200", 1200),
        ("1'200.5", 1200.5),
        ("1.234.567,5", 1234567.5),
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("0.125", 0.125),
        (".75", 0.75),
        ("\u22120.9", -0.9),
        ("\u2013 3", -3),
        ("15 %", 0.15),
        ("1.50E+02", 150),
        ("450 Men", 450),
        ("\uff11\uff12", 12),
    ],
)
def test_a_number_as_people_type_it(text, number):
    assert ANY_NUMBER.read(text, None) == number


@pytest.mark.parametrize(
    "text", ["1.200", "1,2,3", "12 34", "1e400", "nan", "--1", "5 knights", "1/2", "2\u00b2"]
)
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(ValueError, match=r"not a number|could mean"):
        ANY_NUMBER.read(text, None)


@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", " .", " ,", ".,", "'."]))
def test_hundredths_read_back_in_any_notation(hundredths, marks):
    text = f"{hundredths / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert ANY_NUMBER.read(text, None) == pytest.approx(hundredths / 100, abs=1e-9)


@given(st.integers(1, 99), st.integers(1, 99))
def test_every_way_to_type_a_hex_gives_the_same_one(column, row):
    dotted = f"{column:02}.{row:02}"
    ways = [
        dotted.replace(".", ""),
        column * 100 + row,
        column * 100.0 + row,
        dotted,
        float(dotted),
        f"{column}, {row}",
    ]
    assert {HexPlace().read(way, None) for way in ways} == {(column, row)}


def test_on_a_big_map_a_hex_that_has_lost_its_zeros_is_ambiguous():
    big = Known(STANDARD, digits=3)
    assert HexId(on_map=False).read(100101, big) == "100101"
    assert HexId(on_map=False).read("0304", big) == "003004"
    with pytest.raises(ValueError, match="could be 003004 or 030004"):
        HexId(on_map=False).read(3004, big)


def test_on_a_small_map_a_hex_of_six_digits_is_off_it():
    with pytest.raises(ValueError, match="hex 300034 is off the map"):
        HexId(on_map=False).read("300034", KNOWN)


@pytest.mark.parametrize("typed", ["March 1950", " mar. 1950", "1950-03", datetime(1950, 3, 1)])
def test_a_month_as_people_type_it(typed):
    assert Month().read(typed, None) == Date(1950, 3)


@given(st.sampled_from([Verb.MOVE, Verb.MARCH, Verb.ENGAGE, Verb.SCOUT, Verb.RETREAT]), halves, halves)
def test_an_order_reads_back_however_it_is_spelt(verb, column, row):
    order = Order(verb, f"{column:02}{row:02}")
    for text in (
        str(order),
        str(order).upper(),
        f"{verb.lower()} to {column}.{row}",
        f"{verb}{order.target}",
    ):
        assert FORCE_ORDER.read(text, KNOWN) == order


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("attack 304", Order(Verb.ENGAGE, "0304")),
        ("split outriders, smith, jones to van", Order(Verb.SPLIT, "Van", ("Outriders", "Smith, Jones"))),
        ("Split Road to Ruin", Order(Verb.SPLIT, "", ("Road to Ruin",))),
        ("Join to the last", Order(Verb.JOIN, "To the Last")),
        ("-", None),
    ],
)
def test_orders_with_awkward_names(text, order):
    assert FORCE_ORDER.read(text, KNOWN) == order


KINDS = list({id(column.kind): column.kind for table in TABLES for column in table.stored}.values())
WORDS = st.lists(st.sampled_from([*Verb, "to", "Van", ",", "0304", "1,2", ".", "-", "%", "Levy"])).map(
    " ".join
)


@given(st.text() | WORDS | st.floats() | st.integers() | st.booleans() | st.datetimes())
def test_no_cell_ends_in_anything_but_a_value_or_a_message(value):
    results = []
    for kind in KINDS if not is_blank(value) else ():
        with suppress(ValueError):
            results.append(read(kind, value, KNOWN))
    assert all(result == result for result in results)  # no NaN
