//! `antumbra play`.

use super::values::whole_number;
use antumbra_core::board::Color;
use antumbra_study::session::{Players, StartOptions};
use antumbra_study::settings::{Settings, Theme};
use anyhow::Context;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::filters::Side;
use super::options::{EngineArgs, UsageError};
use crate::input;
use crate::terminal::{self, Input, PlayOptions};

// Bare `antumbra` takes these too, so a doc comment here would replace the program's own.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Game options")]
pub(super) struct PlayArgs {
    /// Your side [default: black]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Pass and play, with no machine
    #[arg(long)]
    two_players: bool,
    /// Go on with the latest unfinished game
    #[arg(long, conflicts_with_all = ["position", "handicap", "start"])]
    resume: bool,
    /// Start from a move list, a board string, a game record or a file that holds one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["handicap", "start"])]
    position: Option<String>,
    /// Start with this many corners: a1, h8, h1 and a8, in that order
    #[arg(long, value_name = "1..4", value_parser = whole_number::<u8>(1..=4))]
    handicap: Option<u8>,
    /// How the game begins [default: standard]
    #[arg(long, ignore_case = true)]
    start: Option<Start>,
    #[command(flatten)]
    settings: SettingArgs,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Game settings, for this run only")]
pub(super) struct SettingArgs {
    /// How the discs look
    #[arg(long, ignore_case = true, value_parser = theme_parser())]
    theme: Option<Theme>,
    /// Words only: no drawing, colour or cursor movement (or --no-screen-reader)
    #[arg(long, overrides_with = "no_screen_reader")]
    screen_reader: bool,
    #[arg(long, hide = true)]
    no_screen_reader: bool,
    /// Say why a move lost much, and offer to take it back (or --no-coach)
    #[arg(long, overrides_with = "no_coach")]
    coach: bool,
    #[arg(long, hide = true)]
    no_coach: bool,
    /// Score every legal move after each step (or --no-eval)
    #[arg(long, overrides_with = "no_eval")]
    eval: bool,
    #[arg(long, hide = true)]
    no_eval: bool,
    /// Ring the terminal's bell when it is your turn (or --no-sound)
    #[arg(long, overrides_with = "no_sound")]
    sound: bool,
    #[arg(long, hide = true)]
    no_sound: bool,
    /// Mark the squares where you can play (or --no-marks)
    #[arg(long, overrides_with = "no_marks")]
    marks: bool,
    #[arg(long, hide = true)]
    no_marks: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Start {
    /// Black on e4 and d5
    Standard,
    /// Black on d4 and e5
    Mirrored,
    /// Eight random moves that leave the game even, as in XOT
    Random,
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let values = Theme::ALL.map(|theme| {
        let help = match theme {
            Theme::Celestial => "A gold sun and a violet moon",
            Theme::Classic => "Black and white on green",
        };
        PossibleValue::new(theme.names()[0]).aliases(&theme.names()[1..]).help(help)
    });
    PossibleValuesParser::new(values).try_map(|name| name.parse())
}

impl SettingArgs {
    pub(super) fn adjust(&self, settings: &mut Settings) {
        settings.theme = self.theme.unwrap_or(settings.theme);
        for (setting, on, off) in [
            (&mut settings.screen_reader, self.screen_reader, self.no_screen_reader),
            (&mut settings.coach, self.coach, self.no_coach),
            (&mut settings.eval, self.eval, self.no_eval),
            (&mut settings.sound, self.sound, self.no_sound),
            (&mut settings.marks, self.marks, self.no_marks),
        ] {
            *setting = (*setting || on) && !off;
        }
    }
}

pub(super) fn run(args: &PlayArgs, engine: &EngineArgs, input: Input) -> anyhow::Result<()> {
    if args.start == Some(Start::Random) && args.handicap.is_some() {
        Err(UsageError("--start random deals an even game, so it takes no --handicap".into()))?;
    }
    let record = args.position.as_ref().map(|text| input::position(text, engine.encoding));
    let record = record.transpose().context("--position")?;
    let color = args.color.map(Color::from);
    let play = PlayOptions {
        start: StartOptions {
            mirrored: args.start == Some(Start::Mirrored),
            random: args.start == Some(Start::Random),
            handicap: args.handicap.map_or(0, usize::from),
            color,
        },
        players: if args.two_players { Some(Players::Two) } else { color.map(Players::Person) },
        resume: args.resume,
        game: record,
        limits: engine.query(),
        encoding: engine.encoding,
        lesson: None,
    };
    terminal::run(
        play,
        |settings| args.settings.adjust(settings),
        engine.options_with_book()?.0,
        input,
    )
}
