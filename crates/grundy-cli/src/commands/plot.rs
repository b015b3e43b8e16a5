//! `grundy plot`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use grundy::{Error, PlotFormat};
use grundy_core::text;

use crate::flags::{self, GameFlags};
use crate::status::{self, Finished};
use crate::terminal::Terminal;

/// Draw values by heap, a map, a graph or a board, as SVG, PNG or DOT
#[derive(Args)]
#[command(after_help = "\
Examples:
  grundy plot subtract:1,3,4 0..30 -o values.svg      values by heap, with the period
  grundy plot wythoff 0..100 0..100 -o map.png        a map of two coordinates
  grundy plot graph:moves.txt a c -o graph.svg        a graph, with tokens if any are named
  grundy plot nim 2 3 -o moves.dot                    the game graph below a position
  grundy plot chomp 4x7 -o board.png                  a board with a winning move")]
pub struct PlotArgs {
    /// A game, then one or two ranges a..b, a position, or for a graph nothing
    #[arg(value_name = "GAME [RANGE... | POSITION]", required = true, value_parser = flags::word)]
    question: Vec<String>,

    /// The file to write, ending in .svg, .png or .dot; - is standard output
    #[arg(short, long, value_name = "FILE", alias = "out")]
    output: PathBuf,

    /// svg, png or dot [default: by the file's ending, and svg for standard output]
    #[arg(long, value_name = "FORMAT")]
    format: Option<PlotFormat>,

    /// Draw the graph of all positions that play can reach, in place of a board or a chart
    #[arg(long)]
    game_graph: bool,

    /// Ask only who wins, which makes large maps much cheaper
    #[arg(long, alias = "outcome")]
    outcome_only: bool,

    #[command(flatten)]
    flags: GameFlags,
}

impl PlotArgs {
    pub(crate) fn run(self, terminal: &mut Terminal) -> Finished {
        let (path, piped) = (&self.output, self.output == Path::new("-"));
        let name = text::brief(&path.to_string_lossy());
        let by_ending = path.extension().and_then(|ending| ending.to_str()?.parse().ok());
        let format =
            self.format.or(by_ending).or(piped.then_some(PlotFormat::Svg)).ok_or_else(|| {
                Error::input("end the file's name in .svg, .png or .dot, or give --format")
                    .at(&name)
            })?;
        // Found out before the work rather than after it.
        if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
            return Err(Error::io("write the file", &io::ErrorKind::NotFound.into())
                .at(&name)
                .into());
        }
        let mut options = self.flags.options();
        options.outcome_only = self.outcome_only;
        let context = terminal.context(options)?;
        let picture = match self.game_graph {
            true => context.plot_game_graph(&self.question, format)?,
            false => context.plot(&self.question, format)?,
        };
        if piped {
            terminal.out.write_all(&picture)?;
        } else {
            replace(path, &picture)
                .map_err(|error| Error::io("write the file", &error).at(&name))?;
        }
        Ok(status::ANSWERED)
    }
}

/// Writes beside the file and renames, so that a failure leaves the old file whole.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        // A pipe or a device takes the bytes as they come; a folder or a locked file says no.
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let draft = path.with_file_name(format!(".grundy-plot-{}", std::process::id()));
    let written = fs::File::create_new(&draft)?.write_all(contents);
    let kept = written
        .and_then(|()| old.map_or(Ok(()), |old| fs::set_permissions(&draft, old.permissions())));
    kept.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
