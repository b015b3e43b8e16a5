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


def functools_reduce(function, items, total=_absent, /):
    for item in items:
        total = item if total is _absent else function(total, item)
    if total is _absent:
        _raise("there is nothing to reduce", "give `reduce` a starting value")
    return total


def _function_only(function):
    if not callable(function):
        _raise("expected a function", "name one without calling it")
    return function


def functools_partial(function, /, *first, **fixed):
    _function_only(function)
    return lambda *rest, **named: function(*first, *rest, **(fixed | named))


def _cached(function, maxsize, typed):
    maxsize = None if maxsize is None else _size(max(maxsize, 0))

    # `_recall` finds the table among the defaults.
    def cached(*arguments, _memo={} if maxsize is None else collections_OrderedDict(), **named):
        key = _cache_key(*arguments)
        if named or typed:
            types = [type(it) for it in (*arguments, *named.values())] if typed else ()
            key = (cached, arguments, *named.items(), *types)
        value = _memo.get(key, _absent)
        if value is _absent:
            value = function(*arguments, **named)
            if _is_iterator(value):
                _refuse(
                    "a cache of generators, as every call but the first would find one used up",
                    "remove the cache, or return a list",
                )
            _memo.setdefault(key, value)
            if maxsize is None:
                _memo[key] = value
            elif len(_memo) > maxsize:
                _memo.popitem(False)
        elif maxsize is not None:
            _memo.move_to_end(key)
        return value

    if maxsize == 0:
        return lambda *arguments, **named: function(*arguments, **named)
    return cached


def functools_cache(function, /):
    return _cached(_function_only(function), None, False)


def functools_lru_cache(maxsize=128, typed=False):
    if maxsize is None or isinstance(maxsize, int):
        return lambda function: _cached(_function_only(function), maxsize, typed)
    return _cached(_function_only(maxsize), 128, typed)


def functools_wraps(wrapped):
    return lambda wrapper: wrapper


def _bisect(a, x, lo, hi, key, is_left):
    if not isinstance(a, (list, tuple, range, str, collections_deque)):
        _refuse("`bisect` on this value", "give it a sorted list")
    if _size(lo) < 0:
        _raise("`lo` is negative", "use 0 or more")
    lo, hi = +lo, len(a) if hi is None or _size(hi) == -1 else hi
    while lo < hi:
        middle = (lo + hi) // 2
        item = a[middle] if key is None else key(a[middle])
        if item < x if is_left else not x < item:
            lo = middle + 1
        else:
            hi = middle
    return lo


def bisect_bisect_left(a, x, lo=0, hi=None, *, key=None):
    return _bisect(a, x, lo, hi, key, True)


def bisect_bisect_right(a, x, lo=0, hi=None, *, key=None):
    return _bisect(a, x, lo, hi, key, False)


def bisect_insort_left(a, x, lo=0, hi=None, *, key=None):
    a.insert(_bisect(a, x if key is None else key(x), lo, hi, key, True), x)


def bisect_insort_right(a, x, lo=0, hi=None, *, key=None):
    a.insert(_bisect(a, x if key is None else key(x), lo, hi, key, False), x)


def _heap(heap):
    if not isinstance(heap, list):
        _raise("a heap has to be a list", "convert it with `list(...)`")
    return heap


def _rise(heap, top, at):
    while at > top and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent], at = heap[parent], heap[at], parent


def _sink(heap, top):
    at = top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child], at = heap[child], heap[at], child
    _rise(heap, top, at)


def heapq_heappush(heap, item, /):
    _heap(heap).append(item)
    _rise(heap, 0, len(heap) - 1)


def heapq_heappop(heap, /):
    item = _heap(heap).pop()
    return heapq_heapreplace(heap, item) if heap else item


def heapq_heapreplace(heap, item, /):
    item, heap[0] = _heap(heap)[0], item
    _sink(heap, 0)
    return item


