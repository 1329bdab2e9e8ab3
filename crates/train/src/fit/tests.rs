//! The fit against plain definitions: numerical gradients, and a network in floats throughout.

use std::num::NonZeroUsize;

use antumbra_core::board::kernel::Portable;
use antumbra_core::board::testing::{played, seeded};
use antumbra_core::board::{Board, Eval, Simd};
use antumbra_core::eval::Network;
use antumbra_core::eval::features::{Features, Indexer};
use antumbra_core::eval::parameters::EMPTIES_PER_HEAD;
use antumbra_core::eval::shapes::{PATTERNS, SHAPES};
use bytemuck::Zeroable;
use rand::Rng;

use super::head::{
    FloatAccumulator, FloatHead, ForwardPass, HUBER_DISCS, LOSS_SCALE, PreparedHead,
};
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

/// One board, run through a model with nothing rounded.
struct FloatNetwork {
    features: Features,
    groups: Vec<(usize, usize)>,
    head: usize,
    step: usize,
}

impl FloatNetwork {
    fn new(board: Board) -> FloatNetwork {
        let mut indexer = bytemuck::zeroed_box::<Indexer>();
        indexer.prepare();
        let features = indexer.features(Portable, board, board.moves(), board.pass().moves());
        let empties = board.empties().len();
        let (head, step) = (empties / EMPTIES_PER_HEAD, empties % EMPTIES_PER_HEAD);
        FloatNetwork { groups: groups_of(&features), features, head, step }
    }

    fn forward(&self, model: &Model) -> (PreparedHead, ForwardPass) {
        let head = model.state().heads[self.head];
        let mut accumulator = head.accumulator_bias[self.step];
        for &(group, block) in &self.groups {
            for (lane, weight) in accumulator[block].iter_mut().zip(model.state().groups[group]) {
                *lane += weight;
            }
        }
        let head = PreparedHead::new(head);
        let pass = head.forward(Portable, &accumulator, self.step);
        (head, pass)
    }

    /// The slope of the loss in one weight, by central differences.
    fn slope(
        &self,
        model: &mut Model,
        target: Eval,
        weight: impl Fn(&mut Model) -> &mut f32,
    ) -> f32 {
        const STEP: f32 = 1.0 / 1024.0;
        let original = *weight(model);
        let [low, high] = [original - STEP, original + STEP].map(|value| {
            *weight(model) = value;
            let error = (self.forward(model).1.discs - target.discs() as f32).abs();
            let quadratic = error.min(HUBER_DISCS);
            LOSS_SCALE * quadratic * (error - quadratic / 2.0)
        });
        *weight(model) = original;
        (high - low) / (2.0 * STEP)
    }
}

#[test]
fn gradients_agree_with_numerical_ones() {
    let mut rng = seeded(1);
    let mut model = Model::random(&mut rng).unwrap();
    // Wide biases clip many lanes and units, at both ends.
    for head in &mut model.state_mut().heads {
        let biases = head.accumulator_bias.as_flattened_mut().as_flattened_mut();
        biases.fill_with(|| rng.random_range(-0.3..1.3));
        head.output[0].fill_with(|| rng.random_range(-0.2..0.2));
    }
    // Each pair is an analytic slope and a numerical one.
    let (mut of_heads, mut of_rows) = (Vec::new(), Vec::new());
    for (empties, error) in [(13, 2.0), (26, -4.0), (43, 9.0)] {
        let network = FloatNetwork::new(played(&mut rng, empties).board());
        let (head, pass) = network.forward(&model);
        let target = Eval::from_discs(f64::from(pass.discs) + error);
        let (mut gradient, mut of_accumulator) = (FloatHead::zeroed(), FloatAccumulator::zeroed());
        head.backward(Portable, &pass, target, &mut gradient, &mut of_accumulator);

        let slopes: &[f32] = bytemuck::cast_slice(std::slice::from_ref(&gradient));
        for at in (0..slopes.len()).filter(|at| at % 11 == 0 || at + 112 >= slopes.len()) {
            let numerical = network.slope(&mut model, target, |model| {
                &mut bytemuck::cast_slice_mut(&mut model.state_mut().heads[network.head..])[at]
            });
            of_heads.push((slopes[at], numerical));
        }
        let (mut start, mut visited) = (0, 0);
        for (number, shape) in SHAPES.iter().enumerate() {
            let mut trainer = TableTrainer::new(number);
            trainer.for_each_gradient(
                Portable,
                &[network.features],
                &[of_accumulator],
                |_, row, _, slopes| {
                    for (group, slopes) in (start + row * shape.width..).zip(slopes) {
                        let lane = rng.random_range(0..slopes.len());
                        let numerical = network.slope(&mut model, target, |model| {
                            &mut model.state_mut().groups[group][lane]
                        });
                        of_rows.push((slopes[lane], numerical));
                        visited += network.groups.iter().filter(|used| used.0 == group).count();
                    }
                },
            );
            start += shape.stored_rows() * shape.width;
        }
        assert_eq!(visited, network.groups.len());
    }
    for slopes in [of_heads, of_rows] {
        // A difference that straddles the corner of a clip is no slope, so a few may disagree.
        let wrong = slopes.iter().filter(|(a, b)| (a - b).abs() > 0.02 * a.abs() + 2e-4).count();
        let large = slopes.iter().filter(|(a, _)| a.abs() > 2e-3).count();
        assert!(
            100 * wrong <= slopes.len() && 5 * large > slopes.len(),
            "{wrong} {large} {}",
            slopes.len()
        );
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
    Fit { epochs: 2, rate: 1.0, seed: 3, simd, threads: NonZeroUsize::new(threads).unwrap() }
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
        let integer = network.static_eval_of(sample.board(), Simd::default()).discs() as f32;
        let floats = FloatNetwork::new(sample.board());
        let [of_rounded, of_model] = [&rounded, &model].map(|it| floats.forward(it).1.discs);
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
