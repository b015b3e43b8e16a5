//! How many positions of a box lose, win and have each value.

mod distribution;
mod multisets;
mod periodic;
mod sums;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use grundy_core::{
    AnyGame, Budget, Covers, Error, IBig, Outcome, Piece, Result, Setting, Solved, UBig, text,
    within_reach,
};
use grundy_prover::{Census, Solution};
use serde::{Serialize, Serializer};

use self::distribution::Distribution;
use crate::proofs::{ProofSearch, proving};
use crate::table::{ROW_WORK, read_ranges};
use crate::{Block, Context, Natural, convention};

/// A table of up to so many cells gets a try with so much work before anything else does.
const FIRST_TRY: (u64, u64) = (1 << 22, 1_000_000_000);

type Ranges<T> = [RangeInclusive<T>];

/// What is counted. Start from [`Counting::default`], which counts single positions exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counting {
    /// Count the sums of so many positions.
    pub heaps: u64,
    /// Count those that differ only in their order once.
    pub unordered: bool,
    /// Give each count modulo this positive number.
    pub modulus: Option<u64>,
}

impl Default for Counting {
    fn default() -> Self {
        Self { heaps: 1, unordered: false, modulus: None }
    }
}

/// The counts of a box. It displays and serialises as `grundy count` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The game's name.
    pub game: String,
    /// How many positions there are. Numbers that the rules do not allow are none.
    pub positions: Natural,
    /// How many of them the player to move loses.
    pub losing: Natural,
    /// How many that player wins.
    pub winning: Natural,
    /// How many are a draw, if [`Options::draws`](crate::Options::draws) is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Natural>,
    /// Each value that occurs, in order, with its count. `None` where the values are unknown or
    /// too many to list.
    #[serde(serialize_with = "by_value")]
    pub by_value: Option<Vec<(Natural, Natural)>>,
    /// The modulus of all these counts, if they have one.
    #[serde(rename = "mod", skip_serializing_if = "Option::is_none")]
    pub modulus: Option<Natural>,
    /// What the counts rest on. It completes the words "counted by".
    pub method: String,
}

fn by_value<S: Serializer>(
    counts: &Option<Vec<(Natural, Natural)>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match counts {
        Some(counts) => {
            to.collect_map(counts.iter().map(|(value, count)| (value.to_string(), count)))
        }
        None => to.serialize_none(),
    }
}

/// The exact counts of single positions.
struct Tally {
    positions: UBig,
    losing: UBig,
    drawn: UBig,
    values: Option<Distribution>,
    method: String,
}

impl Tally {
    fn of(Census { positions, losing, by_value }: Census, method: String) -> Self {
        let by_value = by_value.or(positions.is_zero().then(Vec::new));
        Self {
            positions,
            losing,
            drawn: UBig::ZERO,
            values: by_value.map(Distribution::from_iter),
            method,
        }
    }
}

