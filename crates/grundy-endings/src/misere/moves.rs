//! The winning moves in misère play.

use grundy_core::{Budget, Component, Error, Meter, Move, Moves, Result, Sum, within_reach};

use super::forest::Temper;
use super::outcomes::{OutcomeSolver, Piece, largest_heap};
use super::quotient::IDENTITY;
use super::{Memo, plays_as_nim};
use crate::work::STEPS;

/// Beside a wild game, a Nim heap of up to this many binary digits is cheap to search.
const SMALL_HEAP_BITS: usize = 8;

/// The moves found so far. A limit costs only the count, once there is one.
struct Found {
    winning: Moves<Move>,
    failure: Option<Error>,
}

impl Found {
    fn add(&mut self, component: usize, moves: Result<Moves>) -> Result<()> {
        match moves {
            Ok(moves) => self.winning.add_component(component, moves),
            Err(error) if error.is_limit() => self.failure = Some(error),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Memo {
    pub(super) fn winning_moves(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        limit: usize,
        budget: &Budget,
    ) -> Result<Moves<Move>> {
        let mut found = Found { winning: Moves::up_to(limit), failure: None };
        let meter = &mut budget.steps(STEPS);
        if self.outcomes.tame(pieces).is_some() {
            self.tame_moves(sum, pieces, &mut found, meter)?;
        } else if self.outcomes.image(pieces, meter)?.is_some() {
            self.quotient_moves(sum, pieces, &mut found, meter)?;
        } else {
            for (index, part) in sum.components().iter().enumerate() {
                let rest = others(pieces, index, meter);
                let moves = rest
                    .and_then(|rest| self.moves_beside(part, &rest, found.winning.room(), meter));
                found.add(index, moves)?;
            }
        }
        match found.failure {
            Some(error) if found.winning.listed.is_empty() => {
                Err(grundy_core::no_move_found(error))
            }
            Some(_) => Ok(Moves::of(None, found.winning.listed)),
            None => Ok(found.winning),
        }
    }

    /// The moves of `part` that leave a piece which passes `test`.
    fn moves_if(
        &mut self,
        part: &Component,
        limit: usize,
        meter: &mut Meter,
        mut test: impl FnMut(&mut OutcomeSolver, Piece, &mut Meter) -> Result<bool>,
    ) -> Result<Moves> {
        let (game, budget, outcomes) = (&part.game, meter.budget, &mut self.outcomes);
        if plays_as_nim(part, meter.budget)? {
            return game.moves_where(&part.position, limit, budget, |to| {
                test(outcomes, Piece::Heap(game.value_of_parts(to, budget)?), meter)
            });
        }
        let (arena, known) = self.games.open(game);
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

    /// The moves of `part` that leave a loss beside `rest`.
    fn moves_beside(
        &mut self,
        part: &Component,
        rest: &[Piece],
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Moves> {
        let small = largest_heap(rest).is_none_or(|(_, size)| size.bit_len() <= SMALL_HEAP_BITS);
        if plays_as_nim(part, meter.budget)? && (small || self.outcomes.tame(rest).is_some()) {
            let target = self.outcomes.genus(rest, meter)?;
            return part.game.moves_to(&part.position, target.value(), limit, meter.budget);
        }
        self.moves_if(part, limit, meter, |outcomes, to, meter| {
            outcomes.loses(&[rest, &[to]].concat(), meter)
        })
    }

    /// A game that reduces to a tame one may still have wild options. Only those need a search,
    /// so they come last.
    fn tame_moves(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<()> {
        let whole = self.outcomes.tame(pieces).expect("the sum is tame");
        let is_wild = |outcomes: &OutcomeSolver, piece: &Piece| matches!(piece, Piece::Form(form) if outcomes.forest.traits(*form).temper == Temper::Wild);
        let mut with_wild_options = Vec::new();
        for (index, part) in sum.components().iter().enumerate() {
            meter.budget.check()?;
            let rest = whole
                .without(&self.outcomes.tame(&pieces[index..=index]).expect("so is each part"));
            let mut wild = false;
            let moves = match plays_as_nim(part, meter.budget)? {
                true => self.moves_beside(part, &rest, found.winning.room(), meter),
                false => self.moves_if(part, found.winning.room(), meter, |outcomes, to, meter| {
                    wild |= is_wild(outcomes, &to);
                    Ok(!is_wild(outcomes, &to)
                        && outcomes.loses(&[&rest[..], &[to]].concat(), meter)?)
                }),
            };
            found.add(index, moves)?;
            with_wild_options.extend(wild.then_some(index));
        }
        for index in with_wild_options {
            let moves = others(pieces, index, meter).and_then(|rest| {
                self.moves_if(
                    &sum.components()[index],
                    found.winning.room(),
                    meter,
                    |outcomes, to, meter| {
                        Ok(is_wild(outcomes, &to)
                            && outcomes.loses(&[&rest[..], &[to]].concat(), meter)?)
                    },
                )
            });
            found.add(index, moves)?;
        }
        Ok(())
    }

    /// The quotient covers the options of the reduced games, among which a move wins. For the
    /// count it has to cover the options that were reduced away, too.
    fn quotient_moves(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        found: &mut Found,
        meter: &mut Meter,
    ) -> Result<()> {
        let learning = &mut meter.budget.steps(STEPS);
        within_reach(sum.components().iter().try_for_each(|part| {
            self.moves_if(part, 0, learning, |outcomes, to, meter| {
                outcomes.cover(&[to], meter).map(|()| false)
            })
            .map(drop)
        }))?;
        let mut images = Vec::with_capacity(pieces.len());
        for piece in pieces.chunks(1) {
            images.push(self.outcomes.image(piece, meter)?.expect("the quotient only grows"));
        }
        // The products of the components from each index on.
        let mut later = vec![IDENTITY; pieces.len() + 1];
        for index in (0..pieces.len()).rev() {
            later[index] = self.outcomes.quotient.times(images[index], later[index + 1]);
        }
        let (mut earlier, mut all_covered) = (IDENTITY, true);
        for (index, part) in sum.components().iter().enumerate() {
            let rest = self.outcomes.quotient.times(earlier, later[index + 1]);
            let moves = self.moves_if(part, found.winning.room(), meter, |outcomes, to, meter| {
                let image = outcomes.image(&[to], meter)?;
                all_covered &= image.is_some();
                Ok(image.is_some_and(|image| {
                    outcomes.quotient.loses(outcomes.quotient.times(rest, image))
                }))
            });
            found.add(index, moves)?;
            earlier = self.outcomes.quotient.times(earlier, images[index]);
        }
        found.winning.count.take_if(|_| !all_covered);
        Ok(())
    }
}

fn others(pieces: &[Piece], index: usize, meter: &mut Meter) -> Result<Vec<Piece>> {
    meter.take_each(pieces.len())?;
    Ok([&pieces[..index], &pieces[index + 1..]].concat())
}
