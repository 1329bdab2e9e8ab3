//! The network as a whole: its files, and its scores on every path.

use rand::Rng;

use super::parameters::{ARCHITECTURE, Parameters};
use super::*;
use crate::board::kernel::with_kernel;
use crate::board::testing::{scattered, seeded};
use crate::board::{Bitboard, Board, Eval, Simd, Square};

/// Real samples would add megabytes to the crate, so these files are written out from a formula.
struct Sample {
    body: Vec<u8>,
    state: u32,
}

impl Sample {
    fn new() -> Sample {
        Sample { body: Vec::new(), state: 1 }
    }

    /// Adds `count` numbers of `width` bytes, from `-most` to `most`.
    fn numbers(&mut self, count: usize, width: usize, most: i32) {
        for _ in 0..count {
            self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let number = (self.state >> 16) as i32 % (2 * most + 1) - most;
            self.body.extend(&number.to_le_bytes()[..width]);
        }
    }

    fn calibration(&mut self, padding: usize) {
        self.body.extend([5.0; 17].into_iter().chain([7.0, 0.25]).flat_map(f32::to_le_bytes));
        self.body.extend(vec![0; padding]);
    }

    fn file(self, version: u8) -> Vec<u8> {
        let checksum = crc32fast::hash(&self.body).to_le_bytes();
        [&b"ANTUMBRA-NET"[..], &[version, 0, 0, 0], &self.body, &checksum].concat()
    }
}

fn version_1() -> Vec<u8> {
    let mut sample = Sample::new();
    for _ in 0..16 {
        sample.numbers(512, 2, 60);
        sample.numbers(4096, 1, 30);
        sample.numbers(128, 4, 2000);
        sample.numbers(96, 4, 400);
    }
    sample.numbers(8_408_192, 1, 12);
    sample.calibration(52);
    sample.file(1)
}

fn version_2() -> Vec<u8> {
    let mut sample = Sample::new();
    sample.body.extend(b"strips-16x32-16b\x07\0\0\0\0\0\0\0");
    sample.calibration(28);
    for _ in 0..16 {
        sample.numbers(2048, 1, 127);
        sample.numbers(2048, 1, 30);
        sample.numbers(64, 4, 2000);
        sample.numbers(48, 4, 400);
        sample.numbers(8192, 1, 30);
        sample.numbers(64, 4, 2000);
        sample.body.extend((0..128).map(|at| at % 7));
        sample.body.extend((0..16).flat_map(|at| i32::to_le_bytes(1000 * at)));
    }
    sample.numbers(20_613_312, 1, 12);
    sample.file(2)
}

fn prediction(network: &Network, board: Board, simd: Simd) -> Prediction {
    with_kernel!(simd, kernel => network.0.evaluate(kernel, board, &mut [0; _]))
}

fn policy(network: &Network, board: Board, simd: Simd) -> Vec<(Square, LogitGap)> {
    with_kernel!(simd, kernel => {
        let mut activations = [0; _];
        network.0.evaluate(kernel, board, &mut activations);
        network.0.policy(kernel, board, board.moves(), &activations).moves().collect()
    })
}

#[test]
fn weights_of_each_version_still_give_the_same_scores() {
    let boards = [
        (0x0000_0008_1000_0000, 0x0000_0010_0800_0000),
        (0x0010_3c1c_0e06_0400, 0x0000_c0e0_f0f8_f8ff),
        (0x8142_2418_00ff_0a50, 0x3c3c_1866_7e00_750f),
    ]
    .map(|(mover, opponent)| Board { mover: Bitboard(mover), opponent: Bitboard(opponent) });
    for (file, expected) in [(version_1(), [-278, -306, 837]), (version_2(), [-1154, -183, 994])] {
        let network = Network::from_bytes(&file).unwrap();
        assert_eq!((network.0.sigmas.model.half_depth, network.0.sigmas.model.noise), (7.0, 0.25));
        let scores = boards.map(|board| network.static_eval_of(board, Simd::default()));
        assert_eq!(scores, expected.map(Eval::from_units));
    }
    let uncertainties = [version_1(), version_2()].map(|file| {
        let network = Network::from_bytes(&file).unwrap();
        boards.map(|board| prediction(&network, board, Simd::default()).uncertainty.0)
    });
    assert_eq!(uncertainties, [[64; 3], [195, 234, 183]]);
    let policies = [version_1(), version_2()].map(|file| {
        let policy = policy(&Network::from_bytes(&file).unwrap(), boards[0], Simd::default());
        Vec::from_iter(policy.into_iter().map(|(square, gap)| format!("{square} {}", gap.0)))
    });
    assert_eq!(policies, [["d3 0", "c4 0", "f5 0", "e6 0"], ["f5 0", "c4 43", "d3 161", "e6 221"]]);
}

#[test]
fn every_path_gives_the_same_prediction_and_policy_even_where_lanes_wrap() {
    let mut rng = seeded(6);
    let wild = [version_1(), version_2()].map(|file| {
        let mut weights = Weights::read(&file[..]).unwrap();
        match &mut weights {
            Weights::V1(v1) => rng.fill(bytemuck::cast_slice_mut::<_, u8>(&mut v1.rows)),
            Weights::V2(v2) => {
                rng.fill(v2.groups.as_flattened_mut());
                for head in &mut v2.heads {
                    rng.fill(bytemuck::bytes_of_mut(&mut head.hidden));
                    rng.fill(head.policy.as_flattened_mut());
                    rng.fill(&mut head.uncertainty);
                }
            }
        }
        Network::new(&weights).unwrap()
    });
    for network in wild.into_iter().chain([Network::built_in()]) {
        for round in 0..1000 {
            let board = scattered(&mut rng, round % 64);
            let mut scores = Simd::available()
                .map(|simd| (prediction(&network, board, simd), policy(&network, board, simd)));
            let first = scores.next().unwrap();
            assert!(scores.all(|score| score == first), "{board:?}");
        }
    }
}

#[test]
fn weights_survive_a_file_and_damage_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("copy.net");
    for good in [antumbra_weights::NETWORK.to_vec(), version_1(), version_2()] {
        let mut weights = Weights::read(&good[..]).unwrap();
        weights.save(&path).unwrap();
        assert!(std::fs::read(&path).unwrap() == good);

        let refusal = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = good.clone();
            damage(&mut bytes);
            Network::from_bytes(&bytes).unwrap_err()
        };
        assert!(matches!(refusal(Vec::clear), WeightsError::NotWeights));
        assert!(matches!(refusal(|bytes| bytes[0] = 0), WeightsError::NotWeights));
        assert!(matches!(refusal(|bytes| bytes[12] = 9), WeightsError::Version(9)));
        assert!(matches!(refusal(|bytes| bytes.truncate(1000)), WeightsError::Size));
        assert!(matches!(refusal(|bytes| bytes.push(0)), WeightsError::Size));
        assert!(matches!(refusal(|bytes| bytes[500_000] ^= 1), WeightsError::Checksum));

        weights.probcut_mut().static_sigma[3] = -1.0;
        weights.save(&path).unwrap();
        assert!(matches!(Network::open(&path), Err(WeightsError::Calibration)));
    }
}

#[test]
fn another_architecture_is_refused_by_name() {
    let file = [&b"ANTUMBRA-NET\x02\0\0\0"[..], b"squares-64x8-32a", &[0; 99]].concat();
    let refusal = Network::from_bytes(&file).unwrap_err().to_string();
    assert_eq!(refusal, "its network is `squares-64x8-32a`, which this release does not have");
    assert_eq!(ARCHITECTURE.len(), std::mem::offset_of!(Parameters, positions_seen));
}
