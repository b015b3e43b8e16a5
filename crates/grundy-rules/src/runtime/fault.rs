//! Why an operation has no result.

use grundy_core::Error;

use super::{Kind, Value};

pub type Res<T = Value> = Result<T, Box<Fault>>;

#[derive(Debug)]
pub enum Fault {
    /// A mistake in the rules: what is wrong, and a hint.
    Wrong(String, String),
    /// An `assert` fails. In `start`, it rules the position out.
    Assertion(String),
    /// A variable is read before it has a value.
    Unbound,
    /// A limit, or an interruption.
    Stopped(Error),
    /// The user's code has to run, so the prelude's function of the same name takes over.
    Twin,
    /// The same, because of this iterator. Without a twin, it is run to its end and the call is
    /// tried again with its items.
    Lazy(Value),
}

impl From<Error> for Box<Fault> {
    fn from(error: Error) -> Self {
        Box::new(Fault::Stopped(error))
    }
}

#[cold]
pub fn fail<T>(message: impl Into<String>, hint: impl Into<String>) -> Res<T> {
    Err(Box::new(Fault::Wrong(message.into(), hint.into())))
}

/// Something that CPython may do, and that is refused rather than done differently.
#[cold]
pub fn uncovered<T>(what: impl std::fmt::Display, hint: &str) -> Res<T> {
    fail(format!("rule files cannot use {what}"), hint)
}

impl Value {
    /// The same, if it is of this kind.
    #[inline]
    pub fn of(self, kind: Kind) -> Res {
        if self.is(kind) { Ok(self) } else { expected(format_args!("a {}", kind.name()), self) }
    }
}

/// `found` stands where `wanted` has to.
#[cold]
pub fn expected<T>(wanted: impl std::fmt::Display, found: Value) -> Res<T> {
    let hint = match found.kind().name() {
        "float" => "`/` and `sqrt` give floats; `//` and `math.isqrt` give integers",
        "None" => "a function without `return` gives None, and so do `sort` and `append`",
        "int" => {
            "to take a word or a list as the position, write `moves(s: str)` or `moves(*heaps)`"
        }
        "tuple" | "str" => "tuples and strings cannot change; `list(...)` makes a copy that can",
        _ => "check what this value is at that position",
    };
    fail(format!("expected {wanted}, found a value of type `{}`", found.kind().name()), hint)
}
