//! What the page's script is given. `web/review/data.js` has the types.

use antumbra_core::board::{Color, Eval, Move, Position, Verdict};
use antumbra_core::engine::{Level, Query};
use antumbra_study::json::discs;
use antumbra_study::review::{GameHeader, Review, ReviewedMove, ReviewedPosition};
use antumbra_study::wording::count;
use serde_json::{Map, Value, json};

use crate::report::review::text;

/// How the positions were searched, for a reader who has never heard of levels.
pub(super) fn method(query: &Query) -> String {
    let level = query.level.map(|level| match level {
        Level::Depth(depth) => {
            format!("at level {depth}, which looks at least {} ahead", count(depth, "move"))
        }
        _ => "at level eclipse, which takes about a second".to_owned(),
    });
    let time = query.move_time.map(|time| count(time.as_secs_f64(), "second"));
    let bounds = [time, query.nodes.map(|nodes| count(nodes, "node"))];
    let bounds = bounds.into_iter().flatten().map(|bound| format!("for at most {bound}"));
    let limits = Vec::from_iter(level.into_iter().chain(bounds));
    format!("Antumbra searched each position {}.", limits.join(", and "))
}

pub(super) fn game(header: &GameHeader, review: &Review) -> Value {
    // A pass gets no step of its own: the next step mentions it.
    let is_step =
        |it: &&ReviewedPosition| !it.position.must_pass() || it.ply == review.game.turns().len();
    let steps: Vec<_> = review.positions.iter().filter(is_step).collect();
    let [black, white] = Color::BOTH.map(|color| {
        let step_of =
            |reviewed: &ReviewedMove| steps.iter().position(|step| step.ply == reviewed.ply);
        let total = review.total_loss(color);
        json!({
            "name": header.name(color),
            "loss": magnitude(total.discs, total.exact),
            "moves": review.moves_of(color).count(),
            "worst": Vec::from_iter(review.worst(color).into_iter().filter_map(step_of)),
        })
    });
    json!({
        "black": black,
        "white": white,
        "result": header.result,
        "earlyEnd": text::early_end(review.game.position()),
        "about": header.about(),
        "conclusions": text::conclusions(review),
        "steps": Vec::from_iter(steps.iter().map(|current| step(review, current))),
    })
}

/// One position that the page can show, with the move played in it.
fn step(review: &Review, current: &ReviewedPosition) -> Value {
    let (position, score) = (current.position, current.for_black());
    let options = current.lines.iter().filter(|line| line.mv != Move::Pass).map(|line| {
        let best = line.verdict.eval() >= current.verdict.eval();
        let moves = with_flips(position, &line.pv);
        (line.mv.to_string(), json!({"score": signed(line.verdict), "best": best, "line": moves}))
    });
    let previous = review.game.turns()[..current.ply].last();
    let lead = match score.eval() {
        Eval::ZERO => "Even".to_owned(),
        eval if eval > Eval::ZERO => format!("Black {}", signed(score)),
        _ => format!("White {}", signed(-score)),
    };
    json!({
        "board": position.to_string()[..64],
        "side": (!position.is_over()).then(|| position.side_to_move().name()),
        "passed": previous.is_some_and(|turn| turn.before.must_pass()),
        "mustPass": position.must_pass(),
        "score": discs(score.eval()),
        "lead": lead,
        "exact": score.exact().is_some(),
        "options": Map::from_iter(options),
        "played": review.moves.iter().find(|reviewed| reviewed.ply == current.ply).map(played),
    })
}

fn played(reviewed: &ReviewedMove) -> Value {
    json!({
        "number": reviewed.number,
        "square": reviewed.played.to_string(),
        "best": reviewed.best.mv.to_string(),
        "loss": magnitude(reviewed.loss.discs, reviewed.loss.exact),
        "discs": discs(reviewed.loss.discs),
        "mistake": reviewed.is_mistake(),
        "leavesBook": reviewed.leaves_book,
    })
}

/// A line as `f5e5 pass d6d5`: each move, and then the discs that it flips. The script knows no rules.
fn with_flips(mut position: Position, line: &[Move]) -> String {
    let moves = line.iter().map_while(|&mv| {
        let flips = mv.square().into_iter().flat_map(|square| position.flips(square));
        let text = flips.fold(mv.to_string(), |text, square| format!("{text}{square}"));
        position = position.play(mv).ok()?;
        Some(text)
    });
    Vec::from_iter(moves).join(" ")
}

/// A score as it fits on a square. Only an exact one has no decimal point.
fn signed(verdict: Verdict) -> String {
    let magnitude = magnitude(verdict.eval(), verdict.exact().is_some());
    match verdict.eval() {
        _ if matches!(magnitude.as_str(), "0" | "0.0") => magnitude,
        eval if eval > Eval::ZERO => format!("+{magnitude}"),
        _ => format!("\u{2212}{magnitude}"),
    }
}

/// The absolute value, with one decimal unless it is exact.
fn magnitude(eval: Eval, exact: bool) -> String {
    format!("{:.*}", usize::from(!exact), eval.discs().abs())
}
