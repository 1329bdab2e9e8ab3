//! What the fuzzer needs to know of a reader.

/// One reader under test.
pub struct Target {
    /// The name that chooses it.
    pub name: &'static str,
    /// Feeds it an input, and says whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that it accepts.
    pub seeds: &'static [&'static [u8]],
}
