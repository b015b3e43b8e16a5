//! Game trees and their sums, reduced by rules that keep the misère outcome in every sum.
//!
//! The rules (Conway, "On Numbers and Games", chapter 12): `*1 + *1 = 0`; `*n + *1 = *(n ^ 1)`;
//! and a game equals `H` if it has all the options of `H`, and each of its other options has a
//! move to `H`, provided that it is a first-player win should `H` have no options.

use grundy_core::{Error, Lists, Meter, Mex, Result, Setting, TableMemory};

/// A sum of trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    /// The number of the sorted list of its trees, other than Nim heaps below 4.
    pub core: u32,
    /// Twice the number of Nim heaps of 2, plus 1 for a heap of 1.
    pub small: u32,
}

impl Form {
    pub const ZERO: Self = Self { core: 0, small: 0 };

    fn plus_small(self, small: u32) -> Self {
        Self { small: (self.small + (small & !1)) ^ (small & 1), ..self }
    }
}

/// Whether a game is tame: each position that it can reach has normal and misère values that
/// are 0 and 1 in either order, or equal. A sum has the greatest temper of its parts (Conway;
/// Gurvich and Ho, "On tame, pet, domestic, and miserable impartial games").
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Temper {
    /// Tame, and its misère value is its normal value XOR 1, as with Nim heaps of 0 and 1.
    #[default]
    Fickle,
    /// Tame, and its two values are equal.
    Firm,
    /// Not known to be tame.
    Wild,
}

/// What adds up over the parts of a sum.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub normal: u32,
    pub temper: Temper,
    /// The most moves that it can last.
    pub depth: u32,
}

impl Traits {
    fn heap(size: u32) -> Self {
        let temper = if size < 2 { Temper::Fickle } else { Temper::Firm };
        Self { normal: size, temper, depth: size }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            normal: self.normal ^ other.normal,
            temper: self.temper.max(other.temper),
            depth: self.depth.saturating_add(other.depth),
        }
    }

    /// The misère value, if it is tame.
    pub fn misere(self) -> Option<u32> {
        (self.temper != Temper::Wild)
            .then(|| self.normal ^ u32::from(self.temper == Temper::Fickle))
    }
}

/// Marks a tree that is a Nim heap; the other bits are its size, which is even and at least 4.
const HEAP: u32 = 1 << 31;

/// What sums are made of: a tree, or a Nim heap whose size is 1 or even.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Atom(u32);

pub struct Forest {
    /// The options of each tree that is no Nim heap.
    trees: Lists<Form>,
    tree_traits: Vec<Traits>,
    cores: Lists<u32>,
    core_traits: Vec<Traits>,
    memory: TableMemory,
    scratch: Vec<u32>,
    mex: Mex,
}

impl Default for Forest {
    fn default() -> Self {
        let mut cores = Lists::default();
        cores.add(&[]);
        Self {
            trees: Lists::default(),
            tree_traits: Vec::new(),
            cores,
            core_traits: vec![Traits::default()],
            memory: TableMemory::default(),
            scratch: Vec::new(),
            mex: Mex::default(),
        }
    }
}

impl Forest {
    pub fn core_count(&self) -> usize {
        self.core_traits.len()
    }

    #[inline]
    pub fn traits(&self, form: Form) -> Traits {
        let small = Traits { normal: form.small & 3, ..Traits::heap(form.small) };
        self.core_traits[form.core as usize].plus(small)
    }

    /// The size of the one Nim heap that `form` is.
    pub fn as_heap(&self, form: Form) -> Option<u32> {
        match *self.cores.get(form.core) {
            [] if form.small < 4 => Some(form.small),
            [tree] if tree & HEAP != 0 && form.small < 2 => Some(tree & !HEAP | form.small),
            _ => None,
        }
    }

    /// A Nim heap of less than 2^31.
    pub fn heap(&mut self, size: u32, meter: &mut Meter) -> Result<Form> {
        if size < 4 {
            return Ok(Form { core: 0, small: size });
        }
        Ok(Form { core: self.core(&mut [HEAP | size & !1], meter)?, small: size & 1 })
    }

