//! A job and its result, which are the same line of JSON with more keys.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use antumbra_core::board::{Discs, Move, Position};
use antumbra_core::engine::{Bounds, Engine, Stop};
use antumbra_core::record;
use antumbra_core::search::Selectivity;

use crate::json;

const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    #[error("it is not a job or a result: {0}")]
    Malformed(String),
    #[error("it is cut short, as by a writer that was killed")]
    CutShort,
    #[error("its format is version {0}, and this release reads only version {VERSION}")]
    Version(u32),
    #[error("it belongs to the proof of another position")]
    OtherPosition,
    #[error("the results contradict each other about {0}")]
    Contradiction(Position),
    #[error("that would make too many jobs; give them more empties")]
    TooManyJobs,
}

/// A position in the proof of `root`. Scores are for the side to move there.
#[derive(Clone, Debug, PartialEq)]
pub struct ProofJob {
    pub root: Position,
    /// Legal moves from the root.
    pub(super) line: Vec<Move>,
    /// The job is to prove whether the result is above this. Without it, the job only shows a
    /// merge the way to a position that another job has reached by other moves.
    pub(super) above: Option<Discs>,
    pub(super) proven: Bounds,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

#[derive(Serialize, Deserialize)]
struct ProofJobJson {
    version: u32,
    position: String,
    line: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<ResultJson>,
}

#[derive(Serialize, Deserialize)]
struct ResultJson {
    lower: i32,
    upper: i32,
    nodes: u64,
    seconds: f64,
}

impl ProofJob {
    pub(super) fn new(root: Position, line: &[Move], above: Option<Discs>) -> ProofJob {
        ProofJob {
            root,
            line: line.to_vec(),
            above,
            proven: Bounds::NONE,
            nodes: 0,
            elapsed: Duration::ZERO,
        }
    }

    /// The positions along its line, from the root to its own.
    pub(super) fn path(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.line.iter();
        std::iter::successors(Some(self.root), move |position| position.play(*moves.next()?).ok())
    }

    pub fn position(&self) -> Position {
        self.path().last().unwrap_or(self.root)
    }

    /// The bound that is still to be tested, if any.
    pub fn question(&self) -> Option<Discs> {
        self.above.filter(|&alpha| self.proven.is_above(alpha).is_none())
    }

    /// The job with its result. `None` if it is stopped first.
    pub fn solve(self, engine: &mut Engine, stop: &Stop) -> Option<ProofJob> {
        let Some(alpha) = self.question() else { return Some(self) };
        let found = engine.test_bound(self.position(), alpha, Selectivity::Exact, stop)?;
        Some(ProofJob { proven: found.bounds, nodes: found.nodes, elapsed: found.elapsed, ..self })
    }

    pub fn parse(text: &str) -> Result<ProofJob, ProofError> {
        let malformed = |why: &dyn std::fmt::Display| ProofError::Malformed(why.to_string());
        let value: serde_json::Value =
            serde_json::from_str(text).map_err(|_| match text.trim_start().starts_with('{') {
                true => ProofError::CutShort,
                false => malformed(&"it is not an object of JSON"),
            })?;
        if let Some(version) = value["version"].as_u64().filter(|&it| it != u64::from(VERSION)) {
            return Err(ProofError::Version(version.try_into().unwrap_or(u32::MAX)));
        }
        let read = ProofJobJson::deserialize(value).map_err(|it| malformed(&it))?;
        let root = record::parse(&read.position).map_err(|it| malformed(&it))?.game.position();
        let line: Result<Vec<Move>, _> = read.line.split_whitespace().map(str::parse).collect();
        let line = line.map_err(|it| malformed(&it))?;
        let illegal = |why| malformed(&format_args!("its line is illegal: {why}"));
        line.iter().try_fold(root, |position, &mv| position.play(mv)).map_err(illegal)?;
        let score = |discs: i32| {
            let score = Discs::new(discs).filter(|_| discs % 2 == 0);
            score.ok_or_else(|| malformed(&format_args!("no game ends with a margin of {discs}")))
        };
        let job = ProofJob::new(root, &line, read.above.map(score).transpose()?);
        let Some(ResultJson { lower, upper, nodes, seconds }) = read.result else { return Ok(job) };
        if lower > upper {
            return Err(malformed(&"its lower bound is above its upper one"));
        }
        let elapsed = Duration::try_from_secs_f64(seconds).map_err(|it| malformed(&it))?;
        Ok(ProofJob { proven: Bounds::new(score(lower)?, score(upper)?), nodes, elapsed, ..job })
    }

    pub fn to_json(&self) -> impl Serialize + use<> {
        let Bounds { lower, upper, .. } = self.proven;
        let result = ResultJson {
            lower: lower.get(),
            upper: upper.get(),
            nodes: self.nodes,
            seconds: json::seconds(self.elapsed),
        };
        ProofJobJson {
            version: VERSION,
            position: self.root.to_string(),
            line: json::moves(&self.line).join(" "),
            above: self.above.map(Discs::get),
            result: (self.proven != Bounds::NONE).then_some(result),
        }
    }
}
