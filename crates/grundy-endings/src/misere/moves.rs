//! The winning moves in misère play.

use std::cell::RefCell;

use grundy_core::{
    Budget, Component, Error, MapTarget, Meter, Move, Moves, Position, Result, Sum, found_despite,
    within_reach,
};

use super::outcomes::{OutcomeSolver, Piece, QUOTIENT_STEPS, Tame, largest_heap};
use super::quotient::{Element, IDENTITY};
use super::{Memo, plays_as_nim};
use crate::STEPS;

/// Beside a wild game, a Nim heap of up to this many binary digits is cheap to search.
const SMALL_HEAP_BITS: usize = 8;

/// The search for the winning moves of one sum.
pub(super) struct MoveSearch<'a> {
    memo: &'a mut Memo,
    parts: &'a [Component],
    /// The same components, reduced.
    pieces: &'a [Piece],
    meter: Meter<'a>,
    winning: Moves<Move>,
    /// A limit that was reached. It costs only the count, once there is a move.
    failure: Option<Error>,
}

impl<'a> MoveSearch<'a> {
    pub fn run(
        memo: &'a mut Memo,
        sum: &'a Sum,
        pieces: &'a [Piece],
        limit: usize,
        budget: &'a Budget,
    ) -> Result<Moves<Move>> {
        let (parts, meter, winning) = (sum.components(), budget.steps(STEPS), Moves::up_to(limit));
        let mut search = Self { memo, parts, pieces, meter, winning, failure: None };
        if let Some(whole) = search.memo.outcomes.tame(pieces) {
            search.tame_moves(&whole)?;
        } else if search.memo.outcomes.image(pieces, &mut search.meter)?.is_some() {
            search.quotient_moves()?;
        } else {
            for index in 0..parts.len() {
                let moves = search.others(index).and_then(|rest| search.moves_beside(index, &rest));
                search.add(index, moves)?;
            }
        }
        found_despite(search.failure, search.winning)
    }

