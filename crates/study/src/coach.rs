//! The coach: a remark on a move that loses much.

use antumbra_core::board::{Bitboard, Eval, Move, Position, Square};
use antumbra_core::engine::{Analysis, Level, Query};

/// The least loss that is worth a remark.
const MIN_LOSS: Eval = Eval::whole(6);
/// The most moves that count as few.
const FEW_MOVES: usize = 3;

/// What the coach says of a costly move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The move that was played.
    pub played: Square,
    /// The best move.
    pub best: Move,
    /// The discs lost: the best move's score less that of the one played.
    pub loss: Eval,
    /// Whether both scores are proven.
    pub exact: bool,
    /// Why the move is bad, if the coach can tell.
    pub reason: Option<Reason>,
}

/// Something bad that is true of the move played, and not of the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It lets the opponent take this corner, while the best move offers none.
    GivesUpCorner(Square),
    /// The best move takes a corner.
    MissesCorner,
    /// It costs the player mobility.
    LowMobility {
        /// The opponent's best reply.
        reply: Move,
        /// The moves that the player has after that.
        moves: usize,
    },
    /// It gives the opponent mobility.
    OpponentMobility {
        /// The opponent's moves after the move played.
        moves: usize,
        /// Their moves after the best one.
        instead_of: usize,
    },
}

/// A search that is quick enough to follow every move.
pub(crate) fn query(played: Square) -> Query {
    Query { include: Some(played.into()), exact_from: 14, ..Query::at(Level::Depth(8)) }
}

/// The remark on playing `played` in `before`, if the analysis of that position calls for one.
pub(crate) fn remark(before: Position, played: Square, analysis: &Analysis) -> Option<Remark> {
    let best = analysis.best()?;
    let line = analysis.lines.iter().find(|line| line.mv == Move::Play(played))?;
    let loss = best.verdict.eval() - line.verdict.eval();
    if loss < MIN_LOSS {
        return None;
    }
    let exact = best.verdict.exact().and(line.verdict.exact()).is_some();
    Some(Remark { played, best: best.mv, loss, exact, reason: reason(before, &line.pv, &best.pv) })
}

/// The first reason that tells the line played from the best line.
fn reason(before: Position, played: &[Move], best: &[Move]) -> Option<Reason> {
    let [after, after_best] = [played, best].map(|line| before.play(*line.first()?).ok());
    let (after, after_best) = (after?, after_best?);
    let corners = |position: Position| position.legal_squares() & Bitboard::CORNERS;
    let is_corner = |mv: Move| mv.square().is_some_and(|square| Bitboard::CORNERS.contains(square));
    if let Some(corner) = corners(after).first()
        && corners(after_best).is_empty()
    {
        return Some(Reason::GivesUpCorner(corner));
    }
    if is_corner(best[0]) && !is_corner(played[0]) {
        return Some(Reason::MissesCorner);
    }
    let left = |after: Position, line: &[Move]| {
        let replied = after.play(*line.get(1)?).ok()?;
        (!replied.is_over()).then(|| replied.legal_squares().len())
    };
    if let Some((few, more)) = left(after, played).zip(left(after_best, best))
        && few <= FEW_MOVES
        && more >= (few + 2).max(FEW_MOVES + 1)
    {
        return Some(Reason::LowMobility { reply: played[1], moves: few });
    }
    let [many, fewer] = [after, after_best].map(|position| position.legal_squares().len());
    (many >= fewer + 4).then_some(Reason::OpponentMobility { moves: many, instead_of: fewer })
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;

    use super::*;
    use antumbra_core::board::testing::{played, seeded};

    #[test]
    fn every_reason_is_true_of_the_move_played_and_not_of_the_best() {
        let mut rng = seeded(5);
        let mut seen = [0; 4];
        for round in 0..3000 {
            let before = played(&mut rng, 8 + round % 40);
            let mut line = || {
                let first = before.legal_squares().choose(&mut rng)?;
                let after = before.play(first.into()).unwrap();
                let reply = after.legal_squares().choose(&mut rng)?;
                Some((after, [Move::Play(first), Move::Play(reply)]))
            };
            let (Some((after, mine)), Some((other, best))) = (line(), line()) else { continue };
            match reason(before, &mine, &best) {
                Some(Reason::GivesUpCorner(corner)) => {
                    assert!(after.play(corner.into()).is_ok(), "{before}");
                    assert!((other.legal_squares() & Bitboard::CORNERS).is_empty(), "{before}");
                    seen[0] += 1;
                }
                Some(Reason::MissesCorner) => {
                    assert!(["a1", "h1", "a8", "h8"].contains(&&*best[0].to_string()), "{before}");
                    seen[1] += 1;
                }
                Some(Reason::LowMobility { reply, moves }) => {
                    assert_eq!(reply, mine[1]);
                    assert_eq!(after.play(reply).unwrap().legal_squares().len(), moves, "{before}");
                    assert!(other.play(best[1]).unwrap().legal_squares().len() > 3, "{before}");
                    seen[2] += 1;
                }
                Some(Reason::OpponentMobility { moves, instead_of }) => {
                    let counts = [after, other].map(|position| position.legal_squares().len());
                    assert_eq!([moves, instead_of], counts, "{before}");
                    seen[3] += 1;
                }
                None => {}
            }
        }
        assert!(seen.iter().all(|&times| times > 0), "{seen:?}");
    }
}
