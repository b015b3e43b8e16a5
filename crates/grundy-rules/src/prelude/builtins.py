# The part of Python's library that is lazy, takes keywords or calls the rules' own functions.
# It is compiled with the rules, so a loop over one of these generators costs no calls.
#
# `itertools.chain` is named `itertools_chain`, and the method `sort` is `method_sort`. A function
# that is also written in Rust is its twin: it takes the calls with keywords, and those that have
# to read an iterator an item at a time.
#
# A generator here runs at its call, up to `_begin(...)`, which turns the variables that it names
# into iterators. `_relay(...)` does the same for one that, as CPython's, asks its sources again
# whenever it is asked for an item past its end.
# ruff: noqa
# mypy: ignore-errors

math_inf = 1e999
math_pi = 3.141592653589793
math_e = 2.718281828459045
sys_maxsize = 9223372036854775807
sys_stderr = None
typing_checking = False
string_digits = "0123456789"
string_ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
string_ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
string_ascii_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _typing_cast(type, value):
    return value


def _typing_TypeVar(name, *constraints, **options):
    pass


def _absent():
    """Stands for an argument that is not given."""


def _retry(function, arguments, iterator):
    if not [1 for argument in arguments if argument is iterator]:
        _refuse("an iterator here", "convert it with `tuple(...)`")
    size = len(arguments[0]) if isinstance(arguments[0], (list, set)) else None
    items = [item for item in iterator]
    if size is not None and size != len(arguments[0]):
        _refuse("a generator that changes what it is combined with", "make a list of it first")
    return function(*[items if argument is iterator else argument for argument in arguments])


def _refuse(what, hint):
    _raise("rule files cannot use " + what, hint)


def _outliving(items):
    for item in items:
        yield item
    _refuse(
        "an iterator from the top level to its end, as later positions would find it empty",
        "keep its items: `list(...)`",
    )


def _feed(function, step, target, sources):
    """`function(target, source)` for each source, where an iterator sees each `step`."""
    for source in sources:
        if _is_iterator(source) or isinstance(source, (list, tuple)):
            function(target, ())
            for item in source:
                step(target, item)
            source = ()
        function(target, source)
    return target


def method_extend(target, source, /):
    _feed(method_extend, _put, target, [source])


def method_extendleft(target, source, /):
    _feed(method_extendleft, method_appendleft, target, [source])


def operator_iadd(target, source, /):
    return _feed(operator_iadd, _put, target, [source])


def operator_ior(target, source, /):
    return (
        _feed(operator_ior, _put, target, [source]) if isinstance(target, dict) else target | source
    )


def method_update(target, /, *sources, **named):
    if not isinstance(target, set) and len(sources) > 1 or isinstance(target, set) and named:
        _raise("`update` does not take these arguments", "give it one collection")
    _feed(method_update, _put, target, [*sources, named] if named else sources)


def method_subtract(counter, source=(), /, **named):
    _feed(method_subtract, lambda counter, key: counter.subtract([key]), counter, [source, named])


def method_difference_update(target, /, *sources):
    _feed(method_difference_update, method_discard, target, sources)


def _shared(own, source):
    """The items of `source` that `own` has. An iterator is read until those are all of `own`."""
    if not _is_iterator(source):
        return source
    found = {}
    for item in source:
        if item in own:
            found[item] = None
            if len(found) >= len(own):
                break
    return list(found)


def method_intersection(own, /, *sources):
    for source in sources:
        own = own.intersection(_shared(own, source))
    return own


def method_intersection_update(own, /, *sources):
    common, kept = own, []
    for source in sources:
        kept.append(_shared(common, source))
        common = common.intersection(kept[-1])
    own.intersection_update(*kept)


def method_issuperset(own, source, /):
    return all(own.issuperset([item]) for item in source)


def method_isdisjoint(own, source, /):
    return all(own.isdisjoint([item]) for item in source)


def operator_contains(items, wanted, /):
    for item in items:
        if item == wanted:
            return True
    return False


def operator_getitem(table, key, /):
    table[key] = value = _factory(table)()
    return value


def _extreme(greatest, items, key, default):
    if len(items) != 1 and (default is not _absent or not items):
        _raise("`min` and `max` take several values, or one collection and a default", "drop one")
    found = False
    for item in items[0] if len(items) == 1 else items:
        size = item if key is None else key(item)
        if not found or (size > best_size if greatest else size < best_size):
            found, best, best_size = True, item, size
    return best if found else max(()) if default is _absent else default


def min(*items, key=None, default=_absent):
    return _extreme(False, items, key, default)


def max(*items, key=None, default=_absent):
    return _extreme(True, items, key, default)


def sum(items, /, start=0):
    start = sum((), start)
    for item in items:
        start = start + item
    return start


def pow(base, exp, mod=None):
    return pow(base, exp, mod)


def round(number, ndigits=None):
    return round(number, ndigits)


def int(x, /, base):
    return int(x, base)


def _filled(table, items, named):
    table.update(items, **named)
    return table


