//! What the prover has found, as formulas: the laws of its theorems, and its automata.

use std::sync::Arc;

use grundy_core::logic::{Bitwise, Formula as Logic, Op as Operation, Syntax, Term, Var};
use grundy_core::{Covers, IBig, Ordered};
use grundy_prover::{Dfao, Shape, Theorem, extreme};
use itertools::Itertools;

use crate::family::{pairs, window};
use crate::formula::{
    Evaluator, Expr, Func, Node, Op, Signature, Variable, arg, int, local, looping, parameter,
    truth,
};

/// Heaps, and the limit below which Levine's recurrence is too slow for a formula there.
const SLOWEST_LIMITS: [(i64, i64); 2] = [(10i64.pow(12), 500_000), (10i64.pow(18), 500_000_000)];
/// A routine sees a coordinate as this parameter, until it is bound to an argument.
const BOUND: usize = usize::MAX;

/// What the variables of the prover's terms stand for.
#[derive(Clone)]
struct Scope {
    exprs: Vec<(Var, Expr)>,
    /// The variables that are known to be positive. The others are natural.
    positive: Vec<Var>,
}

impl Scope {
    fn with(&self, var: Var, expr: Expr) -> Self {
        let exprs = [(var, expr)].into_iter().chain(self.exprs.iter().cloned()).collect();
        Self { exprs, positive: self.positive.clone() }
    }

    /// Whether its form shows that `term` is at least 0, or at least 1.
    fn is_at_least(&self, term: &Term, least: u8) -> bool {
        let each = term.summands().map(|(op, by)| match op {
            Operation::Var(var) if *by > IBig::ZERO => {
                Some(by * u8::from(self.positive.contains(var)))
            }
            Operation::Product(a, b)
                if *by > IBig::ZERO && [a, b].iter().all(|it| self.is_at_least(it, 0)) =>
            {
                Some(IBig::ZERO)
            }
            _ => None,
        });
        each.sum::<Option<IBig>>().is_some_and(|sum| sum + term.constant() >= least.into())
    }

    fn term(&self, term: &Term) -> Option<Expr> {
        let small =
            |number: &IBig| i64::try_from(number).ok().filter(|it| it.unsigned_abs() < 1 << 62);
        let mut rising_first = term.summands().ordered_by_key(|(_, by)| **by < IBig::ZERO);
        let sum = rising_first
            .try_fold(int(0), |sum, (op, by)| Some(sum.plus_times(small(by)?, &self.op(op)?)))?;
        Some(sum + small(term.constant())?)
    }

    fn op(&self, op: &Operation) -> Option<Expr> {
        let two = |a, op, b| Some(self.term(a)?.op(op, self.term(b)?));
        match op {
            Operation::Var(var) => self.exprs.iter().find(|it| it.0 == *var).map(|it| it.1.clone()),
            Operation::If(test, a, b) => match extreme(test, a, b) {
                Some(name) => two(a, if name == "min" { Op::Min } else { Op::Max }, b),
                None => Some(self.test(test)?.choose(self.term(a)?, self.term(b)?)),
            },
            // The prover's operations give 0 where Python's fail.
            Operation::Div(a, b) | Operation::Mod(a, b) if !self.is_at_least(b, 1) => {
                let result =
                    two(a, if matches!(op, Operation::Div(..)) { Op::Div } else { Op::Mod }, b)?;
                Some(self.term(b)?.op(Op::Gt, 0).choose(result, 0))
            }
            Operation::Isqrt(a) if !self.is_at_least(a, 0) => {
                Some(self.term(a)?.op(Op::Max, 0).apply(Func::Isqrt))
            }
            Operation::Div(a, b) => two(a, Op::Div, b),
            Operation::Mod(a, b) => two(a, Op::Mod, b),
            Operation::Product(a, b) => two(a, Op::Mul, b),
            Operation::Bits(Bitwise::And, a, b) => two(a, Op::And, b),
            Operation::Bits(Bitwise::Or, a, b) => two(a, Op::Or, b),
            Operation::Bits(Bitwise::Xor, a, b) => two(a, Op::Xor, b),
            Operation::Isqrt(a) => Some(self.term(a)?.apply(Func::Isqrt)),
            _ => None,
        }
    }

    fn test(&self, test: &Logic) -> Option<Expr> {
        let joined = |all: &[Logic], op, none| {
            all.iter().try_fold(truth(none), |sum, it| Some(sum.op(op, self.test(it)?)))
        };
        match test {
            Logic::Bool(holds) => Some(truth(*holds)),
            Logic::Zero(term) => Some(self.term(term)?.equals(0)),
            Logic::Natural(term) => Some(self.term(term)?.op(Op::Ge, 0)),
            Logic::Not(inner) => Some(!self.test(inner)?),
            Logic::All(all) => joined(all, Op::Both, true),
            Logic::Any(any) => joined(any, Op::Either, false),
            Logic::Exists(..) => None,
        }
    }
}