def heapq_heappushpop(heap, item, /):
    return heapq_heapreplace(heap, item) if _heap(heap) and heap[0] < item else item


def heapq_heapify(heap, /):
    for top in reversed(range(len(_heap(heap)) // 2)):
        _sink(heap, top)


def _first(n, items, key, reverse):
    # CPython compares other pairs, so only a total order is sure to give its result.
    items = iter(items)
    return _sort(list(items), key, reverse, True)[:n] if operator_index(n) > 0 else []


def heapq_nsmallest(n, iterable, key=None):
    return _first(n, iterable, key, False)


def heapq_nlargest(n, iterable, key=None):
    return _first(n, iterable, key, True)


def itertools_count(start=0, step=1):
    if not (isinstance(start, (int, float)) and isinstance(step, (int, float))):
        _raise("`count` takes numbers", "use `repeat` for other values")
    if isinstance(start, int) and step == 1 and isinstance(step, int):
        start = +start
    _begin()
    while True:
        yield start
        start = start + step


def itertools_cycle(items, /):
    seen = []
    _begin(items)
    for item in items:
        seen.append(item)
        yield item
    while seen:
        for item in seen:
            yield item


def itertools_repeat(object, times=_absent):
    times = None if times is _absent else _size(times)
    _begin()
    while times is None or (times := times - 1) >= 0:
        yield object


def itertools_chain(*sources):
    for source in sources:
        for item in source:
            yield item


def itertools_chain_from_iterable(sources, /):
    _begin(sources)
    for source in sources:
        for item in source:
            yield item


def itertools_accumulate(iterable, func=None, *, initial=None):
    total, started = initial, initial is not None
    _relay(iterable)
    if initial is not None:
        initial = None
        yield total
    for item in iterable:
        total = item if not started else total + item if func is None else func(total, item)
        started = True
        yield total


def itertools_compress(data, selectors):
    _relay(data, selectors)
    for item, selected in zip(data, selectors):
        if selected:
            yield item


def itertools_takewhile(test, items, /):
    stopped = False
    _relay(items)
    if not stopped:
        for item in items:
            if stopped := not test(item):
                return
            yield item


def itertools_dropwhile(test, items, /):
    dropping = True
    _relay(items)
    for item in items:
        dropping = dropping and bool(test(item))
        if not dropping:
            yield item


def itertools_filterfalse(test, items, /):
    _relay(items)
    for item in items:
        if not (item if test is None else test(item)):
            yield item


def itertools_starmap(function, rows, /):
    _relay(rows)
    for row in rows:
        yield function(*row)


def itertools_islice(items, first, stop=_absent, step=None, /):
    if stop is _absent:
        first, stop = 0, first
    first = 0 if first is None else _size(first)
    step, index = 1 if step is None else _size(step), 0
    if first < 0 or step < 1 or stop is not None and _size(stop) < 0:
        _raise("`islice` cannot count backward", "slice a list instead")
    _begin(items)
    if stop is None or max(first, stop) > 0:
        for item in items:
            if index >= first and (index - first) % step == 0 and (stop is None or index < stop):
                yield item
            index += 1
            if stop is not None and index >= max(first, stop):
                return


def _branch(items, link):
    """One of the iterators of `tee`. A link is empty, or an item and the next link."""
    _relay()
    while True:
        if not link:
            for item in items:
                link += item, []
                break
            else:
                return
        item, link = link
        yield item


def itertools_tee(items, n=2, /):
    if _size(n) < 0:
        _raise("`tee` cannot make a negative number of iterators", "test for that first")
    items, link = iter(items) if n else None, []
    return tuple([_branch(items, link) for _ in range(n)])


def itertools_pairwise(items, /):
    started = False
    _begin(items)
    for item in items:
        if started:
            yield last, item
        started, last = True, item


def itertools_batched(iterable, n):
    if n < 1:
        _raise("a batch has at least one item", "test for that first")
    items = iter(iterable)
    _begin()
    while batch := tuple(itertools_islice(items, n)):
        yield batch


def itertools_zip_longest(*sources, fillvalue=None):
    sources, active = [iter(source) for source in sources], len(sources)
    _begin()
    while active:
        row = []
        for index, source in enumerate(sources):
            item = fillvalue if source is None else next(source, sources)
            if item is sources:
                item, sources[index], active = fillvalue, None, active - 1
                if not active:
                    return
            row.append(item)
        yield tuple(row)


def itertools_groupby(iterable, key=None):
    # The groups share the source, the item that is held back, and the number of the open group.
    source, held, label, turn, target = iter(iterable), _absent, _absent, 0, _absent

    def step():
        nonlocal held, label
        for item in source:
            held, label = item, item if key is None else key(item)
            return True
        return False

    def group(own, target):
        nonlocal held, label
        _relay()
        while turn == own and (held is not _absent or step()) and label == target:
            item, held, label = held, _absent, _absent
            yield item

    _relay()
    while True:
        turn += 1
        while label is _absent or target is not _absent and label == target:
            if not step():
                return
        target = label
        yield target, group(turn, target)


def _how_many(r):
    if _size(r) < 0:
        _raise("cannot choose a negative number of items", "test for that first")
    return +r


def itertools_product(*sources, repeat=1):
    pools = [_pool(source) for source in sources] * repeat if _how_many(repeat) else []
    _begin()
    if not all(pools):
        return
    places = [0] * len(pools)
    row = [pool[0] for pool in pools]
    while True:
        yield tuple(row)
        i = len(pools) - 1
        while i >= 0 and places[i] == len(pools[i]) - 1:
            places[i], row[i] = 0, pools[i][0]
            i -= 1
        if i < 0:
            return
        places[i] += 1
        row[i] = pools[i][places[i]]


def _choose(pool, r, gap):
    """The rising choices of r places, each at least `gap` past the one before."""
    last = len(pool) - 1 - gap * (r - 1)
    if r > 0 and last < 0:
        return
    places = [gap * i for i in range(r)]
    row = [pool[place] for place in places]
    while True:
        yield tuple(row)
        i = r - 1
        while i >= 0 and places[i] == last + gap * i:
            i -= 1
        if i < 0:
            return
        place = places[i] + 1
        while i < r:
            places[i], row[i] = place, pool[place]
            i, place = i + 1, place + gap


def itertools_combinations(iterable, r):
    pool, r = _pool(iterable), _how_many(r)
    _begin()
    yield from _choose(pool, r, 1)


def itertools_combinations_with_replacement(iterable, r):
    pool, r = _pool(iterable), _how_many(r)
    _begin()
    yield from _choose(pool, r, 0)


def itertools_permutations(iterable, r=None):
    pool = tuple(iterable)
    r = len(pool) if r is None else _how_many(r)
    _begin()
    places, taken = [-1], [False] * len(pool)
    while places and r <= len(pool):
        place = len(pool)
        if len(places) > r:
            yield tuple([pool[place] for place in places[:r]])
        else:
            if places[-1] >= 0:
                taken[places[-1]] = False
            place = places[-1] + 1
            while place < len(pool) and taken[place]:
                place += 1
        if place == len(pool):
            places.pop()
        else:
            places[-1], taken[place] = place, True
            places.append(-1)


# The same for two sources or two items, without tuples or lists of places.


def _product_2(first, second):
    first, second = _pool(first), _pool(second)
    for a in first:
        for b in second:
            yield a, b


def _combinations_2(items, r):
    pool = _pool(items)
    for i in range(len(pool)):
        for j in range(i + 1, len(pool)):
            yield pool[i], pool[j]


def _combinations_with_replacement_2(items, r):
    pool = _pool(items)
    for i in range(len(pool)):
        for j in range(i, len(pool)):
            yield pool[i], pool[j]