def dict(items=(), /, **named):
    return _filled({}, items, named)


def collections_Counter(items=(), /, **named):
    return _filled(collections_Counter(), items, named)


def collections_OrderedDict(items=(), /, **named):
    return _filled(collections_OrderedDict(), items, named)


def collections_defaultdict(factory=None, items=(), /, **named):
    return _filled(collections_defaultdict(factory), items, named)


def collections_deque(iterable=(), maxlen=None):
    queue = collections_deque((), maxlen)
    queue.extend(iterable)
    return queue


def method_popitem(table, /, last):
    return table.popitem(last)


def method_move_to_end(table, /, key, last=True):
    table.move_to_end(key, last)


def _sort(items, key, reverse, is_total=False):
    keys = items.copy() if key is None else [key(item) for item in items]
    if _size(reverse):
        items.reverse()
        keys.reverse()
    _sort_by(items, keys, is_total)
    if reverse:
        items.reverse()
    return items


def sorted(items, /, *, key=None, reverse=False):
    return _sort(list(items), key, reverse)


def method_sort(items, /, *, key=None, reverse=False):
    # As in CPython, the list is empty while its keys are found.
    taken, items[:] = items[:], ()
    _sort(taken, key, reverse)
    if items:
        _raise("the list changed while it was being sorted", "use `sorted`")
    items[:] = taken


def method_split(text, /, sep=None, maxsplit=-1):
    return text.split(sep, maxsplit)


def method_rsplit(text, /, sep=None, maxsplit=-1):
    return text.rsplit(sep, maxsplit)


def any(items, /):
    for item in items:
        if item:
            return True
    return False


def all(items, /):
    for item in items:
        if not item:
            return False
    return True


def iter(function, sentinel, /):
    _begin()
    while (item := function()) != sentinel:
        yield item


def next(items, default=_absent, /):
    if not _is_iterator(items):
        _raise("`next` needs an iterator", "make one with `iter(...)`")
    for item in items:
        return item
    if default is _absent:
        _raise("there is no next item", "give `next` a default as its second argument")
    return default


def enumerate(iterable, start=0):
    start = operator_index(start)
    _relay(iterable)
    for item in iterable:
        start += 1
        yield start - 1, item


def zip(*sources, strict=False):
    sources = [iter(source) for source in sources]
    _relay()
    while sources:
        row = []
        for source in sources:
            for item in source:
                row.append(item)
                break
            else:
                if strict and (row or any(True for rest in sources[1:] for _ in rest)):
                    _raise("the arguments of `zip` differ in length", "drop `strict=True`")
                return
        yield tuple(row)


def map(function, items, /, *more):
    if more:
        items = zip(items, *more)
    _relay(items)
    for item in items:
        yield function(*item) if more else function(item)


def filter(function, items, /):
    _relay(items)
    for item in items:
        if item if function is None else function(item):
            yield item


def print(*values, sep=None, end=None, file=None, flush=False):
    pass


def sys_setrecursionlimit(limit, /):
    pass


def grundy_rules(function, /):
    return function


def dict_fromkeys(keys, value=None, /):
    return {key: value for key in keys}


def collections_OrderedDict_fromkeys(iterable, value=None):
    return collections_OrderedDict(dict_fromkeys(iterable, value))


def str_maketrans(old, new=_absent, deleted="", /):
    if new is _absent:
        if type(old) is not dict:
            _raise("a table is made from a dict, or from two strings", "give it those")
        return {
            ord(key) if isinstance(key, str) else operator_index(key): value
            for key, value in old.items()
        }
    table = {ord(a): ord(b) for a, b in zip(old + "", new + "", strict=True)}
    return table | {ord(c): None for c in deleted + ""}


def method_translate(text, table, /):
    if type(table) is not dict:
        _refuse("this kind of table", "make one with `str.maketrans`")
    parts = [table.get(ord(c), c) for c in text + ""]
    return "".join([chr(it) if isinstance(it, int) else it for it in parts if it is not None])


def method_most_common(counter, /, n=None):
    items, count = _counter(counter).items(), lambda item: item[1]
    return sorted(items, key=count, reverse=True) if n is None else heapq_nlargest(n, items, count)


def method_elements(counter, /):
    items = _counter(counter).items()
    _begin(items)
    for key, count in items:
        for _ in range(count):
            yield key


def method_total(counter, /):
    return sum(_counter(counter).values())


def math_prod(items, /, *, start=1):
    for item in items:
        start = start * item
    return start


def operator_itemgetter(key, /, *more):
    if more:
        return lambda items: (items[key], *[items[other] for other in more])
    return lambda items: items[key]


def operator_concat(a, b, /):
    if not isinstance(a, (list, tuple, str, collections_deque)):
        _raise("only sequences can be concatenated", "use `operator.add`")
    return a + b


def operator_countOf(items, wanted, /):
    return sum(1 for item in items if item == wanted)


def operator_indexOf(items, wanted, /):
    for index, item in enumerate(items):
        if item == wanted:
            return index
    return ().index(wanted)
