//! `grundy play`

use std::io::{self, IsTerminal, Write};

use clap::{Args, ValueEnum};
use grundy::{ErrorKind, Match, Outcome, Player};
use grundy_core::text;

use crate::flags::GameFlags;
use crate::input::Input;
use crate::{Failure, Finished, Terminal, arguments, status};

const MOVES_LISTED: usize = 20;
const COMMANDS: &str = "`moves` lists your moves, and `hint`, `undo` and `quit` do what they say.";

/// A game against perfect play; moves come from standard input
#[derive(Args)]
#[command(after_help = "\
A move is typed as `take 3`, `13 -> 4`, `heap 2: take 3`, `7 -> 2 + 4`, in the game's own terms,
or as the whole position that it leaves.

Examples:
  grundy play subtract:1..3 10
  grundy play nim 3 4 5 --first computer")]
pub struct Play {
    /// A name, a code or a rule file; `grundy games` lists them
    game: String,

    /// The position, and after each `+` another game and position
    #[arg(value_parser = arguments::word)]
    position: Vec<String>,

    /// Who makes the first move
    #[arg(long, value_name = "WHO", default_value = "me", ignore_case = true)]
    first: Side,

    /// The same as --first computer
    #[arg(long, conflicts_with = "first")]
    second: bool,

    #[command(flatten)]
    flags: GameFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    #[value(alias = "human")]
    Me,
    #[value(alias = "grundy")]
    Computer,
}

impl Play {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        let context = terminal.context(self.flags.options())?;
        let mut input = Input::open("-", &terminal.monitor)?;
        let mut words = [vec![self.game], self.position].concat();
        if let Some(dash) = words.iter().position(|word| word == "-") {
            // The moves follow on standard input, so the position is its first line.
            let line = input.next_line()?.unwrap_or_default();
            words.splice(dash..=dash, grundy::words_within(&line, context.budget())?);
        }
        let mut game = context.play(&words)?;
        let second = self.second || self.first == Side::Computer;
        let person = if second { Player::Second } else { Player::First };
        writeln!(terminal.out, "{}", game.rules().join("\n"))?;
        help(&game, &mut terminal.out)?;
        if second && game.winner()?.is_none() {
            writeln!(terminal.out, "\n{game}")?;
        }
        loop {
            if let Some(winner) = game.winner()? {
                let result = if winner == person { "You win." } else { "I win." };
                let stuck = if game.to_move() == person { "You have" } else { "I have" };
                writeln!(terminal.out, "\n{game}\n{stuck} no move. {result}")?;
                return Ok(status::ANSWERED);
            }
            if game.to_move() != person {
                terminal.out.flush()?;
                match game.play_best() {
                    Ok(played) => writeln!(terminal.out, "I play {played}")?,
                    Err(error) if error.is_limit() && game.undo() => {
                        writeln!(
                            terminal.out,
                            "I cannot answer that, so it is taken back: {error}"
                        )?;
                    }
                    Err(error) => return Err(error.into()),
                }
                continue;
            }
            writeln!(terminal.out, "\n{game}")?;
            if !take_turn(&mut game, &mut input, terminal)? {
                writeln!(terminal.out, "The game stops unfinished.")?;
                return Ok(status::ANSWERED);
            }
        }
    }
}

/// Asks until the position changes. Returns false if the person has left.
fn take_turn(
    game: &mut Match,
    input: &mut Input,
    terminal: &mut Terminal,
) -> Result<bool, Failure> {
    let out = &mut terminal.out;
    loop {
        write!(out, "Your move: ")?;
        out.flush()?;
        let Some(line) = input.next_line()? else {
            writeln!(out)?;
            return Ok(false);
        };
        if !io::stdin().is_terminal() {
            writeln!(out, "{}", text::brief(&line).trim_matches('"'))?;
        }
        let command = text::to_ascii(&line).trim().to_lowercase();
        let refusal = match command.as_str() {
            "" => continue,
            "quit" | "exit" | "resign" => return Ok(false),
            "help" | "?" => {
                help(game, out)?;
                continue;
            }
            "moves" => {
                let (moves, all) = game.moves(MOVES_LISTED)?;
                writeln!(out, "  {}{}", moves.join("\n  "), if all { "" } else { "\n  and more" })?;
                continue;
            }
            "hint" => {
                match game.hint()? {
                    (Outcome::N, best) => writeln!(out, "You can win: {best}")?,
                    (Outcome::D, best) => writeln!(out, "You cannot win, but this draws: {best}")?,
                    (Outcome::P, best) => {
                        writeln!(out, "Every move loses to best play. Try {best}")?
                    }
                }
                continue;
            }
            "undo" | "back" if game.moves_made() < 2 => "You have made no move yet.".into(),
            "undo" | "back" => {
                writeln!(out, "Your last move and my reply are taken back.")?;
                return Ok(game.undo() && game.undo());
            }
            _ => match game.play(&line) {
                Ok(played) => {
                    writeln!(out, "You play {played}")?;
                    return Ok(true);
                }
                // `q` may be a vertex, so it comes last.
                Err(_) if command == "q" => return Ok(false),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error.into()),
                Err(error) if error.is_limit() => format!("I cannot take that move: {error}"),
                Err(error) => format!("That is not a legal move: {error}"),
            },
        };
        writeln!(out, "{refusal}")?;
    }
}

fn help(game: &Match, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(example) = game.moves(1)?.0.first() {
        writeln!(out, "Type each move as in `{example}`, or the position that you leave.")?;
    }
    Ok(writeln!(out, "{COMMANDS}")?)
}
