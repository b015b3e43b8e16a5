//! What a search finds, and how sure that is.

use grundy_core::{Constraints, Error, IBig, Period, Result, Sequence, text};

use grundy_prover::Dfao;

use crate::emit;
use crate::formula::{Evaluator, Fault, Formula, Number};
use crate::hints::Hints;
use crate::sweep::grouped;

/// The most turns of a formula's loops for one position that a user asks for.
const TURNS: u64 = 50_000_000;

/// The result of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub finding: Option<Finding>,
    pub hints: Hints,
    /// How many positions were compared with the rules.
    pub checked: u64,
    /// Those positions, in words.
    pub extent: String,
    /// Further sentences on what was checked, and on what to beware of.
    pub notes: Vec<String>,
}

/// A formula that the validator has passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(crate) formula: Formula,
    /// What proves it. It completes the words "proved by".
    pub theorem: Option<String>,
    /// The argument of the proof, or why there is none.
    pub argument: Vec<String>,
    /// The period that it has, if it speaks of every heap from some heap on.
    pub period: Option<Period<i64>>,
    /// What the rules demand of a position. It claims nothing of the others.
    pub constraints: Option<Constraints>,
}

impl Finding {
    pub fn covers_values(&self) -> bool {
        !self.formula.expr.is_test()
    }

    pub fn text(&self) -> String {
        emit::text(&self.formula)
    }

    /// The automaton that it is, if any, with the names of the numbers that it reads.
    pub fn automaton(&self) -> Option<(&Dfao, &[String])> {
        Some((self.formula.expr.automaton()?, &self.formula.signature.names))
    }

    pub fn python(&self, heading: &[String]) -> String {
        emit::python(&self.formula, heading)
    }

    pub fn cpp(&self, heading: &[String]) -> String {
        let set = if self.formula.expr.has_parameters() { ", with these parameters" } else { "" };
        let reach = format!("No step overflows for numbers up to 4 * 10^18{set}.");
        emit::cpp(&self.formula, &[heading, &[reach]].concat())
    }

    /// How many numbers make a position; `None` for a list.
    pub fn arity(&self) -> Option<usize> {
        let signature = &self.formula.signature;
        signature.sequence.is_none().then_some(signature.names.len())
    }

    /// The list or word of a position.
    pub fn sequence(&self) -> Option<&Sequence> {
        self.formula.signature.sequence.as_ref()
    }

    /// The value at a position, or for a formula of outcomes 1 where it is lost.
    pub fn at(&self, position: &[IBig]) -> Result<IBig> {
        let Formula { expr, domain, signature, .. } = &self.formula;
        if self.arity().is_some_and(|arity| arity != position.len()) {
            let wanted = text::count(signature.names.len(), "number");
            let (names, given) = (text::brief(&signature.names.join(", ")), position.len());
            return Err(Error::input(format!(
                "a position is {wanted} ({names}), and {given} given"
            )));
        }
        if !signature.signed && position.iter().any(|x| *x < IBig::ZERO) {
            return Err(Error::input("the formula was not tried on negative numbers")
                .with_remedy("give ranges that hold some"));
        }
        let (setting, position): (_, Vec<Number>) =
            (signature.setting(), position.iter().cloned().map(Number::from).collect());
        let mut evaluator = Evaluator::new(&setting).patient(TURNS);
        let value = evaluator.exactly(domain, &position).and_then(|inside| match inside {
            Number::Small(0) => Err(Fault::Undefined),
            _ => evaluator.exactly(expr, &position),
        });
        value.map(|value| value.big()).map_err(|fault| match fault {
            Fault::Undefined => {
                Error::limit(format!("the formula makes no claim there: {}", self.text()))
                    .with_remedy("larger ranges may")
            }
            Fault::OutOfReach => Error::limit("the formula takes too long there")
                .with_remedy("try a smaller position, or its code"),
        })
    }
}

impl Found {
    /// How sure the formula is, in one line.
    pub fn standing(&self) -> String {
        match &self.finding {
            Some(Finding { theorem: Some(theorem), .. }) => format!("proved by {theorem}"),
            Some(_) => format!("fits {}; not proved", self.extent),
            None => {
                format!("no formula fits {} ({} positions)", self.extent, grouped(self.checked))
            }
        }
    }
}
