//! Every question, as a method that Python can call.

use std::path::PathBuf;
use std::rc::Rc;

use grundy::{Error, Guess, Match, Options, Player, Result, Row, Survey};
use grundy_core::limits::{bound, size, threads};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::{Origins, solution_json, to_json};
use crate::slow::SlowRules;
use crate::table;
use crate::worker::Worker;

/// The keyword options, with the numbers as text, so that they are read as flags are.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Settings {
    threads: Option<String>,
    memory: Option<String>,
    max: Option<String>,
    steps: Option<String>,
    moves: Option<String>,
    outcome_only: bool,
    explain: bool,
    misere: bool,
    draws: bool,
    every: bool,
    header: bool,
    graph_format: Option<String>,
    checkpoint: Option<PathBuf>,
}

impl Settings {
    fn options(self) -> Result<Options> {
        let read = |name: &str, text: Option<String>, read: fn(&str) -> Result<u64>| {
            text.map(|text| read(&text).map_err(|error| error.at(name))).transpose()
        };
        let mut options = Options::default();
        let limits = &mut options.limits;
        let cores = read("threads", self.threads, threads)?;
        limits.threads = cores.map_or(limits.threads, |cores| cores as usize);
        limits.memory = read("memory", self.memory, size)?.unwrap_or(limits.memory);
        limits.max_heap = read("max", self.max, bound)?;
        limits.steps = read("steps", self.steps, bound)?;
        let moves = read("moves", self.moves, bound)?;
        options.moves = moves.map_or(options.moves, |n| n.try_into().unwrap_or(usize::MAX));
        (options.outcome_only, options.explain) = (self.outcome_only, self.explain);
        (options.misere, options.draws, options.every) = (self.misere, self.draws, self.every);
        (options.header, options.checkpoint) = (self.header, self.checkpoint);
        options.graph_format = self.graph_format.map(|name| name.parse()).transpose()?;
        Ok(options)
    }
}

#[pyclass(frozen, module = "grundy._native")]
pub struct Context(Worker);

#[pymethods]
impl Context {
    #[new]
    fn new(
        py: Python<'_>,
        settings: Settings,
        files: Vec<(String, Vec<u8>)>,
        origins: Origins,
        slow_games: Vec<Py<PyAny>>,
        listener: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let worker = Worker::start(py, origins, listener, move |status| {
            let context = grundy::Context::new(settings.options()?)?;
            files.into_iter().for_each(|(path, bytes)| context.add_file(&path, bytes));
            for game in slow_games {
                context.add_game(Rc::new(SlowRules::new(game, status)?));
            }
            Ok(context)
        });
        worker.map(Self)
    }

    fn close(&self, py: Python<'_>) {
        self.0.close(py);
    }

    fn open(&self, game: String) -> PyResult<String> {
        self.0.run(move |state| state.context.open(&game))
    }

    fn solve(&self, positions: Vec<Vec<String>>) -> PyResult<Vec<String>> {
        self.0.run(move |state| {
            let mut memory = state.context.budget().reserve("the list of moves", 0)?;
            let solve = |(index, words): (usize, &Vec<String>)| match state.context.solve(words) {
                Err(error) if positions.len() > 1 => Err(error.at(format!("positions[{index}]"))),
                solution => solution_json(&solution?, &mut memory),
            };
            positions.iter().enumerate().map(solve).collect()
        })
    }

    fn table(&self, game: String, ranges: Vec<String>, dtype: String) -> PyResult<table::Parts> {
        self.0.run(move |state| table::fill(state.context, &game, &ranges, &dtype))
    }

    fn rows(&self, game: String, ranges: Vec<String>) -> PyResult<String> {
        self.0.run(move |state| {
            let table = state.context.table(&game, &ranges)?;
            table::shape(&table, table::ROW_BYTES, state.context)?;
            let named = table.ranges().is_empty();
            let rows: Vec<Row> = table.collect::<Result<_>>()?;
            to_json(&(named, rows))
        })
    }

    fn fold(&self, game: String, ranges: Vec<String>, width: Option<String>) -> PyResult<String> {
        self.0.run(move |state| {
            let width = width.map(|text| grundy_core::limits::exact(&text)).transpose();
            state.context.fold(&game, &ranges, width.map_err(|error| error.at("width"))?)
        })
    }

    fn period(&self, game: String) -> PyResult<String> {
        self.0.run(move |state| to_json(&state.context.period(&game)?))
    }

    fn quotient(&self, game: String) -> PyResult<String> {
        self.0.run(move |state| {
            let quotient = state.context.quotient(&game)?;
            to_json(&(&quotient, quotient.to_string()))
        })
    }

