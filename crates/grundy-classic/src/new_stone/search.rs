//! The values of the New Stone Game, which have no known formula.

use grundy_core::{Budget, Result, UBig};

use crate::layers::{Layer, Plan, Searches, Sets};
use crate::work::{afford, saturated};

/// Finds the values of all positions with no more heaps and stones than these; or fails at once.
pub fn run(searches: &Searches, heaps: &[UBig], budget: &Budget) -> Result<()> {
    let (total, width) = (saturated(&heaps.iter().sum()), heaps.len() as u64);
    let each = (10 * width).saturating_mul(14 + width.min(12).saturating_mul(1 + total / 256));
    let work =
        |positions: u64| if total >> 31 > 0 { u64::MAX } else { positions.saturating_mul(each) };
    afford(work(total), "new-stone", budget)?;
    // The partitions of each total into at most `width` parts.
    let mut partitions = vec![0u64; total as usize + 1];
    partitions[0] = 1;
    for part in 1..=heaps.len() {
        for sum in part..partitions.len() {
            partitions[sum] = partitions[sum].saturating_add(partitions[sum - part]);
        }
    }
    afford(work(partitions.into_iter().fold(0, u64::saturating_add)), "new-stone", budget)?;
    let plan = Plan { caps: vec![total as u32; heaps.len()], total: total as u32, sets_a_cell: 1 };
    searches.run(plan, budget, fill)
}

/// A cell's set has the values reached by dropping or handing on any stones of its heap. A move
/// drops one first, so the options are the sets one step down.
fn fill(layer: &Layer, below: &Sets, sets: &mut Sets) -> Vec<u32> {
    let (width, mut one) = (layer.width, sets.scratch(1));
    let value_of = |position: usize| {
        one.clear();
        let cells = position * width..(position + 1) * width;
        cells.filter_map(|cell| layer.down(cell)).for_each(|down| one.unite(0, below, down));
        one.mex(0)
    };
    let values: Vec<u32> = (0..layer.positions()).map(value_of).collect();
    // Handing on a stone stays in this layer, with a smaller heap in hand.
    let mut cells: Vec<usize> = (0..layer.heaps.len()).collect();
    cells.sort_by_key(|&cell| layer.heaps[cell]);
    for cell in cells {
        one.clear();
        one.insert(0, values[cell / width]);
        if let Some(down) = layer.down(cell) {
            one.unite(0, below, down);
            let (left, first) = (layer.heaps[cell] - 1, down - down % width);
            let empty = layer.position(cell / width).partition_point(|&heap| heap == 0);
            // A heap that has just been emptied is among the empty ones below.
            let others = first + empty + usize::from(left == 0)..first + width;
            for position in others.filter(|&other| other != down).map(|other| layer.up(other)) {
                let slot = layer.position(position).partition_point(|&heap| heap < left);
                one.unite(0, sets, position * width + slot);
            }
        }
        sets.unite(cell, &one, 0);
    }
    values
}
