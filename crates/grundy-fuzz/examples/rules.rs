//! What both targets on rule files ask of a file.

use grundy_core::{Budget, Limits, Notation, Position, Result, each_option};
use grundy_rules::{Engine, RuleFile, Source};

pub fn budget() -> Budget {
    let mut limits = Limits::default();
    (limits.steps, limits.memory) = (Some(3000), 16 << 20);
    Budget::new(limits).allowing(5_000_000)
}

pub fn open(text: &str, engine: Engine) -> Option<RuleFile> {
    RuleFile::open_with(&Source::new("game.py", text), "", engine, &budget()).ok()
}

/// Small positions of each shape, and last those that outgrow a machine word.
pub fn positions(game: &RuleFile) -> Vec<Position> {
    let typed =
        ["4", "9", "7", "3 2", "5 4", "2 6", "1 2 3", "X..X", "-3", "2**62-1", "2**31 2**62"];
    let words = |typed: &str| typed.split(' ').map(String::from).collect::<Vec<_>>();
    typed.iter().flat_map(|typed| game.parse(&words(typed)).unwrap_or_default()).collect()
}

pub fn options(game: &RuleFile, from: &Position) -> Result<Vec<Vec<Position>>> {
    let (mut options, budget) = (Vec::new(), budget());
    let mut steps = budget.steps(0);
    each_option(game, from, &budget.at_most(1000), |parts| {
        options.push(parts.to_vec());
        Ok(steps.take_many(10)?)
    })?;
    Ok(options)
}
