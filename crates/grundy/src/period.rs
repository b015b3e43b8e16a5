//! The period of a game on one heap.

mod long_search;

use grundy_core::{
    Budget, Error, Period, PeriodSearch, Periodicity, Result, UBig, WindowReport, text,
};
use serde::{Deserialize, Serialize};

use crate::{Context, Natural, convention};

/// The standing of a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PeriodStatus {
    /// A theorem shows that it holds for every heap.
    Proved,
    /// It fits every heap that was computed.
    Observed,
    /// No period was seen.
    None,
}

/// g(n + period) = g(n) + saltus for every n >= preperiod, with both as small as can be. In misère play g
/// is the map from heaps to the [`Quotient`](crate::Quotient), and the saltus is 0.
///
/// It displays and serialises as `grundy period` prints it. A program that relies on the
/// period takes it from [`proved`](Self::proved).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PeriodReport {
    /// The game's name.
    pub game: String,
    /// Whether there is a period, and whether it is proved.
    pub status: PeriodStatus,
    /// The least period.
    pub period: Option<Natural>,
    /// The first heap from which it holds.
    pub preperiod: Option<Natural>,
    /// What each period adds to the values.
    pub saltus: Option<Natural>,
    /// The largest heap computed.
    pub computed: u64,
    /// What proves it. It completes the words "proved by".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theorem: Option<String>,
    /// The rare heaps and the witness depth, if the search went on in a window.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<WindowReport>,
    /// Whether it is about misère play.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub misere: bool,
    /// In misère play, the order of the quotient of the heaps that were computed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<u64>,
}

impl PeriodReport {
    pub(crate) fn new(game: String, search: PeriodSearch) -> Self {
        let (status, found, theorem) = match search.periodicity {
            Periodicity::Proved { period, theorem } => {
                (PeriodStatus::Proved, Some(period), Some(theorem))
            }
            Periodicity::Observed(period) => (PeriodStatus::Observed, Some(period), None),
            Periodicity::Unknown => (PeriodStatus::None, None, None),
        };
        let field = |pick: fn(&Period) -> &UBig| found.as_ref().map(|p| Natural(pick(p).clone()));
        Self {
            game,
            status,
            period: field(|period| &period.length),
            preperiod: field(|period| &period.preperiod),
            saltus: field(|period| &period.saltus),
            computed: search.computed,
            theorem,
            window: search.window,
            misere: false,
            order: None,
        }
    }
}

impl Context {
    /// Looks for the period of a game on one heap, up to [`Limits::max_heap`](crate::Limits).
    pub fn period(&self, game: &str) -> Result<PeriodReport> {
        self.period_within(game, Budget::clone)
    }

    /// The same, with the budget that `narrow` makes of the question's.
    pub(crate) fn period_within(
        &self,
        game: &str,
        narrow: impl FnOnce(&Budget) -> Budget,
    ) -> Result<PeriodReport> {
        self.period_and_pace(game, narrow).map(|(report, _)| report)
    }

    /// The same, and the search's [`pace`](PeriodSearch::pace).
    fn period_and_pace(
        &self,
        game: &str,
        narrow: impl FnOnce(&Budget) -> Budget,
    ) -> Result<(PeriodReport, Option<u64>)> {
        if !convention::is_normal_or_misere(&self.options) {
            return Err(Error::input("periods are found for normal and misère play only")
                .with_remedy("`table` shows the other endings"));
        }
        let game = self.game(game)?;
        #[cfg(feature = "files")]
        if matches!(game.rules().axes(), grundy_core::Axes::Heap(_)) {
            self.resume([&*game])?;
        }
        let name = game.rules().name();
        if self.options.misere {
            let quotient = self.ask(|budget| self.heap_quotient(&game, &narrow(budget)))?;
            self.stop_of(&quotient).inspect(|cause| self.budget.note(cause));
            let order = Some(quotient.elements.len() as u64);
            let report = PeriodReport::new(name, quotient.search);
            return Ok((PeriodReport { misere: true, order, ..report }, None));
        }
        match self.ask(|budget| game.period(&narrow(budget)))? {
            Some(search @ PeriodSearch { pace, .. }) => Ok((PeriodReport::new(name, search), pace)),
            None => Err(Error::input(format!(
                "{} is not a game on one heap, so it has no period",
                text::quoted(&name)
            ))
            .with_remedy("try `table` or `pattern`")),
        }
    }
}
