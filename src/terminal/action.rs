//! What a typed line asks for.

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{digit1, multispace0, one_of, satisfy, u32 as number};
use nom::combinator::{all_consuming, opt, recognize};
use nom::{IResult, Parser};

use antumbra_core::board::{Color, Square};
use antumbra_core::engine::Query;
use antumbra_core::record::clean;
use antumbra_study::session::{Command, Players, Subject};
use antumbra_study::settings::SettingKey;

/// The commands that are completed and suggested.
pub(super) const NAMES: &[&str] = &[
    "undo",
    "redo",
    "goto",
    "new",
    "hint",
    "moves",
    "board",
    "history",
    "level",
    "swap",
    "go",
    "save",
    "load",
    "settings",
    "set",
    "rules",
    "help",
    "quit",
    "pass",
    "square",
    "row",
    "column",
    "games",
    "resume",
    "review",
    "drill",
    "resign",
    "coach",
    "why",
    "eval",
    "next",
    "return",
    "keep",
    "drop",
    "variations",
    "comment",
    "puzzles",
    "tutorial",
    "try",
];

/// What a line asks of the session, or of the terminal itself.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Session(Command),
    Moves,
    Board,
    Square(Square),
    /// Counted from 0.
    Row(usize),
    /// Counted from 0.
    Column(usize),
    History,
    /// The colour, and a file or an opening's name or moves.
    Drill(Option<Color>, String),
    Puzzles,
    Variations,
    ShowComment,
    Levels,
    Games,
    Resume(Option<u32>),
    Save(String),
    Load(String),
    Settings,
    Set(SettingKey, String),
    Rules,
    Help,
    StudyHelp,
    Quit,
}

impl Action {
    /// Whether it only tells about the board, and changes nothing.
    pub(super) fn is_board_query(&self) -> bool {
        use Action::*;
        matches!(self, Moves | Board | Square(_) | Row(_) | Column(_) | History)
    }
}

/// The command on a line, or how it should have been typed; `None` if the line holds no command.
pub(super) fn parse(line: &str) -> Option<Result<Action, String>> {
    let (word, verbatim) = first_word(line);
    let (word, argument) = (normalize(word), normalize(verbatim));
    if let Some(mv) = one_move(&normalize(line)) {
        return Some(mv);
    }
    let argument = argument.as_str();
    let bare = |action| argument.is_empty().then_some(action).ok_or(format!("Type {word} alone."));
    let given = |action: Option<Action>, usage: &str| action.ok_or_else(|| usage.to_owned());
    let file = || Some(verbatim.to_owned()).filter(|name| !name.is_empty());
    Some(match word.as_str() {
        "play" | "move" => one_move(argument).unwrap_or(Err("Type a square, such as d3.".into())),
        "undo" | "u" | "back" => bare(Action::Session(Command::Undo)),
        "redo" => bare(Action::Session(Command::Redo)),
        "goto" => given(
            whole_number(argument).map(|moves| Action::Session(Command::Goto(moves as usize))),
            "Type goto and a number of moves, such as goto 12.",
        ),
        "new" => given(new(argument), "Type new, new black, new white or new two."),
        "hint" | "hints" => given(hint(argument), "Type hint, hint 5 or hint all."),
        "moves" => bare(Action::Moves),
        "board" => bare(Action::Board),
        "square" => given(
            argument.replace(' ', "").parse().ok().map(Action::Square),
            "Type square and a name from a1 to h8, such as square d3.",
        ),
        "row" => given(
            index("12345678", argument).map(Action::Row),
            "Type row and a number from 1 to 8, such as row 4.",
        ),
        "column" | "col" => given(
            index("abcdefgh", argument).map(Action::Column),
            "Type column and a letter from a to h, such as column d.",
        ),
        "history" => bare(Action::History),
        "review" => bare(Action::Session(Command::Review)),
        "drill" => Ok(drill(verbatim)),
        "puzzles" | "puzzle" => bare(Action::Puzzles),
        "tutorial" => bare(Action::Session(Command::StartTutorial)),
        "why" | "why?" => given(
            subject(argument.trim_end_matches('?')).map(|it| Action::Session(Command::Why(it))),
            "Type why, why and a square, or why and a move's number.",
        ),
        "try" => given(
            argument.parse().ok().map(|square| Action::Session(Command::Try(square))),
            "Type try and a square, such as try d3.",
        ),
        "next" | "skip" => bare(Action::Session(Command::Next)),
        "return" | "main" | "mainline" => bare(Action::Session(Command::Return)),
        "keep" | "promote" => bare(Action::Session(Command::Keep)),
        "drop" => bare(Action::Session(Command::Drop)),
        "variations" | "variation" if argument.is_empty() => Ok(Action::Variations),
        "variations" | "variation" => given(
            whole_number(argument).map(|it| Action::Session(Command::Variation(it as usize))),
            "Type variation and a number that variations lists.",
        ),
        "comment" => comment(verbatim),
        "level" | "levels" if argument.is_empty() => Ok(Action::Levels),
        "level" => Ok(Action::Set(SettingKey::Level, argument.to_owned())),
        "swap" => bare(Action::Session(Command::Swap)),
        "resign" => bare(Action::Session(Command::Resign)),
        "go" => bare(Action::Session(Command::Go)),
        "games" => bare(Action::Games),
        "resume" if argument.is_empty() => Ok(Action::Resume(None)),
        "resume" => given(
            whole_number(argument).map(|game| Action::Resume(Some(game))),
            "Type resume, or resume and a number that games lists.",
        ),
        "save" => given(file().map(Action::Save), "Name the file, as in save game.ggf."),
        "load" => given(file().map(Action::Load), "Name the file, as in load game.ggf."),
        "settings" | "set" if argument.is_empty() => Ok(Action::Settings),
        "settings" | "set" => set(argument),
        "rules" => Ok(Action::Rules),
        "help" | "?" => Ok(if argument == "study" { Action::StudyHelp } else { Action::Help }),
        "quit" | "exit" | "q" => bare(Action::Quit),
        // A setting's name is a command too, as in `coach on`.
        _ => return set(&normalize(line)).ok().map(Ok),
    })
}

