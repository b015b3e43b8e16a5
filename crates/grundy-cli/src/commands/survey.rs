//! `grundy survey`

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use grundy::{Error, ErrorKind, Survey, SurveyResult};
use grundy_core::{memory, text};

use crate::flags::LimitFlags;
use crate::input::Input;
use crate::status::{self, Failure, Finished};
use crate::terminal::Terminal;

/// How many failures are told of one by one.
const FAILURES_SHOWN: usize = 10;
/// What a word of a list takes beside its text.
const WORD_BYTES: usize = 80;

/// The periods of many games, one JSON line each
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy survey '0.??' --max 1e5
  grundy survey '0.???' --max 1e6 --out results.jsonl
  grundy survey '0.??' --misere --steps 1e6
  grundy survey --games list.txt --out results.jsonl")]
pub struct SurveyArgs {
    /// Games; in a code, `?` stands for every digit 0-7
    #[arg(value_name = "FAMILY", required_unless_present = "games")]
    families: Vec<String>,

    /// A file that lists games or families, one a line; `-` is standard input
    #[arg(long, value_name = "FILE")]
    games: Option<String>,

    /// Write the results here, and carry on from those that it holds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The periods of the maps to their misere quotients
    #[arg(long, alias = "misère")]
    misere: bool,

    /// Print the JSON lines even with --out
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl SurveyArgs {
    pub(crate) fn run(mut self, terminal: &mut Terminal) -> Finished {
        let mut options = self.limits.options();
        options.misere = self.misere;
        let context = terminal.context(options)?;
        let mut memory = memory::reserve(context.budget(), "the list of games", 0)?;
        if let Some(path) = &self.games {
            let list = Input::open(path, &terminal.host)?.text()?;
            let bytes = list.split(separates).filter(|word| !word.is_empty()).count() * WORD_BYTES;
            memory.resize((bytes + 2 * list.len()) as u64)?;
            self.families.append(&mut listed(&list));
        }
        let mut survey = Survey::new(&context, &self.families, self.out.as_deref())?;
        let prints = self.json || self.out.is_none();
        let mut print = |result: &SurveyResult| match prints {
            true => terminal.out.json(result).and_then(|()| terminal.out.flush()),
            false => Ok(()),
        };
        survey.results().try_for_each(&mut print)?;
        let mut unprinted = None;
        let ran = survey.run(|result| {
            print(result).map_err(|error| {
                unprinted = Some(Failure::from(error));
                Error::new(ErrorKind::Io, "the output failed")
            })
        });
        let (summary, results) = (survey.summary(), survey.finish());
        unprinted.map_or(Ok(()), Err)?;
        if let (Err(error), Some(_)) = (&ran, &self.out)
            && error.kind() == ErrorKind::Interrupted
        {
            terminal.note("The finished games are saved; the same command carries on.");
        }
        let results = ran.and(results)?;

        let mut status = status::ANSWERED;
        let failures = results.iter().filter_map(|result| Some((result, result.error.as_ref()?)));
        for (result, error) in failures.take(FAILURES_SHOWN) {
            status =
                status.max(terminal.complain(&error.clone().at(text::brief(&result.report.game))));
        }
        terminal.note(&summary);
        Ok(status)
    }
}

fn separates(c: char) -> bool {
    c.is_whitespace() || ",;\"'，；".contains(c)
}

/// The games in a list, as an editor or a spreadsheet saves it.
fn listed(list: &str) -> Vec<String> {
    let is_code = |word: &&str| {
        word.contains('.') && word.chars().all(|c| c.is_ascii_hexdigit() || ".?()".contains(c))
    };
    let mut games = Vec::new();
    for line in list.lines().filter(|line| !line.trim_start_matches(separates).starts_with('#')) {
        let line = line.split([' ', '\t']).take_while(|word| !word.starts_with('#'));
        let line = line.collect::<Vec<_>>().join(" ");
        let line = line.trim_matches(separates);
        let words = || line.split(separates).filter(|word| !word.is_empty());
        if words().all(|word| is_code(&word)) {
            games.extend(words().map(String::from));
        } else if !(games.is_empty() && ["game", "games", "code"].contains(&&*line.to_lowercase()))
        {
            games.push(line.into());
        }
    }
    games
}
