mod notation;
mod plain;
mod search;

use std::rc::Rc;

use fastrand::Rng;
use grundy_core::{AnyGame, Position};

use crate::game::Sprouts;
use crate::map::{Line, Map};

fn game() -> Rc<AnyGame> {
    AnyGame::new(Sprouts::default())
}

fn position(word: &str) -> Position {
    game().rules().parse(&[word.into()]).unwrap().remove(0)
}

fn lines(map: &Map) -> Vec<Line> {
    let mut lines = Vec::new();
    map.each_line::<()>(|line| {
        lines.push(line.clone());
        Ok(())
    })
    .unwrap();
    lines
}

/// The positions of a random game, with the numbers of their spots.
fn random_game(spots: usize, rng: &mut Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let sheet = crate::sheet::Sheet::of(position);
        rng.choice(lines(&sheet.map)).map(|line| sheet.after(&line))
    };
    std::iter::successors(Some(position(&spots.to_string())), next).collect()
}
