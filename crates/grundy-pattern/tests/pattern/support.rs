use std::path::PathBuf;
use std::rc::Rc;

use grundy_core::{Analyst, Budget, Result};
use grundy_pattern::{Found, Subject, find};
use grundy_rules::{RuleFile, Source};

/// The tests' part of the usual work, in per cent.
const SHARE: u64 = 4;

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests")
}

pub fn game(text: &str, settings: &str) -> Rc<Analyst> {
    let rules = RuleFile::open(&Source::new("rules.py", text), settings, &Budget::default());
    Analyst::new(rules.unwrap())
}

/// A game of the folder, such as `strange` or `strange:K=5`.
pub fn named(name: &str) -> Rc<Analyst> {
    let (file, settings) = name.split_once(':').unwrap_or((name, ""));
    game(&source(file), settings)
}

pub fn source(name: &str) -> String {
    std::fs::read_to_string(folder().join(format!("games/{name}.py"))).unwrap()
}

pub fn search_in(game: &Rc<Analyst>, ranges: &[std::ops::RangeInclusive<i64>]) -> Result<Found> {
    let budget = &Budget::default();
    let reopen = |setting: &[(String, i64)], budget: &Budget| {
        let each: Vec<String> = setting.iter().map(|(name, to)| format!("{name}={to}")).collect();
        let rules = game.rules_as::<RuleFile>().unwrap();
        rules.with_settings(&each.join(","), budget).map(Analyst::new)
    };
    find(Subject { game: Rc::clone(game), misere: None }, ranges, &reopen, SHARE, budget)
}

pub fn search(game: &Rc<Analyst>) -> Found {
    search_in(game, &[]).unwrap()
}
