//! The limits that the machine sets.

use crate::Limits;

/// All cores, and three quarters of the memory.
pub(crate) fn limits() -> Limits {
    let mut limits = Limits::default();
    if cfg!(feature = "threads") {
        limits.threads = std::thread::available_parallelism().map_or(1, usize::from);
    }
    limits.memory = memory().map_or(limits.memory, |bytes| bytes / 4 * 3);
    limits
}

/// The memory of the machine, or of the container that this runs in.
#[cfg(feature = "files")]
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(system.cgroup_limits().map_or(total, |limits| limits.total_memory.min(total)))
}

#[cfg(not(feature = "files"))]
fn memory() -> Option<u64> {
    None
}
