"""The themes. Each is a list of stories, and the heroes and colors of its covers."""

import functools
import itertools
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from importlib import resources
from typing import Any, NamedTuple

from mizmaze.drawing.languages import LANGUAGES, Language, language
from mizmaze.outlines.shapes import SHAPES
from mizmaze.runtime.files import FilePath
from mizmaze.runtime.random import draw, source


class Story(NamedTuple):
    """What a page shows beside its maze. Its hero is at the start, and its goal at the finish."""

    caption: str = ""
    start_picture: FilePath | None = None
    finish_picture: FilePath | None = None
    outline: str = ""  # A shape that suits it, if any.
    credit: str = ""
    scenery: tuple[str, ...] = ()  # Pictures that belong with its hero and its goal.

    @property
    def cast(self) -> tuple[str, str]:
        """Its hero and its goal, which make it the same story in any language."""
        return str(self.start_picture), str(self.finish_picture)


class Theme(NamedTuple):
    """Stories, and how a book of them looks. themes.toml explains the fields."""

    stories: tuple[Story, ...] = ()
    grounds: tuple[str, ...] = ("#1d5c8f",)
    accent: str = "#ffd166"
    palette: tuple[str, ...] = "#ffd166", "#ff8a5c", "#8fd1c0", "#ffb3c9"
    covers: Mapping[str, str] = {}
    levels: tuple[int, int] = 2, 9  # Those of its first puzzle and its last, unless they are given.
    discreet: bool = False  # If so, its pictures are small, and plain outlines come between others.

    @property
    def for_children(self) -> bool:
        """Whether it tells children's stories."""
        return bool(self.stories) and not self.discreet


NO_THEME = Theme()


def stories_for(theme: Theme, count: int) -> list[Story]:
    """Return a book's stories. A theme lists first those that the book should tell first."""
    return list(itertools.islice(itertools.cycle(theme.stories or [Story()]), count))


def shuffled(theme: Theme, seed: int, told: Collection[tuple[str, str]]) -> Theme:
    """Return the theme with its stories in a volume's order.

    Those already `told` come last. Heroes take turns, and those with the most left to tell go
    first, so that later volumes are as varied as the first.
    """
    rng, times = source(seed, "stories"), Counter(told)
    stories = sorted(theme.stories, key=lambda _: draw(rng, 10**9))
    left = Counter((times[each.cast], each.start_picture) for each in stories)
    turns, order = Counter[object](), {}
    for story in stories:
        turns[hero := (times[story.cast], story.start_picture)] += 1
        order[story] = hero[0], (turns[hero] - draw(rng, 1000) / 2000) / left[hero]
    return theme._replace(stories=tuple(sorted(stories, key=order.__getitem__)))


def retold(name: str, story: Story, code: str) -> str:
    """Return a story's caption in a language if it is the theme's own, and else as it is."""
    pictures = {"start": story.start_picture, "finish": story.finish_picture}
    for told_in in LANGUAGES:
        for place, own in enumerate(themes(told_in)[name].stories):
            if (
                own.cast == story.cast
                and language(told_in).filled(own.caption, pictures) == story.caption
            ):
                return themes(code)[name].stories[place].caption
    return story.caption


def cover_hero(theme: Theme, seed: int, shown: Collection[FilePath | None] = ()) -> str | None:
    """Return the hero for a cover: the seed's own, or the next that has been `shown` least."""
    heroes, times = list(theme.covers), Counter(shown)
    first = seed % max(len(heroes), 1)
    return min(heroes[first:] + heroes[:first], key=times.__getitem__, default=None)


@functools.cache
def themes(code: str = "en") -> dict[str, Theme]:
    """Return every theme, by name, with its captions in a language."""
    listed = tomllib.loads(resources.files(__package__).joinpath("themes.toml").read_text("utf-8"))
    return {name: _theme(language(code), **fields) for name, fields in listed.items()}


def _theme(speech: Language, scenes: list[dict[str, str]], **fields: Any) -> Theme:
    stories = []
    for scene in scenes:
        for hero, verb, goal in _plots(scene["stories"]):
            caption = speech.titles[f"{hero} {goal}"] if verb == "title" else speech.verbs[verb]
            outline = next((each for each in (hero, goal) if SHAPES[each].least), "")
            scenery = tuple(each for each in scene["scenery"].split() if each not in (hero, goal))
            stories.append(Story(caption, hero, goal, outline, scenery=scenery))
    return Theme(tuple(stories), **fields)


def _plots(lines: str) -> Iterator[tuple[str, str, str]]:
    """Yield each hero, verb and goal of lines such as "dog: find bone ball; home house"."""
    for heroes, deeds in (line.split(":") for line in lines.splitlines()):
        for verb, *goals in map(str.split, deeds.split(";")):
            yield from itertools.product(heroes.split(), [verb], goals)
