"""Run the tutorial's code, and keep its pictures."""

import contextlib
import re
import shutil
import tempfile

from gallery import IMAGES, sheet
from PIL import Image

import mizmaze
from mizmaze.cli import run


def main():
    (IMAGES / "tutorial").mkdir(exist_ok=True)
    text, names = (IMAGES.parent / "tutorial.md").read_text("utf-8"), {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        exec("\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", text)), names)
        for name in "carving.gif", "search.gif":
            shutil.copy(name, IMAGES / "tutorial")
        names["trials"].save(IMAGES / "tutorial/compared.png", mizmaze.Style(dpi=100))
        sheet(
            "tutorial/grids",
            [Image.open(f"{name}.png") for name in ("round", "cat")],
            2,
            (350, 350),
        )
        mizmaze.generate(16, algorithm="wilson", braid=0.3, seed=3).with_ends().save("a.json")
        run(["solve", "a.json", "--compare", "--dpi", "100", "-o", str(IMAGES / "solvers.png")])
    both = [
        mizmaze.generate(12, 8, algorithm=names[n], seed=1) for n in ("eller", "without_the_rule")
    ]
    sheet("tutorial/eller", both, 2, (450, 330), heatmap=True)


if __name__ == "__main__":
    main()
