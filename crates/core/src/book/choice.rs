//! Choosing among a book's moves.

use rand::Rng;

use super::BookMove;
use crate::board::{Color, Eval, Position};

/// How far below the best a move may be, unless the user says otherwise.
#[doc(hidden)]
pub const DEFAULT_SPREAD: Eval = Eval::whole(1).percent(225);
/// Variety is wanted at the start of a game. With fewer empties, it would only give discs away.
const VARIES_FROM: usize = 47;
/// A value nearer to zero than this counts as a draw.
const DRAWN: Eval = Eval::whole(1).percent(50);

/// What a player likes in an opening, besides its value.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct MovePolicy {
    #[doc(hidden)]
    pub spread: Eval,
    /// What a draw is worth to Black.
    #[doc(hidden)]
    pub contempt: Eval,
}

impl MovePolicy {
    /// A move's value to `mover`, with a draw at its price.
    #[doc(hidden)]
    pub fn score_with_contempt(self, mover: Color, mv: &BookMove) -> Eval {
        let (score, draw) = (mv.verdict.eval(), mover.for_black(self.contempt));
        if draw == Eval::ZERO {
            score
        } else if -DRAWN < score && score < DRAWN {
            draw
        } else if draw.abs() > Eval::MAX && (score > Eval::ZERO) == (draw > Eval::ZERO) {
            // A price beyond every score gives draws to one side, whose wins must stay above them.
            score + draw
        } else {
            score
        }
    }

    /// One of the moves within the spread of the best. The more it loses, the rarer it is.
    #[doc(hidden)]
    pub fn pick(
        self,
        position: Position,
        moves: &[BookMove],
        rng: &mut impl Rng,
    ) -> Option<BookMove> {
        let price = |mv: &BookMove| self.score_with_contempt(position.side_to_move(), mv);
        let best = moves.iter().map(price).max()?;
        let spread = if position.empties().len() < VARIES_FROM { Eval::ZERO } else { self.spread };
        let weight = |mv: &BookMove| {
            let room = (spread.max(Eval::ZERO) - (best - price(mv)) + Eval::UNIT).units();
            u64::from(room.max(0).unsigned_abs()).pow(2)
        };
        let mut lot = rng.random_range(0..moves.iter().map(weight).sum::<u64>());
        moves.iter().copied().find(|mv| lot.checked_sub(weight(mv)).map(|it| lot = it).is_none())
    }
}
