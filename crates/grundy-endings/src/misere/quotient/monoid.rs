//! A finite commutative monoid, some of whose elements are losing.

use grundy_core::{Error, Meter, Result, Setting, TableMemory, hardware};

use super::words::{LeastWords, Link, Word, spell};

pub type Element = u16;
pub const IDENTITY: Element = 0;
const MOST_ELEMENTS: usize = 1 << 16;

pub fn too_large() -> Error {
    Error::limit("the candidates for the misère quotient have grown past 65,536 elements")
        .with_remedy("that is past any " + Setting::Memory)
}

/// A set of elements, a bit for each.
pub type Set = [u64];

#[inline]
pub fn has(set: &Set, element: Element) -> bool {
    set[usize::from(element) / 64] >> (element % 64) & 1 != 0
}

/// The elements are numbered in the order of their least words.
pub struct Monoid {
    links: Vec<Link>,
    products: Vec<Element>,
    /// For each element, the set of those whose product with it is losing.
    partners: Vec<u64>,
    _memory: TableMemory,
}

impl Default for Monoid {
    /// The quotient of the empty sum alone.
    fn default() -> Self {
        let (links, _memory) = (vec![Link::default()], TableMemory::default());
        Self { links, products: vec![IDENTITY], partners: vec![0], _memory }
    }
}

impl Monoid {
    /// `action` gives a generator's products with all elements.
    pub fn new<'a>(
        links: Vec<Link>,
        losing: &[bool],
        action: impl Fn(u32) -> &'a [u32],
        meter: &mut Meter,
    ) -> Result<Self> {
        let order = links.len();
        if order > MOST_ELEMENTS {
            return Err(too_large());
        }
        let (cells, mut _memory) = (order as u64 * order as u64, TableMemory::default());
        _memory.set(cells * 17 / 8, meter.budget)?;
        let mut products: Vec<Element> =
            hardware::prefer_huge_pages(Vec::with_capacity(order * order));
        products.extend((0..=Element::MAX).take(order));
        for link in &links[1..] {
            meter.spend(2 * order as u64)?;
            let (action, start) = (action(link.generator), products.len());
            products
                .extend_from_within(link.rest as usize * order..(link.rest as usize + 1) * order);
            products[start..].iter_mut().for_each(|x| *x = action[usize::from(*x)] as Element);
        }
        let bits = |some: &[Element]| {
            some.iter().rfold(0, |bits, &x| bits << 1 | u64::from(losing[usize::from(x)]))
        };
        let partners = products.chunks(order).flat_map(|row| row.chunks(64).map(bits)).collect();
        Ok(Self { links, products, partners, _memory })
    }

    #[inline]
    pub fn order(&self) -> usize {
        self.links.len()
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..=Element::MAX).take(self.order())
    }

    /// The rows of all elements.
    pub fn products(&self) -> &[Element] {
        &self.products
    }

    /// The products of `x` with all elements.
    #[inline]
    pub fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub fn times(&self, x: Element, y: Element) -> Element {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }

    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(IDENTITY, |x, y| self.times(x, y))
    }

    pub fn loses(&self, x: Element) -> bool {
        has(self.partners(IDENTITY), x)
    }

    #[inline]
    pub fn partners(&self, x: Element) -> &Set {
        let words = self.order().div_ceil(64);
        &self.partners[usize::from(x) * words..][..words]
    }

    /// The least word of `x`.
    pub fn word(&self, x: Element) -> Word {
        spell(&self.links, x.into()).map(|link| link.generator).collect()
    }

    /// The least words in other generators.
    pub fn generated_by(&self, generators: impl Iterator<Item = Element>) -> LeastWords {
        let generators: Vec<u32> = generators.map(u32::from).collect();
        let times = |x, y| self.times(x as Element, y as Element).into();
        LeastWords::new(self.order(), &generators, times)
    }

    /// The powers of `x` up to the first that repeats, and the exponent of the one that it equals.
    pub fn powers(&self, x: Element) -> (Vec<Element>, usize) {
        let mut powers = vec![IDENTITY];
        loop {
            let next = self.times(x, powers[powers.len() - 1]);
            match powers.iter().position(|&power| power == next) {
                Some(index) => return (powers, index),
                None => powers.push(next),
            }
        }
    }
}
