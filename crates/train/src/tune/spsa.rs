//! Simultaneous perturbation stochastic approximation (SPSA), and the file that keeps its state.
//!
//! A trial moves every parameter a step up or down at random, and compares that with the opposite:
//!
//! ```text
//! value += rate * reward * sign * step
//! ```

use std::fmt;
use std::io;
use std::path::Path;

use antumbra_core::search::{Param, SearchParams};
use antumbra_core::storage;
use anyhow::Context;
use rand::Rng;
use toml::{Table, Value};

use crate::files::writing;

const VERSION: i64 = 1;

/// The parameters being tuned, each with its value so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Spsa {
    pub(super) values: Vec<(&'static Param, f64)>,
    pub(super) trials: u32,
}

/// A direction for each parameter, as 1 or -1.
pub(super) struct Perturbation(Vec<f64>);

impl Spsa {
    pub fn new(chosen: impl IntoIterator<Item = &'static Param>, start: &SearchParams) -> Spsa {
        let values = chosen.into_iter().map(|param| (param, start.get(param).into()));
        Spsa { values: values.collect(), trials: 0 }
    }

    pub(super) fn perturbation(&self, rng: &mut impl Rng) -> Perturbation {
        Perturbation(self.values.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect())
    }

    /// `others`, with these parameters moved along `signs`, and then against them.
    pub(super) fn rivals(&self, signs: &Perturbation, others: SearchParams) -> [SearchParams; 2] {
        [1.0, -1.0].map(|direction| {
            let mut params = others;
            for (&(param, value), sign) in self.values.iter().zip(&signs.0) {
                params
                    .set(param, (value + direction * sign * f64::from(param.step)).round() as i32);
            }
            params
        })
    }

    /// Learns from a trial. `steps` is the rate times the first rival's reward.
    pub(super) fn update(&mut self, signs: &Perturbation, steps: f64) {
        for ((param, value), sign) in self.values.iter_mut().zip(&signs.0) {
            let (least, most) = (*param.range.start(), *param.range.end());
            *value =
                (*value + steps * sign * f64::from(param.step)).clamp(least.into(), most.into());
        }
        self.trials += 1;
    }

    /// Goes on from the state in `path`, if there is such a file.
    pub(super) fn resume(&mut self, path: &Path) -> anyhow::Result<()> {
        if path.exists() {
            let text = storage::open(path).and_then(io::read_to_string).map_err(Into::into);
            text.and_then(|text| self.read(&text))
                .with_context(|| format!("cannot go on from {}", path.display()))?;
        }
        Ok(())
    }

    fn read(&mut self, text: &str) -> anyhow::Result<()> {
        let file: Table = text.parse().context("it is not the state of a tuning")?;
        let number = |key: &str| {
            let value = file.get(key).and_then(Value::as_integer);
            value.with_context(|| format!("it is not the state of a tuning: it has no `{key}`"))
        };
        storage::check_version(number("version")?, VERSION)?;
        self.trials = number("trials")?.try_into().context("`trials` is out of range")?;
        let stored = file.get("params").and_then(Value::as_table).context("it has no `params`")?;
        let is_tuned = |name: &str| self.values.iter().any(|(param, _)| param.name == name);
        if let Some(name) = stored.keys().find(|name| !is_tuned(name)) {
            anyhow::bail!("it tunes {name:?}, which this run does not");
        }
        for (Param { name, range, .. }, value) in &mut self.values {
            let found = stored.get(*name).with_context(|| format!("it does not tune `{name}`"))?;
            let (least, most) = (*range.start(), *range.end());
            *value = (found.as_float().or(found.as_integer().map(|whole| whole as f64)))
                .filter(|value| (least.into()..=most.into()).contains(value))
                .with_context(|| format!("`{name}` is not a number from {least} to {most}"))?;
        }
        Ok(())
    }

    pub(super) fn save(&self, path: &Path) -> anyhow::Result<()> {
        let saved = storage::save(path, |out| {
            writeln!(out, "version = {VERSION}\ntrials = {}\n\n[params]", self.trials)?;
            self.values
                .iter()
                .try_for_each(|(param, value)| writeln!(out, "{} = {value:?}", param.name))
        });
        writing(path, saved)
    }
}

/// The options that set these values.
impl fmt::Display for Spsa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let option = |(param, value): &(&Param, f64)| {
            format!("--param {}={}", param.name, value.round() as i32)
        };
        f.write_str(&Vec::from_iter(self.values.iter().map(option)).join(" "))
    }
}

#[cfg(test)]
mod tests {
    use antumbra_core::board::testing::seeded;

    use super::*;

    fn of(names: &[&str]) -> Spsa {
        Spsa::new(names.iter().map(|name| Param::named(name).unwrap()), &SearchParams::DEFAULT)
    }

    #[test]
    fn it_finds_the_top_of_a_noisy_hill() {
        let (mut spsa, mut rng) = (of(&["probcut_t", "gap_base"]), seeded(1));
        let top = [(spsa.values[0].0, 60), (spsa.values[1].0, 400)];
        let height = |params: &SearchParams| {
            let steps = top.map(|(it, best)| f64::from(params.get(it) - best) / f64::from(it.step));
            -0.02 * (steps[0].powi(2) + steps[1].powi(2))
        };
        for trial in 0..20_000 {
            let signs = spsa.perturbation(&mut rng);
            let [first, second] = spsa.rivals(&signs, SearchParams::DEFAULT);
            let reward = height(&first) - height(&second) + rng.random_range(-1.7..1.7);
            spsa.update(&signs, reward * 0.02 * (1.0 - f64::from(trial) / 20_000.0));
        }
        for ((param, value), (_, best)) in spsa.values.iter().zip(top) {
            assert!((value - f64::from(best)).abs() < f64::from(param.step) / 2.0, "{spsa}");
        }
    }

    #[test]
    fn version_1_is_read_and_a_file_of_another_tuning_is_refused() {
        let sample = "version = 1\ntrials = 64\n\n[params]\nprobcut_t = 150.25\nlmr_max = 5\n";
        let mut spsa = of(&["probcut_t", "lmr_max"]);
        spsa.read(sample).unwrap();
        assert_eq!(
            (spsa.trials, &*spsa.to_string()),
            (64, "--param probcut_t=150 --param lmr_max=5")
        );
        for (text, cause) in [
            (sample.replace("= 1\n", "= 2\n"), "version 2"),
            (sample.replace("lmr_max = 5", ""), "does not tune `lmr_max`"),
            (format!("{sample}gap_base = 3"), "which this run does not"),
            (sample.replace("150.25", "nan"), "from 30 to 400"),
        ] {
            assert!(spsa.read(&text).unwrap_err().to_string().contains(cause), "{cause}");
        }
    }
}
