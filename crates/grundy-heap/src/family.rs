//! Under a period, the moves from a large heap fall into finitely many families.

use dashu_int::ops::Gcd;
use grundy_core::{Period, Result, UBig};

use crate::Cells;
use crate::proof::MoveBounds;
use crate::table::value_at;
use crate::takes::Takes;

/// Values that go on as a period says, proved or not.
#[derive(Clone, Copy)]
pub struct Periodic<'a> {
    pub takes: &'a Takes,
    pub bounds: MoveBounds,
    pub period: Period<usize, u64>,
    pub values: Cells<'a>,
}

/// A size, and if it is `free`, every size that is larger by some periods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Class {
    pub least: usize,
    pub free: bool,
}

/// The moves whose take and parts, in order, lie in these classes.
#[derive(Clone, Copy, Debug)]
pub struct MoveFamily<'a> {
    pub take: Class,
    pub parts: &'a [Class],
}

impl MoveFamily<'_> {
    fn classes(&self) -> impl Iterator<Item = &Class> {
        self.parts.iter().chain([&self.take])
    }

    /// The smallest heap with such a move.
    pub fn least(&self) -> usize {
        self.classes().map(|class| class.least).sum()
    }

    pub fn free(&self) -> usize {
        self.classes().filter(|class| class.free).count()
    }
}

impl Periodic<'_> {
    /// With a period that starts at 1 or later, and with whose length the digits repeat too.
    /// Classes and families need that.
    pub fn aligned(self) -> Self {
        let period = Period { preperiod: self.period.preperiod.max(1), ..self.period };
        Self { period: self.bounds.aligned(period), ..self }
    }

    pub fn value(&self, class: Class) -> usize {
        value_at(self.values, class.least)
    }

    fn class(&self, least: usize) -> Class {
        Class { least, free: least >= self.period.preperiod }
    }

    /// The classes of non-empty heaps.
    pub fn heaps(&self) -> impl Iterator<Item = Class> {
        (1..self.period.end()).map(|least| self.class(least))
    }

    /// The classes of the takes that may leave `parts` heaps.
    pub fn takes_leaving(&self, parts: usize) -> impl Iterator<Item = Class> {
        let MoveBounds { horizon, repeat, .. } = self.bounds;
        (0..=horizon + if repeat > 0 { self.period.length } else { 0 })
            .filter(move |&take| self.takes.digit(&take.into()) >> parts & 1 != 0)
            .map(move |least| Class { least, free: least > horizon })
    }

    /// Visits the families that leave `parts` heaps from a heap with this residue, where the heap
    /// is past those that a proof needs. Each of its moves, with the parts in each order, is in
    /// just one.
    ///
    /// Cost: (preperiod + period)^(parts - 1) for each class of takes.
    pub fn each_family(
        &self,
        residue: usize,
        parts: usize,
        mut visit: impl FnMut(MoveFamily<'_>) -> Result<()>,
    ) -> Result<()> {
        let Period { preperiod: start, length, .. } = self.period;
        let mut complete = |take: Class, chosen: &mut [Class]| {
            let known = MoveFamily { take, parts: &chosen[..parts.saturating_sub(1)] };
            let (least, any_free) = (known.least(), known.free() > 0);
            // Fixed classes alone add up to less than the heap.
            let low = if any_free { 1 } else { start };
            let gap = (residue + length - (least + low) % length) % length;
            if parts == 0 && any_free && least % length == residue {
                visit(known)?;
            }
            for last in (low + gap..start + length).step_by(length).filter(|_| parts > 0) {
                chosen[parts - 1] = self.class(last);
                visit(MoveFamily { take, parts: chosen })?;
            }
            Ok(())
        };
        for take in self.takes_leaving(parts) {
            match parts {
                0 | 1 => complete(take, &mut [Class::default()])?,
                2 => self.heaps().try_for_each(|a| complete(take, &mut [a, a]))?,
                _ => {
                    for a in self.heaps() {
                        self.heaps().try_for_each(|b| complete(take, &mut [a, b, b]))?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// In how many ways `total` is a sum of multiples of `weights`, one of each.
///
/// Each multiple is a remainder below the weights' least common multiple, plus some whole
/// rounds of it; and q rounds are shared among f in C(q + f - 1, f - 1) ways.
pub fn sums(total: &UBig, weights: &[usize]) -> UBig {
    if weights.is_empty() {
        return total.is_zero().into();
    }
    let round = weights.iter().fold(1, |round: usize, &weight| round / round.gcd(weight) * weight);
    let mut remainders = vec![0];
    for &weight in weights {
        let add = |sum: &usize| (*sum..sum + round).step_by(weight);
        remainders = remainders.iter().flat_map(add).collect();
    }
    let residue = total % round;
    let fits = |&sum: &usize| sum % round == residue && UBig::from(sum) <= *total;
    let shares = |sum: usize| {
        let rounds = (total - sum) / round;
        (1..weights.len()).fold(UBig::ONE, |ways, i| ways * (&rounds + i) / i)
    };
    remainders.into_iter().filter(fits).map(shares).sum()
}
