import pytest

from rivalog import Document
from rivalog.language.text.languages import unreadable_language


@pytest.mark.parametrize(
    ("title", "language"),
    [
        ("Acme übernimmt Datalens für 28 Millionen Euro", "German"),
        ("Acme lève 20 millions d'euros pour sa plateforme", "French"),
        ("Acme compra Datalens por 28 millones de dólares y lanza un plan", "Spanish"),
        ("Acme lancia il nuovo piano per le aziende della sanità", "Italian"),
        ("Acme、Datalensを買収したと発表", "Japanese"),
        ("Acme 宣布收购 Datalens 公司", "Chinese"),
        ("Acme покупает компанию Datalens", "Russian"),
        ("Acme ostaa yhtiön ja lisää työpaikkoja", "Finnish"),
        ("Acme kupuje firmu Datalens za 28 milionu dolaru", "another language"),
    ],
)
def test_other_languages_are_named(title, language):
    assert unreadable_language(Document(title=title)) == language


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Acme 2.0", ""),
        ("", ""),
        ("Acme buys La Poste unit, opens Los Angeles café", ""),
        ("Acme launches 通义 in China", ""),
        ("v1.4", "```\nde = la(en, y)\nfor el in los: del se\n```\nfix: parse_es(y) en_US"),
    ],
)
def test_terse_or_technical_english_is_readable(title, text):
    assert unreadable_language(Document(title=title, text=text)) is None
