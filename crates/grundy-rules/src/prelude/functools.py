# `functools`, named as in builtins.py.
# ruff: noqa
# mypy: ignore-errors


def functools_reduce(function, items, total=_absent, /):
    for item in items:
        total = item if total is _absent else function(total, item)
    if total is _absent:
        _raise("there is nothing to reduce", "give `reduce` a starting value")
    return total


def _functools_function_only(function):
    if not callable(function):
        _raise("expected a function", "name one without calling it")
    return function


def functools_partial(function, /, *first, **fixed):
    _functools_function_only(function)
    return lambda *rest, **named: function(*first, *rest, **(fixed | named))


def _functools_cached(function, maxsize, typed):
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
    return _functools_cached(_functools_function_only(function), None, False)


def functools_lru_cache(maxsize=128, typed=False):
    if maxsize is None or isinstance(maxsize, int):
        return lambda function: _functools_cached(
            _functools_function_only(function), maxsize, typed
        )
    return _functools_cached(_functools_function_only(maxsize), 128, typed)


def functools_wraps(wrapped):
    return lambda wrapper: wrapper
