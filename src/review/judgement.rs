//! From the scores of positions to the losses of moves.

use std::cmp::{Ordering, Reverse};
use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use antumbra_core::board::{Color, Eval, Move, Square, Verdict};
use antumbra_core::book::{Book, names};
use antumbra_core::engine::Line;
use antumbra_core::game::Game;

use super::Finding;

/// The least loss that counts as a mistake: the step between two final scores.
const MISTAKE: Eval = Eval::whole(2);

/// A reviewed game.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub(crate) game: Game,
    /// The positions searched, in the order of play, up to the last.
    pub(crate) findings: Vec<Finding>,
    /// The moves between them. Passes are left out.
    pub(crate) moves: Vec<Judgement>,
    /// False if the review was stopped before it got back to the first move.
    pub(crate) complete: bool,
}

/// One move, compared with the best.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// Its number, from 1. Passes are not counted.
    pub(crate) number: usize,
    /// The number of turns before it, passes included.
    pub(crate) ply: usize,
    /// The empty squares before it.
    pub(crate) empties: usize,
    pub(crate) color: Color,
    pub(crate) played: Square,
    /// The best line, scored for the mover. Among equals, it starts with the move played.
    pub(crate) best: Line,
    pub(crate) loss: Loss,
    /// The score after the move, for Black.
    pub(crate) score: Verdict,
    /// Whether it is its side's first move to a position that the book lacks. The book has no say
    /// in any score.
    pub(crate) leaves_book: bool,
}

impl Judgement {
    pub(crate) fn is_mistake(&self) -> bool {
        self.loss.discs >= MISTAKE
    }

    /// Whether the best move, the loss and the score are all proven.
    pub(crate) fn is_exact(&self) -> bool {
        self.loss.exact && self.score.exact().is_some()
    }
}

/// Discs thrown away; never negative. It prints as `4` when it is exact, and `3.75` when not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loss {
    pub(crate) discs: Eval,
    pub(crate) exact: bool,
}

impl Add for Loss {
    type Output = Loss;

    fn add(self, other: Loss) -> Loss {
        Loss { discs: self.discs + other.discs, exact: self.exact && other.exact }
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Loss>>(losses: I) -> Loss {
        losses.fold(Loss { discs: Eval::ZERO, exact: true }, Add::add)
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.*}", if self.exact { 0 } else { 2 }, self.discs.discs()))
    }
}

/// Where a game's result was settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision<'a> {
    /// Who was ahead from then on; nobody in a draw.
    pub(crate) leader: Option<Color>,
    /// The move after which that never changed, unless it held from the first position.
    pub(crate) after: Option<&'a Judgement>,
}

impl Review {
    pub(super) fn new(game: Game, findings: Vec<Finding>, complete: bool, book: &Book) -> Review {
        let departures = Color::BOTH.map(|color| departure(&game, color, book));
        let moves =
            findings.windows(2).filter_map(|pair| judge(&game, &pair[0], &pair[1], departures));
        Review { moves: moves.collect(), game, findings, complete }
    }

    pub(crate) fn opening(&self) -> Option<&'static str> {
        names::of_game(&self.game)
    }

    pub(crate) fn left_book(&self, color: Color) -> Option<&Judgement> {
        self.moves_of(color).find(|judged| judged.leaves_book)
    }

    pub(crate) fn moves_of(&self, color: Color) -> impl Iterator<Item = &Judgement> {
        self.moves.iter().filter(move |judged| judged.color == color)
    }

    pub(crate) fn total_loss(&self, color: Color) -> Loss {
        self.moves_of(color).map(|judged| judged.loss).sum()
    }

    /// A side's three costliest mistakes, worst first.
    pub(crate) fn worst(&self, color: Color) -> Vec<&Judgement> {
        let mut mistakes: Vec<_> = self.moves_of(color).filter(|it| it.is_mistake()).collect();
        mistakes.sort_by_key(|judged| Reverse(judged.loss.discs));
        mistakes.truncate(3);
        mistakes
    }

    /// Where the result was settled, if any move was reviewed.
    pub(crate) fn decision(&self) -> Option<Decision<'_>> {
        let last = leader(self.moves.last()?.score);
        let open = self.findings.iter().rfind(|finding| leader(finding.for_black()) != last);
        let after = open.and_then(|open| self.moves.iter().find(|it| it.ply == open.ply));
        Some(Decision { leader: last, after })
    }
}

/// The turn at which a side first moved out of the book, if the game began in it.
fn departure(game: &Game, color: Color, book: &Book) -> Option<usize> {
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
    match (for_black.eval() + Eval::whole(1)).even_floor().get().cmp(&0) {
        Ordering::Greater => Some(Color::Black),
        Ordering::Less => Some(Color::White),
        Ordering::Equal => None,
    }
}

fn judge(
    game: &Game,
    before: &Finding,
    after: &Finding,
    departures: [Option<usize>; 2],
) -> Option<Judgement> {
    let mv = game.turns().get(before.ply)?.mv;
    let played = before.line(mv)?;
    let better = |line: &&Line| line.verdict.eval() > played.verdict.eval();
    let best = before.lines.first().filter(better).unwrap_or(played);
    let proven = |verdict: Verdict| verdict.exact().is_some();
    Some(Judgement {
        number: game.moves_before(before.ply + 1),
        ply: before.ply,
        empties: before.position.empties().len(),
        color: before.position.side_to_move(),
        played: mv.square()?,
        best: best.clone(),
        loss: Loss {
            discs: best.verdict.eval() - played.verdict.eval(),
            exact: proven(before.verdict) && proven(played.verdict),
        },
        score: after.for_black(),
        leaves_book: departures.contains(&Some(before.ply)),
    })
}
