//! The coach: a word after a move that loses much.

use antumbra_core::board::{Bitboard, Eval, Move, Position, Square};
use antumbra_core::engine::{Analysis, Level, Query};
use antumbra_study::wording::count;

/// The least loss that is worth a remark.
const MUCH: Eval = Eval::whole(6);
/// The most moves that count as few.
const FEW: usize = 3;

/// A search that is quick enough to follow every move.
pub(super) fn query(played: Square) -> Query {
    Query { include: Some(played.into()), exact_from: 14, ..Query::at(Level::Depth(8)) }
}

/// The remark on playing `played` in `before`, if the analysis of that position calls for one.
pub(super) fn remark(before: Position, played: Square, analysis: &Analysis) -> Option<String> {
    let best = analysis.best()?;
    let line = analysis.lines.iter().find(|line| line.mv == Move::Play(played))?;
    let loss = best.verdict.eval() - line.verdict.eval();
    if loss < MUCH {
        return None;
    }
    let exact = best.verdict.exact().and(line.verdict.exact()).is_some();
    let amount = format!("{}{:.0} discs", if exact { "" } else { "about " }, loss.discs());
    let reason = reason(before, &line.pv, &best.pv).map(|reason| format!(": {reason}"));
    Some(format!(
        "Coach: {played} lost {amount}{}. {} was better.",
        reason.unwrap_or_default(),
        best.mv
    ))
}

/// Something bad that is true of the line played and not of the best line.
fn reason(before: Position, played: &[Move], best: &[Move]) -> Option<String> {
    let [after, after_best] = [played, best].map(|line| before.play(*line.first()?).ok());
    let (after, after_best) = (after?, after_best?);
    let corners = |position: Position| position.legal_squares() & Bitboard::CORNERS;
    let is_corner = |mv: Move| mv.square().is_some_and(|square| Bitboard::CORNERS.contains(square));
    if let Some(corner) = (corners(after) & !corners(after_best)).first() {
        return Some(format!("it gives up the corner {corner}"));
    }
    if is_corner(best[0]) && !is_corner(played[0]) {
        return Some("it passes up a corner".to_owned());
    }
    let left = |after: Position, line: &[Move]| {
        let replied = after.play(*line.get(1)?).ok()?;
        (!replied.is_over()).then(|| replied.legal_squares().len())
    };
    if let Some((few, more)) = left(after, played).zip(left(after_best, best))
        && few <= FEW
        && more >= few + 2
    {
        let moves =
            if few == 0 { "no move".into() } else { format!("only {}", count(few, "move")) };
        return Some(format!("the best reply, {}, leaves you {moves}", played[1]));
    }
    let [many, fewer] = [after, after_best].map(|position| position.legal_squares().len());
    (many >= fewer + 4).then(|| format!("it gives your opponent {many} moves instead of {fewer}"))
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;

    use super::*;
    use antumbra_core::board::testing::{played, seeded};

    #[test]
    fn every_reason_is_true_of_the_board() {
        let mut rng = seeded(5);
        let mut seen = [0; 4];
        for round in 0..3000 {
            let before = played(&mut rng, 8 + round % 40);
            let mut line = || {
                let first = before.legal_squares().choose(&mut rng)?;
                let after = before.play(first.into()).unwrap();
                let reply = after.legal_squares().choose(&mut rng)?;
                Some((after, [Move::Play(first), Move::Play(reply)]))
            };
            let (Some((after, mine)), Some((other, best))) = (line(), line()) else { continue };
            let Some(text) = reason(before, &mine, &best) else { continue };
            if let Some(corner) = text.strip_prefix("it gives up the corner ") {
                let corner = corner.parse().unwrap();
                assert!(after.play(corner).is_ok() && other.play(corner).is_err(), "{before}");
                seen[0] += 1;
            } else if text == "it passes up a corner" {
                assert!(["a1", "h1", "a8", "h8"].contains(&&*best[0].to_string()), "{before}");
                seen[1] += 1;
            } else if text.contains("leaves you") {
                let left = after.play(mine[1]).unwrap().legal_squares().len();
                let said = if left == 0 { "no move".into() } else { format!("only {left} move") };
                assert!(text.contains(&said), "{before} {text}");
                seen[2] += 1;
            } else {
                assert!(
                    text.contains(&format!(" {} moves", after.legal_squares().len())),
                    "{text}"
                );
                seen[3] += 1;
            }
        }
        assert!(seen.iter().all(|&times| times > 0), "{seen:?}");
    }
}
