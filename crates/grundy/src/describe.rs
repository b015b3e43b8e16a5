//! The reports in words, as the command prints them. None ends in a line break.

use std::fmt::{self, Display, Formatter};

use grundy_core::Outcome;
use grundy_core::text::{self, joined};

use crate::{
    Check, Claim, Count, Counterexample, Covers, Detail, GameInfo, Integer, LosingLists, Pattern,
    PatternStatus, PeriodReport, Prediction, Solution,
};

/// The width at which long lines are wrapped.
pub(crate) const COLUMNS: usize = 100;
/// The most values whose counts are shown as text.
const MOST_VALUES: usize = 64;

impl Solution {
    /// The answer on one line: `N, value 9, 3 winning moves (heap 1: 13 -> 4)`.
    pub fn summary(&self) -> String {
        let mut line = self.outcome.letter().to_string();
        if let Some(value) = &self.value {
            line += &format!(", value {value}");
        }
        for (name, detail) in self.known_details() {
            line += &format!(", {name} {detail}");
        }
        if let Some(first) = self.winning_moves.first() {
            let count = self.winning_move_count.as_ref();
            let count =
                count.map_or("winning moves".into(), |count| text::count(count, "winning move"));
            line.extend([", ", &count, " (", first.text(), ")"]);
        }
        line
    }

    fn known_details(&self) -> impl Iterator<Item = (String, &Detail)> {
        let known = self.details.iter().filter(|(_, detail)| *detail != Detail::Unknown);
        known.map(|(name, detail)| (name.replace('_', " "), detail))
    }
}

impl Display for Solution {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict = match self.outcome {
            Outcome::N => "the player to move wins",
            Outcome::P => "the player to move loses",
            Outcome::D => "a draw: neither player can force a win",
        };
        write!(f, "{}: {verdict}", self.outcome)?;
        match &self.value {
            Some(value) if self.asked.misere => write!(f, "\nMisere value: {value}")?,
            Some(value) => write!(f, "\nValue: {value}")?,
            None if self.asked.value => write!(f, "\nValue: out of reach")?,
            None => {}
        }
        for (name, detail) in self.known_details() {
            write!(f, "\n{}: {detail}", text::capitalised(&name))?;
        }
        let listed = self.winning_moves.len();
        match &self.winning_move_count {
            _ if listed == 0 => {}
            Some(count) if count.to_u64() == Some(listed as u64) => {
                write!(f, "\n{}:", text::count(count, "winning move"))?;
            }
            Some(count) => write!(f, "\n{count} winning moves, of which the first {listed}:")?,
            None => write!(f, "\nWinning moves (not all were counted):")?,
        }
        for winning in &self.winning_moves {
            write!(f, "\n  {}", winning.text())?;
        }
        if let Some(proof) = &self.proof {
            write!(f, "\nProved by {proof}.")?;
        }
        explanation(f, &self.explanation)
    }
}

fn explanation(f: &mut Formatter<'_>, lines: &[String]) -> fmt::Result {
    if lines.is_empty() { Ok(()) } else { write!(f, "\n\n{}", lines.join("\n")) }
}

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let totals = [
            ("Positions:", &self.positions),
            ("Losing:", &self.losing),
            ("Winning:", &self.winning),
        ];
        for (label, count) in totals.into_iter().chain(self.drawn.iter().map(|it| ("Drawn:", it))) {
            writeln!(f, "{label:11}{count}")?;
        }
        let values = self.by_value.as_deref().unwrap_or_default();
        for (value, count) in values.iter().take(MOST_VALUES) {
            writeln!(f, "{:10} {count}", format!("Value {value}:"))?;
        }
        if let Some(more @ 1..) = values.len().checked_sub(MOST_VALUES) {
            writeln!(f, "and {}, which the JSON has", text::count(more, "more value"))?;
        }
        let reduced = self.modulus.as_ref().map(|it| format!(" modulo {it}")).unwrap_or_default();
        write!(f, "Counted{reduced} by {}.", self.method)
    }
}

impl Display for PeriodReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_period(f)?;
        self.window.map_or(Ok(()), |window| write!(f, "\n{window}"))
    }
}

impl PeriodReport {
    fn write_period(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut game, computed) = (text::brief(&self.game), self.computed);
        if let Some(order) = self.order {
            game += &format!(" in misere play, with a quotient of order {order}");
        }
        let (Some(period), Some(preperiod), Some(saltus)) =
            (&self.period, &self.preperiod, &self.saltus)
        else {
            return write!(f, "{game}: no period in the heaps up to {computed}");
        };
        let (with, plus) = match saltus.to_u64() {
            Some(0) => Default::default(),
            _ => (format!(", saltus {saltus}"), format!(" + {saltus}")),
        };
        let standing = if self.theorem.is_some() { "proved" } else { "observed" };
        writeln!(f, "{game}: period {period}, preperiod {preperiod}{with}, {standing}")?;
        match self.misere {
            true => write!(f, "Heap n + {period} is the same element as heap n ")?,
            false => write!(f, "g(n + {period}) = g(n){plus} ")?,
        }
        let Some(theorem) = &self.theorem else {
            return write!(
                f,
                "from n = {preperiod} on fits every heap up to {computed}; not proved."
            );
        };
        write!(f, "for every n >= {preperiod}.\nProved by {theorem}")?;
        if computed > 0 { write!(f, ", from the heaps up to {computed}.") } else { write!(f, ".") }
    }
}

