//! Integers that depend linearly on the heap and on loop counters, and the region in which every
//! comparison of them so far has had the same answer.

/// Why a symbolic run ends without a result.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// The code does something that is not followed, or is no such game.
    Unknown,
    /// A division is linear only on heaps that lie this many times further apart.
    Finer(i128),
}

pub type Attempt<T> = Result<T, Stop>;

pub fn require(condition: bool) -> Attempt<()> {
    condition.then_some(()).ok_or(Stop::Unknown)
}

/// The variable that counts heaps. The next ones count the turns of nested loops.
pub const HEAP: usize = 1;
/// The variable that counts the members of a run in a list.
pub const RUN: usize = 5;

/// A loop of fewer turns is not worth a finer step between the heaps.
const SHORT_LOOP: i128 = 256;

/// A constant, and then a coefficient for each variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Linear([i128; RUN + 1]);

impl From<i128> for Linear {
    fn from(constant: i128) -> Self {
        Self::default().with(0, constant)
    }
}

impl Linear {
    pub fn variable(variable: usize) -> Self {
        Self::default().with(variable, 1)
    }

    /// The value where every variable is 0.
    pub fn origin(self) -> i128 {
        self.0[0]
    }

    pub fn coefficient(self, variable: usize) -> i128 {
        self.0[variable]
    }

    pub fn with(mut self, variable: usize, coefficient: i128) -> Self {
        self.0[variable] = coefficient;
        self
    }

    /// `self + factor * other`. Every sum and product is made here, so none can wrap.
    pub fn plus_times(mut self, factor: i128, other: impl Into<Self>) -> Attempt<Self> {
        for (term, more) in self.0.iter_mut().zip(other.into().0).filter(|(_, more)| *more != 0) {
            let sum = more.checked_mul(factor).and_then(|more| more.checked_add(*term));
            *term = sum.filter(|sum| sum.unsigned_abs() < 1 << 120).ok_or(Stop::Unknown)?;
        }
        Ok(self)
    }

    pub fn plus(self, other: impl Into<Self>) -> Attempt<Self> {
        self.plus_times(1, other)
    }

    pub fn minus(self, other: impl Into<Self>) -> Attempt<Self> {
        self.plus_times(-1, other)
    }

    pub fn times(self, factor: i128) -> Attempt<Self> {
        Self::default().plus_times(factor, self)
    }

    pub fn substituted(self, variable: usize, by: Self) -> Attempt<Self> {
        self.with(variable, 0).plus_times(self.coefficient(variable), by)
    }

    /// The least and the largest that it comes to, as `RUN` goes from 0 to `last`.
    pub fn span(self, last: Self) -> Attempt<(Self, Self)> {
        let (first, last) = (self.with(RUN, 0), self.substituted(RUN, last)?);
        Ok(if self.coefficient(RUN) < 0 { (last, first) } else { (first, last) })
    }

    fn innermost(self) -> Option<usize> {
        (HEAP..=RUN).rfind(|&variable| self.0[variable] != 0)
    }
}

/// Each variable runs from 0 to a bound that is linear in the outer ones, and is never negative.
///
/// A question is answered as at the origin, and the region shrinks until that answer is right in
/// all of it. Earlier answers stay right. What it loses is left for a later run.
pub struct Region {
    /// By variable; `None` is no bound. The first place is unused.
    last: Vec<Option<Linear>>,
    /// Whether to give up rather than bound the heap.
    endless: bool,
}

impl Region {
    pub fn new(endless: bool) -> Self {
        Self { last: vec![None, None], endless }
    }

    pub fn last(&self, variable: usize) -> Option<Linear> {
        self.last[variable].map(|last| self.simplified(last))
    }

    pub fn has_room(&self) -> bool {
        self.last.len() < RUN
    }

    /// Adds a variable for a loop, which has no bound yet. There has to be room.
    pub fn open(&mut self) -> usize {
        self.last.push(None);
        self.last.len() - 1
    }