    fn add(&mut self, index: usize, moves: Result<Moves>) -> Result<()> {
        match moves {
            Ok(moves) => self.winning.add_component(index, moves),
            Err(error) if error.is_limit() => self.failure = Some(error),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn others(&mut self, index: usize) -> Result<Vec<Piece>> {
        self.meter.take_each(self.pieces.len())?;
        Ok([&self.pieces[..index], &self.pieces[index + 1..]].concat())
    }

    /// The moves of a component that leave a piece which passes `test`.
    fn moves_if(
        &mut self,
        index: usize,
        mut test: impl FnMut(&mut OutcomeSolver, Piece, &mut Meter) -> Result<bool>,
    ) -> Result<Moves> {
        let (part, limit, meter) = (&self.parts[index], self.winning.room(), &mut self.meter);
        let (game, budget, outcomes) = (&part.game, meter.budget, &mut self.memo.outcomes);
        if plays_as_nim(part, budget)? {
            return game.moves_where(&part.position, limit, budget, |to| {
                test(outcomes, Piece::Heap(game.value_of_parts(to, budget)?), meter)
            });
        }
        if self.pieces[index].is_element()
            && let Some(theorem) = game.take_and_break(budget)?
            && let Some(map) = outcomes.map(game)
        {
            let (images, period) =
                (&map.images.clone(), map.proof.as_ref().map(|proof| proof.period));
            let tested = vec![None; outcomes.quotient.monoid().order()];
            let state = RefCell::new((outcomes, meter, test, tested));
            let passes = &|parts: &[usize]| {
                let (outcomes, meter, test, tested) = &mut *state.borrow_mut();
                let x = outcomes.quotient.monoid().product(parts.iter().map(|&x| x as Element));
                match &mut tested[usize::from(x)] {
                    Some(passes) => Ok(*passes),
                    none => Ok(*none.insert(test(outcomes, Piece::Element(x), meter)?)),
                }
            };
            let heap = part.position.natural(0);
            // A rule file may leave heaps below 0, which have no move.
            let image = |part: &Position| {
                usize::try_from(part.int(0)).map_or(0, |heap| images[heap].into())
            };
            return match period.filter(|_| *heap >= images.len().into()) {
                Some(period) => theorem.periodic_moves(
                    heap,
                    MapTarget { images, period, passes, limit },
                    budget,
                ),
                None => game.moves_where(&part.position, limit, budget, |to| {
                    passes(&Vec::from_iter(to.iter().map(image)))
                }),
            };
        }
        let (arena, known) = self.memo.games.open(game);
        let (node, mut moves) = (arena.node(&part.position, meter)?, Moves::up_to(limit));
        for option in arena.distinct_options(node) {
            meter.take()?;
            let form = outcomes.forest.sum(known.parts(option), meter)?;
            if test(outcomes, outcomes.piece(form), meter)? {
                moves.push(|| arena.parts(option));
            }
        }
        Ok(moves)
    }

    /// The moves of a component that leave a loss beside `rest`.
    fn moves_beside(&mut self, index: usize, rest: &[Piece]) -> Result<Moves> {
        let (part, budget) = (&self.parts[index], self.meter.budget);
        let small = largest_heap(rest).is_none_or(|(_, size)| size.bit_len() <= SMALL_HEAP_BITS);
        if plays_as_nim(part, budget)? && (small || self.memo.outcomes.tame(rest).is_some()) {
            let value = self.memo.outcomes.value(rest, &mut self.meter)?;
            return part.game.moves_to(&part.position, &value, self.winning.room(), budget);
        }
        self.moves_if(index, |outcomes, to, meter| outcomes.loses(&[rest, &[to]].concat(), meter))
    }

    /// A game that reduces to a tame one may still have wild options. Only those need a search,
    /// so they come last.
    fn tame_moves(&mut self, whole: &Tame) -> Result<()> {
        let mut with_wild_options = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            self.meter.budget.check()?;
            let own = self.memo.outcomes.tame(&self.pieces[index..=index]);
            let rest = &whole.without(&own.expect("each part of a tame sum is tame"))[..];
            let mut wild = false;
            let moves = match plays_as_nim(part, self.meter.budget)? {
                true => self.moves_beside(index, rest),
                false => self.moves_if(index, |outcomes, to, meter| {
                    wild |= outcomes.is_wild(&to);
                    Ok(!outcomes.is_wild(&to) && outcomes.loses(&[rest, &[to]].concat(), meter)?)
                }),
            };
            self.add(index, moves)?;
            with_wild_options.extend(wild.then_some(index));
        }
        for index in with_wild_options {
            let moves = self.others(index).and_then(|rest| {
                self.moves_if(index, |outcomes, to, meter| {
                    Ok(outcomes.is_wild(&to)
                        && outcomes.loses(&[&rest[..], &[to]].concat(), meter)?)
                })
            });
            self.add(index, moves)?;
        }
        Ok(())
    }

    /// The quotient covers the options of the reduced games, among which a move wins. For the
    /// count it has to cover the options that were reduced away, too.
    fn quotient_moves(&mut self) -> Result<()> {
        // That has a limit of its own.
        let learning = self.meter.budget.steps(QUOTIENT_STEPS);
        let meter = std::mem::replace(&mut self.meter, learning);
        let may_grow = !self.pieces.iter().any(Piece::is_element);
        let cover = |outcomes: &mut OutcomeSolver, to, meter: &mut Meter| match may_grow {
            true => outcomes.cover(&[to], meter).map(|()| false),
            false => outcomes.fit(&[to], meter).map(|_| false),
        };
        let pieces = self.pieces;
        let mut small = (0..pieces.len()).filter(|&index| !pieces[index].is_element());
        within_reach(small.try_for_each(|index| self.moves_if(index, cover).map(drop)))?;
        self.meter = meter;
        let (outcomes, mut images) = (&mut self.memo.outcomes, Vec::new());
        for piece in self.pieces.chunks(1) {
            images.push(outcomes.image(piece, &mut self.meter)?.expect("the quotient only grows"));
        }
        // The products of the components from each index on.
        let mut later = vec![IDENTITY; images.len() + 1];
        for index in (0..images.len()).rev() {
            later[index] = outcomes.quotient.monoid().times(images[index], later[index + 1]);
        }
        let (mut earlier, mut all_covered) = (IDENTITY, true);
        for (index, own) in images.into_iter().enumerate() {
            let rest = self.memo.outcomes.quotient.monoid().times(earlier, later[index + 1]);
            let moves = self.moves_if(index, |outcomes, to, meter| {
                let (image, monoid) = (outcomes.image(&[to], meter)?, outcomes.quotient.monoid());
                all_covered &= image.is_some();
                Ok(image.is_some_and(|image| monoid.loses(monoid.times(rest, image))))
            });
            self.add(index, moves)?;
            earlier = self.memo.outcomes.quotient.monoid().times(earlier, own);
        }
        self.winning.count.take_if(|_| !all_covered);
        Ok(())
    }
}
