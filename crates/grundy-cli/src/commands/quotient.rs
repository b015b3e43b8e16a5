//! `grundy quotient`

use clap::Args;

use crate::flags::LimitFlags;
use crate::status::{self, Finished};
use crate::terminal::Terminal;

/// The misere quotient of a game on one heap, and whether it is proved for all heaps
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy quotient kayles
  grundy quotient 0.07 --max 33 --json")]
pub struct QuotientArgs {
    /// A name, a code or a rule file; `grundy games` lists them
    game: String,

    /// Print one JSON value
    #[arg(long)]
    json: bool,

    /// A quotient is always of misere play
    #[arg(long, alias = "misère", hide = true)]
    misere: bool,

    #[command(flatten)]
    limits: LimitFlags,
}

impl QuotientArgs {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        let quotient = terminal.context(self.limits.options())?.quotient(&self.game)?;
        terminal.out.report(&quotient, self.json)?;
        Ok(status::ANSWERED)
    }
}
