//! What the nom parsers of all formats share.

/// An ASCII word in any case. nom's own `tag_no_case` panics on a Kelvin sign in place of a `k`.
#[doc(hidden)]
pub fn caseless<'a>(word: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| match input.split_at_checked(word.len()) {
        Some((head, rest)) if head.eq_ignore_ascii_case(word) => Ok((rest, head)),
        _ => Err(nom::Err::Error(())),
    }
}

/// What a nom parser over text returns.
pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;
