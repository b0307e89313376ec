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

add_library(leak-check MODULE inside/leak_check.cpp inside/leak_report.cpp inside/sanitizer_options.cpp)
target_link_libraries(leak-check PRIVATE grader_warnings ${CMAKE_DL_LIBS})
target_compile_options(leak-check PRIVATE -O2 -fno-exceptions -fvisibility=hidden -U_GLIBCXX_ASSERTIONS)
target_link_options(leak-check PRIVATE -Wl,--as-needed,-z,now)
grader_place(leak-check ${GRADER_RUNTIME}/preload)

add_library(program-start STATIC inside/program_start.cpp inside/sanitizer_options.cpp
  ../../launch/inside/notes/wrapped.cpp)
target_link_libraries(program-start PRIVATE grader_warnings)
# A sanitizer follows frame pointers from the wrapped malloc to the line that called it.
target_compile_options(program-start PRIVATE
  -O2 -fPIC -fno-exceptions -fno-lto -fno-omit-frame-pointer -U_GLIBCXX_ASSERTIONS)
grader_place(program-start ${GRADER_RUNTIME})
