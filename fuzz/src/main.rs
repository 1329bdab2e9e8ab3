//! Fuzzes the reader that `READER` names, from its seeds in `fuzz/corpus/READER`.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, process};

use antumbra::fuzz::{Target, targets};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("READER").unwrap_or_default();
    targets().find(|target| target.name == name).unwrap_or_else(|| {
        let names = Vec::from_iter(targets().map(|target| target.name));
        eprintln!("error: set READER to one of: {}", names.join(" "));
        process::exit(2)
    })
});

fn write_seeds() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(TARGET.name);
    fs::create_dir_all(&folder)?;
    let mut seeds = TARGET.seeds.iter().enumerate();
    seeds.try_for_each(|(number, seed)| fs::write(folder.join(format!("seed-{number}")), seed))
}

libfuzzer_sys::fuzz_target!(init: write_seeds().expect("cannot write the seeds"), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
