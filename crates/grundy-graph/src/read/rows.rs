//! The lines of a list. Each is a comment, a chain, a vertex with its successors, or a row.

use std::borrow::Cow;
use std::mem::take;

use grundy_core::GraphFormat::{Adjacency, Contest, Csv, Edges};
use grundy_core::Result;

use super::Builder;
use super::doubt::{self, Doubt};
use super::heading::Heading;
use super::line::{self, Line};
use super::list::List;
use super::spelling::is_number;
use crate::Graph;

struct Reader<'a> {
    list: List<'a>,
    heading: Option<&'a Heading>,
    builder: Builder<'a>,
    csv: Option<csv_core::Reader>,
    /// The current line, and room for its cells.
    text: &'a str,
    cells: Vec<Cow<'a, str>>,
    /// The first chain or list with a separator on it, which may turn out to be that of the rows.
    marked: Option<(&'a str, char)>,
    /// The first few names of several words after an arrow or before a colon.
    spaced: Vec<&'a str>,
}

pub(super) fn read<'a>(list: List<'a>, heading: Option<&'a Heading>) -> Result<Graph> {
    let List { contents, mut rest, budget, .. } = list;
    let builder = Builder::new(contents, budget)?;
    let (csv, text, cells, marked, spaced) = Default::default();
    let mut reader = Reader { list, heading, builder, csv, text, cells, marked, spaced };
    while !rest.is_empty() {
        if let Some((from, to, below)) = reader.plain_pair(rest) {
            reader.builder.edge(from.into(), to.into(), false)?;
            rest = below;
        } else {
            rest = reader.line(rest)?;
        }
    }
    if let Some((line, _)) = reader.marked.filter(|mark| Some(mark.1) == reader.list.separator) {
        return Err(doubt::MARKED.at(contents, line));
    }
    let graph = reader.builder.finish()?;
    let known = |word: &str| graph.names.find(word).is_some();
    let is_sink = |vertex| graph.edges.iter().all(|edge| Some(edge[0]) != vertex);
    match reader.spaced.iter().find(|name| name.split(' ').any(known)) {
        Some(name) if name.split(' ').all(known) || is_sink(graph.names.find(name)) => {
            Err(doubt::SPACED.at(contents, name))
        }
        _ => Ok(graph),
    }
}

impl<'a> Reader<'a> {
    fn refuse<T>(&self, doubt: Doubt) -> Result<T> {
        Err(doubt.at(self.list.contents, self.text))
    }

    fn note_if(&mut self, holds: bool, doubt: Doubt) {
        if holds {
            self.builder.note(self.text, doubt);
        }
    }

