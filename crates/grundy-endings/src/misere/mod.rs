//! Misère play: the last mover loses.
//!
//! Values do not add. Each component is reduced to a simpler game that behaves alike in every
//! sum. If all are tame the sum follows Bouton's rule for misère Nim; else it is searched.
//! Where that is out of reach, a misère quotient may still give the outcome and the moves.

mod beside_quotient;
mod explain;
mod forest;
mod genus;
mod heaps;
mod moves;
mod outcomes;
mod own_search;
mod products;
mod quotient;
mod report;

use std::cell::RefCell;
use std::rc::Rc;

use grundy_core::prelude::*;
use grundy_core::{Shortcuts, Solved, Wanted};

pub use self::forest::{Forest, Form};
use self::moves::MoveSearch;
use self::outcomes::{Method, OutcomeSolver, Piece};
use self::own_search::OwnSearch;
pub use self::quotient::Attempt;
pub use self::report::HeapQuotient;
use crate::arena::Arenas;
use crate::fold::Fold;
use crate::{STEPS, family};

fn remedy() -> Remedy {
    let draws = "remove one of these moves, or count endless play as a draw with " + Setting::Draws;
    draws + ", which under " + Setting::Misere + " takes one token only"
}

/// The ending in which the last mover loses.
#[derive(Default)]
pub struct Misere(RefCell<Memo>);

#[derive(Default)]
struct Memo {
    /// What the error for a cycle says, in place of `remedy`.
    refusal: Option<fn() -> Remedy>,
    games: Arenas<Fold<Form>>,
    outcomes: OutcomeSolver,
}

/// Whether each position equals, in misère play too, the Nim heap of its normal value.
///
/// In a subtraction game a heap of value 0 that has a move has one to value 1 (Ferguson's
/// pairing property, 1974), so the misère mex rule applies at every heap.
fn plays_as_nim(part: &Component, budget: &Budget) -> Result<bool> {
    Ok(matches!(family(part, budget)?, Family::Nim | Family::Subtraction))
}

impl Memo {
    fn piece(&mut self, part: &Component, meter: &mut Meter) -> Result<Piece> {
        if plays_as_nim(part, meter.budget)? {
            return part.game.value(&part.position, meter.budget).map(Piece::Heap);
        }
        let (arena, known) = self.games.open(&part.game);
        let root = arena.node(&part.position, meter)?;
        let (forest, mut options) = (&mut self.outcomes.forest, Vec::new());
        let remedy = self.refusal.unwrap_or(remedy);
        let form = known.value(arena, root, remedy, meter, |known, node, meter| {
            options.clear();
            for option in arena.options(node) {
                options.push(forest.sum(known.parts(option), meter)?);
            }
            forest.game(&mut options, meter)
        })?;
        Ok(self.outcomes.piece(form))
    }

    fn reduced(&mut self, sum: &Sum, meter: &mut Meter) -> Result<Vec<Piece>> {
        sum.components().iter().map(|part| self.piece(part, meter)).collect()
    }
}

impl Misere {
    pub(crate) fn refusing_cycles(reason: fn() -> Remedy) -> Self {
        Self(RefCell::new(Memo { refusal: Some(reason), ..Memo::default() }))
    }

    fn search(&self, sum: &Sum, ask: Ask, budget: &Budget) -> Result<Verdict> {
        let memo = &mut *self.0.borrow_mut();
        let pieces = memo.pieces(sum, budget)?;
        let (loses, method) = memo.outcomes.decide(&pieces, budget)?;
        let is_spared = ask.outcome_only && memo.outcomes.tame(&pieces).is_none();
        let (genus, value) = match method {
            _ if is_spared => (None, None),
            Method::Search => {
                (within_reach(memo.outcomes.genus(&pieces, &mut budget.steps(STEPS)))?, None)
            }
            Method::Quotient => {
                within_reach(memo.genus_or_value(sum, &pieces, budget))?.unwrap_or_default()
            }
        };
        let value = genus.as_ref().map(|genus| genus.value().clone()).or(value);
        let mut verdict =
            Verdict::new(Outcome::losing_if(loses), value.or(loses.then_some(Nimber::ZERO)));
        verdict.details =
            vec![("genus", genus.map_or(Detail::Unknown, |g| Detail::Text(g.to_string())))];
        verdict.listing(ask, || MoveSearch::run(memo, sum, &pieces, ask.moves, budget))
    }
}

