//! One game and its players, with the moves that can be redone.

use antumbra_core::board::{Color, IllegalMove, Move, Position, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::{Game, Turn};

/// Who plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Players {
    /// The person has this colour, and the machine has the other.
    Person(Color),
    /// Pass and play.
    Two,
}

impl Players {
    pub(super) fn machine(self) -> Option<Color> {
        match self {
            Players::Person(color) => Some(!color),
            Players::Two => None,
        }
    }
}

/// A game as it stands on the table. Forced passes are made at once, and moves are counted
/// without them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table {
    /// Every move, those that were taken back too.
    line: Game,
    /// The part of `line` that is on the board.
    game: Game,
    /// How many of the line's first moves were dealt, and are nobody's choice.
    pub(super) dealt: usize,
    pub(super) players: Players,
    pub(super) level: Level,
}

impl Table {
    pub(super) fn new(mut game: Game, players: Players, level: Level) -> Table {
        game.pass_if_forced();
        Table { line: game.clone(), game, dealt: 0, players, level }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// The game with the moves that can be redone.
    pub(super) fn line(&self) -> &Game {
        &self.line
    }

    pub(super) fn position(&self) -> Position {
        self.game.position()
    }

    /// The number of moves on the board.
    pub(super) fn played(&self) -> usize {
        self.game.squares().count()
    }

    /// The number of moves, with those that can be redone.
    pub(super) fn length(&self) -> usize {
        self.line.squares().count()
    }

    /// The last move that placed a disc, and the pass after it if there was one.
    pub(super) fn latest(&self) -> &[Turn] {
        let turns = self.game.turns();
        &turns[turns.iter().rposition(|turn| turn.mv != Move::Pass).unwrap_or(0)..]
    }

    /// Whether the game was played out. Looking back through it does not unfinish it.
    pub(super) fn is_finished(&self) -> bool {
        self.line.position().is_over()
    }

    pub(super) fn is_machines_turn(&self) -> bool {
        let position = self.position();
        !position.is_over() && self.players.machine() == Some(position.side_to_move())
    }

    /// Plays a move, in place of any that could have been redone.
    pub(super) fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        self.game.play(square.into())?;
        self.game.pass_if_forced();
        if self.played() <= self.dealt {
            self.dealt = 0;
        }
        self.line = self.game.clone();
        Ok(())
    }

    /// Shows the position after so many moves of the line, or after all of them.
    pub(super) fn goto(&mut self, moves: usize) {
        self.game = self.line.clone();
        self.game.truncate(self.line.turns_before(moves));
    }

    /// Where `undo` leads: to just before a person's last move.
    pub(super) fn previous(&self) -> Option<usize> {
        self.persons_moves().filter(|&moves| moves < self.played()).last()
    }

    /// Where `redo` leads: to a person's next turn, or the end of the line.
    pub(super) fn next(&self) -> Option<usize> {
        self.persons_moves().chain([self.length()]).find(|&moves| moves > self.played())
    }

    /// For each move of a person's, the number of moves before it.
    fn persons_moves(&self) -> impl Iterator<Item = usize> {
        let by_person =
            |(moves, (color, _))| (self.players.machine() != Some(color)).then_some(moves);
        self.line.squares().enumerate().filter_map(by_person)
    }
}
