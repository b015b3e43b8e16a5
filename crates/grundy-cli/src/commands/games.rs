//! `grundy games`

use std::io::Write;

use clap::Args;
use grundy::GameInfo;

use crate::status::{self, Finished};
use crate::terminal::Terminal;

const MORE: &str = "`grundy games NAME` gives the position syntax, the method and an example.";

/// The catalogue: rules, position syntax, method and an example
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy games
  grundy games kayles")]
pub struct GamesArgs {
    /// The game to describe; without it, all are listed
    #[arg(value_name = "NAME")]
    game: Option<String>,

    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

impl GamesArgs {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        let out = &mut terminal.out;
        match self.game {
            Some(name) => out.report(&grundy::game(&name)?, self.json)?,
            None if self.json => out.json(&grundy::games())?,
            None => writeln!(out, "{}\n\n{MORE}", GameInfo::list(&grundy::games()))?,
        }
        Ok(status::ANSWERED)
    }
}
