//! The top of a list: a heading, a contest's counts, networkx's comments, or the first edge.

use grundy_core::GraphFormat::{self, Adjacency, Contest, Csv};
use grundy_core::{Budget, Result};

use super::doubt::{self, Doubt};
use super::heading::{self, Heading, Sure};
use super::line::{self, Line};
use super::spelling::is_number;
use super::{note, offset, rows};
use crate::names::numeral;
use crate::{Graph, Names};

/// A heading is looked for in so many lines.
const TOP: usize = 8;

/// An edge list, an adjacency list or a table: the `rest` of a file's `contents`.
#[derive(Clone, Copy)]
pub(super) struct List<'a> {
    pub contents: &'a str,
    pub rest: &'a str,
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
        if stated.is_some_and(line::is_delimiter) && self.separator.is_none() {
            return Self { separator: stated, ..self.below(first) }.read(header);
        }
        // networkx writes its command line and the time above an adjacency list.
        let time = self.contents.lines().nth(1).filter(|line| line.starts_with("# GMT "));
        let time = time.filter(|line| line.split_whitespace().count() == 7 && line.contains(':'));
        match (self.format, time) {
            (Some(Contest), _) => {
                self.counted(first)?.ok_or_else(|| doubt::WRONG_COUNTS.at(self.contents, first))
            }
            _ if header => self.skipping(first),
            (None, Some(time)) => {
                // A command line of two words is no edge.
                let list = if self.contents.starts_with('#') { self.below(time) } else { self };
                let graph = rows::read(Self { format: Some(Adjacency), ..list }, None)?;
                // It gives each vertex a line.
                let whole = self.lines().count() == graph.names.len();
                if whole { Ok(graph) } else { self.noted(graph, time, doubt::NETWORKX) }
            }
            (None | Some(Csv), _) => self.headed(first),
            _ => rows::read(self, None),
        }
    }

    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        line::filled(self.rest)
    }

    pub fn below(self, line: &str) -> Self {
        Self { rest: &self.contents[offset(self.contents, line) + line.len()..], ..self }
    }

    fn noted(self, mut graph: Graph, line: &str, doubt: Doubt) -> Result<Graph> {
        note(&mut graph, self.contents, line, doubt);
        Ok(graph)
    }

    /// The heading that a trimmed line is, and the list below it.
    fn heading(self, text: &str) -> Option<(Heading, Self)> {
        let line = Some(Line::new(text)).filter(|line| !line.arrow)?;
        // An empty first cell before a tab was lost in trimming.
        let at = offset(self.contents, text);
        let start = self.contents[..at].trim_end_matches('\t').len();
        let fits = |&mark: &char| mark != ' ' || (line.holds == 0 && line.is_row());
        line::SEPARATORS.into_iter().filter(fits).find_map(|separator| {
            let cells = line::cells(&self.contents[start..at + line.text.len()], separator);
            let heading = Heading::recognise(cells.map(|c| line::name(c).unwrap_or(c.into())))?;
            Some((heading, Self { separator: Some(separator), ..self.below(text) }))
        })
    }

    /// Whether the first line is to be skipped.
    fn skipping(self, first: &str) -> Result<Graph> {
        let comments =
            self.contents[..offset(self.contents, first)].lines().filter_map(line::comment);
        let is_heading = |text: &&str| self.heading(text).is_some_and(|h| h.0.cells.len() <= 3);
        let hidden = comments.map(line::trim).find(is_heading);
        match (self.heading(first).filter(|_| self.format != Some(Adjacency)), hidden) {
            (Some((heading, below)), _) => rows::read(below, Some(&heading)),
            (_, Some(line)) => self.noted(rows::read(self, None)?, line, doubt::SKIPPED),
            _ => self.counted(first)?.map_or_else(|| rows::read(self.below(first), None), Ok),
        }
    }

    /// With no flag that says what the first line is. Only a sure heading may have titles.
    fn headed(self, first: &str) -> Result<Graph> {
        let mut headings =
            self.lines().take(TOP).filter_map(|line| self.heading(line).zip(Some(line)));
        let found = headings.find(|((h, _), line)| *line == first || h.sure == Sure::Always);
        let Some(((heading, below), line)) = found else { return self.headless(first) };
        let width = |text| line::filled_cells(text, below.separator.unwrap_or(' ')).count();
        let is_title = |text| width(text) != width(line) && !Line::new(text).arrow;
        if self.lines().take_while(|&above| above != line).all(is_title) {
            let graph = rows::read(below, Some(&heading))?;
            let recur = heading.ends().iter().any(|name| graph.names.find(name).is_some());
            // `node1 node2` above `node3 node4`.
            let alike = || heading::has_filler(line) && graph.names.iter().any(heading::has_filler);
            let is_no_edge = width(line) > 2 && !heading.cells.iter().any(|cell| is_number(cell));
            match heading.sure {
                _ if is_no_edge => return Ok(graph),
                Sure::Always if recur => return Err(doubt::UNCLEAR.at(self.contents, line)),
                Sure::Always if width(line) == 2 => return Ok(graph),
                _ if recur || graph.edges.is_empty() => {}
                Sure::Mostly if !alike() => return Ok(graph),
                _ => return self.noted(graph, line, doubt::HEADING),
            }
        }
        self.noted(self.headless(first)?, line, doubt::EDGE)
    }

    /// The first line is counts if they fit. Else it is read like the others, and then judged.
    fn headless(self, first: &str) -> Result<Graph> {
        let (line, numbers) = (Line::new(first), numbers(first));
        let unclear = || Err(doubt::UNCLEAR.at(self.contents, first));
        let noted = |graph, doubt| self.noted(graph, first, doubt);
        if matches!((self.format, &numbers[..]), (None, &[_, m, ..]) if m > 0)
            && let Some(graph) = self.counted(first)?
        {
            return if numbers.len() > 2 { unclear() } else { noted(graph, doubt::COUNTS) };
        }
        let graph = rows::read(self, None)?;
        let separator = if line.is_row() { line.separator() } else { ':' };
        let cells: Vec<&str> = line::filled_cells(line.text, separator).take(2).collect();
        let others = || graph.edges.iter().skip(cells.len() / 2).flatten();
        // A title or a heading shares no vertex with the edges.
        let apart = others().all(|&end| end as usize >= cells.len()) && !line.arrow;
        let (edges, second) = (graph.edges.len() as u64, self.lines().nth(1).map(Line::new));
        match (&numbers[..], &cells[..]) {
            (_, [_]) if line.is_row() && (apart || !numbers.is_empty()) => unclear(),
            _ if edges < 2 => Ok(graph),
            // The heading that pandas writes for columns without names.
            ([0, 1], _) if separator != ' ' => noted(graph, doubt::EDGE),
            // The file may be cut short, go on with questions, or have the counts swapped.
            (&[n, m], _) => {
                let most = if n + 1 == edges { n.max(m) } else { n };
                let fits = others().all(|&end| numeral(graph.names.get(end)).unwrap_or(1) <= most);
                let near = fits || (m + 1 == edges && apart);
                if near { noted(graph, doubt::NO_COUNTS) } else { Ok(graph) }
            }
            (_, &[a, b]) if apart && [a, b].into_iter().all(heading::names_a_column) => unclear(),
            _ if !apart || !line.is_row() || cells.iter().all(|cell| is_number(cell)) => Ok(graph),
            _ if graph.names.iter().skip(2).all(is_number) => unclear(),
            _ if separator == ' ' && second.is_some_and(|l| l.is_row() && l.holds != 0) => {
                unclear()
            }
            _ => noted(graph, doubt::EDGE),
        }
    }

    /// The graph below `n m`, if that is `m` edges on the vertices 1 to `n`, 0 to `n - 1`, or
    /// at most `n` names. Numbered vertices without edges are added.
    fn counted(self, first: &str) -> Result<Option<Graph>> {
        let [n, m, ..] = numbers(first)[..] else { return Ok(None) };
        let below = Self { format: Some(Contest), ..self.below(first) };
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
            let all = Names::numbered(least as usize, n as usize)?;
            for end in graph.edges.as_flattened_mut() {
                *end = all.find(graph.names.get(*end)).expect("the counts fit");
            }
            graph.names = all;
        }
        Ok(Some(graph))
    }
}

/// The first few numbers of a row that has nothing else.
fn numbers(text: &str) -> Vec<u64> {
    let line = Line::new(text);
    let cells = line::filled_cells(line.text, line.separator());
    let numbers: Option<_> = cells.take(3).map(|cell| numeral(&line::name(cell)?)).collect();
    numbers.filter(|_| !line.brackets).unwrap_or_default()
}
