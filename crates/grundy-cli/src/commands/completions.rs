//! `grundy completions`

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args};
use clap_complete::Shell;

use crate::status::{self, Finished};
use crate::terminal::Terminal;

/// A completion script for your shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(grundy completions bash)
  grundy completions fish > ~/.config/fish/completions/grundy.fish")]
pub struct CompletionsArgs {
    shell: Shell,
}

impl CompletionsArgs {
    pub(crate) fn run(self, definition: clap::Command, terminal: &mut Terminal) -> Finished {
        // Only the script is told that a game is one of the listed names.
        let names =
            grundy::games().into_iter().filter_map(|game| game.name.split([':', '[']).next());
        let names: Vec<&str> = names.filter(|name| name.starts_with(char::is_lowercase)).collect();
        let offer = |argument: Arg| match argument.get_id().as_str() {
            "game" => argument.value_parser(PossibleValuesParser::new(&names)),
            _ => argument,
        };
        let mut command = definition.mut_subcommands(|command| command.mut_args(offer));
        clap_complete::generate(self.shell, &mut command, "grundy", terminal.out.buffer());
        Ok(status::ANSWERED)
    }
}
