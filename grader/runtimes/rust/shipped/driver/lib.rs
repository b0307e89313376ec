//! Answers one request of the judge, as launch/inside/protocol.hpp describes.

mod attach;
pub mod given_memory;
pub mod lookup;
pub mod nodes;
pub mod values;
pub mod wire;

use lookup::{choose, Candidate, Exchange, Run, Signature};
use nodes::NodeClass;
use std::fs::File;
use std::io::{Read, Write};
use std::mem::ManuallyDrop;
use std::os::unix::io::FromRawFd;
use std::sync::Mutex;
use std::time::Duration;
use std::{env, panic, process};
use wire::{Reader, Writer};

const REQUEST_FD: i32 = 3;
const REPLY_FD: i32 = 4;

enum Reply {
    Ready = b'R' as isize,
    Answer = b'A' as isize,
    Error = b'E' as isize,
    Unusable = b'U' as isize,
    /// No fault of the solution's.
    CannotJudge = b'P' as isize,
}

/// What `implicit_imports` gives. A solution's own items and imports take precedence.
pub mod implicit {
    pub use std::cell::{Cell, RefCell};
    pub use std::cmp::{max, min, Ordering, Reverse};
    pub use std::collections::*;
    pub use std::hash::{Hash, Hasher};
    pub use std::rc::Rc;
    pub use std::str::FromStr;
    pub use std::{cell, cmp, collections, fmt, iter, mem, ops, rc};
}

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// The words are a name, a return type and the types of the parameters.
fn signature_of(mut words: impl Iterator<Item = String>) -> Signature {
    let (name, returns) = (words.next().unwrap(), words.next().unwrap());
    Signature { name, returns, parameters: words.collect(), result: variable("GRADER_RESULT").parse().ok() }
}

/// Calls the first of the candidates that fits the suite, and ends the process.
pub fn serve(classes: &[NodeClass], candidates: Vec<Candidate>) -> ! {
    let request = read_request().expect("the judge's request");
    let wanted = signature_of(env::args().skip(1));
    let run = choose(candidates, &wanted, "function", &variable("GRADER_SIGNATURE"));
    let (mut exchange, _) = open(&request, classes);
    call(&run, &mut exchange, &wanted, None);
    reply_with_answer(exchange, classes)
}

/// Makes one object, calls its methods in turn, and ends the process. Each method has its own candidates.
pub fn serve_class(classes: &[NodeClass], constructors: Vec<Candidate>, methods: Vec<Vec<Candidate>>) -> ! {
    let request = read_request().expect("the judge's request");
    let class = signature_of(env::args().skip(1));
    let new = Signature { name: format!("{}::new", class.name), ..signature_of(env::args().skip(1)) };
    let constructor = choose(constructors, &new, "function", variable("GRADER_SIGNATURE").trim_start_matches("void "));
    let choose_method = |(entry, candidates): (&str, _)| {
        let wanted = signature_of(entry.split(' ').map(String::from));
        let shown = format!("{} {}({})", wanted.returns, wanted.name, wanted.parameters.join(", "));
        (choose(candidates, &wanted, "method", &shown), wanted)
    };
    let methods: Vec<_> = variable("GRADER_METHODS").split(';').zip(methods).map(choose_method).collect();
    let (mut exchange, calls) = open(&request, classes);
    exchange.request.header();
    call(&constructor, &mut exchange, &class, Some(0));
    exchange.answer.array(calls - 1);
    for number in 1..calls {
        exchange.request.header();
        let (run, wanted) = &methods[exchange.request.number()];
        call(run, &mut exchange, wanted, Some(number));
    }
    reply_with_answer(exchange, classes)
}

/// Reads as far as the first argument or call, and also gives the number of those.
fn open<'a>(request: &'a [u8], classes: &[NodeClass]) -> (Exchange<'a>, usize) {
    if request.is_empty() {
        classes.iter().for_each(|class| (class.check_fields)());
        reply_with_text(Reply::Ready, "");
    }
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |report| {
        *LAST_PANIC.lock().unwrap() = report.to_string();
        print_panic(report);
    }));
    let (mut request, mut answer) = (Reader::new(request), Writer::default());
    let mut count = request.number();
    if !classes.is_empty() {
        request.read_table(classes);
        count -= 1;
        answer.array(2);
        answer.nodes.class_names = classes.iter().map(|class| class.name).collect();
    }
    (Exchange { request, answer, time_in_solution: Duration::ZERO, object: None, watcher: None }, count)
}

/// Only the calls of a class have numbers.
fn call(run: &Run, exchange: &mut Exchange, wanted: &Signature, number: Option<usize>) {
    if panic::catch_unwind(panic::AssertUnwindSafe(|| run(exchange, wanted))).is_err() {
        let prefix = number.map_or(String::new(), |number| format!("call {number} ({}): ", wanted.name));
        reply_with_text(Reply::Error, &(prefix + &LAST_PANIC.lock().unwrap()));
    }
}

fn reply_with_answer(mut exchange: Exchange, classes: &[NodeClass]) -> ! {
    if !classes.is_empty() {
        exchange.answer.append_table();
    }
    reply(Reply::Answer, exchange.time_in_solution, &exchange.answer)
}

fn descriptor(number: i32) -> ManuallyDrop<File> {
    // SAFETY: the judge opens it for this process, and it is never closed here.
    ManuallyDrop::new(unsafe { File::from_raw_fd(number) })
}

fn read_request() -> std::io::Result<Vec<u8>> {
    let mut size = [0; 4];
    descriptor(REQUEST_FD).read_exact(&mut size)?;
    let mut request = vec![0; u32::from_le_bytes(size) as usize];
    descriptor(REQUEST_FD).read_exact(&mut request)?;
    Ok(request)
}

fn reply_with_text(kind: Reply, text: &str) -> ! {
    let mut value = Writer::default();
    value.text(wire::STRING, text);
    reply(kind, Duration::ZERO, &value)
}

fn reply(kind: Reply, spent: Duration, value: &Writer) -> ! {
    let header = [&[kind as u8, 0][..], &(spent.as_nanos() as i64).to_le_bytes()].concat();
    let size = (header.len() + value.bytes.len()) as u32;
    let mut file = descriptor(REPLY_FD);
    let sent = file.write_all(&[&size.to_le_bytes()[..], &header].concat()).and_then(|()| file.write_all(&value.bytes));
    process::exit(i32::from(sent.is_err()))
}