    fn name(&self, cell: &'a str) -> Result<Cow<'a, str>> {
        line::name(cell).map_or_else(|| self.refuse(doubt::OPEN_QUOTE), Ok)
    }

    /// The fast path: two plain words around an arrow or the separator, perhaps with a weight
    /// under a heading. Gives the words, and the text below them.
    #[inline]
    fn plain_pair(&self, rest: &'a str) -> Option<(&'a str, &'a str, &'a str)> {
        let (from, rest) = line::plain(rest);
        let in_order = self.heading.is_none_or(|h| (h.from, h.to) == (0, 1) && from != h.cells[0]);
        let chain = rest.strip_prefix(" -> ").filter(|_| self.list.format != Some(Csv));
        let (to, rest) = line::plain(chain.or_else(|| line::after(rest, self.list.separator?))?);
        let weighted = chain.is_none() && self.heading.is_some_and(|h| h.cells.len() > 2);
        let weight = self.list.separator.filter(|_| weighted).and_then(|s| line::after(rest, s));
        let is_digit = |c: char| c.is_ascii_digit() || c == '.';
        let below = weight.map_or(rest, |w| w.trim_start_matches(is_digit)).strip_prefix('\n')?;
        (in_order && !from.is_empty() && !to.is_empty()).then_some((from, to, below))
    }

    /// Reads the line that begins `rest`, and gives the text below it.
    fn line(&mut self, mut rest: &'a str) -> Result<&'a str> {
        let (whole, below) = rest.split_at(line::first(rest).len());
        if whole.len() > 1 << 12 {
            let marks = whole.bytes().filter(|byte| !byte.is_ascii_alphanumeric()).count();
            self.builder.hold(whole.len() + 32 * marks)?;
        }
        self.text = line::trim(whole);
        let usual = self.list.separator;
        let delimiter = usual.filter(|&mark| mark != ' ' && whole.contains(mark));
        let only_rows = self.list.format == Some(Csv);
        let tabled = only_rows || (delimiter.is_some() && self.heading.is_some());
        // In a table only comments and brackets have to be looked for.
        let is_mark = |byte| matches!(byte, b'#' | b'/' | b'(' | b'[' | b'{');
        let plain = tabled && delimiter.is_some() && !whole.bytes().any(is_mark);
        let line = if plain { Line::default() } else { Line::new(self.text) };
        let separator = delimiter.unwrap_or(line.separator());
        if self.text.is_empty() || (!only_rows && self.is_comment(separator, tabled)) {
            return Ok(below);
        }
        if !tabled && !line.is_row() {
            let marked = (line.holds != 0).then_some((self.text, line.separator()));
            self.marked = self.marked.or(marked);
            self.note_if(line.arrow && line.list.is_some(), doubt::COLON);
            match line.list.filter(|_| !line.arrow) {
                Some((owner, rest)) => self.successors(line::trim(owner), Line::new(rest))?,
                None => line::filled_cells(line.text, ';').try_for_each(|part| self.chain(part))?,
            }
            return Ok(below);
        }
        let separator = match delimiter {
            None if only_rows && (usual.is_some() || separator == ' ') => usual.unwrap_or(','),
            None if separator != '\t' && line.holds.count_ones() > 1 => self.shared(line)?,
            _ => separator,
        };
        let cut = line.comment && !only_rows;
        self.note_if(cut && tabled, doubt::COMMENT);
        let parted = || line::cells(line.text, separator).nth(1).is_some();
        if usual != Some(separator) && ((only_rows && whole.contains(separator)) || parted()) {
            self.note_if(usual.is_some(), doubt::MIXED);
            self.list.separator.get_or_insert(separator);
        }
        let holds = |cell: &str| !cell.starts_with('"') && cell.contains(separator);
        let brackets = line.brackets && !only_rows;
        let grouped = brackets && tabled && line::cells(line.text, separator).any(holds);
        self.note_if(grouped, doubt::GROUPED);
        let delimited =
            self.list.separator == Some(separator) && matches!(separator, '\t' | ';' | ',' | '|');
        let mut cells = take(&mut self.cells);
        cells.clear();
        let mut strays = 0;
        let push = |cell: &'a str| {
            strays += cell.bytes().filter(|&byte| byte == b'"').count() % 2;
            line::name(cell).map(|name| cells.push(name))
        };
        let closed = if delimited && !cut && !grouped && (tabled || !brackets) {
            let csv = self.csv.get_or_insert_with(|| line::csv(separator));
            line::record(csv, &mut rest, separator).try_for_each(push)
        } else {
            rest = below;
            line::cells(if tabled && !cut { whole } else { line.text }, separator)
                .try_for_each(push)
        };
        self.note_if(strays > 1 && self.list.format.is_none(), doubt::STRAY_QUOTES);
        match self.heading {
            _ if closed.is_none() => self.refuse(doubt::OPEN_QUOTE),
            Some(heading) => self.columns(&mut cells, heading),
            None => self.row(&mut cells),
        }?;
        self.cells = cells;
        Ok(rest)
    }

    /// Which of a row's several separators parts it: the first that the next row has too.
    fn shared(&mut self, line: Line) -> Result<char> {
        let below = self.list.below(self.text).lines().take(8);
        let next = below.map(|text| Line::new(text.trim_end_matches(';'))).find(Line::is_row);
        let holds = line.holds & next.unwrap_or_default().holds;
        if holds == 0 || line.text.ends_with(';') {
            return self.refuse(doubt::SEPARATORS);
        }
        self.note_if(true, doubt::SHARED);
        Ok(Line { holds, ..line }.separator())
    }

    /// Under a heading, a full row with no space after its mark is no comment.
    fn is_comment(&mut self, separator: char, tabled: bool) -> bool {
        let Some(after) = line::comment(self.text) else { return false };
        let tight = !after.starts_with([' ', '\t', '#', '%']);
        let width = line::cells(self.text, separator).count();
        let pair = width == 2 || (width > 2 && separator != ' ');
        let full = self.heading.map_or(pair, |heading| width == heading.cells.len());
        let row = tabled && tight && full;
        let doubt = if row { doubt::NO_COMMENT } else { doubt::COMMENT };
        self.note_if(full && (tight || tabled), doubt);
        !row
    }

    /// `a -> b -> c, d`.
    fn chain(&mut self, text: &'a str) -> Result<()> {
        let mut sides = line::split(text, |mark| matches!(mark, '→' | '↔' | '←'));
        let Some((first, mut arrow)) = sides.next().filter(|side| side.1 != '\n') else {
            return self.refuse(doubt::NO_CHAIN);
        };
        let mut tails = line::names("{", first, false);
        for (side, next) in sides {
            let heads = line::names(tails.first().unwrap_or(&""), side, false);
            // `a -> b, c -> d` may be two edges or four.
            if tails.is_empty() || (next != '\n' && heads.len() != 1) {
                return self.refuse(doubt::NO_CHAIN);
            }
            heads.iter().for_each(|head| self.keep_if_spaced(head));
            tails.iter().try_for_each(|tail| self.join(tail, &heads, arrow))?;
            (tails, arrow) = (heads, next);
        }
        Ok(())
    }

    /// `a: b c`.
    fn successors(&mut self, owner: &'a str, rest: Line<'a>) -> Result<()> {
        if self.name(owner)?.is_empty() || rest.list.is_some() {
            return self.refuse(doubt::NO_CHAIN);
        }
        self.keep_if_spaced(owner);
        self.join(owner, &line::names(owner, rest.text, true), '→')
    }

    /// Adds a vertex, with an edge to each of `heads`.
    fn join(&mut self, tail: &'a str, heads: &[&'a str], arrow: char) -> Result<()> {
        if heads.is_empty() {
            self.builder.vertex(&self.name(tail)?)?;
        }
        heads.iter().try_for_each(|&head| {
            let (from, to) = if arrow == '←' { (head, tail) } else { (tail, head) };
            self.builder.edge(self.name(from)?, self.name(to)?, arrow == '↔')
        })
    }

