//! One thread's search. Its stack is explicit, so the depth of play costs no native stack.

mod best_first;
mod order;

use std::sync::atomic::Ordering::Relaxed;

use grundy_core::{Budget, Error, Mex, Progress, Result, STEP};

use self::best_first::{Candidate, Visit};
use crate::options::{Choice, Part};
use crate::shared::{Marks, SharedState};
use crate::transposition::{Added, TranspositionTable};
use crate::{Bucket, Engine, Goal, Key, Options, Rules, Usage, ValueFact, threads};

/// A fact is saved if it took this many nodes.
const WORTH_SAVING: u64 = 256;
/// Only this many frames from the root are shared with other threads.
const SHARED_DEPTH: usize = 64;
/// Threads try so many options of a frame together. One of the first usually ends the frame,
/// and then work on the later ones would be wasted.
const TOGETHER: usize = 3;
/// Set in an entry of the order once its option has been put off.
const PUT_OFF: u64 = 1 << 63;

/// A component that is being searched.
struct Frame {
    /// Its place among the parts, where its fact is kept.
    slot: usize,
    goal: Goal,
    /// The value that is looked for among the options. `ValueFact::SMALL` stands for all the rest.
    sought: u32,
    /// Whether no option has the goal's value.
    goal_is_absent: bool,
    /// Where its own parts, choices, order and candidates begin; each runs to the next frame's.
    /// A hard component has candidates, and any other has an order.
    parts: usize,
    choices: usize,
    order: usize,
    candidates: usize,
    /// The entry of the order that is being tried.
    cursor: usize,
    /// The candidate that is being tried.
    tried: Option<usize>,
    visit: Visit,
    /// The thread's nodes when the candidates were last looked up.
    refreshed: u64,
    /// What was known on entry.
    known: ValueFact,
    /// The thread's nodes and the bytes of its keys, on entry.
    nodes: u64,
    key_bytes: usize,
}

pub struct Worker<'a, R: Rules> {
    engine: &'a Engine<R>,
    shared: &'a SharedState,
    marks: Option<Marks<'a>>,
    budget: &'a Budget,
    usage: Usage<'a>,
    goal: Goal,
    frames: Vec<Frame>,
    /// The frames below this are marked.
    marked: usize,
    /// The root comes first.
    parts: Vec<Part<Key<R>>>,
    choices: Vec<Choice>,
    /// The choices that may have the sought value: a rank above, and an index below.
    order: Vec<u64>,
    candidates: Vec<Candidate>,
    scratch: R::Scratch,
    added: Added,
    nodes: u64,
}

impl<'a, R: Rules> Worker<'a, R> {
    pub fn new(
        engine: &'a Engine<R>,
        shared: &'a SharedState,
        budget: &'a Budget,
        key: &Key<R>,
        goal: Goal,
    ) -> Result<Self> {
        let hash = R::Bucket::hash(key);
        Ok(Self {
            engine,
            shared,
            marks: shared.marks(),
            budget,
            usage: Usage::new(budget, shared, R::STEP_COST)?,
            goal,
            frames: Vec::new(),
            marked: 0,
            parts: vec![Part { key: key.clone(), hash, fact: ValueFact::NONE, link: 0 }],
            choices: Vec::new(),
            order: Vec::new(),
            candidates: Vec::new(),
            scratch: R::Scratch::default(),
            added: Added::default(),
            nodes: 0,
        })
    }

    /// The root's fact; or `None` after about `most_nodes`, or once another thread has left.
    pub fn run(mut self, most_nodes: u64) -> Result<Option<ValueFact>> {
        let lock = &self.engine.table;
        for round in 1u64.. {
            let table = threads::read(lock);
            let before = self.nodes;
            let searched = self.search(&table);
            table.settle(&mut self.added, self.budget);
            let new = self.nodes - before;
            let nodes = self.shared.nodes.fetch_add(new, Relaxed) + new;
            self.usage.stack_bytes = self.stack_bytes();
            let reviewed = self.usage.review();
            if let Err(error) = searched {
                self.budget.report(Progress::new("nodes", nodes))?;
                return Err(error);
            }
            if self.frames.is_empty() && self.goal.is_met_by(self.parts[0].fact) {
                return Ok(Some(self.parts[0].fact));
            }
            if round % 64 == 0 || self.budget.check().is_err() {
                self.budget.report(Progress::new("nodes", nodes).note(&table.usage()))?;
            }
            reviewed?;
            if self.nodes >= most_nodes || self.shared.is_stopped() {
                break;
            }
            self.synchronise(&table);
            if table.wants_growth() {
                drop(table);
                // The others come here too. The first that finds the table free grows it.
                if let Some(mut table) = threads::write_if(lock, TranspositionTable::wants_growth) {
                    table.grow(self.budget)?;
                }
            }
        }
        Ok(None)
    }