/// Text in lower case, trimmed, with full-width characters made ASCII.
pub(super) fn normalize(text: &str) -> String {
    clean(text).trim().to_ascii_lowercase()
}

fn first_word(line: &str) -> (&str, &str) {
    let split: IResult<_, _, ()> = take_till(char::is_whitespace).parse(line.trim());
    split.map_or((line, ""), |(rest, word)| (word, rest.trim()))
}

fn whole_number(text: &str) -> Option<u32> {
    all_consuming(number::<_, ()>).parse(text).ok().map(|(_, number)| number)
}

fn index(names: &str, text: &str) -> Option<usize> {
    names.find(all_consuming(one_of::<_, _, ()>(names)).parse(text).ok()?.1)
}

/// A pass, or anything that is meant as one square.
fn one_move(text: &str) -> Option<Result<Action, String>> {
    if let Ok(mv) = text.parse() {
        return Some(Ok(Action::Session(Command::Play(mv))));
    }
    let letter = || recognize(satisfy::<_, _, ()>(|c| c.is_ascii_lowercase()));
    let either_way = alt((
        (letter(), multispace0, digit1).map(|(column, _, row)| (column, row)),
        (digit1, multispace0, letter()).map(|(row, _, column)| (column, row)),
    ));
    let (_, ((column, row), _)) =
        all_consuming((either_way, opt(one_of(".,!")))).parse(text).ok()?;
    let name = format!("{column}{row:.8}");
    let off_board = |_| format!("There is no square {name}: columns run a to h, and rows 1 to 8.");
    Some(name.parse().map(|mv| Action::Session(Command::Play(mv))).map_err(off_board))
}

pub(super) fn color(text: &str) -> Option<Color> {
    match text {
        "black" | "sol" | "b" => Some(Color::Black),
        "white" | "luna" | "w" => Some(Color::White),
        _ => None,
    }
}

fn new(argument: &str) -> Option<Action> {
    Some(Action::Session(Command::NewGame(match argument {
        "" | "game" => None,
        "two" | "two-players" | "2" => Some(Players::Two),
        _ => Some(Players::Person(color(argument)?)),
    })))
}

