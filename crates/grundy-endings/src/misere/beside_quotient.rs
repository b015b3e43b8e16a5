//! The genus of a sum that a quotient has decided.
//!
//! The quotient tells each term that is one of its own Nim heaps. With a larger heap it is often
//! infinite, as Kayles seems to be with 4, so such a term takes a search.

use grundy_core::prelude::*;

use super::Memo;
use super::genus::Genus;
use super::heaps::is_searchable;
use super::outcomes::Piece;
use crate::STEPS;

/// A sum that can last more moves than this gets only a brief search, unless the steps are given.
const LONG_PLAY: u64 = 128;
const BRIEF_STEPS: u64 = 100_000;

impl Memo {
    /// The genus; or else the misère value, if that is in reach.
    pub(super) fn genus_or_value(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        budget: &Budget,
    ) -> Result<(Option<Genus>, Option<Nimber>)> {
        let meter = &mut budget.steps(STEPS);
        let value = self.outcomes.quotient_value(pieces, meter)?;
        let Some(terms) = self.terms(pieces, meter)? else {
            return Ok((self.searched_genus(sum, pieces, budget)?, value));
        };
        let normal = |(part, piece): (&Component, &Piece)| match piece {
            Piece::Heap(size) => Ok(size.clone()),
            Piece::Form(form) => Ok(u64::from(self.outcomes.forest.traits(*form).normal).into()),
            Piece::Element(_) => part.game.value(&part.position, budget),
        };
        let normal = sum.components().iter().zip(pieces).map(normal).sum::<Result<_>>()?;
        Ok((Some(Genus::new(normal, terms)), value))
    }

    /// The terms of the genus, if the quotient has all those Nim heaps.
    fn terms(&mut self, pieces: &[Piece], meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        let two = self.outcomes.fit(&[Piece::Heap(2.into())], meter)?;
        let Some((element, two)) = self.outcomes.fit(pieces, meter)?.zip(two) else {
            return Ok(None);
        };
        let (mut powers, index) = self.outcomes.quotient.monoid().powers(two);
        // Every genus ends in two terms that alternate, so this cycle has them.
        powers.extend_from_within(index..);
        let term = |power| {
            let value =
                self.outcomes.quotient_value(&[element, power].map(Piece::Element), meter)?;
            Ok(value.and_then(|value| value.to_u64()?.try_into().ok()))
        };
        powers.into_iter().map(term).collect()
    }

    /// Large heaps are searched only if the sum with moderate ones in their place is easy.
    fn searched_genus(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        budget: &Budget,
    ) -> Result<Option<Genus>> {
        let (mut moderate, mut depth) = (Sum::default(), self.outcomes.wild_depth(pieces));
        for (part, piece) in sum.components().iter().zip(pieces) {
            let mut position = part.position.clone();
            if piece.is_element() {
                if !is_searchable(part, budget)? {
                    return Ok(None);
                }
                (position, depth) = (Position::heap(LONG_PLAY), depth + LONG_PLAY);
            }
            moderate.add(&part.game, vec![position]);
        }
        if self.outcomes.unsearched.is_some_and(|least| depth >= least) {
            return Ok(None);
        }
        let mut search = |sum, steps| {
            let meter = &mut budget.steps(steps);
            within_reach(
                self.reduced(sum, meter).and_then(|pieces| self.outcomes.genus(&pieces, meter)),
            )
        };
        let is_promising = depth <= LONG_PLAY && !pieces.iter().any(Piece::is_element);
        if search(&moderate, if is_promising { STEPS } else { BRIEF_STEPS })?.is_some() {
            return search(sum, STEPS);
        }
        self.outcomes.unsearched = Some(depth);
        Ok(None)
    }
}
