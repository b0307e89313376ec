//! Builds and walks linked nodes, with loops and no recursion. A link is a `Box` or an
//! `Rc<RefCell>`, usually in an `Option`.

use crate::given_memory;
use crate::values::{write_as, Answer, Argument, Watcher};
use crate::wire::{Reader, Writer, NULL};
use crate::{reply_with_text, Reply};
use std::any::Any;
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::mem;
use std::rc::Rc;

/// `attach!` implements this and `Node` for each class, whether it is ours or the solution's.
pub trait Fields {
    fn class_name(&self) -> &'static str;
    fn count(&self) -> usize;
    fn fill<'a>(&'a mut self, request: &mut Reader, unfilled: &mut Unfilled<'a>);
    fn write(&self, value: &mut Writer);
}

pub trait Node: Fields + 'static {
    const NAME: &'static str;
    fn blank() -> Self;
    fn check_fields();
}

pub struct NodeClass {
    pub(crate) name: &'static str,
    pub(crate) check_fields: fn(),
    size: usize,
}

impl NodeClass {
    pub fn of<Own: Node>() -> Self {
        Self { name: Own::NAME, check_fields: Own::check_fields, size: mem::size_of::<Own>() }
    }
}

pub fn check_field<Field: Argument>(_field: &Field, class: &str, name: &str, suite_type: &str) {
    if !Field::holds(suite_type) {
        let name = name.trim_start_matches("r#");
        reply_with_text(Reply::Unusable, &format!("the field {name} of {class} cannot hold the suite's {suite_type}"));
    }
}

/// Blank nodes in boxes, with their rows.
pub type Unfilled<'a> = Vec<(&'a mut dyn Fields, usize)>;

struct Row<'a> {
    fields: &'a [u8],
    is_made: bool,
    /// Only until the call, which must get the only references.
    shared: Option<Rc<dyn Any>>,
}

#[derive(Default)]
pub(crate) struct GivenNodes<'a> {
    rows: Vec<Row<'a>>,
    shared: Vec<(Rc<RefCell<dyn Fields>>, usize)>,
}

fn cannot_hold(class: &str, why: &str) -> ! {
    reply_with_text(Reply::CannotJudge, &format!("Rust's type for {class} cannot hold this input: {why}"))
}

impl Reader<'_> {
    pub(crate) fn read_table(&mut self, classes: &[NodeClass]) {
        let count = self.number();
        given_memory::reserve(count, classes.iter().map(|class| class.size).max().unwrap_or(0));
        self.nodes.rows.reserve(count);
        for _ in 0..count {
            let size = self.number();
            self.skip();
            self.nodes.rows.push(Row { fields: self.rest, is_made: false, shared: None });
            (1..size).for_each(|_| self.skip());
        }
    }

    fn link(&mut self) -> Option<usize> {
        let (tag, row) = self.header();
        (tag != NULL).then_some(row as usize)
    }

    fn make<Own: Node, Link>(&mut self, row: usize, wrap: fn(Own) -> Link) -> Link {
        if mem::replace(&mut self.nodes.rows[row].is_made, true) {
            cannot_hold(Own::NAME, "a node has one owner, and here two links lead to it, as in a cycle");
        }
        let (mut blank, mut link) = (Some(Own::blank()), None);
        given_memory::in_slot_of(row, &mut || link = blank.take().map(wrap));
        link.expect("the link that was just made")
    }

    fn fill_all<'a>(&mut self, unfilled: &mut Unfilled<'a>) {
        let rest = self.rest;
        while let Some((node, row)) = unfilled.pop() {
            self.rest = self.nodes.rows[row].fields;
            node.fill(self, unfilled);
        }
        self.rest = rest;
    }

    /// Ends the reading of a call's arguments.
    pub(crate) fn fill_shared_nodes(&mut self) {
        let mut filled = 0;
        while let Some((node, row)) = self.nodes.shared.get(filled).cloned() {
            self.fill_all(&mut vec![(&mut *node.borrow_mut(), row)]);
            filled += 1;
        }
        for (_, row) in mem::take(&mut self.nodes.shared) {
            self.nodes.rows[row].shared = None;
        }
    }
}

#[derive(Default)]
pub(crate) struct AnswerNodes {
    pub class_names: Vec<&'static str>,
    rows: Vec<u8>,
    count: usize,
    /// The rows of the shared nodes that the current result reaches, by address.
    met: HashMap<usize, usize>,
    unwritten: VecDeque<*const dyn Fields>,
}

