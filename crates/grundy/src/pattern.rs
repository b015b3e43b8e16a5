//! A formula for a game's values, or else for its losing positions.

use std::ops::RangeInclusive;

use grundy_core::{
    AnyGame, Budget, Constraints, Covers, Error, IBig, Limits, Nimber, Notation, Outcome, Result,
    Sequence, UBig, number, text,
};
use grundy_pattern::{Finding, Found, Subject};
use grundy_rules::{RuleFile, Source};
use serde::Serialize;

use crate::table::read_ranges;
use crate::{Context, Integer, Natural, Options, catalogue, convention};

/// The largest coordinate of a range.
const LARGEST: i64 = 4_000_000_000_000_000_000;

/// The steps for `start` at a position of any size. Its assertions come first, and are quick.
const START_STEPS: u64 = 1_000_000;

/// The standing of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PatternStatus {
    /// A theorem shows that it holds for every position.
    Proved,
    /// It fits every position that was checked.
    Fits,
    /// No formula was found.
    None,
}

/// A formula and its standing, or what is known without one.
///
/// It displays and serialises as `grundy pattern` prints it. A program that relies on the
/// formula takes it from [`proved`](Self::proved).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// The game's name.
    pub game: String,
    /// Whether there is a formula, and whether it is proved.
    pub status: PatternStatus,
    /// What the formula tells.
    pub covers: Option<Covers>,
    /// The formula, for people. For outcomes, it holds on the losing positions.
    pub formula: Option<String>,
    /// How many positions were compared with the rules.
    pub checked: u64,
    /// The theorem, or the positions that were checked, in one line.
    pub standing: String,
    /// What proves the formula, if anything does. It completes the words "proved by".
    pub proof: Option<String>,
    /// The argument of the proof, or why there is none, if
    /// [`Options::explain`](crate::Options::explain) is set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    /// The period of the values, if the formula has one and speaks of every heap from some heap
    /// on. It shares the formula's standing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The first heap from which the period holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// What each period adds to the values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saltus: Option<i64>,
    /// Sentences on what else was checked, and on what to beware of.
    pub notes: Vec<String>,
    /// What helps a person go on, where there is no formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<Hints>,
    #[serde(skip)]
    pub(crate) finding: Option<Finding>,
    /// Whether two numbers are a sum of heaps, and so on. The last stands for all larger counts.
    #[serde(skip)]
    adds: [bool; 16],
    /// Those of the question, for running `start` again.
    #[serde(skip)]
    limits: Limits,
}

/// The start of a table that has no formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hints {
    /// The first values. With several coordinates, they go by antidiagonals.
    pub values: Vec<Natural>,
    /// The first losing positions.
    pub losing: Vec<Vec<Integer>>,
    /// The differences of the losing positions, in a game on one number.
    pub gaps: Vec<Natural>,
    /// Strings to search for at <https://oeis.org>: the values, then the losing positions.
    pub oeis: Vec<String>,
    /// In a game on a list or a word, the smallest losing positions of each length.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_length: Vec<LosingLists>,
}

/// The smallest losing positions of one length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LosingLists {
    /// The length, and how many positions of the table lose.
    pub label: String,
    /// The positions for people, sorted. Where order makes no difference, each is shown once.
    pub losing: Vec<String>,
}

/// What a formula says about one position. It is only as sure as the formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Prediction {
    /// The position. A list or word comes last, with each letter as its place in the alphabet.
    pub position: Vec<Integer>,
    /// The position as it was typed, if it holds a word or a tuple.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Who wins.
    pub outcome: Outcome,
    /// The value, if the formula covers values.
    pub value: Option<Natural>,
}

impl Pattern {
    fn new(game: &AnyGame, found: Found, options: &Options, limits: Limits) -> Self {
        let standing = found.standing();
        let Found { finding, hints, checked, mut notes, .. } = found;
        let status = match &finding {
            Some(Finding { theorem: Some(_), .. }) => PatternStatus::Proved,
            Some(_) => PatternStatus::Fits,
            None => PatternStatus::None,
        };
        if options.misere {
            notes.insert(0, "The last mover loses.".into());
        }
        let covers =
            |at: &Finding| if at.covers_values() { Covers::Value } else { Covers::Outcome };
        let cycle = finding.as_ref().and_then(|finding| finding.period);
        Self {
            game: game.rules().name(),
            status,
            covers: finding.as_ref().map(covers),
            formula: finding.as_ref().map(Finding::text),
            checked,
            standing,
            proof: finding.as_ref().and_then(|finding| finding.theorem.clone()),
            explanation: finding
                .iter()
                .filter(|_| options.explain)
                .flat_map(|finding| finding.argument.clone())
                .collect(),
            period: cycle.map(|cycle| cycle.length.unsigned_abs()),
            preperiod: cycle.and_then(|cycle| cycle.preperiod.try_into().ok()),
            saltus: cycle.map(|cycle| cycle.saltus),
            notes,
            hints: finding.is_none().then(|| Hints::new(&hints)),
            finding,
            adds: std::array::from_fn(|more| game.rules().is_sum(2 + more)),
            limits,
        }
    }

