//! Rule files whose code shows, for every heap, that they are a subtraction game or an octal game.
//!
//! Such a file is answered by the built-in game, in the file's own moves. Samples prove nothing
//! about a rule that changes at some large heap, so the code is run on a heap that is an unknown.

mod recognise;
#[cfg(test)]
mod tests;

use grundy_core::{
    Budget, Error, Family, IBig, Line, MapPeriod, MapTarget, Meter, Moves, Nimber, Notation, Order,
    PeriodSearch, Periodicity, Position, Result, Tabulation, TakeAndBreak, Target, Theory, UBig,
    text, within_reach,
};
use grundy_heap::HeapGame;

use self::recognise::{Findings, LARGEST_PLACE, recognise};
use crate::machine::Machine;
use crate::symbolic::Executor;

/// The built-in game that a rule file is.
pub struct Structure {
    game: HeapGame,
    findings: Findings,
}

impl Structure {
    /// Below this heap the file's own moves are quicker than the proof.
    pub const WORTH_FROM: u16 = 256;

    /// `machine` has loaded a game whose position is one integer.
    pub fn of(machine: &Machine, budget: &Budget) -> Result<Option<Self>> {
        let Some(mut executor) = within_reach(Executor::new(machine, budget))? else {
            return Ok(None);
        };
        let findings = recognise(&mut executor);
        let found = findings.and_then(|it| Some(Self { game: built_in(&it)?, findings: it }));
        executor.failure.map_or(Ok(found), Err)
    }

    fn name(&self) -> String {
        text::brief(&self.game.name())
    }

    fn crediting(&self, theorem: &str) -> String {
        format!("{theorem}, as the rules are those of {}", self.name())
    }

    /// The heap, if it is known how the file writes its moves from there.
    fn settled<'a>(&self, from: &'a Position) -> Option<&'a UBig> {
        let is_known =
            !self.findings.irregular || *from.int(0) >= IBig::from(self.findings.settled);
        from.int(0).as_ubig().filter(|_| is_known)
    }

    /// The moves that leave one heap beside empty ones: that heap, and all the parts.
    fn padded(&self, heap: &UBig) -> impl Iterator<Item = (UBig, Vec<Position>)> {
        self.findings.tail.padded.iter().map(move |(take, padding)| {
            let rest = heap - take.unsigned_abs();
            let padding = padding.iter().map(|&part| Position::heap(part));
            (rest.clone(), padding.chain([Position::heap(rest)]).collect())
        })
    }

    /// The moves that the built-in game can `find`, as the file writes them. Those that leave one
    /// heap are the ones where that `passes`.
    fn as_offered(
        &self,
        heap: &UBig,
        limit: usize,
        passes: impl Fn(&UBig) -> Result<bool>,
        find: impl FnOnce(usize) -> Result<Moves>,
    ) -> Result<Moves> {
        let (mut moves, mut unoffered) = (Moves::up_to(limit), Vec::new());
        for (rest, parts) in self.padded(heap) {
            if passes(&rest)? {
                moves.push(|| parts);
                unoffered.push([Position::heap(rest)]);
            }
        }
        unoffered.dedup();
        unoffered.retain(|parts| !self.offers(heap, parts));
        let found = find(limit.saturating_add(unoffered.len()))?;
        let offered = found.listed.into_iter().filter(|parts| self.offers(heap, parts));
        moves.extend(found.count.map(|count| count - unoffered.len()).as_ref(), offered);
        Ok(moves)
    }

    /// Whether the file offers `parts`, a move of the built-in game, as they are.
    fn offers(&self, heap: &UBig, parts: &[Position]) -> bool {
        let Findings { tail, irregular, .. } = &self.findings;
        let (true, [part]) = (irregular, parts) else { return true };
        let take = i128::try_from(heap - part.natural(0));
        take.is_ok_and(|take| tail.bare.iter().any(|&(low, high)| (low..=high).contains(&take)))
    }
}

