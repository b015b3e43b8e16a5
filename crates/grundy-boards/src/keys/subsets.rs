//! Node Kayles on one graph of at most 256 vertices, whose components are sets of them.

use grundy_core::cpu::Level;
use grundy_core::{Bits, Result};
use grundy_search::{Options, Packed, Rules, Usage};

use super::{Sparse, automorphisms, path};
use crate::simd;

/// Sets of `W` words, `S` to a bucket. A canonical set is the least of its images under the
/// graph's symmetries.
pub struct Subsets<const W: usize, const S: usize> {
    /// Each vertex with its neighbours.
    closed: Vec<Bits<W>>,
    symmetries: usize,
    /// For each vertex, its image under each symmetry; and the same for its closed set.
    images: Vec<Bits<W>>,
    closed_images: Vec<Bits<W>>,
    /// The symmetries of order two, each with the vertices that are or touch their images.
    mirrors: Vec<(usize, Bits<W>)>,
    level: Level,
}

impl<const W: usize, const S: usize> Subsets<W, S> {
    pub fn new(graph: &Sparse, level: Level) -> Self {
        let vertices = || 0..graph.len();
        let closed: Vec<Bits<W>> = vertices()
            .map(|v| graph.of(v).iter().map(|&u| u as usize).chain([v]).collect())
            .collect();
        let group = automorphisms::group(graph);
        let images = || vertices().flat_map(|v| group.iter().map(move |map| usize::from(map[v])));
        let mirror = |(index, map): (usize, &Vec<u8>)| {
            let image = |v: usize| usize::from(map[v]);
            let blocked = vertices().filter(|&v| closed[v].has(image(v))).collect();
            (index > 0 && vertices().all(|v| image(image(v)) == v)).then_some((index, blocked))
        };
        Self {
            symmetries: group.len(),
            images: images().map(Bits::single).collect(),
            closed_images: images().map(|image| closed[image]).collect(),
            mirrors: group.iter().enumerate().filter_map(mirror).collect(),
            closed,
            level,
        }
    }

    /// Spells out the graph, since that gives the keys their meaning.
    pub fn topic(&self) -> String {
        let words = self.closed.iter().flat_map(|set| set.0);
        words.fold(format!("node-kayles, sets of {W} words in"), |all, w| all + &format!(" {w:x}"))
    }

    /// The key of a connected set, or `None` if a mirror strategy shows that its value is 0.
    pub fn key(&self, vertices: impl Iterator<Item = usize>) -> Option<[u64; W]> {
        let mut images = vec![Bits::EMPTY; self.symmetries];
        self.reflect(vertices.collect(), &mut images);
        self.canonical(&images)
    }

    #[inline(always)]
    fn reflect(&self, mut set: Bits<W>, images: &mut [Bits<W>]) {
        images.fill(Bits::EMPTY);
        while let Some(vertex) = set.pop() {
            for (image, single) in images.iter_mut().zip(&self.images[vertex * self.symmetries..]) {
                *image = image.or(*single);
            }
        }
    }

    #[inline(always)]
    fn canonical(&self, images: &[Bits<W>]) -> Option<[u64; W]> {
        let (set, mut least, mut same) = (images[0], images[0], 0);
        for &image in images {
            least = if image < least { image } else { least };
            same += u32::from(image == set);
        }
        let copies = |&(index, blocked): &(usize, Bits<W>)| {
            images[index] == set && set.and(blocked).is_empty()
        };
        (same == 1 || !self.mirrors.iter().any(copies)).then_some(least.0)
    }

    /// The component of the least vertex of `left`, and its value if it is a path or a cycle.
    #[inline(always)]
    fn component(&self, left: Bits<W>, seed: usize) -> (Bits<W>, Option<u32>) {
        let (mut part, mut done) = (Bits::single(seed), Bits::EMPTY);
        let (mut thin, mut ends) = (true, 0);
        while let Some(vertex) = part.without(done).pop() {
            let near = self.closed[vertex].and(left);
            (part, done) = (part.or(near), done.or(Bits::single(vertex)));
            thin &= near.count() <= 3;
            ends += near.count() - 1;
            if !thin && part == left {
                break;
            }
        }
        (part, thin.then(|| path::thin_value(part.count().into(), (ends / 2).into())))
    }

    /// Returns how often it went through the symmetries.
    #[inline(always)]
    fn expand_set(
        &self,
        set: Bits<W>,
        options: &mut Options<Packed<W, S>>,
        room: &mut [Bits<W>],
    ) -> u32 {
        let (whole, room) = room.split_at_mut(self.symmetries);
        let (after, images) = room.split_at_mut(self.symmetries);
        let images = &mut images[..self.symmetries];
        self.reflect(set, whole);
        let (mut moves, mut passes) = (set, 6 * set.count());
        while let Some(vertex) = moves.pop() {
            let taken = &self.closed_images[vertex * self.symmetries..];
            for ((after, whole), taken) in after.iter_mut().zip(&*whole).zip(taken) {
                *after = whole.without(*taken);
            }
            let (mut left, mut sum) = (after[0], 0);
            while let Some(seed) = { left }.pop() {
                let (part, value) = self.component(left, seed);
                left = left.without(part);
                // The last component's images are what the others leave of the whole's.
                let images = if left.is_empty() {
                    &*after
                } else {
                    passes += 6 + part.count();
                    self.reflect(part, images);
                    after.iter_mut().zip(&*images).for_each(|(all, own)| *all = all.without(*own));
                    &*images
                };
                match value {
                    Some(value) => sum ^= value,
                    None => {
                        if let Some(key) = self.canonical(images) {
                            options.part(options.next(), key);
                        }
                    }
                }
            }
            options.choice(sum);
        }
        passes
    }
}

impl<const W: usize, const S: usize> Rules for Subsets<W, S> {
    type Bucket = Packed<W, S>;
    type Scratch = Vec<Bits<W>>;
    const STEP_COST: u64 = if W > 1 { 3 } else { 1 };

    fn expand(
        &self,
        key: &[u64; W],
        options: &mut Options<Packed<W, S>>,
        room: &mut Vec<Bits<W>>,
        usage: &mut Usage,
    ) -> Result<()> {
        room.resize(3 * self.symmetries, Bits::EMPTY);
        let passes = simd::run(
            self.level,
            #[inline(always)]
            || self.expand_set(Bits(*key), options, room),
        );
        // A pass takes about a nanosecond for five words.
        usage.surcharge(u64::from(passes) * (self.symmetries * W) as u64 / 5);
        Ok(())
    }

    fn weight(&self, key: &[u64; W]) -> u32 {
        8 * Bits(*key).count()
    }

    fn hard_weight(&self) -> u32 {
        8 * 25
    }

    fn likely_values(&self, weight: u32) -> u32 {
        (weight / 80).min(3)
    }
}
