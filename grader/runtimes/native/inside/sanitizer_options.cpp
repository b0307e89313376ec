// For solutions that are built with -fsanitize. A sanitizer cannot read its options from the
// environment in the sandbox, nor look for leaks, for which it would trace its own process.

#define GRADER_OPTIONS_OF(sanitizer)                                               \
    __attribute__((visibility("default")))                                         \
    const char* sanitizer##_options() __asm__("__" #sanitizer "_default_options"); \
    const char* sanitizer##_options()

GRADER_OPTIONS_OF(asan) {
    return "abort_on_error=1:detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=16:"
           "handle_segv=0:verify_asan_link_order=0:"
           "handle_sigfpe=0:handle_sigbus=0:print_legend=0";
}

GRADER_OPTIONS_OF(ubsan) {
    return "abort_on_error=1:halt_on_error=1";
}
