//! Values and moves of a whole board, from its theorems and its regions.

use std::collections::BTreeSet;

use grundy_core::{Budget, Moves, Order, Result, Target, within_reach};
use grundy_search::Goal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Play, Region};
use super::engines::{Engines, Question};
use super::layout::{Layout, Spot};
use super::theorems;
use crate::keys::Piece;

#[derive(Default)]
pub struct Solver {
    engines: Engines,
    /// The latest large boards whose values took a search.
    searched: Vec<Board>,
}

/// Whether the moves of a board can be counted in moments.
fn is_small(board: &Board) -> bool {
    let most: Spot = match (board.piece, &board.layout) {
        (Piece::Domino, Layout::Grid(2, _) | Layout::Grid(_, 2)) => 64,
        (Piece::Domino, Layout::Grid(..)) => 40,
        (Piece::Domino, Layout::Petersen(..)) => 32,
        (Piece::Domino, _) => 20,
        (Piece::Stone, Layout::Queens(..)) => 81,
        (Piece::Stone, _) => 52,
    };
    board.free_count() <= most
}

impl Solver {
    const REMEMBERED: usize = 64;
    /// The most that the squares of the sizes of the regions may add up to, for a count: each
    /// move takes a walk over its region.
    const COUNTED: usize = 1 << 27;

    pub fn value(&mut self, board: &Board, budget: &Budget) -> Result<u32> {
        if let Some(value) = theorems::value(board) {
            return Ok(value);
        }
        let (regions, _memory) = board.regions(budget)?;
        let value = self.sum(board, &regions, budget)?;
        if !is_small(board) && !self.searched.contains(board) {
            self.searched.truncate(Self::REMEMBERED);
            self.searched.insert(0, board.clone());
        }
        Ok(value)
    }

    pub fn has_value(&mut self, board: &Board, value: u32, budget: &Budget) -> Result<bool> {
        if let Some(own) = theorems::value(board) {
            return Ok(own == value);
        }
        if value == 0 && theorems::mirror_play(board).is_some() {
            return Ok(false);
        }
        let (regions, _memory) = board.regions(budget)?;
        self.add_up_to(board, &regions, value, budget)
    }

    pub fn sum(&mut self, board: &Board, regions: &[Region], budget: &Budget) -> Result<u32> {
        regions.iter().try_fold(0, |sum, region| {
            let fact = self.engines.ask(question(board, region), Goal::Value, budget)?;
            Ok(sum ^ fact.value().expect("the goal was the value"))
        })
    }

    /// Whether the regions' values have the nim-sum `sum`. The last one's is not needed.
    fn add_up_to(
        &mut self,
        board: &Board,
        all: &[Region],
        sum: u32,
        budget: &Budget,
    ) -> Result<bool> {
        let Some((largest, others)) = all.split_last() else { return Ok(sum == 0) };
        let wanted = sum ^ self.sum(board, others, budget)?;
        let fact = self.engines.ask(question(board, largest), Goal::Is(wanted), budget)?;
        Ok(fact.value() == Some(wanted))
    }

    /// The moves to the value `target`. A count costs a few times what the value does, so a
    /// large board whose value was not searched for gets one move and no count.
    pub fn plays_to(&mut self, board: &Board, to: Target, budget: &Budget) -> Result<Moves<Play>> {
        let (target, limit) = (super::small(to.value), to.limit);
        if let Some(moves) = theorems::strip_plays(board, target, limit) {
            return Ok(moves);
        }
        let uncounted = |play: Option<Play>| Moves::of(None, play.filter(|_| limit > 0));
        let known = theorems::value(board);
        if known == Some(target) {
            return Ok(Moves::none());
        }
        if (is_small(board) || self.searched.contains(board))
            && let Some(plays) = within_reach(self.all_plays(board, target, budget))?.flatten()
        {
            return Ok(Moves::first(limit, plays));
        }
        // A sum that can be won at all can be won by lowering a value.
        if limit == 0 || known.is_some_and(|value| value < target) {
            return Ok(uncounted(None));
        }
        if let Some(play) = theorems::mirror_play(board).filter(|_| target == 0) {
            return Ok(uncounted(Some(play)));
        }
        let (regions, _memory) = board.regions(budget)?;
        let found = self.find(board, &regions, target, true, budget)?;
        Ok(if found.is_empty() { Moves::none() } else { uncounted(found.first().copied()) })
    }

    /// `None` if there are too many to try.
    fn all_plays(&mut self, board: &Board, to: u32, budget: &Budget) -> Result<Option<Vec<Play>>> {
        let (regions, _memory) = board.regions(budget)?;
        if is_vast(&regions) {
            return Ok(None);
        }
        let mut plays = self.find(board, &regions, to, false, budget)?;
        plays.order_by(Ord::cmp);
        // Vertices with the same closed neighbourhood leave the same position.
        let mut seen = FxHashSet::default();
        plays.retain(|&play| seen.insert(BTreeSet::from_iter(board.taken(play))));
        Ok(Some(plays))
    }

    /// The moves to the value `target`, or only the first in an order that depends on nothing
    /// but the board.
    fn find(
        &mut self,
        board: &Board,
        regions: &[Region],
        target: u32,
        first_only: bool,
        budget: &Budget,
    ) -> Result<Vec<Play>> {
        let Some((_, others)) = regions.split_last() else { return Ok(Vec::new()) };
        let rest = target ^ self.sum(board, others, budget)?;
        let (mut found, mut largest_is) = (Vec::new(), FxHashMap::default());
        for (index, region) in regions.iter().enumerate() {
            self.engines.prepare(question(board, region), budget)?;
            let own = self.sum(board, others.get(index..=index).unwrap_or_default(), budget)?;
            let mut plays = region.plays(board.piece);
            if first_only && region.spots.len() <= 256 {
                // As in the search: first the moves that leave the least to search.
                let edges = |left: Vec<Region>| left.last().map(|last| last.graph.edge_count());
                plays.order_by_key(|&play| edges(region.after(play)));
            }
            for play in plays {
                budget.check()?;
                let left = region.after(play);
                let hits = if index == others.len() {
                    self.add_up_to(board, &left, rest, budget)?
                } else {
                    let wanted = rest ^ own ^ self.sum(board, &left, budget)?;
                    let hits = match largest_is.get(&wanted) {
                        Some(&hits) => hits,
                        None => self.add_up_to(board, &regions[others.len()..], wanted, budget)?,
                    };
                    *largest_is.entry(wanted).or_insert(hits)
                };
                found.extend(hits.then_some(play));
                if hits && first_only {
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }
}

fn is_vast(regions: &[Region]) -> bool {
    let work = |region: &Region| region.spots.len().saturating_mul(region.graph.edge_count());
    regions.iter().map(work).fold(0, usize::saturating_add) > Solver::COUNTED
}

fn question<'a>(board: &'a Board, region: &'a Region) -> Question<'a> {
    Question { piece: board.piece, layout: &board.layout, region }
}
