//! The search as a whole, against a plain alpha-beta and against itself.

use std::num::NonZeroUsize;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::*;
use crate::board::testing::{played, scattered, seeded};
use crate::board::{Bitboard, Board, Discs, Eval, Move, Position, Simd, Verdict};

const EXACT: SearchPlan = SearchPlan {
    extra_depth: 0,
    depth: SearchPlan::UNLIMITED,
    exact_from: 0,
    best: 1,
    include: None,
    exclude: Bitboard::EMPTY,
    win_loss_draw: false,
    report_bounds: false,
    budget: Budget { deadline: None, target: None, nodes: None },
};

fn searcher(simd: Simd, threads: usize) -> Searcher {
    Searcher::new(simd, None, 1, NonZeroUsize::new(threads).unwrap()).unwrap()
}

fn search(searcher: &mut Searcher, board: Board, plan: SearchPlan) -> Analysis {
    searcher.search(board, plan, &Stop::new(), &mut |_| {})
}

fn plain(board: Board, mut alpha: Discs, beta: Discs) -> Discs {
    if board.moves().is_empty() {
        let is_over = board.pass().moves().is_empty();
        return if is_over { board.final_score() } else { -plain(board.pass(), -beta, -alpha) };
    }
    let mut children = Vec::from_iter(board.moves().map(|square| board.play(square)));
    if board.empties().len() > 5 {
        children.sort_by_cached_key(|child| child.moves().len());
    }
    for child in children {
        if alpha < beta {
            alpha = alpha.max(-plain(child, -beta, -alpha));
        }
    }
    alpha
}

fn truth(board: Board) -> Discs {
    plain(board, Discs::MIN, Discs::MAX)
}

fn after(board: Board, mv: Move) -> Board {
    assert!(mv.square().map_or(board.moves().is_empty(), |at| board.moves().contains(at)));
    mv.square().map_or(board.pass(), |square| board.play(square))
}

/// The final score that `pv` leads to, for the side that begins it.
fn replayed(board: Board, pv: &[Move]) -> Discs {
    let end = pv.iter().fold(board, |board, &mv| after(board, mv));
    assert!(end.moves().is_empty() && end.pass().moves().is_empty(), "{board:?} {pv:?}");
    if pv.len().is_multiple_of(2) { end.final_score() } else { -end.final_score() }
}

#[test]
fn a_wipe_out_is_proven_in_few_nodes() {
    let board =
        Board { mover: Bitboard(0x0010_3c1c_0e06_0400), opponent: Bitboard(0x0000_c0e0_f0f8_f8ff) };
    let found = search(&mut searcher(Simd::default(), 1), board, EXACT);
    assert_eq!((board.empties().len(), found.verdict), (23, Verdict::Proven(Discs::MIN)));
    assert!(found.nodes < 200_000, "{}", found.nodes);
}

#[test]
fn a_deep_midgame_search_of_a_wipe_out_stays_small() {
    let board =
        Board { mover: Bitboard(0x0010_3c1c_0e06_0400), opponent: Bitboard(0x0000_c0e0_f0f8_f8ff) };
    let plan = SearchPlan { depth: 12, exact_from: 0, best: 64, ..EXACT };
    let found = search(&mut searcher(Simd::default(), 1), board, plan);
    assert!(found.depth == 12 && found.nodes < 100_000, "{found:?}");
}

/// `ANTUMBRA_ENDINGS` sets how many endings to try.
#[test]
fn small_endings_agree_with_a_plain_search_on_every_path() {
    let count = std::env::var("ANTUMBRA_ENDINGS").map_or(650, |count| count.parse().unwrap());
    let mut searchers: Vec<_> = Simd::available().map(|simd| searcher(simd, 1)).collect();
    let mut rng = seeded(7);
    for round in 0..count {
        let board = match round % 2 {
            0 => played(&mut rng, round % 13).board(),
            _ => scattered(&mut rng, round % 13),
        };
        let expected = truth(board);
        for searcher in &mut searchers {
            let found = search(searcher, board, EXACT);
            assert_eq!(found.verdict, Verdict::Proven(expected), "{board:?}");
            assert_eq!(replayed(board, found.best().map_or(&[], |line| &line.pv)), expected);
        }
    }
}

/// An ending in which one side has mostly played to leave the other few moves.
fn rich_in_passes(rng: &mut impl Rng, empties: usize) -> Board {
    let (mut board, mut squeezes) = (Position::START.board(), rng.random_bool(0.5));
    while board.empties().len() > empties || board.is_over() {
        let children = board.moves().map(|square| board.play(square));
        let chosen = match squeezes && rng.random_bool(0.8) {
            true => children.min_by_key(|child| child.moves().len()),
            false => children.choose(rng),
        };
        board =
            if board.is_over() { Position::START.board() } else { chosen.unwrap_or(board.pass()) };
        squeezes = !squeezes;
    }
    board
}