impl Writer {
    fn link_to_new_row(&mut self, node: *const dyn Fields) {
        self.nodes.unwritten.push_back(node);
        self.integer(self.nodes.count as i64);
        self.nodes.count += 1;
    }

    fn link_to_shared(&mut self, node: *const dyn Fields) {
        match *self.nodes.met.entry(node.cast::<u8>() as usize).or_insert(self.nodes.count) {
            row if row < self.nodes.count => self.integer(row as i64),
            _ => self.link_to_new_row(node),
        }
    }

    /// Ends a result. A later call may change its nodes, so they would get new rows then.
    pub(crate) fn write_rows(&mut self) {
        mem::swap(&mut self.bytes, &mut self.nodes.rows);
        while let Some(pointer) = self.nodes.unwritten.pop_front() {
            // SAFETY: the result that reaches it is still alive, and no code of the solution's runs.
            let node = unsafe { &*pointer };
            let class = self.nodes.class_names.iter().position(|name| *name == node.class_name());
            self.array(2 + node.count());
            self.integer(class.expect("a class of the suite") as i64);
            self.integer(given_memory::row_at(pointer.cast::<u8>() as usize).map_or(-1, |row| row as i64));
            node.write(self);
        }
        mem::swap(&mut self.bytes, &mut self.nodes.rows);
        self.nodes.met = HashMap::new();
    }

    pub(crate) fn append_table(&mut self) {
        self.array(self.nodes.count);
        self.bytes.append(&mut self.nodes.rows);
    }
}

impl<Own: Node> Argument for Option<Box<Own>> {
    fn holds(suite_type: &str) -> bool {
        suite_type == Own::NAME
    }
    fn read(request: &mut Reader) -> Self {
        let (mut link, mut unfilled) = (None, Vec::new());
        Argument::fill(&mut link, request, &mut unfilled);
        request.fill_all(&mut unfilled);
        link
    }
    fn fill<'a>(&'a mut self, request: &mut Reader, unfilled: &mut Unfilled<'a>) {
        if let Some(row) = request.link() {
            unfilled.push((&mut **self.insert(request.make(row, Box::<Own>::new)), row));
        }
    }
}

impl<Own: Node> Argument for Option<Rc<RefCell<Own>>> {
    const IS_SHARED: bool = true;
    fn holds(suite_type: &str) -> bool {
        suite_type == Own::NAME
    }
    fn read(request: &mut Reader) -> Self {
        let row = request.link()?;
        if let Some(known) = &request.nodes.rows[row].shared {
            return known.clone().downcast().ok();
        }
        let node = request.make(row, |blank: Own| Rc::new(RefCell::new(blank)));
        request.nodes.rows[row].shared = Some(node.clone());
        request.nodes.shared.push((node.clone(), row));
        Some(node)
    }
    fn read_watched(request: &mut Reader) -> (Self, Option<Watcher>) {
        let link = Self::read(request);
        (link.clone(), Some(Box::new(move |value, suite_type| write_as(&link, value, suite_type))))
    }
}

impl<Own: Node> Answer for Box<Own> {
    const NODE_CLASS: Option<&'static str> = Some(Own::NAME);
    fn write(&self, value: &mut Writer) {
        value.link_to_new_row(&**self as &dyn Fields);
    }
}

impl<Own: Node> Answer for Rc<RefCell<Own>> {
    const NODE_CLASS: Option<&'static str> = Some(Own::NAME);
    fn write(&self, value: &mut Writer) {
        value.link_to_shared(RefCell::as_ptr(self));
    }
}

/// A link without its `Option` is read as one that has it, and the other way round for writing.
macro_rules! links {
    ($($link:ty),*) => {$(
        impl<Own: Node> Argument for $link {
            fn holds(suite_type: &str) -> bool {
                suite_type == Own::NAME
            }
            fn read(request: &mut Reader) -> Self {
                Option::<Self>::read(request).unwrap_or_else(|| cannot_hold(Own::NAME, "a link is null, and has no Option"))
            }
        }
        impl<Own: Node> Answer for Option<$link> {
            const NODE_CLASS: Option<&'static str> = Some(Own::NAME);
            fn write(&self, value: &mut Writer) {
                match self {
                    Some(link) => Answer::write(link, value),
                    None => value.null(),
                }
            }
        }
    )*};
}
links!(Box<Own>, Rc<RefCell<Own>>);