/// The built-in game answers. It knows no negative heaps.
impl Theory for Structure {
    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        self.game.value(position, budget)
    }

    /// What the endings may rely on, given that they walk the file's own moves.
    fn family(&self) -> Family {
        if self.findings.irregular { Family::LoopFree } else { self.game.family() }
    }

    fn period(&self, budget: &Budget) -> Result<Option<PeriodSearch>> {
        let mut search = self.game.period(budget)?;
        if let Some(PeriodSearch { periodicity: Periodicity::Proved { theorem, .. }, .. }) =
            &mut search
        {
            *theorem = self.crediting(theorem);
        }
        Ok(search)
    }

    fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        let mut lines = vec![format!("For every heap, these rules are those of {}.", self.name())];
        if is_natural(position) {
            lines.extend(self.game.explain(position, budget)?);
        }
        Ok(lines)
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        let Some(heap) = self.settled(from) else { return Ok(None) };
        let passes = |rest: &UBig| Ok(self.game.value_of(rest, budget)? == *target.value.big());
        let find = |limit| self.game.moves_from(heap, Target { limit, ..target }, budget);
        self.as_offered(heap, target.limit, passes, find).map(Some)
    }

    fn take_and_break(&self) -> Option<&dyn TakeAndBreak> {
        Some(self)
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        let (Some(heap), mut to) = (self.settled(from), to.to_vec()) else { return Ok(None) };
        to.order();
        if self.padded(heap).any(|(_, parts)| parts == to) {
            return Ok(Some(to));
        }
        // The file may write the same move with more or fewer empty heaps.
        to.retain(is_natural);
        let parts = self.game.check_move(from, &to)?.unwrap_or_default();
        let padded = || self.padded(heap).find(|(rest, _)| rest == parts[0].natural(0));
        Ok(if self.offers(heap, &parts) { Some(parts) } else { padded().map(|(_, parts)| parts) })
    }
}

impl TakeAndBreak for Structure {
    fn mark_options(
        &self,
        images: &[u16],
        products: &[u16],
        marks: &mut [bool],
        meter: &mut Meter,
    ) -> Result<()> {
        self.game.mark_options(images, products, marks, meter)
    }

    fn period_of(&self, images: &[u16], budget: &Budget) -> Result<Option<MapPeriod>> {
        let proof = self.game.period_of(images, budget)?;
        Ok(proof.map(|proof| MapPeriod { theorem: self.crediting(&proof.theorem), ..proof }))
    }

    fn periodic_moves(&self, heap: &UBig, target: MapTarget, budget: &Budget) -> Result<Moves> {
        if self.settled(&Position::heap(heap.clone())).is_none() {
            return Err(Error::limit("it is not known how the rules write this heap's moves"));
        }
        let passes =
            |rest: &UBig| (target.passes)(&[target.images[target.period.reduced(rest)].into()]);
        let find = |limit| self.game.periodic_moves(heap, MapTarget { limit, ..target }, budget);
        self.as_offered(heap, target.limit, passes, find)
    }
}

impl Tabulation for Structure {
    fn expect_table(&self, last: &[i64], budget: &Budget) -> Result<()> {
        self.game.expect_table(last, budget)
    }

    fn values_along(&self, line: Line, budget: &Budget) -> Result<Option<Vec<u64>>> {
        self.game.values_along(line, budget)
    }
}

fn is_natural(heap: &Position) -> bool {
    heap.int(0).as_ubig().is_some()
}

fn built_in(Findings { tail, clears, .. }: &Findings) -> Option<HeapGame> {
    if tail.twos.is_empty() && *clears == tail.ones {
        let natural = |amount: i128| UBig::from(amount.unsigned_abs());
        let ranges = clears.iter().map(|&(low, high)| (natural(low), natural(high)));
        return HeapGame::subtraction_of_ranges(ranges).ok();
    }
    let twos: Vec<_> = tail.twos.iter().map(|&take| (take, take)).collect();
    let mut digits = vec![0u8; 2];
    for (bit, ranges) in [(1, clears), (2, &tail.ones), (4, &twos)] {
        for &(low, high) in ranges {
            let high = usize::try_from(high).ok().filter(|_| high <= LARGEST_PLACE)?;
            digits.resize(digits.len().max(high + 1), 0);
            digits[low as usize..=high].iter_mut().for_each(|digit| *digit |= bit);
        }
    }
    let mut code: String = digits.iter().map(|digit| char::from(b'0' + digit)).collect();
    code.insert(1, '.');
    HeapGame::with_code(&code)?.ok()
}
