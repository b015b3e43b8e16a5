//! What the periodicity theorem needs of a game on one heap, beyond its nim values.

use crate::{Budget, Meter, Moves, Period, Result, UBig};

/// A period of a map from heaps, which holds for ever.
#[derive(Clone, Debug)]
pub struct MapPeriod {
    pub period: Period<usize, u64>,
    /// How many heaps it rests on.
    pub heaps: usize,
    /// The words that complete "proved by".
    pub theorem: String,
}

/// Which moves are sought: those whose parts have images that pass a test.
#[derive(Clone, Copy)]
pub struct MapTarget<'a> {
    /// The images of the heaps from 0 up to the end of the proof.
    pub images: &'a [u16],
    pub period: Period<usize, u64>,
    /// It must not depend on the order of the parts.
    pub passes: &'a dyn Fn(&[usize]) -> Result<bool>,
    pub limit: usize,
}

/// A game whose moves take tokens from a heap, and leave a bounded number of heaps.
///
/// The maps here send heaps into a commutative monoid, and sums to products. A heap's image has to
/// follow from the set of its options' images, as it does in a misère quotient.
pub trait TakeAndBreak {
    /// Marks the images of the options of the heap after `images`. `products` has a row for each
    /// element, of which 0 is the identity.
    fn mark_options(
        &self,
        images: &[u16],
        products: &[u16],
        marks: &mut [bool],
        _: &mut Meter,
    ) -> Result<()>;

    /// The least period that the images of the first heaps prove.
    fn period_of(&self, images: &[u16], budget: &Budget) -> Result<Option<MapPeriod>>;

    /// The first few moves to the target from a heap past those of the proof, and the count of all.
    fn periodic_moves(&self, heap: &UBig, target: MapTarget, budget: &Budget) -> Result<Moves>;
}
