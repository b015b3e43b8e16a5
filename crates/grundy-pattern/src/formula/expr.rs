//! The one tree that a formula is searched as, evaluated as and printed from.

use std::ops;
use std::sync::Arc;

use grundy_core::Order;

use super::{Func, Op};

/// An integer, a truth value or a list, with Python's meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub node: Node,
    pub children: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Int(i64),
    Bool(bool),
    /// A letter of a word. It is only ever printed.
    Letter(char),
    /// A coordinate of the position, or an argument of the routine around it.
    Arg(usize),
    /// A variable of a loop or a fold, named by a lower-case letter.
    Local(char),
    Parameter(usize),
    Func(Func),
    Op(Op),
    /// Condition, then, else.
    If,
    /// The entry at an index.
    Lookup(Arc<[i64]>),
    /// Whether a number is one of these, which ascend.
    Among(Arc<[i64]>),
    /// A routine, then its arguments.
    Call,
    /// See [`Routine`](super::Routine) for the children.
    Routine(Arc<super::Head>),
    /// A call of the routine around it.
    Recur,
    /// A list, then what is folded for each of its items.
    Fold(Fold, char),
    List(List),
    /// A list, and for some measures a number to look for.
    Measure(Measure),
    /// A list, then an index.
    Item,
    /// A list, a first state, and the next state after the state `s` and the item `x`.
    Scan(Scan),
    /// The state of an automaton after the digits of some natural numbers.
    Run(Arc<grundy_prover::Dfao>),
    /// A heap, then the cap after a take of `x`: the least term of the heap as a sum of Schwenk's
    /// terms, or 0 for an empty one.
    LeastTerm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scan {
    /// From the first item to the last.
    Along,
    /// Up a tree of parents: a vertex's items are the last states of its children.
    Upward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Len,
    /// How often a number occurs, whether it does, and where first.
    Count,
    Has,
    Place,
    Mex,
    Inversions,
    /// The most items of which no subset has an XOR of 0.
    Rank,
    /// The edges of the longest path in a tree of parents.
    Diameter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Xor,
    Sum,
    Min,
    Max,
    Gcd,
    Or,
    And,
    /// How many items pass a test before the first that fails it.
    Leading,
    /// Whether every item passes a test.
    All,
}

