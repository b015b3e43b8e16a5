//! Cram, Node Kayles and Arc Kayles: each move puts a piece on a graph, and removes what it touches.
//!
//! Arc Kayles is Cram on any graph.

mod board;
mod engines;
mod layout;
mod listed;
mod node_kayles;
mod notation;
mod show;
mod solver;
mod theorems;

use std::cell::RefCell;

use grundy_core::figure::Figure;
use grundy_core::prelude::*;
use grundy_core::{ErrorKind, Ruleset};

use crate::keys::Piece;
use crate::squares;
use board::{Board, Play};
pub use node_kayles::NodeKayles;
use notation::{BoardNotation, Family};
use solver::Solver;

pub const CRAM: Entry = Entry {
    usage: "cram",
    rules: "Put a domino on two free squares that share a side.",
    position: "a rectangle such as 5x7, or a drawing such as ..#/.../... with # for a covered square",
    method: "search, to about 50 squares; strips and mirror strategies at any size",
    example: "cram 4x5",
    open: |request| Placement::open(&CRAM, Piece::Domino, request),
};

pub const NODE_KAYLES: Entry = Entry {
    usage: "node-kayles[:FAMILY]",
    rules: "Take a vertex of the graph, along with all its neighbours.",
    position: "grid:3x10, queens:8, petersen:9,2, graph6:CODE or a graph file; a table runs over \
               the FAMILY grid, queens or petersen",
    method: "search; paths, cycles and mirror strategies at any size",
    example: "node-kayles petersen:9,2",
    open: |request| Placement::open(&NODE_KAYLES, Piece::Stone, request),
};

pub const ARC_KAYLES: Entry = Entry {
    usage: "arc-kayles[:FAMILY]",
    rules: "Take two vertices of the graph that an edge joins.",
    position: NODE_KAYLES.position,
    method: "search; paths, cycles and mirror strategies at any size",
    example: "arc-kayles petersen:5,2",
    open: |request| Placement::open(&ARC_KAYLES, Piece::Domino, request),
};

struct Placement {
    entry: &'static Entry,
    notation: BoardNotation,
    solver: RefCell<Solver>,
}

impl Placement {
    fn open(entry: &'static Entry, piece: Piece, request: Request) -> Result<Box<dyn Ruleset>> {
        let word = request.argument.unwrap_or("grid");
        let family = Family::named(word).ok_or_else(|| {
            let example = entry.example;
            Error::input(format!("{} is not grid, queens or petersen", text::quoted(word)))
                .with_remedy(format!("a graph follows the name after a space, as in `{example}`"))
        })?;
        let is_cram = entry.usage == CRAM.usage;
        Ok(Box::new(Self {
            entry,
            notation: BoardNotation::new(
                piece,
                (!is_cram).then_some(family),
                request.files,
                request.budget,
            ),
            solver: RefCell::default(),
        }))
    }

    fn after(&self, board: &Board, play: Play) -> Vec<Position> {
        vec![self.notation.position(&board.after(play))]
    }

    fn play_to(&self, from: &Position, to: &[Position]) -> Option<(Board, Play)> {
        let ([to], board) = (to, self.notation.board(from)) else { return None };
        board.play_to(&self.notation.board(to)).map(|play| (board, play))
    }
}

/// No board that can be searched has a value past 32 bits, nor has any that a theorem answers.
fn small(value: &Nimber) -> u32 {
    value.to_u64().and_then(|value| value.try_into().ok()).unwrap_or(u32::MAX)
}

impl Game for Placement {
    type Position = Position;

    fn for_each_option(&self, from: &Position, _: &Budget, visit: &mut Visit) -> Flow {
        let board = self.notation.board(from);
        board.plays().try_for_each(|play| visit(&self.after(&board, play)))
    }
}

impl Notation for Placement {
    fn title(&self) -> Title<'_> {
        let (name, rules) = self.entry.title();
        match self.notation.family {
            None | Some(Family::Grid) => (name, rules),
            Some(family) => (format!("{name}:{}", family.name()).into(), rules),
        }
    }

    fn axes(&self) -> Axes {
        Axes::Other(if self.notation.family.is_none() { "board" } else { "graph" }.into())
    }

    fn parse(&self, words: &[String]) -> Result<Vec<Position>> {
        Ok(vec![self.notation.position(&self.notation.parse(words)?)])
    }

    fn words(&self, position: &Position) -> Vec<String> {
        self.notation.words(&self.notation.board(position))
    }

    fn axis_names(&self, count: usize) -> Result<Vec<String>> {
        let names: &[&str] = match self.notation.family {
            Some(Family::Queens) if count != 2 => &["n"],
            Some(Family::Petersen) => &["n", "k"],
            _ => &["rows", "columns"],
        };
        squares::axis_names(&self.name(), names, count)
    }

    fn at(&self, coordinates: &[IBig], _: &Budget) -> Result<Option<Vec<Position>>> {
        let Some(numbers) = squares::sides(coordinates)? else { return Ok(None) };
        let board = |layout| Board { piece: self.notation.piece, layout, gone: Vec::new() };
        match self.notation.family.unwrap_or(Family::Grid).layout(&numbers) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            layout => Ok(Some(vec![self.notation.position(&board(layout?))])),
        }
    }
}

impl Theory for Placement {
    fn saved_as(&self) -> Option<String> {
        Some(self.entry.name().into())
    }

    fn value(&self, position: &Position, budget: &Budget) -> Result<Option<Nimber>> {
        let value = self.solver.borrow_mut().value(&self.notation.board(position), budget)?;
        Ok(Some(u64::from(value).into()))
    }

    fn has_value(&self, of: &Position, value: &Nimber, budget: &Budget) -> Result<Option<bool>> {
        let board = self.notation.board(of);
        self.solver.borrow_mut().has_value(&board, small(value), budget).map(Some)
    }

    fn effort(&self, position: &Position) -> u64 {
        let board = self.notation.board(position);
        let free = board.free_count().try_into().unwrap_or(u64::MAX);
        if theorems::value(&board).is_some() { 0 } else { free }
    }

    fn moves_to(&self, from: &Position, target: Target, budget: &Budget) -> Result<Option<Moves>> {
        let board = self.notation.board(from);
        let plays = self.solver.borrow_mut().plays_to(&board, target, budget)?;
        Ok(Some(plays.map(|play| self.after(&board, play))))
    }

    fn check_move(&self, from: &Position, to: &[Position]) -> Result<Option<Vec<Position>>> {
        match self.play_to(from, to) {
            Some(_) => Ok(Some(to.to_vec())),
            None => Err(Error::input(format!("no single move leaves that. {}", self.entry.rules))),
        }
    }

    fn explain(&self, position: &Position, budget: &Budget) -> Result<Vec<String>> {
        show::explain(&self.notation.board(position), &mut self.solver.borrow_mut(), budget)
    }
}

impl Tabulation for Placement {}

impl Presentation for Placement {
    fn describe(&self, from: &Position, to: &[Position]) -> Option<String> {
        self.play_to(from, to).map(|(board, play)| show::describe(&board, play))
    }

    fn read_move(&self, from: &Position, typed: &str) -> Result<Option<Vec<Position>>> {
        let board = self.notation.board(from);
        Ok(show::read_move(&board, typed)?.map(|play| self.after(&board, play)))
    }

    fn draw(&self, position: &Position) -> Option<String> {
        show::draw(&self.notation.board(position))
    }

    fn figure(&self, position: &Position) -> Option<Figure> {
        show::figure(&self.notation.board(position))
    }
}
