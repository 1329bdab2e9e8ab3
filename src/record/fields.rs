//! The numbers and dates that several formats share.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::text::clean;

/// A finite number, written with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    clean(text).trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn seconds(text: &str) -> Option<Duration> {
    Duration::try_from_secs_f64(number(text)?).ok()
}

/// Seconds as a plain decimal, to the microsecond.
pub(super) fn seconds_text(time: Duration) -> String {
    let text = format!("{}.{:06}", time.as_secs(), time.subsec_micros());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A moment as NBoard writes it, for [`Record::date`](super::Record::date):
/// `2016-07-18 09:30:00 GMT`.
pub(crate) fn timestamp(time: SystemTime) -> String {
    let end_of_9999 = UNIX_EPOCH + Duration::from_secs(253_402_300_799);
    let text = humantime::format_rfc3339_seconds(time.clamp(UNIX_EPOCH, end_of_9999)).to_string();
    text.replace('T', " ").replace('Z', " GMT")
}
