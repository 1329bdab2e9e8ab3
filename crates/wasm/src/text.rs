//! Values that cross to the page as the text that people write for them.

use antumbra_core::board::{Color, Move, Position, Square};
use antumbra_core::engine::Level;
use antumbra_core::game::Game;
use antumbra_core::record::{Format, Record};
use antumbra_study::games;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Text<T>(pub(crate) T);

pub(crate) trait Textual: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Result<Self, String>;
}

macro_rules! as_displayed {
    ($($kind:ty),*) => {$(
        impl Textual for $kind {
            fn write(&self) -> String {
                self.to_string()
            }

            fn read(text: &str) -> Result<Self, String> {
                text.parse::<Self>().map_err(|error| error.to_string())
            }
        }
    )*};
}
as_displayed!(Level, Move, Square, Format, antumbra_study::lessons::Difficulty);

impl Textual for Color {
    fn write(&self) -> String {
        self.name().to_owned()
    }

    fn read(text: &str) -> Result<Color, String> {
        Color::BOTH
            .into_iter()
            .find(|color| color.name() == text)
            .ok_or("a colour is black or white".into())
    }
}

impl Textual for Game {
    fn write(&self) -> String {
        Format::Transcript.text(&Record::new(self.clone())).trim().to_owned()
    }

    fn read(text: &str) -> Result<Game, String> {
        games::parse(text).map(|record| record.game).map_err(|error| error.to_string())
    }
}

impl Textual for Position {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Result<Position, String> {
        Game::read(text).map(|game| game.position())
    }
}

impl<T: Textual> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.write())
    }
}

impl<'de, T: Textual> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text<T>, D::Error> {
        T::read(&String::deserialize(deserializer)?).map(Text).map_err(D::Error::custom)
    }
}