    pub fn sum(&mut self, forms: impl Iterator<Item = Form>, meter: &mut Meter) -> Result<Form> {
        let mut trees = std::mem::take(&mut self.scratch);
        trees.clear();
        let (mut sum, mut cores) = (Form::ZERO, 0);
        for form in forms {
            sum = sum.plus_small(form.small);
            if form.core != 0 {
                trees.extend_from_slice(self.cores.get(form.core));
                (sum.core, cores) = (form.core, cores + 1);
            }
        }
        if cores > 1 {
            sum.core = self.core(&mut trees, meter)?;
        }
        self.scratch = trees;
        Ok(sum)
    }

    pub fn atoms(&self, form: Form) -> impl Iterator<Item = Atom> {
        let twos = std::iter::repeat_n(HEAP | 2, form.small as usize / 2);
        let one = (form.small & 1 == 1).then_some(HEAP | 1);
        self.cores.get(form.core).iter().copied().chain(twos).chain(one).map(Atom)
    }

    /// Appends the options of `atom`.
    pub fn push_atom_options(
        &mut self,
        Atom(tree): Atom,
        out: &mut Vec<Form>,
        meter: &mut Meter,
    ) -> Result<()> {
        if tree & HEAP == 0 {
            out.extend(self.trees.get(tree));
            return meter.spend(10 * self.trees.get(tree).len() as u64);
        }
        (0..tree & !HEAP).try_for_each(|size| self.heap(size, meter).map(|heap| out.push(heap)))
    }

    /// The most moves that `atom` can last.
    pub fn depth(&self, atom: Atom) -> u32 {
        self.atom_traits(atom).depth
    }

    fn atom_traits(&self, Atom(tree): Atom) -> Traits {
        match tree & HEAP {
            0 => self.tree_traits[tree as usize],
            _ => Traits::heap(tree & !HEAP),
        }
    }

    fn core(&mut self, trees: &mut [u32], meter: &mut Meter) -> Result<u32> {
        meter.take_each(1 + trees.len() / 4)?;
        trees.sort_unstable();
        if let Some(core) = self.cores.find(trees) {
            return Ok(core);
        }
        meter.take_each(8)?;
        if self.core_count() >= HEAP as usize {
            return Err(Error::limit("the search has over 2^31 positions")
                .with_remedy("that is past any " + Setting::Memory));
        }
        // The genus that a search will keep for it is counted here too.
        self.memory.charge(Lists::bytes(trees) + 80, meter.budget)?;
        let traits = trees.iter().map(|&tree| self.atom_traits(Atom(tree)));
        self.core_traits.push(traits.fold(Traits::default(), Traits::plus));
        Ok(self.cores.add(trees))
    }

    /// Appends the options of `form`, perhaps with repeats.
    pub fn push_options(
        &mut self,
        form: Form,
        out: &mut Vec<Form>,
        meter: &mut Meter,
    ) -> Result<()> {
        let all = self.cores.get(form.core).to_vec();
        let mut trees = Vec::new();
        for (index, &tree) in all.iter().enumerate() {
            if index > 0 && all[index - 1] == tree {
                continue;
            }
            let count =
                if tree & HEAP == 0 { self.trees.get(tree).len() as u32 } else { tree & !HEAP };
            // Options that differ only in small heaps stand together, and share one look-up.
            let mut last = None;
            for choice in 0..count {
                meter.take()?;
                let option = match tree & HEAP {
                    0 => self.trees.get(tree)[choice as usize],
                    _ => self.heap(choice, meter)?,
                };
                let core = match last {
                    Some((from, core)) if from == option.core => core,
                    _ if all.len() == 1 => option.core,
                    _ => {
                        trees.clear();
                        trees.extend_from_slice(&all[..index]);
                        trees.extend_from_slice(&all[index + 1..]);
                        trees.extend_from_slice(self.cores.get(option.core));
                        self.core(&mut trees, meter)?
                    }
                };
                last = Some((option.core, core));
                out.push(Form { core, ..option }.plus_small(form.small));
            }
        }
        if form.small & 1 == 1 {
            out.push(form.plus_small(1));
        }
        if form.small >= 2 {
            let fewer = Form { small: form.small - 2, ..form };
            out.extend([fewer, fewer.plus_small(1)]);
        }
        Ok(())
    }

