//! One line of a list, and the marks on it that stand outside quotes and brackets.

use std::borrow::Cow;

/// What may part the cells of a row, beside spaces.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', '，'];

/// Which way an arrow points.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forth,
    Back,
    Both,
}

/// Where one arrow begins another, the longer comes first.
const ARROWS: [(&[&str], Way); 4] = [
    (&["->", "-->", "=>", "→"], Way::Forth),
    (&["<->", "<-->", "↔"], Way::Both),
    (&["<--", "<-", "←"], Way::Back),
    (&["---", "--"], Way::Both),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Line<'a> {
    /// Without what ends it: a comment, networkx's `{'key': value}`, or a `;`.
    pub text: &'a str,
    pub comment: bool,
    pub arrow: bool,
    /// What stands before and after the colon of `a: b c`.
    pub list: Option<(&'a str, &'a str)>,
    pub brackets: bool,
    /// Which of the [`SEPARATORS`] it holds.
    holds: [bool; SEPARATORS.len()],
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = trim(text);
        let mut line = Self { text, ..Self::default() };
        for (at, mark) in marks(text) {
            let (before, rest) = text.split_at(at);
            let after = &rest[mark.len_utf8()..];
            let first = !line.holds.contains(&true);
            match mark {
                ' ' => {}
                '#' | '/' if ends_line(text, at) => {
                    return Self { comment: true, ..Self::new(before) };
                }
                '{' if at > 0 && after.starts_with(['\'', '"']) && is_data(after) => {
                    return Self { brackets: true, ..Self::new(before) };
                }
                ';' if after.is_empty() && first => line.text = trim(before),
                '\t' if before.ends_with([',', ';']) => {}
                ':' if after.starts_with(|c| !is_blank(c)) => {}
                ':' | '：' if first && line.list.is_none() => line.list = Some((before, after)),
                '(' | '[' | '{' => line.brackets = true,
                _ => match SEPARATORS.iter().position(|&separator| separator == mark) {
                    Some(index) => line.holds[index] = true,
                    None => line.arrow |= arrow(rest).is_some(),
                },
            }
        }
        line
    }

    /// The separators that it holds.
    pub fn separators(&self) -> impl Iterator<Item = char> + use<> {
        SEPARATORS.into_iter().zip(self.holds).filter_map(|(mark, held)| held.then_some(mark))
    }

    /// What parts its cells, if no other line has a say.
    pub fn separator(&self) -> char {
        self.separators().next().unwrap_or(' ')
    }

    /// Whether it is neither a chain of arrows nor a list after a colon.
    pub fn is_row(&self) -> bool {
        !self.arrow && self.list.is_none()
    }
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}')
}

pub(super) fn is_separator(c: char) -> bool {
    SEPARATORS.contains(&c)
}

pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_blank),
    }
}

/// The first line of a text. If it begins with a name in quotes, that may hold line ends.
pub(super) fn first(text: &str) -> &str {
    let name = quoted(text).unwrap_or(0);
    &text[..memchr::memchr(b'\n', &text.as_bytes()[name..]).map_or(text.len(), |end| name + end)]
}

/// The fast path: the names on a first line that is two plain words around the separator.
#[inline]
pub(super) fn plain_pair(text: &str, separator: char) -> Option<(&str, &str)> {
    let (from, rest) = text.split_at(plain(text));
    let (to, rest) = rest.strip_prefix(separator).map(|rest| rest.split_at(plain(rest)))?;
    (!from.is_empty() && !to.is_empty() && rest.starts_with('\n')).then_some((from, to))
}

