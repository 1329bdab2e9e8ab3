//! The network, laid out for speed.

use std::io;
use std::sync::{Arc, LazyLock};

use bytemuck::Zeroable;

use super::features::Indexer;
use super::ordering_model::OrderingModel;
use super::shapes::folds;
use super::weights::{
    EMPTIES_PER_HEAD, HEADS, HIDDEN, HIDDEN_ONE, Head, LANE_ONE, OUTPUT_DISC, Rows,
};
use super::{Layers, ProbCutModel, Weights};
use crate::board::{Bitboard, Board, Eval, Symmetry};
use crate::memory::Pages;

#[derive(Zeroable)]
struct NnueTables {
    rows: Rows,
    heads: [Head; HEADS],
    indexer: Indexer,
    ordering_model: OrderingModel,
}

pub struct Nnue {
    tables: Pages<NnueTables>,
    pub(crate) probcut: ProbCutModel,
}

impl Nnue {
    /// The network inside the binary. It is unpacked on first use, and shared from then on.
    pub(crate) fn built_in() -> Arc<Nnue> {
        static SHARED: LazyLock<Arc<Nnue>> = LazyLock::new(|| {
            Arc::new(Nnue::new(Weights::in_binary()).expect("no memory for the network"))
        });
        Arc::clone(&SHARED)
    }

    pub fn new(weights: &Weights) -> io::Result<Nnue> {
        let mut tables = Pages::<NnueTables>::zeroed(1)?;
        let NnueTables { rows, heads, indexer, ordering_model } = &mut tables[0];
        for (row, fold) in rows.0.iter_mut().zip(folds()) {
            for (group, lanes) in Symmetry::ALL.into_iter().zip(weights.rows[fold.row as usize]) {
                row[fold.twist.after(group).index()] = lanes;
            }
        }
        heads.copy_from_slice(&weights.heads);
        indexer.prepare();
        *ordering_model = *OrderingModel::built_in();
        Ok(Nnue { tables, probcut: weights.probcut })
    }

    /// The model that orders small endings. It is kept here to share the network's huge pages.
    #[inline(always)]
    pub(crate) fn ordering_model(&self) -> &OrderingModel {
        &self.tables[0].ordering_model
    }

    /// The static evaluation of any board: after a forced pass, and exact if the game is over.
    #[inline(always)]
    pub(crate) fn static_eval<K: Layers>(&self, kernel: K, board: Board) -> Eval {
        let (moves, replies) = (kernel.moves(board), kernel.moves(board.pass()));
        if (moves | replies).is_empty() {
            return board.final_score().into();
        }
        let (board, moves, replies, sign) = match moves.is_empty() {
            true => (board.pass(), replies, moves, -1),
            false => (board, moves, replies, 1),
        };
        self.forward(kernel, board, moves, replies).times(sign)
    }

    /// The network's output for the mover, who can play `moves`.
    #[inline(always)]
    pub fn evaluate<K: Layers>(&self, kernel: K, board: Board, moves: Bitboard) -> Eval {
        self.forward(kernel, board, moves, kernel.moves(board.pass()))
    }

    #[inline(always)]
    fn forward<K: Layers>(
        &self,
        kernel: K,
        board: Board,
        moves: Bitboard,
        replies: Bitboard,
    ) -> Eval {
        let NnueTables { rows, heads, indexer, .. } = &self.tables[0];
        let features = indexer.features(kernel, board, moves, replies);
        // Loading each index from memory is quicker than extracting it from a vector.
        let features = std::hint::black_box(&features);
        let empties = board.empties().len() % 64;
        let (head, step) = (&heads[empties / EMPTIES_PER_HEAD], empties % EMPTIES_PER_HEAD);
        let accumulator = kernel.accumulate(rows, features, &head.lane_bias[step]);
        output(&kernel.hidden(&accumulator, head), &head.hidden_bias[step], &head.output)
    }
}

