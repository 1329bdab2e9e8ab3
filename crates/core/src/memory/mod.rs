//! Large zeroed arrays.

#[cfg(not(any(unix, windows)))]
mod boxed;
#[cfg(any(unix, windows))]
mod mapped;

#[cfg(not(any(unix, windows)))]
pub use boxed::Pages;
#[cfg(any(unix, windows))]
pub use mapped::Pages;
