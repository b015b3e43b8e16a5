//! Mends a monoid at the least sum on which it fails, as Siegel's MisereSolver does.
//!
//! Some generators of that sum are set free, each with a cyclic monoid of its own. In that product
//! each element gets the outcome of its least word, and elements that no sum tells apart are merged.
//! The result is right up to and including the sum. Only the proof says whether it is right beyond.

use dashu_int::ops::Gcd;
use grundy_core::{Meter, Result, TableMemory};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::generators::Generators;
use super::monoid::{Element, IDENTITY, Monoid, too_large};
use super::proof::{Proof, Transition};
use super::words::{LeastWords, Link, Word, spell};

/// A monoid, and the element of each generator.
#[derive(Default)]
pub struct Candidate {
    pub monoid: Monoid,
    pub images: Vec<Element>,
}

/// A generator that is set free. Its powers repeat from `index` on, every `period`.
#[derive(Clone, Copy)]
struct Cycle {
    generator: u32,
    index: usize,
    period: usize,
}

impl Cycle {
    fn len(self) -> usize {
        self.index + self.period
    }

    fn add(self, a: usize, b: usize) -> usize {
        if a + b < self.len() { a + b } else { self.index + (a + b - self.index) % self.period }
    }
}

impl Candidate {
    /// The elements of a generator's options.
    pub fn options(
        &self,
        generators: &Generators,
        generator: u32,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let times =
            |x: u32, part: u32| self.monoid.times(x as Element, self.images[part as usize]).into();
        let options = generators.option_images(generator, times, meter)?;
        meter.spend((options.len() * self.monoid.order() / 128) as u64)?;
        Ok(options)
    }

    /// Its proof, or the least sum on which it fails.
    pub fn verify(
        &self,
        generators: &Generators,
        meter: &mut Meter,
    ) -> Result<Result<Proof, Word>> {
        let mut proof = Proof::new(&self.monoid);
        let mut least: Option<Word> = None;
        for (generator, &element) in (0..).zip(&self.images) {
            let options = self.options(generators, generator, meter)?;
            let transition = Transition::new(generator, element, &options, &self.monoid);
            let clash = transition.clash(&self.monoid).map(|beside| {
                let mut word = self.monoid.word(beside);
                word.insert(word.partition_point(|&other| other > generator), generator);
                word
            });
            let stuck = proof.add(transition, &self.monoid, meter)?;
            least = [least, clash, stuck].into_iter().flatten().min();
            if least.as_ref().is_some_and(|word| word[0] <= generator) {
                break;
            }
        }
        Ok(least.map_or(Ok(proof), Err))
    }

    /// A first guess for one more generator.
    pub fn extended(&self, generators: &Generators, meter: &mut Meter) -> Result<Self> {
        let generator = self.images.len() as u32;
        self.freeing(&[Cycle { generator, index: 2, period: 2 }], generators, meter)
    }

    /// One that is right on `failure` too.
    pub fn mended(
        &self,
        failure: &Word,
        generators: &Generators,
        meter: &mut Meter,
    ) -> Result<Self> {
        let exponents: Vec<(usize, u32)> = failure.iter().copied().dedup_with_count().collect();
        let mut sets = exponents.iter().copied().powerset().skip(1);
        let freed = loop {
            meter.spend(20 * self.monoid.order() as u64)?;
            let set = sets.next().expect("without all its generators a word is empty");
            if self.is_least_without(failure, |generator| set.iter().any(|it| it.1 == generator)) {
                break set;
            }
        };
        let cycle = |(exponent, generator): (usize, u32)| {
            let (powers, index) = self.monoid.powers(self.images[generator as usize]);
            let (own, index) = (powers.len() - index, index.max(exponent - 1));
            // An index that keeps growing may hide a longer period.
            let tried = 2 * (index / 3).max(1);
            Cycle { generator, index, period: own / own.gcd(tried) * tried }
        };
        self.freeing(&freed.into_iter().map(cycle).collect::<Vec<_>>(), generators, meter)
    }

    /// Whether `word` without some generators is the least of its element that lacks them.
    fn is_least_without(&self, word: &Word, is_freed: impl Fn(u32) -> bool) -> bool {
        let image = |it: u32| if is_freed(it) { IDENTITY } else { self.images[it as usize] };
        let words = self.monoid.generated_by((0..self.images.len() as u32).map(image));
        let element = self.monoid.product(word.iter().copied().map(image));
        words.word(element.into()).iter().eq(word.iter().filter(|&&it| !is_freed(it)))
    }