    /// A Python module with `losing(...)` and, if the formula covers values, `grundy(...)`.
    pub fn python(&self) -> Option<String> {
        Some(self.finding.as_ref()?.python(&self.heading()))
    }

    /// The same two functions in C++17, without a `main`.
    pub fn cpp(&self) -> Option<String> {
        Some(self.finding.as_ref()?.cpp(&self.heading()))
    }

    fn heading(&self) -> Vec<String> {
        let subject =
            if self.covers == Some(Covers::Value) { "Values" } else { "Losing positions" };
        // An expression speaks for itself, but a loop does not.
        let is_worded = |formula: &&str| formula.contains(" = ") || formula.contains(" when ");
        let formula = self.formula.as_deref().filter(is_worded).filter(|text| text.len() <= 400);
        let mut lines = vec![format!("{subject} of {}, found by grundy.", text::brief(&self.game))];
        lines.extend(formula.map(|formula| format!("Formula: {formula}")));
        lines.push(format!("Standing: {}.", self.standing));
        lines.extend(self.notes.iter().cloned());
        lines
    }

    /// Evaluates the formula, exactly and at any size. In a game on one heap, several numbers
    /// are a sum of heaps.
    pub fn at(&self, position: &[impl AsRef<str>]) -> Result<Prediction> {
        let finding = self.finding.as_ref().ok_or_else(|| Error::input("there is no formula"))?;
        let words: Vec<String> = position.iter().map(|word| word.as_ref().into()).collect();
        let nested = finding.sequence().filter(|sequence| sequence.is_nested());
        let numbers = nested.map_or_else(|| number::integers(&words), |at| point(at, &words))?;
        let adds = numbers.len().checked_sub(2).is_some_and(|more| self.adds[more.min(15)]);
        let is_sum = adds && finding.arity() == Some(1);
        if is_sum && !finding.covers_values() {
            return Err(Error::input("a formula for outcomes cannot add heaps")
                .with_remedy("give one heap"));
        }
        let parts = if is_sum { numbers.chunks(1).collect() } else { vec![&numbers[..]] };
        let results: Vec<IBig> =
            parts.iter().map(|part| finding.at(part)).collect::<Result<_>>()?;
        if let Some(Constraints { tests, rules, settings }) = &finding.constraints {
            let budget = Budget::new(self.limits.clone());
            let rules = RuleFile::open(&Source::new(&self.game, rules), settings, &budget)?;
            let budget = &budget.at_most(START_STEPS);
            let is_ruled_out = |part: &&[IBig]| {
                let small = || part.iter().map(|x| x.try_into().ok()).collect::<Option<Vec<i64>>>();
                match nested.and_then(|sequence| sequence.atoms(&small()?)) {
                    Some(atoms) => rules.given(atoms, budget) == Ok(None),
                    None => nested.is_none() && rules.at(part, budget) == Ok(None),
                }
            };
            if parts.iter().any(is_ruled_out) {
                return Err(Error::input(
                    "`start` rules this position out, so the formula says nothing of it",
                )
                .with_remedy(format!("give one with {}", text::printable(&tests.join(" and ")))));
            }
        }
        let negative = |_| Error::limit("the formula fails there: it gives a negative value");
        let values = results.into_iter().map(|value| UBig::try_from(value).map_err(negative));
        let total: Nimber = values.map(|value| value.map(Nimber::from_big)).sum::<Result<_>>()?;
        Ok(Prediction {
            position: numbers.into_iter().map(Integer).collect(),
            text: nested.map(|_| words.join(" ")),
            outcome: Outcome::losing_if(total.is_zero() == finding.covers_values()),
            value: finding.covers_values().then(|| (&total).into()),
        })
    }
}

