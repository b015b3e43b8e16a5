//! `grundy pattern`

use std::fmt::{Display, Write as _};
use std::io::Write;

use clap::{Args, ValueEnum};
use grundy::{Covers, Integer, Outcome, PatternStatus, Prediction};
use grundy_core::{number, text};
use serde::Serialize;

use crate::flags::GameFlags;
use crate::{Finished, Terminal, arguments, input, status};

/// A formula for the values, or else for the losing positions, as text or as code
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy pattern half.py
  grundy pattern half.py --emit cpp
  grundy pattern half.py --at 1e18
  grundy pattern take_range.py:L=3,R=7 0..5000
  grundy pattern nim 0..20 0..20 0..20 --misere

It exits with 1 if it finds no formula.")]
pub struct Pattern {
    /// A name, a code or a rule file; `grundy games` lists them
    game: String,

    /// One inclusive range a..b for each coordinate [default: a few seconds' work]
    #[arg(value_name = "RANGE", value_parser = arguments::word)]
    ranges: Vec<String>,

    /// Print the formula as functions `grundy` and `losing`
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    emit: Option<Language>,

    /// Evaluate the formula at a position of any size
    #[arg(long, value_name = "POSITION", num_args = 1.., conflicts_with = "emit")]
    #[arg(value_parser = arguments::word)]
    at: Vec<String>,

    /// Print one JSON value
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: GameFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "c++")]
    Cpp,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    pattern: &'a grundy::Pattern,
    #[serde(flatten)]
    prediction: Option<&'a Prediction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a str>,
}

impl Pattern {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        let context = terminal.context(self.flags.options())?;
        let position = input::position(&self.at, &terminal.monitor)?;
        // A slip in the position should not wait for the search.
        number::integers(&position)?;
        let pattern = context.pattern(&self.game, &self.ranges)?;
        let found = pattern.status != PatternStatus::None;
        let prediction =
            (found && !self.at.is_empty()).then(|| pattern.at(&position)).transpose()?;
        let code = self.emit.and_then(|language| match language {
            Language::Python => pattern.python(),
            Language::Cpp => pattern.cpp(),
        });
        if self.json {
            let (prediction, code) = (prediction.as_ref(), code.as_deref());
            terminal.out.json(&Answer { pattern: &pattern, prediction, code })?;
        } else if let Some(code) = code {
            terminal.out.write_all(code.as_bytes())?;
        } else if self.emit.is_some() {
            // Standard output is on its way to a source file.
            terminal.note(&describe(&pattern));
        } else {
            let lead = prediction.map(|prediction| predict(&pattern, &prediction));
            write!(terminal.out, "{}{}", lead.unwrap_or_default(), describe(&pattern))?;
        }
        Ok(if found { status::ANSWERED } else { status::NO })
    }
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `7`, or `(3, 5)`.
pub fn shown(position: &[Integer]) -> String {
    match position {
        [only] => text::brief(&only.to_string()),
        _ => text::brief(&format!("({})", listed(position))),
    }
}

fn predict(pattern: &grundy::Pattern, prediction: &Prediction) -> String {
    let value =
        prediction.value.as_ref().map(|value| format!("value {value}, ")).unwrap_or_default();
    let who = if prediction.outcome == Outcome::P { "loses" } else { "wins" };
    let sure = if pattern.status == PatternStatus::Proved { "proved" } else { "unproved" };
    let position = shown(&prediction.position);
    format!("{position}: {value}the player to move {who}, by this {sure} formula:\n")
}

fn describe(pattern: &grundy::Pattern) -> String {
    let mut lines = match (&pattern.formula, pattern.covers) {
        (None, _) => format!("none: {}\n", pattern.standing),
        (Some(formula), covers) => {
            let lead = match covers {
                _ if formula.starts_with("g(") || formula.starts_with("losing(") => "",
                Some(Covers::Value) => "g = ",
                _ => "losing when ",
            };
            format!("{lead}{formula}\n{}\n", pattern.standing)
        }
    };
    let mut line = |line: String| _ = writeln!(lines, "{}", text::printable(&line));
    if let (Some(period), Some(start), Some(saltus)) =
        (pattern.period, pattern.preperiod, pattern.saltus)
    {
        let rise = if saltus == 0 { String::new() } else { format!(", and adds {saltus}") };
        let whose = if pattern.status == PatternStatus::Proved { "The" } else { "The formula's" };
        line(format!("{whose} period is {period} from {start} on{rise}."));
    }
    pattern.notes.iter().cloned().for_each(&mut line);
    if let Some(hints) = &pattern.hints {
        let losing = listed(hints.losing.iter().map(|position| shown(position)));
        let rows =
            [("values", listed(&hints.values)), ("losing", losing), ("gaps", listed(&hints.gaps))];
        let searches =
            hints.oeis.iter().map(|terms| ("OEIS", format!("https://oeis.org/search?q={terms}")));
        for (label, row) in rows.into_iter().chain(searches).filter(|(_, row)| !row.is_empty()) {
            line(format!("{:8}{row}", format!("{label}:")));
        }
    }
    lines
}
