# What runs in or beside the sandbox. It is never sanitized: a sanitizer's runtime needs system
# calls and memory that a solution does not get.
add_library(grader_inside STATIC channel.cpp confinement.cpp seal.cpp)
target_link_libraries(grader_inside PUBLIC grader_warnings)
set_target_properties(grader_inside PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(grader_inside PRIVATE -O2 -fno-exceptions)

add_executable(grader-warden
  warden.cpp broker.cpp brokered_files.cpp listener.cpp process_tree.cpp referred_calls.cpp tracee.cpp)
target_link_libraries(grader-warden PRIVATE grader_inside)
# It starts for every runner and compiler, and loading libstdc++ would double that cost.
target_compile_options(grader-warden PRIVATE -O2 -fno-exceptions)
target_link_options(grader-warden PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed,--gc-sections)
grader_place(grader-warden ${GRADER_RUNTIME})
