//! Normal play: the last mover wins, and the value of a sum is the nim-sum (Sprague, Grundy).

use crate::{
    Ask, Budget, Component, Ending, Error, Move, Moves, Nimber, Outcome, Result, Retries, Sum,
    Verdict, found_despite, within_reach,
};

/// The ending in which a player who cannot move loses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Normal;

/// The values of a sum's components, as far as they were found.
struct Values {
    each: Vec<Option<Nimber>>,
    /// The nim-sum of those that were found.
    total: Nimber,
    /// The one component without a value that no twin cancels.
    open: Option<usize>,
}

impl Ending for Normal {
    fn solve(&self, sum: &Sum, ask: Ask, budget: &Budget) -> Result<Verdict> {
        let values = values(sum.components(), ask, budget)?;
        let loses = values.open.is_none() && values.total.is_zero();
        let value = values.open.is_none().then(|| values.total.clone());
        Verdict::new(Outcome::losing_if(loses), value)
            .listing(ask, || winning_moves(sum.components(), &values, ask.moves, budget))
    }
}

fn values(parts: &[Component], ask: Ask, budget: &Budget) -> Result<Values> {
    let effort = |index: &usize| parts[*index].game.rules().effort(&parts[*index].position);
    let spared = ask.outcome_only.then(|| (0..parts.len()).max_by_key(effort)).flatten();
    let spared = spared.filter(|index| effort(index) > 0).map(|index| &parts[index]);

    let mut each = Vec::with_capacity(parts.len());
    // Components without a value, each with the limit that it ran into.
    let mut open: Vec<(usize, Option<Error>)> = Vec::new();
    let mut retries = Retries::new(budget);
    for (index, part) in parts.iter().enumerate() {
        budget.check()?;
        each.push(None);
        // G + G = 0, whatever G is.
        if let Some(twin) = open.iter().position(|(other, _)| parts[*other].equals(part)) {
            open.remove(twin);
        } else if spared.is_some_and(|spared| spared.equals(part)) {
            open.push((index, None));
        } else {
            let is_last_try = retries.are_used_up();
            match retries.run(budget, || part.game.value(&part.position, budget), Result::is_err) {
                Ok(value) => each[index] = Some(value),
                Err(error) if is_last_try || !error.is_limit() => return Err(error),
                Err(error) => match shortcut(part, &Nimber::ZERO, budget)? {
                    Some(true) => each[index] = Some(Nimber::ZERO),
                    None if !parts[index + 1..].iter().any(|other| other.equals(part)) => {
                        return Err(error);
                    }
                    _ => open.push((index, Some(error))),
                },
            }
        }
    }
    let mut total: Nimber = each.iter().flatten().cloned().sum();
    if open.len() > 1 {
        return Err(open.into_iter().find_map(|(_, error)| error).expect("only one is spared"));
    }
    let Some((index, error)) = open.pop() else { return Ok(Values { each, total, open: None }) };
    // The sum is lost exactly when the open component has the value of all the rest.
    let part = &parts[index];
    let balances = match error {
        None => {
            let balances = part.game.has_value(&part.position, &total, budget)?;
            // That search may have found the value on its way.
            if !balances && effort(&index) == 0 {
                let value = part.game.value(&part.position, budget)?;
                (total, each[index]) = (&total + &value, Some(value));
                return Ok(Values { each, total, open: None });
            }
            balances
        }
        Some(error) => shortcut(part, &total, budget)?.ok_or(error)?,
    };
    if balances {
        each[index] = Some(std::mem::take(&mut total));
    }
    Ok(Values { each, total, open: (!balances).then_some(index) })
}

fn shortcut(part: &Component, value: &Nimber, budget: &Budget) -> Result<Option<bool>> {
    Ok(within_reach(part.game.quickly_has_value(&part.position, value, budget))?.flatten())
}

/// A move wins when it makes the nim-sum 0. It may raise its component's value.
fn winning_moves(
    parts: &[Component],
    values: &Values,
    limit: usize,
    budget: &Budget,
) -> Result<Moves<Move>> {
    let mut winning = Moves::up_to(limit);
    let (mut failure, mut retries) = (None, Retries::new(budget));
    for (index, part) in parts.iter().enumerate() {
        budget.check()?;
        let room = winning.room();
        let gives_up = retries.are_used_up() && (failure.is_some() || room < limit);
        if winning.count.is_none() && (room == 0 || gives_up) {
            break;
        }
        let (game, from) = (&part.game, &part.position);
        let search = || match (&values.each[index], values.open) {
            (Some(value), None) => game.moves_to(from, &(value + &values.total), room, budget),
            (None, Some(open)) if open == index => game.moves_to(from, &values.total, room, budget),
            (Some(value), Some(open)) => game.moves_where(from, room, budget, |to| {
                let rest = game.value_of_parts(to, budget)? + (value + &values.total);
                parts[open].game.has_value(&parts[open].position, &rest, budget)
            }),
            // One of two twins: its moves cannot be judged without its value.
            (None, _) => Ok(Moves::of(None, [])),
        };
        match retries.run(budget, search, Moves::is_uncounted) {
            Ok(moves) => winning.add_component(index, moves),
            Err(error) if error.is_limit() => (winning.count, failure) = (None, Some(error)),
            Err(error) => return Err(error),
        }
    }
    found_despite(failure, winning)
}
