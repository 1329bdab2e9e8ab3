//! Discs that can never be turned again.

use std::sync::LazyLock;

use super::bitboard::Bitboard;
use super::relative_board::Board;

const COLUMN_A: u64 = Bitboard::COLUMN_A.0;
const INTERIOR: u64 = !Bitboard::EDGES.0;

/// Which discs of an edge no run of moves can turn, by one side's discs and then the other's.
pub(crate) struct Stability(Box<[[u8; 256]; 256]>);

impl Stability {
    pub(crate) fn shared() -> &'static Stability {
        static SHARED: LazyLock<Stability> = LazyLock::new(Stability::new);
        &SHARED
    }

    fn new() -> Stability {
        let mut table: Box<[[u8; 256]; 256]> = bytemuck::allocation::zeroed_box();
        // Fuller edges come first, since each edge depends on those that can follow it.
        for filled in (0..=u8::MAX).rev() {
            for own in (0..=filled).filter(|own| own & !filled == 0) {
                let other = filled ^ own;
                let mut stable = own;
                for square in (0..8).map(|at| 1 << at).filter(|square| filled & square == 0) {
                    let won = edge_flips(own, other, square);
                    stable &= table[usize::from(own | square | won)][usize::from(other ^ won)];
                    let lost = edge_flips(other, own, square);
                    stable &= table[usize::from(own ^ lost)][usize::from(other | square | lost)];
                }
                table[usize::from(own)][usize::from(other)] = stable;
            }
        }
        Stability(table)
    }

    /// Stable discs of the side that is not to move. It may miss some, but never errs.
    #[inline(always)]
    pub(crate) fn of_opponent(&self, board: Board) -> Bitboard {
        let (own, other) = (board.opponent.0, board.mover.0);
        let [across, down, rising, falling] = full_lines(own | other);
        let inner = own & INTERIOR;
        let mut stable = self.on_edges(own, other) | inner & across & down & rising & falling;
        loop {
            // A disc is safe along a line that is full, or where a stable friend adjoins it.
            let safe = |full: u64, step: u32| full | stable << step | stable >> step;
            let grown =
                inner & safe(across, 1) & safe(down, 8) & safe(rising, 7) & safe(falling, 9);
            if grown & !stable == 0 {
                return Bitboard(stable);
            }
            stable |= grown;
        }
    }

    #[inline(always)]
    fn on_edges(&self, own: u64, other: u64) -> u64 {
        let edge =
            |own: u64, other: u64| u64::from(self.0[own as u8 as usize][other as u8 as usize]);
        let pack = |column: u64| u64::from(Bitboard(column).column(0));
        // The ends of a column are corners, which the rows cover.
        let unpack = |byte: u64| ((byte & 0x7e) * 0x0002_0408_1020_4081) & COLUMN_A;
        edge(own, other)
            | edge(own >> 56, other >> 56) << 56
            | unpack(edge(pack(own), pack(other)))
            | unpack(edge(pack(own >> 7), pack(other >> 7))) << 7
    }
}

/// The discs that a move on the bit `square` turns along an edge.
fn edge_flips(mover: u8, opponent: u8, square: u8) -> u8 {
    let run = |step: fn(u8) -> u8| {
        let (mut run, mut at) = (0, step(square));
        while at & opponent != 0 {
            (run, at) = (run | at, step(at));
        }
        if at & mover != 0 { run } else { 0 }
    };
    run(|bit| bit << 1) | run(|bit| bit >> 1)
}

/// For steps of 1, 8, 7 and 9, the squares whose whole line is filled.
#[inline(always)]
fn full_lines(filled: u64) -> [u64; 4] {
    let mut rows = filled & filled >> 4;
    rows &= rows >> 2;
    rows &= rows >> 1;
    let mut columns = filled & filled.rotate_left(32);
    columns &= columns.rotate_left(16);
    columns &= columns.rotate_left(8);
    // Empty squares spread along each diagonal, in doubling strides that stop at the sides.
    let (mut rising, mut falling) = (!filled, !filled);
    for (stride, left) in [(1, 0x7f), (2, 0x3f), (4, 0x0f)] {
        let (left, right) = (COLUMN_A * left, (COLUMN_A * left) << stride);
        rising |= (rising & right) << (7 * stride) | (rising & left) >> (7 * stride);
        falling |= (falling & left) << (9 * stride) | (falling & right) >> (9 * stride);
    }
    [(rows & COLUMN_A) * 0xff, columns, !rising, !falling]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::{scattered, seeded, set_up};

    /// Whether `discs` keep their owner in every line of play.
    fn survive(board: Board, discs: Bitboard) -> bool {
        [board, board.pass()].into_iter().all(|board| {
            board.moves().all(|square| {
                let next = board.play(square);
                ((board.opponent ^ next.mover) & discs).is_empty() && survive(next, discs)
            })
        })
    }

    #[test]
    fn stable_discs_survive_every_continuation() {
        let mut rng = seeded(1);
        for _ in 0..1000 {
            let board = scattered(&mut rng, 5);
            let stable = Stability::shared().of_opponent(board);
            assert_eq!(stable & board.opponent, stable);
            assert!(survive(board, stable), "{board:?}");
        }
    }

    #[test]
    fn a_corner_triangle_is_stable_and_a_loose_disc_is_not() {
        let triangle = "OOOO----OOO-----OO------O---------------------------------------";
        let loose = "OOOO----OOO-----OO------O----------OX-----------------------O--- X";
        let stable = Stability::shared().of_opponent(set_up(loose).board());
        assert_eq!(stable, set_up(triangle).board().mover);
    }
}