impl Pattern {
    /// What [`at`](Self::at) gave, in words, and under it the formula that it rests on.
    pub fn describe(&self, prediction: &Prediction) -> String {
        let value =
            prediction.value.as_ref().map(|value| format!("value {value}, ")).unwrap_or_default();
        let who = if prediction.outcome == Outcome::P { "loses" } else { "wins" };
        let sure = if self.status == PatternStatus::Proved { "proved" } else { "unproved" };
        let position =
            prediction.text.as_deref().map_or_else(|| shown(&prediction.position), text::brief);
        format!("{position}: {value}the player to move {who}, by this {sure} formula:\n{self}")
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.formula {
            None => write!(f, "none: ")?,
            Some(formula) if formula.starts_with("g(") || formula.starts_with("losing(") => {
                writeln!(f, "{formula}")?;
            }
            Some(formula) if self.covers == Some(Covers::Value) => writeln!(f, "g = {formula}")?,
            Some(formula) => writeln!(f, "losing when {formula}")?,
        }
        f.write_str(&self.standing)?;
        let mut line = |line: &str| write!(f, "\n{}", text::printable(line));
        if let (Some(period), Some(start), Some(saltus)) =
            (self.period, self.preperiod, self.saltus)
        {
            let rise = if saltus == 0 { String::new() } else { format!(", and adds {saltus}") };
            let whose = if self.status == PatternStatus::Proved { "The" } else { "The formula's" };
            line(&format!("{whose} period is {period} from {start} on{rise}."))?;
        }
        self.notes.iter().try_for_each(|note| line(note))?;
        let Some(hints) = &self.hints else { return explanation(f, &self.explanation) };
        if !hints.by_length.is_empty() {
            let row = |at: &LosingLists| format!("{}: {}", at.label, at.losing.join(" "));
            line("The smallest losing positions:")?;
            return hints
                .by_length
                .iter()
                .try_for_each(|at| line(&format!("  {}", row(at).trim_end_matches([' ', ':']))));
        }
        let losing = joined(hints.losing.iter().map(|position| shown(position)), ", ");
        let rows = [
            ("values:", joined(&hints.values, ", ")),
            ("losing:", losing),
            ("gaps:", joined(&hints.gaps, ", ")),
        ];
        let searches =
            hints.oeis.iter().map(|terms| ("OEIS:", format!("https://oeis.org/search?q={terms}")));
        let mut rows = rows.into_iter().chain(searches).filter(|(_, row)| !row.is_empty());
        rows.try_for_each(|(label, row)| line(&format!("{label:8}{row}")))
    }
}

impl Display for Check {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fitting = text::count(self.checked, "position");
        let Some(Counterexample { position, text, actual, guessed, options, more_options }) =
            &self.counterexample
        else {
            let standing = text::printable(self.standing.as_deref().unwrap_or_default());
            write!(f, "{fitting} fit.\nThe guess {standing}.")?;
            return explanation(f, &self.explanation);
        };
        let position = text.clone().unwrap_or_else(|| shown(position));
        let (actual, guessed) = (said(actual), said(guessed));
        writeln!(
            f,
            "Counterexample at {position}: the rules give {actual}, and the guess gives {guessed}."
        )?;
        writeln!(f, "It fits {fitting} before that.")?;
        if options.is_empty() && !more_options {
            return write!(f, "There is no move from {position}.");
        }
        write!(f, "The options of {position}:")?;
        let width = options.iter().map(|option| option.text.chars().count()).max().unwrap_or(0);
        for option in options {
            write!(f, "\n  {:width$}  {}", option.text, said(&option.value))?;
        }
        if *more_options { write!(f, "\n  and more") } else { Ok(()) }
    }
}

fn said(claim: &Claim) -> String {
    match claim {
        Claim::Value(value) => format!("value {}", text::short(value)),
        Claim::Losing(true) => "losing".into(),
        Claim::Losing(false) => "winning".into(),
    }
}

/// `7`, or `(3, 5)`.
fn shown(position: &[Integer]) -> String {
    match position {
        [only] => text::short(only),
        _ => text::brief(&format!("({})", joined(position, ", "))),
    }
}

impl GameInfo {
    /// The names and rules of `games`, under the headings of their groups.
    pub fn list(games: &[Self]) -> String {
        let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
        let line = |game: &Self| wrapped(&format!("  {:width$}  ", game.name), game.rules);
        let group =
            |all: &[Self]| format!("{}:\n{}", all[0].group, joined(all.iter().map(line), "\n"));
        joined(games.chunk_by(|a, b| a.group == b.group).map(group), "\n\n")
    }
}

impl Display for GameInfo {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.name)?;
        writeln!(f, "{}", wrapped("  Rules:     ", self.rules))?;
        writeln!(f, "{}", wrapped("  Position:  ", self.position))?;
        writeln!(f, "{}", wrapped("  Method:    ", self.method))?;
        write!(f, "  Example:   grundy solve {}", self.example)
    }
}

/// `text` after `head`, and further lines of it under its beginning.
fn wrapped(head: &str, text: &str) -> String {
    let lines = text::wrap(text, |line| head.len() + line.len() <= COLUMNS);
    head.to_string() + &lines.join(&format!("\n{}", " ".repeat(head.len())))
}
