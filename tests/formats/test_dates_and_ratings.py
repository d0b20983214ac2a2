from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proscons import InputError
from proscons.formats.tables.dates import OrderSigns, settled, written_date
from proscons.formats.tables.ratings import on_one_scale, written_rating
from proscons.text.languages import LANGUAGES, language_data

DAYS = st.dates(date(1980, 1, 1), date(2079, 12, 31))


def read_column(*cells):
    written, signs = list(map(written_date, cells)), OrderSigns()
    for each in written:
        signs.see(each)
    return [settled(each, signs.order("date")) for each in written]


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-05-03", "2025-05-03T23:30:00-07:00", "2025-05-03 00:10:00+02:00", "2025/5/3", "2025.05.03", 20250503),
        *("03.05.2025", "3.5.25", "03.05.2025 kl. 14.30", "03.05.2025 14:30", "14:30 03.05.2025", " 3. 5. 2025 "),
        *("3. mai 2025", "3. maj 2025 kl. 9.15", "lørdag 3. mai 2025", "den 3 maj 2025", "3-May-25", "03MAY2025"),
        *("May 3, 2025", "May 3rd, 2025 at 9:15 PM", "Reviewed in the United States on May 3, 2025", "3 May 2025"),
        *(
            "Sat, 03 May 2025 10:00:00 GMT",
            "Sat May 03 10:00:00 +0000 2025",
            "Sat May 03 2025 10:00:00 GMT+0200 (CEST)",
        ),
        *(45780, 45780.75, "45780,5", 1746266400, "1746266400000", 1.7462664e18, datetime(2025, 5, 3, 23, tzinfo=UTC)),
    ],
)
def test_a_date_as_people_save_it(cell):
    assert read_column(cell) == [date(2025, 5, 3)]


@pytest.mark.parametrize(
    "cell",
    [None, "", "N/A", float("nan"), 0, 4, 2025, "3 weeks ago", "May 3", "2025-02-30", "1970-01-01", "12:30:15", "1e99"],
)
def test_what_is_no_date(cell):
    assert written_date(cell) is None


@given(DAYS, st.sampled_from(LANGUAGES), st.booleans())
def test_every_language_s_months(day, language, is_short):
    data = language_data(language)
    month = (data.short_month_names if is_short else data.month_names).split()[day.month - 1]
    assert read_column(f"{day.day}. {month} {day.year}", f"{month.upper()} {day.day}, {day.year}") == [day, day]


@given(st.lists(DAYS), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y %H:%M", "%d-%m-%y", "%m %d, %Y"]))
def test_one_date_settles_the_order_of_its_column(days, pattern):
    days = [*days, date(2025, 3, 31)]
    assert read_column(*(day.strftime(pattern) for day in days)) == days


def test_a_column_that_shows_no_order_or_both_is_refused():
    with pytest.raises(InputError, match="whether 03/05/2025 has the day or the month first; pass date_order"):
        read_column("03/05/2025", "04/04/2025")
    with pytest.raises(InputError, match="day first in 13/05/2025, and the month first in 05/14/2025"):
        read_column("13/05/2025", "05/14/2025")


@given(st.text() | st.text("0123456789 ./-:,+eTZmaiy", max_size=30) | st.floats() | st.integers())
def test_no_cell_breaks_the_readers(cell):
    day, rating = settled(written_date(cell), "day"), written_rating(cell)
    assert day is None or 1980 <= day.year < 2100
    assert rating is None or 0 <= rating.value < 1000


@pytest.mark.parametrize(
    ("cell", "rating"),
    [
        *[
            (cell, 4)
            for cell in (4, 4.0, " 4 ", "4.0 out of 5 stars", "★★★★☆", "⭐️⭐️⭐️⭐️", "FOUR", "Four stars", "4/5")
        ],
        *[(cell, 4) for cell in ("Rated 4 out of 5 stars", "4 av 5", "4 - Good", "Terningkast 4", "4 stars out of 5")],
        *[("4,5", 4.5), ("4.5E+00", 4.5), ("★★★½", 3.5), (0, 0), (10, 10), ("6", 6)],
        *[(cell, None) for cell in (None, "", "N/A", float("nan"), -1, 2025, "6/5", "2025-05-03", True)],
    ],
)
def test_a_rating_as_people_write_it(cell, rating):
    assert on_one_scale([written_rating(cell)]) == [rating]


@given(st.integers(0, 100), st.sampled_from(["{}", "{} out of 10", "{}/10", "{} ud af 10 stjerner"]), st.booleans())
def test_every_tenth_of_a_scale(tenths, pattern, has_comma):
    written = str(tenths / 10).replace(".", "," if has_comma else ".")
    assert on_one_scale([written_rating(pattern.format(written))]) == [tenths / 10]


def test_mixed_scales_become_the_commonest():
    assert on_one_scale(list(map(written_rating, ["4/5", "2/5", "6/10", "3", ""]))) == [4, 2, 3, 3, None]


@pytest.mark.parametrize("cell", ["#DIV/0!", "#DIVISION/0!", "/5", "?/10", "−1"])
def test_a_number_after_a_slash_or_a_minus_is_no_rating(cell):
    assert written_rating(cell) is None
