//! Turns to the prover where the search of a rule file does not reach.
//!
//! The choice between the two rests on a guess at how long the search would take. It decides only
//! how soon an answer comes, and whether a value is sought where the outcome alone is proved.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use dashu_int::ops::{BitTest, UnsignedAbs};
use grundy_core::{
    AnyGame, Budget, Covers, Ending, Error, Halt, IBig, Position, Proofs, Result, Ruleset, Solved,
    Wanted, each_option, within_reach,
};
use grundy_endings::Misere;
use grundy_pattern::Subject;
use grundy_prover::{Prover, Solution, numbers};

/// The most work for a proof, unless the limit on steps is lower.
const WORK: u64 = 10_000_000_000;
/// The work for the guess.
const GLANCE_WORK: u64 = 40_000_000;
/// A position of fewer bits is always searched first.
const SMALL_BITS: usize = 18;
/// With so many bits in positions times options, a search is doubtful, and then hopeless.
const WORK_BITS: [usize; 2] = [36, 60];
/// Fewer options may lead to few positions, and more are not counted.
const OPTIONS: [usize; 2] = [1 << 10, 1 << 16];
/// A play of so many moves that lowers a number by so little takes about that number of moves.
const CRAWL: (usize, u32) = (32, 1 << 16);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outlook {
    Near,
    Doubtful,
    Hopeless,
}

/// The search for a proved solution, for positions of so many numbers.
pub(crate) struct ProofSearch {
    pub prover: Prover,
    /// For the outcomes, and for the values.
    by_formula: [OnceCell<Option<Rc<Solution>>>; 2],
}

/// Values tell the outcomes too.
fn tells(solution: &Solution, wanted: Covers) -> bool {
    solution.covers() == Covers::Value || wanted != Covers::Value
}

impl ProofSearch {
    /// For `count` typed numbers. `game` answers by search alone.
    pub fn new(game: Rc<AnyGame>, count: usize, misere: bool, budget: &Budget) -> Result<Self> {
        let prover = Prover::new(game, count, misere, &[], budget)?;
        Ok(Self { prover, by_formula: Default::default() })
    }

    /// For states like `at`. A formula is for typed numbers, so it serves only if they are the state.
    fn of_states(game: Rc<AnyGame>, at: &Position, misere: bool, budget: &Budget) -> Result<Self> {
        let count = numbers(at).map_or(0, |numbers| numbers.len());
        match within_reach(Self::new(Rc::clone(&game), count, misere, budget))? {
            Some(typed) if typed.prover.state_length() == count && count > 0 => Ok(typed),
            _ => {
                let prover = Prover::of_states(game, at, misere, budget)?;
                Ok(Self { prover, by_formula: [None, None].map(OnceCell::from) })
            }
        }
    }

    fn by_formula(&self, covers: Covers, budget: &Budget) -> Result<Option<Rc<Solution>>> {
        let kept = &self.by_formula[usize::from(covers == Covers::Value)];
        if kept.get().is_none() {
            let ending = Misere::default();
            let subject = Subject::new(
                Rc::clone(&self.prover.game),
                self.prover.misere.then_some(&ending as &dyn Ending),
                budget,
            );
            let found = grundy_pattern::solve(subject, &self.prover, covers, budget)?;
            kept.get_or_init(|| found);
        }
        Ok(kept.get().cloned().flatten())
    }

    /// The first solution that tells what is wanted, the quickest ways first.
    pub fn solution(&self, covers: Covers, budget: &Budget) -> Result<Rc<Solution>> {
        let theorem = within_reach(self.prover.by_theorem(budget))?;
        if let Some(solution) = theorem.clone().filter(|it| tells(it, covers)) {
            return Ok(solution);
        }
        self.without_theorem(covers, theorem.is_none(), budget)
    }

    pub fn without_theorem(
        &self,
        covers: Covers,
        may_search: bool,
        budget: &Budget,
    ) -> Result<Rc<Solution>> {
        self.prover.follows_moves(budget)?;
        let found = match within_reach(self.prover.by_automaton(covers, budget))? {
            None if may_search => self.by_formula(covers, budget)?,
            learnt => learnt,
        };
        found
            .filter(|it| tells(it, covers))
            .ok_or_else(|| Error::limit("no formula or automaton was found that could be proved"))
    }
}

