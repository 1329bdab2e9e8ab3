//! What is true of the move played, and false of the better one.

use std::fmt;

use antumbra_core::board::{Bitboard, Move, Position, Square};

use super::features::{
    empty_corner_beside, frontier, has_safe_move, region_size, stable_edge_discs, wedges,
};
use crate::wording::{count, spaced};

/// The most moves that count as few.
const FEW_MOVES: usize = 3;
/// The least difference in moves, or in discs, that is worth naming.
const CLEAR_GAP: usize = 3;
/// Parity decides once there are no more empties than this.
const PARITY_EMPTIES: usize = 14;
/// How far along a line the loss of a corner is looked for.
const CORNER_PLIES: usize = 6;

/// Something bad that is true of the move played, and not of the better one. It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It lets the opponent take this corner, while the better move offers none.
    GivesUpCorner(Square),
    /// The better move takes a corner.
    MissesCorner,
    /// It is diagonally beside this empty corner.
    XSquare(Square),
    /// It lets the opponent play here, between two discs on an edge, as the best reply does.
    Wedge(Square),
    /// With best play, the last of these moves takes a corner for the opponent.
    LosesCorner(Vec<Move>),
    /// It goes into a region of so many empties, which is even, and the better move into an odd one.
    Parity(usize),
    /// It is on an edge beside this empty corner.
    CSquare(Square),
    /// The better move leaves the opponent no move, or only ones beside empty corners.
    Tempo { forces_pass: bool },
    /// After the best reply the player has so few moves.
    LowMobility { reply: Move, moves: usize },
    /// It leaves the opponent many more moves.
    OpponentMobility { moves: usize, instead_of: usize },
    /// It leaves the player fewer discs that run along an edge from a corner.
    StableDiscs { discs: usize, instead_of: usize },
    /// After the best reply, the opponent has more such discs.
    OpponentStableDiscs { reply: Move, discs: usize, instead_of: usize },
    /// It leaves the player more discs that touch an empty square.
    Frontier { discs: usize, instead_of: usize },
}

/// A move with the best play after it.
struct Candidate<'a> {
    before: Position,
    square: Square,
    after: Position,
    line: &'a [Move],
}