    fn stack_bytes(&self) -> usize {
        self.frames.capacity() * size_of::<Frame>()
            + self.parts.capacity() * size_of::<Part<Key<R>>>()
            + self.choices.capacity() * size_of::<Choice>()
            + self.order.capacity() * size_of::<u64>()
            + self.candidates.capacity() * size_of::<Candidate>()
    }

    /// Searches until the root is answered or the usage is due.
    fn search(&mut self, table: &TranspositionTable<R::Bucket>) -> Result<()> {
        if self.frames.is_empty() {
            self.parts[0].fact = table.get(&self.parts[0].key, self.parts[0].hash);
            self.enter(0, self.goal, Visit::UNLIMITED, table)?;
        }
        while let Some(frame) = self.frames.last_mut().filter(|_| !self.usage.meter.is_due()) {
            self.usage.meter.count(STEP);
            let fact = self.parts[frame.slot].fact;
            if frame.goal.is_met_by(fact) {
                self.leave(table);
            } else if fact.excludes(frame.sought) {
                self.seek(table);
            } else if self.candidates.len() > frame.candidates {
                self.try_best(table)?;
            } else if let Some(&entry) = self.order.get(frame.cursor) {
                self.try_choice(entry, table)?;
            } else if frame.sought == ValueFact::SMALL {
                self.take_large_mex()?;
            } else if frame.sought == fact.payload().trailing_ones() {
                self.parts[frame.slot].fact = fact.and(ValueFact::exactly(frame.sought));
            } else {
                frame.goal_is_absent = true;
                self.seek(table);
            }
        }
        Ok(())
    }

    /// Starts the search of a part.
    fn enter(
        &mut self,
        slot: usize,
        goal: Goal,
        visit: Visit,
        table: &TranspositionTable<R::Bucket>,
    ) -> Result<()> {
        let (parts, choices, order) = (self.parts.len(), self.choices.len(), self.order.len());
        let candidates = self.candidates.len();
        if goal.is_met_by(self.parts[slot].fact) {
            return Ok(());
        }
        self.refuse_cycle(&self.parts[slot].key)?;
        self.frames.push(Frame {
            slot,
            goal,
            sought: 0,
            goal_is_absent: false,
            parts,
            choices,
            order,
            candidates,
            cursor: order,
            tried: None,
            visit,
            refreshed: 0,
            known: self.parts[slot].fact,
            nodes: self.nodes,
            key_bytes: self.usage.key_bytes,
        });
        if self.expand(slot, goal, table)? {
            return Ok(());
        }
        self.seek(table);
        // Visits to hard components are short, and cannot wait for `synchronise` to mark them.
        let is_chosen = visit.limits.proof.is_finite() || self.candidates.len() > candidates;
        if let Some(marks) =
            self.marks.filter(|_| is_chosen && self.marked + 1 == self.frames.len())
        {
            marks.set(self.parts[slot].hash);
            self.marked += 1;
        }
        Ok(())
    }

    /// Stacks the options of a part, and looks into the table for all of them before any is
    /// searched. Says whether that meets `goal`, as it does for four nodes in five.
    fn expand(
        &mut self,
        slot: usize,
        goal: Goal,
        table: &TranspositionTable<R::Bucket>,
    ) -> Result<bool> {
        let (parts, choices) = (self.parts.len(), self.choices.len());
        let (key, mut fact) = (self.parts[slot].key.clone(), self.parts[slot].fact);
        self.nodes += 1;
        let mut options =
            Options { table, parts: &mut self.parts, choices: &mut self.choices, goal };
        self.engine.rules.expand(&key, &mut options, &mut self.scratch, &mut self.usage)?;
        if u32::try_from(self.parts.len().max(self.choices.len())).is_err() {
            return Err(Error::limit("the search's stack holds 2^32 options, which is its limit"));
        }
        self.usage.meter.count(STEP * (self.choices.len() - choices) as u64);
        let (values, all) = (&table.values, &mut self.choices[..]);
        for part in &mut self.parts[parts..] {
            part.fact = values.get(&part.key, part.hash);
            // Nothing known counts as the value 0 here, so that no branch is needed.
            let choice = &mut all[part.link as usize];
            choice.sum ^= part.fact.payload();
            choice.open += u32::from(part.fact == ValueFact::NONE);
        }
        let seen = all[choices..].iter().fold(0, |seen, choice| {
            seen | u32::from(choice.open == 0) << choice.sum.min(ValueFact::SMALL)
        });
        fact.exclude_all(seen);
        self.parts[slot].fact = fact;
        if goal.is_met_by(fact) {
            return Ok(true);
        }
        for slot in parts..self.parts.len() {
            let part = &self.parts[slot];
            if part.fact == ValueFact::NONE {
                table.exclusions.prefetch(part.hash);
                let weight = self.engine.rules.weight(&part.key);
                self.choices[part.link as usize].link(slot as u32, weight, &mut self.parts);
            }
        }
        for choice in self.choices[choices..].iter().filter(|choice| choice.open > 0) {
            let part = &mut self.parts[choice.heaviest as usize];
            part.fact = table.exclusions.get(&part.key, part.hash);
        }
        Ok(false)
    }

