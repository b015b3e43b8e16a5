//! A user's own formula, compared with the rules.

mod proof;

use std::ops::RangeInclusive;

use grundy_core::{Atom, Axes, Budget, Error, IBig, Result, Ruleset, Sequence, text};
use grundy_pattern::{Arity, Checked, Guessed, Subject, for_question, python_helpers};
use grundy_prover::Refutation;
use grundy_rules::{Covers, Source};
use serde::Serialize;

use self::proof::{Attempt, Function, Standing};
use crate::pattern::small_ranges;
use crate::{Context, Integer};

/// The work for finding out what a guess takes.
const TRIAL_WORK: u64 = 10_000_000;
/// The percentage of the usual table with which a guess that is decided is still compared.
const DECIDED_SHARE: u64 = 5;

/// A formula to check, in the language of rule files. It may use the game's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guess<'a> {
    /// The path of a file that defines `grundy(...)`, `losing(...)` or both.
    File(&'a str),
    /// An expression for the value, in the game's coordinates.
    Value(&'a str),
    /// An expression that is true on the losing positions.
    Losing(&'a str),
}

/// Whether a guess fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CheckStatus {
    /// It fits every position that was checked. [`Check::proof`] tells whether it holds of all.
    Fits,
    /// It is wrong somewhere.
    Counterexample,
}

/// The verdict on a guess. It displays and serialises as `grundy check` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The game's name.
    pub game: String,
    /// Whether the guess fits.
    pub status: CheckStatus,
    /// How many positions fit, before the counterexample if there is one.
    pub checked: u64,
    /// Those positions in words, or the proof, if all fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standing: Option<String>,
    /// What proves the guess, if anything does. It completes the words "proved by".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// The argument of the proof, or why there is none, if
    /// [`Options::explain`](crate::Options::explain) is set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    /// A position at which it is wrong: the smallest, if a table reaches one.
    #[serde(flatten)]
    pub counterexample: Option<Counterexample>,
}

/// A position at which a guess is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position. A list or word comes last, with each letter as its place in the alphabet.
    pub position: Vec<Integer>,
    /// The position for people, if it holds a word or a tuple.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// What the rules give.
    pub actual: Claim,
    /// What the guess gives.
    pub guessed: Claim,
    /// The position's first options.
    pub options: Vec<ValuedOption>,
    /// Whether it has others.
    pub more_options: bool,
}

/// What is said of a position. JSON carries it as a number or a truth value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Claim {
    /// Its value.
    Value(Integer),
    /// Whether the player to move loses.
    Losing(bool),
}

/// A position that one move reaches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ValuedOption {
    /// The position, for people: `3 + 5`.
    pub text: String,
    /// Its value; in misère play, whether it is lost.
    pub value: Claim,
}

