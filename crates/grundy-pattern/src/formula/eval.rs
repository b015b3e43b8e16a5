//! Evaluates a formula exactly: on machine words while they last, then on big integers.

use dashu_int::IBig;
use grundy_core::Budget;

use super::{Expr, Fold, Func, List, Node, Op, primes};

/// Why a formula has no value at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A division by zero, or the like.
    Undefined,
    /// It has one, but too much work away.
    OutOfReach,
}

type Eval<T = Number> = Result<T, Fault>;

/// An integer, which is `Small` whenever it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Small(i64),
    Big(Box<IBig>),
}

use Number::{Big, Small};

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or_else(|_| Big(Box::new(value)), Small)
    }
}

impl Number {
    pub fn big(&self) -> IBig {
        match self {
            Small(value) => (*value).into(),
            Big(value) => (**value).clone(),
        }
    }

    pub fn small(&self) -> Eval<i64> {
        match self {
            Small(value) => Ok(*value),
            Big(_) => Err(Fault::OutOfReach),
        }
    }

    #[inline]
    fn op(&self, op: Op, other: &Self) -> Eval {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(value) = op.small(*a, *b)
        {
            return Ok(Small(value));
        }
        self.big_op(op, other)
    }

    #[cold]
    fn big_op(&self, op: Op, other: &Self) -> Eval {
        let (a, b) = (self.big(), other.big());
        let huge = op == Op::Pow && a > IBig::ONE && b > IBig::ZERO;
        let fault = if huge { Fault::OutOfReach } else { Fault::Undefined };
        op.big(&a, &b).map(Self::from).ok_or(fault)
    }

    fn apply(&self, func: Func) -> Eval {
        if let Some(value) = self.small().ok().and_then(|a| func.small(a)) {
            return Ok(Small(value));
        }
        let fault = if func == Func::PrimeCount { Fault::OutOfReach } else { Fault::Undefined };
        func.big(&self.big()).map(Self::from).ok_or(fault)
    }
}

/// Evaluates formulas under one setting of the parameters.
#[derive(Default)]
pub struct Evaluator<'a> {
    parameters: &'a [i64],
    /// The most turns of loops for one position.
    turns: u64,
    turns_left: u64,
    depth: u32,
    position: Vec<Number>,
    locals: Vec<(char, Number)>,
    /// The turns taken in all.
    pub work: u64,
    /// What `at` charges, and the work that it has not been charged yet.
    budget: Option<&'a Budget>,
    unpaid: u64,
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        _ = self.pay();
    }
}

/// The routine that is running, and its arguments.
#[derive(Clone, Copy)]
struct Frame<'a> {
    routine: Option<&'a Expr>,
    args: &'a [Number],
}

impl<'a> Evaluator<'a> {
    /// As deep as Python goes, and little enough for a small native stack.
    const DEPTH: u32 = 1000;
    /// The work of one node, of making a list, and between two charges.
    const NODE_WORK: u64 = 7;
    const LIST_WORK: u64 = 50;
    const BATCH_WORK: u64 = 50_000;

    pub fn new(parameters: &'a [i64]) -> Self {
        let mut evaluator = Self::default();
        (evaluator.parameters, evaluator.turns) = (parameters, 20_000);
        evaluator
    }

    /// The same, charging `budget`. Once that is spent, positions are out of reach.
    pub fn charging(mut self, budget: &'a Budget) -> Self {
        self.budget = Some(budget);
        self
    }

    fn pay(&mut self) -> Eval<()> {
        let work = std::mem::take(&mut self.unpaid);
        self.budget.map_or(Ok(()), |budget| budget.spend(work).map_err(|_| Fault::OutOfReach))
    }

    /// The same, with more turns of loops for each position.
    pub fn patient(mut self, turns: u64) -> Self {
        self.turns = turns;
        self
    }

