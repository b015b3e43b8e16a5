//! The labels of moves. The search runs the rules with their texts left out, so a second copy of
//! the rules makes them, and only for a position whose moves are shown.

use std::rc::Rc;

use grundy_core::{Atom, Budget, Ordered, Position, Reservation, Result, text, within_reach};
use rustc_hash::FxHashMap;

use super::RuleFile;
use crate::code::Form;
use crate::layout::Layout;
use crate::lower::lower;
use crate::machine::{Engine, Machine, Running, Stop};
use crate::runtime::{Heap, Value};
use crate::search::parts;
use crate::syntax::Module;

/// A typed label is looked for among so many moves.
const NAMED: usize = 100_000;

#[derive(Default)]
pub struct Labels {
    /// The rules with their texts, once they have been needed.
    loaded: Option<Machine>,
    walk: Option<Walk>,
}

/// The moves of one position, as far as they have been needed.
struct Walk {
    from: Position,
    /// `None` past the last move, or at a limit.
    machine: Option<Machine>,
    /// The latest label that was given to each option, whose parts are sorted.
    given: FxHashMap<Vec<Position>, Rc<str>>,
    /// The label that each option had when it was first offered.
    offered: FxHashMap<Vec<Position>, Option<Rc<str>>>,
    /// The labelled moves in their order.
    named: Vec<(Rc<str>, Vec<Position>)>,
    memory: Reservation,
}

fn labelling_heap(budget: &Budget) -> Result<Heap> {
    let mut heap = Heap::new(budget)?;
    heap.labels = Some(Vec::new());
    Ok(heap)
}

fn sorted(parts: &[Position]) -> Vec<Position> {
    parts.iter().cloned().ordered().collect()
}

impl Labels {
    /// Refuses texts that could never run.
    pub fn new(module: &Module, layout: &Layout, budget: &Budget) -> Result<Self> {
        lower(module, Some(layout), &[], &mut labelling_heap(budget)?).map(|_| Self::default())
    }

    pub fn of(
        &mut self,
        game: &RuleFile,
        from: &Position,
        to: &[Position],
    ) -> Result<Option<String>> {
        // At such a position a proof may name a move that no walk would reach.
        let is_huge = |atom: &Atom| atom.as_int().is_some_and(|it| i32::try_from(it).is_err());
        let (to, most) =
            (sorted(to), if from.atoms().iter().any(is_huge) { NAMED } else { usize::MAX });
        let is_enough = |walk: &Walk| walk.offered.contains_key(&to) || walk.offered.len() >= most;
        let walk = self.walk_until(game, from, is_enough)?;
        Ok(walk.and_then(|walk| walk.offered.get(&to)?.as_deref().map(String::from)))
    }

    /// The first move whose label is shown as `typed`, or else differs from it only in case.
    pub fn named(
        &mut self,
        game: &RuleFile,
        from: &Position,
        typed: &str,
    ) -> Result<Option<Vec<Position>>> {
        let walk = self.walk_until(game, from, |walk| walk.offered.len() >= NAMED)?;
        let find = |is_same: fn(&str, &str) -> bool| {
            let fits = |label| is_same(text::to_ascii(&text::printable(label)).trim(), typed);
            walk?.named.iter().find(|(label, _)| fits(label)).map(|(_, to)| to.clone())
        };
        Ok(find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case)))
    }

    /// A limit only costs the labels, but a mistake in one is an error.
    fn walk_until(
        &mut self,
        game: &RuleFile,
        from: &Position,
        is_enough: impl Fn(&Walk) -> bool,
    ) -> Result<Option<&Walk>> {
        let walk = match self.walk.take().filter(|walk| walk.from == *from) {
            Some(walk) => Some(walk),
            None => within_reach(self.begin(game, from))?,
        };
        let Some(mut walk) = walk else { return Ok(None) };
        if let Some(mut machine) = walk.machine.take() {
            let goes_on = machine.resume_metered(&game.budget, |machine| {
                while !is_enough(&walk) {
                    if !walk.step(machine, &game.layouts.moves, &game.budget)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            });
            let place = crate::notation::label(from);
            let goes_on = goes_on.map_err(|failure| machine.explain(failure.at_position(&place)));
            walk.machine = (within_reach(goes_on)? == Some(true)).then_some(machine);
        }
        Ok(Some(self.walk.insert(walk)))
    }

    fn begin(&mut self, game: &RuleFile, from: &Position) -> Result<Walk> {
        let (layout, budget) = (&game.layouts.moves, &game.budget);
        let loaded = match &mut self.loaded {
            Some(loaded) => loaded,
            none => {
                let (heap, module) = (labelling_heap(budget)?, Rc::clone(&game.module));
                let engine = Engine::default();
                none.insert(Machine::load_on(heap, module, Some(layout), &[], engine, budget)?)
            }
        };
        // A copy has nothing in its caches, where a hit would skip the call of `label`.
        let mut machine = loaded.fork(budget)?;
        machine.heap.labels = Some(Vec::new());
        let opened = machine.resume_metered(budget, |machine| {
            machine.open_driver()?;
            let (heap, registers) = machine.rewind_driver();
            let state = heap.values_of(from.atoms())?;
            Ok(parts::load(heap, layout, &state, registers)?)
        });
        opened.map_err(|failure| machine.explain(*failure))?;
        Ok(Walk {
            from: from.clone(),
            machine: Some(machine),
            given: FxHashMap::default(),
            offered: FxHashMap::default(),
            named: Vec::new(),
            memory: budget.reserve("the labels of the moves", 0)?,
        })
    }
}

impl Walk {
    /// Takes in the next move, if there is one.
    fn step(&mut self, machine: &mut Machine, layout: &Layout, budget: &Budget) -> Running<bool> {
        let Stop::Offered(form) = machine.drive(None, budget)? else { return Ok(false) };
        let Machine { heap, operands, .. } = machine;
        let calls: Vec<Value> = heap.labels.replace(Vec::new()).unwrap_or_default();
        for &[label, position] in calls.as_chunks().0 {
            // What is no position labels no move.
            if let Ok(parts) = parts::positions(heap, layout, Form::Option, &[position]) {
                let label = heap.text(label)?;
                self.hold(heap, &parts, label.len())?;
                self.given.insert(sorted(&parts), label.into());
            }
        }
        let parts = parts::positions(heap, layout, form, operands)?;
        let key = sorted(&parts);
        let label = self.given.get(&key).filter(|label| !label.trim().is_empty()).cloned();
        self.hold(heap, &parts, 0)?;
        self.named.extend(label.clone().map(|label| (label, parts)));
        self.offered.entry(key).or_insert(label);
        machine.step_past_offer();
        Ok(true)
    }

    fn hold(&mut self, heap: &Heap, parts: &[Position], bytes: usize) -> Running<()> {
        let bytes = 200 + bytes + 2 * parts.iter().map(Position::heap_bytes).sum::<usize>();
        heap.charge(bytes)?;
        Ok(self.memory.grow(bytes as u64)?)
    }
}
