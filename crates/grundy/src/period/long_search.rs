//! Takes the search for a period past its default, where a window makes heaps cheap.
//!
//! Nothing in the first heaps tells which of those games will repeat: 4.404 has no long near-repeat
//! in millions of heaps, and yet falls into a period of 145. So only the cost decides.

use grundy_core::{Budget, MINUTE, Result, Setting, text};

use crate::allowance::LONG_RUN;
use crate::{Context, PeriodReport};

/// A heap to go on to, if the work from heap 0 is at most `work`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Goal {
    heap: u64,
    work: u64,
}

const GOAL: Goal = Goal { heap: 10_u64.pow(10), work: LONG_RUN };
/// Only work that is being saved may take this long unasked.
const SAVED_GOAL: Goal = Goal { heap: 10_u64.pow(12), work: 60 * MINUTE };

impl Context {
    // Hidden, since only the command has somebody watching who can interrupt it.
    #[doc(hidden)]
    pub fn period_at_length(&self, game: &str) -> Result<PeriodReport> {
        self.period_towards(game, self.goals())
    }

    /// The furthest first.
    fn goals(&self) -> &'static [Goal] {
        let limits = self.budget.limits();
        match self.budget.journal() {
            _ if limits.max_heap.is_some() || limits.steps.is_some() => &[],
            Some(_) => &[SAVED_GOAL, GOAL],
            None => &[GOAL],
        }
    }

    /// Searches as usual, and then on to the first of `goals` that is within its work.
    fn period_towards(&self, game: &str, goals: &[Goal]) -> Result<PeriodReport> {
        let (first, pace) = self.period_and_pace(game, Budget::clone)?;
        let Some(pace) = pace else { return Ok(first) };
        let work_of = |heaps: u64| pace.saturating_mul(heaps.div_ceil(1_000_000));
        let goal = goals.iter().find(|goal| work_of(goal.heap) <= goal.work);
        let Some(goal) = goal.filter(|goal| goal.heap > first.computed) else { return Ok(first) };
        self.budget.note(&format!(
            "no period by heap {}; going on to heap {}, which is about {} of work for one core; \
             {} sets another end",
            first.computed,
            goal.heap,
            text::count(work_of(goal.heap - first.computed).div_ceil(MINUTE), "minute"),
            self.budget.spell(Setting::MaxHeap),
        ));
        // A late rare heap can make the rest far dearer, or need more memory than there is.
        let further = self.budget.changing(|limits| limits.max_heap = Some(goal.heap));
        match self.period_within(game, |_| further.allowing(2 * goal.work)) {
            Err(error) if error.is_limit() => {
                self.budget.warn(&error);
                Ok(first)
            }
            found => found,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, Mutex};

    use grundy_core::Watcher;

    use super::*;
    use crate::{Options, PeriodStatus};

    #[derive(Default)]
    struct Notes(Mutex<Vec<String>>);

    impl Watcher for Notes {
        fn note(&self, text: &str) {
            self.0.lock().unwrap().push(text.into());
        }
    }

    fn context(change: impl FnOnce(&mut Options)) -> Context {
        let mut options = Options::default();
        change(&mut options);
        Context::new(options).unwrap()
    }

    /// Its searches are in a window soon, and stop after one slice there.
    fn brief() -> Context {
        context(|options| (options.limits.steps, options.limits.memory) = (Some(300_000), 1 << 21))
    }

    /// The answer and the notes, with a minute of work for each goal.
    fn search(game: &str, heaps: &[u64]) -> (PeriodReport, Vec<String>) {
        let notes = Arc::new(Notes::default());
        let goals: Vec<Goal> = heaps.iter().map(|&heap| Goal { heap, work: MINUTE }).collect();
        let report = brief().watched_by(notes.clone()).period_towards(game, &goals).unwrap();
        (report, notes.0.lock().unwrap().clone())
    }

    #[test]
    fn a_cheap_game_goes_on_to_its_proof() {
        let (report, notes) = search("0.454", &[300_000_000]);
        let expected = (Some(60_620_715.into()), Some(160_949_019.into()));
        assert_eq!(report.status, PeriodStatus::Proved);
        assert_eq!((report.period, report.preperiod), expected);
        assert!(notes.len() == 1 && notes[0].contains("going on to heap 300000000"), "{notes:?}");
    }

    #[test]
    fn an_open_game_ends_at_the_first_goal_within_its_work() {
        let (report, _) = search("0.167", &[1 << 40, 45_000_000, 44_000_000]);
        assert_eq!((report.status, report.computed), (PeriodStatus::None, 45_000_000));
    }

    #[test]
    fn nothing_is_added_without_a_window_or_a_goal_ahead() {
        let cases = [("0.007", 500_000), ("0.77", 500_000), ("0.167", 1 << 40), ("0.167", 100)];
        for (game, heap) in cases {
            assert_eq!(search(game, &[heap]), (brief().period(game).unwrap(), vec![]), "{game}");
        }
    }

    #[test]
    fn a_limit_on_the_way_leaves_the_first_answer() {
        /// Takes all the memory that is free when the search goes on.
        struct Hog(Budget, Notes);
        impl Watcher for Hog {
            fn note(&self, text: &str) {
                std::mem::forget(self.0.reserve("a hog", self.0.free_memory()).unwrap());
                self.1.note(text);
            }
        }
        let context = brief();
        let hog = Arc::new(Hog(context.budget.clone(), Notes::default()));
        let goal = Goal { heap: 300_000_000, work: MINUTE };
        let report = context.watched_by(hog.clone()).period_towards("0.167", &[goal]);
        assert_eq!(report, brief().period("0.167"));
        let notes = hog.1.0.lock().unwrap();
        assert!(notes.len() == 2 && notes[1].contains("past the limit of 2M"), "{notes:?}");
    }

    #[test]
    fn a_limit_that_was_given_stands() {
        assert_eq!(context(|_| ()).goals(), [GOAL]);
        assert_eq!(context(|options| options.limits.max_heap = Some(9)).goals(), []);
        assert_eq!(context(|options| options.limits.steps = Some(9)).goals(), []);
    }

    #[cfg(feature = "files")]
    #[test]
    fn only_saved_work_goes_furthest() {
        let folder = tempfile::tempdir().unwrap();
        let saving = context(|options| options.checkpoint = Some(folder.path().join("saved")));
        assert_eq!(saving.goals(), [SAVED_GOAL, GOAL]);
    }
}
