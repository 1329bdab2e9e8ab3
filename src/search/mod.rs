//! Searching the game tree.

mod report;
mod stop;

use std::time::Instant;

pub use report::{Analysis, Line};
pub use stop::Stop;

use crate::board::{Bitboard, Board, Eval, Move, Verdict};

/// A plain alpha-beta search on mobility and corners, which solves from 10 empties.
pub(crate) fn plain(board: Board, depth: u32, best: usize) -> Analysis {
    let (start, mut nodes) = (Instant::now(), 0);
    let empties = board.empties().len() as u32;
    let depth = if empties <= 10 { empties } else { depth.min(4) };
    let verdict = |score: Eval| match depth == empties {
        true => Verdict::Proven(score.even_floor()),
        false => Verdict::Estimate(score),
    };
    let mut children: Vec<_> =
        board.moves().map(|at| (Move::Play(at), board.play(at), depth - 1)).collect();
    if children.is_empty() && !board.pass().moves().is_empty() {
        children.push((Move::Pass, board.pass(), depth));
    }
    let mut lines = Vec::new();
    for (mv, next, depth) in children {
        let score = -alpha_beta(next, -Eval::INFINITY, Eval::INFINITY, depth, &mut nodes);
        lines.push(Line { mv, verdict: verdict(score), pv: vec![mv] });
    }
    lines.sort_by_key(|line| -line.verdict.eval());
    lines.truncate(best.max(1));
    let verdict = lines.first().map_or(Verdict::Proven(board.final_score()), |line| line.verdict);
    Analysis { lines, verdict, depth, nodes, elapsed: start.elapsed() }
}

fn alpha_beta(board: Board, mut alpha: Eval, beta: Eval, depth: u32, nodes: &mut u64) -> Eval {
    *nodes += 1;
    if board.moves().is_empty() {
        return match board.pass().moves().is_empty() {
            true => board.final_score().into(),
            false => -alpha_beta(board.pass(), -beta, -alpha, depth, nodes),
        };
    }
    if depth == 0 {
        let worth = |b: Board| (b.moves().len() + 5 * (b.mover & Bitboard::CORNERS).len()) as i32;
        return Eval::whole(worth(board) - worth(board.pass()));
    }
    for square in board.moves() {
        alpha = alpha.max(-alpha_beta(board.play(square), -beta, -alpha, depth - 1, nodes));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
