//! The reading and writing of each type that is no node.

use crate::nodes::Unfilled;
use crate::wire::{Reader, Writer, BOOLEAN, FOREIGN, INTEGER, INTEGERS, REAL, STRING};
use crate::{reply_with_text, Reply};
use std::any::type_name;
use std::fmt::Debug;

/// Writes an argument as it is after the call, given its type in the suite.
pub type Watcher = Box<dyn Fn(&mut Writer, &str)>;

pub trait Argument: Sized {
    /// Whether the caller sees what a function does to it.
    const IS_SHARED: bool = false;

    fn holds(suite_type: &str) -> bool;
    fn read(request: &mut Reader) -> Self;

    /// Has a watcher if it is shared.
    fn read_watched(request: &mut Reader) -> (Self, Option<Watcher>) {
        (Self::read(request), None)
    }

    /// For an element of a packed array.
    fn from_integer(number: i32) -> Self {
        let mut alone = Writer::default();
        alone.integer(number.into());
        Self::read(&mut Reader::new(&alone.bytes))
    }

    /// Reads a node's field. A box leaves its content to the caller's loop.
    fn fill<'a>(&'a mut self, request: &mut Reader, _unfilled: &mut Unfilled<'a>) {
        *self = Self::read(request);
    }
}

pub trait Answer {
    /// The class of the nodes in it, if there are any.
    const NODE_CLASS: Option<&'static str> = None;

    fn write(&self, value: &mut Writer);

    fn write_all(elements: &[Self], value: &mut Writer)
    where
        Self: Sized,
    {
        value.array(elements.len());
        elements.iter().for_each(|element| element.write(value));
    }
}

/// Without the module before each name.
pub fn short_type_name<Type: ?Sized>() -> String {
    let whole = type_name::<Type>();
    let (modules, last) = whole.rsplit_once("::").unwrap_or(("", whole));
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    modules.split("::").map(|part| part.trim_end_matches(is_in_name)).collect::<String>() + last
}

/// A link is written as a number, so neither may stand for the other.
pub fn write_as<Own: Answer>(answer: &Own, value: &mut Writer, suite_type: &str) {
    let innermost = suite_type.trim_end_matches("[]");
    let is_scalar = matches!(innermost, "int" | "long" | "double" | "bool" | "string" | "char");
    if suite_type == "void" {
        value.null();
    } else if Own::NODE_CLASS.map_or(is_scalar, |class| class == innermost) {
        answer.write(value);
    } else {
        value.text(FOREIGN, &format!("a value of type {}", short_type_name::<Own>()));
    }
}

fn refuse<Parameter>(argument: &dyn Debug) -> Parameter {
    reply_with_text(Reply::Error, &format!("the argument {argument:?} does not fit in {}", type_name::<Parameter>()))
}