    /// The value at a point of a table; a truth value is 0 or 1.
    pub fn at(&mut self, expr: &Expr, point: &[i64]) -> Eval<i64> {
        let mut position = std::mem::take(&mut self.position);
        position.clear();
        position.extend(point.iter().map(|&coordinate| Small(coordinate)));
        let value = self.exactly(expr, &position);
        self.position = position;
        if self.unpaid > Self::BATCH_WORK {
            self.pay()?;
        }
        value?.small()
    }

    pub fn exactly(&mut self, expr: &Expr, position: &[Number]) -> Eval {
        (self.turns_left, self.depth) = (self.turns, 0);
        self.locals.clear();
        let value = self.number(expr, Frame { routine: None, args: position });
        self.work += 1 + self.turns - self.turns_left;
        value
    }

    fn turn(&mut self, count: u64) -> Eval<()> {
        self.turns_left = self.turns_left.checked_sub(count).ok_or(Fault::OutOfReach)?;
        Ok(())
    }

    fn holds(&mut self, expr: &Expr, frame: Frame) -> Eval<bool> {
        Ok(self.number(expr, frame)? != Small(0))
    }

    fn index(&mut self, expr: &Expr, frame: Frame) -> Eval<usize> {
        usize::try_from(self.number(expr, frame)?.small()?).map_err(|_| Fault::Undefined)
    }

    fn number(&mut self, expr: &Expr, frame: Frame) -> Eval {
        self.unpaid += Self::NODE_WORK;
        let children = &expr.children[..];
        Ok(match &expr.node {
            Node::Int(value) => Small(*value),
            Node::Bool(value) => Small((*value).into()),
            Node::Arg(index) => frame.args[*index].clone(),
            Node::Parameter(index) => Small(self.parameters[*index]),
            Node::Local(name) => {
                let found = self.locals.iter().rfind(|local| local.0 == *name);
                found.expect("a variable is bound before it is used").1.clone()
            }
            Node::Func(func) => self.number(&children[0], frame)?.apply(*func)?,
            Node::Op(op @ (Op::Both | Op::Either)) => {
                let first = self.holds(&children[0], frame)?;
                let decided = first == (*op == Op::Either);
                Small(if decided { first } else { self.holds(&children[1], frame)? }.into())
            }
            Node::Op(op) => {
                self.number(&children[0], frame)?.op(*op, &self.number(&children[1], frame)?)?
            }
            Node::If => {
                let branch = if self.holds(&children[0], frame)? { 1 } else { 2 };
                self.number(&children[branch], frame)?
            }
            Node::Lookup(entries) => {
                Small(*entries.get(self.index(&children[0], frame)?).ok_or(Fault::Undefined)?)
            }
            Node::Among(members) => {
                let number = self.number(&children[0], frame)?.small();
                Small(number.is_ok_and(|number| members.binary_search(&number).is_ok()).into())
            }
            Node::Call => self.call(&children[0], &children[1..], frame)?,
            Node::Recur => self.call(frame.routine.ok_or(Fault::Undefined)?, children, frame)?,
            _ => self.of_list(expr, frame)?,
        })
    }

    #[inline(never)]
    fn call(&mut self, routine: &Expr, given: &[Expr], caller: Frame) -> Eval {
        let mut args = [Small(0), Small(0)];
        for (arg, expr) in args.iter_mut().zip(given) {
            *arg = self.number(expr, caller)?;
            if arg.op(Op::Lt, &Small(0))? == Small(1) {
                return Err(Fault::Undefined);
            }
        }
        self.turn(1)?;
        self.depth += 1;
        if self.depth > Self::DEPTH {
            return Err(Fault::OutOfReach);
        }
        let (frame, routine) = (Frame { routine: Some(routine), args: &args }, routine.routine());
        let base = self.locals.len();
        for (&(name, _), start) in routine.head.variables.iter().zip(routine.starts) {
            let start = self.number(start, frame)?;
            self.locals.push((name, start));
        }
        let mut nexts = Vec::new();
        while self.holds(routine.condition, frame)? {
            self.turn(1)?;
            for next in routine.nexts {
                nexts.push(self.number(next, frame)?);
            }
            self.locals[base..].iter_mut().zip(nexts.drain(..)).for_each(|(at, next)| at.1 = next);
        }
        let result = self.number(routine.result, frame);
        self.locals.truncate(base);
        self.depth -= 1;
        result
    }

