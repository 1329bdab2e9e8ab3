//! Cutting numbered jobs into shares, for separate processes or machines.

use std::fmt;
use std::iter::StepBy;
use std::ops::Range;

/// A fixed share of some jobs: one in every `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    place: u32,
    count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { place: 1, count: 1 };

    /// Share `place` of `count`, counted from 1.
    pub fn new(place: u32, count: u32) -> Option<Shard> {
        (1..=count).contains(&place).then_some(Shard { place, count })
    }

    /// Its share of the `jobs` with these numbers.
    pub fn take(self, jobs: Range<usize>) -> StepBy<Range<usize>> {
        (jobs.start + self.place as usize - 1..jobs.end).step_by(self.count as usize)
    }

    /// Whether `job`, counted from 0, is one of its own.
    pub fn holds(self, job: usize) -> bool {
        job % self.count as usize == self.place as usize - 1
    }

    /// Its share of a stream of jobs.
    pub fn filter<I: Iterator>(self, jobs: I) -> impl Iterator<Item = I::Item> {
        jobs.skip(self.place as usize - 1).step_by(self.count as usize)
    }

    /// The shard that is `places` before this one, going round.
    #[must_use]
    pub fn rotated(self, places: usize) -> Shard {
        let place = (i64::from(self.place) - 1 - places as i64).rem_euclid(self.count.into());
        Shard { place: place as u32 + 1, ..self }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.place, self.count)
    }
}
