//! The lines of a list, as vertices and edges.

use std::borrow::Cow;
use std::mem::take;

use grundy_core::GraphFormat::{Adjacency, Contest, Csv, Edges};
use grundy_core::Result;
use memchr::{memchr, memchr2};

use super::heading::Heading;
use super::line::{self, Line, Way};
use super::list::List;
use super::spelling::is_number;
use super::table::Table;
use super::{Builder, refusal};
use crate::Graph;

const TOO_MANY: &str = "has more names than the two of an edge; write a list as `a: b c` or use \
    --graph-format adjacency, skip weights with --graph-format edges or the heading \
    `source,target,weight`, put a name with spaces in quotes, or skip a title with --header";
const TOO_WIDE: &str = "has more cells than the heading; put a name with the separator in quotes";
const NO_EDGE: &str = "is no edge; write one as `a b` or `a -> b` and a vertex without edges as \
    `a:`, or skip a title with --header";
const NO_CHAIN: &str = "is no list or chain; write `a: b c` or `a -> b`, one to a line";
const OPEN_QUOTE: &str = "has a `\"` that does not close at the end of a name; \
    write a quote inside quotes as `\"\"`";
const SEPARATORS: &str = "put the names in quotes, or begin the file with a line such as `sep=;`";
const MARKED: &str = "may be a row with `: ` or an arrow in a name; put that name in quotes, or \
    use --graph-format csv";
const SPACED: &str = "may be one name or several, as it holds a vertex's name; put it in quotes \
    wherever it stands, or put commas between names";
const MIXED: &str = "is read as an edge, though its separator is not that of the first row; \
    put a single name in quotes, and skip a title with --header";
const WEIGHT: &str = "is read as an edge with a weight (--graph-format edges); \
    if it lists successors, use --graph-format adjacency";
const COLON: &str =
    "is read with a colon in a name; a list has a space after its colon, and no arrow";
const LONE: &str = "is read as a vertex without edges; write that as `a:`, or complete the edge";
const COMMENT: &str = "is read as a comment, or as ending in one; put a name with `#`, `%` or \
    `//` in quotes, or use --graph-format csv";
const NO_COMMENT: &str = "is read as a row; if it is a comment, put a space after its mark";
const REPEAT: &str = "is skipped, as it repeats the heading; write such an edge with `->`";

struct Reader<'a> {
    list: List<'a>,
    heading: Option<&'a Heading>,
    table: Option<Table<'a>>,
    builder: Builder<'a>,
    /// The current line, and its names if it is a row.
    text: &'a str,
    cells: Vec<Cow<'a, str>>,
    /// The first chain or list with a separator on it, which may turn out to be that of the rows.
    marked: Option<(&'a str, char)>,
    /// The first few names of several words after an arrow or before a colon.
    spaced: Vec<&'a str>,
}

