//! The start position of a new game.

use antumbra_core::board::{Bitboard, Color, Position, Square};

use super::state::Players;

/// The corners of a handicap, in the order in which they are given.
const HANDICAP_CORNERS: [Square; 4] = [Square::A1, Square::H8, Square::H1, Square::A8];

/// How each new game of a session starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StartOptions {
    /// Black begins on d4 and e5.
    pub mirrored: bool,
    /// The first moves are given: a random line that favours neither side.
    pub random: bool,
    /// The number of corners that the person is given.
    pub handicap: usize,
    /// Who has the handicap in pass and play; by default, Black.
    pub color: Option<Color>,
}

impl StartOptions {
    /// The start position. Black moves first, even with a handicap.
    pub(super) fn position(self, players: Players) -> Position {
        let mut discs = Color::BOTH.map(|color| Position::START.discs(color));
        if self.mirrored {
            discs.reverse();
        }
        let favoured = players.person().or(self.color).unwrap_or(Color::Black);
        discs[favoured.index()] |=
            HANDICAP_CORNERS.into_iter().take(self.handicap).collect::<Bitboard>();
        Position::new(discs[0], discs[1], Color::Black).unwrap_or(Position::START)
    }
}
