//! Hands a guess to the prover.

use std::rc::Rc;

use grundy_core::logic::Formula;
use grundy_core::{Atom, Budget, Covers, Error, IBig, Result, text, within_reach};
use grundy_pattern::{Arity, Guessed, Subject, reason};
use grundy_prover::{Claim, Proof, Prover, Refutation, ShortLists, Verdict, short_lists};
use grundy_rules::Guess;

/// The prover's part of the question's work, and that of an induction on the guess itself.
const WORK: u64 = 4_000_000_000;
const INDUCTION_WORK: u64 = 1_000_000_000;

/// One function of a guess, and the positions that it takes.
#[derive(Clone, Copy)]
pub struct Function<'a> {
    pub guess: &'a Guess,
    pub covers: Covers,
    pub arity: Arity,
    pub as_tuple: bool,
}

pub enum Standing<'a> {
    /// With the positions and parameters that it is proved for, in words.
    Proved(Proof, String),
    /// For every list of up to so many numbers.
    Short(usize),
    Refuted(Function<'a>, Refutation),
    /// With the reason.
    Open(String),
}

pub struct Attempt<'a> {
    pub subject: Subject<'a>,
    pub functions: &'a [Function<'a>],
    pub budget: &'a Budget,
}

impl Function<'_> {
    pub fn ask(&self, atoms: Vec<Atom>, budget: &Budget) -> Result<Guessed> {
        let atoms = if self.as_tuple { vec![Atom::List(atoms.into())] } else { atoms };
        match self.covers {
            Covers::Value => self.guess.value(&atoms, budget).map(Guessed::Value),
            _ => self.guess.losing(&atoms, budget).map(Guessed::Losing),
        }
    }

    fn claim(&self) -> Claim<'_> {
        grundy_pattern::claim(self.guess, self.covers, self.as_tuple)
    }
}

impl<'a> Attempt<'a> {
    pub fn standing(&self) -> Result<Standing<'a>> {
        let standing = match self.functions[0].arity {
            _ if self.functions.iter().any(|it| it.arity != self.functions[0].arity) => {
                Err(Error::limit("its functions take different positions"))
            }
            Arity::Exactly(count) => self.on(count, &self.budget.allowing(WORK)),
            Arity::AtLeast(least) => self.on_lists(least),
        };
        standing.or_else(|error| {
            if error.is_limit() { Ok(Standing::Open(reason(&error))) } else { Err(error) }
        })
    }

    fn on_lists(&self, least: usize) -> Result<Standing<'a>> {
        let budget = &self.budget.allowing(INDUCTION_WORK);
        let refute = &mut |length| {
            self.on(length, budget)
                .map(|it| Some(it).filter(|it| !matches!(it, Standing::Proved(..))))
        };
        Ok(match short_lists(&self.subject.game, &|length| length >= least, refute, budget)? {
            ShortLists::Proved(length) => Standing::Short(length),
            ShortLists::Refuted(standing) => standing,
        })
    }

    fn prover(&self, count: usize, symbolic: &[(String, IBig)], budget: &Budget) -> Result<Prover> {
        Prover::new(
            Rc::clone(&self.subject.game),
            count,
            self.subject.misere.is_some(),
            symbolic,
            budget,
        )
    }

    /// A guess that is too much for an induction may still be compared with the right formula.
    fn verdict(&self, prover: &Prover, claim: &Claim, budget: &Budget) -> Result<Verdict> {
        match prover.check(claim, &Formula::Bool(true), &budget.allowing(INDUCTION_WORK)) {
            Err(error)
                if error.is_limit()
                    && matches!(self.functions[0].arity, Arity::Exactly(_))
                    && prover.follows_moves(budget).is_ok() =>
            {
                let solution = within_reach(grundy_pattern::solve(
                    self.subject.clone(),
                    prover,
                    claim.covers,
                    &budget.allowing(WORK / 3 * 2),
                ))?
                .flatten();
                let verdict =
                    solution.map(|it| within_reach(prover.check_against(claim, it, budget)));
                verdict.transpose()?.flatten().ok_or(error)
            }
            verdict => verdict,
        }
    }

    fn on(&self, count: usize, budget: &Budget) -> Result<Standing<'a>> {
        let (prover, mut proofs) = (self.prover(count, &[], budget)?, Vec::new());
        for function in self.functions {
            match self.verdict(&prover, &function.claim(), budget)? {
                Verdict::Proved(proof) => proofs.push(proof),
                Verdict::Refuted(refutation) => {
                    return Ok(Standing::Refuted(*function, refutation));
                }
            }
        }
        let mut scope =
            match (proofs.iter().all(|proof| proof.is_total), prover.allows_all(budget)?) {
                (true, true) => "every position of natural numbers".to_string(),
                (true, false) => "every position that `start` allows".into(),
                (false, _) => "every position that its assertions allow".into(),
            };
        let mut proof = proofs.remove(0);
        if let Some((general, premise)) = within_reach(self.generalised(count, budget))? {
            (proof, scope) = (general, format!("{scope}, and {premise}"));
        }
        Ok(Standing::Proved(proof, scope))
    }

    /// The proof with the parameters symbolic, and the values that it is for.
    fn generalised(&self, count: usize, budget: &Budget) -> Result<(Proof, String)> {
        let natural = |(name, value): (String, Atom)| {
            Some((name, value.as_int().filter(|it| **it >= IBig::ZERO)?.clone()))
        };
        let symbolic: Vec<_> =
            self.subject.game.rules().parameters().into_iter().filter_map(natural).collect();
        if !(1..=3).contains(&symbolic.len()) {
            return Err(Error::limit("the parameters cannot stay symbolic"));
        }

        let prover = self.prover(count, &symbolic, budget)?;
        let each =
            self.functions.iter().map(|function| prover.generalised(&function.claim(), budget));
        let mut proofs = each.collect::<Result<Vec<_>>>()?;
        let is_common = proofs.iter().all(|it| it.1 == proofs[0].1);
        let (proof, premise) = is_common
            .then(|| proofs.remove(0))
            .ok_or_else(|| Error::limit("the premises differ"))?;
        let names = text::brief(&text::joined(symbolic.iter().map(|it| &it.0), ", "));
        let values = match (premise, proof.is_total) {
            (Some(premise), true) => format!("all values with {premise}"),
            (Some(premise), false) => format!("all values with {premise} that they allow"),
            (None, _) => format!("all values of {names} that the guess allows"),
        };
        Ok((proof, values))
    }
}
