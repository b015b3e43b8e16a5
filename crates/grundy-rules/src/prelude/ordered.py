# `bisect` and `heapq`, named as in builtins.py.
# ruff: noqa
# mypy: ignore-errors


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


def _heapq_heap(heap):
    if not isinstance(heap, list):
        _raise("a heap has to be a list", "convert it with `list(...)`")
    return heap


def _heapq_rise(heap, top, at):
    while at > top and heap[at] < heap[(at - 1) // 2]:
        parent = (at - 1) // 2
        heap[at], heap[parent], at = heap[parent], heap[at], parent


def _heapq_sink(heap, top):
    at = top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at], heap[child], at = heap[child], heap[at], child
    _heapq_rise(heap, top, at)


def heapq_heappush(heap, item, /):
    _heapq_heap(heap).append(item)
    _heapq_rise(heap, 0, len(heap) - 1)


def heapq_heappop(heap, /):
    item = _heapq_heap(heap).pop()
    return heapq_heapreplace(heap, item) if heap else item


def heapq_heapreplace(heap, item, /):
    item, heap[0] = _heapq_heap(heap)[0], item
    _heapq_sink(heap, 0)
    return item


def heapq_heappushpop(heap, item, /):
    return heapq_heapreplace(heap, item) if _heapq_heap(heap) and heap[0] < item else item


def heapq_heapify(heap, /):
    for top in reversed(range(len(_heapq_heap(heap)) // 2)):
        _heapq_sink(heap, top)


def _heapq_first(n, items, key, reverse):
    # CPython compares other pairs, so only a total order is sure to give its result.
    items = iter(items)
    return _sort(list(items), key, reverse, True)[:n] if operator_index(n) > 0 else []


def heapq_nsmallest(n, iterable, key=None):
    return _heapq_first(n, iterable, key, False)


def heapq_nlargest(n, iterable, key=None):
    return _heapq_first(n, iterable, key, True)
