//! Takes the place of libtest's `main`, and has libtest run one test. toolchain/commands/test_programs.hpp says what
//! it is asked.

#![feature(test)]

extern crate test;

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::io::FromRawFd;
use std::sync::Mutex;
use std::{env, panic, process, thread};
use test::{ShouldPanic, StaticTestFn, TestDescAndFn};

const REPLY_FD: i32 = 4;
const ANSWER: u8 = b'A';
const ERROR: u8 = b'E';
const MAX_MESSAGE_CHARS: usize = 3000;

struct Panic {
    text: String,
    file: String,
}

/// Of the test's own thread.
static LAST_PANIC: Mutex<Option<Panic>> = Mutex::new(None);

pub fn serve(tests: &[&TestDescAndFn]) {
    let words: Vec<String> = env::args().collect();
    let (request, id) = (&words[words.len() - 2], &words[words.len() - 1]);
    let mut tests = tests.to_vec();
    // Versions of rustc differ in their order.
    tests.sort_by(|left, right| left.desc.name.as_slice().cmp(right.desc.name.as_slice()));
    // Benchmarks are left out.
    let mut tests = tests.iter().filter_map(|test| match test.testfn {
        StaticTestFn(function) => Some(TestDescAndFn { desc: test.desc.clone(), testfn: StaticTestFn(function) }),
        _ => None,
    });
    let subject = id.split_once(' ').map_or("", |(_, rest)| rest);
    if request == "list" {
        let entry = |name: &str| format!("{id}::{name}\0{subject}::{name}\0{subject}\0\0\0");
        reply(ANSWER, &tests.map(|test| entry(test.desc.name.as_slice())).collect::<String>());
    }
    let wanted = subject.split_once(".rs::").map_or("", |(_, name)| name);
    match tests.find(|test| test.desc.name.as_slice() == wanted) {
        Some(test) => run(test),
        None => reply(ERROR, "with this code, there is no such test"),
    }
}

fn run(test: TestDescAndFn) {
    let description = test.desc.clone();
    keep_panics_of(description.name.as_slice().to_owned());
    let words = ["", "--test-threads=1", "--nocapture"].map(String::from);
    let options = test::test::parse_opts(&words).unwrap().unwrap();
    let mut last_event = String::new();
    // The type of libtest's events is private, so its derived Debug is the one way to read them.
    test::run_tests(&options, vec![test], |event| {
        last_event = format!("{event:?}");
        Ok(())
    })
    .unwrap();
    let result = last_event.replacen(&format!("{description:?}"), "", 1);
    let result = result.split_once(" result: ").map_or("", |(_, rest)| rest);
    if result.starts_with("TrOk") {
        reply(ANSWER, "passed");
    }
    if result.starts_with("TrIgnored") {
        reply(ANSWER, "skipped");
    }
    explain_failure(description.should_panic)
}

fn explain_failure(should_panic: ShouldPanic) -> ! {
    let test_files = env::var("GRADER_TEST_FILES").unwrap_or_default();
    match (LAST_PANIC.lock().unwrap().take(), should_panic) {
        (Some(last), ShouldPanic::YesWithMessage(wanted)) => {
            reply(ANSWER, &format!("failed\nit should panic with {wanted:?}, and panicked with: {}", last.text))
        }
        (_, ShouldPanic::Yes | ShouldPanic::YesWithMessage(_)) => reply(ANSWER, "failed\nit should panic, and did not"),
        // Every assertion is a panic, and may have any words. So its place decides.
        (Some(last), _) if test_files.lines().any(|file| file == last.file) => {
            reply(ANSWER, &format!("failed\n{}", last.text))
        }
        // Before 1.66, libtest asserted that a test's result was no error.
        (Some(last), _) if !last.file.ends_with("library/test/src/lib.rs") => {
            reply(ERROR, &format!("panic: {}", last.text))
        }
        _ => reply(ERROR, "the test ended with an error"),
    }
}

fn keep_panics_of(test_name: String) {
    panic::set_hook(Box::new(move |report| {
        let payload = report.payload();
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        let message: String = message.unwrap_or("a value that is no text").chars().take(MAX_MESSAGE_CHARS).collect();
        let (file, line) = report.location().map_or(("", 0), |at| (at.file().trim_start_matches("./"), at.line()));
        let text = format!("{message}\n  at {file}:{line}");
        if matches!(thread::current().name(), Some(name) if name == "main" || name == test_name) {
            *LAST_PANIC.lock().unwrap() = Some(Panic { text, file: file.to_owned() });
        } else {
            eprintln!("another thread panicked: {text}");
        }
    }));
}

/// launch/inside/protocol.hpp has the form.
fn reply(kind: u8, text: &str) -> ! {
    let _ = io::stdout().flush();
    let body = [&[kind, 0][..], &[0; 8], b"s", &(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    // SAFETY: the judge opens it for this process, which ends before it is closed.
    let mut file = unsafe { File::from_raw_fd(REPLY_FD) };
    let sent = file.write_all(&[&(body.len() as u32).to_le_bytes()[..], &body].concat());
    process::exit(i32::from(sent.is_err()))
}
