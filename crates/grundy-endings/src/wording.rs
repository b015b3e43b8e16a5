//! What the endings' explanations share.

use grundy_core::{Result, Sum};

pub const NO_SUMS: &str = "The last mover loses, so values do not simply add.";
pub const MISERE_VALUE: &str =
    "The misère value of a position is the one Nim heap that makes it a loss when it is added.";
pub const GENUS: &str = "Its genus g^abc... is its value g in normal play, and then its misère \
                         values with 0, 1, 2, ... Nim heaps of 2 added; the last two repeat.";
pub const TAME: &str = "A tame game plays like a position of Nim: a fickle one like heaps of at \
                        most 1, and a firm one like any other. The rest are wild.";
pub const SMITH_VALUE: &str = "The Smith value of a position is the mex of its options' finite \
                               values, if each of its other options has a move back to that value. \
                               If not, it is inf, with the finite values that it can move to in \
                               brackets.";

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
