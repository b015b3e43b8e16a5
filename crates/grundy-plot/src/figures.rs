//! Positions as their games picture them, with a winning move.

use std::rc::Rc;

use grundy_core::figure::{Board, Figure, Square};
use grundy_core::{
    AnyGame, Ask, Component, Error, Position, Result, Setting, Sum, text, within_reach,
};

use crate::diagram::{self, WINNING};
use crate::font::Font;
use crate::network::{self, Marks};
use crate::scene::{Anchor, BLUE, GREEN, INK, MUTED, PAPER, Scene, Style};
use crate::sheet::{self, Key};
use crate::{Cell, Format, Plotter, dot};

/// The most parts of a sum, and the most squares of a board, in one picture.
const MOST_PARTS: usize = 24;
const MOST_SQUARES: usize = 40_000;
/// A picture does not wait longer than this many steps for its winning move, unless the
/// limits say so.
const STEPS: u64 = 20_000_000;
/// The share of green in a square that the winning move takes.
const TAKEN: f32 = 0.75;
/// Pictures stand side by side up to this width.
const ROW: f32 = 1100.0;

const PURPOSE: &str = "the picture";
/// What a vertex and an edge take in a network and in its file, beside their names.
const VERTEX_BYTES: u64 = 400;
const EDGE_BYTES: u64 = 48;

fn network_bytes(Marks { network, .. }: &Marks) -> u64 {
    let name = |vertex: usize| network.vertices[vertex].name.len() as u64;
    let vertices = (0..network.vertices.len()).map(|vertex| VERTEX_BYTES + 5 * name(vertex));
    vertices.chain(network.edges.iter().map(|&(a, b)| EDGE_BYTES + name(a) + name(b))).sum()
}

impl Plotter<'_> {
    /// A picture of `sum`, or `None` if no part of it has a figure in this format.
    pub fn position(self, sum: &Sum) -> Result<Option<Vec<u8>>> {
        let (parts, Self { ending, caption, format, budget }) = (sum.components(), self);
        let figure = |part: &Component| part.game.rules().figure(&part.position);
        let figures: Vec<Option<Figure>> = parts.iter().take(MOST_PARTS).map(figure).collect();
        let is_graph = matches!(figures[..], [Some(Figure::Network(_) | Figure::Grounded(_))]);
        if figures.iter().all(Option::is_none) || (format == Format::Dot && !is_graph) {
            return Ok(None);
        }
        if parts.len() > MOST_PARTS {
            return Err(Error::limit(format!("a picture holds {MOST_PARTS} parts of a sum"))
                .with_remedy("plot fewer"));
        }
        let mut panels: Vec<Panel> =
            parts.iter().zip(figures).map(|(part, figure)| Panel::new(part, figure)).collect();
        if format != Format::Dot {
            panels.iter().try_for_each(Panel::check_size)?;
        }

        let bytes = |panel: &Panel| match panel {
            Panel::Network(marks) => network_bytes(marks),
            _ => 0,
        };
        let _memory = budget.reserve(PURPOSE, panels.iter().map(bytes).sum())?;

        let patient =
            if budget.limits().steps.is_some() { budget.clone() } else { budget.at_most(STEPS) };
        let mut caption = caption.clone();
        let mut results: Vec<Vec<Panel>> = parts.iter().map(|_| Vec::new()).collect();
        match within_reach(ending.solve(sum, Ask { moves: 1, outcome_only: false }, &patient))? {
            None => caption.notes.push(format!(
                "Who wins was not found within the limits ({}, {}).",
                budget.spell(Setting::Steps),
                budget.spell(Setting::Memory)
            )),
            Some(verdict) => {
                caption.tell(&verdict);
                if let Some(turn) = verdict.winning.listed.first() {
                    let count = verdict.winning.count.filter(|count| *count > 1u8.into());
                    let which = count.map_or("A winning move".into(), |count| {
                        format!("One of {count} winning moves")
                    });
                    caption.notes.push(format!("{which}: {}", sum.describe(turn)));
                    for step in &turn.steps {
                        results[step.component] =
                            panels[step.component].play(&parts[step.component], &step.to);
                    }
                }
            }
        }
        if let ([Panel::Network(marks)], Format::Dot) = (&panels[..], format) {
            return Ok(Some(dot::network(marks, &caption)));
        }
        let key = panels.iter().find_map(Panel::key);
        let legend = Vec::from_iter(key.map(|key| (key, "the winning move".into())));

        let (font, mut scenes) = (Font::new(format), Vec::new());
        for (index, (panel, results)) in panels.iter().zip(&results).enumerate() {
            scenes.extend((index > 0).then(|| sign("+", &font)));
            scenes.push(panel.draw(&font));
            for (index, result) in results.iter().enumerate() {
                scenes
                    .extend([sign(if index == 0 { "→" } else { "+" }, &font), result.draw(&font)]);
            }
        }
        Ok(Some(sheet::finish(in_rows(scenes), &caption, &legend, &font)))
    }

    /// The network of a game that lists one position for each vertex, with the values of those.
    pub fn labelled_network(self, game: &Rc<AnyGame>) -> Result<Option<Vec<u8>>> {
        let (rules, Self { ending, caption, format, budget }) = (game.rules(), self);
        let listing = || rules.listing().into_iter().flatten();
        let mut memory = budget.reserve(PURPOSE, listing().count() as u64 * VERTEX_BYTES)?;
        // A game on a ground leaves out what stands elsewhere, so all vertices are put on it.
        let all: Vec<String> = listing().flat_map(|position| rules.words(&position)).collect();
        let whole = rules.parse(&all).ok().and_then(|mut parts| parts.pop());
        let figure = whole.or_else(|| listing().next()).and_then(|at| rules.figure(&at));
        let Some(Figure::Network(network) | Figure::Grounded(network)) = figure else {
            return Ok(None);
        };
        if network.vertices.len() != all.len() {
            return Ok(None);
        }
        let mut marks = Marks::new(network, false);
        if format != Format::Dot {
            marks.check_size()?;
        }
        memory.resize(network_bytes(&marks))?;
        for position in listing() {
            let verdict = ending.solve(&Sum::of(game, vec![position]), Ask::default(), budget)?;
            let value = verdict.value.and_then(|value| value.to_u64());
            marks.verdicts.push(Cell { value, outcome: verdict.outcome });
        }
        let mut caption = caption.clone();
        caption.notes.push("Each vertex shows the position that names it alone.".into());
        if format == Format::Dot {
            return Ok(Some(dot::network(&marks, &caption)));
        }
        let (font, legend) = (
            Font::new(format),
            diagram::plate_keys(marks.verdicts.iter().map(|cell| cell.outcome)),
        );
        Ok(Some(sheet::finish(marks.draw(&font), &caption, &legend, &font)))
    }
}

