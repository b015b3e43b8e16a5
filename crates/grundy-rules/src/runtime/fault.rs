//! Why an operation has no result.

use grundy_core::Error;

use super::Value;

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
    /// This generator is an argument. Run it to its end, and try again with its items.
    Lazy(Value),
    /// The user's code has to run: call this function of the prelude with the same arguments.
    Redirect(&'static str),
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

/// `found` stands where `wanted` has to.
#[cold]
pub fn expected<T>(wanted: &str, found: Value) -> Res<T> {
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
