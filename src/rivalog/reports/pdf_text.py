"""Text as a PDF's paragraph markup, with each character in a font that has it."""

import io
import re
import unicodedata
from functools import cache
from itertools import groupby
from xml.sax.saxutils import escape

import pymupdf_fonts  # type: ignore[import-untyped]
from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]
from bidi import get_display  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, ITALIC = "notos", "notosbo", "notosit"
_FALLBACKS = ("figo", "cascadia")
# The standard East Asian fonts, which the viewer supplies, each with a character set that tells what it has.
_CHINESE, _JAPANESE, _KOREAN = (
    ("STSong-Light", "gbk"),
    ("HeiseiKakuGo-W5", "cp932"),
    ("HYGothic-Medium", "cp949"),
)
_RIGHT_TO_LEFT = "\u05d0-\u05f4\u0620-\u065f\u066e-\u06d3"
_PHRASE = re.compile(f"[{_RIGHT_TO_LEFT}](?:[ ,.\u060c0-9-]{{0,16}}[{_RIGHT_TO_LEFT}\u0591-\u05c7])*")
# Vowel marks cannot be placed without a shaping engine, and both scripts are read without them.
_HEBREW_VOWELS = re.compile("[\u0591-\u05bd\u05bf-\u05c7]")
_ARABIC = ArabicReshaper({"ARABIC LIGATURE ALLAH": False, "use_unshaped_instead_of_isolated": True})


@cache
def register() -> None:
    for name in (REGULAR, BOLD, ITALIC):
        _characters(name)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD)


def markup(text: str) -> str:
    """Outside text, safe to put in a paragraph."""
    return "".join(
        escape(run) if font == REGULAR else f'<font name="{font}">{escape(run)}</font>'
        for font, run in runs(text)
    )


def as_written(note: str) -> str:
    """A person's own words keep their lines. An emoji that no font has is given by its name."""

    def named(character: str) -> str:
        is_lost = unicodedata.category(character) == "So" and not _placed(character, False)[1]
        return f"[{unicodedata.name(character).lower()}]" if is_lost else character

    return "<br/>".join(markup("".join(map(named, line))) for line in note.splitlines())


def as_drawn(text: str) -> str:
    """Hebrew and Arabic in the order and shapes to draw, by python-bidi and arabic-reshaper.

    Each phrase goes to them alone: given the whole line, they move a date that follows it to its left.
    """
    return _PHRASE.sub(lambda phrase: get_display(_ARABIC.reshape(_HEBREW_VOWELS.sub("", phrase[0]))), text)


def runs(text: str) -> list[tuple[str, str]]:
    """The text in pieces, each with its font."""
    text = as_drawn(unicodedata.normalize("NFC", " ".join(text.split())))
    has_kana = any("\u3040" <= character <= "\u30ff" for character in text)
    placed = (_placed(character, has_kana) for character in text)
    return [
        (font, "".join(shown for _, shown in run)) for font, run in groupby(placed, key=lambda pair: pair[0])
    ]


@cache
def _placed(character: str, is_japanese: bool) -> tuple[str, str]:
    category = unicodedata.category(character)
    if category in ("Cf", "Cc") or "\ufe00" <= character <= "\ufe0f":
        return REGULAR, ""
    if ord(character) in _characters(REGULAR):
        return REGULAR, character
    if unicodedata.east_asian_width(character) in "WFH":
        for name, charset in (
            (_JAPANESE, _CHINESE, _KOREAN) if is_japanese else (_CHINESE, _JAPANESE, _KOREAN)
        ):
            if character.encode(charset, "ignore"):
                return _east_asian(name), character
    # ReportLab maps only the first plane back to text, and what lies beyond is mostly emoji.
    if character <= "\uffff":
        for name in _FALLBACKS:
            if ord(character) in _characters(name):
                return name, character
    if (plain := unicodedata.normalize("NFKC", character)).isascii():
        return REGULAR, plain
    return REGULAR, "" if category in ("So", "Sk") else f"[U+{ord(character):04X}]"


@cache
def _characters(name: str) -> frozenset[int]:
    font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(name)))
    pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)


@cache
def _east_asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
