//! JSON: networkx's node-link form, a list of edges, lists of successors, or a table from pandas.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use grundy_core::{Budget, Error, GraphFormat, Result, text};
use rustc_hash::FxHashSet;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::heading::{Heading, Sure};
use super::{Builder, error_at, foreign, line, offset, refusal, spelling};
use crate::Graph;
use crate::names::numeral;

/// The text below any comments.
fn body(contents: &str) -> &str {
    line::filled(contents).next().map_or(contents, |first| &contents[offset(contents, first)..])
}

/// Whether the text is meant as JSON. A list's first name may begin with a bracket too.
pub(super) fn begins(contents: &str) -> bool {
    let mut marks = body(contents).chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next(), marks.next()) {
        (Some('{'), None | Some('"' | '\''), _) | (Some('['), Some('[' | '{' | '('), _) => true,
        (Some('{'), Some('}'), next) | (Some('['), Some(']'), next) => next.is_none(),
        _ => false,
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. Each becomes an empty object of the
/// same length, which may be a weight and is no name.
fn without_nan(contents: &str) -> String {
    let (mut bytes, mut at) = (contents.as_bytes().to_vec(), offset(contents, body(contents)));
    let mut quoted = false;
    while at < bytes.len() {
        match bytes[at] {
            b'"' => quoted = !quoted,
            b'\\' => at += 1,
            b'N' | b'I' | b'-' if !quoted => {
                let words = ["NaN", "Infinity", "-Infinity"];
                if let Some(word) = words.iter().find(|word| contents[at..].starts_with(**word)) {
                    bytes[at..at + word.len()].copy_from_slice(&b"{}       "[..word.len()]);
                }
            }
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).expect("only ASCII bytes changed")
}

#[derive(Deserialize)]
struct Node<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(borrow)]
    name: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = "an edge with a `source` and a `target`")]
struct Link<'a> {
    #[serde(borrow, alias = "from", alias = "Source", alias = "From", alias = "src")]
    source: &'a RawValue,
    #[serde(borrow, alias = "to", alias = "Target", alias = "To", alias = "dst")]
    target: &'a RawValue,
    /// What follows the two ends in a list.
    #[serde(borrow, default, rename = "")]
    data: Option<&'a RawValue>,
}

struct Reader<'a> {
    contents: &'a str,
    format: Option<GraphFormat>,
    builder: Builder<'a>,
    undirected: bool,
    /// How many nodes a link may name by index, as it does in D3's files.
    indexed: u64,
    /// How many nodes the file lists, if it lists them.
    listed: Option<usize>,
}

pub(super) fn read(contents: &str, format: Option<GraphFormat>, budget: &Budget) -> Result<Graph> {
    let nan = contents.contains("NaN") || contents.contains("Infinity");
    let _memory =
        budget.reserve("the graph's file", if nan { contents.len() as u64 } else { 0 })?;
    let contents = &*if nan { Cow::from(without_nan(contents)) } else { contents.into() };
    let (builder, body) = (Builder::new(contents, budget)?, body(contents));
    let mut reader =
        Reader { contents, format, builder, undirected: false, indexed: 0, listed: None };
    match body.trim_start_matches(['[', '{', ' ', '\n']).bytes().next() {
        Some(b'(' | b'\'') => return Err(foreign::refusal("a Python literal, and not JSON")),
        _ if is_json_lines(body) => return Err(foreign::refusal("JSON Lines")),
        _ if body.starts_with('[') => reader.links(body)?,
        _ => reader.object(body)?,
    }
    let mut graph = reader.builder.finish()?;
    let note = match reader.listed {
        Some(count) if count < graph.names.len() => Some(format!(
            "an edge ends at {}, which is not among the `nodes` and is read as one more vertex; \
             list it there, or mend the edge",
            text::quoted(graph.names.get(count as u32))
        )),
        None if format.is_none() => spelling::twins(&graph.names, budget)?,
        _ => None,
    };
    graph.notes.extend(note);
    Ok(graph)
}

impl<'a> Reader<'a> {
    fn error(&self, at: &str, message: impl Into<String>) -> Error {
        error_at(self.contents, offset(self.contents, at), message)
    }

    /// The keys and values of an object, or the items of a list with empty keys.
    fn members(&mut self, part: &'a str) -> Result<Vec<(String, &'a str)>> {
        let mut members = Vec::new();
        each(self.contents, part, |key, value: &RawValue| {
            members.push((key, value.get()));
            self.builder.hold(96 * members.len())
        })?;
        Ok(members)
    }

