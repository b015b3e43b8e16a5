//! The positions of one game that have been reached, numbered, with all their moves.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use grundy_core::{
    Adjacency, AnyGame, Budget, Error, ErrorKind, Lists, Meter, Position, Progress, Result,
    Setting, TableMemory, Watcher, each_option,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::packed::{pack, unpack};

/// The number of a position.
pub type Node = u32;

/// What a move with no parts leaves.
const NOTHING: Node = 0;

/// What the arena keeps for each part that a move leaves, with room for its list to double.
const ENTRY_BYTES: usize = 8;
/// Numbering a new position takes as long as this many moves to known ones.
const NEW_POSITION_STEPS: usize = 12;

/// What an ending finds out about the positions of an arena.
pub trait Labels: Default {
    /// The most that it takes for each of them, also while it works.
    const BYTES: usize;
}

/// One part that a move leaves. The top bit says that the move leaves the next entry too.
#[derive(Clone, Copy)]
pub struct Entry(u32);

impl Entry {
    const MORE: u32 = 1 << 31;

    #[inline]
    pub fn node(self) -> Node {
        self.0 & !Self::MORE
    }

    #[inline]
    pub fn ends_move(self) -> bool {
        self.0 & Self::MORE == 0
    }
}

/// A graph that is closed under moves: whatever a numbered position can reach is numbered.
pub struct Arena {
    game: Rc<AnyGame>,
    /// Node `n + 1` is the position at index `n`, or in a graph game vertex `n`.
    positions: Lists<u8>,
    /// The position that was last looked up.
    packed: Vec<u8>,
    /// Where each node's entries begin, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// What each node takes beside its position and its entries.
    node_bytes: usize,
    memory: TableMemory,
}

