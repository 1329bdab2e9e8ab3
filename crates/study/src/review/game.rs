//! A reviewed game, and what can be said of it as a whole.

use std::cmp::{Ordering, Reverse};

use antumbra_core::board::{Color, Eval, Move, Verdict};
use antumbra_core::book::{Book, names};
use antumbra_core::game::Game;

use super::moves::{Loss, ReviewedMove, sum_as_shown};
use super::position::ReviewedPosition;

/// A reviewed game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The reviewed moves, in the order of play. Passes are left out.
    pub moves: Vec<ReviewedMove>,
    /// The positions before and after those moves, in the order of play.
    pub positions: Vec<ReviewedPosition>,
    /// False if the review was stopped before it got back to the first move.
    pub complete: bool,
    /// The whole game.
    #[doc(hidden)]
    pub game: Game,
}

/// Where a game's result was settled.
#[derive(Clone, Copy, Debug)]
pub struct TurningPoint<'a> {
    /// Who was ahead from then on; nobody in a draw.
    pub leader: Option<Color>,
    /// The move after which that never changed, unless it held from the first position.
    pub last_change: Option<&'a ReviewedMove>,
    /// That move, if it lost discs and the change went against its player. Otherwise the change
    /// came from a search that saw further, and no move is to blame.
    pub cause: Option<&'a ReviewedMove>,
}

impl Review {
    pub(super) fn new(
        game: Game,
        positions: Vec<ReviewedPosition>,
        complete: bool,
        book: &Book,
    ) -> Review {
        let book_exits = Color::BOTH.map(|color| book_exit(&game, color, book));
        let moves = moves_between(&game, &positions, book_exits);
        Review { moves, positions, complete, game }
    }

    /// Rounds every estimate to a tenth of a disc. Best moves, losses and totals then follow from
    /// the rounded scores, so a view that shows one decimal agrees with itself.
    #[doc(hidden)]
    pub fn round_to_tenths(&mut self) {
        self.positions.iter_mut().for_each(ReviewedPosition::round_to_tenths);
        let book_exits = Color::BOTH.map(|color| Some(self.left_book(color)?.ply));
        self.moves = moves_between(&self.game, &self.positions, book_exits);
    }

    /// The name of the last named opening position.
    #[doc(hidden)]
    pub fn opening(&self) -> Option<&'static str> {
        names::of_game(&self.game)
    }

    /// A side's first move out of the engine's book.
    #[doc(hidden)]
    pub fn left_book(&self, color: Color) -> Option<&ReviewedMove> {
        self.moves_of(color).find(|reviewed| reviewed.leaves_book)
    }

    /// One side's reviewed moves.
    #[doc(hidden)]
    pub fn moves_of(&self, color: Color) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(move |reviewed| reviewed.color == color)
    }

    /// The sum of one side's losses. It is exact if each of them is.
    pub fn total_loss(&self, color: Color) -> Loss {
        Loss {
            discs: sum_as_shown(self.moves_of(color).map(|reviewed| reviewed.loss.discs)),
            exact: self.moves_of(color).all(|reviewed| reviewed.loss.exact),
        }
    }

    /// A side's three costliest mistakes, worst first.
    #[doc(hidden)]
    pub fn worst(&self, color: Color) -> Vec<&ReviewedMove> {
        let mut mistakes: Vec<_> = self.moves_of(color).filter(|it| it.is_mistake()).collect();
        mistakes.sort_by_key(|reviewed| Reverse(reviewed.loss.discs));
        mistakes.truncate(3);
        mistakes
    }

    /// Where the result was settled, if any move was reviewed.
    #[doc(hidden)]
    pub fn turning_point(&self) -> Option<TurningPoint<'_>> {
        let last = leader(self.moves.last()?.score);
        let undecided = self.positions.iter().rfind(|it| leader(it.for_black()) != last);
        let last_change = undecided.and_then(|at| self.moves.iter().find(|it| it.ply == at.ply));
        let cause = last_change.zip(undecided).and_then(|(reviewed, before)| {
            let change = reviewed.color.for_black(reviewed.score.eval()) - before.verdict.eval();
            (reviewed.loss.discs > Eval::ZERO && change < Eval::ZERO).then_some(reviewed)
        });
        Some(TurningPoint { leader: last, last_change, cause })
    }
}

fn moves_between(
    game: &Game,
    positions: &[ReviewedPosition],
    book_exits: [Option<usize>; 2],
) -> Vec<ReviewedMove> {
    let moves = positions.windows(2).filter_map(|pair| {
        let leaves_book = book_exits.contains(&Some(pair[0].ply));
        ReviewedMove::between(game, &pair[0], &pair[1], leaves_book)
    });
    moves.collect()
}

/// The turn at which a side first moved out of the book, if the game began in it.
fn book_exit(game: &Game, color: Color, book: &Book) -> Option<usize> {
    let holds = |position| book.holds(position).inspect_err(|error| log::warn!("{error}")).ok();
    holds(game.start()).filter(|&holds| holds)?;
    for (ply, turn) in game.turns().iter().enumerate() {
        let after = turn.before.play(turn.mv).ok().filter(|after| !after.is_over())?;
        if turn.before.side_to_move() == color && turn.mv != Move::Pass && !holds(after)? {
            return Some(ply);
        }
    }
    None
}

/// Who wins if the game ends with the final score nearest to this one.
fn leader(for_black: Verdict) -> Option<Color> {
    match for_black.eval().nearest_even().get().cmp(&0) {
        Ordering::Greater => Some(Color::Black),
        Ordering::Less => Some(Color::White),
        Ordering::Equal => None,
    }
}