/// How many bytes at the start can only belong to a name.
#[inline]
fn plain(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

/// What follows the mark of a comment line, which comes without its indent.
pub(super) fn comment(line: &str) -> Option<&str> {
    line.strip_prefix(['#', '%']).or_else(|| line.strip_prefix("//"))
}

/// The lines that are neither comments nor empty, trimmed.
pub(super) fn filled(contents: &str) -> impl Iterator<Item = &str> {
    let empty = |line: &str| line.chars().all(|c| is_blank(c) || is_separator(c));
    contents.lines().map(trim).filter(move |line| comment(line).is_none() && !empty(line))
}

/// Whether a comment begins at `at`: `//` or `#` after a space, but not as in `room #2`.
fn ends_line(text: &str, at: usize) -> bool {
    matches!(text.as_bytes()[at..], [b'#'] | [b'#', ..b'0' | b':'.., ..] | [b'/', b'/', ..])
        && text[..at].ends_with(is_blank)
}

/// Whether `'key': ` begins the text.
fn is_data(text: &str) -> bool {
    text[1..].split_once(['\'', '"']).is_some_and(|(_, after)| after.starts_with(':'))
}

fn arrow(rest: &str) -> Option<(&'static str, Way)> {
    let begins = |arrow: &&str| rest.starts_with(arrow);
    ARROWS.iter().find_map(|(arrows, way)| Some((arrows.iter().copied().find(begins)?, *way)))
}

/// The characters that might part names, with their places. Of text in quotes or brackets, only
/// the first character is given.
fn marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    // A search for a bracket that fails is not made again, so that a line costs linear time.
    let (mut at, mut closes) = (0, true);
    std::iter::from_fn(move || {
        let start = at + plain(&text[at..]);
        let (before, rest) = text.split_at(start);
        let mark = rest.chars().next()?;
        let group = match mark {
            '"' if !before.ends_with(char::is_alphanumeric) => quoted(rest),
            '(' | '[' | '{' if closes => {
                let length = bracketed(rest);
                closes = length.is_some();
                length
            }
            _ => None,
        };
        at = start + group.unwrap_or(mark.len_utf8());
        Some((start, mark))
    })
}

/// The length of the `"..."` that begins `rest`, in which `""` is a quote.
pub(super) fn quoted(rest: &str) -> Option<usize> {
    let mut end = 0;
    while rest[end..].starts_with('"') {
        end += rest[end + 1..].find('"')? + 2;
    }
    Some(end)
}

/// The length of the `(...)`, `[...]` or `{...}` that begins `rest`.
fn bracketed(rest: &str) -> Option<usize> {
    let mut depth = 0;
    let end = rest.bytes().position(|byte| {
        depth += i64::from(b"([{".contains(&byte)) - i64::from(b")]}".contains(&byte));
        depth == 0
    })?;
    Some(end + 1)
}

/// The trimmed pieces between the marks that `parts` picks, empty ones included.
pub(super) fn split(text: &str, parts: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let cuts = marks(text).filter(move |&(_, mark)| parts(mark));
    let cuts = cuts.map(|(at, mark)| (at, at + mark.len_utf8())).chain([(text.len(), 0)]);
    cuts.scan(0, |start, (end, next)| Some(trim(&text[std::mem::replace(start, next)..end])))
}

/// The cells of a row. A space stands for any run of blanks.
pub(super) fn cells(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let spaces = separator == ' ';
    split(text, move |mark| mark == separator || (spaces && is_blank(mark)))
        .filter(move |cell| !(spaces && cell.is_empty()))
}

/// The names after a colon or beside an arrow. Separators part them, or else `spaces` may.
/// `[b, c]` and `{b c}` are several names, unless the name `from` is in brackets too.
pub(super) fn names<'a>(
    from: &str,
    text: &'a str,
    spaces: bool,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let text = trim(text);
    let enclosed = matches!(text.as_bytes(), [b'[', .., b']'] | [b'{', .., b'}']);
    let enclosed = enclosed && !from.starts_with(['[', '{']) && bracketed(text) == Some(text.len());
    let text = if enclosed { &text[1..text.len() - 1] } else { text };
    let spaces =
        (spaces || enclosed || text.starts_with('"')) && !marks(text).any(|m| is_separator(m.1));
    split(text, move |c| is_separator(c) || (spaces && is_blank(c))).filter(|name| !name.is_empty())
}

/// The pieces between arrows, each with the way that the arrow after it points.
pub(super) fn sides(text: &str) -> impl Iterator<Item = (&str, Option<Way>)> {
    let mut start = 0;
    marks(text).map(Some).chain([None]).filter_map(move |mark| {
        let Some((at, mark)) = mark else { return Some((&text[start..], None)) };
        let (arrow, way) = (at >= start && mark != ' ').then(|| arrow(&text[at..]))??;
        Some((&text[std::mem::replace(&mut start, at + arrow.len())..at], Some(way)))
    })
}

/// The name in a trimmed cell, or `None` if a quote opens it and does not close it.
pub(super) fn name(cell: &str) -> Option<Cow<'_, str>> {
    if !cell.starts_with('"') {
        return Some(cell.into());
    }
    let inside = (quoted(cell)? == cell.len()).then(|| &cell[1..cell.len() - 1])?;
    Some(if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() })
}
