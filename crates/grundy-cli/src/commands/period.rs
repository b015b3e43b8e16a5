//! `grundy period`

use std::io::Write;

use clap::Args;
use grundy::PeriodStatus;

use crate::checkpoint::CheckpointFlag;
use crate::flags::GameFlags;
use crate::status::{self, Finished};
use crate::terminal::Terminal;

/// The period and preperiod of a game on one heap, and whether they are proved
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy period kayles
  grundy period 0.376
  grundy period 0.15 --misere
  grundy period 0.6 --max 1e6 --json

Without --max or --steps, a game with few rare heaps is searched to heap 10^10 if that takes at most
ten minutes of work, and with --checkpoint to heap 10^12 if that takes at most an hour.")]
pub struct PeriodArgs {
    /// A name, a code or a rule file; `grundy games` lists them
    game: String,

    /// Print one JSON value
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: GameFlags,

    #[command(flatten)]
    checkpoint: CheckpointFlag,
}

impl PeriodArgs {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        self.checkpoint.run(self.flags.options(), terminal, |context, terminal| {
            // A page is several times slower, and shows nothing until the command ends.
            let report = if cfg!(target_family = "wasm") {
                context.period(&self.game)?
            } else {
                context.period_at_length(&self.game)?
            };
            if report.status == PeriodStatus::None && !self.json && !report.misere {
                // The line on a window is a sentence of its own.
                let joint = if report.window.is_some() { "" } else { ";" };
                writeln!(terminal.out, "{report}{joint} --max looks further.")?;
            } else {
                terminal.out.report(&report, self.json)?;
            }
            Ok(status::ANSWERED)
        })
    }
}
