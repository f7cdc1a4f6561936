"""Searches over a place and the keys held, which share no code with the package."""

from collections import deque


def explore(start, ways_from, keys, locks):
    """Return each state that can be reached, nearest first, with the state before it.

    `keys` maps a place to its key, and `locks` maps a place or a pair of places to a lock.
    """
    came, queue = {(start, frozenset()): None}, deque([(start, frozenset())])
    while queue:
        here, held = state = queue.popleft()
        for there in ways_from(here):
            lock = locks.get(there) or locks.get(frozenset([here, there]))
            onward = there, held | {keys[there]} if there in keys else held
            if (lock is None or lock in held) and onward not in came:
                came[onward] = state
                queue.append(onward)
    return came


def walk_to(came, goals):
    """Return the places of a shortest walk to any of the goals, or None."""
    walk, state = [], next((each for each in came if each[0] in goals), None)
    while state:
        walk.append(state[0])
        state = came[state]
    return walk[::-1] or None


def tiles_in(block):
    """Return the `(x, y, floor)` of each tile of a block."""
    xs, ys = (
        range(block[at], block[at] + block[by]) for at, by in (["x", "width"], ["y", "height"])
    )
    return [(x, y, block["floor"]) for y in ys for x in xs]


def is_floor(level, x, y, floor):
    return not level["tiles"][(floor * level["height"] + y) * level["width"] + x]


def explore_tiles(level):
    """Explore a `.tiles.json`, by nothing but what it says."""
    keys, locks, stairs = (
        {tile: block[field] for block in level[name] for tile in tiles_in(block)}
        for name, field in [("keys", "id"), ("locks", "id"), ("stairs", "to_floor")]
    )

    def ways_from(tile):
        x, y, floor = tile
        near = [(x + 1, y, floor), (x - 1, y, floor), (x, y + 1, floor), (x, y - 1, floor)]
        near += [(x, y, stairs[tile])] if tile in stairs else []
        return [each for each in near if is_floor(level, *each)]

    return explore(tiles_in(level["start"])[0], ways_from, keys, locks)


def walk_on_tiles(level):
    """Return a shortest walk through a `.tiles.json`, or None."""
    return walk_to(explore_tiles(level), tiles_in(level["finishes"][0]))
