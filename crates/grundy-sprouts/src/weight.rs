//! How hard some lands look. It only steers the search, and was fitted to starts of 8 to 17 spots.

use crate::key::{CLOSE, END_BOUNDARY, END_REGION, FIRST, LONE, ONE_LIFE, OPEN, TWO_LIVES};

/// From about a dozen lines, a proof-number search pays.
pub const HARD: u32 = 300;
/// For each doubling of the lines that can be drawn.
const DOUBLING: u32 = 70;

pub fn of(lands: &[u8]) -> u32 {
    // Beside the lines, lives count, and more so where they share a region.
    let (mut lines, mut linear, mut squares) = (1_u64, 0, 0);
    for region in lands.split(|&byte| byte == END_REGION) {
        let (mut lives, mut lone, mut boundaries) = (0, 0, 0);
        let (mut corners, mut length, mut joins, mut splits) = (0, 0, 0, 0);
        for &byte in region {
            let (own, weight) = match byte {
                LONE => (3, 11),
                TWO_LIVES => (2, 10),
                OPEN => (1, -1),
                CLOSE => (0, 0),
                END_BOUNDARY => (0, -4),
                ONE_LIFE | FIRST => (1, 5),
                _ => (1, 0),
            };
            (lives, linear) = (lives + own, linear + weight);
            match byte {
                LONE => lone += 1,
                END_BOUNDARY => {
                    (joins, splits) =
                        (joins + corners * length, splits + length * (length - 1) / 2);
                    (corners, length, boundaries) = (corners + length, 0, boundaries + 1);
                }
                _ => length += 1,
            }
        }
        let partitions = (splits * (lone + 1) + lone) << boundaries.min(30);
        lines = lines.saturating_add(joins + lone.min(1) * corners + partitions / 2);
        squares += lives * lives;
    }
    // In 256ths, and straight between powers of two.
    let logarithm = 256 * lines.ilog2() + u32::from((lines << lines.leading_zeros() >> 55) as u8);
    (DOUBLING * logarithm / 256 + u64::isqrt(16 * squares) as u32).saturating_add_signed(linear)
}
