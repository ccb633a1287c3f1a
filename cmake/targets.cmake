# fray_library(NAME DEPENDENCY...): the sources in and below this folder, as the library fray_NAME.
function(fray_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(fray_${name} STATIC ${sources})
  target_include_directories(fray_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(fray_${name} PUBLIC ${ARGN})
endfunction()

# fray_test(NAME DEPENDENCY...): the sources in this folder, as the GoogleTest program NAME_test.
function(fray_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock_main)
  # Test code runs once, so optimising it would only lengthen the build.
  target_compile_options(${name}_test PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_dependencies(tests ${name}_test)
endfunction()

# fray_benchmark(NAME DEPENDENCY...): the sources in this folder, as the program NAME_bench.
function(fray_benchmark name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_bench ${sources})
  target_link_libraries(${name}_bench PRIVATE ${ARGN} benchmark::benchmark)
  add_dependencies(benchmarks ${name}_bench)
endfunction()

# fray_embed(TARGET FUNCTION ROOT FILE...): defines `Files fray::FUNCTION()`, with paths relative to ROOT.
function(fray_embed target function root)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DROOT=${root} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${ARGN} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

# fray_embed_content(TARGET FUNCTION FOLDER): every TOML file in and below a game's content folder.
function(fray_embed_content target function folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.toml)
  fray_embed(${target} ${function} ${folder} ${files})
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(fray_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
