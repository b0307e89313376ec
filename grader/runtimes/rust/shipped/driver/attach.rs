//! The code that joins the solution's crate.

/// Follows the solution's text. Its own items shadow these glob imports.
#[macro_export]
macro_rules! attach {
    (true $($rest:tt)*) => {
        use $crate::implicit::*;
        $crate::attach!(false $($rest)*);
    };
    (false [$($node:ident $scalars:tt $fields:tt)*] function $snake_name:ident $name:ident) => {
        use self::template::*;
        mod template {
            #[derive(Clone, Copy, Debug, Default)]
            pub struct Solution;
            $($crate::define_node!($node $scalars $fields);)*
        }
        $crate::judge_nodes!($($node $fields)*);
        $crate::look_up_function!(by_snake_name, $snake_name);
        $crate::look_up_function!(by_suite_name, $name);
        pub use self::judge_entry::serve_judge;
        mod judge_entry {
            pub fn serve_judge() {
                let mut candidates = ::std::vec![
                    $crate::look_up_member!(Plain, Solution, $snake_name),
                    $crate::look_up_member!(Plain, Solution, $name),
                    super::by_snake_name::judged_function(),
                    super::by_suite_name::judged_function(),
                ];
                // A free function that uses Solution comes before its method.
                if ::std::env::var_os("GRADER_WRAPPER").is_some() {
                    candidates.rotate_left(2);
                }
                $crate::serve(&[$($crate::nodes::NodeClass::of::<super::$node>()),*], candidates)
            }
        }
    };
    (false [$($node:ident $scalars:tt $fields:tt)*] class $class:ident $(($($method:ident)*))*) => {
        use self::template::*;
        mod template {
            pub struct $class;
            // The class may be called Solution too.
            pub use self::usual::*;
            mod usual {
                pub struct Solution;
            }
            $($crate::define_node!($node $scalars $fields);)*
        }
        $crate::judge_nodes!($($node $fields)*);
        pub use self::judge_entry::serve_judge;
        mod judge_entry {
            pub fn serve_judge() {
                $crate::serve_class(
                    &[$($crate::nodes::NodeClass::of::<super::$node>()),*],
                    ::std::vec![$crate::look_up_member!(Constructor, $class, new)],
                    ::std::vec![$(::std::vec![$($crate::look_up_member!(Method, $class, $method)),*]),*],
                )
            }
        }
    };
}

/// An inherent function shadows a trait's.
#[macro_export]
macro_rules! look_up_member {
    ($role:ident, $owner:ident, $name:ident) => {{
        use $crate::lookup::{Callable as _, NotCallable as _};
        trait Fallback {
            fn $name(_: $crate::lookup::Absent) {}
        }
        impl<Owner> Fallback for Owner {}
        $crate::lookup::typed($crate::lookup::$role, super::$owner::$name).candidate(stringify!($name))
    }};
}

/// An import in a block shadows the module's item.
#[macro_export]
macro_rules! look_up_function {
    ($module:ident, $name:ident) => {
        mod $module {
            use $crate::lookup::{Callable as _, NotCallable as _};
            fn $name(_: $crate::lookup::Absent) {}
            pub fn judged_function() -> $crate::lookup::Candidate {
                let function = {
                    use super::*;
                    $name
                };
                $crate::lookup::typed($crate::lookup::Plain, function).candidate(stringify!($name))
            }
        }
    };
}

/// As LeetCode does. It belongs to the solution's crate, which may implement `Ord` for it.
#[macro_export]
macro_rules! define_node {
    (ListNode $($rest:tt)*) => { $crate::define_node!(@deriving [Clone] ListNode $($rest)*); };
    ($node:ident $($rest:tt)*) => { $crate::define_node!(@deriving [] $node $($rest)*); };
    (@deriving [$($more:ident)?] $node:ident ($($scalar:ident: $scalar_type:ident,)*) [$($field:ident: $type:tt $shown:literal,)*]) => {
        #[derive(Debug, PartialEq, $($more)?)]
        pub struct $node {
            $(pub $field: $crate::field_type!$type,)*
        }
        impl Eq for $node {}
        impl $node {
            #[inline]
            pub fn new($($scalar: $crate::field_type!($scalar_type)),*) -> Self {
                let mut node = Self { $($field: Default::default(),)* };
                $(node.$scalar = $scalar;)*
                node
            }
        }
    };
}

#[macro_export]
macro_rules! field_type {
    (int) => { i32 };
    (long) => { i64 };
    (double) => { f64 };
    (bool) => { bool };
    (char) => { char };
    (string) => { String };
    (ListNode) => { Option<Box<ListNode>> };
    ($node:ident) => { Option<::std::rc::Rc<::std::cell::RefCell<$node>>> };
    ($node:ident []) => { Vec<::std::rc::Rc<::std::cell::RefCell<$node>>> };
}

/// For whichever struct bears each name at the root of the crate.
#[macro_export]
macro_rules! judge_nodes {
    () => {};
    ($($node:ident [$($field:ident: $type:tt $shown:literal,)*])+) => {
        mod judge_nodes {
            use $crate::nodes::{check_field, Fields, Node, Unfilled};
            use $crate::values::{Answer, Argument};
            use $crate::wire::{Reader, Writer};

            #[global_allocator]
            static ALLOCATOR: $crate::given_memory::Allocator = $crate::given_memory::Allocator;

            $(
                impl Node for super::$node {
                    const NAME: &'static str = stringify!($node);
                    fn blank() -> Self {
                        Self { $($field: Default::default(),)* }
                    }
                    fn check_fields() {
                        let node = <Self as Node>::blank();
                        $(check_field(&node.$field, stringify!($node), stringify!($field), $shown);)*
                    }
                }
                impl Fields for super::$node {
                    fn class_name(&self) -> &'static str {
                        stringify!($node)
                    }
                    fn count(&self) -> usize {
                        [$($shown),*].len()
                    }
                    fn fill<'a>(&'a mut self, request: &mut Reader, unfilled: &mut Unfilled<'a>) {
                        $(Argument::fill(&mut self.$field, request, unfilled);)*
                    }
                    fn write(&self, value: &mut Writer) {
                        $(Answer::write(&self.$field, value);)*
                    }
                }
            )+
        }
    };
}
