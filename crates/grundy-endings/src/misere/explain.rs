//! The working behind an outcome in misère play.

use std::rc::Rc;

use grundy_core::prelude::*;

use super::Memo;
use super::outcomes::{Method, Piece, SHORT_STEPS};
use super::quotient::Presentation;
use crate::wording;

/// So many losing elements are named.
const ELEMENTS_SHOWN: usize = 12;

impl Memo {
    pub(super) fn explain(
        &mut self,
        sum: &Sum,
        outcome: Outcome,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let pieces = self.pieces(sum, budget)?;
        let meter = &mut budget.steps(SHORT_STEPS);
        let mut lines = vec![wording::NO_SUMS.to_string()];
        let fate = if outcome == Outcome::P { "loses" } else { "wins" };
        let tame = self.outcomes.tame(&pieces);
        if tame.is_none() && self.outcomes.decide(&pieces, budget)?.1 == Method::Quotient {
            lines.extend(self.product(sum, &pieces, fate, budget)?);
            return Ok(lines);
        }
        lines.extend([wording::MISERE_VALUE, wording::GENUS].map(String::from));
        let heaps = pieces.iter().all(|piece| matches!(piece, Piece::Heap(_)));
        lines.extend((!heaps).then(|| wording::TAME.into()));
        lines.extend(wording::each_component(sum, |index| self.describe(&pieces[index], meter))?);
        let Some(tame) = tame else {
            lines.push(format!(
                "Bouton's rule does not hold beside a wild game. An exact search of the reduced \
                 sum shows that the player to move {fate}."
            ));
            return Ok(lines);
        };
        let rule = match (heaps, tame.firm > 0) {
            (true, true) => "Some heap exceeds 1, so by Bouton's rule the losing nim-sum is 0",
            (true, false) => "No heap exceeds 1, so by Bouton's rule the losing nim-sum is 1",
            (false, true) => "All are tame and one is firm, so as in Nim the losing nim-sum is 0",
            (false, false) => "All are tame and fickle, so as in Nim the losing nim-sum is 1",
        };
        let total = text::short(&tame.normal);
        lines.push(format!("{rule}. The nim-sum is {total}, so the player to move {fate}."));
        Ok(lines)
    }

    fn describe(&mut self, piece: &Piece, meter: &mut Meter) -> Result<String> {
        let pieces = std::slice::from_ref(piece);
        let kind = match (piece, self.outcomes.tame(pieces)) {
            (Piece::Heap(size), _) => {
                return Ok(format!("plays as a Nim heap of {}", text::short(size)));
            }
            (_, Some(tame)) if tame.firm > 0 => "tame and firm",
            (_, Some(_)) => "tame and fickle",
            (_, None) => "wild",
        };
        let genus = within_reach(self.outcomes.genus(pieces, meter))?;
        Ok(genus.map_or(kind.into(), |genus| format!("{kind}, of genus {genus}")))
    }

    /// The product of the components in the quotient, which has decided their sum.
    fn product(
        &mut self,
        sum: &Sum,
        pieces: &[Piece],
        fate: &str,
        budget: &Budget,
    ) -> Result<Vec<String>> {
        let (parts, meter) = (sum.components(), &mut budget.steps(SHORT_STEPS));
        let is_heap = |part: &Component| {
            Rc::ptr_eq(&part.game, &parts[0].game)
                && matches!(part.position.atoms(), [Atom::Int(heap)] if *heap >= IBig::ZERO)
        };
        // With the heaps in their order, the generators have the names that `quotient` gives them.
        if self.outcomes.maps.is_empty()
            && parts.iter().all(is_heap)
            && parts[0].game.take_and_break(budget)?.is_some()
            && let Some(largest) = parts.iter().max_by_key(|part| &part.position)
        {
            within_reach(self.map_heaps(largest, meter))?;
        }
        let meter = &mut budget.steps(crate::STEPS);
        let images = pieces.chunks(1).map(|piece| self.outcomes.image(piece, meter));
        let images: Vec<_> = images.collect::<Result<_>>()?;
        let (quotient, forest) = (&self.outcomes.quotient, &self.outcomes.forest);
        let heaps = self.outcomes.maps.iter().flat_map(|map| map.forms.iter().flatten());
        let heaps = heaps.filter_map(|&form| quotient.image(form, forest));
        let monoid = quotient.monoid();
        let names = Presentation::new(monoid, heaps.chain(quotient.images().to_vec()).collect());
        let mut losing: Vec<_> = names.elements().filter(|&x| monoid.loses(x)).collect();
        let more = if losing.len() > ELEMENTS_SHOWN { ", ..." } else { "" };
        losing.truncate(ELEMENTS_SHOWN);
        let losing = text::joined(losing.into_iter().map(|x| names.name(x)), ", ");
        let mut lines = vec![
            "Instead each component is an element of a misère quotient, and a sum is their product.".into(),
            format!("The losing elements are {losing}{more}."),
        ];
        lines.extend(wording::each_component(sum, |index| {
            let (part, piece) = (&parts[index], &pieces[index]);
            let proof = self.outcomes.map(&part.game).and_then(|map| map.proof.as_ref());
            Ok(match (images[index], piece, proof) {
                (Some(x), Piece::Element(_), Some(proof))
                    if *part.position.natural(0) >= proof.heaps.into() =>
                {
                    format!(
                        "{}, as is heap {}, by the period {} from heap {} on",
                        names.name(x),
                        proof.period.reduced(part.position.natural(0)),
                        proof.period.length,
                        proof.period.preperiod,
                    )
                }
                (Some(x), ..) => names.name(x),
                (None, ..) => "plays as a Nim heap that is not the misère value of the rest".into(),
            })
        })?);
        lines.push(format!(
            "The product in this quotient, of order {}, is {}, so the player to move {fate}.",
            monoid.order(),
            names.name(monoid.product(images.into_iter().flatten())),
        ));
        Ok(lines)
    }
}
