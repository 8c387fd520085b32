/* Prints what the self-test says of the hooks that this program is linked with. */

#include <kryverify.h>
#include <stdio.h>

int main(void) {
    kry_report report;
    kry_result result = kry_self_test(&report);
    printf("%s %s\n", kry_reason_name(report.reason), report.field);
    return result != KRY_VALID;
}
