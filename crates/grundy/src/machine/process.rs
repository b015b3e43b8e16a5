//! What Linux lets this process use: its control groups, and its limits on address space and data.
//!
//! Elsewhere these files do not exist, and nothing is restricted.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Limits;

/// The largest stack of a thread.
const STACK: u64 = 8 << 20;
/// The addresses that glibc sets aside for the allocations of each thread.
const ARENA: u64 = 64 << 20;

fn read(path: impl AsRef<Path>) -> String {
    fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into()).unwrap_or_default()
}

/// The number that follows `name` at the start of a line. `max` and `unlimited` are none.
fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// The bytes of data that this process now has in memory, where the system tells.
pub fn resident_memory() -> Option<u64> {
    field(&read("/proc/self/status"), "RssAnon:").map(|kilobytes| kilobytes << 10)
}

/// Lowers `limits` to what the files under `root` allow.
pub fn restrict(limits: &mut Limits, root: &Path) {
    limits.threads = threads(limits.threads, root);
    // One more thread watches the work, or waits for it.
    let threads = limits.threads as u64 + 1;
    let left = rooms(root).map(|(room, per_thread)| room - (room / 2).min(threads * per_thread));
    let most = left.chain(cgroup_limit(root)).min().unwrap_or(u64::MAX);
    limits.memory = limits.memory.min(most / 4 * 3);
}

/// As many of the `wanted` threads as take a quarter of the room, and at least one.
pub fn threads(wanted: usize, root: &Path) -> usize {
    let fitting = rooms(root).map(|(room, per_thread)| room / 4 / per_thread);
    fitting.fold(wanted as u64, u64::min).max(1) as usize
}

/// For each limit of `ulimit` that is set, the bytes left under it and those that a thread takes.
fn rooms(root: &Path) -> impl Iterator<Item = (u64, u64)> {
    let limits = read(root.join("proc/self/limits"));
    let kinds =
        [("Max address space", "VmSize:", STACK + ARENA), ("Max data size", "VmData:", STACK)];
    kinds.into_iter().filter_map(move |(limit, used, per_thread)| {
        let limit = field(&limits, limit)?;
        let used = field(&read(root.join("proc/self/status")), used).unwrap_or(0) << 10;
        Some((limit.saturating_sub(used), per_thread))
    })
}

/// The least limit on memory from the process's own group up, in either version of cgroups.
fn cgroup_limit(root: &Path) -> Option<u64> {
    let groups = read(root.join("proc/self/cgroup"));
    let has_memory = |list: &str| list.split(',').any(|controller| controller == "memory");
    let limit_under = |mount: &str| {
        let (place, kind) = mount.split_once(" - ")?;
        let (is_v2, files) = match kind.split(' ').collect::<Vec<_>>()[..] {
            ["cgroup2", ..] => (true, [("memory.max", ""), ("memory.high", "")]),
            ["cgroup", _, options] if has_memory(options) => (
                false,
                [("memory.limit_in_bytes", ""), ("memory.stat", "hierarchical_memory_limit")],
            ),
            _ => return None,
        };
        let own = groups.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
            (if is_v2 { controllers.is_empty() } else { has_memory(controllers) }).then_some(path)
        })?;
        // A container mounts only its own part of the hierarchy.
        let mut paths = place.split(' ').skip(3).map(unescaped);
        let (top, folder) = (paths.next()?, paths.next()?);
        let folder = root.join(folder.strip_prefix("/").ok()?);
        let groups = Path::new(own).strip_prefix(top).ok()?.ancestors();
        let places = groups.flat_map(|group| files.map(|file| (folder.join(group), file)));
        places.filter_map(|(group, (file, name))| field(&read(group.join(file)), name)).min()
    };
    read(root.join("proc/self/mountinfo")).lines().filter_map(limit_under).min()
}

/// A path as `mountinfo` writes it.
fn unescaped(path: &str) -> PathBuf {
    path.replace("\\040", " ").replace("\\134", "\\").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const M: u64 = 1 << 20;
    const V2: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    /// The threads and the megabytes on a machine of 64 cores that has these files.
    fn limits_with(files: &[(&str, &str)]) -> (usize, u64) {
        let root = tempfile::tempdir().unwrap();
        for (path, contents) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        let mut limits = Limits::default();
        (limits.threads, limits.memory) = (64, 100_000 * M);
        restrict(&mut limits, root.path());
        (limits.threads, limits.memory / M)
    }

    #[test]
    fn without_the_files_nothing_is_restricted() {
        assert_eq!(limits_with(&[]), (64, 100_000));
    }

    #[test]
    fn the_least_limit_on_the_way_to_the_own_group_counts() {
        let job = |max, high| {
            limits_with(&[
                ("proc/self/mountinfo", V2),
                ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
                ("sys/fs/cgroup/slurm/memory.max", "4194304000\n"),
                ("sys/fs/cgroup/slurm/job:7/memory.max", max),
                ("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n"),
                ("sys/fs/cgroup/slurm/job:7/step/memory.high", high),
                ("sys/fs/cgroup/slurm/other/memory.max", "1048576\n"),
            ])
        };
        assert_eq!(job("max\n", "max\n"), (64, 3000));
        assert_eq!(job("419430400\n", "max\n"), (64, 300));
        assert_eq!(job("419430400\n", "41943040\n"), (64, 30));
    }

    #[test]
    fn the_first_version_counts_beside_the_second() {
        let mounts = "36 27 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n\
                      40 27 0:36 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n\
                      46 27 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n";
        let limits = limits_with(&[
            ("proc/self/mountinfo", mounts),
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/job/step\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "419430400\n"),
            ("sys/fs/cgroup/memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "1048576\n"),
        ]);
        assert_eq!(limits, (64, 300));
    }

    #[test]
    fn a_container_sees_only_its_part_of_the_hierarchy() {
        let mount = "9 8 0:3 /pods/a\\134x2db /my\\040groups ro - cgroup cgroup rw,cpu,memory\n";
        let limits = limits_with(&[
            ("proc/self/mountinfo", mount),
            ("proc/self/cgroup", "3:cpu,memory:/pods/a\\x2db/inner\n"),
            ("my groups/inner/memory.stat", "cache 0\nhierarchical_memory_limit 419430400\n"),
        ]);
        assert_eq!(limits, (64, 300));
    }

    #[test]
    fn a_limit_on_addresses_or_data_leaves_room_for_the_threads() {
        let under = |data: &str, addresses: &str| {
            let limits = format!(
                "Limit                     Soft Limit           Hard Limit           Units\n\
                 Max data size             {data}            unlimited            bytes\n\
                 Max address space         {addresses}            unlimited            bytes\n"
            );
            let status = "VmSize:\t   24576 kB\nVmData:\t    4096 kB\n";
            limits_with(&[("proc/self/limits", &limits), ("proc/self/status", status)])
        };
        assert_eq!(under("unlimited", "unlimited"), (64, 100_000));
        assert_eq!(under("unlimited", &(1024 * M).to_string()), (3, (1000 - 4 * 72) * 3 / 4));
        assert_eq!(under(&(100 * M).to_string(), "unlimited"), (3, (96 - 4 * 8) * 3 / 4));
        assert_eq!(under("unlimited", "1000"), (1, 0));
    }
}
