//! Lets the compiler find the solution's functions. Whatever is missing or does not fit still
//! compiles, so that the driver can say so in the suite's terms.

use crate::values::{short_type_name, write_as, Answer, Argument, Watcher};
use crate::wire::{Reader, Writer};
use crate::{reply_with_text, Reply};
use std::any::Any;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

pub struct Absent;

/// What the suite asks of a function.
pub struct Signature {
    pub name: String,
    pub returns: String,
    pub parameters: Vec<String>,
    /// The parameter that belongs to the answer.
    pub result: Option<usize>,
}

/// What the calls of one case share.
pub struct Exchange<'a> {
    pub request: Reader<'a>,
    pub answer: Writer,
    pub time_in_solution: Duration,
    /// What a constructor made. It is never freed.
    pub object: Option<*mut dyn Any>,
    pub watcher: Option<Watcher>,
}

/// Reads the arguments, makes the call and writes the answer.
pub type Run = Box<dyn Fn(&mut Exchange, &Signature)>;

pub struct Candidate {
    name: &'static str,
    parameters: fn() -> String,
    returns: fn() -> String,
    fits: fn(&Signature) -> bool,
    /// None if it has a type that no suite has.
    run: Option<Run>,
}

impl Candidate {
    fn new<Parameters, Returns>(name: &'static str, fits: fn(&Signature) -> bool, run: Option<Run>) -> Self {
        let name = name.trim_start_matches("r#");
        Self { name, parameters: short_type_name::<Parameters>, returns: short_type_name::<Returns>, fits, run }
    }
}

/// Gives the first candidate that fits, or else tells the judge what there is.
pub fn choose(candidates: Vec<Candidate>, wanted: &Signature, kind: &str, shown: &str) -> Run {
    let mut found = Vec::new();
    for Candidate { name, parameters, returns, fits, run } in candidates {
        match run {
            Some(run) if fits(wanted) && (wanted.returns == "void" || returns() != "()") => return run,
            _ if parameters() == "(Absent,)" => {}
            _ => found.push(format!("fn {name}{} -> {}", parameters().replace(",)", ")"), returns())),
        }
    }
    found.dedup();
    if found.is_empty() {
        found.push(format!("no {kind} named {}", wanted.name));
    }
    let found = found.join("\nfound:  ");
    let hint = wanted.result.map_or(String::new(), |index| format!(", with parameter {} as &mut", index + 1));
    reply_with_text(Reply::Unusable, &format!("no {kind} fits the suite\nwanted: {shown}{hint}\nfound:  {found}"))
}

/// The roles that a function can have.
pub struct Plain;
pub struct Constructor;
pub struct Method;

pub trait Function<Parameters> {
    type Returns;
    fn call_with(self, arguments: Parameters) -> Self::Returns;
}

pub trait Arguments<Role> {
    fn fit(wanted: &Signature) -> bool;
    fn read(exchange: &mut Exchange, wanted: &Signature) -> Self;
}

pub trait HasNoReceiver {}
impl HasNoReceiver for Plain {}
impl HasNoReceiver for Constructor {}

