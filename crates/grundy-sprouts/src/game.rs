//! Sprouts as a game of the catalogue.
//!
//! Options are lands without numbers, so that equal ones are found equal. Only a move that is played
//! keeps the numbers of the spots.

use std::cell::RefCell;
use std::slice::from_ref;

use grundy_core::prelude::*;
use grundy_core::{DEFAULT_STEPS, Lists, MisereSums, STEP, TableMemory, saw_all};

use crate::canonical::{Canonical, SmallRegions};
use crate::expansion::{Expansion, stop_if};
use crate::map::{Line, Map};
use crate::sheet::{self, Sheet};
use crate::solver::{self, Play, Solver};
use crate::{SPROUTS, key, notation};

/// What it takes to write down an option as a position.
const MOVE_STEPS: usize = 60;
/// The whole tree of so many lives takes moments.
const EASY_LIVES: u32 = 9;

#[derive(Default)]
pub struct Sprouts {
    normal: RefCell<solver::Normal>,
    misere: RefCell<solver::Misere>,
}

/// Visits the first line to each distinct option, with the keys of its lands.
fn each_option(map: &Map, budget: &Budget, mut visit: impl FnMut(&Line, &[u8]) -> Flow) -> Flow {
    let (mut meter, mut memory) = (budget.steps(DEFAULT_STEPS), TableMemory::default());
    Expansion::each_drawn(map, |line, lands, steps| {
        meter.take_many(2 * steps)?;
        let Some(lands) = lands else { return Ok(()) };
        memory.charge(3 * Lists::bytes(lands), budget)?;
        visit(line, lands)
    })
}

/// A line that leaves `to`: the very one if `to` has numbers, and else the first.
fn line_to(from: &Sheet, to: &[Position]) -> Option<Line> {
    if let [played] = to
        && let Some(line) = from.line_to(played)
    {
        return Some(line);
    }
    let (wanted, mut found) = (sheet::keys(to, SmallRegions::AsDrawn), None);
    // A limit leaves the line unfound.
    _ = each_option(&from.map, &Budget::default(), |line, lands| {
        found = sheet::are_alike(lands, &wanted).then(|| line.clone());
        stop_if(found.is_some())
    });
    found
}

fn lands(positions: &[Position]) -> Vec<u8> {
    sheet::keys(positions, SmallRegions::Reduced)
}

fn value<P: Play>(
    solver: &RefCell<Solver<P>>,
    parts: &[Position],
    budget: &Budget,
) -> Result<Nimber> {
    Ok(u64::from(solver.borrow_mut().value(&lands(parts), budget)?).into())
}

/// No position has a value past 32 bits.
fn small(value: &Nimber) -> u32 {
    value.to_u64().and_then(|value| value.try_into().ok()).unwrap_or(u32::MAX)
}

fn moves_to<P: Play>(
    solver: &RefCell<Solver<P>>,
    (from, beside): (&Position, &[Position]),
    target: Target,
    budget: &Budget,
) -> Result<Moves> {
    let (map, beside) = (Sheet::of(from).map, lands(beside));
    let (mut canonical, mut drawn, mut options) = (Canonical::default(), Vec::new(), Vec::new());
    let mut with_rest =
        |map: &Map| key::sorted(&[canonical.of(map, SmallRegions::Reduced), &beside].concat());
    let listed = each_option(&map, budget, |line, lands| {
        drawn.push(lands.to_vec());
        options.push(with_rest(&map.after(line)));
        Ok(())
    });
    saw_all(listed)?;
    let sought = (small(target.value), target.limit);
    let moves = solver.borrow_mut().moves_to((&with_rest(&map), &options), sought, budget)?;
    Ok(moves.map(|option| sheet::positions(&drawn[option])))
}

impl Game for Sprouts {
    type Position = Position;

    fn for_each_option(&self, from: &Position, budget: &Budget, visit: &mut Visit) -> Flow {
        each_option(&Sheet::of(from).map, budget, |_, lands| {
            budget.spend(MOVE_STEPS as u64 * STEP)?;
            visit(&sheet::positions(lands))
        })
    }
}

