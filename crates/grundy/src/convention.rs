//! Which ending the options ask for.

use grundy_core::{Ending, Error, Normal, Remedy, Result, Setting};
use grundy_endings::{Draws, Every, LastMover, Misere};

use crate::Options;

/// Whether the last mover wins, one component at a time, and play has to end.
pub(crate) fn is_normal(options: &Options) -> bool {
    !options.misere && is_normal_or_misere(options)
}

/// The same, whoever wins by the last move.
pub(crate) fn is_normal_or_misere(options: &Options) -> bool {
    !(options.draws || options.every)
}

pub(crate) fn ending(options: &Options) -> Result<Box<dyn Ending>> {
    let last_mover = if options.misere { LastMover::Loses } else { LastMover::Wins };
    match (options.draws, options.every) {
        (true, true) => {
            let cause = "moving in every component is decided by how long each lasts, and under \
                         draws one may last for ever";
            let both = Remedy::from(Setting::Draws) + " and " + Setting::Every;
            Err(Error::input(cause).with_remedy(both + " do not combine, so leave one out"))
        }
        (true, false) => Ok(Box::new(Draws::new(last_mover))),
        (false, true) => Ok(Box::new(Every::new(last_mover))),
        (false, false) if options.misere => Ok(Box::new(Misere::default())),
        (false, false) => Ok(Box::new(Normal)),
    }
}