    fn object(&mut self, body: &'a str) -> Result<()> {
        let members = self.members(body)?;
        let mut keys = FxHashSet::default();
        if let Some((key, value)) = members.iter().find(|(key, _)| !keys.insert(key)) {
            let key = text::quoted(key);
            return Err(self.error(value, format!("the key {key} comes twice; join the two")));
        }
        let member = |name: &str| members.iter().find(|(key, _)| key == name).map(|pair| pair.1);
        let lists = members.iter().all(|(_, value)| value.starts_with('['));
        let nodes = member("nodes").or(member("vertices"));
        match (member("links"), member("edges"), member("data")) {
            _ if lists && self.format == Some(GraphFormat::Adjacency) => self.successors(&members),
            (Some(_), Some(edges), _) => {
                Err(self.error(edges, "there are both `links` and `edges`; keep one of them"))
            }
            (Some(links), ..) | (_, Some(links), _) => {
                self.undirected = match member("directed") {
                    None | Some("true") => false,
                    Some("false") => true,
                    Some(other) => return Err(self.error(other, "make `directed` true or false")),
                };
                nodes.map(|nodes| self.nodes(nodes)).transpose()?;
                self.links(links)
            }
            (.., Some(data)) if member("schema").is_some() && !lists => self.links(data),
            (.., Some(data)) if let Some(columns) = member("columns") => self.split(columns, data),
            _ if self.columns(&members)? => Ok(()),
            _ if nodes.is_none() && lists => self.successors(&members),
            _ => Err(Error::input(
                "the JSON has no `links` or `edges`, and no columns `source` and `target`; \
                 write it with networkx's node_link_data",
            )),
        }
    }

