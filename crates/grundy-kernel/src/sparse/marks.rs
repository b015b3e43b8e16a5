//! Marks the common values that rare heaps give to a vector of consecutive sums at once.

use super::census::Rare;
use super::codes::Codes;
use crate::simd::{Simd, Width, vectorised};

/// Sixteen indices for each of 64 sums: a plane of bytes for the low eight, and one for the high.
pub(super) type Group = [[u8; 64]; 2];

/// Marks in `groups` the splits that have one of `rare` as a part. The first sum is at place
/// `at` of `codes`, so that its other part is at `at - heap`. It does one vector of them, from `lane`.
pub(super) fn mark(
    width: Width,
    rare: &[Rare],
    codes: &Codes,
    (at, lane): (usize, usize),
    groups: &mut [Group],
) {
    if !rare.is_empty() {
        vectorised!(width, simd => mark_in_passes(simd, rare, codes, (at, lane), groups));
    }
}

#[inline(always)]
fn mark_in_passes<S: Simd>(
    simd: S,
    rare: &[Rare],
    codes: &Codes,
    at: (usize, usize),
    groups: &mut [Group],
) {
    let (mut first, mut passes) = (0, groups.len().div_ceil(S::GROUPS));
    while passes > 0 {
        let groups = &mut groups[first..];
        let count = if passes == 1 { groups.len() } else { groups.len().div_ceil(passes) };
        macro_rules! pass {
            ($($count:literal)*) => {
                match count {
                    $($count if $count <= S::GROUPS => {
                        mark_groups::<S, $count>(simd, rare, codes, at, first, groups)
                    })*
                    _ => unreachable!("a pass has from 1 to GROUPS groups"),
                }
            };
        }
        pass!(1 2 3 4 5 6 7 8 9);
        (first, passes) = (first + count, passes - 1);
    }
}

/// The marks of an index are the product of a choice of group and a bit within the group,
/// so each plane costs one fused operation for each rare heap.
#[inline(always)]
fn mark_groups<S: Simd, const COUNT: usize>(
    simd: S,
    rare: &[Rare],
    codes: &Codes,
    (at, lane): (usize, usize),
    first: usize,
    groups: &mut [Group],
) {
    let (low, high) = (&codes.low[..], &codes.high[..codes.low.len()]);
    let (groups, first) = (&mut groups[..COUNT], simd.splat(first as u32 * 0x0101_0101));
    let last = low.len() - S::LANES;
    let mut planes = [[simd.splat(0); 2]; COUNT];
    for (planes, group) in planes.iter_mut().zip(&*groups) {
        *planes = [simd.load(&group[0][lane..]), simd.load(&group[1][lane..])];
    }
    for rare in rare {
        let other = (at + lane).wrapping_sub(rare.heap);
        assert!(other <= last);
        let bits = simd.one_hot(simd.xor(simd.load(&low[other..]), simd.splat(rare.low)));
        let group = simd.xor(simd.load(&high[other..]), simd.splat(rare.high));
        let group = simd.subtract(group, first);
        for (number, planes) in planes.iter_mut().enumerate() {
            let chosen = simd.select(group, number);
            planes[0] = simd.or(planes[0], simd.and(chosen, bits[0]));
            planes[1] = simd.or(planes[1], simd.and(chosen, bits[1]));
        }
    }
    for (planes, group) in planes.iter().zip(&mut *groups) {
        simd.store(planes[0], &mut group[0][lane..]);
        simd.store(planes[1], &mut group[1][lane..]);
    }
}
