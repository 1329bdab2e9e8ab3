//! The text that names an engine: `nboard,depth=12,dir=PATH:COMMAND`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1};
use nom::character::complete::{alphanumeric1, char, multispace0, one_of, satisfy, space0};
use nom::combinator::{all_consuming, cond, eof, opt, recognize, rest};
use nom::multi::{many0, many1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::config::{EngineProtocol, ExternalConfig, find_program};
use antumbra_core::engine::Level;

/// An engine as the user wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct EngineSpec {
    /// `None` for the built-in engine.
    pub(crate) protocol: Option<EngineProtocol>,
    pub(crate) name: Option<String>,
    pub(crate) dir: Option<PathBuf>,
    pub(crate) level: Option<Level>,
    pub(crate) weights: Option<PathBuf>,
    pub(crate) sends_passes: Option<bool>,
    pub(crate) restarts: bool,
    /// The command and its arguments, or the built-in engine's options.
    pub(crate) words: Vec<String>,
}

const FORM: &str = "an engine is gtp:COMMAND, nboard:COMMAND or self:OPTIONS, with any settings \
                    before the colon, as in nboard,depth=12,dir=PATH:COMMAND";

/// How a system's users write paths and commands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CommandSyntax {
    Unix,
    /// A backslash is no escape, and a drive's colon ends no setting.
    Windows,
}

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<EngineSpec, String> {
        let syntax = if cfg!(windows) { CommandSyntax::Windows } else { CommandSyntax::Unix };
        EngineSpec::parse(text, syntax)
    }
}

impl EngineSpec {
    fn parse(text: &str, syntax: CommandSyntax) -> Result<EngineSpec, String> {
        if syntax == CommandSyntax::Windows && text.starts_with('\'') {
            return Err("put the engine in double quotes; cmd.exe knows no single ones".to_owned());
        }
        let (_, (kind, settings, tail)) = parts(text.trim(), syntax).map_err(|_| FORM)?;
        let protocol = match kind.to_ascii_lowercase().as_str() {
            "gtp" => Some(EngineProtocol::Gtp),
            "nboard" => Some(EngineProtocol::NBoard),
            "self" => None,
            _ => return Err(FORM.to_owned()),
        };
        let words = match syntax {
            CommandSyntax::Unix => shell_words::split(tail).ok(),
            CommandSyntax::Windows => windows_words(tail).ok().map(|(_, words)| words),
        };
        let words = words.ok_or("after the colon: missing closing quote")?;
        if protocol.is_some() && words.is_empty() {
            return Err(format!("there is no command after `{kind}:`"));
        }
        let mut spec = EngineSpec { protocol, words, ..EngineSpec::default() };
        for (key, value) in settings {
            spec.set(key, value).map_err(|why| format!("setting `{key}`: {why}"))?;
        }
        if syntax == CommandSyntax::Windows && protocol.is_some() {
            spec.join_program_words();
        }
        Ok(spec)
    }

    /// Like Windows, takes `C:\Program Files\edax.exe -gtp` without quotes: the program is the
    /// shortest run of words that names a file.
    fn join_program_words(&mut self) {
        let mut runs = (1..=self.words.len()).map(|count| (count, self.words[..count].join(" ")));
        let found = runs.find(|(_, name)| find_program(self.dir.as_deref(), name).is_some());
        if let Some((count, program)) = found {
            self.words.splice(..count, [program]);
        }
    }

    /// A name made from the command, for an engine that was given none.
    pub(crate) fn default_name(&self) -> String {
        let level = self.level.map(|level| level.to_string());
        let file = |word: &str| Some(Path::new(word).file_name()?.to_string_lossy().into_owned());
        let weights = self.weights.as_ref().map(|path| path.to_string_lossy().into_owned());
        let builtin = self.protocol.is_none().then(|| "antumbra".to_owned());
        let words = builtin.iter().chain(&self.words).chain(&weights).chain(&level);
        let name = words.filter_map(|word| file(word)).collect::<Vec<_>>().join(" ");
        name.chars()
            .filter(|c| !c.is_control() && !"[];".contains(*c))
            .take(40)
            .collect::<String>()
            .trim()
            .to_owned()
    }

