import pytest

import proscons
from proscons.text.language import detect_language


@pytest.mark.parametrize(
    "text",
    [
        "Tuote hajosi heti, en suosittele kenellekään.",
        "Das Gerät ist nach zwei Wochen kaputt gegangen, nie wieder.",
        "Sehr gute Qualität, schnelle Lieferung",
        "La batería dura muy poco y el envío tardó demasiado.",
        "Livraison rapide, produit conforme à la description.",
        "Het is een goed product, maar de levering was erg traag.",
        "Toimitus oli hidas ja paketti oli rikki, en tilaa enää täältä.",
        "Il prodotto è arrivato rotto, non lo consiglio.",
        "Bardzo dobry produkt, polecam każdemu.",
        "Der Akku hält nicht lange und die App stürzt oft ab",
        "𝗦𝗲𝗵𝗿 𝘀𝗰𝗵𝗹𝗲𝗰𝗵𝘁𝗲𝗿 𝗞𝘂𝗻𝗱𝗲𝗻𝗱𝗶𝗲𝗻𝘀𝘁, 𝗻𝗶𝗲 𝘄𝗶𝗲𝗱𝗲𝗿",
        "Väga hea toode, soovitan kõigile sõpradele",
        "Ужасно",
        "质量很好",
    ],
)
def test_other_languages_are_unsupported(text):
    review = proscons.extract(text)
    assert (review.status, review.pros, review.cons) == ("unsupported", [], [])
    assert [(s.text, s.label, s.score) for s in review.sentences] == [(text, None, None)]
    assert detect_language(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "Lang leveringstid",
        "Bad wifi.",
        "Topp",
        "👍",
        "10/10",
        "Super service, hurtig levering",
        "Sony WH-1000XM5 Bluetooth",
        "kjæmpegreie sko ass",
        "𝗧𝗲𝗿𝗿𝗶𝗯𝗹𝗲 𝘀𝗲𝗿𝘃𝗶𝗰𝗲",
        "ｔｅｒｒｉｂｌｅ ｆｏｏｄ ｓｌｏｗ ｓｔａｆｆ",
        "æ e itj fornøgd me dæm",
        "ka e d her for nåkka drit",
        "eg e kje heilt nøgde",
        "darlig kvalitet, gaar i stykker",
        "awfull servise wont b bak",
        "Fungerar inte alls som det ska",
        "sjukt kass kundtjänst asså",
        "elendig kundeservice, spild af penge",
        "Incredibly speedy dispatch, skewed lid tho",
        "Knallgod crème brûlée hjå Chez Pierre",
    ],
)
def test_short_texts_get_the_benefit_of_the_doubt(text):
    assert proscons.extract(text).status == "ok"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Jeg er ikke fornøyd med jakka.", "nb"),
        ("Eg er ikkje nøgd med jakka.", "nn"),
        ("Lang leveringstid", "nb"),
        ("10/10", "nb"),
        ("Super", "nb"),
        ("Jeg er ikke tilfreds med jakken, lynlåsen gik i stykker.", "da"),
        ("Hurtig levering og rigtig gode priser", "da"),
        ("Rask levering og gode priser", "nb"),
        ("Leveransen var snabb och jag är mycket nöjd med köpet.", "sv"),
        ("Usel kundtjänst", "sv"),
        ("The zip broke.", "en"),
        ("Excellent battery life", "en"),
    ],
)
def test_detection(text, language):
    assert detect_language(text) == language


def test_naming_the_language_skips_detection():
    assert proscons.extract("Tuote hajosi heti, en suosittele kenellekään.", language="nb").status == "ok"
