"""Gymnasium environments with a new maze at each reset. docs/research.md describes them.

Importing this module registers them as "mizmaze/Maze-v0".
"""

from mizmaze.errors import naming_packages

with naming_packages():
    import gymnasium

from mizmaze.envs.single import MazeEnv
from mizmaze.envs.vector import MazeVectorEnv

__all__ = ["MazeEnv", "MazeVectorEnv"]

gymnasium.register(
    "mizmaze/Maze-v0", "mizmaze.envs:MazeEnv", vector_entry_point="mizmaze.envs:MazeVectorEnv"
)