    fn keep_if_spaced(&mut self, cell: &'a str) {
        let spaced = cell.contains(' ') && !cell.starts_with(['"', '(', '[', '{']);
        self.spaced.extend(Some(cell).filter(|_| spaced && self.spaced.len() < 1000));
    }

    /// A row with no heading above it.
    fn row(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<()> {
        cells.retain(|cell| !cell.is_empty());
        let (format, mut two_way) = (self.list.format, false);
        match &mut cells[..] {
            [] => return Ok(()),
            [from, rest @ ..] if format == Some(Adjacency) => {
                let data = rest.iter().all(|to| to == "{}") && self.text.ends_with('}');
                if data && !from.ends_with('}') {
                    return self.refuse(doubt::MULTILINE);
                }
                self.builder.vertex(from)?;
                let edge = |to| self.builder.edge(from.clone(), take(to), false);
                return rest.iter_mut().try_for_each(edge);
            }
            [name] => return self.lone(name),
            [from, to] => {
                let colon = from.contains(':') && !to.contains(':') && !self.text.starts_with('"');
                self.note_if(colon && format.is_none(), doubt::COLON);
            }
            [_, dash, to] if dash == "-" => (*dash, two_way) = (take(to), true),
            [_, _, data, ..] if format == Some(Edges) || data == "{}" => {}
            [_, _, weight] if is_number(weight) && format == Some(Contest) => {}
            [from, to, weight]
                if weight.parse::<f64>().is_ok()
                    && (weight.contains('.') || !(is_number(from) || is_number(to))) =>
            {
                self.note_if(true, doubt::WEIGHT);
            }
            _ => return self.refuse(doubt::TOO_MANY),
        }
        self.builder.edge(take(&mut cells[0]), take(&mut cells[1]), two_way)
    }

    /// A row under a heading.
    fn columns(&mut self, cells: &mut [Cow<'a, str>], heading: &Heading) -> Result<()> {
        let width = cells.iter().rposition(|cell| !cell.is_empty() && cell != "{}");
        let mut cell = |column: usize| cells.get_mut(column).map(take).unwrap_or_default();
        let (from, to) = (cell(heading.from), cell(heading.to));
        let two_way = heading.kind.is_some_and(|at| cell(at).eq_ignore_ascii_case("undirected"));
        match [&*from, &*to] {
            _ if width >= Some(heading.cells.len()) => return self.refuse(doubt::TOO_WIDE),
            ["", ""] => {}
            ["", _] => return self.refuse(doubt::NO_START),
            [name, ""] => self.lone(name)?,
            // Files that were joined repeat their heading.
            ends if ends == heading.ends() => self.note_if(true, doubt::REPEAT),
            _ => self.builder.edge(from, to, two_way)?,
        }
        Ok(())
    }

    /// A row of one name.
    fn lone(&mut self, name: &str) -> Result<()> {
        let named = self.list.format == Some(Edges);
        if !named && self.text == name && name.chars().any(|c| !c.is_alphanumeric() && c != '_') {
            return self.refuse(doubt::NO_EDGE);
        }
        self.note_if(!named, doubt::LONE);
        self.builder.vertex(name).map(drop)
    }
}