/// The part of a question's budget that a proof may take.
pub(crate) fn proving(budget: &Budget) -> Budget {
    budget
        .allowing(budget.work_limit(u64::MAX).saturating_mul(crate::allowance::SEARCHES).min(WORK))
}

/// The game of some rules, which turns to the prover if they come from a rule file.
pub(crate) fn game(rules: Rc<dyn Ruleset>, budget: &Budget) -> Rc<AnyGame> {
    let searching = AnyGame::shared(Rc::clone(&rules));
    match rules.is_translatable() {
        true => AnyGame::with_proofs(rules, Some(Box::new(RuleProofs::new(searching, budget)))),
        false => searching,
    }
}

/// By the length of a state, and whether play is misère.
type Searches = HashMap<(usize, bool), Option<Rc<ProofSearch>>>;

struct RuleProofs {
    game: Rc<AnyGame>,
    budget: Budget,
    searches: RefCell<Searches>,
    /// The most bits of a position that search has answered.
    searched: Cell<usize>,
    /// The fewest bits of a position with each outlook that a proof has answered, and the last proof.
    proved_from: Cell<[usize; 3]>,
    used: RefCell<Option<Rc<Solution>>>,
}

fn bits(at: &Position) -> usize {
    numbers(at)
        .map_or(0, |numbers| numbers.iter().map(|number| number.unsigned_abs().bit_len()).sum())
}

impl RuleProofs {
    /// `game` answers by search alone.
    fn new(game: Rc<AnyGame>, budget: &Budget) -> Self {
        let (searches, used) = Default::default();
        Self {
            game,
            budget: budget.clone(),
            searches,
            searched: SMALL_BITS.into(),
            proved_from: [usize::MAX; 3].into(),
            used,
        }
    }

    fn outlook(&self, at: &Position, budget: &Budget) -> Result<Outlook> {
        let (budget, bits, mut options) = (&budget.allowing(GLANCE_WORK), bits(at), 0usize);
        let known = [Outlook::Hopeless, Outlook::Doubtful]
            .into_iter()
            .find(|&it| bits + 1 >= self.proved_from.get()[it as usize]);
        if let Some(outlook) = known.or((bits <= self.searched.get()).then_some(Outlook::Near)) {
            return Ok(outlook);
        }
        let guess = || {
            let (crawling, wide) = self.walk(at, budget)?;
            let wide = wide.as_ref().unwrap_or(at);
            each_option(self.game.rules(), wide, budget, |_| {
                options += 1;
                if options < OPTIONS[1] { Ok(()) } else { Err(Halt::Enough) }
            })?;
            let broad =
                if options < OPTIONS[0] { 0 } else { self::bits(wide) + options.ilog2() as usize };
            let work = broad.max(crawling + OPTIONS[1].ilog2() as usize * 3 / 4);
            let is_sure = options == OPTIONS[1] || work > broad;
            Ok(match work {
                _ if work < WORK_BITS[0] => Outlook::Near,
                _ if work < WORK_BITS[1] || !is_sure => Outlook::Doubtful,
                _ => Outlook::Hopeless,
            })
        };
        // The search reports what is wrong with the rules.
        match { guess }() {
            Err::<_, Error>(error) if error.is_limit() => Ok(Outlook::Doubtful),
            result => result.or_else(|_| self.budget.check().map(|()| Outlook::Near)),
        }
    }

