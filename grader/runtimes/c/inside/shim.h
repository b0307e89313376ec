/* Appended to a C submission, after plugin_abi.h, to make it a plugin. It includes no library
 * header, and each word in it is #undef'ed first. The judge defines GRADER_SIGNATURE, and follows
 * this with grader_call, written in the macros below. Their `kind` is a scalar type of the suite,
 * or one such as node0, for which the judge defines FITS, NEXT and PUT. The variables have the
 * types of the function's own parameters. A misfit does not compile. */

static const struct grader_host* grader_io;
static void grader_call(void);

static void grader_entry(const struct grader_host* host) {
    grader_io = host;
    grader_call();
}

__attribute__((visibility("default"))) const struct grader_plugin_info grader_plugin = {
    GRADER_PLUGIN_VERSION, GRADER_SIGNATURE, grader_entry};

static inline char* grader_read_text(void) {
    unsigned long size = 0;
    const char* text = grader_io->read_text(&size);
    if (text == 0) return 0;
    char* copy = grader_io->allocate(size + 1);
    for (unsigned long index = 0; index < size; ++index) {
        if (text[index] == 0)
            grader_io->fail("C has no convention for a string that holds a zero character");
        copy[index] = text[index];
    }
    return copy;
}

static inline char grader_read_char(void) {
    unsigned long size = 0;
    const char* text = grader_io->read_text(&size);
    if (size != 1) grader_io->fail("a char parameter cannot hold this string");
    return text[0];
}

static inline void grader_write_text(const char* text) {
    text == 0 ? grader_io->write_other("NULL")
              : grader_io->write_text(text, __builtin_strlen(text));
}

static inline void grader_write_char(char letter) {
    grader_io->write_text(&letter, 1);
}

static inline void grader_write_unsigned(unsigned long long number) {
    number >> 63U != 0 ? grader_io->write_other("an integer beyond 64 bits")
                       : grader_io->write_integer((long long)number);
}

/* C code says true with an int as often as with a bool. */
static inline void grader_write_truth(long long number) {
    number == 0 || number == 1 ? grader_io->write_bool((int)number)
                               : grader_io->write_integer(number);
}

/* What the caller gets is no leak. The check takes all that the host has allocated to be in use. */
#if defined __SANITIZE_ADDRESS__
#define GRADER_IS_SANITIZED 1
#elif defined __has_feature
#define GRADER_IS_SANITIZED __has_feature(address_sanitizer)
#else
#define GRADER_IS_SANITIZED 0
#endif
#define GRADER_KEEP(value)   \
    if (GRADER_IS_SANITIZED) \
    __builtin_memcpy(grader_io->allocate(sizeof(value)), &(value), sizeof(value))

static inline int grader_is_array(long long length, const void* items) {
    return length == 0 || (length > 0 && length <= 0x7FFFFFFF && items != 0);
}

/* Writes a length, or what is wrong with it. Returns how many items must follow. */
static inline long long grader_write_length(long long length, const void* items) {
    if (!grader_is_array(length, items)) {
        grader_io->write_other(items == 0 ? "NULL"
                                          : "an array whose length is negative or was not stored");
        return 0;
    }
    GRADER_KEEP(items);
    grader_io->write_length((unsigned long)length);
    return length;
}