    /// `{"a": ["b"]}`.
    fn successors(&mut self, members: &[(String, &'a str)]) -> Result<()> {
        for (from, list) in members {
            self.builder.vertex(from)?;
            each(self.contents, list, |_, to: &RawValue| {
                let to = self.end(to.get(), from.starts_with('('))?;
                self.builder.edge(from.clone().into(), to, false)
            })?;
        }
        Ok(())
    }

    /// Reads a table that is given column by column, if the object is one.
    fn columns(&mut self, members: &[(String, &'a str)]) -> Result<bool> {
        let length = |list| {
            let mut length = 0;
            each(self.contents, list, |_, _: &RawValue| {
                length += 1;
                Ok(())
            })
            .map_or(0, |()| length)
        };
        let [(_, first), _, ..] = members else { return Ok(false) };
        let rows = length(first);
        if rows == 0 || members.iter().any(|(_, list)| length(list) != rows) {
            return Ok(false);
        }
        let (lists, named) = (first.starts_with('['), self.format == Some(GraphFormat::Edges));
        let heading = Heading::recognise(members.iter().map(|(key, _)| key));
        let ends = match heading.filter(|found| found.sure == Sure::Always || named || !lists) {
            Some(heading) => [heading.from, heading.to],
            None if named => [0, 1],
            None => {
                let is_end =
                    |key: &String| members.iter().any(|m| m.1.contains(&format!("\"{key}\"")));
                if lists && members.len() < 10 && !members.iter().any(|(key, _)| is_end(key)) {
                    let message = "is read as a list of successors; \
                                   if the lists are a table's columns, use --graph-format edges";
                    self.builder.note(first, message);
                }
                return Ok(false);
            }
        };
        if lists && !named {
            let message = "is read as a column of a table; \
                           if it lists a vertex's successors, use --graph-format adjacency";
            self.builder.note(first, message);
        }
        let mut sources = self.members(members[ends[0]].1)?.into_iter();
        each(self.contents, members[ends[1]].1, |key, to: &RawValue| {
            let from = sources.next().filter(|(other, _)| *other == key);
            let apart =
                || self.error(to.get(), "the columns list their rows in two orders; sort them");
            self.edge(from.ok_or_else(apart)?.1, to.get())
        })?;
        Ok(true)
    }

    /// pandas's `orient="split"`.
    fn split(&mut self, columns: &'a str, data: &'a str) -> Result<()> {
        let names = self.members(columns)?.into_iter().map(|(_, name)| self.name(name, 0));
        let Some(heading) = Heading::recognise(names.collect::<Result<Vec<_>>>()?.into_iter())
        else {
            let message = "are no columns of edges; call two of them `source` and `target`";
            return Err(refusal(self.contents, columns, message));
        };
        each(self.contents, data, |_, row: &RawValue| {
            let cells = self.members(row.get())?;
            if cells.len() != heading.cells.len() {
                return Err(self.error(row.get(), "this row has not one cell for each column"));
            }
            self.edge(cells[heading.from].1, cells[heading.to].1)
        })
    }

    fn nodes(&mut self, nodes: &'a str) -> Result<()> {
        let (mut count, mut numbered) = (0, false);
        each(self.contents, nodes, |_, node: &RawValue| {
            let node = node.get();
            let id = match node.starts_with('{') {
                true => {
                    serde_json::from_str(node).ok().and_then(|node: Node| node.id.or(node.name))
                }
                false => serde_json::from_str(node).ok(),
            };
            let id = id.ok_or_else(|| self.error(node, "this node has no `id`; give it one"))?;
            let name = self.name(id.get(), 0)?;
            numbered |= numeral(&name).is_some();
            if u64::from(self.builder.vertex(&name)?) != count {
                let name = text::quoted(&name);
                return Err(self.error(node, format!("two nodes are called {name}; rename one")));
            }
            count += 1;
            Ok(())
        })?;
        self.listed = Some(count as usize);
        self.indexed = if numbered { 0 } else { count };
        Ok(())
    }

    fn links(&mut self, links: &'a str) -> Result<()> {
        each(self.contents, links, |_, Link { source, target, data }| {
            let (from, to) = (source.get(), target.get());
            // networkx lists an edge's attributes or its weight there.
            if let Some(third) = data.map(RawValue::get).filter(|data| !data.starts_with('{')) {
                let unlike = from.starts_with('"') || third.contains('.');
                if !(spelling::is_number(third) && unlike)
                    && self.format != Some(GraphFormat::Edges)
                {
                    let message = "this edge has a third end; list two for each, \
                                   or skip weights with --graph-format edges";
                    return Err(self.error(third, message));
                }
            }
            if self.builder.edge_count() == 0
                && self.listed.or(self.format.map(|_| 0)).is_none()
                && Heading::recognise([from, to].into_iter())
                    .is_some_and(|h| h.sure == Sure::Always)
            {
                self.builder.note(from, "is read as a vertex; if it is a heading, remove that row");
            }
            self.edge(from, to)
        })
    }

    fn edge(&mut self, from: &'a str, to: &'a str) -> Result<()> {
        let (from, to) = (self.end(from, true)?, self.end(to, from.starts_with('['))?);
        self.builder.edge(from, to, self.undirected)
    }

    /// The name of an edge's end. `tuples` says that a list is expected there.
    fn end(&mut self, id: &'a str, tuples: bool) -> Result<Cow<'a, str>> {
        if id.starts_with('[') && !tuples && self.listed.is_none() {
            let message = "is read as the name of one vertex; list each edge as a pair of its ends";
            self.builder.note(id, message);
        }
        match numeral(id).filter(|&index| index < self.indexed) {
            Some(index) => Ok(self.builder.names()?.get(index as u32).to_owned().into()),
            None => self.name(id, 0),
        }
    }

    /// An id as a name. A list is a Python tuple, and is spelt as one: `(0, 1)`.
    fn name(&self, id: &'a str, depth: usize) -> Result<Cow<'a, str>> {
        let unfit = || self.error(id, "null, NaN or an object is no name; use text or a number");
        match id.as_bytes()[0] {
            b'"' if !id.contains('\\') => Ok(id[1..id.len() - 1].into()),
            b'"' => serde_json::from_str::<String>(id).map(Cow::from).map_err(|_| unfit()),
            b'[' if depth < 16 => {
                let (mut name, mut items) = (String::from("("), 0);
                each(self.contents, id, |_, item: &RawValue| {
                    name += if items > 0 { ", " } else { "" };
                    items += 1;
                    self.name(item.get(), depth + 1).map(|item| name += &item)
                })?;
                Ok((name + if items == 1 { ",)" } else { ")" }).into())
            }
            b'n' if depth > 0 => Ok("None".into()),
            b'[' | b'{' | b'n' => Err(unfit()),
            _ => Ok(id.into()),
        }
    }
}

/// Whether a second value begins on the line below a whole one.
fn is_json_lines(body: &str) -> bool {
    body.split_once('\n').is_some_and(|(first, rest)| {
        rest.starts_with(['{', '[']) && serde_json::from_str::<&RawValue>(first).is_ok()
    })
}

/// Visits the members of the list or object `part`, with their keys, and holds none of them.
fn each<'a, T: Deserialize<'a>>(
    contents: &str,
    part: &'a str,
    mut visit: impl FnMut(String, T) -> Result<()>,
) -> Result<()> {
    let mut failure = None;
    let visit = |key, value| visit(key, value).map_err(|error| failure = Some(error));
    let mut parser = serde_json::Deserializer::from_str(part);
    let walk = parser.deserialize_any(Members(visit, PhantomData));
    walk.and_then(|()| parser.end()).map_err(|error| {
        failure.unwrap_or_else(|| {
            let lines = part.split_inclusive('\n').take(error.line().saturating_sub(1));
            let line = offset(contents, part) + lines.map(str::len).sum::<usize>();
            let before =
                contents.as_bytes()[..line].iter().rev().take_while(|&&byte| byte != b'\n');
            let (column, cause) = (before.count() + error.column(), error.to_string());
            let cause = text::brief(cause.rsplit_once(" at line").map_or(&*cause, |pair| pair.0));
            let message =
                format!("the JSON is broken at column {column}: {cause}; write it with json.dump");
            error_at(contents, line, message)
        })
    })
}

struct Members<T, F>(F, PhantomData<T>);

impl<'a, T: Deserialize<'a>, F: FnMut(String, T) -> Result<(), ()>> Visitor<'a> for Members<T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(String::new(), item).map_err(|()| de::Error::custom("stopped"))?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry()? {
            self.0(key, value).map_err(|()| de::Error::custom("stopped"))?;
        }
        Ok(())
    }
}
