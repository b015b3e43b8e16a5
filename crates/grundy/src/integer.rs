//! Signed numbers of any size.

use std::fmt;

use grundy_core::IBig;
use serde::{Serialize, Serializer};

/// The largest integer that JSON carries as a number. A larger one is a string of digits,
/// since many readers would round it.
pub const JSON_MAX: u64 = 1 << 53;

/// A whole number of any size and sign. In JSON, one above 2^53 is a string of digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) IBig);

impl Integer {
    /// The number as a machine integer, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }

    pub(crate) fn all(numbers: &[i64]) -> Vec<Self> {
        numbers.iter().map(|&number| Self(number.into())).collect()
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Serialize for Integer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_i64().filter(|small| small.unsigned_abs() <= JSON_MAX) {
            Some(small) => serializer.serialize_i64(small),
            None => serializer.collect_str(self),
        }
    }
}