impl Arena {
    fn new(game: &Rc<AnyGame>, label_bytes: usize) -> Self {
        Self {
            game: Rc::clone(game),
            positions: Lists::default(),
            packed: Vec::new(),
            starts: vec![0, 0],
            entries: Vec::new(),
            node_bytes: size_of::<u32>() + label_bytes,
            memory: TableMemory::default(),
        }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// The node of `position`. After a failure the arena is as it was.
    pub fn node(&mut self, position: &Position, meter: &mut Meter) -> Result<Node> {
        let game = Rc::clone(&self.game);
        if let Some(graph) = game.rules().graph() {
            if self.node_count() == 1 {
                self.copy_graph(graph, meter.budget)?;
            }
            return Ok(Node::try_from(position.int(0)).expect("it is a vertex") + 1);
        }
        if let Some(node) = self.find(position) {
            return Ok(node);
        }
        let (nodes, entries, bytes) = (self.node_count(), self.entries.len(), self.memory.used);
        let mut found = self.explore(&game, position, meter);
        if let Err(error) = &mut found {
            if error.kind() == ErrorKind::Interrupted {
                let reached = Progress::new("positions", self.positions.len() as u64);
                *error = meter.budget.report(reached).err().unwrap_or_else(|| error.clone());
            }
            self.positions.truncate(nodes - 1);
            self.starts.truncate(nodes + 1);
            self.starts.shrink_to_fit();
            self.entries.truncate(entries);
            self.entries.shrink_to_fit();
            self.memory.set(bytes, meter.budget)?;
        }
        found
    }

    /// The node of a position that was reached before, in a game other than a graph.
    pub fn find(&mut self, position: &Position) -> Option<Node> {
        pack(position, &mut self.packed);
        self.positions.find(&self.packed).map(|index| index + 1)
    }

    fn copy_graph(&mut self, graph: &Adjacency, budget: &Budget) -> Result<()> {
        let (vertices, edges) = (graph.vertex_count(), graph.arc_count());
        fits(vertices.max(edges))?;
        self.memory.charge(vertices * self.node_bytes + edges * size_of::<Entry>(), budget)?;
        self.starts.reserve_exact(vertices);
        self.entries.reserve_exact(edges);
        for vertex in 0..vertices as u32 {
            self.entries.extend(graph.of(vertex).iter().map(|&to| Entry(to + 1)));
            self.starts.push(self.entries.len() as u32);
        }
        Ok(())
    }

    fn explore(&mut self, game: &AnyGame, root: &Position, meter: &mut Meter) -> Result<Node> {
        let (root, budget) = (self.number(root, meter)?, meter.budget);
        let unwatched = budget.clone().watched_by(Arc::new(OnlyCancels(budget.clone())));
        let move_steps = game.rules().move_steps();
        while self.node_count() <= self.positions.len() {
            let from = unpack(self.positions.get(self.node_count() as u32 - 1));
            each_option(game.rules(), &from, &unwatched, |parts| {
                meter.take_each(parts.len().max(1) + move_steps)?;
                self.memory.charge(parts.len().max(1) * ENTRY_BYTES, budget)?;
                let Some((last, others)) = parts.split_last() else {
                    self.entries.push(Entry(NOTHING));
                    return Ok(());
                };
                for part in others {
                    let node = self.number(part, meter)?;
                    self.entries.push(Entry(node | Entry::MORE));
                }
                let node = self.number(last, meter)?;
                self.entries.push(Entry(node));
                Ok(())
            })?;
            self.starts.push(fits(self.entries.len())?);
        }
        Ok(root)
    }

    fn number(&mut self, position: &Position, meter: &mut Meter) -> Result<Node> {
        let bytes = position.heap_bytes();
        meter.take_each(bytes / 128)?;
        if let Some(node) = self.find(position) {
            return Ok(node);
        }
        meter.take_each(NEW_POSITION_STEPS + bytes / 32)?;
        self.memory.charge(self.node_bytes + Lists::bytes(&self.packed), meter.budget)?;
        self.positions.add(&self.packed);
        fits(self.positions.len())
    }

    /// The indices of the entries of `node`.
    #[inline]
    pub fn span(&self, node: Node) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    /// The parts of all moves from `node`, one move after another.
    #[inline]
    pub fn entries(&self, node: Node) -> &[Entry] {
        &self.entries[self.span(node)]
    }

    /// The move whose first entry has this index.
    #[inline]
    pub fn option_at(&self, index: usize) -> &[Entry] {
        let rest = &self.entries[index..];
        &rest[..=rest.iter().take_while(|entry| !entry.ends_move()).count()]
    }

    /// The moves from `node`, perhaps with repeats.
    #[inline]
    pub fn options(&self, node: Node) -> impl Iterator<Item = &[Entry]> {
        self.entries(node).split_inclusive(|entry| entry.ends_move())
    }

    /// The moves from `node`. Those that leave the same parts, in any order, are one.
    pub fn distinct_options(&self, node: Node) -> impl Iterator<Item = &[Entry]> {
        let (mut singles, mut splits) = (FxHashSet::default(), FxHashSet::default());
        self.options(node).filter(move |option| {
            if let [part] = option {
                return singles.insert(part.node());
            }
            let mut parts: Vec<Node> = option.iter().map(|part| part.node()).collect();
            parts.sort_unstable();
            splits.insert(parts)
        })
    }

    /// The parts that a move leaves, as the game gave them.
    pub fn parts(&self, option: &[Entry]) -> Vec<Position> {
        let nodes = option.iter().map(|part| part.node()).filter(|&node| node != NOTHING);
        nodes.map(|node| self.position(node)).collect()
    }

    pub fn show(&self, node: Node) -> String {
        self.game.show(&self.position(node))
    }

    fn position(&self, node: Node) -> Position {
        match self.game.rules().graph() {
            Some(_) => Position::heap(node - 1),
            None => unpack(self.positions.get(node - 1)),
        }
    }
}

/// Keeps a game from reporting the progress of its own search, which is not running.
struct OnlyCancels(Budget);

impl Watcher for OnlyCancels {
    fn cancelled(&self) -> bool {
        self.0.check().is_err()
    }
}

fn fits(count: usize) -> Result<u32> {
    if count >= Entry::MORE as usize - 1 {
        let error = Error::limit("the game has over 2^31 moves");
        return Err(error.with_remedy("that is past any " + Setting::Memory));
    }
    Ok(count as u32)
}

/// An arena for each game, with what an ending has found out about it.
#[derive(Default)]
pub struct Arenas<T>(FxHashMap<*const AnyGame, (Arena, T)>);

impl<T: Labels> Arenas<T> {
    pub fn open(&mut self, game: &Rc<AnyGame>) -> &mut (Arena, T) {
        if !self.0.contains_key(&Rc::as_ptr(game)) && self.0.len().is_power_of_two() {
            // Nobody can ask again about a game that only its arena holds.
            self.0.retain(|_, (arena, _)| Rc::strong_count(&arena.game) > 1);
        }
        self.0.entry(Rc::as_ptr(game)).or_insert_with(|| (Arena::new(game, T::BYTES), T::default()))
    }

    /// The arena of a game that was opened.
    pub fn get(&self, game: &Rc<AnyGame>) -> &(Arena, T) {
        &self.0[&Rc::as_ptr(game)]
    }
}
