//! The Japanese tables of proofread, which are a crate of their own to keep each crate under the
//! registry's size limit. proofread's `language::japanese` reads them.
#![no_std]

/// Keeps each bucket of a table within one cache line.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

macro_rules! tables {
    ($($name:ident = $file:literal;)*) => {$(
        pub static $name: &[u8] = {
            static TABLE: &Aligned<[u8]> = &Aligned(*include_bytes!($file));
            &TABLE.0
        };
    )*};
}

tables! {
    CLASSES = "classes.bin";
    HOMOPHONES = "homophones.bin";
    LEXICON = "lexicon.bin";
    NETWORKS = "networks.bin";
    PATTERNS = "patterns.bin";
    PHRASES = "phrases.bin";
    RANKER = "ranker.bin";
}
