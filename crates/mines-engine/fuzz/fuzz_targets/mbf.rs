//! Fuzzes the reader of one format.

#![no_main]

use mines_engine::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mines_engine_fuzz::read(Format::Mbf, bytes));
