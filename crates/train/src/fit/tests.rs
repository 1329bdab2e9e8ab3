//! The fit against plain definitions: numerical gradients, and a network in floats throughout.

use std::num::NonZeroUsize;

use antumbra_core::board::kernel::Portable;
use antumbra_core::board::testing::{played, seeded};
use antumbra_core::board::{Board, Eval, Simd};
use antumbra_core::eval::features::{Features, Indexer};
use antumbra_core::eval::parameters::{BLOCK_LANES, EMPTIES_PER_HEAD, LANE_MAX, LANE_ZERO};
use antumbra_core::eval::shapes::{PATTERNS, SHAPES};
use antumbra_core::eval::{Layers, Network, Uncertainty};
use bytemuck::Zeroable;
use rand::Rng;

use super::backward::{
    AccumulatorGradient, Example, GRADIENT_ONE, HUBER_DISCS, HeadPass, POLICY_WEIGHT,
    UNCERTAINTY_WEIGHT, Z_LOSS, value_weight,
};
use super::head::{FloatAccumulator, FloatHead, LOGIT_UNIT, OUTPUT_UNIT};
use super::quantise::{SCALE, to_byte};
use super::table::TableTrainer;
use super::{Fit, Model};
use crate::corpus::Corpus;
use crate::positions;
use crate::sample::Sample;

/// Where each of a board's stored groups lies in the model, and the block that it is added to.
fn groups_of(features: &Features) -> Vec<(usize, usize)> {
    let (mut found, mut start) = (Vec::new(), 0);
    for (number, shape) in SHAPES.iter().enumerate() {
        let pairs: Vec<_> = shape.index_pairs().collect();
        for (at, pattern) in PATTERNS.iter().enumerate().filter(|(_, it)| it.shape == number) {
            let index = features.index(at);
            let row = pairs.iter().position(|pair| pair.0 == index || pair.1 == index).unwrap();
            for group in 0..shape.width {
                let place =
                    if pairs[row].0 == index { group } else { shape.mirrored_groups()[group] };
                found.push((start + row * shape.width + group, pattern.blocks[place]));
            }
        }
        start += pairs.len() * shape.width;
    }
    found
}

/// One board, run through a model by the plain definition, with nothing rounded.
struct FloatNetwork {
    board: Board,
    features: Features,
    groups: Vec<(usize, usize)>,
    head: usize,
    step: usize,
}

impl FloatNetwork {
    fn new(board: Board) -> FloatNetwork {
        let mut indexer = bytemuck::zeroed_box::<Indexer>();
        indexer.prepare();
        let features = Portable.features(&indexer, board, board.moves(), board.pass().moves());
        let empties = board.empties().len();
        let (head, step) = (empties / EMPTIES_PER_HEAD, empties % EMPTIES_PER_HEAD);
        FloatNetwork { board, groups: groups_of(&features), features, head, step }
    }

    fn accumulator(&self, model: &Model) -> FloatAccumulator {
        let mut accumulator = model.state().heads[self.head].accumulator_bias[self.step];
        for &(group, block) in &self.groups {
            for (lane, weight) in accumulator[block].iter_mut().zip(model.state().groups[group]) {
                *lane += weight;
            }
        }
        accumulator
    }

    /// The score in discs, its uncertainty, and the logit of each legal move.
    fn forward(&self, model: &Model) -> (f64, f64, Vec<f64>) {
        let (head, mut activations) = (&model.state().heads[self.head], Vec::new());
        for block in self.accumulator(model) {
            let lanes = block.map(|lane| f64::from(lane.clamp(0.0, f32::from(LANE_MAX) / SCALE)));
            let (a, b) = lanes.split_at(BLOCK_LANES / 2);
            activations.extend((0..a.len()).step_by(2).map(|j| a[j] * b[j] + a[j + 1] * b[j + 1]));
        }
        let unit = |weights: &[f32], bias: f32| {
            let products = weights.iter().zip(&activations).map(|(&w, x)| f64::from(w) * x);
            products.sum::<f64>() + f64::from(bias)
        };
        let terms = head.hidden.iter().enumerate().map(|(at, weights)| {
            let z = unit(weights, head.hidden_bias[self.step][at]);
            let (c, [a, b, d]) = (z.clamp(0.0, 1.0), head.output.map(|it| f64::from(it[at])));
            a * z + b * c + d * c * c
        });
        let logits = self.board.moves().map(|square| {
            let at = square.index();
            f64::from(LOGIT_UNIT) * unit(&head.policy[at], head.policy_bias[at])
        });
        let uncertainty = unit(&head.uncertainty, head.uncertainty_bias[self.step]);
        (f64::from(OUTPUT_UNIT) * terms.sum::<f64>(), uncertainty, logits.collect())
    }

