//! Who wins, the value, and the winning moves.

use std::ops::Range;
use std::sync::Arc;

use grundy_core::{
    Ask, Budget, Detail, Move, Nimber, Order, Outcome, Result, Sum, memory, solve_and_list,
    too_many_moves,
};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Context, Natural, Options, convention};

/// What a string in a list takes beside its text.
const STRING_BYTES: usize = 56;

/// The answer for one position. It displays and serialises as `grundy solve` prints it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins. It is never a guess.
    pub outcome: Outcome,
    /// The Sprague-Grundy value, or `None` where only the outcome is known.
    pub value: Option<Nimber>,
    /// What another ending adds, such as `genus`, by the name of its JSON field.
    #[serde(flatten, serialize_with = "fields")]
    pub details: Vec<(&'static str, Detail)>,
    /// Exact, or `None` where counting is out of reach or was not asked for.
    pub winning_move_count: Option<Natural>,
    /// The first [`Options::moves`](crate::Options::moves) of them.
    pub winning_moves: Vec<WinningMove>,
    /// What proves the formula that answered for a rule file, where search would not reach. It
    /// completes the words "proved by".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// The working, line by line, if [`Options::explain`](crate::Options::explain) is set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    #[serde(skip)]
    pub(crate) asked: Asked,
}

/// What the wording of a solution needs to know of its question.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Asked {
    pub misere: bool,
    pub value: bool,
}

/// Solutions with the same public fields are equal, whatever was asked.
impl PartialEq for Asked {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Each detail is a JSON field of its own.
pub(crate) fn fields<S: Serializer>(all: &[(&str, Detail)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(all.iter().map(|(name, detail)| (name, detail)))
}

/// A move to a position that the opponent loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WinningMove {
    text: String,
    label: Option<String>,
    // An edit of the words that all moves share, so that a million heaps are held only once.
    before: Arc<[String]>,
    replaced: Range<usize>,
    replacement: Vec<String>,
}

impl WinningMove {
    /// The move in words: `heap 1: 13 -> 4`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What a rule file calls the move with `label`. Unlike [`text`](Self::text), it is not
    /// escaped for a terminal.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// The position reached, as words that [`Context::solve`] accepts.
    pub fn after(&self) -> Vec<&str> {
        let (head, tail) = (&self.before[..self.replaced.start], &self.before[self.replaced.end..]);
        head.iter().chain(&self.replacement).chain(tail).map(String::as_str).collect()
    }
}

fn winning_moves(sum: &Sum, turns: &[Move], budget: &Budget) -> Result<Vec<WinningMove>> {
    if turns.is_empty() {
        return Ok(Vec::new());
    }
    let mut memory = memory::reserve(budget, "the list of moves", 0)?;
    let (before, spans) = sum.arguments_and_spans();
    let before: Arc<[String]> = before.into();
    let winning_move = |turn: &Move| {
        let in_place = match turn.steps.as_slice() {
            [step] => Some((step, sum.components()[step.component].game.rules())),
            _ => None,
        };
        let (replaced, replacement): (_, Vec<String>) = match in_place {
            Some((step, rules)) if !step.to.is_empty() && rules.part_noun().is_some() => {
                let words = step.to.iter().flat_map(|part| rules.words(part));
                (spans[step.component].clone(), words.collect())
            }
            _ => (0..before.len(), sum.after(turn).arguments()),
        };
        let label = in_place.map(|(step, rules)| {
            rules.move_label(&sum.components()[step.component].position, &step.to)
        });
        let (label, text) = (label.transpose()?.flatten(), sum.describe(turn));
        let strings = replacement
            .iter()
            .chain([&text])
            .chain(&label)
            .map(|text| STRING_BYTES + text.capacity());
        let bytes = size_of::<WinningMove>() + strings.sum::<usize>();
        memory.grow(bytes as u64).map_err(too_many_moves)?;
        budget.check()?;
        Ok(WinningMove { text, label, before: Arc::clone(&before), replaced, replacement })
    };
    turns.iter().map(winning_move).collect()
}

impl Context {
    /// Solves `GAME POSITION [+ GAME POSITION]...`, given word by word.
    ///
    /// ```
    /// let context = grundy::Context::default();
    /// let solution = context.solve(&["nim", "3", "+", "kayles", "5"])?;
    /// let reached = context.solve(&solution.winning_moves[0].after())?;
    /// assert_eq!(reached.outcome, grundy::Outcome::P);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn solve(&self, position: &[impl AsRef<str>]) -> Result<Solution> {
        let (sum, _memory) = self.making_room(|| self.reserved_sum(position))?;
        self.making_room(|| self.ask(|budget| self.solution(&sum, budget)))
    }

    fn solution(&self, sum: &Sum, budget: &Budget) -> Result<Solution> {
        #[cfg(feature = "files")]
        self.resume(sum.components().iter().map(|part| &*part.game))?;
        let ask = Ask { moves: self.options.moves, outcome_only: self.options.outcome_only };
        let (verdict, _memory) = solve_and_list(&*self.ending, sum, ask, budget)?;
        let explanation =
            if self.options.explain { self.explain(sum, &verdict, budget)? } else { Vec::new() };
        let Options { misere, outcome_only, .. } = self.options;
        let mut methods: Vec<String> = sum
            .components()
            .iter()
            .filter_map(|part| Some(part.game.proof(&part.position)?.method()))
            .collect();
        methods.order();
        methods.dedup();
        Ok(Solution {
            proof: (!methods.is_empty()).then(|| methods.join(", and by ")),
            outcome: verdict.outcome,
            value: verdict.value,
            winning_move_count: verdict.winning.count.map(Natural),
            winning_moves: winning_moves(sum, &verdict.winning.listed, budget)?,
            details: verdict.details,
            explanation,
            asked: Asked {
                misere,
                value: !outcome_only && convention::is_normal_or_misere(&self.options),
            },
        })
    }
}

impl Serialize for WinningMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2 + usize::from(self.label.is_some())))?;
        map.serialize_entry("text", &self.text)?;
        map.serialize_entry("after", &self.after())?;
        if let Some(label) = &self.label {
            map.serialize_entry("label", label)?;
        }
        map.end()
    }
}
