//! The dictionary: a trie of words with their classes and costs, and the cost of joining two
//! classes. A class is a part of speech with its inflection, as IPADIC numbers them.
//!
//! The table holds, in order: the number of nodes (`u64`), the nodes, the costs
//! of joining (`i8`) and the entries. The nodes are a double array: the child for a character
//! stands that far after its parent's base, and no two parents share a base.

use std::ops::Range;

pub const CLASSES: usize = 1316;
/// IPADIC's costs are stored divided by this.
pub const COST_UNIT: i32 = 128;
const LEAST_COST: i16 = -64;
/// The entries of these two stand in for words that the dictionary lacks.
pub const UNKNOWN: char = '?';
pub const UNKNOWN_KATAKANA: char = 'K';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub class: u16,
    pub cost: i16,
    /// The word's rank among those that the networks know by name, or 0.
    pub rank: u16,
}

impl Entry {
    /// 8 bits of cost, 11 of class and 13 of rank.
    pub fn pack(self) -> [u8; 4] {
        let cost = u8::try_from(self.cost - LEAST_COST).expect("IPADIC's costs fit");
        (u32::from(cost) | u32::from(self.class) << 8 | u32::from(self.rank) << 19).to_le_bytes()
    }

    #[inline]
    fn unpack(bytes: [u8; 4]) -> Entry {
        let bits = u32::from_le_bytes(bytes);
        let cost = i16::from(bytes[0]) + LEAST_COST;
        Entry { cost, class: (bits >> 8) as u16 & 0x7FF, rank: (bits >> 19) as u16 }
    }
}

/// 16 bits of character, 20 of base (0 if it has no children), 20 of first entry and 8 of entries.
#[derive(Clone, Copy, Default)]
pub struct Node(pub u64);

impl Node {
    pub fn new(label: char, base: usize, entries: Range<usize>) -> Node {
        let fields = [(label as usize, 0), (base, 16), (entries.start, 36), (entries.len(), 56)];
        Node(fields.into_iter().map(|(value, shift)| (value as u64) << shift).sum())
    }

    #[inline]
    fn field(self, shift: u32, bits: u32) -> usize {
        (self.0 >> shift) as usize % (1 << bits)
    }

    #[inline]
    pub fn is_word(self) -> bool {
        self.field(56, 8) > 0
    }
}

#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    nodes: &'a [[u8; 8]],
    joins: &'a [[u8; CLASSES]],
    entries: &'a [[u8; 4]],
}

impl<'a> Lexicon<'a> {
    pub fn new(table: &'a [u8]) -> Self {
        let (count, rest) = table.split_first_chunk().expect("the table has a header");
        let (nodes, rest) = rest.split_at(u64::from_le_bytes(*count) as usize * 8);
        let (joins, entries) = rest.split_at(CLASSES * CLASSES);
        Lexicon {
            nodes: nodes.as_chunks().0,
            joins: joins.as_chunks().0,
            entries: entries.as_chunks().0,
        }
    }

    /// The cost (`i8`) of each class after this one.
    #[inline]
    pub fn joins(&self, left: u16) -> &'a [u8; CLASSES] {
        &self.joins[usize::from(left)]
    }

    /// The node of a word's first character.
    #[inline]
    pub fn first(&self, c: char) -> Option<Node> {
        self.at(0, c)
    }

    #[inline]
    pub fn child(&self, node: Node, c: char) -> Option<Node> {
        self.at(Some(node.field(16, 20)).filter(|&base| base != 0)?, c)
    }

    #[inline]
    fn at(&self, base: usize, c: char) -> Option<Node> {
        let node = Node(u64::from_le_bytes(*self.nodes.get(base + c as usize)?));
        (node.field(0, 16) == c as usize).then_some(node)
    }

    #[inline]
    pub fn entries(&self, node: Node) -> impl Iterator<Item = Entry> + use<'a> {
        let entries = &self.entries[node.field(36, 20)..][..node.field(56, 8)];
        entries.iter().map(|&bytes| Entry::unpack(bytes))
    }

    /// The nodes of the ever longer beginnings of `text`, for as long as a word begins so.
    #[inline]
    pub fn walk(&self, text: &[char]) -> impl Iterator<Item = Node> {
        let mut rest = text.iter();
        let first = rest.next().and_then(|&c| self.first(c));
        std::iter::successors(first, move |&node| self.child(node, *rest.next()?))
    }
}
