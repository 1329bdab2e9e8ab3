//! The fixed pages. Each fits a screen of 80 by 24.

pub(super) const HELP: &str = "\
Type a square, such as d3, to play there. Paste moves or a game to load it.
  undo, redo      take back your last move, or play it again
  goto N          show the game after N moves; goto 0 is the start
  hint [N]        the best moves, with their scores and lines
  moves, board    the legal moves; the board again
  square d3       read out a square; also row 4 and column d
  history         the moves so far, ready to paste elsewhere
  review          where the game was won and lost
  go              let the machine play this move
  swap            change sides with the machine
  resign          give up the game
  level [LEVEL]   show or change the machine's level
  new [WHO]       a new game, as black, white or two (pass and play)
  games           list the saved games; resume [N] goes back to one
  save FILE       write the game as .ggf, .pgn, .sgf, .obf or .txt
  load FILE [N]   read a file's first game, or game N
  settings        show the settings; NAME VALUE changes one, as in coach on
  rules, tutorial how to play, and how to play well: to read, or to try
  help study      why, eval, variations, return, comment, puzzles and drill
  help, quit      this page; leave (the game is saved after every move)";

pub(super) const STUDY: &str = "\
A move played in an earlier position starts a variation. The game is kept.
  try d3          start one here, even at the end of the game
  return          go back to the game
  keep            make this variation the game
  drop            remove this variation, and go back to the game
  variations      list them; variation N shows one
  next            go forward one move
  comment [TEXT]  show or set this move's comment; comment - removes it

  why [MOVE]      explain your last move, a square, or a move by its number
  eval on         score every legal move after each step
  coach on        hear why a move lost much, in time to take it back

  puzzles         find the moves that you missed in your games
  drill [OPENING] practise the book's moves, as in drill white tiger
  drill FILE      practise your own lines; misses come back on later days
  tutorial        learn the rules and the tips on the board
In these, hint gives the answer, next skips, and stop returns to the game.";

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

pub(super) const LEVELS: &str = "  dawn            plays at random (also: easy)
  novice1         just above dawn, rising to novice3
  dusk            likes corners and edges, and never looks ahead (also: normal)
  skill1          just above dusk, rising in even steps to skill10
  eclipse         full strength, about a second a move (also: hard)
  adaptive        a step up after each win, and down after each loss
  1 to 60         looks that many moves ahead";
