//! The games on one heap, against the definition and against published results.

mod definition;
mod input;
mod periods;
mod window;

use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Limits, Result, testing};

fn try_open(name: &str) -> Result<Rc<AnyGame>> {
    match grundy_heap::HeapGame::with_code(name) {
        Some(game) => game.map(AnyGame::new),
        None => testing::open(grundy_heap::CATALOGUE, name, &[]),
    }
}

fn open(name: &str) -> Rc<AnyGame> {
    try_open(name).unwrap()
}

fn up_to(max_heap: u64) -> Budget {
    let mut limits = Limits::default();
    limits.max_heap = Some(max_heap);
    Budget::new(limits)
}

/// A code with up to three digits below `base`, of which the last few may repeat.
fn random_code(random: &mut fastrand::Rng, base: u8, repeating: bool) -> String {
    let before = if random.u8(..5) == 0 { random.u8(..base) & 12 } else { 0 };
    let mut digits = |counts: std::ops::RangeInclusive<usize>| -> String {
        (0..random.usize(counts)).map(|_| format!("{:X}", random.u8(..base))).collect()
    };
    match repeating {
        true => format!("{before:X}.{}({})", digits(0..=2), digits(1..=2)),
        false => format!("{before:X}.{}", digits(1..=3)),
    }
}

/// The values of the heaps `0..len` under these digits, straight from the definition.
fn by_definition(len: usize, digit: impl Fn(usize) -> u8) -> Vec<u64> {
    let mut g: Vec<u64> = Vec::new();
    for n in 0..len {
        let mut seen = vec![false; 2 * g.iter().max().map_or(0, |&v| v as usize) + 2];
        each_option(n, &digit, |parts| {
            seen[parts.iter().fold(0, |v, &p| v ^ g[p]) as usize] = true
        });
        g.push(seen.iter().take_while(|&&seen| seen).count() as u64);
    }
    g
}

/// Visits each option once, with its parts ascending.
fn each_option(n: usize, digit: impl Fn(usize) -> u8, mut visit: impl FnMut(&[usize])) {
    for take in 0..=n {
        let (digit, rest) = (digit(take), n - take);
        if digit & if rest == 0 { 1 } else { 2 } != 0 {
            visit(&[rest]);
        }
        if digit & 4 != 0 {
            (1..=rest / 2).for_each(|a| visit(&[a, rest - a]));
        }
        if digit & 8 != 0 {
            for a in 1..=rest / 3 {
                (a..=(rest - a) / 2).for_each(|b| visit(&[a, b, rest - a - b]));
            }
        }
    }
}

/// The digit of `code` at each place.
fn digits_of(code: &str) -> impl Fn(usize) -> u8 + use<> {
    let code = code.replace(['.', ')'], "");
    let (head, cycle) = code.split_once('(').unwrap_or((&code, "0"));
    let read =
        |text: &str| -> Vec<u8> { text.chars().map(|c| c.to_digit(16).unwrap() as u8).collect() };
    let (head, cycle) = (read(head), read(cycle));
    move |take| head.get(take).copied().unwrap_or_else(|| cycle[(take - head.len()) % cycle.len()])
}