impl Notation for Sprouts {
    fn title(&self) -> Title<'_> {
        SPROUTS.title()
    }

    fn axes(&self) -> Axes {
        Axes::Numbers(vec!["spots".into()])
    }

    fn parse(&self, words: &[String]) -> Result<Vec<Position>> {
        let [word] = words else {
            let cause = "`sprouts` takes one word: a number of spots, or a position";
            return Err(
                Error::input(cause).with_remedy("write `sprouts 5`, or `sprouts '0*2.AB|1AB'`")
            );
        };
        Ok(vec![Position::from_text(&notation::written(&notation::parse(word)?))])
    }

    fn words(&self, position: &Position) -> Vec<String> {
        vec![position.text(0).into()]
    }
}

impl Theory for Sprouts {
    fn saved_as(&self) -> Option<String> {
        Some(self.name())
    }

    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        value(&self.normal, from_ref(position), budget).map(Some)
    }

    fn has_value(&self, of: &Position, value: &Nimber, budget: &Budget) -> Result<Option<bool>> {
        self.normal.borrow_mut().has_value(&lands(from_ref(of)), small(value), budget).map(Some)
    }

    fn effort(&self, position: &Position) -> u64 {
        key::lives(&lands(from_ref(position))).saturating_sub(EASY_LIVES).into()
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        moves_to(&self.normal, (from, &[]), target, budget).map(Some)
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        let sheet = Sheet::of(from);
        let line = line_to(&sheet, to).ok_or_else(|| {
            Error::input("no single line leaves that")
                .with_remedy("name its ends, as in `join 1 to 2`")
        })?;
        let after = sheet.map.after(&line);
        Ok(Some(sheet::positions(Canonical::default().of(&after, SmallRegions::AsDrawn))))
    }

    fn misere_sums(&self) -> Option<&dyn MisereSums> {
        Some(self)
    }

    fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        let lands = sheet::positions(&sheet::keys(from_ref(position), SmallRegions::AsDrawn));
        let mut lines = vec![
            "Each region lists its lone spots, and in brackets the spots along each other boundary.".into(),
            "Regions that share no spot with room are separate games, called lands.".to_string(),
        ];
        if lands.len() > 1 {
            lines.push("The value is the nim-sum of theirs:".into());
            for land in lands.chunks(1) {
                let value = within_reach(value(&self.normal, land, budget))?;
                let value = value.map_or("?".into(), |value| value.to_string());
                lines.push(format!("  {}: {value}", text::brief(land[0].text(0))));
            }
        }
        Ok(lines)
    }
}

impl MisereSums for Sprouts {
    fn value(&self, parts: &[Position], budget: &Budget) -> Result<Nimber> {
        value(&self.misere, parts, budget)
    }

    fn has_value(&self, parts: &[Position], value: &Nimber, budget: &Budget) -> Result<bool> {
        self.misere.borrow_mut().has_value(&lands(parts), small(value), budget)
    }

    fn moves_to(
        &self,
        from: &Position,
        beside: &[Position],
        target: Target,
        budget: &Budget,
    ) -> Result<Moves> {
        moves_to(&self.misere, (from, beside), target, budget)
    }
}

impl Tabulation for Sprouts {
    fn move_steps(&self) -> usize {
        MOVE_STEPS
    }
}

impl Presentation for Sprouts {
    fn describe(&self, from: &Position, to: &[Position]) -> Option<String> {
        let sheet = Sheet::of(from);
        let line = line_to(&sheet, to)?;
        Some(format!("{}, new spot {}", sheet.words(&line), sheet.next_number()))
    }

    fn read_move(&self, from: &Position, typed: &str) -> Result<Option<Vec<Position>>> {
        let sheet = Sheet::of(from);
        Ok(sheet.read_line(typed)?.map(|line| vec![sheet.after(&line)]))
    }

    fn played(&self, from: &Position, to: &[Position]) -> Option<Vec<Position>> {
        let sheet = Sheet::of(from);
        line_to(&sheet, to).map(|line| vec![sheet.after(&line)])
    }

    fn draw(&self, position: &Position) -> Option<String> {
        Some(Sheet::of(position).drawn())
    }
}
