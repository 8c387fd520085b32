# Sets the variable `result` to the Rust target that matches the project's compiler and flags.
#
# The compiler itself is asked, since only it knows what -mcpu, -march and -mfloat-abi mean, and what their defaults are.

set(_kryverify_probe "${CMAKE_CURRENT_LIST_DIR}/rust-target.c")

function(kryverify_rust_target result)
  set(probe "${CMAKE_CURRENT_BINARY_DIR}/rust-target")
  set(extension cpp)
  if(CMAKE_C_COMPILER_LOADED)
    set(extension c)
  endif()
  configure_file("${_kryverify_probe}" "${probe}.${extension}" COPYONLY)

  # try_compile sees CMAKE_C_FLAGS, but not add_compile_options.
  get_directory_property(options COMPILE_OPTIONS)
  string(GENEX_STRIP "${options}" options)
  string(REPLACE "SHELL:" "" options "${options}")
  # Bare metal cannot link a program without a linker script.
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  # With link-time optimisation, the object would not hold the answer as text.
  if(NOT MSVC)
    list(APPEND options -fno-lto)
  endif()
  try_compile(KRYVERIFY_PROBE_COMPILES "${probe}" "${probe}.${extension}"
    COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE log COPY_FILE "${probe}.a")

  if(KRYVERIFY_PROBE_COMPILES)
    file(STRINGS "${probe}.a" answers REGEX "rust-target\\[")
    string(REGEX MATCHALL "rust-target\\[[^]]*\\]" answers "${answers}")
    list(REMOVE_DUPLICATES answers)
  endif()
  if(NOT KRYVERIFY_PROBE_COMPILES OR NOT answers MATCHES "^rust-target\\[([^]]*)\\]$")
    message(FATAL_ERROR "${log}\nkryverify: no single Rust target is known for this compiler and its flags. "
                        "Set KRYVERIFY_TARGET to a name from `rustc --print target-list`")
  endif()
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