    /// The slope of the loss in one weight, by central differences. The first move is the best.
    fn slope(
        &self,
        model: &mut Model,
        target: Eval,
        weight: impl Fn(&mut Model) -> &mut f32,
    ) -> f32 {
        const STEP: f32 = 1.0 / 1024.0;
        let original = *weight(model);
        let missed = (self.forward(model).0 - target.discs()).abs() / f64::from(Uncertainty::DISCS);
        let [low, high] = [original - STEP, original + STEP].map(|value| {
            *weight(model) = value;
            let (discs, uncertainty, logits) = self.forward(model);
            let error = (discs - target.discs()).abs();
            let quadratic = error.min(HUBER_DISCS.into());
            let cross_entropy = logits.iter().map(|it| (it - logits[0]).exp()).sum::<f64>().ln();
            let mean = logits.iter().sum::<f64>() / logits.len() as f64;
            f64::from(value_weight(self.board.empties().len()))
                * quadratic
                * (error - quadratic / 2.0)
                + f64::from(UNCERTAINTY_WEIGHT) * (uncertainty - missed).powi(2) / 2.0
                + f64::from(POLICY_WEIGHT) * (cross_entropy + f64::from(Z_LOSS) * mean * mean / 2.0)
        });
        *weight(model) = original;
        (high - low) as f32 / (2.0 * STEP)
    }
}

/// A model that rounding does not change, with wide biases that clip many lanes and units at both ends.
fn rounded_model(rng: &mut impl Rng) -> Model {
    let mut model = Model::random(rng).unwrap();
    for head in &mut model.state_mut().heads {
        let biases = head.accumulator_bias.as_flattened_mut().as_flattened_mut();
        biases.fill_with(|| rng.random_range(-0.3..1.3));
        head.output[0].fill_with(|| rng.random_range(-0.2..0.2));
        head.policy.as_flattened_mut().fill_with(|| rng.random_range(-0.2..0.2));
        head.uncertainty.fill_with(|| rng.random_range(-0.2..0.2));
    }
    let antumbra_core::eval::Weights::V2(parameters) = model.to_weights() else { unreachable!() };
    Model::from_parameters(&parameters).unwrap()
}

const HEAD_FIELDS: [fn(&mut FloatHead) -> &mut [f32]; 8] = [
    |head| head.accumulator_bias.as_flattened_mut().as_flattened_mut(),
    |head| head.hidden.as_flattened_mut(),
    |head| head.hidden_bias.as_flattened_mut(),
    |head| head.output.as_flattened_mut(),
    |head| head.policy.as_flattened_mut(),
    |head| &mut head.policy_bias,
    |head| &mut head.uncertainty,
    |head| &mut head.uncertainty_bias,
];

