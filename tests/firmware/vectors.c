/* Runs the cases in the file CASES through the check SUITE, with WORKSPACE_BYTES to work in. */

#include "../../examples/firmware/board/board.h"
#include "../c/suites.h"

BOARD_FILE(case_file, CASES);

void fail(const char *file, int line, const char *condition) {
    board_print(file);
    board_print(":");
    board_print_number((uint64_t)line);
    board_print(": failed: ");
    board_print(condition);
    board_print("\nin case: ");
    for (size_t i = 0; i < current_case.len; i++) board_print((char[]){(char)current_case.at[i], '\0'});
    board_print("\n");
    board_exit(false);
}

int main(void) {
    static uint64_t work[WORKSPACE_BYTES / 8];
    size_t count = run_cases((bytes){case_file, case_file_len}, SUITE, (memory){work, sizeof work});
    board_print("test " CASES " ... ok (");
    board_print_number(count);
    board_print(" cases)\n");
    return 0;
}
