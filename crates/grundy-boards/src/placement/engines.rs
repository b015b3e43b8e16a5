//! Gives each region to the engine with the narrowest keys that hold it.

use grundy_core::cpu::Level;
use grundy_core::{Budget, Result};
use grundy_search::{Engine, Goal, ValueFact};

use super::board::{Play, Region};
use super::layout::Layout;
use crate::keys::{Lattice, Piece, Sparse, Subsets, Wide, Word, path};

/// A search with narrow keys has no default limit up to so many squares of Cram, or moves in a
/// game of Node Kayles.
const OPEN_SQUARES: usize = 81;
const OPEN_GAME: usize = 50;
/// A game of at most so many moves may be easy on a graph of any size.
const BRIEF_GAME: usize = 8;
/// The default limit for a search that may be easy, which is some seconds; and for one on a
/// thick graph, which is hopeless unless the first moves settle it.
const THIN_STEPS: u64 = 100_000_000;
const THICK_STEPS: u64 = 5_000_000;
/// The most engines that are kept for later questions.
const KEPT: usize = 16;

/// A region, with what says how to play on it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub piece: Piece,
    pub layout: &'a Layout,
    pub region: &'a Region,
}

trait Searcher {
    fn holds(&self, question: Question) -> bool;
    fn ask(&mut self, question: Question, goal: Goal, budget: &Budget) -> Result<ValueFact>;
}

/// The engines in the order of their last use, the latest first.
#[derive(Default)]
pub struct Engines(Vec<Box<dyn Searcher>>);

impl Engines {
    pub fn ask(&mut self, question: Question, goal: Goal, budget: &Budget) -> Result<ValueFact> {
        match question.plain_value() {
            Some(value) => Ok(ValueFact::exactly(value)),
            None => self.engine(question, budget)?.ask(question, goal, budget),
        }
    }

    /// Makes the region's engine, so that the regions inside it will share that.
    pub fn prepare(&mut self, question: Question, budget: &Budget) -> Result<()> {
        if question.plain_value().is_none() {
            self.engine(question, budget)?;
        }
        Ok(())
    }

    fn engine(&mut self, question: Question, budget: &Budget) -> Result<&mut dyn Searcher> {
        let engine = match self.0.iter().position(|engine| engine.holds(question)) {
            Some(index) => self.0.remove(index),
            None => {
                self.0.truncate(KEPT - 1);
                while budget.free_memory() < budget.limits().memory / 2 && self.0.pop().is_some() {}
                question.new_engine(budget)?
            }
        };
        self.0.insert(0, engine);
        Ok(&mut *self.0[0])
    }
}

/// The box around a region of the grid, turned so that it is no higher than it is wide.
struct Frame {
    corner: (u64, u64),
    turned: bool,
    rows: u64,
    columns: u64,
}

