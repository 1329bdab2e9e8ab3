//! The moves of a game, and the one place that decides about passes.

use super::outcome::Outcome;
use crate::board::{Color, IllegalMove, Move, Position, Square};

/// One move of a game, with the position that it was played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The position before the move. Its side to move played it.
    pub before: Position,
    /// The move.
    pub mv: Move,
}

/// A start position and the legal moves played from it.
///
/// The history always holds every pass, explicit or inferred, so the sides strictly alternate.
/// A refused move changes nothing.
///
/// ```
/// # use antumbra_core as antumbra;
/// use antumbra::game::Game;
///
/// let mut game = Game::default();
/// for square in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"] {
///     game.play(square.parse()?)?;
/// }
/// assert_eq!(game.outcome().map(|outcome| outcome.to_string()).as_deref(), Some("64-0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    turns: Vec<Turn>,
    position: Position,
}

/// A game from the standard start.
impl Default for Game {
    fn default() -> Game {
        Game::new(Position::START)
    }
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { turns: Vec::new(), position: start }
    }

    /// The position before the first move.
    pub fn start(&self) -> Position {
        self.turns.first().map_or(self.position, |turn| turn.before)
    }

    /// The position after the last move. Its side to move may have to pass.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Every move so far, passes included.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The start, and the position after each turn.
    #[doc(hidden)]
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> {
        self.turns.iter().map(|turn| turn.before).chain([self.position])
    }

    /// The moves that placed a disc, each with its mover. These are what people number.
    #[doc(hidden)]
    pub fn squares(&self) -> impl Iterator<Item = (Color, Square)> {
        self.turns.iter().filter_map(|turn| Some((turn.before.side_to_move(), turn.mv.square()?)))
    }

    /// How many of the first `turns` placed a disc.
    #[doc(hidden)]
    pub fn moves_before(&self, turns: usize) -> usize {
        self.turns.iter().take(turns).filter(|turn| turn.mv != Move::Pass).count()
    }

    /// How many turns hold the first `moves` discs placed, and any pass after them.
    #[doc(hidden)]
    pub fn turns_before(&self, moves: usize) -> usize {
        let mut placed = (0..self.turns.len()).filter(|&at| self.turns[at].mv != Move::Pass);
        placed.nth(moves).unwrap_or(self.turns.len())
    }

    /// The squares played, which name its last node in a tree of moves.
    #[doc(hidden)]
    pub fn path(&self) -> Vec<Square> {
        self.squares().map(|(_, square)| square).collect()
    }

    /// The game of these squares from `start`, as far as they are legal, with any pass that is then forced.
    #[doc(hidden)]
    pub fn along(start: Position, path: &[Square]) -> Game {
        let mut game = Game::new(start);
        let _ = path.iter().try_for_each(|&square| game.play(square.into()));
        game.pass_if_forced();
        game
    }

    /// The result, once neither side can move.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self.position)
    }

    /// Plays the next move. If it is a square and the side to move has none, a pass is inferred
    /// and the square goes to the other side.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let side = self.position.side_to_move();
        // A pass is rare, so it is looked for only when the move fails.
        self.play_as(side, mv).or_else(|refusal| {
            match mv != Move::Pass && self.position.must_pass() {
                true => self.play_as(!side, mv),
                false => Err(refusal),
            }
        })
    }

    /// Plays a move for a named colour, inferring the other side's pass if that is forced.
    pub fn play_as(&mut self, color: Color, mv: Move) -> Result<(), IllegalMove> {
        let before = self.position_for(color)?;
        let after = before.play(mv)?;
        if before != self.position {
            self.turns.push(Turn { before: self.position, mv: Move::Pass });
        }
        self.turns.push(Turn { before, mv });
        self.position = after;
        Ok(())
    }

    /// The position in which `color` would move next: this one, or the one after a forced pass.
    #[doc(hidden)]
    pub fn position_for(&self, color: Color) -> Result<Position, IllegalMove> {
        if color == self.position.side_to_move() {
            return Ok(self.position);
        }
        self.position.play(Move::Pass).map_err(|refusal| match refusal {
            IllegalMove::NeedlessPass => IllegalMove::OutOfTurn(color),
            other => other,
        })
    }

    /// Plays a pass if one is forced, and says whether it did.
    pub fn pass_if_forced(&mut self) -> bool {
        self.play(Move::Pass).is_ok()
    }

    /// Takes back the last move or pass, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.position = turn.before;
        Some(turn)
    }

    /// Takes back moves until at most `turns` are left.
    pub fn truncate(&mut self, turns: usize) {
        while self.turns.len() > turns {
            self.undo();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::board::testing::after;

    const WHITE_MUST_PASS: &str =
        "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3";

    #[test]
    fn an_explicit_and_an_omitted_pass_give_the_same_game() {
        let mut omitted = Game::new(after(WHITE_MUST_PASS));
        let mut explicit = omitted.clone();
        omitted.play(Square::G4.into()).unwrap();
        assert!(explicit.pass_if_forced());
        explicit.play(Square::G4.into()).unwrap();
        assert_eq!(omitted, explicit);
        assert_eq!(omitted.turns()[1].before.side_to_move(), Color::Black);
    }

    #[test]
    fn a_refused_move_does_not_leave_its_inferred_pass_behind() {
        let mut game = Game::new(after(WHITE_MUST_PASS));
        assert_eq!(game.play(Square::D4.into()), Err(IllegalMove::Taken(Square::D4)));
        assert_eq!(game, Game::new(after(WHITE_MUST_PASS)));
    }

    #[test]
    fn a_side_cannot_move_out_of_turn_or_pass_by_choice() {
        let mut game = Game::default();
        let refusal = game.play_as(Color::White, Square::F4.into());
        assert_eq!(refusal, Err(IllegalMove::OutOfTurn(Color::White)));
        assert!(!game.pass_if_forced());
        assert_eq!(game, Game::default());
    }
}
