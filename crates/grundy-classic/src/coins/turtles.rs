//! The games that turn a few coins of a row.
//!
//! | Game | Turns, besides a head | Value of head n |
//! |---|---|---|
//! | Turning Turtles | at most one coin before it | n, counting from 1 |
//! | Mock Turtles | at most two coins before it | 2n or 2n + 1, whichever has an odd number of 1s |
//! | Twins | exactly one coin before it | n - 1, counting from 1 |
//! | Triplets | exactly two coins before it | 0, 0, and then the values of Mock Turtles |
//! | Turnips | two coins before it, equally spaced | see [`turnips`] |
//! | Grunt | 0, a and n - a, where 0 < a < n/2 | that of heap n in Grundy's game |

use std::cell::{Ref, RefCell};

use dashu_int::ops::BitTest;
use grundy_core::Covers;
use grundy_core::logic::{ClosedForm, Term};
use grundy_core::prelude::*;
use grundy_kernel::{OctalRules, OctalTable};

use super::{toggled, turnips};
use crate::notation::{self, join, nim_sum, only};
use crate::work::{self, BRIEF_STEPS, each, saturated, unsplit};

const FROM_ZERO: &str = "the coins that show heads, from 0; or the row itself, as in THTTH";
const FROM_ONE: &str = "the coins that show heads, from 1; or the row itself, as in THTTH";

pub const TURTLES_ENTRY: Entry = Entry {
    usage: "turning-turtles",
    rules: "Turn a head to tails, and at most one coin to its left either way.",
    position: FROM_ONE,
    method: "A head at n is a Nim heap of n; at any size.",
    example: "turning-turtles 3 4 6 8",
    open: |_| Ok(Box::new(Turning::Turtles)),
};

pub const MOCK_ENTRY: Entry = Entry {
    usage: "mock-turtles",
    rules: "Turn a head to tails, and at most two coins to its left either way.",
    position: FROM_ZERO,
    method: "A head at n has the n-th odious number as its value; at any size.",
    example: "mock-turtles 1 2 5 8",
    open: |_| Ok(Box::new(Turning::MockTurtles)),
};

pub const TWINS_ENTRY: Entry = Entry {
    usage: "twins",
    rules: "Turn a head to tails, and exactly one coin to its left either way.",
    position: FROM_ONE,
    method: "A head at n is a Nim heap of n - 1; at any size.",
    example: "twins THTTHHTH",
    open: |_| Ok(Box::new(Turning::Twins)),
};

pub const TRIPLETS_ENTRY: Entry = Entry {
    usage: "triplets",
    rules: "Turn a head to tails, and exactly two coins to its left either way.",
    position: FROM_ONE,
    method: "The first two coins have the value 0, and the rest the odious numbers; at any size.",
    example: "triplets THTTHHTH",
    open: |_| Ok(Box::new(Turning::Triplets)),
};

pub const TURNIPS_ENTRY: Entry = Entry {
    usage: "turnips",
    rules: "Turn three equally spaced coins, the last from heads to tails.",
    position: FROM_ONE,
    method: "The last digit 2 of n - 1 in base 3 gives the value of a head at n; at any size.",
    example: "turnips 3 7 19",
    open: |_| Ok(Box::new(Turning::Turnips)),
};

pub const GRUNT_ENTRY: Entry = Entry {
    usage: "grunt",
    rules: "Turn four coins 0, a, n - a and n, where 0 < a < n/2 and n goes from heads to tails.",
    position: FROM_ZERO,
    method: "A head at n has the value of heap n in Grundy's game, which takes a table.",
    example: "grunt 5 8 13",
    open: |_| Ok(Box::new(Turning::Grunt(RefCell::default()))),
};

/// The most heads that ranges may stand for.
const MOST_HEADS: u64 = 10_000_000;
/// About the work that the table of Grundy's game takes for each heap.
const HEAP_WORK: u64 = 1000;

pub enum Turning {
    Turtles,
    MockTurtles,
    Twins,
    Triplets,
    Turnips,
    Grunt(RefCell<Option<Box<OctalTable>>>),
}

pub fn is_odious(number: &UBig) -> bool {
    number.count_ones() % 2 == 1
}

/// The numbers with an odd count of 1s in binary, from index 0.
pub fn odious(index: &UBig) -> UBig {
    (index << 1) + u8::from(!is_odious(index))
}

