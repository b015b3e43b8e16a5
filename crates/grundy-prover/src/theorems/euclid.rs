//! Euclid's game. The built-in game has the theorem.
//!
//! Its moves are not linear. But write the larger number as q s + r, for the smaller one s. A sum
//! x s + y is then at least 0 exactly if x + y // s is, and that is linear where y is small. So
//! the moves become linear in the multiplier, q and r, of which only some true facts are kept.

use grundy_core::logic::{Formula, Op, Syntax, Term, Var};
use grundy_core::{IBig, Result, within_reach};
use itertools::Itertools;

use super::{Setting, Shape};
use crate::decide::Decider;
use crate::division::divided;

/// So many cases are told apart in all.
const MOST_CASES: u32 = 4000;

/// The two numbers, where `large` is `quotient * small + remainder` and `small` is positive.
struct Division {
    small: Var,
    large: Var,
    quotient: Term,
    remainder: Term,
    /// What is known of these four.
    facts: Formula,
    /// What has been assumed, and has to be proved.
    needed: Vec<Formula>,
    cases: u32,
}

impl Division {
    fn new(setting: &Setting, small: Var, large: Var) -> Self {
        let (s, l) = (Term::from(small), Term::from(large));
        let [q, r] = if small == large {
            [1, 0].map(Term::from)
        } else {
            [Var::fresh(), Var::fresh()].map(Term::from)
        };
        let exactly = |count: i32| q.equals(count) & l.equals(&s * count + &r);
        let quotients = exactly(1) | exactly(2) | (q.at_least(3) & l.at_least(&s * 3 + &r));
        let is_larger = Formula::Bool(small == large) | s.below(&l);
        let facts = setting.premise.clone() & r.below(&s) & quotients & is_larger;
        Self { small, large, quotient: q, remainder: r, facts, needed: Vec::new(), cases: 0 }
    }

