/* The vsnprintf of the engine's messages. The C library's would bring in its streams, its texts of
 * errors and arithmetic on 128-bit reals, though JavaScript can already write a real number.
 *
 * It knows %s, %d, %u, %lld, %g, %f and %%, and a precision. The package's tests check that the
 * sources ask for no more. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    NUMBER_BYTES = 64,
    DEFAULT_DIGITS = 6
};

/* With `fixed`, the digits are those after the point. Ends the text with a 0. */
__attribute__((import_module("host"), import_name("write_real"))) void
host_write_real(char *text, size_t size, double value, int digits, bool fixed);

typedef struct output {
    char *text;
    size_t size, length; /* the length goes on growing when the text is full */
} output;

static void put(output *out, const char *from, size_t most) {
    for (size_t i = 0; i < most && from[i]; i++, out->length++) {
        if (out->length + 1 < out->size) {
            out->text[out->length] = from[i];
        }
    }
}

static void put_whole(output *out, int64_t value) {
    char digits[NUMBER_BYTES], *first = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    put(out, "-", value < 0);
    put(out, first, (size_t)(digits + sizeof digits - first));
}

/* Gives -1 if there is none. */
static int read_precision(const char **format, va_list *values) {
    if (**format != '.') {
        return -1;
    }
    if (*++*format == '*') {
        ++*format;
        return va_arg(*values, int);
    }
    int precision = 0;
    while (**format >= '0' && **format <= '9') {
        precision = 10 * precision + *(*format)++ - '0';
    }
    return precision;
}

/* Takes what follows a %, and gives the conversion's last letter. */
static const char *convert(output *out, const char *format, va_list *values) {
    int precision = read_precision(&format, values);
    if (*format == 's') {
        put(out, va_arg(*values, const char *), (size_t)precision);
    } else if (*format == 'd' || *format == 'u') {
        int value = va_arg(*values, int);
        put_whole(out, *format == 'd' ? (int64_t)value : (int64_t)(unsigned)value);
    } else if (*format == 'l') {
        put_whole(out, va_arg(*values, long long));
        format += strlen("ld");
    } else if (*format == 'g' || *format == 'f') {
        char real[NUMBER_BYTES];
        host_write_real(real, sizeof real, va_arg(*values, double),
                        precision < 0 ? DEFAULT_DIGITS : precision, *format == 'f');
        put(out, real, sizeof real);
    } else {
        put(out, format, 1);
    }
    return format;
}

int vsnprintf(char *restrict text, size_t size, const char *restrict format, va_list values) {
    output out = {text, size, 0};
    for (const char *next = format; *next; next++) {
        if (*next == '%') {
            next = convert(&out, next + 1, &values);
        } else {
            put(&out, next, 1);
        }
    }
    if (size) {
        text[out.length < size ? out.length : size - 1] = '\0';
    }
    return (int)out.length;
}
