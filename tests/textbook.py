"""Each algorithm as a textbook has it, given the same random draws as the real carver.

`around[cell]` lists a cell's neighbors by side, with None where there is none. Cells come in
reading order. Each function yields the pairs of cells that it joins.
"""

import collections
import hashlib
import heapq
import itertools
import struct

WORD = 2**32


class Draws:
    def __init__(self, seed):
        digest = hashlib.blake2b(f"carve {seed:x} 0".encode(), digest_size=16).digest()
        self.a, self.b, self.c, self.counter = struct.unpack("<4I", digest)
        self.pool = []

    def word(self):
        result = (self.a + self.b + self.counter) % WORD
        turned = self.c * 2**21 % WORD + self.c // 2**11
        self.a, self.b, self.c = self.b ^ self.b >> 9, self.c * 9 % WORD, (turned + result) % WORD
        self.counter = (self.counter + 1) % WORD
        return result

    def below(self, count):
        while True:
            number, rest = divmod(self.word() * count, WORD)
            if rest >= WORD % count:
                return number

    def cell(self, around):
        return list(around)[self.below(len(around))]

    def pick(self, options):
        return options[self.below(60) % len(options)]

    def neighbor(self, sides):
        while True:
            if len(sides) == 4 and not self.pool:
                word = self.word()
                self.pool = [word >> shift & 3 for shift in range(30, -1, -2)]
            side = self.pool.pop() if len(sides) == 4 else self.below(len(sides))
            if sides[side]:
                return sides[side]

    def coins(self, count):
        words = [self.word() for _ in range(0, count, 32)]
        return [words[x // 32] >> x % 32 & 1 for x in range(count)]


def among(around, cell, cells):
    return [other for other in around[cell] if other in cells]


def backtracker(around, draws):
    unvisited = set(around)

    def visit(cell):
        unvisited.remove(cell)
        while choices := among(around, cell, unvisited):
            other = draws.pick(choices)
            yield cell, other
            yield from visit(other)

    return visit(draws.cell(around))


def hunt_and_kill(around, draws):
    cell = draws.cell(around)
    visited = {cell}
    while len(visited) < len(around):
        if choices := among(around, cell, set(around) - visited):
            other, cell = cell, draws.pick(choices)
        else:
            cell = next(
                each for each in around if each not in visited and among(around, each, visited)
            )
            other = draws.pick(among(around, cell, visited))
        visited.add(cell)
        yield cell, other


def wilson(around, draws):
    visited = {draws.cell(around)}
    for first in around:
        walk = [first]
        while walk[-1] not in visited:
            cell = draws.neighbor(around[walk[-1]])
            walk = walk[: walk.index(cell) + 1] if cell in walk else [*walk, cell]
        visited.update(walk)
        yield from itertools.pairwise(walk)


def aldous_broder(around, draws):
    cell = draws.cell(around)
    visited = {cell}
    while len(visited) < len(around):
        other, cell = cell, draws.neighbor(around[cell])
        if cell not in visited:
            visited.add(cell)
            yield cell, other


def kruskal(around, draws):
    number = {cell: place for place, cell in enumerate(around)}
    walls = [
        (cell, other)
        for cell in around
        for other in around[cell]
        if number.get(other, -1) > number[cell]
    ]
    weight = {wall: draws.word() >> 3 for wall in walls}
    sets = {cell: {cell} for cell in around}
    for cell, other in sorted(walls, key=weight.get):
        if sets[cell] is not sets[other]:
            small, large = sorted([sets[cell], sets[other]], key=len)
            large |= small
            sets.update(dict.fromkeys(small, large))
            yield cell, other


def prim(around, draws):
    cell = draws.cell(around)
    visited, frontier = {cell}, []
    while frontier := frontier + among(around, cell, set(around) - visited - set(frontier)):
        chosen = draws.below(len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        cell = frontier.pop()
        yield cell, draws.pick(among(around, cell, visited))
        visited.add(cell)


def growing_tree(around, draws, pick="newest"):
    active = [draws.cell(around)]
    unvisited = set(around) - set(active)
    while active:
        if pick == "newest" or (pick == "mixed" and draws.below(2)):
            chosen = len(active) - 1
        else:
            chosen = 0 if pick == "oldest" else draws.below(len(active))
        if choices := among(around, active[chosen], unvisited):
            active.append(draws.pick(choices))
            unvisited.remove(active[-1])
            yield active[chosen], active[-1]
        elif chosen == len(active) - 1:
            active.pop()
        else:
            active[chosen] = active[0]
            del active[0]


def size(around):
    return (side + 1 for side in max(around))


def eller(around, draws, join=0.6, down=0.4):
    width, height = size(around)
    fresh = itertools.count()
    sets = [next(fresh) for _ in range(width)]
    for y in range(height):
        last = y == height - 1
        coins = [divmod(draws.word(), 65536) for _ in range(width)]
        for x in range(width - 1):
            if sets[x] != sets[x + 1] and (last or coins[x][1] < round(join * 65536)):
                sets = [sets[x] if each == sets[x + 1] else each for each in sets]
                yield (x, y), (x + 1, y)
        for x in range(0 if last else width):
            if sets.count(sets[x]) == 1 or coins[x][0] < round(down * 65536):
                yield (x, y), (x, y + 1)
            else:
                sets[x] = next(fresh)


def binary_tree(around, draws):
    width, height = size(around)
    for y in range(height):
        for x, coin in enumerate(draws.coins(width)):
            if choices := [other for other in around[x, y][:2] if other]:
                yield (x, y), choices[coin % len(choices)]


def sidewinder(around, draws):
    width, height = size(around)
    for y in range(height):
        run = []
        for x, coin in enumerate(draws.coins(width)):
            run.append(x)
            if x < width - 1 and (coin or y == 0):
                yield (x, y), (x + 1, y)
            elif y:
                door = run[draws.below(len(run))]
                yield (door, y), (door, y - 1)
                run = []


def division(around, draws):
    def divide(xs, ys):
        if len(xs) == 1 or len(ys) == 1:
            yield from itertools.pairwise(itertools.product(xs, ys))
        elif draws.below(len(xs) + len(ys)) < len(xs):
            cut, y = 1 + draws.below(len(xs) - 1), ys[draws.below(len(ys))]
            yield (xs[cut - 1], y), (xs[cut], y)
            yield from divide(xs[:cut], ys)
            yield from divide(xs[cut:], ys)
        else:
            cut, x = 1 + draws.below(len(ys) - 1), xs[draws.below(len(xs))]
            yield (x, ys[cut - 1]), (x, ys[cut])
            yield from divide(xs, ys[:cut])
            yield from divide(xs, ys[cut:])

    return divide(*map(range, size(around)))


# Solvers. `ways[cell]` lists where a cell's passages lead, by side, with None for a wall. Each
# returns its path, or None, and the cells that it looked at.


def astar(ways, start, finish, left):
    newest = itertools.count(0, -1)
    waiting, paths, seen = [(left(start), next(newest), start)], {start: [start]}, set()
    while waiting:
        *_, cell = heapq.heappop(waiting)
        if cell not in seen:
            seen.add(cell)
            if cell == finish:
                return paths[cell], seen
            for other in filter(None, ways[cell]):
                if other not in paths or len(paths[cell]) + 1 < len(paths[other]):
                    paths[other] = [*paths[cell], other]
                    heapq.heappush(waiting, (len(paths[cell]) + left(other), next(newest), other))
    return None, seen


def wall_follower(ways, start, finish, left):
    cell, behind, path, walked = start, 0, [start], set()
    while cell != finish:
        sides = ways[cell]
        other = next(filter(None, (sides[behind - turn] for turn in range(1, len(sides) + 1))))
        if (cell, other) in walked:
            return None, {cell for cell, _ in walked}
        walked.add((cell, other))
        cell, behind = other, ways[other].index(cell)
        path = path[: path.index(cell) + 1] if cell in path else [*path, cell]
    return path, {finish} | {cell for cell, _ in walked}


def tremaux(ways, start, finish, left):
    cell, marks, seen = start, collections.Counter(), {start}
    while cell != finish:
        other = min(filter(None, ways[cell]), key=lambda other: marks[frozenset((cell, other))])
        wall = frozenset((cell, other))
        turns_back = other in seen and not marks[wall]
        marks[wall] += 1 + turns_back
        seen.add(cell := cell if turns_back else other)
    return path_of(marks, start), seen


def path_of(marks, start):
    once, path = {wall for wall, count in marks.items() if count == 1}, [start]
    while onward := [wall for wall in once if path[-1] in wall]:
        once.remove(onward[0])
        path += onward[0] - {path[-1]}
    return path


def dead_end_fill(ways, start, finish, left):
    standing = set(ways)
    while dead := {
        cell for cell in standing - {start, finish} if len(standing & set(ways[cell])) <= 1
    }:
        standing -= dead
    paths, queue = {start: [start]}, [start]
    for cell in queue:
        for other in ways[cell]:
            if other in standing and other not in paths and finish not in paths:
                paths[other] = [*paths[cell], other]
                queue.append(other)
    return paths[finish], set(ways) - standing | set(paths)
