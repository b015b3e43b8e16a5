//! Guesses several heaps in each step, where sixteen indices and a few options make that possible.
//!
//! If no common option lies less than `step` heaps back, so many heaps are independent. Each option
//! is then two table look-ups for all of them, and the latest heaps never leave their register.

use std::array::from_fn;

use bytemuck::{cast, pod_read_unaligned};

use super::View;
use super::codes::SILENT;
use super::guess::Guesses;
use super::near::{Strike, strikes};
use crate::simd::{Shuffles, Simd, vectorised};

/// With a shorter step or more options, the general way is as quick.
const LEAST_STEP: usize = 4;
const MOST_STRIKES: usize = 64;
/// Each chunk encodes its history again, so that has to be short.
const FURTHEST: usize = 1 << 13;
/// Room for a block and the store of its last step.
const PADDING: usize = 80;

type Bytes = [u8; 16];

/// A common option of every heap.
#[derive(Debug)]
struct Source {
    distance: usize,
    /// By the index of the heap so far back: the option's bit among the low eight, and the high.
    bits: [Bytes; 2],
    /// Where that heap is among the last sixteen, for each heap of a step.
    lanes: Bytes,
}

#[derive(Debug)]
pub(super) struct Tiny {
    step: usize,
    /// Ascending by distance.
    sources: Vec<Source>,
}

impl Tiny {
    /// `None` unless it suits the game, and no rare heap is a single option of those to come.
    pub fn new(view: View<'_>) -> Option<Self> {
        let View { rules, census, .. } = view;
        let last = census.last() + rules.longest();
        let count = census.rare.len() * rules.splits.len() + rules.singles.len();
        if view.bound > 32 || count > MOST_STRIKES || last >= view.cells.len().min(FURTHEST) {
            return None;
        }
        let strikes = strikes(rules, census.mask, &census.rare);
        let step = strikes.first().map_or(8, |strike| strike.distance.min(8) as usize);
        let source = |Strike { distance, index }| Source {
            distance: distance as usize,
            bits: [0, 1].map(|half| from_fn(|i| (1_u16 << (i as u32 ^ index)).to_le_bytes()[half])),
            lanes: from_fn(|i| {
                if i < step { (16 + i as u32).wrapping_sub(distance) as u8 } else { SILENT }
            }),
        };
        (step >= LEAST_STEP)
            .then(|| Self { step, sources: strikes.into_iter().map(source).collect() })
    }

    pub fn strikes(&self) -> usize {
        self.sources.len()
    }

    /// Guesses the `count` heaps that follow the cells. It stops short of a heap that has every
    /// common value below the bound as an option.
    pub fn guess(&self, view: View<'_>, count: usize, guesses: &mut Guesses) {
        let (start, mask) = (view.cells.len(), view.census.mask);
        let known = self.sources.last().map_or(0, |source| source.distance).max(16);
        let Guesses { values, codes, indices, .. } = guesses;
        codes.resize(0);
        codes.extend(view.width, mask, view.cells, start as isize - known as isize..start as isize);
        indices.resize(known + count.next_multiple_of(16) + PADDING, 0);
        indices[..known].copy_from_slice(&codes.low);
        let commons: Bytes = from_fn(|index| mask.common(index as u16, 0) as u8);
        let swaps: [u16; 16] = from_fn(|i| mask.swap(start + i) << mask.pivot());
        values.resize(count.next_multiple_of(16), 0);
        let is_whole = vectorised!(view.width, simd => {
            let shuffles = simd.shuffles();
            self.resolve(shuffles, indices, known);
            let mut all = cast([0_u8; 16]);
            for (indices, values) in indices[known..].as_chunks::<16>().0.iter().zip(values.as_chunks_mut::<16>().0) {
                all = shuffles.union(all, cast(*indices));
                let commons: Bytes = cast(shuffles.pick(cast(commons), cast(*indices)));
                *values = from_fn(|i| u16::from(commons[i]) ^ swaps[i]);
            }
            cast::<_, Bytes>(all).iter().all(|&index| usize::from(index) < view.bound / 2)
        });
        let is_guessed = |index: &&u8| usize::from(**index) < view.bound / 2;
        let indices = indices[known..][..count].iter();
        values.truncate(if is_whole { count } else { indices.take_while(is_guessed).count() });
    }

    /// Gives the heaps from `known` on their least free index, or 16. The last are only padding.
    ///
    /// A vector holds whole steps, and a block is four vectors. Each option is marked for as many
    /// heaps at a time as its distance allows.
    #[inline(always)]
    fn resolve<S: Shuffles>(&self, simd: S, codes: &mut [u8], known: usize) {
        let (step, steps) = (self.step, 16 / self.step);
        let from = |distance| self.sources.partition_point(|source| source.distance < distance);
        let (near, rest) = self.sources.split_at(from(17));
        let (middle, far) = rest.split_at(from(4 * step * steps) - near.len());
        let vector = |bytes: Bytes| cast::<_, S::Sixteen>(bytes);
        let load = |bytes: &[u8]| pod_read_unaligned::<S::Sixteen>(&bytes[..16]);
        let down = vector(from_fn(|i| if i + step < 16 { (i + step) as u8 } else { SILENT }));
        let up = vector(from_fn(|i| if i + step < 16 { SILENT } else { (i + step - 16) as u8 }));
        // The least free index of each quarter, by its marks.
        let quarters: [S::Sixteen; 4] = from_fn(|quarter| {
            let least = |marks: usize| 4 * quarter as u8 + marks.trailing_ones() as u8;
            vector(from_fn(|marks| if marks == 15 { 16 } else { least(marks) }))
        });
        let (mut latest, mut n, stride) =
            (load(&codes[known - 16..]), known, (step * steps).min(16));
        while n + PADDING < codes.len() {
            let mut block = [[vector([0; 16]); 2]; 4];
            // The nearest come last, since their heaps have only just been stored.
            for source in far.iter().rev() {
                let codes = &codes[n - source.distance..][..64];
                for (i, marks) in block.iter_mut().enumerate() {
                    source.mark(simd, load(&codes[i * stride..]), marks);
                }
            }
            for mut ahead in block {
                for source in middle.iter().rev() {
                    source.mark(simd, load(&codes[n - source.distance..]), &mut ahead);
                }
                for _ in 0..steps {
                    let mut marks = ahead;
                    for source in near.iter().rev() {
                        source.mark(simd, simd.pick(latest, vector(source.lanes)), &mut marks);
                    }
                    let ([a, b], [c, d]) = (simd.nibbles(marks[0]), simd.nibbles(marks[1]));
                    let low = simd.lesser(simd.pick(quarters[0], a), simd.pick(quarters[1], b));
                    let high = simd.lesser(simd.pick(quarters[2], c), simd.pick(quarters[3], d));
                    let indices = simd.lesser(low, high);
                    codes[n..][..16].copy_from_slice(bytemuck::bytes_of(&indices));
                    latest = simd.union(simd.pick(latest, down), simd.pick(indices, up));
                    ahead = [simd.pick(ahead[0], down), simd.pick(ahead[1], down)];
                    n += step;
                }
            }
        }
    }
}

impl Source {
    /// Marks the option, given the indices of the heaps that it lies at.
    #[inline(always)]
    fn mark<S: Shuffles>(&self, simd: S, indices: S::Sixteen, marks: &mut [S::Sixteen; 2]) {
        for (marks, bits) in marks.iter_mut().zip(self.bits) {
            *marks = simd.union(*marks, simd.pick(cast(bits), indices));
        }
    }
}
