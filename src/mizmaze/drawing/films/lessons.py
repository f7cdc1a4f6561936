"""What is said beside each film: the algorithm's numbered rules, and the key to its signs."""

from mizmaze.drawing.films.film import DROPPED, FOCUS, HELD, SOLID, Lesson

_SETS = "Cells with the same color and number are one set: a path already joins them."
_EDGES = "Toss no coin at an edge: the top row opens east, and the right side north."
WOVEN = "A bridge or a tunnel is carved with its two ends, and the three count as one cell."
_START = "Begin at a random cell."

CARVING = {
    "backtracker": Lesson(
        "Recursive backtracker",
        (
            _START,
            "If it has an unvisited neighbor, carve to a random one, and push that on the stack.",
            "If not, pop the stack, which goes back a step. Stop when the stack is empty.",
        ),
        "On the stack",
        {HELD: "The stack"},
    ),
    "eller": Lesson(
        "Eller's",
        (
            "Begin a row. Each cell with no way in from above is a set of its own.",
            "Toss a coin for each two neighbors in different sets, and perhaps join them.",
            "Give every set at least one way down, so that none is cut off.",
            "In the last row, toss no coins: join all that are in different sets. "
            "No row comes after it that could.",
        ),
        "Sets in the row",
        {},
        _SETS,
    ),
    "kruskal": Lesson(
        "Kruskal's",
        (
            "Every cell is a set of its own. Take the walls in random order.",
            "If a wall lies between two sets, open it, and make them one.",
            "If not, leave it, since opening it would make a loop.",
        ),
        "Sets",
        {},
        _SETS,
    ),
    "hunt-and-kill": Lesson(
        "Hunt-and-kill",
        (
            _START,
            "Walk to a random unvisited neighbor, for as long as there is one.",
            "Then hunt, from the top, for an unvisited cell beside the maze.",
            "Join it to the maze, and walk from there.",
        ),
        "In the walk",
        {HELD: "The walk", DROPPED: "Hunted"},
    ),
    "wilson": Lesson(
        "Wilson's",
        (
            "A random cell is the whole maze so far.",
            "Begin a walk at a cell outside the maze.",
            "Step to any neighbor, at random.",
            "If the walk meets itself, rub out the loop.",
            "When it meets the maze, carve along it.",
        ),
        "In the walk",
        {HELD: "The walk", DROPPED: "Rubbed out"},
    ),
    "prim": Lesson(
        "Prim's",
        (
            "Begin at a random cell. Its neighbors are the frontier.",
            "Join a random cell of the frontier to the maze, and add its new neighbors.",
        ),
        "In the frontier",
        {HELD: "The frontier"},
    ),
    "growing-tree": Lesson(
        "Growing tree",
        (
            "Begin with a random cell in the list of active ones.",
            "Pick an active cell, and carve to an unvisited neighbor, which becomes active.",
            "If it has none, it leaves the list.",
        ),
        "Active cells",
        {HELD: "Active"},
    ),
    "aldous-broder": Lesson(
        "Aldous-Broder",
        (_START, "Step to any neighbor, at random.", "If it is new, open the way into it."),
        "Cells left",
        {},
    ),
    "puzzle": Lesson(
        "Puzzle",
        (
            "Begin at the start.",
            "Lay a route that wanders to the finish.",
            "Grow decoys from it, a step each in turn, until no cell is left.",
        ),
        "Steps of the route",
        {HELD: "The route"},
    ),
    "sidewinder": Lesson(
        "Sidewinder",
        (
            "Take the rows in turn, and toss a coin for each cell.",
            "Heads: open east, which makes the run longer.",
            "Tails: end the run, and open north from a random cell of it.",
            _EDGES,
        ),
        "Passages",
        {FOCUS: "The row"},
    ),
    "binary-tree": Lesson(
        "Binary tree",
        ("Toss a coin for each cell.", "Heads: open east.", "Tails: open north.", _EDGES),
        "Passages",
        {},
    ),
    "division": Lesson(
        "Recursive division",
        (
            "Take a chamber that is more than one cell wide and high.",
            "Split it in two by a wall with one door. Each half is a chamber.",
        ),
        "Walls built",
        {FOCUS: "The chamber"},
    ),
}
OWN_CARVING = Lesson("Your own", ("Open each wall that it yields.",), "Passages", {})

SOLVING = {
    "shortest": Lesson(
        "Breadth first",
        (
            "Put the start in a queue.",
            "Take the oldest cell from the queue, and add each new cell that it leads to.",
            "At the finish, trace the way back. It is a shortest one.",
        ),
        "In the queue",
        {HELD: "The queue", DROPPED: "Searched"},
    ),
    "backtracker": Lesson(
        "Depth first, with a stack",
        (
            "Push the start on a stack.",
            "If the top cell leads to a new one, push that.",
            "If not, pop it.",
            "At the finish, the stack is the solution.",
        ),
        "On the stack",
        {HELD: "The stack", DROPPED: "Dead end"},
        "It tries the same cells as recursion does. But the stack is a list of its own, which "
        "can be any length, and holds the whole answer the moment the finish is reached.",
    ),
    "recursive": Lesson(
        "Depth first, by recursion",
        (
            "Call explore(start).",
            "explore(cell) calls itself for each new cell that it leads to, and waits.",
            "If none of those finds the finish, it returns False.",
            "At the finish it returns True, and so does each call that was waiting.",
        ),
        "Calls waiting",
        {HELD: "Calls waiting", DROPPED: "Returned False"},
        "It tries the same cells as a stack does. But the way is kept only in the waiting calls, "
        "so the answer comes back one return at a time, and a deep maze needs as many calls.",
    ),
    "astar": Lesson(
        "A*",
        (
            "Estimate a cell by the steps to it, plus the steps on if there were no walls.",
            "Take the waiting cell with the least estimate. The cells it leads to now wait.",
            "When the finish is taken, trace the way back. It is a shortest one.",
        ),
        "Waiting",
        {HELD: "Waiting", DROPPED: "Searched"},
    ),
    "wall-follower": Lesson(
        "Wall follower",
        (
            "Put your right hand on the wall.",
            "Take the rightmost passage, which at a dead end leads back.",
            "At the finish, the walk without its detours is the way. With loops it may never come.",
        ),
        "Steps walked",
        {HELD: "The way so far", DROPPED: "A detour"},
    ),
    "tremaux": Lesson(
        "Trémaux's",
        (
            "Chalk each passage every time that you walk it.",
            "Take a passage with no mark, if there is one.",
            "If there is none, or it led to a known cell, go back, which makes a second mark.",
            "At the finish, the passages with one mark are the way.",
        ),
        "Steps walked",
        {HELD: "One mark", DROPPED: "Two marks"},
    ),
    "dead-end-fill": Lesson(
        "Dead-end filling",
        (
            "Find a dead end that is neither the start nor the finish.",
            "Fill it in, and go on filling as far as its junction.",
            "When none is left, follow what is still open.",
        ),
        "Filled",
        {SOLID: "Filled"},
    ),
}
OWN_SOLVING = Lesson(
    "Your own",
    ("Look at each cell that it yields.", "Show the path that it returns."),
    "Looked at",
    {DROPPED: "Looked at"},
)
