//! Any text is a game or an error, and a file that is recognised has the values of its moves.
#![no_main]

mod rules;

use grundy_core::{Analyst, Position, Ruleset};
use grundy_rules::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(game) = rules::open(text, Engine::Interpreter) else { return };
    for position in rules::positions(&game) {
        _ = rules::options(&game, &position);
        if position.atoms().iter().all(|atom| atom.to_string().len() < 9) {
            _ = game.value(&position, &rules::budget());
        }
    }
    let lines = game.explain(&Position::heap(0), &rules::budget());
    let mut values = Vec::new();
    if lines.is_ok_and(|lines| !lines.is_empty())
        && game.values_along(&[], 0, 300, &mut values, &rules::budget()).is_ok()
    {
        let (game, budget) = (Analyst::new(game), rules::budget());
        for (heap, value) in values.into_iter().enumerate() {
            match game.plain_value(&Position::heap(heap), &budget) {
                Err(error) if error.is_limit() => return,
                plain => assert_eq!(plain, Ok(value.into()), "heap {heap}"),
            }
        }
    }
});
