//! Whose turn it is, when some controllers speak their passes and others leave them out.

use antumbra_core::board::{Color, IllegalMove, Move, Position};
use antumbra_core::game::{Game, Outcome};

/// A game whose history is the controller's commands, rather than its moves.
#[derive(Default)]
pub(super) struct GtpGame {
    game: Game,
    history: Vec<UndoEntry>,
}

/// One successful `play` or `genmove`.
struct UndoEntry {
    color: Color,
    /// The length of the game before it. It may have added a pass, a move, both or neither.
    turns: usize,
}

impl GtpGame {
    pub(super) fn new(start: Position) -> GtpGame {
        GtpGame { game: Game::new(start), history: Vec::new() }
    }

    /// The discs, and the colour to move. That colour may have to pass.
    pub(super) fn position(&self) -> Position {
        let position = self.game.position();
        self.history.last().map_or(position, |last| position.with_side_to_move(!last.color))
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    /// The position in which `color` would move, or `None` if it has no square to play.
    pub(super) fn position_for(&self, color: Color) -> Result<Option<Position>, IllegalMove> {
        let stuck = self.game.position().with_side_to_move(color).legal_squares().is_empty();
        (!stuck).then(|| self.game.position_for(color)).transpose()
    }

    /// Plays a move. A colour with no square may pass at any time, any number of times.
    pub(super) fn play(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let turns = self.game.turns().len();
        if mv != Move::Pass || self.position_for(color)?.is_some() {
            self.game.play_as(color, mv)?;
        } else {
            self.game.pass_if_forced();
        }
        self.history.push(UndoEntry { color, turns });
        Ok(())
    }

    /// Takes back one command, and says whether there was one.
    pub(super) fn undo(&mut self) -> bool {
        self.history.pop().map(|last| self.game.truncate(last.turns)).is_some()
    }
}