/// The one component of a sum, if a proof has answered for it.
fn proved(sum: &Sum) -> Option<(&Component, Rc<dyn Solved>)> {
    let [part] = sum.components() else { return None };
    Some((part, part.game.proof(&part.position)?))
}

impl Ending for Misere {
    fn solve(&self, sum: &Sum, ask: Ask, budget: &Budget) -> Result<Verdict> {
        if let Some(own) = OwnSearch::of(sum, budget)? {
            return own.solve(ask, budget);
        }
        // Outcomes do not add, so a proof serves only for one component.
        let [part] = sum.components() else { return self.search(sum, ask, budget) };
        let by_proof = |solved: &dyn Shortcuts| {
            let Some(loses) = solved.has_value(&part.position, &Nimber::ZERO, budget)? else {
                return Ok(None);
            };
            let mut verdict =
                Verdict::new(Outcome::losing_if(loses), loses.then_some(Nimber::ZERO));
            verdict.details = vec![("genus", Detail::Unknown)];
            let target = Target { value: &Nimber::ZERO, limit: ask.moves };
            let moves = || {
                solved
                    .moves_to(&part.position, target, budget)?
                    .ok_or_else(|| Error::limit("the moves are out of reach"))
            };
            verdict.listing(ask, || Ok(moves()?.map(|to| Move::single(0, to)))).map(Some)
        };
        part.game.searched(
            (&part.position, Wanted::Misere),
            budget,
            || self.search(sum, ask, budget),
            by_proof,
        )
    }

    fn explain(&self, sum: &Sum, verdict: &Verdict, budget: &Budget) -> Result<Vec<String>> {
        if let Some((part, solved)) = proved(sum) {
            return solved.explain(&part.position, budget);
        }
        if !sum.has_move(budget)? {
            return Ok(vec!["No move is left, so the opponent moved last and has lost.".into()]);
        }
        if let Some(own) = OwnSearch::of(sum, budget)? {
            return Ok(own.explain(verdict.outcome));
        }
        self.0.borrow_mut().explain(sum, verdict.outcome, budget)
    }

    /// Keeps as much as it can of the component with the most play in it.
    fn resist(&self, sum: &Sum, budget: &Budget) -> Result<Option<Move>> {
        if let Some((part, _)) = proved(sum) {
            let options = part.game.options(&part.position, 64, budget)?.0;
            return Ok(options.into_iter().max().map(|to| Move::single(0, to)));
        }
        if OwnSearch::of(sum, budget)?.is_some() {
            return Ok(None);
        }
        let (memo, meter) = (&mut *self.0.borrow_mut(), &mut budget.steps(STEPS));
        let pieces = memo.pieces(sum, budget)?;
        let deepest = (0..pieces.len()).max_by_key(|&index| memo.outcomes.depth(&pieces[index]));
        let Some(index) = deepest.filter(|&index| !memo.outcomes.depth(&pieces[index]).is_zero())
        else {
            return Ok(None);
        };
        let part = &sum.components()[index];
        let to = if family(part, budget)? == Family::Nim {
            Some(vec![Position::heap(part.position.natural(0) - 1u8)])
        } else if pieces[index].is_element() || plays_as_nim(part, meter.budget)? {
            part.game.options(&part.position, 64, budget)?.0.into_iter().max()
        } else {
            let (arena, known) = memo.games.open(&part.game);
            let node = arena.node(&part.position, meter)?;
            let depth = |form| u64::from(memo.outcomes.forest.traits(form).depth);
            let best = arena.options(node).max_by_key(|to| known.parts(to).map(depth).sum::<u64>());
            best.map(|option| arena.parts(option))
        };
        Ok(to.map(|to| Move::single(index, to)))
    }

    fn forget(&self) {
        self.0.replace_with(|memo| Memo { refusal: memo.refusal, ..Memo::default() });
    }

    fn last_mover_wins(&self) -> bool {
        false
    }
}