    /// The reduced game with these options.
    pub fn game(&mut self, options: &mut Vec<Form>, meter: &mut Meter) -> Result<Form> {
        options.sort_unstable();
        options.dedup();
        let Some(&first) = options.first() else { return Ok(Form::ZERO) };
        let traits = self.traits_of(options);
        // The misère mex rule: Nim heaps, among them one of 0 or 1, make a Nim heap.
        let heaps = options.iter().all(|&option| self.as_heap(option).is_some());
        if heaps && first.core == 0 && first.small < 2 {
            return self.heap(traits.normal, meter);
        }
        let tree = match self.trees.find(options) {
            Some(tree) => tree,
            None => {
                if let Some(simpler) = self.reduced(options, traits.normal, meter)? {
                    return Ok(simpler);
                }
                self.memory.charge(Lists::bytes(options) + 24, meter.budget)?;
                self.tree_traits.push(traits);
                self.trees.add(options)
            }
        };
        Ok(Form { core: self.core(&mut [tree], meter)?, small: 0 })
    }

    fn traits_of(&mut self, options: &[Form]) -> Traits {
        let mut mex = std::mem::take(&mut self.mex);
        let each = || options.iter().map(|&option| self.traits(option));
        let normal = mex.of(options.len(), each().map(|traits| traits.normal)) as u32;
        let misere = mex.of(options.len(), each().filter_map(Traits::misere)) as u32;
        let temper = match (normal, misere) {
            _ if each().any(|traits| traits.temper == Temper::Wild) => Temper::Wild,
            (0, 1) | (1, 0) => Temper::Fickle,
            _ if normal == misere => Temper::Firm,
            _ => Temper::Wild,
        };
        let depth = each().map(|traits| traits.depth.saturating_add(1)).max().unwrap_or(0);
        self.mex = mex;
        Traits { normal, temper, depth }
    }

    /// A simpler game that equals the one with these sorted options. If any option is to be
    /// dropped then the deepest is, so the simpler game is among its options.
    fn reduced(
        &mut self,
        options: &[Form],
        normal: u32,
        meter: &mut Meter,
    ) -> Result<Option<Form>> {
        let deepest = options.iter().max_by_key(|&&option| self.traits(option).depth);
        let deepest = *deepest.expect("the game has options");
        let mut candidates = vec![deepest.plus_small(1)];
        self.push_options(deepest, &mut candidates, meter)?;
        candidates.retain(|&candidate| self.traits(candidate).normal == normal);
        if !options.iter().any(|&option| self.traits(option).misere() == Some(0)) {
            candidates.retain(|&candidate| candidate != Form::ZERO);
        }
        // Trying every candidate would cost a dense game its number of options again.
        candidates.sort_by_key(|&candidate| self.traits(candidate).depth);
        candidates.dedup();
        let (mut kept, mut replies) = (Vec::new(), Vec::new());
        'candidates: for candidate in candidates.into_iter().take(8) {
            kept.clear();
            self.push_options(candidate, &mut kept, meter)?;
            if kept.iter().any(|option| options.binary_search(option).is_err()) {
                continue;
            }
            kept.sort_unstable();
            for &extra in options.iter().filter(|option| kept.binary_search(option).is_err()) {
                replies.clear();
                self.push_options(extra, &mut replies, meter)?;
                if !replies.contains(&candidate) {
                    continue 'candidates;
                }
            }
            return Ok(Some(candidate));
        }
        Ok(None)
    }
}
