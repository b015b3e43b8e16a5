//! Loops: short ones turn by turn, and long ones a stretch of turns at a time.
//!
//! A stretch is a proof by induction. Each variable is taken to go on changing as it just did, by
//! a constant, and one turn is run with its number as a new unknown. The region bounds that number
//! by the turns that take the same path. If the turn leaves the variables as the next one was
//! taken to find them, it stands for all of those turns. If not, it was only the first of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::collections::Item;
use super::linear::RUN;
use super::{Attempt, Executor, Kept, Linear, Stop, require};
use crate::code::Reg;
use crate::liveness::Liveness;
use crate::machine::Place;
use crate::runtime::generator::{REGISTERS, STATE};
use crate::runtime::{Kind, Value};

/// The turns that are run one by one at first, and after a stretch that came to one turn.
const FIRST_TURNS: u32 = 16;
const PAUSE: u32 = 3;

/// Where a variable lives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Register(Reg),
    /// An address in the heap, and whether it holds a variable and not a generator's state.
    Word(usize, bool),
}

/// The variables that are still needed, in the order of their slots.
type State = Vec<(Slot, Value)>;

/// What some turns have done to the objects that were there before them.
#[derive(Default)]
struct Watch {
    top: usize,
    read: FxHashSet<usize>,
    /// For each collection that has grown, the length that its tail had.
    grown: FxHashMap<usize, usize>,
    has_written: bool,
}

impl Watch {
    /// Whether no turn can have learnt of another through an object.
    fn is_blind(&self) -> bool {
        !self.has_written && !self.grown.keys().any(|address| self.read.contains(address))
    }
}

struct Stretch {
    variable: usize,
    /// Each variable as the turn found it, and what the turn should add.
    state: Vec<(Slot, Value, i128)>,
    /// How many symbols and kept moves there were.
    symbols: usize,
    kept: usize,
    watch: Watch,
}

/// A loop over a collection of unknown order. Every turn has to find the same state.
struct Unordered {
    /// The instruction that takes the items.
    next: usize,
    state: State,
    watch: Watch,
}

#[derive(Default)]
pub struct Loop {
    depth: usize,
    /// Its first and last instructions.
    head: usize,
    end: usize,
    /// The turns until the next stretch, and the state at the turn before it.
    wait: u32,
    before: State,
    stretch: Option<Stretch>,
    unordered: Option<Unordered>,
}