/// One part of a position.
enum Panel {
    /// With the squares that the move changes.
    Board(Board, Vec<bool>),
    Network(Marks),
    /// A part without a figure, and whether the move is in it.
    Words(String, bool),
}

impl Panel {
    fn new(part: &Component, figure: Option<Figure>) -> Self {
        match figure {
            Some(Figure::Board(board)) => Self::Board(board, Vec::new()),
            Some(Figure::Network(network)) => Self::Network(Marks::new(network, false)),
            Some(Figure::Grounded(network)) => Self::Network(Marks::new(network, true)),
            None => Self::Words(
                format!("{} {}", text::brief(&part.game.rules().name()), part.show()),
                false,
            ),
        }
    }

    fn check_size(&self) -> Result<()> {
        match self {
            Self::Board(board, _) if board.squares.len() > MOST_SQUARES => {
                Err(Error::limit(format!(
                    "the board has {} squares, and a picture holds {MOST_SQUARES}",
                    board.squares.len()
                ))
                .with_remedy("plot a smaller one"))
            }
            Self::Network(marks) => marks.check_size(),
            _ => Ok(()),
        }
    }

    /// Marks the move to `to`. If it cannot be marked here, gives the panels of what it leaves.
    fn play(&mut self, part: &Component, to: &[Position]) -> Vec<Self> {
        let figure = |position| part.game.rules().figure(position);
        let figures = to.iter().take(MOST_PARTS).filter_map(figure);
        let after: Vec<Self> = figures.map(|figure| Self::new(part, Some(figure))).collect();
        let marked = match (self, &after[..]) {
            (Self::Words(_, moved), _) => {
                *moved = true;
                true
            }
            (Self::Network(marks), [Self::Network(after)]) => marks.show_move(&after.network),
            (Self::Board(old, moved), [Self::Board(new, _)]) if new.columns <= old.columns => {
                // A board that shrinks keeps its top left corner.
                let now = |at: usize| {
                    let (row, column) = (at / old.columns, at % old.columns);
                    new.squares.get(row * new.columns + column).filter(|_| column < new.columns)
                };
                let changed = |(at, was): (usize, &Square)| now(at).unwrap_or(&Square::Gone) != was;
                *moved = old.squares.iter().enumerate().map(changed).collect();
                true
            }
            _ => false,
        };
        if marked { Vec::new() } else { after }
    }

