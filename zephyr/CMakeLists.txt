# A Zephyr module over the CMake build. It has not been run under Zephyr.

if(CONFIG_KRYVERIFY)
  set(KRYVERIFY_FEATURES "${CONFIG_KRYVERIFY_FEATURES}" CACHE STRING "Set by Kconfig" FORCE)
  set(KRYVERIFY_HOOKS "${CONFIG_KRYVERIFY_HOOKS}" CACHE STRING "Set by Kconfig" FORCE)
  # Zephyr keeps the processor's flags on a target, where the search for the Rust target would not see them.
  add_compile_options(${TOOLCHAIN_C_FLAGS})
  add_subdirectory(.. library)
  zephyr_link_libraries(kryverify::kryverify)
endif()
