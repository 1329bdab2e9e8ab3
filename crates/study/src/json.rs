//! Scores, lines and searches as the commands write them in JSON.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use serde_json::Number;

use antumbra_core::board::{Eval, Move, Position, Verdict};
use antumbra_core::engine::Analysis;

/// A number of discs: an integer if it is whole, and otherwise to two decimals.
pub fn discs(eval: Eval) -> Number {
    let discs = (eval.discs() * 100.0).round() / 100.0;
    Number::from_f64(discs).filter(|_| discs.fract() != 0.0).unwrap_or((discs as i64).into())
}

/// A time in seconds, to the microsecond.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// A line of play, as `["f5", "pass"]`.
pub fn moves(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}

/// Serializes a move as `"f5"`.
pub(crate) fn as_text<S: Serializer>(mv: &Move, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(mv)
}

/// Writes one object on one line, in one piece.
pub fn write_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(object)?;
    line.push(b'\n');
    out.write_all(&line)
}

/// A search as `analyze` and `solve` write it in JSON.
#[derive(Serialize, JsonSchema)]
pub struct AnalysisJson {
    position: String,
    #[serde(flatten)]
    best: ScoredMoveJson,
    lower: i32,
    upper: i32,
    depth: u32,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<ScoredMoveJson>>,
}

impl AnalysisJson {
    /// `with_moves` adds the key `moves`, with each line of the analysis.
    pub fn new(position: Position, found: &Analysis, with_moves: bool) -> AnalysisJson {
        let moves = found.lines.iter().map(|line| ScoredMoveJson::new(line.verdict, &line.pv));
        AnalysisJson {
            position: position.to_string(),
            best: ScoredMoveJson::new(found.verdict, found.best().map_or(&[], |line| &line.pv)),
            lower: found.bounds.lower.get(),
            upper: found.bounds.upper.get(),
            depth: found.depth,
            nodes: found.nodes,
            seconds: seconds(found.elapsed),
            moves: with_moves.then(|| moves.collect()),
        }
    }
}

/// A search of one of an input's positions, as `solve` writes it in JSON.
#[derive(Serialize)]
pub struct SolutionJson<'a> {
    #[serde(flatten)]
    pub analysis: AnalysisJson,
    pub file: &'a str,
    /// The position's place in its file, from 1. Bad ones count.
    pub index: u64,
}

#[derive(Serialize, JsonSchema)]
struct ScoredMoveJson {
    #[serde(rename = "move")]
    mv: Option<String>,
    score: Number,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<u8>,
    pv: Vec<String>,
}

impl ScoredMoveJson {
    fn new(verdict: Verdict, pv: &[Move]) -> ScoredMoveJson {
        let (outcome, confidence) = match verdict {
            Verdict::Likely { confidence, .. } => (None, Some(confidence.get())),
            Verdict::Outcome(outcome) => (Some(outcome), None),
            Verdict::Proven(discs) => (Some(discs.get().cmp(&0)), None),
            _ => (None, None),
        };
        ScoredMoveJson {
            mv: pv.first().map(Move::to_string),
            score: discs(verdict.eval()),
            exact: verdict.exact().is_some() || outcome == Some(Ordering::Equal),
            outcome: outcome.map(|outcome| match outcome {
                Ordering::Greater => "win",
                Ordering::Equal => "draw",
                Ordering::Less => "loss",
            }),
            confidence,
            pv: moves(pv),
        }
    }
}