/// The pairs of indices below `end` whose odious numbers add up to `sum`, and their count.
///
/// Two odious numbers have an evil sum, as `sum` has to be. Of two indices with a given nim-sum,
/// the later is the one with its top bit.
fn odious_pairs(end: UBig, sum: &UBig) -> (UBig, impl Iterator<Item = [UBig; 2]>) {
    let both = sum >> 1;
    let (count, later) = super::with_bit(UBig::ZERO..end, UBig::bit_len(&both) - 1);
    (count, later.map(move |later| [&later ^ &both, later]))
}

/// The values of Grundy's game up to `heap`. Nothing else answers, so the wait may be long.
fn reach<'a>(
    table: &'a RefCell<Option<Box<OctalTable>>>,
    heap: &UBig,
    budget: &Budget,
) -> Result<Ref<'a, OctalTable>> {
    let (heap, known) = (saturated(heap), table.borrow().as_ref().map_or(0, |table| table.len()));
    if heap >= known as u64 {
        work::afford(heap.saturating_mul(HEAP_WORK), "grunt", &work::for_a_table(budget))?;
        match &mut *table.borrow_mut() {
            Some(table) => table,
            none => none.insert(Box::new(OctalTable::new(OctalRules::grundy(), budget)?)),
        }
        .extend_to(number::narrow(heap + 1), budget)?;
    }
    Ok(Ref::map(table.borrow(), |table| table.as_deref().expect("it reaches the heap")))
}

impl Turning {
    pub fn all() -> [Self; 6] {
        let grunt = Self::Grunt(RefCell::default());
        [Self::Turtles, Self::MockTurtles, Self::Twins, Self::Triplets, Self::Turnips, grunt]
    }

    /// The number of the leftmost coin.
    pub fn first(&self) -> u8 {
        (!matches!(self, Self::MockTurtles | Self::Grunt(_))).into()
    }

    /// No coin up to `last` has a larger value.
    pub fn most_value(&self, last: &UBig, budget: &Budget) -> Result<UBig> {
        match self {
            Self::Turnips => Ok(odious(&last.bit_len().into())),
            Self::Grunt(table) => {
                let table = reach(table, last, budget)?;
                let values = (0..=number::index(last)).map(|heap| table.get(heap));
                Ok(values.max().unwrap_or(0).into())
            }
            _ => self.value_of(last, budget),
        }
    }

    /// About the work of counting the moves from `head` to one value.
    pub fn work(&self, head: &UBig) -> u64 {
        let own = match self {
            Self::Turnips => turnips::work(head)[1],
            Self::Grunt(_) => saturated(head),
            _ => 0,
        };
        own.saturating_add(1000 * number::words(head.as_words()) as u64)
    }

    fn value_of(&self, coin: &UBig, budget: &Budget) -> Result<UBig> {
        Ok(match self {
            Self::Turtles => coin.clone(),
            Self::MockTurtles => odious(coin),
            Self::Twins => coin - 1u8,
            Self::Triplets if *coin < 3u8.into() => UBig::ZERO,
            Self::Triplets => odious(&(coin - 3u8)),
            Self::Turnips => turnips::value(&(coin - 1u8)),
            Self::Grunt(table) => reach(table, coin, budget)?.get(number::index(coin)).into(),
        })
    }

    /// From the last head, so that a table is made once or refused at once.
    fn values(&self, heads: &[UBig], budget: &Budget) -> Result<Vec<UBig>> {
        let values = heads.iter().rev().map(|head| self.value_of(head, budget));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        values.reverse();
        Ok(values)
    }

