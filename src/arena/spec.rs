//! The text that names an engine: `nboard,depth=12,dir=PATH:COMMAND`.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{alphanumeric1, char, space0};
use nom::combinator::{eof, rest};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use super::config::{EngineProtocol, ExternalConfig};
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

impl FromStr for EngineSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<EngineSpec, String> {
        let (_, (kind, settings, tail)) = parts(text.trim()).map_err(|_| FORM)?;
        let protocol = match kind.to_ascii_lowercase().as_str() {
            "gtp" => Some(EngineProtocol::Gtp),
            "nboard" => Some(EngineProtocol::NBoard),
            "self" => None,
            _ => return Err(FORM.to_owned()),
        };
        let words =
            shell_words::split(tail).map_err(|error| format!("after the colon: {error}"))?;
        if protocol.is_some() && words.is_empty() {
            return Err(format!("there is no command after `{kind}:`"));
        }
        let mut spec = EngineSpec { protocol, words, ..EngineSpec::default() };
        for (key, value) in settings {
            spec.set(key, value).map_err(|why| format!("setting `{key}`: {why}"))?;
        }
        Ok(spec)
    }
}

impl EngineSpec {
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
fn parts(text: &str) -> IResult<&str, (&str, Vec<Setting<'_>>, &str)> {
    let within = |quote| delimited(char(quote), take_till(move |c| c == quote), char(quote));
    let value = alt((within('"'), within('\''), take_till(|c| c == ',' || c == ':')));
    let setting = preceded((char(','), space0), separated_pair(alphanumeric1, char('='), value));
    (alphanumeric1, many0(setting), alt((eof, preceded(char(':'), rest)))).parse(text)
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
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("./edax", "gtp:COMMAND"),
            ("uci:edax", "gtp:COMMAND"),
            ("gtp,name:edax", "gtp:COMMAND"),
            ("gtp: ", "no command"),
            ("gtp:edax 'open", "quote"),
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