    pub fn close(&mut self) {
        self.last.pop();
    }

    /// Shrinks the region to where `variable` is 0.
    pub fn pin(&mut self, variable: usize) -> Attempt<()> {
        self.bound(variable, 0.into())
    }

    fn bound(&mut self, variable: usize, last: Linear) -> Attempt<()> {
        require(!(self.endless && variable == HEAP))?;
        self.last[variable] = Some(last);
        Ok(())
    }

    /// `number`, without the variables that can only be 0.
    fn simplified(&self, mut number: Linear) -> Linear {
        for variable in HEAP..self.last.len() {
            if number.0[variable] != 0 && self.last(variable) == Some(0.into()) {
                number.0[variable] = 0;
            }
        }
        number
    }

    pub fn as_constant(&self, number: Linear) -> Option<i128> {
        self.simplified(number).innermost().is_none().then_some(number.origin())
    }

    /// Shrinks the region to where `number` is constant.
    pub fn constant(&mut self, number: Linear) -> Attempt<i128> {
        while let Some(variable) = self.simplified(number).innermost() {
            self.pin(variable)?;
        }
        Ok(number.origin())
    }

    /// Shrinks the region to where no loop makes `number` skip a value.
    pub fn without_gaps(&mut self, number: Linear) -> Attempt<Linear> {
        for variable in (HEAP + 1..self.last.len()).filter(|&v| number.0[v].abs() > 1) {
            self.pin(variable)?;
        }
        Ok(self.simplified(number))
    }

    /// Whether `a <= b`.
    pub fn at_most(&mut self, a: impl Into<Linear>, b: impl Into<Linear>) -> Attempt<bool> {
        let gap = self.simplified(b.into().minus(a)?);
        let Some(variable) = gap.innermost() else { return Ok(gap.origin() >= 0) };
        let (slope, start) = (gap.0[variable], gap.with(variable, 0));
        let holds = self.at_most(0, start)?;
        if holds == (slope < 0) {
            let room = if holds { start } else { Linear::from(-1).minus(start)? };
            let is_short = |last| self.as_constant(last).is_some_and(|last| last < SHORT_LOOP);
            let is_short = self.last[variable].is_some_and(is_short);
            let limit = match self.quotient(room, slope.abs()) {
                // The turns of a short loop can be taken one by one instead.
                Err(_) if is_short => 0.into(),
                limit => limit?,
            };
            let shrinks = match self.last[variable] {
                Some(last) => !self.at_most(last, limit)?,
                None => true,
            };
            if shrinks {
                self.bound(variable, limit)?;
            }
        }
        Ok(holds)
    }

    pub fn equal(&mut self, a: Linear, b: impl Into<Linear> + Copy) -> Attempt<bool> {
        Ok(self.at_most(a, b)? && self.at_most(b, a)?)
    }

    pub fn min(&mut self, a: Linear, b: Linear) -> Attempt<Linear> {
        Ok(if self.at_most(a, b)? { a } else { b })
    }

    pub fn max(&mut self, a: Linear, b: Linear) -> Attempt<Linear> {
        Ok(if self.at_most(b, a)? { a } else { b })
    }

    /// Python's `number // divisor`.
    pub fn quotient(&mut self, number: Linear, divisor: i128) -> Attempt<Linear> {
        require(divisor != 0)?;
        let (number, divisor) = (number.times(divisor.signum())?, divisor.abs());
        for variable in HEAP + 1..self.last.len() {
            if number.0[variable] % divisor != 0 {
                self.pin(variable)?;
            }
        }
        let number = self.simplified(number);
        let slope = number.0[HEAP] % divisor;
        if slope != 0 {
            let times = (2..=12).find(|times| slope * times % divisor == 0);
            return Err(times.map_or(Stop::Unknown, Stop::Finer));
        }
        Ok(Linear(number.0.map(|term| term.div_euclid(divisor))))
    }
}
