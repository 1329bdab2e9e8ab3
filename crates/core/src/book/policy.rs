//! Choosing among a book's moves: variety, and contempt for draws.

use rand::Rng;

use super::probe::BookMove;
use crate::board::{Color, Eval, Position};

/// How far below the best a move may be, unless the user says otherwise.
pub const DEFAULT_SPREAD: Eval = Eval::whole(1).percent(225);
/// Variety is wanted at the start of a game. With fewer empties, it would only give discs away.
const MIN_EMPTIES_FOR_VARIETY: usize = 47;
/// A value nearer to zero than this counts as a draw.
const DRAW_MARGIN: Eval = Eval::whole(1).percent(50);

/// How a player chooses among book moves, besides by their values.
#[derive(Clone, Copy, Debug)]
pub struct MovePolicy {
    /// How far below the best a move may be.
    pub spread: Eval,
    /// What a draw is worth to Black.
    pub contempt: Eval,
}

impl MovePolicy {
    /// A move's value to `mover`, with the contempt in place of a draw.
    pub fn score_with_contempt(self, mover: Color, mv: &BookMove) -> Eval {
        let (score, draw) = (mv.verdict.eval(), mover.for_black(self.contempt));
        if draw == Eval::ZERO {
            score
        } else if -DRAW_MARGIN < score && score < DRAW_MARGIN {
            draw
        } else if draw.abs() > Eval::MAX && (score > Eval::ZERO) == (draw > Eval::ZERO) {
            // A contempt beyond every score gives draws to one side, whose wins must stay above them.
            score + draw
        } else {
            score
        }
    }

    /// One of the moves within the spread of the best. Its weight is (spread - loss)².
    pub fn pick(
        self,
        position: Position,
        moves: &[BookMove],
        rng: &mut impl Rng,
    ) -> Option<BookMove> {
        let score = |mv: &BookMove| self.score_with_contempt(position.side_to_move(), mv);
        self.pick_by(position, moves, score, rng).copied()
    }

    /// As [`MovePolicy::pick`], among any moves that have a score.
    pub(crate) fn pick_by<'a, T>(
        self,
        position: Position,
        moves: &'a [T],
        score: impl Fn(&T) -> Eval,
        rng: &mut impl Rng,
    ) -> Option<&'a T> {
        let best = moves.iter().map(&score).max()?;
        let spread = if position.empties().len() < MIN_EMPTIES_FOR_VARIETY {
            Eval::ZERO
        } else {
            self.spread
        };
        let weight = |mv: &T| {
            let slack = (spread.max(Eval::ZERO) - (best - score(mv)) + Eval::UNIT).units();
            u64::from(slack.max(0).unsigned_abs()).pow(2)
        };
        let mut roll = rng.random_range(0..moves.iter().map(weight).sum::<u64>());
        moves.iter().find(|mv| roll.checked_sub(weight(mv)).map(|it| roll = it).is_none())
    }
}
