//! The system's requests to end: SIGTERM, SIGHUP, and the closing of a Windows console.
#![allow(unsafe_code)]

use std::io;
use std::sync::OnceLock;

/// Signals belong to the process, so this does too.
static STATUS: OnceLock<u8> = OnceLock::new();

/// The exit status that is due, if a request has come.
pub(crate) fn status() -> Option<u8> {
    STATUS.get().copied()
}

/// Calls `handle` on each request, in place of ending the process.
#[cfg(unix)]
pub(super) fn catch(handle: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    // `nohup` has SIGHUP ignored, and that must hold.
    let signals = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(signals)?;
    let listen = move || {
        for signal in &mut signals {
            STATUS.get_or_init(|| 128 + signal as u8);
            handle();
        }
    };
    std::thread::Builder::new().name("signals".to_owned()).spawn(listen).map(drop)
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `handle` when the console closes. Windows then allows about five seconds.
///
/// The latest handler is asked first, so this must come after the one for Ctrl-C.
#[cfg(windows)]
pub(super) fn catch(handle: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    static HANDLE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    extern "system" fn on_event(event: u32) -> windows_sys::core::BOOL {
        let (CTRL_CLOSE_EVENT, Some(handle)) = (event, HANDLE.get()) else { return 0 };
        // As for SIGHUP.
        STATUS.get_or_init(|| 129);
        handle();
        // Windows ends the process as soon as this thread returns.
        loop {
            std::thread::park();
        }
    }

    HANDLE.get_or_init(|| Box::new(handle));
    // SAFETY: `on_event` has a handler's signature, and lives as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(on_event), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
