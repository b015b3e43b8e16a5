//! Where long work keeps what it has proved, so that a later run can carry on from it.

use crate::Result;

/// An append-only list of records, each under a topic. A [`Budget`](crate::Budget) carries it.
///
/// Records must hold proved results only, in a form that depends on neither threads nor
/// vector width. Any number of the last records may be lost, so none may need a later one.
pub trait Journal: Send + Sync {
    /// Calls `visit` on each record that earlier runs left under `topic`, oldest first. For a
    /// malformed one it returns an input error, to which the journal adds the file and the place.
    fn replay(&self, topic: &str, visit: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>;

    /// Adds a record of at most a few megabytes. It costs about a copy, and also works after the
    /// work was cancelled: the journal decides when to write.
    fn append(&self, topic: &str, record: &[u8]);

    /// Adds `count` records, each of which `write` pushes onto the end of a buffer. That saves a
    /// copy, and most of the cost of small records. Other threads may have to wait meanwhile.
    fn append_with(&self, topic: &str, count: usize, write: &dyn Fn(usize, &mut Vec<u8>)) {
        for number in 0..count {
            let mut record = Vec::new();
            write(number, &mut record);
            self.append(topic, &record);
        }
    }

    /// Fails once records can no longer be kept. [`Budget::check`](crate::Budget::check) asks.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}