/// The formula of a theorem, and what it assumes of the parameters. The `state` is in the `typed`
/// variables. `None` if it has no formula that is quick at large positions.
pub fn formula(
    theorem: &Theorem,
    (typed, state): (&[Var], &[Term]),
    is_opening: bool,
    signature: &Signature,
) -> Option<[Expr; 2]> {
    let (vars, symbolic) = theorem.variables();
    let place = |name: &str| signature.parameters.iter().position(|it| it.0 == name).map(parameter);
    let parameters = symbolic
        .into_iter()
        .map(|(name, var)| Some((var, place(name)?)))
        .collect::<Option<Vec<_>>>()?;
    // The proof takes every parameter to be natural, and those of the moves to be large enough.
    let least = |var| if theorem.constants.contains(var) { theorem.least } else { 0 };
    let bounds = parameters.iter().map(|it| int(least(&it.0).into()).op(Op::Le, &it.1));
    let settings = bounds.fold(truth(true), Expr::and);
    let positive = theorem.constants.iter().copied().filter(|_| theorem.least > 0).collect_vec();
    let exprs = typed.iter().copied().zip((0..).map(arg)).chain(parameters.iter().cloned());
    let outer = Scope { exprs: exprs.collect(), positive };
    let state = state.iter().map(|term| outer.term(term)).collect::<Option<Vec<_>>>()?;
    let exprs = vars.iter().copied().zip(state.iter().cloned()).chain(parameters).collect();
    let scope = Scope { exprs, ..outer };
    let [first, last] = [0, theorem.moving.len() - 1].map(|at| state[theorem.moving[at]].clone());

    let fixed =
        vars.iter().zip(&state).filter(|it| theorem.constants.contains(it.0)).at_most_one().ok()?;
    let inner = fixed.map_or(scope.clone(), |(var, _)| scope.with(*var, parameter(BOUND)));
    let expr = match &theorem.shape {
        Shape::Maximum { most } => {
            let heap = vars[theorem.moving[0]];
            maximum(most, heap, &inner.with(heap, arg(0)), signature)?.of(&[first])
        }
        Shape::Wythoff { spread } => pairs::losing([first, last], &inner.term(spread)?),
        Shape::LastTake { cap, take, next } => {
            let least = match next {
                _ if *next == take.into() => first.clone().apply(Func::LowBit),
                _ if *next == Term::from(take) * 2 => first.clone().apply(Func::LowFibonacci),
                _ => Node::LeastTerm.of([first.clone(), scope.with(*take, local('x')).term(next)?]),
            };
            match is_opening {
                true => least.equals(first),
                false => first.equals(0).op(Op::Either, least.op(Op::Gt, scope.term(cap)?)),
            }
        }
        Shape::Euclid { is_positive: true } => {
            (&first * &first - &last * &last).apply(Func::Abs) / (first * last)
        }
        Shape::Euclid { is_positive: false } => euclid(&first, &last),
    };
    Some([fixed.map_or(expr.clone(), |(_, own)| expr.binding(BOUND, own)), settings])
}

/// Levine's recurrence, on the first coordinate.
fn maximum(most: &Term, heap: Var, scope: &Scope, signature: &Signature) -> Option<Expr> {
    if let Some(Operation::Div(dividend, parts)) = most.as_op()
        && let Some((factor, shift)) = dividend.linear_in(heap)
        && factor.is_one()
        && scope.is_at_least(parts, 1)
        && !parts.mentions(heap)
    {
        return Some(window::share(&scope.term(parts)?).of(&[arg(0) + scope.term(&shift)?]));
    }
    let limit = scope.term(most)?;
    let is_large = |&(far, least): &(i64, i64)| {
        let at = limit.binding(BOUND, &int(2)).of(&[int(far)]);
        Evaluator::new(&signature.setting()).at(&at, &[]).is_ok_and(|it| (least..far).contains(&it))
    };
    let is_quick = !limit.mentions(&Node::Parameter(BOUND)) && SLOWEST_LIMITS.iter().all(is_large);
    is_quick.then(|| window::stepping(&limit))
}

/// The value is the first quotient q of Euclid's algorithm, or one less. Each further q turns
/// that over, and so does the first other quotient if it is larger.
fn euclid(a: &Expr, b: &Expr) -> Expr {
    let ([x, y, s], quotient) = (['x', 'y', 's'].map(local), arg(0) / arg(1));
    let next_is = |op| y.clone().op(Op::Gt, 0).and((&x / &y).op(op, &quotient));
    let variables = vec![
        Variable { name: 'x', bits: 62, start: arg(1), next: y.clone() },
        Variable { name: 'y', bits: 62, start: arg(0) % arg(1), next: &x % &y },
        Variable { name: 's', bits: 1, start: int(0), next: &s ^ 1 },
    ];
    let words = "{} is the first quotient q of Euclid's algorithm on {} and {}, less 1 if the run of \
                 quotients q is odd and a larger one follows, or it is even and none does";
    let about = (words.into(), vec![Node::Recur.of([arg(0), arg(1)]), arg(0), arg(1)]);
    let result = &quotient - next_is(Op::Gt).choose(&s ^ 1, &s);
    let mut call = looping(variables, next_is(Op::Eq), result, about);
    let small = a.clone().op(Op::Min, b);
    call.children.splice(1.., [a.clone().op(Op::Max, b), small.clone()]);
    small.equals(0).choose(0, call)
}

/// An automaton on the coordinates. For outcomes, its output 0 is a loss.
pub fn automaton(dfao: Dfao, covers: Covers) -> Expr {
    let (divisor, numbers) = (i64::from(dfao.divisor), (0..dfao.arity).map(arg));
    let outputs = dfao.outputs.iter().map(|&output| i64::from(output)).collect_vec();
    let state = Node::Run(Arc::new(dfao)).of(numbers.clone().map(|number| number / divisor));
    let output = Node::Lookup(outputs.into())
        .of([numbers.fold(state, |index, number| index * divisor + number % divisor)]);
    if covers == Covers::Value { output } else { output.equals(0) }
}
