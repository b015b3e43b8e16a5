//! Decides sums of reduced games and Nim heaps of any size.

use std::collections::{BTreeSet, VecDeque};
use std::mem::replace;
use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Error, Meter, Nimber, Result, STEP, Setting, within_reach};

use super::forest::{Forest, Form, Temper};
use super::genus::{Genera, Genus};
use super::heaps::HeapMap;
use super::quotient::{Element, Quotient};
use crate::STEPS;

/// The largest Nim heap that is searched beside a wild game. Its moves alone number 2^31.
const MOST_SEARCHED: u64 = 1 << 16;

/// The steps of a first try of a quotient, and of a search, whose steps are quicker.
pub const SHORT_STEPS: u64 = 2_000_000;
const SHORT_SEARCH_STEPS: u64 = 8_000_000;

/// The steps for finding a quotient.
pub const QUOTIENT_STEPS: u64 = 30_000_000;

/// So many quotients of other games are kept for later questions.
const QUOTIENTS_KEPT: usize = 64;

/// What decided a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Search,
    Quotient,
}

/// A component, reduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Heap(Nimber),
    Form(Form),
    /// A heap that only its map reaches. While there is one, the quotient must not grow.
    Element(Element),
}

impl Piece {
    pub fn is_element(&self) -> bool {
        matches!(self, Self::Element(_))
    }
}

/// The largest Nim heap among `pieces`, and its index.
pub fn largest_heap(pieces: &[Piece]) -> Option<(usize, &Nimber)> {
    let heaps = pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
        Piece::Heap(size) => Some((index, size)),
        _ => None,
    });
    heaps.max_by_key(|&(_, size)| size)
}

/// A sum without its largest Nim heap, and that heap.
pub fn apart_from_heap(pieces: &[Piece]) -> (Vec<Piece>, Nimber) {
    let mut rest = pieces.to_vec();
    let heap = largest_heap(pieces).map_or(Nimber::ZERO, |(index, size)| {
        rest.swap_remove(index);
        size.clone()
    });
    (rest, heap)
}

fn beyond_quotient() -> Error {
    Error::limit(
        "only a misère quotient reaches so large a heap, and that lacks the games beside it",
    )
}

/// All that matters of a sum of tame games.
#[derive(Clone, Default)]
pub struct Tame {
    pub normal: Nimber,
    /// How many of them are firm.
    pub firm: usize,
}

impl Tame {
    /// A Nim position that has the genus of this sum without `part`.
    pub fn without(&self, part: &Self) -> Vec<Piece> {
        let mut heaps = vec![Piece::Heap(&self.normal + &part.normal)];
        if self.firm > part.firm {
            heaps.extend([2, 2].map(|size| Piece::Heap(size.into())));
        }
        heaps
    }
}

#[derive(Default)]
pub struct OutcomeSolver {
    pub forest: Forest,
    genera: Genera,
    pub quotient: Quotient,
    /// The heaps that are mapped to it.
    pub maps: Vec<HeapMap>,
    /// Whether a first try has found no quotient for these games.
    pub seems_unsolved: bool,
    /// The shortest play of a sum of them whose genus a brief search has not found.
    pub unsearched: Option<u64>,
    /// The games that `quotient` was found for.
    games: BTreeSet<usize>,
    /// The quotients of other games, the latest first.
    others: VecDeque<(BTreeSet<usize>, Quotient)>,
}

impl OutcomeSolver {
    /// Takes up the quotient of these games, each known by a number.
    ///
    /// The quotient of two games together can be far larger than either's, or infinite, so a
    /// question must not inherit that of another game. The choice affects only the work.
    pub fn turn_to(&mut self, games: impl Iterator<Item = usize> + Clone) {
        if !self.quotient.is_empty() && games.clone().all(|game| self.games.contains(&game)) {
            return;
        }
        let games: BTreeSet<usize> = games.collect();
        if games != self.games {
            (self.seems_unsolved, self.unsearched) = Default::default();
        }
        self.maps.clear();
        let kept = self.others.iter().position(|(known, _)| known.is_superset(&games));
        let (games, quotient) = kept
            .and_then(|index| self.others.remove(index))
            .unwrap_or((games, Quotient::default()));
        let earlier = (replace(&mut self.games, games), replace(&mut self.quotient, quotient));
        if !earlier.1.is_empty() {
            self.others.truncate(QUOTIENTS_KEPT);
            self.others.push_front(earlier);
        }
    }

    pub fn drop_quotient(&mut self) {
        (self.quotient, self.maps) = Default::default();
    }

    pub fn map(&self, game: &Rc<AnyGame>) -> Option<&HeapMap> {
        self.maps.iter().find(|map| map.is_of(game))
    }

    /// How long a piece can last, at least.
    pub fn depth(&self, piece: &Piece) -> Nimber {
        match piece {
            Piece::Heap(size) => size.clone(),
            Piece::Form(form) => u64::from(self.forest.traits(*form).depth).into(),
            Piece::Element(_) => u64::MAX.into(),
        }
    }