#define GRADER_PLAIN(value) __typeof__(((void)0, (value)))
#define GRADER_DECLARE(variable) GRADER_PLAIN(*(variable##_type*)0) variable = 0
#define GRADER_REQUIRE(condition) _Static_assert(condition, "misfit")
#define GRADER_IS_INTEGER(value) (__builtin_classify_type((value) + 0) == 1)
#define GRADER_IS_REAL(value) (__builtin_classify_type(value) == 8)
#define GRADER_IS_TEXT(value) _Generic((value), char* : 1, const char* : 1, default : 0)
#define GRADER_IS_LINK(type, value) _Generic((value), type * : 1, const type* : 1, default : 0)
#define GRADER_HOLDS_INTS(kind, items) \
    (__builtin_strcmp(#kind, "int") == 0 && _Generic((items)[0], int : 1, default : 0))
#define GRADER_ALLOCATE(items, length) grader_io->allocate(((length) + 1) * sizeof *(items))

#define GRADER_FITS_int(value) (GRADER_IS_INTEGER(value) && sizeof(value) >= 4)
#define GRADER_FITS_long(value) (GRADER_IS_INTEGER(value) && sizeof(value) >= 8)
#define GRADER_FITS_double(value) (GRADER_IS_REAL(value) && sizeof(value) >= 8)
#define GRADER_FITS_bool(value) GRADER_IS_INTEGER(value)
#define GRADER_FITS_string(value) \
    (GRADER_IS_TEXT(value) || _Generic((value), char : 1, default : 0))
#define GRADER_FITS_char(value) GRADER_FITS_string(value)
#define GRADER_NEXT_int(value) grader_io->read_integer()
#define GRADER_NEXT_long(value) grader_io->read_integer()
#define GRADER_NEXT_double(value) grader_io->read_real()
#define GRADER_NEXT_bool(value) grader_io->read_bool()
#define GRADER_NEXT_string(value) \
    _Generic((value), char : grader_read_char, default : grader_read_text)()
#define GRADER_NEXT_char(value) GRADER_NEXT_string(value)
#define GRADER_PUT_int(value) GRADER_PUT_SCALAR(value, grader_io->write_integer)
#define GRADER_PUT_long(value) GRADER_PUT_int(value)
#define GRADER_PUT_double(value) GRADER_PUT_int(value)
#define GRADER_PUT_bool(value) GRADER_PUT_SCALAR(value, grader_write_truth)
#define GRADER_PUT_string(value) GRADER_PUT_int(value)
#define GRADER_PUT_char(value) GRADER_PUT_int(value)

/* Stores through a pointer without const, which the parameter may well have. */
#define GRADER_STORE(target, value) (*(GRADER_PLAIN(target)*)&(target) = (value))

#define GRADER_READ_VALUE(kind, value)         \
    GRADER_REQUIRE(GRADER_FITS_##kind(value)); \
    GRADER_STORE(value, GRADER_NEXT_##kind(value))

#define GRADER_READ_ITEMS(kind, items, length)                                              \
    if (GRADER_HOLDS_INTS(kind, items)) {                                                   \
        grader_io->read_ints((int*)(items), length);                                        \
    } else {                                                                                \
        for (long long grader_item = 0; grader_item < (long long)(length); ++grader_item) { \
            GRADER_READ_VALUE(kind, (items)[grader_item]);                                  \
        }                                                                                   \
    }

#define GRADER_READ_LENGTH(length)             \
    GRADER_REQUIRE(GRADER_IS_INTEGER(length)); \
    GRADER_STORE(length, grader_io->read_length())

#define GRADER_READ_ARRAY(kind, items, length)           \
    GRADER_READ_LENGTH(length);                          \
    GRADER_STORE(items, GRADER_ALLOCATE(items, length)); \
    GRADER_READ_ITEMS(kind, items, length)

/* A node's array, which must be a pointer and not of fixed size. */
#define GRADER_READ_LINKS(kind, items, length)                                            \
    GRADER_REQUIRE(__builtin_types_compatible_p(__typeof__(items), GRADER_PLAIN(items))); \
    GRADER_READ_ARRAY(kind, items, length)

#define GRADER_EACH_ROW(rows, count)       \
    GRADER_READ_LENGTH(count);             \
    (rows) = GRADER_ALLOCATE(rows, count); \
    for (long long grader_row = 0; grader_row < (long long)(count); ++grader_row)

/* Programmers: one width for all rows. */
#define GRADER_READ_GRID(kind, rows, count, width)                        \
    GRADER_EACH_ROW(rows, count) {                                        \
        const GRADER_PLAIN(width) grader_width = (width);                 \
        GRADER_READ_ARRAY(kind, (rows)[grader_row], width);               \
        if (grader_row > 0 && (width) != grader_width) {                  \
            grader_io->fail(                                              \
                "the rows differ in length, which one width cannot say; " \
                "take an int* of row lengths in its place");              \
        }                                                                 \
    }

/* The same, declared as int rows[][2]. */
#define GRADER_READ_MATRIX(kind, rows, count, width)                             \
    GRADER_EACH_ROW(rows, count) {                                               \
        GRADER_READ_LENGTH(width);                                               \
        if ((width) * sizeof **(rows) > sizeof *(rows)) {                        \
            grader_io->fail("a row is longer than the parameter's fixed width"); \
        }                                                                        \
        GRADER_READ_ITEMS(kind, (rows)[grader_row], width)                       \
    }

/* LeetCode: a width for each row. */
#define GRADER_READ_ROWS(kind, rows, count, widths)                        \
    GRADER_MAKE_ROOM(widths);                                              \
    GRADER_EACH_ROW(rows, count) {                                         \
        if (grader_row == 0) (widths) = GRADER_ALLOCATE(widths, count);    \
        GRADER_READ_ARRAY(kind, (rows)[grader_row], (widths)[grader_row]); \
    }

#define GRADER_PUT_SCALAR(value, integer_writer)                                                \
    GRADER_REQUIRE(GRADER_IS_INTEGER(value) || GRADER_IS_REAL(value) || GRADER_IS_TEXT(value)); \
    _Generic((value), _Bool: grader_io->write_bool, char: grader_write_char,                       \
             char*: grader_write_text, const char*: grader_write_text,                             \
             float: grader_io->write_real, double: grader_io->write_real,                          \
             long double: grader_io->write_real, unsigned long: grader_write_unsigned,             \
             unsigned long long: grader_write_unsigned, default: (integer_writer))(value)

#define GRADER_PUT_LINK(node_class, type, value) \
    GRADER_REQUIRE(GRADER_IS_LINK(type, value)); \
    grader_io->write_node(&(node_class), value)

#define GRADER_WRITE_VALUE(kind, value) GRADER_PUT_##kind(value)

#define GRADER_WRITE_ARRAY(kind, items, length)                                        \
    {                                                                                  \
        const long long grader_length = (length);                                      \
        if (GRADER_HOLDS_INTS(kind, items) && grader_is_array(grader_length, items)) { \
            grader_io->write_ints((const int*)(items), grader_length);                 \
        } else {                                                                       \
            for (long long grader_item = 0,                                            \
                           grader_items = grader_write_length(grader_length, items);   \
                 grader_item < grader_items; ++grader_item) {                          \
                GRADER_WRITE_VALUE(kind, (items)[grader_item]);                        \
            }                                                                          \
        }                                                                              \
    }

/* `width` is evaluated once for each grader_row. */
#define GRADER_WRITE_ROWS(kind, rows, count, width)                                \
    for (long long grader_row = 0, grader_rows = grader_write_length(count, rows); \
         grader_row < grader_rows; ++grader_row)                                   \
    GRADER_WRITE_ARRAY(kind, (rows)[grader_row], width)

/* For a parameter through which the function stores a length. */
#define GRADER_MAKE_ROOM(pointer) (pointer) = GRADER_ALLOCATE(pointer, 1)

/* For an array that comes without one. The expected answer's follow the arguments. */
#define GRADER_EXPECTED_LENGTH grader_io->read_integer()

#define GRADER_TIMED(statement) \
    grader_io->enter();         \
    statement;                  \
    grader_io->leave()
