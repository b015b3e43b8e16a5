//! Which picture a question asks for, and the values that go into it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use grundy_core::{
    AnyGame, Axes, Budget, Covers, Error, ErrorKind, IBig, Outcome, Period, Periodicity, Result,
    Setting, UBig, text, within_reach,
};
use grundy_plot::{Automaton, Axis, Caption, Cell, Map, Plotter, Series};
use grundy_prover::Prover;

use crate::proofs::proving;
use crate::table::{MOST_CELLS, ROW_WORK, read_ranges};
use crate::{Block, Context, Options, PlotFormat, catalogue, convention};

/// A chart looks for its period among the heaps that it shows, but at least among so many.
const PERIOD_HEAPS: u64 = 1_000;

type Ranges = Vec<RangeInclusive<IBig>>;

impl Context {
    /// A picture of `GAME RANGE...`, of `GAME POSITION [+ GAME POSITION]...`, or of a whole
    /// graph, as the bytes of a file.
    ///
    /// One range gives values by heap with the period marked, and two give a map. A position is
    /// drawn as itself with a winning move or, if its game has no picture, as
    /// [`Self::plot_game_graph`] draws it. A rule file alone gives the automaton that is proved to solve it, if one is found.
    ///
    /// ```
    /// let context = grundy::Context::default();
    /// let svg = context.plot(&["subtract:1,3,4", "0..20"], grundy::PlotFormat::Svg)?;
    /// assert!(String::from_utf8(svg).unwrap().contains("period 7"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn plot(&self, question: &[impl AsRef<str>], format: PlotFormat) -> Result<Vec<u8>> {
        self.ask(|budget| self.draw(question, format, false, budget))
    }

    /// The graph of the positions that play can reach from a position, or from all those in
    /// some ranges, with their values and the winning moves.
    pub fn plot_game_graph(
        &self,
        question: &[impl AsRef<str>],
        format: PlotFormat,
    ) -> Result<Vec<u8>> {
        self.ask(|budget| self.draw(question, format, true, budget))
    }

    fn draw(
        &self,
        question: &[impl AsRef<str>],
        format: PlotFormat,
        as_graph: bool,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let words = self.unpacked(question.iter().map(|word| word.as_ref().into()).collect())?;
        let Some((name, rest)) = words.split_first() else {
            return Err(Error::input("name a game and a range, as in `plot kayles 0..100`"));
        };
        let (game, ending) = (self.game(name)?, &*self.ending);
        let (rules, caption) = (game.rules(), self.caption(&[game.rules().name()]));
        let plotter = Plotter { ending, caption: &caption, format, budget };
        if rest.is_empty() {
            let Some(listing) = rules.listing() else {
                let picture =
                    (!as_graph).then(|| self.plot_automaton(&game, caption, format, budget));
                return picture.transpose()?.flatten().ok_or_else(|| nothing_to_plot(&game));
            };
            if !as_graph && let Some(picture) = plotter.labelled_network(&game)? {
                return Ok(picture);
            }
            let starts = listing.map(|position| Ok(vec![position]));
            return plotter.game_graph(&game, starts);
        }
        if are_ranges(&game, rest) {
            let ranges = read_ranges(rest)?;
            let axes = self.axes(&game, &ranges)?;
            if !as_graph && format != PlotFormat::Dot {
                return self.plot_ranges(name, &ranges, axes, caption, format, budget);
            }
            let start = |cell: Vec<IBig>| {
                budget.spend(ROW_WORK).and(budget.check()).and_then(|()| rules.at(&cell, budget))
            };
            let starts = cells(&axes).map(start).filter_map(Result::transpose);
            return plotter.game_graph(&game, starts);
        }
        let (sum, _memory) = self.reserved_sum(&words)?;
        let plotter = Plotter { caption: &self.caption(&sum.arguments()), ..plotter };
        if !as_graph {
            if let Some(picture) = plotter.tokens(&sum)? {
                return Ok(picture);
            }
            if let Some(picture) = plotter.position(&sum)? {
                return Ok(picture);
            }
        }
        match plotter.graph_below(&sum) {
            Err(error) if error.is_limit() && matches!(rules.axes(), Axes::Heap(_)) => {
                Err(error.or_remedy("for values by heap, give a range such as 0..100"))
            }
            picture => picture,
        }
    }

    /// The automaton that is proved to give the values, or else the losing positions.
    fn plot_automaton(
        &self,
        game: &Rc<AnyGame>,
        mut caption: Caption,
        format: PlotFormat,
        budget: &Budget,
    ) -> Result<Option<Vec<u8>>> {
        let Options { misere, outcome_only, .. } = self.options;
        let names = match game.rules().axes() {
            _ if !game.rules().is_translatable()
                || !convention::is_normal_or_misere(&self.options) =>
            {
                return Ok(None);
            }
            Axes::Heap(name) => vec![name],
            Axes::Numbers(names) => names,
            _ => return Ok(None),
        };
        let budget = &proving(budget);
        let learnt =
            Prover::new(Rc::clone(game).without_proofs(), names.len(), misere, &[], budget)
                .and_then(|prover| {
                    let solution = match outcome_only {
                        true => prover.by_automaton(Covers::Outcome, budget)?,
                        false => prover.by_best_automaton(budget)?,
                    };
                    let lows = prover.extent(&solution, &vec![0; names.len()], budget)?;
                    Ok((
                        prover.automaton(&solution, budget)?,
                        solution.covers() == Covers::Value,
                        lows,
                        prover.allows_all(budget)?,
                    ))
                });
        let Some((dfao, has_values, lows, is_whole)) = within_reach(learnt)? else {
            return Ok(None);
        };
        let names: Vec<String> = names.iter().map(|name| text::brief(name)).collect();
        let bounds = names
            .iter()
            .zip(lows)
            .filter(|it| it.1 > 0)
            .map(|(name, low)| format!(", with {name} >= {low}"));
        let allowed = if is_whole { "" } else { " that `start` allows" };
        let (bounds, input) = (bounds.collect::<String>(), dfao.input(&names));
        caption.notes.push(format!(
            "Proved for every position{allowed}{bounds}. From the highest down, it reads {input}."
        ));
        let glue = if dfao.numeration.radix() > 10 { "." } else { "" };
        let letters =
            (0..dfao.letters()).map(|letter| text::joined(dfao.digits(letter), glue)).collect();
        let outputs =
            (0..dfao.states() as u32).map(|state| dfao.outputs_of(state).to_vec()).collect();
        Ok(Some(
            Automaton { letters, transitions: dfao.transitions(), outputs, has_values }
                .draw(&caption, format),
        ))
    }

    pub(crate) fn caption(&self, words: &[String]) -> Caption {
        let options = &self.options;
        let endings = [
            (options.misere, "misère play"),
            (options.draws, "with draws"),
            (options.every, "a move in every part"),
        ];
        let mut title = text::brief(&words.join(" "));
        title.extend(endings.iter().filter(|(is_on, _)| *is_on).flat_map(|(_, name)| [", ", name]));
        Caption { title, notes: Vec::new() }
    }

    fn axes(&self, game: &AnyGame, ranges: &Ranges) -> Result<Vec<Axis>> {
        let most = self.most_cells();
        let count = |range: &RangeInclusive<IBig>| range.end() - range.start() + 1u8;
        let (names, total) =
            (game.rules().axis_names(ranges.len())?, ranges.iter().map(count).product::<IBig>());
        if total > IBig::from(most) {
            return Err(Error::limit(format!(
                "the ranges hold {} positions, past the limit of {most}",
                text::short(&total)
            ))
            .with_remedy("narrow them, or raise it with " + Setting::Steps));
        }
        let axis = |(name, range): (String, &RangeInclusive<IBig>)| {
            let count = u64::try_from(count(range)).expect("the total is within its limit");
            Axis { name, first: range.start().clone(), count }
        };
        Ok(names.into_iter().zip(ranges).map(axis).collect())
    }

    fn plot_ranges(
        &self,
        game: &str,
        ranges: &Ranges,
        axes: Vec<Axis>,
        mut caption: Caption,
        format: PlotFormat,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let mut shown: Vec<usize> =
            (0..axes.len()).filter(|&index| axes[index].count > 1).collect();
        shown.extend(shown.is_empty().then_some(axes.len() - 1));
        for (_, axis) in axes.iter().enumerate().filter(|(index, _)| !shown.contains(index)) {
            let (name, at) = (text::brief(&axis.name), text::short(&axis.first));
            caption.title += &format!(", {name} = {at}");
        }
        match shown[..] {
            [across] => {
                let series = |axes: &[Axis]| {
                    let mut series = Series::new(axes[across].clone());
                    self.each_cell(game, axes, budget, |offsets, cell| {
                        series.add(offsets[across], cell)
                    })?;
                    Ok::<_, Error>(series)
                };
                let mut panels = vec![series(&axes)?];
                let period = match &ranges[..] {
                    [range] => self.period_for(game, range.end(), &mut caption, budget)?,
                    _ => None,
                };
                let close_up = period.as_ref().and_then(|period| panels[0].close_up(period));
                panels.extend(close_up.map(|axis| series(&[axis])).transpose()?);
                Ok(grundy_plot::chart(&panels, period.as_ref(), &caption, format))
            }
            [across, up] => {
                let mut map = Map::new([axes[across].clone(), axes[up].clone()]);
                self.each_cell(game, &axes, budget, |offsets, cell| {
                    map.add([offsets[across], offsets[up]], cell)
                })?;
                Ok(map.draw(&caption, format))
            }
            _ => {
                let cause =
                    format!("a plot shows one or two coordinates, and {} vary", shown.len());
                Err(Error::input(cause).with_remedy("give single numbers for the others"))
            }
        }
    }

    /// Visits the table over `axes`, with each cell's offset from the first on every axis.
    fn each_cell(
        &self,
        game: &str,
        axes: &[Axis],
        budget: &Budget,
        mut visit: impl FnMut(&[u64], Cell),
    ) -> Result<()> {
        let range = |axis: &Axis| format!("{}..{}", axis.first, &axis.first + (axis.count - 1));
        let mut table =
            self.table_within(game, &axes.iter().map(range).collect::<Vec<_>>(), budget.clone())?;
        let offset = |(int, axis): (IBig, &Axis)| {
            u64::try_from(int - &axis.first).expect("a cell is in its range")
        };
        let mut offsets = Vec::new();
        while let Some(block) = table.next_block()? {
            offsets.clear();
            match block {
                Block::Run { prefix, first, values } => {
                    let cell = prefix.into_iter().chain([first]).map(IBig::from);
                    offsets.extend(cell.zip(axes).map(offset));
                    for value in values {
                        let outcome = Outcome::losing_if(value == 0);
                        visit(&offsets, Cell { value: Some(value), outcome });
                        offsets[axes.len() - 1] += 1;
                    }
                }
                Block::Row(row) => {
                    budget.spend(ROW_WORK)?;
                    let cell = row.position.iter().filter_map(|at| at.int().cloned());
                    offsets.extend(cell.zip(axes).map(offset));
                    let value = row.value.and_then(|value| value.to_u64());
                    visit(&offsets, Cell { value, outcome: row.outcome });
                }
            }
        }
        Ok(())
    }

    /// The period to mark on a chart that ends at heap `last`. Its standing goes in the caption.
    fn period_for(
        &self,
        game: &str,
        last: &IBig,
        caption: &mut Caption,
        budget: &Budget,
    ) -> Result<Option<Period>> {
        if !convention::is_normal(&self.options) {
            return Ok(None);
        }
        let mut limits = budget.limits().clone();
        let shown = u64::try_from(last).ok().filter(|&last| last <= MOST_CELLS);
        limits.max_heap = limits.max_heap.or(shown.map(|last| last.max(PERIOD_HEAPS)));
        let search = match self.game(game)?.period(&budget.with_limits(limits)) {
            Ok(Some(search)) => search,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            // A rule file may fail on a heap that the chart does not show.
            _ => return Ok(None),
        };
        let (period, standing) = match search.periodicity {
            Periodicity::Proved { period, .. } => (period, "proved".into()),
            Periodicity::Observed(period) => {
                (period, format!("observed up to heap {}, not proved", search.computed))
            }
            Periodicity::Unknown => {
                caption.notes.push(format!("No period is seen up to heap {}.", search.computed));
                return Ok(None);
            }
        };
        let Period { length, preperiod, saltus } = &period;
        let saltus =
            if *saltus == UBig::ZERO { String::new() } else { format!(" with saltus {saltus}") };
        caption
            .notes
            .push(format!("Period {length}{saltus} from heap {preperiod} on: {standing}."));
        Ok(Some(period))
    }
}

