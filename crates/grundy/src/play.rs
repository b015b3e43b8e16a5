//! A game against perfect play, for any game and sum.

mod dialogue;
mod opponent;
mod typed;

use std::cell::Cell;
use std::fmt;

use grundy_core::text::capitalised;
use grundy_core::{Ask, Error, Move, Outcome, Reservation, Result, Sum, text};

use crate::Context;
pub use dialogue::Dialogue;

/// At most so many components are shown one by one.
const COMPONENTS_SHOWN: usize = 20;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The side that made, or is to make, the first move.
    First,
    /// The other side.
    Second,
}

impl Player {
    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }
}

/// A game in progress. It displays as its position.
///
/// ```
/// let context = grundy::Context::default();
/// let mut game = context.play(&["subtract:1..3", "5"])?;
/// assert!(game.play("take 4").is_err());
/// assert_eq!(game.play("take 2")?, "heap 1: 5 -> 3 (take 2)");
/// assert_eq!(game.play_best()?, "heap 1: 3 -> 0 (take 3)");
/// assert_eq!(game.winner()?, Some(grundy::Player::Second));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Match<'a> {
    context: &'a Context,
    position: Sum,
    /// The positions that `undo` goes back to.
    earlier: Vec<(Sum, Reservation)>,
    _memory: Reservation,
    /// Whether this player has used a bare number for an amount taken.
    counts_takes: Cell<bool>,
}

impl Context {
    /// Starts a game from `GAME POSITION [+ GAME POSITION]...`. Fails if the position is out
    /// of reach, since the replies would not be perfect.
    pub fn play(&self, position: &[impl AsRef<str>]) -> Result<Match<'_>> {
        let (position, memory) = self.reserved_sum(position)?;
        let ask = Ask { moves: 0, outcome_only: true };
        self.ask(|budget| self.ending.solve(&position, ask, budget))?;
        let (earlier, counts_takes) = (Vec::new(), Cell::new(false));
        Ok(Match { context: self, position, earlier, counts_takes, _memory: memory })
    }
}

