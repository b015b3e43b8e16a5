//! Graphviz's DOT language. Attributes say how to draw, and only an edge's `key` counts.

use std::borrow::Cow;

use grundy_core::{Budget, Error, Result, text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Builder, doubt, line, placed};
use crate::Graph;

/// Subgraphs are read by recursion, to this depth.
const DEEPEST: usize = 100;
const KEYWORDS: [&str; 6] = ["node", "edge", "graph", "digraph", "subgraph", "strict"];

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    /// A keyword or a name.
    Bare(&'a str),
    Quoted(Cow<'a, str>),
    /// `->` or `--`.
    Edge(&'a str),
    Mark(char),
    End,
}

impl Token<'_> {
    fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Bare(word) if word.eq_ignore_ascii_case(keyword))
    }
}

struct Lexer<'a> {
    contents: &'a str,
    /// Where `token` begins and ends.
    start: usize,
    end: usize,
    token: Token<'a>,
}

impl<'a> Lexer<'a> {
    fn new(contents: &'a str) -> Result<Self> {
        let mut lexer = Self { contents, start: 0, end: 0, token: Token::End };
        lexer.next()?;
        Ok(lexer)
    }

    /// Gives the current token, and moves on.
    fn next(&mut self) -> Result<Token<'a>> {
        self.skip_blanks()?;
        let rest = &self.contents[self.start..];
        // All beyond ASCII is a letter, its spaces too.
        let in_name =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | 0x80..);
        let (token, length) = match rest.as_bytes() {
            [] => (Token::End, 0),
            [b'-', b'>' | b'-', ..] => (Token::Edge(&rest[..2]), 2),
            [b'"', ..] => quoted(rest).ok_or_else(|| self.error("this `\"` is never closed"))?,
            [b'<', ..] => html(rest).ok_or_else(|| self.error("this `<` is never closed"))?,
            bytes => {
                let sign = usize::from(matches!(bytes, [b'-', b'0'..=b'9' | b'.', ..]));
                match sign + bytes[sign..].iter().take_while(|&&byte| in_name(byte)).count() {
                    0 => (Token::Mark(bytes[0].into()), 1),
                    length => (Token::Bare(&rest[..length]), length),
                }
            }
        };
        self.end = self.start + length;
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let rest = self.contents[self.end..].trim_ascii_start();
            self.start = self.contents.len() - rest.len();
            let comment = match rest.as_bytes() {
                [b'#', ..] | [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => {
                    4 + rest[2..]
                        .find("*/")
                        .ok_or_else(|| self.error("this `/*` is never closed"))?
                }
                _ => return Ok(()),
            };
            self.end = self.start + comment;
        }
    }

    fn take(&mut self, mark: char) -> Result<bool> {
        let found = self.token == Token::Mark(mark);
        if found {
            self.next()?;
        }
        Ok(found)
    }

    fn at_name(&self) -> bool {
        matches!(self.token, Token::Bare(_) | Token::Quoted(_))
    }

    fn name(&mut self) -> Result<Cow<'a, str>> {
        let mut name = match &mut self.token {
            Token::Bare(word) => Cow::from(*word),
            Token::Quoted(name) => std::mem::take(name),
            _ => return Err(self.expected("a name")),
        };
        self.next()?;
        while self.take('+')? {
            let Token::Quoted(more) = &self.token else { return Err(self.expected("quoted text")) };
            name.to_mut().push_str(more);
            self.next()?;
        }
        Ok(name)
    }

    /// A name that Graphviz takes for one, and not for a keyword or for two.
    fn id(&mut self) -> Result<Cow<'a, str>> {
        if let Token::Bare(word) = self.token {
            let whole = match word.as_bytes()[0] {
                b'0'..=b'9' | b'.' | b'-' => {
                    let digits = word.bytes().filter(u8::is_ascii_digit).count();
                    let marks =
                        usize::from(word.starts_with('-')) + usize::from(word.contains('.'));
                    digits > 0 && digits + marks == word.len()
                }
                _ => !word.contains('.') && !KEYWORDS.iter().any(|keyword| self.token.is(keyword)),
            };
            if !whole {
                return Err(doubt::NO_ID.at(self.contents, word));
            }
        }
        self.name()
    }

    /// Reads up to the graph's `{`, and says whether it is strict and whether directed.
    fn opening(&mut self) -> Result<(bool, bool)> {
        let strict = self.token.is("strict");
        if strict {
            self.next()?;
        }
        let directed = self.token.is("digraph");
        if !directed && !self.token.is("graph") {
            return Err(self.expected("`digraph` or `graph`"));
        }
        self.next()?;
        if self.at_name() {
            self.name()?;
        }
        if self.take('{')? { Ok((strict, directed)) } else { Err(self.expected("`{`")) }
    }

    fn error(&self, message: impl Into<String>) -> Error {
        placed(Error::input(message), self.contents, self.start)
    }

    fn expected(&self, wanted: &str) -> Error {
        self.error(match self.token {
            Token::End => format!("the file ends where DOT needs {wanted}"),
            _ => format!(
                "DOT needs {wanted} here, not {}; a name with such marks goes in double quotes",
                text::quoted(&self.contents[self.start..self.end])
            ),
        })
    }
}