    fn freeing(
        &self,
        cycles: &[Cycle],
        generators: &Generators,
        meter: &mut Meter,
    ) -> Result<Self> {
        // An element is one of the cycles' product in its high bits, and one of the monoid below.
        let shift = self.monoid.order().next_power_of_two().ilog2();
        let count = cycles.iter().fold(1_u64, |all, it| all.saturating_mul(it.len() as u64));
        let (size, cells) = (count.saturating_mul(1 << shift), count.saturating_mul(count));
        let mut memory = TableMemory::default();
        meter.spend(size.saturating_add(cells.saturating_mul(16)))?;
        u32::try_from(size).map_err(|_| too_large())?;
        memory.set(size.saturating_add(cells / 32).saturating_mul(256), meter.budget)?;
        let (count, mut sums) = (count as usize, vec![0_u32]);
        let mut images: Vec<u32> = self.images.iter().map(|&x| x.into()).collect();
        images.resize(generators.len(), 0);
        let mut low = 1;
        for &cycle in cycles {
            images[cycle.generator as usize] = (low << shift) as u32;
            let sum = |(x, y): (usize, usize)| {
                sums[x % low * low + y % low] + (cycle.add(x / low, y / low) * low) as u32
            };
            let all = 0..low * cycle.len();
            (sums, low) = (all.clone().cartesian_product(all.clone()).map(sum).collect(), all.end);
        }
        let times = |x: u32, y: u32| {
            let own = |x: u32| (x & ((1 << shift) - 1)) as Element;
            let high = sums[(x >> shift) as usize * count + (y >> shift) as usize];
            high << shift | u32::from(self.monoid.times(own(x), own(y)))
        };
        let words = LeastWords::new(size as usize, &images, times);
        let losing = outcomes(&words, (&images, size as usize), generators, times, meter)?;
        let action = |&generator: &u32| {
            let factor = images[generator as usize];
            words.elements.iter().map(|&x| words.place(times(factor, x))).collect()
        };
        let actions: Vec<Vec<u32>> = words.basis.iter().map(action).collect();
        let (classes, firsts) = congruence(&actions, &losing, meter)?;

        let class = |place: u32| classes[place as usize];
        let link = |&first: &u32| {
            let link = words.links[first as usize];
            Link { rest: class(link.rest), ..link }
        };
        let of_classes = |all: &Vec<u32>| firsts.iter().map(|&x| class(all[x as usize])).collect();
        let actions: Vec<Vec<u32>> = actions.iter().map(of_classes).collect();
        let losing: Vec<bool> = firsts.iter().map(|&first| losing[first as usize]).collect();
        let action = |it| &actions[words.basis.partition_point(|&other| other < it)][..];
        let monoid = Monoid::new(firsts.iter().map(link).collect(), &losing, action, meter)?;
        let images = images.iter().map(|&x| class(words.place(x)) as Element).collect();
        Ok(Self { monoid, images })
    }
}

/// Whether each least word loses, if every lesser word has the outcome of its element.
fn outcomes(
    words: &LeastWords,
    (images, size): (&[u32], usize),
    generators: &Generators,
    times: impl Fn(u32, u32) -> u32,
    meter: &mut Meter,
) -> Result<Vec<bool>> {
    let mut options = vec![Vec::new(); images.len()];
    for &generator in &words.basis {
        let times = |x, part: u32| times(x, images[part as usize]);
        options[generator as usize] = generators.option_images(generator, times, meter)?;
    }
    let mut losing = vec![false; size];
    for (place, &element) in (0..).zip(&words.elements).skip(1) {
        let (mut higher, mut last, mut work) = (0, None, 0);
        losing[element as usize] = spell(&words.links, place).all(|Link { rest, generator }| {
            let beside = times(words.elements[rest as usize], higher);
            higher = times(images[generator as usize], higher);
            let is_repeated = last.replace(generator) == Some(generator);
            let options = if is_repeated { &[][..] } else { &options[generator as usize] };
            work += 8 + options.len();
            options.iter().all(|&option| !losing[times(option, beside) as usize])
        });
        meter.spend(work as u64)?;
    }
    Ok(words.elements.iter().map(|&element| losing[element as usize]).collect())
}

/// The classes of the elements that no product tells apart, and the first of each.
///
/// Such elements have equal hashes of their products' outcomes. So once equal hashes make a
/// congruence that respects the outcomes, which is checked, it is the coarsest.
fn congruence(
    actions: &[Vec<u32>],
    losing: &[bool],
    meter: &mut Meter,
) -> Result<(Vec<u32>, Vec<u32>)> {
    let mut hashes: Vec<u64> = losing.iter().map(|&loses| 1 + u64::from(loses)).collect();
    let mut next = hashes.clone();
    loop {
        for action in actions.iter().chain(actions) {
            meter.spend(2 * losing.len() as u64)?;
            for ((next, hash), &product) in next.iter_mut().zip(&hashes).zip(action) {
                let mixed = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
                *next = mixed.wrapping_add(hashes[product as usize]);
            }
            std::mem::swap(&mut hashes, &mut next);
        }
        let (mut numbers, mut firsts) = (FxHashMap::default(), Vec::new());
        let class = |(x, key): (u32, (&u64, &bool))| {
            *numbers.entry((*key.0, *key.1)).or_insert_with(|| {
                firsts.push(x);
                firsts.len() as u32 - 1
            })
        };
        let classes: Vec<u32> = (0..).zip(hashes.iter().zip(losing)).map(class).collect();
        let respects = |action: &Vec<u32>| {
            let class = |x: u32| classes[x as usize];
            let first = |class: u32| action[firsts[class as usize] as usize];
            action.iter().zip(&classes).all(|(&product, &own)| class(product) == class(first(own)))
        };
        if actions.iter().all(respects) {
            return Ok((classes, firsts));
        }
    }
}
