# For FetchContent and add_subdirectory. It builds the archive for the processor that the project's C compiler is set
# to, and names it kryverify::kryverify, as the installed package does. It needs Rust and GNU make.

cmake_minimum_required(VERSION 3.16...3.31)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(kryverify C)
endif()

set(KRYVERIFY_TARGET "" CACHE STRING "The Rust target. If empty, it follows from the C compiler and its flags")
set(KRYVERIFY_FEATURES "" CACHE STRING "The formats to build, such as attestation;pdr. If empty, all of them")
set(KRYVERIFY_HOOKS "" CACHE STRING "What the firmware computes itself, of sha256;ed25519;p256")
set(KRYVERIFY_OPTIMIZE "" CACHE STRING "size or speed. If empty, size for bare metal and speed elsewhere")

include("${CMAKE_CURRENT_LIST_DIR}/cmake/rust-target.cmake")
set(target "${KRYVERIFY_TARGET}")
if(NOT target)
  kryverify_rust_target(target)
endif()
message(STATUS "kryverify: building for ${target}")

# These run on the build machine, so they are not to be looked for under the target's root.
find_program(KRYVERIFY_MAKE NAMES gmake make mingw32-make NO_CMAKE_FIND_ROOT_PATH)
find_program(KRYVERIFY_CARGO cargo NO_CMAKE_FIND_ROOT_PATH)
if(NOT KRYVERIFY_MAKE OR NOT KRYVERIFY_CARGO)
  message(FATAL_ERROR "kryverify: building from source needs GNU make and Rust (https://rustup.rs) on PATH. "
                      "A prebuilt archive needs neither: see docs/install.md")
endif()

# make cannot take a path with a space. A relative one leaves out the folders that both paths have in common.
get_filename_component(source "${CMAKE_CURRENT_SOURCE_DIR}" REALPATH)
get_filename_component(binary "${CMAKE_CURRENT_BINARY_DIR}" REALPATH)
file(RELATIVE_PATH work "${source}" "${binary}/make")
if(work MATCHES " ")
  message(FATAL_ERROR "kryverify: make cannot build in \"${work}\". Choose a build folder with no space in its name")
endif()

string(REPLACE ";" " " features "${KRYVERIFY_FEATURES}")
string(REPLACE ";" " " hooks "${KRYVERIFY_HOOKS}")
set(archive "${CMAKE_CURRENT_BINARY_DIR}/libkryverify.a")

# Cargo knows what is out of date, so it is asked every time. The copy changes only if the archive has.
add_custom_target(kryverify_archive ALL
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
          "${KRYVERIFY_MAKE}" --silent archive "TARGET=${target}" "FEATURES=${features}" "HOOKS=${hooks}"
          "OPTIMIZE=${KRYVERIFY_OPTIMIZE}" "CARGO=${KRYVERIFY_CARGO}" "BUILD=${work}" "CARGO_TARGET_DIR=${work}/cargo"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${work}/${target}/libkryverify.a" "${archive}"
  BYPRODUCTS "${archive}"
  WORKING_DIRECTORY "${source}"
  USES_TERMINAL VERBATIM)

add_library(kryverify::kryverify STATIC IMPORTED GLOBAL)
set_target_properties(kryverify::kryverify PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(kryverify::kryverify kryverify_archive)
