//! Measuring CPU time, user and system together.

use std::time::Duration;

use cpu_time::ThreadTime;

pub(super) fn of_this_thread() -> Option<Duration> {
    ThreadTime::try_now().ok().map(|time| time.as_duration())
}

#[cfg(target_os = "linux")]
pub(super) use linux::GroupMeter;

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashSet;
    use std::fs::{self, File};
    use std::io::Read;
    use std::time::{Duration, Instant};

    use rustix::process::Pid;

    /// Reads the CPU time of a whole process group, since an engine is often a script's child.
    pub(in crate::arena) struct GroupMeter {
        group: Option<Pid>,
        members: Vec<Pid>,
        sorted: HashSet<Pid>,
        listed: Instant,
        reads: u64,
    }

    impl GroupMeter {
        pub(in crate::arena) fn new(group: u32) -> GroupMeter {
            let group = Pid::from_raw(group as i32);
            GroupMeter {
                group,
                members: Vec::new(),
                sorted: HashSet::new(),
                listed: Instant::now(),
                reads: 0,
            }
        }

        /// The total so far, with that of the children that members have waited for.
        pub(in crate::arena) fn read(&mut self) -> Option<Duration> {
            // Listing every process costs more than refereeing a fast game, and new members are
            // rare after the first few.
            self.reads += 1;
            if self.reads.is_power_of_two() || self.listed.elapsed() > Duration::from_secs(10) {
                self.list()?;
            }
            let ticks: u64 = self.members.iter().filter_map(|&pid| ticks(pid)).sum();
            let hertz = rustix::param::clock_ticks_per_second();
            Some(Duration::from_micros((ticks * 1_000_000).checked_div(hertz)?))
        }

        /// Sorts the processes that have appeared since the last time.
        fn list(&mut self) -> Option<()> {
            let names = fs::read_dir("/proc").ok()?.flatten().map(|entry| entry.file_name());
            let pids = names.filter_map(|name| Pid::from_raw(name.to_str()?.parse().ok()?));
            let (group, alive) = (self.group?, pids.collect::<HashSet<_>>());
            self.members.retain(|pid| alive.contains(pid));
            let new = alive.difference(&self.sorted).copied();
            self.members.extend(new.filter(|&pid| pid != group && group_of(pid) == Some(group)));
            (self.sorted, self.listed) = (alive, Instant::now());
            Some(())
        }
    }

    fn group_of(pid: Pid) -> Option<Pid> {
        Pid::from_raw(*stat(pid)?.get(2)? as i32)
    }

    fn ticks(pid: Pid) -> Option<u64> {
        Some(stat(pid)?.get(11..15)?.iter().sum())
    }

    /// The fields of `/proc/PID/stat` that follow the name, with 0 for any that is no count.
    fn stat(pid: Pid) -> Option<Vec<u64>> {
        let mut file = File::open(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        let mut bytes = [0; 512];
        let length = file.read(&mut bytes).ok()?;
        let text = String::from_utf8_lossy(&bytes[..length]);
        let fields = text.rsplit_once(')')?.1.split_whitespace().take(15);
        Some(fields.map(|field| field.parse().unwrap_or(0)).collect())
    }
}

/// Other systems do not show a running process's time to safe code.
#[cfg(not(target_os = "linux"))]
pub(super) struct GroupMeter;

#[cfg(not(target_os = "linux"))]
impl GroupMeter {
    pub(super) fn new(_group: u32) -> GroupMeter {
        GroupMeter
    }

    pub(super) fn read(&mut self) -> Option<Duration> {
        None
    }
}
