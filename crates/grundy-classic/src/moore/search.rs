//! The values of Moore's Nim that no formula gives.

use grundy_core::{Budget, Result, UBig};

use crate::layers::{Layer, Plan, Searches, Sets};
use crate::work::{afford, saturated};

/// Finds the values of all positions below `heaps`, which are ascending; or fails at once.
pub fn run(searches: &Searches, heaps: &[UBig], k: usize, budget: &Budget) -> Result<()> {
    let total = saturated(&heaps.iter().sum());
    let each =
        (10 * heaps.len() as u64).saturating_mul(12 + (k as u64).saturating_mul(2 + total / 256));
    let work =
        |positions: u64| if total >> 31 > 0 { u64::MAX } else { positions.saturating_mul(each) };
    afford(work(total), "moore", budget)?;
    let caps: Vec<u32> = heaps.iter().map(|heap| saturated(heap) as u32).collect();
    // The ascending lists under the caps, by their last heap.
    let mut lists = vec![1u64];
    for &cap in &caps {
        lists.resize(cap as usize + 1, 0);
        (1..lists.len()).for_each(|last| lists[last] = lists[last].saturating_add(lists[last - 1]));
    }
    afford(work(lists.into_iter().fold(0, u64::saturating_add)), "moore", budget)?;
    let plan = Plan { caps, total: total as u32, sets_a_cell: k };
    searches.run(plan, budget, |layer, below, sets| fill(layer, k, below, sets))
}

/// Set `j` of a cell has the values reached by lowering its heap, or not, and at most `j` more.
fn fill(layer: &Layer, k: usize, below: &Sets, sets: &mut Sets) -> Vec<u32> {
    // Set `j` here has the values reached by lowering at most `j` heaps.
    let mut reached = sets.scratch(k + 1);
    let value_of = |position: usize| {
        let cells = position * layer.width..(position + 1) * layer.width;
        reached.clear();
        for down in cells.clone().filter_map(|cell| layer.down(cell)) {
            (0..k).for_each(|j| reached.unite(j + 1, below, down * k + j));
        }
        let value = reached.mex(k);
        for j in 0..k {
            reached.insert(j, value);
            for cell in cells.clone() {
                sets.unite(cell * k + j, &reached, j);
                if let Some(down) = layer.down(cell) {
                    sets.unite(cell * k + j, below, down * k + j);
                }
            }
        }
        value
    };
    (0..layer.positions()).map(value_of).collect()
}
