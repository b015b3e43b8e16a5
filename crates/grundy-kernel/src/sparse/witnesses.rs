//! Chooses the splits that are most likely to show each rare value.
//!
//! A *source* is a common index. A small common heap of index `j` is a witness for the rare
//! index `j ^ source`, the *target*, at every sum whose other part has the source's index.

use std::cmp::Reverse;

use grundy_core::Order;

use super::View;
use super::census::Sample;
use super::span::LONG_WORDS;

/// A list ends once a heap can expect this many of its witnesses to hold, but it has at least
/// `FEWEST` rounds for stretches in which the values differ from the sample.
const COVERAGE: usize = 16;
const FEWEST: usize = 48;
const MOST: usize = 768;

/// Eight witnesses whose distances are the same modulo 8, so that one shift serves them all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Round {
    /// Where each one's bytes start, from the oldest byte of the first source's row.
    pub offsets: [u32; 8],
    pub shift: u32,
}

/// How to show one target.
#[derive(Debug)]
pub(super) struct Witnesses {
    /// The best first, but for their order within a few batches.
    pub rounds: Vec<Round>,
    /// How many rounds each batch has. They share their shift, and what is left is looked at after.
    pub batches: Vec<u8>,
    /// With this few heaps of a short span left, it is quicker to probe each than to go on with the rounds.
    pub few: u32,
    /// How many splits a probe tries.
    pub probe: usize,
}

/// The shape of the rows of bits that witnesses point into.
#[derive(Debug)]
pub(super) struct Layout {
    /// The index of each row, the most frequent first.
    pub sources: Vec<u16>,
    /// The bytes in a row.
    pub stride: usize,
    /// How far back a witness may lie: a multiple of 8, below half of any sum to come.
    pub reach: usize,
    /// The splitting takes that share the witnesses, as distances from the longest of them.
    pub lags: Vec<u32>,
    /// That longest take.
    take: usize,
    /// How many targets, from 0, have witnesses.
    targets: usize,
}

impl Layout {
    pub fn new(view: View<'_>, sample: &Sample, chunk: usize) -> Self {
        let View { rules, census, .. } = view;
        let reach = Self::reach(view);
        // An odd number of cache lines, so that the rows spread over the cache.
        let stride = (((2 * reach + chunk) / 8 + 128 + 8 * LONG_WORDS).div_ceil(64) | 1) * 64;
        let largest = sample.counts.iter().rposition(|&count| count > 0).unwrap_or(0);
        let targets = ((largest | ((1 << census.mask.pivot()) - 1)) + 9).min(view.bound / 2);
        let mut sources: Vec<u16> = (0..targets as u16).collect();
        sources.order_by_key(|&index| Reverse(sample.counts[usize::from(index)]));
        sources.truncate(sample.counts.iter().filter(|&&count| count > 0).count().clamp(32, 512));
        let takes = &rules.splits[..rules.splits.partition_point(|&t| t < rules.first_split() + 8)];
        let take = takes[takes.len() - 1];
        let lags = takes.iter().map(|shorter| (take - shorter) as u32).collect();
        Self { sources, stride, reach, lags, take, targets }
    }

    /// The more rare heaps a game has had, the further its hardest witnesses lie.
    pub fn reach(view: View<'_>) -> usize {
        let reach = (32 * view.census.rare.len()).clamp(4096, 1 << 17).min(view.horizon.usual());
        reach.min((view.cells.len() - view.rules.longest()) / 2 - 8) & !7
    }

    /// An upper bound on the bytes of the rows and the witnesses.
    pub fn bytes(&self, sample: &Sample) -> usize {
        let rounds = self.targets * (most_rounds(sample) + 8);
        self.sources.len() * self.stride + rounds * (size_of::<Round>() + 1)
    }

