//! Each kind of reason is checked square by square, with none of the coach's own code.

use std::collections::HashSet;
use std::mem::discriminant;
use std::num::NonZeroUsize;

use antumbra_core::board::testing::{played, seeded};
use antumbra_core::board::{Color, Move, Position, Square};
use antumbra_core::engine::{Engine, Level, Options, Query, Stop};
use rand::seq::IteratorRandom;

use super::*;

const CORNERS: [&str; 4] = ["a1", "h1", "a8", "h8"];

fn is_corner(mv: impl ToString) -> bool {
    CORNERS.contains(&&*mv.to_string())
}

fn touches(a: Square, b: Square) -> bool {
    a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row())) == 1
}

fn stable_discs(position: Position, color: Color) -> usize {
    let has = |column, row| position.disc_at(Square::at(column, row).unwrap()) == Some(color);
    let is_stable = |it: &Square| {
        let (x, y) = (it.column(), it.row());
        y % 7 == 0 && ((0..=x).all(|x| has(x, y)) || (x..8).all(|x| has(x, y)))
            || x % 7 == 0 && ((0..=y).all(|y| has(x, y)) || (y..8).all(|y| has(x, y)))
    };
    Square::ALL.into_iter().filter(is_stable).count()
}

/// Whether `reason` holds for a line. Numbers are those of the line played, or else of the better.
fn holds(reason: &Reason, before: Position, line: &[Move]) -> bool {
    let (me, square, after) =
        (before.side_to_move(), line[0].square().unwrap(), before.play(line[0]).unwrap());
    let is_mine =
        |column, row| Square::at(column, row).is_some_and(|it| after.disc_at(it) == Some(me));
    let by_empty_corner = |position: Position, square| {
        position.empties().any(|it| is_corner(it) && touches(it, square))
    };
    let is_x = ["b2", "g2", "b7", "g7"].contains(&&*square.to_string());
    match *reason {
        Reason::GivesUpCorner(_) => after.legal_squares().any(is_corner),
        Reason::MissesCorner => !is_corner(square),
        Reason::XSquare(_) => is_x && by_empty_corner(before, square),
        Reason::CSquare(_) => !is_x && by_empty_corner(before, square),
        Reason::Wedge(_) => after.legal_squares().any(|it| {
            let (x, y) = (it.column(), it.row());
            y % 7 == 0 && is_mine(x.wrapping_sub(1), y) && is_mine(x + 1, y)
                || x % 7 == 0 && is_mine(x, y.wrapping_sub(1)) && is_mine(x, y + 1)
        }),
        Reason::LosesCorner(_) => line.iter().skip(1).step_by(2).any(is_corner),
        Reason::Parity(_) => {
            let mut region = vec![square];
            while let Some(next) = before
                .empties()
                .find(|it| !region.contains(it) && region.iter().any(|&at| touches(at, *it)))
            {
                region.push(next);
            }
            region.len() % 2 == 0
        }
        Reason::Tempo { .. } => after.legal_squares().any(|it| !by_empty_corner(after, it)),
        Reason::LowMobility { moves, .. } => {
            after.play(line[1]).unwrap().legal_squares().len() <= moves.max(3)
        }
        Reason::OpponentMobility { moves, .. } => after.legal_squares().len() == moves,
        Reason::StableDiscs { discs, .. } => stable_discs(after, me) == discs,
        Reason::OpponentStableDiscs { discs, .. } => {
            stable_discs(after.play(line[1]).unwrap(), !me) == discs
        }
        Reason::Frontier { discs, .. } => {
            after.discs(me).filter(|&it| after.empties().any(|empty| touches(empty, it))).count()
                == discs
        }
    }
}

#[test]
fn every_kind_of_reason_is_true_of_the_move_played_and_false_of_the_better() {
    let (mut rng, mut kinds) = (seeded(5), HashSet::new());
    for round in 0..6000 {
        let before = played(&mut rng, 6 + round % 44);
        let [worse, better] = [(); 2].map(|()| {
            let mut position = before;
            Vec::from_iter((0..6).map_while(|_| {
                let mv = position.legal_moves().choose(&mut rng)?;
                position = position.play(mv).unwrap();
                Some(mv)
            }))
        });
        if let Some(reason) = Reason::between(before, &worse, &better) {
            assert!(
                holds(&reason, before, &worse) && !holds(&reason, before, &better),
                "{before} {reason:?}"
            );
            kinds.insert(discriminant(&reason));
        }
    }
    assert_eq!(kinds.len(), 13);
}

#[test]
fn most_remarks_on_games_between_low_levels_give_a_reason() {
    let options =
        Options { threads: NonZeroUsize::MIN, hash_mb: 4, seed: Some(1), ..Options::default() };
    let (mut engine, stop) = (Engine::new(&options).unwrap(), Stop::new());
    let levels = [Level::Dawn, Level::Novice(2), Level::Dusk, Level::Skill(1), Level::Skill(3)];
    let (mut remarks, mut reasons, mut praised) = (0, 0, 0);
    for game in 0..20 {
        let mut position = Position::START;
        while !position.is_over() {
            let level =
                levels[if position.side_to_move() == Color::Black { game % 5 } else { game / 4 }];
            let mv = engine.choose(position, &Query::at(level), &stop, |_| {}).mv;
            if let Some(square) = mv.square() {
                match remark(
                    position,
                    square,
                    &engine.analyze(position, &query(square), &stop, |_| {}),
                ) {
                    Some(Remark::Mistake(it)) => {
                        remarks += 1;
                        reasons += usize::from(it.reason.is_some());
                    }
                    Some(Remark::WellFound(_)) => praised += 1,
                    None => {}
                }
            }
            position = position.play(mv).unwrap();
        }
    }
    println!("{reasons} of {remarks} remarks give a reason, and {praised} moves were well found");
    assert!(100 * reasons >= 70 * remarks && remarks > 100 && praised > 0);
}
