//! What may be said of a line with two meanings or none.

use grundy_core::{Error, GraphFormat, Remedy, Setting, text};

/// The cause and the remedy, and the setting that ends the remedy.
#[derive(Clone, Copy)]
pub(super) struct Doubt(pub &'static str, &'static str, Option<Setting>);

impl Doubt {
    /// The message, with `subject` before it.
    pub fn of(self, subject: &str) -> Error {
        let error = Error::input(format!("{subject} {}", self.0).trim_end()).with_remedy(self.1);
        match self.2 {
            Some(setting) => error.with_remedy(Remedy::from(self.1) + ", use " + setting),
            None => error,
        }
    }

    /// The message on `part`, a slice of `contents`, with its line.
    pub fn at(self, contents: &str, part: &str) -> Error {
        super::placed(self.of(&text::quoted(part)), contents, super::offset(contents, part))
    }
}

const HEADER: Option<Setting> = Some(Setting::Header);
const FORMAT: Option<Setting> = Some(Setting::GraphFormat(None));
const EDGES: Option<Setting> = Some(Setting::GraphFormat(Some(GraphFormat::Edges)));
const ADJACENCY: Option<Setting> = Some(Setting::GraphFormat(Some(GraphFormat::Adjacency)));
const CSV: Option<Setting> = Some(Setting::GraphFormat(Some(GraphFormat::Csv)));

// The top of a list.
pub const COUNTS: Doubt = Doubt("is read as the counts of vertices and edges", "if it is an edge",
    EDGES);
pub const NO_COUNTS: Doubt = Doubt("is read as an edge, since as counts it does not fit the lines \
    below", "to skip it", HEADER);
pub const WRONG_COUNTS: Doubt = Doubt("is not `n m` above m edges, on the vertices 1 to n or 0 to \
    n - 1", "fix the counts, or remove the other lines", None);
pub const HEADING: Doubt = Doubt("is read as a heading", "if it is an edge", EDGES);
pub const EDGE: Doubt = Doubt("is read as an edge", "if it is a heading and comes first", HEADER);
pub const UNCLEAR: Doubt = Doubt("may be a title, a heading, or part of the graph", "write it as \
    `a -> b` or `a:`, or call the columns `source` and `target`; to skip it", HEADER);
pub const SKIPPED: Doubt = Doubt("is taken for the heading to skip", "to skip the next line \
    instead, remove this comment", None);
pub const NETWORKX: Doubt = Doubt("makes each line a vertex and its successors, as networkx writes \
    them", "for one edge a line", EDGES);

// Its lines.
pub const COMMENT: Doubt = Doubt("is read as a comment, or as ending in one", "put a name with \
    `#`, `%` or `//` in quotes, or if the file is CSV", CSV);
pub const NO_COMMENT: Doubt = Doubt("is read as a row", "if it is a comment, put a space after its \
    mark", None);
pub const NO_CHAIN: Doubt = Doubt("is no list or chain", "write `a: b c` or `a -> b`, one to a \
    line", None);
pub const COLON: Doubt = Doubt("is read with a colon in a name", "a list has a space after its \
    colon, and no arrow", None);
pub const MARKED: Doubt = Doubt("may be a row with `: ` or an arrow in a name", "put that name in \
    quotes, or if every line is a row", CSV);
pub const SPACED: Doubt = Doubt("may be one name or several, as it holds a vertex's name", "put it \
    in quotes wherever it stands, or put commas between names", None);
pub const OPEN_QUOTE: Doubt = Doubt("has a `\"` that does not close at the end of a name", "write \
    a quote inside quotes as `\"\"`", None);
pub const STRAY_QUOTES: Doubt = Doubt("is parted between two quotes, as the first begins no name",
    "put the whole name in quotes, with `\"\"` for one inside it, or to confirm this", FORMAT);
pub const SEPARATORS: Doubt = Doubt("has two separators", "put the names in quotes, or begin the \
    file with a line such as `sep=;`", None);
pub const SHARED: Doubt = Doubt("is parted at the first of `;`, `,` and `|` that the next row has \
    too", "for another, begin the file with a line such as `sep=;`", None);
pub const GROUPED: Doubt = Doubt("is read with the separator inside a name in brackets", "put that \
    name in quotes, or to part it there", CSV);
pub const MIXED: Doubt = Doubt("is read as an edge, though its separator is not that of the first \
    row", "put a single name in quotes, or if the first row is a title", HEADER);
pub const LONE: Doubt = Doubt("is read as a vertex without edges", "write that as `a:`, or \
    complete the edge", None);
pub const NO_EDGE: Doubt = Doubt("is no edge", "write one as `a b` or `a -> b`, and a vertex \
    without edges as `a:`; to skip a title", HEADER);
pub const WEIGHT: Doubt = Doubt("is read as an edge with a weight", "if it lists successors",
    ADJACENCY);
pub const TOO_MANY: Doubt = Doubt("has more names than the two of an edge", "put weights under the \
    heading `source,target,weight`, a name with spaces in quotes, and `#` before a title; write a \
    list as `a: b c`, or if every row is one", ADJACENCY);
pub const MULTILINE: Doubt = Doubt("is from a multiline adjacency list", "use write_adjlist",
    None);
pub const TOO_WIDE: Doubt = Doubt("has more cells than the heading", "put a name with the \
    separator in quotes", None);
pub const NO_START: Doubt = Doubt("has no start for its edge", "name one, or remove the line",
    None);
pub const REPEAT: Doubt = Doubt("is skipped, as it repeats the heading", "write such an edge with \
    `->`", None);

// JSON and DOT.
pub const COLUMN: Doubt = Doubt("is read as a column of a table", "if it lists a vertex's \
    successors", ADJACENCY);
pub const SUCCESSORS: Doubt = Doubt("is read as a list of successors", "if the lists are a table's \
    columns", EDGES);
pub const NO_COLUMNS: Doubt = Doubt("are no columns of edges", "call two of them `source` and \
    `target`", None);
pub const THIRD_END: Doubt = Doubt("is an edge's third end", "list two for each, or to skip \
    weights", EDGES);
pub const VERTEX: Doubt = Doubt("is read as a vertex", "if it is a heading, remove that row",
    None);
pub const TUPLE: Doubt = Doubt("is read as the name of one vertex", "list each edge as a pair of \
    its ends", None);
pub const NO_ID: Doubt = Doubt("is no name in DOT", "put it in double quotes", None);
pub const DIRECTION: Doubt = Doubt("changes only the drawing", "a move follows `->`, and goes both \
    ways along `--`, so write each edge as it is played", None);

// A whole file.
pub const TWINS: Doubt = Doubt("are read as two vertices", "spell them alike if they are one, or \
    to confirm them", FORMAT);
pub const FOREIGN: Doubt = Doubt("", "save the graph as an edge list, CSV, DOT or node-link JSON, \
    or if it is one of those", FORMAT);