    /// The legend's sample of the winning move, if that is marked here.
    fn key(&self) -> Option<Key> {
        let plate = Key::Plate(network::style(Square::Free, true));
        match self {
            Self::Board(_, moved) => {
                moved.contains(&true).then_some(Key::Plate(Style::fill(GREEN.tint(TAKEN))))
            }
            Self::Network(marks) if marks.grounded => {
                marks.played.contains(&true).then_some(Key::Line(WINNING.dashed()))
            }
            Self::Network(marks) => marks.moved.contains(&true).then_some(plate),
            Self::Words(_, moved) => moved.then_some(plate),
        }
    }

    fn draw(&self, font: &Font) -> Scene {
        match self {
            Self::Board(board, moved) => draw_board(board, moved),
            Self::Network(marks) => marks.draw(font),
            Self::Words(words, moved) => {
                let mut scene = Scene::new((font.width(words, 14.0) + 28.0, 40.0));
                scene.rectangle((0.0, 0.0), scene.size, 9.0, network::style(Square::Free, *moved));
                scene.text((scene.size.0 / 2.0, 20.0), 14.0, Anchor::Middle, INK, words);
                scene
            }
        }
    }
}

fn draw_board(board: &Board, moved: &[bool]) -> Scene {
    let (columns, rows) =
        (board.columns.max(1), board.squares.len().div_ceil(board.columns.max(1)));
    let side = (900.0 / columns.max(rows) as f32).floor().clamp(4.0, 40.0);
    let mut scene = Scene::new((side * columns as f32, side * rows as f32));
    for (at, &square) in board.squares.iter().enumerate() {
        let centre = (side * ((at % columns) as f32 + 0.5), side * ((at / columns) as f32 + 0.5));
        let fill = match square {
            _ if moved.get(at) == Some(&true) => GREEN.tint(TAKEN),
            Square::Gone => MUTED.tint(0.1),
            Square::Free | Square::Marked => BLUE.tint(0.3),
        };
        scene.plate(centre, (0.92 * side, 0.92 * side), 0.1 * side, Style::fill(fill));
        if square == Square::Marked {
            scene.disc(centre, 0.26 * side, Style::fill(INK).edged(PAPER, 1.0));
        }
    }
    if columns > 26 || side < 16.0 {
        return scene;
    }
    // The names of the squares, as moves give them.
    let (mut named, middle) = (Scene::default(), |index: usize| side * (index as f32 + 0.5));
    for (column, letter) in ('a'..='z').enumerate().take(columns) {
        named.text((22.0 + middle(column), 6.0), 12.0, Anchor::Middle, MUTED, &letter.to_string());
    }
    for row in 0..rows {
        named.text((16.0, 18.0 + middle(row)), 12.0, Anchor::End, MUTED, &(row + 1).to_string());
    }
    named.place(scene, (22.0, 18.0));
    named
}

fn sign(sign: &str, font: &Font) -> Scene {
    let mut scene = Scene::new((font.width(sign, 24.0), 24.0));
    scene.text((0.0, 11.0), 24.0, Anchor::Start, MUTED, sign);
    scene
}

/// Scenes side by side, centred on one line, and on further rows where that gets too wide.
fn in_rows(scenes: Vec<Scene>) -> Scene {
    const GAP: f32 = 30.0;
    let mut rows: Vec<(f32, Vec<(f32, Scene)>)> = Vec::new();
    for scene in scenes {
        if rows.last().is_none_or(|(end, _)| end + scene.size.0 > ROW) {
            rows.push((0.0, Vec::new()));
        }
        let (end, row) = rows.last_mut().expect("there is a row");
        let start = std::mem::replace(end, *end + scene.size.0 + GAP);
        row.push((start, scene));
    }
    let (mut all, mut top) = (Scene::default(), 0.0);
    for (_, row) in rows {
        let height = row.iter().map(|(_, scene)| scene.size.1).fold(0.0, f32::max);
        for (left, scene) in row {
            let offset = (left, top + (height - scene.size.1) / 2.0);
            all.place(scene, offset);
        }
        top += height + GAP;
    }
    all
}
