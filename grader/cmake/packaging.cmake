include(CMakePackageConfigHelpers)

# Linked, so that the build folder sees an edited suite at once.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/grader")
foreach(folder testcases docs/schemas)
  get_filename_component(name ${folder} NAME)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/grader/${name}" SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/grader)
endforeach()
install(PROGRAMS scripts/slurm-grade.sh DESTINATION share/grader)
install(FILES README.md LICENSE DESTINATION share/doc/grader)
install(DIRECTORY docs DESTINATION share/doc/grader)

install(TARGETS grader_plugin EXPORT grader)
install(EXPORT grader NAMESPACE grader:: FILE grader-config.cmake DESTINATION share/cmake/grader)
# Every later release loads the plugins of an earlier one.
write_basic_package_version_file(grader-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/grader-config-version.cmake" DESTINATION share/cmake/grader)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The grader authors")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "grader-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION "Runs solutions against suites and ICPC packages, and reports verdicts with timing.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, default-jdk-headless, python3, nodejs")
include(CPack)
