//! Another Rust static library, with the standard library's runtime.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_digits(number: u32) -> usize {
    number.to_string().len()
}
