//! Boards and moves for people.

use std::f64::consts::TAU;

use grundy_core::figure::{Figure, Network, Square, Vertex};
use grundy_core::{Budget, Error, Order, Result, text, within_reach};

use super::board::{Board, Play, Region};
use super::layout::{Layout, Spot};
use super::notation::{escape, unescape};
use super::solver::Solver;
use super::theorems;
use crate::keys::Piece;
use crate::squares;

/// The most vertices of a graph that is listed in text, and drawn as a picture.
const LISTED: Spot = 40;
const PICTURED: Spot = 2000;
/// The most regions that an explanation names.
const NAMED: usize = 8;

/// A name that is safe to print, and that `read_move` reads back.
fn name(board: &Board, spot: Spot) -> String {
    let name = board.layout.name(spot);
    let plain = !name.is_empty() && text::printable(&name) == name && name.trim() == name;
    let is_one_word = board.piece == Piece::Stone || !name.contains(char::is_whitespace);
    if plain && is_one_word && !name.ends_with(')') { name } else { escape(&name) }
}

/// Whether a move looks like a domino on squares.
fn is_cram(board: &Board) -> bool {
    board.piece == Piece::Domino && matches!(board.layout, Layout::Grid(..))
}

pub fn describe(board: &Board, (a, b): Play) -> String {
    let verb = if is_cram(board) { "cover" } else { "take" };
    match board.piece {
        Piece::Domino => format!("{verb} {} {}", name(board, a), name(board, b)),
        Piece::Stone => format!("{verb} {}", name(board, a)),
    }
}

/// Reads `cover b2 b3` or `take b2`, with or without the verb. Other text gives `None`.
pub fn read_move(board: &Board, typed: &str) -> Result<Option<Play>> {
    let layout = &board.layout;
    let cover = squares::after_verb(typed, "cover").filter(|_| board.piece == Piece::Domino);
    let verb = cover.or_else(|| squares::after_verb(typed, "take"));
    let named = verb.unwrap_or(typed.trim());
    let absent = |name: &str| Error::input(format!("there is no {} here", text::quoted(name)));
    let find = |name: &str| layout.find(name).or_else(|| layout.find(&unescape(name)?));
    // Names may hold what parts them, so each place is tried.
    let pair = || {
        let mut places =
            named.match_indices([' ', ',', '-']).filter(|_| board.piece == Piece::Domino);
        places.find_map(|(at, _)| {
            Some(vec![find(named[..at].trim())?, find(named[at + 1..].trim())?])
        })
    };
    let spots = match (layout.size(), squares::named(named)) {
        (Some(_), Some(squares)) => {
            let spot = |at| layout.spot(at).ok_or_else(|| absent(&squares::name(at.0, at.1)));
            squares.into_iter().map(spot).collect::<Result<_>>()?
        }
        _ => match pair().or_else(|| Some(vec![find(named)?])) {
            Some(spots) => spots,
            None if verb.is_some() || layout.size().is_none() && !named.contains(':') => {
                return Err(absent(named));
            }
            None => return Ok(None),
        },
    };
    if let Some(&spot) = spots.iter().find(|&&spot| !board.is_free(spot)) {
        let state = if is_cram(board) { "covered" } else { "gone" };
        let name = text::brief(&name(board, spot));
        return Err(
            Error::input(format!("{name} is already {state}")).with_remedy("choose a free one")
        );
    }
    match (board.piece, &spots[..]) {
        (Piece::Stone, &[spot]) => Ok(Some((spot, spot))),
        (Piece::Stone, _) => {
            Err(Error::input("a move takes one vertex").with_remedy("name just that"))
        }
        (Piece::Domino, &[a, b]) if layout.neighbours(a).contains(&b) => {
            Ok(Some((a.min(b), a.max(b))))
        }
        _ if is_cram(board) => {
            Err(Error::input("a domino covers two squares that share a side, as in a1 b1"))
        }
        _ => {
            Err(Error::input("a move takes two vertices that an edge joins")
                .with_remedy("name both"))
        }
    }
}