    /// Whether a sentence follows from the facts. One that does not may be true too.
    fn holds(&mut self, mut sentence: Formula, decider: &mut Decider) -> Result<bool> {
        // A choice such as that of `min` would mix multiples of both numbers.
        let is_own = |op: &Op| matches!(op, Op::Var(var) if [self.small, self.large].contains(var));
        let choice = |op: &Op| match op {
            Op::If(test, ..) if test.operations().into_iter().all(is_own) => Some(test.clone()),
            _ => None,
        };
        let tests = sentence.operations().into_iter().filter_map(choice).unique().collect_vec();
        for (test, truth) in tests.into_iter().cartesian_product([true, false]) {
            if decider.holds(&self.facts.implies(!test.differs(&Formula::Bool(truth))))? {
                sentence = sentence.assuming(&test, truth);
            }
        }
        let linear = self.linear(&sentence);
        for sentence in std::mem::take(&mut self.needed).into_iter().chain([linear]) {
            if within_reach(decider.holds(&self.facts.implies(sentence)))? != Some(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The quotient and the remainder of `number`, by one of the two.
    fn divide(&mut self, number: &Term, by: Var) -> [Term; 2] {
        let (mut times, mut rest) = (Term::default(), Term::from(number.constant()));
        for (op, factor) in number.summands() {
            let (whole, part): (Term, Term) = match op {
                Op::Var(var) if *var == by => (1.into(), 0.into()),
                Op::Var(var) if *var == self.large => {
                    (self.quotient.clone(), self.remainder.clone())
                }
                Op::Product(a, b) if a.as_var() == Some(by) => (b.clone(), 0.into()),
                Op::Product(a, b) if b.as_var() == Some(by) => (a.clone(), 0.into()),
                _ => (0.into(), op.clone().into()),
            };
            (times, rest) = (times + whole * factor, rest + part * factor);
        }
        let ([quotient, remainder], is_near) = divided(&rest, &by.into());
        self.needed.push(is_near);
        [times + quotient, remainder]
    }

    /// The one of the two numbers that `term` is.
    fn number(&self, term: &Term) -> Option<Var> {
        term.as_var().filter(|var| [self.small, self.large].contains(var))
    }

    /// An equivalent formula without their products and quotients, as far as that goes.
    fn linear(&mut self, formula: &Formula) -> Formula {
        formula.map_atoms(&mut |atom| {
            let (Formula::Zero(term) | Formula::Natural(term)) = atom else {
                unreachable!("it is an atom")
            };
            let ops = term.operations();
            self.cases += 1;
            if self.cases > MOST_CASES
                || !ops.iter().any(|op| matches!(op, Op::Div(..) | Op::Mod(..) | Op::Product(..)))
            {
                return atom.clone();
            }
            if let Some(test) = term.choices().first() {
                let cases = (test.clone() & atom.assuming(test, true))
                    | (!test & atom.assuming(test, false));
                return self.linear(&cases);
            }
            for &op in ops.iter().rev() {
                if let Op::Div(number, by) | Op::Mod(number, by) = op
                    && let Some(by) = self.number(by)
                {
                    let result =
                        self.divide(number, by)[usize::from(matches!(op, Op::Mod(..)))].clone();
                    return self
                        .linear(&atom.rewrite(&mut |other| (other == op).then(|| result.clone())));
                }
            }
            let factor = |(op, _): (&Op, &IBig)| {
                if let Op::Product(a, b) = op { self.number(a).or(self.number(b)) } else { None }
            };
            match (term.summands().find_map(factor).map(|by| self.divide(term, by)), atom) {
                (Some([quotient, remainder]), Formula::Zero(_)) => {
                    quotient.equals(0) & remainder.equals(0)
                }
                (Some([quotient, _]), _) => quotient.at_least(0),
                (None, _) => atom.clone(),
            }
        })
    }
}

pub(super) fn recognise(setting: &Setting, decider: &mut Decider) -> Result<Option<Shape>> {
    let (rules, [a, b]) = (setting.rules, [0, 1].map(|at| setting.var(at)));
    let is_over = !rules.moves.fails() & !rules.has_move();
    for is_positive in [false, true] {
        let mut holds = true;
        for (zero, other) in [(a, b), (b, a)].into_iter().filter(|_| !is_positive) {
            let is_over = is_over.with(zero, 0);
            holds = holds
                && Division::new(setting, other, other).holds(is_over.clone(), decider)?
                && decider.holds(&setting.premise.implies(is_over.with(other, 0)))?;
        }
        for (small, large) in [(a, a), (a, b), (b, a)] {
            holds = holds && has_the_moves(setting, [small, large], is_positive, decider)?;
        }
        if holds {
            return Ok(Some(Shape::Euclid { is_positive }));
        }
    }
    Ok(None)
}

/// Where `small` is positive, and below `large` or else the same variable for both numbers.
fn has_the_moves(
    setting: &Setting,
    [small, large]: [Var; 2],
    is_positive: bool,
    decider: &mut Decider,
) -> Result<bool> {
    let (s, l, times) = (Term::from(small), Term::from(large), Var::fresh());
    let (rules, left) = (setting.rules, &l - &s * times);
    let is_allowed = Term::from(times).at_least(1) & left.at_least(i32::from(is_positive));
    let mut division = Division::new(setting, small, large);
    let mut holds = |sentence: &Formula| {
        let sentence =
            if small == large { sentence.with(setting.var(1), small) } else { sentence.clone() };
        division.holds(sentence, decider)
    };
    let mut is_offered = Formula::Bool(false);
    for branch in &rules.moves.branches {
        if holds(&!&branch.guard)? {
            continue;
        }
        let part = [0, 1].map(|at| branch.parts[0][setting.moving[at]].clone());
        let orders = [[s.clone(), left.clone()], [left.clone(), s.clone()]];
        let is_this = Formula::any(orders.map(|order| Formula::same(&part, &order)));
        if !holds(&branch.guard.implies((is_allowed.clone() & is_this.clone()).for_some(&[times])))?
        {
            return Ok(false);
        }
        is_offered = is_offered | (branch.guard.clone() & is_this).for_some(&branch.counters);
    }
    Ok(holds(&!rules.moves.fails())? && holds(&is_allowed.implies(is_offered))?)
}

pub(super) fn argument(is_positive: bool) -> Vec<String> {
    let (end, result) = match is_positive {
        true => {
            ("both stay positive", "That comes to floor(b/a - a/b), for a <= b (Nivasch, 2006).")
        }
        false => (
            "play ends at 0",
            "So the first two quotients of Euclid's algorithm that differ settle the value.",
        ),
    };
    vec![
        format!("A move takes a multiple of the smaller number from the larger, and {end}."),
        "The options form a chain, in which each can move to all below it.".into(),
        "So the chain takes the values 0, 1, 2, ... in turn, and \
         skips that of its lowest position."
            .into(),
        result.into(),
    ]
}