/// `0..9` is a range, and the drawn board `../..` is not.
fn are_ranges(game: &AnyGame, words: &[String]) -> bool {
    let is_range = |word: &String| {
        let word = text::to_ascii(word);
        word.contains("..")
            && word.contains(|c: char| c.is_ascii_digit())
            && !catalogue::names_a_game(&word)
    };
    words.iter().any(is_range)
        && (!matches!(game.rules().axes(), Axes::Other(_)) || game.rules().parse(words).is_err())
}

/// Every cell, the last coordinate running fastest.
fn cells(axes: &[Axis]) -> impl Iterator<Item = Vec<IBig>> {
    let total: u64 = axes.iter().map(|axis| axis.count).product();
    (0..total).map(move |index| {
        let mut stride = total;
        let coordinate = |axis: &Axis| {
            stride /= axis.count;
            &axis.first + index / stride % axis.count
        };
        axes.iter().map(coordinate).collect()
    })
}

fn nothing_to_plot(game: &Rc<AnyGame>) -> Error {
    let name = text::brief(&game.rules().name());
    Error::input(match game.rules().axes() {
        Axes::Other(_) => format!("`{name}` needs a position to plot"),
        Axes::Numbers(names) => format!(
            "`{name}` needs a position or ranges, as in `plot {name} {}`",
            vec!["1..20"; names.len()].join(" ")
        ),
        _ => format!("`{name}` needs a position or a range, as in `plot {name} 0..100`"),
    })
}
