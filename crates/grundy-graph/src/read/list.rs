//! How a list begins: with a heading, a contest's counts, or the first edge.

use grundy_core::{Budget, GraphFormat, Result};

use super::heading::{self, Heading, Sure};
use super::line::{self, Line};
use super::spelling::is_number;
use super::{note, offset, refusal, rows};
use crate::names::numeral;
use crate::{Graph, Names};

/// A heading is looked for in so many lines.
const TOP: usize = 8;

const COUNTS: &str = "is read as the counts of vertices and edges (--graph-format contest); \
    if it is an edge, use --graph-format edges";
const NO_COUNTS: &str = "is read as an edge, since as counts it does not fit the lines below; \
    to skip it, use --header";
const WRONG_COUNTS: &str = "is not `n m` above m edges, on the vertices 1 to n or 0 to n - 1; \
    mend the counts, or remove the other lines";
const HEADING: &str = "is read as a heading; if it is an edge, use --graph-format edges";
const EDGE: &str =
    "is read as an edge; if it is a heading, make it the first line and use --header";
const UNCLEAR: &str = "may be a title, a heading, or part of the graph; skip it with --header, \
    keep it with --graph-format edges, or call the columns `source` and `target`";
const SKIPPED: &str = "is the line that --header skips; to skip the next, remove this comment";
const LISTS: &str = "makes each line a vertex and its successors, as networkx writes them; \
    for one edge a line, use --graph-format edges";

/// An edge list, an adjacency list or a table, from byte `start` on.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub contents: &'a str,
    pub start: usize,
    pub format: Option<GraphFormat>,
    /// What parts the cells of its rows, once that is known.
    pub separator: Option<char>,
    pub budget: &'a Budget,
}

