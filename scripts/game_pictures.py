"""Draw the picture in docs/games.md."""

from pathlib import Path

import mizmaze

if __name__ == "__main__":
    level = mizmaze.generate(dungeon=True, keys=3, sparse=0.8, seed=5)
    level.save(Path(__file__).parents[1] / "docs/images/dungeon.png", cell_size=24)
