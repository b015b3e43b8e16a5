//! What has been proved about the value of one component.

/// The exact value, or some values that it cannot be; and about what the proof cost.
///
/// Bit 31 says which, bits 26 to 30 hold the logarithm of the cost, and the rest hold the
/// value or one bit for each excluded value. Nothing known is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueFact(pub u32);

const EXACT: u32 = 1 << 31;
const PAYLOAD: u32 = (1 << ValueFact::SMALL) - 1;
const COST: u32 = !(EXACT | PAYLOAD);

impl ValueFact {
    pub const NONE: Self = Self(0);
    /// Values below this can be excluded one by one.
    pub const SMALL: u32 = 26;
    /// The largest value that can be held.
    pub const MOST: u32 = PAYLOAD;

    #[inline]
    pub fn exactly(value: u32) -> Self {
        debug_assert!(value <= Self::MOST);
        Self(EXACT | value)
    }

    #[inline]
    pub fn value(self) -> Option<u32> {
        (self.0 & EXACT != 0).then_some(self.0 & PAYLOAD)
    }

    /// The value of an exact fact, or else the set of excluded values.
    #[inline]
    pub fn payload(self) -> u32 {
        self.0 & PAYLOAD
    }

    /// Whether a fact that is not exact excludes `value`.
    #[inline]
    pub fn excludes(self, value: u32) -> bool {
        value < Self::SMALL && self.0 >> value & 1 != 0
    }

    /// Adds to a fact that is not exact that an option has `value`.
    #[inline]
    pub fn exclude(&mut self, value: u32) {
        self.exclude_all(1 << value.min(Self::SMALL));
    }

    #[inline]
    pub fn exclude_all(&mut self, set: u32) {
        self.0 |= set & PAYLOAD;
    }

    /// Whether the value is `value`, if this tells.
    #[inline]
    pub fn settles(self, value: u32) -> Option<bool> {
        match self.value() {
            Some(exact) => Some(exact == value),
            None => self.excludes(value).then_some(false),
        }
    }

    /// Everything that either says.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        let claim = match (self.0 & EXACT, other.0 & EXACT) {
            (0, 0) => self.0 | other.0,
            (0, _) => other.0,
            _ => self.0,
        };
        Self(claim & !COST | (self.0 & COST).max(other.0 & COST))
    }

    /// The logarithm of the nodes that the costliest part of the proof took.
    #[inline]
    pub fn cost(self) -> u32 {
        (self.0 & COST) >> Self::SMALL
    }

    #[inline]
    pub fn costing(self, nodes: u64) -> Self {
        self.and(Self((nodes | 1).ilog2().min(31) << Self::SMALL))
    }
}