    /// Play that goes round a cycle deepens the stack for ever, so rare looks find it.
    fn refuse_cycle(&self, key: &Key<R>) -> Result<()> {
        let depth = self.frames.len();
        let suspect = depth >= 1 << 10 && depth.is_power_of_two();
        if suspect && self.frames.iter().any(|frame| self.parts[frame.slot].key == *key) {
            return Err(Error::input("play can go round a cycle for ever")
                .with_remedy("the search needs every play to end"));
        }
        Ok(())
    }

    /// Takes one step with the entry of the order that is due.
    fn try_choice(&mut self, entry: u64, table: &TranspositionTable<R::Bucket>) -> Result<()> {
        let next = self.advance(entry as u32 as usize, table);
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        if let Some((slot, goal)) = next {
            let may_wait = entry & PUT_OFF == 0 && frame.cursor >= frame.order + TOGETHER;
            if !(may_wait && self.marks.is_some_and(|marks| marks.has(self.parts[slot].hash))) {
                return self.enter(slot, goal, Visit::UNLIMITED, table);
            }
            self.order.push(entry | PUT_OFF);
        }
        frame.cursor += 1;
        Ok(())
    }

    /// Takes in what is known of a choice's parts. Returns what to search next to tell whether it
    /// has the sought value, or `None` once that is told.
    #[inline]
    fn advance(
        &mut self,
        index: usize,
        table: &TranspositionTable<R::Bucket>,
    ) -> Option<(usize, Goal)> {
        let (frame, choice) = (self.frames.last()?, &mut self.choices[index]);
        while choice.open > 0 {
            let slot = if choice.open == 1 { choice.heaviest } else { choice.lighter } as usize;
            let part = &mut self.parts[slot];
            // Only the heaviest part is spared the search for its value.
            let goal = match choice.open {
                1 if frame.sought < ValueFact::SMALL => Goal::Is(frame.sought ^ choice.sum),
                _ => Goal::Value,
            };
            if !goal.is_met_by(part.fact) {
                part.fact = part.fact.and(table.get(&part.key, part.hash));
            }
            let Some(value) = part.fact.value() else {
                return (!goal.is_met_by(part.fact)).then_some((slot, goal));
            };
            choice.sum ^= value;
            choice.open -= 1;
            choice.lighter = part.link;
        }
        self.parts[frame.slot].fact.exclude(choice.sum);
        None
    }

    /// Ends a frame whose options all have known values, the small ones all among them.
    fn take_large_mex(&mut self) -> Result<()> {
        let Some(frame) = self.frames.last() else { return Ok(()) };
        let choices = &self.choices[frame.choices..];
        let mex = Mex::default().of(choices.len(), choices.iter().map(|choice| choice.sum));
        if mex > ValueFact::MOST.into() {
            return Err(Error::limit("a component has a value past 2^26, the search's limit"));
        }
        let fact = &mut self.parts[frame.slot].fact;
        *fact = fact.and(ValueFact::exactly(mex as u32));
        Ok(())
    }

    /// Stores what the top frame has proved, and drops it.
    fn leave(&mut self, table: &TranspositionTable<R::Bucket>) {
        let Some(frame) = self.frames.pop() else { return };
        self.parts.truncate(frame.parts);
        self.choices.truncate(frame.choices);
        self.order.truncate(frame.order);
        self.candidates.truncate(frame.candidates);
        self.usage.key_bytes = frame.key_bytes;
        let part = &mut self.parts[frame.slot];
        if part.fact != frame.known {
            let nodes = self.nodes - frame.nodes + frame.visit.spent as u64;
            part.fact = part.fact.costing(nodes);
            let bytes = self.engine.rules.heap_bytes(&part.key);
            table.put(&part.key, part.hash, part.fact, bytes, &mut self.added);
            if let Some(save) = &self.engine.save
                && (nodes >= WORTH_SAVING || self.frames.is_empty())
            {
                save(&part.key, part.fact);
            }
        }
        if let Some(marks) = self.marks.filter(|_| self.marked > self.frames.len()) {
            marks.clear(part.hash);
            self.marked = self.frames.len();
        }
    }

    /// Gives up what another thread has settled meanwhile, and marks what is left.
    fn synchronise(&mut self, table: &TranspositionTable<R::Bucket>) {
        let Some(marks) = self.marks else { return };
        for depth in 0..self.frames.len().min(SHARED_DEPTH) {
            let frame = &self.frames[depth];
            let part = &mut self.parts[frame.slot];
            part.fact = part.fact.and(table.get(&part.key, part.hash));
            if depth >= self.marked {
                marks.set(part.hash);
                self.marked = depth + 1;
            }
            if frame.goal.is_met_by(part.fact) || part.fact.excludes(frame.sought) {
                while self.frames.len() > depth + 1 {
                    self.leave(table);
                }
                return;
            }
        }
    }
}
