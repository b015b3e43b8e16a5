//! Boards as they are typed, and as they are kept in a [`Position`].

use std::cell::RefCell;
use std::rc::Rc;

use grundy_core::{Atom, Budget, Error, Files, IBig, Order, Position, Result, number, text};
use rustc_hash::FxHashMap;

use super::board::Board;
use super::layout::{Layout, Spot};
use super::listed::Listed;
use crate::keys::Piece;
use crate::squares;

/// Begins the word that lists what is gone from a graph.
const WITHOUT: &str = "without:";
/// The most squares of a board whose words are a drawing.
const DRAWN: Spot = 4096;
/// A queen's move lists the squares that it attacks.
const MOST_QUEENS: u64 = 100_000;

/// The graphs that are named by numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Grid,
    Queens,
    Petersen,
}

impl Family {
    const ALL: [Self; 3] = [Self::Grid, Self::Queens, Self::Petersen];

    pub fn name(self) -> &'static str {
        ["grid", "queens", "petersen"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|family| family.name().eq_ignore_ascii_case(word.trim()))
    }

    /// The graph with these numbers, each 1 or more.
    pub fn layout(self, numbers: &[u64]) -> Result<Layout> {
        match (self, numbers) {
            (Self::Grid, &[rows, columns]) => Ok(Layout::Grid(rows, columns)),
            (Self::Queens, &[side]) => self.layout(&[side, side]),
            (Self::Queens, &[rows, columns]) if rows.max(columns) > MOST_QUEENS => Err(
                Error::limit(format!("a queens graph has at most {MOST_QUEENS} squares a side")),
            ),
            (Self::Queens, &[rows, columns]) => Ok(Layout::Queens(rows, columns)),
            (Self::Petersen, &[n, k]) if n >= 3 && k < n => Ok(Layout::Petersen(n, k)),
            _ => Err(self.usage()),
        }
    }

    fn usage(self) -> Error {
        Error::input(match self {
            Self::Grid => {
                "a board is its rows and columns, as in 5x7, or a drawing such as ..#/..."
            }
            Self::Queens => "a queens graph is the side of its board, as in queens:8",
            Self::Petersen => {
                "a Petersen graph is n,k with n >= 3 and 1 <= k < n, as in petersen:9,2"
            }
        })
    }

    /// Reads `5x7`, `9,2` or a drawing.
    fn read(self, typed: &str) -> Result<(Layout, Vec<Spot>)> {
        let counted =
            typed.trim_start_matches(['-', '(', '[']).starts_with(|c: char| c.is_ascii_digit());
        if typed.is_empty() || !counted && self == Self::Petersen {
            return Err(self.usage());
        }
        if !counted {
            let (size, gone) = drawing(typed)?;
            return Ok((self.layout(&size)?, gone));
        }
        let numbers = match squares::size(typed) {
            Some(size) => <[u64; 2]>::from(size?).to_vec(),
            None => {
                let items =
                    typed.split([' ', ',', '(', ')', '[', ']']).filter(|item| !item.is_empty());
                let numbers: Result<Vec<IBig>> = items.map(number::integer).collect();
                let sides = numbers.ok().map(|numbers| squares::sides(&numbers)).transpose()?;
                sides.flatten().unwrap_or_default()
            }
        };
        let place = |error: Error| error.at(text::quoted(typed));
        Ok((self.layout(&numbers).map_err(place)?, Vec::new()))
    }
}

