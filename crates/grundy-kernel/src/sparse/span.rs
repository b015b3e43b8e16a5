//! How many heaps are proved at once.
//!
//! A witness costs less for each heap in a long span, if that takes no more than four vectors.

use crate::simd::Width;

/// The words of bits for a short span, and for a long one.
pub(super) const SHORT_WORDS: usize = 16;
pub(super) const LONG_WORDS: usize = 2 * SHORT_WORDS;
/// The heaps in a short span. A byte is lost in shifting.
pub(super) const SHORT: usize = 64 * SHORT_WORDS - 8;

/// Whether vectors of so many bytes take long spans.
pub(super) const fn may_be_long(lanes: usize) -> bool {
    4 * lanes >= 8 * LONG_WORDS
}

/// The most heaps in a span.
pub(super) fn longest(width: Width) -> usize {
    if may_be_long(width.lanes()) { 2 * SHORT } else { SHORT }
}

/// As many of `heaps` as fill whole spans, or all of them if they fill none.
pub(super) fn whole(width: Width, heaps: usize) -> usize {
    let span = [longest(width), SHORT].into_iter().find(|&span| span <= heaps);
    span.map_or(heaps, |span| heaps / span * span)
}
