//! Any text is a game or an error, and a file that is recognised has the values of its moves.
#![no_main]

mod rules;

use grundy_core::{AnyGame, Position, Theory};
use grundy_rules::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(game) = rules::open(text, Engine::Interpreter) else { return };
    for position in rules::positions(&game) {
        _ = rules::options(&game, &position);
        if position.atoms().iter().all(|atom| atom.to_string().len() < 9) {
            _ = game.value(&position, &rules::budget());
        }
    }
    let (game, budget) = (AnyGame::new(game), rules::budget());
    if game.rules().equivalent(None, &budget).is_ok_and(|known| known.is_some())
        && let Ok(Some(values)) = game.values_along(&[], 0, 300, &rules::budget())
    {
        for (heap, value) in values.into_iter().enumerate() {
            match game.plain_value(&Position::heap(heap), &budget) {
                Err(error) if error.is_limit() => return,
                plain => assert_eq!(plain, Ok(value.into()), "heap {heap}"),
            }
        }
    }
});
