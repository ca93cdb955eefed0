//! C's pointers as Rust's values. Each must be null, or else valid for its length.

use crate::errors::Outcome;
use std::{
    borrow::Cow,
    ffi::{CStr, CString, c_char},
    fmt::Display,
    mem::MaybeUninit,
    slice,
};
use zedex_tools::report::harmless;

/// `name` is the parameter's, for the error.
pub unsafe fn referent<'a, T>(pointer: *const T, name: &str) -> Outcome<&'a T> {
    pointer.as_ref().ok_or_else(|| null(name))
}

/// Room for a result, which C need not have initialised.
pub unsafe fn place<'a, T>(pointer: *mut T, name: &str) -> Outcome<&'a mut MaybeUninit<T>> {
    (pointer.cast::<MaybeUninit<T>>().as_mut()).ok_or_else(|| null(name))
}

pub unsafe fn c_text<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a CStr> {
    referent(pointer, name)?;
    Ok(CStr::from_ptr(pointer))
}

pub unsafe fn text_at<'a>(pointer: *const c_char, name: &str) -> Outcome<Cow<'a, str>> {
    Ok(c_text(pointer, name)?.to_string_lossy())
}

pub unsafe fn bytes_at<'a>(pointer: *const u8, length: usize) -> Outcome<&'a [u8]> {
    match isize::try_from(length) {
        _ if pointer.is_null() => Err(null("bytes")),
        Ok(_) => Ok(slice::from_raw_parts(pointer, length)),
        Err(_) => Err(format!("no buffer has a length of {length}").into()),
    }
}

/// The start of a buffer of `size` bytes, as `count` groups of `N`.
pub unsafe fn room<'a, const N: usize>(
    buffer: *mut u8,
    size: usize,
    count: usize,
) -> Outcome<&'a mut [MaybeUninit<[u8; N]>]> {
    match count * N {
        _ if buffer.is_null() => Err(null("the buffer")),
        needed if size < needed => {
            Err(format!("the buffer has {size} bytes, and needs {needed}").into())
        }
        _ => Ok(slice::from_raw_parts_mut(buffer.cast(), count)),
    }
}

/// Copies all of `bytes` into a buffer, or none. Returns their length.
pub unsafe fn copy_bytes(bytes: &[u8], buffer: *mut u8, size: usize) -> Outcome<usize> {
    room::<1>(buffer, size, bytes.len())?;
    buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
    Ok(bytes.len())
}

pub unsafe fn copy_text(text: impl Display, buffer: *mut c_char, size: usize) -> Outcome<bool> {
    copy_bytes(format!("{text}\0").as_bytes(), buffer.cast(), size).map(|_| true)
}

/// On one line, and safe to print.
pub fn c_string(text: impl Display) -> CString {
    CString::new(harmless(text.to_string())).expect("a zero is a control character")
}

#[cold]
fn null(name: &str) -> Box<dyn std::error::Error> {
    format!("{name} is NULL").into()
}
