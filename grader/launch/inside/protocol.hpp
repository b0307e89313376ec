// What the judge and a runner say to each other. The runners in other languages mirror this file.
//
// A runner is started as `RUNNER FUNCTION RETURN-TYPE PARAMETER-TYPE...`, with the descriptors
// below. Requests and replies are frames: a u32 size, then that many bytes.
//   request: the arguments as one array value. An empty one asks only to load the solution.
//            For a C function whose arrays have no length, the expected lengths follow that value.
//   reply:   a ReplyKind, a byte that is 1 if the process is fit for another case, the time
//            inside the function as i64 nanoseconds, and one value.
// A runner's first frame, unasked, is `ready`. A driver, which is compiled with the solution and
// executed for each case, sends no such frame: it reads one request, replies, and exits with 0.
//
// These variables are set where they apply:
//   GRADER_NODES    "ListNode val:int next:ListNode;Node val:int neighbors:Node[]". A link is the
//                   index of a row in a table, or null. The request starts with one more item, the
//                   table [[class, field...]...]. The reply is [answer, table], with a row
//                   [class, origin, field...] for each node that the answer reaches. The origin is
//                   the node's row in the request, or -1.
//   GRADER_METHODS  "add void int;get int". FUNCTION is then a class, with its constructor's types.
//                   The request is [[argument...], [method, argument...]...], and the answer holds
//                   each method's result. An error's message starts with "call K (NAME): ".
//   GRADER_RESULT   The index of a parameter. The answer is [result, that parameter afterwards].
//   GRADER_JSON     The one argument is JSON text, an array of the function's real arguments.
//   GRADER_LIBRARY  The runner is only asked about this library, and reads no solution. The value
//                   of its `ready` says what is wrong, if the library is promised and missing.
//
// For a whole program there is no FUNCTION, and the request holds its command line. It succeeds by
// exiting with 0, or by a reply of `answer` from a process that lives on. If that answer is an
// integer, the program has exited with that code.
//
// The JVM starts before its solution is known, and so without FUNCTION, the types, the variables
// and the artifact. Before its `ready` it takes one request of three values: an array of those
// words, an array of "NAME=value", and the artifact. After a case, an empty request asks it to
// close the files that were left open.
#pragma once

#include <cstdint>

namespace grader {

enum RunnerFd : int {
    request_fd = 3,
    reply_fd = 4,
    /// The solution: a shared object, source text or classes.
    artifact_fd = 5,
    /// A fork server's socket to the judge.
    server_fd = 6,
    /// Read once a case has ended. Each note is a NoteKind, any text, and a zero byte.
    notes_fd = 7,
};

/// What a solution met on its way, and may have hidden by handling it.
enum class NoteKind : char {
    /// The text is the path.
    refused_file = 'F',
    refused_memory = 'M',
    /// The warden writes this one.
    refused_process = 'P',
    /// It recurses far deeper than its language allows by default, or no longer does.
    past_usual_depth = 'D',
    within_usual_depth = 'd',
    /// Only before a runner is ready: if it dies between these two, the solution's code killed it.
    reading_solution = 'L',
    solution_read = 'l',
};

enum class ReplyKind : char {
    ready = 'R',
    answer = 'A',
    /// The value is an array: a message, then any return addresses within the solution's file.
    error = 'E',
    /// An error that speaks of memory; its value may also be the message alone. A solution can
    /// raise such an error itself, so it is a plain one unless a note says that memory was refused.
    out_of_memory = 'M',
    /// The solution does not compile or lacks the function. The value says why.
    unusable = 'U',
    /// The runtime cannot run this case. The value is the name of a missing library, or says why. A
    /// solution can send this too, so it is an error unless the judge finds the same by itself.
    cannot_judge = 'P',
};

/// The first message to a fork server.
struct ServerSettings {
    /// A backstop for each child, in case the judge is stopped.
    uint32_t cpu_seconds = 0;
    bool has_landlock = false;
    bool has_seccomp = false;
    /// Only for a server whose children execute the solution.
    uint64_t exec_key = 0;
};

/// Starts a case in one of its waiting children.
struct CaseStart {
    /// Two are attached, for standard input and output.
    bool has_pipes = false;
};

}  // namespace grader