impl Question<'_> {
    fn plain_value(self) -> Option<u32> {
        let graph = &self.region.graph;
        match (self.piece, graph.len() as u64, graph.edge_count() as u64) {
            (Piece::Stone, ..) => graph.plain_value(),
            (Piece::Domino, _, 0) => Some(0),
            // Every game on a complete graph leaves at most one vertex.
            (Piece::Domino, vertices, edges) if 2 * edges == vertices * (vertices - 1) => {
                Some((vertices / 2 % 2) as u32)
            }
            // The line graph of a path is a shorter path, and that of a cycle is itself.
            (Piece::Domino, squares, edges) => {
                graph.is_thin().then(|| path::thin_value(edges, edges - u64::from(edges < squares)))
            }
        }
    }

    fn frame(self) -> Option<Frame> {
        let Layout::Grid(..) = self.layout else { return None };
        let squares = self.region.spots.iter().map(|&spot| self.layout.square(spot));
        let corner = squares.clone().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?;
        let last = squares.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?;
        let (down, across) = (last.0 - corner.0 + 1, last.1 - corner.1 + 1);
        let (rows, columns) = (down.min(across), down.max(across));
        Some(Frame { corner, turned: down > across, rows, columns })
    }

    fn narrow_frame(self) -> Option<Frame> {
        self.frame().filter(|frame| frame.rows * frame.columns <= 128)
    }

    /// The moves, joined if either rules out the other.
    fn conflicts(self) -> Sparse {
        match self.piece {
            Piece::Stone => self.region.graph.clone(),
            Piece::Domino => self.region.graph.line_graph(),
        }
    }

    fn steps(self, narrow: bool) -> u64 {
        let graph = &self.region.graph;
        let thin = 10 * graph.edge_count() <= 16 * graph.len();
        let (open, promising) = match self.piece {
            Piece::Domino => (graph.len() <= OPEN_SQUARES, thin),
            Piece::Stone => {
                let moves = graph.long_game();
                (moves <= OPEN_GAME, thin || narrow || moves <= BRIEF_GAME)
            }
        };
        match (open && narrow, promising) {
            (true, _) => u64::MAX,
            (false, true) => THIN_STEPS,
            (false, false) => THICK_STEPS,
        }
    }

    fn new_engine(self, budget: &Budget) -> Result<Box<dyn Searcher>> {
        if let Some(Frame { rows, columns, .. }) = self.narrow_frame() {
            return match rows * columns {
                ..=64 => self.lattice::<u64>(rows, budget),
                _ => self.lattice::<u128>(rows, budget),
            };
        }
        let plays = self.region.plays(self.piece);
        match plays.len() {
            ..=64 => self.subsets::<1, 5>(plays, budget),
            65..=128 => self.subsets::<2, 3>(plays, budget),
            129..=256 => self.subsets::<4, 7>(plays, budget),
            _ => {
                let engine = Engine::new(Wide, budget)?.saving(|_| Wide::TOPIC.into(), budget)?;
                Ok(Box::new(WideSearcher { engine, layout: self.layout.clone() }))
            }
        }
    }

    fn lattice<W: Word + 'static>(self, rows: u64, budget: &Budget) -> Result<Box<dyn Searcher>> {
        let rules = Lattice::<W>::new(self.piece, rows as u32, Level::best());
        Ok(Box::new(Engine::new(rules, budget)?.saving(Lattice::topic, budget)?))
    }

    fn subsets<const W: usize, const S: usize>(
        self,
        plays: Vec<Play>,
        budget: &Budget,
    ) -> Result<Box<dyn Searcher>> {
        let rules = Subsets::<W, S>::new(&self.conflicts(), Level::best());
        let engine = Engine::new(rules, budget)?.saving(Subsets::topic, budget)?;
        Ok(Box::new(SubsetsSearcher { engine, layout: self.layout.clone(), plays }))
    }
}

impl<W: Word> Searcher for Engine<Lattice<W>> {
    fn holds(&self, question: Question) -> bool {
        question.frame().is_some_and(|frame| self.rules().fits(frame.rows, frame.columns))
    }

    fn ask(&mut self, question: Question, goal: Goal, budget: &Budget) -> Result<ValueFact> {
        let frame = question.frame().expect("the engine holds the region");
        let key = self.rules().key(question.region.spots.iter().map(|&spot| {
            let (row, column) = question.layout.square(spot);
            let (row, column) = ((row - frame.corner.0) as u32, (column - frame.corner.1) as u32);
            if frame.turned { (column, row) } else { (row, column) }
        }));
        key.map_or(Ok(ValueFact::exactly(0)), |key| {
            self.solve(&key, goal, question.steps(true), budget)
        })
    }
}

/// An engine for the regions inside one region.
struct SubsetsSearcher<const W: usize, const S: usize> {
    engine: Engine<Subsets<W, S>>,
    layout: Layout,
    plays: Vec<Play>,
}

impl<const W: usize, const S: usize> SubsetsSearcher<W, S> {
    fn vertices(&self, question: Question) -> Option<Vec<usize>> {
        let plays = question.region.plays(question.piece);
        plays.iter().map(|play| self.plays.binary_search(play).ok()).collect()
    }
}

impl<const W: usize, const S: usize> Searcher for SubsetsSearcher<W, S> {
    fn holds(&self, question: Question) -> bool {
        self.layout == *question.layout && self.vertices(question).is_some()
    }

    fn ask(&mut self, question: Question, goal: Goal, budget: &Budget) -> Result<ValueFact> {
        let key = self.engine.rules().key(self.vertices(question).into_iter().flatten());
        let steps = question.steps(true);
        key.map_or(Ok(ValueFact::exactly(0)), |key| self.engine.solve(&key, goal, steps, budget))
    }
}

/// The engine with the widest keys. It keeps the smaller regions of the layout that it last
/// searched, since it has seen many of those.
struct WideSearcher {
    engine: Engine<Wide>,
    layout: Layout,
}

impl Searcher for WideSearcher {
    fn holds(&self, question: Question) -> bool {
        let large = || question.region.plays(question.piece).len() > 256;
        question.narrow_frame().is_none() && (self.layout == *question.layout || large())
    }

    fn ask(&mut self, question: Question, goal: Goal, budget: &Budget) -> Result<ValueFact> {
        self.layout = question.layout.clone();
        let key = Wide::key(&question.conflicts());
        let steps = question.steps(false);
        key.map_or(Ok(ValueFact::exactly(0)), |key| self.engine.solve(&key, goal, steps, budget))
    }
}