impl Match<'_> {
    /// What a move is, for each game in the position, and how the game ends.
    pub fn rules(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for run in self.start().components().chunk_by(|a, b| std::rc::Rc::ptr_eq(&a.game, &b.game))
        {
            let rules = run[0].game.rules();
            let line = format!("{}: {}", text::brief(&rules.name()), rules.rules());
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        let ending = &self.context.ending;
        if ending.moves_everywhere() {
            lines.push("A turn is a move in every part that has one; put `;` between them.".into());
        }
        let result = if ending.last_mover_wins() { "wins" } else { "loses" };
        lines.push(format!("Whoever makes the last move {result}."));
        lines
    }

    /// The position, as words that [`Context::solve`] accepts.
    pub fn position(&self) -> Vec<String> {
        self.position.arguments()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        if self.earlier.len().is_multiple_of(2) { Player::First } else { Player::Second }
    }

    /// Who has won, once there is no move left.
    pub fn winner(&self) -> Result<Option<Player>> {
        if self.position.has_move(&self.context.budget)? {
            return Ok(None);
        }
        let stuck = self.to_move();
        Ok(Some(if self.context.ending.last_mover_wins() { stuck.opponent() } else { stuck }))
    }

    /// The first `limit` moves in single components, as text that [`play`](Self::play) reads,
    /// and whether those are all.
    pub fn moves(&self, limit: usize) -> Result<(Vec<String>, bool)> {
        let mut texts = Vec::new();
        for (index, part) in self.position.components().iter().enumerate() {
            let room = limit - texts.len();
            let (options, all) = part.game.options(&part.position, room, &self.context.budget)?;
            let describe = |to| self.position.describe(&Move::single(index, to));
            texts.extend(options.into_iter().map(describe));
            if !all {
                return Ok((texts, false));
            }
        }
        Ok((texts, true))
    }

    // Hidden, since it is for the web page: a picture to play on, in rows of about `width`
    // pixels, and the text of each of its choices.
    #[cfg(feature = "plot")]
    #[doc(hidden)]
    pub fn stage(&self, width: f32) -> Result<Option<(grundy_plot::Stage, Vec<String>)>> {
        let (ending, format) = (&*self.context.ending, crate::PlotFormat::Svg);
        let caption = &self.context.caption(&self.position());
        let stage = self.context.ask(|budget| {
            grundy_plot::Plotter { ending, caption, format, budget }.stage(
                &self.position,
                self.start(),
                width,
            )
        })?;
        Ok(stage.map(|stage| {
            let texts = stage.choices.iter().map(|it| self.position.describe(&it.turn)).collect();
            (stage, texts)
        }))
    }

    fn start(&self) -> &Sum {
        self.earlier.first().map_or(&self.position, |(start, _)| start)
    }

    /// The outcome for the side to move, and its best move.
    pub fn hint(&self) -> Result<(Outcome, String)> {
        let (outcome, turn) = self.best_move()?;
        Ok((outcome, self.position.describe(&turn)))
    }

    /// The working behind the outcome of the position, line by line, and a winning move if there
    /// is one.
    pub fn why(&self) -> Result<Vec<String>> {
        self.context.ask(|budget| {
            let ask = Ask { moves: self.context.options.moves.max(1), outcome_only: false };
            let verdict = self.context.ending.solve(&self.position, ask, budget)?;
            let mut lines = self.context.explain(&self.position, &verdict, budget)?;
            let winning = verdict.winning.listed.first().map(|turn| self.position.describe(turn));
            lines.extend(winning.map(|turn| format!("A winning move: {turn}")));
            Ok(lines)
        })
    }

    /// Makes a move as a person types it (`take 3`, `13 -> 4`, `heap 2: 5`, or the whole
    /// position reached), and returns it in words. An illegal move is an error that says why,
    /// and changes nothing.
    pub fn play(&mut self, typed: &str) -> Result<String> {
        let turn = self.read_turn(typed)?;
        self.make(turn)
    }

    /// Makes a winning move if there is one, and else one that is hard to answer.
    pub fn play_best(&mut self) -> Result<String> {
        let (_, turn) = self.best_move()?;
        self.make(turn)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|(earlier, _)| self.position = earlier).is_some()
    }

    /// How many moves have been made.
    pub fn moves_made(&self) -> usize {
        self.earlier.len()
    }

    fn make(&mut self, mut turn: Move) -> Result<String> {
        for step in &mut turn.steps {
            let part = &self.position.components()[step.component];
            if let Some(played) = part.game.rules().played(&part.position, &step.to) {
                step.to = played;
            }
        }
        let parts = self.position.components().iter();
        let bytes = 128 + parts.map(|part| 48 + part.position.heap_bytes() as u64).sum::<u64>();
        let memory = self.context.budget.reserve("the record of the game", bytes)?;
        let (text, next) = (self.position.describe(&turn), self.position.after(&turn));
        self.earlier.push((std::mem::replace(&mut self.position, next), memory));
        Ok(text)
    }
}

fn game_over() -> Error {
    Error::input("the game is over: there is no move")
}

impl fmt::Display for Match<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = self.position.components();
        let mut lines = Vec::new();
        for (index, part) in parts.iter().enumerate().take(COMPONENTS_SHOWN) {
            let alone = parts.len() == 1 && part.game.rules().part_noun().is_none();
            let label = if alone { "position".into() } else { self.position.label(index) };
            match part.game.rules().draw(&part.position) {
                Some(drawing) => {
                    lines.push(format!("{}:", capitalised(&label)));
                    lines.extend(drawing.lines().map(|line| format!("  {line}")));
                }
                None => lines.push(format!("{}: {}", capitalised(&label), part.show())),
            }
        }
        match parts.len().saturating_sub(COMPONENTS_SHOWN) {
            0 if parts.is_empty() => lines.push("Nothing is left.".into()),
            0 => {}
            more => lines.push(format!("and {more} more")),
        }
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match").field("position", &self.position()).finish_non_exhaustive()
    }
}
