//! What the endings' explanations share.

use grundy_core::{Result, Sum};

/// One line for each of the first few components: its name, then what `say` has to say.
pub fn each_component(
    sum: &Sum,
    mut say: impl FnMut(usize) -> Result<String>,
) -> Result<Vec<String>> {
    const SHOWN: usize = 12;
    let mut lines = Vec::new();
    for (index, part) in sum.components().iter().enumerate().take(SHOWN) {
        lines.push(format!("  {} = {}: {}", sum.label(index), part.show(), say(index)?));
    }
    if sum.components().len() > SHOWN {
        lines.push(format!("  ... and {} more", sum.components().len() - SHOWN));
    }
    Ok(lines)
}
