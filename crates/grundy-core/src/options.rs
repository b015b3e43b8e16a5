//! The options that are shown beside a counterexample.

use crate::{AnyGame, Budget, IBig, Position, Result, within_reach};

const MOST: usize = 40;

/// The first options of a position, for people, each with its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValuedOptions {
    pub listed: Vec<(String, IBig)>,
    pub has_more: bool,
}

impl AnyGame {
    /// For the sum of `parts`. An option whose `value` is unknown or out of reach is left out.
    pub fn valued_options(
        &self,
        parts: &[Position],
        value: &dyn Fn(Vec<Position>) -> Result<Option<IBig>>,
        budget: &Budget,
    ) -> Result<ValuedOptions> {
        let mut all = ValuedOptions::default();
        for (index, part) in parts.iter().enumerate() {
            let found = within_reach(self.options(part, MOST - all.listed.len(), budget))?;
            let (options, are_all) = found.unwrap_or_default();
            all.has_more |= !are_all;
            for option in options {
                let after = [&parts[..index], &option, &parts[index + 1..]].concat();
                let shown = self.show_parts(&after);
                match within_reach(value(after))?.flatten() {
                    Some(value) => all.listed.push((shown, value)),
                    None => all.has_more = true,
                }
            }
        }
        Ok(all)
    }
}