/// The numbers of a position, and then the items of its word or tuple.
fn point(sequence: &Sequence, words: &[String]) -> Result<Vec<IBig>> {
    let Sequence { numbers, name, place, .. } = sequence;
    let is_word = sequence.alphabet().is_some();
    if words.len() <= numbers.len() || is_word && words.len() > numbers.len() + 1 {
        let names = sequence.in_order(numbers.clone(), name.clone());
        let (names, given) = (text::brief(&names.join(", ")), text::count(words.len(), "value"));
        return Err(Error::input(format!("a position is `{names}`, but {given} given")));
    }
    let mut words = words.to_vec();
    let items: Vec<String> = words.drain(*place..words.len() - (numbers.len() - place)).collect();
    let items = match sequence.alphabet() {
        None => number::integers(&items)?,
        Some(alphabet) => {
            let places = sequence.places(&items[0]).ok_or_else(|| {
                Error::input(format!(
                    "{} has a letter that the formula was not tried on",
                    text::quoted(&items[0])
                ))
                .with_remedy(format!("keep to {alphabet}"))
            })?;
            places.into_iter().map(IBig::from).collect()
        }
    };
    Ok([number::integers(&words)?, items].concat())
}

impl Hints {
    fn new(hints: &grundy_pattern::Hints) -> Self {
        let naturals = |all: &[i64]| all.iter().map(|at| at.unsigned_abs().into()).collect();
        // The first terms depend on conventions, and a search is better off without them.
        let search = |terms: &[i64]| {
            let terms: Vec<String> = terms.iter().skip(2).take(20).map(i64::to_string).collect();
            (terms.len() >= 5).then(|| terms.join(","))
        };
        let thin = hints.losing.iter().filter(|point| point.is_sorted()).flatten();
        let losing: Vec<i64> = thin.copied().collect();
        Self {
            values: naturals(&hints.values),
            losing: hints.losing.iter().map(|point| Integer::all(point)).collect(),
            gaps: naturals(&hints.gaps),
            oeis: [search(&hints.values), search(&losing)].into_iter().flatten().collect(),
            by_length: hints
                .by_length
                .iter()
                .cloned()
                .map(|(label, losing)| LosingLists { label, losing })
                .collect(),
        }
    }
}

impl Context {
    /// Looks for a formula, over one inclusive range `a..b` for each coordinate. Without
    /// ranges it picks its own, by a fixed amount of work of a few seconds.
    ///
    /// ```
    /// let pattern = grundy::Context::default().pattern("subtract:2..5", &[""; 0])?;
    /// assert_eq!(pattern.status, grundy::PatternStatus::Proved);
    /// assert_eq!(pattern.formula.as_deref(), Some("n % 7 // 2"));
    /// assert_eq!(pattern.at(&["1e30"])?.outcome, grundy::Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn pattern(&self, game: &str, ranges: &[impl AsRef<str>]) -> Result<Pattern> {
        let (subject, ranges) = (self.subject(game)?, small_ranges(ranges)?);
        let game = subject.game.clone();
        let reopen = |setting: &[(String, i64)], budget: &Budget| {
            catalogue::reopen(&game, setting, &self.files, budget).map(AnyGame::boxed)
        };
        let found = grundy_pattern::find(subject, &ranges, &reopen, 100, &self.budget)?;
        Ok(Pattern::new(&game, found, &self.options, self.budget.limits().clone()))
    }

    /// Whether a position of the game holds a word.
    #[doc(hidden)]
    pub fn takes_word(&self, game: &str) -> Result<bool> {
        Ok(self.game(game)?.rules().sequence().is_some_and(|at| at.alphabet().is_some()))
    }

    pub(crate) fn subject(&self, game: &str) -> Result<Subject<'_>> {
        if !convention::is_normal_or_misere(&self.options) {
            return Err(Error::input("formulas are for normal and misère play only")
                .with_remedy("`table` shows the other endings"));
        }
        Ok(Subject::new(
            self.game(game)?.without_proofs(),
            self.options.misere.then_some(&*self.ending),
            &self.budget,
        ))
    }
}

pub(crate) fn small_ranges(words: &[impl AsRef<str>]) -> Result<Vec<RangeInclusive<i64>>> {
    let small = |end: &IBig| {
        i64::try_from(end).ok().filter(|end| (-LARGEST..=LARGEST).contains(end)).ok_or_else(|| {
            let end = text::short(end);
            Error::input(format!("{end} is too large for a range"))
                .with_remedy("the limit is 4 * 10^18")
        })
    };
    read_ranges(words)?
        .iter()
        .map(|range| Ok(small(range.start())?..=small(range.end())?))
        .collect()
}