pub fn explain(board: &Board, solver: &mut Solver, budget: &Budget) -> Result<Vec<String>> {
    let copy = "answer each move with its image under a half turn";
    if theorems::is_mirrored(board) {
        return Ok(vec![format!("The second player can always {copy}, so the value is 0.")]);
    }
    let mut lines = Vec::new();
    if theorems::paths(board).is_some() {
        let game = if board.piece == Piece::Domino { "Kayles, 0.07" } else { "chess, 0.137" };
        lines.push(format!(
            "Each free stretch is a heap of Dawson's {game}, whose period is proved."
        ));
    } else if theorems::is_odd_ladder(board) {
        lines.push("Two rows of odd length have the value 1, by induction on the length.".into());
    }
    if let Some(play) = theorems::mirror_play(board) {
        lines.push(format!("To win, {}; then {copy}.", describe(board, play)));
    }
    let Some((regions, _memory)) = within_reach(board.regions(budget))? else { return Ok(lines) };
    let playable = |region: &&Region| board.piece == Piece::Stone || region.spots.len() > 1;
    let mut regions: Vec<_> = regions.iter().filter(playable).collect();
    if (2..=NAMED).contains(&regions.len()) {
        regions.order_by_key(|region| region.spots[0]);
        lines.push(format!(
            "No move touches two of these {} regions, so their values add:",
            regions.len()
        ));
        for region in regions {
            let size = match (region.spots.len(), board.layout.size()) {
                (size, Some(_)) => text::count(size, "square"),
                (1, None) => "1 vertex".into(),
                (size, None) => format!("{size} vertices"),
            };
            let value = within_reach(solver.sum(board, std::slice::from_ref(region), budget))?;
            let value = value.map_or("not computed".into(), |value| value.to_string());
            lines.push(format!("  {size} at {}: value {value}", name(board, region.spots[0])));
        }
    }
    Ok(lines)
}

fn state(board: &Board, spot: Option<Spot>) -> Square {
    if spot.is_some_and(|spot| board.is_free(spot)) { Square::Free } else { Square::Gone }
}

pub fn draw(board: &Board) -> Option<String> {
    if let Some((rows, columns)) = board.layout.size() {
        let free = |at| state(board, board.layout.spot(at)) == Square::Free;
        return squares::draw(rows, columns, |r, c| if free((r, c)) { '.' } else { '#' });
    }
    let line = |spot| {
        let near =
            board.free_neighbours(spot).map(|near| format!(" {}", text::brief(&name(board, near))));
        format!("{}:{}", text::brief(&name(board, spot)), near.collect::<String>())
    };
    let lines = || board.free().map(line).collect::<Vec<_>>().join("\n");
    (1..=LISTED).contains(&board.free_count()).then(lines)
}

pub fn figure(board: &Board) -> Option<Figure> {
    let layout = &board.layout;
    if let Some((rows, columns)) = layout.size() {
        return squares::figure(rows, columns, |r, c| state(board, layout.spot((r, c))));
    }
    let place = |spot: Spot| {
        let Layout::Petersen(n, _) = *layout else { return None };
        let radius = if spot < n.into() { 0.5 } else { 0.29 };
        let angle = TAU * spot as f64 / n as f64;
        Some((0.5 + radius * angle.sin(), 0.5 - radius * angle.cos()))
    };
    let vertex = |v| Vertex { name: layout.name(v), state: state(board, Some(v)), place: place(v) };
    let edges = |v: Spot| {
        let later = layout.neighbours(v).into_iter().filter(move |&near| near > v);
        later.map(move |near| (v as usize, near as usize))
    };
    (layout.len() <= PICTURED).then(|| {
        let vertices = (0..layout.len()).map(vertex).collect();
        Figure::Network(Network { vertices, edges: (0..layout.len()).flat_map(edges).collect() })
    })
}
