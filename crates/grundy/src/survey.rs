//! The periods of many games, on all cores, with a file of results that outlives the run.

mod families;
mod file;
mod line;
mod workers;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

use grundy_core::{Error, Reservation, Result, text};

use self::families::Listed;
use self::file::ResultsFile;
pub use self::line::SurveyResult;
use crate::{Context, PeriodStatus, convention};

/// A search for the periods of many games.
///
/// ```
/// use grundy::{Context, Options, PeriodStatus, Survey};
///
/// let mut options = Options::default();
/// options.limits.max_heap = Some(2000);
/// let context = Context::new(options)?;
/// let mut survey = Survey::new(&context, &["0.7?"], None)?;
/// survey.run(|result| Ok(println!("{result}")))?;
/// let results = survey.finish()?;
/// let open = results.iter().filter(|result| result.report.status != PeriodStatus::Proved);
/// assert!(open.map(|result| &result.report.game).eq(["0.74", "0.76"]));
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// To spread the work over machines, hand out the [`pending`](Self::pending) groups, run each
/// there as a survey of its own without a file, and [`record`](Self::record) the results here.
/// They travel as lines of text.
pub struct Survey<'a> {
    context: &'a Context,
    games: Vec<Listed>,
    results: HashMap<String, SurveyResult>,
    /// The games that need nothing more in this run.
    settled: HashSet<String>,
    /// How many of the listed games the file had settled.
    resumed: usize,
    file: Option<ResultsFile>,
    _memory: Reservation,
}

impl<'a> Survey<'a> {
    /// Plans a survey up to the context's [`max_heap`](crate::Limits::max_heap).
    ///
    /// In a code, `?` stands for every digit 0-7. A game that is listed twice counts once.
    /// Results are saved in the file `out`, which stays locked while the survey lives. The games
    /// that it already holds, proved or searched as far, are not computed again. It holds results
    /// of normal play or of [`misere`](Options::misere) play, never both.
    pub fn new(
        context: &'a Context,
        families: &[impl AsRef<str>],
        out: Option<&Path>,
    ) -> Result<Self> {
        let misere = context.options.misere;
        if !convention::is_normal_or_misere(&context.options) {
            return Err(Error::input("a survey finds periods for normal and misère play only"));
        }
        if context.checkpoint.is_some() {
            return Err(Error::input(
                "a survey resumes from its results file, and takes no checkpoint",
            ));
        }
        let (games, _memory) = families::expand(context, families)?;
        let (file, saved) =
            out.map(|path| ResultsFile::open(path, misere, &context.budget)).transpose()?.unzip();
        let results: HashMap<_, _> =
            saved.into_iter().flatten().map(|saved| (saved.report.game.clone(), saved)).collect();
        let max = context.options.limits.max_heap;
        let answered = results.values().filter(|saved| saved.answers(max));
        let settled: HashSet<_> = answered.map(|saved| saved.report.game.clone()).collect();
        let resumed = games.iter().filter(|game| settled.contains(&game.name)).count();
        Ok(Self { context, games, results, settled, resumed, file, _memory })
    }

    /// The games that are still to do. Those in one group share their work, so keep it whole.
    pub fn pending(&self) -> Vec<Vec<String>> {
        let games = self.games.iter().filter(|game| !self.settled.contains(&game.name));
        // Without a bound, a table that was inherited would go further than a fresh one.
        families::group(games, self.context.options.limits.max_heap.is_some())
    }

    /// The results that need no more work, in the order in which the games were listed.
    pub fn results(&self) -> impl Iterator<Item = &SurveyResult> {
        let settled = self.games.iter().filter(|game| self.settled.contains(&game.name));
        settled.map(|game| &self.results[&game.name])
    }

    /// Computes the pending games. `each` hears of every result once it is saved, on this thread.
    ///
    /// A game that fails gets a result with an [`error`](SurveyResult::error), and stops no
    /// other. The run fails if it is cancelled, if the file cannot be written, or if `each` does.
    pub fn run(&mut self, mut each: impl FnMut(&SurveyResult) -> Result<()>) -> Result<()> {
        let (context, groups, done) = (self.context, self.pending(), self.results().count());
        workers::run(context, groups, done, &mut |result| each(self.record(result)?))
    }

    /// Saves a result, and returns what now stands for its game. A failure, or a search that went
    /// less far, does not displace what was known.
    pub fn record(&mut self, result: SurveyResult) -> Result<&SurveyResult> {
        let result = result.in_survey(self.context.options.misere)?;
        let game = result.report.game.clone();
        let earlier = self.results.get(&game);
        let result = result.spelt(&self.context.budget).after(earlier);
        if let Some(file) = self.file.as_mut().filter(|_| earlier != Some(&result)) {
            file.append(&result)?;
        }
        self.settled.insert(game.clone());
        Ok(self.results.entry(game).insert_entry(result).into_mut())
    }

    /// The [`results`](Self::results) so far, counted by their standing, in a sentence or two.
    pub fn summary(&self) -> String {
        let sound = || self.results().filter(|it| it.error.is_none()).map(|it| &it.report);
        let with = |status| sound().filter(move |report| report.status == status);
        let mut summary = format!(
            "{}: {} proved, {} observed, {} with no period, {} failed",
            text::count(self.results().count(), "game"),
            with(PeriodStatus::Proved).count(),
            with(PeriodStatus::Observed).count(),
            with(PeriodStatus::None).count(),
            self.results().filter(|result| result.error.is_some()).count(),
        );
        if self.resumed > 0 {
            summary += &format!("; {} from the file", self.resumed);
        }
        let periods =
            with(PeriodStatus::Proved).filter_map(|it| Some((it.period.as_ref()?, &it.game)));
        if let Some((period, game)) = periods.min_by_key(|&(period, _)| Reverse(period)) {
            let (period, game) = (text::short(period), text::brief(game));
            summary += &format!(". The longest proved period is {period}, of {game}");
        }
        summary + "."
    }

    /// Leaves the file with one line for each game, and returns the [`results`](Self::results).
    /// Dropping a survey tidies the file too, but cannot tell of a failure.
    pub fn finish(mut self) -> Result<Vec<SurveyResult>> {
        self.file.as_mut().map_or(Ok(()), ResultsFile::tidy)?;
        Ok(self.results().cloned().collect())
    }
}

impl fmt::Debug for Survey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survey").field("games", &self.games.len()).finish_non_exhaustive()
    }
}
