/* The shortest decimal form of a double. printf has none, and searching for it with printf and
 * strtod takes longer than simulating the circles that are printed; so everyday magnitudes are
 * worked out in 128-bit integers, where it is exact. */
#include "cli/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static char *format_by_search(char *text, double number) {
    char tried[CRM_NUMBER_BYTES];
    int length = 0;
    for (int digits = 15; digits <= 17; digits++) {
        length = snprintf(tried, sizeof tried, "%.*g", digits, number);
        if (strtod(tried, NULL) == number) {
            break;
        }
    }
    memcpy(text, tried, (size_t)length);
    return text + length;
}

/* With at least `width` digits. */
static char *format_digits(char *text, uint64_t value, int width) {
    char digits[CRM_NUMBER_BYTES];
    char *first = digits + sizeof digits;
    for (; value || width > 0; value /= 10, width--) {
        *--first = (char)('0' + value % 10);
    }
    size_t length = (size_t)(digits + sizeof digits - first);
    memcpy(text, first, length);
    return text + length;
}

char *crm_format_integer(char *text, int64_t integer) {
    if (integer < 0) {
        *text++ = '-';
    }
    return format_digits(text, integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer, 1);
}

#ifdef __SIZEOF_INT128__
typedef __uint128_t wide;

/* Finds the digits, and gives how many of them follow the point. */
static int shortest_digits(double size, uint64_t *digits) {
    int exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(size, &exponent) * 0x1p53);
    /* Enough places for 17 digits and few enough for 19. */
    int places = 17 - (int)floor((exponent - 1) * 0.30102999566398120);
    wide fives = 1;
    for (int i = 0; i < places; i++) {
        fives *= 5;
    }
    /* size * 10^places = middle / 2^shift. All in (low, high] lie nearer to this double than to its
     * neighbours; the one below a power of two is half as far away. */
    int shift = 55 - exponent - places;
    wide middle = fives * mantissa * 4;
    uint64_t low = (uint64_t)((middle - fives * (mantissa == 1ULL << 52 ? 1 : 2)) >> shift);
    uint64_t high = (uint64_t)((middle + fives * 2 - 1) >> shift);
    uint64_t kept = (uint64_t)(middle >> shift);
    bool round_up = false;
    for (; places > 0 && high / 10 > low / 10; places--) {
        round_up = kept % 10 >= 5;
        kept /= 10;
        low /= 10;
        high /= 10;
    }
    *digits = kept + (kept == low || (round_up && kept < high));
    return places;
}

static char *format_fraction(char *text, double size) {
    if (size < 1e-6 || size >= 1e15) {
        return format_by_search(text, size);
    }
    uint64_t digits = 0;
    int places = shortest_digits(size, &digits);
    char *end = format_digits(text, digits, places + 1);
    char *point = end - places;
    memmove(point + 1, point, (size_t)places);
    *point = '.';
    return end + 1;
}
#else
#define format_fraction format_by_search
#endif

char *crm_format_number(char *text, double number) {
    if (!isfinite(number)) {
        return format_by_search(text, number);
    }
    if (signbit(number)) {
        *text++ = '-';
    }
    double size = fabs(number);
    if (size <= 0x1p53 && size == (double)(int64_t)size) {
        return format_digits(text, (uint64_t)size, 1);
    }
    return format_fraction(text, size);
}
