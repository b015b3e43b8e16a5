//! The same game under other settings of its parameters.

mod claim;

use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Ordered, Result};
use itertools::Itertools;

use crate::family::lift::Case;
use crate::sweep::{Reach, Sweep};
use crate::work::unless_interrupted;

/// Opens the game again with these values for some of its parameters.
pub type Reopen<'a> = &'a dyn Fn(&[(String, i64)], &Budget) -> Result<Rc<AnyGame>>;

/// The work of reading the rules again, beside running them.
const OPEN_WORK: u64 = 500_000;
const REACH: Reach = Reach { work: 25_000_000, cells: 4000 };
/// A table smaller than this says too little.
const FEWEST_CELLS: usize = 24;
/// How many settings the families see. The larger ones after them only validate.
const SHOWN: usize = 12;
const HIDDEN: usize = 7;

/// Tables under other settings, of which the first `shown` may be searched.
#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    pub shown: usize,
}

/// A game with parameters, and the way to set them.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub sweep: &'a Sweep<'a>,
    pub parameters: &'a [(String, i64)],
    pub reopen: Reopen<'a>,
}

impl<'a> Settings<'a> {
    /// The table under one setting, unless the rules make no sense there.
    fn tabulated(
        &self,
        setting: &[i64],
        reach: Reach,
        budget: &Budget,
    ) -> Result<Option<Sweep<'a>>> {
        let mut region = self.sweep.region.clone();
        if !self.sweep.dimension.is_list() {
            region.highs.clear();
        }
        let named =
            self.parameters.iter().map(|at| at.0.clone()).zip(setting.to_vec()).collect_vec();
        let filled = budget.spend(OPEN_WORK).and_then(|()| {
            let mut sweep = self.sweep.like((self.reopen)(&named, budget)?, region);
            sweep.tabulate(reach, budget).map(|()| sweep)
        });
        Ok(unless_interrupted(filled)?.ok().filter(|sweep| sweep.failure.is_none()))
    }

    /// Small settings. With `lifted`, the largest parameter stays well above the others, as a
    /// goal or the size of a board does.
    pub fn cases(&self, lifted: bool, budget: &Budget) -> Result<Cases> {
        let mut found = Cases::default();
        for (index, setting) in settings(self.parameters, lifted).into_iter().enumerate() {
            let table = self.tabulated(&setting, REACH, budget)?.map(|sweep| sweep.table());
            if let Some(table) = table.filter(|table| table.len() >= FEWEST_CELLS) {
                found.cases.push(Case { setting, table });
                found.shown += usize::from(index < SHOWN);
            }
        }
        Ok(if found.cases.len() - found.shown < 3 { Cases::default() } else { found })
    }
}

/// The parameters' places, from the least value to the greatest.
fn ascending(parameters: &[(String, i64)]) -> Vec<usize> {
    (0..parameters.len()).ordered_by_key(|&index| parameters[index].1).collect()
}

/// The setting whose values, from the least up, stand at the places in `order`.
fn in_order(order: &[usize], values: Vec<i64>) -> Vec<i64> {
    order.iter().zip(values.into_iter().ordered()).ordered().map(|(_, value)| value).collect()
}

/// Settings that keep the parameters in their order, since rules often rely on that.
fn settings(parameters: &[(String, i64)], lifted: bool) -> Vec<Vec<i64>> {
    let (order, mut random) = (ascending(parameters), fastrand::Rng::with_seed(3));
    let mut settings: Vec<Vec<i64>> = Vec::new();
    while settings.len() < SHOWN + HIDDEN {
        let turn = settings.len() as i64;
        let values = match parameters.len() {
            1 => vec![turn + 1 + (turn - 15).max(0).pow(2)],
            count => (0..count).map(|_| random.i64(1..=8 + turn)).collect(),
        };
        let mut setting = in_order(&order, values);
        if lifted {
            setting[order[order.len() - 1]] += 80 + 6 * turn;
        }
        if !settings.contains(&setting) {
            settings.push(setting);
        }
    }
    settings
}
