//! Chooses a move: a winning one, or in a lost position the one that is hardest to answer.

use std::cmp::Reverse;

use grundy_core::{Ask, Budget, Move, Outcome, Result, Step, UBig, within_reach};

use super::{Match, game_over};

/// So many moves are compared in a lost position, with so many steps for each.
const CANDIDATES: usize = 48;
const STEPS: u64 = 100_000;
/// All of them may take a few seconds.
const WORK: u64 = 5_000_000_000;
/// A component's options are counted up to here.
const OPTIONS: usize = 500;

impl Match<'_> {
    pub(super) fn best_move(&self) -> Result<(Outcome, Move)> {
        self.context.ask(|budget| self.best_move_within(budget))
    }

    fn best_move_within(&self, budget: &Budget) -> Result<(Outcome, Move)> {
        let ending = &self.context.ending;
        let verdict = ending.solve(&self.position, Ask { moves: 1, outcome_only: true }, budget)?;
        let turn = match verdict.winning.listed.into_iter().next() {
            Some(turn) => turn,
            None => match ending.resist(&self.position, budget)? {
                Some(turn) => turn,
                None if ending.moves_everywhere() => self.any_move_everywhere()?,
                None => self.hardest_to_answer()?,
            },
        };
        Ok((verdict.outcome, turn))
    }

    fn any_move_everywhere(&self) -> Result<Move> {
        let mut steps = Vec::new();
        for (component, part) in self.position.components().iter().enumerate() {
            let (options, _) = part.game.options(&part.position, 1, &self.context.budget)?;
            steps.extend(options.into_iter().map(|to| Step { component, to }));
        }
        if steps.is_empty() { Err(game_over()) } else { Ok(Move { steps }) }
    }

    /// Leaves the opponent the most ways to go wrong, and among those the fewest to win.
    fn hardest_to_answer(&self) -> Result<Move> {
        let parts = self.position.components();
        let share = (CANDIDATES / parts.len().max(1)).max(2);
        let mut candidates = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if candidates.len() >= CANDIDATES {
                break;
            }
            let (mut options, _) =
                part.game.options(&part.position, OPTIONS, &self.context.budget)?;
            // Games list their options from the smallest move or from the largest.
            if options.len() > share {
                options.drain(share / 2..options.len() - share / 2);
            }
            candidates.extend(options.into_iter().map(|to| Move::single(index, to)));
        }
        let budget = &self.context.budget.at_most(STEPS).allowing(WORK);
        let mut best = None;
        for turn in candidates {
            let score = within_reach(self.score(&turn, budget))?;
            if best.as_ref().is_none_or(|(high, _)| score > *high) {
                best = Some((score, turn));
            }
        }
        best.map(|(_, turn)| turn).ok_or_else(game_over)
    }

    fn score(&self, turn: &Move, budget: &Budget) -> Result<(i64, Reverse<UBig>)> {
        let step = &turn.steps[0];
        let part = &self.position.components()[step.component];
        let count = |position| Ok(part.game.options(position, OPTIONS, budget)?.0.len() as i64);
        // The other components keep their options, so only the change matters.
        let gained = step.to.iter().map(count).sum::<Result<i64>>()? - count(&part.position)?;
        let ask = Ask { moves: 1, outcome_only: true };
        let reply =
            within_reach(self.context.ending.solve(&self.position.after(turn), ask, budget))?;
        let winning = reply.and_then(|reply| reply.winning.count).unwrap_or(UBig::ONE);
        let wins = i64::try_from(&winning).unwrap_or(i64::MAX).min(OPTIONS as i64);
        Ok((gained - wins, Reverse(winning)))
    }
}