pub(super) fn read<'a>(list: List<'a>, heading: Option<&'a Heading>) -> Result<Graph> {
    let List { contents, start: mut at, budget, .. } = list;
    let builder = Builder::new(contents, budget)?;
    let (table, text, cells, marked, spaced) = Default::default();
    let mut reader = Reader { list, heading, table, builder, text, cells, marked, spaced };
    let in_order = heading.is_none_or(|heading| (heading.from, heading.to) == (0, 1));
    while at < contents.len() {
        if let Some(separator) = reader.list.separator.filter(|mark| in_order && mark.is_ascii())
            && let Some((from, to)) = line::plain_pair(&contents[at..], separator)
            && heading.is_none_or(|heading| from != heading.cells[0])
        {
            reader.builder.edge(from.into(), to.into(), false)?;
            at += from.len() + to.len() + 2;
            continue;
        }
        let whole = line::first(&contents[at..]);
        if whole.len() > 1 << 12 {
            let marks = whole.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count();
            reader.builder.hold(whole.len() + 32 * marks)?;
        }
        at += reader.line(at, whole)? + 1;
    }
    if let Some((line, _)) = reader.marked.filter(|&(_, mark)| Some(mark) == reader.list.separator)
    {
        return Err(refusal(contents, line, MARKED));
    }
    let graph = reader.builder.finish()?;
    let known = |word: &str| graph.names.find(word).is_some();
    let is_sink = |vertex| graph.edges.iter().all(|edge| Some(edge[0]) != vertex);
    match reader.spaced.iter().find(|name| name.split(' ').any(known)) {
        Some(name) if name.split(' ').all(known) || is_sink(graph.names.find(name)) => {
            Err(refusal(contents, name, SPACED))
        }
        _ => Ok(graph),
    }
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, message: &str) -> Result<T> {
        Err(refusal(self.list.contents, self.text, message))
    }

    fn note_if(&mut self, holds: bool, message: &str) {
        if holds {
            self.builder.note(self.text, message);
        }
    }

    fn name(&self, cell: &'a str) -> Result<Cow<'a, str>> {
        line::name(cell).map_or_else(|| self.refuse(OPEN_QUOTE), Ok)
    }

    /// Reads the line `whole` at byte `at`, and gives the length of what it has read.
    fn line(&mut self, at: usize, whole: &'a str) -> Result<usize> {
        self.text = line::trim(whole);
        let usual = self.list.separator;
        let holds = |mark| {
            u8::try_from(mark).map_or_else(
                |_| whole.contains(mark),
                |byte| memchr(byte, whole.as_bytes()).is_some(),
            )
        };
        let delimiter = usual.filter(|&mark| mark != ' ' && holds(mark));
        let csv = self.list.format == Some(Csv);
        let tabled = csv || (delimiter.is_some() && self.heading.is_some());
        // In a table only a comment has to be looked for.
        let plain =
            tabled && delimiter.is_some() && memchr2(b'#', b'/', whole.as_bytes()).is_none();
        let line = if plain { Line::default() } else { Line::new(self.text) };
        let separator = delimiter.unwrap_or(line.separator());
        if self.text.is_empty() || (!csv && self.is_comment(separator, tabled)) {
            return Ok(whole.len());
        }
        if !tabled && !line.is_row() {
            self.marked = self.marked.or(line.separators().next().map(|mark| (self.text, mark)));
            self.note_if(line.arrow && line.list.is_some(), COLON);
            match line.list.filter(|_| !line.arrow) {
                Some((owner, rest)) => self.successors(line::trim(owner), Line::new(rest))?,
                None => {
                    line::split(line.text, |c| c == ';').try_for_each(|part| self.chain(part))?
                }
            }
            return Ok(whole.len());
        }
        let separator = match delimiter {
            None if csv && (usual.is_some() || separator == ' ') => usual.unwrap_or(','),
            None if separator != '\t' && line.separators().count() > 1 => self.shared(&line)?,
            _ => separator,
        };
        let cut = line.comment && !csv;
        self.note_if(cut && tabled, COMMENT);
        self.cells.clear();
        let mut length = None;
        let delimited = separator != ' ' && separator == usual.unwrap_or(separator);
        if delimited && separator.is_ascii() && !cut && (tabled || !line.brackets) {
            let table =
                self.table.get_or_insert_with(|| Table::new(self.list.contents, separator as u8));
            length = table.row(at, &mut self.cells);
        }
        if length.is_none() {
            // Spaces as separators, or around quotes, are beyond CSV.
            let text = if tabled && !cut { whole } else { line.text };
            self.cells.clear();
            for cell in line::cells(text, separator) {
                self.cells.push(self.name(cell)?);
            }
        }
        if self.cells.len() > 1 {
            self.note_if(separator != usual.unwrap_or(separator), MIXED);
            self.list.separator.get_or_insert(separator);
        }
        match self.heading {
            Some(heading) => self.columns(heading)?,
            None => self.row()?,
        }
        Ok(length.unwrap_or(whole.len()))
    }

    /// Which of a row's several separators parts it: the first that the next row has too.
    fn shared(&mut self, line: &Line) -> Result<char> {
        let below = self.list.below(self.text).lines().take(8);
        let next = below.map(|text| Line::new(text.trim_end_matches(';'))).find(Line::is_row);
        let also = |mark: &char| next.is_some_and(|next| next.separators().any(|m| m == *mark));
        let Some(separator) = line.separators().find(also).filter(|_| !line.text.ends_with(';'))
        else {
            return self.refuse(&format!("has two separators; {SEPARATORS}"));
        };
        self.note_if(true, &format!("is parted at `{separator}`; for another way, {SEPARATORS}"));
        Ok(separator)
    }

    /// Under a heading, a full row with no space after its mark is no comment.
    fn is_comment(&mut self, separator: char, tabled: bool) -> bool {
        let Some(after) = line::comment(self.text) else { return false };
        let tight = !after.starts_with([' ', '\t', '#', '%']);
        let width = line::cells(self.text, separator).count();
        let full = self
            .heading
            .map_or(width == 2 || (width > 2 && separator != ' '), |h| width == h.cells.len());
        let row = tabled && tight && full;
        self.note_if(full && (tight || tabled), if row { NO_COMMENT } else { COMMENT });
        !row
    }

    fn row(&mut self) -> Result<()> {
        self.cells.retain(|cell| !cell.is_empty());
        let (format, mut two_way) = (self.list.format, false);
        match &mut self.cells[..] {
            [] => return Ok(()),
            [from, rest @ ..] if format == Some(Adjacency) => {
                let data = rest.iter().all(|to| to == "{}") && self.text.ends_with('}');
                if data && !from.ends_with('}') {
                    return self.refuse("is from a multiline adjacency list; use write_adjlist");
                }
                self.builder.vertex(from)?;
                return rest
                    .iter()
                    .try_for_each(|to| self.builder.edge(from.clone(), to.clone(), false));
            }
            [_] => return self.lone(0),
            [from, to] => {
                let colon = from.contains(':') && !to.contains(':') && !self.text.starts_with('"');
                self.note_if(colon && format.is_none(), COLON);
            }
            [_, dash, to] if dash == "-" => (*dash, two_way) = (take(to), true),
            [_, _, data, ..] if format == Some(Edges) || data == "{}" => {}
            [_, _, weight] if is_number(weight) && format == Some(Contest) => {}
            [from, to, weight]
                if weight.parse::<f64>().is_ok()
                    && (weight.contains('.') || !(is_number(from) || is_number(to))) =>
            {
                self.note_if(true, WEIGHT);
            }
            _ => return self.refuse(TOO_MANY),
        }
        self.builder.edge(take(&mut self.cells[0]), take(&mut self.cells[1]), two_way)
    }

    /// A row under a heading.
    fn columns(&mut self, heading: &Heading) -> Result<()> {
        let cell = |column: usize| self.cells.get(column).map_or("", |cell| &**cell);
        let two_way =
            heading.kind.is_some_and(|kind| cell(kind).eq_ignore_ascii_case("undirected"));
        let filled = self.cells.iter().rposition(|cell| !cell.is_empty() && cell != "{}");
        match [cell(heading.from), cell(heading.to)] {
            _ if filled >= Some(heading.cells.len()) => self.refuse(TOO_WIDE),
            ["", ""] => Ok(()),
            ["", _] => self.refuse("has no start for its edge; name one, or remove the line"),
            [_, ""] => self.lone(heading.from),
            // Files that were joined repeat their heading.
            ends if ends == heading.ends() => {
                self.note_if(true, REPEAT);
                Ok(())
            }
            _ => {
                let from = take(&mut self.cells[heading.from]);
                self.builder.edge(from, take(&mut self.cells[heading.to]), two_way)
            }
        }
    }

    /// A row whose one name is in the given cell.
    fn lone(&mut self, cell: usize) -> Result<()> {
        let (name, named) = (take(&mut self.cells[cell]), self.list.format == Some(Edges));
        if !named && self.text == name && name.contains(|c: char| !c.is_alphanumeric() && c != '_')
        {
            return self.refuse(NO_EDGE);
        }
        self.note_if(!named, LONE);
        self.builder.vertex(&name).map(drop)
    }

    /// `a: b c`.
    fn successors(&mut self, owner: &'a str, rest: Line<'a>) -> Result<()> {
        let from = self.name(owner)?;
        if from.is_empty() || rest.list.is_some() {
            return self.refuse(NO_CHAIN);
        }
        self.keep_if_spaced(owner);
        self.builder.vertex(&from)?;
        let mut cells = line::names(owner, rest.text, true);
        cells.try_for_each(|to| self.builder.edge(from.clone(), self.name(to)?, false))
    }

    /// `a -> b -> c, d`.
    fn chain(&mut self, text: &'a str) -> Result<()> {
        let mut sides = line::sides(text);
        let Some((first, Some(mut way))) = sides.next() else {
            return if text.is_empty() { Ok(()) } else { self.refuse(NO_CHAIN) };
        };
        let mut tails: Vec<&str> = line::names("{", first, false).collect();
        for (side, next) in sides {
            let heads: Vec<&str> = line::names(tails.first().unwrap_or(&""), side, false).collect();
            // `a -> b, c -> d` may be two edges or four.
            if tails.is_empty() || (next.is_some() && heads.len() != 1) {
                return self.refuse(NO_CHAIN);
            }
            for &tail in &tails {
                if heads.is_empty() {
                    self.builder.vertex(&self.name(tail)?)?;
                }
                for &head in &heads {
                    self.keep_if_spaced(head);
                    let (from, to) = if way == Way::Back { (head, tail) } else { (tail, head) };
                    self.builder.edge(self.name(from)?, self.name(to)?, way == Way::Both)?;
                }
            }
            (tails, way) = (heads, next.unwrap_or(way));
        }
        Ok(())
    }

    fn keep_if_spaced(&mut self, cell: &'a str) {
        if self.spaced.len() < 1000 && cell.contains(' ') && !cell.starts_with(['"', '(', '[', '{'])
        {
            self.spaced.push(cell);
        }
    }
}
