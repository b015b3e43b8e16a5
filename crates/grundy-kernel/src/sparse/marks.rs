//! Marks the common values that rare heaps give to a vector of consecutive sums at once.

use super::View;
use super::census::Rare;
use super::codes::Codes;
use crate::simd::{Simd, vectorised};

/// Sixteen indices for each of 64 sums: a plane of bytes for the low eight, and one for the high.
pub(super) type Group = [[u8; 64]; 2];

/// Marks in `groups` the splits that have one of `rare` as a part. The first sum is at place
/// `at` of `codes`, so that its other part is at `at - heap`. It does one vector of them, from `lane`.
pub(super) fn mark(
    view: View<'_>,
    rare: &[Rare],
    codes: &Codes,
    (at, lane): (usize, usize),
    groups: &mut [Group],
) {
    if !rare.is_empty() {
        let is_narrow = view.bound <= 2 * 16 * 16;
        vectorised!(view.width, simd => mark_in_passes(simd, rare, codes, (at, lane), is_narrow, groups));
    }
}

/// A game `is_narrow` if all its indices lie in 16 groups.
#[inline(always)]
fn mark_in_passes<S: Simd>(
    simd: S,
    rare: &[Rare],
    codes: &Codes,
    at: (usize, usize),
    is_narrow: bool,
    groups: &mut [Group],
) {
    let (mut first, mut passes) = (0, groups.len().div_ceil(S::GROUPS));
    while passes > 0 {
        let groups = &mut groups[first..];
        let count = if passes == 1 { groups.len() } else { groups.len().div_ceil(passes) };
        let offset = (first > 0 || !is_narrow).then_some(first);
        macro_rules! pass {
            ($($count:literal)*) => {
                match count {
                    $($count if $count <= S::GROUPS => {
                        mark_groups::<S, $count>(simd, rare, codes, at, offset, groups)
                    })*
                    _ => unreachable!("a pass has from 1 to GROUPS groups"),
                }
            };
        }
        pass!(1 2 3 4 5 6 7 8 9 10 11 12);
        (first, passes) = (first + count, passes - 1);
    }
}

/// The marks of an index are the product of a choice of group and a bit within the group,
/// so each plane costs one fused operation for each rare heap. The groups are those from `offset`
/// on; the first of a narrow game need none, which saves two more operations.
#[inline(always)]
fn mark_groups<S: Simd, const COUNT: usize>(
    simd: S,
    rare: &[Rare],
    codes: &Codes,
    (at, lane): (usize, usize),
    offset: Option<usize>,
    groups: &mut [Group],
) {
    let (low, high) = (&codes.low[..], &codes.high[..codes.low.len()]);
    let groups = &mut groups[..COUNT];
    let first = simd.splat(offset.unwrap_or(0) as u32 * 0x0101_0101);
    let last = low.len() - S::LANES;
    let mut planes = [[simd.splat(0); 2]; COUNT];
    for (planes, group) in planes.iter_mut().zip(&*groups) {
        *planes = [simd.load(&group[0][lane..]), simd.load(&group[1][lane..])];
    }
    for rare in rare {
        let other = (at + lane).wrapping_sub(rare.heap);
        assert!(other <= last);
        let bits = simd.one_hot(simd.xor(simd.load(&low[other..]), simd.splat(rare.low)));
        let mut group = simd.xor(simd.load(&high[other..]), simd.splat(rare.high));
        if offset.is_some() {
            group = simd.selectable(simd.subtract(group, first));
        }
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

#[cfg(test)]
mod tests {
    use grundy_core::cpu::Level;

    use super::*;
    use crate::simd::Width;
    use crate::sparse::codes::SILENT;

    #[test]
    fn marks_are_those_of_the_definition_in_any_number_of_passes() {
        let mut random = fastrand::Rng::with_seed(1);
        for (all, marked) in [16, 32, 256]
            .into_iter()
            .flat_map(|all| (1..=all.min(27)).map(move |marked| (all, marked)))
        {
            let codes = Codes {
                low: (0..256)
                    .map(|_| if random.u8(..9) == 0 { SILENT } else { random.u8(..16) })
                    .collect(),
                high: (0..256).map(|_| random.usize(..all) as u8).collect(),
            };
            let rare = (1..=192).step_by(5).map(|heap| {
                let [low, high] = [16, all as u32].map(|end| random.u32(..end) * 0x0101_0101);
                Rare { heap, value: 0, low, high }
            });
            let (rare, mut expected) = (Vec::from_iter(rare), vec![[[0; 64]; 2]; marked]);
            for (rare, sum) in rare.iter().flat_map(|rare| (0..64).map(move |sum| (rare, sum))) {
                let [low, high] = [&codes.low, &codes.high].map(|half| half[192 + sum - rare.heap]);
                let index = usize::from(rare.index() ^ (u16::from(high) << 4 | u16::from(low)));
                if low != SILENT && index / 16 < marked {
                    expected[index / 16][index % 16 / 8][sum] |= 1 << (index % 8);
                }
            }
            for width in Level::all().map(Width::of) {
                let mut groups = vec![[[0; 64]; 2]; marked];
                for lane in (0..64).step_by(width.lanes()) {
                    vectorised!(width, simd => {
                        mark_in_passes(simd, &rare, &codes, (192, lane), all <= 16, &mut groups)
                    });
                }
                assert_eq!(groups, expected, "{marked} of {all} groups, {width:?}");
            }
        }
    }
}
