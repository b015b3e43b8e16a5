use std::rc::Rc;

use grundy_classic::CATALOGUE;
use grundy_core::{AnyGame, Ask, Budget, Ending, Normal, Position, Result, Sum, Verdict, testing};

pub fn open(name: &str) -> Rc<AnyGame> {
    testing::open(CATALOGUE, name, &[]).unwrap()
}

/// The sum `GAME POSITION + GAME POSITION ...`.
pub fn sum(question: &str) -> Result<Sum> {
    let mut sum = Sum::default();
    for term in question.split(" + ") {
        let words: Vec<String> = term.split_whitespace().map(String::from).collect();
        let game = testing::open(CATALOGUE, &words[0], &[])?;
        sum.add(&game, game.rules().parse(&words[1..])?);
    }
    Ok(sum)
}

pub fn verdict(sum: &Sum) -> Result<Verdict> {
    Normal.solve(sum, Ask { moves: 20, outcome_only: false }, &Budget::default())
}

pub fn solve(question: &str) -> Verdict {
    verdict(&sum(question).unwrap()).unwrap()
}

/// Every list of `length` numbers below `bound`.
pub fn lists(length: u32, bound: u64) -> impl Iterator<Item = Vec<u64>> {
    let digits = move |code| (0..length).map(|at| code / bound.pow(at) % bound).collect();
    (0..bound.pow(length)).map(digits)
}

/// Every set of numbers from `first` on, below `first + count`.
pub fn sets(first: u64, count: u64) -> impl Iterator<Item = Vec<u64>> {
    let members = move |mask: u64| (0..count).filter(move |at| mask >> at & 1 == 1);
    (1..1 << count).map(move |mask| members(mask).map(|at| first + at).collect())
}

/// The position that these numbers stand for when typed.
pub fn at(game: &AnyGame, numbers: &[u64]) -> Position {
    let words: Vec<String> = numbers.iter().map(u64::to_string).collect();
    testing::position(game, &if words.is_empty() { "none".into() } else { words.join(" ") })
}
