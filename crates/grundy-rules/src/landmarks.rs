//! The numbers that stand in a rule file.

use grundy_core::{IBig, Ruleset};

use crate::RuleFile;

/// See [`Ruleset::landmarks`].
pub fn of(file: &RuleFile) -> Vec<IBig> {
    file.parameters().iter().filter_map(|(_, value)| value.as_int().cloned()).collect()
}
