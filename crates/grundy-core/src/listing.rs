//! Keeps a list of winning moves within the limit on memory, for any game and ending.

use crate::{
    Ask, Budget, Ending, Error, Move, Moves, Reservation, Result, Setting, Sum, Verdict, memory,
};

const PURPOSE: &str = "the list of moves";
/// The most moves that are asked for before their size has been seen.
const FIRST: u64 = 1 << 14;
/// While a list is made and put into words, it takes so many times its own size.
const COPIES: u64 = 3;
/// What a move takes beside its positions.
const STEP_BYTES: usize = 128;

fn bytes(turn: &Move) -> u64 {
    let parts = turn.steps.iter().flat_map(|step| &step.to);
    (STEP_BYTES * turn.steps.len() + parts.map(|part| part.heap_bytes()).sum::<usize>()) as u64
}

/// About what a move from `sum` takes.
fn expected_bytes(ending: &dyn Ending, sum: &Sum) -> u64 {
    let each = sum.components().iter().map(|part| STEP_BYTES + part.position.heap_bytes());
    let bytes = if ending.moves_everywhere() { each.sum() } else { each.max().unwrap_or(0) };
    bytes.max(STEP_BYTES) as u64
}

/// [`Ending::solve`], with the memory that its list of moves holds.
///
/// A short list comes first. Its moves and their count tell what the whole one would take, so
/// no game is asked for more than fits.
pub fn solve_and_list(
    ending: &dyn Ending,
    sum: &Sum,
    ask: Ask,
    budget: &Budget,
) -> Result<(Verdict, Reservation)> {
    let fitting =
        |each: u64| budget.free_memory().saturating_add(memory::UNCOUNTED) / COPIES / each;
    let most = ask.moves as u64;
    let mut limit = most.min((fitting(expected_bytes(ending, sum)) / 4).clamp(1, FIRST));
    loop {
        let verdict = ending.solve(sum, Ask { moves: limit as usize, ..ask }, budget)?;
        let (count, listed) = (&verdict.winning.count, &verdict.winning.listed);
        let held = listed.iter().map(bytes).sum::<u64>();
        let wanted = count.as_ref().map(|count| count.try_into().unwrap_or(most).min(most));
        if (listed.len() as u64) < limit || wanted.unwrap_or(most) <= limit {
            let memory = memory::reserve(budget, PURPOSE, held).map_err(too_many_moves)?;
            return Ok((verdict, memory));
        }
        let each = held.div_ceil(limit);
        let unknown = || most.min(limit.saturating_mul(16)).min(fitting(each)).max(limit + 1);
        limit = wanted.unwrap_or_else(unknown);
        memory::reserve(budget, PURPOSE, limit.saturating_mul(COPIES * each))
            .map_err(too_many_moves)?;
    }
}

/// Adds the other remedy to the error for a list that does not fit.
pub fn too_many_moves(error: Error) -> Error {
    error.or_remedy("list fewer with " + Setting::Moves)
}

/// The winning moves that were found. A limit on some component's costs only their count, unless
/// it has left none.
pub fn found_despite(failure: Option<Error>, mut winning: Moves<Move>) -> Result<Moves<Move>> {
    match failure {
        Some(error) if winning.listed.is_empty() => return Err(no_move_found(error)),
        Some(_) => winning.count = None,
        None => {}
    }
    Ok(winning)
}

/// Says of a limit that it stopped only the search for a winning move.
pub fn no_move_found(error: Error) -> Error {
    if !error.is_limit() {
        return error;
    }
    let error = error.at("the player to move wins, but no winning move was found");
    error.or_remedy("skip the search with " + Setting::NoMoves)
}
