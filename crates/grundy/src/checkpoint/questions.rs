//! Which questions a checkpoint can serve.

use std::sync::Arc;

use grundy_core::{AnyGame, Error, Remedy, Result, Setting, text};

use super::Checkpoint;
use crate::{Context, convention};

fn other_ending() -> Error {
    let endings = Remedy::from(Setting::Misere) + ", " + Setting::Draws + " or ";
    let clash = Remedy::from(Setting::Checkpoint) + " does not combine with " + endings;
    Error::input("a checkpoint saves values of normal play, and misère values only of Sprouts")
        .with_remedy(clash + Setting::Every + ", so leave it out")
}

impl Context {
    /// Gives the budget the checkpoint that the options name, if they do.
    pub(crate) fn with_checkpoint(mut self) -> Result<Self> {
        let Some(path) = &self.options.checkpoint else { return Ok(self) };
        if !convention::is_normal_or_misere(&self.options) {
            return Err(other_ending());
        }
        let checkpoint = Arc::new(Checkpoint::new(path));
        self.budget = self.budget.saving_to(Arc::clone(&checkpoint) as _);
        self.checkpoint = Some(checkpoint);
        Ok(self)
    }

    /// Makes the checkpoint ready for a question about `games`.
    pub(crate) fn resume<'a>(&self, games: impl IntoIterator<Item = &'a AnyGame>) -> Result<()> {
        let Some(checkpoint) = &self.checkpoint else { return Ok(()) };
        let mut games: Vec<&AnyGame> = games.into_iter().collect();
        games.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let (mut saved, mut unsaved) = (Vec::new(), Vec::new());
        for game in games {
            let is_saved = !self.options.misere || game.rules().misere_sums().is_some();
            let (list, name) = match game.rules().saved_as().filter(|_| is_saved) {
                Some(name) => (&mut saved, name),
                None => (&mut unsaved, text::quoted(&game.rules().name())),
            };
            if !list.contains(&name) {
                list.push(name);
            }
        }
        if unsaved.is_empty() && saved.is_empty() {
            return Ok(());
        }
        if self.options.misere && saved.is_empty() {
            return Err(other_ending());
        }
        if !unsaved.is_empty() {
            let error = Error::input(
                "a checkpoint serves the built-in games on one heap, boards and Sprouts",
            );
            let unsaved = format!(" cannot save {}, so ", unsaved.join(" or "));
            let remedy = Remedy::from(Setting::Checkpoint) + unsaved;
            if saved.is_empty() {
                return Err(error.with_remedy(remedy + "leave it out"));
            }
            let error = error.with_remedy(remedy + "only the other games are saved");
            self.budget.note(&self.budget.spelt(&error));
        }
        checkpoint.admit(&saved, &self.budget)
    }

    /// Waits until all that has been proved is in [`Options::checkpoint`](crate::Options).
    ///
    /// That also happens about once a second and when the context is dropped, but only this
    /// call can report that the last write failed. Without a checkpoint it does nothing.
    ///
    /// ```no_run
    /// let mut options = grundy::Options::default();
    /// options.checkpoint = Some("officers.ckpt".into());
    /// let context = grundy::Context::new(options)?;
    /// let solution = context.solve(&["officers", "1e7"]);
    /// context.save()?;
    /// println!("{}", solution?.outcome);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn save(&self) -> Result<()> {
        self.checkpoint.as_ref().map_or(Ok(()), |checkpoint| checkpoint.save())
    }
}
