//! The checkpoint file. Between its header and its checksum are one line of JSON, which lists the
//! solves, and then the table entries of each unfinished one.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use antumbra_core::board::{Discs, Move, Position, Verdict};
use antumbra_core::engine::{Analysis, Line, Query};
use antumbra_core::search::SavedEntry;
use antumbra_core::{record, storage};
use antumbra_study::json;

pub(super) const MAGIC: &[u8; 12] = b"ANTUMBRA-SOL";
const VERSION: u32 = 1;

/// All that decides the answer of a solve.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Question {
    pub(super) position: String,
    best: usize,
    wld: bool,
    include: Option<String>,
}

impl Question {
    pub(super) fn new(position: Position, query: &Query) -> Question {
        let (best, wld, include) = (query.best, query.win_loss_draw, query.include);
        Question {
            position: position.to_string(),
            best,
            wld,
            include: include.map(|mv| mv.to_string()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedLine {
    /// With `wld`, only its sign counts.
    score: i32,
    pv: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct CheckpointIndex {
    solved: Vec<(Question, Vec<SavedLine>)>,
    /// Each with the number of its entries.
    unfinished: Vec<(Question, usize)>,
}

/// What a checkpoint holds.
#[derive(Default)]
pub(crate) struct SolveLog {
    pub(super) solved: BTreeMap<Question, Analysis>,
    pub(super) unfinished: BTreeMap<Question, Vec<SavedEntry>>,
}

impl SolveLog {
    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let line = |line: &Line| SavedLine {
            score: line.verdict.eval().discs() as i32,
            pv: json::moves(&line.pv),
        };
        let lines = |found: &Analysis| found.lines.iter().map(line).collect();
        let index = CheckpointIndex {
            solved: self.solved.iter().map(|(it, found)| (it.clone(), lines(found))).collect(),
            unfinished: self.unfinished.iter().map(|(it, kept)| (it.clone(), kept.len())).collect(),
        };
        let mut text = Vec::new();
        json::write_line(&mut text, &index)?;
        let entries = self.unfinished.values().map(|entries| bytemuck::cast_slice(entries));
        storage::save_with_checksum(
            path,
            MAGIC,
            VERSION,
            [&text[..]].into_iter().chain(entries).map(Ok),
        )
    }

    pub(crate) fn load(path: &Path) -> anyhow::Result<SolveLog> {
        let file = storage::open_checked(path, MAGIC, VERSION, "a checkpoint of a solve")?;
        SolveLog::parse(&file.read_all()?).context("it is damaged: no solve could have written it")
    }

    fn parse(body: &[u8]) -> Option<SolveLog> {
        let (text, mut rest) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
        let (index, mut log): (CheckpointIndex, _) =
            (serde_json::from_slice(text).ok()?, SolveLog::default());
        for (question, lines) in index.solved {
            let found = analysis(&question, &lines)?;
            log.solved.insert(question, found);
        }
        for (question, count) in index.unfinished {
            let bytes = rest.split_off(..count.checked_mul(size_of::<SavedEntry>())?)?;
            let entries: Vec<SavedEntry> = bytemuck::pod_collect_to_vec(bytes);
            entries.iter().all(SavedEntry::is_sound).then_some(())?;
            log.unfinished.insert(question, entries);
        }
        rest.is_empty().then_some(log)
    }
}

/// The analysis that `lines` stand for, if each is legal.
fn analysis(question: &Question, lines: &[SavedLine]) -> Option<Analysis> {
    let position = record::parse(&question.position).ok()?.game.position();
    let line = |SavedLine { score, pv }: &SavedLine| {
        let pv: Vec<Move> = pv.iter().map(|mv| mv.parse().ok()).collect::<Option<_>>()?;
        pv.iter().try_fold(position, |position, &mv| position.play(mv)).ok()?;
        let verdict = match question.wld {
            true => Verdict::Outcome(score.cmp(&0)),
            false => Verdict::Proven(Discs::new(*score)?),
        };
        Some(Line::new(*pv.first()?, verdict, pv))
    };
    let lines: Vec<Line> = lines.iter().map(line).collect::<Option<_>>()?;
    let verdict = lines.first()?.verdict;
    Some(Analysis::new(lines, verdict, position.empties().len() as u32))
}
