//! The functions that JavaScript calls and provides. `web/app/core/instance.ts` is the other side.
//!
//! It asks for a buffer, writes a request and then any file into it, and calls `serve`.
#![allow(unsafe_code)]

use std::cell::RefCell;

use serde_json::{Value, json};

#[link(wasm_import_module = "host")]
// SAFETY: `instance.ts` provides these, and neither writes to the module's memory or calls back.
unsafe extern "C" {
    /// Takes an answer, which is JSON.
    safe fn answer(text: *const u8, length: usize, is_last: bool);
    #[cfg(feature = "engine")]
    safe fn is_cancelled() -> bool;
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn send(value: &Value, is_last: bool) {
    let text = value.to_string();
    answer(text.as_ptr(), text.len(), is_last);
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn serve(request_length: usize, seed: u32) {
    let input = INPUT.take();
    let (request, file) = input.split_at(request_length);
    let last = result(&String::from_utf8_lossy(request), file, seed.into());
    send(&last.unwrap_or_else(|message| json!({"error": {"message": message}})), true);
}

#[cfg(not(feature = "engine"))]
fn result(request: &str, file: &[u8], _seed: u64) -> Result<Value, String> {
    thread_local! {
        static RULES: RefCell<crate::rules::Rules> = RefCell::default();
    }
    RULES.with_borrow_mut(|rules| rules.serve(request, file))
}

#[cfg(feature = "engine")]
fn result(request: &str, file: &[u8], seed: u64) -> Result<Value, String> {
    use crate::engine::EngineServer;
    thread_local! {
        static ENGINE: RefCell<Option<EngineServer>> = const { RefCell::new(None) };
    }
    ENGINE.with_borrow_mut(|kept| {
        let engine = kept.take().map_or_else(|| EngineServer::new(seed), Ok)?;
        let stop = antumbra_core::engine::Stop::polling(|| is_cancelled());
        kept.insert(engine).serve(request, file, &stop, |progress| send(&progress, false))
    })
}