macro_rules! integers {
    ($($integer:ty $({$($quicker:tt)*})?),*) => {$(
        impl Argument for $integer {
            fn holds(suite_type: &str) -> bool {
                matches!(suite_type, "int" | "long")
            }
            fn read(request: &mut Reader) -> Self {
                let number = request.header().1 as i64;
                Self::try_from(number).unwrap_or_else(|_| refuse(&number))
            }
            #[inline]
            fn from_integer(number: i32) -> Self {
                Self::try_from(i64::from(number)).unwrap_or_else(|_| refuse(&number))
            }
        }
        impl Answer for $integer {
            fn write(&self, value: &mut Writer) {
                match i64::try_from(*self).ok() {
                    Some(number) => value.integer(number),
                    None => value.text(FOREIGN, &self.to_string()),
                }
            }
            $($($quicker)*)?
        }
    )*};
}
integers!(i8, i16, i64, i128, isize, u8, u16, u32, u64, u128, usize, i32 {
    fn write_all(numbers: &[i32], value: &mut Writer) {
        value.tagged(INTEGERS, &(numbers.len() as u32).to_le_bytes());
        value.bytes.reserve(4 * numbers.len());
        value.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
});

macro_rules! reals {
    ($($real:ty)*) => {$(
        impl Argument for $real {
            fn holds(suite_type: &str) -> bool {
                matches!(suite_type, "int" | "long" | "double")
            }
            fn read(request: &mut Reader) -> Self {
                match request.header() {
                    (INTEGER, number) => number as i64 as Self,
                    (_, bits) => f64::from_bits(bits) as Self,
                }
            }
            fn from_integer(number: i32) -> Self {
                number as Self
            }
        }
        impl Answer for $real {
            fn write(&self, value: &mut Writer) {
                value.tagged(REAL, &f64::from(*self).to_le_bytes());
            }
        }
    )*};
}
reals!(f32 f64);

impl Answer for () {
    fn write(&self, value: &mut Writer) {
        value.null();
    }
}

impl Argument for bool {
    fn holds(suite_type: &str) -> bool {
        suite_type == "bool"
    }
    fn read(request: &mut Reader) -> Self {
        request.header().1 != 0
    }
}

impl Answer for bool {
    fn write(&self, value: &mut Writer) {
        value.tagged(BOOLEAN, &[u8::from(*self)]);
    }
}

impl Argument for String {
    fn holds(suite_type: &str) -> bool {
        matches!(suite_type, "string" | "char")
    }
    fn read(request: &mut Reader) -> Self {
        let size = request.header().1 as usize;
        String::from_utf8_lossy(request.take(size)).into_owned()
    }
}

impl Answer for str {
    fn write(&self, value: &mut Writer) {
        value.text(STRING, self);
    }
}

impl Answer for String {
    fn write(&self, value: &mut Writer) {
        value.text(STRING, self);
    }
}

impl Argument for char {
    fn holds(suite_type: &str) -> bool {
        String::holds(suite_type)
    }
    fn read(request: &mut Reader) -> Self {
        let text = String::read(request);
        text.parse().unwrap_or_else(|_| refuse(&text))
    }
}

impl Answer for char {
    fn write(&self, value: &mut Writer) {
        value.text(STRING, self.encode_utf8(&mut [0; 4]));
    }
}

impl<Element: Argument> Argument for Vec<Element> {
    fn holds(suite_type: &str) -> bool {
        suite_type.ends_with("[]") && Element::holds(&suite_type[..suite_type.len() - 2])
    }
    fn read(request: &mut Reader) -> Self {
        match request.header() {
            (INTEGERS, count) => {
                let packed = request.take(4 * count as usize).chunks_exact(4);
                packed.map(|bytes| Element::from_integer(i32::from_le_bytes(bytes.try_into().unwrap()))).collect()
            }
            (_, count) => (0..count).map(|_| Element::read(request)).collect(),
        }
    }
}

impl<Element: Answer> Answer for [Element] {
    const NODE_CLASS: Option<&'static str> = Element::NODE_CLASS;
    fn write(&self, value: &mut Writer) {
        Element::write_all(self, value);
    }
}

impl<Element: Answer> Answer for Vec<Element> {
    const NODE_CLASS: Option<&'static str> = Element::NODE_CLASS;
    fn write(&self, value: &mut Writer) {
        self[..].write(value);
    }
}

impl<Element: Answer, const LENGTH: usize> Answer for [Element; LENGTH] {
    const NODE_CLASS: Option<&'static str> = Element::NODE_CLASS;
    fn write(&self, value: &mut Writer) {
        self[..].write(value);
    }
}

/// What a reference points to lives as long as the process, which answers one case.
macro_rules! references {
    ($([$($generic:ident)?] $reference:ty => $owner:ty,)*) => {$(
        impl<$($generic: Argument + Answer + 'static)?> Argument for $reference {
            const IS_SHARED: bool = true;
            fn holds(suite_type: &str) -> bool {
                <$owner>::holds(suite_type)
            }
            fn read(request: &mut Reader) -> Self {
                Self::read_watched(request).0
            }
            fn read_watched(request: &mut Reader) -> (Self, Option<Watcher>) {
                let owner = Box::into_raw(Box::new(<$owner>::read(request)));
                // SAFETY: it is never freed, and the watcher runs once the function has returned.
                let watcher = move |value: &mut Writer, suite_type: &str| write_as(unsafe { &*owner }, value, suite_type);
                let lent: &mut $owner = unsafe { &mut *owner };
                (lent, Some(Box::new(watcher)))
            }
        }
    )*};
}
references! {
    [Owned] &Owned => Owned,
    [Owned] &mut Owned => Owned,
    [Element] &[Element] => Vec<Element>,
    [Element] &mut [Element] => Vec<Element>,
    [] &str => String,
}

impl<Target: Answer + ?Sized> Answer for &Target {
    const NODE_CLASS: Option<&'static str> = Target::NODE_CLASS;
    fn write(&self, value: &mut Writer) {
        (**self).write(value);
    }
}
