//! A program written against the first release. It names every public item of it, and has to
//! compile and pass unchanged: add to it at a release, and never edit it to suit a change.

#![allow(clippy::type_complexity, reason = "the signatures are spelt out")]

use std::fmt::{Binary, Debug, Display};
use std::hash::Hash;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use grundy::*;
use serde::Serialize;

type Words<'a> = &'a [String];

/// Each type has each of the traits.
macro_rules! implement {
    ($($type:ty),+: [$($bound:tt)+]) => {{
        fn holds<T: $($bound)+>() {}
        $(holds::<$type>();)+
    }};
}

/// The type has these fields.
macro_rules! fields {
    ($type:ty { $($field:ident: $holds:ty),+ }) => {
        $(let _: fn($type) -> $holds = |it| it.$field;)+
    };
}

/// The type has these methods, which take the given arguments after `self`.
macro_rules! methods {
    ($type:ty { $($name:ident($($argument:ident: $takes:ty),*) -> $gives:ty;)+ }) => {
        $(#[allow(unused_mut)]
        let _ = |it: $type, $($argument: $takes),*| {
            let _: $gives = it.$name($($argument),*);
        };)+
    };
}

/// What nearly every answer is.
trait Data: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Data
    for T
{
}

#[test]
fn types_keep_their_traits() {
    implement!(GameInfo, Check, Counterexample, Claim, ValuedOption, Pattern, Hints, Prediction,
        PeriodReport, Solution, Detail, WinningMove, Row: [Data + Serialize]);
    implement!(CheckStatus, PatternStatus, Covers, PeriodStatus: [Data + Copy + Hash + Serialize]);
    implement!(Integer, Natural, Coordinate: [Data + Hash + Display + Serialize]);
    implement!(Outcome, Player, Problem: [Data + Copy + Hash]);
    implement!(Guess<'static>, ErrorKind: [Data + Copy]);
    implement!(Options, Limits: [Data + Default]);
    implement!(Integer, Natural, Nimber: [Ord]);
    implement!(Natural, Nimber: [Data + Default + Hash + From<u64>]);
    implement!(Natural: [for<'a> From<&'a Nimber>]);
    implement!(Nimber, Problem: [FromStr<Err = Error> + Display]);
    implement!(Nimber: [Binary + Sum + Product + AddAssign + MulAssign]);
    implement!(Nimber: [for<'a> AddAssign<&'a Nimber> + for<'a> MulAssign<&'a Nimber>]);
    implement!(Nimber, &Nimber: [Add<Output = Nimber> + Mul<Output = Nimber>]);
    implement!(Outcome, Detail, Match: [Display + Debug]);
    implement!(Error: [Data + std::error::Error]);
    implement!(Halt: [Debug + From<Error> + Send + Sync]);
    implement!(Progress: [Copy + Debug + Send + Sync]);
    implement!(Budget: [Clone + Debug + Default + Send + Sync]);
    implement!(Context: [Debug + Default]);
    implement!(Table: [Debug + Iterator<Item = Result<Row>>]);
    implement!(Solver<Half>: [Send + Sync]);
    implement!(Search<Half>: [Debug + Send + Sync]);
}

#[test]
fn structs_keep_their_fields() {
    type Details = Vec<(&'static str, Detail)>;
    fields!(GameInfo { name: &'static str, group: &'static str, rules: &'static str,
        position: &'static str, method: &'static str, example: &'static str });
    fields!(Check { game: String, status: CheckStatus, checked: u64, standing: Option<String>,
        counterexample: Option<Counterexample> });
    fields!(Counterexample { position: Vec<Integer>, actual: Claim, guessed: Claim,
        options: Vec<ValuedOption>, more_options: bool });
    fields!(ValuedOption { text: String, value: Claim });
    fields!(Options {
        limits: Limits,
        moves: usize,
        outcome_only: bool,
        explain: bool,
        misere: bool,
        draws: bool,
        every: bool,
        header: bool
    });
    fields!(Limits { threads: usize, memory: u64, max_heap: Option<u64>, steps: Option<u64> });
    fields!(Progress<'static> { unit: &'static str, done: u64, total: Option<u64>,
        note: &'static str });
    fields!(Pattern { game: String, status: PatternStatus, covers: Option<Covers>,
        formula: Option<String>, checked: u64, standing: String, period: Option<u64>,
        preperiod: Option<u64>, saltus: Option<i64>, notes: Vec<String>, hints: Option<Hints> });
    fields!(Hints { values: Vec<Natural>, losing: Vec<Vec<Integer>>, gaps: Vec<Natural>,
        oeis: Vec<String> });
    fields!(Prediction { position: Vec<Integer>, outcome: Outcome, value: Option<Natural> });
    fields!(PeriodReport { game: String, status: PeriodStatus, period: Option<Natural>,
        preperiod: Option<Natural>, saltus: Option<Natural>, computed: u64,
        theorem: Option<String> });
    fields!(Solution { outcome: Outcome, value: Option<Nimber>, details: Details,
        winning_move_count: Option<Natural>, winning_moves: Vec<WinningMove>,
        explanation: Vec<String> });
    fields!(Row { position: Vec<Coordinate>, value: Option<Nimber>, outcome: Outcome,
        details: Details });
}

#[test]
fn enums_keep_their_variants() {
    // These two may be matched without a wildcard.
    let _ = |(Outcome::N | Outcome::P | Outcome::D), (Player::First | Player::Second)| ();
    let _ = [Guess::File, Guess::Value, Guess::Losing].map(|guess| guess(""));
    let _ = [CheckStatus::Fits, CheckStatus::Counterexample];
    let _ = [PatternStatus::Proved, PatternStatus::Fits, PatternStatus::None];
    let _ = [PeriodStatus::Proved, PeriodStatus::Observed, PeriodStatus::None];
    let _ = [Covers::Value, Covers::Outcome];
    let _ = [ErrorKind::Input, ErrorKind::Limit, ErrorKind::Interrupted, ErrorKind::Io];
    let _ = [Detail::Number(Natural::from(1)), Detail::Text(String::new()), Detail::Unknown];
    let _ = |value: Integer| [Claim::Value(value), Claim::Losing(true)];
    let _: [Result<(), Halt>; 2] = [Flow::Err(Halt::Enough), Err(Halt::Failed(Error::input("")))];
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn(&str) -> Result<Solution> = solve;
    let _: fn(&str) -> Result<PeriodReport> = period;
    let _: fn(&str) -> Result<GameInfo> = game;
    let _: fn() -> Vec<GameInfo> = games;
    let _: fn(&str) -> Result<Vec<String>> = words;
    let _: fn(Vec<Nimber>) -> Nimber = mex;
    let _: fn(u64, u64) -> u64 = nim_product;
    let _: fn(Options) -> Result<Context> = Context::new;
    let _: fn(Limits) -> Budget = Budget::new;
    let _: fn(&'static str, u64) -> Progress<'static> = Progress::new;
    let _: fn(bool) -> Outcome = Outcome::losing_if;
    let _: fn(ErrorKind, String) -> Error = Error::new;
    let _: [fn(String) -> Error; 2] = [Error::input, Error::limit];
    methods!(Context { watched_by(watcher: Arc<dyn Watcher>) -> Context; });
    methods!(&Context {
        options() -> &Options;
        add_file(path: &str, contents: &str) -> ();
        add_file(path: &str, contents: Vec<u8>) -> ();
        open(game: &str) -> Result<String>;
        solve(position: Words) -> Result<Solution>;
        table(game: &str, ranges: Words) -> Result<Table<'_>>;
        period(game: &str) -> Result<PeriodReport>;
        pattern(game: &str, ranges: Words) -> Result<Pattern>;
        check(game: &str, guess: Guess, ranges: Words) -> Result<Check>;
        play(position: Words) -> Result<Match<'_>>;
        judge(problem: Problem, input: &str) -> Result<String>;
    });
    methods!(&Match {
        rules() -> Vec<String>;
        position() -> Vec<String>;
        to_move() -> Player;
        winner() -> Result<Option<Player>>;
        moves(limit: usize) -> Result<(Vec<String>, bool)>;
        hint() -> Result<(Outcome, String)>;
        moves_made() -> usize;
    });
    methods!(&mut Match { play(typed: &str) -> Result<String>; play_best() -> Result<String>;
        undo() -> bool; });
    methods!(&Table { game() -> String; coordinates() -> &[String];
        ranges() -> Vec<RangeInclusive<Coordinate>>; });
    methods!(&Pattern { python() -> Option<String>; cpp() -> Option<String>;
        at(position: Words) -> Result<Prediction>; });
    methods!(&WinningMove { text() -> &str; after() -> Vec<&str>; });
    methods!(&Coordinate { to_i64() -> Option<i64>; name() -> Option<&str>; });
    methods!(&Integer { to_i64() -> Option<i64>; });
    methods!(&Natural { to_u64() -> Option<u64>; });
    methods!(&Nimber { is_zero() -> bool; to_u64() -> Option<u64>; bit_len() -> usize;
        inverse() -> Option<Nimber>; sqrt() -> Nimber; pow(exponent: u64) -> Nimber; });
    methods!(Player { opponent() -> Player; });
    methods!(Outcome { letter() -> &'static str; });
    methods!(&Error { kind() -> ErrorKind; is_limit() -> bool; });
    methods!(Error { at(place: &str) -> Error; at(place: usize) -> Error; });
    methods!(Progress { of(total: u64) -> Progress; note(note: &'static str) -> Progress; });
    methods!(Budget { watched_by(watcher: Arc<dyn Watcher>) -> Budget; });
    methods!(&Budget {
        with_limits(limits: Limits) -> Budget;
        limits() -> &Limits;
        check() -> Result<()>;
        report(progress: Progress) -> Result<()>;
        free_memory() -> u64;
    });
}

/// Take at most half of the heap. It overrides every method of both traits.
struct Half;

impl Game for Half {
    type Position = u32;

    fn for_each_option(&self, &n: &u32, budget: &Budget, visit: &mut Visit<'_, u32>) -> Flow {
        budget.check()?;
        (1..=n / 2).try_for_each(|take| visit(&[n - take]))
    }

    fn label(&self, n: &u32) -> String {
        n.to_string()
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        0
    }
}

impl Searchable for Half {
    type Position = u32;

    fn moves(&self, &n: &u32, visit: &mut dyn FnMut(u32)) {
        (1..=n / 2).for_each(|take| visit(n - take));
    }

    fn components(&self, n: u32, visit: &mut dyn FnMut(u32)) {
        visit(n);
    }

    fn canonical(&self, n: u32) -> u32 {
        n
    }

    fn size(&self, &n: &u32) -> usize {
        n as usize
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        0
    }
}

/// Take any number. It has only what the traits require.
struct Any;

impl Game for Any {
    type Position = std::rc::Rc<u8>;

    fn for_each_option(
        &self,
        n: &Self::Position,
        _: &Budget,
        visit: &mut Visit<Self::Position>,
    ) -> Flow {
        (0..**n).try_for_each(|left| visit(&[left.into()]))
    }
}

/// Its position need not be `Debug`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap(u8);

impl Searchable for Any {
    type Position = Heap;

    fn moves(&self, from: &Heap, visit: &mut dyn FnMut(Heap)) {
        (0..from.0).map(Heap).for_each(visit);
    }
}

impl Watcher for Any {}

#[test]
fn outside_games_are_solved() -> Result<()> {
    let budget = Budget::default().watched_by(Arc::new(Any));
    let (mut solver, mut search) = (Solver::new(Half), Search::new(Half, &budget)?);
    let values: [Nimber; 2] = [solver.value(&10, &budget)?, search.value(&10)?];
    assert_eq!(values, [5.into(), 5.into()]);
    let winning: (Vec<Vec<u32>>, Vec<u32>) =
        (solver.winning_moves(&10, &budget)?, search.winning_moves(&10)?);
    assert_eq!(winning, (vec![vec![7]], vec![7]));
    assert!(search.has_value(&7, &Nimber::ZERO)? && search.nodes() > 0u64);

    assert_eq!(Solver::new(Any).value(&6.into(), &budget)?, 6.into());
    assert_eq!(Search::new(Any, &budget)?.value(&Heap(6))?, 6.into());
    let game: &dyn Game<Position = u32> = &Half;
    assert_eq!((game.label(&3), Any.label(&3.into())), ("3".into(), "3".into()));
    Ok(())
}

/// Cancels the work that it first hears of.
#[derive(Default)]
struct Impatient(AtomicBool);

impl Watcher for Impatient {
    fn progress(&self, _: &Progress<'_>) {
        self.0.store(true, Relaxed);
    }

    fn note(&self, _: &str) {}

    fn cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

#[test]
fn a_budget_counts_steps_and_memory_and_is_cancelled() -> Result<()> {
    let budget = Budget::default();
    let mut steps = budget.steps(1000);
    steps.take()?;
    steps.take_many(900)?;
    assert!(steps.take_many(1 << 50).unwrap_err().is_limit());

    let (free, mut memory) = (budget.free_memory(), budget.reserve("a test", 100)?);
    memory.resize(200)?;
    memory.grow(50)?;
    assert_eq!((memory.bytes(), budget.free_memory()), (250, free - 250));

    let context = Context::default().watched_by(Arc::new(Impatient::default()));
    let error =
        context.table("0.6", &["0..1e9"]).and_then(Result::<Vec<_>>::from_iter).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    Ok(())
}

#[test]
fn questions_are_answered() -> Result<()> {
    let (context, solution) = (Context::default(), solve("nim 13 12 8")?);
    assert_eq!(context.solve(&solution.winning_moves[0].after())?.outcome, Outcome::P);
    assert_eq!(period("0.07")?.period, Some(34.into()));
    assert_eq!(context.pattern("subtract:2..5", &[""; 0])?.at(&["1e30"])?.outcome, Outcome::P);
    assert_eq!(context.check("nim", Guess::Value("n"), &["0..9"])?.status, CheckStatus::Fits);
    assert_eq!(context.judge("poj2234".parse()?, "2 45 45")?, "No\n");
    assert_eq!(context.play(&["nim", "3"])?.play_best()?, "heap 1: 3 -> 0");

    // An answer does not depend on how it was asked for.
    let mut options = Options::default();
    options.outcome_only = true;
    assert_eq!(Context::new(options)?.solve(&["nim", "13", "12", "8"])?, solution);
    Ok(())
}

#[test]
#[cfg(all(feature = "files", feature = "plot", feature = "threads"))]
fn plots_checkpoints_and_surveys() -> Result<()> {
    use std::path::{Path, PathBuf};

    implement!(PlotFormat: [Data + Copy + Hash + FromStr<Err = Error>]);
    implement!(SurveyResult: [Data + Display + Serialize + FromStr<Err = Error>]);
    implement!(Survey: [Debug]);
    fields!(Options { checkpoint: Option<PathBuf> });
    fields!(SurveyResult { report: PeriodReport, error: Option<Error> });
    methods!(&Survey { pending() -> Vec<Vec<String>>; });
    methods!(&mut Survey { record(result: SurveyResult) -> Result<&SurveyResult>; });
    methods!(Survey { finish() -> Result<Vec<SurveyResult>>; });
    let _: fn(String, Error) -> SurveyResult = SurveyResult::failed;

    let (context, [svg, _, dot]) =
        (Context::default(), [PlotFormat::Svg, PlotFormat::Png, PlotFormat::Dot]);
    let pictures: [Vec<u8>; 2] =
        [context.plot(&["nim", "0..5"], svg)?, context.plot_game_graph(&["nim", "2"], dot)?];
    assert!(pictures[0].starts_with(b"<") && pictures[1].starts_with(b"digraph"));
    let mut survey = Survey::new(&context, &["0.77"], None::<&Path>)?;
    survey.run(|_: &SurveyResult| Ok(()))?;
    assert!(survey.results().map(|result| &result.report).eq([&period("0.77")?]));
    context.save()
}
