"""Every language has every word, and captions get the right articles and cases."""

import io
import re
from pathlib import Path

import pypdfium2
import pytest

import mizmaze
from mizmaze import generate, make_book
from mizmaze.book.themes import themes
from mizmaze.drawing.languages import LANGUAGES, language
from mizmaze.outlines.shapes import SHAPES

ENGLISH = language("en")
OTHERS = [code for code in LANGUAGES if code != "en"]


def text_of(pdf):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_lacks_nothing(code):
    speech = language(code)
    assert not speech.nouns.keys() ^ SHAPES.keys()
    for table in "words", "verbs", "titles", "game":
        own, english = getattr(speech, table), getattr(ENGLISH, table)
        assert not own.keys() ^ english.keys()
        for key, phrase in own.items():
            assert phrase and sorted(re.findall("{.*?}", phrase)) == sorted(
                re.findall("{.*?}", english[key])
            ), key
    for theme in themes(code).values():
        captions = {
            speech.filled(s.caption, {"start": s[1], "finish": s[2]}) for s in theme.stories
        }
        assert len(captions) == len(theme.stories)


def test_every_phrase_of_the_game_is_in_the_languages():
    folder = Path(mizmaze.__file__).parent / "web/static/play"
    scripts = "".join(path.read_text("utf-8") for path in folder.glob("*.js"))
    said = {*re.findall(r'(?:\bsay\(|\{ name: )"(.*?)"', scripts)}
    nouns = re.findall(r'\bcount\([^,]*, "(\w+)"', scripts)
    said |= {f"{{n}} {noun}{ending}" for noun in nouns for ending in ("", "s")}
    assert len(said) > 25 and not said - ENGLISH.game.keys()


@pytest.mark.parametrize(
    ("code", "caption", "pictures", "printed"),
    [
        (
            "en",
            "{start} is hungry. Find {finish}!",
            "cat fish",
            "The cat is hungry. Find the fish!",
        ),
        ("en", "Help {start} find {finish}", "shark fish", "Help the shark find the fish"),
        (
            "en",
            "Help the big {start} find a {finish}",
            "cat pine",
            "Help the big cat find a pine tree",
        ),
        ("en", "Take {start} to {finish}", "milk santa", "Take the milk to Santa"),
        ("es", "Ayuda a {start} a ver {finish}", "shark fish", "Ayuda al tiburón a ver el pez"),
        ("es", "Del {start} al {finish}", "whale grapes", "De la ballena a las uvas"),
        ("es", "¡{start} busca un {finish}!", "eagle nest", "¡El águila busca un nido!"),
        ("es", "Lleva el pan a {finish}", "cat dog", "Lleva el pan al perro"),
        ("es", "Ayuda al pobre {start}", "cat dog", "Ayuda al pobre gato"),
        ("es", "Ayuda a la {start}", "art/tía-ana.png dog", "Ayuda a la tía ana"),
        (
            "de",
            "Hilf {start}, {finish} zu finden",
            "lion bear",
            "Hilf dem Löwen, den Bären zu finden",
        ),
        ("de", "{start} sucht {finish}", "lion ball", "Der Löwe sucht den Ball"),
        ("de", "Wie kommt {start} zu {finish}?", "dog books", "Wie kommt der Hund zu den Büchern?"),
        ("de", "Bring den {start} zum {finish}", "horse school", "Bring das Pferd zur Schule"),
        ("de", "Kannst du {start} helfen?", "cat dog", "Kannst du der Katze helfen?"),
        ("de", "Bring {start} {finish}", "dog bone", "Bring dem Hund den Knochen"),
        ("de", "Los! {start} wartet", "dog bone", "Los! Der Hund wartet"),
        ("fr", "Guide {start} jusqu'à {finish}", "bee honey", "Guide l'abeille jusqu'au miel"),
        ("fr", "De {start} à {finish}", "owl cherries", "Du hibou aux cerises"),
        ("fr", "Aide l'{start} et le {finish}", "cow bear", "Aide la vache et l'ours"),
    ],
)
def test_a_caption_gets_articles_and_cases(code, caption, pictures, printed):
    fields = dict(zip(("start", "finish"), pictures.split(), strict=True))
    assert language(code).filled(caption, fields) == printed


@pytest.mark.parametrize("code", OTHERS)
def test_a_book_has_no_english_but_the_users(code):
    inside, cover = io.BytesIO(), io.BytesIO()
    options = {"theme": "sea", "count": 1, "hardest": 2, "name_date": True, "seed": 1}
    make_book(inside, cover=cover, language=code, finish_label="Finish", **options)
    text = text_of(inside.getvalue()) + text_of(cover.getvalue())
    assert "Finish" in text and language(code).words["certificate"] in text
    assert not re.findall(r"(?i)\b(the|to|mazes?|answers|ages|book|done)\b", text)


def test_a_books_floors_are_headed_in_its_language():
    make_book(inside := io.BytesIO(), pages=[{"floors": 2, "level": 4}], language="es", seed=1)
    text = text_of(inside.getvalue())
    assert f"{language('es').words['floor_label']} 2" in text and "Floor" not in text


def test_an_export_can_be_made_again_in_another_language(command):
    assert command("book --theme sea --count 2 --hardest 2 --paper a6 -o a.pdf --export a")[0] == 0
    listed = Path("a/book.toml")
    listed.write_text(re.sub('caption = ".*"', 'caption = "Mine"', listed.read_text(), count=1))
    mine, other = make_book(io.BytesIO(), pages=listed, language="es").puzzles
    assert mine.story.caption == "Mine" and re.match("Ayuda|Dirige", other.story.caption)


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"trail": "cat"}, "trail_letters"),
        ({"trail": "1-5"}, "trail_numbers"),
        ({"trail": "red,blue"}, "trail_labels"),
        ({"reveal": "heart"}, "reveal"),
        ({"reveal_text": "I"}, "reveal_text"),
    ],
)
def test_a_trail_or_a_hidden_picture_says_what_to_do(tmp_path, options, key):
    maze, task = generate(seed=1, **options), language("de").words[key]
    maze.save(tmp_path / "sheet.pdf", language="de")
    maze.save(tmp_path / "maze.json")
    make_book(tmp_path / "book.pdf", shapes=[tmp_path / "maze.json"], language="de")
    for name in "sheet.pdf", "book.pdf":
        assert task in text_of(tmp_path / name) and "Ziel" in text_of(tmp_path / name)


def test_the_game_file_is_in_its_language():
    page = generate(3, seed=1).to_bytes("html", language="fr").decode()
    assert '<html lang="fr"' in page and "<h1>Trouve le chemin" in page and "Recommencer" in page
