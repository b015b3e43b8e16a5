//! Every game that has a name.

use std::rc::Rc;

use grundy_core::{AnyGame, Budget, Entry, Error, Files, Request, Result, Ruleset, number, text};
use grundy_heap::HeapGame;
use grundy_rules::{RuleFile, Source};
use serde::Serialize;

/// The catalogue, by group.
const GROUPS: &[(&str, &[Entry])] = &[
    // Each group is listed in this order.
    ("heap games", grundy_heap::CATALOGUE),
    ("classic games", grundy_classic::CATALOGUE),
    ("games on graphs", grundy_graph::CATALOGUE),
    ("boards", grundy_boards::CATALOGUE),
    ("pencil and paper", grundy_sprouts::CATALOGUE),
];

/// The games that are not named by a word.
const CODES: GameInfo = GameInfo {
    name: "CODE",
    group: "heap games",
    rules: "An octal or hexadecimal code such as 0.137, 4.07, 0.3F or 0.(3). Digit k is for \
            taking k tokens: add 1 if that may leave no heap, 2 for one heap, 4 for two, and 8 \
            for three. Digits in brackets repeat.",
    position: "heap sizes",
    method: "a table of values; any size once a period is proved",
    example: "0.137 250",
};
const RULE_FILES: GameInfo = GameInfo {
    name: "FILE.py[:K=3]",
    group: "your own",
    rules: "A file in Python syntax whose function `moves` yields the positions that one move \
            reaches. Its top-level constants can be set after a colon.",
    position: "the arguments of `moves`",
    method: "compiled to machine code; only the positions that are needed are computed",
    example: "examples/rules/half.py 1000",
};

/// One game of the catalogue. It displays and serialises as `grundy games NAME` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name, with what may follow it.
    pub name: &'static str,
    /// The family that it is listed under.
    pub group: &'static str,
    /// What a move is.
    pub rules: &'static str,
    /// How a position is typed.
    pub position: &'static str,
    /// How it is solved.
    pub method: &'static str,
    /// Arguments for `solve`.
    pub example: &'static str,
}

impl GameInfo {
    fn new(group: &'static str, entry: &Entry) -> Self {
        let Entry { usage: name, rules, position, method, example, .. } = *entry;
        Self { name, group, rules, position, method, example }
    }
}

/// The whole catalogue.
pub fn games() -> Vec<GameInfo> {
    let mut games: Vec<_> = entries().map(|(group, entry)| GameInfo::new(group, entry)).collect();
    let heap_games = games.iter().take_while(|game| game.group == CODES.group).count();
    games.insert(heap_games, CODES);
    games.push(RULE_FILES);
    games
}

/// The catalogue's entry for a name, a code or a rule file.
///
/// ```
/// assert_eq!(grundy::game("Kayles")?.name, "kayles");
/// assert!(grundy::game("kales").unwrap_err().to_string().contains("did you mean `kayles`?"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn game(name: &str) -> Result<GameInfo> {
    match classify(name) {
        Some(Kind::Listed { group, entry, .. }) => Ok(GameInfo::new(group, entry)),
        Some(Kind::RuleFile { .. }) => Ok(RULE_FILES),
        Some(Kind::Code(code)) => code.map(|_| CODES),
        None => match plain(name).as_str() {
            "code" | "octal" | "hexadecimal" => Ok(CODES),
            "rules" | "file" => Ok(RULE_FILES),
            _ => Err(unknown(name)),
        },
    }
}

/// What a name stands for.
enum Kind<'a> {
    Listed { group: &'static str, entry: &'static Entry, argument: Option<&'a str> },
    RuleFile { path: &'a str, settings: &'a str },
    Code(Result<Box<HeapGame>>),
}

fn entries() -> impl Iterator<Item = (&'static str, &'static Entry)> {
    GROUPS.iter().flat_map(|&(group, entries)| entries.iter().map(move |entry| (group, entry)))
}

