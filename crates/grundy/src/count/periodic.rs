//! The counts of a range of heaps, from a proved period.

use std::ops::{Range, RangeInclusive};

use grundy_core::{
    AnyGame, Axes, Budget, Error, IBig, Line, Period, Periodicity, Piece, Result, UBig,
};

use super::Tally;
use super::distribution::{Counter, Distribution};

/// The heaps of one row of a table.
const ROW: usize = 1 << 16;
/// Up to this heap, a period is sought only among the heaps that are counted.
const NEAR: u64 = 100_000_000;
/// The most values of a period with a saltus, and of all its turns where they leave gaps.
const MOST_VALUES: usize = 1 << 20;

/// `None` unless the game has a proved period.
pub fn tally(
    game: &AnyGame,
    range: &RangeInclusive<UBig>,
    budget: &Budget,
) -> Result<Option<Tally>> {
    let near = u64::try_from(range.end()).ok().filter(|&last| last <= NEAR);
    let limited = budget.changing(|limits| limits.max_heap = limits.max_heap.or(near));
    let is_heap = matches!(game.rules().axes(), Axes::Heap(_));
    let Some(search) = is_heap.then(|| game.period(&limited)).transpose()?.flatten() else {
        return Ok(None);
    };
    let Periodicity::Proved { period, theorem } = search.periodicity else { return Ok(None) };
    by_period(game, range, (period, &theorem), &search.pieces, budget).map(Some)
}

/// `pieces` are those of the first turn, if the game has them.
pub fn by_period(
    game: &AnyGame,
    range: &RangeInclusive<UBig>,
    (Period { length, preperiod, saltus }, theorem): (Period, &str),
    pieces: &[Piece],
    budget: &Budget,
) -> Result<Tally> {
    let heaps = range.start().clone()..(range.end() + 1u8).max(range.start().clone());
    let segment = |heaps: Range<UBig>| match pieces {
        [] => tabulated(game, heaps, budget),
        pieces => by_pieces(pieces, heaps),
    };
    let mut values = segment(
        heaps.start.clone().min(preperiod.clone())..heaps.end.clone().min(preperiod.clone()),
    )?;

    // The turn that each end lies in, and the heap of the first turn that it is like.
    let [(first, low), (last, high)] = [&heaps.start, &heaps.end].map(|heap| {
        let past = heap.max(&preperiod) - &preperiod;
        (&past / &length, past % &length + &preperiod)
    });
    let (end, mut is_whole) = (&preperiod + &length, true);
    if first == last {
        values.add_shifted(&segment(low..high)?, &(first * &saltus), &IBig::ONE);
    } else {
        values.add_shifted(&segment(low..end.clone())?, &(&first * &saltus), &IBig::ONE);
        values.add_shifted(&segment(preperiod.clone()..high)?, &(&last * &saltus), &IBig::ONE);
        is_whole =
            add_turns(&mut values, &segment(preperiod..end)?, first + 1u8..last, &saltus).is_some();
    }
    // The turns that may be missing have no value 0, as each adds the saltus.
    let (positions, losing) = (&heaps.end - &heaps.start, values.count(&UBig::ZERO));
    let method = format!("the period {length}, which is proved by {theorem}");
    Ok(Tally { positions, losing, drawn: UBig::ZERO, values: is_whole.then_some(values), method })
}

/// Adds whole turns, unless they leave too many gaps between their values.
fn add_turns(
    values: &mut Distribution,
    turn: &Distribution,
    turns: Range<UBig>,
    saltus: &UBig,
) -> Option<()> {
    let count = &turns.end - &turns.start;
    if saltus.is_zero() {
        values.add_shifted(turn, saltus, &count.into());
        return Some(());
    }
    // All turns from the first on. Past its values, the counts repeat with the saltus.
    let [end, step] =
        [&turn.end(), saltus].map(|it| usize::try_from(it).ok().filter(|&it| it <= MOST_VALUES));
    let (step, mut counts) = (step?, vec![IBig::ZERO; end? + step?]);
    turn.listed(MOST_VALUES)?.into_iter().for_each(|(value, count)| {
        counts[usize::try_from(value).expect("it is small")] = count.into()
    });
    (step..counts.len()).for_each(|value| counts[value] = &counts[value] + &counts[value - step]);
    if counts[end?..].iter().all(|count| *count == counts[counts.len() - 1]) {
        let (mut onward, before) = (
            Distribution::default(),
            [&IBig::ZERO].into_iter().chain(&counts).cloned().collect::<Vec<_>>(),
        );
        counts
            .iter()
            .zip(before)
            .enumerate()
            .for_each(|(value, (count, before))| onward.change(value.into(), count - before));
        values.add_shifted(&onward, &(turns.start * saltus), &IBig::ONE);
        values.add_shifted(&onward, &(turns.end * saltus), &IBig::NEG_ONE);
        return Some(());
    }
    let count = usize::try_from(count)
        .ok()
        .filter(|count| count.saturating_mul(turn.changes().count()) <= MOST_VALUES)?;
    (0..count)
        .for_each(|more| values.add_shifted(turn, &((&turns.start + more) * saltus), &IBig::ONE));
    Some(())
}

/// The proof is of the moves, and so also of the heaps that `start` rules out.
fn tabulated(game: &AnyGame, heaps: Range<UBig>, budget: &Budget) -> Result<Distribution> {
    let too_long = || Error::limit("the period is too long to count");
    let [first, end] =
        [heaps.start, heaps.end].map(|heap| i64::try_from(heap).map_err(|_| too_long()));
    let (end, known, mut counter) = (
        end?,
        game.rules().equivalent(None, budget)?.unwrap_or(game.rules()),
        Counter::new(budget)?,
    );
    for first in (first?..end).step_by(ROW) {
        let line = Line { prefix: &[], first, count: (end - first).min(ROW as i64) as usize };
        budget.spend(2 * ROW as u64).and_then(|()| budget.check())?;
        counter.add_all(&known.values_along(line, budget)?.ok_or_else(too_long)?)?;
    }
    Ok(counter.finish())
}

fn by_pieces(pieces: &[Piece], heaps: Range<UBig>) -> Result<Distribution> {
    let mut values = Distribution::default();
    for (index, Piece { start, width, pattern, slope }) in pieces.iter().enumerate() {
        let (low, high) = (
            start.max(&heaps.start),
            pieces.get(index + 1).map_or(&heaps.end, |next| (&next.start).min(&heaps.end)),
        );
        if low >= high {
            continue;
        }
        // The blocks of equal heaps that the ends lie in count in part.
        let (first, last) = (low / width, high / width);
        let of = |block: &UBig| {
            let value = block * *slope + pattern[block % pattern.len()];
            Distribution::from_iter([(value, UBig::ONE)])
        };
        values.add_shifted(&of(&first), &UBig::ZERO, &-IBig::from(low % width));
        values.add_shifted(&of(&last), &UBig::ZERO, &(high % width).into());
        match (slope, &pattern[..]) {
            (1, [lowest]) => values.add(first + *lowest..last + *lowest, width.clone()),
            (0, _) => {
                for (place, &value) in pattern.iter().enumerate() {
                    let below =
                        |block: &UBig| (block + pattern.len() - 1u8 - place) / pattern.len();
                    values.add(
                        value.into()..UBig::from(value) + 1u8,
                        (below(&last) - below(&first)) * width,
                    );
                }
            }
            _ => return Err(Error::limit("the values rise too unevenly to count")),
        }
    }
    Ok(values)
}
