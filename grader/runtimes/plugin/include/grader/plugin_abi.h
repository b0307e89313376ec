/* The binary interface between grader and a plugin. It is plain C, and includes nothing. Most
 * plugins want <grader/plugin.hpp>, which implements it for a C++ function. */
#ifndef GRADER_PLUGIN_ABI_H
#define GRADER_PLUGIN_ABI_H

/* Covers these structs, the order of calls, and the spelling of signatures. */
#define GRADER_PLUGIN_VERSION 1

/* How the host builds and walks one of the suite's node classes. */
struct grader_node_class {
    /* Its place among the suite's. */
    unsigned long index;
    unsigned long field_count;
    void* (*create)(void);
    /* Each reads, or writes, the fields in the suite's order. */
    void (*read_fields)(void* node);
    void (*write_fields)(const void* node);
};

/* A plugin reads its arguments in order, calls `enter`, runs the function, calls `leave`, and
 * writes one answer. An array is its length, followed by that many values. Text is UTF-8, stays
 * valid for the whole call, and has no terminator. */
struct grader_host {
    long long (*read_integer)(void);
    double (*read_real)(void);
    int (*read_bool)(void);
    const char* (*read_text)(unsigned long* size);
    unsigned long (*read_length)(void);

    void (*enter)(void);
    void (*leave)(void);

    void (*write_integer)(long long value);
    void (*write_real)(double value);
    void (*write_bool)(int value);
    void (*write_text)(const char* text, unsigned long size);
    void (*write_length)(unsigned long length);
    /* For an answer that none of the above can hold. It is judged wrong. */
    void (*write_other)(const char* description);

    /* Zeroed memory that lasts for the call. */
    void* (*allocate)(unsigned long size);
    /* Ends the case as a run-time error. It does not return. */
    void (*fail)(const char* message);

    /* Members are only ever added here, at the end. */

    /* The items of an int[], once its length has been read. */
    void (*read_ints)(int* items, unsigned long count);
    /* A whole array, with its length. */
    void (*write_ints)(const int* items, unsigned long count);
    /* For void. */
    void (*write_null)(void);
    /* A link, which may be null, with every node that it leads to. */
    void* (*read_node)(const struct grader_node_class* node_class);
    void (*write_node)(const struct grader_node_class* node_class, const void* node);
    /* After a class's constructor: the index of the method whose arguments follow, or -1. */
    long (*next_call)(void);
};

/* A plugin exports one of these under the name `grader_plugin`. */
struct grader_plugin_info {
    unsigned int version;
    /* The return type, then the parameter types, as suites spell them: "int(string[],long)". */
    const char* signature;
    void (*call)(const struct grader_host* host);
};

#endif