fn quoted(rest: &str) -> Option<(Token<'_>, usize)> {
    let (mut name, mut from, mut at) = (Cow::from(""), 1, 1);
    loop {
        at += rest.as_bytes().get(at..)?.iter().position(|byte| b"\"\\".contains(byte))?;
        match rest.as_bytes()[at..] {
            [b'"', ..] => return Some((Token::Quoted(name + &rest[from..at]), at + 1)),
            // Any other backslash stays, with what follows it: `\\` is two.
            [_, escaped @ (b'"' | b'\n'), ..] => {
                name += &rest[from..at];
                from = at + 1 + usize::from(escaped == b'\n');
            }
            _ => {}
        }
        at += 2;
    }
}

fn html(rest: &str) -> Option<(Token<'_>, usize)> {
    line::bracketed(rest, b"<", b">").map(|end| (Token::Quoted(rest[1..end - 1].into()), end))
}

/// Whether the text is meant as DOT. `graph` alone may be the name of a vertex.
pub(super) fn begins(contents: &str) -> bool {
    let Ok(mut lexer) = Lexer::new(contents) else { return false };
    let line = contents[lexer.start..].lines().next().unwrap_or_default();
    let keyword = ["strict", "graph", "digraph"].iter().any(|word| lexer.token.is(word));
    let evident =
        line.trim_end().ends_with('{') || (lexer.token.is("digraph") && line.contains('{'));
    keyword && (evident || lexer.opening().is_ok())
}

struct Subgraph<'a> {
    number: usize,
    /// Where the statement begins that last opened it.
    statement: usize,
    /// Perhaps with repeats.
    members: Vec<Cow<'a, str>>,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    builder: Builder<'a>,
    directed: bool,
    /// By parent and name: a name counts only within the parent, where it may be opened again.
    subgraphs: FxHashMap<(usize, Cow<'a, str>), Subgraph<'a>>,
    /// The vertices named by the statements that are being read.
    named: Vec<Cow<'a, str>>,
    /// The `key` of each edge that has one.
    keys: FxHashMap<usize, Cow<'a, str>>,
    /// How many subgraphs have been opened, and how many vertices the named ones hold.
    opened: usize,
    kept: usize,
}

pub(super) fn read(contents: &str, budget: &Budget) -> Result<Graph> {
    let mut lexer = Lexer::new(contents)?;
    let (strict, directed) = lexer.opening()?;
    let (builder, (subgraphs, named, keys)) = (Builder::new(contents, budget)?, Default::default());
    let mut parser =
        Parser { lexer, builder, directed, subgraphs, named, keys, opened: 0, kept: 0 };
    parser.statements(0, 0)?;
    parser.lexer.take(';')?;
    let Parser { lexer, builder, keys, .. } = parser;
    if lexer.token != Token::End {
        return Err(lexer.error("more follows the graph's closing `}`; keep one graph a file"));
    }
    let mut graph = builder.finish()?;
    // Edges with the same ends are one in a strict graph, or if they have the same key.
    let count = if strict { graph.edges.len() } else { keys.len() };
    let _memory = budget.reserve("the graph", (40 * count + 64 * keys.len()) as u64)?;
    let (mut seen, mut places) = (FxHashSet::default(), 0..);
    graph.edges.retain(|&[a, b]| {
        let key = places.next().and_then(|place| keys.get(&place)).filter(|_| !strict);
        (!strict && key.is_none())
            || seen.insert((if directed || a < b { [a, b] } else { [b, a] }, key))
    });
    graph.two_way.truncate(graph.edges.len());
    Ok(graph)
}

impl<'a> Parser<'a> {
    /// Reads the statements of the subgraph numbered `scope`, up to and including a `}`.
    fn statements(&mut self, scope: usize, depth: usize) -> Result<()> {
        while !self.lexer.take('}')? {
            let (token, first, mut own) = (&self.lexer.token, self.builder.edge_count(), 0);
            if *token == Token::End {
                return Err(self.lexer.expected("a closing `}`"));
            } else if token.is("node") || token.is("edge") || token.is("graph") {
                self.lexer.next()?;
                if self.lexer.token != Token::Mark('[') {
                    return Err(self.lexer.error(
                        "`node`, `edge` and `graph` are keywords of DOT; as names they go in quotes",
                    ));
                }
            } else if !self.lexer.take(';')? {
                own = self.chain(scope, depth)?;
            }
            if let Some(key) = self.attributes()? {
                if first + own < self.builder.edge_count() {
                    return Err(self.lexer.error("an edge with a `key` cannot end at a subgraph with edges; make it two statements"));
                }
                self.keys.extend((first..self.builder.edge_count()).map(|at| (at, key.clone())));
            }
            if depth == 0 {
                self.named.clear();
            }
        }
        Ok(())
    }

