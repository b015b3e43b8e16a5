//! Reads `GAME POSITION + GAME POSITION`.

use std::rc::Rc;

use grundy_core::{
    AnyGame, Axes, Budget, Error, ErrorKind, Position, Reservation, Result, Sum, memory, number,
    text,
};

use crate::Context;

const POSITION: &str = "the position";
/// One number of a position, as a word, a part and a value.
const ITEM_BYTES: u64 = 240;

/// Splits typed text into words. Quotes keep a name with spaces together, and a JSON list of
/// strings, such as a winning move's `after`, is taken as it is.
///
/// ```
/// assert_eq!(grundy::words("graph:map.csv 'New York' Oslo")?, ["graph:map.csv", "New York", "Oslo"]);
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn words(typed: &str) -> Result<Vec<String>> {
    let mut rest = typed.trim_start_matches('\u{FEFF}').trim();
    if rest.starts_with('[')
        && let Ok(words @ [_, ..]) = serde_json::from_str::<Vec<String>>(rest).as_deref()
    {
        return Ok(words.to_vec());
    }
    let mut words = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (word, after) = if let '"' | '\'' = first {
            let (word, after) = rest[1..].split_once(first).ok_or_else(|| {
                Error::input(format!("the quote in {} is never closed", text::quoted(rest)))
            })?;
            (word, after.strip_prefix([',', ';']).unwrap_or(after))
        } else {
            rest.split_once(char::is_whitespace).unwrap_or((rest, ""))
        };
        words.push(word.into());
        rest = after.trim_start();
    }
    Ok(words)
}

/// About the most that `text` takes while it is read as a position and solved.
fn reading_bytes(text: &str) -> u64 {
    let items = text.as_bytes().split(|&byte| byte <= b' ' || byte == b',' || byte == b';');
    let bytes = |item: &[u8]| ITEM_BYTES + 2 * exponent(item).unwrap_or(0);
    items.filter(|item| !item.is_empty()).map(bytes).sum::<u64>() + 4 * text.len() as u64
}

/// The exponent of a number such as `1e9999`, which is far longer than its word.
fn exponent(item: &[u8]) -> Option<u64> {
    let mark = item.iter().rposition(|byte| matches!(byte, b'e' | b'E' | b'^' | b'*'))?;
    let digits = str::from_utf8(&item[mark + 1..]).ok().filter(|_| item[0].is_ascii_digit())?;
    digits.parse().ok().filter(|&exponent| exponent <= number::MAX_DIGITS as u64)
}

// Hidden, since it is for the command: `words`, if the position will fit in memory.
#[doc(hidden)]
pub fn words_within(typed: &str, budget: &Budget) -> Result<Vec<String>> {
    memory::reserve(budget, POSITION, reading_bytes(typed))?;
    words(typed)
}

impl Context {
    /// The position that `words` name, and the memory that a question about it takes.
    pub(crate) fn reserved_sum(&self, words: &[impl AsRef<str>]) -> Result<(Sum, Reservation)> {
        let bytes = words.iter().map(|word| reading_bytes(word.as_ref())).sum();
        let memory = memory::reserve(&self.budget, POSITION, bytes)?;
        Ok((self.sum(words)?, memory))
    }

    /// The position that `words` name.
    pub(crate) fn sum(&self, words: &[impl AsRef<str>]) -> Result<Sum> {
        let words = self.unpacked(words.iter().map(|word| word.as_ref().into()).collect())?;
        let (mut sum, mut rest) = (Sum::default(), words.as_slice());
        let mut missing = "name a game and a position, as in `nim 13 12 8`";
        loop {
            let Some((name, tail)) = rest.split_first().filter(|(name, _)| !is_plus(name)) else {
                return Err(Error::input(missing));
            };
            let game = self.game(name)?;
            let end = (0..tail.len()).find(|&at| ends_term(self, &game, &tail[at..]));
            sum.add(&game, parts(self, &game, &tail[..end.unwrap_or(tail.len())])?);
            let Some(end) = end else { return Ok(sum) };
            (rest, missing) = (&tail[end + 1..], "a game and its position have to follow `+`");
        }
    }

    /// A whole question in one pair of quotes is split into its words.
    pub(crate) fn unpacked(&self, typed: Vec<String>) -> Result<Vec<String>> {
        match typed.as_slice() {
            [only] if only.split_once(' ').is_some_and(|(a, _)| self.names_a_game(a)) => {
                if self.game(only).is_ok() { Ok(typed) } else { words(only) }
            }
            _ => Ok(typed),
        }
    }
}

fn is_plus(word: &str) -> bool {
    word == "+" || word == "＋"
}

/// A `+` ends a position, unless it is a vertex or a string of this game and no game follows.
fn ends_term(context: &Context, game: &AnyGame, rest: &[String]) -> bool {
    is_plus(&rest[0])
        && (!matches!(game.rules().axes(), Axes::Other(_))
            || rest.get(1).is_some_and(|next| context.names_a_game(next))
            || game.rules().parse(&rest[..1]).is_err())
}

/// Whether a few words that are no position together, and no list of numbers, are each one.
fn are_positions(game: &AnyGame, words: &[String]) -> bool {
    let is_position = |word: &String| game.rules().parse(std::slice::from_ref(word)).is_ok();
    (2..=20).contains(&words.len())
        && game.rules().part_noun().is_none()
        && number::integers(words).is_err()
        && words.iter().all(is_position)
}

fn parts(context: &Context, game: &Rc<AnyGame>, words: &[String]) -> Result<Vec<Position>> {
    let rules = game.rules();
    let name = || text::brief(&rules.name());
    let parts = rules.parse(words).map_err(|error| {
        let other_game =
            |word: &&String| word.starts_with(char::is_alphabetic) && context.names_a_game(word);
        match words.iter().skip(1).find(other_game) {
            Some(other) if error.kind() == ErrorKind::Input => error
                .or_remedy(format!("to add the game {}, put ` + ` before it", text::quoted(other))),
            // A remedy that speaks of sums has said it already.
            None if are_positions(game, words) && !error.to_string().contains('+') => {
                let (name, [first, second]) = (name(), [0, 1].map(|at| text::brief(&words[at])));
                error.or_remedy(format!("add positions as in `{name} {first} + {name} {second}`"))
            }
            _ => error,
        }
    })?;
    if parts.is_empty() && matches!(rules.axes(), Axes::Heap(_)) {
        let name = name();
        return Err(Error::input(format!("`{name}` needs a position, as in `{name} 3 4 5`")));
    }
    Ok(parts)
}
