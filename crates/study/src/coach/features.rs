//! What a player sees on a board.

use antumbra_core::board::{Bitboard, Color, Position, Square};

/// Each edge's squares, in order.
pub(super) fn edges() -> [Vec<Square>; 4] {
    let edge = |square: fn(usize) -> Option<Square>| Vec::from_iter((0..8).filter_map(square));
    [
        edge(|at| Square::at(at, 0)),
        edge(|at| Square::at(at, 7)),
        edge(|at| Square::at(0, at)),
        edge(|at| Square::at(7, at)),
    ]
}

/// The empty corner that a square touches, if any.
pub(super) fn empty_corner_beside(position: Position, square: Square) -> Option<Square> {
    (square.neighbours() & position.empties() & Bitboard::CORNERS).first()
}

/// The squares on which the side to move can get between two opposing discs of an edge.
pub(super) fn wedges(position: Position) -> Bitboard {
    let other = position.discs(!position.side_to_move());
    let is_gap = |three: &&[Square]| other.contains(three[0]) && other.contains(three[2]);
    let gaps: Bitboard =
        edges().iter().flat_map(|edge| edge.windows(3).filter(is_gap).map(|it| it[1])).collect();
    gaps & position.legal_squares()
}

/// A side's discs that touch an empty square.
pub(super) fn frontier(position: Position, color: Color) -> usize {
    (position.discs(color) & position.empties().neighbours()).len()
}

/// A side's discs that run along an edge from a corner of its own, and so can never be flipped.
pub(super) fn stable_edge_discs(position: Position, color: Color) -> usize {
    let is_own = |square: &Square| position.discs(color).contains(*square);
    let runs = |edge: Vec<Square>| {
        let from_end = edge.clone().into_iter().rev().take_while(is_own);
        edge.into_iter().take_while(is_own).chain(from_end)
    };
    Bitboard::from_iter(edges().into_iter().flat_map(runs)).len()
}

/// The number of empty squares in the region around an empty one.
pub(super) fn region_size(position: Position, square: Square) -> usize {
    let grown = |region: &Bitboard| {
        Some(*region | region.neighbours() & position.empties()).filter(|it| it != region)
    };
    std::iter::successors(Some(square.bit()), grown).last().map_or(1, Bitboard::len)
}

/// Whether the side to move has a move that is not beside an empty corner.
pub(super) fn has_safe_move(position: Position) -> bool {
    position.legal_squares().any(|square| empty_corner_beside(position, square).is_none())
}
