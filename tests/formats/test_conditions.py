import pytest

from proscons import InputError
from proscons.formats.tables.records import ReadOptions
from proscons.formats.tables.reviews import read_reviews

CSV = """Product;Stars;Dato;version;price;text
Oven;★★☆☆☆;03/04/2025;1.1;5.0;One
oven ;5;04/03/2025;1.10;1200;Two
Oven 5;;25/03/2025;2;;Three
;1,5;;2;80,5;Four
"""


@pytest.fixture
def kept(tmp_path):
    def read(*where, content=CSV, **options):
        (tmp_path / "a.csv").write_text(content, encoding="utf-8")
        return [review.id for review in read_reviews([tmp_path / "a.csv"], ReadOptions(where=where, **options))]

    return read


@pytest.mark.parametrize(
    ("where", "numbers"),
    [
        (["stars<=2"], [1, 4]),
        (["rating <= 2", "product = OVEN"], [1]),
        (["rating!=5"], [1, 3, 4]),
        (["product~oven"], [1, 2, 3]),
        (["product="], [4]),
        (["product=5"], []),
        (["version=1.10"], [2]),
        (["price>80"], [2, 4]),
        (["price=5"], [1]),
        (["date=2025-03"], [2, 3]),
        (["date=March 2025"], [2, 3]),
        (["date>2025-03"], [1]),
        (["date<=2025"], [1, 2, 3]),
        (["dato>=25.03.2025"], [1, 3]),
        (["date=25 March 2025"], [3]),
        (["date!="], [1, 2, 3]),
    ],
)
def test_the_rows_that_match_keep_their_numbers(kept, where, numbers):
    assert kept(*where) == numbers


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("rating", "no condition"),
        ("rating=>2", "no condition"),
        ("<2", "no condition"),
        ("shop=A", 'no column "shop"'),
        ("rating<low", "no rating"),
        ("price>", "no number or date"),
        ("date>2025-02-30", "no date"),
        ("date>03/04/2025", "day or the month first"),
    ],
)
def test_a_faulty_condition_is_refused(kept, where, cause):
    with pytest.raises(InputError, match=cause):
        kept(where)


def test_dates_that_show_no_order_need_one(kept):
    content = CSV.replace("25/03", "03/03")
    with pytest.raises(InputError, match="pass date_order"):
        kept("date=2025-04", content=content)
    assert kept("date=2025-04", content=content, date_order="month") == [2]