    /// Finds the moves that turn `head` and other coins whose values add up to `rest`.
    fn find(
        &self,
        heads: &[UBig],
        head: &UBig,
        rest: UBig,
        found: &mut Moves<Position>,
        meter: &mut Meter,
    ) -> Result<()> {
        let turn = |others: &[UBig]| after(heads, &[others, std::slice::from_ref(head)].concat());
        let coin = match self {
            Self::Turtles => rest.clone(),
            Self::Twins => &rest + 1u8,
            Self::Triplets => (&rest >> 1) + 3u8,
            _ => &rest >> 1,
        };
        match self {
            Self::Grunt(table) => {
                let (table, n) = (reach(table, head, meter.budget)?, number::index(head));
                let rest = saturated(&rest);
                let fits = |&a: &usize| u64::from(table.get(a) ^ table.get(n - a)) == rest;
                let splits = (1..n.div_ceil(2)).filter(fits);
                let moves = splits.clone().map(|a| turn(&[0, a, n - a].map(UBig::from)));
                found.extend(Some(&splits.count().into()), moves);
            }
            Self::Turnips => {
                // Once the count is lost, only a head whose value can fall is worth a search.
                let is_sure = || rest < turnips::value(&(head - 1u8)) && found.room() > 0;
                if found.count.is_some() || is_sure() {
                    let own = turnips::spacings(&(head - 1u8), &rest, found.room(), meter)?;
                    let moves = own.listed.iter().map(|gap| turn(&[head - gap - gap, head - gap]));
                    found.extend(own.count.as_ref(), moves);
                }
            }
            Self::Triplets if *head < 3u8.into() => {}
            Self::Triplets if rest.is_zero() => found.push(|| turn(&[1u8.into(), 2u8.into()])),
            Self::Triplets if !is_odious(&rest) => {
                let (count, pairs) = odious_pairs(head - 3u8, &rest);
                found.extend(Some(&count), pairs.map(|pair| turn(&pair.map(|index| index + 3u8))));
            }
            // Either of the two coins of value 0 makes up the three.
            Self::Triplets if coin < *head => {
                [1u8, 2]
                    .into_iter()
                    .for_each(|idle| found.push(|| turn(&[idle.into(), coin.clone()])));
            }
            Self::Turtles | Self::MockTurtles if rest.is_zero() => found.push(|| turn(&[])),
            Self::MockTurtles if !is_odious(&rest) => {
                let (count, pairs) = odious_pairs(head.clone(), &rest);
                found.extend(Some(&count), pairs.map(|pair| turn(&pair)));
            }
            _ if coin < *head => found.push(|| turn(&[coin])),
            _ => {}
        }
        Ok(())
    }
}

fn after(heads: &[UBig], turned: &[UBig]) -> Position {
    Position::from_ints(toggled(heads, turned))
}

impl Game for Turning {
    type Position = Position;

    fn for_each_option(&self, from: &Position, _: &Budget, visit: &mut Visit) -> Flow {
        let heads = from.naturals();
        let mut turn = |turned: &[UBig]| visit(&[after(&heads, turned)]);
        for head in &heads {
            if let Self::Grunt(_) = self {
                for a in each(UBig::ONE..(head + 1u8) >> 1) {
                    turn(&[UBig::ZERO, a.clone(), head - a, head.clone()])?;
                }
                continue;
            }
            if let Self::Turnips = self {
                for gap in each(UBig::ONE..(head + 1u8) >> 1) {
                    turn(&[head - &gap - &gap, head - gap, head.clone()])?;
                }
                continue;
            }
            if let Self::Turtles | Self::MockTurtles = self {
                turn(std::slice::from_ref(head))?;
            }
            for later in each(self.first().into()..head.clone()) {
                if !matches!(self, Self::Triplets) {
                    turn(&[later.clone(), head.clone()])?;
                }
                if let Self::MockTurtles | Self::Triplets = self {
                    let mut earlier = each(self.first().into()..later.clone());
                    earlier.try_for_each(|coin| turn(&[coin, later.clone(), head.clone()]))?;
                }
            }
        }
        Ok(())
    }
}

impl Notation for Turning {
    fn title(&self) -> Title<'_> {
        match self {
            Self::Turtles => TURTLES_ENTRY.title(),
            Self::MockTurtles => MOCK_ENTRY.title(),
            Self::Twins => TWINS_ENTRY.title(),
            Self::Triplets => TRIPLETS_ENTRY.title(),
            Self::Turnips => TURNIPS_ENTRY.title(),
            Self::Grunt(_) => GRUNT_ENTRY.title(),
        }
    }

    fn axes(&self) -> Axes {
        Axes::Numbers(vec!["coin".into()])
    }

    fn axis_names(&self, count: usize) -> Result<Vec<String>> {
        super::table_names(&self.name(), count)
    }

    fn parse(&self, words: &[String]) -> Result<Vec<Position>> {
        let runs = super::parse_runs(&self.name(), self.first(), words)?;
        if saturated(&super::size(&runs)) > MOST_HEADS {
            return Err(Error::input("that is too many heads")
                .with_remedy("the limit is ten million small ones"));
        }
        Ok(vec![Position::from_ints(runs.into_iter().flat_map(each))])
    }

    fn words(&self, position: &Position) -> Vec<String> {
        super::words(position)
    }
}

