find_package(Java 11 COMPONENTS Development)
if(Java_FOUND)
  file(GLOB java_sources CONFIGURE_DEPENDS inside/*.java ../kotlin/inside/*.java)
  set(jar "${PROJECT_BINARY_DIR}/${GRADER_RUNTIME}/java/runner.jar")
  # Inline concatenation, because the first use of the default kind adds 30 ms to start-up.
  add_custom_command(OUTPUT "${jar}" DEPENDS ${java_sources} VERBATIM COMMENT "Building runner.jar"
    COMMAND ${CMAKE_COMMAND} -E rm -rf classes
    COMMAND ${Java_JAVAC_EXECUTABLE} --release 11 -encoding UTF-8 -XDstringConcat=inline -d classes ${java_sources}
    COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file "${jar}"
            --manifest "${CMAKE_CURRENT_SOURCE_DIR}/inside/manifest.txt" -C classes .)
  add_custom_target(java_runner ALL DEPENDS "${jar}")
  install(FILES "${jar}" DESTINATION ${GRADER_RUNTIME}/java)
else()
  message(WARNING "No JDK was found (default-jdk-headless), so this build cannot judge Java")
endif()