#[test]
fn gradients_agree_with_numerical_ones() {
    let mut rng = seeded(1);
    let mut model = rounded_model(&mut rng);
    // Each pair is an analytic slope and a numerical one.
    let (mut of_heads, mut of_rows) = (HEAD_FIELDS.map(|_| Vec::new()), Vec::new());
    for (empties, error) in [(13, 5.0), (26, -7.0), (43, 12.0)] {
        let board = played(&mut rng, empties).board();
        let network = FloatNetwork::new(board);
        let target = Eval::from_discs(network.forward(&model).0 + error);
        let (mut gradient, mut of_accumulator) =
            (FloatHead::zeroed(), AccumulatorGradient::zeroed());
        let lanes = (network.accumulator(&model))
            .map(|block| block.map(|lane| LANE_ZERO.wrapping_add_signed(to_byte(lane))));
        let head = &model.state().heads[network.head];
        let example = Example { board, target, best: board.moves().first().unwrap() };
        HeadPass { head, rounded: &head.quantised(), gradient: &mut gradient }.learn(
            Portable,
            &example,
            &lanes,
            &mut of_accumulator,
        );
        for slope in gradient.policy.as_flattened_mut().iter_mut().chain(&mut gradient.policy_bias)
        {
            *slope *= POLICY_WEIGHT;
        }
        for slope in gradient.uncertainty.iter_mut().chain(&mut gradient.uncertainty_bias) {
            *slope *= UNCERTAINTY_WEIGHT;
        }

        for (field, pairs) in HEAD_FIELDS.iter().zip(&mut of_heads) {
            let slopes = field(&mut gradient);
            let (some, most) = if slopes.len() > 200 { (23, 3) } else { (5, 1) };
            for at in (0..slopes.len())
                .filter(|&at| at % some == 0 || at % most == 0 && slopes[at] != 0.0)
            {
                let numerical = network.slope(&mut model, target, |model| {
                    &mut field(&mut model.state_mut().heads[network.head])[at]
                });
                pairs.push((slopes[at], numerical));
            }
        }
        let (mut start, mut visited, mut sums) = (0, 0, Vec::new());
        for (number, shape) in SHAPES.iter().enumerate() {
            let mut trainer = TableTrainer::new(number);
            let rows = trainer.sum_gradients(&[network.features], &[of_accumulator], &mut sums);
            let groups = rows
                .iter()
                .flat_map(|&row| (start + row as usize * shape.width..).take(shape.width));
            for (group, slopes) in groups.zip(&sums) {
                let lane = rng.random_range(0..BLOCK_LANES);
                let numerical = network
                    .slope(&mut model, target, |model| &mut model.state_mut().groups[group][lane]);
                of_rows.push((f32::from(slopes.0[lane]) / GRADIENT_ONE, numerical));
                visited += network.groups.iter().filter(|used| used.0 == group).count();
            }
            start += shape.stored_rows() * shape.width;
        }
        assert_eq!(visited, network.groups.len());
    }
    for (number, slopes) in of_heads.iter().chain([&of_rows]).enumerate() {
        // Play rounds each activation, and a lane on the corner of its clip has no one slope.
        let slack = slopes.iter().fold(0.0, |most, (a, _)| a.abs().max(most)) / 50.0;
        let is_wrong = |(a, b): &&(f32, f32)| (a - b).abs() > 0.1 * a.abs() + slack;
        let wrong = slopes.iter().filter(is_wrong).count();
        let large = slopes.iter().filter(|(a, _)| a.abs() > 3.0 * slack).count();
        assert!(10 * wrong < large, "part {number}: {wrong} wrong, of {large} large");
    }
}

/// Random games, labelled by the built-in network.
fn corpus(folder: &std::path::Path) -> Corpus {
    let (teacher, mut rng) = (Network::built_in(), seeded(2));
    let samples = (0..4000).filter_map(|round| {
        let position = played(&mut rng, 20 + round % 30);
        Some(Sample::new(
            position.board(),
            teacher.static_eval(position),
            position.legal_squares().first()?,
            0,
        ))
    });
    let path = folder.join("random.pos");
    positions::save(&path, &Vec::from_iter(samples)).unwrap();
    Corpus::open(&[path], None).unwrap()
}

fn fit(threads: usize, simd: Simd) -> Fit {
    Fit {
        epochs: 2,
        rate: 1.0,
        last_rate: 0.0,
        seed: 3,
        simd,
        threads: NonZeroUsize::new(threads).unwrap(),
    }
}