impl<'a> Candidate<'a> {
    fn new(before: Position, line: &'a [Move]) -> Option<Candidate<'a>> {
        let square = line.first()?.square()?;
        Some(Candidate { before, square, after: before.play(square.into()).ok()?, line })
    }

    fn corner_offered(&self) -> Option<Square> {
        (self.after.legal_squares() & Bitboard::CORNERS).first()
    }

    fn is_corner(&self) -> bool {
        Bitboard::CORNERS.contains(self.square)
    }

    fn corner_touched(&self) -> Option<Square> {
        empty_corner_beside(self.before, self.square)
    }

    fn x_square(&self) -> Option<Square> {
        self.corner_touched().filter(|_| !Bitboard::EDGES.contains(self.square))
    }

    /// The line up to the opponent's first corner. Passes are in it, so the sides alternate.
    fn corner_lost(&self) -> Option<&[Move]> {
        let is_corner = |mv: Move| mv.square().is_some_and(|it| Bitboard::CORNERS.contains(it));
        let mut replies = (1..self.line.len()).step_by(2);
        replies.find(|&at| is_corner(self.line[at])).map(|at| &self.line[..=at])
    }

    /// The position after the best reply.
    fn replied(&self) -> Option<Position> {
        self.after.play(*self.line.get(1)?).ok()
    }

    /// The player's moves there.
    fn moves_left(&self) -> Option<usize> {
        let replied = self.replied()?;
        (!replied.is_over()).then(|| replied.legal_squares().len())
    }
}

impl Reason {
    /// The first reason that tells the line `played` from the `better` one.
    pub fn between(before: Position, played: &[Move], better: &[Move]) -> Option<Reason> {
        let (played, better) = (&Candidate::new(before, played)?, &Candidate::new(before, better)?);
        let kinds = [corners, wedge, later_corner, parity, c_square, tempo, mobility, discs];
        kinds.into_iter().find_map(|kind| kind(played, better))
    }
}

fn corners(played: &Candidate, better: &Candidate) -> Option<Reason> {
    let given_up = played.corner_offered().filter(|_| better.corner_offered().is_none());
    let missed = (better.is_corner() && !played.is_corner()).then_some(Reason::MissesCorner);
    let x_square = played.x_square().filter(|_| better.x_square().is_none());
    given_up.map(Reason::GivesUpCorner).or(missed).or(x_square.map(Reason::XSquare))
}

fn wedge(played: &Candidate, better: &Candidate) -> Option<Reason> {
    let reply = played.line.get(1)?.square()?;
    (wedges(played.after).contains(reply) && wedges(better.after).is_empty())
        .then_some(Reason::Wedge(reply))
}

fn later_corner(played: &Candidate, better: &Candidate) -> Option<Reason> {
    let line = played.corner_lost().filter(|line| line.len() <= CORNER_PLIES)?;
    let is_safe = better.line.len() >= line.len() && better.corner_lost().is_none();
    (is_safe && better.corner_offered().is_none()).then(|| Reason::LosesCorner(line.to_vec()))
}

fn parity(played: &Candidate, better: &Candidate) -> Option<Reason> {
    let [own, other] = [played, better].map(|it| region_size(it.before, it.square));
    (played.before.empties().len() <= PARITY_EMPTIES && own % 2 == 0 && other % 2 == 1)
        .then_some(Reason::Parity(own))
}

fn c_square(played: &Candidate, better: &Candidate) -> Option<Reason> {
    played.corner_touched().filter(|_| better.corner_touched().is_none()).map(Reason::CSquare)
}

fn tempo(played: &Candidate, better: &Candidate) -> Option<Reason> {
    (has_safe_move(played.after) && !has_safe_move(better.after) && !better.after.is_over())
        .then(|| Reason::Tempo { forces_pass: better.after.must_pass() })
}

fn mobility(played: &Candidate, better: &Candidate) -> Option<Reason> {
    if let Some((moves, more)) = played.moves_left().zip(better.moves_left())
        && more >= (moves + if moves <= FEW_MOVES { 2 } else { CLEAR_GAP }).max(FEW_MOVES + 1)
    {
        return Some(Reason::LowMobility { reply: played.line[1], moves });
    }
    let [moves, instead_of] = [played, better].map(|it| it.after.legal_squares().len());
    (moves >= instead_of + CLEAR_GAP).then_some(Reason::OpponentMobility { moves, instead_of })
}

fn discs(played: &Candidate, better: &Candidate) -> Option<Reason> {
    let color = played.before.side_to_move();
    let [discs, instead_of] = [played, better].map(|it| stable_edge_discs(it.after, color));
    if instead_of >= discs + 2 {
        return Some(Reason::StableDiscs { discs, instead_of });
    }
    if let [Some(discs), Some(instead_of)] =
        [played, better].map(|it| Some(stable_edge_discs(it.replied()?, !color)))
        && discs >= instead_of + 2
    {
        return Some(Reason::OpponentStableDiscs { reply: played.line[1], discs, instead_of });
    }
    let [discs, instead_of] = [played, better].map(|it| frontier(it.after, color));
    (discs >= instead_of + 2).then_some(Reason::Frontier { discs, instead_of })
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::GivesUpCorner(corner) => write!(f, "it gives up the corner {corner}"),
            Reason::MissesCorner => write!(f, "it passes up a corner"),
            Reason::XSquare(corner) => {
                write!(f, "it is the X-square, diagonally beside the empty corner {corner}")
            }
            Reason::Wedge(square) => write!(
                f,
                "it lets your opponent wedge in at {square}, between two of your edge discs"
            ),
            Reason::LosesCorner(line) => write!(f, "it loses a corner, to {}", spaced(line)),
            Reason::Parity(size) => write!(
                f,
                "it gives away parity: in an even region, of {size} squares, your opponent can move last"
            ),
            Reason::CSquare(corner) => {
                write!(f, "it is a C-square, on the edge beside the empty corner {corner}")
            }
            Reason::Tempo { forces_pass: true } => {
                write!(f, "it loses a tempo: you could have made your opponent pass")
            }
            Reason::Tempo { forces_pass: false } => write!(
                f,
                "it loses a tempo: you could have left your opponent only moves beside empty corners"
            ),
            Reason::LowMobility { reply, moves: 0 } => {
                write!(f, "the best reply, {reply}, leaves you no move")
            }
            Reason::LowMobility { reply, moves } => {
                write!(
                    f,
                    "it costs mobility: the best reply, {reply}, leaves you only {}",
                    count(moves, "move")
                )
            }
            Reason::OpponentMobility { moves, instead_of } => {
                write!(f, "it gives your opponent {moves} moves instead of {instead_of}")
            }
            Reason::StableDiscs { discs, instead_of } => {
                write!(
                    f,
                    "it leaves you {} on the edges instead of {instead_of}",
                    count(discs, "stable disc")
                )
            }
            Reason::OpponentStableDiscs { reply, discs, instead_of } => {
                write!(
                    f,
                    "after {reply}, your opponent has {discs} stable discs on the edges instead of {instead_of}"
                )
            }
            Reason::Frontier { discs, instead_of } => write!(
                f,
                "it leaves you {discs} frontier discs, beside empty squares, instead of {instead_of}"
            ),
        }
    }
}
