//! GTP's framing and commands.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{self as chars, alpha1, digit1, space0, space1};
use nom::combinator::{all_consuming, eof, opt, peek, recognize, value, verify};
use nom::number::complete::recognize_float;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::Failure;
use crate::protocol::inbox::{Inbound, Reading, Signal};
use crate::system::lines::Line;
use antumbra_core::board::{Color, Move};
use antumbra_core::engine::Level;
use antumbra_core::record::caseless;

/// Longer than any path that a system opens.
const LONGEST_WORD: usize = 4096;

/// One line that is owed a response.
#[derive(Debug, PartialEq)]
pub(in crate::protocol) struct Call {
    pub(super) id: Option<u64>,
    pub(super) command: Result<Command, Failure>,
}

#[cfg(any(test, fuzzing))]
impl Call {
    pub(in crate::protocol) fn reads_a_file(&self) -> bool {
        matches!(self.command, Ok(Command::Do(Order::LoadSgf(..))))
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    /// One whose answer never varies.
    Say(&'static str),
    Do(Order),
    ListCommands,
    GenMove(Color),
    RegGenMove(Color),
    FinalScore,
    ShowBoard,
    #[cfg(unix)]
    CpuTime,
    Hints(Option<usize>),
    RulesBoard,
    RulesSideToMove,
    RulesLegalMoves,
    RulesFinalResult,
    RulesCapturedCount,
}

/// A command whose success is empty.
#[derive(Debug, PartialEq)]
pub(super) enum Order {
    Quit,
    ClearBoard,
    Play(Color, Move),
    Undo,
    LoadSgf(PathBuf, Option<u64>),
    TimeSettings { main: Duration, period: Duration, moves: u32 },
    TimeLeft { color: Color, time: Duration, moves: u32 },
    SetLevel(Level),
}

type Parsed = Result<Command, Failure>;

/// Reads the arguments of one command.
type Grammar = fn(&str) -> Parsed;

/// Every command, in the order of `list_commands`.
pub(super) const COMMANDS: &[(&str, Grammar)] = &[
    ("protocol_version", |text| bare(text, Command::Say("2"))),
    ("name", |text| bare(text, Command::Say("Antumbra"))),
    ("version", |text| bare(text, Command::Say(env!("CARGO_PKG_VERSION")))),
    ("known_command", known_command),
    ("list_commands", |text| bare(text, Command::ListCommands)),
    ("quit", |text| bare(text, Command::Do(Order::Quit))),
    ("list_games", |text| bare(text, Command::Say("Othello"))),
    ("set_game", set_game),
    ("boardsize", boardsize),
    ("clear_board", |text| bare(text, Command::Do(Order::ClearBoard))),
    ("komi", |text| arguments(text, word(recognize_float)).map(|_| Command::Say(""))),
    ("play", play),
    ("genmove", |text| arguments(text, color).map(Command::GenMove)),
    ("reg_genmove", |text| arguments(text, color).map(Command::RegGenMove)),
    ("undo", |text| bare(text, Command::Do(Order::Undo))),
    ("final_score", |text| bare(text, Command::FinalScore)),
    ("showboard", |text| bare(text, Command::ShowBoard)),
    ("loadsgf", loadsgf),
    ("time_settings", time_settings),
    ("time_left", time_left),
    #[cfg(unix)]
    ("cputime", |text| bare(text, Command::CpuTime)),
    ("set_level", set_level),
    ("antumbra-hints", |text| arguments(text, opt(word(chars::usize))).map(Command::Hints)),
    ("gogui-analyze_commands", |text| bare(text, Command::Say(super::gogui::ANALYZE_COMMANDS))),
    ("gogui-interrupt", |text| bare(text, Command::Say(""))),
    ("gogui-rules_game_id", |text| bare(text, Command::Say("Othello"))),
    ("gogui-rules_board_size", |text| bare(text, Command::Say("8"))),
    ("gogui-rules_board", |text| bare(text, Command::RulesBoard)),
    ("gogui-rules_side_to_move", |text| bare(text, Command::RulesSideToMove)),
    ("gogui-rules_legal_moves", |text| bare(text, Command::RulesLegalMoves)),
    ("gogui-rules_final_result", |text| bare(text, Command::RulesFinalResult)),
    ("gogui-rules_captured_count", |text| bare(text, Command::RulesCapturedCount)),
];

impl Inbound for Call {
    const GRACE: Option<Duration> = None;

    fn read(line: &Line) -> Reading<Call> {
        if is_filler(line) {
            let interrupts = line.text().split_whitespace().eq(["#", "interrupt"]);
            return Reading { command: None, signal: interrupts.then_some(Signal::Cancel) };
        }
        let text = preprocessed(line);
        let (id, name, rest) = split(&text);
        let command = match (line, grammar(name)) {
            (Line::TooLong(_), _) => Err(Failure::LineTooLong),
            (_, Some(grammar)) => grammar(rest),
            (_, None) => Err(Failure::UnknownCommand),
        };
        Reading { command: Some(Call { id, command }), signal: None }
    }
}

/// Whether a line is blank or only a comment, and so gets no response.
pub(in crate::protocol) fn is_filler(line: &Line) -> bool {
    let rest_is_known = matches!(line, Line::Whole(_)) || line.text().contains('#');
    rest_is_known && preprocessed(line).bytes().all(|byte| byte == b' ')
}

/// Whether only a GTP controller would open with this line. A person might type `undo`.
pub(in crate::protocol) fn opens_with(line: &Line) -> bool {
    let text = preprocessed(line);
    let (id, name, _) = split(&text);
    let extension = ["gogui-", "kgs-", "lz-"].iter().any(|prefix| name.starts_with(prefix));
    id.is_some() || extension || (name != "undo" && grammar(name).is_some())
}

/// The line without its comment and control characters.
fn preprocessed(line: &Line) -> String {
    let kept = line.text().chars().take_while(|&c| c != '#');
    kept.map(|c| if c == '\t' { ' ' } else { c }).filter(|c| !c.is_ascii_control()).collect()
}

/// The id, the command's name, and its arguments.
fn split(text: &str) -> (Option<u64>, &str, &str) {
    let head = (opt(word(chars::u64)), opt(any_word)).parse(text);
    head.map_or((None, "", text), |(rest, (id, name))| (id, name.unwrap_or_default(), rest))
}

fn grammar(name: &str) -> Option<Grammar> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, grammar)| grammar)
}

