//! Counts of any size, and how JSON carries them.

use std::fmt;

use grundy_core::{Nimber, UBig};
use serde::{Serialize, Serializer};

use crate::Integer;

/// A whole number that is 0 or more, of any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) UBig);

impl Natural {
    /// The number as a machine integer, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Natural {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl From<&Nimber> for Natural {
    fn from(value: &Nimber) -> Self {
        Self(value.big().clone())
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl Serialize for Natural {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Integer(self.0.clone().into()).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_turns_to_strings_above_two_to_the_53() {
        let json = |n: u64| serde_json::to_string(&Natural::from(n)).unwrap();
        assert_eq!(json(1 << 53), "9007199254740992");
        assert_eq!(json((1 << 53) + 1), "\"9007199254740993\"");
    }
}
