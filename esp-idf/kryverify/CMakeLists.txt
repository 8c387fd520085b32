# An ESP-IDF component over the CMake build. It has not been run under ESP-IDF.

idf_component_register()
add_subdirectory(../.. library)
target_link_libraries(${COMPONENT_LIB} INTERFACE kryverify::kryverify)

# Each component is an archive, and the one that defines the hooks is read before this one asks for them.
string(REPLACE " " ";" hooks "${KRYVERIFY_HOOKS}")
foreach(hook IN LISTS hooks)
  target_link_libraries(${COMPONENT_LIB} INTERFACE "-u kry_hook_${hook}")
endforeach()