/// `ANTUMBRA_ENDINGS` sets how many endings to try.
#[test]
fn deep_endings_agree_with_a_plain_search_after_selective_ones_have_filled_the_table() {
    let count = std::env::var("ANTUMBRA_ENDINGS").map_or(24, |count| count.parse().unwrap());
    let mut searchers = [1, 3].map(|threads| searcher(Simd::default(), threads));
    let (mut rng, mut passes) = (seeded(18), 0);
    for round in 0..count {
        let board = rich_in_passes(&mut rng, 15 + round % 4);
        let mut expected = None;
        for searcher in &mut searchers {
            // These depths reach the end selectively, at each confidence.
            for depth in 8..=12 {
                search(searcher, board, SearchPlan { depth, ..EXACT });
            }
            let found = search(searcher, board, EXACT);
            let score = found.verdict.exact().unwrap();
            let [low, high] = [-2, 2].map(|step| Discs::of((score.get() + step).clamp(-64, 64)));
            assert_eq!(
                score,
                *expected.get_or_insert_with(|| plain(board, low, high)),
                "{board:?}"
            );
            assert_eq!(replayed(board, &found.lines[0].pv), score);
            passes += found.lines[0].pv.iter().filter(|&&mv| mv == Move::Pass).count();
        }
    }
    assert!(passes > 2 * count, "{passes}");
}

#[test]
fn a_game_that_ends_inside_the_horizon_has_its_true_score() {
    let mut searcher = searcher(Simd::default(), 1);
    // White's e3 lets f4 take every disc.
    let board = crate::board::testing::after("d3c3b3d2e1d6d7").board();
    for depth in 2..=6 {
        let found = search(&mut searcher, board, SearchPlan { depth, best: 64, ..EXACT });
        let worst = found.lines.last().unwrap();
        assert_eq!((worst.mv, worst.verdict.eval()), ("e3".parse().unwrap(), -Eval::MAX));
    }
}

#[test]
fn several_moves_and_outcomes_are_scored_truly() {
    let (mut searcher, mut rng) = (searcher(Simd::default(), 1), seeded(8));
    for round in 0..120 {
        let board = played(&mut rng, 9).board();
        let mut scores: Vec<Discs> = board.moves().map(|at| -truth(board.play(at))).collect();
        scores.sort_by_key(|&score| -score);
        let (best, win_loss_draw) = (1 + round % 5, round % 2 == 0);
        let verdict = |score: Discs| match win_loss_draw {
            true => Verdict::Outcome(score.cmp(&Discs::ZERO)),
            false => Verdict::Proven(score),
        };
        let include = board.moves().last().map(Move::Play);
        let found =
            search(&mut searcher, board, SearchPlan { best, win_loss_draw, include, ..EXACT });
        for line in &found.lines {
            assert_eq!(line.verdict, verdict(-truth(after(board, line.mv))), "{board:?}");
        }
        for (at, &score) in scores.iter().enumerate().take(best) {
            assert_eq!(found.lines[at].verdict, verdict(score), "{board:?}");
        }
        assert!(include.is_none_or(|mv| found.lines.iter().any(|line| line.mv == mv)));
    }
}

#[test]
fn many_threads_and_a_tiny_table_change_no_exact_result() {
    let (mut alone, mut crowd) = (searcher(Simd::default(), 1), searcher(Simd::default(), 8));
    let mut rng = seeded(9);
    for _ in 0..12 {
        let board = played(&mut rng, 17).board();
        let (expected, found) =
            (search(&mut alone, board, EXACT), search(&mut crowd, board, EXACT));
        assert_eq!(found.verdict, expected.verdict, "{board:?}");
        assert_eq!(Some(replayed(board, &found.lines[0].pv)), expected.verdict.exact());
    }
}

#[test]
fn a_small_search_wakes_few_of_very_many_threads() {
    let (mut crowd, board) = (searcher(Simd::default(), 512), played(&mut seeded(19), 15).board());
    assert!(search(&mut crowd, board, EXACT).verdict.exact().is_some());
    // Idle, but spinning, they would take many seconds between them.
    assert!(crowd.helper_cpu().as_secs() < 2, "{:?}", crowd.helper_cpu());
}

#[test]
fn a_search_cut_short_has_a_legal_move_and_proves_nothing_false() {
    let (mut searcher, mut rng) = (searcher(Simd::default(), 1), seeded(10));
    for _ in 0..6 {
        let board = played(&mut rng, 17).board();
        let whole = search(&mut searcher, board, EXACT);
        for tenths in 0..10 {
            searcher.forget();
            let budget = Budget { nodes: Some(whole.nodes * tenths / 10), ..EXACT.budget };
            let found = search(&mut searcher, board, SearchPlan { budget, ..EXACT });
            after(board, found.lines[0].mv);
            assert!(found.verdict.exact().is_none() || found.verdict == whole.verdict);
            let result = whole.verdict.exact().unwrap();
            assert!((found.bounds.lower..=found.bounds.upper).contains(&result), "{board:?}");
            // What the aborted search left in the table must be true as well.
            assert_eq!(search(&mut searcher, board, EXACT).verdict, whole.verdict);
        }
    }
}