impl Context {
    /// Counts the positions in one inclusive range `a..b` for each coordinate: by a table, a proved
    /// period, a theorem or a proved automaton. A formula that only fits is never used.
    ///
    /// ```
    /// let (context, mut counting) = (grundy::Context::default(), grundy::Counting::default());
    /// let count = context.count("subtract:1..3", &["1..1e18"], counting)?;
    /// assert_eq!(count.losing.to_u64(), Some(250_000_000_000_000_000));
    ///
    /// (counting.heaps, counting.unordered) = (3, true);
    /// assert_eq!(context.count("nim", &["1..7"], counting)?.losing.to_u64(), Some(7));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn count(
        &self,
        game: &str,
        ranges: &[impl AsRef<str>],
        counting: Counting,
    ) -> Result<Count> {
        if counting.modulus == Some(0) {
            return Err(Error::input("a modulus is 1 or more")
                .with_remedy("change or leave out " + Setting::Modulus));
        }
        let is_normal = convention::is_normal(&self.options);
        if counting.heaps != 1 && !is_normal {
            return Err(Error::input(
                "sums are counted by their values, which only normal play has",
            )
            .with_remedy("give a range for each heap, and leave out " + Setting::Heaps));
        }
        let (opened, ranges) = (self.game(game)?, read_ranges(ranges)?);
        if counting.unordered && counting.heaps == 1 && ranges.len() > 1 {
            return Err(Error::input("the coordinates of one position have an order").with_remedy(
                "give the ranges of one heap, and the number of heaps with " + Setting::Heaps,
            ));
        }
        // Several heaps are a sum, so each range is counted alone.
        let is_sum = is_normal && opened.rules().is_sum(ranges.len());
        self.ask(|budget| {
            let needs_values = is_sum || counting.heaps > 1;
            let mut tallies: Vec<Rc<Tally>> = Vec::new();
            for own in if is_sum { ranges.chunks(1).collect() } else { vec![&ranges[..]] } {
                let same = ranges
                    .iter()
                    .position(|other| own.first() == Some(other))
                    .and_then(|at| tallies.get(at));
                tallies.push(same.cloned().map_or_else(
                    || self.tally(game, own, needs_values, budget).map(Rc::new),
                    Ok,
                )?);
            }
            let mut count = sums::count(&tallies, counting, budget)?;
            (count.game, count.drawn) =
                (opened.rules().name(), count.drawn.filter(|_| self.options.draws));
            Ok(count)
        })
    }

    fn tally(
        &self,
        name: &str,
        ranges: &Ranges<IBig>,
        needs_values: bool,
        budget: &Budget,
    ) -> Result<Tally> {
        let game = self.game(name)?.without_proofs();
        if !ranges.is_empty() {
            game.rules().axis_names(ranges.len())?;
        }
        let cells: IBig = ranges.iter().map(|range| range.end() - range.start() + 1u8).product();
        if cells <= FIRST_TRY.0.into()
            && let Some(tally) =
                within_reach(self.tabulated(name, ranges, &budget.allowing(FIRST_TRY.1)))?
        {
            return Ok(tally);
        }
        let natural = |range: &RangeInclusive<IBig>| {
            Some(range.start().as_ubig()?.clone()..=range.end().as_ubig()?.clone())
        };
        let naturals =
            ranges.iter().map(natural).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty());
        let naturals =
            naturals.ok_or_else(|| Error::limit("proofs are for ranges of natural numbers"));
        let most = self.most_cells();
        match naturals.and_then(|ranges| self.proved(&game, &ranges, needs_values, budget)) {
            Err(error) if error.is_limit() && cells <= most.into() => {
                self.tabulated(name, ranges, budget)
            }
            Ok(Tally { values: None, .. }) if needs_values && cells <= most.into() => {
                self.tabulated(name, ranges, budget)
            }
            Err(error) if error.is_limit() => {
                let (cells, why) = (text::short(cells), grundy_pattern::reason(&error));
                let cause = format!(
                    "the ranges hold {cells} cells, too many for a table, and \
                     nothing proved reaches them ({why})"
                );
                Err(Error::limit(cause).with_remedy("narrow them"))
            }
            tally => tally,
        }
    }

    /// By a period, a built-in theorem or the prover.
    fn proved(
        &self,
        game: &Rc<AnyGame>,
        ranges: &Ranges<UBig>,
        needs_values: bool,
        budget: &Budget,
    ) -> Result<Tally> {
        let (rules, is_normal) = (game.rules(), convention::is_normal(&self.options));
        if !convention::is_normal_or_misere(&self.options) {
            return Err(Error::limit("proofs are for normal and misère play"));
        }
        let proving = &proving(budget);
        let search = ProofSearch::new(Rc::clone(game), ranges.len(), self.options.misere, proving);
        // A period counts one unbroken range of heaps.
        let is_heap = is_normal && ranges.len() == 1;
        let allowed = || {
            let allowed = search.as_ref().map_err(Error::clone);
            let allowed = allowed.and_then(|it| it.prover.allowed_box(ranges, proving));
            Ok::<_, Error>(within_reach(allowed)?.and_then(|mut ranges| ranges.pop()))
        };
        let is_own = rules.is_translatable();
        // Rules are a known game only if their `start` does no more than assert.
        if is_heap
            && (!is_own || rules.equivalent(None, budget)?.is_some())
            && let Some(heaps) =
                if rules.constraints().is_some() { allowed()? } else { Some(ranges[0].clone()) }
            && let Some(tally) = periodic::tally(game, &heaps, budget)?
        {
            return Ok(tally);
        }
        if !is_own {
            let census = is_normal
                .then(|| grundy_prover::census(rules, ranges, budget))
                .transpose()?
                .flatten();
            let census = census.ok_or_else(|| Error::limit("no period or theorem is known"))?;
            return Ok(Tally::of(census, "the game's theorem".into()));
        }
        let search = search.as_ref().map_err(Error::clone)?;
        let count = |solution: Result<Rc<Solution>>| {
            let solution = solution?;
            if needs_values
                && is_heap
                && let Some((period, first)) =
                    within_reach(search.prover.period(&solution, proving))?.flatten()
                && let Some(heaps) = allowed()?
            {
                let first = [Piece::repeating(UBig::ZERO, UBig::ONE, first)];
                return periodic::by_period(
                    game,
                    &heaps,
                    (period, &solution.method()),
                    &first,
                    budget,
                );
            }
            let census = search.prover.census(&solution, ranges, proving)?;
            Ok(Tally::of(census, format!("a formula that is proved by {}", solution.method())))
        };
        if let Some(tally) = within_reach(count(search.prover.by_theorem(proving)))? {
            return Ok(tally);
        }
        // Values that are few come at little cost, and others only if they are needed.
        let covers = if needs_values { Covers::Value } else { Covers::Outcome };
        let few = within_reach(search.prover.by_automaton(Covers::Value, proving))?;
        count(few.map_or_else(|| search.without_theorem(covers, true, proving), Ok))
    }

    fn tabulated(&self, game: &str, ranges: &Ranges<IBig>, budget: &Budget) -> Result<Tally> {
        let words: Vec<String> =
            ranges.iter().map(|range| format!("{}..{}", range.start(), range.end())).collect();
        let mut table = self.table_within(game, &words, budget.clone())?.allowing_none();
        let (mut outcomes, mut has_values) =
            (HashMap::<Outcome, u64>::new(), convention::is_normal(&self.options));
        let mut values = distribution::Counter::new(budget)?;
        while let Some(block) = table.next_block()? {
            match block {
                Block::Run { values: run, .. } => {
                    let losing = run.iter().filter(|&&value| value == 0).count() as u64;
                    *outcomes.entry(Outcome::P).or_default() += losing;
                    *outcomes.entry(Outcome::N).or_default() += run.len() as u64 - losing;
                    values.add_all(&run)?;
                }
                Block::Row(row) => {
                    budget.spend(ROW_WORK)?;
                    *outcomes.entry(row.outcome).or_default() += 1;
                    has_values &= row.value.is_some();
                    row.value.into_iter().try_for_each(|value| values.add(value.big()))?;
                }
            }
        }
        let [losing, drawn] = [Outcome::P, Outcome::D]
            .map(|outcome| outcomes.get(&outcome).map_or(UBig::ZERO, |&it| it.into()));
        let (positions, values) =
            (outcomes.values().sum::<u64>().into(), has_values.then(|| values.finish()));
        Ok(Tally { positions, losing, drawn, values, method: "a table".into() })
    }
}