#[test]
fn the_integer_network_follows_the_float_one() {
    let folder = tempfile::tempdir().unwrap();
    let (corpus, mut model) = (corpus(folder.path()), Model::random(&mut seeded(4)).unwrap());
    fit(2, Simd::default()).run(&mut model, &corpus, None).unwrap();
    let weights = model.to_weights();
    let network = Network::new(&weights).unwrap();
    // From rounded weights, only the rounding of activations is left to differ.
    let rounded = fit(1, Simd::default()).start_from(weights, &corpus).unwrap();
    let mut sizes = 0.0;
    for sample in &corpus.held_out[..20] {
        let integer = network.static_eval_of(sample.board(), Simd::default()).discs();
        let floats = FloatNetwork::new(sample.board());
        let [of_rounded, of_model] = [&rounded, &model].map(|it| floats.forward(it).0);
        assert!((integer - of_rounded).abs() < 0.4, "{integer} {of_rounded}");
        assert!((integer - of_model).abs() < 2.5, "{integer} {of_model}");
        sizes += integer.abs();
    }
    assert!(sizes / 20.0 > 5.0, "the network has learned too little to test: {sizes}");
}

#[test]
fn a_fit_gives_the_same_model_on_any_threads_and_path_and_across_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let (corpus, path) = (corpus(folder.path()), folder.path().join("a.fit"));
    let fitted = |fit: Fit, checkpoint| {
        let mut model = Model::random(&mut seeded(4)).unwrap();
        (fit.run(&mut model, &corpus, checkpoint).is_ok(), model)
    };
    let is_same =
        |a: &Model, b: &Model| bytemuck::bytes_of(a.state()) == bytemuck::bytes_of(b.state());
    let (_, expected) = fitted(fit(1, Simd::default()), None);
    for simd in Simd::available() {
        assert!(is_same(&fitted(fit(3, simd), None).1, &expected), "{simd}");
    }

    // A checkpoint that cannot be written stops the fit after its first window, as a kill would.
    let lost = folder.path().join("lost/a.fit");
    let (is_done, stopped) = fitted(fit(2, Simd::default()), Some(&lost));
    assert!(!is_done && !is_same(&stopped, &expected));
    stopped.save(&path).unwrap();
    let mut resumed = Model::load(&path).unwrap();
    fit(2, Simd::default()).run(&mut resumed, &corpus, Some(&path)).unwrap();
    assert!(is_same(&Model::load(&path).unwrap(), &expected));

    let mut bytes = std::fs::read(&path).unwrap();
    bytes[999] ^= 1;
    for (length, cause) in [
        (bytes.len(), "its checksum is wrong"),
        (999, "its size is wrong"),
        (9, "it is not a checkpoint of a fit"),
    ] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(format!("{:#}", Model::load(&path).err().unwrap()).ends_with(cause));
    }
}

/// A real checkpoint takes 87 MB, so this one is written out from a formula.
#[test]
fn a_version_1_checkpoint_still_gives_the_same_weights() {
    let mut body = b"strips-16x32-16b\x07\0\0\0\0\0\0\0\x05\0\0\0\x09\0\0\0\x02\0\0\0".to_vec();
    body.extend([5.0; 17].into_iter().chain([7.0, 0.25]).flat_map(f32::to_le_bytes));
    body.resize(128, 0);
    let period = (0..101_u8).flat_map(|at| ((f32::from(at) - 50.0) / 256.0).to_le_bytes());
    body.extend(Vec::from_iter(period).repeat(220_000));
    body.truncate(86_746_368);
    let checksum = crc32fast::hash(&body).to_le_bytes();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [b"ANTUMBRA-FIT\x01\0\0\0", &body[..], &checksum].concat()).unwrap();

    let model = Model::load(file.path()).unwrap();
    let state = model.state();
    assert_eq!((state.positions_seen, state.steps, state.fit_id, state.windows_done), (7, 5, 9, 2));
    assert_eq!(crc32fast::hash(model.to_weights().contents().1), 1_497_850_914);
}