fn plain(name: &str) -> String {
    text::to_ascii(name).trim().to_lowercase().replace('_', "-")
}

fn classify(name: &str) -> Option<Kind<'_>> {
    let (head, argument) = name.split_once([':', '：']).map_or((name, None), |(a, b)| (a, Some(b)));
    let head = plain(head);
    if let Some((group, entry)) = entries().find(|(_, entry)| entry.name() == head) {
        return Some(Kind::Listed { group, entry, argument });
    }
    let lower = name.to_ascii_lowercase();
    if let Some(end) = lower.find(".py:").or(lower.strip_suffix(".py").map(str::len)) {
        let (path, settings) = name.split_at(end + ".py".len());
        return Some(Kind::RuleFile { path, settings: settings.trim_start_matches(':') });
    }
    HeapGame::with_code(text::to_ascii(name).trim()).map(|game| Kind::Code(game.map(Box::new)))
}

/// Whether `word` is the name of a game, whatever follows its colon.
pub(crate) fn names_a_game(word: &str) -> bool {
    matches!(classify(word), Some(Kind::Listed { .. } | Kind::RuleFile { .. } | Kind::Code(Ok(_))))
}

pub(crate) fn open(name: &str, files: &Rc<Files>, budget: &Budget) -> Result<Box<dyn Ruleset>> {
    match classify(name).ok_or_else(|| unknown(name))? {
        Kind::Listed { entry, argument: Some(_), .. } if !entry.usage.contains(':') => {
            let (name, example) = (entry.name(), entry.example);
            Err(Error::input(format!("`{name}` takes nothing after a colon"))
                .with_remedy(format!("write `{example}`")))
        }
        Kind::Listed { entry, argument, .. } => {
            (entry.open)(Request { entry, argument, files, budget })
        }
        Kind::RuleFile { .. } => Ok(Box::new(rule_file(name, files, budget)?)),
        Kind::Code(game) => Ok(game?),
    }
}

pub(crate) fn rule_file(name: &str, files: &Files, budget: &Budget) -> Result<RuleFile> {
    let Some(Kind::RuleFile { path, settings }) = classify(name) else {
        return Err(Error::input(format!("{} is no rule file", text::quoted(name)))
            .with_remedy("write the moves in a file that ends in .py; docs/rules.md shows how"));
    };
    RuleFile::open(&Source::new(path, &files.text(path, Source::MAX_BYTES)?), settings, budget)
}

/// The same game with other values for some of its parameters.
pub(crate) fn reopen(
    game: &AnyGame,
    setting: &[(String, i64)],
    files: &Rc<Files>,
    budget: &Budget,
) -> Result<Box<dyn Ruleset>> {
    if let Some(rules) = game.rules().with_parameters(setting, budget)? {
        return Ok(rules);
    }
    let name = game.rules().name();
    let values: Vec<String> = setting.iter().map(|(_, value)| value.to_string()).collect();
    let head = name.split(':').next().unwrap_or(&name);
    open(&format!("{head}:{}", values.join(",")), files, budget)
}

fn unknown(name: &str) -> Error {
    let head = plain(name.split([':', '：']).next().unwrap_or(name));
    let names = || entries().map(|(_, entry)| entry.name());
    let remedy = if number::integer(name).is_ok() {
        "put the game's name first, as in `nim 3 4 5`".into()
    } else if head.contains(' ') && names().any(|name| head.starts_with(&format!("{name} "))) {
        "give the name and the position as separate words".into()
    } else if let Some(nearest) = text::nearest(&head, names()) {
        format!("did you mean `{nearest}`?")
    } else if name.contains(['.', '/', '\\']) {
        "a rule file ends in .py, and a graph is named as graph:FILE".into()
    } else {
        "`grundy games` lists them".into()
    };
    Error::input(format!("there is no game {}", text::quoted(name))).with_remedy(remedy)
}
