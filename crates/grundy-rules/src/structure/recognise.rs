//! Compares the moves from every heap with those of a subtraction game or an octal game.
//!
//! A run for all huge heaps at once says which game it would have to be. Then runs from heap 0
//! up, each for as many heaps as take the same path, must offer exactly that game's moves. The
//! last of them has no upper end.

use std::collections::{BTreeMap, BTreeSet};

use grundy_core::Order;

use crate::symbolic::{Attempt, Executor, HEAP, Linear, Region, Stop, require};

const HUGE: i128 = 1 << 100;
/// The most residue classes into which divisions may cut the heaps.
const MOST_CLASSES: i128 = 12;
/// The largest take of an octal game, as a code has to be written out.
pub const LARGEST_PLACE: i128 = 10_000;

/// Inclusive, ascending, and with a gap after each.
pub type Ranges<T = i128> = Vec<(T, T)>;

/// The moves from a large heap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tail {
    /// The takes that may leave one heap.
    pub ones: Ranges,
    /// The takes that may leave two.
    pub twos: BTreeSet<i128>,
    /// Those of `ones` whose heap is offered by itself.
    pub bare: Ranges,
    /// Those whose heap is offered beside heaps of 0 or less, as in `split(0, n - 2)`.
    pub padded: BTreeSet<(i128, Vec<i128>)>,
}

/// What holds for every heap.
#[derive(Debug, Default)]
pub struct Findings {
    pub tail: Tail,
    /// The heaps that one move can clear.
    pub clears: Ranges,
    /// From this heap on, the moves are written as in `tail`.
    pub settled: i128,
    /// Whether some move is not written as the built-in game writes it.
    pub irregular: bool,
}

/// The moves from one region of heaps.
#[derive(Default)]
struct Offered {
    bare: Ranges<Linear>,
    padded: BTreeSet<(i128, Vec<i128>)>,
    /// For each take, the smaller of the two parts.
    twos: BTreeMap<i128, Ranges<Linear>>,
    clears: bool,
    irregular: bool,
    negative: bool,
}

pub fn recognise(executor: &mut Executor<'_>) -> Option<Findings> {
    let mut classes = 1;
    while classes <= MOST_CLASSES {
        match attempt(executor, classes) {
            Ok(findings) => return Some(findings),
            Err(Stop::Finer(times)) => classes *= times,
            Err(Stop::Unknown) => break,
        }
    }
    None
}

fn attempt(executor: &mut Executor<'_>, classes: i128) -> Attempt<Findings> {
    let heaps = |first: i128, step: i128| Linear::from(first).with(HEAP, step);
    let offered = offered(executor, Region::new(true), heaps(HUGE, classes))?;
    let tail = tail(&mut executor.region, &offered)?;
    check(&mut executor.region, heaps(HUGE, classes), &offered, &tail)?;

    let (mut findings, mut negative) = (Findings::default(), false);
    let mut clears = Vec::new();
    for mut first in 0..classes {
        loop {
            let offered = self::offered(executor, Region::new(false), heaps(first, classes))?;
            let region = &mut executor.region;
            check(region, heaps(first, classes), &offered, &tail)?;
            require(!(offered.clears && first == 0))?;
            let is_tail = region.last(HEAP).is_none() && self::tail(region, &offered)? == tail;
            findings.irregular |= offered.irregular;
            negative |= offered.negative;
            let Some(last) = region.last(HEAP) else {
                require(is_tail)?;
                findings.settled = findings.settled.max(first);
                break;
            };
            let last = Linear::from(first).plus_times(classes, last)?.origin();
            match classes {
                _ if !offered.clears => {}
                1 => clears.push((first.into(), last.into())),
                _ => {
                    require(last <= LARGEST_PLACE)?;
                    clears.extend(
                        (first..=last).step_by(classes as usize).map(|n| (n.into(), n.into())),
                    );
                }
            }
            first = last + classes;
        }
    }
    // A heap below 0 counts as none, so it must have no move.
    for mut first in (-classes..0).filter(|_| negative) {
        loop {
            let heaps = heaps(first, -classes);
            executor.moves(Region::new(false), heaps, &mut |_, _| Err(Stop::Unknown))?;
            let Some(last) = executor.region.last(HEAP) else { break };
            first = Linear::from(first).plus_times(-classes, last.plus(1)?)?.origin();
        }
    }
    Ok(Findings { tail, clears: fixed(&mut executor.region, clears)?, ..findings })
}