    /// Reads any `[name=value, ...]`, and gives the value of `key`.
    fn attributes(&mut self) -> Result<Option<Cow<'a, str>>> {
        let mut key = None;
        while self.lexer.take('[')? {
            while !self.lexer.take(']')? {
                let (start, name) = (self.lexer.start, self.lexer.name()?);
                if self.lexer.take('=')? {
                    let written = &self.lexer.contents[start..self.lexer.end];
                    let value = self.lexer.name()?;
                    if name == "dir" && value != if self.directed { "forward" } else { "none" } {
                        self.builder.note(written, doubt::DIRECTION);
                    }
                    key = if name == "key" { Some(value) } else { key };
                }
                _ = self.lexer.take(',')? || self.lexer.take(';')?;
            }
        }
        Ok(key)
    }

    /// Reads `a`, `a -> b -> {c d}` or `name = value`, and counts the edges outside subgraphs.
    fn chain(&mut self, scope: usize, depth: usize) -> Result<usize> {
        let (mut tails, statement, mut edges) = (self.named.len(), self.lexer.start, 0);
        self.operand(scope, statement, depth)?;
        if self.lexer.take('=')? {
            self.named.truncate(tails);
            return self.lexer.name().map(|_| 0);
        }
        while let Token::Edge(operator) = self.lexer.token {
            if (operator == "->") != self.directed {
                return Err(self.lexer.error("a `digraph` has `->` edges, and a `graph` has `--`"));
            }
            self.lexer.next()?;
            let heads = self.named.len();
            self.operand(scope, statement, depth)?;
            if heads == tails || heads == self.named.len() {
                self.declare(tails)?;
            }
            for tail in &self.named[tails..heads] {
                for head in &self.named[heads..] {
                    self.builder.edge(tail.clone(), head.clone(), !self.directed)?;
                    edges += 1;
                }
            }
            if !matches!(self.lexer.token, Token::Edge(_)) {
                return Ok(edges);
            }
            tails = heads;
        }
        self.declare(tails).map(|()| edges)
    }

    fn declare(&mut self, from: usize) -> Result<()> {
        self.named[from..].iter().try_for_each(|name| self.builder.vertex(name).map(drop))
    }

    /// Reads one side of an edge, and adds its vertices to `named`.
    fn operand(&mut self, scope: usize, statement: usize, depth: usize) -> Result<()> {
        if self.lexer.token.is("subgraph") || self.lexer.token == Token::Mark('{') {
            return self.subgraph(scope, statement, depth + 1);
        }
        loop {
            self.named.push(self.lexer.id()?);
            let entries = self.keys.len() + self.subgraphs.len();
            self.builder.hold(32 * (self.named.len() + self.kept) + 96 * entries)?;
            // A port is a place on the vertex.
            while self.lexer.take(':')? {
                self.lexer.name()?;
            }
            if !self.lexer.take(',')? {
                return Ok(());
            }
        }
    }

    fn subgraph(&mut self, parent: usize, statement: usize, depth: usize) -> Result<()> {
        if depth > DEEPEST {
            return Err(self.lexer.error(format!("subgraphs nest more than {DEEPEST} deep")));
        }
        let (start, is_head, mut title) = (self.named.len(), self.lexer.start > statement, None);
        if self.lexer.token.is("subgraph") {
            self.lexer.next()?;
            title =
                self.lexer.at_name().then(|| self.lexer.name()).transpose()?.map(|t| (parent, t));
        }
        if !self.lexer.take('{')? {
            return Err(self.lexer.expected("the subgraph's `{`"));
        }
        self.opened += 1;
        let known = title.as_ref().and_then(|title| self.subgraphs.remove(title));
        // Graphviz would give both places the vertices of both.
        if known.as_ref().is_some_and(|known| known.statement == statement) {
            return Err(self.lexer.error("one statement opens a subgraph twice; make it two"));
        }
        let (number, mut members) = known.map_or((self.opened, vec![]), |k| (k.number, k.members));
        self.statements(number, depth)?;
        let earlier = members.len();
        if title.is_some() {
            members.extend_from_slice(&self.named[start..]);
            self.kept += members.len() - earlier;
        }
        if is_head || matches!(self.lexer.token, Token::Edge(_)) {
            let (mut seen, later) = (FxHashSet::default(), self.named.split_off(start));
            let all = members[..earlier].iter().chain(&later);
            self.named.extend(all.filter(|&name| seen.insert(name)).cloned());
        }
        self.subgraphs.extend(title.map(|title| (title, Subgraph { number, statement, members })));
        Ok(())
    }
}
