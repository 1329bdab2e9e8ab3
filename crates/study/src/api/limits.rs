//! The limits of a request's search.

use std::borrow::Cow;
use std::num::NonZeroU64;
use std::time::Duration;

use antumbra_core::engine::{Level, LevelError, Query};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::error::{ApiError, ApiErrorKind};

/// The first limit reached ends a search.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Limits {
    /// `dawn`, `novice1` to `novice3`, `dusk`, `skill1` to `skill10`, `eclipse`, or a depth from 1 to 60.
    level: Option<LevelJson>,
    /// The most positions to enter.
    #[schemars(with = "Option<NonZeroU64>")]
    nodes: Option<NodesJson>,
    /// The most seconds to think.
    #[schemars(with = "Option<f64>", extend("exclusiveMinimum" = 0))]
    move_time: Option<SecondsJson>,
}

impl Limits {
    pub(super) const KEYS: [&str; 3] = ["level", "nodes", "move_time"];

    /// A query with these limits or, if there are none, with those of `default`.
    pub fn for_play(self, default: &Query) -> Query {
        let query = Query {
            level: self.level.map(|it| it.0),
            nodes: self.nodes.map(|it| it.0.get()),
            move_time: self.move_time.map(|it| it.0),
            ..Query::default()
        };
        query.or(*default)
    }

    /// As [`Limits::for_play`], for a search that is to find the best moves.
    pub fn for_analysis(self, default: &Query) -> Result<Query, ApiError> {
        match self.level {
            Some(LevelJson(level)) if level.is_casual() => {
                Err(ApiErrorKind::Request.saying(format!(
                    "level: {level} plays weak moves on purpose, so it cannot analyse; \
                 give eclipse or a depth from 1 to 60"
                )))
            }
            _ => Ok(self.for_play(&Query {
                level: default.level.filter(|it| !it.is_casual()),
                ..*default
            })),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
struct LevelJson(Level);

impl TryFrom<Value> for LevelJson {
    type Error = String;

    fn try_from(value: Value) -> Result<LevelJson, String> {
        // `4.0` prints as `4` once it is a float of ours.
        let number = || value.as_f64().map_or_else(|| value.to_string(), |it| it.to_string());
        let level = value.as_str().map_or_else(|| number().parse(), str::parse);
        level.map(LevelJson).map_err(|error: LevelError| format!("{error}, not {value}"))
    }
}

impl JsonSchema for LevelJson {
    fn schema_name() -> Cow<'static, str> {
        "Level".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer"], "minimum": 1, "maximum": 60 })
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
struct NodesJson(NonZeroU64);

impl TryFrom<Value> for NodesJson {
    type Error = String;

    /// `1e6` is a whole number too.
    fn try_from(value: Value) -> Result<NodesJson, String> {
        let whole = || value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as u64);
        let nodes = value.as_u64().or_else(whole).and_then(NonZeroU64::new);
        nodes.map(NodesJson).ok_or_else(|| format!("expected a whole number from 1, not {value}"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
struct SecondsJson(Duration);

impl TryFrom<Value> for SecondsJson {
    type Error = String;

    fn try_from(value: Value) -> Result<SecondsJson, String> {
        let time = value.as_f64().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = time.filter(|time| !time.is_zero()).map(SecondsJson);
        time.ok_or_else(|| format!("expected a number of seconds above zero, not {value}"))
    }
}
