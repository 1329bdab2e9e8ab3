//! What the coach says.

use std::fmt;

use antumbra_core::board::{Bitboard, Eval, Move, Position, Square};
use antumbra_core::engine::{Analysis, Level, Line, Query};

use super::reason::Reason;
use crate::wording::{count, score, spaced};

/// The least loss that is worth a remark.
const MIN_LOSS: Eval = Eval::whole(6);
/// Below this, two moves are as good as each other.
const NO_LOSS: Eval = Eval::whole(1);
/// An only move is hard to find among so many.
const MANY_MOVES: usize = 4;
/// The moves of a line that are shown.
const LINE_MOVES: usize = 6;

/// A move, beside a better one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    pub worse: Line,
    pub better: Line,
    /// Why it is worse, if the coach can tell.
    pub reason: Option<Reason>,
}

impl Comparison {
    pub fn new(before: Position, worse: &Line, better: &Line) -> Comparison {
        let reason = Reason::between(before, &worse.pv, &better.pv);
        Comparison { worse: worse.clone(), better: better.clone(), reason }
    }

    /// The discs lost.
    pub fn loss(&self) -> Eval {
        self.better.verdict.eval() - self.worse.verdict.eval()
    }

    /// Whether both scores are proven.
    pub fn is_exact(&self) -> bool {
        self.better.verdict.exact().and(self.worse.verdict.exact()).is_some()
    }

    /// `g2 loses about 8 discs: it gives up the corner h1`. With no reason, it shows the line.
    pub fn sentence(&self, verb: &str) -> String {
        let about = if self.is_exact() { "" } else { "about " };
        let (mv, discs) = (self.worse.mv, count(self.loss().discs().round(), "disc"));
        match &self.reason {
            Some(reason) => format!("{mv} {verb} {about}{discs}: {reason}."),
            None => format!("{mv} {verb} {about}{discs}, after {}.", start_of(&self.worse)),
        }
    }
}

fn start_of(line: &Line) -> String {
    spaced(&line.pv[..line.pv.len().min(LINE_MOVES)])
}

/// What the coach says of a move that was just played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It lost much.
    Mistake(Comparison),
    /// It was the only good move, and hard to find. The comparison is with the next best.
    WellFound(Comparison),
}

impl Remark {
    /// For the first remark on a mistake.
    pub const DISCS_LOST: &str = "Discs lost are how much worse the final score is, with best play from here on, \
                                  than after the best move.";
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Remark::Mistake(it) => {
                write!(f, "Coach: {} {} was better.", it.sentence("lost"), it.better.mv)
            }
            Remark::WellFound(it) => write!(
                f,
                "Well found: {} was the only good move, by {}{:.0} discs.",
                it.better.mv,
                if it.is_exact() { "" } else { "about " },
                it.loss().discs()
            ),
        }
    }
}

/// A search that is quick enough to follow every move.
pub(crate) fn query(played: Square) -> Query {
    Query { best: 2, include: Some(played.into()), exact_from: 14, ..Query::at(Level::Depth(8)) }
}

/// The remark on playing `played` in `before`, if the analysis of that position calls for one.
pub(crate) fn remark(before: Position, played: Square, analysis: &Analysis) -> Option<Remark> {
    let is_hard = before.legal_squares().len() >= MANY_MOVES && !Bitboard::CORNERS.contains(played);
    match Explanation::new(before, played, analysis)? {
        Explanation::Worse(it) if it.loss() >= MIN_LOSS => Some(Remark::Mistake(it)),
        Explanation::Best(it) if it.loss() >= MIN_LOSS && is_hard => Some(Remark::WellFound(it)),
        _ => None,
    }
}

/// The answer to "why?" about any move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// There was no other.
    Only(Line),
    /// It is the best, and is compared with the next.
    Best(Comparison),
    /// It is as good as this other move.
    Equal(Line, Move),
    /// It is compared with the best.
    Worse(Comparison),
}

impl Explanation {
    /// From an analysis of the two best moves and of `played`.
    pub fn new(before: Position, played: Square, analysis: &Analysis) -> Option<Explanation> {
        let own = analysis.line(played.into())?;
        let Some(other) = analysis.lines.iter().find(|line| line.mv != own.mv) else {
            return (before.legal_squares().len() == 1).then(|| Explanation::Only(own.clone()));
        };
        Some(match own.verdict.eval() - other.verdict.eval() {
            lead if lead >= NO_LOSS => Explanation::Best(Comparison::new(before, other, own)),
            lead if lead > -NO_LOSS => Explanation::Equal(own.clone(), other.mv),
            _ => Explanation::Worse(Comparison::new(before, own, other)),
        })
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = |line: &Line| format!("({}): {}.", score(line.verdict), start_of(line));
        match self {
            Explanation::Only(line) => write!(f, "{} is the only move {}", line.mv, about(line)),
            Explanation::Equal(line, other) => {
                write!(f, "{} is as good as {other} {}", line.mv, about(line))
            }
            Explanation::Best(it) => {
                write!(
                    f,
                    "{} is best {} Next, {}",
                    it.better.mv,
                    about(&it.better),
                    it.sentence("loses")
                )
            }
            Explanation::Worse(it) => {
                write!(f, "{} {} is best {}", it.sentence("loses"), it.better.mv, about(&it.better))
            }
        }
    }
}