pub trait Receiver {
    fn of(object: &'static mut dyn Any) -> Self;
}

impl<Class: Any> Receiver for &mut Class {
    fn of(object: &'static mut dyn Any) -> Self {
        object.downcast_mut().unwrap_or_else(|| reply_with_text(Reply::Error, "new must return Self"))
    }
}

impl<Class: Any> Receiver for &Class {
    fn of(object: &'static mut dyn Any) -> Self {
        <&mut Class>::of(object)
    }
}

pub trait Outcome<Role> {
    fn deliver(self, exchange: &mut Exchange, wanted: &Signature);
}

impl<Class: Any> Outcome<Constructor> for Class {
    fn deliver(self, exchange: &mut Exchange, _wanted: &Signature) {
        exchange.object = Some(Box::into_raw(Box::new(self)));
    }
}

pub trait HasAnswer {}
impl HasAnswer for Plain {}
impl HasAnswer for Method {}

impl<Role: HasAnswer, Returns: Answer> Outcome<Role> for Returns {
    fn deliver(self, exchange: &mut Exchange, wanted: &Signature) {
        let returned = ManuallyDrop::new(self);
        let answer = &mut exchange.answer;
        if let (Some(index), Some(watcher)) = (wanted.result, &exchange.watcher) {
            answer.array(2);
            write_as(&*returned, answer, &wanted.returns);
            watcher(answer, &wanted.parameters[index]);
        } else {
            write_as(&*returned, answer, &wanted.returns);
        }
        answer.write_rows();
        // Dropping nodes recurses as deep as they go.
        if Returns::NODE_CLASS.is_none() {
            drop(ManuallyDrop::into_inner(returned));
        }
    }
}

fn fits_at<Parameter: Argument>(index: Option<usize>, wanted: &Signature) -> bool {
    matches!(index, Some(index) if Parameter::holds(&wanted.parameters[index]))
        && (Parameter::IS_SHARED || wanted.result != index)
}

fn read_at<Parameter: Argument>(index: Option<usize>, exchange: &mut Exchange, wanted: &Signature) -> Parameter {
    if wanted.result != index {
        return Parameter::read(&mut exchange.request);
    }
    let (argument, watcher) = Parameter::read_watched(&mut exchange.request);
    exchange.watcher = watcher;
    argument
}

macro_rules! for_each_count_of_parameters {
    ($($parameter:ident)*) => {
        #[allow(non_snake_case)]
        impl<Item: FnOnce($($parameter),*) -> Returns, Returns, $($parameter),*> Function<($($parameter,)*)> for Item {
            type Returns = Returns;
            fn call_with(self, ($($parameter,)*): ($($parameter,)*)) -> Returns {
                self($($parameter),*)
            }
        }
        #[allow(clippy::unused_unit, unused_variables, unused_mut)]
        impl<Role: HasNoReceiver, $($parameter: Argument),*> Arguments<Role> for ($($parameter,)*) {
            fn fit(wanted: &Signature) -> bool {
                let mut indices = 0..wanted.parameters.len();
                $(fits_at::<$parameter>(indices.next(), wanted) &&)* indices.next().is_none()
            }
            fn read(exchange: &mut Exchange, wanted: &Signature) -> Self {
                let mut indices = 0..wanted.parameters.len();
                ($(read_at::<$parameter>(indices.next(), exchange, wanted),)*)
            }
        }
        #[allow(non_snake_case)]
        impl<This: Receiver, $($parameter: Argument),*> Arguments<Method> for (This, $($parameter,)*) {
            fn fit(wanted: &Signature) -> bool {
                <($($parameter,)*) as Arguments<Plain>>::fit(wanted)
            }
            fn read(exchange: &mut Exchange, wanted: &Signature) -> Self {
                let ($($parameter,)*) = <($($parameter,)*) as Arguments<Plain>>::read(exchange, wanted);
                // SAFETY: it is never freed, and each call's answer is written before the next call.
                let object = unsafe { &mut *exchange.object.expect("the constructor's object") };
                (This::of(object), $($parameter,)*)
            }
        }
        for_each_count_of_parameters!(@fewer $($parameter)*);
    };
    (@fewer) => {};
    (@fewer $first:ident $($rest:ident)*) => { for_each_count_of_parameters!($($rest)*); };
}
for_each_count_of_parameters!(A B C D E F G H I J K L M N O P);

pub struct Typed<Role, Item, Parameters, Returns>(Item, PhantomData<(Role, Parameters, Returns)>);

pub fn typed<Role, Item: Function<Parameters>, Parameters>(
    _role: Role,
    function: Item,
) -> Typed<Role, Item, Parameters, Item::Returns> {
    Typed(function, PhantomData)
}

pub trait Callable {
    fn candidate(self, name: &'static str) -> Candidate;
}

impl<Role, Item, Parameters, Returns> Callable for Typed<Role, Item, Parameters, Returns>
where
    Item: Function<Parameters, Returns = Returns> + Copy + 'static,
    Parameters: Arguments<Role>,
    Returns: Outcome<Role>,
{
    fn candidate(self, name: &'static str) -> Candidate {
        let function = self.0;
        let run: Run = Box::new(move |exchange, wanted| {
            let arguments = Parameters::read(exchange, wanted);
            exchange.request.fill_shared_nodes();
            let start = Instant::now();
            let returned = function.call_with(arguments);
            exchange.time_in_solution += start.elapsed();
            returned.deliver(exchange, wanted);
        });
        Candidate::new::<Parameters, Returns>(name, Parameters::fit, Some(run))
    }
}

/// A method that takes a reference is chosen only where the one of Callable does not apply.
pub trait NotCallable {
    fn candidate(&self, name: &'static str) -> Candidate;
}

impl<Role, Item, Parameters, Returns> NotCallable for Typed<Role, Item, Parameters, Returns> {
    fn candidate(&self, name: &'static str) -> Candidate {
        Candidate::new::<Parameters, Returns>(name, |_| false, None)
    }
}
