# A language's folder holds its definition, shipped/ with the files that the definition names, and
# perhaps a build file for inside/, which is its code for the sandbox.
set(definitions ${GRADER_RUNTIME}/languages)
file(GLOB files CONFIGURE_DEPENDS *.json */*.json)
grader_ship(${definitions} ${files})

file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
foreach(folder IN LISTS folders)
  grader_ship_tree(${definitions}/${folder} ${folder}/shipped)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
