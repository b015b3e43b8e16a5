"""The values that every function of the library is tried on, and how its effects are shown."""

# ruff: noqa: F821

VALUES = [
    lambda: 0,
    lambda: 1,
    lambda: 2,
    lambda: -1,
    lambda: 25,
    lambda: -(2**64),
    lambda: 3**700,
    lambda: True,
    lambda: None,
    lambda: 2.0,
    lambda: -0.75,
    lambda: math.inf,
    lambda: "",
    lambda: "a",
    lambda: "b a\tba ",
    lambda: "-010",
    lambda: "03d",
    lambda: "é'{1}{0}",
    lambda: (),
    lambda: (2, 1),
    lambda: ("a", "b"),
    lambda: ((1, 2), (0, 5), (1, 1)),
    lambda: [],
    lambda: [1, 2, 2, 9],
    lambda: [9, 0, 1, 17, 1.0],
    lambda: [[1, 2], [0, 1]],
    lambda: [frozenset([1, 2]), frozenset([3]), frozenset([2]), frozenset([1])],
    lambda: range(0),
    lambda: range(17, 0, -8),
    lambda: set(),
    lambda: {1},
    lambda: set([17, 9, 1, 2, 0.25, 33]),
    lambda: frozenset([9, 1]),
    lambda: {},
    lambda: {9: 1, 1: 2, 2: 0},
    lambda: {97: "xy", 98: None},
    lambda: {9: 1, 17: 2}.keys(),
    lambda: {1: 2, 2: 1}.items(),
    lambda: {1: 2, 2: 2}.values(),
    lambda: Counter([1, 2, 2]),
    lambda: Counter({2: 3, 9: -1, 1: 1, 0: 0}),
    lambda: defaultdict(list, {1: 2}),
    lambda: OrderedDict([(1, 1), (2, 2)]),
    lambda: OrderedDict([(2, 2), (1, 1)]),
    lambda: deque([1, 2, 0]),
    lambda: deque([2, 1], 2),
    lambda: iter([1, 9, 1, 2, 17]),
    lambda: (v for v in [(1, 2), (2, 0), (1, 3)]),
    lambda: abs,
    lambda: int,
    lambda: (dict, tuple),
    lambda: lambda *v: v[-1] % 2,
]
ITERATORS = (46, 47)
CONTAINERS = (list, tuple, deque)
arguments = []


def small(v):
    """Spares CPython a power that never ends."""
    return v % 5 if type(v) is int and abs(v) > 99 else v


def is_steady(v):
    """Whether its hash is the same in every run of CPython."""
    if isinstance(v, (tuple, frozenset)):
        return all(map(is_steady, v))
    return isinstance(v, (int, float))


def show(v):
    for index, argument in arguments:
        if callable(v) and not isinstance(v, tuple) or index in ITERATORS and v is argument:
            return "..."
    if isinstance(v, (set, frozenset)):
        items = [show(item) for item in v]
        return type(v), items if all(map(is_steady, v)) else sorted(map(repr, items))
    if isinstance(v, dict):
        return type(v), [show(item) for item in v.items()]
    return (type(v), [show(item) for item in v]) if isinstance(v, CONTAINERS) else v


def disturb():
    for _, v in arguments:
        if isinstance(v, (list, deque)):
            v.append(4)
        elif isinstance(v, dict) and 2 in v:
            v[2] = 4


def lazy(items):
    """Reads an iterator while its sources change, and then past its end."""
    first = [next(items, 7)] if arguments[-1][0] % 2 else []
    disturb()
    return first, list(islice(items, 9)), next(items, 7), next(items, 7)


def splice(items, at, new):
    items[at:2] = new


def cut(items, at, step):
    del items[at::step]


def unpack(items):
    first, *rest = items
    return first, rest


def shares(pair, item):
    is_mutable = isinstance(item, (list, set, dict, deque))
    return is_mutable and (pair[0] is pair[1], pair[0] is item)


def probe(function, choice):
    """The result, and what has become of the arguments."""
    arguments.clear()
    for _ in range(FUNCTIONS[function][0]):
        choice, index = divmod(choice, len(VALUES))
        arguments.append((index, VALUES[index]()))
    result = show(FUNCTIONS[function][1](*[v for _, v in arguments]))
    return result, [list(v) if index in ITERATORS else show(v) for index, v in arguments]
