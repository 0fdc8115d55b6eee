//! The dictionary: a trie of words with their classes and costs, and the cost of joining two
//! classes. A class is a part of speech with its inflection, as IPADIC numbers them.
//!
//! The table holds, in order: the number of nodes (`u32`), the costs of joining (`i8`), each
//! node's first child and first entry (20 bits each), each node's character (`u16`), and the entries.
//! Nodes are in breadth-first order, and the node of a word's first character is that character.

use std::ops::Range;

pub const CLASSES: usize = 1316;
/// IPADIC's costs are stored divided by this.
pub const COST_UNIT: i32 = 128;
pub const INDEX_BITS: u32 = 20;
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

#[derive(Clone, Copy)]
pub struct Node(usize);

impl Node {
    pub fn first(c: char) -> Node {
        Node(usize::from(c as u16))
    }
}

#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    joins: &'a [u8],
    nodes: &'a [[u8; 5]],
    labels: &'a [[u8; 2]],
    entries: &'a [[u8; 4]],
}

impl<'a> Lexicon<'a> {
    pub fn new(table: &'a [u8]) -> Self {
        let (count, rest) = table.split_first_chunk().expect("the table has a header");
        let count = u32::from_le_bytes(*count) as usize;
        let (joins, rest) = rest.split_at(CLASSES * CLASSES);
        let (nodes, rest) = rest.split_at(count * 5);
        let (labels, entries) = rest.split_at(count * 2);
        Lexicon {
            joins,
            nodes: nodes.as_chunks().0,
            labels: labels.as_chunks().0,
            entries: entries.as_chunks().0,
        }
    }

    #[inline]
    pub fn join_cost(&self, left: u16, right: u16) -> i32 {
        i32::from(self.joins[usize::from(left) * CLASSES + usize::from(right)] as i8)
    }

    #[inline]
    pub fn child(&self, node: Node, c: char) -> Option<Node> {
        let children = self.range(node, 0);
        let labels = &self.labels[children.clone()];
        let index = labels.binary_search_by_key(&(c as u16), |label| u16::from_le_bytes(*label));
        Some(Node(children.start + index.ok()?))
    }

    pub fn children(&self, node: Node) -> impl Iterator<Item = (char, Node)> {
        self.range(node, 0).filter_map(|child| {
            Some((char::from_u32(u16::from_le_bytes(self.labels[child]).into())?, Node(child)))
        })
    }

    #[inline]
    pub fn entries(&self, node: Node) -> impl ExactSizeIterator<Item = Entry> + use<'a> {
        self.entries[self.range(node, INDEX_BITS)].iter().map(|&bytes| Entry::unpack(bytes))
    }

    pub fn is_word(&self, node: Node) -> bool {
        self.entries(node).len() > 0
    }

    /// The nodes of the ever longer beginnings of `text`, for as long as a word begins so.
    #[inline]
    pub fn walk(&self, text: &[char]) -> impl Iterator<Item = Node> {
        let mut rest = text.iter();
        let first = rest.next().map(|&c| Node::first(c));
        std::iter::successors(first, move |&node| self.child(node, *rest.next()?))
    }

    /// A node's children or entries end where those of the next node start.
    #[inline]
    fn range(&self, Node(node): Node, shift: u32) -> Range<usize> {
        let start = |node: usize| {
            let [a, b, c, d, e] = self.nodes[node];
            (u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]) >> shift) as usize % (1 << INDEX_BITS)
        };
        start(node)..start(node + 1)
    }
}
