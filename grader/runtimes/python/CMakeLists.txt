file(GLOB scripts CONFIGURE_DEPENDS inside/*.py inside/*.ini)
grader_ship(${GRADER_RUNTIME}/python ${scripts})

add_library(python_fork_server MODULE ../../launch/inside/fork_server.cpp ../../sandbox/inside/template_server.cpp)
target_link_libraries(python_fork_server PRIVATE grader_inside)
target_compile_options(python_fork_server PRIVATE -O2 -fno-exceptions)
target_link_options(python_fork_server PRIVATE -Wl,--as-needed)
set_target_properties(python_fork_server PROPERTIES PREFIX "" OUTPUT_NAME fork-server CXX_VISIBILITY_PRESET hidden)
grader_place(python_fork_server ${GRADER_RUNTIME}/python)