impl Executor<'_> {
    fn watches(&mut self, object: Value) -> impl Iterator<Item = &mut Watch> {
        let watches = self.loops.iter_mut().flat_map(|Loop { stretch, unordered, .. }| {
            let stretch = stretch.iter_mut().map(|stretch| &mut stretch.watch);
            stretch.chain(unordered.iter_mut().map(|unordered| &mut unordered.watch))
        });
        watches.filter(move |watch| object.is_object() && object.payload() < watch.top)
    }

    pub(super) fn note_read(&mut self, object: Value) {
        self.watches(object).for_each(|watch| _ = watch.read.insert(object.payload()));
    }

    pub(super) fn note_growth(&mut self, object: Value, before: usize) {
        self.watches(object)
            .for_each(|watch| _ = watch.grown.entry(object.payload()).or_insert(before));
    }

    pub(super) fn note_write(&mut self, object: Value) -> Attempt<()> {
        require(self.is_new(object) && !self.fixed.contains(&object.payload()))?;
        // These are compared as variables.
        if !self.holders.contains(&object) {
            self.watches(object).for_each(|watch| watch.has_written = true);
        }
        Ok(())
    }

    fn watch(&self) -> Watch {
        Watch { top: self.machine.heap.top, ..Watch::default() }
    }

    fn live(&mut self, function: usize, pc: usize) -> Attempt<Vec<Reg>> {
        let code = &self.program.functions[function];
        require(code.code.len() * code.registers < 1 << 24)?;
        let liveness = self.liveness.entry(function).or_insert_with(|| Liveness::of(code));
        Ok(liveness.at(pc).collect())
    }

    fn slot(&mut self, slot: Slot) -> &mut Value {
        match slot {
            Slot::Register(reg) => self.machine.register(reg),
            Slot::Word(address, _) => &mut self.machine.heap.words[address],
        }
    }

    /// The frames below a loop's cannot change while it runs, so they are left out.
    fn state(&mut self, place: Place) -> Attempt<State> {
        let registers = self.live(place.function, place.pc)?;
        let mut slots: Vec<Slot> = registers.into_iter().map(Slot::Register).collect();
        for holder in self.holders.clone() {
            let (heap, first) = (&self.machine.heap, holder.payload() + 1);
            slots.push(Slot::Word(first + STATE, holder.is(Kind::Cell)));
            if let (Kind::Generator, Some(pc @ 0..)) =
                (holder.kind(), heap.get(holder, STATE).small())
            {
                let live =
                    self.live(heap.get_count(heap.get(holder, REGISTERS), 0), pc as usize)?;
                slots.extend(
                    live.iter().map(|&reg| Slot::Word(first + REGISTERS + reg as usize, true)),
                );
            }
        }
        self.spend(10 * slots.len())?;
        Ok(slots.into_iter().map(|slot| (slot, *self.slot(slot))).collect())
    }

    /// `now - then`, if that is the same in all of the region. It is 0 for the same value.
    fn change(&self, then: Value, now: Value) -> Option<i128> {
        let number = |value: Value| self.linear(value).ok().filter(|_| !value.is(Kind::Bool));
        match then == now {
            true => Some(0),
            false => self.region.as_constant(number(now)?.minus(number(then)?).ok()?),
        }
    }

    /// The head of a loop has been reached.
    pub(super) fn turn(&mut self, place: Place) -> Attempt<()> {
        let is_open = |it: &Loop| (it.depth, it.head) == (place.depth, place.pc);
        if !self.loops.last().is_some_and(is_open) {
            let code = &self.program.functions[place.function].code;
            let end = code.iter().rposition(|inst| inst.jumps_to(place.pc)).unwrap_or(place.pc);
            self.spend(code.len() / 4)?;
            let (depth, head) = (place.depth, place.pc);
            self.loops.push(Loop { depth, head, end, wait: FIRST_TURNS, ..Loop::default() });
            return Ok(());
        }
        let at = self.loops.len() - 1;
        if let Some(stretch) = self.loops[at].stretch.take() {
            self.loops[at].wait = if self.close(stretch, true)? { 1 } else { PAUSE };
        }
        match self.loops[at].wait {
            0 if self.region.has_room() => self.loops[at].stretch = Some(self.open(place, at)?),
            0 => {}
            wait => {
                self.loops[at].before = if wait == 1 { self.state(place)? } else { Vec::new() };
                self.loops[at].wait = wait - 1;
            }
        }
        Ok(())
    }

    fn open(&mut self, place: Place, at: usize) -> Attempt<Stretch> {
        let (before, now) = (std::mem::take(&mut self.loops[at].before), self.state(place)?);
        let (variable, symbols, mut state) = (self.region.open(), self.symbols.len(), Vec::new());
        for (slot, mut value) in now {
            let then = before.binary_search_by_key(&slot, |entry| entry.0).ok();
            let then = then.filter(|_| !matches!(slot, Slot::Word(_, false)));
            let change = then.and_then(|then| self.change(before[then].1, value)).unwrap_or(0);
            if change != 0 {
                value = self
                    .number(self.linear(value)?.plus_times(change, Linear::variable(variable))?)?;
                *self.slot(slot) = value;
            }
            state.push((slot, value, change));
        }
        Ok(Stretch { variable, state, symbols, kept: self.kept.len(), watch: self.watch() })
    }

    /// Whether the turn of `stretch`, which has come round to the head, can stand for many.
    fn is_inductive(&mut self, stretch: &Stretch) -> bool {
        let mut state = stretch.state.iter();
        let goes_on = state.all(|&(slot, then, change)| {
            let now = *self.slot(slot);
            self.change(then, now) == Some(change)
        });
        // There is only one `RUN`, so runs cannot nest.
        let is_flat = |item: &Item| {
            item.last.is_none() && item.values.iter().all(|&value| self.is_plain_data(value, 0))
        };
        let varies = |kept: &Kept| {
            kept.numbers.iter().chain(&kept.last).any(|it| it.coefficient(stretch.variable) != 0)
        };
        let mut added =
            stretch.watch.grown.iter().flat_map(|(at, &length)| &self.tails[at].items[length..]);
        goes_on
            && stretch.watch.is_blind()
            && added.all(is_flat)
            && self.kept[stretch.kept..].iter().all(|kept| kept.last.is_none() || !varies(kept))
    }

    /// Leaves the state as after the last turn of `stretch`, and says whether it had several.
    fn close(&mut self, stretch: Stretch, has_come_round: bool) -> Attempt<bool> {
        let variable = stretch.variable;
        if !(has_come_round && self.is_inductive(&stretch)) {
            self.region.pin(variable)?;
        }
        let last = self.region.last(variable).ok_or(Stop::Unknown)?;
        let (is_run, run) = (last != 0.into(), Linear::variable(RUN));
        // What each turn added becomes one run.
        for (address, &length) in stretch.watch.grown.iter().filter(|_| is_run) {
            let added = self.tails.get_mut(address).expect("it has grown").items.split_off(length);
            let values = added.into_iter().flat_map(|item| item.values);
            let values =
                values.map(|it| self.substituted(it, variable, run)).collect::<Attempt<_>>()?;
            let items = &mut self.tails.get_mut(address).expect("it has grown").items;
            items.push(Item { values, last: Some(last) });
        }
        self.region.close();
        for Kept { numbers, last: own } in &mut self.kept[stretch.kept..] {
            let varies = is_run && numbers.iter().any(|number| number.coefficient(variable) != 0);
            for number in numbers.iter_mut().chain(own.as_mut()) {
                *number = number.substituted(variable, if varies { run } else { last })?;
            }
            *own = own.or(varies.then_some(last));
        }
        let items = self.tails.values_mut().flat_map(|tail| &mut tail.items);
        let mut steps = 0;
        for number in
            items.flat_map(|item| &mut item.last).chain(&mut self.symbols[stretch.symbols..])
        {
            (*number, steps) = (number.substituted(variable, last)?, steps + 10);
        }
        self.spend(steps + self.tails.len()).map(|()| is_run)
    }

    /// Ends the loops that `place` is outside of.
    #[inline]
    pub(super) fn leave_loops(&mut self, place: Place) -> Attempt<()> {
        let is_left = |it: &mut Loop| {
            place.depth < it.depth
                || place.depth == it.depth && !(it.head..=it.end).contains(&place.pc)
        };
        while let Some(left) = self.loops.pop_if(is_left) {
            // What came before would depend on the order.
            require(left.unordered.is_none())?;
            left.stretch.map(|stretch| self.close(stretch, false)).transpose()?;
        }
        Ok(())
    }

    /// The instruction at `place` takes the item `index` of a collection of unknown order.
    pub(super) fn note_unordered(
        &mut self,
        place: Place,
        counter: Reg,
        index: Linear,
    ) -> Attempt<()> {
        let at = self.loops.len().checked_sub(1).ok_or(Stop::Unknown)?;
        if self.loops[at].unordered.is_some() {
            return self.check_unordered(place);
        }
        require(index == 0.into())?;
        let mut state = self.state(place)?;
        state.retain(|&(slot, _)| slot != Slot::Register(counter));
        self.loops[at].unordered = Some(Unordered { next: place.pc, state, watch: self.watch() });
        Ok(())
    }

    fn check_unordered(&mut self, place: Place) -> Attempt<()> {
        let unordered =
            self.loops.last().and_then(|it| it.unordered.as_ref()).ok_or(Stop::Unknown)?;
        require(unordered.next == place.pc && unordered.watch.is_blind())?;
        unordered.state.clone().into_iter().try_for_each(|(slot, then)| {
            let now = *self.slot(slot);
            require(self.change(then, now) == Some(0))
        })
    }

    /// That collection has come to its end. What the loop added to others is in its order.
    pub(super) fn end_unordered(&mut self, place: Place) -> Attempt<()> {
        self.check_unordered(place)?;
        let unordered = self.loops.last_mut().and_then(|it| it.unordered.take());
        for address in unordered.iter().flat_map(|unordered| unordered.watch.grown.keys()) {
            self.tails.get_mut(address).expect("it has grown").is_unordered = true;
        }
        Ok(())
    }
}
