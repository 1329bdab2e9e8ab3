//! Micro-benchmarks: the time of each operation that a search is made of.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::endgame::stability_cutoff::DiscsToBeat;
use super::selectivity::Draft;
use super::tt::{TranspositionTable, TtEntry};
use crate::board::kernel::{outlined, with_kernel};
use crate::board::{Board, Discs, Eval, Position, Simd, Square};
use crate::eval::{Layers, Network};
use crate::stopwatch::Stopwatch;

/// More buckets than a cache holds, as in a search.
const BOARDS: usize = 1 << 19;
/// The quickest pass counts, since other work only ever adds time.
const PASSES: usize = 3;

/// Each operation's name, and its mean time in nanoseconds, on positions of random games.
///
/// The operations do not wait for each other, so this is their throughput, and not their latency.
pub fn microbench(
    simd: Simd,
    network: &Network,
    hash_mb: usize,
) -> io::Result<Vec<(&'static str, f64)>> {
    let tt = TranspositionTable::new(hash_mb)?;
    Ok(with_kernel!(simd, kernel => time_all(kernel, network, &tt, &random_moves())))
}

fn random_moves() -> Vec<(Board, Square)> {
    let (mut rng, mut board) = (Xoshiro256PlusPlus::seed_from_u64(0), Position::START.board());
    let mut moves = Vec::with_capacity(BOARDS);
    while moves.len() < BOARDS {
        let square = board.moves().choose(&mut rng);
        moves.extend(square.map(|square| (board, square)));
        board = square.map_or(Position::START.board(), |square| board.play(square));
    }
    moves
}

fn time_all<K: Layers>(
    kernel: K,
    network: &Network,
    tt: &TranspositionTable,
    moves: &[(Board, Square)],
) -> Vec<(&'static str, f64)> {
    macro_rules! timed {
        (|$board:pat_param, $square:pat_param| $operation:expr) => {
            nanoseconds(|| {
                outlined!(kernel, || for &($board, $square) in moves {
                    black_box($operation);
                })
            })
        };
    }
    let target = DiscsToBeat::of(Discs::of(0));
    let entry =
        |square| TtEntry::new(Eval::ZERO, (-Eval::MAX, Eval::MAX), Draft::midgame(4), square);
    vec![
        ("flips", timed!(|board, square| kernel.flips(board, square))),
        ("moves", timed!(|board, _| kernel.moves(board))),
        ("stability", timed!(|board, square| target.is_beaten_by_any(kernel, board, square.bit()))),
        ("evaluation", timed!(|board, _| network.0.static_eval(kernel, board))),
        (
            "table store",
            timed!(|board, square| {
                tt.store(board, entry(square));
                square
            }),
        ),
        ("table probe", timed!(|board, _| tt.probe(board))),
    ]
}

fn nanoseconds(pass: impl Fn()) -> f64 {
    let time = |_| {
        let stopwatch = Stopwatch::start();
        pass();
        stopwatch.elapsed(0)
    };
    (0..PASSES).map(time).fold(Duration::MAX, Duration::min).as_secs_f64() * 1e9 / BOARDS as f64
}
