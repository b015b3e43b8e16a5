//! The genus of a game, and the exact search for it.

use std::fmt;

use grundy_core::{Meter, Mex, Nimber, Result, TableMemory};

use super::forest::{Forest, Form, Temper};

/// The normal value, and the misère values with 0, 1, 2, ... Nim heaps of 2 added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    normal: Nimber,
    /// The last two repeat for ever, and no earlier two do.
    terms: Vec<Nimber>,
}

impl Genus {
    /// From terms whose last two repeat for ever.
    pub fn new(normal: Nimber, mut terms: Vec<u32>) -> Self {
        trim(&mut terms);
        Self { normal, terms: terms.into_iter().map(|term| u64::from(term).into()).collect() }
    }

    /// The genus of a tame game, which is that of a Nim position.
    pub fn tame(normal: Nimber, firm: bool) -> Self {
        let flips: &[u64] = if firm { &[0, 2] } else { &[1, 2, 0] };
        let terms = flips.iter().map(|&flip| &normal + &Nimber::from(flip)).collect();
        Self { normal, terms }
    }

    /// The misère value: the one Nim heap that makes the game a loss when it is added.
    pub fn value(&self) -> &Nimber {
        &self.terms[0]
    }
}

impl fmt::Display for Genus {
    /// `4^146`, or `6^(1,9,10,8)` if a term has several digits.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.terms.iter().map(ToString::to_string).collect();
        if terms.iter().all(|term| term.len() == 1) {
            write!(f, "{}^{}", self.normal, terms.concat())
        } else {
            write!(f, "{}^({})", self.normal, terms.join(","))
        }
    }
}

/// Drops the terms that only repeat the two before them.
fn trim(terms: &mut Vec<u32>) {
    while matches!(terms[..], [.., earlier, _, last] if earlier == last) {
        terms.pop();
    }
}

/// The genera of the wild sums searched so far.
///
/// A heap of 1 flips the last bit of every term and a heap of 2 drops the first term, so only
/// cores are searched; tame ones need no search.
#[derive(Default)]
pub struct Genera {
    /// For each core, where its terms begin and how many there are; 0 until it is searched.
    spans: Vec<(usize, u32)>,
    terms: Vec<u32>,
    mex: Mex,
}

impl Genera {
    pub fn genus(&mut self, forest: &mut Forest, form: Form, meter: &mut Meter) -> Result<Genus> {
        self.search(forest, form.core, meter)?;
        let count = self.settled_from(form) + 2;
        let terms = (0..count).map(|twos| self.term(forest, form, twos)).collect();
        Ok(Genus::new(u64::from(forest.traits(form).normal).into(), terms))
    }

    fn known(&self, forest: &Forest, core: u32) -> bool {
        self.spans.get(core as usize).is_some_and(|span| span.1 > 0)
            || forest.traits(Form { core, small: 0 }).temper != Temper::Wild
    }

    /// An index from which the terms of a known form alternate.
    fn settled_from(&self, form: Form) -> u32 {
        self.spans.get(form.core as usize).map_or(0, |span| span.1).saturating_sub(2).max(1)
    }

    /// The misère value of a known form with `twos` more heaps of 2.
    #[inline]
    fn term(&self, forest: &Forest, form: Form, twos: u32) -> u32 {
        let form = Form { small: form.small + 2 * twos, ..form };
        match self.spans.get(form.core as usize) {
            Some(&(start, count)) if count > 0 => {
                let twos = form.small / 2;
                let index = if twos < count { twos } else { count - 2 + (twos - count) % 2 };
                self.terms[start + index as usize] ^ (form.small & 1)
            }
            _ => forest.traits(form).misere().expect("a known form is searched or tame"),
        }
    }

    fn search(&mut self, forest: &mut Forest, root: u32, meter: &mut Meter) -> Result<()> {
        // Each core on the path, where its options begin, and the first that may be unknown.
        let mut path: Vec<(u32, usize, usize)> = Vec::new();
        let (mut options, mut memory) = (Vec::new(), TableMemory::default());
        let mut next = Some(root).filter(|&root| !self.known(forest, root));
        loop {
            if let Some(core) = next {
                path.push((core, options.len(), options.len()));
                forest.push_options(Form { core, small: 0 }, &mut options, meter)?;
                memory.set((8 * options.capacity() + 24 * path.capacity()) as u64, meter.budget)?;
            }
            let Some((core, first, cursor)) = path.last_mut() else { return Ok(()) };
            *cursor += options[*cursor..].iter().take_while(|o| self.known(forest, o.core)).count();
            next = options.get(*cursor).map(|option| option.core);
            if next.is_none() {
                self.settle(forest, *core, &options[*first..], meter)?;
                options.truncate(*first);
                path.pop();
            }
        }
    }

    /// Each term is the mex of the options' terms and of the term before it, with either last
    /// bit. So once the options' terms alternate, one repeat proves that these alternate too.
    fn settle(
        &mut self,
        forest: &Forest,
        core: u32,
        options: &[Form],
        meter: &mut Meter,
    ) -> Result<()> {
        let settled = options.iter().map(|&option| self.settled_from(option)).max().unwrap_or(1);
        let (mut terms, mut mex) = (Vec::new(), std::mem::take(&mut self.mex));
        for twos in 0.. {
            meter.take_each(1 + options.len() / 8)?;
            let before = terms.last().into_iter().flat_map(|&term: &u32| [term, term ^ 1]);
            let values = options.iter().map(|&option| self.term(forest, option, twos));
            let term = mex.of(options.len() + 2, values.chain(before)) as u32;
            terms.push(term);
            if twos > settled && term == terms[twos as usize - 2] {
                break;
            }
        }
        trim(&mut terms);
        self.mex = mex;
        self.spans.resize(forest.core_count(), (0, 0));
        self.spans[core as usize] = (self.terms.len(), terms.len() as u32);
        self.terms.extend(terms);
        Ok(())
    }
}
