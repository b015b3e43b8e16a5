//! Chomp: bite a square, with all below and to the right of it. The top left one is poisoned.

mod bar;
pub(crate) mod dense;
mod ranks;
mod saved;
mod solver;
pub(crate) mod sweep;
mod theorems;

use std::cell::RefCell;

use grundy_core::figure::{Figure, Square};
use grundy_core::prelude::*;

use crate::squares;
use bar::{Bar, Bite};
use solver::Solver;

pub const ENTRY: Entry = Entry {
    usage: "chomp",
    rules: "Bite a square of the bar, with all below and to the right of it. The top left square \
            is poisoned, and is no move.",
    position: "a rectangle such as 5x7, or the lengths of the rows such as 7 7 3",
    method: "a table of all smaller bars, at a byte each; hooks, two rows and the outcome of a \
             rectangle at any size",
    example: "chomp 4x7",
    open: |_| Ok(Box::new(Chomp::default())),
};

#[derive(Default)]
struct Chomp {
    solver: RefCell<Solver>,
}

impl Game for Chomp {
    type Position = Position;

    fn for_each_option(&self, from: &Position, _: &Budget, visit: &mut Visit) -> Flow {
        let bar = Bar::of(from);
        bar.bites().try_for_each(|bite| visit(&[bar.after(bite).position()]))
    }
}

impl Notation for Chomp {
    fn title(&self) -> Title<'_> {
        ENTRY.title()
    }

    fn axes(&self) -> Axes {
        Axes::Other("bar".into())
    }

    fn parse(&self, words: &[String]) -> Result<Vec<Position>> {
        Ok(vec![Bar::parse(words)?.position()])
    }

    fn words(&self, position: &Position) -> Vec<String> {
        Bar::of(position).words(100)
    }

    fn axis_names(&self, count: usize) -> Result<Vec<String>> {
        squares::axis_names(ENTRY.name(), &["rows", "columns"], count)
    }

    fn at(&self, coordinates: &[IBig], _: &Budget) -> Result<Option<Vec<Position>>> {
        let size = squares::sides(coordinates)?;
        Ok(size.map(|size| vec![Bar::new([(size[1], size[0])]).position()]))
    }
}

impl Theory for Chomp {
    fn saved_as(&self) -> Option<String> {
        Some(self.name())
    }

    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        let bar = Bar::of(position);
        let value = match theorems::value(&bar) {
            None => self.solver.borrow_mut().value(&bar, u64::MAX, budget)?.map(u64::from),
            value => value,
        };
        Ok(value.map(Nimber::from))
    }

    fn has_value(&self, of: &Position, value: &Nimber, budget: &Budget) -> Result<Option<bool>> {
        let bar = Bar::of(of);
        let most = u128::from(bar.rows()) * u128::from(bar.columns());
        Ok(Some(match (value.to_u64(), theorems::value(&bar)) {
            (value, Some(own)) => value == Some(own),
            _ if *value.big() >= most.into() => false,
            (Some(0), _) if theorems::is_won(&bar) => false,
            (value, _) => {
                let own =
                    self.solver.borrow_mut().value(&bar, value.unwrap_or(u64::MAX), budget)?;
                own.is_some_and(|own| value == Some(own.into()))
            }
        }))
    }

    fn effort(&self, position: &Position) -> u64 {
        let bar = Bar::of(position);
        let squares = bar.rows().saturating_mul(bar.columns());
        if theorems::value(&bar).is_some() { 0 } else { squares.div_ceil(5) }
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        let (bar, value) = (Bar::of(from), target.value.to_u64().unwrap_or(u64::MAX));
        let bites = theorems::bites_to(&bar, value)
            .map_or_else(|| self.solver.borrow_mut().bites_to(&bar, value, budget), Ok);
        let bites = match (bites, theorems::mirror_bite(&bar)) {
            (Err(error), Some(bite)) if error.is_limit() && value == 0 => {
                Moves::of(None, (target.limit > 0).then_some(bite))
            }
            (bites, _) => Moves::first(target.limit, bites?),
        };
        Ok(Some(bites.map(|bite| vec![bar.after(bite).position()])))
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        match to {
            [left] if Bar::of(from).bite_to(&Bar::of(left)).is_some() => Ok(Some(to.to_vec())),
            _ => Err(Error::input(format!("no single bite leaves that bar. {}", ENTRY.rules))),
        }
    }

    fn explain(&self, position: &Position, _: &Budget) -> Result<Vec<String>> {
        Ok(theorems::explain(&Bar::of(position)))
    }
}

impl Tabulation for Chomp {
    fn expect_table(&self, last: &[i64], _: &Budget) -> Result<()> {
        if let &[rows @ (1..), columns @ (1..)] = last {
            let run = (columns.unsigned_abs(), rows.unsigned_abs());
            self.solver.borrow_mut().expected = Some(Bar::new([run]));
        }
        Ok(())
    }
}

impl Presentation for Chomp {
    fn describe(&self, from: &Position, to: &[Position]) -> Option<String> {
        let to = Bar::of(to.first()?);
        let (row, column) = Bar::of(from).bite_to(&to)?;
        let left = text::brief(&to.words(12).join(" "));
        Some(format!("bite {} (leaves {left})", squares::name(row, column)))
    }

    fn read_move(&self, from: &Position, typed: &str) -> Result<Option<Vec<Position>>> {
        let named = squares::named(squares::after_verb(typed, "bite").unwrap_or(typed));
        let Some(&[bite]) = named.as_deref() else { return Ok(None) };
        let bar = Bar::of(from);
        if !bar.allows(bite) {
            let cause = if bite == (0, 0) { "is poisoned" } else { "is not in the bar" };
            let name = squares::name(bite.0, bite.1);
            return Err(Error::input(format!("{name} {cause}")).with_remedy("bite another square"));
        }
        Ok(Some(vec![bar.after(bite).position()]))
    }

    fn draw(&self, position: &Position) -> Option<String> {
        let bar = Bar::of(position);
        squares::draw(bar.rows(), bar.columns(), |r, c| match square(&bar, (r, c)) {
            Square::Marked => 'X',
            Square::Free => 'o',
            Square::Gone => ' ',
        })
    }

    fn figure(&self, position: &Position) -> Option<Figure> {
        let bar = Bar::of(position);
        squares::figure(bar.rows(), bar.columns(), |row, column| square(&bar, (row, column)))
    }
}

fn square(bar: &Bar, at: Bite) -> Square {
    match at {
        (0, 0) => Square::Marked,
        _ if bar.allows(at) => Square::Free,
        _ => Square::Gone,
    }
}