    /// How to run the command. `default_level` is the match's own.
    pub(crate) fn external(
        &self,
        protocol: EngineProtocol,
        default_level: Option<Level>,
    ) -> ExternalConfig {
        // Only NBoard has a depth that means the same to every engine.
        let is_depth = |level: &Level| protocol == EngineProtocol::NBoard && !level.is_named();
        ExternalConfig {
            protocol,
            program: self.words.first().cloned().unwrap_or_default(),
            arguments: self.words.iter().skip(1).cloned().collect(),
            dir: self.dir.clone(),
            level: self.level.or(default_level.filter(is_depth)),
            weights: self.weights.clone(),
            sends_passes: self.sends_passes.unwrap_or(protocol == EngineProtocol::NBoard),
            restarts: self.restarts,
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if value.is_empty() || value.contains(char::is_control) {
            return Err("its value must be some text, with no control character".to_owned());
        }
        match key {
            "name" if value.contains(['[', ']', ';']) => {
                return Err("GGF cannot hold a name with `[`, `]` or `;`".to_owned());
            }
            "name" => self.name = Some(value.to_owned()),
            "depth" | "level" => self.level = Some(value.parse().map_err(|why| format!("{why}"))?),
            "weights" => self.weights = Some(value.into()),
            "dir" | "passes" | "restart" if self.protocol.is_none() => {
                return Err("it applies only to gtp and nboard engines".to_owned());
            }
            "dir" => self.dir = Some(value.into()),
            "passes" => self.sends_passes = Some(switch(value, ["spoken", "omitted"])?),
            "restart" => self.restarts = switch(value, ["yes", "no"])?,
            _ => return Err("try name, dir, depth, level, weights, passes or restart".to_owned()),
        }
        Ok(())
    }
}

fn switch(value: &str, [on, off]: [&str; 2]) -> Result<bool, String> {
    match value {
        _ if [on, "yes", "true", "on"].contains(&value) => Ok(true),
        _ if [off, "no", "false", "off"].contains(&value) => Ok(false),
        _ => Err(format!("it is `{on}` or `{off}`")),
    }
}

type Setting<'a> = (&'a str, &'a str);

/// The kind of engine, its settings, and what follows the colon.
fn parts(text: &str, syntax: CommandSyntax) -> IResult<&str, (&str, Vec<Setting<'_>>, &str)> {
    let setting = preceded((char(','), space0), |text| setting(text, syntax));
    (alphanumeric1, many0(setting), alt((eof, preceded(char(':'), rest)))).parse(text)
}

fn setting(text: &str, syntax: CommandSyntax) -> IResult<&str, Setting<'_>> {
    let (text, key) = terminated(alphanumeric1, char('=')).parse(text)?;
    let may_have_drive = syntax == CommandSyntax::Windows && ["dir", "weights"].contains(&key);
    let letter = satisfy(|c| c.is_ascii_alphabetic());
    let drive = (opt(tag(r"\\?\")), letter, char(':'), one_of(r"\/"));
    let bare = recognize((cond(may_have_drive, opt(drive)), take_till(|c| c == ',' || c == ':')));
    alt((within('"'), within('\''), bare)).map(|value| (key, value)).parse(text)
}

fn within(quote: char) -> impl Fn(&str) -> IResult<&str, &str> {
    move |text| delimited(char(quote), take_till(|c| c == quote), char(quote)).parse(text)
}

/// Double quotes group anywhere. Single ones do so only around a whole word, since a path may hold
/// an apostrophe.
fn windows_words(text: &str) -> IResult<&str, Vec<String>> {
    let piece = alt((within('"'), take_till1(|c: char| c == '"' || c.is_ascii_whitespace())));
    let word = alt((within('\'').map(str::to_owned), many1(piece).map(|pieces| pieces.concat())));
    all_consuming(preceded(multispace0, many0(terminated(word, multispace0)))).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_before_the_first_bare_colon() {
        let text = r#"nboard,depth=12,name=My engine,dir="C:\a,b",passes=omitted:./e 'x y' h:1"#;
        let expected = EngineSpec {
            protocol: Some(EngineProtocol::NBoard),
            name: Some("My engine".to_owned()),
            dir: Some(r"C:\a,b".into()),
            level: Some(Level::Depth(12)),
            sends_passes: Some(false),
            words: ["./e", "x y", "h:1"].map(String::from).to_vec(),
            ..EngineSpec::default()
        };
        assert_eq!(text.parse(), Ok(expected));
        assert_eq!(
            ["self", "self:"].map(str::parse),
            [Ok(EngineSpec::default()), Ok(EngineSpec::default())]
        );
    }

    #[test]
    fn windows_paths_are_read_as_people_type_them() {
        let parse = |text| EngineSpec::parse(text, CommandSyntax::Windows).unwrap();
        for (text, dir, words) in [
            (r"gtp:Z:\dir\engine.exe", None, &[r"Z:\dir\engine.exe"][..]),
            (r"gtp,dir=C:\edax:wEdax -gtp", Some(r"C:\edax"), &["wEdax", "-gtp"]),
            (r"gtp,dir=d:/my edax/,level=4:.\wEdax", Some("d:/my edax/"), &[r".\wEdax"]),
            (r"gtp,dir=\\?\C:\:D:\e", Some(r"\\?\C:\"), &[r"D:\e"]),
            (r"gtp,name=A:\\host\share\e #1", None, &[r"\\host\share\e", "#1"]),
            (r#"gtp:"C:\a b\e" --in="C:\c d\" """#, None, &[r"C:\a b\e", r"--in=C:\c d\", ""]),
            (
                r"gtp:'C:\a b\e' C:\O'Neil\x C:\O'Neil",
                None,
                &[r"C:\a b\e", r"C:\O'Neil\x", r"C:\O'Neil"],
            ),
            (r"self:--book C:\books\new", None, &["--book", r"C:\books\new"]),
        ] {
            let spec = parse(text);
            assert_eq!(spec.dir, dir.map(PathBuf::from), "{text}");
            assert_eq!(spec.words, words, "{text}");
        }
        assert_eq!(parse(r"self,weights=C:\new.net").weights, Some(r"C:\new.net".into()));
        for (text, cause) in [(r#"gtp:"C:\a b"#, "closing quote"), ("'gtp:edax", "double quotes")] {
            let refusal = EngineSpec::parse(text, CommandSyntax::Windows).err().unwrap();
            assert!(refusal.contains(cause), "{refusal}");
        }
        let unix = EngineSpec::parse(r"gtp,dir=C:/bin/my\ engine", CommandSyntax::Unix).unwrap();
        assert_eq!((unix.dir, unix.words), (Some("C".into()), vec!["/bin/my engine".to_owned()]));
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("./edax", "gtp:COMMAND"),
            ("uci:edax", "gtp:COMMAND"),
            ("gtp,name:edax", "gtp:COMMAND"),
            ("gtp: ", "no command"),
            ("gtp:edax \"open", "quote"),
            ("gtp,depth=99:edax", "1 to 60"),
            ("gtp,colour=red:edax", "`colour`"),
            ("gtp,passes=maybe:edax", "`spoken` or `omitted`"),
            ("gtp,name=a\x1b[2J:edax", "control"),
            ("self,dir=here:", "only to gtp"),
        ] {
            assert!(text.parse::<EngineSpec>().unwrap_err().contains(cause), "{text}");
        }
    }
}
