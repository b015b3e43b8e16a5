//! The result of one game, and the line of JSON that stores it.

use std::fmt;
use std::str::FromStr;

use grundy_core::{Budget, Error, ErrorKind, PeriodSearch, Periodicity, Result, Setting};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::{Natural, PeriodReport, PeriodStatus};

/// The version of the format of a line. Format 1 had no checksum.
const FORMAT: u64 = 2;
/// That of a line about misère play, so that a release without it does not take it for normal play.
const MISERE_FORMAT: u64 = 3;

/// What a survey found for one game.
///
/// It displays and serialises as its line in the results file, and parses from that again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyResult {
    /// The period. After a failure it is what an earlier run found, or else empty.
    pub report: PeriodReport,
    /// Why the last attempt failed, if it did.
    pub error: Option<Error>,
    /// The bound that the search was given; `None` is the default amount of work.
    max: Option<u64>,
}

impl SurveyResult {
    pub(super) fn found(report: PeriodReport, max: Option<u64>) -> Self {
        // A quotient that a limit has stopped short of the bound may yet go further.
        let max =
            max.filter(|&max| !report.misere || report.theorem.is_some() || report.computed >= max);
        Self { report, error: None, max }
    }

    /// The result of a game whose work was lost, as when it kept crashing its machine.
    pub fn failed(game: impl Into<String>, error: Error) -> Self {
        let nothing = PeriodSearch::new(Periodicity::Unknown, 0);
        Self { report: PeriodReport::new(game.into(), nothing), error: Some(error), max: Some(0) }
    }

    /// Refuses a result about the other play.
    pub(super) fn of_play(self, misere: bool) -> Result<Self> {
        let (own, remedy) = match (self.report.misere, misere) {
            (true, false) => ("misère", "name another file, or add "),
            (false, true) => ("normal", "name another file, or leave out "),
            _ => return Ok(self),
        };
        Err(Error::input(format!("this result is of {own} play, and the survey is not"))
            .with_remedy(remedy + Setting::Misere))
    }

    /// The same for a new result. A mere failure is about either play.
    pub(super) fn in_survey(mut self, misere: bool) -> Result<Self> {
        self.report.misere |= misere && self.error.is_some() && self.report.computed == 0;
        self.of_play(misere)
    }

    /// The same with its error as a line keeps it: one text, in the words of the front end.
    pub(super) fn spelt(self, budget: &Budget) -> Self {
        let plain = |error: Error| {
            let kind = if error.is_limit() { ErrorKind::Limit } else { ErrorKind::Input };
            Error::new(kind, budget.spelt(&error))
        };
        Self { error: self.error.map(plain), ..self }
    }

    fn is_proved(&self) -> bool {
        self.report.status == PeriodStatus::Proved
    }

    /// Whether a search under the bound `max` would add nothing.
    pub(super) fn answers(&self, max: Option<u64>) -> bool {
        let searched = self.report.computed.max(self.max.unwrap_or(0));
        let is_empty = self.error.is_some() && searched == 0;
        self.is_proved() || (!is_empty && max.map_or(self.max.is_none(), |max| searched >= max))
    }

    /// The CRC-32 of the fields as a JSON list. It depends on what they say, not on how a line
    /// spells them, so a file may pass through other tools.
    fn checksum(&self) -> String {
        let PeriodReport { game, status, period, preperiod, saltus, computed, theorem, .. } =
            &self.report;
        let (error, kind) = self.failure().unzip();
        let max = self.max.map(Natural::from);
        let fields = (game, status, period, preperiod, saltus, computed, theorem, error, kind, max);
        let list = match self.report.misere {
            true => serde_json::to_vec(&(fields, self.report.order)),
            false => serde_json::to_vec(&fields),
        };
        let list = list.expect("numbers and strings are JSON");
        format!("crc32:{:08x}", crc32fast::hash(&list))
    }

    /// The message and the kind of the error.
    fn failure(&self) -> Option<(String, &'static str)> {
        let error = self.error.as_ref()?;
        Some((error.to_string(), if error.is_limit() { "limit" } else { "input" }))
    }

    /// This result, with what an `earlier` one knew better.
    pub(super) fn after(self, earlier: Option<&Self>) -> Self {
        match earlier {
            Some(earlier) if earlier.is_proved() => earlier.clone(),
            Some(earlier) if self.error.is_some() => Self { error: self.error, ..earlier.clone() },
            Some(earlier)
                if !self.is_proved() && earlier.report.computed > self.report.computed =>
            {
                Self { report: earlier.report.clone(), ..self }
            }
            _ => self,
        }
    }
}

impl Serialize for SurveyResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            report: &'a PeriodReport,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<String>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error_kind: Option<&'static str>,
            max: Option<Natural>,
            format: u64,
            checksum: String,
        }
        let (error, error_kind) = self.failure().unzip();
        let (report, max, checksum) = (&self.report, self.max.map(Natural::from), self.checksum());
        let format = if report.misere { MISERE_FORMAT } else { FORMAT };
        Line { report, error, error_kind, max, format, checksum }.serialize(serializer)
    }
}

impl fmt::Display for SurveyResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for SurveyResult {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let line: Value = serde_json::from_str(line).unwrap_or_default();
        match line["format"].as_u64() {
            Some(format @ 1..=MISERE_FORMAT) => {
                let result = read(&line).ok_or_else(|| {
                    Error::input("this result is damaged").with_remedy("delete the line")
                })?;
                let checksum = &line["checksum"];
                if (format > 1 || !checksum.is_null()) && *checksum != result.checksum() {
                    return Err(Error::input(
                        "this result is damaged or was edited, as its checksum does not match",
                    )
                    .with_remedy("delete the line to have the game computed again"));
                }
                Ok(result)
            }
            Some(newer) if newer > MISERE_FORMAT => Err(Error::input(format!(
                "this result has format {newer}, and this release reads up to {MISERE_FORMAT}"
            ))
            .with_remedy("upgrade grundy")),
            _ => Err(Error::input("this is no result of a survey")
                .with_remedy("delete the line if it is damaged, or name another file")),
        }
    }
}

fn read(line: &Value) -> Option<SurveyResult> {
    // The inner `None` is a null.
    let natural = |name: &str| match line.get(name)? {
        Value::Null => Some(None),
        Value::String(digits) => Some(Some(Natural(digits.parse().ok()?))),
        number => Some(Some(number.as_u64()?.into())),
    };
    let status = PeriodStatus::deserialize(&line["status"]).ok()?;
    let part = |name| natural(name).filter(|part| part.is_none() == (status == PeriodStatus::None));
    let report = PeriodReport {
        game: line["game"].as_str()?.into(),
        status,
        period: part("period")?,
        preperiod: part("preperiod")?,
        saltus: part("saltus")?,
        computed: natural("computed")??.to_u64()?,
        theorem: line["theorem"].as_str().map(String::from),
        window: Option::deserialize(&line["window"]).ok()?,
        misere: line["format"] == MISERE_FORMAT,
        order: line["order"].as_u64(),
    };
    let kind = if line["error_kind"] == "limit" { ErrorKind::Limit } else { ErrorKind::Input };
    let error = line["error"].as_str().map(|message| Error::new(kind, message));
    let max = natural("max")?.map(|max| u64::try_from(max.0)).transpose().ok()?;
    Some(SurveyResult { report, error, max })
}
