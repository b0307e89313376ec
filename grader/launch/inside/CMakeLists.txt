add_executable(grader-launcher fork_server.cpp frames.cpp launcher.cpp)
target_link_libraries(grader-launcher PRIVATE grader_inside Threads::Threads)
# The fewer mappings it has, the sooner it forks and executes.
target_compile_options(grader-launcher PRIVATE -O2 -fno-exceptions)
target_link_options(grader-launcher PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed,--gc-sections,-z,now)
grader_place(grader-launcher ${GRADER_RUNTIME})

add_library(grader-notes MODULE notes/preloaded.cpp)
target_link_libraries(grader-notes PRIVATE grader_warnings ${CMAKE_DL_LIBS})
target_compile_options(grader-notes PRIVATE -O2 -fno-exceptions -fno-builtin -U_GLIBCXX_ASSERTIONS)
target_link_options(grader-notes PRIVATE -Wl,--as-needed,-z,noseparate-code,-z,norelro)
grader_place(grader-notes ${GRADER_RUNTIME}/preload)
