//! The command line, and its subcommands, one module each.

mod check;
mod completions;
mod count;
mod export;
mod games;
mod judge;
mod nimber;
mod pattern;
mod period;
mod play;
mod plot;
mod quotient;
mod solve;
#[cfg(not(target_family = "wasm"))]
mod survey;
mod table;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::flags;
use crate::status::Finished;
use crate::terminal::Terminal;

const AFTER_HELP: &str = "\
Examples:
  grundy solve nim 13 12 8
  grundy solve subtract:1..3 5 7 9 --explain
  grundy solve kayles 1e30 + nim 7 + 0.137 250
  grundy table subtract:1,3,4 0..10
  grundy period 0.376
  grundy games

Exit status: 0 answered, whoever wins; 1 a counterexample, or no formula; 2 bad input;
3 a limit was reached; 130 interrupted.";

/// An exact, fast solver for impartial games: who wins, every winning move, the
/// Sprague-Grundy value, and the formula behind them.
#[derive(Parser)]
#[command(name = "grundy", bin_name = "grundy", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    Ok(Arguments::try_parse_from(arguments.into_iter().map(flags::shield))?.command)
}

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::SolveArgs),
    Table(table::TableArgs),
    Period(period::PeriodArgs),
    Quotient(quotient::QuotientArgs),
    Pattern(pattern::PatternArgs),
    Check(check::CheckArgs),
    Count(count::CountArgs),
    Export(export::ExportArgs),
    Play(play::PlayArgs),
    Plot(plot::PlotArgs),
    #[cfg(not(target_family = "wasm"))]
    Survey(survey::SurveyArgs),
    #[cfg(target_family = "wasm")]
    #[command(hide = true)]
    Survey {
        #[arg(allow_hyphen_values = true)]
        words: Vec<String>,
    },
    Nimber(nimber::NimberArgs),
    Judge(judge::JudgeArgs),
    Games(games::GamesArgs),
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        match self {
            Self::Solve(command) => command.run(terminal),
            Self::Table(command) => command.run(terminal),
            Self::Period(command) => command.run(terminal),
            Self::Quotient(command) => command.run(terminal),
            Self::Pattern(command) => command.run(terminal),
            Self::Check(command) => command.run(terminal),
            Self::Count(command) => command.run(terminal),
            Self::Export(command) => command.run(terminal),
            Self::Play(command) => command.run(terminal),
            Self::Plot(command) => command.run(terminal),
            #[cfg(not(target_family = "wasm"))]
            Self::Survey(command) => command.run(terminal),
            #[cfg(target_family = "wasm")]
            Self::Survey { .. } => Err(crate::host::not_in_a_page("a survey").into()),
            Self::Nimber(command) => command.run(terminal),
            Self::Judge(command) => command.run(terminal),
            Self::Games(command) => command.run(terminal),
            Self::Completions(command) => command.run(Arguments::command(), terminal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Arguments::command().debug_assert();
    }
}
