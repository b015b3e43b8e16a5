//! Each part of the subset, against CPython.

use grundy_rules::Engine;

use crate::support::assert_means_the_same;

pub const IMPORTS: &str = "from __future__ import annotations
import math, bisect, heapq, operator, string, sys, copy
import itertools as it
from itertools import *
from functools import cache, lru_cache, partial, reduce, wraps
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from typing import List, Optional, cast
";
const INPUTS: [(i128, i128); 6] = [(0, 0), (3, 2), (7, -3), (-5, 4), (12, 5), (2, 1)];

/// Each line is an expression in `a` and `b`.
#[test]
fn expressions_mean_what_they_do_in_cpython() {
    let program = |line| format!("{IMPORTS}def probe(a, b):\n    return {line}\n");
    let programs: Vec<String> = include_str!("expressions.txt").lines().map(program).collect();
    let results = assert_means_the_same(&programs, &INPUTS, Engine::Interpreter, false);
    assert!(results > 4 * programs.len());
}

#[test]
fn statements_mean_what_they_do_in_cpython() {
    let program = |text| format!("{IMPORTS}{text}");
    let programs: Vec<String> =
        include_str!("statements.txt").split("\n---\n").map(program).collect();
    let results = assert_means_the_same(&programs, &INPUTS, Engine::Adaptive, false);
    assert!(results > 4 * programs.len());
}

/// Native code copies short pieces itself, so the lengths here lie on both sides of its limits.
#[test]
fn native_slices_mean_what_they_do_in_cpython() {
    let program = |(whole, middle)| {
        format!(
            "def probe(a, b):
    made = []
    for n in (0, 1, 2, 7, 8, 9, 31, 32, 33, 36):
        s, t = {whole}[:n], {middle}
        for i in range(-3, 3):
            j = i * a + b
            new = s[:i] + t + s[j:], s[i:j] + s[j:i], s[:] + s[:j]
            made.append((new, list(s), tuple(s), new[1] == s[:1], new[0] in [s, t]))
    return made
"
        )
    };
    let programs = [
        ("'abcdefghijklmnopqrstuvwxyz0123456789'", "'X' * (a % 3)"),
        ("'abcdefghijklmnopqrstuvwxyz012345678é'", "'é' if a == 2 else '.'"),
        ("tuple(range(36))", "(a, 'b')"),
        ("list(range(36))", "[b]"),
    ];
    let programs: Vec<String> = programs.into_iter().map(program).collect();
    let results = assert_means_the_same(&programs, &INPUTS, Engine::Eager, false);
    assert_eq!(results, programs.len() * INPUTS.len());
}