    /// A number that is made from a list.
    #[inline(never)]
    fn of_list(&mut self, expr: &Expr, frame: Frame) -> Eval {
        let items = self.list(&expr.children[0], frame)?;
        let (fold, name) = match expr.node {
            Node::Len => return Ok(Small(items.len() as i64)),
            Node::Fold(fold, name) => (fold, name),
            _ => {
                let index = self.index(&expr.children[1], frame)?;
                return items.into_iter().nth(index).ok_or(Fault::Undefined);
            }
        };
        self.turn(items.len() as u64)?;
        let neutral = Small((fold == Fold::All).into());
        let mut total = (!matches!(fold, Fold::Min | Fold::Max)).then_some(neutral);
        for item in items {
            self.locals.push((name, item));
            let term = self.number(&expr.children[1], frame)?;
            self.locals.pop();
            let op = match fold {
                Fold::Leading if term == Small(0) => break,
                Fold::Sum | Fold::Leading => Op::Add,
                Fold::All => Op::Both,
                Fold::Xor => Op::Xor,
                Fold::Min => Op::Min,
                Fold::Max => Op::Max,
                Fold::Gcd => Op::Gcd,
            };
            total = Some(total.map_or(Ok(term.clone()), |total| total.op(op, &term))?);
        }
        total.ok_or(Fault::Undefined)
    }

    fn list(&mut self, expr: &Expr, frame: Frame) -> Eval<Vec<Number>> {
        let (Node::List(step), children) = (&expr.node, &expr.children) else {
            unreachable!("folds and list steps are given lists")
        };
        self.unpaid += Self::LIST_WORK;
        Ok(match *step {
            List::Heaps => frame.args.to_vec(),
            List::Of => {
                children.iter().map(|item| self.number(item, frame)).collect::<Eval<_>>()?
            }
            List::Sorted | List::Distinct => {
                let mut items = self.list(&children[0], frame)?;
                items.sort_unstable_by(|a, b| match (a, b) {
                    (Small(a), Small(b)) => a.cmp(b),
                    _ => a.big().cmp(&b.big()),
                });
                items.dedup_by(|a, b| *step == List::Distinct && a == b);
                items
            }
            List::NonZero => {
                self.list(&children[0], frame)?.into_iter().filter(|x| *x != Small(0)).collect()
            }
            List::Reversed => self.list(&children[0], frame)?.into_iter().rev().collect(),
            List::Gaps => {
                let items = self.list(&children[0], frame)?;
                items.windows(2).map(|pair| pair[1].op(Op::Sub, &pair[0])).collect::<Eval<_>>()?
            }
            List::Alternate(first) => {
                self.list(&children[0], frame)?.into_iter().skip(first).step_by(2).collect()
            }
            List::Prepend => {
                let first = self.number(&children[0], frame)?;
                [first].into_iter().chain(self.list(&children[1], frame)?).collect()
            }
            List::Range => {
                let end = self.index(&children[0], frame)?;
                self.turn(end as u64)?;
                (0..end as i64).map(Small).collect()
            }
            List::Factors | List::Exponents => {
                let n = self.index(&children[0], frame)?;
                let factors = primes::factors((n > 0).then_some(n as i64).ok_or(Fault::Undefined)?);
                self.work += n.isqrt().isqrt() as u64;
                self.unpaid += 10 * n.isqrt().isqrt() as u64;
                match step {
                    List::Factors => factors.into_iter().map(Small).collect(),
                    _ => factors.chunk_by(i64::eq).map(|run| Small(run.len() as i64)).collect(),
                }
            }
        })
    }
}
