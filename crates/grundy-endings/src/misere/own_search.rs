//! Sums that a game searches by itself: its own positions, beside Nim heaps of which one may exceed 1.

use std::rc::Rc;

use grundy_core::prelude::*;
use grundy_core::{MisereSums, found_despite};

use crate::{family, wording};

pub struct OwnSearch<'a> {
    sum: &'a Sum,
    search: &'a dyn MisereSums,
    /// The game's own components, and their positions.
    own: Vec<usize>,
    parts: Vec<Position>,
    /// The Nim heaps, with their places.
    heaps: Vec<(usize, Nimber)>,
}

fn is_large(size: &Nimber) -> bool {
    size.bit_len() > 1
}

impl<'a> OwnSearch<'a> {
    /// `None` also for an easy sum, which the general method gives a genus too.
    pub fn of(sum: &'a Sum, budget: &Budget) -> Result<Option<Self>> {
        let hard = sum.components().iter().find_map(|part| {
            let search = part.game.rules().misere_sums()?;
            (part.game.rules().effort(&part.position) > 0).then_some((&part.game, search))
        });
        let Some((game, search)) = hard else { return Ok(None) };
        let (mut own, mut parts, mut heaps) = (Vec::new(), Vec::new(), Vec::new());
        for (index, part) in sum.components().iter().enumerate() {
            if Rc::ptr_eq(&part.game, game) {
                own.push(index);
                parts.push(part.position.clone());
            } else if family(part, budget)? == Family::Nim {
                heaps.push((index, part.game.value(&part.position, budget)?));
            } else {
                return Ok(None);
            }
        }
        let fits = heaps.iter().filter(|(_, size)| is_large(size)).count() <= 1;
        Ok(fits.then_some(Self { sum, search, own, parts, heaps }))
    }

    /// The one Nim heap that the heaps equal. The sum is lost if that is the misère value of the rest.
    fn heap(&self) -> Nimber {
        self.heaps.iter().map(|(_, size)| size.clone()).sum()
    }

    pub fn solve(&self, ask: Ask, budget: &Budget) -> Result<Verdict> {
        let (heap, search) = (self.heap(), || within_reach(self.search.value(&self.parts, budget)));
        let own = if ask.outcome_only || is_large(&heap) { None } else { search()? };
        let loses = match &own {
            Some(own) => *own == heap,
            None => self.search.has_value(&self.parts, &heap, budget)?,
        };
        let value = own.map(|own| &own + &heap).or(loses.then_some(Nimber::ZERO));
        let mut verdict = Verdict::new(Outcome::losing_if(loses), value);
        verdict.details = vec![("genus", Detail::Unknown)];
        verdict.listing(ask, || self.winning_moves(ask.moves, budget))
    }

    fn winning_moves(&self, limit: usize, budget: &Budget) -> Result<Moves<Move>> {
        let (mut winning, mut failure) = (Moves::up_to(limit), None);
        for index in 0..self.sum.components().len() {
            let room = winning.room();
            if winning.count.is_none() && room == 0 {
                break;
            }
            match self.moves_in(index, room, budget) {
                Ok(moves) => winning.add_component(index, moves),
                Err(error) if error.is_limit() => (winning.count, failure) = (None, Some(error)),
                Err(error) => return Err(error),
            }
        }
        found_despite(failure, winning)
    }

    fn moves_in(&self, index: usize, limit: usize, budget: &Budget) -> Result<Moves> {
        let (part, heap) = (&self.sum.components()[index], self.heap());
        if let Ok(place) = self.own.binary_search(&index) {
            let beside = [&self.parts[..place], &self.parts[place + 1..]].concat();
            return self.search.moves_to(
                &part.position,
                &beside,
                Target { value: &heap, limit },
                budget,
            );
        }
        let rest = heap + part.game.value(&part.position, budget)?;
        part.game.moves_to(
            &part.position,
            &(self.search.value(&self.parts, budget)? + rest),
            limit,
            budget,
        )
    }

    pub fn explain(&self, outcome: Outcome) -> Vec<String> {
        let (is, fate) = if outcome == Outcome::P { ("is", "loses") } else { ("is not", "wins") };
        let rules = self.sum.components()[self.own[0]].game.rules();
        let drawing = rules.draw(&self.parts[0]).filter(|_| self.parts.len() == 1);
        let mut lines = Vec::from_iter(drawing.iter().flat_map(|it| it.lines().map(String::from)));
        lines.extend([wording::NO_SUMS, wording::MISERE_VALUE].map(String::from));
        lines.push(format!(
            "An exact search of the whole {} position shows that its misère value {is} {}, so the \
             player to move {fate}.",
            rules.name(),
            text::short(self.heap())
        ));
        lines
    }
}
