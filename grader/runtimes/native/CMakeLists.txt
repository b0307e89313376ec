add_executable(grader-runner
  ../../launch/inside/fork_server.cpp ../../launch/inside/frames.cpp
  inside/crash.cpp inside/finish.cpp inside/host.cpp inside/loader_stat.cpp
  inside/main.cpp inside/node_table.cpp inside/sanitizer_options.cpp)
target_link_options(grader-runner PRIVATE "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/inside/exported.list")
target_link_libraries(grader-runner PRIVATE grader_inside grader::plugin Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(grader-runner PRIVATE -O2)
grader_place(grader-runner ${GRADER_RUNTIME})

add_library(sanitizer-options MODULE inside/sanitizer_options.cpp)
target_link_libraries(sanitizer-options PRIVATE grader_warnings)
target_link_options(sanitizer-options PRIVATE -Wl,--as-needed)
grader_place(sanitizer-options ${GRADER_RUNTIME}/preload)

add_library(program-start STATIC inside/program_start.cpp inside/sanitizer_options.cpp
  ../../launch/inside/notes/wrapped.cpp)
target_link_libraries(program-start PRIVATE grader_warnings)
target_compile_options(program-start PRIVATE -O2 -fPIC -fno-exceptions -fno-lto -U_GLIBCXX_ASSERTIONS)
grader_place(program-start ${GRADER_RUNTIME})
