//! A game together with what its file says about it.

use std::time::Duration;

use crate::board::{Color, Discs, Eval, Move};
use crate::game::{Game, MoveTree, TimeControl};

/// A game and what is known about it. A position is a game with no moves.
///
/// Pairs hold Black's value, then White's, as [`Color::index`] counts. Text comes from the file
/// and may hold anything.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The start position and the moves, all legal.
    pub game: Game,
    /// The players' names.
    pub players: [Option<String>; 2],
    /// The players' ratings.
    pub ratings: [Option<f64>; 2],
    /// When the game was played, as its file spells it.
    pub date: Option<String>,
    /// The tournament.
    pub event: Option<String>,
    /// The round of the tournament.
    pub round: Option<String>,
    /// The server, program or town: free text, which GGF, PGN and SGF all keep.
    pub place: Option<String>,
    /// How a game ended that was not played out. For one that was, see [`Game::outcome`].
    pub ending: Option<Ending>,
    /// The time that each side was given.
    pub time_controls: [Option<TimeControl>; 2],
    /// A note for each of [`Game::turns`], passes included. It may stop short.
    pub notes: Vec<Note>,
    /// The exact scores that OBF lists for moves in the last position, for the side to move.
    pub move_scores: Vec<(Move, Discs)>,
    /// How many of the first moves were given rather than chosen: 8 if a tag says XOT, else 0.
    pub given_moves: usize,
    /// From WTHOR: a number of empties, and Black's margin under perfect play from there.
    pub perfect_play: Option<(usize, Discs)>,
    /// The turns whose passes an SGF file wrote out, which GTP counts as moves.
    #[doc(hidden)]
    pub spoken_passes: Vec<usize>,
    /// The variations and comments of PGN and SGF, with the game itself. Empty if there are none.
    #[doc(hidden)]
    pub tree: MoveTree,
    /// The tags that no other field holds. Only the format that they came from writes them.
    pub(super) other_tags: Vec<OtherTag>,
    /// Why a variation is cut short, until the reader has warned of it.
    pub(super) variation_fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TagFormat {
    Ggf,
    Pgn,
    Sgf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct OtherTag {
    format: TagFormat,
    name: String,
    value: String,
}

impl Record {
    /// The number of moves in an XOT opening.
    pub(super) const XOT_MOVES: usize = 8;

    /// A record that holds only a game.
    pub fn new(game: Game) -> Record {
        Record { game, ..Record::default() }
    }

    /// The name of one side's player.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.players[color.index()].as_deref()
    }

    /// The note on the turn at this index of [`Game::turns`]; an empty one if there is none.
    pub fn note(&self, turn: usize) -> Note {
        self.notes.get(turn).copied().unwrap_or_default()
    }

    /// Attaches a note to the latest turn, if there is one.
    pub fn annotate(&mut self, note: Note) {
        let Some(turn) = self.game.turns().len().checked_sub(1) else { return };
        self.notes.truncate(turn);
        if note != Note::default() {
            self.notes.resize(turn, Note::default());
            self.notes.push(note);
        }
    }

    /// The result: from the board if the game was played out, and otherwise as recorded.
    pub fn result(&self) -> Option<Ending> {
        let played_out = self.game.outcome().map(|outcome| outcome.margin(Color::Black));
        played_out.map(Ending::by_margin).or(self.ending)
    }

    /// Keeps `tree`, if it has more than the game.
    #[doc(hidden)]
    pub fn set_tree(&mut self, mut tree: MoveTree) {
        let path = self.game.path();
        tree.promote(&path);
        self.tree = if tree == MoveTree::of(&path) { MoveTree::default() } else { tree };
    }

    /// The tree, with the game as its main line.
    #[doc(hidden)]
    pub fn whole_tree(&self) -> MoveTree {
        let mut tree = self.tree.clone();
        tree.promote(&self.game.path());
        tree
    }

    pub(super) fn keep_tag(&mut self, format: TagFormat, name: &str, value: &str) {
        self.other_tags.push(OtherTag { format, name: name.to_owned(), value: value.to_owned() });
    }

    /// The names and values that were kept from `format`.
    pub(super) fn kept_tags(&self, format: TagFormat) -> impl Iterator<Item = (&str, &str)> {
        let tags = self.other_tags.iter().filter(move |tag| tag.format == format);
        tags.map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// Keeps what a tag says about the result, unless the board already tells.
    pub(super) fn set_ending(&mut self, ending: Option<Ending>) {
        self.ending = ending.filter(|_| !self.game.position().is_over());
    }
}

/// What a record says about one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The mover's own evaluation, from the mover's side.
    pub eval: Option<Eval>,
    /// The time that the move took.
    pub time: Option<Duration>,
}

impl Note {
    /// A note with an evaluation, a time, both or neither.
    pub fn new(eval: Option<Eval>, time: Option<Duration>) -> Note {
        Note { eval, time }
    }
}

/// The result of a game, as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The winner, or `None` for a draw.
    pub winner: Option<Color>,
    /// Black's margin.
    pub margin: Option<Discs>,
    /// Why play stopped early.
    pub reason: Option<Reason>,
}

impl Ending {
    /// A win before the end of the game, with no margin.
    pub fn win(winner: Color, reason: Reason) -> Ending {
        Ending { winner: Some(winner), margin: None, reason: Some(reason) }
    }

    /// Whether `side` won, drew or lost.
    #[doc(hidden)]
    pub fn outcome_for(self, side: Color) -> std::cmp::Ordering {
        (self.winner == Some(side)).cmp(&(self.winner == Some(!side)))
    }

    /// The result that gives Black this margin.
    pub fn by_margin(margin: Discs) -> Ending {
        let leader = if margin > Discs::ZERO { Color::Black } else { Color::White };
        let winner = (margin != Discs::ZERO).then_some(leader);
        Ending { winner, margin: Some(margin), reason: None }
    }
}

/// Why a game stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The loser broke a rule or left. GGF writes this as a resignation.
    Forfeit,
    /// The players agreed on the result.
    Agreement,
}
