//! Filling a file of positions from many jobs, so that a kill loses only a minute or two of them.
//!
//! Finished jobs wait in the folder `FILE.parts`, as files of positions called `ID-FIRST-END.pos`.
//! `ID` is a hash of all that their contents depend on, and the other two count jobs.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use antumbra_core::shard::Shard;
use indicatif::ProgressBar;

use crate::datagen::DatagenPool;
use crate::files::writing;
use crate::positions;
use crate::sample::Sample;

const BATCH_TIME: Duration = Duration::from_secs(60);
// With many threads, these bound the memory.
const MAX_BATCH_JOBS: usize = 100_000;
const PART_SAMPLES: usize = 4_000_000;

/// A file of positions to make, and its share of the jobs.
pub struct Output<'a> {
    path: &'a Path,
    shard: Shard,
    batch_time: Duration,
}

impl Output<'_> {
    pub fn new(path: &Path, shard: Shard) -> Output<'_> {
        Output { path, shard, batch_time: BATCH_TIME }
    }

    /// How many of so many `jobs` fall to it.
    pub fn share_of(&self, jobs: usize) -> usize {
        self.shard.take(0..jobs).len()
    }

    /// Saves what `work` makes of each batch of `jobs`. A job's samples must depend only on its
    /// number, the `settings` and the pool's weights.
    pub(crate) fn fill(
        &self,
        jobs: Range<usize>,
        settings: &str,
        pool: &DatagenPool,
        bar: &ProgressBar,
        mut work: impl FnMut(&[usize]) -> anyhow::Result<Vec<Sample>>,
    ) -> anyhow::Result<()> {
        let identity = format!("{settings} {jobs:?} {} {}", self.shard, pool.weights_checksum());
        let mut parts = Parts::find(self.path, crc32fast::hash(identity.as_bytes()));
        let jobs = self.shard.take(jobs);
        let (total, threads) = (jobs.len(), pool.threads().get().min(MAX_BATCH_JOBS));
        let mut jobs = jobs.skip(parts.jobs());
        bar.inc(parts.jobs() as u64);
        let (mut unsaved, mut saved_at, mut size) = (Vec::new(), Instant::now(), threads);
        while jobs.len() > 0 {
            let began = Instant::now();
            unsaved.append(&mut work(&Vec::from_iter(jobs.by_ref().take(size)))?);
            let growth = self.batch_time.div_duration_f64(began.elapsed()).min(8.0);
            size = ((size as f64 * growth) as usize).clamp(threads, MAX_BATCH_JOBS);
            let is_due = saved_at.elapsed() >= self.batch_time / 2 || unsaved.len() >= PART_SAMPLES;
            if is_due && jobs.len() > 0 {
                parts.add(total - jobs.len(), &std::mem::take(&mut unsaved))?;
                saved_at = Instant::now();
            }
        }
        let saved = parts.paths().map(|path| positions::load(&path));
        positions::save_all(self.path, saved.chain([Ok(unsaved)]))?;
        parts.remove();
        Ok(())
    }
}

/// The saved parts of one output, which hold its first jobs with no gap.
struct Parts {
    folder: PathBuf,
    id: u32,
    ranges: Vec<Range<usize>>,
}

impl Parts {
    fn find(output: &Path, id: u32) -> Parts {
        let mut parts = Parts { folder: output.with_added_extension("parts"), id, ranges: vec![] };
        let entries = fs::read_dir(&parts.folder).into_iter().flatten().flatten();
        let names = Vec::from_iter(entries.filter_map(|it| it.file_name().into_string().ok()));
        loop {
            let (first, prefix) = (parts.jobs(), parts.prefix(parts.jobs()));
            let end =
                |name: &String| name.strip_prefix(&prefix)?.strip_suffix(".pos")?.parse().ok();
            match names.iter().filter_map(end).find(|&end| end > first) {
                Some(end) => parts.ranges.push(first..end),
                None => return parts,
            }
        }
    }

    fn jobs(&self) -> usize {
        self.ranges.last().map_or(0, |range| range.end)
    }

    fn prefix(&self, first: usize) -> String {
        format!("{:08x}-{first}-", self.id)
    }

    fn path(&self, jobs: &Range<usize>) -> PathBuf {
        self.folder.join(format!("{}{}.pos", self.prefix(jobs.start), jobs.end))
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.ranges.iter().map(|jobs| self.path(jobs))
    }

    /// Saves the samples of the next jobs, up to `end`.
    fn add(&mut self, end: usize, samples: &[Sample]) -> anyhow::Result<()> {
        writing(&self.folder, fs::create_dir_all(&self.folder))?;
        positions::save(&self.path(&(self.jobs()..end)), samples)?;
        self.ranges.push(self.jobs()..end);
        Ok(())
    }

    /// The output is safe by now, so a failure here only leaves litter.
    fn remove(self) {
        self.paths().for_each(|path| _ = fs::remove_file(path));
        let _ = fs::remove_dir(&self.folder);
        if self.folder.is_dir() {
            log::warn!("{} still holds parts of another run", self.folder.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use antumbra_core::board::{Eval, Position, Square};
    use antumbra_core::engine::Options;
    use antumbra_core::eval::Weights;

    use super::*;

    fn sample(job: usize) -> Sample {
        Sample::new(Position::START.board(), Eval::whole(job as i32), Square::D3, 2)
    }

    #[test]
    fn a_stopped_run_repeats_no_saved_job_and_lends_none_to_other_settings() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pos");
        let options = Options { threads: NonZeroUsize::MIN, ..Options::default() };
        let pool = DatagenPool::new(&Weights::built_in(), &options).unwrap();
        let shard = Shard::new(2, 3).unwrap();
        let output = Output { batch_time: Duration::ZERO, ..Output::new(&path, shard) };
        let jobs_done = |settings, stop_at| {
            let mut done = Vec::new();
            let _ = output.fill(0..15, settings, &pool, &ProgressBar::hidden(), |jobs| {
                anyhow::ensure!(!jobs.contains(&stop_at), "stopped");
                done.extend_from_slice(jobs);
                Ok(jobs.iter().copied().map(sample).collect())
            });
            done
        };
        assert_eq!(jobs_done("deep", 7), [1, 4]);
        assert_eq!(jobs_done("deep", 10), [7]);
        assert!(!path.exists());
        assert_eq!(jobs_done("shallow", 99), [1, 4, 7, 10, 13]);
        fs::remove_file(&path).unwrap();
        assert_eq!(jobs_done("deep", 99), [10, 13]);
        assert_eq!(positions::load(&path).unwrap(), [1, 4, 7, 10, 13].map(sample));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
