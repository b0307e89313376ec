add_library(grader_plugin INTERFACE)
add_library(grader::plugin ALIAS grader_plugin)
set_target_properties(grader_plugin PROPERTIES EXPORT_NAME plugin)
target_compile_features(grader_plugin INTERFACE cxx_std_20)
target_include_directories(grader_plugin INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
grader_ship(include/grader include/grader/plugin.hpp include/grader/plugin_abi.h)

grader_add_plugin(self_test_plugin inside/self_test.cpp solution)
target_include_directories(self_test_plugin PRIVATE "${PROJECT_SOURCE_DIR}/grader")
grader_place(self_test_plugin ${GRADER_RUNTIME}/self-test)
