//! How people write and see the positions and moves of a game.

use std::borrow::Cow;

use dashu_int::IBig;

use crate::figure::Figure;
use crate::{Atom, Budget, Constraints, Error, ErrorKind, Game, Position, Result, Sequence, text};

/// The coordinates of a game's positions, as a user types them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axes {
    /// One number. Several numbers are a sum of heaps.
    Heap(String),
    /// One number for each name.
    Numbers(Vec<String>),
    /// Any count of numbers, which together are one position.
    List(String),
    /// No numbers: a vertex, a word, a drawing.
    Other(String),
}

impl Axes {
    /// The names of the coordinates of a table of `game` over `count` ranges.
    pub fn names(self, game: &str, count: usize) -> Result<Vec<String>> {
        let names = match self {
            Axes::Heap(name) if count == 1 => vec![name],
            Axes::Heap(name) | Axes::List(name) => {
                (1..=count.max(1)).map(|index| format!("{name}{index}")).collect()
            }
            Axes::Numbers(names) => names,
            Axes::Other(name) => {
                let game = text::quoted(game);
                return Err(Error::input(format!(
                    "a position of {game} is a {name}, so it has no ranges"
                ))
                .with_remedy("ask `solve` instead"));
            }
        };
        Self::counted(game, names, count, "1..10")
    }

    /// The `names`, if there are `count`. The error has `example` for each range.
    pub fn counted(
        game: &str,
        names: Vec<String>,
        count: usize,
        example: &str,
    ) -> Result<Vec<String>> {
        if names.len() != count {
            let (game, ranges) = (text::quoted(game), text::count(names.len(), "range"));
            let cause = format!("{game} takes {ranges} ({}), and {count} given", names.join(", "));
            let example = vec![example; names.len()].join(" ");
            return Err(Error::input(cause).with_remedy(format!("try {example}")));
        }
        Ok(names)
    }
}

/// A game's name, and its rules in words.
pub type Title<'a> = (Cow<'a, str>, Cow<'a, str>);

/// A game's name, and how its positions are typed.
pub trait Notation: Game<Position = Position> {
    /// The name, as `solve` accepts it, and one sentence that says what a move is.
    fn title(&self) -> Title<'_>;

    fn name(&self) -> String {
        self.title().0.into()
    }

    fn rules(&self) -> String {
        self.title().1.into()
    }

    /// The coordinates of a position.
    fn axes(&self) -> Axes;

    /// Reads the words after the game's name, as independent parts.
    fn parse(&self, words: &[String]) -> Result<Vec<Position>>;

    /// The words that `parse` reads as this one part.
    fn words(&self, position: &Position) -> Vec<String> {
        position.atoms().iter().map(ToString::to_string).collect()
    }

    /// The same with users' names exact, and not in the quotes that a command line may need.
    fn exact_words(&self, position: &Position) -> Vec<String> {
        self.words(position)
    }

    /// What to call a part, such as `heap` or `token`, if `parse` reads the words of several
    /// parts, one after another, as their sum.
    fn part_noun(&self) -> Option<&'static str> {
        matches!(self.axes(), Axes::Heap(_)).then_some("heap")
    }

    /// The names of the coordinates of a table over `count` ranges.
    fn axis_names(&self, count: usize) -> Result<Vec<String>> {
        self.axes().names(&self.name(), count)
    }

    /// Whether so many coordinates are a sum of heaps, and not one position.
    fn is_sum(&self, count: usize) -> bool {
        count > 1 && matches!(self.axes(), Axes::Heap(_))
    }

    /// The parts at one cell of a table, or `None` if those numbers are no position.
    fn at(&self, coordinates: &[IBig], _budget: &Budget) -> Result<Option<Vec<Position>>> {
        let words: Vec<String> = coordinates.iter().map(ToString::to_string).collect();
        match self.parse(&words) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            parts => parts.map(Some),
        }
    }

    /// The list or word of a position. A word has the letters that are written in the rules.
    fn sequence(&self) -> Option<Sequence> {
        match self.axes() {
            Axes::List(name) => Some(Sequence::list(name)),
            _ => None,
        }
    }

    /// Like [`at`](Self::at), for arguments that hold a tuple or a word.
    fn given(&self, _arguments: Vec<Atom>, _budget: &Budget) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// What the author of the rules demands of a position.
    fn constraints(&self) -> Option<&Constraints> {
        None
    }

    /// Every position, for a finite game whose table takes no ranges.
    fn listing(&self) -> Option<Box<dyn Iterator<Item = Position> + '_>> {
        None
    }
}

/// Moves and positions in a game's own terms. `None` leaves them to its [`Notation`].
pub trait Presentation {
    /// A move in words, if they are better than `13 -> 4`.
    fn describe(&self, _from: &Position, _to: &[Position]) -> Option<String> {
        None
    }

    /// What the user's rules call a move. It may hold any character.
    fn move_label(&self, _from: &Position, _to: &[Position]) -> Result<Option<String>> {
        Ok(None)
    }

    /// The first move whose label is shown as `typed`.
    fn labelled_move(&self, _from: &Position, _typed: &str) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// Reads a move in the game's own terms (`take 3`, `b2 b3`), and checks it. `None` leaves
    /// it to be read as the position reached. An illegal move is an error that says why.
    fn read_move(&self, _from: &Position, _typed: &str) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// An option as a game in progress keeps it, with the names of its pieces.
    fn played(&self, _from: &Position, _to: &[Position]) -> Option<Vec<Position>> {
        None
    }

    /// The position drawn in text, if that says more than its words.
    fn draw(&self, _position: &Position) -> Option<String> {
        None
    }

    /// The position as a picture.
    fn figure(&self, _position: &Position) -> Option<Figure> {
        None
    }
}
