"""The printed words that a user did not write. Each language is a TOML file in this folder."""

import functools
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from mizmaze.maze import Maze
from mizmaze.outlines.shapes import is_file
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.options import Option, Options, declared

_FOLDER = Path(__file__).parent
_CASES = "nominative", "accusative", "dative"  # The order of a noun's forms.

LANGUAGES = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))
LANGUAGE = Option("The language of the printed words:", choices=LANGUAGES)


class Language(NamedTuple):
    """A language's file. That of English explains the fields."""

    article: str
    cases: dict[str, str]
    declensions: dict[str, dict[str, str]]
    contractions: dict[str, str]
    words: dict[str, str]
    verbs: dict[str, str]
    titles: dict[str, str]
    game: dict[str, str]
    nouns: dict[str, str]

    def instruction(self, maze: Maze) -> str:
        """Return what to do with a maze's trail or hidden picture, or "" if it has neither."""
        if labels := [label.text for label in maze.labels]:
            letters = not any(char.isdigit() for char in "".join(labels)) and all(
                sum(map(str.isalpha, label)) <= 1 for label in labels
            )
            numbers = all(label.lstrip("-").isdigit() for label in labels)
            return self.words[
                f"trail_{'letters' if letters else 'numbers' if numbers else 'labels'}"
            ]
        return next(
            (self.words[key] for key in ("reveal", "reveal_text") if key in maze.recipe), ""
        )

    def filled(self, caption: str, pictures: Mapping[str, FilePath | None]) -> str:
        """Return a caption in which each field, such as {start}, names its picture."""
        text, done = "", 0
        for field in re.finditer(r"\{(\w+)\}", caption):
            text, picture = text + caption[done : field.start()], pictures[field[1]] or ""
            done = field.end()
            if is_file(picture):  # Its gender is unknown, so the caption's own article stays.
                text += Path(picture).stem.replace("-", " ")
                continue
            before = re.split(r"[.!?:] ", self._without_article(caption[: field.start()]))[-1]
            sentence = f"{before}@{caption[done:]}".lower()
            case = next(
                case for case, pattern in self.cases.items() if re.search(pattern, sentence)
            )
            name = self._declined(str(picture), case)
            name = name if before.strip("¡¿") else name[0].upper() + name[1:]
            text = self._joined(self._without_article(text), name)
        return text + caption[done:]

    def _declined(self, picture: str, case: str) -> str:
        """Return a picture's name in a case, with its article unless that is "bare"."""
        entry = self.nouns[picture]
        article = match[0] if (match := re.match(r"[a-z]+[ ']", entry)) else ""
        forms = entry.removeprefix(article).split("/")
        if case == "bare":
            return forms[0]
        if declined := self.declensions.get(case, {}).get(article.strip()):
            article = f"{declined} "
        return article + forms[min(_CASES.index(case), len(forms) - 1)]

    def _without_article(self, text: str) -> str:
        """Return the text without a definite article at its end, even a contracted one."""
        for pair, short in self.contractions.items():
            if found := re.search(rf"(?i)\b{short} $", text):
                pair = pair.capitalize() if found[0].istitle() else pair
                text = f"{text[: found.start()]}{pair} "
        return re.sub(rf"(?i)\b({self.article}) ?$", "", text) if self.article else text

    def _joined(self, text: str, name: str) -> str:
        """Return the text and then the name, whose article may contract with the last word."""
        article, _, noun = name.partition(" ")
        last = re.search(r"(\w+) $", text)
        if last and (short := self.contractions.get(f"{last[1].lower()} {article}")):
            short = short.capitalize() if last[1].istitle() else short
            return f"{text[: last.start()]}{short} {noun}"
        return text + name


@functools.cache
def language(code: str) -> Language:
    """Return the language with that code."""
    return Language(**tomllib.loads((_FOLDER / f"{code}.toml").read_text("utf-8")))


def translated_defaults(options: Options, code: str) -> dict[str, str]:
    """Return a language's words for the labels that are not given."""
    unset = declared(type(options)).keys() - options.given.keys()
    words = language(code).words.items() if "language" in options.given else ()
    return {name: word for name, word in words if name in unset and getattr(type(options), name)}
