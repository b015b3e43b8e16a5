//! A land as bytes. A land is a set of regions that spots connect, and so a game of its own.
//!
//! Checkpoints hold these keys, so the meaning of the bytes is fixed. Several keys in a row read as
//! their sum, since a land ends with the first region after which no spot awaits its second.

use crate::map::Map;

/// A spot with three lives, which is a whole boundary.
pub const LONE: u8 = 0;
/// Spots with one corner, by their lives.
pub const ONE_LIFE: u8 = 1;
pub const TWO_LIVES: u8 = 2;
/// The corners of a spot that has both on one boundary. They nest like brackets.
pub const OPEN: u8 = 3;
pub const CLOSE: u8 = 4;
/// The first corner of a spot in two regions. The second is `SECOND` plus their count before it.
pub const FIRST: u8 = 5;
pub const END_BOUNDARY: u8 = 6;
pub const END_REGION: u8 = 7;
pub const SECOND: u8 = 8;

pub type Key = Box<[u8]>;

/// The bytes that a key owns on the heap.
pub fn heap_bytes(key: &[u8]) -> usize {
    key.len() + 16
}

/// Makes `map` the sum of these lands.
pub fn read(lands: &[u8], map: &mut Map) {
    map.clear();
    let (mut open, mut shared, mut awaited) = (Vec::new(), Vec::new(), 0);
    for &byte in lands {
        let spot = match byte {
            END_BOUNDARY => {
                map.end_boundary();
                continue;
            }
            END_REGION => {
                map.end_region();
                shared.truncate(if awaited == 0 { 0 } else { usize::MAX });
                continue;
            }
            LONE => map.add_spot(3),
            ONE_LIFE | TWO_LIVES => map.add_spot(byte),
            OPEN => *open.push_mut(map.add_spot(1)),
            CLOSE => open.pop().expect("brackets nest"),
            FIRST => {
                awaited += 1;
                *shared.push_mut(map.add_spot(1))
            }
            _ => {
                awaited -= 1;
                shared[usize::from(byte - SECOND)]
            }
        };
        map.walk(&[spot]);
        if byte == LONE {
            map.end_boundary();
        }
    }
}

/// The keys of the lands in a sum.
pub fn lands(sum: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = sum;
    std::iter::from_fn(move || {
        let mut awaited = 0;
        let last = rest.iter().position(|&byte| {
            awaited += i32::from(byte == FIRST) - i32::from(byte >= SECOND);
            byte == END_REGION && awaited == 0
        })?;
        rest.split_off(..=last)
    })
}

pub fn lives(key: &[u8]) -> u32 {
    key.iter().map(|&byte| [3, 1, 2, 1, 0, 1, 0, 0, 0][usize::from(byte.min(SECOND))]).sum()
}

/// The same lands in their own order.
pub fn sorted(sum: &[u8]) -> Vec<u8> {
    let mut all = Vec::with_capacity(sum.len());
    merge(&[], sum, &mut all);
    all
}

/// Makes `all` the sum of `some` lands and some `more`, in their own order.
pub fn merge(some: &[&[u8]], more: &[u8], all: &mut Vec<u8>) {
    let mut each: Vec<&[u8]> = some.iter().copied().chain(lands(more)).collect();
    each.sort_unstable();
    all.clear();
    each.into_iter().for_each(|land| all.extend(land));
}
