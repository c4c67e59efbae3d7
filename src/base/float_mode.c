#include "base/float_mode.h"

#if defined(__x86_64__)

#include <xmmintrin.h>

static const crm_float_mode STANDARD = _MM_MASK_MASK;

static crm_float_mode get_mode(void) {
    return _mm_getcsr() & ~(unsigned)_MM_EXCEPT_MASK;
}

static void set_mode(crm_float_mode mode) {
    _mm_setcsr((unsigned)mode);
}

#elif defined(__aarch64__)

static const crm_float_mode STANDARD = 0;

static crm_float_mode get_mode(void) {
    crm_float_mode mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void set_mode(crm_float_mode mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

#else /* WebAssembly has only the one mode. */

static const crm_float_mode STANDARD = 0;

static crm_float_mode get_mode(void) {
    return STANDARD;
}

static void set_mode(crm_float_mode mode) {
    (void)mode;
}

#endif

crm_float_mode crm_float_mode_standard(void) {
    crm_float_mode mode = get_mode();
    if (mode != STANDARD) {
        set_mode(STANDARD);
    }
    return mode;
}

void crm_float_mode_restore(crm_float_mode mode) {
    if (mode != STANDARD) {
        set_mode(mode);
    }
}
