//! The fixed pages. Each fits a screen of 80 by 24.

use antumbra_study::settings::SettingKey;

pub(super) const HELP: &str = "\
Type a square, such as d3, to play there. Paste moves or a game to load it.
  undo, redo      take back your last move, or play it again
  goto N          show the game after N moves; goto 0 is the start
  hint [N]        the best moves, with their scores
  moves           the legal moves
  board           show the board again
  square d3       read out a square; also row 4 and column d
  history         the moves so far, ready to paste elsewhere
  review          where the game was won and lost
  drill [OPENING] practise the book's moves, as in drill white tiger
  go              let the machine play this move
  swap            change sides with the machine
  resign          give up the game
  level [LEVEL]   show or change the machine's level
  new [WHO]       a new game, as black, white or two (pass and play)
  games           list the saved games; resume [N] goes back to one
  save FILE       write the game as .ggf, .pgn, .sgf, .obf or .txt
  load FILE       read a game from a file
  settings        show the settings; NAME VALUE changes one, as in coach on
  rules           how to play, and how to play well
  help, quit      this page; leave (the game is saved after every move)";

pub(super) const RULES: &str = "\
The rules
  Black, also called Sol (the sun), moves first. White is Luna (the moon).
  Put a disc on an empty square so that it traps a straight line of opposing
  discs, across, down or diagonally, against another disc of yours. Every
  trapped disc flips to your side. A move must flip at least one.
  With no such move you pass, and only then. The game ends when neither side
  can move. The side with more discs wins, and scores any empty squares too.

Strategy tips
  Corners can never be flipped, and discs built out from one are safe too.
  The squares beside an empty corner often give it away, the diagonal ones
    (b2, g2, b7, g7) most of all. Stay off them while you can.
  Edges are hard to flip, but leave no gap for your opponent to wedge into.
  Mobility matters more than the disc count until near the end. Flip few
    discs and stay in the middle, so that your opponent runs out of good moves.
  Plan ahead: before you move, look for the best reply that it would allow.";

pub(super) const LEVELS: &str = "\
  dawn            plays at random (also: easy)
  dusk            likes corners and edges, and never looks ahead (also: normal)
  skill1          just above dusk, rising in even steps to skill10
  eclipse         full strength, about a second a move (also: hard)
  1 to 60         looks that many moves ahead";

/// What a setting does.
pub(super) fn setting(key: SettingKey) -> &'static str {
    match key {
        SettingKey::Level => "dawn, dusk, skill1 to skill10, eclipse, or 1 to 60",
        SettingKey::Marks => "mark the squares where you can play",
        SettingKey::Sound => "ring the terminal's bell when it is your turn",
        SettingKey::Theme => "celestial (sun and moon) or classic (black and white)",
        SettingKey::ScreenReader => "words only: no drawing, colour or cursor movement",
        SettingKey::Coach => "name the better move after one that loses much",
    }
}
