//! The `antumbra` command.

fn main() -> std::process::ExitCode {
    antumbra::cli::main()
}
