//! The library's errors as Python's.

use grundy::{Error, ErrorKind, Result, Solution};
use grundy_core::{Reservation, too_many_moves};
use pyo3::prelude::*;

/// The exception that `grundy._errors` makes of an error.
pub fn raise(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Limit => "limit",
        ErrorKind::Interrupted => "interrupted",
        ErrorKind::Io => "io",
        _ => "input",
    };
    Python::attach(|py| {
        let made = py
            .import("grundy._errors")
            .and_then(|errors| errors.call_method1("from_library", (kind, error.to_string())));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::input(error.to_string()))
}

/// A solution as JSON. Each move spells out the whole position, and Python then makes an object
/// of every word, so `memory` grows by that much first.
pub fn solution_json(solution: &Solution, memory: &mut Reservation) -> Result<String> {
    const WORD_BYTES: usize = 64;
    for winning in &solution.winning_moves {
        let words = winning.after().into_iter().chain([winning.text()]);
        let bytes: usize = words.map(|word| WORD_BYTES + 3 * word.len()).sum();
        memory.grow(bytes as u64).map_err(too_many_moves)?;
    }
    to_json(solution)
}
