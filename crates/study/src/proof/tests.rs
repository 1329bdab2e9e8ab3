//! Proofs by jobs, against plain solves.

use std::num::NonZeroUsize;

use antumbra_core::board::Discs;
use antumbra_core::board::testing::{played, seeded};
use antumbra_core::engine::{Bounds, Engine, Level, Options, Query, Stop};
use antumbra_core::search::Selectivity;

use super::*;

fn engine() -> Engine {
    Engine::new(&Options { threads: NonZeroUsize::MIN, hash_mb: 1, ..Options::default() }).unwrap()
}

#[test]
fn rounds_of_jobs_prove_the_score_of_a_plain_solve() {
    let (mut planner, mut worker, mut rng) = (engine(), engine(), seeded(31));
    let (mut wrong_guesses, mut links) = (0, 0);
    for (empties, plies) in (0..=16).flat_map(|empties| [(empties, 1), (empties, 5)]) {
        let mut tree = ProofTree::new(played(&mut rng, empties));
        for round in 0.. {
            // What an earlier search left in the table would make every guess right.
            planner.forget();
            let jobs = split(&mut planner, &tree, empties.saturating_sub(plies), Selectivity::P73)
                .unwrap();
            assert_eq!(jobs.is_empty(), tree.proof().is_some(), "{}", tree.root);
            if jobs.is_empty() {
                break;
            }
            wrong_guesses += usize::from(round > 0);
            for job in jobs {
                links += usize::from(job.question().is_none());
                let result = job.solve(&mut worker, &Stop::new()).unwrap();
                let text = serde_json::to_string(&result.to_json()).unwrap();
                tree.add(&ProofJob::parse(&text).unwrap()).unwrap();
            }
            tree.back_up().unwrap();
        }
        let proof = tree.proof().unwrap();
        let include = proof.best().map(|line| line.mv);
        let query = Query { include, ..Query::at(Level::EXACT) };
        let plain = worker.analyze(tree.root, &query, &Stop::new(), |_| {});
        assert_eq!(proof.verdict, plain.verdict, "{}", tree.root);
        let played = plain.lines.iter().find(|line| Some(line.mv) == include);
        assert_eq!(played.map(|line| line.verdict), plain.best().map(|line| line.verdict));
    }
    assert!(wrong_guesses > 0 && links > 0, "{wrong_guesses} {links}");
}

#[test]
fn a_result_that_cannot_be_true_or_is_not_of_this_proof_is_refused() {
    let text = |line: &str, lower: i32, upper: i32| {
        let result = format!(r#"{{"lower":{lower},"upper":{upper},"nodes":1,"seconds":0.5}}"#);
        format!(r#"{{"version":1,"position":"f5","line":"{line}","above":0,"result":{result}}}"#)
    };
    let job = |line, lower, upper| ProofJob::parse(&text(line, lower, upper)).unwrap();
    let mut tree = ProofTree::new(job("", 0, 0).root);
    for result in [job("d6", -6, -4), job("f6", 0, 64), job("f4", -8, 64)] {
        tree.add(&result).unwrap();
    }
    tree.back_up().unwrap();
    let [lower, upper] = [4, 8].map(|discs| Discs::new(discs).unwrap());
    assert_eq!((tree.bounds(tree.root), tree.proof()), (Bounds::new(lower, upper), None));

    assert!(matches!(tree.add(&job("d6", -2, 64)), Err(ProofError::Contradiction(_))));
    let other = ProofJob::parse(&text("", 0, 0).replace("f5", "d3")).unwrap();
    assert_eq!(tree.add(&other), Err(ProofError::OtherPosition));
    assert_eq!(ProofJob::parse(r#"{"version":2}"#), Err(ProofError::Version(2)));
    assert_eq!(ProofJob::parse(&text("d6", 0, 0)[..60]), Err(ProofError::CutShort));
    for bad in [text("a1", 0, 0), text("d6", 1, 64), text("d6", 0, 66), text("d6", 2, 0)] {
        assert!(matches!(ProofJob::parse(&bad), Err(ProofError::Malformed(_))), "{bad}");
    }
}