#[test]
fn a_solve_reports_true_bounds_before_it_ends() {
    let (mut searcher, mut rng) = (searcher(Simd::default(), 1), seeded(17));
    for round in 0..40 {
        let (board, mut heard) = (played(&mut rng, 10).board(), Vec::new());
        let plan = SearchPlan { report_bounds: true, win_loss_draw: round % 2 == 1, ..EXACT };
        searcher.search(board, plan, &Stop::new(), &mut |so_far| heard.push(so_far.bounds));
        let result = truth(board);
        assert!(heard.iter().all(|it| (it.lower..=it.upper).contains(&result)), "{board:?}");
        if !plan.win_loss_draw && !board.moves().is_empty() && result > Discs::MIN {
            assert_eq!(heard.last().map(|bounds| bounds.lower), Some(result), "{board:?}");
        }
    }
}

#[test]
fn after_forgetting_a_search_repeats_on_every_path() {
    let mut rng = seeded(11);
    let boards = [40, 22].map(|empties| played(&mut rng, empties).board());
    let plan = SearchPlan { budget: Budget { nodes: Some(60_000), ..EXACT.budget }, ..EXACT };
    let outline = |searcher: &mut Searcher| {
        searcher.forget();
        boards.map(|board| search(searcher, board, plan)).map(|found| (found.lines, found.nodes))
    };
    let mut first = searcher(Simd::default(), 1);
    let expected = outline(&mut first);
    assert_eq!(outline(&mut first), expected);
    for simd in Simd::available() {
        assert_eq!(outline(&mut searcher(simd, 1)), expected, "{simd}");
    }
}

#[test]
fn a_low_level_gains_nothing_from_an_earlier_deep_search() {
    let (mut searcher, board) = (searcher(Simd::default(), 1), played(&mut seeded(12), 40).board());
    let fresh = search(&mut searcher, board, SearchPlan { depth: 4, ..EXACT });
    search(&mut searcher, board, SearchPlan { depth: 10, best: 64, ..EXACT });
    assert_eq!(search(&mut searcher, board, SearchPlan { depth: 4, ..EXACT }).lines, fresh.lines);
}

#[test]
fn rivals_are_the_other_moves_above_the_floor() {
    let (mut searcher, mut rng, mut count) = (searcher(Simd::default(), 1), seeded(11), 0);
    for empties in 20..50 {
        let board = played(&mut rng, empties).board();
        if board.moves().is_empty() {
            continue;
        }
        searcher.with_datagen(|search| {
            let (best, score) = search.best(board, 2, Eval::ZERO);
            let floor = score - Eval::whole(6);
            let rivals = search.rivals(board, best, 2, floor);
            assert!(rivals.len() < board.moves().len() && rivals.iter().all(|&it| it > floor));
            // With another move set aside, the best is among the rivals.
            if let Some(other) = board.moves().find(|&square| square != best) {
                let rivals = search.rivals(board, other, 2, -Eval::MAX);
                assert!(rivals.contains(&score), "{board:?}");
            }
            count += rivals.len();
        });
    }
    assert!(count > 15, "{count}");
}

#[cfg(feature = "tune")]
#[test]
fn no_parameters_in_their_ranges_change_a_proof_or_break_a_search() {
    let (mut tuned, mut rng) = (searcher(Simd::default(), 1), seeded(21));
    let mut reference = searcher(Simd::default(), 1);
    for _ in 0..20 {
        for param in Param::ALL {
            let end = if rng.random() { i32::MIN } else { i32::MAX };
            tuned.params.set(param, end);
        }
        let ending = played(&mut rng, 16).board();
        let verdicts = [&mut tuned, &mut reference].map(|it| search(it, ending, EXACT).verdict);
        assert_eq!(verdicts[0], verdicts[1], "{:?}", tuned.params);
        let budget = Budget { nodes: Some(50_000), ..EXACT.budget };
        let board = played(&mut rng, 40).board();
        after(board, search(&mut tuned, board, SearchPlan { budget, ..EXACT }).lines[0].mv);
    }
}

#[test]
fn the_counters_put_every_node_in_a_tier() {
    let mut searcher = searcher(Simd::default(), 2);
    let found = search(&mut searcher, played(&mut seeded(22), 18).board(), EXACT);
    assert_eq!(searcher.counters.nodes(), found.nodes);
    let table = searcher.counters.to_string();
    let row = table.lines().find(|row| row.starts_with("shallow")).unwrap();
    let first_move = row.split_whitespace().nth(4).unwrap().trim_end_matches('%');
    assert!((70.0..100.0).contains(&first_move.parse::<f64>().unwrap()), "{table}");
}