/// The size of a drawn board, and its covered squares.
fn drawing(typed: &str) -> Result<([u64; 2], Vec<Spot>)> {
    let rows = typed.trim_matches(['/', ' ']).split('/');
    let rows: Vec<&str> = rows.flat_map(|row| row.trim().split(' ')).collect();
    let (columns, mut gone) = (rows[0].len(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let number = index + 1;
        if let Some((column, symbol)) = (1..).zip(row.chars()).find(|(_, c)| !".#".contains(*c)) {
            let symbol = text::quoted(&symbol.to_string());
            let cause = format!("row {number}, column {column} of the board is {symbol}");
            return Err(Error::input(cause).with_remedy(
                "draw `.` for a free square and `#` for a covered one, or give a size such as 5x7",
            ));
        }
        if row.len() != columns {
            let squares = text::count(row.len(), "square");
            let cause = format!("row {number} of the board has {squares}, and row 1 has {columns}");
            return Err(Error::input(cause).with_remedy("fill the shorter with `#`"));
        }
        gone.extend(row.match_indices('#').map(|(column, _)| (index * columns + column) as Spot));
    }
    if columns == 0 {
        return Err(Family::Grid.usage());
    }
    Ok(([rows.len() as u64, columns as u64], gone))
}

/// Reads and writes the boards of one game, and keeps the files that it has read.
pub struct BoardNotation {
    pub piece: Piece,
    /// What bare numbers stand for. `None` in Cram, which has only grids.
    pub family: Option<Family>,
    files: Rc<Files>,
    budget: Budget,
    listed: RefCell<FxHashMap<String, Rc<Listed>>>,
}

impl BoardNotation {
    pub fn new(piece: Piece, family: Option<Family>, files: &Rc<Files>, budget: &Budget) -> Self {
        let (files, budget) = (Rc::clone(files), budget.clone());
        Self { piece, family, files, budget, listed: RefCell::default() }
    }

    pub fn parse(&self, words: &[String]) -> Result<Board> {
        let (words, without) = match words.split_last() {
            Some((last, rest)) if !rest.is_empty() && last.starts_with(WITHOUT) => {
                (rest, &last[WITHOUT.len()..])
            }
            _ => (words, ""),
        };
        let (layout, mut gone) = self.layout(words)?;
        for name in without.split(',').filter(|name| !name.is_empty()) {
            let spot = unescape(name).and_then(|name| layout.find(&name));
            let cause = || format!("{WITHOUT} names {}, which is not there", text::quoted(name));
            gone.push(spot.ok_or_else(|| Error::input(cause()).with_remedy("check its spelling"))?);
        }
        gone.order();
        gone.dedup();
        Ok(Board { piece: self.piece, layout, gone })
    }

    fn layout(&self, words: &[String]) -> Result<(Layout, Vec<Spot>)> {
        let typed = squares::joined(words);
        let Some(usual) = self.family else { return Family::Grid.read(&typed) };
        let (head, rest) = typed.split_once([':', ' ']).unwrap_or((&typed, ""));
        if let Some(family) = Family::named(head).filter(|_| head.len() < typed.len()) {
            return family.read(rest.trim());
        }
        let only = |symbols: &str| typed.chars().all(|c| symbols.contains(c));
        if !typed.is_empty() && (only("0123456789xX, ") || only(".#/ ")) {
            return usual.read(&typed);
        }
        let forms = "a graph is grid:3x10, queens:8, petersen:9,2, graph6:CODE or a file";
        let [source] = words else { return Err(Error::input(forms)) };
        if !self.listed.borrow().contains_key(source) {
            let listed = Listed::open(source, &self.files, &self.budget).map_err(|error| {
                let named =
                    !source.contains(['.', '/', '\\']) && !head.eq_ignore_ascii_case("graph6");
                if named && !error.is_limit() { error.or_remedy(forms) } else { error }
            })?;
            self.listed.borrow_mut().insert(source.clone(), listed.into());
        }
        Ok((Layout::Listed(Rc::clone(&self.listed.borrow()[source])), Vec::new()))
    }

    pub fn words(&self, board: &Board) -> Vec<String> {
        let layout = &board.layout;
        let drawn = layout.size().filter(|_| !board.gone.is_empty() && layout.len() <= DRAWN);
        let drawing = drawn.map(|(rows, columns)| {
            let symbol = |spot: u64| if board.is_free(spot.into()) { '.' } else { '#' };
            let row = |row| (row * columns..(row + 1) * columns).map(symbol).collect();
            (0..rows).map(row).collect::<Vec<String>>().join("/")
        });
        let size = |rows, columns| drawing.clone().unwrap_or_else(|| format!("{rows}x{columns}"));
        let mut words = vec![match *layout {
            Layout::Grid(rows, columns) if self.family.is_none() => size(rows, columns),
            Layout::Grid(rows, columns) => format!("grid:{}", size(rows, columns)),
            Layout::Queens(rows, columns) if rows == columns && drawn.is_none() => {
                format!("queens:{rows}")
            }
            Layout::Queens(rows, columns) => format!("queens:{}", size(rows, columns)),
            Layout::Petersen(n, k) => format!("petersen:{n},{k}"),
            Layout::Listed(ref listed) => listed.source.clone(),
        }];
        if drawn.is_none() && !board.gone.is_empty() {
            let names: Vec<_> = board.gone.iter().map(|&spot| escape(&layout.name(spot))).collect();
            words.push(format!("{WITHOUT}{}", names.join(",")));
        }
        words
    }

    /// A position is its layout, then what is gone: as a set of bits if they fit, or one by one.
    pub fn position(&self, board: &Board) -> Position {
        let numbered = |family: Family, a: u64, b: u64| {
            // Each number has 63 bits.
            Atom::Int((u128::from(a) << 65 | u128::from(b) << 2 | family as u128).into())
        };
        let layout = match board.layout {
            Layout::Grid(rows, columns) => numbered(Family::Grid, rows, columns),
            Layout::Queens(rows, columns) => numbered(Family::Queens, rows, columns),
            Layout::Petersen(n, k) => numbered(Family::Petersen, n, k),
            Layout::Listed(ref listed) => Atom::Text(listed.source.as_str().into()),
        };
        let gone = match board.layout.len() {
            ..=128 => Atom::Int(board.gone.iter().fold(0u128, |set, spot| set | 1 << spot).into()),
            _ => Atom::List(board.gone.iter().map(|&spot| Atom::Int(spot.into())).collect()),
        };
        Position::new([layout, gone])
    }

    pub fn board(&self, position: &Position) -> Board {
        let int = |atom: &Atom| {
            atom.as_int()
                .and_then(|int| u128::try_from(int).ok())
                .expect("the game made a number here")
        };
        let layout = match &position.atoms()[0] {
            Atom::Text(source) => Layout::Listed(Rc::clone(&self.listed.borrow()[&**source])),
            atom => {
                let code = int(atom);
                let (a, b) = ((code >> 65) as u64, (code >> 2) as u64 & u64::MAX >> 1);
                [Layout::Grid, Layout::Queens, Layout::Petersen][code as usize % 4](a, b)
            }
        };
        let gone = match &position.atoms()[1] {
            Atom::List(spots) => spots.iter().map(int).collect(),
            atom => {
                let set = int(atom);
                (0..layout.len()).filter(|spot| set >> spot & 1 != 0).collect()
            }
        };
        Board { piece: self.piece, layout, gone }
    }
}

/// A name as one item of a list in one word, with `%` escapes as in a URL. `%` is the empty name.
pub fn escape(name: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "_-.:".contains(c);
    let spell = |c: char| match plain(c) {
        true => c.to_string(),
        false => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    if name.is_empty() { "%".into() } else { name.chars().map(spell).collect() }
}

pub fn unescape(word: &str) -> Option<String> {
    let mut pieces = word.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces.filter(|_| word != "%") {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