impl Fold {
    /// What joins one term to the total.
    pub fn op(self) -> Op {
        match self {
            Self::Sum | Self::Leading => Op::Add,
            Self::All => Op::Both,
            Self::Xor => Op::Xor,
            Self::Min => Op::Min,
            Self::Max => Op::Max,
            Self::Gcd => Op::Gcd,
            Self::Or => Op::Or,
            Self::And => Op::And,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// The position after so many leading numbers, in a game on a list or a word.
    Heaps(usize),
    /// The children.
    Of,
    Sorted,
    Distinct,
    NonZero,
    Reversed,
    /// The differences of neighbours.
    Gaps,
    /// The items from this index on, in steps of so many.
    Every(usize, usize),
    /// A list, then how many of its first items are kept, or left out.
    Take,
    Skip,
    /// A number, then the list that it goes before.
    Prepend,
    /// 0, 1, ..., up to but without a number.
    Range,
    /// The prime factors of a number, repeated and in order.
    Factors,
    /// The exponents of those primes.
    Exponents,
    /// The digits of a number in a base, the lowest first.
    Digits,
    /// The quotients of Euclid's algorithm on two numbers, the larger first.
    Quotients,
    /// Each item less its index.
    Offsets,
    /// All but the first item, and all but the last.
    Rest,
    Init,
    /// How often each number occurs, the least first.
    Counts,
    /// The lengths of the runs of equal items.
    Runs,
    /// The lengths of the stretches between zeros, empty ones too.
    Blocks,
    /// The indices of the items other than 0.
    Places,
    /// The fold of each prefix.
    Running(Fold),
    /// What is left when equal neighbours vanish in pairs.
    Cancelled,
    /// The lengths of the cycles of the permutation that sorts the list.
    Cycles,
    /// Of each vertex in a tree of parents, the root first.
    Depths,
    Heights,
    Sizes,
    Children,
    Degrees,
    /// For each leaf, the vertices from it up to the first that has other children.
    Twigs,
    /// A list, then what each item becomes.
    Map(char),
    /// A list, then the test that keeps an item.
    Where(char),
    /// Lists side by side, then what each row of items becomes. The first letters name those.
    Zip([char; 4]),
}

pub fn int(value: i64) -> Expr {
    Node::Int(value).of([])
}

pub fn truth(value: bool) -> Expr {
    Node::Bool(value).of([])
}

pub fn arg(index: usize) -> Expr {
    Node::Arg(index).of([])
}

pub fn heaps(leading: usize) -> Expr {
    Node::List(List::Heaps(leading)).of([])
}

pub fn all_of(tests: impl IntoIterator<Item = Expr>) -> Expr {
    tests.into_iter().fold(truth(true), Expr::and)
}

pub fn local(name: char) -> Expr {
    Node::Local(name).of([])
}

pub fn parameter(index: usize) -> Expr {
    Node::Parameter(index).of([])
}

impl Node {
    pub fn of(self, children: impl IntoIterator<Item = Expr>) -> Expr {
        Expr { node: self, children: children.into_iter().collect() }
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        int(value)
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl Expr {
    pub fn as_int(&self) -> Option<i64> {
        match self.node {
            Node::Int(value) => Some(value),
            _ => None,
        }
    }

    /// `self op other`, less what changes nothing, such as `+ 0`.
    pub fn op(self, op: Op, other: impl Into<Expr>) -> Expr {
        let other = other.into();
        if let (Some(a), Some(b)) = (self.as_int(), other.as_int())
            && let Some(value) = op.small(a, b)
        {
            return if op.is_test() { truth(value == 1) } else { int(value) };
        }
        match (op, &self.node, &other.node) {
            (Op::Add | Op::Sub | Op::Xor | Op::Or | Op::Shr, _, Node::Int(0))
            | (Op::Mul | Op::Div | Op::Pow, _, Node::Int(1))
            | (Op::Mul | Op::Div | Op::Mod | Op::And | Op::Shr, Node::Int(0), _)
            | (Op::Gcd, Node::Int(1), _)
            | (Op::Both, _, Node::Bool(true))
            | (Op::Both, Node::Bool(false), _)
            | (Op::Either, _, Node::Bool(false))
            | (Op::Either, Node::Bool(true), _) => self,
            (Op::Add | Op::Xor | Op::Or, Node::Int(0), _)
            | (Op::Mul | Op::NimMul, Node::Int(1), _)
            | (Op::Mul | Op::And, _, Node::Int(0))
            | (Op::Gcd, _, Node::Int(1))
            | (Op::Both | Op::Either, Node::Bool(_), _)
            | (Op::Both | Op::Either, _, Node::Bool(_)) => other,
            (Op::Min | Op::Max | Op::And | Op::Or | Op::Both | Op::Either, ..) if self == other => {
                self
            }
            (Op::Sub | Op::Xor, ..) if self == other => int(0),
            _ if op.is_test() && self == other => truth(op.small(0, 0) == Some(1)),
            (Op::Mod, _, Node::Int(1)) => int(0),
            (Op::Add, _, &Node::Int(c)) if c < 0 => self - -c,
            (Op::Sub, _, &Node::Int(c)) if c < 0 => self + -c,
            (Op::Add, &Node::Int(c), _) if c < 0 => other - -c,
            (Op::Add | Op::Sub, &Node::Op(inner @ (Op::Add | Op::Sub)), &Node::Int(c))
                if let Some(d) = self.children[1].as_int() =>
            {
                let signed = |op, value: i64| if op == Op::Add { value } else { -value };
                self.children[0].clone() + (signed(op, c) + signed(inner, d))
            }
            (Op::Add, _, &Node::Op(inner @ (Op::Add | Op::Sub))) => {
                (self + &other.children[0]).op(inner, &other.children[1])
            }
            _ => Node::Op(op).of([self, other]),
        }
    }

    /// `self + factor * term`, written with a minus sign where the factor is negative.
    pub fn plus_times(self, factor: i64, term: &Expr) -> Expr {
        if factor < 0 { self - int(-factor) * term } else { self + int(factor) * term }
    }

    pub fn apply(self, func: Func) -> Expr {
        match self.as_int().filter(|_| func != Func::Not).and_then(|a| func.small(a)) {
            Some(value) => int(value),
            None => Node::Func(func).of([self]),
        }
    }

    pub fn equals(self, other: impl Into<Expr>) -> Expr {
        self.op(Op::Eq, other)
    }

    pub fn and(self, other: Expr) -> Expr {
        self.op(Op::Both, other)
    }

    /// `then` where `self` holds, else `otherwise`.
    pub fn choose(self, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
        let (then, otherwise) = (then.into(), otherwise.into());
        match (&self.node, &then.node, &otherwise.node) {
            (Node::Bool(true), ..) => then,
            (Node::Bool(false), ..) => otherwise,
            _ if then == otherwise => then,
            (_, Node::Bool(true), _) => self.op(Op::Either, otherwise),
            (_, Node::Bool(false), _) => (!self).and(otherwise),
            (_, _, Node::Bool(false)) => self.and(then),
            (_, _, Node::Bool(true)) => (!self).op(Op::Either, then),
            _ => Node::If.of([self, then, otherwise]),
        }
    }

    /// Whether `self` is one of `members`.
    pub fn among(self, members: &[i64]) -> Expr {
        match *members {
            [] => truth(false),
            _ if let Some(number) = self.as_int() => truth(members.contains(&number)),
            [only] => self.equals(only),
            _ => {
                let mut sorted = members.to_vec();
                sorted.order();
                Node::Among(sorted.into()).of([self])
            }
        }
    }

    /// The entry of `entries` at the index `self`.
    pub fn index(self, entries: &[i64]) -> Expr {
        let place = self.as_int().and_then(|index| usize::try_from(index).ok());
        match entries {
            _ if let Some(&entry) = place.and_then(|place| entries.get(place)) => int(entry),
            [first, rest @ ..] if rest.iter().all(|entry| entry == first) => int(*first),
            _ if entries.iter().copied().eq(0..entries.len() as i64) => self,
            _ => Node::Lookup(entries.into()).of([self]),
        }
    }

    pub fn list(&self, step: List) -> Expr {
        Node::List(step).of([self.clone()])
    }

    /// Folds `body`, in which `name` stands for each item of the list `self`.
    pub fn fold(&self, fold: Fold, name: char, body: Expr) -> Expr {
        Node::Fold(fold, name).of([self.clone(), body])
    }

    /// Folds the items of the list `self`.
    pub fn reduce(&self, fold: Fold) -> Expr {
        self.fold(fold, 'x', local('x'))
    }

    pub fn count(&self) -> Expr {
        self.measure(Measure::Len)
    }

    pub fn measure(&self, measure: Measure) -> Expr {
        Node::Measure(measure).of([self.clone()])
    }

    /// A measure that looks for a number.
    pub fn seek(&self, measure: Measure, sought: impl Into<Expr>) -> Expr {
        Node::Measure(measure).of([self.clone(), sought.into()])
    }

    /// The list of `body` for each item `x`.
    pub fn map(&self, body: Expr) -> Expr {
        Node::List(List::Map('x')).of([self.clone(), body])
    }

    /// The list of `body` for each row of up to four lists, whose items have these names.
    pub fn zipped(columns: &[(char, Expr)], body: Expr) -> Expr {
        let names = std::array::from_fn(|at| columns.get(at).map_or('_', |column| column.0));
        Node::List(List::Zip(names)).of(columns.iter().map(|at| at.1.clone()).chain([body]))
    }

    /// `Take` or `Skip`.
    pub fn cut(&self, step: List, count: impl Into<Expr>) -> Expr {
        Node::List(step).of([self.clone(), count.into()])
    }

    /// 0, 1, ... for the items of the list `self`.
    pub fn indices(&self) -> Expr {
        self.count().list(List::Range)
    }

    /// The items `x` that pass `test`.
    pub fn filter(&self, test: Expr) -> Expr {
        Node::List(List::Where('x')).of([self.clone(), test])
    }

    pub fn digits(&self, base: i64) -> Expr {
        Node::List(List::Digits).of([self.clone(), int(base)])
    }

    /// The same formula of another list than the whole position.
    pub fn over(&self, list: &Expr) -> Expr {
        self.rewrite(&mut |expr| (expr.node == Node::List(List::Heaps(0))).then(|| list.clone()))
    }

    pub fn item(&self, index: impl Into<Expr>) -> Expr {
        Node::Item.of([self.clone(), index.into()])
    }

    /// Whether this is a truth value. A call of the routine around it counts as a number.
    pub fn is_test(&self) -> bool {
        match &self.node {
            Node::Bool(_) | Node::Among(_) | Node::Func(Func::Not) => true,
            Node::Fold(fold, _) => *fold == Fold::All,
            Node::Measure(measure) => *measure == Measure::Has,
            Node::Op(op) => op.is_test(),
            Node::If => self.children[1..].iter().any(Self::is_test),
            Node::Call | Node::Routine(_) => self.children[0].is_test(),
            _ => false,
        }
    }

    /// How long it is: its nodes and table entries. A routine's description is not counted.
    pub fn size(&self) -> usize {
        let (own, counted) = match &self.node {
            Node::Lookup(entries) | Node::Among(entries) => (1 + entries.len(), 1),
            Node::Routine(head) => (0, head.code_len()),
            _ => (1, self.children.len()),
        };
        own + self.children[..counted].iter().map(Self::size).sum::<usize>()
    }

    /// The automaton that it runs, if any.
    pub fn automaton(&self) -> Option<&grundy_prover::Dfao> {
        self.walk()
            .find_map(|expr| if let Node::Run(dfao) = &expr.node { Some(&**dfao) } else { None })
    }

    /// Every node, routines' included, parents first.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let next = stack.pop()?;
            stack.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// A copy in which `replace` has been tried on every node, in the order of `walk`.
    /// What it returns is not looked into.
    pub fn rewrite(&self, replace: &mut dyn FnMut(&Expr) -> Option<Expr>) -> Expr {
        replace(self).unwrap_or_else(|| {
            let mut children = self.children.iter().map(|child| child.rewrite(replace));
            let mut next = || children.next().expect("a node has its children");
            match &self.node {
                Node::Op(op) => next().op(*op, next()),
                Node::Func(Func::Not) => !next(),
                Node::Func(func) => next().apply(*func),
                Node::If => next().choose(next(), next()),
                Node::Among(members) => next().among(members),
                Node::Lookup(entries) => next().index(entries),
                _ => self.node.clone().of(children),
            }
        })
    }

    /// The same formula of other coordinates.
    pub fn of(&self, args: &[Expr]) -> Expr {
        self.rewrite(&mut |expr| match expr.node {
            Node::Arg(index) => Some(args[index].clone()),
            Node::Routine(_) => Some(expr.clone()),
            _ => None,
        })
    }

    /// The same with numbers in place of the parameters.
    pub fn fixing(&self, parameters: &[i64]) -> Expr {
        self.rewrite(&mut |expr| match expr.node {
            Node::Parameter(index) => Some(int(parameters[index])),
            _ => None,
        })
    }

    pub fn has_parameters(&self) -> bool {
        self.walk().any(|expr| matches!(expr.node, Node::Parameter(_)))
    }

    pub fn mentions(&self, node: &Node) -> bool {
        self.walk().any(|expr| expr.node == *node)
    }
}

impl ops::Not for Expr {
    type Output = Expr;

    fn not(mut self) -> Expr {
        match self.node {
            Node::Bool(value) => truth(!value),
            Node::Func(Func::Not) => self.children.remove(0),
            Node::Op(op) if let Some(opposite) = op.opposite() => {
                Node::Op(opposite).of(self.children)
            }
            _ => self.apply(Func::Not),
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $op:ident),*) => {$(
        impl<T: Into<Expr>> ops::$name<T> for Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.op(Op::$op, other)
            }
        }

        impl<T: Into<Expr>> ops::$name<T> for &Expr {
            type Output = Expr;

            fn $method(self, other: T) -> Expr {
                self.clone().op(Op::$op, other)
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Sub, Mul mul Mul, Div div Div, Rem rem Mod, BitXor bitxor Xor);
