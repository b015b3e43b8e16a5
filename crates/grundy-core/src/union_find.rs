//! Disjoint sets, as a forest in which each item has a parent and each root is its own.

/// The root of `item`, halving the path on the way.
#[inline]
pub fn find(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}

/// Joins the sets of two items, and says whether they were apart.
pub fn union(parents: &mut [u32], a: u32, b: u32) -> bool {
    let (a, b) = (find(parents, a), find(parents, b));
    parents[a as usize] = b;
    a != b
}
