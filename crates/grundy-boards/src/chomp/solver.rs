//! Keeps the table that holds the positions asked about, and what earlier runs found.

use grundy_core::cpu::Level;
use grundy_core::{Budget, Error, Order, Result, Setting, UBig};

use super::bar::{Bar, Bite};
use super::dense::Dense;

/// A record is one [`OptionValues`]: `reached`, the count of rows, their lengths and the
/// values, each as four little-endian bytes.
const TOPIC: &str = "chomp";
/// In [`OptionValues`], a value that is `reached` or more.
const BEYOND: u32 = u32::MAX;

/// The values below `reached` of a position and then of each option, row by row.
#[derive(Clone)]
struct OptionValues {
    lengths: Vec<usize>,
    reached: u32,
    values: Vec<u32>,
}

#[derive(Default)]
pub struct Solver {
    table: Option<Dense>,
    /// A bar that holds the coming questions.
    pub expected: Option<Bar>,
    /// What the journal held, once it has been read.
    saved: Option<Vec<OptionValues>>,
}

/// The bar with no more rows than columns, as the lengths of its rows.
fn lying(bar: &Bar) -> Result<Vec<usize>> {
    let bar = if bar.rows() > bar.columns() { &bar.transposed() } else { bar };
    if bar.rows() > Dense::MOST_ROWS {
        return Err(Error::limit(format!(
            "a bar of over {0} rows and {0} columns is too large for a table",
            Dense::MOST_ROWS
        ))
        .with_remedy("that is past any " + Setting::Memory));
    }
    Ok(bar.lengths().map(|length| length.try_into().unwrap_or(usize::MAX / 2)).collect())
}

impl Solver {
    /// The value, if it is at most `most`; else perhaps `None`.
    pub fn value(&mut self, bar: &Bar, most: u64, budget: &Budget) -> Result<Option<u32>> {
        let lengths = lying(bar)?;
        let enough = |value: Option<u32>, reached: u32| value.is_some() || most < reached.into();
        let own = |known: &OptionValues| Some(known.values[0]).filter(|&value| value != BEYOND);
        if let Some(known) = self.recall(&lengths, budget)?
            && enough(own(known), known.reached)
        {
            return Ok(own(known));
        }
        let is_enough = |table: &Dense| enough(table.value(&lengths), table.bound(&lengths));
        let table = self.fill(&lengths, most, budget, is_enough)?;
        Ok(table.value(&lengths))
    }

    /// The moves to the value `target`, row by row.
    pub fn bites_to(&mut self, bar: &Bar, target: u64, budget: &Budget) -> Result<Vec<Bite>> {
        let lengths = lying(bar)?;
        // No value is as large as the number of squares.
        if UBig::from(target) >= bar.squares() {
            return Ok(Vec::new());
        }
        let covers = |table: &Dense| target < table.bound(&lengths).into();
        let known = match self.recall(&lengths, budget)? {
            Some(known) if target < known.reached.into() => known.clone(),
            _ => OptionValues::new(&lengths, self.fill(&lengths, target, budget, covers)?),
        };
        let squares =
            (0..).zip(&lengths).flat_map(|(row, &n)| (0..n as u64).map(move |c| (row, c)));
        let hits = squares.zip(known.values).skip(1).filter(|hit| u64::from(hit.1) == target);
        let turned = bar.rows() > bar.columns();
        let mut bites: Vec<Bite> =
            hits.map(|((a, b), _)| if turned { (b, a) } else { (a, b) }).collect();
        bites.order_by(Ord::cmp);
        Ok(bites)
    }

    /// A table that holds `lengths` with values up to `most`, filled until that is `enough`.
    fn fill(
        &mut self,
        lengths: &[usize],
        most: u64,
        budget: &Budget,
        enough: impl Fn(&Dense) -> bool,
    ) -> Result<&Dense> {
        if !self.table.as_ref().is_some_and(|table| table.holds(lengths, most)) {
            let content = |limits: &[usize]| Dense::content_for(limits, most);
            let table =
                |limits: &[usize]| Dense::new(limits, content(limits), Level::best(), budget);
            // A side question that cannot be afforded must not cost the table in hand.
            Dense::afford(lengths, content(lengths), budget)?;
            self.table = None;
            let expected = self.expected.take().and_then(|bar| lying(&bar).ok());
            let expected = expected.filter(|limits| Dense::is_quick(limits));
            let larger = expected.and_then(|limits| table(&limits).ok());
            let larger = larger.filter(|table| table.holds(lengths, most));
            self.table = Some(larger.map_or_else(|| table(lengths), Ok)?);
        }
        while let Some(table) = self.table.take_if(|table| !enough(table)) {
            let table = self.table.insert(table.advance(budget)?);
            if let Some(journal) = budget.journal().filter(|_| table.bound(lengths) > 0) {
                journal.append(TOPIC, &OptionValues::new(lengths, table).record());
            }
        }
        Ok(self.table.as_ref().expect("it was made above"))
    }

    fn recall(&mut self, lengths: &[usize], budget: &Budget) -> Result<Option<&OptionValues>> {
        if let Some(journal) = budget.journal().filter(|_| self.saved.is_none()) {
            let mut saved = Vec::new();
            journal.replay(TOPIC, &mut |record| {
                let broken = || Error::input("a record holds no position of Chomp");
                saved.push(OptionValues::read(record).ok_or_else(broken)?);
                Ok(())
            })?;
            self.saved = Some(saved);
        }
        let own = self.saved.iter().flatten().filter(|known| known.lengths == lengths);
        Ok(own.max_by_key(|known| known.reached))
    }
}

impl OptionValues {
    fn new(lengths: &[usize], table: &Dense) -> Self {
        let mut values = Vec::new();
        for (row, &length) in lengths.iter().enumerate() {
            for column in 0..length {
                let mut left = lengths.to_vec();
                if (row, column) != (0, 0) {
                    left[row..].iter_mut().for_each(|length| *length = column.min(*length));
                }
                values.push(table.value(&left).unwrap_or(BEYOND));
            }
        }
        Self { lengths: lengths.to_vec(), reached: table.bound(lengths), values }
    }

    fn record(&self) -> Vec<u8> {
        let head = [self.reached, self.lengths.len() as u32];
        let lengths = self.lengths.iter().map(|&length| length as u32);
        let numbers = head.into_iter().chain(lengths).chain(self.values.iter().copied());
        numbers.flat_map(u32::to_le_bytes).collect()
    }

    fn read(record: &[u8]) -> Option<Self> {
        let (numbers, []) = record.as_chunks() else { return None };
        let numbers: Vec<u32> = numbers.iter().copied().map(u32::from_le_bytes).collect();
        let (&[reached, rows], rest) = numbers.split_first_chunk()?;
        let (lengths, values) = rest.split_at_checked(rows as usize)?;
        let squares: u64 = lengths.iter().copied().map(u64::from).sum();
        let lengths = lengths.iter().map(|&length| length as usize).collect();
        let is_whole = squares > 0 && squares == values.len() as u64;
        is_whole.then(|| Self { lengths, reached, values: values.to_vec() })
    }
}
