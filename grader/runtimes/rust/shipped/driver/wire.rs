//! The format of value/wire_format.hpp.

use crate::nodes::{AnswerNodes, GivenNodes};

pub const INTEGER: u8 = b'i';
pub const INTEGERS: u8 = b'I';
pub const REAL: u8 = b'd';
pub const BOOLEAN: u8 = b'b';
pub const STRING: u8 = b's';
pub const ARRAY: u8 = b'a';
pub const NULL: u8 = b'n';
pub const FOREIGN: u8 = b'x';

pub struct Reader<'a> {
    pub(crate) rest: &'a [u8],
    pub(crate) nodes: GivenNodes<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, nodes: GivenNodes::default() }
    }

    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }

    /// A value's tag, and the number or the size that follows it.
    pub fn header(&mut self) -> (u8, u64) {
        let tag = self.take(1)[0];
        let number = match tag {
            NULL => 0,
            BOOLEAN => self.take(1)[0].into(),
            INTEGER | REAL => u64::from_le_bytes(self.take(8).try_into().unwrap()),
            _ => u32::from_le_bytes(self.take(4).try_into().unwrap()).into(),
        };
        (tag, number)
    }

    /// An index, or the size of an array.
    pub fn number(&mut self) -> usize {
        self.header().1 as usize
    }

    pub fn skip(&mut self) {
        let size = match self.header() {
            (STRING, size) => size,
            (INTEGERS, count) => 4 * count,
            (ARRAY, count) => return (0..count).for_each(|_| self.skip()),
            _ => 0,
        };
        self.take(size as usize);
    }
}

#[derive(Default)]
pub struct Writer {
    pub(crate) bytes: Vec<u8>,
    pub(crate) nodes: AnswerNodes,
}

impl Writer {
    pub fn tagged(&mut self, tag: u8, bytes: &[u8]) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(bytes);
    }

    pub fn null(&mut self) {
        self.bytes.push(NULL);
    }

    pub fn integer(&mut self, number: i64) {
        self.tagged(INTEGER, &number.to_le_bytes());
    }

    pub fn array(&mut self, size: usize) {
        self.tagged(ARRAY, &(size as u32).to_le_bytes());
    }

    pub fn text(&mut self, tag: u8, text: &str) {
        self.tagged(tag, &(text.len() as u32).to_le_bytes());
        self.bytes.extend_from_slice(text.as_bytes());
    }
}
