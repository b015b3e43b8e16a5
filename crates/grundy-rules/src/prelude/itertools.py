# `itertools`. builtins.py explains the names, `_begin` and `_relay`.
# ruff: noqa
# mypy: ignore-errors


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


def _itertools_branch(items, link):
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
    return tuple([_itertools_branch(items, link) for _ in range(n)])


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


def _itertools_how_many(r):
    if _size(r) < 0:
        _raise("cannot choose a negative number of items", "test for that first")
    return +r


def itertools_product(*sources, repeat=1):
    pools = [_pool(source) for source in sources] * repeat if _itertools_how_many(repeat) else []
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


def _itertools_choose(pool, r, gap):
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
    pool, r = _pool(iterable), _itertools_how_many(r)
    _begin()
    yield from _itertools_choose(pool, r, 1)


def itertools_combinations_with_replacement(iterable, r):
    pool, r = _pool(iterable), _itertools_how_many(r)
    _begin()
    yield from _itertools_choose(pool, r, 0)


def itertools_permutations(iterable, r=None):
    pool = tuple(iterable)
    r = len(pool) if r is None else _itertools_how_many(r)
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


def _itertools_product_2(first, second):
    first, second = _pool(first), _pool(second)
    for a in first:
        for b in second:
            yield a, b


def _itertools_combinations_2(items, r):
    pool = _pool(items)
    for i in range(len(pool)):
        for j in range(i + 1, len(pool)):
            yield pool[i], pool[j]


def _itertools_combinations_with_replacement_2(items, r):
    pool = _pool(items)
    for i in range(len(pool)):
        for j in range(i, len(pool)):
            yield pool[i], pool[j]