/// Runs a parser that must take all of the arguments.
fn arguments<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = ()>,
) -> Result<T, Failure> {
    let parsed = all_consuming(terminated(parser, space0)).parse(text);
    parsed.map(|(_, arguments)| arguments).map_err(|_| Failure::Syntax)
}

/// Runs a parser that must take all of the next word.
fn word<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Parser<&'a str, Output = T, Error = ()> {
    preceded(space0, terminated(parser, peek(alt((space1, eof)))))
}

fn any_word(text: &str) -> IResult<&str, &str, ()> {
    word(verify(is_not(" "), |word: &str| word.len() <= LONGEST_WORD)).parse(text)
}

fn color(text: &str) -> IResult<&str, Color, ()> {
    let black = value(Color::Black, alt((caseless("black"), caseless("b"))));
    let white = value(Color::White, alt((caseless("white"), caseless("w"))));
    word(alt((black, white))).parse(text)
}

/// The specification has whole seconds, but a fraction does no harm, and a flag may have fallen.
fn seconds(text: &str) -> IResult<&str, Duration, ()> {
    let time = |seconds: f64| Duration::from_secs_f64(seconds.clamp(0.0, u32::MAX.into()));
    word(recognize_float.map_res(f64::from_str)).map(time).parse(text)
}

fn bare(text: &str, command: Command) -> Parsed {
    arguments(text, space0).map(|_| command)
}

fn known_command(text: &str) -> Parsed {
    let known = grammar(arguments(text, any_word)?).is_some();
    Ok(Command::Say(if known { "true" } else { "false" }))
}

fn set_game(text: &str) -> Parsed {
    // Other games have names of several words.
    match text.trim().to_ascii_lowercase().as_str() {
        "" => Err(Failure::Syntax),
        "othello" | "reversi" => Ok(Command::Say("")),
        _ => Err(Failure::UnsupportedGame),
    }
}

fn boardsize(text: &str) -> Parsed {
    match arguments(text, word(recognize_float))?.parse() {
        Ok(8) => Ok(Command::Do(Order::ClearBoard)),
        _ => Err(Failure::UnacceptableSize),
    }
}

fn play(text: &str) -> Parsed {
    let pass = value(Some(Move::Pass), caseless("pass"));
    let vertex = recognize((alpha1, digit1)).map(|name: &str| name.parse().ok());
    let (color, mv) = arguments(text, (color, word(alt((pass, vertex)))))?;
    Ok(Command::Do(Order::Play(color, mv.ok_or(Failure::IllegalMove)?)))
}

fn loadsgf(text: &str) -> Parsed {
    let number = digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let (file, before) = arguments(text, (any_word, opt(word(number))))?;
    Ok(Command::Do(Order::LoadSgf(file.into(), before)))
}

fn time_settings(text: &str) -> Parsed {
    let (main, period, moves) = arguments(text, (seconds, seconds, word(chars::u32)))?;
    Ok(Command::Do(Order::TimeSettings { main, period, moves }))
}

fn time_left(text: &str) -> Parsed {
    let (color, time, moves) = arguments(text, (color, seconds, word(chars::u32)))?;
    Ok(Command::Do(Order::TimeLeft { color, time, moves }))
}

fn set_level(text: &str) -> Parsed {
    let level = arguments(text, any_word)?.parse().map_err(Failure::UnknownLevel)?;
    Ok(Command::Do(Order::SetLevel(level)))
}
