//! Terms in Python's notation, for the argument of a proof.

use grundy_core::logic::{Formula, Op, Term, Var};
use grundy_core::text;
use grundy_core::{IBig, Order};

/// What the variables are called.
#[derive(Clone, Debug, Default)]
pub struct Names(pub Vec<(Var, String)>);

impl Names {
    pub fn term(&self, term: &Term) -> String {
        let constant = Some((None, term.constant()))
            .filter(|it| !it.1.is_zero() || term.summands().len() == 0);
        let mut all: Vec<_> =
            term.summands().map(|(op, by)| (Some(op), by)).chain(constant).collect();
        all.order_by_key(|(_, by)| **by < IBig::ZERO);
        let mut shown = String::new();
        for (op, by) in all {
            let (is_negative, size) = (*by < IBig::ZERO, text::short(by.clone().max(-by)));
            shown += [["", "-"], [" + ", " - "]][usize::from(!shown.is_empty())]
                [usize::from(is_negative)];
            shown += &match op {
                None => size,
                Some(op) if size == "1" => self.op(op),
                Some(op) => format!("{size} * {}", self.operand(&op.clone().into())),
            };
        }
        shown
    }

    fn operand(&self, term: &Term) -> String {
        match term.as_op() {
            Some(Op::Var(_) | Op::Isqrt(_)) => self.term(term),
            _ if term.as_constant().is_some() => self.term(term),
            _ => format!("({})", self.term(term)),
        }
    }

    fn op(&self, op: &Op) -> String {
        let infix = |a, sign, b| format!("{} {sign} {}", self.operand(a), self.operand(b));
        match op {
            Op::Var(var) if let Some((_, name)) = self.0.iter().find(|it| it.0 == *var) => {
                text::brief(name)
            }
            Op::If(test, a, b) if let Some(name) = extreme(test, a, b) => {
                format!("{name}({}, {})", self.term(a), self.term(b))
            }
            Op::Div(a, b) => infix(a, "//", b),
            Op::Mod(a, b) => infix(a, "%", b),
            Op::Isqrt(a) => format!("isqrt({})", self.term(a)),
            Op::Digits(2, a) => format!("bit_length({})", self.term(a)),
            _ => "...".into(),
        }
    }
}

/// `min` or `max`, if the choice between `a` and `b` is one.
pub fn extreme(test: &Formula, a: &Term, b: &Term) -> Option<&'static str> {
    match () {
        () if [a.at_most(b), a.below(b)].contains(test) => Some("min"),
        () if [b.at_most(a), b.below(a)].contains(test) => Some("max"),
        () => None,
    }
}