    fn pattern(
        &self,
        game: String,
        ranges: Vec<String>,
        at: Option<Vec<String>>,
    ) -> PyResult<String> {
        self.0.run(move |state| {
            let pattern = state.context.pattern(&game, &ranges)?;
            let at = at.filter(|_| pattern.formula.is_some()).map(|at| pattern.at(&at));
            to_json(&(&pattern, pattern.python(), pattern.cpp(), at.transpose()?))
        })
    }

    fn check(
        &self,
        game: String,
        guess: (String, String),
        ranges: Vec<String>,
    ) -> PyResult<String> {
        self.0.run(move |state| {
            let (kind, text) = guess;
            let guess = match kind.as_str() {
                "value" => Guess::Value(&text),
                "losing" => Guess::Losing(&text),
                _ => Guess::File(&text),
            };
            to_json(&state.context.check(&game, guess, &ranges)?)
        })
    }

    fn count(
        &self,
        game: String,
        ranges: Vec<String>,
        sums: (String, bool, Option<String>),
    ) -> PyResult<String> {
        self.0.run(move |state| {
            let ((heaps, unordered, modulus), mut counting) = (sums, grundy::Counting::default());
            let exact = |name: &str, text: &str| {
                grundy_core::limits::exact(text).map_err(|error| error.at(name))
            };
            (counting.heaps, counting.unordered) = (exact("heaps", &heaps)?, unordered);
            counting.modulus = modulus.map(|text| exact("mod", &text)).transpose()?;
            to_json(&state.context.count(&game, &ranges, counting)?)
        })
    }

    fn export(&self, rules: String, language: String) -> PyResult<String> {
        self.0.run(move |state| state.context.export(&rules, language.parse()?))
    }

    fn plot(&self, words: Vec<String>, format: String, graph: bool) -> PyResult<Vec<u8>> {
        self.0.run(move |state| match graph {
            true => state.context.plot_game_graph(&words, format.parse()?),
            false => state.context.plot(&words, format.parse()?),
        })
    }

    fn judge(&self, problem: String, input: Vec<u8>) -> PyResult<String> {
        self.0.run(move |state| {
            state.context.judge(problem.parse()?, &grundy_core::text::decode(input)?)
        })
    }

    // A game in progress.

    fn start_match(&self, words: Vec<String>) -> PyResult<()> {
        self.0.run(move |state| {
            state.game = Some(state.context.play(&words)?);
            Ok(())
        })
    }

    /// The position's words, its drawing, who is to move, and who has won.
    fn match_state(&self) -> PyResult<String> {
        let number = |player| if player == Player::First { 1 } else { 2 };
        self.with_match(move |game| {
            let (to_move, winner) = (number(game.to_move()), game.winner()?.map(number));
            to_json(&json!([game.position(), game.to_string(), to_move, winner]))
        })
    }

    fn moves(&self, limit: usize) -> PyResult<Vec<String>> {
        self.with_match(move |game| Ok(game.moves(limit)?.0))
    }

    fn hint(&self) -> PyResult<String> {
        self.with_match(|game| Ok(game.hint()?.1))
    }

    fn why(&self) -> PyResult<Vec<String>> {
        self.with_match(|game| game.why())
    }

    fn play(&self, typed: Option<String>) -> PyResult<String> {
        self.with_match(move |game| match typed {
            Some(typed) => game.play(&typed),
            None => game.play_best(),
        })
    }

    fn undo(&self) -> PyResult<bool> {
        self.with_match(|game| Ok(game.undo()))
    }

    // A survey in progress. Results travel as their lines.

    /// Returns the groups of games that are still to do.
    fn start_survey(
        &self,
        families: Vec<String>,
        out: Option<PathBuf>,
    ) -> PyResult<Vec<Vec<String>>> {
        self.0.run(move |state| {
            let survey = Survey::new(state.context, &families, out.as_deref())?;
            Ok(state.survey.insert(survey).pending())
        })
    }

    fn run_survey(&self) -> PyResult<()> {
        self.with_survey(|survey| survey.run(|_| Ok(())))
    }

    fn record(&self, lines: Vec<String>) -> PyResult<()> {
        self.with_survey(move |survey| {
            lines.iter().try_for_each(|line| survey.record(line.parse()?).map(drop))
        })
    }

    fn record_failure(&self, game: String, message: String) -> PyResult<()> {
        let failed = grundy::SurveyResult::failed(game, Error::limit(message));
        self.with_survey(move |survey| survey.record(failed).map(drop))
    }

    fn finish_survey(&self) -> PyResult<Vec<String>> {
        self.0.run(|state| {
            let results = state.survey.take().ok_or_else(not_started)?.finish()?;
            Ok(results.iter().map(ToString::to_string).collect())
        })
    }
}

impl Context {
    fn with_match<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Match) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.0.run(|state| job(state.game.as_mut().ok_or_else(not_started)?))
    }

    fn with_survey<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Survey) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.0.run(|state| job(state.survey.as_mut().ok_or_else(not_started)?))
    }
}

fn not_started() -> Error {
    Error::input("nothing has been started")
}
