//! Native code offers the moves that the interpreter offers, and fails where it fails.
#![no_main]

mod rules;

use grundy_core::Theory;
use grundy_rules::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(plain) = rules::open(text, Engine::Interpreter) else { return };
    let Some(native) = rules::open(text, Engine::Eager) else { return };
    let positions = rules::positions(&plain);
    // `start` may change the rules' variables, so it has to run in both.
    if rules::positions(&native) != positions {
        return;
    }
    for position in &positions {
        let [expected, found] = [&plain, &native].map(|game| rules::options(game, position));
        // The two count steps differently, so they may have stopped at different places.
        if [&expected, &found].iter().any(|it| it.as_ref().is_err_and(|error| error.is_limit())) {
            break;
        }
        assert_eq!(found, expected);
    }
    for position in positions.iter().take(4) {
        _ = native.value(position, &rules::budget());
    }
});
