//! Counting the game tree, to check and time move generation.

use super::kernel::Simd;
use super::kernel::{Kernel, outlined, with_kernel};
use super::position::Position;
use super::relative_board::Board;

/// The number of lines of `depth` plies from `position`.
///
/// A pass is a ply, and a game that ends sooner counts as one line.
#[doc(hidden)]
pub fn perft(position: Position, depth: u32, simd: Simd) -> u64 {
    with_kernel!(simd, kernel => count(kernel, position.board(), depth))
}

fn count<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    outlined!(kernel, |board, depth| {
        let moves = kernel.moves(board);
        if depth == 0 || moves.is_empty() && kernel.moves(board.pass()).is_empty() {
            return 1;
        }
        if moves.is_empty() {
            return count(kernel, board.pass(), depth - 1);
        }
        if depth == 2 {
            return count_replies(kernel, board, moves);
        }
        let mut lines = 0;
        for square in moves {
            lines += count(kernel, kernel.play(board, square), depth - 1);
        }
        lines
    })
}

/// The last ply is counted in bulk: with no move, a pass or the end of the game is one line.
#[inline(always)]
fn count_replies<K: Kernel>(kernel: K, board: Board, moves: super::bitboard::Bitboard) -> u64 {
    let mut lines = 0;
    for square in moves {
        lines += kernel.moves(kernel.play(board, square)).len().max(1) as u64;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_match_the_published_ones_on_every_path() {
        let published = [1, 4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288, 24_571_284];
        for simd in Simd::available() {
            for (depth, lines) in (0..).zip(published) {
                assert_eq!(perft(Position::START, depth, simd), lines, "{simd}, depth {depth}");
            }
        }
    }
}
