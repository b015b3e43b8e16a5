//! Misère quotients: a multiplication table that decides every sum of some games.
//!
//! It grows a game at a time, and is used only once it is proved. Many games have no finite
//! quotient, and then this runs into its limit.

mod candidate;
mod generators;
mod monoid;
mod presentation;
mod proof;
mod words;

use grundy_core::{Meter, Order, Progress, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use self::candidate::Candidate;
use self::generators::Generators;
pub use self::monoid::{Element, IDENTITY, Monoid};
pub use self::presentation::Presentation;
use self::proof::{Proof, Transition};
use super::forest::{Atom, Forest, Form};

/// How far a search for a larger quotient has got.
#[derive(Clone, Copy, Default)]
pub struct Attempt {
    /// The monoids that were refuted.
    pub candidates: u64,
    /// The order of the last.
    pub order: usize,
    /// The last was right on every sum with fewer copies of the new game than this.
    pub copies: usize,
}

/// A proved quotient of all sums of some atoms.
pub struct Quotient {
    numbers: FxHashMap<Atom, u32>,
    generators: Generators,
    table: Candidate,
    proof: Proof,
    /// How often it has grown. That renumbers the elements, and forgets what was only placed.
    pub version: usize,
    /// The last search for a larger one, if it was not finished.
    pub attempt: Option<Attempt>,
}

impl Default for Quotient {
    fn default() -> Self {
        let (numbers, generators, table): (_, _, Candidate) = Default::default();
        Self {
            numbers,
            generators,
            proof: Proof::new(&table.monoid),
            table,
            version: 0,
            attempt: None,
        }
    }
}

impl Quotient {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    pub fn monoid(&self) -> &Monoid {
        &self.table.monoid
    }

    /// The elements of the atoms, which generate it.
    pub fn images(&self) -> &[Element] {
        &self.table.images
    }

    /// The element of a form, if the quotient covers it.
    pub fn image(&self, form: Form, forest: &Forest) -> Option<Element> {
        forest.atoms(form).try_fold(IDENTITY, |x, atom| {
            Some(self.monoid().times(x, self.table.images[*self.numbers.get(&atom)? as usize]))
        })
    }

    /// Grows until it covers `form`. After a failure it still covers what it did.
    pub fn cover(&mut self, form: Form, forest: &mut Forest, meter: &mut Meter) -> Result<()> {
        self.add(form, true, forest, meter).map(drop)
    }

    /// The element of `form`, if covering it takes no new one.
    pub fn fit(
        &mut self,
        form: Form,
        forest: &mut Forest,
        meter: &mut Meter,
    ) -> Result<Option<Element>> {
        self.add(form, false, forest, meter)
    }

    fn add(
        &mut self,
        form: Form,
        may_grow: bool,
        forest: &mut Forest,
        meter: &mut Meter,
    ) -> Result<Option<Element>> {
        let (mut new, mut seen, mut forms) = (Vec::new(), FxHashSet::default(), vec![form]);
        for done in 0.. {
            let atoms = forms.drain(..).flat_map(|form| forest.atoms(form));
            new.extend(atoms.filter(|atom| !self.numbers.contains_key(atom) && seen.insert(*atom)));
            let Some(&atom) = new.get(done) else { break };
            forest.push_atom_options(atom, &mut forms, meter)?;
        }
        new.order_by_key(|&atom| forest.depth(atom));
        for atom in new {
            forest.push_atom_options(atom, &mut forms, meter)?;
            let word = |form| forest.atoms(form).map(|atom| self.numbers[&atom]);
            self.generators.push(forms.drain(..).map(word), meter.budget)?;
            let added = self.admit(may_grow, meter);
            if added != Ok(true) {
                self.generators.pop();
                return added.map(|_| None);
            }
            self.numbers.insert(atom, self.numbers.len() as u32);
        }
        Ok(self.image(form, forest))
    }

    /// Gives the last generator an element, and says whether it has.
    fn admit(&mut self, may_grow: bool, meter: &mut Meter) -> Result<bool> {
        let options = self.table.options(&self.generators, self.numbers.len() as u32, meter)?;
        match self.place(&options, meter)? {
            Some(element) => self.table.images.push(element),
            None if may_grow => self.grow(meter)?,
            None => return Ok(false),
        }
        Ok(true)
    }

    /// An element for a game whose options have these, if one keeps the proof whole. The proof then
    /// covers that game.
    pub fn place(&mut self, options: &[u32], meter: &mut Meter) -> Result<Option<Element>> {
        let monoid = &self.table.monoid;
        let mut transition = Transition::new(self.numbers.len() as u32, IDENTITY, options, monoid);
        meter.spend(300 + 4 * monoid.order() as u64)?;
        let mut fitting = Vec::new();
        for element in monoid.elements() {
            transition.element = element;
            fitting.extend(transition.clash(monoid).is_none().then(|| transition.clone()));
        }
        fitting.order_by_key(|transition| !self.proof.implies(transition));
        for transition in fitting {
            let element = transition.element;
            if self.proof.add(transition, monoid, meter)?.is_none() {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Finds the quotient with the last generator.
    fn grow(&mut self, meter: &mut Meter) -> Result<()> {
        let attempt = self.attempt.insert(Attempt::default());
        let mut candidate = self.table.extended(&self.generators, meter)?;
        loop {
            match candidate.verify(&self.generators, meter)? {
                Ok(proof) => {
                    (self.table, self.proof, self.attempt) = (candidate, proof, None);
                    self.version += 1;
                    return Ok(());
                }
                Err(failure) => {
                    attempt.candidates += 1;
                    attempt.order = candidate.monoid.order();
                    attempt.copies =
                        failure.iter().filter(|&&it| it as usize == self.numbers.len()).count();
                    meter.budget.report(Progress::new("candidates", attempt.candidates))?;
                    candidate = candidate.mended(&failure, &self.generators, meter)?;
                }
            }
        }
    }
}