/// Runs `moves(heap)`, and sorts the options by what they leave.
fn offered(executor: &mut Executor<'_>, region: Region, heap: Linear) -> Attempt<Offered> {
    let mut offered = Offered::default();
    let moves = executor.moves(region, heap, &mut |region, parts| {
        let (mut heaps, mut padding) = (Vec::new(), Vec::new());
        for &part in parts {
            offered.negative |= !region.at_most(0, part)?;
            if region.at_most(1, part)? { &mut heaps } else { &mut padding }.push(part);
        }
        let take = heaps.iter().try_fold(heap, |take, &part| take.minus(part))?;
        // What may vary along a loop is collected, so that it comes back as runs.
        let varying = match (&heaps[..], &padding[..]) {
            ([], padding) => {
                offered.clears = true;
                offered.irregular |= padding.len() != 1 || offered.negative;
                return Ok(None);
            }
            ([_], []) => vec![region.without_gaps(take)?],
            ([_], padding) => {
                let padding = padding.iter().map(|&part| region.constant(part));
                let mut padding: Vec<i128> = padding.collect::<Attempt<_>>()?;
                padding.order();
                offered.padded.insert((region.constant(take)?, padding));
                offered.irregular = true;
                return Ok(None);
            }
            (&[a, b], []) => {
                let smaller = region.min(a, b)?;
                vec![region.constant(take)?.into(), region.without_gaps(smaller)?]
            }
            _ => return Err(Stop::Unknown),
        };
        Ok(Some(varying))
    })?;
    for kept in moves {
        match kept.numbers[..] {
            [take, _] => offered.twos.entry(take.origin()).or_default().push(kept.span(1)?),
            _ => offered.bare.push(kept.span(0)?),
        }
    }
    Ok(offered)
}

impl Offered {
    fn ones(&self) -> Ranges<Linear> {
        let padded = self.padded.iter().map(|&(take, _)| (take.into(), take.into()));
        self.bare.iter().copied().chain(padded).collect()
    }
}

/// The takes of a region without an end, if they are the same for all its heaps.
fn tail(region: &mut Region, offered: &Offered) -> Attempt<Tail> {
    let tail = Tail {
        ones: fixed(region, offered.ones())?,
        twos: offered.twos.keys().copied().collect(),
        bare: fixed(region, offered.bare.clone())?,
        padded: offered.padded.clone(),
    };
    let shrinks =
        tail.ones.iter().all(|&(low, _)| low > 0) && tail.twos.iter().all(|&take| take >= 0);
    require(shrinks && !offered.clears).map(|()| tail)
}

/// Fails unless the moves that leave something are exactly those that `tail` allows from `heap`.
fn check(region: &mut Region, heap: Linear, offered: &Offered, tail: &Tail) -> Attempt<()> {
    let mut ones = Vec::new();
    for &(low, high) in &tail.ones {
        if region.at_most(low + 1, heap)? {
            ones.push((low.into(), region.min(high.into(), heap.minus(1)?)?));
        }
    }
    same(region, offered.ones(), &ones)?;
    require(offered.twos.keys().all(|take| tail.twos.contains(take)))?;
    for take in &tail.twos {
        let half = region.quotient(heap.minus(*take)?, 2)?;
        let smaller = region.at_most(1, half)?.then_some((1.into(), half));
        same(region, offered.twos.get(take).cloned().unwrap_or_default(), smaller.as_slice())?;
    }
    Ok(())
}

fn same(region: &mut Region, ranges: Ranges<Linear>, expected: &[(Linear, Linear)]) -> Attempt<()> {
    let ranges = union(region, ranges)?;
    require(ranges.len() == expected.len())?;
    ranges.iter().zip(expected).try_for_each(|(range, expected)| {
        require(region.equal(range.0, expected.0)? && region.equal(range.1, expected.1)?)
    })
}

fn fixed(region: &mut Region, ranges: Ranges<Linear>) -> Attempt<Ranges> {
    let ranges = union(region, ranges)?.into_iter();
    ranges.map(|(low, high)| Ok((region.constant(low)?, region.constant(high)?))).collect()
}

fn union(region: &mut Region, mut ranges: Ranges<Linear>) -> Attempt<Ranges<Linear>> {
    ranges.order_by_key(|(low, _)| low.origin());
    let mut joined: Ranges<Linear> = Vec::new();
    for (low, high) in ranges {
        match joined.last_mut() {
            Some(kept)
                if region.at_most(kept.0, low)? && region.at_most(low, kept.1.plus(1)?)? =>
            {
                kept.1 = region.max(kept.1, high)?;
            }
            _ => joined.push((low, high)),
        }
    }
    Ok(joined)
}