impl Context {
    /// Compares a guess with the rules, over one inclusive range `a..b` for each coordinate.
    /// Without ranges it picks its own, by a fixed amount of work of a few seconds, and tries to
    /// prove or refute the guess for all positions.
    ///
    /// ```
    /// use grundy::{Context, Guess};
    ///
    /// let check = Context::default().check("subtract:1,3,4", Guess::Value("n % 2"), &["0..99"])?;
    /// assert_eq!(check.counterexample.unwrap().position[0].to_i64(), Some(4));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn check(&self, game: &str, guess: Guess, ranges: &[impl AsRef<str>]) -> Result<Check> {
        let (subject, ranges) = (self.subject(game)?, small_ranges(ranges)?);
        let (sequence, budget) = (subject.sequence.clone(), &for_question(&self.budget));
        // In `start(k, *rest)`, an expression without `k` may mean the whole position by `rest`.
        let whole = match (guess, &sequence) {
            (Guess::Value(text) | Guess::Losing(text), Some(at)) if !at.is_nested() => {
                let is_unnamed = !at.numbers.iter().any(|name| mentions(text, name));
                (is_unnamed && !at.numbers.is_empty()).then(|| Sequence::list(at.name.clone()))
            }
            _ => None,
        };
        let as_tail = self.compare(subject, guess, sequence.as_ref(), &ranges, budget);
        let fits = |check: &Check| check.counterexample.is_none();
        let Some(whole) = whole.filter(|_| !as_tail.as_ref().is_ok_and(fits)) else {
            return as_tail;
        };
        match (self.compare(self.subject(game)?, guess, Some(&whole), &ranges, budget), as_tail) {
            (Ok(check), Ok(tail)) if !fits(&check) && check.checked < tail.checked => Ok(tail),
            (Ok(mut check), _) => {
                let reading =
                    format!(", with `{}` as the whole position;", text::brief(&whole.name));
                check.standing = check
                    .standing
                    .map(|line| line.replace("; not proved", &(reading + " not proved")));
                Ok(check)
            }
            (Err(_), as_tail) => as_tail,
        }
    }

    /// The same, where an expression takes its position as `sequence` says.
    fn compare(
        &self,
        subject: Subject,
        guess: Guess,
        sequence: Option<&Sequence>,
        ranges: &[RangeInclusive<i64>],
        budget: &Budget,
    ) -> Result<Check> {
        let (name, misere) = (subject.game.rules().name(), self.options.misere);
        let loaded = self.load(guess, subject.game.rules(), sequence, ranges.len())?;
        if misere && !loaded.has(Covers::Outcome) {
            return Err(Error::input("misère play has no values to guess")
                .with_remedy("guess `losing` instead"));
        }
        let axes = subject.game.rules().axes();
        let nested = subject.sequence.clone().filter(Sequence::is_nested);
        let functions = [Covers::Value, Covers::Outcome].into_iter();
        let functions = functions.filter(|&at| loaded.has(at) && !(misere && at == Covers::Value));
        let (functions, guesses): (Vec<_>, Vec<_>) =
            functions.map(|at| function(&loaded, at, &axes, nested.as_ref(), budget)).unzip();
        let attempt = Attempt { subject: subject.clone(), functions: &functions, budget };
        let standing = match (ranges, &nested) {
            ([], None) => attempt.standing()?,
            ([], Some(_)) => Standing::Open("the prover takes positions of a few integers".into()),
            _ => Standing::Open("only the ranges were asked about".into()),
        };
        let share = if matches!(standing, Standing::Proved(..) | Standing::Refuted(..)) {
            DECIDED_SHARE
        } else {
            100
        };
        let Checked { fitting, extent, counterexample } =
            grundy_pattern::check(subject, ranges, &guesses, share, budget)?;
        let counterexample = counterexample.map(|found| Counterexample::new(found, misere));
        let mut check = Check {
            game: name,
            status: CheckStatus::Fits,
            checked: fitting,
            standing: None,
            proof: None,
            explanation: Vec::new(),
            counterexample,
        };
        match standing {
            _ if check.counterexample.is_some() => {}
            Standing::Proved(proof, scope) => {
                check.standing = Some(format!("holds for {scope}; proved by {}", proof.method));
                (check.proof, check.explanation) = (Some(proof.method), proof.argument);
            }
            Standing::Short(length) => {
                let lists = format!("every list of up to {}", text::count(length, "number"));
                check.standing = Some(format!("fits {extent}; not proved, except for {lists}"));
            }
            Standing::Refuted(function, refutation) => {
                check.counterexample =
                    Some(Counterexample::of_refutation(function, refutation, &self.budget)?);
            }
            Standing::Open(reason) => {
                check.standing = Some(format!("fits {extent}; not proved"));
                check.explanation.push(format!("There is no proof: {reason}."));
            }
        }
        if check.counterexample.is_some() {
            check.status = CheckStatus::Counterexample;
        }
        check.explanation.retain(|_| self.options.explain);
        Ok(check)
    }

    fn load(
        &self,
        guess: Guess,
        rules: &dyn Ruleset,
        sequence: Option<&Sequence>,
        ranges: usize,
    ) -> Result<grundy_rules::Guess> {
        let (parameters, budget) = (rules.parameters(), &self.budget);
        let (text, covers) = match guess {
            Guess::Value(text) => (text, Covers::Value),
            Guess::Losing(text) => (text, Covers::Outcome),
            Guess::File(path) => {
                let source = Source::new(path, &self.files.text(path, Source::MAX_BYTES)?);
                return grundy_rules::Guess::from_file(&source, &parameters, budget);
            }
        };
        let mentions = |name: &str| mentions(text, name);
        let arguments = match (rules.axes(), sequence) {
            (_, Some(at)) => {
                let star = if at.is_nested() { "" } else { "*" };
                at.in_order(at.numbers.clone(), format!("{star}{}", at.name))
            }
            // Several heaps are a sum.
            (Axes::Heap(name), _) if name != "heaps" && mentions("heaps") => vec!["*heaps".into()],
            // One heap answers to `n`, whatever the rules call it.
            (Axes::Heap(name), _) if ranges <= 1 => {
                vec![if mentions(&name) { name } else { "n".into() }]
            }
            (Axes::Numbers(names), _) if ranges == 0 => names,
            _ => rules.axis_names(ranges)?,
        };
        let (arguments, helpers) = (arguments.join(", "), python_helpers(text));
        grundy_rules::Guess::from_expression(
            text,
            covers,
            &arguments,
            &helpers,
            &parameters,
            budget,
        )
    }
}

