//! How much more memory Linux would really let this process fill.
//!
//! `sysinfo` knows the control group of a Slurm job only from version 0.39, which needs a newer Rust than we do.

use std::fs;
use std::path::Path;

/// How many of `wanted` threads fit, if each fills this many more `bytes`. Linux grants memory that it does not have,
/// and kills the process that touches it, so a failed allocation would never tell.
pub(super) fn room_for_searches(wanted: usize, bytes: usize) -> usize {
    let free = from_files(|path| fs::read_to_string(path).ok());
    free.map_or(wanted, |free| (free / bytes as u64).min(wanted as u64) as usize)
}

/// The same for programs, of which one always runs. A system that does not say is taken to have 2 GB free.
pub(super) fn room_for_programs(wanted: usize, bytes: u64) -> usize {
    let free = from_files(|path| fs::read_to_string(path).ok()).unwrap_or(2 << 30);
    (free / bytes.max(1)).clamp(1, wanted as u64) as usize
}

/// The least of what the machine and the process's control groups have free. Containers and Slurm set
/// their limits through those. `None` on a system that does not say.
fn from_files(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let mut free = 1024 * field(&read("/proc/meminfo".as_ref())?, "MemAvailable:")?;
    for line in read("/proc/self/cgroup".as_ref()).unwrap_or_default().lines() {
        let (root, group, limit, used) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, "memory.max", "anon"),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss"),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let read = |name: &str| read(&Path::new(root).join(group).join(name));
            if let Some(limit) = read(limit).and_then(|limit| limit.trim().parse::<u64>().ok()) {
                // Cached files count as used too, but the system drops them when it must.
                let used = read("memory.stat").and_then(|statistics| field(&statistics, used));
                free = free.min(limit.saturating_sub(used.unwrap_or(0)));
            }
        }
    }
    Some(free)
}

/// The number after `name`, on the line that starts with that word.
fn field(text: &str, name: &str) -> Option<u64> {
    text.lines()
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.split_whitespace().next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts() {
        let free = |groups: &str| {
            let files = [
                ("/proc/meminfo", "MemFree:  1 kB\nMemAvailable:    9 kB\n"),
                ("/proc/self/cgroup", groups),
                ("/sys/fs/cgroup/job/step/memory.max", "max\n"),
                ("/sys/fs/cgroup/job/memory.max", "5000\n"),
                ("/sys/fs/cgroup/job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
                ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "300\n"),
            ];
            from_files(|path| {
                files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.to_owned())
            })
        };
        assert_eq!(
            ["0::/", "0::/job/step", "5:cpu:/job\n4:memory:/other"].map(free),
            [9216, 4000, 300].map(Some)
        );
        assert_eq!(from_files(|_| None), None);
        #[cfg(target_os = "linux")]
        assert_eq!([1, usize::MAX / 4].map(|bytes| room_for_searches(2, bytes)), [2, 0]);
    }
}
