//! Measuring CPU time, user and system together.

use std::time::Duration;

use cpu_time::ThreadTime;

pub(super) fn of_this_thread() -> Option<Duration> {
    ThreadTime::try_now().ok().map(|time| time.as_duration())
}

/// Reads the CPU time of a whole process group, since an engine is often a script's child.
#[cfg(target_os = "linux")]
pub(super) struct GroupMeter {
    group: i32,
    /// Without the group's leader, which is ours.
    members: Vec<i32>,
    listed: std::time::Instant,
    reads: u64,
}

#[cfg(target_os = "linux")]
impl GroupMeter {
    pub(super) fn new(group: u32) -> GroupMeter {
        let listed = std::time::Instant::now();
        GroupMeter { group: group as i32, members: Vec::new(), listed, reads: 0 }
    }

    /// The total so far, with that of the children that members have waited for.
    pub(super) fn read(&mut self) -> Option<Duration> {
        use procfs::process::{Process, Stat, all_processes};

        // Listing every process costs more than refereeing a fast game, and new members are rare
        // after the first few.
        self.reads += 1;
        if self.reads.is_power_of_two() || self.listed.elapsed() > Duration::from_secs(10) {
            let all = all_processes().ok()?.filter_map(|process| process.ok()?.stat().ok());
            let members = all.filter(|stat| stat.pgrp == self.group && stat.pid != self.group);
            self.members = members.map(|stat| stat.pid).collect();
            self.listed = std::time::Instant::now();
        }
        let stats = self.members.iter().filter_map(|&pid| Process::new(pid).ok()?.stat().ok());
        let ticks =
            |stat: Stat| (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        let micros = stats.map(ticks).sum::<u64>() * 1_000_000;
        Some(Duration::from_micros(micros.checked_div(procfs::ticks_per_second())?))
    }
}

/// Other Unix systems do not show a running process's time to safe code.
#[cfg(all(unix, not(target_os = "linux")))]
pub(super) struct GroupMeter;

#[cfg(all(unix, not(target_os = "linux")))]
impl GroupMeter {
    pub(super) fn new(_group: u32) -> GroupMeter {
        GroupMeter
    }

    pub(super) fn read(&mut self) -> Option<Duration> {
        None
    }
}
