//! A map from words to text that is used in place, so an embedded one costs nothing at start-up.
//!
//! The build script compiles this file too. A table is, in order: the number of slots (`u32`),
//! a bit filter of one byte a slot, the slots (`u32` offsets of entries, 0 for none), and the
//! entries as `key\tvalue\n`.

/// The hash of a word, the same for any ASCII case. Embedded tables depend on it.
#[inline]
pub fn word_hash(word: &str) -> u64 {
    bytes_hash(word.as_bytes())
}

#[inline]
pub fn bytes_hash(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, bytes: u64| {
        let product = u128::from(hash ^ (bytes | 0x2020_2020_2020_2020)) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    let len = bytes.len();
    let seed = (len as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    if let Some(last) = bytes.last_chunk() {
        let (chunks, _) = bytes[..len - 1].as_chunks();
        chunks.iter().chain([last]).fold(seed, |hash, chunk| mix(hash, u64::from_le_bytes(*chunk)))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        mix(
            seed,
            u64::from(u32::from_le_bytes(*first)) << 32 | u64::from(u32::from_le_bytes(*last)),
        )
    } else if len > 0 {
        mix(seed, u64::from(u32::from_le_bytes([bytes[0], bytes[len / 2], bytes[len - 1], 0])))
    } else {
        0
    }
}

/// Keys match in any ASCII case.
#[derive(Clone, Copy)]
pub struct Table<'a>(pub &'a [u8]);

const HEADER: usize = 4;

impl<'a> Table<'a> {
    /// The bytes of a table. Keys hold no tab, and neither keys nor values a line break.
    pub fn build<K: AsRef<str>, V: AsRef<str>>(entries: &[(K, V)]) -> Vec<u8> {
        let slots = (entries.len() * 2).next_power_of_two().max(4096);
        let mut bytes = vec![0; HEADER + slots * 5];
        bytes[..HEADER].copy_from_slice(&(slots as u32).to_le_bytes());
        for (key, value) in entries {
            let hash = word_hash(key.as_ref());
            for bit in filter_bits(hash) {
                bytes[filter_word(hash, slots) + bit as usize / 8] |= 1 << (bit % 8);
            }
            let free = probe(hash, slots).find(|&at| Table(&bytes).number(at) == 0);
            let (at, offset) = (free.expect("half of the slots are free"), bytes.len() as u32);
            bytes[at..at + 4].copy_from_slice(&offset.to_le_bytes());
            bytes.extend([key.as_ref(), "\t", value.as_ref(), "\n"].concat().bytes());
        }
        bytes
    }

    /// False for nearly every key that is absent, at the price of one read.
    #[inline(always)]
    pub fn may_hold(self, hash: u64) -> bool {
        let word = self.0[filter_word(hash, self.number(0))..].first_chunk();
        let word = word.map_or(0, |bytes| u64::from_le_bytes(*bytes));
        filter_bits(hash).into_iter().fold(1, |is_set, bit| is_set & word >> bit) == 1
    }

    pub fn get(self, key: &str) -> Option<&'a str> {
        let hash = word_hash(key);
        if !self.may_hold(hash) {
            return None;
        }
        let offsets = probe(hash, self.number(0)).map(|at| self.number(at));
        offsets.take_while(|&offset| offset != 0).find_map(|offset| {
            let (stored, rest) = self.0[offset..].split_at_checked(key.len())?;
            let rest =
                rest.strip_prefix(b"\t").filter(|_| stored.eq_ignore_ascii_case(key.as_bytes()))?;
            str::from_utf8(&rest[..rest.iter().position(|&byte| byte == b'\n')?]).ok()
        })
    }

    pub fn contains(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    fn number(self, at: usize) -> usize {
        self.0[at..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes) as usize)
    }
}

/// Where the eight bytes of the filter are that answer for a hash.
#[inline]
fn filter_word(hash: u64, slots: usize) -> usize {
    HEADER + (hash as usize & (slots - 8))
}

#[inline]
fn filter_bits(hash: u64) -> [u64; 3] {
    [hash >> 58, hash >> 52 & 63, hash >> 46 & 63]
}

/// Where the slots are that may hold a hash, in the order in which they are tried.
fn probe(hash: u64, slots: usize) -> impl Iterator<Item = usize> {
    (0..slots)
        .map(move |step| HEADER + slots + 4 * ((hash as usize).wrapping_add(step) & (slots - 1)))
}