    /// The witnesses of each target.
    pub fn witnesses(&self, view: View<'_>, sample: &Sample) -> Vec<Witnesses> {
        let mask = view.census.mask;
        // Equal values come in bursts, so witnesses that lie close together tend to hold at the
        // same heaps. Those that crowd an earlier one go last.
        let mut distances = vec![Vec::new(); view.bound / 2];
        let mut crowded = distances.clone();
        for part in 1..self.reach.saturating_sub(self.take) {
            let (value, distance) = (view.cells.get(part) as u16, (part + self.take) as u32);
            if mask.is_common(value, part) {
                let index = usize::from(mask.index(value));
                let is_apart = distances[index].last().is_none_or(|last| last + 64 < distance);
                let lists = if is_apart { &mut distances } else { &mut crowded };
                lists[index].push(distance);
            }
        }
        distances.iter_mut().zip(crowded).for_each(|(apart, crowded)| apart.extend(crowded));
        let counts: Vec<_> = self.sources.iter().map(|&i| sample.counts[usize::from(i)]).collect();
        let most = most_rounds(sample);
        let of = |target: usize| {
            let supply =
                self.sources.iter().map(|&source| &distances[target ^ usize::from(source)]);
            self.choose(
                &mut supply.map(Vec::as_slice).collect::<Vec<_>>(),
                &counts,
                sample.total,
                most,
            )
        };
        (0..self.targets).map(of).collect()
    }

    /// Picks from the distances that each source offers. The sources have `counts` in `total`.
    fn choose(
        &self,
        supply: &mut [&[u32]],
        counts: &[usize],
        total: usize,
        most: usize,
    ) -> Witnesses {
        let hits = supply.iter().zip(counts).map(|(of, &count)| of.len() as u64 * count as u64);
        let splits_per_hit = (self.reach as u64 * total as u64 / (hits.sum::<u64>() + 1)) as usize;
        let (mut list, mut coverage, mut per_thinning) = (List::default(), 0, 0);
        // Witnesses from one source fail together where the values nearly repeat. So each pass
        // takes a few more from every source, and admits sources half as frequent.
        'passes: for pass in 1..14 {
            for (row, (distances, &count)) in supply.iter_mut().zip(counts).enumerate() {
                if (count + 1) << pass < counts[0] {
                    break;
                }
                let taken;
                (taken, *distances) = distances.split_at(distances.len().min(4 << pass));
                for &distance in taken {
                    let back = distance.div_ceil(8);
                    list.add(
                        (row * self.stride + self.reach / 8) as u32 - back,
                        8 * back - distance,
                    );
                }
                coverage += taken.len() * count * self.lags.len();
                if coverage < 5 * total {
                    per_thinning = list.rounds.len() * total / coverage.max(total);
                }
                let rounds = list.rounds.len();
                if rounds >= most || rounds >= FEWEST && coverage >= COVERAGE * total {
                    break 'passes;
                }
            }
        }
        list.rounds.truncate(most);
        // In cycles: about 32 for a round, and 60 for a probe, with 1 more for every 12 splits.
        // After `per_thinning` rounds, a third of the heaps are left.
        let few = (32 * per_thinning / (60 + splits_per_hit / 12)).min(32) as u32;
        let probe = splits_per_hit.saturating_mul(6).clamp(128, 1 << 16).next_multiple_of(128);
        let (mut rounds, batch) = (list.finish(), (per_thinning * 2 / 3).clamp(1, 8));
        let mut batches = Vec::new();
        for rounds in rounds.chunks_mut(if batch == 1 { 1 } else { 8 * batch }) {
            rounds.sort_by_key(|round| round.shift);
            batches.extend(rounds.chunk_by(|a, b| a.shift == b.shift).map(|run| run.len() as u8));
        }
        Witnesses { rounds, batches, few, probe }
    }
}

fn most_rounds(sample: &Sample) -> usize {
    (COVERAGE * sample.variety()).clamp(FEWEST, MOST)
}

/// Sorts witnesses into rounds.
#[derive(Default)]
struct List {
    rounds: Vec<Round>,
    waiting: [[u32; 8]; 8],
    counts: [usize; 8],
}

impl List {
    fn add(&mut self, offset: u32, shift: u32) {
        let (offsets, count) =
            (&mut self.waiting[shift as usize], &mut self.counts[shift as usize]);
        offsets[*count] = offset;
        *count = (*count + 1) % 8;
        if *count == 0 {
            self.rounds.push(Round { offsets: *offsets, shift });
        }
    }

    fn finish(mut self) -> Vec<Round> {
        for shift in 0..8 {
            while self.counts[shift] != 0 {
                self.add(self.waiting[shift][0], shift as u32);
            }
        }
        self.rounds.shrink_to_fit();
        self.rounds
    }
}
