//! The least word of each element of a commutative monoid.
//!
//! Words are ordered by their last generator's exponent, then by that of the one before, and so on.
//! A generator's options have only earlier generators, so every move leads to a lesser word.

/// The numbers of some generators, the highest first. Such lists compare as their words do.
pub type Word = Vec<u32>;

const UNREACHED: u32 = u32::MAX;

/// How a word follows from a lesser one.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The place of the word without one of its highest generator.
    pub rest: u32,
    pub generator: u32,
}

/// The word at a place among `links`, of which the first is that of the empty word.
pub fn spell(links: &[Link], place: u32) -> impl Iterator<Item = Link> {
    let link = |place: u32| (place != 0).then(|| links[place as usize]);
    std::iter::successors(link(place), move |last| link(last.rest))
}

/// The elements that some generators give, in the order of their least words.
pub struct LeastWords {
    pub elements: Vec<u32>,
    pub links: Vec<Link>,
    /// The generators that the earlier ones do not give. No least word has any other.
    pub basis: Vec<u32>,
    places: Vec<u32>,
}

impl LeastWords {
    /// In a monoid whose elements are below `size`, with the identity 0.
    pub fn new(size: usize, generators: &[u32], times: impl Fn(u32, u32) -> u32) -> Self {
        let (mut elements, mut links, mut basis) = (vec![0], vec![Link::default()], Vec::new());
        let mut places = vec![UNREACHED; size];
        places[0] = 0;
        for (generator, &factor) in (0..).zip(generators) {
            if places[factor as usize] != UNREACHED {
                continue;
            }
            basis.push(generator);
            let mut rest = 0;
            while let Some(&element) = elements.get(rest as usize) {
                let product = times(factor, element);
                if places[product as usize] == UNREACHED {
                    places[product as usize] = elements.len() as u32;
                    elements.push(product);
                    links.push(Link { rest, generator });
                }
                rest += 1;
            }
        }
        Self { elements, links, basis, places }
    }

    /// The place of an element that the generators give.
    #[inline]
    pub fn place(&self, element: u32) -> u32 {
        self.places[element as usize]
    }

    pub fn word(&self, element: u32) -> Word {
        spell(&self.links, self.place(element)).map(|link| link.generator).collect()
    }
}
