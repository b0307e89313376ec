// Tells the judge when GHC's runtime refuses memory without asking the system, since it has
// reserved all its addresses at the start. A program is linked with --wrap for each of these.
#include <unistd.h>

void real_report(void) __asm__("__real_reportHeapOverflow");
void real_chosen_exit(int status, int is_fast) __asm__("__real_shutdownHaskellAndExit");
void real_exit(int status) __asm__("__real_stg_exit");
void wrapped_report(void) __asm__("__wrap_reportHeapOverflow");
void wrapped_chosen_exit(int status, int is_fast) __asm__("__wrap_shutdownHaskellAndExit");
void wrapped_exit(int status) __asm__("__wrap_stg_exit");

// The first is that of launch/inside/protocol.hpp.
enum { notes_fd = 7, heap_overflow_status = 251 };

static int has_chosen_exit;

static ssize_t note_refusal(void) {
    return write(notes_fd, "M", 2);
}

void wrapped_report(void) {
    note_refusal();
    real_report();
}

void wrapped_chosen_exit(int status, int is_fast) {
    has_chosen_exit = 1;
    real_chosen_exit(status, is_fast);
}

void wrapped_exit(int status) {
    if (status == heap_overflow_status && !has_chosen_exit) note_refusal();
    real_exit(status);
}
