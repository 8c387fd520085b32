/* Links libkryverify.a ahead of another Rust library and of libm, and checks that it displaces neither. */

#include <errno.h>
#include <kryverify.h>
#include <math.h>

size_t neighbour_digits(uint32_t number);

/* Rust's sqrt leaves errno alone. */
static bool sqrt_is_the_c_library(void) {
    volatile double negative = -1;
    errno = 0;
    /* cppcheck-suppress invalidFunctionArg */
    return isnan(sqrt(negative)) && errno == EDOM;
}

int main(void) { return !(kry_round(2.5, 0) == 2 && neighbour_digits(12345) == 5 && sqrt_is_the_c_library()); }