    /// Makes some moves in a row. Gives the bits of the largest number that they lower only a little,
    /// and the first position on the way that has many options.
    fn walk(&self, at: &Position, budget: &Budget) -> Result<(usize, Option<Position>)> {
        let total =
            |part: &Position| numbers(part).map(|numbers| numbers.into_iter().sum::<IBig>());
        let (mut end, mut wide) = (at.clone(), None);
        for _ in 0..CRAWL.0 {
            let (options, are_all) = self.game.options(&end, CRAWL.0, budget)?;
            wide = wide.or_else(|| (!are_all).then(|| end.clone()));
            let Some(next) = options.into_iter().flatten().max_by_key(total) else {
                return Ok((0, wide));
            };
            end = next;
        }
        let pairs = numbers(at).into_iter().flatten().zip(numbers(&end).into_iter().flatten());
        let slow = pairs.filter(|(from, to)| from > to && from - to <= CRAWL.1.into());
        Ok((slow.map(|(from, _)| from.unsigned_abs().bit_len()).max().unwrap_or(0), wide))
    }

    /// A solution that speaks of this position, and that tells what is wanted if one does.
    fn solution(
        &self,
        at: &Position,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Option<Rc<Solution>>> {
        let (budget, misere) = (&proving(budget), wanted == Wanted::Misere);
        let key = (numbers(at).map_or(0, |numbers| numbers.len()), misere);
        if !self.searches.borrow().contains_key(&key) {
            let search =
                within_reach(ProofSearch::of_states(Rc::clone(&self.game), at, misere, budget))?;
            self.searches.borrow_mut().insert(key, search.map(Rc::new));
        }
        let Some(search) = self.searches.borrow()[&key].clone() else { return Ok(None) };
        // The values serve for the outcomes too, if they are at hand.
        let at_hand =
            self.used.borrow().clone().filter(|it| it.covers() == Covers::Value && !misere);
        let ways =
            [Covers::Value, Covers::Outcome].into_iter().skip(usize::from(wanted != Wanted::Value));
        for found in
            at_hand.map(Ok).into_iter().chain(ways.map(|covers| search.solution(covers, budget)))
        {
            if let Some(solution) = within_reach(found)?
                && solution.speaks_of(at, budget)?
            {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }
}

impl Proofs for RuleProofs {
    fn instead(
        &self,
        at: &Position,
        wanted: Wanted,
        budget: &Budget,
        search: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Option<Rc<dyn Solved>>> {
        // A proof serves later searches too, so the limits of this one do not hold for it.
        let whole = &budget.of_question().with_limits(self.budget.limits().clone());
        let is_known = bits(at) > self.searched.get()
            && self.game.rules().equivalent(Some(at), budget)?.is_some();
        let outlook = if is_known { Outlook::Near } else { self.outlook(at, whole)? };
        let mut failure = None;
        if outlook == Outlook::Near {
            match search() {
                // A search that was meant to be brief has not shown that a proof is needed.
                Err(error)
                    if error.is_limit()
                        && !budget.is_spent()
                        && budget.limits() == self.budget.limits() =>
                {
                    failure = Some(error)
                }
                result => {
                    return result
                        .map(|()| self.searched.update(|most| most.max(bits(at) + 1)))
                        .map(|()| None);
                }
            }
        }
        let Some(solution) = within_reach(self.solution(at, wanted, whole))?.flatten() else {
            // What this question had no work left for, the next may try again.
            self.searches.borrow_mut().retain(|_, _| !whole.is_spent());
            return failure.map_or_else(search, Err).map(|()| None);
        };
        self.proved_from.update(|mut least| {
            let index = outlook.max(Outlook::Doubtful) as usize;
            least[index] = least[index].min(bits(at));
            least
        });
        self.used.replace(Some(Rc::clone(&solution)));
        if wanted != Wanted::Value || grundy_core::Theory::value(&*solution, at, budget)?.is_some()
        {
            return Ok(Some(solution));
        }
        let unproved =
            || Error::limit("only the outcome is proved, and no search reaches the value");
        failure
            .or_else(|| (outlook == Outlook::Hopeless).then(unproved))
            .map_or_else(search, Err)
            .map(|()| None)
    }

    fn used(&self, at: &Position) -> Option<Rc<dyn Solved>> {
        let is_large = self.proved_from.get().iter().any(|&least| bits(at) + 1 >= least);
        let solution = self
            .used
            .borrow()
            .clone()
            .filter(|it| is_large && it.speaks_of(at, &self.budget) == Ok(true))?;
        Some(solution)
    }
}
