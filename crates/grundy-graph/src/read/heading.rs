//! The heading of a table of edges.

/// Pairs of words that head the columns of an edge's two ends, and how surely they do.
const ENDS: [(&str, Sure); 5] = [
    ("source/target source/destination source/dest from/to origin/destination", Sure::Always),
    ("src/dst src/dest src/tgt src/target predecessor/successor", Sure::Always),
    ("von/nach quelle/ziel origen/destino 起点/终点", Sure::Always),
    ("parent/child /successor /neighbour /neighbor 1/2 a/b", Sure::Mostly),
    ("start/end tail/head position/option u/v", Sure::Perhaps),
];

/// Words that add nothing to a heading: `from_node`, `Source ID`.
const FILLERS: &[&str] = &["node", "vertex", "state", "name", "id"];

/// Words that show a line to be a heading, though not of which columns.
const COLUMNS: &str = "source target from to src dst weight label successors neighbours neighbors";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sure {
    Always,
    /// Unless the words come up again as vertices.
    Mostly,
    /// The same, and they are common names for vertices.
    Perhaps,
}

/// The columns that hold an edge.
pub(super) struct Heading {
    pub from: usize,
    pub to: usize,
    /// A column that may say `undirected`, as Gephi's does.
    pub kind: Option<usize>,
    pub sure: Sure,
    pub cells: Vec<String>,
}

impl Heading {
    pub fn recognise(cells: impl Iterator<Item = impl Into<String>>) -> Option<Self> {
        // As many columns as a spreadsheet has.
        let cells: Vec<String> = cells.take(1 << 14).map(Into::into).collect();
        let words: Vec<Option<String>> = cells.iter().map(|cell| essence(cell)).collect();
        let column = |word: &str| words.iter().position(|other| other.as_deref() == Some(word));
        let columns = |pair: &str| {
            let (from, to) = pair.split_once('/')?;
            // `1 2` and `a b` are edges; `node1 node2` is a heading.
            let named = |&at: &usize| !matches!(from, "1" | "a") || has_filler(&cells[at]);
            column(from).filter(named).zip(column(to))
        };
        let found =
            |&(pairs, sure): &(&str, Sure)| pairs.split(' ').find_map(columns).zip(Some(sure));
        let ((from, to), sure) = ENDS.iter().find_map(found)?;
        Some(Self { from, to, kind: column("type"), sure, cells })
    }

    pub fn ends(&self) -> [&str; 2] {
        [&self.cells[self.from], &self.cells[self.to]]
    }
}

pub(super) fn names_a_column(cell: &str) -> bool {
    essence(cell)
        .is_some_and(|word| word.is_empty() || COLUMNS.split(' ').any(|column| column == word))
}

pub(super) fn has_filler(cell: &str) -> bool {
    FILLERS.iter().any(|filler| cell.to_lowercase().contains(filler))
}

/// A cell's letters and digits in lower case, without the fillers around them.
fn essence(cell: &str) -> Option<String> {
    let word: String = cell.chars().take(60).filter(|c| c.is_alphanumeric()).collect();
    let mut word = Some(word.to_lowercase()).filter(|word| !word.is_empty())?;
    while let Some(rest) =
        FILLERS.iter().find_map(|f| word.strip_suffix(f).or(word.strip_prefix(f)))
    {
        word = rest.into();
    }
    Some(word)
}