impl Theory for Turning {
    fn closed_form(&self, coins: &[Term]) -> Option<ClosedForm> {
        match (self, coins) {
            (Self::Turtles, [coin]) => Some(ClosedForm {
                covers: Covers::Value,
                term: coin.clone(),
                allowed: coin.at_least(1),
            }),
            (Self::MockTurtles, [coin]) => {
                Some(ClosedForm::new(Covers::Value, coin + coin + 1 - coin.ones().modulo(2)))
            }
            (Self::Twins, [coin]) => Some(ClosedForm {
                covers: Covers::Value,
                term: coin - 1,
                allowed: coin.at_least(1),
            }),
            _ => None,
        }
    }

    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::from_big(notation::xor(&self.values(&position.naturals(), budget)?))))
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        let (heads, mut found) = (from.naturals(), Moves::up_to(target.limit));
        let values = self.values(&heads, budget)?;
        let (change, mut meter) =
            (notation::xor(&values) ^ target.value.big(), budget.steps(BRIEF_STEPS));
        for (head, value) in heads.iter().zip(values) {
            budget.check()?;
            if matches!(self, Self::Grunt(_)) && !meter.try_spend(saturated(head))? {
                found.count = None;
                // A head whose value can fall is sure to have a move.
                if found.room() == 0 || &value ^ &change > value {
                    continue;
                }
            }
            self.find(&heads, head, value ^ &change, &mut found, &mut meter)?;
        }
        unsplit(found)
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        let heads = from.naturals();
        let turned = toggled(&heads, &only(to)?.naturals());
        let last = turned.last().ok_or_else(super::no_turn)?;
        if heads.binary_search(last).is_err() {
            return Err(super::not_a_head(&short(last)));
        }
        match (self, turned.as_slice()) {
            (Self::Grunt(_), [zero, a, b, n]) if zero.is_zero() && a + b == *n => {}
            (Self::Turtles, [_] | [_, _]) | (Self::MockTurtles, [_] | [_, _] | [_, _, _]) => {}
            (Self::Twins, [_, _]) | (Self::Triplets, [_, _, _]) => {}
            (Self::Turnips, [a, b, c]) if a + c == b + b => {}
            _ => {
                let (turned, rules) = (join(&turned, ", "), self.rules());
                return Err(Error::input(format!("that turns {turned}. {rules}")));
            }
        }
        Ok(Some(to.to_vec()))
    }

    fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        let heads = position.naturals();
        let alone = match self {
            Self::Turtles => "the value n, as a Nim heap",
            Self::MockTurtles => {
                "the value 2n or 2n + 1, whichever has an odd number of 1s in binary"
            }
            Self::Twins => "the value n - 1, as a Nim heap of the coins to its left",
            Self::Triplets => {
                "the value 0 for n = 1 and 2, and then 1, 2, 4, 7, 8, ..., the numbers with an odd \
                 number of 1s in binary"
            }
            Self::Turnips => {
                "the value 0 if n - 1 has no digit 2 in base 3. Else it is 1, 2, 4, 7, 8, ... (the \
                 numbers with an odd number of 1s in binary) as the last 2 stands in the first, \
                 second, third, ... place from the right"
            }
            Self::Grunt(_) => "the value of heap n in Grundy's game",
        };
        Ok(vec![
            format!("Each head counts as a game of its own, and a head at n has {alone}."),
            format!("With {}: {}.", super::heads(&heads), nim_sum(&self.values(&heads, budget)?)),
        ])
    }
}

impl Tabulation for Turning {
    fn values_along(&self, line: Line, budget: &Budget) -> Result<Option<Vec<u64>>> {
        if !line.prefix.is_empty() || line.first < self.first().into() {
            return Ok(None);
        }
        let coins: Vec<UBig> = (line.first as u64..).take(line.count).map(UBig::from).collect();
        Ok(Some(self.values(&coins, budget)?.iter().map(saturated).collect()))
    }
}

impl Presentation for Turning {
    fn describe(&self, from: &Position, to: &[Position]) -> Option<String> {
        let turned = join(toggled(&from.naturals(), &to[0].naturals()), ", ");
        Some(format!("turn {turned}, leaving {}", super::heads(to[0].atoms())))
    }

    fn read_move(&self, from: &Position, typed: &str) -> Result<Option<Vec<Position>>> {
        let example = "`turn 2 5`";
        match super::read_turn(typed, example)? {
            None => Ok(None),
            Some((_, true)) => Err(notation::unreadable(typed, example)),
            Some((coins, false)) => {
                let turned = self.parse(&coins.iter().map(UBig::to_string).collect::<Vec<_>>())?;
                self.check_move(from, &[after(&from.naturals(), &turned[0].naturals())])
            }
        }
    }

    fn draw(&self, position: &Position) -> Option<String> {
        let heads = position.naturals();
        let mark = |coin: u64| if heads.contains(&coin.into()) { 'H' } else { '.' };
        super::draw_row(self.first().into(), saturated(heads.last()?), mark)
    }

    fn figure(&self, position: &Position) -> Option<Figure> {
        Figure::coins(self.first().into(), position.naturals())
    }
}