impl<'a> List<'a> {
    pub fn read(self, header: bool) -> Result<Graph> {
        let Some(first) = self.lines().next() else { return rows::read(self, None) };
        // Excel's way to name the separator.
        let stated = first.trim_matches('"').strip_prefix("sep=").and_then(|s| s.parse().ok());
        if stated.is_some_and(line::is_separator) && self.separator.is_none() {
            return Self { separator: stated, ..self.below(first) }.read(header);
        }
        // networkx writes its command line and the time above an adjacency list.
        let time = self.contents.lines().nth(1).filter(|line| line.starts_with("# GMT "));
        let time = time.filter(|line| line.split_whitespace().count() == 7 && line.contains(':'));
        match (self.format, time) {
            (Some(GraphFormat::Contest), _) => {
                self.counted(first)?.ok_or_else(|| refusal(self.contents, first, WRONG_COUNTS))
            }
            _ if header => self.skipping(first),
            (None, Some(time)) => {
                // A command line of two words is no edge.
                let list = if self.contents.starts_with('#') { self.below(time) } else { self };
                let graph =
                    rows::read(Self { format: Some(GraphFormat::Adjacency), ..list }, None)?;
                // It gives each vertex a line.
                let whole = self.lines().count() == graph.names.len();
                Ok(if whole { graph } else { self.noted(graph, time, LISTS) })
            }
            (None | Some(GraphFormat::Csv), _) => self.headed(first),
            _ => rows::read(self, None),
        }
    }

    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        line::filled(&self.contents[self.start..])
    }

    pub fn below(self, line: &str) -> Self {
        Self { start: offset(self.contents, line) + line.len(), ..self }
    }

    fn noted(self, mut graph: Graph, line: &str, message: &str) -> Graph {
        note(&mut graph, self.contents, line, message);
        graph
    }

    /// The heading that a trimmed line is, and the list below it.
    fn heading(self, text: &str) -> Option<(Heading, Self)> {
        let line = Some(Line::new(text)).filter(|line| !line.arrow)?;
        // An empty first cell before a tab was lost in trimming.
        let at = offset(self.contents, text);
        let whole =
            &self.contents[self.contents[..at].trim_end_matches('\t').len()..at + line.text.len()];
        line.separators().chain([line.separator()]).find_map(|separator| {
            let cells = line::cells(whole, separator).map(|c| line::name(c).unwrap_or(c.into()));
            let heading =
                Heading::recognise(cells).filter(|_| separator != ' ' || line.is_row())?;
            Some((heading, Self { separator: Some(separator), ..self.below(text) }))
        })
    }

    /// With `--header`.
    fn skipping(self, first: &str) -> Result<Graph> {
        let mut comments =
            self.contents[..offset(self.contents, first)].lines().filter_map(line::comment);
        let is_heading =
            |text: &&str| self.heading(text.trim()).is_some_and(|h| h.0.cells.len() <= 3);
        match self.heading(first).filter(|_| self.format != Some(GraphFormat::Adjacency)) {
            Some((heading, below)) => rows::read(below, Some(&heading)),
            None if let Some(line) = comments.find(is_heading) => {
                Ok(self.noted(rows::read(self, None)?, line.trim(), SKIPPED))
            }
            None => self.counted(first)?.map_or_else(|| rows::read(self.below(first), None), Ok),
        }
    }

    /// With no flag that says what the first line is.
    fn headed(self, first: &str) -> Result<Graph> {
        let found = self.lines().take(TOP).find_map(|line| {
            self.heading(line)
                .filter(|(h, _)| line == first || h.sure == Sure::Always)
                .zip(Some(line))
        });
        let Some(((heading, below), line)) = found else { return self.headless(first) };
        let separator = below.separator.unwrap_or(' ');
        let width = |text| line::cells(text, separator).filter(|cell| !cell.is_empty()).count();
        let is_title = |text| width(text) != width(line) && !Line::new(text).arrow;
        if self.lines().take_while(|&above| above != line).all(is_title) {
            let graph = rows::read(below, Some(&heading))?;
            let recur = heading.ends().iter().any(|name| graph.names.find(name).is_some());
            // `node1 node2` above `node3 node4`.
            let alike = || heading::has_filler(line) && graph.names.iter().any(heading::has_filler);
            match heading.sure {
                _ if width(line) > 2 && !heading.cells.iter().any(|c| is_number(c)) => {
                    return Ok(graph);
                }
                Sure::Always if recur => return Err(refusal(self.contents, line, UNCLEAR)),
                Sure::Always if width(line) == 2 => return Ok(graph),
                _ if recur || graph.edges.is_empty() => {}
                Sure::Mostly if !alike() => return Ok(graph),
                _ => return Ok(self.noted(graph, line, HEADING)),
            }
        }
        Ok(self.noted(self.headless(first)?, line, EDGE))
    }

    fn headless(self, first: &str) -> Result<Graph> {
        let (line, numbers) = (Line::new(first), numbers(first));
        if matches!((self.format, &numbers[..]), (None, &[_, m]) if m > 0)
            && let Some(graph) = self.counted(first)?
        {
            return Ok(self.noted(graph, first, COUNTS));
        }
        let graph = rows::read(self, None)?;
        let separator = if line.is_row() { line.separator() } else { ':' };
        let cells: Vec<&str> =
            line::cells(line.text, separator).filter(|c| !c.is_empty()).take(2).collect();
        let others = || graph.edges.iter().skip(cells.len() / 2).flatten();
        let is_delimited = |text| Line::new(text).is_row() && Line::new(text).separator() != ' ';
        // A title or a heading shares no vertex with the edges.
        let apart = others().all(|&end| end as usize >= cells.len()) && !line.arrow;
        let message = match (&numbers[..], &cells[..]) {
            (_, [_]) if line.is_row() && (apart || !numbers.is_empty()) => UNCLEAR,
            _ if graph.edges.len() < 2 => return Ok(graph),
            // The heading that pandas writes for columns without names.
            ([0, 1], _) if separator != ' ' => EDGE,
            // The file may be cut short, go on with questions, or have the counts the other way round.
            (&[n, m], _) => {
                let most = if n + 1 == graph.edges.len() as u64 { n.max(m) } else { n };
                let fits = others().all(|&end| numeral(graph.names.get(end)).unwrap_or(1) <= most);
                if fits || (m + 1 == graph.edges.len() as u64 && apart) {
                    NO_COUNTS
                } else {
                    return Ok(graph);
                }
            }
            (_, [_, _]) if apart && cells.iter().all(|cell| heading::names_a_column(cell)) => {
                UNCLEAR
            }
            _ if !apart || !line.is_row() || cells.iter().all(|cell| is_number(cell)) => {
                return Ok(graph);
            }
            _ if graph.names.iter().skip(2).all(is_number) => UNCLEAR,
            _ if separator == ' ' && self.lines().nth(1).is_some_and(is_delimited) => UNCLEAR,
            _ => EDGE,
        };
        match message {
            UNCLEAR => Err(refusal(self.contents, first, message)),
            _ => Ok(self.noted(graph, first, message)),
        }
    }

    /// The graph below `n m`, if that is `m` edges on the vertices 1 to `n`, 0 to `n - 1`, or
    /// at most `n` names. Numbered vertices without edges are added.
    fn counted(self, first: &str) -> Result<Option<Graph>> {
        let [n, m, ..] = numbers(first)[..] else { return Ok(None) };
        let below = Self { format: Some(GraphFormat::Contest), ..self.below(first) };
        let edges = below.lines().filter(|text| !text.bytes().all(|byte| byte.is_ascii_digit()));
        if edges.take((m as usize).saturating_add(1)).count() as u64 != m {
            return Ok(None);
        }
        let mut graph = rows::read(below, None)?;
        let least = u64::from(graph.names.find("0").is_none());
        let fits = graph.names.iter().filter_map(numeral).all(|number| number - least < n);
        if !fits || graph.edges.len() as u64 != m || graph.names.len() as u64 > n {
            return Ok(None);
        }
        if graph.names.are_numerals() && graph.names.len() as u64 != n {
            graph.memory.grow(n.saturating_mul(18))?;
            let old =
                std::mem::replace(&mut graph.names, Names::numbered(least as usize, n as usize)?);
            for end in graph.edges.as_flattened_mut() {
                *end = (numeral(old.get(*end)).expect("all are numerals") - least) as u32;
            }
        }
        Ok(Some(graph))
    }
}

/// The first few numbers of a row that has nothing else.
fn numbers(text: &str) -> Vec<u64> {
    let line = Line::new(text);
    let cells = line::cells(line.text, line.separator()).filter(|cell| !cell.is_empty());
    let numbers: Option<_> = cells.take(3).map(|cell| numeral(&line::name(cell)?)).collect();
    numbers.filter(|_| !line.brackets).unwrap_or_default()
}