/// The colour may come before the opening or after it.
fn drill(argument: &str) -> Action {
    let (first, after) = first_word(argument);
    let (before, last) = argument.rsplit_once(' ').unwrap_or_default();
    match (color(&normalize(first)), color(&normalize(last))) {
        (Some(color), _) => Action::Drill(Some(color), after.to_owned()),
        (_, Some(color)) => Action::Drill(Some(color), before.trim().to_owned()),
        _ => Action::Drill(None, argument.to_owned()),
    }
}

fn subject(argument: &str) -> Option<Subject> {
    let number = whole_number(argument).map(|number| Subject::Number(number as usize));
    let square = argument.trim_start_matches("not ").parse().ok().map(Subject::Square);
    number.or(square).or(argument.is_empty().then_some(Subject::LastMove))
}

fn comment(text: &str) -> Result<Action, String> {
    match text {
        "" => Ok(Action::ShowComment),
        "-" => Ok(Action::Session(Command::Comment(String::new()))),
        _ if text.chars().count() > Command::MAX_COMMENT => {
            Err(format!("A comment may have up to {} characters.", Command::MAX_COMMENT))
        }
        _ => Ok(Action::Session(Command::Comment(text.to_owned()))),
    }
}

/// Splits `FILE 3`, or `FILE game 3`, into the name and the number.
pub(super) fn with_number(text: &str) -> Option<(&str, u32)> {
    let (name, number) = text.rsplit_once(char::is_whitespace)?;
    let name = name.trim_end();
    Some((name.strip_suffix(" game").unwrap_or(name).trim_end(), whole_number(&normalize(number))?))
}

fn hint(argument: &str) -> Option<Action> {
    Some(Action::Session(Command::Hint(match argument {
        "" => 3,
        "all" => Query::ALL,
        _ => whole_number(argument).filter(|&moves| moves > 0)? as usize,
    })))
}

fn set(argument: &str) -> Result<Action, String> {
    let argument = argument.replace('=', " ").replace("screen reader", "screen-reader");
    let (name, value) = first_word(&argument);
    let unknown = "The settings are level, marks, sound, theme, screen-reader, coach and eval.";
    Ok(Action::Set(SettingKey::parse(name).ok_or(unknown)?, value.to_owned()))
}

/// The command that the first word of a line may be a typo for.
pub(super) fn suggestion(line: &str) -> Option<&'static str> {
    let word: String = normalize(first_word(line).0).chars().take(16).collect();
    let distance = |name: &str| match word.len() > 1 && name.starts_with(&word) {
        true => 0,
        false => strsim::osa_distance(name, &word),
    };
    let nearest = NAMES.iter().copied().min_by_key(|name| distance(name))?;
    (distance(nearest) <= word.len().div_ceil(3).min(2)).then_some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_however_it_is_typed() {
        for text in ["d3", " D3\t", "d 3", "\u{ff24}\u{ff13}", "\u{ff44}\u{3000}3", "3d", "play d3"]
        {
            let Some(Ok(Action::Session(Command::Play(mv)))) = parse(text) else {
                panic!("{text}")
            };
            assert_eq!(mv, Square::D3.into(), "{text}");
        }
        for text in ["i3", "a0", "a10"] {
            assert!(parse(text).unwrap().unwrap_err().contains("no square"), "{text}");
        }
    }

    #[test]
    fn a_file_name_is_kept_as_typed() {
        let action = parse("SAVE  My \u{ff27}ame ");
        assert!(matches!(action, Some(Ok(Action::Save(name))) if name == "My \u{ff27}ame"));
    }

    #[test]
    fn every_name_is_a_command_and_typos_find_it() {
        assert!(NAMES.iter().all(|name| parse(name).is_some()));
        for (typo, meant) in
            [("udno", "undo"), ("hnit", "hint"), ("hist", "history"), ("QUTI", "quit")]
        {
            assert_eq!(suggestion(typo), Some(meant));
        }
        assert_eq!(suggestion("zebra"), None);
    }
}
