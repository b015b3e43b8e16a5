//! What the prover says of any rule file is what a search finds.
#![no_main]

#[expect(dead_code, reason = "the other targets use the rest")]
mod rules;

use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Covers, Position};
use grundy_prover::{Effort, Prover};
use grundy_rules::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(game) = rules::open(text, Engine::Interpreter).map(AnyGame::new) else { return };
    for count in 1..=2 {
        let budget = &Budget::default().allowing(8_000_000);
        let Ok(prover) = Prover::new(Rc::clone(&game), count, false, &[], budget) else { continue };
        let found = prover.by_theorem(budget);
        let Ok(solution) = found.or_else(|_| prover.by_learning(Effort::Outcomes, budget)) else {
            continue;
        };
        for numbers in [[0, 0], [1, 4], [6, 6], [13, 2], [70, 3]] {
            let at = Position::from_ints(numbers.into_iter().take(count));
            let Ok(Some(proved)) = solution.at(&at, &rules::budget()) else { continue };
            match game.plain_value(&at, &rules::budget()) {
                Err(error) => assert!(error.is_limit(), "{numbers:?}: {error}"),
                Ok(value) if solution.covers() == Covers::Value => assert_eq!(proved, value),
                Ok(value) => assert_eq!(proved.is_zero(), value.is_zero(), "{numbers:?}"),
            }
        }
    }
});
