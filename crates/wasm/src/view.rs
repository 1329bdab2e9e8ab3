//! All that a page needs to draw a game. `web/app/core/types.ts` has the same types.

use antumbra_core::board::{Color, Move, Position};
use antumbra_core::book::names;
use antumbra_core::game::{Game, Turn};
use antumbra_study::session::{Command, GameState};
use serde_json::{Value, json};

use crate::text::Text;

pub(crate) fn turns(turns: &[Turn]) -> Value {
    let turn = |turn: &Turn| {
        let flips = turn.mv.square().into_iter().flat_map(|square| turn.before.flips(square));
        json!({"color": Text(turn.before.side_to_move()), "move": Text(turn.mv), "flips": Vec::from_iter(flips.map(Text))})
    };
    turns.iter().map(turn).collect()
}

fn by_color(value: impl Fn(Color) -> Value) -> Value {
    json!({"black": value(Color::Black), "white": value(Color::White)})
}

fn result(state: &GameState) -> Option<Value> {
    let resigned = state.resigner().map(|loser| json!({"winner": Text(!loser), "resigned": true}));
    resigned.or(state.game().outcome().map(|outcome| {
        json!({"winner": outcome.winner().map(Text), "points": by_color(|color| outcome.points(color).into())})
    }))
}

/// Each move of the line, with the others that the tree has in its place.
fn line(state: &GameState) -> Value {
    let path = state.line().path();
    let step = |(at, (color, square))| {
        let branches = state.tree().get(&path[..at]).map_or(&[][..], |node| node.branches());
        let others = branches.iter().filter(|it| it.0 != square).map(|it| Text(it.0));
        let has_comment = state.tree().get(&path[..=at]).is_some_and(|it| !it.comment().is_empty());
        json!({"square": Text(square), "color": Text(color), "others": Vec::from_iter(others), "hasComment": has_comment})
    };
    state.line().squares().enumerate().map(step).collect()
}

pub(crate) fn game(state: &GameState) -> Value {
    let (position, text) = (state.position(), |game: &Game| json!(Text(game.clone())));
    let legal = position.legal_squares().filter(|_| !state.is_over()).map(Text);
    let variation = |it: antumbra_study::session::Variation| json!({"from": it.shared, "moves": Vec::from_iter(it.path[it.shared..].iter().copied().map(Text))});
    json!({
        "discs": position.to_string()[..64],
        "startDiscs": Position::START.to_string()[..64],
        "side": Text(position.side_to_move()),
        "counts": by_color(|color| position.discs(color).len().into()),
        "legal": Vec::from_iter(legal),
        "lastMove": state.last_turns().first().and_then(|turn| turn.mv.square()).map(Text),
        "hasPassed": state.last_turns().iter().any(|turn| turn.mv == Move::Pass),
        "result": result(state),
        "person": state.players.person().map(Text),
        "isMachinesTurn": state.is_machines_turn(),
        "level": Text(state.level()),
        "chosenLevel": Text(state.chosen_level()),
        "names": by_color(|color| state.attribution().and_then(|it| it.name(color)).into()),
        "opening": names::of_game(state.game()),
        "played": state.played(),
        "line": line(state),
        "branchPoint": state.branch_point(),
        "variations": Vec::from_iter(state.variations().into_iter().map(variation)),
        "comment": state.comment(),
        "maxComment": Command::MAX_COMMENT,
        "canUndo": state.undo_target().is_some(),
        "canRedo": state.redo_target().is_some(),
        "texts": {"board": text(state.game()), "line": text(state.line()), "main": text(state.main())},
    })
}