fn mentions(expression: &str, name: &str) -> bool {
    expression.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}

/// One function of a guess, with the positions that it takes.
fn function<'a>(
    guess: &'a grundy_rules::Guess,
    covers: Covers,
    axes: &Axes,
    nested: Option<&'a Sequence>,
    budget: &Budget,
) -> (Function<'a>, grundy_pattern::Guess<'a>) {
    let ask = move |point: &[i64], as_tuple: bool, budget: &Budget| {
        let numbers = || point.iter().map(|&x| Atom::Int(x.into())).collect();
        let atoms = nested.and_then(|sequence| sequence.atoms(point)).unwrap_or_else(numbers);
        Function { guess, covers, arity: Arity::AtLeast(0), as_tuple }.ask(atoms, budget)
    };
    // A lone argument that cannot be a number is the whole position.
    let arguments = guess.arguments(covers);
    let takes = |as_tuple| {
        let points: &[&[i64]] =
            if as_tuple { &[&[2], &[2, 3], &[2, 3, 4]] } else { &[&[2], &[1], &[20]] };
        points.iter().any(|point| ask(point, as_tuple, &budget.allowing(TRIAL_WORK)).is_ok())
    };
    let as_tuple =
        nested.is_none() && arguments == Some((1, false)) && !takes(false) && takes(true);
    let arity = match (arguments, axes) {
        _ if as_tuple || nested.is_some() => Arity::AtLeast(0),
        (Some((count, false)), _) => Arity::Exactly(count),
        (Some((least, true)), _) => Arity::AtLeast(least),
        (None, Axes::List(_)) => Arity::AtLeast(0),
        (None, Axes::Numbers(names)) => Arity::Exactly(names.len()),
        (None, _) => Arity::Exactly(1),
    };
    let ask = Box::new(move |point: &[i64], budget: &Budget| ask(point, as_tuple, budget));
    (Function { guess, covers, arity, as_tuple }, grundy_pattern::Guess { arity, ask })
}

impl Claim {
    /// Of an outcome, the value 0 stands for a loss.
    fn new(value: IBig, is_outcome: bool) -> Self {
        if is_outcome { Self::Losing(value.is_zero()) } else { Self::Value(Integer(value)) }
    }

    fn guessed(guessed: Guessed) -> Self {
        match guessed {
            Guessed::Value(value) => Self::Value(Integer(value)),
            Guessed::Losing(loses) => Self::Losing(loses),
        }
    }
}

impl ValuedOption {
    fn all(options: Vec<(String, IBig)>, are_outcomes: bool) -> Vec<Self> {
        let option = |(text, value)| Self { text, value: Claim::new(value, are_outcomes) };
        options.into_iter().map(option).collect()
    }
}

impl Counterexample {
    fn new(found: grundy_pattern::Counterexample, misere: bool) -> Self {
        Self {
            position: Integer::all(&found.position),
            text: found.text,
            actual: Claim::new(found.actual.into(), matches!(found.guessed, Guessed::Losing(_))),
            guessed: Claim::guessed(found.guessed),
            options: ValuedOption::all(found.options.listed, misere),
            more_options: found.options.has_more,
        }
    }

    /// One that the prover has found.
    fn of_refutation(function: Function, found: Refutation, budget: &Budget) -> Result<Self> {
        let Refutation { position, actual, covers, options } = found;
        Ok(Self {
            guessed: Claim::guessed(
                function.ask(position.iter().cloned().map(Atom::Int).collect(), budget)?,
            ),
            position: position.into_iter().map(Integer).collect(),
            text: None,
            actual: Claim::new(actual, function.covers == Covers::Outcome),
            options: ValuedOption::all(options.listed, covers == Covers::Outcome),
            more_options: options.has_more,
        })
    }
}
