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

use super::error::GtpError;
use crate::protocol::queue::{ParsedLine, ProtocolCommand, Signal};
use crate::system::lines::Line;
use antumbra_core::board::{Color, Move};
use antumbra_core::engine::Level;
use antumbra_core::record::caseless;

/// Longer than any path that a system opens.
const LONGEST_WORD: usize = 4096;

/// One line that is owed a response.
#[derive(Debug, PartialEq)]
pub(in crate::protocol) struct GtpRequest {
    pub(super) id: Option<u64>,
    pub(super) command: Result<GtpCommand, GtpError>,
}

#[cfg(any(test, fuzzing))]
impl GtpRequest {
    pub(in crate::protocol) fn reads_a_file(&self) -> bool {
        matches!(self.command, Ok(GtpCommand::Action(GtpAction::LoadSgf(..))))
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum GtpCommand {
    /// One whose answer never varies.
    Constant(&'static str),
    Action(GtpAction),
    ListCommands,
    GenMove(Color),
    RegGenMove(Color),
    FinalScore,
    ShowBoard,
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
pub(super) enum GtpAction {
    Quit,
    ClearBoard,
    Play(Color, Move),
    Undo,
    LoadSgf(PathBuf, Option<u64>),
    TimeSettings { main: Duration, period: Duration, moves: u32 },
    TimeLeft { color: Color, time: Duration, moves: u32 },
    SetLevel(Level),
}

type Parsed = Result<GtpCommand, GtpError>;

/// Reads the arguments of one command.
type ArgumentParser = fn(&str) -> Parsed;

/// Every command, in the order of `list_commands`.
pub(super) const COMMANDS: &[(&str, ArgumentParser)] = &[
    ("protocol_version", |text| bare(text, GtpCommand::Constant("2"))),
    ("name", |text| bare(text, GtpCommand::Constant("Antumbra"))),
    ("version", |text| bare(text, GtpCommand::Constant(env!("CARGO_PKG_VERSION")))),
    ("known_command", known_command),
    ("list_commands", |text| bare(text, GtpCommand::ListCommands)),
    ("quit", |text| bare(text, GtpCommand::Action(GtpAction::Quit))),
    ("list_games", |text| bare(text, GtpCommand::Constant("Othello"))),
    ("set_game", set_game),
    ("boardsize", boardsize),
    ("clear_board", |text| bare(text, GtpCommand::Action(GtpAction::ClearBoard))),
    ("komi", |text| arguments(text, word(recognize_float)).map(|_| GtpCommand::Constant(""))),
    ("play", play),
    ("genmove", |text| arguments(text, color).map(GtpCommand::GenMove)),
    ("reg_genmove", |text| arguments(text, color).map(GtpCommand::RegGenMove)),
    ("undo", |text| bare(text, GtpCommand::Action(GtpAction::Undo))),
    ("final_score", |text| bare(text, GtpCommand::FinalScore)),
    ("showboard", |text| bare(text, GtpCommand::ShowBoard)),
    ("loadsgf", loadsgf),
    ("time_settings", time_settings),
    ("time_left", time_left),
    ("cputime", |text| bare(text, GtpCommand::CpuTime)),
    ("set_level", set_level),
    ("antumbra-hints", |text| arguments(text, opt(word(chars::usize))).map(GtpCommand::Hints)),
    ("gogui-analyze_commands", |text| {
        bare(text, GtpCommand::Constant(super::gogui::ANALYZE_COMMANDS))
    }),
    ("gogui-interrupt", |text| bare(text, GtpCommand::Constant(""))),
    ("gogui-rules_game_id", |text| bare(text, GtpCommand::Constant("Othello"))),
    ("gogui-rules_board_size", |text| bare(text, GtpCommand::Constant("8"))),
    ("gogui-rules_board", |text| bare(text, GtpCommand::RulesBoard)),
    ("gogui-rules_side_to_move", |text| bare(text, GtpCommand::RulesSideToMove)),
    ("gogui-rules_legal_moves", |text| bare(text, GtpCommand::RulesLegalMoves)),
    ("gogui-rules_final_result", |text| bare(text, GtpCommand::RulesFinalResult)),
    ("gogui-rules_captured_count", |text| bare(text, GtpCommand::RulesCapturedCount)),
];

impl ProtocolCommand for GtpRequest {
    const GRACE: Option<Duration> = None;

    fn read(line: &Line) -> ParsedLine<GtpRequest> {
        if is_blank_or_comment(line) {
            let interrupts = line.text().split_whitespace().eq(["#", "interrupt"]);
            return ParsedLine { command: None, signal: interrupts.then_some(Signal::Cancel) };
        }
        let text = preprocessed(line);
        let (id, name, rest) = split(&text);
        let command = match (line, parser_for(name)) {
            (Line::TooLong(_), _) => Err(GtpError::LineTooLong),
            (_, Some(parser_for)) => parser_for(rest),
            (_, None) => Err(GtpError::UnknownCommand),
        };
        ParsedLine { command: Some(GtpRequest { id, command }), signal: None }
    }
}

/// Whether a line is blank or only a comment, and so gets no response.
pub(in crate::protocol) fn is_blank_or_comment(line: &Line) -> bool {
    let rest_is_known = matches!(line, Line::Whole(_)) || line.text().contains('#');
    rest_is_known && preprocessed(line).bytes().all(|byte| byte == b' ')
}

/// Whether only a GTP controller would open with this line. A person might type `undo`.
pub(in crate::protocol) fn opens_with(line: &Line) -> bool {
    let text = preprocessed(line);
    let (id, name, _) = split(&text);
    let extension = ["gogui-", "kgs-", "lz-"].iter().any(|prefix| name.starts_with(prefix));
    id.is_some() || extension || (name != "undo" && parser_for(name).is_some())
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

fn parser_for(name: &str) -> Option<ArgumentParser> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, parser_for)| parser_for)
}

/// Runs a parser that must take all of the arguments.
fn arguments<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = ()>,
) -> Result<T, GtpError> {
    let parsed = all_consuming(terminated(parser, space0)).parse(text);
    parsed.map(|(_, arguments)| arguments).map_err(|_| GtpError::Syntax)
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

fn bare(text: &str, command: GtpCommand) -> Parsed {
    arguments(text, space0).map(|_| command)
}

fn known_command(text: &str) -> Parsed {
    let known = parser_for(arguments(text, any_word)?).is_some();
    Ok(GtpCommand::Constant(if known { "true" } else { "false" }))
}

fn set_game(text: &str) -> Parsed {
    // Other games have names of several words.
    match text.trim().to_ascii_lowercase().as_str() {
        "" => Err(GtpError::Syntax),
        "othello" | "reversi" => Ok(GtpCommand::Constant("")),
        _ => Err(GtpError::UnsupportedGame),
    }
}

fn boardsize(text: &str) -> Parsed {
    match arguments(text, word(recognize_float))?.parse() {
        Ok(8) => Ok(GtpCommand::Action(GtpAction::ClearBoard)),
        _ => Err(GtpError::UnacceptableSize),
    }
}

fn play(text: &str) -> Parsed {
    let pass = value(Some(Move::Pass), caseless("pass"));
    let vertex = recognize((alpha1, digit1)).map(|name: &str| name.parse().ok());
    let (color, mv) = arguments(text, (color, word(alt((pass, vertex)))))?;
    Ok(GtpCommand::Action(GtpAction::Play(color, mv.ok_or(GtpError::IllegalMove)?)))
}

fn loadsgf(text: &str) -> Parsed {
    let number = digit1.map(|digits: &str| digits.parse().unwrap_or(u64::MAX));
    let (file, before) = arguments(text, (any_word, opt(word(number))))?;
    Ok(GtpCommand::Action(GtpAction::LoadSgf(file.into(), before)))
}

fn time_settings(text: &str) -> Parsed {
    let (main, period, moves) = arguments(text, (seconds, seconds, word(chars::u32)))?;
    Ok(GtpCommand::Action(GtpAction::TimeSettings { main, period, moves }))
}

fn time_left(text: &str) -> Parsed {
    let (color, time, moves) = arguments(text, (color, seconds, word(chars::u32)))?;
    Ok(GtpCommand::Action(GtpAction::TimeLeft { color, time, moves }))
}

fn set_level(text: &str) -> Parsed {
    let level = arguments(text, any_word)?.parse().map_err(GtpError::UnknownLevel)?;
    Ok(GtpCommand::Action(GtpAction::SetLevel(level)))
}