    /// How long the pieces other than Nim heaps can last together.
    pub fn wild_depth(&self, pieces: &[Piece]) -> u64 {
        let forms = pieces.iter().filter(|piece| matches!(piece, Piece::Form(_)));
        forms.filter_map(|form| self.depth(form).to_u64()).sum()
    }

    pub fn piece(&self, form: Form) -> Piece {
        self.forest
            .as_heap(form)
            .map_or(Piece::Form(form), |size| Piece::Heap(u64::from(size).into()))
    }

    pub fn is_wild(&self, piece: &Piece) -> bool {
        matches!(piece, Piece::Form(form) if self.forest.traits(*form).temper == Temper::Wild)
    }

    /// `None` if a piece is wild.
    pub fn tame(&self, pieces: &[Piece]) -> Option<Tame> {
        let mut sum = Tame::default();
        for piece in pieces {
            match piece {
                Piece::Heap(size) => {
                    sum.normal += size;
                    sum.firm += usize::from(size.bit_len() > 1);
                }
                Piece::Form(form) => {
                    let traits = self.forest.traits(*form);
                    traits.misere()?;
                    sum.normal += Nimber::from(u64::from(traits.normal));
                    sum.firm += usize::from(traits.temper == Temper::Firm);
                }
                Piece::Element(_) => return None,
            }
        }
        Some(sum)
    }

    pub fn genus(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Genus> {
        if let Some(tame) = self.tame(pieces) {
            return Ok(Genus::tame(tame.normal, tame.firm > 0));
        }
        let form = self.form_of(pieces, meter)?;
        self.genera.genus(&mut self.forest, form, meter)
    }

    /// The misère value.
    pub fn value(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Nimber> {
        match pieces.iter().any(Piece::is_element) {
            true => self.quotient_value(pieces, meter)?.ok_or_else(beyond_quotient),
            false => Ok(self.genus(pieces, meter)?.value().clone()),
        }
    }

    /// Whether the player to move loses. One Nim heap may have any size, since `G + *n` is
    /// lost exactly when `n` is the misère value of `G`.
    pub fn loses(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<bool> {
        if pieces.iter().any(Piece::is_element) {
            return self.quotient_loses(pieces, meter)?.ok_or_else(beyond_quotient);
        }
        let (rest, heap) = apart_from_heap(pieces);
        Ok(self.value(&rest, meter)? == heap)
    }

    /// Whether the player to move loses, by whichever method reaches the sum. Each has a short try
    /// before either has its full one.
    pub fn decide(&mut self, pieces: &[Piece], budget: &Budget) -> Result<(bool, Method)> {
        let meter = &mut budget.steps(STEPS);
        let is_covered = self.tame(pieces).is_none()
            && (pieces.iter().any(Piece::is_element)
                || !self.quotient.is_empty()
                    && within_reach(self.fit(pieces, meter))?.flatten().is_some());
        let is_short_first =
            !self.seems_unsolved && budget.work_limit(STEPS) > SHORT_SEARCH_STEPS * STEP;
        let short =
            is_short_first.then(|| [SHORT_SEARCH_STEPS, SHORT_STEPS].map(|it| budget.at_most(it)));
        let mut failure = None;
        let tries = short.iter().map(|short| short.each_ref()).chain([[budget; 2]]);
        for [searching, learning] in tries.filter(|_| !is_covered) {
            match self.loses(pieces, &mut searching.steps(STEPS)) {
                Err(error) if error.is_limit() => failure = Some(error),
                searched => return Ok((searched?, Method::Search)),
            }
            if self.learn(pieces, learning)? {
                failure = None;
                break;
            }
            self.seems_unsolved = !learning.is_spent();
        }
        failure.map_or(Ok(()), Err)?;
        let loses = self.quotient_loses(pieces, &mut budget.steps(STEPS))?;
        Ok((loses.ok_or_else(beyond_quotient)?, Method::Quotient))
    }

    pub fn form_of(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Form> {
        meter.take_each(pieces.len())?;
        let forms = pieces.iter().map(|piece| self.form(piece, meter));
        let forms: Vec<Form> = forms.collect::<Result<_>>()?;
        self.forest.sum(forms.into_iter(), meter)
    }

    pub fn form(&mut self, piece: &Piece, meter: &mut Meter) -> Result<Form> {
        match piece {
            Piece::Form(form) => Ok(*form),
            Piece::Element(_) => Err(beyond_quotient()),
            Piece::Heap(size) if let Some(size @ ..=MOST_SEARCHED) = size.to_u64() => {
                self.forest.heap(size as u32, meter)
            }
            Piece::Heap(_) => Err(Error::limit(format!(
                "beside a wild game, misère play can have only one Nim heap above {MOST_SEARCHED}"
            ))
            .with_remedy("a second is past any " + Setting::Steps)),
        }
    }
}