/// The arithmetic wraps, so that no weights file can make it panic.
#[inline(always)]
fn output(sums: &[i32; HIDDEN], bias: &[i32; HIDDEN], weights: &[[i32; HIDDEN]; 3]) -> Eval {
    const TO_HIDDEN: u32 = (LANE_ONE * LANE_ONE / HIDDEN_ONE).ilog2();
    const TO_EVAL: u32 = (HIDDEN_ONE * OUTPUT_DISC / Eval::UNITS_PER_DISC).ilog2();
    let mut total = 0_i32;
    for at in 0..HIDDEN {
        let unit = sums[at].wrapping_add(bias[at]) >> TO_HIDDEN;
        let clipped = unit.clamp(0, HIDDEN_ONE);
        let slope =
            weights[1][at].wrapping_add(weights[2][at].wrapping_mul(clipped) >> HIDDEN_ONE.ilog2());
        total = total
            .wrapping_add(weights[0][at].wrapping_mul(unit))
            .wrapping_add(slope.wrapping_mul(clipped));
    }
    // An estimate never ties with a certain wipe-out.
    let limit = Eval::MAX.units() - 1;
    Eval::from_units((total >> TO_EVAL).clamp(-limit, limit))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::board::Simd;
    use crate::board::kernel::{Portable, with_kernel};
    use crate::board::testing::{scattered, seeded};

    #[test]
    fn every_path_gives_the_same_scores_even_where_lanes_saturate() {
        let mut rng = seeded(6);
        let mut wild = Weights::built_in();
        rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut wild.rows));
        for network in [Nnue::built_in(), Arc::new(Nnue::new(&wild).unwrap())] {
            for round in 0..1000 {
                let board = scattered(&mut rng, round % 64);
                let expected = network.evaluate(Portable, board, board.moves());
                for simd in Simd::available() {
                    let score = with_kernel!(simd, k => network.evaluate(k, board, board.moves()));
                    assert_eq!(score, expected, "{simd} {board:?}");
                }
            }
        }
    }

    /// A real sample would add megabytes to the crate, so this one is written out from a formula.
    fn version_1() -> Vec<u8> {
        let (mut body, mut state) = (Vec::new(), 1u32);
        let mut numbers = |count: usize, width: usize, most: i32| {
            for _ in 0..count {
                state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let number = (state >> 16) as i32 % (2 * most + 1) - most;
                body.extend(&number.to_le_bytes()[..width]);
            }
        };
        for _ in 0..16 {
            numbers(512, 2, 60);
            numbers(4096, 1, 30);
            numbers(128, 4, 2000);
            numbers(96, 4, 400);
        }
        numbers(8_408_192, 1, 12);
        body.extend([5.0; 17].into_iter().chain([7.0, 0.25]).flat_map(f32::to_le_bytes));
        body.extend([0; 52]);
        [&b"ANTUMBRA-NET\x01\0\0\0"[..], &body, &crc32fast::hash(&body).to_le_bytes()].concat()
    }

    #[test]
    fn weights_of_version_1_still_give_the_same_scores() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, version_1()).unwrap();
        let weights = Weights::load(file.path()).unwrap();
        assert_eq!((weights.probcut.half_depth, weights.probcut.noise), (7.0, 0.25));
        let network = Nnue::new(&weights).unwrap();
        let scores = [
            (0x0000_0008_1000_0000, 0x0000_0010_0800_0000),
            (0x0010_3c1c_0e06_0400, 0x0000_c0e0_f0f8_f8ff),
            (0x8142_2418_00ff_0a50, 0x3c3c_1866_7e00_750f),
        ]
        .map(|(mover, opponent)| {
            let board = Board { mover: Bitboard(mover), opponent: Bitboard(opponent) };
            network.evaluate(Portable, board, board.moves())
        });
        assert_eq!(scores, [-278, -306, 837].map(Eval::from_units));
    }
}
